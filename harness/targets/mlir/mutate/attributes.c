// One number or word of an op's attributes, or the op's own name, becomes a near one.
#include "harness/targets/mlir/mutate/mutation.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_RIVALS = 10 };
typedef const char *const Rivals[MOST_RIVALS];

static Rivals rival_words[] = {
    {" floordiv ", " ceildiv ", " mod "},
    {" + ", " - "},
    {" >= 0", " == 0"},
    {"true", "false"},
    {"overflow<none>", "overflow<nsw>", "overflow<nuw>"},
    {"fastmath<none>", "fastmath<nnan>", "fastmath<ninf>", "fastmath<fast>"},
    {"<add>", "<mul>"},
    {"<minsi>", "<maxsi>", "<minui>", "<maxui>", "<and>", "<or>", "<xor>"},
    {"<minimumf>", "<maximumf>", "<minnumf>", "<maxnumf>"},
};

static Rivals rival_ops[] = {
    {"arith.addi", "arith.subi", "arith.muli", "arith.andi", "arith.ori", "arith.xori"},
    {"arith.divsi", "arith.divui", "arith.remsi", "arith.remui", "arith.floordivsi",
     "arith.ceildivsi", "arith.ceildivui"},
    {"arith.minsi", "arith.maxsi", "arith.minui", "arith.maxui"},
    {"arith.shli", "arith.shrsi", "arith.shrui"},
    {"arith.addf", "arith.subf", "arith.mulf", "arith.divf"},
    {"arith.minimumf", "arith.maximumf", "arith.minnumf", "arith.maxnumf"},
    {"arith.extsi", "arith.extui"},
    {"arith.sitofp", "arith.uitofp"},
    {"arith.fptosi", "arith.fptoui"},
    {"arith.index_cast", "arith.index_castui"},
};

static const char *other_rival(Mutation *m, Rivals rivals, const char *old) {
  const char *other = NULL;
  while (!other || other == old)
    other = rivals[rng_below(m->rng, MOST_RIVALS)];
  return other;
}

// These only repeat types, name symbols, or promise what the reader does not check. So may any
// attribute with a dialect's prefix.
static bool is_fixed(Word name) {
  static const char *const names[] = {"operandSegmentSizes",
                                      "resultSegmentSizes",
                                      "static_sizes",
                                      "static_output_shape",
                                      "static_inner_tiles",
                                      "reassociation",
                                      "new_shape",
                                      "iterator_types",
                                      "lowerBoundsGroups",
                                      "upperBoundsGroups",
                                      "reductions",
                                      "alignment",
                                      "value",
                                      "function_type",
                                      "sym_name",
                                      "callee"};
  return mlir_is_one_of(name, names, COUNT_OF(names)) || memchr(name.chars, '.', name.length);
}

typedef struct Edit {
  Word *dictionary;
  Word old;
  const char *const *rivals; // NULL for a number
  uint32_t rival;
} Edit;

// A small one that is no size of a type, and no part of a name or a float. After the arrow of a
// map, the number of a dimension counts too.
static size_t number_length(const char *at, bool is_in_results) {
  size_t length = strspn(at, "0123456789");
  bool starts = strchr(" [(<-", at[-1]) || (is_in_results && at[-1] == 'd');
  return starts && length < 7 && !strchr("x.", at[length]) ? length : 0;
}

static void offer_edits(Mutation *m, Word *dictionary, Word value, uint32_t *count, Edit *chosen) {
  bool is_in_results = false;
  for (const char *at = value.chars; at < value.chars + value.length && *at != '"'; at++) {
    is_in_results = *at == '>' ? at[-1] == '-' : is_in_results;
    Edit edit = {dictionary, .old = {at, number_length(at, is_in_results)}};
    for (size_t i = 0; i < COUNT_OF(rival_words); i++)
      for (uint32_t k = 0; rival_words[i][k]; k++)
        if (*at == *rival_words[i][k] && mlir_starts_with(at, rival_words[i][k]))
          edit = (Edit){dictionary, {at, strlen(rival_words[i][k])}, rival_words[i], k};
    if (edit.old.length && !rng_below(m->rng, ++*count))
      *chosen = edit;
  }
}

static const char *other_number(Mutation *m, const char *at) {
  uint32_t old = (uint32_t)strtoul(at, NULL, 10), number = old;
  while (number == old) {
    uint32_t any = rng_below(m->rng, 10);
    number = at[-1] == 'd'
                 ? rng_below(m->rng, (uint32_t)max_u64(old + 1, 2))
                 : PICK(m, ((uint32_t[]){0, 1, 2, old + 1, old ? old - 1 : 1, 2 * old, any}));
  }
  return arena_printf(m->arena, "%u", number);
}

// The attributes of a named linalg op must agree with indexing maps that it keeps beside them.
static bool may_alter(const MlirOp *op) {
  return (op->properties.length || op->attributes.length) && !word_is(op->name, "arith.constant") &&
         !word_is(op->name, "func.call") &&
         !mlir_attribute(op, "linalg.memoized_indexing_maps").chars &&
         !(op_name_starts(op, "linalg.") && !word_is(op->name, "linalg.generic") &&
           mlir_attribute(op, "indexing_maps").chars);
}

bool tree_alter_attribute(Mutation *m, MlirOp *op) {
  Edit edit = {0};
  uint32_t count = 0;
  for (uint32_t i = 0; i < 2 && may_alter(op); i++) {
    Word *dictionary = i ? &op->attributes : &op->properties;
    for (size_t at = 0; at < dictionary->length;) {
      Word name = {dictionary->chars + at, strcspn(dictionary->chars + at, " ,}")};
      const char *value = name.chars + name.length, *end = mlir_skip_item(name.chars);
      if (!is_fixed(name) && end > value)
        offer_edits(m, dictionary, (Word){value, (size_t)(end - value)}, &count, &edit);
      at = (size_t)(end - dictionary->chars) + strlen(", ");
    }
  }
  if (!edit.dictionary)
    return false;
  const char *start = edit.dictionary->chars, *rest = edit.old.chars + edit.old.length;
  *edit.dictionary =
      mlir_word(arena_printf(m->arena, "%.*s%s%.*s", (int)(edit.old.chars - start), start,
                             edit.rivals ? other_rival(m, edit.rivals, edit.rivals[edit.rival])
                                         : other_number(m, edit.old.chars),
                             (int)(start + edit.dictionary->length - rest), rest));
  return true;
}

static bool has_attributes(const Place *place) {
  return may_alter(place->op);
}

bool tree_change_attribute(Mutation *m) {
  Place place;
  return tree_pick_place(m, has_attributes, &place) && tree_alter_attribute(m, place.op);
}

static const char *const *rivals_of(const MlirOp *op, const char **own) {
  for (size_t i = 0; i < COUNT_OF(rival_ops) && op_name_starts(op, "arith."); i++)
    for (uint32_t k = 0; (*own = rival_ops[i][k]); k++)
      if (word_is(op->name, *own))
        return rival_ops[i];
  return NULL;
}

static bool has_rivals(const Place *place) {
  const char *own;
  return rivals_of(place->op, &own);
}

bool tree_change_op_kind(Mutation *m) {
  Place place;
  const char *own = NULL;
  const char *const *rivals =
      tree_pick_place(m, has_rivals, &place) ? rivals_of(place.op, &own) : NULL;
  if (!rivals)
    return false;
  place.op->name = mlir_word(other_rival(m, rivals, own));
  place.op->properties = (Word){0};
  return true;
}
