// The corners that a run of the source touches.
#include "harness/reduce/steps.h"
#include "harness/triage/traits.h"
#include "harness/triage/triage.h"
#include "src/analysis/call_graph.h"
#include "src/ir/scalar.h"

#include <math.h>

typedef struct Course {
  const Module *m;
  bool *has_run; // by op
  OpId last;
  bool saw_empty_loop;
} Course;

static void follow_step(void *context, OpId op) {
  Course *w = context;
  if (op >= ir_op_limit(w->m)) // the oracle has expanded a composite op into it
    return;
  w->saw_empty_loop |=
      w->last && ir_op(w->m, w->last)->kind == OP_FOR && op_parent(w->m, op) != w->last;
  w->has_run[op] = true;
  w->last = op;
}

static void add_course(Traits *traits, const Target *target, const Case *c) {
  const Module *m = c->module;
  Course course = {m, .has_run = ARENA_ZEROED(traits->lines.arena, bool, ir_op_limit(m))};
  OracleOptions options = {.fuel = FUEL_FOR_USERS_PROGRAMS / 100,
                           .watched = HAZARD_INT_OVERFLOW,
                           .observer = &(Observer){&course, .step = follow_step},
                           .poisoned = target->profile.poisoned};
  Outcome outcome;
  oracle_run(oracle_new(traits->lines.arena, c->module), c->inputs.at, &options, &outcome);
  if (course.saw_empty_loop)
    traits_add(traits, TRAIT_OF_RUN "a loop has no trip");
  if (outcome.hazards & HAZARD_INT_OVERFLOW)
    traits_add(traits, TRAIT_OF_RUN "an integer overflows");
  // Each region that runs comes to its terminator, whereas composite ops take no step.
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (!op_is_erased(m, id) && kind_has(ir_op(m, id)->kind, TRAIT_TERMINATOR) &&
        !course.has_run[id])
      traits_add(traits, TRAIT_DEAD_CODE);
}

static const char *const corner_names[] = {"0",
                                           "a negative number",
                                           "the least integer",
                                           "a huge integer",
                                           "more than 32 bits",
                                           "-0.0",
                                           "a NaN",
                                           "an empty array"};
typedef enum Corners {
  CORNER_ZERO = 1 << 0,
  CORNER_NEGATIVE = 1 << 1,
  CORNER_LEAST = 1 << 2,
  CORNER_HUGE = 1 << 3, // in the outer half of its type's range
  CORNER_WIDE = 1 << 4,
  CORNER_NEGATIVE_ZERO = 1 << 5,
  CORNER_NAN = 1 << 6,
  CORNER_EMPTY = 1 << 7,
} Corners;

static uint32_t corners_of_cell(Elem elem, uint64_t cell) {
  if (elem_is_float(elem)) {
    double x = cell_to_double(elem, cell);
    return isnan(x)     ? CORNER_NAN
           : x < 0      ? CORNER_NEGATIVE
           : x > 0      ? 0
           : signbit(x) ? CORNER_NEGATIVE_ZERO
                        : CORNER_ZERO;
  }
  if (!cell || elem_bits(elem) < 2)
    return cell ? 0 : CORNER_ZERO;
  int64_t x = (int64_t)cell;
  uint64_t size = x < 0 ? -cell : cell;
  return (x < 0 ? CORNER_NEGATIVE : 0) | (size >> (elem_bits(elem) - 1) ? CORNER_LEAST : 0) |
         (size >> (elem_bits(elem) - 2) ? CORNER_HUGE : 0) | (x != (int32_t)x ? CORNER_WIDE : 0);
}

static uint32_t corners_of(const Datum *datum) {
  uint32_t count = datum->kind == TYPE_SCALAR ? 1 : shape_cells(&datum->shape);
  uint32_t corners = count ? 0 : CORNER_EMPTY;
  for (uint32_t i = 0; i < count; i++)
    corners |= corners_of_cell(datum->elem, datum_element(datum, i).cell);
  return corners;
}

static uint32_t corners_of_constant(const Op *op, const Type *type) {
  uint32_t count = type->kind == TYPE_SCALAR ? 1 : type->cell_count;
  uint32_t corners = count ? 0 : CORNER_EMPTY;
  for (uint32_t i = 0; i < count; i++)
    corners |= corners_of_cell(type->elem, const_cells(op)[i]);
  return corners;
}

// By what each operand first held.
static void add_operands(Traits *traits, const Target *target, const Case *c) {
  const Module *m = c->module;
  Plan plan = {
      .arena = traits->lines.arena, .c = c, .judge = &(Judge){.profile = &target->profile}};
  plan_list_ops(&plan);
  plan_observe(&plan);
  for (uint32_t i = 0; i < plan.ops.count; i++) {
    const Op *op = ir_op(m, plan.ops.at[i]);
    uint32_t corners =
        op->kind == OP_CONST ? corners_of_constant(op, value_type(m, op->results[0])) : 0;
    for (uint32_t k = 0; k < op->operand_count; k++) {
      ValueId value = op->operands[k];
      const Op *maker = ir_op(m, value_op(m, value));
      if (value_op(m, value) && maker->kind == OP_CONST)
        corners |= corners_of_constant(maker, value_type(m, value));
      else if (plan.seen[value])
        corners |= corners_of(plan.seen[value]);
    }
    for (uint32_t k = 0; k < COUNT_OF(corner_names); k++)
      if (corners >> k & 1)
        traits_add(traits, TRAIT_OF_RUN "%s gets %s", op_table[op->kind].name, corner_names[k]);
  }
}

static void add_recursion(Traits *traits, const Module *m) {
  CallGraph graph = call_graph_new(traits->lines.arena, m);
  for (uint32_t i = 0; i < graph.bottom_up.count; i++) {
    const CallNode *node = &graph.nodes[graph.bottom_up.at[i]];
    if (node->recursive)
      traits_add(traits, "a recursion");
    if (i && node->component == graph.nodes[graph.bottom_up.at[i - 1]].component)
      traits_add(traits, "a recursion of several functions");
  }
}

void traits_add_run(Traits *traits, const Target *target, const Case *c, uint32_t input) {
  add_recursion(traits, c->module);
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    if (i != input && input < c->inputs.count)
      continue;
    Case single = *c;
    single.inputs = (InputVec){c->inputs.at + i, 1, 1};
    add_course(traits, target, &single);
    add_operands(traits, target, &single);
  }
}
