// The style `rare-ops`: the same meanings by ops that JAX seldom writes, and that XLA's importer
// and simplifiers must take apart.
#include "harness/targets/xla/emit.h"

#define ONE_REPLICA "replica_groups = dense<0> : tensor<1x1xi64>"

typedef struct Rare {
  HloEmitter *e;
  const Op *op;
  const Type *to;
  const char *type;
  HloValue *x;
  uint32_t choice; // follows from the type, so that a reduction keeps it
} Rare;

static HloValue generic(const Rare *r, const char *name, const char *attributes,
                        const HloValue *operands, uint32_t count) {
  return hlo_generic(r->e, r->type, name, attributes, NULL, NULL, operands, count);
}

static HloValue numbers(HloEmitter *e, const int32_t *list, uint32_t count, int32_t offset) {
  HloValue result = hlo_fresh(e, hlo_array_type(e, &(Shape){1, {count}}, ELEM_I64, false));
  text_printf(hlo_line(e), "%s = stablehlo.constant dense<[%s]> : %s\n", result.name,
              hlo_entries(e, list, 0, count, offset), result.type);
  return result;
}

static HloValue result_sizes(const Rare *r) {
  return numbers(r->e, (const int32_t *)r->to->shape.dims, r->to->shape.rank, 0);
}

static HloValue through_complex(const Rare *r) {
  bool is_imaginary = r->choice & 8;
  HloValue zeros = hlo_zeros(r->e, &r->to->shape, r->to->elem);
  const char *elem = strrchr(r->type, 'f');
  const char *type =
      arena_printf(r->e->arena, "%.*scomplex<%s>", (int)(elem - r->type), r->type, elem);
  HloValue z = hlo_op(r->e, type, "complex", "",
                      HLO_VALUES(is_imaginary ? zeros : *r->x, is_imaginary ? *r->x : zeros));
  return hlo_op(r->e, r->type, is_imaginary ? "imag" : "real", "", &z, 1);
}

// With one replica, each collective gives its operand.
static HloValue copy(const Rare *r) {
  static const struct {
    const char *name, *attributes, *combiner;
  } collectives[] = {
      {"all_reduce", ONE_REPLICA, "add"},
      {"reduce_scatter", ONE_REPLICA ", scatter_dimension = 0 : i64", "add"},
      {"cross-replica-sum", ONE_REPLICA, NULL},
      {"all_gather", ONE_REPLICA ", all_gather_dim = 0 : i64", NULL},
      {"all_to_all",
       ONE_REPLICA ", split_dimension = 0 : i64, concat_dimension = 0 : i64, split_count = 1 : i64",
       NULL},
      {"collective_permute", "source_target_pairs = dense<0> : tensor<1x2xi64>", NULL}};
  Elem elem = r->to->elem;
  if ((elem == ELEM_F32 || elem == ELEM_F64) && r->choice & 16)
    return through_complex(r);
  if (!r->to->shape.rank || elem_bits(elem) < 32)
    return (HloValue){0};
  uint32_t which = r->choice % COUNT_OF(collectives);
  return hlo_generic(r->e, r->type, collectives[which].name, collectives[which].attributes,
                     collectives[which].combiner, hlo_type(r->e, elem), r->x, 1);
}

static HloValue constant(const Rare *r) {
  if (r->to->kind != TYPE_SCALAR || !elem_is_int(r->to->elem) || r->op->attrs.cell)
    return (HloValue){0};
  HloValue id =
      hlo_generic(r->e, "tensor<ui32>", r->to->elem == ELEM_I64 ? "replica_id" : "partition_id", "",
                  NULL, NULL, NULL, 0);
  return hlo_retype(r->e, "convert", id, r->type);
}

static HloValue broadcast(const Rare *r) {
  const Shape *from = &value_type(r->e->m, r->op->operands[0])->shape, *to = &r->to->shape;
  uint32_t added = to->rank - from->rank, axes[MAX_RANK] = {0};
  if (r->choice & 1 && added &&
      !memcmp(from->dims, to->dims + added, from->rank * sizeof *to->dims))
    return generic(r, "broadcast",
                   arena_printf(r->e->arena, "broadcast_sizes = array<i64: %s>",
                                hlo_numbers(r->e, to->dims, added)),
                   r->x, 1);
  for (uint32_t axis = 0; axis < from->rank; axis++)
    axes[axis] = added + axis;
  return generic(r, "dynamic_broadcast_in_dim",
                 arena_printf(r->e->arena, "broadcast_dimensions = array<i64%s%s>",
                              from->rank ? ": " : "", hlo_numbers(r->e, axes, from->rank)),
                 HLO_VALUES(*r->x, result_sizes(r)));
}

