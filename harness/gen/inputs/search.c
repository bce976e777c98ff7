// Inputs for a program from elsewhere. One in the wider language has sizes that must fit, indices
// that must be in range and floats that must be well conditioned, so each candidate is run on the
// oracle, and gives way to a tamer one until a check could judge it.
#include "harness/gen/gen.h"
#include "harness/gen/inputs/corners.h"
#include "harness/gen/inputs/inputs.h"
#include "harness/gen/inputs/sizes.h"

enum {
  TAME_STYLE_COUNT = STYLE_COUNT - STYLE_MODERATE,
  TRIES_OF_STYLES = 1 + 2 * TAME_STYLE_COUNT,
  TRIES_OF_SIZES = 256,
  INPUTS_BEFORE_CORNERS = 6,
  SEARCH_FUEL = 4000000, // for all the runs together
  CHECK_FUEL = 6000000,  // for all the inputs together, in a check
  FEWEST_INPUTS = 2,
  MOST_CHOSEN_CELLS = 1 << 14,
};

typedef struct Choice {
  Style style;
  uint32_t *sizes; // for each group
  uint32_t corner; // the one that is planted, plus 1; or 0
} Choice;

typedef struct Search {
  Drawer drawer;
  Arena *arena;
  const Region *body;
  Oracle *oracle;
  OracleOptions options;
  OpenSizes open;
  uint64_t fuel_used;
  Choice best;       // the last that was judged, or else the one that got furthest
  uint32_t progress; // of that one
  bool has_judged, ran_out;
  uint32_t *last_run, runs, reached; // for each op, the last run that reached it
} Search;

static void note_step(void *context, OpId op) {
  Search *s = context;
  if (op < ir_op_limit(s->drawer.m) && s->last_run[op] != s->runs) {
    s->last_run[op] = s->runs;
    s->reached++;
  }
}

static Choice copy_of(Search *s, Choice choice) {
  choice.sizes = arena_copy(s->arena, choice.sizes, s->open.demanded.count * sizeof *choice.sizes);
  return choice;
}

// Sizes that differ show a mixed-up axis. `all` is 0, or the size of every group that is free.
static Choice fresh_choice(Search *s, Style style, uint32_t all) {
  Choice choice = copy_of(s, (Choice){.style = style, .sizes = s->open.demanded.at});
  uint32_t first = rng_below(s->drawer.rng, 4);
  for (uint32_t i = 0; i < s->open.demanded.count; i++)
    if (choice.sizes[i] == SIZE_UNSET)
      choice.sizes[i] = all ? all : 2 + (first + i) % 4;
    else if (choice.sizes[i] == SIZE_ANY_NUMBER && all > 4)
      choice.sizes[i] = rng_percent(s->drawer.rng, 35) ? all : 0; // an extent or an offset
  return choice;
}

static uint32_t draw_size(Search *s, const Choice *choice) {
  static const uint8_t likely[] = {1, 1, 2, 2, 3, 4, 4, 5, 6, 8, 8, 9, 12, 16, 32};
  Rng *rng = s->drawer.rng;
  uint32_t way = rng_below(rng, 6), count = s->open.demanded.count;
  uint32_t a = choice->sizes[rng_below(rng, count)];
  uint32_t b = choice->sizes[rng_below(rng, count)];
  if (way < 2 && s->open.hints.count)
    return s->open.hints.at[rng_below(rng, s->open.hints.count)];
  // As a reshape, a concat or a convolution would need.
  if (way == 2 && a < 64 && b < 64)
    return rng_percent(rng, 40) ? a * b : a + b - (a && rng_percent(rng, 50));
  return way == 3 && a != SIZE_ANY_NUMBER ? a : likely[rng_below(rng, COUNT_OF(likely))];
}

// The choice for the n-th try, while no input has been judged.
static Choice explore(Search *s, uint32_t n) {
  Rng *rng = s->drawer.rng;
  if (n < TRIES_OF_STYLES || !s->open.all.count)
    return fresh_choice(s, STYLE_MODERATE + (n - 1) % TAME_STYLE_COUNT,
                        n > TAME_STYLE_COUNT ? 4 : 0);
  Choice choice = copy_of(s, s->best);
  choice.corner = 0;
  uint32_t size = draw_size(s, &choice), way = rng_below(rng, 6);
  if (way == 0 || choice.style < STYLE_MODERATE)
    choice.style = STYLE_MODERATE + rng_below(rng, TAME_STYLE_COUNT);
  if (way <= 2 && way && size)
    return fresh_choice(s, choice.style, size);
  choice.sizes[rng_below(rng, s->open.demanded.count)] = size;
  return choice;
}

// The same once one has: it keeps what it can of the first try.
static Choice retreat(Search *s, uint32_t n, Choice first) {
  if (n == 2)
    return (Choice){.style = s->best.style, .sizes = first.sizes};
  Choice choice = copy_of(s, s->best);
  if (n == 1 || n == 5) {
    choice.style = first.style;
    choice.corner = first.corner;
  }
  for (uint32_t i = 0; n < 5 && i < s->open.demanded.count; i++)
    if (s->open.demanded.at[i] == SIZE_ANY_NUMBER)
      choice.sizes[i] = SIZE_ANY_NUMBER;
    else if (s->open.demanded.at[i] == SIZE_UNSET && n == 3 && choice.sizes[i] <= 4 &&
             s->open.demanded.count <= 4)
      choice.sizes[i] *= 2;
  return choice;
}

