// Which parts of the wider language one program gets. A basic profile draws nothing here.
#include "harness/gen/wide/wide.h"

// The share of programs, in percent, that get a part which their profile has.
enum {
  BASIC_PERCENT = 12, // none of the parts: passes know the basic ops best
  TOPIC_PERCENT = 45,
  NAMED_ELEM_PERCENT = 40,
  ODD_ELEMS_PERCENT = 20,
  FLAGS_PERCENT = 50, // the rest is where a flag that a pass adds shows best
};

static const uint8_t feature_percents[FEATURE_COUNT] = {
    [FEATURE_RANK_ZERO] = 20,       [FEATURE_HIGH_RANKS] = 12,        [FEATURE_EMPTY_AXES] = 12,
    [FEATURE_DYNAMIC_SHAPES] = 35,  [FEATURE_DYNAMIC_SIGNATURE] = 80, [FEATURE_VARYING_SIZES] = 50,
    [FEATURE_POISON] = 50,          [FEATURE_MIXED_PRODUCTS] = 60,    [FEATURE_BYTE_VIEWS] = 60,
    [FEATURE_IRREDUCIBLE] = 50,     [FEATURE_ROUNDING] = 28,          [FEATURE_MODEL_BLOCKS] = 60,
    [FEATURE_REVERSED_VIEWS] = 100, [FEATURE_FOLDING_CHAINS] = 50,    [FEATURE_INDEX_MAPS] = 25,
    [FEATURE_STRUCTURED_OPS] = 25,  [FEATURE_SPELLINGS] = 75,
};

// Ops that come and go together.
typedef enum Topic {
  TOPIC_NONE,
  TOPIC_MATH,
  TOPIC_COMPOSITES,
  TOPIC_LIFETIMES,
  TOPIC_MEMORY,
  TOPIC_BLOCKS,
  TOPIC_EFFECTS,
  TOPIC_COUNT
} Topic;

static Topic topic_of(OpKind kind) {
  const OpInfo *info = &op_table[kind];
  if (info->rule == RULE_RESERVE || info->rule == RULE_SCOPE)
    return TOPIC_LIFETIMES;
  switch (info->family) {
  case FAMILY_ELEMENTWISE:
    return TOPIC_MATH;
  case FAMILY_COMPOSITE:
    return TOPIC_COMPOSITES;
  case FAMILY_BUFFER:
    return info->rule == RULE_ON_STORAGE ? TOPIC_NONE : TOPIC_MEMORY;
  case FAMILY_CONTROL:
    return TOPIC_BLOCKS;
  case FAMILY_EFFECT:
    return TOPIC_EFFECTS;
  default:
    return TOPIC_NONE;
  }
}

static void draw_features(Gen *g) {
  Profile *profile = &g->profile;
  bool *off = profile->feature_off;
  const bool *favoured = profile->feature_favoured;
  for (Feature feature = (Feature)FEATURE_BASIC_COUNT; feature < FEATURE_COUNT; feature++) {
    bool wanted = rng_percent(&g->rng, feature_percents[feature]) || favoured[feature] ||
                  (feature == FEATURE_ROUNDING && favoured[FEATURE_MODEL_BLOCKS]);
    off[feature] = !profile_has(profile, feature) || !wanted;
  }
  off[FEATURE_DYNAMIC_SHAPES] |=
      !profile_has_op(profile, OP_DIM) || !profile_has_op(profile, OP_CAST);
  off[FEATURE_ROUNDING] |= !profile->liberties;
  off[FEATURE_MODEL_BLOCKS] |= off[FEATURE_ROUNDING];
}

