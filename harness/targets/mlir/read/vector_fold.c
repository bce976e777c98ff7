// The vector ops that combine elements. Each starts from its accumulator and goes in order, as the
// linalg op does that it may have come from.
#include "harness/targets/mlir/read/reader.h"

static OpKind combining_kind(Reader *r) {
  static const struct {
    const char *name;
    OpKind kind;
  } kinds[] = {{"<add>", OP_ADD},       {"<mul>", OP_MUL},      {"<and>", OP_AND},
               {"<or>", OP_OR},         {"<xor>", OP_XOR},      {"<minsi>", OP_MIN},
               {"<maxsi>", OP_MAX},     {"<minui>", OP_UMIN},   {"<maxui>", OP_UMAX},
               {"<minimumf>", OP_MIN},  {"<maximumf>", OP_MAX}, {"<minnumf>", OP_MINNUM},
               {"<maxnumf>", OP_MAXNUM}};
  Word text = mlir_attribute(r->op, "kind");
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (!text.chars || mlir_word_contains(text, kinds[i].name))
      return kinds[i].kind;
  mlir_refuse(r, " of this kind");
}

// The lowerings add a zero of their own, which may change the sign of a sum that is zero.
static Flags fold_flags(Reader *r) {
  return mlir_flags(r) | (r->is_source ? mlir_any_order(r) | FLAG_NSZ : 0);
}

ValueId mlir_fold_rows(Reader *r, OpKind kind, Flags flags, ValueId start, ValueId x,
                       ValueId mask) {
  LoopNest nest = {.carried = IDS(start)};
  IdVec row = emit_loops_over(r, &nest, IDS(emit_size(r, x, 0)));
  ValueId before = nest.carried.at[0];
  ValueId after = emit_arithmetic(r, kind, flags, IDS(before, emit_load(r, x, row)));
  if (mask)
    after = EMIT(r, OP_SELECT, emit_load(r, mask, row), after, before);
  return emit_end_loops(r, &nest, IDS(after)).at[0];
}

// Makes the axes that `kept` lacks one first axis, and puts the others in its order.
static ValueId as_rows(Reader *r, ValueId x, const IndexMap *kept) {
  uint8_t perm[MAX_RANK];
  uint32_t used = 0, placed = 0;
  IdVec sizes = ids_repeated(r, emit_index(r, 1), 1);
  for (uint32_t i = 0; i < kept->rank; i++) {
    if (kept->loops[i] < 0 || used >> kept->loops[i] & 1)
      mlir_refuse_form(r);
    used |= 1U << kept->loops[i];
    VEC_PUSH(r->arena, &sizes, emit_size(r, x, kept->loops[i]));
  }
  for (uint32_t axis = 0; axis < rank_of(r, x); axis++) {
    if (used >> axis & 1)
      continue;
    perm[placed++] = (uint8_t)axis;
    sizes.at[0] = emit_product(r, sizes.at[0], emit_size(r, x, axis));
  }
  for (uint32_t i = 0; i < kept->rank; i++)
    perm[placed++] = (uint8_t)kept->loops[i];
  return emit_reshape(r, emit_transpose(r, x, perm), sizes);
}

static void give_folded(Reader *r, ValueId start, ValueId x, const IndexMap *kept) {
  ValueId mask = mlir_take_mask(r);
  start = kept->rank ? start : emit_scalar(r, start);
  mlir_give(r, mlir_fold_rows(r, combining_kind(r), fold_flags(r), start, as_rows(r, x, kept),
                              mask ? as_rows(r, mask, kept) : 0));
}

static void read_multi_reduction(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Numbers reduced = mlir_numbers(r, "reduction_dims", 0);
  IndexMap kept = {0};
  for (uint32_t axis = 0; axis < rank_of(r, x); axis++) {
    bool is_kept = true;
    for (uint32_t i = 0; i < reduced.count; i++)
      is_kept &= reduced.at[i] != axis;
    if (is_kept)
      kept.loops[kept.rank++] = (int)axis;
  }
  give_folded(r, mlir_operand(r, 1), x, &kept);
}