static Input draw_input(Search *s, Choice choice) {
  Shape *shapes = ARENA_ARRAY(s->arena, Shape, s->body->param_count);
  for (uint32_t i = 0; i < s->body->param_count; i++)
    shapes[i] = value_type(s->drawer.m, s->body->params[i])->shape;
  const OpenSize *sizes = s->open.all.at, *end = sizes + s->open.all.count;
  for (const OpenSize *size = sizes; size < end; size++)
    if (size->axis != SIZE_OF_SCALAR)
      shapes[size->param].dims[size->axis] = choice.sizes[size->group];
  for (const OpenSize *size = sizes; size < end; size++) {
    bool is_demanded = s->open.demanded.at[size->group] == choice.sizes[size->group];
    uint32_t most = is_demanded ? MAX_ARRAY_CELLS : MOST_CHOSEN_CELLS;
    if (size->axis != SIZE_OF_SCALAR && shape_cells(&shapes[size->param]) > most)
      shapes[size->param].dims[size->axis] = (uint32_t)min_u64(choice.sizes[size->group], 2);
  }
  for (const OpenSize *size = sizes; size < end; size++)
    if (size->axis != SIZE_OF_SCALAR && shape_cells(&shapes[size->param]) > MAX_ARRAY_CELLS)
      shapes[size->param].dims[size->axis] = 1;
  Input input = drawer_input(&s->drawer, choice.style, shapes);
  if (choice.corner)
    input_plant_corner(&input, choice.corner - 1, ELEMS_NUMBER & ~s->drawer.bounds->bounded);
  for (const OpenSize *size = sizes; size < end; size++) {
    Datum *scalar = input.arguments[size->param];
    if (size->axis == SIZE_OF_SCALAR && choice.sizes[size->group] != SIZE_ANY_NUMBER)
      scalar->cell = cell_from_int(scalar->elem, choice.sizes[size->group]);
  }
  return input;
}

static Choice choice_behind(Search *s, Style style, const Input *input) {
  Choice choice = copy_of(s, (Choice){.style = style, .sizes = s->open.demanded.at});
  for (const OpenSize *size = s->open.all.at; size != VEC_END(&s->open.all); size++) {
    const Datum *argument = input->arguments[size->param];
    uint64_t number =
        size->axis == SIZE_OF_SCALAR ? argument->cell : argument->shape.dims[size->axis];
    bool is_free = choice.sizes[size->group] == SIZE_ANY_NUMBER && number > MAX_ARRAY_CELLS;
    choice.sizes[size->group] =
        is_free ? SIZE_ANY_NUMBER : (uint32_t)min_u64(number, MAX_ARRAY_CELLS);
  }
  return choice;
}

// A tame input that runs longer than a trial is taken on trust, unless another got further: its
// sizes may only be too large to reach the op that they do not fit.
static bool passes_trial(Search *s, Choice choice, const Input *input) {
  ArenaMark mark = arena_mark(s->arena);
  Outcome outcome;
  s->runs++;
  s->reached = 0;
  oracle_run(s->oracle, input, &s->options, &outcome);
  arena_release(s->arena, mark);
  s->fuel_used += outcome.end == END_OUT_OF_FUEL ? 2 * s->options.fuel : outcome.fuel_used;
  bool passes = inputs_outcome_is_judged(&outcome, &s->options) ||
                (outcome.end == END_OUT_OF_FUEL && choice.style >= STYLE_MODERATE &&
                 s->reached >= s->progress);
  if (passes || (!s->has_judged && s->reached >= s->progress)) {
    s->best = passes ? choice_behind(s, choice.style, input) : choice;
    s->progress = s->reached;
  }
  s->has_judged |= passes;
  s->ran_out = outcome.end == END_OUT_OF_FUEL;
  return passes;
}

// For an input that passed on trust: one with the least sizes, if that passes too.
static Input with_least_sizes(Search *s, Choice choice, Input input) {
  Choice least = fresh_choice(s, choice.style, 2);
  if (!memcmp(least.sizes, choice.sizes, s->open.demanded.count * sizeof *least.sizes))
    return input;
  Input smaller = draw_input(s, least);
  if (passes_trial(s, least, &smaller))
    return smaller;
  s->ran_out = true;
  return input;
}

static Input find_input(Search *s, Choice first, uint32_t tries) {
  Choice choice = first;
  for (uint32_t n = 1; n <= tries && s->fuel_used < SEARCH_FUEL; n++) {
    ArenaMark mark = arena_mark(s->drawer.m->arena);
    uint64_t cells = s->drawer.cells;
    Input input = draw_input(s, choice);
    if (passes_trial(s, choice, &input))
      return s->ran_out && s->open.all.count ? with_least_sizes(s, choice, input) : input;
    arena_release(s->drawer.m->arena, mark);
    s->fuel_used += s->drawer.cells - cells;
    s->drawer.cells = cells;
    choice = s->has_judged ? retreat(s, n, first) : explore(s, n);
  }
  return draw_input(s, s->has_judged ? s->best : fresh_choice(s, s->best.style, 0));
}

