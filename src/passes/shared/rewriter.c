#include "src/passes/shared/rewriter.h"

static void release_operands(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  for (uint32_t i = 0; i < op->operand_count; i++)
    rewriter_release(r, op->operands[i]);
}

void rewriter_erase(Rewriter *r, OpId op) {
  release_operands(r, op);
  op_erase(r->m, op);
}

void rewriter_replace(Rewriter *r, OpId op, ValueId value) {
  value_replace_uses(r->m, ir_op(r->m, op)->results[0], value);
  rewriter_erase(r, op);
}

void rewriter_set_operand(Rewriter *r, OpId op, uint32_t index, ValueId value) {
  rewriter_release(r, ir_op(r->m, op)->operands[index]);
  op_set_operand(r->m, op, index, value);
}

void rewriter_morph(Rewriter *r, OpId op, OpKind kind, const ValueId *operands, uint32_t count,
                    const Attrs *attrs) {
  release_operands(r, op);
  op_set_operands(r->m, op, operands, count);
  op_set_kind(r->m, op, kind, attrs);
}

bool rewriter_finish(Rewriter *r) {
  while (r->released.count) {
    ValueId value = VEC_POP(&r->released);
    OpId op = value_op(r->m, value);
    if (op && !value_use_count(r->m, value) && !op_is_erased(r->m, op) &&
        op_only_computes(ir_op(r->m, op)))
      rewriter_erase(r, op);
  }
  return r->changed;
}

AliasDb *rewriter_aliases(Rewriter *r) {
  if (!r->aliases)
    r->aliases = alias_db_new(r->scratch, r->m);
  return r->aliases;
}

Mover *rewriter_mover(Rewriter *r) {
  if (!r->mover)
    r->mover = mover_new(r->scratch, r->m, rewriter_aliases(r));
  return r->mover;
}

static void walk_region(const Module *m, RegionId region, uint32_t depth, RegionVisitor *visit,
                        void *context) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    for (uint32_t i = 0; i < op->region_count && op->kind != OP_FUSED; i++)
      walk_region(m, op->regions[i], depth + 1, visit, context);
  }
  visit(context, region, depth);
}

void rewriter_walk(Rewriter *r, RegionVisitor *visit, void *context) {
  FOR_OPEN_BODIES(body, r->m)
    walk_region(r->m, body, 0, visit, context);
}

static bool measure(const Module *m, RegionId region, uint32_t level, uint32_t limit,
                    Extent *extent) {
  enum { PARTS_PER_OP = 16 };
  extent->height = (uint32_t)max_u64(extent->height, level);
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    extent->ops += (op->next != 0) + (op->operand_count + op->region_count) / PARTS_PER_OP;
    if (extent->ops > limit)
      return false;
    for (uint32_t i = 0; i < op->region_count; i++)
      if (!measure(m, op->regions[i], level + 1, limit, extent))
        return false;
  }
  return true;
}

bool extent_add_region(const Module *m, RegionId region, uint32_t limit, Extent *extent) {
  return measure(m, region, 0, limit, extent);
}
