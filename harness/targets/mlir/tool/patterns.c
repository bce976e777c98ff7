// The tool's log of actions names each pattern that it tries, and its debug counter stops all
// patterns after so many tries. The least count that fails ends with the guilty one. Release builds
// have both, but take only one of them in a launch.
#include "harness/targets/mlir/tool/patterns.h"

#include "harness/targets/mlir/mlir.h"

#include <stdio.h>

#define LOGGED_PATTERN "Action `apply-pattern pattern: "

// A line of the log goes on as in `(anonymous namespace)::Name<mlir::Op> (%3 = scf.for ...`. The
// spelling of namespaces depends on the compiler that built the tool, and one template is one piece
// of code. A pattern that is a plain function has no name, so its op stands in.
static const char *pattern_name(Arena *arena, const char *line) {
  const char *end = strchrnul(line, '\n'), *op = memmem(line, (size_t)(end - line), " (", 2);
  op = op ? op : end;
  const char *template = memchr(line, '<', (size_t)(op - line));
  const char *name_end = template ? template : op;
  const char *name = memrchr(line, ':', (size_t)(name_end - line));
  Word word = name ? (Word){name + 1, (size_t)(name_end - name - 1)}
                   : (Word){line, (size_t)(name_end - line)};
  if (op == end || (word.length && !word_is(word, "FnPattern")))
    return arena_string(arena, word.chars, word.length);
  op += 2;
  const char *equals = *op == '%' ? memmem(op, (size_t)(end - op), " = ", 3) : NULL;
  op = equals ? equals + 3 : op;
  op += *op == '"';
  return arena_printf(arena, "a pattern of %.*s", (int)strcspn(op, "\" ()\n"), op);
}

// The rest of the log's line for each try.
static Strings tried_patterns(Checker *checker, const Case *c, Arena *arena) {
  Mlir *mlir = checker->target->state;
  const Import *import = mlir_find_import(mlir, arena, c);
  Text module = {.arena = arena};
  if (import)
    text_add(&module, import->module);
  else
    mlir_write_module(checker->target->state, &module, &checker->scratch, c, NULL);
  mlir->blame_option = "--log-actions-to=-";
  ProcessResult result =
      mlir_run_opt(mlir, arena, mlir_anchored_pipeline(mlir, arena, c->passes),
                   OPT_GENERIC | OPT_UNREGISTERED, mlir_word(text_string(&module)), 0);
  mlir->blame_option = NULL;
  Strings tries = {0};
  for (const char *at = result.output.chars; (at = strstr(at, LOGGED_PATTERN));)
    VEC_PUSH(arena, &tries, at += strlen(LOGGED_PATTERN));
  return tries;
}

typedef enum Stopped { STOPPED_SOUND, STOPPED_FAILS, STOPPED_UNCLEAR } Stopped;

// A conversion that is stopped halfway gives up, or leaves invalid IR of its own.
static Stopped test_stopped(Checker *checker, const Case *c, uint32_t tries, const Failure *like,
                            Arena *arena) {
  Mlir *mlir = checker->target->state;
  mlir->blame_option = arena_printf(
      arena, "--mlir-debug-counter=apply-pattern-skip=0,apply-pattern-count=%u", tries);
  Doubt doubt = checker->doubt;
  checker->doubt = (Doubt){0};
  Failure failure;
  mlir->shared.count = 0; // no other function of a user's file shares this output
  bool fails = check_isolated(checker, c, arena, &failure, NULL);
  mlir->shared.count = 0;
  bool is_judged = !*checker->doubt.reason;
  checker->doubt = doubt;
  mlir->blame_option = NULL;
  if (!fails)
    return is_judged ? STOPPED_SOUND : STOPPED_UNCLEAR;
  return failure.kind == like->kind && !failure.ours &&
                 (like->kind == FAILURE_WRONG_RESULT || !strcmp(failure.signature, like->signature))
             ? STOPPED_FAILS
             : STOPPED_UNCLEAR;
}

// The number of the guilty try, from 1; or 0.
static uint32_t bisect(Checker *checker, const Case *c, uint32_t sound, uint32_t failing,
                       const Failure *failure, Arena *arena) {
  if (sound >= failing || test_stopped(checker, c, sound, failure, arena) != STOPPED_SOUND)
    return 0;
  while (failing - sound > 1) {
    uint32_t middle = sound + (failing - sound) / 2;
    Stopped stopped = test_stopped(checker, c, middle, failure, arena);
    if (stopped == STOPPED_UNCLEAR)
      return 0;
    *(stopped == STOPPED_FAILS ? &failing : &sound) = middle;
  }
  return failing;
}

void mlir_blame_pattern(Checker *checker, const Case *c, Failure *failure) {
  Arena arena = {0};
  Strings tries = tried_patterns(checker, c, &arena);
  WordVec items = pipeline_split(&arena, c->passes);
  Case start = *c;
  start.passes = pipeline_join(&arena, items.at, items.count - 1);
  uint32_t earlier =
      tries.count && items.count > 1 ? tried_patterns(checker, &start, &arena).count : 0;
  uint32_t guilty = bisect(checker, c, earlier, tries.count, failure, &arena);
  if (guilty) {
    snprintf(failure->rewrite, sizeof failure->rewrite, "%s",
             pattern_name(&arena, tries.at[guilty - 1]));
    failure->is_pattern = true;
  }
  arena_destroy(&arena);
}
