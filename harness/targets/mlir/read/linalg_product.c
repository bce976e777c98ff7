// The linalg ops that are products of matrices, once their axes are moved and merged.
//
// Our `matmul` adds in the same order as the loops would, but starts each sum at +0. So a sum of
// floats must start there too.
#include "harness/targets/mlir/read/linalg.h"

// Whether the value is an argument of the body, perhaps widened.
static bool is_factor(const MlirValue *value, const MlirValue *argument) {
  const MlirOp *op = value->op;
  return value == argument ||
         (op && mlir_starts_with(op->name.chars, "arith.ext") && op->operands.count == 1 &&
          op->operands.at[0] == argument && value->block == argument->block);
}

static bool is_plain(Reader *r, const MlirOp *op, const char *on_integers, const char *on_floats) {
  if (!op || op->operands.count != 2 ||
      !(word_is(op->name, on_integers) || word_is(op->name, on_floats)))
    return false;
  const MlirOp *outer = r->op;
  r->op = op;
  bool has_flags = mlir_flags(r);
  r->op = outer;
  return !has_flags;
}

// The multiplication, if the body is only `sum + a * b`.
static const MlirOp *product_in(Reader *r, const MlirBlock *body) {
  if (body->arguments.count != 3 || body->region->blocks.count != 1 ||
      body->last->operands.count != 1)
    return NULL;
  MlirValue *const *arguments = body->arguments.at;
  const MlirOp *add = body->last->operands.at[0]->op;
  if (!is_plain(r, add, "arith.addi", "arith.addf"))
    return NULL;
  bool sum_is_first = add->operands.at[0] == arguments[2];
  const MlirOp *mul = add->operands.at[sum_is_first]->op;
  if (add->operands.at[!sum_is_first] != arguments[2] ||
      !is_plain(r, mul, "arith.muli", "arith.mulf") ||
      !is_factor(mul->operands.at[0], arguments[0]) ||
      !is_factor(mul->operands.at[1], arguments[1]))
    return NULL;
  for (const MlirOp *op = body->first; op->next; op = op->next)
    if (op != add && op != mul && op != mul->operands.at[0]->op && op != mul->operands.at[1]->op)
      return NULL;
  return mul;
}

static bool is_all_zero(const Reader *r, ValueId x) {
  const Op *op = ir_op(r->m, value_op(r->m, x));
  if (!value_op(r->m, x))
    return false;
  if (op->kind == OP_CAST || op->kind == OP_BROADCAST)
    return is_all_zero(r, op->operands[0]);
  for (uint32_t i = 0; op->kind == OP_CONST && i < type_of(r, x)->cell_count; i++)
    if (const_cells(op)[i])
      return false;
  return op->kind == OP_CONST;
}

// An operand's axes as those of a batch of matrices: each is a set of loops, merged in order.
typedef struct Merging {
  uint8_t perm[MAX_RANK];
  IdVec apart, merged; // the sizes after `perm`, and after merging
} Merging;

static Merging merging(Reader *r, const Structured *s, const Operand *x, const uint32_t groups[3]) {
  Merging m = {0};
  for (uint32_t group = !groups[0]; group < 3; group++) {
    ValueId size = emit_index(r, 1);
    for (uint32_t loop = 0; loop < s->sizes.count; loop++) {
      for (uint32_t axis = 0; axis < x->map.rank; axis++) {
        if (x->map.loops[axis] != (int)loop || !(groups[group] >> loop & 1))
          continue;
        m.perm[m.apart.count] = (uint8_t)axis;
        VEC_PUSH(r->arena, &m.apart, s->sizes.at[loop]);
        size = emit_product(r, size, s->sizes.at[loop]);
      }
    }
    VEC_PUSH(r->arena, &m.merged, size);
  }
  return m;
}

static ValueId as_matrices(Reader *r, const Structured *s, const MlirOp *mul, uint32_t operand,
                           const uint32_t groups[3]) {
  const MlirOp *widening = mul->operands.at[operand]->op;
  ValueId x = emit_convert(r, s->operands[operand].id, s->operands[2].type->elem,
                           widening && word_is(widening->name, "arith.extui"), 0);
  Merging m = merging(r, s, &s->operands[operand], groups);
  return emit_reshape(r, emit_transpose(r, x, m.perm), m.merged);
}

bool mlir_read_as_product(Reader *r, const Structured *s) {
  const MlirOp *mul = s->count == 3 && s->input_count == 2 ? product_in(r, s->body) : NULL;
  uint32_t loops[3];
  for (uint32_t i = 0; mul && i < 3; i++) {
    const Operand *x = &s->operands[i];
    loops[i] = mlir_projected_loops(x, &(bool){false});
    if (x->type->kind != TYPE_TENSOR || (uint32_t)__builtin_popcount(loops[i]) != x->type->rank)
      return false;
  }
  if (!mul)
    return false;
  const Operand *output = &s->operands[2];
  uint32_t a = loops[0], b = loops[1], c = loops[2], batch = a & b & c;
  uint32_t rows = a & c & ~b, columns = b & c & ~a, inner = a & b & ~c;
  bool starts_at_zero = is_all_zero(r, output->id);
  if ((batch | rows | columns | inner) != (a | b | c) || output->type->elem == ELEM_BOOL ||
      (elem_is_float(output->type->elem) && !starts_at_zero) || mlir_racing_loops(r, s))
    return false;
  ValueId left = as_matrices(r, s, mul, 0, (uint32_t[]){batch, rows, inner});
  ValueId right = as_matrices(r, s, mul, 1, (uint32_t[]){batch, inner, columns});
  Merging m = merging(r, s, output, (uint32_t[]){batch, rows, columns});
  uint8_t inverse[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < m.apart.count; axis++)
    inverse[m.perm[axis]] = (uint8_t)axis;
  ValueId product = EMIT(r, batch ? OP_BATCH_MATMUL : OP_MATMUL, left, right);
  product = emit_transpose(r, emit_reshape(r, product, m.apart), inverse);
  mlir_give(r, starts_at_zero ? product : EMIT(r, OP_ADD, output->id, product));
  return true;
}
