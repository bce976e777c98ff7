// Blocks, as branches of the cf dialect.
//
// They stand in the function's own body where they can, and else in an scf.execute_region. Each
// `yield` goes to one last block. A block that no jump reaches is left out, since MLIR's
// conversions do not visit it.
#include "harness/targets/mlir/export/parts.h"

typedef struct Jump {
  int64_t label;
  Terms values;
} Jump;

// The labels of an op's blocks start at `first`, and that of the last block follows them.
static Jump prepare_jump(Writer *w, const Op *jump, uint32_t first) {
  const Op *blocks = ir_op(w->m, ir_region(w->m, jump->parent)->owner);
  uint32_t skipped = jump->kind == OP_JUMP_IF;
  uint64_t block = jump->kind == OP_YIELD ? blocks->region_count : jump->attrs.block;
  return (Jump){(int64_t)(first + block),
                mlir_pass_joined(w, jump->operands + skipped, jump->operand_count - skipped)};
}

static void put_target(Writer *w, Jump jump) {
  mlir_put(w, jump.values.count ? "^b$d($V : $T)" : "^b$d", jump.label, jump.values, jump.values);
}

static void branch(Writer *w, Jump jump) {
  mlir_begin(w, "cf.br ");
  put_target(w, jump);
  mlir_put(w, "\n");
}

static void start_block(Writer *w, int64_t label, Terms params) {
  w->depth--;
  mlir_line(w, params.count ? "^b$d($P):" : "^b$d:", label, params);
  w->depth++;
}

// The bufferizer, which a run needs, breaks a branch that takes tensors to one block either way.
static bool can_share_branch(const Writer *w, const Op *taken, const Op *other) {
  bool has_tensor = false;
  for (uint32_t i = 0; i < other->operand_count; i++)
    has_tensor |= value_type(w->m, other->operands[i])->kind == TYPE_TENSOR;
  return !w->is_runnable || !has_tensor || other->kind != OP_JUMP ||
         other->attrs.block != taken->attrs.block;
}

static void export_block(Writer *w, RegionId id, uint32_t label, uint32_t first) {
  const Region *region = ir_region(w->m, id);
  Terms params = mlir_name_joined(w, region->params, region->param_count);
  start_block(w, label, params);
  mlir_bind_all(w, region->params, params);
  for (OpId at = region->first; at != region->last; at = ir_op(w->m, at)->next) {
    const Op *op = ir_op(w->m, at);
    if (op->kind != OP_JUMP_IF) {
      mlir_export_op(w, op);
      continue;
    }
    bool ends = op->next == region->last && can_share_branch(w, op, ir_op(w->m, op->next));
    Jump taken = prepare_jump(w, op, first);
    Jump other =
        ends ? prepare_jump(w, ir_op(w->m, op->next), first) : (Jump){.label = w->next_label++};
    mlir_begin(w, "cf.cond_br $v, ", mlir_plain(w, op->operands[0]));
    put_target(w, taken);
    mlir_put(w, ", ");
    put_target(w, other);
    mlir_put(w, "\n");
    if (ends)
      return;
    start_block(w, other.label, other.values);
  }
  branch(w, prepare_jump(w, ir_op(w->m, region->last), first));
}

static const bool *reached_blocks(Writer *w, const Op *op) {
  bool *reached = ARENA_ZEROED(w->arena, bool, op->region_count);
  IdVec waiting = {0};
  VEC_PUSH(w->arena, &waiting, 0);
  reached[0] = true;
  while (waiting.count) {
    RegionId block = op->regions[VEC_POP(&waiting)];
    FOR_OPS(id, w->m, block) {
      const Op *jump = ir_op(w->m, id);
      if (op_table[jump->kind].rule == RULE_JUMP && !reached[jump->attrs.block]) {
        reached[jump->attrs.block] = true;
        VEC_PUSH(w->arena, &waiting, (uint32_t)jump->attrs.block);
      }
    }
  }
  return reached;
}

static Terms export_in_place(Writer *w, const Op *op) {
  const bool *reached = reached_blocks(w, op);
  uint32_t first = w->next_label;
  w->next_label += op->region_count + 1;
  branch(w, (Jump){first, mlir_pass_joined(w, op->operands, op->operand_count)});
  for (uint32_t i = 0; i < op->region_count; i++)
    if (reached[i])
      export_block(w, op->regions[i], first + i, first);
  Terms results = mlir_name_joined(w, op->results, op->result_count);
  start_block(w, first + op->region_count, results);
  return results;
}

Terms mlir_export_blocks(Writer *w, const Op *op) {
  OpId owner = ir_region(w->m, op->parent)->owner;
  if (!owner || ir_op(w->m, owner)->kind == OP_BLOCKS)
    return export_in_place(w, op);
  Terms results = mlir_begin_with_results(w, op);
  mlir_put(w, results.count ? "scf.execute_region -> ($T)" : "scf.execute_region", results);
  mlir_open_region(w);
  Terms values = export_in_place(w, op);
  mlir_line(w, values.count ? "scf.yield $V : $T" : "scf.yield", values, values);
  mlir_close_region(w);
  return results;
}
