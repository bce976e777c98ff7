// Regions, loops, calls, and the ops on tuples, lists, refs and sums.
#include "oracle/smt/machine.h"

// Regions, branches and calls nest on the C stack.
enum { MAX_DEPTH = 2 * MAX_NESTING + 500 };

typedef const Sym **Frame;

// A control op on its way. `step` counts its arms, or a loop's undecided trips.
typedef struct Progress {
  const Instruction *in;
  Frame frame;
  uint32_t step;
  TermId counter;
  const Sym **carried;
} Progress;

// The innermost running call of a body.
typedef struct Activation {
  TermId path;
  uint32_t undecided; // the calls around it that depended on the input
} Activation;

static bool run_arm(Machine *mc, const Arm *arm, Frame frame, const Sym **results);

static const Sym *operand(const Instruction *in, Frame frame, uint32_t i) {
  return frame[in->operands[i].slot];
}

static TermId scalar(const Instruction *in, Frame frame, uint32_t i) {
  return operand(in, frame, i)->cells[0];
}

static const Sym **operands_from(Machine *mc, const Instruction *in, Frame frame, uint32_t first) {
  const Sym **values = ARENA_ARRAY(mc->arena, const Sym *, in->operand_count - first);
  for (uint32_t i = first; i < in->operand_count; i++)
    values[i - first] = operand(in, frame, i);
  return values;
}

static void copy_values(const Sym **to, const Sym *const *from, uint32_t count) {
  memmove(to, from, count * sizeof(Sym *));
}

static uint32_t result_count(const Machine *mc, const Instruction *in) {
  return ir_op(mc->module, in->id)->result_count;
}

static uint32_t param_count(const Machine *mc, const Arm *arm) {
  return ir_region(mc->module, arm->region)->param_count;
}

static void descend(Machine *mc) {
  if (++mc->depth > MAX_DEPTH)
    terms_give_up(mc->terms, "calls and branches nest too deeply");
}

static bool branch(Machine *mc, TermId condition, Continuation *next, Progress progress,
                   const Sym **results) {
  descend(mc);
  bool goes_on =
      machine_branch(mc, condition, next, &progress, result_count(mc, progress.in), results);
  mc->depth--;
  return goes_on;
}

static bool choose_arm(Machine *mc, Progress p, const Sym **results);

static bool arm_or_next(Machine *mc, void *context, bool holds, const Sym **results) {
  Progress p = *(Progress *)context;
  if (!holds) {
    p.step++;
    return choose_arm(mc, p, results);
  }
  const Arm *arm = &p.in->arms[p.step];
  if (p.in->kind == OP_MATCH) {
    const Sym *fields = operand(p.in, p.frame, 0)->items[p.step];
    if (!fields)
      return false;
    copy_values(p.frame + arm->params, fields->items, fields->count);
  }
  return run_arm(mc, arm, p.frame, results);
}

static bool choose_arm(Machine *mc, Progress p, const Sym **results) {
  const Sym *selector = operand(p.in, p.frame, 0);
  TermId index = p.in->kind == OP_MATCH ? selector->head : selector->cells[0];
  uint64_t greatest = (uint64_t)(INT64_MAX >> spare_bits(term_elem(mc->terms, index)));
  for (;; p.step++) {
    TermId taken = p.step == p.in->arm_count - 1 ? TERM_TRUE
                   : p.in->kind == OP_IF         ? index
                   : p.step > greatest           ? TERM_FALSE
                                                 : term_is(mc->terms, index, p.step);
    if (taken != TERM_FALSE)
      return branch(mc, taken, arm_or_next, p, results);
  }
}

