// The ops of the llvm dialect that compute on values.
#include "harness/targets/mlir/read/reader.h"

static ValueId zero_of(Reader *r, TypeId id) {
  const Type *type = ir_type(r->m, id);
  if (type->kind != TYPE_TUPLE) {
    ValueId zero = emit_cell(r, type->elem, 0);
    return type->kind == TYPE_SCALAR ? zero
                                     : emit_stretch(r, zero, emit_static_sizes(r, &type->shape));
  }
  IdVec items = ids_repeated(r, 0, type->member_count);
  for (uint32_t i = 0; i < items.count; i++)
    items.at[i] = zero_of(r, type->members[i]);
  return emit_tuple(r, items);
}

static void read_zero(Reader *r) {
  mlir_give(r, zero_of(r, mlir_result_type(r)->id));
}

// That of a vector of several axes or of a complex number has the attribute of the old type.
static void read_constant(Reader *r) {
  MlirType *type = mlir_result_type(r);
  Shape shape = {0};
  for (; type->kind == TYPE_TUPLE && type->members.count && shape.rank < MAX_RANK - 1;
       type = type->members.at[0])
    shape.dims[shape.rank++] = (uint32_t)type->dims[0];
  if (type->rank)
    shape.dims[shape.rank++] = (uint32_t)type->dims[0];
  if (shape_is_too_large(&shape) || !type->elem)
    mlir_refuse_form(r);
  // A float of 8 bits keeps its attribute, and becomes an i8.
  Word text = mlir_required(r, "value");
  Elem elem = mlir_word_contains(text, "f8E5M2")     ? ELEM_F8E5M2
              : mlir_word_contains(text, "f8E4M3FN") ? ELEM_F8E4M3FN
                                                     : type->elem;
  if (elem == type->elem && mlir_word_contains(text, "f8E"))
    mlir_refuse_form(r);
  ValueId x = mlir_literal(r, text, type_array(&r->m->types, TYPE_TENSOR, elem, shape));
  if (elem != type->elem)
    x = emit_op(r, OP_BITCAST, type_array(&r->m->types, TYPE_TENSOR, type->elem, shape), IDS(x),
                NULL);
  mlir_give(r, mlir_represent(r, x, mlir_result_type(r)->id, NULL));
}

static ValueId frozen(Reader *r, ValueId x) {
  const Type *type = type_of(r, x);
  if (type->kind != TYPE_TUPLE)
    return EMIT(r, OP_FREEZE, x);
  IdVec items = ids_repeated(r, 0, type->member_count);
  for (uint32_t i = 0; i < items.count; i++)
    items.at[i] = frozen(r, emit_item(r, x, i));
  return emit_tuple(r, items);
}

static void read_freeze(Reader *r) {
  mlir_give(r, frozen(r, mlir_operand(r, 0)));
}

static void read_undef(Reader *r) {
  mlir_give(r, frozen(r, emit_poison(r, mlir_result_type(r)->id)));
}

static void read_extract_value(Reader *r) {
  Numbers position = mlir_numbers(r, "position", 0);
  ValueId x = mlir_operand(r, 0);
  for (uint32_t i = 0; i < position.count; i++)
    x = emit_item(r, x, position.at[i]);
  mlir_give(r, x);
}

static ValueId with_item(Reader *r, ValueId tuple, const int64_t *position, uint32_t depth,
                         ValueId x) {
  if (!depth)
    return x;
  IdVec items = ids_repeated(r, 0, type_of(r, tuple)->member_count);
  for (uint32_t i = 0; i < items.count; i++)
    items.at[i] = emit_item(r, tuple, i);
  ValueId *item = ids_part(r, items, *position, 1).at;
  *item = with_item(r, *item, position + 1, depth - 1, x);
  return emit_tuple(r, items);
}

static void read_insert_value(Reader *r) {
  Numbers position = mlir_numbers(r, "position", 0);
  mlir_give(r, with_item(r, mlir_operand(r, 0), position.at, position.count, mlir_operand(r, 1)));
}

static void read_add_with_carry(Reader *r) {
  IdVec x = mlir_operands(r, 0, 2);
  ValueId sum = emit_arithmetic(r, OP_ADD, 0, x);
  mlir_give(r, emit_tuple(r, IDS(sum, mlir_formula(r, FORMULA_CARRY, x.at[0], x.at[1]))));
}

static void read_multiply_add(Reader *r) {
  IdVec x = mlir_operands(r, 0, 3);
  Flags flags = mlir_flags(r) | (r->is_source ? FLAG_CONTRACT : 0);
  ValueId product = emit_arithmetic(r, OP_MUL, flags, ids_part(r, x, 0, 2));
  mlir_give(r, emit_arithmetic(r, OP_ADD, flags, IDS(product, x.at[2])));
}

static void read_reduce(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  mlir_give(r, r->op->operands.count == 1
                   ? mlir_fold_axis(r, (OpKind)r->detail, mlir_flags(r), x, 0)
                   : mlir_fold_rows(r, (OpKind)r->detail, mlir_flags(r), x, mlir_operand(r, 1), 0));
}

// The operands are the start, the vector, a mask, and the number of lanes that count.
static void read_predicated_reduce(Reader *r) {
  IdVec x = mlir_operands(r, 0, 4);
  ValueId lanes = emit_iota(r, elem_of(r, x.at[3]), emit_size(r, x.at[1], 0), 0, 1);
  ValueId mask = emit_both(r, x.at[2], EMIT(r, OP_ULT, lanes, x.at[3]));
  mlir_give(r, mlir_fold_rows(r, (OpKind)r->detail, mlir_flags(r), x.at[0], x.at[1], mask));
}

