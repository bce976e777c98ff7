// The rules of simplify for views, and for reads of what was just written. view_reshape has none:
// whether it is a view or a copy depends on strides that only the run knows.
#include "src/passes/simplify/simplify.h"
#include "src/passes/simplify/window.h"

enum { MAX_LOOK_BACK = 16 };

// The new value is the very object that the op would give.
static bool forward(Rewriter *r, SimplifyRewrite rewrite, OpId id, ValueId value) {
  if (!rewriter_begin(r, rewrite, id))
    return false;
  rewriter_replace(r, id, value);
  return true;
}

static bool simplify_view_transpose(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id), *inner = value_op_if(r->m, op->operands[0], OP_VIEW_TRANSPOSE);
  if (simplify_is_identity_perm(r->m, op))
    return forward(r, IDENTITY_VIEW, id, op->operands[0]);
  if (!inner)
    return false;
  Attrs merged = simplify_merged_perm(r->m, inner, op);
  return simplify_to_unary(r, MERGE_VIEWS, id, OP_VIEW_TRANSPOSE, inner->operands[0], &merged);
}

// Offsets that only the run knows are clamped twice, which one view cannot express.
static bool simplify_view_slice(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id), *inner = value_op_if(r->m, op->operands[0], OP_VIEW_SLICE);
  if (value_type_id(r->m, op->operands[0]) == value_type_id(r->m, op->results[0]))
    return forward(r, IDENTITY_VIEW, id, op->operands[0]);
  if (!inner)
    return false;
  CellWindow first = window_of(r->m, inner), second = window_of(r->m, op);
  if (!window_is_known(&first) || !window_is_known(&second))
    return false;
  Attrs merged = {0};
  for (uint32_t axis = 0; axis < first.rank; axis++)
    if (__builtin_mul_overflow(inner->attrs.steps[axis], op->attrs.steps[axis],
                               &merged.steps[axis]))
      return false;
  if (!rewriter_begin(r, MERGE_VIEWS, id))
    return false;
  ValueId operands[1 + BASIC_MAX_RANK] = {inner->operands[0]};
  for (uint32_t axis = 0; axis < first.rank; axis++)
    operands[1 + axis] = simplify_build_splat(
        r->m, id, ELEM_I64, first.starts[axis] + second.starts[axis] * inner->attrs.steps[axis]);
  rewriter_morph(r, id, OP_VIEW_SLICE, operands, 1 + first.rank, &merged);
  return true;
}

static bool types_may_alias(const Type *a, const Type *b) {
  return a == b || (a->kind == TYPE_BUFFER && b->kind == TYPE_BUFFER && a->elem == b->elem);
}

// The op that made or last wrote the object which `read` reads, under that same name. NULL if it is
// far away, or if anything else might have written the object since.
static const Op *last_writer(const Module *m, const Op *read) {
  ValueId object = read->operands[0];
  OpId id = read->previous;
  for (uint32_t distance = 0; id && distance < MAX_LOOK_BACK; distance++) {
    const Op *op = ir_op(m, id);
    if (id == value_op(m, object))
      return op;
    if (kind_has(op->kind, TRAIT_WRITES)) {
      if (types_may_alias(value_type(m, op->operands[0]), value_type(m, object)))
        return op->operands[0] == object ? op : NULL;
    } else if (op_might_write(op)) {
      return NULL;
    }
    id = op->previous;
  }
  return NULL;
}

static bool forward_load(Rewriter *r, OpId id, const Op *writer) {
  if (writer->kind == OP_ALLOC || writer->kind == OP_FILL)
    return forward(r, FORWARD_BUFFER, id, writer->operands[writer->operand_count - 1]);
  if (writer->kind != OP_STORE)
    return false;
  CellWindow read = window_of(r->m, ir_op(r->m, id)), written = window_of(r->m, writer);
  return windows_same(&read, &written) && forward(r, FORWARD_BUFFER, id, writer->operands[1]);
}

// An index out of range must still trap, unless the list_set just before has done so.
static bool forward_list_get(Rewriter *r, OpId id, const Op *writer) {
  ValueId index = ir_op(r->m, id)->operands[1];
  if (writer->kind == OP_LIST_SET)
    return writer->operands[1] == index && forward(r, FORWARD_LIST, id, writer->operands[2]);
  int64_t item;
  return writer->kind == OP_LIST && value_as_int(r->m, index, &item) &&
         (uint64_t)item < writer->operand_count &&
         forward(r, FORWARD_LIST, id, writer->operands[item]);
}

static bool forward_read(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id), *writer = last_writer(r->m, op);
  if (!writer)
    return false;
  switch (op->kind) {
  case OP_LOAD:
    return forward_load(r, id, writer);
  case OP_TO_TENSOR:
    return writer->kind == OP_TO_BUFFER && forward(r, FORWARD_BUFFER, id, writer->operands[0]);
  case OP_REF_READ:
    return (writer->kind == OP_REF_NEW || writer->kind == OP_REF_WRITE) &&
           forward(r, FORWARD_REF, id, writer->operands[writer->operand_count - 1]);
  case OP_LIST_GET:
    return forward_list_get(r, id, writer);
  default:
    return writer->kind == OP_LIST && simplify_to_splat(r, FORWARD_LIST, id, writer->operand_count);
  }
}

bool simplify_memory(Rewriter *r, OpId id) {
  switch (ir_op(r->m, id)->kind) {
  case OP_VIEW_TRANSPOSE:
    return simplify_view_transpose(r, id);
  case OP_VIEW_SLICE:
    return simplify_view_slice(r, id);
  case OP_LOAD:
  case OP_TO_TENSOR:
  case OP_REF_READ:
  case OP_LIST_GET:
  case OP_LIST_LEN:
    return forward_read(r, id);
  default:
    return false;
  }
}
