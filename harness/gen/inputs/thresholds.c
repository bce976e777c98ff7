#include "harness/gen/inputs/thresholds.h"

#include "harness/gen/inputs/inputs.h"

#include <math.h>

enum { MOST_THRESHOLDS = 4, MOST_COPIED_CELLS = 1 << 14 };

typedef struct Threshold {
  bool is_float;
  uint64_t cell; // of an f64 or an i64
} Threshold;

// Two variables that are compared are put around 1.
static Threshold threshold_of(const Module *m, const Op *comparison) {
  Elem elem = value_type(m, comparison->operands[0])->elem;
  uint64_t cell = cell_from_small(elem, 1);
  for (uint32_t i = 0; i < comparison->operand_count; i++) {
    const Op *constant = value_op_if(m, comparison->operands[i], OP_CONST);
    if (constant && value_type(m, comparison->operands[i])->cell_count)
      cell = const_cells(constant)[0];
  }
  return elem_is_float(elem)
             ? (Threshold){true, cell_from_double(ELEM_F64, cell_to_double(elem, cell))}
             : (Threshold){false, cell};
}

// Sizes and indices have a search of their own.
static bool is_number(Elem elem) {
  return elem != ELEM_BOOL && elem != ELEM_INDEX;
}

static uint32_t find_thresholds(const Module *m, Threshold *found) {
  uint32_t count = 0;
  for (OpId id = 1; id < ir_op_limit(m) && count < MOST_THRESHOLDS; id++) {
    const Op *op = ir_op(m, id);
    if (op_is_erased(m, id) || op_table[op->kind].rule != RULE_COMPARE ||
        !is_number(value_type(m, op->operands[0])->elem))
      continue;
    found[count] = threshold_of(m, op);
    uint32_t first = 0;
    while (found[first].cell != found[count].cell || found[first].is_float != found[count].is_float)
      first++;
    count += first == count;
  }
  return count;
}

// `step` is -1, 0 or 1.
static uint64_t cell_beside(Threshold threshold, Elem elem, int step) {
  if (!threshold.is_float)
    return cell_from_int(elem, (int64_t)(threshold.cell + (uint64_t)step));
  uint64_t cell = cell_from_double(elem, cell_to_double(ELEM_F64, threshold.cell));
  double number = cell_to_double(elem, cell);
  if (number == 0)
    return cell_from_double(elem, step * 0x1p-6);
  return isfinite(number) ? cell + (uint64_t)(number < 0 ? -step : step) : cell;
}

// Each scalar and the first element of each array get it, from one side and the other in turns.
static bool plant(const Input *input, Threshold threshold, int step) {
  bool is_planted = false;
  for (uint32_t i = 0; i < input->argument_count; i++) {
    Datum *argument = input->arguments[i];
    if (argument->kind > TYPE_BUFFER || !is_number(argument->elem) ||
        elem_is_float(argument->elem) != threshold.is_float ||
        (argument->kind != TYPE_SCALAR && !shape_cells(&argument->shape)))
      continue;
    *(argument->kind == TYPE_SCALAR ? &argument->cell : &argument->cells[argument->offset]) =
        cell_beside(threshold, argument->elem, step);
    step = -step;
    is_planted = true;
  }
  return is_planted;
}

static uint64_t cells_of(const Input *input) {
  uint64_t cells = 0;
  for (uint32_t i = 0; i < input->argument_count; i++)
    if (input->arguments[i]->kind == TYPE_TENSOR || input->arguments[i]->kind == TYPE_BUFFER)
      cells += shape_cells(&input->arguments[i]->shape);
  return cells;
}

void inputs_add_thresholds(Case *c, const Profile *profile) {
  Threshold thresholds[MOST_THRESHOLDS];
  uint32_t count = find_thresholds(c->module, thresholds);
  if (!count || !c->inputs.count || cells_of(&VEC_LAST(&c->inputs)) > MOST_COPIED_CELLS)
    return;
  const Input last = VEC_LAST(&c->inputs);
  Arena arena = {0};
  Oracle *oracle = oracle_new(&arena, c->module);
  OracleOptions options = inputs_trial_options(profile);
  Outcome outcome = {0};
  for (uint32_t n = 0; n < 3 * count && outcome.end != END_OUT_OF_FUEL; n++) {
    Input input = last;
    input.arguments = data_copy(c->module->arena, last.arguments, last.argument_count);
    if (!plant(&input, thresholds[n / 3], (int)(n % 3) - 1))
      continue;
    oracle_run(oracle, &input, &options, &outcome);
    if (inputs_outcome_is_judged(&outcome, &options))
      VEC_PUSH(c->module->arena, &c->inputs, input);
  }
  arena_destroy(&arena);
}