// Runs one trip, and tells when there is another.
static bool for_trip(Machine *mc, Progress *p, TermId *again) {
  Terms *t = mc->terms;
  const Arm *body = p->in->arms;
  p->frame[body->params] = sym_of_term(mc, p->counter);
  copy_values(p->frame + body->params + 1, p->carried, p->in->operand_count - 3);
  p->carried = ARENA_ARRAY(mc->arena, const Sym *, p->in->operand_count - 3);
  if (!run_arm(mc, body, p->frame, p->carried))
    return false;
  TermId next = term_op(t, OP_ADD, p->counter, scalar(p->in, p->frame, 2));
  TermId wrapped = term_op(t, OP_LT, next, p->counter);
  TermId below = term_op(t, OP_LT, next, scalar(p->in, p->frame, 1));
  machine_hazard_if(mc, HAZARD_LOOP_OVERFLOW, wrapped);
  *again = term_and(t, term_not(t, wrapped), below);
  p->counter = next;
  return true;
}

static bool while_test(Machine *mc, Progress *p, TermId *again) {
  const Arm *test = p->in->arms;
  const Sym **yielded = ARENA_ARRAY(mc->arena, const Sym *, 1 + result_count(mc, p->in));
  if (!run_arm(mc, test, p->frame, yielded))
    return false;
  *again = yielded[0]->cells[0];
  p->carried = yielded + 1;
  return true;
}

static bool while_trip(Machine *mc, Progress *p, TermId *again) {
  const Arm *test = &p->in->arms[0], *body = &p->in->arms[1];
  copy_values(p->frame + body->params, p->carried, param_count(mc, body));
  return run_arm(mc, body, p->frame, p->frame + test->params) && while_test(mc, p, again);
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
  while (again == TERM_TRUE)
    if (!(p.in->kind == OP_FOR ? for_trip : while_trip)(mc, &p, &again))
      return false;
  if (again != TERM_FALSE)
    return branch(mc, again, trip_or_end, p, results);
  copy_values(results, p.carried, result_count(mc, p.in));
  return true;
}

static bool run_for(Machine *mc, Progress p, const Sym **results) {
  Terms *t = mc->terms;
  TermId lower = scalar(p.in, p.frame, 0), upper = scalar(p.in, p.frame, 1);
  TermId zero = term_const(t, term_elem(t, lower), 0);
  TermId advances = term_op(t, OP_GT, scalar(p.in, p.frame, 2), zero);
  machine_hazard_if(mc, HAZARD_BAD_STEP, term_not(t, advances));
  if (mc->watched & HAZARD_LOOP_OVERFLOW) {
    TermId negative = term_op(t, OP_LT, term_op(t, OP_SUB, upper, lower), zero);
    machine_hazard_if(mc, HAZARD_LOOP_OVERFLOW,
                      term_op(t, OP_XOR, negative, term_op(t, OP_LT, upper, lower)));
  }
  p.counter = lower;
  p.carried = operands_from(mc, p.in, p.frame, 3);
  return loop_on(mc, p, term_and(t, advances, term_op(t, OP_LT, lower, upper)), results);
}

// `captured` is NULL for a function.
static bool call(Machine *mc, const Body *body, const Sym *captured, const Sym *const *arguments,
                 const Sym **results) {
  const Activation *outer = (Activation *)(uintptr_t)map_get(&mc->activations, (uintptr_t)body);
  Activation activation = {mc->path, outer ? outer->undecided + (outer->path != mc->path) : 0};
  if (activation.undecided > mc->bound)
    return machine_stop_at_bound(mc);
  terms_spend(mc->terms, body->slot_count / 16);
  Frame frame = ARENA_ARRAY(mc->arena, const Sym *, body->slot_count);
  copy_values(frame, arguments, param_count(mc, &body->arm));
  for (uint32_t i = 0; captured && i < captured->count; i++)
    frame[body->captures[i].inner] = captured->items[i];
  *map_slot(mc->arena, &mc->activations, (uintptr_t)body) = (uintptr_t)&activation;
  bool goes_on = run_arm(mc, &body->arm, frame, results);
  *map_slot(mc->arena, &mc->activations, (uintptr_t)body) = (uintptr_t)outer;
  return goes_on;
}

static bool choose_callee(Machine *mc, Progress p, const Sym **results);

