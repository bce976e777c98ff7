// Branches, loops and calls.
#include "oracle/smt/machine.h"

// A control op on its way. `step` counts its arms, or a loop's undecided trips.
typedef struct Progress {
  const Site *site;
  uint32_t step;
  TermId selector, counter;
  const Sym **carried;
  ParallelLoop *parallel; // if the op is one
} Progress;

// The innermost running call of a body.
typedef struct Activation {
  TermId path;
  uint32_t undecided; // the calls around it that depended on the input
} Activation;

static bool branch(Machine *mc, TermId condition, Continuation *next, Progress progress,
                   const Sym **results) {
  return machine_branch(mc, condition, next, &progress, progress.site->op->result_count, results);
}

static bool choose_arm(Machine *mc, Progress p, const Sym **results);

static bool arm_or_next(Machine *mc, void *context, bool holds, const Sym **results) {
  Progress p = *(Progress *)context;
  const Site *s = p.site;
  if (!holds) {
    p.step++;
    return choose_arm(mc, p, results);
  }
  if (s->op->kind == OP_MATCH) {
    const Sym *fields = s->operands[0]->items[p.step];
    if (!fields)
      return false;
    frame_set_params(mc, s->frame, s->op->regions[p.step], 0, fields->items);
  }
  return machine_run_region(mc, s->op->regions[p.step], s->frame, results);
}

static bool choose_arm(Machine *mc, Progress p, const Sym **results) {
  const Op *op = p.site->op;
  for (;; p.step++) {
    TermId taken = p.step == op->region_count - 1 ? TERM_TRUE
                   : op->kind == OP_IF            ? p.selector
                   : p.step > int_greatest(term_elem(mc->terms, p.selector))
                       ? TERM_FALSE
                       : term_is(mc->terms, p.selector, p.step);
    if (taken != TERM_FALSE)
      return branch(mc, taken, arm_or_next, p, results);
  }
}

static bool run_branch(const Site *s) {
  Terms *t = s->t;
  const Sym *operand = s->operands[0];
  TermId selector = s->op->kind == OP_MATCH ? operand->head : machine_use(s->mc, operand->cells[0]);
  if (s->op->kind == OP_SWITCH)
    machine_hazard_if(s->mc, HAZARD_SWITCH_RANGE,
                      term_op(t, OP_UGE, term_convert(t, OP_CONVERT, ELEM_I64, selector),
                              term_i64(t, s->op->region_count)));
  return s->mc->undefined != TERM_TRUE &&
         choose_arm(s->mc, (Progress){s, .selector = selector}, s->results);
}

static bool run_for_body(Machine *mc, Progress *p) {
  const Site *s = p->site;
  RegionId body = s->op->regions[0];
  Cell counter = cell_of(p->counter);
  counter.storage = s->operands[0]->cells[0].storage;
  *frame_place(mc, s->frame, ir_region(mc->module, body)->params[0]) = sym_of_cell(s->t, counter);
  frame_set_params(mc, s->frame, body, 1, p->carried);
  p->carried = ARENA_ARRAY(mc->arena, const Sym *, s->op->result_count);
  if (p->parallel)
    p->parallel->iteration++;
  return machine_run_region(mc, body, s->frame, p->carried);
}

// Runs one trip, and tells when there is another.
static bool for_trip(Machine *mc, Progress *p, TermId *again) {
  Terms *t = mc->terms;
  if (!run_for_body(mc, p))
    return false;
  TermId next = term_op(t, OP_ADD, p->counter, sym_term(p->site->operands[2]));
  TermId wrapped = term_op(t, OP_LT, next, p->counter);
  TermId below = term_op(t, OP_LT, next, sym_term(p->site->operands[1]));
  machine_hazard_if(mc, HAZARD_LOOP_OVERFLOW, wrapped);
  *again = term_and(t, term_not(t, wrapped), below);
  p->counter = next;
  return true;
}

static bool while_test(Machine *mc, Progress *p, TermId *again) {
  const Site *s = p->site;
  const Sym **yielded = ARENA_ARRAY(mc->arena, const Sym *, 1 + s->op->result_count);
  frame_set_params(mc, s->frame, s->op->regions[0], 0, p->carried);
  if (!machine_run_region(mc, s->op->regions[0], s->frame, yielded))
    return false;
  *again = machine_use(mc, yielded[0]->cells[0]);
  p->carried = yielded + 1;
  return mc->undefined != TERM_TRUE;
}

static bool while_trip(Machine *mc, Progress *p, TermId *again) {
  const Site *s = p->site;
  frame_set_params(mc, s->frame, s->op->regions[1], 0, p->carried);
  p->carried = ARENA_ARRAY(mc->arena, const Sym *, s->op->operand_count);
  return machine_run_region(mc, s->op->regions[1], s->frame, p->carried) &&
         while_test(mc, p, again);
}

static bool loop_on(Machine *mc, Progress p, TermId again, const Sym **results);

static bool trip_or_end(Machine *mc, void *context, bool holds, const Sym **results) {
  Progress p = *(Progress *)context;
  if (holds && p.step++ == mc->bound)
    return machine_stop_at_bound(mc);
  return loop_on(mc, p, holds ? TERM_TRUE : TERM_FALSE, results);
}

