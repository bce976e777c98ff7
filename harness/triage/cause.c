#include "harness/triage/cause.h"

#include "harness/backend/backend.h"
#include "harness/gen/gen.h"
#include "harness/triage/blame.h"
#include "src/ir/build.h"
#include "src/ir/clone.h"
#include "src/ir/edit.h"

#include <stdio.h>

#define NAMED "in "
#define MOVES "the move logic"
#define SHUFFLE "shuffle"
#define EFFECTS (TRAIT_WRITES | TRAIT_ORDERED | TRAIT_TRAPS)

// One run of `shuffle` makes a given move in a small program about one time in eight.
enum { SHUFFLE_SEEDS = 96 };
enum { FRESH_INPUTS = 32 };

const RewriteFamily rewrite_families[] = {
    {"batch-mm", " batch-int-sum batch-float-sum ", "the batching of sums", false, SHUFFLE},
    {"batch-mm", " batch-shared-left batch-shared-right ", "the batching of a side", false, NULL},
    {"batch-mm", " gather-matmul ", MOVES, false, NULL},
    {"cond-motion", " move-out move-out-tuple move-out-read move-out-all-reduce ",
     "the hoisting from arms", true, NULL},
    {"cond-motion", " move-in move-in-read move-in-copy ", "the sinking into arms", true, NULL},
    {"cond-motion", " copy-shared-arm ", NULL, false, "inline"},
    {"const-pool", " hoist-constant hoist-buffer ", "the hoisting of constants", false, NULL},
    {"const-pool", " merge-constant merge-buffer ", "the pooling of constants", false, "cse"},
    {"const-prop", " fold-elementwise fold-array fold-all-reduce call-result ", NULL, false, ""},
    {"const-prop", " read-buffer read-ref read-list ", "the folding of reads", false, NULL},
    {"const-prop", " known-if known-switch known-match ", "the choice of an arm", false, NULL},
    {"const-prop", " for-no-trip for-one-trip loop-result ", "the evaluation of loops", false, ""},
    {"cse",
     " constant pure-op commuted-op view read allocation trapping-op all-reduce call apply branch"
     " loop fused-region ",
     "the merging of twins", true, NULL},
    {"dce", " pure-op allocation call closure branch loop ", "the removal of ops", true, NULL},
    {"dce", " buffer-write ref-write list-write ", "the removal of writes", false, NULL},
    {"dce", " carried-value forwarded-value ", "the removal of carried values", false, NULL},
    {"dce", " sink-value sink-read ", "the sinking to a use", true, SHUFFLE},
    {"dce", " inline-closure ", NULL, false, "inline"},
    {"fuse", " fuse-producer fuse-shared-producer fuse-carrying fuse-into-concat merge-regions ",
     "the growing of fused regions", false, SHUFFLE},
    {"inline", " inline-call inline-recursive inline-closure ", "the copying of a callee", false,
     NULL},
    {"licm",
     " hoist-constant hoist-pure-op hoist-read hoist-allocation hoist-call hoist-region-op"
     " hoist-out-of-branch hoist-from-first-trip ",
     "the hoisting from loops", true, SHUFFLE},
    {"outline", " outline-producer outline-shared-producer outline-carrying ",
     "the growing of outlined functions", false, SHUFFLE},
    {SHUFFLE, " move-up move-down carry-up carry-down split-up split-down ", MOVES, false, NULL},
    {"simplify", " forward-buffer forward-ref forward-list ", "the forwarding of writes", false,
     NULL},
    {"simplify", " merge-constants ", NULL, false, ""},
    {"tuple-simplify", " split-branch-tuple split-loop-tuple ", "the splitting of tuples", false,
     NULL},
    {"unroll", " unroll-full ", NULL, false, "const-prop"},
    {0},
};

static const RewriteFamily *family_of(const Failure *failure) {
  char word[sizeof failure->rewrite + 2];
  snprintf(word, sizeof word, " %s ", failure->rewrite);
  for (const RewriteFamily *family = rewrite_families; family->pass; family++)
    if (strcmp(family->pass, failure->culprit) == 0 && strstr(family->rewrites, word))
      return family;
  return NULL;
}

bool cause_is_named(const Failure *failure) {
  return strncmp(failure->change, NAMED, strlen(NAMED)) == 0;
}

bool cause_needs_reduction(const Failure *blamed) {
  const RewriteFamily *family = family_of(blamed);
  if (family && (family->takes_any_op || family->relative))
    return true;
  return *blamed->change && !(family && family->code);
}

static bool has_trait(const Module *m, uint32_t traits) {
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (!op_is_erased(m, id) && kind_has(ir_op(m, id)->kind, traits))
      return true;
  return false;
}

