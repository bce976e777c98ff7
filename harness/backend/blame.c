// Blame in the back end. The stages of lowering are switched on one by one, and the reference
// interpreter runs each result. If it runs them all correctly, the VM is guilty.
//
// Symptoms vary from case to case, so they make poor signatures. Instead, prints are added all
// through the program, and the first that differs shows which op went wrong.
#include "harness/backend/backend.h"

#include "harness/backend/reference.h"
#include "oracle/compare.h"
#include "src/ir/build.h"
#include "src/ir/clone.h"
#include "src/vm/fold.h"

#include <stdio.h>

// A run may take FUEL_MULTIPLE times the fuel of the one that it is compared with, plus LEAST_FUEL.
enum { FUEL_MULTIPLE = 64, LEAST_FUEL = 200000, FUEL_PER_OP = 20000 };

typedef struct Inquiry {
  Checker *checker;
  const Module *m;
  const Input *inputs;
  uint32_t count;
  Outcome *expected;
  uint64_t fuel;
  // Of the last run that failed.
  StackFlaw flaw;
  const StackProgram *program;
  uint32_t input;
  Outcome actual;
} Inquiry;

typedef enum Engine { ENGINE_REFERENCE, ENGINE_VM, ENGINE_PORTABLE_VM, ENGINE_STRESSED_VM } Engine;

// Drops the inputs on which the oracle does not finish.
static Inquiry inquiry_new(Checker *checker, const Module *m, const Input *all, uint32_t count,
                           uint64_t fuel) {
  Input *inputs = ARENA_ARRAY(&checker->arena, Input, count);
  Inquiry q = {.checker = checker, .m = m, .inputs = inputs};
  q.expected = ARENA_ARRAY(&checker->arena, Outcome, count);
  watch_stage(checker->watch, "oracle", true);
  Oracle *oracle = oracle_new(&checker->arena, m);
  for (uint32_t i = 0; i < count; i++) {
    Outcome *outcome = &q.expected[q.count];
    oracle_run(oracle, &all[i], &(OracleOptions){.fuel = fuel}, outcome);
    if (outcome_finished(outcome)) {
      q.fuel = max_u64(q.fuel, FUEL_MULTIPLE * outcome->fuel_used + LEAST_FUEL);
      inputs[q.count++] = all[i];
    }
  }
  return q;
}

// Runs `q->program`.
static bool run_fails(Inquiry *q, Engine engine, const char *suspect) {
  Checker *checker = q->checker;
  watch_stage(checker->watch, suspect, false);
  Outcome *outcomes = ARENA_ARRAY(&checker->arena, Outcome, q->count);
  VmOptions options = {backend_fuel(q->fuel), engine == ENGINE_VM ? NULL : kernels_portable(),
                       engine == ENGINE_STRESSED_VM};
  if (engine != ENGINE_REFERENCE)
    vm_run(&checker->arena, &checker->scratch, q->program, &options, q->inputs, q->count, outcomes);
  for (q->input = 0; q->input < q->count; q->input++) {
    if (engine == ENGINE_REFERENCE)
      reference_run(&checker->arena, q->program, &q->inputs[q->input], q->fuel,
                    &outcomes[q->input]);
    q->actual = outcomes[q->input];
    if (!outcome_finished(&q->actual) ||
        outcomes_compare(&checker->scratch, &q->expected[q->input], &q->actual, NULL))
      return true;
  }
  return false;
}

static bool fails(Inquiry *q, uint32_t stages, Engine engine, const char *suspect) {
  q->program = backend_lower(q->checker, q->m, stages, &q->flaw);
  return q->flaw.rule || backend_constant_changes(&q->checker->arena, q->program) ||
         run_fails(q, engine, suspect);
}

static bool text_fails(Inquiry *q) {
  Diag diag;
  q->program = backend_read_back(q->checker, q->program, &diag);
  return !q->program || run_fails(q, ENGINE_REFERENCE, CULPRIT_STACK_TEXT);
}

// The trace of a probed program is made of pairs: a point's number, then a value.
typedef struct TracePoint {
  const char *what;
  OpKind kind;
  const Op *op; // of a point of a result
} TracePoint;

typedef struct Tracer {
  Module *m;
  VEC(TracePoint) points;
} Tracer;

static ValueId print_number(Tracer *tracer, Builder at, TracePoint point) {
  ValueId number = build_const(&at, ELEM_I64, tracer->points.count);
  VEC_PUSH(tracer->m->arena, &tracer->points, point);
  build_statement(&at, OP_PRINT, &number, 1);
  return number;
}