// Trips that every input makes do not count toward the bound.
static bool loop_on(Machine *mc, Progress p, TermId again, const Sym **results) {
  const Op *op = p.site->op;
  for (uint32_t trips = 0; again == TERM_TRUE; trips++) {
    if (p.step && trips > MAX_FREE_TRIPS)
      return machine_stop_at_bound(mc);
    if (!(op->kind == OP_FOR ? for_trip : while_trip)(mc, &p, &again))
      return false;
  }
  if (again != TERM_FALSE)
    return branch(mc, again, trip_or_end, p, results);
  copy_values(results, p.carried, op->result_count);
  return true;
}

static bool run_for(const Site *s) {
  Machine *mc = s->mc;
  Terms *t = s->t;
  TermId lower = machine_use(mc, s->operands[0]->cells[0]);
  TermId upper = machine_use(mc, s->operands[1]->cells[0]);
  TermId zero = term_const(t, term_elem(t, lower), 0);
  TermId advances = term_op(t, OP_GT, machine_use(mc, s->operands[2]->cells[0]), zero);
  machine_hazard_if(mc, HAZARD_BAD_STEP, term_not(t, advances));
  if (mc->watched & HAZARD_LOOP_OVERFLOW) {
    TermId negative = term_op(t, OP_LT, term_op(t, OP_SUB, upper, lower), zero);
    machine_undefined_if(mc, term_op(t, OP_XOR, negative, term_op(t, OP_LT, upper, lower)));
  }
  if (mc->undefined == TERM_TRUE)
    return false;
  ParallelLoop loop = {.outer = mc->parallel};
  Progress p = {s, .counter = lower, .carried = s->operands + 3};
  if (s->op->attrs.flags & FLAG_PARALLEL)
    mc->parallel = p.parallel = &loop;
  bool goes_on = loop_on(mc, p, term_and(t, advances, term_op(t, OP_LT, lower, upper)), s->results);
  mc->parallel = loop.outer;
  return goes_on;
}

static bool run_while(const Site *s) {
  Progress p = {s, .carried = s->operands};
  TermId again = 0;
  return while_test(s->mc, &p, &again) && loop_on(s->mc, p, again, s->results);
}

bool machine_call(Machine *mc, RegionId body, const Map *captured, const Sym *const *arguments,
                  const Sym **results) {
  const Activation *outer = (Activation *)(uintptr_t)map_get(&mc->activations, body);
  Activation activation = {mc->path, outer ? outer->undecided + (outer->path != mc->path) : 0};
  if (activation.undecided > mc->bound)
    return machine_stop_at_bound(mc);
  Extent extent = mc->program->extents[body];
  terms_spend(mc->terms, extent.count / 16);
  Frame frame = {extent, ARENA_ARRAY(mc->arena, const Sym *, extent.count), captured};
  frame_set_params(mc, &frame, body, 0, arguments);
  *map_slot(mc->arena, &mc->activations, body) = (uintptr_t)&activation;
  bool goes_on = machine_run_scope(mc, body, &frame, results);
  *map_slot(mc->arena, &mc->activations, body) = (uintptr_t)outer;
  return goes_on;
}

static bool choose_callee(Machine *mc, Progress p, const Sym **results);

static bool callee_or_next(Machine *mc, void *context, bool holds, const Sym **results) {
  Progress p = *(Progress *)context;
  if (!holds) {
    p.step++;
    return choose_callee(mc, p, results);
  }
  const Site *s = p.site;
  uint64_t slot = term_choices(s->t, p.selector).at[p.step].cell;
  const Slot callee = mc->heap.slots.at[slot];
  // A closure's first parameter is itself.
  s->operands[0] = sym_of_term(s->t, term_i64(s->t, (int64_t)slot));
  const Map *captured = callee.captured;
  return machine_call(mc, callee.region, captured, s->operands + !captured, results);
}

static bool choose_callee(Machine *mc, Progress p, const Sym **results) {
  const Choices callees = term_choices(mc->terms, p.selector);
  TermId taken = p.step == callees.count - 1 ? TERM_TRUE : callees.at[p.step].when;
  return branch(mc, taken, callee_or_next, p, results);
}

static bool give_function(const Site *s, RegionId body, const Map *captured) {
  uint32_t slot = heap_add(s->mc, (Slot){.captured = captured, .region = body});
  s->results[0] = sym_of_term(s->t, term_i64(s->t, slot));
  return true;
}

static RegionId callee_body(const Site *s) {
  return ir_func(s->mc->module, (FuncId)s->op->attrs.callee)->body;
}

bool machine_run_control_op(const Site *s) {
  const Op *op = s->op;
  switch (op->kind) {
  case OP_IF:
  case OP_SWITCH:
  case OP_MATCH:
    return run_branch(s);
  case OP_FOR:
    return run_for(s);
  case OP_WHILE:
    return run_while(s);
  case OP_BLOCKS:
    return machine_run_blocks(s);
  case OP_FUSED:
    return machine_run_region(s->mc, op->regions[0], s->frame, s->results);
  case OP_SCOPE:
    return machine_run_scope(s->mc, op->regions[0], s->frame, s->results);
  case OP_CALL:
    return machine_call(s->mc, callee_body(s), NULL, s->operands, s->results);
  case OP_APPLY:
    return choose_callee(s->mc, (Progress){s, .selector = sym_term(s->operands[0])}, s->results);
  case OP_FUNC_REF:
    return give_function(s, callee_body(s), NULL);
  case OP_CLOSURE:
    return give_function(s, op->regions[0], frame_capture(s->mc, s->frame, op->regions[0]));
  default:
    terms_decline(s->t, op->kind);
  }
}
