// unroll: writes out the iterations of small loops, from the inside out. A loop with a known number
// of trips is unrolled whole or by a factor; any other has its first trip peeled off.
#include "src/passes/builtin.h"
#include "src/passes/shared/expand.h"

enum { UNROLL_FULL, UNROLL_PARTIAL, PEEL_FOR, PEEL_WHILE };
static const char *const rewrites[] = {
    [UNROLL_FULL] = "unroll-full",
    [UNROLL_PARTIAL] = "unroll-partial",
    [PEEL_FOR] = "peel-for",
    [PEEL_WHILE] = "peel-while",
};

// Low limits, so that the short loops of generated programs are unrolled by a factor too.
static void draw_trips(Rng *rng, Text *out) {
  text_add_int(out, rng_percent(rng, 80) ? rng_below(rng, 4) : 32);
}

enum { OPTION_TRIPS, OPTION_FACTOR, OPTION_SIZE };
static const PassOption options[] = {
    [OPTION_TRIPS] = {.name = "trips",
                      .summary = "the most trips of a loop that is unrolled whole",
                      .kind = PASS_NUMBER,
                      .initial = 8,
                      .least = 0,
                      .most = 1000,
                      .draw = draw_trips},
    [OPTION_FACTOR] = {.name = "factor",
                       .summary = "the copies of the body in a longer loop",
                       .kind = PASS_NUMBER,
                       .initial = 2,
                       .least = 2,
                       .most = 8},
    [OPTION_SIZE] = {.name = "size",
                     .summary = "the most ops that one loop may become",
                     .kind = PASS_NUMBER,
                     .initial = 96,
                     .least = 0,
                     .most = 1000},
};

enum { LOWER, UPPER, STEP, FIRST_CARRIED };
enum { PEEL_COST = 4 }; // peeling gains least, so it takes only bodies that would fit this often

typedef struct Unroller {
  Rewriter r;
  uint64_t trips, factor, size;
} Unroller;

// The counter's values are lower + trip * step, computed with wrapping.
typedef struct Range {
  Elem elem;
  uint64_t lower, step, trips;
} Range;

static bool known_range(const Module *m, const Op *loop, Range *range) {
  int64_t lower, upper, step;
  if (!value_as_int(m, loop->operands[LOWER], &lower) ||
      !value_as_int(m, loop->operands[UPPER], &upper) ||
      !value_as_int(m, loop->operands[STEP], &step))
    return false;
  *range = (Range){value_type(m, loop->operands[LOWER])->elem, lower, step, 0};
  if (step >= 1 && lower < upper)
    range->trips = ((uint64_t)upper - range->lower - 1) / range->step + 1;
  return true;
}

static ValueId build_count(const Builder *at, Elem elem, uint64_t number) {
  return build_const(at, elem, cell_from_int(elem, (int64_t)number));
}

// The arguments of the body: a place for the counter, then the carried values.
static ValueId *first_arguments(Rewriter *r, const Op *loop) {
  return arena_copy(r->scratch, loop->operands + STEP, (loop->result_count + 1) * sizeof(ValueId));
}

static void expand_trip(Rewriter *r, const Builder *at, const Op *loop, ValueId counter,
                        ValueId *arguments) {
  arguments[0] = counter;
  rewriter_release(r, counter);
  expand_region(r, at, loop->regions[0], arguments, arguments + 1);
}

// Writes out the trips from `first` on in place of the loop.
static void expand_last_trips(Rewriter *r, OpId id, const Range *range, uint64_t first,
                              ValueId *arguments) {
  const Op *loop = ir_op(r->m, id);
  Builder at = builder_before(r->m, id);
  for (uint64_t trip = first; trip < range->trips; trip++)
    expand_trip(r, &at, loop, build_count(&at, range->elem, range->lower + trip * range->step),
                arguments);
  for (uint32_t i = 0; i < loop->result_count; i++)
    value_replace_uses(r->m, loop->results[i], arguments[1 + i]);
  rewriter_erase(r, id);
}

// A new op before the loop, with its result types.
static const Op *build_like(Rewriter *r, OpId id, OpKind kind, const ValueId *operands,
                            uint32_t operand_count, uint32_t region_count) {
  const Op *loop = ir_op(r->m, id);
  const TypeId *types = value_types(r->m, loop->results, loop->result_count, r->scratch);
  Builder at = builder_before(r->m, id);
  OpSpec spec = {kind,         operands,     operand_count, types, loop->result_count,
                 region_count, {.number = 0}};
  return ir_op(r->m, build_op(&at, &spec));
}

static void unroll_partially(Rewriter *r, OpId id, const Range *range, uint64_t factor) {
  const Op *loop = ir_op(r->m, id);
  uint64_t rounds = range->trips / factor, stride = factor * range->step;
  Builder at = builder_before(r->m, id);
  ValueId *operands = arena_copy(r->scratch, loop->operands, loop->operand_count * sizeof(ValueId));
  // Just past the last round's first counter, which unlike the end of that round always fits.
  operands[UPPER] = build_count(&at, range->elem, range->lower + (rounds - 1) * stride + 1);
  operands[STEP] = build_count(&at, range->elem, stride);
  const Op *unrolled = build_like(r, id, OP_FOR, operands, loop->operand_count, 1);

  RegionId body = unrolled->regions[0];
  ValueId *arguments = first_arguments(r, loop);
  for (uint32_t i = 0; i <= loop->result_count; i++)
    arguments[i] = region_add_param(r->m, body, value_type_id(r->m, arguments[i]));
  at = builder_at_end(r->m, body);
  for (uint64_t copy = 0; copy < factor; copy++) {
    ValueId counter = arguments[0];
    if (copy)
      counter = build_binary(&at, OP_ADD, counter, loop->operands[STEP]);
    expand_trip(r, &at, loop, counter, arguments);
  }
  build_statement(&at, OP_YIELD, arguments + 1, loop->result_count);

  for (uint32_t i = 0; i < loop->result_count; i++)
    arguments[1 + i] = unrolled->results[i];
  expand_last_trips(r, id, range, rounds * factor, arguments);
}