static void read_reduction(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  OpKind kind = combining_kind(r);
  if (r->op->operands.count > 1) {
    give_folded(r, mlir_operand(r, 1), x, &(IndexMap){0});
  } else if (r->mask) {
    give_folded(r, mlir_neutral_element(r, kind, elem_of(r, x)), x, &(IndexMap){0});
  } else {
    x = as_rows(r, x, &(IndexMap){0});
    mlir_give(r, mlir_fold_axis(r, kind, fold_flags(r), x, 0));
  }
}

ValueId mlir_fold_axis(Reader *r, OpKind kind, Flags flags, ValueId x, uint32_t axis) {
  Elem elem = elem_of(r, x);
  if (!elem_in(elem, op_table[kind].elems))
    x = emit_convert(r, x, ELEM_I1, false, 0);
  Attrs attrs = {.axis = axis, .combine = kind, .flags = flags & kind_flags(OP_REDUCE, elem)};
  return emit_convert(r, emit_op(r, OP_REDUCE, 0, IDS(x), &attrs), elem, false, 0);
}

static void read_contract(Reader *r) {
  const char *maps = mlir_required(r, "indexing_maps").chars;
  IdVec factors = mlir_operands(r, 0, 2);
  for (uint32_t i = 0; i < 2; i++) {
    IndexMap map = mlir_index_map(r, &maps);
    factors.at[i] = emit_convert(r, factors.at[i], mlir_result_type(r)->elem, false, 0);
    factors.at[i] = mlir_align_with_loops(r, factors.at[i], &map);
  }
  IndexMap kept = mlir_index_map(r, &maps);
  give_folded(r, mlir_operand(r, 2), emit_arithmetic(r, OP_MUL, fold_flags(r), factors), &kept);
}

static void read_outer_product(Reader *r) {
  ValueId a = mlir_operand(r, 0), b = mlir_operand(r, 1), mask = mlir_take_mask(r);
  if (rank_of(r, b))
    a = emit_reshape(r, a, IDS(emit_size(r, a, 0), emit_index(r, 1)));
  ValueId result = emit_arithmetic(r, OP_MUL, fold_flags(r), IDS(a, b));
  ValueId start = r->op->operands.count > 2 ? mlir_operand(r, 2) : 0;
  if (start)
    result = emit_arithmetic(r, combining_kind(r), fold_flags(r), IDS(start, result));
  if (mask)
    result = EMIT(r, OP_SELECT, mask, result, start ? start : emit_poison(r, elem_of(r, a)));
  mlir_give(r, result);
}

// Only an exclusive scan starts with the initial value. The second result is the last row.
static void read_scan(Reader *r) {
  ValueId x = mlir_operand(r, 0), zero = emit_index(r, 0), one = emit_index(r, 1);
  uint32_t axis = mlir_number_below(r, "reduction_dim", rank_of(r, x));
  uint32_t count = type_of(r, x)->shape.dims[axis];
  bool is_inclusive = mlir_is_true(r, "inclusive");
  Slice row = {ids_repeated(r, zero, rank_of(r, x)), emit_sizes(r, x), NO_IDS};
  row.sizes.at[axis] = one;
  ValueId last =
      is_inclusive ? emit_slice(r, x, &row) : emit_reshape(r, mlir_operand(r, 1), row.sizes);
  IdVec rows = ids_repeated(r, last, 1);
  for (uint32_t i = 1; i < count; i++) {
    row.offsets.at[axis] = emit_index(r, i - !is_inclusive);
    last =
        emit_arithmetic(r, combining_kind(r), mlir_any_order(r), IDS(last, emit_slice(r, x, &row)));
    VEC_PUSH(r->arena, &rows, last);
  }
  mlir_give_all(r, IDS(emit_along(r, OP_CONCAT, 0, rows, axis), last));
}

const KnownOp mlir_vector_fold_ops[] = {
    {"vector.reduction", read_reduction, 0}, {"vector.multi_reduction", read_multi_reduction, 0},
    {"vector.contract", read_contract, 0},   {"vector.outerproduct", read_outer_product, 0},
    {"vector.scan", read_scan, 0},           {0},
};