static void read_assume(Reader *r) {
  emit_assume(r, mlir_operand(r, 0), HAZARD_INDEX_PRECONDITION);
}

#define REDUCE(name, kind)                                                                         \
  {"llvm.intr.vector.reduce." name, read_reduce, kind}, {                                          \
    "llvm.intr.vp.reduce." name, read_predicated_reduce, kind                                      \
  }

const KnownOp mlir_llvm_ops[] = {
    {"llvm.mlir.constant", read_constant, 0},
    {"llvm.mlir.zero", read_zero, 0},
    {"llvm.mlir.poison", mlir_read_poison, 0},
    {"llvm.mlir.undef", read_undef, 0},
    {"llvm.freeze", read_freeze, 0},
    {"llvm.add", mlir_read_same, OP_ADD},
    {"llvm.sub", mlir_read_same, OP_SUB},
    {"llvm.mul", mlir_read_same, OP_MUL},
    {"llvm.sdiv", mlir_read_same, OP_DIV},
    {"llvm.udiv", mlir_read_same, OP_UDIV},
    {"llvm.srem", mlir_read_same, OP_REM},
    {"llvm.urem", mlir_read_same, OP_UREM},
    {"llvm.and", mlir_read_same, OP_AND},
    {"llvm.or", mlir_read_same, OP_OR},
    {"llvm.xor", mlir_read_same, OP_XOR},
    {"llvm.shl", mlir_read_same, OP_SHL},
    {"llvm.ashr", mlir_read_same, OP_SHR},
    {"llvm.lshr", mlir_read_same, OP_USHR},
    {"llvm.fadd", mlir_read_same, OP_ADD},
    {"llvm.fsub", mlir_read_same, OP_SUB},
    {"llvm.fmul", mlir_read_same, OP_MUL},
    {"llvm.fdiv", mlir_read_same, OP_DIV},
    {"llvm.frem", mlir_read_same, OP_REM},
    {"llvm.fneg", mlir_read_same, OP_NEG},
    {"llvm.icmp", mlir_read_cmpi, 0},
    {"llvm.fcmp", mlir_read_cmpf, 0},
    {"llvm.select", mlir_read_select, 0},
    {"llvm.sext", mlir_read_convert, SIGNED},
    {"llvm.zext", mlir_read_convert, UNSIGNED},
    {"llvm.trunc", mlir_read_convert, SIGNED},
    {"llvm.fpext", mlir_read_convert, SIGNED},
    {"llvm.fptrunc", mlir_read_convert, SIGNED},
    {"llvm.sitofp", mlir_read_convert, SIGNED},
    {"llvm.uitofp", mlir_read_convert, UNSIGNED},
    {"llvm.fptosi", mlir_read_convert, SIGNED},
    {"llvm.fptoui", mlir_read_convert, UNSIGNED},
    {"llvm.ptrtoint", mlir_read_convert, UNSIGNED},
    {"llvm.inttoptr", mlir_read_convert, UNSIGNED},
    {"llvm.addrspacecast", mlir_read_first_operand, 0},
    {"llvm.bitcast", mlir_read_bitcast, 0},
    {"llvm.extractvalue", read_extract_value, 0},
    {"llvm.insertvalue", read_insert_value, 0},
    {"llvm.extractelement", mlir_read_extract_lane, 0},
    {"llvm.insertelement", mlir_read_insert_lane, 0},
    {"llvm.shufflevector", mlir_read_shuffle, 0},
    {"llvm.intr.smin", mlir_read_same, OP_MIN},
    {"llvm.intr.smax", mlir_read_same, OP_MAX},
    {"llvm.intr.umin", mlir_read_same, OP_UMIN},
    {"llvm.intr.umax", mlir_read_same, OP_UMAX},
    {"llvm.intr.minimum", mlir_read_same, OP_MIN},
    {"llvm.intr.maximum", mlir_read_same, OP_MAX},
    {"llvm.intr.minnum", mlir_read_same, OP_MINNUM},
    {"llvm.intr.maxnum", mlir_read_same, OP_MAXNUM},
    {"llvm.intr.fmuladd", read_multiply_add, 0},
    {"llvm.intr.uadd.with.overflow", read_add_with_carry, 0},
    {"llvm.intr.assume", read_assume, 0},
    {"llvm.intr.vscale", mlir_read_vscale, 0},
    {"llvm.intr.stepvector", mlir_read_step, 0},
    {"llvm.intr.experimental.stepvector", mlir_read_step, 0},
    {"llvm.intr.matrix.multiply", mlir_read_matrix_product, 0},
    {"llvm.intr.matrix.transpose", mlir_read_matrix_transpose, 0},
    REDUCE("add", OP_ADD),
    REDUCE("mul", OP_MUL),
    REDUCE("and", OP_AND),
    REDUCE("or", OP_OR),
    REDUCE("xor", OP_XOR),
    REDUCE("smin", OP_MIN),
    REDUCE("smax", OP_MAX),
    REDUCE("umin", OP_UMIN),
    REDUCE("umax", OP_UMAX),
    REDUCE("fadd", OP_ADD),
    REDUCE("fmul", OP_MUL),
    REDUCE("fmin", OP_MINNUM),
    REDUCE("fmax", OP_MAXNUM),
    REDUCE("fminimum", OP_MIN),
    REDUCE("fmaximum", OP_MAX),
    {0},
};