static void add_point(Tracer *tracer, Builder at, ValueId value, TracePoint point) {
  if (value && !type_has_cells(value_type(tracer->m, value)))
    return;
  ValueId number = print_number(tracer, at, point);
  build_statement(&at, OP_PRINT, value ? &value : &number, 1);
}

// A point after the op would keep it from being a tail call.
static bool is_in_tail(const Module *m, const Op *op) {
  return kind_has(op->kind, TRAIT_CALLS) && !ir_op(m, op->next)->next;
}

static void trace_region(Tracer *tracer, RegionId id, OpKind owner) {
  Module *m = tracer->m;
  const Region *region = ir_region(m, id);
  OpId first = region->first;
  add_point(tracer, builder_before(m, first), 0, (TracePoint){"the path through", owner, NULL});
  for (uint32_t i = 0; i < region->param_count; i++)
    add_point(tracer, builder_before(m, first), region->params[i],
              (TracePoint){"a value in", owner, NULL});
  for (OpId op_id = first, next = 0; op_id; op_id = next) {
    const Op *op = ir_op(m, op_id);
    next = op->next;
    for (uint32_t i = 0; i < op->operand_count; i++)
      add_point(tracer, builder_before(m, op_id), op->operands[i],
                (TracePoint){NULL, op->kind, NULL});
    if (kind_has(op->kind, TRAIT_ORDERED))
      print_number(tracer, builder_before(m, op_id), (TracePoint){"the trace of", op->kind, NULL});
    for (uint32_t i = 0; op->kind != OP_FUSED && i < op->region_count; i++)
      trace_region(tracer, op->regions[i], op->kind);
    if (!next || is_in_tail(m, op))
      continue;
    if (op->region_count)
      add_point(tracer, builder_before(m, next), 0,
                (TracePoint){"the path through", op->kind, NULL});
    for (uint32_t i = 0; i < op->result_count; i++)
      add_point(tracer, builder_before(m, next), op->results[i],
                (TracePoint){"the result of", op->kind, op});
    if (kind_has(op->kind, TRAIT_WRITES))
      add_point(tracer, builder_before(m, next), op->operands[0],
                (TracePoint){"the write of", op->kind, NULL});
  }
}

static bool entries_differ(Arena *scratch, TraceEntry *a, TraceEntry *b) {
  return outcomes_compare(scratch, &(Outcome){.trace = {a, 1, 1}}, &(Outcome){.trace = {b, 1, 1}},
                          NULL) != DIFFERENCE_NONE;
}

// Whether an element-wise op's own kernel gets it wrong. `result` is the entry with its true
// result, and those before it have its operands.
static bool kernel_is_wrong(Checker *checker, const Module *m, const Op *op, TraceEntry *result) {
  const uint64_t *operands[3];
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Datum *operand = (result - 2 * (op->operand_count - i))->value;
    operands[i] = operand->kind == TYPE_SCALAR ? &operand->cell : operand->cells;
  }
  Datum *folded = arena_copy(&checker->arena, result->value, sizeof(Datum));
  if (folded->kind != TYPE_SCALAR)
    folded = datum_array(&checker->arena, TYPE_TENSOR, folded->elem, &folded->shape);
  vm_fold(&checker->scratch, m, op, operands,
          folded->kind == TYPE_SCALAR ? &folded->cell : folded->cells);
  return entries_differ(&checker->scratch, result, &(TraceEntry){.value = folded});
}

static const char *first_wrong_step(const Inquiry *plain, uint32_t stages, Engine engine,
                                    const char *suspect) {
  Checker *checker = plain->checker;
  Tracer tracer = {.m = module_copy(&checker->arena, plain->m)};
  FOR_FUNCS(func, tracer.m)
    trace_region(&tracer, ir_func(tracer.m, func)->body, OP_CALL);
  Inquiry q = inquiry_new(checker, tracer.m, plain->inputs, plain->count, plain->fuel);
  if (!fails(&q, stages, engine, suspect) || q.flaw.rule || !outcome_finished(&q.actual))
    return "";
  const Outcome *expected = &q.expected[q.input];
  uint32_t at = 0, both = (uint32_t)min_u64(expected->trace.count, q.actual.trace.count);
  while (at < both &&
         !entries_differ(&checker->scratch, &expected->trace.at[at], &q.actual.trace.at[at]))
    at++;
  if (at == both || !tracer.points.count)
    return expected->end != q.actual.end ? "a trap" : "the outcome";
  const TracePoint *point = &tracer.points.at[expected->trace.at[at & ~1U].value->cell];
  // All of these share one loop, so the op matters only if its kernel is at fault.
  if (point->op && (point->kind == OP_FUSED ||
                    (op_table[point->kind].family == FAMILY_ELEMENTWISE &&
                     !kernel_is_wrong(checker, tracer.m, point->op, &expected->trace.at[at | 1]))))
    return "the result of an element-wise op";
  // To the VM, the values that control flow passes on are moved like any other.
  bool is_moved =
      engine != ENGINE_REFERENCE && at % 2 && op_table[point->kind].family == FAMILY_CONTROL;
  return point->what && !is_moved
             ? arena_printf(&checker->arena, "%s %s", point->what, op_table[point->kind].name)
             : "a value that was kept";
}

