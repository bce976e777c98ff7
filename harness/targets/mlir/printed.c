// What the driver prints on the JIT, as an outcome.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/export.h"
#include "harness/targets/mlir/syntax.h"

#include <stdlib.h>

typedef VEC(uint64_t) Cells;

// A value like `model`, with the next of the printed numbers.
static Datum *take_datum(Arena *arena, const Datum *model, const Cells *cells, uint32_t *next) {
  bool is_scalar = model->kind == TYPE_SCALAR;
  Datum *datum = is_scalar ? datum_scalar(arena, model->elem, 0)
                           : datum_array(arena, model->kind, model->elem, &model->shape);
  uint64_t *into = is_scalar ? &datum->cell : datum->cells;
  for (uint32_t i = 0; i < (is_scalar ? 1 : shape_cells(&model->shape)); i++)
    into[i] = *next < cells->count ? cells->at[(*next)++] : 0;
  return datum;
}

static uint32_t cells_shown(Datum *const *data, uint32_t count, bool only_buffers) {
  uint32_t cells = 0;
  for (uint32_t i = 0; i < count; i++)
    if (data[i]->kind == TYPE_BUFFER || !only_buffers)
      cells += data[i]->kind == TYPE_SCALAR ? 1 : shape_cells(&data[i]->shape);
  return cells;
}

static const char *next_line(const char *at) {
  at = strchrnul(at, '\n');
  return at + (*at == '\n');
}

Outcome mlir_take_printed(Arena *arena, const char **printed, const Outcome *expected) {
  Cells cells = {0};
  for (; **printed && !mlir_starts_with(*printed, MLIR_END_OF_RUN); *printed = next_line(*printed))
    VEC_PUSH(arena, &cells, strtoull(*printed, NULL, 10));
  *printed = next_line(*printed);

  uint32_t shown = cells_shown(expected->results, expected->result_count, false) +
                   cells_shown(expected->arguments, expected->argument_count, true);
  Outcome outcome = {.results = ARENA_ARRAY(arena, Datum *, expected->result_count),
                     .result_count = expected->result_count,
                     .arguments = data_copy(arena, expected->arguments, expected->argument_count),
                     .argument_count = expected->argument_count};
  uint32_t next = 0;
  while (next + shown < cells.count) {
    const Datum *model = next < expected->trace.count ? expected->trace.at[next].value
                                                      : datum_scalar(arena, ELEM_I64, 0);
    VEC_PUSH(arena, &outcome.trace, (TraceEntry){.value = take_datum(arena, model, &cells, &next)});
  }
  for (uint32_t i = 0; i < outcome.result_count; i++)
    outcome.results[i] = take_datum(arena, expected->results[i], &cells, &next);
  for (uint32_t i = 0; i < outcome.argument_count; i++)
    if (outcome.arguments[i]->kind == TYPE_BUFFER)
      outcome.arguments[i] = take_datum(arena, expected->arguments[i], &cells, &next);
  return outcome;
}
