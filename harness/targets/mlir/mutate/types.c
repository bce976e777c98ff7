// Other sizes and element types. What must agree in a program is mostly what is equal, so a size or
// an element type changes wherever it stands.
#include "harness/targets/mlir/mutate/mutation.h"

#include <ctype.h>

typedef struct Swap {
  const char *old, *new;
} Swap;

static bool is_in_shape(const char *start, const char *at) {
  return at > start && (at[-1] == '<' || (at[-1] == 'x' && strchr("0123456789?]", at[-2])));
}

static Word swapped(Mutation *m, Word text, Swap swap) {
  Text out = {.arena = m->arena};
  size_t length = strlen(swap.old);
  for (const char *at = text.chars, *end = at + text.length; at < end;) {
    bool is_in = is_in_shape(text.chars, at);
    bool matches = mlir_starts_with(at, swap.old) &&
                   (isdigit((unsigned char)*at)
                        ? is_in && at[length] == 'x'
                        : (is_in || at == text.chars || !isalnum((unsigned char)at[-1])) &&
                              !isalnum((unsigned char)at[length]));
    text_add_chars(&out, matches ? swap.new : at, matches ? strlen(swap.new) : 1);
    at += matches ? length : 1;
  }
  return mlir_word(text_string(&out));
}

static void swap_in_attributes(Mutation *m, MlirOp *op, Swap swap) {
  static const char *const typed[] = {"value", "values", "function_type", "type", "initial_value"};
  for (size_t i = 0; i < COUNT_OF(typed); i++) {
    Word value = mlir_attribute(op, typed[i]);
    if (value.length)
      draft_set_attribute(&m->draft, op, typed[i], swapped(m, value, swap).chars);
  }
  for (uint32_t i = 0; i < op->regions.count; i++)
    for (uint32_t k = 0; k < op->regions.at[i]->blocks.count; k++)
      for (MlirOp *inner = op->regions.at[i]->blocks.at[k]->first; inner; inner = inner->next)
        swap_in_attributes(m, inner, swap);
}

static void swap_everywhere(Mutation *m, Swap swap) {
  const MlirTypes *types = &m->draft.syntax.types;
  for (uint32_t i = 0; i < types->count; i++)
    types->at[i]->text = swapped(m, types->at[i]->text, swap);
  swap_in_attributes(m, m->draft.syntax.root, swap);
}

static MlirType *pick_type(Mutation *m) {
  const MlirTypes *types = &m->draft.syntax.types;
  return types->count ? types->at[rng_below(m->rng, types->count)] : NULL;
}

// These repeat sizes in attributes or operands, which would then disagree with the types.
static bool repeats_sizes(const Mutation *m) {
  static const char *const words[] = {"static_sizes", "_shape", "strided<", "dense<[",
                                      "tensor.pad",   "pack\"", "conv",     "shuffle"};
  bool repeats = false;
  for (size_t i = 0; i < COUNT_OF(words); i++)
    repeats |= strstr(m->seed, words[i]) != NULL;
  return repeats;
}

bool tree_change_size(Mutation *m) {
  const MlirType *type = pick_type(m);
  int64_t old = type && type->rank ? type->dims[rng_below(m->rng, type->rank)] : 0;
  if (old < 1 || repeats_sizes(m))
    return false;
  int64_t size = PICK(m, ((int64_t[]){1, 1, 2, 3, 5, 8, old + 1, 2 * old}));
  bool may_hide = !strstr(m->seed, "vector<") && !strstr(m->seed, "dense<") &&
                  !strstr(m->seed, ".empty\"") && !strstr(m->seed, ".alloc");
  Swap swap = {arena_printf(m->arena, "%lld", (long long)old),
               arena_printf(m->arena, "%lld", (long long)size)};
  swap.new = may_hide &&rng_percent(m->rng, 35) ? "?" : swap.new;
  swap_everywhere(m, swap);
  return size != old;
}

bool tree_change_element_type(Mutation *m) {
  static const char *const families[][4] = {{"i8", "i16", "i32", "i64"},
                                            {"f16", "bf16", "f32", "f64"}};
  MlirType *type = pick_type(m);
  const MlirType *element = type ? tree_element(m, type) : NULL;
  for (size_t i = 0; element && i < COUNT_OF(families); i++) {
    const char *other = PICK(m, families[i]);
    if (mlir_is_one_of(element->text, families[i], COUNT_OF(families[i])) &&
        !word_is(element->text, other)) {
      swap_everywhere(
          m, (Swap){arena_string(m->arena, element->text.chars, element->text.length), other});
      return true;
    }
  }
  return false;
}

// A parameter hides one of its sizes, or shows it, and a cast gives the old type back. Passes fold
// such casts into their users.
bool tree_cast_parameter(Mutation *m) {
  MlirBlock *body = mlir_body(m->function);
  if (!body->arguments.count || !tree_owns_signature(m))
    return false;
  MlirValue **parameter = &body->arguments.at[rng_below(m->rng, body->arguments.count)];
  MlirType *type = (*parameter)->type;
  if (!tree_element(m, type) || !type->rank || type->is_vector)
    return false;
  const char *size = strchr(type->text.chars, '<') + 1, *end = type->text.chars + type->text.length;
  for (uint32_t axis = rng_below(m->rng, type->rank); axis--;)
    size = strchr(size, 'x') + 1;
  const char *rest = strchr(size, 'x');
  const char *other = *size == '?' ? PICK(m, ((const char *[]){"1", "2", "4", "5", "8"})) : "?";
  const char *text = arena_printf(m->arena, "%.*s%s%.*s", (int)(size - type->text.chars),
                                  type->text.chars, other, (int)(end - rest), rest);
  MlirValue *old = *parameter;
  *parameter = tree_new_value(m, tree_type(m, text));
  MlirOp *cast = tree_new_op(m, type->kind == TYPE_BUFFER ? "memref.cast" : "tensor.cast",
                             VALUES(m, *parameter), NULL);
  cast->results = VALUES(m, old);
  tree_insert(&(Place){body->first, .block = body}, cast);
  return true;
}
