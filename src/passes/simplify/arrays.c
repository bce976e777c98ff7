// The rules of simplify for the array ops.
#include "src/passes/simplify/simplify.h"
#include "src/passes/simplify/window.h"

enum { MAX_CONCAT_OPERANDS = 32 };

bool simplify_is_identity_perm(const Module *m, const Op *transpose) {
  for (uint32_t axis = 0; axis < value_type(m, transpose->results[0])->shape.rank; axis++)
    if (transpose->attrs.perm[axis] != axis)
      return false;
  return true;
}

Attrs simplify_merged_perm(const Module *m, const Op *inner, const Op *outer) {
  Attrs merged = {0};
  for (uint32_t axis = 0; axis < value_type(m, outer->results[0])->shape.rank; axis++)
    merged.perm[axis] = inner->attrs.perm[outer->attrs.perm[axis]];
  return merged;
}

static bool keeps_type(const Module *m, const Op *op) {
  return value_type_id(m, op->operands[0]) == value_type_id(m, op->results[0]);
}

// For ops of which the second of two in a row could as well start from the first one's operand.
static bool skip_inner(Rewriter *r, SimplifyRewrite rewrite, OpId id) {
  const Op *op = ir_op(r->m, id), *inner = simplify_producer(r->m, op->operands[0], op->kind);
  return inner && simplify_to_unary(r, rewrite, id, op->kind, inner->operands[0], &op->attrs);
}

static bool simplify_transpose(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id), *inner = simplify_producer(r->m, op->operands[0], OP_TRANSPOSE);
  if (simplify_is_identity_perm(r->m, op))
    return simplify_to_value(r, IDENTITY_OP, id, op->operands[0]);
  if (!inner)
    return false;
  Attrs merged = simplify_merged_perm(r->m, inner, op);
  return simplify_to_unary(r, MERGE_TRANSPOSES, id, OP_TRANSPOSE, inner->operands[0], &merged);
}

static bool simplify_concat(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  if (op->operand_count == 1)
    return simplify_to_value(r, IDENTITY_OP, id, op->operands[0]);
  ValueId parts[MAX_CONCAT_OPERANDS];
  uint32_t count = 0;
  bool merges = false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Op *inner = simplify_producer(r->m, op->operands[i], OP_CONCAT);
    bool opens = inner && inner->attrs.axis == op->attrs.axis;
    uint32_t added = opens ? inner->operand_count : 1;
    if (count + added > MAX_CONCAT_OPERANDS)
      return false;
    memcpy(parts + count, opens ? inner->operands : op->operands + i, added * sizeof(ValueId));
    count += added;
    merges |= opens;
  }
  if (!merges || !rewriter_begin(r, MERGE_CONCATS, id))
    return false;
  rewriter_morph(r, id, OP_CONCAT, parts, count, &(Attrs){.axis = op->attrs.axis});
  return true;
}

// The op of either kind that defines the value, or NULL.
static const Op *either_producer(const Module *m, ValueId value, OpKind one, OpKind other) {
  const Op *op = value_op_if(m, value, one);
  return op ? op : value_op_if(m, value, other);
}

static bool extract_known(Rewriter *r, OpId id, const Op *maker, const CellWindow *window) {
  const Op *op = ir_op(r->m, id);
  if (maker->kind == OP_BROADCAST)
    return type_id_is_scalar(value_type_id(r->m, maker->operands[0])) &&
           simplify_to_value(r, EXTRACT_KNOWN, id, maker->operands[0]);
  if (op->kind != OP_EXTRACT || !window_is_known(window))
    return false;
  uint32_t index = 0;
  for (uint32_t axis = 0; axis < window->rank; axis++)
    index = index * value_type(r->m, op->operands[0])->shape.dims[axis] + window->starts[axis];
  return simplify_to_value(r, EXTRACT_KNOWN, id, maker->operands[index]);
}

static bool simplify_extract(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  if (keeps_type(r->m, op))
    return simplify_to_value(r, IDENTITY_OP, id, op->operands[0]);
  CellWindow read = window_of(r->m, op);
  const Op *maker = either_producer(r->m, op->operands[0], OP_BROADCAST, OP_FROM_ELEMENTS);
  if (maker)
    return extract_known(r, id, maker, &read);
  const Op *insert = either_producer(r->m, op->operands[0], OP_INSERT, OP_INSERT_SLICE);
  if (!insert)
    return false;
  CellWindow written = window_of(r->m, insert);
  if (windows_same(&read, &written))
    return value_type_id(r->m, insert->operands[1]) == value_type_id(r->m, op->results[0]) &&
           simplify_to_value(r, EXTRACT_INSERTED, id, insert->operands[1]);
  if (!windows_apart(&read, &written) || !rewriter_begin(r, EXTRACT_PAST_INSERT, id))
    return false;
  rewriter_set_operand(r, id, 0, insert->operands[0]);
  return true;
}

static bool has_window(const Module *m, const Op *op, const CellWindow *window) {
  CellWindow own = window_of(m, op);
  return windows_same(&own, window);
}

static bool simplify_insert(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  ValueId whole = op->operands[0], block = op->operands[1];
  if (value_type_id(r->m, whole) == value_type_id(r->m, block))
    return simplify_to_value(r, IDENTITY_OP, id, block);
  CellWindow written = window_of(r->m, op);
  const Op *extract = either_producer(r->m, block, OP_EXTRACT, OP_EXTRACT_SLICE);
  if (extract && extract->operands[0] == whole && has_window(r->m, extract, &written))
    return simplify_to_value(r, REDUNDANT_INSERT, id, whole);
  const Op *earlier = either_producer(r->m, whole, OP_INSERT, OP_INSERT_SLICE);
  if (!earlier || !has_window(r->m, earlier, &written) || !rewriter_begin(r, REDUNDANT_INSERT, id))
    return false;
  rewriter_set_operand(r, id, 0, earlier->operands[0]);
  return true;
}

bool simplify_array(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  switch (op->kind) {
  case OP_RESHAPE:
  case OP_BROADCAST:
    if (keeps_type(r->m, op))
      return simplify_to_value(r, IDENTITY_OP, id, op->operands[0]);
    return skip_inner(r, op->kind == OP_RESHAPE ? MERGE_RESHAPES : MERGE_BROADCASTS, id);
  case OP_COPY:
    return skip_inner(r, MERGE_COPIES, id);
  case OP_TRANSPOSE:
    return simplify_transpose(r, id);
  case OP_CONCAT:
    return simplify_concat(r, id);
  case OP_EXTRACT:
  case OP_EXTRACT_SLICE:
    return simplify_extract(r, id);
  case OP_INSERT:
  case OP_INSERT_SLICE:
    return simplify_insert(r, id);
  default:
    return false;
  }
}
