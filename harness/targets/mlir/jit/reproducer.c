// A case as a file for MLIR's own test runner and bug tracker.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/export/export.h"
#include "oracle/oracle.h"

enum { FUEL = 200000000, MOST_CHECK_LINES = 200 };

// No text from a case or a tool may end the comment, or become a command for the test runner.
static void add_comment(Text *out, const char *label, const char *text) {
  text_printf(out, "// %s", label);
  for (const char *at = text; *at; at++) {
    if (*at == '\n' || *at == '\r')
      text_add(out, at[1] ? "\n// " : "");
    else if (*at == ':' && at - text >= 3 && strncmp(at - 3, "RUN", 3) == 0)
      text_add(out, " :");
    else
      text_add_char(out, *at);
  }
  text_add_char(out, '\n');
}

static void add_quoted_pipeline(Text *out, const char *pipeline) {
  text_add(out, "--pass-pipeline='builtin.module(");
  for (const char *at = pipeline; *at; at++)
    if (*at == '\'')
      text_add(out, "'\\''");
    else
      text_add_char(out, *at);
  text_add(out, ")'");
}

// Whether the passes do something else when freed memory keeps its contents.
static bool needs_spoiled_memory(const Checker *checker, Arena *arena, const char *pipeline,
                                 Word module) {
  const Mlir *mlir = checker->target->state;
  ProcessResult spoiled =
      mlir_run_opt(mlir, arena, pipeline, OPT_UNREGISTERED, module, checker->settings.hang_seconds);
  ProcessResult usual = mlir_run_opt(mlir, arena, pipeline, OPT_USUAL_MEMORY | OPT_UNREGISTERED,
                                     module, checker->settings.hang_seconds);
  return spoiled.status.end != usual.status.end ||
         strcmp(spoiled.output.chars, usual.output.chars) != 0;
}

static void add_run_lines(Text *out, Arena *arena, const Mlir *mlir, bool spoils_memory,
                          const char *flags, const char *pipeline, const char *to_lower) {
  text_printf(out, "// RUN: %smlir-opt %%s %s", spoils_memory ? "env " MLIR_SPOILED_MEMORY " " : "",
              flags);
  add_quoted_pipeline(out, pipeline);
  if (to_lower) {
    text_add(out, " \\\n// RUN: | mlir-opt ");
    text_add(out, mlir_lowering_is_unverified(to_lower) ? "--verify-each=false " : "");
    add_quoted_pipeline(out, mlir_lowering(arena, to_lower, false));
    text_printf(
        out,
        " \\\n// RUN: | %s -e " MLIR_DRIVER " --entry-point-result=void -O0 "
        "--shared-libs=%%mlir_c_runner_utils \\\n// RUN: | FileCheck %%s --match-full-lines",
        mlir->major && mlir->major < 20 ? "mlir-cpu-runner" : "mlir-runner");
  }
  text_add(out, "\n");
}

typedef struct Checks {
  Text text;
  uint32_t count;
} Checks;

static void check_outcome(Checks *checks, const Module *m, const Outcome *outcome) {
  Strings lines =
      mlir_expected_lines(checks->text.arena, m, outcome, MOST_CHECK_LINES - checks->count);
  for (uint32_t i = 0; i < lines.count; i++)
    text_printf(&checks->text, "// CHECK%s: %s\n", checks->count++ ? "-NEXT" : "", lines.at[i]);
}

// Describes the failing input, or else each one on which the program is defined. Marks those.
static void add_inputs(Text *out, const Checker *checker, const Case *c, uint32_t failing,
                       bool *wanted, Checks *checks) {
  Arena *arena = checks->text.arena;
  Oracle *oracle = oracle_new(arena, c->module);
  const Profile *profile = &checker->target->profile;
  Hazards undefined = profile->avoided & ~HAZARD_LIBRARY_MATH;
  OracleOptions options = {.fuel = FUEL,
                           .watched = undefined,
                           .poisoned = profile->poisoned,
                           .liberties = profile->liberties};
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    Outcome outcome;
    if (failing != NO_INPUT && i != failing)
      continue;
    oracle_run(oracle, &c->inputs.at[i], &options, &outcome);
    wanted[i] = outcome.end == END_RETURNED && !(outcome.hazards & undefined);
    if (!wanted[i])
      continue;
    Text input = {.arena = arena}, expected = {.arena = arena};
    input_print(&input, &c->inputs.at[i]);
    outcome_print(&expected, &outcome);
    add_comment(out, "input: ", text_string(&input));
    add_comment(out, "expected: ", text_string(&expected));
    check_outcome(checks, c->module, &outcome);
  }
}

static bool is_run(const Import *import, const Failure *failure) {
  return !(import && (import->is_unread || import->is_bare)) &&
         (!failure || failure->kind == FAILURE_WRONG_RESULT);
}

static bool is_shown_whole(const Import *import, const Failure *failure) {
  return import &&
         (import->is_unread || import->is_bare || (import->is_whole && !is_run(import, failure)));
}