static void draw_ops(Gen *g, uint8_t factors[OP_KIND_COUNT]) {
  uint8_t topics[TOPIC_COUNT] = {1};
  for (Topic topic = TOPIC_MATH; topic < TOPIC_COUNT; topic++)
    topics[topic] = !rng_percent(&g->rng, TOPIC_PERCENT) ? 0 : gen_one_in(g, 4) ? 3 : 1;
  if (gen_has(g, FEATURE_ROUNDING)) {
    topics[TOPIC_MATH] = gen_between(g, 2, 4);
    topics[TOPIC_COMPOSITES] = gen_between(g, 1, 4);
    topics[TOPIC_EFFECTS] = 0; // what a call makes of a float that rounds is unknown
  }
  topics[TOPIC_COMPOSITES] += !topics[TOPIC_COMPOSITES] && gen_has(g, FEATURE_STRUCTURED_OPS);
  for (OpKind kind = (OpKind)OP_BASIC_COUNT; kind < OP_KIND_COUNT; kind++) {
    factors[kind] = topics[topic_of(kind)];
    g->profile.op_off[kind] = !profile_has_op(&g->profile, kind) || !factors[kind];
  }
  g->has_lifetimes = gen_has_op(g, OP_MALLOC) || gen_has_op(g, OP_ALLOCA);
}

static void draw_elems(Gen *g) {
  ElemSet offered = g->profile.wide.elems & ~g->profile.elems_off, kept = ELEMS_NONE;
  for (ElemSet rest = offered & ~ELEMS_BASIC & ~ELEMS_ODD; rest; rest &= rest - 1)
    kept |= rng_percent(&g->rng, NAMED_ELEM_PERCENT) ? ELEM_SET(elems_first(rest)) : 0;
  if (offered & ELEMS_ODD && rng_percent(&g->rng, ODD_ELEMS_PERCENT)) {
    kept |= ELEM_SET(gen_elem_among(g, offered & ELEMS_ODD));
    // The shortest have the most corners.
    ElemSet tiny = offered & ELEMS_ODD & (ELEM_SET(ELEM_I7 + 1) - 1);
    kept |= tiny ? ELEM_SET(gen_elem_among(g, tiny)) : 0;
    kept |= gen_one_in(g, 4) ? offered & ELEM_SET(ELEM_I1) : 0;
  }
  g->profile.wide.elems = kept;
}

static void draw_flags(Gen *g) {
  Flags kept = gen_one_in(g, 2) ? FLAG_PARALLEL | FLAG_PURE : 0;
  if (rng_percent(&g->rng, FLAGS_PERCENT))
    kept |= FLAGS_OF_INTS | (gen_one_in(g, 2) ? FLAGS_FAST_MATH : 0);
  g->profile.wide.flags &= kept;
  // Fast-math is judged best on floats that no regrouping can change.
  if (gen_has_flag(g, FLAGS_FAST_MATH) && !gen_has(g, FEATURE_ROUNDING) && !gen_one_in(g, 3))
    g->profile.avoided |= HAZARDS_OF_FLOATS;
}

static void make_parts_agree(Gen *g, const Profile *given) {
  Profile *profile = &g->profile;
  profile->feature_off[FEATURE_SPELLINGS] |=
      !profile->wanted_spellings &&
      (!profile->spellings || !profile_allows(given, OP_COPY, TYPE_TENSOR, ELEM_I32));
  // Models need what the basic swarm may have dropped.
  if (gen_has(g, FEATURE_MODEL_BLOCKS) || gen_has(g, FEATURE_STRUCTURED_OPS)) {
    profile->feature_off[FEATURE_TENSORS] = given->feature_off[FEATURE_TENSORS];
    for (OpKind kind = 0; kind < (OpKind)OP_BASIC_COUNT; kind++)
      profile->op_off[kind] &= op_table[kind].family != FAMILY_ARRAY || given->op_off[kind];
  }
  if (gen_has(g, FEATURE_ROUNDING)) {
    profile->avoided &= ~(HAZARD_ROUNDING | HAZARD_NEAR_ROUNDING | HAZARD_LIBRARY_MATH);
    if (profile->liberties & LIBERTY_ZERO_SIGN)
      profile->avoided &= ~HAZARD_NEGATIVE_ZERO;
  }
  // A fused region holds no cast, and a sum type's fields are declared once.
  if (gen_has(g, FEATURE_DYNAMIC_SHAPES)) {
    profile->op_off[OP_FUSED] = profile->op_off[OP_CONCAT_LIST] = true;
    profile->op_off[OP_CONSTRUCT] = profile->op_off[OP_MATCH] = true;
    profile->feature_off[FEATURE_COMPOUND_SIGNATURE] = true;
  }
  g->max_rank = gen_has(g, FEATURE_HIGH_RANKS) ? MAX_RANK : BASIC_MAX_RANK;
}