// A write may only prepare a value or show one. Then the same rewrite still fails when fresh inputs
// and prints do that.
static bool needs_write(Checker *checker, const Case *reduced, const Failure *failure,
                        Arena *arena) {
  if (failure->kind == FAILURE_INVALID_IR || !has_trait(reduced->module, TRAIT_WRITES))
    return false;
  Case c = case_copy(arena, reduced);
  Module *m = c.module;
  for (OpId id = 1, limit = ir_op_limit(m); id < limit; id++) {
    const Op *op = ir_op(m, id);
    if (op_is_erased(m, id) || !kind_has(op->kind, TRAIT_WRITES))
      continue;
    Builder at = builder_before(m, id);
    for (uint32_t i = 0; i < op->operand_count; i++)
      if (type_has_cells(value_type(m, op->operands[i])))
        build_statement(&at, OP_PRINT, &op->operands[i], 1);
    op_erase(m, id);
  }
  Rng rng = rng_seeded(0);
  gen_inputs(&c, &rng, &checker->target->profile, FRESH_INPUTS);
  Failure other;
  return !check_isolated(checker, &c, arena, &other, NULL) ||
         !blame_builtin(checker, &c, failure->rate, &other).reproduced ||
         strcmp(other.culprit, failure->culprit) != 0 ||
         strcmp(other.rewrite, failure->rewrite) != 0;
}

// Whether an op of that kind may run this one. A reduced case has few calls, so any may run any
// closure, and any function but the entry.
static bool may_run(const Module *m, OpKind kind, OpId op) {
  for (OpId around = op; around; around = op_parent(m, around)) {
    OpKind its = ir_op(m, around)->kind;
    if (its == kind || (its == OP_CLOSURE && kind_has(kind, TRAIT_CALLS)))
      return true;
  }
  return kind_has(kind, TRAIT_CALLS) && region_func(m, ir_op(m, op)->parent) != module_main(m);
}

static bool has_effect(const Module *m, OpKind kind) {
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (!op_is_erased(m, id) && kind_has(ir_op(m, id)->kind, EFFECTS) && may_run(m, kind, id))
      return true;
  return false;
}

// Which question a rewrite of any op got wrong. All that a reduced case holds is needed.
static const char *question_of(const Module *m, bool writes, OpKind rewritten,
                               const Failure *failure) {
  if (failure->kind == FAILURE_INVALID_IR)
    return strstr(failure->detail, "not defined before it") ? ", out of scope" : "";
  bool is_known = rewritten < OP_KIND_COUNT;
  bool only_reads = is_known && kind_has(rewritten, TRAIT_READS) &&
                    !kind_has(rewritten, TRAIT_WRITES | TRAIT_ORDERED);
  if (is_known && !(only_reads && writes) && has_effect(m, rewritten))
    return ", of an op with effects";
  if (writes)
    return ", past a write";
  return strstr(failure->detail, "storage") ? ", of shared storage" : "";
}

// Tests the case with `pass` in place of the guilty one, which is the last.
static bool fails_alike_under(Checker *checker, Case *c, const char *pass, Arena *arena,
                              const Failure *failure, Failure *other) {
  WordVec items = pipeline_split(arena, c->passes);
  VEC_LAST(&items) = (Word){pass, strlen(pass)};
  c->passes = pipeline_join(arena, items.at, items.count - !*pass);
  return check_isolated(checker, c, arena, other, NULL) && other->kind == failure->kind &&
         blame_builtin(checker, c, failure->rate, other).reproduced;
}

// A reduced case has no room for a second bug. So if it also fails under a pass that shares a
// helper with the guilty one, the mistake lies in that helper.
static bool name_by_relative(Checker *checker, const Case *c, const char *relative, Arena *arena,
                             Failure *failure) {
  bool is_random = strcmp(relative, SHUFFLE) == 0;
  checker->settings.skip_backend = *relative;
  for (uint32_t seed = 0; seed < (is_random ? SHUFFLE_SEEDS : 1); seed++) {
    Case tried = *c;
    Failure other;
    const char *pass = is_random ? arena_printf(arena, SHUFFLE "{seed=%u}", seed) : relative;
    if (!fails_alike_under(checker, &tried, pass, arena, failure, &other))
      continue;
    cause_name(checker, &tried, &other);
    if (cause_is_named(&other))
      memcpy(failure->change, other.change, sizeof failure->change);
    return cause_is_named(&other);
  }
  return false;
}

