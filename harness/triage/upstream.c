#include "harness/triage/upstream.h"

#include "harness/targets/listed_bugs.h"
#include "harness/triage/traits.h"
#include "src/support/embed.h"

#include <fnmatch.h>
#include <regex.h>

EMBED(upstream_mlir_passes, "harness/triage/mlir_passes.txt");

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

// A pass of MLIR that runs others has their bugs too.
static const struct {
  const char *outer, *inner;
} inner_passes[] = {
    {"inline", "canonicalize"},
    {"buffer-deallocation-pipeline", "canonicalize"},
    {"buffer-deallocation-pipeline", "expand-realloc"},
    {"buffer-deallocation-pipeline", "*deallocation*"},
    {"convert-to-llvm", "*-to-llvm"},
};

static bool is_in_pass(const Target *target, const json_t *bug, const char *culprit) {
  const json_t *passes = json_object_get(bug, "passes");
  for (size_t i = 0; i < COUNT_OF(inner_passes); i++)
    for (size_t k = 0; k < json_array_size(passes) && !strcmp(inner_passes[i].outer, culprit); k++)
      if (fnmatch(inner_passes[i].inner, json_string_value(json_array_get(passes, k)), 0) == 0)
        return true;
  return allows(bug, "passes", culprit) &&
         upstream_has_pass(target, (Word){culprit, strlen(culprit)});
}

// A pattern or a folder is the same code under whichever pass.
static bool may_have_cure(const Target *target, const json_t *bug, const Failure *failure) {
  if (!json_object_get(bug, "patterns") || !*failure->rewrite)
    return is_in_pass(target, bug, failure->culprit);
  return allows(bug, "patterns", failure->rewrite) &&
         (failure->shared || failure->is_pattern || is_in_pass(target, bug, failure->culprit));
}

static bool has_symptom(const Target *target, const json_t *bug, const Failure *failure) {
  return listed_bug_is_in_release(target, bug) &&
         allows(bug, "kinds", failure_kind_name(failure->kind)) &&
         allows(bug, "signatures", failure->signature) && may_have_cure(target, bug, failure);
}

static bool has_trait(const char *traits, const char *need) {
  Arena arena = {0};
  regex_t regex;
  bool found = false;
  if (!regcomp(&regex, arena_printf(&arena, "^(%s)$", need),
               REG_EXTENDED | REG_NEWLINE | REG_NOSUB)) {
    found = regexec(&regex, traits, 0, NULL, 0) == 0;
    regfree(&regex);
  }
  arena_destroy(&arena);
  return found;
}

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static bool has_needs(const json_t *needs, const char *traits, bool reduced) {
  for (size_t i = 0; i < json_array_size(needs); i++) {
    const char *need = json_string_value(json_array_get(needs, i));
    if ((reduced || !starts_with(need, TRAIT_OF_OUTPUT)) && !has_trait(traits, need))
      return false;
  }
  return true;
}

// A signature says more than any number of needs.
static size_t strictness(const json_t *bug) {
  return json_array_size(json_object_get(bug, "needs")) +
         (json_object_get(bug, "signatures") ? SIZE_MAX / 2 : 0);
}

// Patterns are sought only in reduced cases, and cannot always be told. So a signature stands in
// for the pattern of a crash or invalid IR, and a wrong result is presumed until it is reduced.
static bool lacks_pattern(const json_t *bug, const Failure *failure, bool reduced) {
  if (*failure->rewrite || allows(bug, "patterns", ""))
    return false;
  return failure->kind == FAILURE_WRONG_RESULT ? reduced : !json_object_get(bug, "signatures");
}

const char *upstream_find(const Target *target, const Failure *failure, const char *traits,
                          bool reduced) {
  const json_t *bugs = listed_bugs(target);
  const json_t *best = NULL;
  for (size_t i = 0; i < json_array_size(bugs); i++) {
    const json_t *bug = json_array_get(bugs, i), *needs = json_object_get(bug, "needs");
    if (!has_symptom(target, bug, failure) || lacks_pattern(bug, failure, reduced) ||
        (!reduced && json_is_true(json_object_get(bug, "only_reduced"))))
      continue;
    if ((!best || strictness(bug) > strictness(best)) && has_needs(needs, traits, reduced))
      best = bug;
  }
  return text_of(best, "name");
}

bool upstream_asks_for_traits(const Target *target, const Failure *failure) {
  const json_t *bugs = listed_bugs(target);
  for (size_t i = 0; i < json_array_size(bugs); i++)
    if (json_object_get(json_array_get(bugs, i), "needs") &&
        has_symptom(target, json_array_get(bugs, i), failure))
      return true;
  return false;
}

uint64_t upstream_corners(const Target *target, const char *culprit, const Case *c,
                          uint32_t input) {
  const json_t *bugs = listed_bugs(target);
  Arena arena = {0};
  Traits traits = {.lines.arena = &arena};
  uint64_t touched = 0;
  for (size_t i = 0, count = 0; i < json_array_size(bugs); i++) {
    const json_t *bug = json_array_get(bugs, i), *needs = json_object_get(bug, "needs");
    for (size_t k = 0; k < json_array_size(needs); k++) {
      const char *need = json_string_value(json_array_get(needs, k));
      if (!starts_with(need, TRAIT_OF_RUN) || !is_in_pass(target, bug, culprit) ||
          !allows(bug, "kinds", failure_kind_name(FAILURE_WRONG_RESULT)) ||
          !listed_bug_is_in_release(target, bug))
        continue;
      if (!count)
        traits_add_run(&traits, target, c, input);
      touched |= (uint64_t)has_trait(text_string(&traits.lines), need) << count++ % 64;
    }
  }
  arena_destroy(&arena);
  return touched;
}

static const json_t *bug_named(const Target *target, const char *name) {
  const json_t *bugs = listed_bugs(target);
  for (size_t i = 0; i < json_array_size(bugs); i++)
    if (strcmp(text_of(json_array_get(bugs, i), "name"), name) == 0)
      return json_array_get(bugs, i);
  return NULL;
}

bool upstream_has_bug(const Target *target, const char *name) {
  const json_t *bug = bug_named(target, name);
  return bug && listed_bug_is_in_release(target, bug);
}

// The reduction of a hang would take minutes, and few passes have two.
bool upstream_is_certain(const Target *target, const char *name, FailureKind kind,
                         const char *signature, const char *rewrite) {
  const json_t *bug = bug_named(target, name);
  if (kind == FAILURE_WRONG_RESULT || !upstream_has_bug(target, name))
    return false;
  return kind == FAILURE_HANG || (*signature && json_object_get(bug, "signatures") &&
                                  (*rewrite || allows(bug, "patterns", "")));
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