static void name(Failure *failure, const char *culprit, const char *signature) {
  snprintf(failure->culprit, sizeof failure->culprit, "%s", culprit);
  snprintf(failure->signature, sizeof failure->signature, "%s", signature);
}

// Allocation has a condition for each kind of storage. The wrong one is that of the kind whose
// variables must get stacks for the failure to go.
static void name_wrong_storage(Inquiry *q, const char *suspect, Failure *failure) {
  static const char *const kinds[] = {[STORAGE_NONE] = "a variable that is never read",
                                      [STORAGE_CONSTANT] = "a constant",
                                      [STORAGE_TEMPORARY] = "a temporary",
                                      [STORAGE_REGISTER] = "a register"};
  for (Storage storage = STORAGE_STACK; storage-- > 0;) {
    StackProgram *p = backend_lower(q->checker, q->m, STAGES_ALL, &q->flaw);
    for (Var *var = p->vars.at + 1; var != VEC_END(&p->vars); var++)
      var->storage = var->storage == storage ? STORAGE_STACK : var->storage;
    q->program = p;
    if (!backend_constant_changes(&q->checker->arena, p) &&
        !run_fails(q, ENGINE_REFERENCE, suspect))
      snprintf(failure->change, sizeof failure->change, "of %s", kinds[storage]);
  }
}

static void blame_vm(Inquiry *q, Failure *failure) {
  bool best_fails = fails(q, STAGES_ALL, ENGINE_VM, CULPRIT_VM);
  bool portable_fails = fails(q, STAGES_ALL, ENGINE_PORTABLE_VM, CULPRIT_VM);
  if (best_fails || portable_fails) {
    const char *step =
        first_wrong_step(q, STAGES_ALL, best_fails ? ENGINE_VM : ENGINE_PORTABLE_VM, CULPRIT_VM);
    const char *build = !best_fails      ? ", with the portable kernels only"
                        : portable_fails ? ""
                        : kernels_best(q->count) == kernels_avx2() ? ", with AVX2 only"
                                                                   : ", with AVX-512 only";
    name(failure, CULPRIT_VM, arena_printf(&q->checker->arena, "%s%s", step, build));
  } else if (fails(q, STAGES_ALL, ENGINE_STRESSED_VM, CULPRIT_VM)) {
    name(failure, CULPRIT_VM, "with collections and counted fuel");
  } else if (text_fails(q)) {
    name(failure, CULPRIT_STACK_TEXT, "");
  } else {
    // As when it reads memory that it has not written.
    name(failure, CULPRIT_VM, "not on every run");
  }
}

void backend_blame(Checker *checker, const Case *c, Failure *failure) {
  uint64_t fuel =
      LEAST_FUEL + 2 * checker->settings.source_fuel + (uint64_t)FUEL_PER_OP * c->module->op_count;
  Inquiry q = inquiry_new(checker, c->module, c->inputs.at, c->inputs.count, fuel);
  for (uint32_t stage = 0, stages = 0; stages != STAGES_ALL; stage = stage ? 2 * stage : 1) {
    const char *suspect = lower_stage_name(stage);
    stages |= stage;
    if (!fails(&q, stages, ENGINE_REFERENCE, suspect))
      continue;
    // A later stage can spoil any value at all, so where that shows says nothing about the bug.
    if (q.flaw.rule)
      backend_describe_flaw(&checker->arena, q.program, &q.flaw, suspect, failure);
    else
      name(failure, suspect, stage ? "" : first_wrong_step(&q, stages, ENGINE_REFERENCE, suspect));
    if (stage == STAGE_ALLOCATION && !q.flaw.rule)
      name_wrong_storage(&q, suspect, failure);
    return;
  }
  blame_vm(&q, failure);
}
