// Regions, branches, loops and calls.
#include "harness/targets/xla/read/stablehlo.h"

const MlirBlock *hlo_block(Reader *r, uint32_t index) {
  const MlirRegion *region = mlir_region(r, index);
  if (!region->blocks.count || !region->blocks.at[0]->last)
    mlir_refuse_form(r);
  return region->blocks.at[0];
}

IdVec hlo_read_region(Reader *r, uint32_t index, IdVec arguments) {
  const MlirBlock *block = hlo_block(r, index);
  if (block->arguments.count != arguments.count)
    mlir_refuse_form(r);
  for (uint32_t i = 0; i < arguments.count; i++)
    block->arguments.at[i]->id = arguments.at[i];
  mlir_read_ops(r, block->first, block->last);
  IdVec results = ids_repeated(r, 0, block->last->operands.count);
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = block->last->operands.at[i]->id;
  return results;
}

IdVec hlo_map_region(Reader *r, uint32_t index, IdVec arrays, Shape shape) {
  const MlirBlock *block = hlo_block(r, index);
  if (block->arguments.count != arrays.count || block->last->operands.count == 0)
    mlir_refuse_form(r);
  for (uint32_t i = 0; i < arrays.count; i++)
    if (block->arguments.at[i]->type->elem != elem_of(r, arrays.at[i]))
      mlir_refuse(r, " with a region of other element types");
  for (const MlirOp *op = block->first; op != block->last; op = op->next)
    if (!hlo_find_in(hlo_elementwise_ops, op->name) || op->results.count != 1 ||
        op->results.at[0]->type->rank)
      mlir_refuse(r, arena_printf(r->arena, " with `%.*s` in its region", WORD_ARGS(op->name)));
  r->linalg = &(LinalgBody){emit_static_sizes(r, &shape), NULL};
  IdVec results = hlo_read_region(r, index, arrays);
  r->linalg = NULL;
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = hlo_stretched(r, results.at[i], shape);
  return results;
}

OpKind hlo_region_combiner(Reader *r) {
  const MlirBlock *block = hlo_block(r, 0);
  const MlirOp *op = block->first;
  if (block->arguments.count != 2 || op->next != block->last || op->operands.count != 2 ||
      op->results.count != 1 || block->last->operands.count != 1 ||
      block->last->operands.at[0] != op->results.at[0] || op->operands.at[0] == op->operands.at[1])
    return OP_KIND_COUNT;
  for (uint32_t i = 0; i < 2; i++)
    if (op->operands.at[i]->block != block)
      return OP_KIND_COUNT;
  OpKind kind = hlo_binary_kind(op->name, op->results.at[0]->type);
  return kind != OP_KIND_COUNT && kind_has(kind, TRAIT_COMBINER) ? kind : OP_KIND_COUNT;
}

static void read_branch(Reader *r) {
  OpId branch = emit_open(r, (OpKind)r->detail, IDS(emit_scalar(r, mlir_operand(r, 0))),
                          r->op->regions.count);
  IdVec results = {0};
  for (uint32_t i = 0; i < r->op->regions.count; i++) {
    emit_enter(r, branch, i, NO_IDS);
    results = hlo_read_region(r, i, NO_IDS);
    emit_leave(r, branch, results);
  }
  mlir_give_all(r, emit_results(r, branch, results));
}

static void read_while(Reader *r) {
  IdVec initial = mlir_operands_from(r, 0);
  OpId loop = emit_open(r, OP_WHILE, initial, 2);
  IdVec carried = emit_enter(r, loop, 0, initial);
  IdVec goes_on = hlo_read_region(r, 0, carried);
  if (goes_on.count != 1)
    mlir_refuse_form(r);
  emit_leave(r, loop, ids_joined(r, IDS(emit_scalar(r, goes_on.at[0])), carried));
  emit_leave(r, loop, hlo_read_region(r, 1, emit_enter(r, loop, 1, initial)));
  mlir_give_all(r, emit_results(r, loop, initial));
}

static void read_map(Reader *r) {
  mlir_give_all(r, hlo_map_region(r, 0, mlir_operands_from(r, 0), hlo_result_shape(r)));
}

static void read_call(Reader *r) {
  FuncId callee = mlir_reach(r, mlir_symbol(r, r->detail ? "decomposition" : "callee"));
  mlir_give_all(r, emit_call(r, callee, mlir_operands_from(r, 0)));
}

const KnownOp hlo_control_ops[] = {{"stablehlo.if", read_branch, OP_IF},
                                   {"stablehlo.case", read_branch, OP_SWITCH},
                                   {"stablehlo.while", read_while, 0},
                                   {"stablehlo.map", read_map, 0},
                                   {"func.call", read_call, false},
                                   {"stablehlo.composite", read_call, true},
                                   {0}};
