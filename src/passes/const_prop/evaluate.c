#include "src/passes/const_prop/evaluate.h"

#include "src/analysis/effects.h"
#include "src/vm/fold.h"

enum { MOST_TRIPS = 16 };

Cells evaluate_value(const Evaluator *e, ValueId value) {
  const Op *constant = value_op_if(e->module, value, OP_CONST);
  if (constant)
    return const_cells(constant);
  return value < e->assumed.count ? e->assumed.at[value] : NULL;
}

// Only scalars and tensors are ever known, so an op of these families on known operands is pure.
static bool has_kernel(OpKind kind) {
  OpFamily family = op_table[kind].family;
  return kind != OP_CONST &&
         (family == FAMILY_ELEMENTWISE || family == FAMILY_ARRAY || kind == OP_ALL_REDUCE);
}

Cells evaluate_op(const Evaluator *e, const Op *op) {
  if (!has_kernel(op->kind))
    return NULL;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!evaluate_value(e, op->operands[i]))
      return NULL;
  const Type *type = value_type(e->module, op->results[0]);
  if (type->kind == TYPE_BUFFER || !effects_is_cheap(e->module, op))
    return NULL;
  Cells *operands = ARENA_ARRAY(e->arena, Cells, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++)
    operands[i] = evaluate_value(e, op->operands[i]);
  uint64_t *result = ARENA_ARRAY(e->arena, uint64_t, type->cell_count);
  vm_fold(e->arena, e->module, op, operands, result);
  return result;
}

static Cells *evaluate_values(const Evaluator *e, const ValueId *values, uint32_t count) {
  Cells *cells = ARENA_ARRAY(e->arena, Cells, count);
  for (uint32_t i = 0; i < count; i++)
    cells[i] = evaluate_value(e, values[i]);
  return cells;
}

// Runs the region on its parameters from `first` on, and returns what it yields.
static Cells *run_region(Evaluator *e, RegionId id, uint32_t first, const Cells *arguments) {
  const Region *region = ir_region(e->module, id);
  for (uint32_t i = first; i < region->param_count; i++)
    e->assumed.at[region->params[i]] = arguments[i - first];
  FOR_OPS(op_id, e->module, id) {
    const Op *op = ir_op(e->module, op_id);
    if (has_kernel(op->kind))
      e->assumed.at[op->results[0]] = evaluate_op(e, op);
  }
  const Op *end = ir_op(e->module, region->last);
  return evaluate_values(e, end->operands, end->operand_count);
}

static void forget_region(Evaluator *e, RegionId id) {
  const Region *region = ir_region(e->module, id);
  for (uint32_t i = 0; i < region->param_count; i++)
    e->assumed.at[region->params[i]] = NULL;
  FOR_OPS(op_id, e->module, id) {
    const Op *op = ir_op(e->module, op_id);
    if (has_kernel(op->kind))
      e->assumed.at[op->results[0]] = NULL;
  }
}

static bool any_known(const Cells *cells, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (cells[i])
      return true;
  return false;
}

bool evaluate_trip_count(const Evaluator *e, const Op *loop, uint64_t *trips) {
  Cells lower = evaluate_value(e, loop->operands[0]), upper = evaluate_value(e, loop->operands[1]);
  Cells step = evaluate_value(e, loop->operands[2]);
  *trips = 0;
  if ((step && (int64_t)*step < 1) || (lower && upper && (int64_t)*lower >= (int64_t)*upper))
    return true;
  if (!lower || !upper || !step)
    return false;
  *trips = (*upper - *lower - 1) / *step + 1;
  return true;
}

static LoopRun run_for(Evaluator *e, const Op *loop) {
  uint64_t trips;
  if (!evaluate_trip_count(e, loop, &trips) || trips > MOST_TRIPS)
    return (LoopRun){0};
  Cells *carried = evaluate_values(e, loop->operands + 3, loop->result_count);
  for (uint64_t trip = 0; trip < trips; trip++) {
    if (!any_known(carried, loop->result_count))
      return (LoopRun){0};
    uint64_t *counter = ARENA_ARRAY(e->arena, uint64_t, 1);
    *counter = *evaluate_value(e, loop->operands[0]) + trip * *evaluate_value(e, loop->operands[2]);
    e->assumed.at[ir_region(e->module, loop->regions[0])->params[0]] = counter;
    carried = run_region(e, loop->regions[0], 1, carried);
  }
  return (LoopRun){true, trips, carried};
}

static LoopRun run_while(Evaluator *e, const Op *loop) {
  Cells *carried = evaluate_values(e, loop->operands, loop->operand_count);
  for (uint32_t trips = 0; trips <= MOST_TRIPS; trips++) {
    Cells *yielded = run_region(e, loop->regions[0], 0, carried);
    if (!yielded[0])
      break;
    if (!*yielded[0])
      return (LoopRun){true, trips, yielded + 1};
    carried = run_region(e, loop->regions[1], 0, yielded + 1);
  }
  return (LoopRun){0};
}

LoopRun evaluate_loop(Evaluator *e, const Op *loop) {
  uint32_t extra = ir_value_limit(e->module) - e->assumed.count;
  VEC_RESERVE(e->arena, &e->assumed, extra);
  memset((void *)(e->assumed.at + e->assumed.count), 0, extra * sizeof(Cells));
  e->assumed.count += extra;
  LoopRun run = loop->kind == OP_FOR ? run_for(e, loop) : run_while(e, loop);
  for (uint32_t r = 0; r < loop->region_count; r++)
    forget_region(e, loop->regions[r]);
  return run;
}
