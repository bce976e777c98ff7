#include "harness/triage/identity.h"

#include "harness/backend/backend.h"
#include "harness/triage/cause.h"
#include "harness/triage/change.h"
#include "harness/triage/outline.h"
#include "harness/triage/traits.h"
#include "harness/triage/upstream.h"

#include <signal.h>
#include <stdio.h>

static uint64_t hash_of(uint64_t hash, const char *first, const char *second, const char *third) {
  const char *parts[] = {first, second, third};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    hash = hash_add(hash, hash_bytes(parts[i], strlen(parts[i])));
  return hash;
}

static const char *owner_of(const Failure *failure) {
  return failure->shared ? "" : failure->culprit;
}

// A transformed program that does not end is one more wrong result, unlike a pass that does not.
static FailureKind symptom_of(const Failure *failure) {
  return failure->kind == FAILURE_HANG && failure->input != NO_INPUT ? FAILURE_WRONG_RESULT
                                                                     : failure->kind;
}

uint64_t identity_former_fingerprint(const Failure *failure) {
  const char *rewrite = failure->is_pattern ? "" : failure->rewrite;
  // One wrong rewrite may give a wrong result, invalid IR or an endless program, by turns.
  return hash_of(*rewrite ? FAILURE_NONE : failure->kind, owner_of(failure), rewrite,
                 failure->signature);
}

uint64_t identity_fingerprint(const Failure *failure) {
  uint64_t start = hash_add(IDENTITY_SCHEME, symptom_of(failure));
  if (*failure->known)
    return hash_of(IDENTITY_SCHEME, "", "", failure->known);
  if (cause_is_named(failure))
    return hash_of(start, "", "", failure->change);
  // The VM crashes on values that went wrong earlier, so one bug shows in dozens of places.
  if (failure->kind == FAILURE_CRASH && strcmp(failure->culprit, CULPRIT_VM) == 0)
    return hash_of(FAILURE_CRASH, CULPRIT_VM, "", "");
  // Many passes may apply one pattern.
  if (failure->is_pattern)
    return hash_of(start, "", failure->rewrite,
                   failure->kind == FAILURE_INVALID_IR ? failure->signature : failure->change);
  // The symptoms of one wrong result vary with the program.
  if (*failure->change || (*failure->rewrite && !*failure->signature))
    return hash_of(start, owner_of(failure), failure->rewrite, failure->change);
  // In scheme 1 this stood for each wrong result of the pass, so accepting it would accept them
  // all.
  if (failure->kind == FAILURE_WRONG_RESULT && !*failure->rewrite && !*failure->signature)
    return hash_of(start, owner_of(failure), "", "");
  return identity_former_fingerprint(failure);
}

static bool is_pass(const Target *target, const char *name) {
  return registry_find(&target->registry, (Word){name, strlen(name)}, NULL) >= 0;
}

bool identity_needs_reduction(const Target *target, const Failure *blamed) {
  if (symptom_of(blamed) != FAILURE_WRONG_RESULT || blamed->ours ||
      strcmp(blamed->culprit, CULPRIT_EXPECTATION) == 0)
    return false;
  return !target->class->traces_passes ||
         (*blamed->rewrite ? cause_needs_reduction(blamed) : is_pass(target, blamed->culprit));
}

// Damaged memory ends a process wherever it is next used.
static bool is_bad_access(const Failure *crash) {
  const char *name = strsignal(SIGSEGV);
  return strncmp(crash->signature, name, strlen(name)) == 0;
}

bool identity_may_be_late(const Target *target, const Failure *failure) {
  if (!target->class->traces_passes || failure->ours ||
      strcmp(failure->culprit, CULPRIT_EXPECTATION) == 0)
    return false;
  return failure->kind == FAILURE_CRASH
             ? strcmp(failure->culprit, CULPRIT_VM) == 0 || is_bad_access(failure)
             : symptom_of(failure) != FAILURE_HANG;
}

// Passes write one rule for such siblings.
static const char *name_with_siblings(OpKind kind) {
  if (kind == OP_SHL || kind == OP_SHR || kind == OP_USHR)
    return "a shift";
  if (kind == OP_MIN || kind == OP_MAX || kind == OP_UMIN || kind == OP_UMAX)
    return "min or max";
  return op_table[kind].rule == RULE_COMPARE   ? "a comparison"
         : op_table[kind].rule == RULE_CONVERT ? "a conversion"
                                               : op_table[kind].name;
}