static bool callee_or_next(Machine *mc, void *context, bool holds, const Sym **results) {
  Progress p = *(Progress *)context;
  if (!holds) {
    p.step++;
    return choose_callee(mc, p, results);
  }
  uint64_t address = term_choices(mc->terms, scalar(p.in, p.frame, 0))->at[p.step].cell;
  Location callee = mc->heap.at[address];
  const Sym **arguments = operands_from(mc, p.in, p.frame, 0);
  arguments[0] = sym_of_term(mc, term_i64(mc->terms, (int64_t)address));
  return call(mc, callee.body, callee.contents.held, arguments + !callee.body->takes_itself,
              results);
}

static bool choose_callee(Machine *mc, Progress p, const Sym **results) {
  const Choices *callees = term_choices(mc->terms, scalar(p.in, p.frame, 0));
  TermId taken = p.step == callees->count - 1 ? TERM_TRUE : callees->at[p.step].when;
  return branch(mc, taken, callee_or_next, p, results);
}

static const Sym *make_function(Machine *mc, const Body *body, Frame frame) {
  const Sym *captured = NULL;
  const Sym **items = sym_new_items(mc, 0, body->capture_count, &captured);
  for (uint32_t i = 0; i < body->capture_count; i++)
    items[i] = frame[body->captures[i].outer];
  return heap_new_object(mc, (Location){.contents.held = captured, .body = body});
}

static const Sym *compound(Machine *mc, TermId head, const Instruction *in, Frame frame) {
  const Sym *sym = NULL;
  const Sym **items = sym_new_items(mc, head, in->operand_count, &sym);
  for (uint32_t i = 0; i < in->operand_count; i++)
    items[i] = operand(in, frame, i);
  return sym;
}

// The contents of a list with `item` at `index`, which may be one past the greatest length.
static const Sym *with_item(Machine *mc, const Sym *list, TermId length, uint32_t count,
                            TermId index, const Sym *item) {
  const Sym *changed = NULL;
  const Sym **items = sym_new_items(mc, length, count, &changed);
  int64_t low = term_at(mc->terms, index)->low, high = term_at(mc->terms, index)->high;
  copy_values(items, list->items, list->count);
  for (int64_t i = low < 0 ? 0 : low; i <= high && i < count; i++)
    items[i] = sym_select(mc, term_is(mc->terms, index, (uint64_t)i), item, items[i]);
  return changed;
}

static bool run_list_op(Machine *mc, const Instruction *in, Frame frame, const Sym **result) {
  Terms *t = mc->terms;
  TermId address = scalar(in, frame, 0);
  const Sym *list = heap_read(mc, address).held;
  if (in->kind == OP_LIST_LEN) {
    *result = sym_of_term(mc, list->head);
    return true;
  }
  const Sym *item = operand(in, frame, in->operand_count - 1);
  if (in->kind == OP_LIST_APPEND) {
    TermId length = term_op(t, OP_ADD, list->head, term_i64(t, 1));
    uint32_t longest = min_u64(term_at(t, list->head)->high, list->count);
    list = with_item(mc, list, length, max_u64(longest + 1, list->count), list->head, item);
    heap_write(mc, address, (Contents){.held = list});
    return true;
  }
  TermId index = scalar(in, frame, 1);
  if (!machine_trap_if(mc, term_op(t, OP_UGE, index, list->head), END_LIST_INDEX, 0))
    return false;
  if (in->kind == OP_LIST_SET) {
    heap_write(mc, address,
               (Contents){.held = with_item(mc, list, list->head, list->count, index, item)});
    return true;
  }
  int64_t low = term_at(t, index)->low, high = term_at(t, index)->high;
  *result = NULL;
  for (int64_t i = high < list->count ? high : (int64_t)list->count - 1; i >= 0 && i >= low; i--)
    *result = sym_select(mc, term_is(t, index, (uint64_t)i), list->items[i], *result);
  return *result != NULL;
}

