// Constants and parameters: new ones, and other values for those that are there.
#include "harness/targets/mlir/mutate/mutation.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_LISTED_CELLS = 32 };

MlirType *tree_element(Mutation *m, MlirType *type) {
  if (!type->known || type->kind > TYPE_BUFFER || type->is_pointer || type->inner_rank ||
      *type->text.chars == '!')
    return NULL;
  if (type->kind == TYPE_SCALAR)
    return type;
  const char *start = strchr(type->text.chars, '<') + 1;
  start += strspn(start, "0123456789x?[]");
  return mlir_type(&m->draft.syntax, (Word){start, (size_t)(mlir_skip_item(start) - start)});
}

// Most indices are offsets, sizes and bounds, so they stay small.
static int64_t draw_integer(Mutation *m, const MlirType *type, int64_t old) {
  uint64_t was = (uint64_t)old;
  if (type->elem == ELEM_INDEX)
    return (int64_t)PICK(m, ((uint64_t[]){0, 1, 1, 2, 3, 4, was + 1, was ? was - 1 : 0, 2 * was,
                                          (uint64_t)(old / 2)}));
  unsigned width = (unsigned)strtoul(type->text.chars + 1, NULL, 10);
  uint64_t sign = 1ULL << (width - 1), power = 1ULL << rng_below(m->rng, width);
  uint64_t bits = PICK(m, ((uint64_t[]){0, 1, -1ULL, 2, 3, was + 1, was - 1, -was, 2 * was, sign,
                                        sign - 1, width - 1, power, power - 1}));
  return (int64_t)(((bits & (2 * sign - 1)) ^ sign) - sign);
}

static const char *draw_float(Mutation *m, Elem elem) {
  static const char *const plain[] = {"0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "3.0", "-2.5"};
  // MLIR writes the infinities and NaN as their bits.
  static const struct {
    Elem elem;
    const char *bits[3];
  } special[] = {{ELEM_F16, {"0x7C00", "0xFC00", "0x7E00"}},
                 {ELEM_BF16, {"0x7F80", "0xFF80", "0x7FC0"}},
                 {ELEM_F32, {"0x7F800000", "0xFF800000", "0x7FC00000"}},
                 {ELEM_F64, {"0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"}}};
  for (size_t i = 0; i < COUNT_OF(special); i++)
    if (special[i].elem == elem && rng_percent(m->rng, 12))
      return PICK(m, special[i].bits);
  return PICK(m, plain);
}

static void add_numbers(Mutation *m, Text *text, const MlirType *element, const int64_t *dims,
                        uint32_t rank, int64_t old) {
  if (rank) {
    for (int64_t i = 0; i < *dims; i++) {
      text_add(text, i ? ", " : "[");
      add_numbers(m, text, element, dims + 1, rank - 1, old);
    }
    text_add_char(text, ']');
  } else if (elem_is_float(element->elem)) {
    text_add(text, draw_float(m, element->elem));
  } else if (word_is(element->text, "i1")) {
    text_add_uint(text, rng_below(m->rng, 2));
  } else {
    text_add_int(text, draw_integer(m, element, old));
  }
}

// The properties of an arith.constant, or NULL if it cannot have the type.
static const char *draw_value(Mutation *m, MlirType *type, int64_t old) {
  const MlirType *element = tree_element(m, type);
  uint64_t cells = 1;
  for (uint32_t axis = 0; axis < type->rank; axis++) {
    if (type->dims[axis] == MLIR_DYNAMIC)
      return NULL;
    cells *= (uint64_t)type->dims[axis];
  }
  if (!element || type->kind == TYPE_BUFFER || strchr("su", *element->text.chars))
    return NULL;
  bool is_listed =
      cells && cells <= MOST_LISTED_CELLS && !type->scalable && rng_percent(m->rng, 40);
  Text text = {.arena = m->arena};
  text_add(&text, type == element ? "value = " : "value = dense<");
  add_numbers(m, &text, element, type->dims, is_listed ? type->rank : 0, old);
  text_printf(&text, "%s : %.*s", type == element ? "" : ">", (int)type->text.length,
              type->text.chars);
  return text_string(&text);
}

static MlirValue *add_constant(Mutation *m, MlirType *type, const char *properties) {
  MlirOp *op = tree_new_op(m, "arith.constant", NO_VALUES, type);
  op->properties = mlir_word(properties);
  MlirBlock *body = mlir_body(m->function);
  return tree_insert(&(Place){body->first, .block = body}, op);
}

MlirValue *tree_constant(Mutation *m, MlirType *type) {
  const char *properties = draw_value(m, type, 0);
  return properties ? add_constant(m, type, properties) : NULL;
}

MlirValue *tree_index(Mutation *m, int64_t number) {
  return add_constant(m, tree_type(m, "index"),
                      arena_printf(m->arena, "value = %" PRId64 " : index", number));
}

MlirValue *tree_parameter(Mutation *m, MlirType *type) {
  if (!tree_element(m, type) || !tree_owns_signature(m))
    return NULL;
  MlirValues *parameters = &mlir_body(m->function)->arguments;
  VEC_PUSH(m->arena, parameters, tree_new_value(m, type));
  return VEC_LAST(parameters);
}

MlirValue *tree_other_value(Mutation *m, const Place *place, MlirType *type,
                            const MlirValue *except) {
  MlirValue *value = rng_percent(m->rng, 65) ? tree_pick_visible(m, place, type, except) : NULL;
  if (!value && rng_percent(m->rng, 70))
    value = tree_constant(m, type);
  value = value ? value : tree_parameter(m, type);
  return value ? value : tree_constant(m, type);
}

static bool is_constant(const Place *place) {
  return word_is(place->op->name, "arith.constant");
}

bool tree_change_constant(Mutation *m) {
  Place place;
  if (!tree_pick_place(m, is_constant, &place))
    return false;
  MlirValue *value = place.op->results.at[0];
  MlirValue *parameter = rng_percent(m->rng, 15) ? tree_parameter(m, value->type) : NULL;
  if (parameter)
    return tree_visit_uses(m->function, m->function->next, value, parameter);
  const char *old = mlir_attribute(place.op, "value").chars;
  old += mlir_starts_with(old, "dense<") ? strlen("dense<") : 0;
  const char *properties = draw_value(m, value->type, strtoll(old, NULL, 10));
  if (properties)
    place.op->properties = mlir_word(properties);
  return properties;
}
