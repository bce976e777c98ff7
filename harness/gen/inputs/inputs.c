#include "harness/gen/inputs/inputs.h"

enum { TRIAL_FUEL = 200000 };

OracleOptions inputs_trial_options(const Profile *profile) {
  return (OracleOptions){.fuel = TRIAL_FUEL,
                         .watched = profile->avoided | HAZARD_UNDECIDED | HAZARD_WIDE_BOUND,
                         .poisoned = profile->poisoned,
                         .liberties = profile->liberties};
}

bool inputs_outcome_is_judged(const Outcome *outcome, const OracleOptions *options) {
  return outcome_finished(outcome) && !(outcome->hazards & options->watched & ~HAZARD_LEAK);
}

static bool draw_grown(Case *c, Drawer *d, Style style, const Shape *shapes, uint32_t growth,
                       Arena *scratch) {
  const Region *body = ir_region(d->m, ir_func(d->m, module_main(d->m))->body);
  Shape *grown = arena_copy(scratch, shapes, body->param_count * sizeof *shapes);
  for (uint32_t i = 0; i < body->param_count; i++)
    for (uint32_t axis = 0; axis < grown[i].rank; axis++)
      if (value_type(d->m, body->params[i])->shape.dims[axis] == DIM_DYNAMIC)
        grown[i].dims[axis] += growth;
  for (uint32_t i = 0; i < body->param_count; i++)
    if (shape_cells(&grown[i]) > 16 * max_u64(shape_cells(&shapes[i]), 16))
      return false;
  Input input = drawer_input(d, style, grown);
  OracleOptions options = inputs_trial_options(d->profile);
  options.fuel /= 4; // a check gives a generated program no more
  Outcome outcome;
  oracle_run(oracle_new(scratch, d->m), &input, &options, &outcome);
  if (!inputs_outcome_is_judged(&outcome, &options))
    return false;
  VEC_PUSH(d->m->arena, &c->inputs, input);
  return true;
}

void inputs_draw(Case *c, Drawer *d, uint32_t count, const Shape *shapes, uint32_t growth,
                 Arena *scratch) {
  uint32_t first_style = rng_below(d->rng, USUAL_STYLE_COUNT);
  VEC_RESERVE(d->m->arena, &c->inputs, count);
  for (uint32_t n = 0; n < count && !drawer_is_spent(d); n++) {
    Style style = drawer_usual_style(first_style + n);
    uint32_t more = n % (growth + 1);
    if (more && draw_grown(c, d, style, shapes, more, scratch))
      continue;
    growth = more ? 0 : growth;
    Input input = drawer_input(d, style, shapes);
    VEC_PUSH(d->m->arena, &c->inputs, input);
  }
}