static bool rounds(const Module *m) {
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    bool is_float_composite =
        kind_is_composite(op->kind) && op_table[op->kind].elems == ELEMS_FLOAT;
    if (!op_is_erased(m, id) && (kind_has(op->kind, TRAIT_LIBRARY) || is_float_composite))
      return true;
  }
  return false;
}

// With many, a trial is too short to judge a wild input, and to draw another takes long.
static uint64_t static_cells(const Module *m, const Region *body) {
  uint64_t cells = 0;
  for (uint32_t i = 0; i < body->param_count; i++)
    cells += value_type(m, body->params[i])->cell_count;
  return cells;
}

static Choice first_choice(Search *s, uint32_t n, bool starts_tame) {
  static const Style tame_first[] = {STYLE_MODERATE, STYLE_POSITIVE, STYLE_MODERATE, STYLE_MIXED};
  Choice choice = fresh_choice(
      s, starts_tame ? tame_first[n % COUNT_OF(tame_first)] : drawer_usual_style(n), 0);
  if (n >= INPUTS_BEFORE_CORNERS && n < INPUTS_BEFORE_CORNERS + INPUT_CORNER_COUNT) {
    choice.style = STYLE_MODERATE;
    choice.corner = 1 + n - INPUTS_BEFORE_CORNERS;
  }
  // Corners of size, and sizes past a tile's or a vector's.
  static const uint8_t unusual[] = {9, 1, 0, 17, 1, 8, 7, 16};
  uint32_t size = unusual[n / 2 % COUNT_OF(unusual)];
  uint32_t group = rng_below(s->drawer.rng, s->open.demanded.count);
  if (n % 2 && group < s->open.demanded.count && s->open.demanded.at[group] == SIZE_UNSET &&
      (size || profile_has(s->drawer.profile, FEATURE_EMPTY_AXES)))
    choice.sizes[group] = size;
  return choice;
}

// How many inputs like this one a check can afford. One of large arrays tries many values.
static uint32_t affordable_count(Search *s, const Input *input, bool is_large) {
  OracleOptions options = inputs_trial_options(s->drawer.profile);
  options.fuel = CHECK_FUEL / (FEWEST_INPUTS + 1);
  ArenaMark mark = arena_mark(s->arena);
  Outcome outcome;
  oracle_run(s->oracle, input, &options, &outcome);
  arena_release(s->arena, mark);
  if (outcome.end != END_OUT_OF_FUEL)
    return CHECK_FUEL / (outcome.fuel_used + 1);
  return is_large ? 1 : FEWEST_INPUTS;
}

static void search_inputs(Case *c, const Drawer *drawer, uint32_t count, Arena *arena) {
  const Module *m = c->module;
  Search s = {.drawer = *drawer,
              .arena = arena,
              .body = ir_region(m, ir_func(m, module_main(m))->body),
              .oracle = oracle_new(arena, m),
              .options = inputs_trial_options(drawer->profile),
              .open = open_sizes_of(arena, m),
              .last_run = ARENA_ZEROED(arena, uint32_t, ir_op_limit(m))};
  Observer observer = {.context = &s, .step = note_step};
  s.options.observer = s.open.all.count ? &observer : NULL;
  s.best = fresh_choice(&s, STYLE_MODERATE, 0);
  uint32_t first = c->inputs.count;
  // The sizes of an input that the case has are likely to fit.
  if (first)
    passes_trial(&s, s.best, &c->inputs.at[0]);
  bool starts_tame = rounds(m), is_large = static_cells(m, s.body) > s.options.fuel / 4;
  for (uint32_t n = 0; n < count && !drawer_is_spent(&s.drawer); n++) {
    // A program that no input has suited twice gets no further search.
    uint32_t tries = s.has_judged       ? TRIES_OF_STYLES
                     : n > 1            ? 1
                     : s.open.all.count ? TRIES_OF_SIZES
                                        : TRIES_OF_STYLES;
    Input input =
        find_input(&s, first_choice(&s, is_large ? 0 : first + n, starts_tame || is_large), tries);
    VEC_PUSH(m->arena, &c->inputs, input);
    if (!n && s.ran_out && count > 1)
      count = (uint32_t)min_u64(count, affordable_count(&s, &input, is_large));
  }
}

void gen_inputs(Case *c, Rng *rng, const Profile *profile, uint32_t count) {
  Arena arena = {0};
  bool is_wide = module_wide_part(c->module, &arena);
  Bounds bounds;
  bounds_init(&bounds, is_wide ? ELEMS_ALL : ELEMS_BASIC, profile->avoided, false);
  Drawer drawer;
  if (drawer_start(&drawer, c->module, rng, profile, &bounds)) {
    if (is_wide || profile->liberties)
      search_inputs(c, &drawer, count, &arena);
    else
      inputs_draw(c, &drawer, count, NULL, 0, &arena);
  }
  arena_destroy(&arena);
}
