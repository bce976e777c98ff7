#include "harness/triage/upstream.h"

#include "harness/triage/triage.h"
#include "src/ir/expand/expand.h"
#include "src/support/embed.h"

#include <fnmatch.h>
#include <jansson.h>
#include <regex.h>

EMBED(upstream_bugs_text, "corpus/bugs/known.json");
EMBED(upstream_mlir_passes, "harness/triage/mlir_passes.txt");

static const json_t *listed_bugs(const Target *target) {
  static json_t *by_target;
  if (!by_target)
    by_target = json_loads(upstream_bugs_text, 0, NULL);
  return json_object_get(by_target, target->class->name);
}

static const char *text_of(const json_t *bug, const char *key) {
  return json_string_value(json_object_get(bug, key));
}

// A list that is left out allows anything.
static bool allows(const json_t *bug, const char *key, const char *text) {
  const json_t *patterns = json_object_get(bug, key);
  for (size_t i = 0; i < json_array_size(patterns); i++)
    if (fnmatch(json_string_value(json_array_get(patterns, i)), text, 0) == 0)
      return true;
  return !patterns;
}

// From the release that no longer shows it on, the same failure is news.
static bool is_in_release(const Target *target, const json_t *bug) {
  const char *gone = text_of(bug, "gone_in");
  const char *release = target->version ? strpbrk(target->version, "0123456789") : NULL;
  return !gone || (release && strverscmp(release, gone) < 0);
}

static bool has_symptom(const Target *target, const json_t *bug, const Failure *failure) {
  return is_in_release(target, bug) && allows(bug, "kinds", failure_kind_name(failure->kind)) &&
         (allows(bug, "passes", failure->culprit) ||
          (failure->shared && json_object_get(bug, "patterns"))) &&
         allows(bug, "signatures", failure->signature);
}

typedef struct LoopWatch {
  const Module *m;
  OpId last;
  bool saw_empty_loop;
} LoopWatch;

static void watch_loops(void *context, OpId op) {
  LoopWatch *w = context;
  w->saw_empty_loop |=
      w->last && ir_op(w->m, w->last)->kind == OP_FOR && op_parent(w->m, op) != w->last;
  w->last = op;
}

// On the failing input, or else on any.
static bool runs_empty_loop(const Target *target, const Case *c, uint32_t input, Arena *arena) {
  LoopWatch watch = {module_expanded(arena, c->module), 0, false};
  OracleOptions options = {.fuel = FUEL_FOR_USERS_PROGRAMS / 100,
                           .observer = &(Observer){&watch, .step = watch_loops},
                           .poisoned = target->profile.poisoned};
  Oracle *oracle = oracle_new(arena, watch.m);
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    watch.last = 0;
    if (i == input || input >= c->inputs.count)
      oracle_run(oracle, &c->inputs.at[i], &options, &(Outcome){0});
  }
  return watch.saw_empty_loop;
}

// The text in which a bug's `needs` are sought.
static const char *facts_of(const Target *target, const Case *c, const char *program,
                            const Failure *failure, Arena *arena) {
  return arena_printf(arena, "%s\n%s\n%s", c->passes ? c->passes : "",
                      program ? program : case_string(arena, c),
                      runs_empty_loop(target, c, failure->input, arena) ? "<empty loop>" : "");
}

static bool has_match(const char *facts, const char *expression) {
  regex_t regex;
  if (regcomp(&regex, expression, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) != 0)
    return false;
  bool found = regexec(&regex, facts, 0, NULL, 0) == 0;
  regfree(&regex);
  return found;
}

static bool has_needs(const json_t *needs, const char *facts) {
  for (size_t i = 0; i < json_array_size(needs); i++)
    if (!has_match(facts, json_string_value(json_array_get(needs, i))))
      return false;
  return true;
}

const char *upstream_find(const Target *target, const Case *c, bool reduced, const char *program,
                          const Failure *failure) {
  const json_t *bugs = listed_bugs(target);
  Arena arena = {0};
  const char *facts = NULL, *name = NULL;
  size_t most_needs = 0;
  for (size_t i = 0; i < json_array_size(bugs); i++) {
    const json_t *bug = json_array_get(bugs, i), *needs = json_object_get(bug, "needs");
    if (!has_symptom(target, bug, failure) ||
        ((reduced || failure->shared) && !allows(bug, "patterns", failure->rewrite)))
      continue;
    if (needs && !facts)
      facts = facts_of(target, c, program, failure, &arena);
    if ((!name || json_array_size(needs) > most_needs) && has_needs(needs, facts)) {
      name = text_of(bug, "name");
      most_needs = json_array_size(needs);
    }
  }
  arena_destroy(&arena);
  return name;
}

bool upstream_asks_for_program(const Target *target, const Failure *failure) {
  const json_t *bugs = listed_bugs(target);
  for (size_t i = 0; i < json_array_size(bugs); i++)
    if (json_object_get(json_array_get(bugs, i), "needs") &&
        has_symptom(target, json_array_get(bugs, i), failure))
      return true;
  return false;
}

bool upstream_has_bug(const Target *target, const char *name) {
  const json_t *bugs = listed_bugs(target);
  for (size_t i = 0; i < json_array_size(bugs); i++)
    if (strcmp(text_of(json_array_get(bugs, i), "name"), name) == 0)
      return is_in_release(target, json_array_get(bugs, i));
  return false;
}

bool upstream_has_pass(const Target *target, Word name) {
  if (strcmp(target->class->name, "mlir") != 0)
    return true; // the other compilers run only the passes that passfuzz lists
  for (const char *at = upstream_mlir_passes, *end; *at; at = end + 1) {
    end = strchr(at, '\n');
    if ((size_t)(end - at) == name.length && memcmp(at, name.chars, name.length) == 0)
      return true;
  }
  return false;
}