static HloValue pad(const Rare *r) {
  const Window *w = r->op->attrs.window;
  uint32_t rank = r->to->shape.rank;
  HloValue low = numbers(r->e, w->low, rank, 0), high = numbers(r->e, w->high, rank, 0);
  return generic(r, "dynamic_pad", "",
                 HLO_VALUES(r->x[0], r->x[1], low, high, numbers(r->e, w->stride, rank, -1)));
}

static HloValue mapped(const Rare *r) {
  static const uint32_t axes[MAX_RANK] = {0, 1, 2, 3, 4, 5, 6, 7};
  HloEmitter *e = r->e;
  uint32_t count = r->op->operand_count;
  HloValue result[] = {hlo_fresh(e, r->type)}, params[2];
  for (uint32_t i = 0; i < count; i++) {
    if (strcmp(r->x[i].type, r->type) != 0)
      return (HloValue){0};
    params[i] = hlo_fresh(e, hlo_type(e, r->to->elem));
  }
  HloRegionOp map = {"map",
                     arena_printf(e->arena, "dimensions = array<i64: %s>",
                                  hlo_numbers(e, axes, r->to->shape.rank)),
                     {r->x, count, count},
                     HLO_LIST(result),
                     {params, count, count}};
  hlo_open_region(e, &map);
  HloValue element =
      hlo_apply(e, r->op->kind, &(Shape){0}, r->to->elem, r->to->elem, params, count);
  hlo_close_region(e, &map, &element, 1);
  return *result;
}

static HloValue on_array(const Rare *r) {
  const Op *op = r->op;
  switch (op->kind) {
  case OP_MATMUL:
    return r->choice & 1 ? generic(r, "dot", "", r->x, 2)
                         : generic(r, "einsum", "einsum_config = \"ab,bc->ac\"", r->x, 2);
  case OP_IOTA:
    return generic(r, "dynamic_iota",
                   arena_printf(r->e->arena, "iota_dimension = %u : i64", (uint32_t)op->attrs.axis),
                   HLO_VALUES(result_sizes(r)));
  case OP_RESHAPE:
    return generic(r, "dynamic_reshape", "", HLO_VALUES(*r->x, result_sizes(r)));
  case OP_BROADCAST:
    return broadcast(r);
  case OP_PAD:
    return pad(r);
  default: {
    OpRule rule = op_table[op->kind].rule;
    bool maps = hlo_spellings[op->kind].head && !hlo_spellings[op->kind].is_chlo &&
                (rule == RULE_UNARY || rule == RULE_BINARY) && r->choice % 3 == 0;
    return maps ? mapped(r) : (HloValue){0};
  }
  }
}

HloValue hlo_rare_op(HloEmitter *e, const Op *op, HloValue *x) {
  TypeId type = value_type_id(e->m, op->results[0]);
  const Type *to = ir_type(e->m, type);
  Rare r = {e, op, to, hlo_type(e, type), x, (uint32_t)hash_add(to->cell_count, to->elem)};
  if (!to->cell_count)
    return (HloValue){0};
  if (op->kind == OP_COPY)
    return copy(&r);
  if (op->kind == OP_CONST)
    return constant(&r);
  if (op->kind == OP_ABS && elem_is_int(to->elem))
    return hlo_op(e, r.type, "multiply", "", HLO_VALUES(*x, hlo_op(e, r.type, "sign", "", x, 1)));
  if (op->kind == OP_DIM) {
    const char *axis = arena_printf(e->arena, "dimension = %u : i64", (uint32_t)op->attrs.axis);
    HloValue size = hlo_generic(e, "tensor<i32>", "get_dimension_size", axis, NULL, NULL, x, 1);
    return hlo_retype(e, "convert", size, r.type);
  }
  if (op->kind == OP_CONVERT && to->elem == ELEM_BF16 &&
      value_type(e->m, op->operands[0])->elem == ELEM_F32) {
    HloValue rounded =
        hlo_generic(e, x->type, "reduce_precision",
                    "exponent_bits = 8 : i32, mantissa_bits = 7 : i32", NULL, NULL, x, 1);
    return hlo_retype(e, "convert", rounded, r.type);
  }
  return to->shape.rank ? on_array(&r) : (HloValue){0};
}