static bool run_data(Machine *mc, const Instruction *in, Frame frame, const Sym **result) {
  Terms *t = mc->terms;
  switch (in->kind) {
  case OP_TUPLE:
    *result = compound(mc, 0, in, frame);
    return true;
  case OP_PROJECT:
    *result = operand(in, frame, 0)->items[in->attrs->index];
    return true;
  case OP_CONSTRUCT: {
    uint64_t constructor = in->attrs->constructor;
    TermId head = term_i64(t, (int64_t)constructor);
    sym_new_items(mc, head, in->type->constructor_count, result)[constructor] =
        compound(mc, 0, in, frame);
    return true;
  }
  case OP_LIST:
  case OP_REF_NEW: {
    const Sym *held = in->kind == OP_LIST ? compound(mc, term_i64(t, in->operand_count), in, frame)
                                          : operand(in, frame, 0);
    *result = heap_new_object(mc, (Location){.contents.held = held});
    return true;
  }
  case OP_REF_READ:
    *result = heap_read(mc, scalar(in, frame, 0)).held;
    return true;
  case OP_REF_WRITE:
    heap_write(mc, scalar(in, frame, 0), (Contents){.held = operand(in, frame, 1)});
    return true;
  case OP_ASSERT:
    return machine_trap_if(mc, term_not(t, scalar(in, frame, 0)), END_ASSERT, in->attrs->code);
  default:
    return run_list_op(mc, in, frame, result);
  }
}

static void note_switch_range(Machine *mc, const Instruction *in, TermId index) {
  Terms *t = mc->terms;
  TermId wide = term_convert(t, OP_CONVERT, ELEM_I64, index);
  machine_hazard_if(mc, HAZARD_SWITCH_RANGE, term_op(t, OP_UGE, wide, term_i64(t, in->arm_count)));
}

static bool run_op(Machine *mc, const Instruction *in, Frame frame) {
  const Sym **results = frame + in->result;
  Progress progress = {.in = in, .frame = frame};
  TermId again = 0;
  terms_spend(mc->terms, 1);
  switch (in->kind) {
  case OP_SWITCH:
    note_switch_range(mc, in, scalar(in, frame, 0));
    return choose_arm(mc, progress, results);
  case OP_IF:
  case OP_MATCH:
    return choose_arm(mc, progress, results);
  case OP_FOR:
    return run_for(mc, progress, results);
  case OP_WHILE:
    copy_values(frame + in->arms->params, operands_from(mc, in, frame, 0), in->operand_count);
    return while_test(mc, &progress, &again) && loop_on(mc, progress, again, results);
  case OP_FUSED:
    return run_arm(mc, in->arms, frame, results);
  case OP_CALL:
    return call(mc, in->body, NULL, operands_from(mc, in, frame, 0), results);
  case OP_APPLY:
    return choose_callee(mc, progress, results);
  case OP_FUNC_REF:
    *results = make_function(mc, ((const Closure *)(uintptr_t)in->constant)->body, frame);
    return true;
  case OP_CLOSURE:
    *results = make_function(mc, in->body, frame);
    return true;
  default:
    if (in->action == ACTION_DATA)
      return run_data(mc, in, frame, results);
    return machine_run_cells(mc, ir_op(mc->module, in->id), operands_from(mc, in, frame, 0),
                             results);
  }
}

static bool run_arm(Machine *mc, const Arm *arm, Frame frame, const Sym **results) {
  const Instruction *in = arm->first;
  terms_spend(mc->terms, 1);
  descend(mc);
  while (in->next && run_op(mc, in, frame))
    in = in->next;
  mc->depth--;
  for (uint32_t i = 0; !in->next && i < in->operand_count; i++)
    results[i] = operand(in, frame, i);
  return !in->next;
}

const Sym *machine_run(Machine *mc) {
  const Module *m = mc->module;
  const Sym *tuple = NULL;
  const Sym **results = sym_new_items(mc, 0, ir_func(m, module_main(m))->result_count, &tuple);
  return call(mc, oracle_new(mc->arena, m)->main, NULL, mc->arguments->items, results) ? tuple
                                                                                       : NULL;
}
