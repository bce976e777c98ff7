#include "harness/targets/mlir/files/unchanged.h"

#include "harness/targets/mlir/files/test_file.h"

typedef struct Pairing {
  Arena *arena;
  Map partners; // for each value of the first text, that of the second
} Pairing;

static bool same_words(Word a, Word b) {
  return a.length == b.length && (!a.length || memcmp(a.chars, b.chars, a.length) == 0);
}

// A use may come before its definition, so a value gets its partner wherever it is first met.
static bool same_values(Pairing *p, MlirValues a, MlirValues b) {
  if (a.count != b.count)
    return false;
  for (uint32_t i = 0; i < a.count; i++) {
    uint64_t *partner = map_slot(p->arena, &p->partners, (uintptr_t)a.at[i]);
    *partner = *partner ? *partner : (uintptr_t)b.at[i];
    if (*partner != (uintptr_t)b.at[i] || !same_words(a.at[i]->type->text, b.at[i]->type->text))
      return false;
  }
  return true;
}

static bool same_ops(Pairing *p, const MlirOp *a, const MlirOp *b);

static bool same_regions(Pairing *p, const MlirRegion *a, const MlirRegion *b) {
  bool is_same = a->blocks.count == b->blocks.count;
  for (uint32_t i = 0; is_same && i < a->blocks.count; i++)
    is_same = same_values(p, a->blocks.at[i]->arguments, b->blocks.at[i]->arguments) &&
              same_ops(p, a->blocks.at[i]->first, b->blocks.at[i]->first);
  return is_same;
}

// These, and those that follow them in their blocks.
static bool same_ops(Pairing *p, const MlirOp *a, const MlirOp *b) {
  for (; a && b; a = a->next, b = b->next) {
    bool is_same =
        same_words(a->name, b->name) && same_words(a->properties, b->properties) &&
        same_words(a->attributes, b->attributes) && same_values(p, a->operands, b->operands) &&
        same_values(p, a->results, b->results) && a->successors.count == b->successors.count &&
        a->regions.count == b->regions.count;
    for (uint32_t i = 0; is_same && i < a->successors.count; i++)
      is_same = a->successors.at[i] == b->successors.at[i];
    for (uint32_t i = 0; is_same && i < a->regions.count; i++)
      is_same = same_regions(p, a->regions.at[i], b->regions.at[i]);
    if (!is_same)
      return false;
  }
  return !a && !b;
}

// NULL if the function is gone, or has a constant whose elements stand outside the module.
static const MlirOp *with_what_it_needs(Arena *arena, const Import *import, const char *text) {
  MlirSyntax syntax;
  if (!mlir_parse(arena, text, &syntax, &(Diag){0}))
    return NULL;
  Functions functions = mlir_functions(arena, syntax.root);
  const Function *function = mlir_find_function(&functions, import->entry, import->ordinal);
  if (!function)
    return NULL;
  text = arena_printf(arena, "\"builtin.module\"() ({\n%s}) : () -> ()",
                      mlir_excerpt(arena, function, 1).text);
  return !strstr(text, "dense_resource") && mlir_parse(arena, text, &syntax, &(Diag){0})
             ? syntax.root
             : NULL;
}

bool mlir_is_unchanged(Arena *arena, const Import *import, const char *output) {
  const MlirOp *before = with_what_it_needs(arena, import, import->generic);
  return before &&
         same_ops(&(Pairing){.arena = arena}, before, with_what_it_needs(arena, import, output));
}