// Puts the loop into the first arm of a new `if`, whose second arm yields `otherwise`.
static void guard_loop(Rewriter *r, OpId id, ValueId condition, const ValueId *otherwise) {
  const Op *loop = ir_op(r->m, id), *guard = build_like(r, id, OP_IF, &condition, 1, 2);
  for (uint32_t i = 0; i < loop->result_count; i++)
    value_replace_uses(r->m, loop->results[i], guard->results[i]);
  Builder taken = builder_at_end(r->m, guard->regions[0]);
  Builder skipped = builder_at_end(r->m, guard->regions[1]);
  op_move(&taken, id);
  build_statement(&taken, OP_YIELD, loop->results, loop->result_count);
  build_statement(&skipped, OP_YIELD, otherwise, loop->result_count);
}

static void peel_for(Rewriter *r, OpId id) {
  const Op *loop = ir_op(r->m, id);
  ValueId lower = loop->operands[LOWER], upper = loop->operands[UPPER], step = loop->operands[STEP];
  Elem elem = value_type(r->m, lower)->elem;
  Builder at = builder_before(r->m, id);
  ValueId in_range = build_binary(&at, OP_LT, lower, upper);
  ValueId advances = build_binary(&at, OP_GT, step, build_count(&at, elem, 0));
  guard_loop(r, id, build_binary(&at, OP_AND, in_range, advances), loop->operands + FIRST_CARRIED);

  at = builder_before(r->m, id);
  ValueId *arguments = first_arguments(r, loop);
  expand_trip(r, &at, loop, lower, arguments);
  ValueId second = build_binary(&at, OP_ADD, lower, step);
  ValueId unless_wrapped[] = {build_binary(&at, OP_LT, second, lower), upper, second};
  op_set_operand(r->m, id, LOWER, build_value(&at, OP_SELECT, elem, unless_wrapped, 3, NULL));
  for (uint32_t i = 0; i < loop->result_count; i++)
    op_set_operand(r->m, id, FIRST_CARRIED + i, arguments[1 + i]);
}

static void peel_while(Rewriter *r, OpId id) {
  const Op *loop = ir_op(r->m, id);
  ValueId *tested = ARENA_ARRAY(r->scratch, ValueId, loop->result_count + 1);
  ValueId *carried = ARENA_ARRAY(r->scratch, ValueId, loop->operand_count);
  Builder at = builder_before(r->m, id);
  expand_region(r, &at, loop->regions[0], loop->operands, tested);
  guard_loop(r, id, tested[0], tested + 1);
  at = builder_before(r->m, id);
  expand_region(r, &at, loop->regions[1], tested + 1, carried);
  op_set_operands(r->m, id, carried, loop->operand_count);
}

static void unroll_known(Unroller *u, OpId id, const Range *range, uint64_t trip_size) {
  Rewriter *r = &u->r;
  if (range->trips <= u->trips && range->trips * trip_size <= u->size) {
    if (rewriter_begin_copying(r, UNROLL_FULL, id, range->trips * trip_size))
      expand_last_trips(r, id, range, 0, first_arguments(r, ir_op(r->m, id)));
    return;
  }
  uint64_t size = (u->factor + range->trips % u->factor) * trip_size;
  bool stride_fits = range->step <= (uint64_t)int_elem_most(range->elem) / u->factor;
  if (range->trips >= u->factor && stride_fits && size <= u->size &&
      rewriter_begin_copying(r, UNROLL_PARTIAL, id, size))
    unroll_partially(r, id, range, u->factor);
}

static void unroll_loop(Unroller *u, OpId id, uint32_t depth) {
  enum { GUARD_OPS = 10 };
  Rewriter *r = &u->r;
  const Op *loop = ir_op(r->m, id);
  Extent trip = {.ops = 1}; // for the counter
  for (uint32_t i = 0; i < loop->region_count; i++)
    if (!extent_add_region(r->m, loop->regions[i], (uint32_t)u->size, &trip))
      return;
  Range range;
  bool is_for = loop->kind == OP_FOR;
  if (is_for && known_range(r->m, loop, &range))
    unroll_known(u, id, &range, trip.ops);
  else if (trip.ops * PEEL_COST <= u->size && nesting_fits(depth + 2, trip.height) &&
           rewriter_begin_copying(r, is_for ? PEEL_FOR : PEEL_WHILE, id, trip.ops + GUARD_OPS))
    (is_for ? peel_for : peel_while)(r, id);
}

static void unroll_region(void *context, RegionId region, uint32_t depth) {
  Unroller *u = context;
  FOR_OPS_SAFE(id, u->r.m, region)
    if (kind_has(ir_op(u->r.m, id)->kind, TRAIT_LOOP))
      unroll_loop(u, id, depth);
}

static bool run_unroll(PassRun *run) {
  Unroller u = {rewriter_new(run), run->options[OPTION_TRIPS].number,
                run->options[OPTION_FACTOR].number, run->options[OPTION_SIZE].number};
  rewriter_walk(&u.r, unroll_region, &u);
  return rewriter_finish(&u.r);
}

const Pass pass_unroll = {
    .name = "unroll",
    .summary = "Unrolls small loops whole or by a factor, or peels their first trip",
    .run = run_unroll,
    .options = options,
    .option_count = COUNT_OF(options),
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
