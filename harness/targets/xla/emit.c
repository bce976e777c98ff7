#include "harness/targets/xla/emit.h"

#include "harness/targets/mlir_text.h"
#include "harness/targets/worker/subset.h"

const char *hlo_type(HloEmitter *e, TypeId id) {
  const Type *type = ir_type(e->m, id);
  if (type->kind != TYPE_TUPLE)
    return hlo_array_type(e, &type->shape, type->elem, false);
  Text text = {.arena = e->arena};
  for (uint32_t i = 0; i < type->member_count; i++)
    text_printf(&text, "%s%s", i ? ", " : "", hlo_type(e, type->members[i]));
  return arena_printf(e->arena, "tuple<%s>", text_string(&text));
}

HloValue hlo_fresh(HloEmitter *e, const char *type) {
  Text name = {.arena = e->arena};
  mlir_text_value(&name, e->name_count++);
  return (HloValue){text_string(&name), type};
}

Text *hlo_line(HloEmitter *e) {
  e->too_large |= e->out->length > SUBSET_MAX_TEXT;
  text_indent(e->out, e->depth);
  return e->out;
}

static const char *join(HloEmitter *e, const HloValue *values, uint32_t count, bool types) {
  Text text = {.arena = e->arena};
  for (uint32_t i = 0; i < count; i++) {
    text_add(&text, i ? ", " : "");
    text_add(&text, types ? values[i].type : values[i].name);
  }
  return text_string(&text);
}

const char *hlo_names(HloEmitter *e, const HloValue *values, uint32_t count) {
  return join(e, values, count, false);
}

const char *hlo_types(HloEmitter *e, const HloValue *values, uint32_t count) {
  return join(e, values, count, true);
}

HloValue hlo_op(HloEmitter *e, const char *type, const char *head, const char *tail,
                const HloValue *operands, uint32_t count) {
  HloValue result = hlo_fresh(e, type);
  text_printf(hlo_line(e), "%s = stablehlo.%s %s%s : (%s) -> %s\n", result.name, head,
              hlo_names(e, operands, count), tail, hlo_types(e, operands, count), type);
  return result;
}

HloValue hlo_scalar(HloEmitter *e, Elem elem, uint64_t cell) {
  HloValue result = hlo_fresh(e, hlo_type(e, elem));
  text_printf(hlo_line(e), "%s = stablehlo.constant dense<", result.name);
  mlir_text_cell(e->out, elem, cell);
  text_printf(e->out, "> : %s\n", result.type);
  return result;
}

HloValue hlo_compare(HloEmitter *e, const char *direction, HloValue a, HloValue b) {
  return hlo_op(e, hlo_type(e, ELEM_BOOL), arena_printf(e->arena, "compare %s,", direction), "",
                HLO_VALUES(a, b));
}

const char *hlo_array_type(HloEmitter *e, const Shape *shape, Elem elem, bool is_unsigned) {
  const char *name = mlir_text_elem(elem);
  Text text = {.arena = e->arena};
  mlir_text_tensor(&text, shape,
                   is_unsigned && elem_is_int(elem) ? arena_printf(e->arena, "u%s", name) : name);
  return text_string(&text);
}

const char *hlo_entries(HloEmitter *e, const int32_t *list, uint32_t first, uint32_t rank,
                        int32_t offset) {
  Text text = {.arena = e->arena};
  for (uint32_t axis = first; axis < rank; axis++)
    text_printf(&text, "%s%d", axis > first ? ", " : "", list[axis] + offset);
  return text_string(&text);
}

const char *hlo_numbers(HloEmitter *e, const uint32_t *numbers, uint32_t count) {
  return hlo_entries(e, (const int32_t *)numbers, 0, count, 0);
}

HloValue hlo_retype(HloEmitter *e, const char *head, HloValue x, const char *type) {
  return strcmp(x.type, type) == 0 ? x : hlo_op(e, type, head, "", &x, 1);
}

HloValue hlo_reshape(HloEmitter *e, HloValue x, Shape shape, Elem elem) {
  return hlo_retype(e, "reshape", x, hlo_array_type(e, &shape, elem, false));
}

HloValue hlo_stretch(HloEmitter *e, HloValue x, const Shape *from, const Shape *to, Elem elem) {
  if (shapes_equal(from, to))
    return x;
  uint32_t axes[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < from->rank; axis++)
    axes[axis] = to->rank - from->rank + axis;
  return hlo_op(e, hlo_array_type(e, to, elem, false), "broadcast_in_dim",
                arena_printf(e->arena, ", dims = [%s]", hlo_numbers(e, axes, from->rank)), &x, 1);
}

HloValue hlo_zeros(HloEmitter *e, const Shape *shape, Elem elem) {
  return hlo_stretch(e, hlo_scalar(e, elem, 0), &(Shape){0}, shape, elem);
}

static void start_generic(HloEmitter *e, const HloRegionOp *op) {
  text_printf(hlo_line(e), "%s = \"stablehlo.%s\"(%s)",
              hlo_names(e, op->results.at, op->results.count), op->name,
              hlo_names(e, op->operands.at, op->operands.count));
  if (*op->attributes)
    text_printf(e->out, " <{%s}>", op->attributes);
}

static void end_generic(HloEmitter *e, const HloRegionOp *op) {
  text_printf(e->out, " : (%s) -> (%s)\n", hlo_types(e, op->operands.at, op->operands.count),
              hlo_types(e, op->results.at, op->results.count));
}

void hlo_open_region(HloEmitter *e, const HloRegionOp *op) {
  start_generic(e, op);
  for (uint32_t i = 0; i < op->params.count; i++)
    text_printf(e->out, "%s%s: %s", i ? ", " : " ({ ^bb0(", op->params.at[i].name,
                op->params.at[i].type);
  text_add(e->out, "):\n");
  e->depth++;
}

void hlo_close_region(HloEmitter *e, const HloRegionOp *op, const HloValue *values,
                      uint32_t count) {
  text_printf(hlo_line(e), "stablehlo.return %s : %s\n", hlo_names(e, values, count),
              hlo_types(e, values, count));
  e->depth--;
  text_add(hlo_line(e), "})");
  end_generic(e, op);
}

HloValue hlo_generic(HloEmitter *e, const char *type, const char *name, const char *attributes,
                     const char *combiner, const char *scalar, const HloValue *operands,
                     uint32_t count) {
  HloValue result[] = {hlo_fresh(e, type)};
  HloRegionOp op = {
      name, attributes, {(HloValue *)operands, count, count}, .results = HLO_LIST(result)};
  if (!combiner) {
    start_generic(e, &op);
    end_generic(e, &op);
    return *result;
  }
  HloValue params[2];
  for (uint32_t i = 0; i < COUNT_OF(params); i++)
    params[i] = hlo_fresh(e, scalar);
  op.params = HLO_LIST(params);
  hlo_open_region(e, &op);
  HloValue combined = *combiner ? hlo_op(e, scalar, combiner, "", params, 2) : params[1];
  hlo_close_region(e, &op, &combined, 1);
  return *result;
}