static void name_in_pass(Checker *checker, const Case *reduced, const RewriteFamily *family,
                         bool writes, Arena *arena, Failure *failure) {
  Origin origin = blame_builtin(checker, reduced, failure->rate, &(Failure){0});
  WordVec items = pipeline_split(arena, reduced->passes ? reduced->passes : "");
  if (!origin.reproduced || origin.step >= items.count)
    return;
  Case c = *reduced;
  c.passes = pipeline_join(arena, items.at, origin.step + 1);
  if (family->relative && name_by_relative(checker, &c, family->relative, arena, failure))
    return;
  if (family->code)
    snprintf(failure->change, sizeof failure->change, NAMED "%s%s", family->code,
             family->takes_any_op ? question_of(c.module, writes, origin.rewritten, failure) : "");
}

// Whether no other combiner in its place fails.
static bool needs_combiner(Checker *checker, const Case *c, OpId id, Arena *arena) {
  const Op *op = ir_op(c->module, id);
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++) {
    if (!kind_has(kind, TRAIT_COMBINER) || kind_has(kind, TRAIT_WIDE) || kind == op->attrs.combine)
      continue;
    Case other = *c;
    other.module = module_copy(arena, c->module);
    Attrs attrs = op->attrs;
    attrs.combine = kind;
    op_set_kind(other.module, id, op->kind, &attrs);
    Failure failure;
    if (check_isolated(checker, &other, arena, &failure, NULL) && !failure.ours)
      return false;
  }
  return true;
}

// The signature is the first step that went wrong, and after a comma the kernels that it needs.
static void name_in_vm(Checker *checker, const Case *reduced, Arena *arena, Failure *failure) {
  const char *step = arena_string(arena, failure->signature, strcspn(failure->signature, ","));
  const char *op = strstr(step, " of ");
  if (!op) {
    // A value that no op has just made may have been spoiled anywhere.
    bool is_telling = !strcmp(step, "a trap") || !strncmp(step, "with ", strlen("with "));
    snprintf(failure->change, sizeof failure->change, "%s",
             is_telling ? step : "loses a value or its path");
    return;
  }
  op += strlen(" of ");
  Case c = case_copy(arena, reduced);
  // From the end, since the ops before the wrong one may only prepare its operands.
  for (OpId id = ir_op_limit(c.module); --id > 0;) {
    const Op *each = ir_op(c.module, id);
    if (!op_is_erased(c.module, id) && op_table[each->kind].attrs & ATTR_COMBINE &&
        !strcmp(op_table[each->kind].name, op) && needs_combiner(checker, &c, id, arena))
      op = op_table[each->attrs.combine].name;
  }
  snprintf(failure->change, sizeof failure->change, NAMED "the code for %s", op);
}

// Lowering has code for each construct, and a mistake there spoils whichever value comes next.
static void name_in_lowering(const Module *m, Failure *failure) {
  const char *construct = has_trait(m, TRAIT_CALLS | TRAIT_DEFERRED) ? "a function"
                          : has_trait(m, TRAIT_LOOP)                 ? "a loop"
                          : has_trait(m, TRAIT_BRANCH)               ? "a branch"
                                                                     : NULL;
  if (construct)
    snprintf(failure->change, sizeof failure->change, "of %s", construct);
}

static bool is_later_stage(const char *culprit) {
  for (uint32_t stage = 1; stage & STAGES_ALL; stage *= 2)
    if (strcmp(culprit, lower_stage_name(stage)) == 0)
      return true;
  return false;
}

void cause_name(Checker *checker, const Case *reduced, Failure *failure) {
  if (failure->kind == FAILURE_CRASH || is_time_out(failure))
    return;
  Arena arena = {0};
  CheckSettings usual = checker->settings;
  Stats *stats = checker->stats;
  checker->stats = NULL;
  checker->settings.mode = CHECK_THOROUGH;
  checker->settings.skip_audit = true;
  const RewriteFamily *family = family_of(failure);
  bool writes = *failure->rewrite && (*failure->change || (family && family->takes_any_op)) &&
                needs_write(checker, reduced, failure, &arena);
  // Such a failure comes from moving or merging a read, whichever op that is.
  if (writes)
    failure->change[0] = 0;
  if (family)
    name_in_pass(checker, reduced, family, writes, &arena, failure);
  else if (strcmp(failure->culprit, CULPRIT_VM) == 0)
    name_in_vm(checker, reduced, &arena, failure);
  else if (strcmp(failure->culprit, lower_stage_name(0)) == 0)
    name_in_lowering(reduced->module, failure);
  else if (is_later_stage(failure->culprit) && failure->kind == FAILURE_INVALID_IR)
    // Which rule the verifier comes to first depends on the rest of the program.
    snprintf(failure->change, sizeof failure->change, "breaks the stack form");
  checker->settings = usual;
  checker->stats = stats;
  arena_destroy(&arena);
}
