// Each program gets its own subset of features, element types, shapes and probabilities. Ops that
// compete for room in one big mix meet far more often in a small one.
#include "harness/gen/gen.h"
#include "harness/gen/wide/wide.h"

enum { WORK_PER_OP = 24, LEAST_WORK = 600 };

// Ops that come and go together, as ranges of the op table.
static const struct {
  OpKind first, last;
} topics[] = {
    {OP_MATMUL, OP_COPY},    {OP_FROM_ELEMENTS, OP_INSERT_SLICE},
    {OP_TUPLE, OP_PROJECT},  {OP_VIEW_SLICE, OP_VIEW_RESHAPE},
    {OP_LIST, OP_LIST_LEN},  {OP_REF_NEW, OP_REF_WRITE},
    {OP_IF, OP_SWITCH},      {OP_CONSTRUCT, OP_MATCH},
    {OP_FOR, OP_WHILE},      {OP_CALL, OP_CALL},
    {OP_FUNC_REF, OP_APPLY}, {OP_PRINT, OP_ASSERT},
};

static void draw_topics(Gen *g, uint8_t factors[OP_KIND_COUNT]) {
  static const uint8_t off_percents[] = {0, 10, 20, 30, 30, 45, 60, 80};
  uint32_t off_percent = off_percents[gen_below(g, COUNT_OF(off_percents))];
  memset(factors, 1, OP_KIND_COUNT);
  for (uint32_t i = 0; i < COUNT_OF(topics); i++) {
    bool off = rng_percent(&g->rng, off_percent);
    uint8_t factor = gen_one_in(g, 6) ? 3 : 1;
    for (OpKind kind = topics[i].first; kind <= topics[i].last; kind++) {
      g->profile.op_off[kind] |= off;
      factors[kind] = factor;
    }
  }
  bool *off = g->profile.feature_off;
  for (Feature feature = 0; feature < (Feature)FEATURE_BASIC_COUNT; feature++)
    off[feature] |= feature != FEATURE_MUTABLE_RETURNS && !g->profile.feature_favoured[feature] &&
                    rng_percent(&g->rng, off_percent * 2 / 3);
  off[FEATURE_BUFFER_RESULTS] |= off[FEATURE_MUTABLE_RETURNS];
  // Both cost whole tests if they are frequent: a trap cuts the run short, and long arrays are
  // slow.
  g->may_trap = gen_one_in(g, 7) && gen_has(g, FEATURE_EARLY_TRAPS) && !gen_avoids(g, HAZARD_TRAP);
  factors[OP_ASSERT] *= g->may_trap ? 3 : 1;
  off[FEATURE_LONG_ARRAYS] |= !gen_one_in(g, g->profile.favours_arrays ? 3 : 16);
}

// Other compilers have limits and entry points of their own kinds, and get these only on request.
static void draw_rarities(Gen *g, uint32_t size) {
  enum { LEAST_SIZE = 40, OUTSIZE_ONE_IN = 10, HIDDEN_MAIN_ONE_IN = 64 };
  bool is_basic = !profile_is_wide(&g->profile);
  g->profile.feature_off[FEATURE_OUTSIZE] |=
      !g->profile.feature_favoured[FEATURE_OUTSIZE] &&
      !(is_basic && size >= LEAST_SIZE && gen_one_in(g, OUTSIZE_ONE_IN));
  g->outsizes_left = gen_has(g, FEATURE_OUTSIZE) ? 2 : 0;
  // Passes skip it, which would waste too much of a large program.
  g->hides_main = is_basic && gen_has(g, FEATURE_OPAQUE) && size <= DEFAULT_PROGRAM_SIZE &&
                  gen_one_in(g, HIDDEN_MAIN_ONE_IN);
}

static void perturb_chances(Gen *g) {
  static const uint8_t usual[CHANCE_COUNT] = {
#define X(id, percent) percent,
      CHANCE_TABLE(X)
#undef X
  };
  // Scales the rarer of the two outcomes, in quarters.
  static const uint8_t scales[8] = {1, 2, 4, 4, 4, 4, 6, 7};
  for (Chance chance = 0; chance < CHANCE_COUNT; chance++) {
    uint32_t scale = scales[gen_below(g, COUNT_OF(scales))], percent = usual[chance];
    g->chances[chance] = percent <= 50 ? percent * scale / 4 : 100 - (100 - percent) * scale / 4;
  }
}

