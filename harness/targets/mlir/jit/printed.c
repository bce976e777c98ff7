// What the driver prints on the JIT: as an outcome, and as lines to expect.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/export/export.h"
#include "harness/targets/mlir/syntax/syntax.h"
#include "oracle/external.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct Numbers {
  VEC(uint64_t) all;
  uint32_t next;
} Numbers;

static const char *next_line(const char *at) {
  at = strchrnul(at, '\n');
  return at + (*at == '\n');
}

// Those before the line `end`, which it passes too.
static Numbers take_numbers(Arena *arena, const char **printed, const char *end) {
  Numbers numbers = {0};
  for (; **printed && !mlir_starts_with(*printed, end); *printed = next_line(*printed))
    VEC_PUSH(arena, &numbers.all, strtoull(*printed, NULL, 10));
  *printed = next_line(*printed);
  return numbers;
}

static uint64_t next_number(Numbers *numbers) {
  return numbers->next < numbers->all.count ? numbers->all.at[numbers->next++] : 0;
}

static uint32_t cell_count(const Datum *datum) {
  return datum->kind == TYPE_SCALAR ? 1 : shape_cells(&datum->shape);
}

// A value like `model`, but of this shape.
static Datum *take_datum(Arena *arena, const Datum *model, const Shape *shape, Numbers *numbers) {
  bool is_scalar = model->kind == TYPE_SCALAR;
  Datum *datum = is_scalar ? datum_scalar(arena, model->elem, 0)
                           : datum_array(arena, model->kind, model->elem, shape);
  uint64_t *into = is_scalar ? &datum->cell : datum->cells;
  for (uint32_t i = 0, count = cell_count(datum); i < count; i++) {
    into[i] = next_number(numbers);
    if (model->elem == ELEM_I1)
      into[i] = cell_from_int(ELEM_I1, (int64_t)into[i]);
  }
  return datum;
}

static Datum *take_like(Arena *arena, const Datum *model, Numbers *numbers) {
  return take_datum(arena, model, &model->shape, numbers);
}

static TraceEntry take_entry(Arena *arena, const TraceEntry *model, Numbers *numbers) {
  if (!model->callee)
    return (TraceEntry){.value = take_like(arena, model->value, numbers)};
  bool is_same = next_number(numbers) == external_digest_start(model->callee);
  Datum *arguments = datum_compound(arena, TYPE_TUPLE, model->value->item_count);
  for (uint32_t i = 0; i < arguments->item_count; i++)
    arguments->items[i] = take_like(arena, model->value->items[i], numbers);
  return (TraceEntry){.value = arguments, .callee = is_same ? model->callee : "another function"};
}

static const Shape *declared_shape(const Module *m, uint32_t result) {
  return &ir_type(m, ir_func(m, module_main(m))->results[result])->shape;
}

static Datum *take_result(Arena *arena, const Datum *model, Shape shape, Numbers *numbers) {
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    if (shape.dims[axis] == DIM_DYNAMIC)
      shape.dims[axis] = (uint32_t)min_u64(next_number(numbers), MAX_ARRAY_CELLS);
  return take_datum(arena, model, &shape, numbers);
}

Outcome mlir_take_printed(Arena *arena, const char **printed, const Module *m,
                          const Outcome *expected) {
  Outcome outcome = {.results = ARENA_ARRAY(arena, Datum *, expected->result_count),
                     .result_count = expected->result_count,
                     .arguments = data_copy(arena, expected->arguments, expected->argument_count),
                     .argument_count = expected->argument_count};
  const TraceEntry surplus = {.value = datum_scalar(arena, ELEM_I64, 0)};
  Numbers numbers = take_numbers(arena, printed, MLIR_END_OF_TRACE);
  for (uint32_t i = 0; numbers.next < numbers.all.count; i++)
    VEC_PUSH(
        arena, &outcome.trace,
        take_entry(arena, i < expected->trace.count ? &expected->trace.at[i] : &surplus, &numbers));
  numbers = take_numbers(arena, printed, MLIR_END_OF_RUN);
  for (uint32_t i = 0; i < outcome.result_count; i++)
    outcome.results[i] = take_result(arena, expected->results[i], *declared_shape(m, i), &numbers);
  for (uint32_t i = 0; i < outcome.argument_count; i++)
    if (outcome.arguments[i]->kind == TYPE_BUFFER)
      outcome.arguments[i] = take_like(arena, expected->arguments[i], &numbers);
  return outcome;
}

typedef struct Lines {
  Arena *arena;
  Strings all;
  uint32_t most;
} Lines;

static void expect(Lines *lines, const char *line) {
  if (lines->all.count < lines->most)
    VEC_PUSH(lines->arena, &lines->all, line);
}

static void expect_number(Lines *lines, uint64_t number) {
  expect(lines, arena_printf(lines->arena, "%" PRId64, (int64_t)number));
}

static void expect_datum(Lines *lines, const Datum *datum) {
  for (uint32_t n = 0, count = min_u64(cell_count(datum), lines->most); n < count; n++) {
    Datum element = datum_element(datum, n);
    bool is_nan = elem_is_float(datum->elem) && isnan(cell_to_double(datum->elem, element.cell));
    if (is_nan || (element.mark != MARK_NONE && !(element.mark & MARK_SPAN)))
      expect(lines, "{{.*}}");
    else
      expect_number(lines, datum->elem == ELEM_I1 ? element.cell & 1 : element.cell);
  }
}

Strings mlir_expected_lines(Arena *arena, const Module *m, const Outcome *outcome, uint32_t most) {
  Lines lines = {arena, {0}, most};
  for (const TraceEntry *entry = outcome->trace.at; entry != VEC_END(&outcome->trace); entry++) {
    if (entry->callee)
      expect_number(&lines, external_digest_start(entry->callee));
    for (uint32_t i = 0; i < (entry->callee ? entry->value->item_count : 1); i++)
      expect_datum(&lines, entry->callee ? entry->value->items[i] : entry->value);
  }
  expect(&lines, "(");
  for (uint32_t i = 0; i < outcome->result_count; i++) {
    const Shape *shape = declared_shape(m, i);
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      if (shape->dims[axis] == DIM_DYNAMIC)
        expect_number(&lines, outcome->results[i]->shape.dims[axis]);
    expect_datum(&lines, outcome->results[i]);
  }
  for (uint32_t i = 0; i < outcome->argument_count; i++)
    if (outcome->arguments[i]->kind == TYPE_BUFFER)
      expect_datum(&lines, outcome->arguments[i]);
  expect(&lines, ")");
  return lines.all;
}
