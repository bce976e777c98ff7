#include "oracle/smt/sample.h"

#include "src/support/rng.h"

#include <math.h>

enum { CORNERS = 8, MIN_LANES = 8, MAX_SAMPLED_CELLS = 1 << 21 };

uint64_t *assignment_new(const Terms *t) {
  uint64_t *values = ARENA_ARRAY(t->arena, uint64_t, t->all.count);
  for (TermId id = 0; id < t->all.count; id++)
    values[id] = term_at(t, id)->cell;
  return values;
}

void assignment_evaluate(const Terms *t, uint64_t *values) {
  for (TermId id = 1; id < t->all.count; id++) {
    const Term *term = term_at(t, id);
    const TermId *of = term->operands;
    if (of[0])
      term_compute(t, term, &values[id],
                   (const uint64_t *[]){&values[of[0]], &values[of[1]], &values[of[2]]}, 1);
    else
      values[id] = term_canonical(term->elem, values[id]);
  }
}

static uint64_t corner(uint32_t which, Elem elem) {
  static const double floats[CORNERS] = {0.0, -0.0, 1, -1, 0.5, NAN, INFINITY, -INFINITY};
  if (elem_is_float(elem))
    return cell_from_double(elem, floats[which]);
  // The ends of the type, and their neighbours.
  return ~int_greatest(elem) + which % 4 - 2;
}

typedef enum LaneStyle {
  LANE_WHOLE,    // small whole numbers, which keep clear of bounds and hazards
  LANE_ROUNDING, // floats that round, with no NaN or infinity to hide that
  LANE_ALIKE,    // all floats are one corner, as it takes to make a sum -0
  LANE_WILD,
} LaneStyle;

static LaneStyle style_of(uint32_t lane, uint32_t lanes) {
  uint32_t eighth = 8 * lane / lanes;
  return eighth < 2    ? LANE_WHOLE
         : eighth == 2 ? LANE_ROUNDING
         : eighth == 3 ? LANE_ALIKE
                       : LANE_WILD;
}

static uint64_t draw(Rng *rng, const Terms *t, const Term *variable, const IdVec *constants,
                     uint32_t lane, uint32_t lanes) {
  Elem elem = variable->elem;
  LaneStyle style = style_of(lane, lanes);
  if (variable->role == VARIABLE_KEPT)
    return variable->cell;
  if (variable->role == VARIABLE_LAYOUT)
    return rng_percent(rng, 70) ? variable->cell : variable->cell + rng_between(rng, 1, 2);
  if (elem == ELEM_BOOL)
    return rng_percent(rng, variable->role == VARIABLE_CHOICE ? 30 : 50);
  if (style == LANE_ROUNDING && elem_is_float(elem))
    return cell_from_double(elem, ldexp((double)(int64_t)rng_next(rng), -60));
  if (style == LANE_ALIKE && elem_is_float(elem))
    return corner(lane % CORNERS, elem);
  uint32_t way = style == LANE_WHOLE ? 0 : rng_below(rng, 8);
  if (way < 3)
    return cell_from_small(elem, rng_between(rng, -2, 5));
  if (way == 3)
    return corner(rng_below(rng, CORNERS), elem);
  uint64_t bits = rng_next(rng);
  if (way < 6 && constants[elem].count) {
    bits = term_at(t, constants[elem].at[rng_below(rng, constants[elem].count)])->cell;
    bits += way == 5 ? rng_between(rng, -1, 1) : 0;
  }
  return bits & UINT64_MAX >> (64 - elem_bits(elem));
}

Samples samples_take(Terms *t, const TermId *roots, uint32_t root_count, uint32_t most_lanes) {
  bool *needed = ARENA_ZEROED(t->arena, bool, t->all.count);
  IdVec constants[ELEM_END] = {0};
  uint32_t count = 1;
  for (uint32_t i = 0; i < root_count; i++)
    needed[roots[i]] = true;
  for (TermId id = t->all.count; --id;) {
    const Term *term = term_at(t, id);
    count += needed[id];
    for (uint32_t i = 0; needed[id] && i < 3; i++)
      needed[term->operands[i]] = true;
    if (needed[id] && term->kind == OP_CONST)
      VEC_PUSH(t->arena, &constants[term->elem], id);
  }
  Samples samples = {max_u64(min_u64(MAX_SAMPLED_CELLS / count, most_lanes), MIN_LANES),
                     t->all.count, ARENA_ZEROED(t->arena, const uint64_t *, t->all.count)};
  Rng rng = rng_seeded(1);
  for (TermId id = 1; id < t->all.count; id++) {
    const Term *term = term_at(t, id);
    const TermId *of = term->operands;
    if (!needed[id])
      continue;
    uint64_t *row = ARENA_ARRAY(t->arena, uint64_t, samples.lanes);
    samples.rows[id] = row;
    if (of[0])
      term_compute(
          t, term, row,
          (const uint64_t *[]){samples.rows[of[0]], samples.rows[of[1]], samples.rows[of[2]]},
          samples.lanes);
    for (uint32_t lane = 0; !of[0] && lane < samples.lanes; lane++)
      row[lane] =
          term->kind == OP_CONST
              ? term->cell
              : term_canonical(term->elem, draw(&rng, t, term, constants, lane, samples.lanes));
  }
  return samples;
}

uint32_t samples_find(const Samples *samples, TermId condition, uint32_t lane) {
  while (lane < samples->lanes && !samples->rows[condition][lane])
    lane++;
  return lane;
}

uint64_t samples_hash(const Samples *samples, TermId id) {
  return hash_bytes(samples->rows[id], samples->lanes * sizeof(uint64_t));
}

uint64_t *samples_assignment(const Terms *t, const Samples *samples, uint32_t lane) {
  uint64_t *values = assignment_new(t);
  for (TermId id = 1; id < samples->term_count; id++)
    if (samples->rows[id])
      values[id] = samples->rows[id][lane];
  return values;
}
