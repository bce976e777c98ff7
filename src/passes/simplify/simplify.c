// The walk of simplify: once through the program, in order, so that each rule meets operands that
// are simple already. On the way it knows the conditions of the enclosing ifs and earlier asserts.
#include "src/passes/simplify/simplify.h"

#include "src/passes/builtin.h"

static const char *const rewrites[] = {
#define X(id, name) name,
    SIMPLIFY_REWRITES(X)
#undef X
};
_Static_assert(COUNT_OF(rewrites) <= MAX_REWRITES, "the counts have room for every rewrite");

// Rules that step along a chain of producers would otherwise take quadratic time.
enum { MAX_STEPS_PER_OP = 8 };

enum { UNKNOWN, KNOWN_FALSE, KNOWN_TRUE };

typedef struct Simplifier {
  Rewriter r;
  uint8_t *truth; // for each value that the program started with
  uint32_t truth_limit;
  IdVec known; // the values whose truth is known here
  IdVec postponed;
} Simplifier;

static uint8_t truth_of(const Simplifier *s, ValueId value) {
  return value < s->truth_limit ? s->truth[value] : UNKNOWN;
}

static void assume(Simplifier *s, ValueId condition, bool holds) {
  if (condition >= s->truth_limit || s->truth[condition] ||
      value_op_if(s->r.m, condition, OP_CONST))
    return;
  s->truth[condition] = holds ? KNOWN_TRUE : KNOWN_FALSE;
  VEC_PUSH(s->r.scratch, &s->known, condition);
}

static void substitute_known_conditions(Simplifier *s, OpId id) {
  const Op *op = ir_op(s->r.m, id);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    uint8_t truth = truth_of(s, op->operands[i]);
    if (truth && rewriter_begin(&s->r, KNOWN_CONDITION, id))
      op_set_operand(s->r.m, id, i,
                     simplify_build_splat(s->r.m, id, ELEM_BOOL, truth == KNOWN_TRUE));
  }
}

static bool take_known_arm(Simplifier *s, OpId id) {
  const Op *op = ir_op(s->r.m, id);
  uint8_t truth = op->kind == OP_IF ? truth_of(s, op->operands[0]) : UNKNOWN;
  if (!truth || !rewriter_begin(&s->r, KNOWN_ARM, id))
    return false;
  op_replace_by_region(s->r.m, id, op->regions[truth == KNOWN_TRUE ? 0 : 1], NULL);
  return true;
}

static bool simplify_plain_op(Rewriter *r, OpId id) {
  const OpInfo *info = &op_table[ir_op(r->m, id)->kind];
  switch (info->rule) {
  case RULE_CONST:
  case RULE_TERMINATOR:
    return false;
  case RULE_UNARY:
    return simplify_unary(r, id);
  case RULE_BINARY:
    return simplify_binary(r, id);
  case RULE_COMPARE:
    return simplify_compare(r, id);
  case RULE_SELECT:
    return simplify_select(r, id);
  case RULE_CONVERT:
    return simplify_convert(r, id);
  default:
    return info->family == FAMILY_ARRAY ? simplify_array(r, id) : simplify_memory(r, id);
  }
}

static void simplify_region(Simplifier *s, RegionId region);

// Returns the op to go on with.
static OpId simplify_control(Simplifier *s, OpId id) {
  const Module *m = s->r.m;
  const Op *op = ir_op(m, id);
  OpId previous = op->previous;
  RegionId region = op->parent;
  // Dissolving an op before its regions are visited moves each op only once, at any nesting.
  while (take_known_arm(s, id) || simplify_control_early(&s->r, id))
    if (op_is_erased(m, id))
      return previous ? ir_op(m, previous)->next : ir_region(m, region)->first;
  if (op->kind == OP_FUSED)
    return op->next;
  for (uint32_t i = 0; i < op->region_count; i++) {
    uint32_t known_outside = s->known.count;
    if (op->kind == OP_IF)
      assume(s, op->operands[0], i == 0);
    simplify_region(s, op->regions[i]);
    while (s->known.count > known_outside)
      s->truth[VEC_POP(&s->known)] = UNKNOWN;
  }
  simplify_control_late(&s->r, id, &s->postponed);
  return op->next;
}

static void simplify_region(Simplifier *s, RegionId region) {
  const Module *m = s->r.m;
  for (OpId id = ir_region(m, region)->first; id;) {
    const Op *op = ir_op(m, id);
    if (op->region_count) {
      id = simplify_control(s, id);
      continue;
    }
    if (s->known.count)
      substitute_known_conditions(s, id);
    if (op->kind == OP_ASSERT)
      assume(s, op->operands[0], true);
    for (uint32_t step = 0; step < MAX_STEPS_PER_OP; step++)
      if (!simplify_plain_op(&s->r, id) || op_is_erased(m, id))
        break;
    id = op->next;
  }
}

static bool run_simplify(PassRun *run) {
  Simplifier s = {.r = rewriter_new(run), .truth_limit = ir_value_limit(run->module)};
  s.truth = ARENA_ZEROED(run->scratch, uint8_t, s.truth_limit);
  FOR_FUNCS(func, run->module) {
    if (!ir_func(run->module, func)->opaque)
      simplify_region(&s, ir_func(run->module, func)->body);
    s.known.count = 0;
  }
  while (s.postponed.count) {
    OpId loop = VEC_POP(&s.postponed);
    if (!op_is_erased(run->module, loop))
      simplify_flows(&s.r, loop, NULL);
  }
  return rewriter_finish(&s.r);
}

const Pass pass_simplify = {
    .name = "simplify",
    .summary = "Applies exact peepholes to arithmetic, arrays, views, memory, branches and loops",
    .run = run_simplify,
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
