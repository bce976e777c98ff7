#include "harness/gen/profile.h"

static const char *const feature_names[FEATURE_COUNT] = {
#define X(id, name, summary) name,
    FEATURE_TABLE(X)
#undef X
};

void profile_widen(Profile *profile) {
  WideParts *wide = &profile->wide;
  wide->elems = ELEMS_ALL;
  wide->flags = (1 << FLAG_COUNT) - 1;
  memset(wide->ops, true, sizeof wide->ops);
  memset(wide->features, true, sizeof wide->features);
  profile->liberties = profile->liberties ? profile->liberties : LIBERTIES_OF_ARRAYS;
}

bool profile_is_wide(const Profile *profile) {
  const WideParts *wide = &profile->wide;
  return wide->elems || wide->flags || memchr(wide->ops, true, sizeof wide->ops) ||
         memchr(wide->features, true, sizeof wide->features);
}

// What a name stands for. All but one field say "none".
typedef struct Part {
  Feature feature;
  OpKind kind;
  ElemSet elems;
  Flags flags;
} Part;

static bool fail_unknown(Word name, Diag *diag) {
  Speller speller = speller_for(name.chars, name.length);
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    speller_offer(&speller, feature_names[feature]);
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
    speller_offer(&speller, op_table[kind].name);
  for (Elem elem = ELEM_BOOL; elem < ELEM_END; elem++)
    speller_offer(&speller, elem_name(elem));
  for (FlagIndex flag = 0; flag < FLAG_COUNT; flag++)
    speller_offer(&speller, flag_table[flag].name);
  return diag_fail(diag, "'%.*s' is not a generator feature, an op, a flag or an element type%s",
                   WORD_ARGS(name), speller_hint(&speller));
}

static bool find_part(Word name, Part *part, Diag *diag) {
  *part = (Part){.kind = op_kind_named(name), .elems = ELEM_SET(elem_named(name)) & ELEMS_ALL};
  while (part->feature < FEATURE_COUNT && !word_is(name, feature_names[part->feature]))
    part->feature++;
  for (FlagIndex flag = 0; flag < FLAG_COUNT; flag++)
    part->flags |= word_is(name, flag_table[flag].name) << flag;
  return part->feature < FEATURE_COUNT || part->kind < OP_KIND_COUNT || part->elems ||
         part->flags || fail_unknown(name, diag);
}

static bool switch_off(Profile *profile, Word name, Diag *diag) {
  Part part;
  if (!find_part(name, &part, diag))
    return false;
  if (part.feature < FEATURE_COUNT)
    profile->feature_off[part.feature] = true;
  if (part.kind < OP_KIND_COUNT) {
    bool is_jump = op_table[part.kind].rule == RULE_JUMP;
    if (part.kind == OP_CONST || op_table[part.kind].rule == RULE_TERMINATOR)
      return diag_fail(diag, "'%.*s' cannot be switched off: programs need it", WORD_ARGS(name));
    profile->op_off[is_jump ? OP_BLOCKS : part.kind] = true;
  }
  profile->flags_off |= part.flags;
  profile->elems_off |= part.elems;
  return (ELEMS_BASIC & ~profile->elems_off) ||
         diag_fail(diag, "at least one element type of the basic language must stay on");
}

static bool switch_on(Profile *profile, Word name, Diag *diag) {
  if (word_is(name, "all")) {
    profile_widen(profile);
    return true;
  }
  Part part;
  if (!find_part(name, &part, diag))
    return false;
  if (part.feature < FEATURE_COUNT)
    profile->wide.features[part.feature] = true;
  if (part.kind < OP_KIND_COUNT)
    profile->wide.ops[part.kind] = true;
  profile->wide.flags |= part.flags;
  profile->wide.elems |= part.elems;
  return true;
}

static bool favour(Profile *profile, Word name, Diag *diag) {
  Part part;
  if (!find_part(name, &part, diag))
    return false;
  if (part.feature == FEATURE_COUNT)
    return diag_fail(diag, "only a generator feature can be favoured, and '%.*s' is none",
                     WORD_ARGS(name));
  profile->feature_favoured[part.feature] = true;
  return profile_has(profile, part.feature) ||
         diag_fail(diag, "'%.*s' cannot be favoured: the target lacks it, or it is switched off",
                   WORD_ARGS(name));
}

static bool switch_each(Profile *profile, const char *names,
                        bool (*switch_one)(Profile *profile, Word name, Diag *diag), Diag *diag) {
  static const char separators[] = ", ";
  while (*(names += strspn(names, separators))) {
    Word name = {names, strcspn(names, separators)};
    if (!switch_one(profile, name, diag))
      return false;
    names += name.length;
  }
  return true;
}

bool profile_switch_off(Profile *profile, const char *names, Diag *diag) {
  return switch_each(profile, names, switch_off, diag);
}

bool profile_switch_on(Profile *profile, const char *names, Diag *diag) {
  return switch_each(profile, names, switch_on, diag);
}

bool profile_favour(Profile *profile, const char *names, Diag *diag) {
  return switch_each(profile, names, favour, diag);
}

bool profile_allows(const Profile *profile, OpKind kind, TypeKind on, Elem elem) {
  const bool *off = profile->feature_off;
  bool buffers_off = off[FEATURE_BUFFERS] | (kind_is_array_math(kind) & off[FEATURE_BUFFER_MATH]);
  bool allowed =
      profile_has_op(profile, kind) &&
      elem_in(elem, op_table[kind].elems & profile_elems(profile)) &&
      !((on == TYPE_TENSOR) & off[FEATURE_TENSORS]) & !((on == TYPE_BUFFER) & buffers_off);
  return profile->refuses ? allowed && !profile->refuses(kind, on, elem) : allowed;
}