const char *mlir_shown_module(Arena *arena, const Import *import, const Failure *failure) {
  return is_shown_whole(import, failure)
             ? import->module
             : mlir_module_of(arena, import->functions, import->printed);
}

// A copy whose text is as people write it.
static const Import *in_custom_form(const Mlir *mlir, Arena *arena, const Import *import,
                                    const Failure *failure) {
  const char *custom = failure ? NULL : import->custom;
  if (!mlir->opt)
    return import;
  if (!custom) {
    Word module = mlir_word(mlir_shown_module(arena, import, failure));
    ProcessResult result = mlir_run_opt(mlir, arena, "", OPT_UNREGISTERED, module, 0);
    if (!process_succeeded(result.status))
      return import;
    custom = result.output.chars;
  }
  Import *copy = arena_copy(arena, import, sizeof *import);
  copy->custom = custom;
  // The ops stand between "module {" and "}". Those of the print functions come last.
  const char *start = strchr(custom, '\n') + 1;
  const char *end =
      import->printed ? strstr(start, "  func.func private @print_") : strrchr(start, '}');
  copy->functions = end ? arena_string(arena, start, (size_t)(end - start)) : import->functions;
  return copy;
}

// The inputs stand above their function.
static void write_whole_module(Text *out, const Checker *checker, const Case *c,
                               const Import *import) {
  Arena *arena = out->arena;
  const char *rest = import->custom ? import->custom : import->module;
  const char *entry = import->is_bare && !import->is_unread
                          ? strstr(rest, arena_printf(arena, "  func.func @%s(", import->entry))
                          : NULL;
  if (entry) {
    text_add_chars(out, rest, (size_t)(entry - rest));
    add_inputs(out, checker, c, NO_INPUT, ARENA_ZEROED(arena, bool, c->inputs.count),
               &(Checks){.text.arena = arena});
    rest = entry;
  }
  text_add(out, rest);
}

static void write_file(Text *out, Arena *arena, Checker *checker, const Case *c,
                       const Failure *failure, const Import *import) {
  const Mlir *mlir = checker->target->state;
  bool runs = is_run(import, failure);
  Evidence evidence = {0};
  if (failure && runs) {
    Failure again;
    check_isolated(checker, c, arena, &again, &evidence);
  }
  if (failure) {
    add_comment(
        out, "",
        arena_printf(arena, "%s in %s", failure_kind_name(failure->kind), failure->culprit));
    add_comment(out, "", failure->detail);
  }
  if (mlir->opt)
    add_comment(out, "version: ", checker->target->version);
  Text module = {.arena = arena};
  Checks checks = {.text.arena = arena};
  if (runs) {
    bool *wanted = ARENA_ZEROED(arena, bool, c->inputs.count);
    add_inputs(out, checker, c, failure ? failure->input : NO_INPUT, wanted, &checks);
    mlir_write_runnable(mlir, &module, &checker->scratch, c, import, wanted);
  } else if (is_shown_whole(import, failure)) {
    write_whole_module(&module, checker, c, import);
  } else {
    mlir_write_module(mlir, &module, &checker->scratch, c, import);
  }
  if (evidence.actual)
    add_comment(out, "actual: ", evidence.actual);
  if (evidence.note)
    add_comment(out, "", evidence.note);
  text_add(out, "\n");
  // The passes may add ops that need a lowering of their own.
  const char *to_lower =
      arena_printf(arena, "%s%s", text_string(&module), evidence.after ? evidence.after : "");
  const char *pipeline = mlir_anchored_pipeline(mlir, arena, c->passes);
  bool spoils_memory =
      failure && failure->kind != FAILURE_HANG && mlir->opt &&
      needs_spoiled_memory(checker, arena, pipeline, mlir_word(text_string(&module)));
  // The ops of a dialect that the tool lacks stay in generic form.
  bool has_generic_op = import && import->custom && strstr(import->custom, "\"(");
  add_run_lines(out, arena, mlir, spoils_memory,
                has_generic_op ? "--allow-unregistered-dialect " : "", pipeline,
                checks.count ? to_lower : NULL);
  if (checks.count)
    text_printf(out,
                "\n// @" MLIR_DRIVER " prints one element a line, and a float as its bits.\n"
                "// CHECK-NOT: {{.}}\n%s",
                text_string(&checks.text));
  text_printf(out, "\n%s", text_string(&module));
}

bool mlir_export_case(Checker *checker, const Case *c, const Failure *failure, Text *out,
                      Diag *diag) {
  const Import *import = mlir_find_import(checker->target->state, &checker->scratch, c);
  if (!import && !mlir_can_export(c->module, &checker->scratch, diag))
    return false;
  Arena arena = {0};
  import = import ? in_custom_form(checker->target->state, &arena, import, failure) : NULL;
  write_file(out, &arena, checker, c, failure, import);
  arena_destroy(&arena);
  return true;
}