static bool favours_wide_feature(const Profile *profile) {
  return memchr(profile->feature_favoured + FEATURE_BASIC_COUNT, true,
                FEATURE_COUNT - FEATURE_BASIC_COUNT);
}

void gen_draw_wide_parts(Gen *g, const Profile *given, uint8_t op_factors[OP_KIND_COUNT]) {
  Profile *profile = &g->profile;
  // poison.c brings these back, where they do no harm. The corners of a division can also crash a
  // folder, so they stay unless the target avoids them.
  profile->avoided |= profile->poisoned & ~(HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW);
  g->is_wide = profile_is_wide(profile) &&
               (!rng_percent(&g->rng, BASIC_PERCENT) || favours_wide_feature(profile));
  if (!g->is_wide) {
    profile->wide = (WideParts){0};
    memset(profile->op_off + OP_BASIC_COUNT, true, OP_KIND_COUNT - OP_BASIC_COUNT);
    memset(profile->feature_off + FEATURE_BASIC_COUNT, true, FEATURE_COUNT - FEATURE_BASIC_COUNT);
    return;
  }
  draw_features(g);
  draw_ops(g, op_factors);
  draw_elems(g);
  draw_flags(g);
  make_parts_agree(g, given);
}

static void widen_elems(Gen *g) {
  ElemSet wide = g->usable[TYPE_SCALAR] & ~ELEMS_BASIC;
  if (elem_in(ELEM_INDEX, wide))
    g->index = ELEM_INDEX;
  for (uint32_t i = 0; i < COUNT_OF(g->elems); i++)
    if (wide && gen_one_in(g, 2))
      g->elems[i] = gen_elem_among(g, wide);
  if (!g->bounds.rounds)
    return;
  // Bounds in a short type soon grow too wide to tell anything.
  static const Elem likely[] = {ELEM_F32, ELEM_F32, ELEM_F32, ELEM_F32, ELEM_F32, ELEM_F32,
                                ELEM_F32, ELEM_F64, ELEM_F64, ELEM_F64, ELEM_F16, ELEM_BF16};
  Elem elem = likely[gen_below(g, COUNT_OF(likely))];
  for (uint32_t i = gen_one_in(g, 2); i < COUNT_OF(g->elems); i++)
    g->elems[i] = gen_can_make(g, TYPE_SCALAR, elem) ? elem : ELEM_F32;
  g->kind_weights[TYPE_TENSOR] += g->usable[TYPE_TENSOR] ? 4 : 0;
}

static Shape high_shape(Gen *g) {
  enum { MOST_CELLS = 48 };
  Shape shape = {.rank = gen_between(g, BASIC_MAX_RANK + 1, MAX_RANK)};
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = 1;
  for (uint32_t tries = gen_between(g, 2, 5); tries; tries--) {
    uint32_t factor = gen_between(g, 2, 3);
    if (shape_cells(&shape) * factor <= MOST_CELLS)
      shape.dims[gen_below(g, shape.rank)] *= factor;
  }
  return shape;
}

void gen_widen_palette(Gen *g) {
  widen_elems(g);
  if (gen_has(g, FEATURE_HIGH_RANKS))
    g->shapes[0] = g->shapes[1] = high_shape(g);
  if (gen_has(g, FEATURE_RANK_ZERO))
    g->shapes[2] = (Shape){0};
  if (gen_has(g, FEATURE_EMPTY_AXES) && gen_one_in(g, 2)) {
    g->shapes[3] = g->shapes[0];
    g->shapes[3].dims[gen_below(g, g->shapes[3].rank)] = 0;
  }
}
