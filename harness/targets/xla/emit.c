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

const char *hlo_numbers(HloEmitter *e, const uint32_t *numbers, uint32_t count) {
  Text text = {.arena = e->arena};
  for (uint32_t i = 0; i < count; i++) {
    text_add(&text, i ? ", " : "");
    text_add_uint(&text, numbers[i]);
  }
  return text_string(&text);
}

HloValue hlo_retype(HloEmitter *e, const char *head, HloValue x, const char *type) {
  return strcmp(x.type, type) == 0 ? x : hlo_op(e, type, head, "", &x, 1);
}

HloValue hlo_reshape(HloEmitter *e, HloValue x, Shape shape, Elem elem) {
  return hlo_retype(e, "reshape", x, hlo_array_type(e, &shape, elem, false));
}

HloValue hlo_generic(HloEmitter *e, const char *type, const char *name, const char *attributes,
                     const char *combiner, const char *scalar, const HloValue *operands,
                     uint32_t count) {
  HloValue result = hlo_fresh(e, type);
  text_printf(hlo_line(e), "%s = \"stablehlo.%s\"(%s) <{%s}>", result.name, name,
              hlo_names(e, operands, count), attributes);
  if (combiner) {
    HloValue old = hlo_fresh(e, scalar), next = hlo_fresh(e, scalar);
    text_printf(e->out, " ({ ^bb0(%s: %s, %s: %s):\n", old.name, scalar, next.name, scalar);
    e->depth++;
    if (*combiner)
      next = hlo_op(e, scalar, combiner, "", HLO_VALUES(old, next));
    text_printf(hlo_line(e), "stablehlo.return %s : %s\n", next.name, scalar);
    e->depth--;
    text_add(hlo_line(e), "})");
  }
  text_printf(e->out, " : (%s) -> %s\n", hlo_types(e, operands, count), type);
  return result;
}
