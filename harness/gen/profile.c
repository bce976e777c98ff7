#include "harness/gen/profile.h"

static const char *const feature_names[FEATURE_COUNT] = {
#define X(id, name, summary) name,
    FEATURE_TABLE(X)
#undef X
};

static bool op_is_essential(OpKind kind) {
  return kind == OP_CONST || kind_has(kind, TRAIT_TERMINATOR);
}

static bool fail_unknown(Word name, Diag *diag) {
  Speller speller = speller_for(name.chars, name.length);
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    speller_offer(&speller, feature_names[feature]);
  for (OpKind kind = 0; kind < (OpKind)OP_BASIC_COUNT; kind++)
    speller_offer(&speller, op_table[kind].name);
  for (Elem elem = ELEM_BOOL; elem < (Elem)ELEM_BASIC_END; elem++)
    speller_offer(&speller, elem_name(elem));
  return diag_fail(diag, "'%.*s' is not a generator feature, an op or an element type%s",
                   WORD_ARGS(name), speller_hint(&speller));
}

static bool switch_off(Profile *profile, Word name, Diag *diag) {
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    if (word_is(name, feature_names[feature])) {
      profile->feature_off[feature] = true;
      return true;
    }
  for (Elem elem = ELEM_BOOL; elem < (Elem)ELEM_BASIC_END; elem++)
    if (word_is(name, elem_name(elem))) {
      profile->elems_off |= 1 << elem;
      return (ELEMS_ALL & ~profile->elems_off) ||
             diag_fail(diag, "at least one element type must stay on");
    }
  OpKind kind = op_kind_named(name);
  if (kind == OP_KIND_COUNT)
    return fail_unknown(name, diag);
  if (op_is_essential(kind))
    return diag_fail(diag, "'%s' cannot be switched off: programs need it", op_table[kind].name);
  profile->op_off[kind] = true;
  return true;
}

bool profile_switch_off(Profile *profile, const char *names, Diag *diag) {
  static const char separators[] = ", ";
  while (*(names += strspn(names, separators))) {
    Word name = {names, strcspn(names, separators)};
    if (!switch_off(profile, name, diag))
      return false;
    names += name.length;
  }
  return true;
}

bool profile_allows(const Profile *profile, OpKind kind, TypeKind on, Elem elem) {
  const OpInfo *info = &op_table[kind];
  const bool *off = profile->feature_off;
  bool buffers_off =
      off[FEATURE_BUFFERS] | ((info->family <= FAMILY_ARRAY) & off[FEATURE_BUFFER_MATH]);
  bool allowed = !profile->op_off[kind] & elem_in(elem, info->elems & ~profile->elems_off) &
                 !((on == TYPE_TENSOR) & off[FEATURE_TENSORS]) &
                 !((on == TYPE_BUFFER) & buffers_off);
  return profile->refuses ? allowed && !profile->refuses(kind, on, elem) : allowed;
}