static void find_usable_elems(Gen *g) {
  const Profile *profile = &g->profile;
  for (ElemSet rest = profile_elems(profile); rest; rest &= rest - 1) {
    Elem elem = elems_first(rest);
    if (profile->refuses && profile->refuses(OP_CONST, TYPE_SCALAR, elem))
      continue;
    bool tensors = profile_allows(profile, OP_CONST, TYPE_TENSOR, elem);
    bool buffers = profile_allows(profile, OP_ALLOC, TYPE_BUFFER, elem) ||
                   (tensors && profile_allows(profile, OP_TO_BUFFER, TYPE_BUFFER, elem));
    buffers &= !profile->refuses || !profile->refuses(OP_CONST, TYPE_BUFFER, elem);
    g->usable[TYPE_SCALAR] |= ELEM_SET(elem);
    g->usable[TYPE_TENSOR] |= (ElemSet)tensors << elem;
    g->usable[TYPE_BUFFER] |= (ElemSet)buffers << elem;
    g->counting |= (ElemSet)(elem_is_int(elem) && !elem_is_tiny(elem)) << elem;
  }
  if (!g->usable[TYPE_SCALAR])
    g->usable[TYPE_SCALAR] = g->counting = ELEM_SET(ELEM_I64);
}

// Few types, so that values fit together.
static void draw_palette(Gen *g) {
  static const Elem likely[] = {ELEM_I64, ELEM_I64, ELEM_I64, ELEM_I64, ELEM_I32,  ELEM_I32,
                                ELEM_I32, ELEM_I8,  ELEM_I8,  ELEM_F32, ELEM_F32,  ELEM_F32,
                                ELEM_F64, ELEM_F64, ELEM_F32, ELEM_I64, ELEM_BF16, ELEM_BOOL};
  static const uint8_t likely_dims[] = {1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5};
  static const uint8_t likely_ranks[] = {1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3, 3, 4};
  static const uint8_t likely_weights[] = {1, 2, 3, 5};
  for (uint32_t i = 0; i < COUNT_OF(g->elems); i++) {
    bool repeat = i && !gen_one_in(g, 1 + i);
    g->elems[i] = repeat ? g->elems[gen_below(g, i)] : likely[gen_below(g, COUNT_OF(likely))];
    g->dims[i] = i > 1 && !gen_one_in(g, 3) ? g->dims[i - 2]
                                            : likely_dims[gen_below(g, COUNT_OF(likely_dims))];
  }
  if (gen_has(g, FEATURE_LONG_ARRAYS))
    g->dims[0] = gen_between(g, 6, 33);
  uint32_t most_cells = gen_has(g, FEATURE_LONG_ARRAYS) ? MAX_CELLS : 12;
  for (uint32_t i = 0; i < COUNT_OF(g->shapes); i++) {
    Shape shape = {.rank = likely_ranks[gen_below(g, COUNT_OF(likely_ranks))]};
    for (uint32_t axis = 0, cells = 1; axis < shape.rank; axis++) {
      uint32_t dim = gen_dim(g);
      shape.dims[axis] = cells * dim <= most_cells ? dim : 1;
      cells *= shape.dims[axis];
    }
    g->shapes[i] = i && !gen_one_in(g, 1 + i) ? g->shapes[gen_below(g, i)] : shape;
  }
  // Code that works in strips or tiles needs more than one of them.
  if (gen_has(g, FEATURE_LONG_ARRAYS) && gen_one_in(g, 8))
    g->shapes[0] = (Shape){1, {gen_between(g, 250, 300)}};
  for (TypeKind kind = TYPE_SCALAR; kind <= TYPE_BUFFER; kind++)
    g->kind_weights[kind] =
        g->usable[kind] ? likely_weights[gen_below(g, COUNT_OF(likely_weights))] : 0;
  g->kind_weights[TYPE_SCALAR] =
      g->profile.favours_arrays && !gen_one_in(g, 3) ? 1 : g->kind_weights[TYPE_SCALAR] + 2;
}

void gen_start(Gen *g, Module *m, Arena *scratch, Rng rng, const Profile *profile, uint32_t size) {
  *g = (Gen){
      .m = m,
      .scratch = scratch,
      .rng = rng,
      .frame = {.work_left = LEAST_WORK + (int64_t)size * WORK_PER_OP, .trips = 1, .floor = 1},
      .profile = *profile,
      .index = ELEM_I64,
      .max_rank = BASIC_MAX_RANK,
      .echo_elem = ELEM_I64,
      .first_copyable = ir_op_limit(m)};
  g->max_depth = gen_between(g, 2, size < 1000 ? 5 : 10);
  uint8_t factors[OP_KIND_COUNT];
  draw_topics(g, factors);
  draw_rarities(g, size);
  gen_draw_wide_parts(g, profile, factors);
  perturb_chances(g);
  find_usable_elems(g);
  bounds_init(&g->bounds, g->usable[TYPE_SCALAR] | ELEMS_BASIC, g->profile.avoided,
              gen_has(g, FEATURE_ROUNDING));
  draw_palette(g);
  if (g->is_wide)
    gen_widen_palette(g);
  gen_deal_tickets(g, factors);
  VEC_RESERVE(scratch, &g->facts, ir_value_limit(m) + 2 * size + 64);
  VEC_RESERVE(scratch, &g->pool, 128);
}
