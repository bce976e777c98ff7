// The ways in which a rule of simplify ends. They keep the result's type, and a buffer fresh.
#include "src/passes/simplify/simplify.h"

#include "src/ir/typing.h"

// A larger constant is made as a broadcast, and not searched for unequal cells.
enum { MAX_SPLAT_CELLS = 1024 };

bool simplify_as_splat(const Module *m, ValueId value, uint64_t *cell) {
  OpId id = value_op(m, value);
  if (!id)
    return false;
  const Op *op = ir_op(m, id);
  if (op->kind == OP_BROADCAST) {
    value = op->operands[0];
    op = value_op_if(m, value, OP_CONST);
  }
  if (!op || op->kind != OP_CONST || value_type(m, value)->cell_count > MAX_SPLAT_CELLS)
    return false;
  const uint64_t *cells = const_cells(op);
  for (uint32_t i = 1; i < value_type(m, value)->cell_count; i++)
    if (cells[i] != cells[0])
      return false;
  *cell = cells[0];
  return true;
}

ValueId simplify_build_splat(Module *m, OpId user, TypeId type_id, uint64_t cell) {
  const Type *type = ir_type(m, type_id);
  Builder at = builder_before(m, user);
  if (type->kind != TYPE_BUFFER && type->cell_count <= MAX_SPLAT_CELLS)
    return build_const(&at, type_id, cell);
  ValueId scalar = build_const(&at, type->elem, cell);
  return build_value(&at, type->kind == TYPE_BUFFER ? OP_ALLOC : OP_BROADCAST, type_id, &scalar, 1,
                     NULL);
}

bool simplify_to_value(Rewriter *r, SimplifyRewrite rewrite, OpId id, ValueId value) {
  ValueId result = ir_op(r->m, id)->results[0];
  bool is_buffer = value_is_buffer(r->m, result);
  if (is_buffer != value_is_buffer(r->m, value) || !rewriter_begin(r, rewrite, id))
    return false;
  if (value_type_id(r->m, value) != value_type_id(r->m, result))
    rewriter_morph(r, id, OP_BROADCAST, &value, 1, NULL);
  else if (is_buffer)
    rewriter_morph(r, id, OP_COPY, &value, 1, NULL);
  else
    rewriter_replace(r, id, value);
  return true;
}

bool simplify_to_splat(Rewriter *r, SimplifyRewrite rewrite, OpId id, uint64_t cell) {
  if (!rewriter_begin(r, rewrite, id))
    return false;
  TypeId type = value_type_id(r->m, ir_op(r->m, id)->results[0]);
  rewriter_replace(r, id, simplify_build_splat(r->m, id, type, cell));
  return true;
}

static bool morph(Rewriter *r, SimplifyRewrite rewrite, OpId id, OpKind kind,
                  const ValueId *operands, uint32_t count, const Attrs *given) {
  Attrs attrs = given ? *given : (Attrs){0};
  TypeId type = value_type_id(r->m, ir_op(r->m, id)->results[0]);
  Typing typing = op_result_type(r->m, kind, operands, count, &attrs, type);
  if (typing.error || typing.result != type || !rewriter_begin(r, rewrite, id))
    return false;
  rewriter_morph(r, id, kind, operands, count, &attrs);
  return true;
}

bool simplify_to_unary(Rewriter *r, SimplifyRewrite rewrite, OpId op, OpKind kind, ValueId x,
                       const Attrs *attrs) {
  return morph(r, rewrite, op, kind, &x, 1, attrs);
}

bool simplify_to_binary(Rewriter *r, SimplifyRewrite rewrite, OpId op, OpKind kind, ValueId x,
                        ValueId y) {
  return morph(r, rewrite, op, kind, (ValueId[]){x, y}, 2, NULL);
}