// A rewrite has a rule for each op that computes, and any of those can be wrong by itself.
void identity_note_rewritten_op(Failure *failure, OpKind kind) {
  if (symptom_of(failure) == FAILURE_WRONG_RESULT && kind < OP_KIND_COUNT && kind != OP_CONST &&
      kind_is_array_math(kind))
    snprintf(failure->change, sizeof failure->change, "on %s", name_with_siblings(kind));
}

const char *passes_before_culprit(const Target *target, const Case *c, const char *culprit,
                                  Arena *arena) {
  const char *passes = c->passes ? c->passes : "";
  if (target->class->pipeline_is_set) {
    const char *rest = target_pipeline_without(target, arena, passes, culprit);
    return rest ? rest : "";
  }
  WordVec items = pipeline_split(arena, passes);
  while (items.count && !word_is(target_item_name(VEC_LAST(&items)), culprit))
    items.count--;
  return pipeline_join(arena, items.at, items.count - (items.count > 0));
}

const char *program_before_culprit(Checker *checker, const Case *c, const char *culprit,
                                   Arena *arena) {
  Case plain = *c;
  plain.passes = passes_before_culprit(checker->target, c, culprit, arena);
  CheckSettings usual = checker->settings;
  Stats *stats = checker->stats;
  checker->settings.retries = 0; // this run is meant to pass
  checker->stats = NULL;
  Failure failure;
  Evidence evidence;
  check_isolated(checker, &plain, arena, &failure, &evidence);
  checker->settings = usual;
  checker->stats = stats;
  return evidence.after;
}

static bool shows_each_pass(const Target *target) {
  return target->class->traces_passes ||
         (target_imports(target) && !target->class->language->only_runs &&
          !target->class->pipeline_is_set);
}

static const char *traits_of(const Target *target, const Case *c, const char *before,
                             const char *after, const Failure *failure, Arena *arena) {
  Traits traits = {.lines.arena = arena};
  traits_add_program(
      &traits, before ? arena_printf(arena, "passes %s\n%s", c->passes ? c->passes : "", before)
                      : case_string(arena, c));
  if (before && after && failure->kind == FAILURE_WRONG_RESULT)
    traits_add_change(&traits, before, after);
  traits_add_run(&traits, target, c, failure->input);
  return text_string(&traits.lines);
}

static const char *guilty_input(Checker *checker, const Case *c, const Failure *failure,
                                Arena *arena) {
  return shows_each_pass(checker->target)
             ? program_before_culprit(checker, c, failure->culprit, arena)
             : NULL;
}

const char *identity_traits(Checker *checker, const Case *c, const char *after,
                            const Failure *failure, Arena *arena) {
  return traits_of(checker->target, c, guilty_input(checker, c, failure, arena), after, failure,
                   arena);
}

void identity_complete(Checker *checker, const Case *c, bool reduced, const char *after,
                       Failure *failure) {
  const Target *target = checker->target;
  bool has_named_rewrite = target->class->traces_passes && *failure->rewrite;
  failure->known[0] = 0;
  if (!target->class->traces_passes || (!*failure->rewrite && is_pass(target, failure->culprit)))
    failure->change[0] = 0;
  if (failure->ours)
    return;
  if (reduced && target->class->traces_passes)
    cause_name(checker, c, failure);
  if (has_named_rewrite)
    return;
  if (reduced)
    outline_sign(target, c, failure);
  Arena arena = {0};
  bool wants_change = after && identity_needs_reduction(target, failure);
  bool wants_traits = upstream_asks_for_traits(target, failure);
  const char *before =
      wants_change || wants_traits ? guilty_input(checker, c, failure, &arena) : NULL;
  if (wants_change && before)
    snprintf(failure->change, sizeof failure->change, "%s", change_between(&arena, before, after));
  const char *traits = wants_traits ? traits_of(target, c, before, after, failure, &arena) : "";
  const char *known = upstream_find(target, failure, traits, reduced);
  snprintf(failure->known, sizeof failure->known, "%s", known ? known : "");
  // Which undefined behaviour a wrong value leads to varies with the program.
  if (!reduced && !known && !target->class->traces_passes && shows_each_pass(target) &&
      identity_needs_reduction(target, failure))
    snprintf(failure->change, sizeof failure->change, "not reduced yet");
  arena_destroy(&arena);
}

void identity_keep_presumed(const Target *target, const Failure *blamed, Failure *half_reduced) {
  if (!identity_needs_reduction(target, blamed) || half_reduced->kind != blamed->kind)
    return;
  Failure kept = *blamed;
  kept.input = half_reduced->input;
  kept.rate = half_reduced->rate;
  memcpy(kept.detail, half_reduced->detail, sizeof kept.detail);
  *half_reduced = kept;
}
