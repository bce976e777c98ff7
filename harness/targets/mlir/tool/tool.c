// Finding and starting mlir-opt.
#include "harness/targets/mlir/mlir.h"

#include "harness/coverage/coverage.h"
#include "harness/process/locate.h"
#include "harness/targets/mlir/syntax/syntax.h"

#include <stdlib.h>
#include <unistd.h>

enum { NEWEST_SUFFIX = 30, OLDEST_SUFFIX = 19 };

// Starting the tool and parsing are no part of a pass's time limit.
#define QUERY_SECONDS 20
#define START_SECONDS 0.5
#define SECONDS_PER_BYTE 5e-6
// A tool that sleeps for this many times its limit is blocked, however much it has to parse.
#define BLOCKED_FACTOR 4

// Page faults on a new heap take a tenth of a short run.
#define HUGE_PAGES ":glibc.malloc.hugetlb=1"

static ProcessResult run_tool(const Mlir *mlir, Arena *arena, ProcessSpec spec, OptFlags flags,
                              Word input, double seconds) {
  bool is_usual = flags & OPT_USUAL_MEMORY;
  // llvm-symbolizer takes far longer than a whole batch, and the stack has names without it.
  const char *environment[5] = {"LLVM_DISABLE_SYMBOLIZATION=1",
                                is_usual ? NULL : MLIR_SPOILED_MEMORY HUGE_PAGES};
  if (mlir->coverage && !is_usual)
    memcpy(environment + 2, coverage_start_run(mlir->coverage), 2 * sizeof *environment);
  spec.environment = environment;
  spec.server = is_usual ? NULL : mlir->server;
  ProcessResult result;
  Diag diag;
  if (process_run(arena, &spec, input.chars, input.length, seconds, &result, &diag))
    return result;
  size_t length = strlen(diag.message);
  return (ProcessResult){.status = {.end = PROCESS_EXITED, .code = 127},
                         .output = {"output", "", 0},
                         .errors = {"errors", arena_string(arena, diag.message, length), length}};
}

// A module ends with a line of its own at the margin. Only its resources and aliases may follow.
static bool is_whole(Source output, OptFlags flags) {
  const char *end = output.chars + output.length;
  for (const char *line; end > output.chars; end = line - 1) {
    line = memrchr(output.chars, '\n', (size_t)(end - output.chars));
    line = line ? line + 1 : output.chars;
    if (mlir_starts_with(line, "#-}"))
      return true;
    if (line < end && *line != '#')
      return *line == '}' &&
             (!(flags & OPT_GENERIC) || memmem(line, (size_t)(end - line), "-> ()", 5));
    if (line == output.chars)
      break;
  }
  return false;
}

ProcessStatus mlir_status_without_output(Word errors) {
  bool has_declined = mlir_first_error(errors).length && !mlir_word_contains(errors, "Stack dump");
  return (ProcessStatus){.end = has_declined ? PROCESS_EXITED : PROCESS_CUT_SHORT, .code = 1};
}

ProcessResult mlir_run_opt(const Mlir *mlir, Arena *arena, const char *pipeline, OptFlags flags,
                           Word input, double seconds) {
  const char *argv[15] = {mlir->opt,
                          pipeline
                              ? arena_printf(arena, "--pass-pipeline=builtin.module(%s)", pipeline)
                              : "--run-reproducer",
                          "--mlir-disable-threading",
                          "--mlir-print-local-scope",
                          "--mlir-print-op-on-diagnostic=false",
                          "--mlir-print-elementsattrs-with-hex-if-larger=-1"};
  size_t count = 6;
  if (flags & OPT_GENERIC)
    argv[count++] = "--mlir-print-op-generic";
  if (flags & OPT_LOCATIONS)
    argv[count++] = "--mlir-print-debuginfo";
  if (flags & OPT_SPLIT)
    argv[count++] = "--split-input-file";
  // The tool's buffer holds a page, and a longer separator pushes out what stands before it.
  if (flags & OPT_FLUSHED)
    argv[count++] =
        arena_printf(arena, "--output-split-marker=" MLIR_SEPARATOR "%*s", getpagesize() + 8, "");
  if (flags & OPT_UNREGISTERED)
    argv[count++] = "--allow-unregistered-dialect";
  if (flags & OPT_UNVERIFIED)
    argv[count++] = "--verify-each=false";
  argv[count] = mlir->blame_option;
  seconds = seconds > 0 ? seconds : QUERY_SECONDS;
  ProcessSpec spec = {.argv = argv,
                      .blocked_seconds = BLOCKED_FACTOR * (seconds + START_SECONDS),
                      .progress_mark = MLIR_MARKER_LINE,
                      .start_seconds = START_SECONDS + SECONDS_PER_BYTE * (double)input.length};
  ProcessResult result = run_tool(mlir, arena, spec, flags, input, seconds);
  // A wrapper may have lost the tool's own status.
  if (process_succeeded(result.status) && !is_whole(result.output, flags))
    result.status = mlir_status_without_output(mlir_word_of(result.errors));
  return result;
}

uint32_t mlir_run_on_each(const Mlir *mlir, Arena *arena, const char *pipeline, OptFlags flags,
                          const char **texts, uint32_t count, double seconds) {
  // The tool would cut a text that has the separator, even in a string.
  Text input = {.arena = arena};
  uint32_t given = 0;
  for (; given < count && !strstr(texts[given], MLIR_SEPARATOR); given++)
    text_printf(&input, "%s%s\n", given ? MLIR_SEPARATOR " " : "", texts[given]);
  flags |= given > 1 ? OPT_SPLIT | OPT_FLUSHED : 0;
  ProcessResult result = mlir_run_opt(mlir, arena, pipeline, flags,
                                      mlir_word(given ? text_string(&input) : texts[0]), seconds);
  const char *at = result.output.chars, *end = at + result.output.length;
  for (uint32_t i = 0;; i++) {
    const char *next = i + 1 < given ? strstr(at, MLIR_SEPARATOR) : NULL;
    Source output = {.chars = at, .length = (size_t)((next ? next : end) - at)};
    bool is_done = next || process_succeeded(result.status) ||
                   (given > 1 && !mlir_has_crashed(result.status, mlir_word_of(result.errors)));
    texts[i] = is_done && is_whole(output, flags) ? arena_string(arena, at, output.length) : NULL;
    if (!next)
      return i + 1;
    at = next + strlen(MLIR_SEPARATOR);
    at += strspn(at, " \n");
  }
}

static ProcessResult query(Target *target, const char *flag) {
  const Mlir *mlir = target->state;
  return run_tool(mlir, &target->arena,
                  (ProcessSpec){.argv = (const char *[]){mlir->opt, flag, NULL}}, 0, mlir_word(""),
                  QUERY_SECONDS);
}

const char *mlir_tool_help(Target *target) {
  ProcessResult help = query(target, "--help");
  return process_succeeded(help.status) ? help.output.chars : NULL;
}

static const char *default_tool(Arena *arena) {
  const char *tool = locate_program(arena, "mlir-opt");
  for (int suffix = NEWEST_SUFFIX; !tool && suffix >= OLDEST_SUFFIX; suffix--)
    tool = locate_program(arena, arena_printf(arena, "mlir-opt-%d", suffix));
  return tool;
}

// The line of --version that has "LLVM version N".
static void read_version(Target *target) {
  Mlir *mlir = target->state;
  const char *text = query(target, "--version").output.chars, *at = strstr(text, "LLVM version ");
  if (!at) {
    target->version = "unknown version";
    return;
  }
  mlir->major = (uint32_t)strtoul(at + strlen("LLVM version "), NULL, 10);
  while (at > text && at[-1] != '\n')
    at--;
  at += strspn(at, " ");
  target->version = arena_string(&target->arena, at, strcspn(at, "\r\n"));
}

// The runner must be of the tool's own release, so a bare name on PATH will not do.
static const char *find_runner(Arena *arena, const Mlir *mlir) {
  const char *chosen = getenv("PASSFUZZ_MLIR_RUNNER"), *folder = locate_folder_of(arena, mlir->opt);
  if (chosen)
    return *chosen ? locate_program(arena, chosen) : NULL;
  static const char *const names[] = {"mlir-runner", "mlir-cpu-runner"};
  const char *runner = NULL;
  for (size_t i = 0; i < COUNT_OF(names) && !runner && folder; i++)
    runner = locate_program(arena, arena_printf(arena, "%s/%s", folder, names[i]));
  for (size_t i = 0; i < COUNT_OF(names) && !runner; i++)
    runner = locate_program(arena, arena_printf(arena, "%s-%u", names[i], mlir->major));
  return runner;
}

// One op of each dialect that the exporter uses.
static const char sample[] = "func.func @f(%x: f32, %c: i1, %m: memref<f32>) {\n"
                             "  %0 = math.sqrt %x : f32\n"
                             "  %1 = arith.negf %0 : f32\n"
                             "  %2 = tensor.splat %1 : tensor<1xf32>\n"
                             "  %3 = bufferization.alloc_tensor() : tensor<1xf32>\n"
                             "  scf.if %c { linalg.fill ins(%x : f32) outs(%m : memref<f32>) }\n"
                             "  memref.store %x, %m[] : memref<f32>\n"
                             "  cf.assert %c, \"\"\n"
                             "  return\n"
                             "}\n";

static bool try_tool(Target *target, Diag *diag) {
  const Mlir *mlir = target->state;
  ProcessResult result = mlir_run_opt(mlir, &target->arena, "", OPT_GENERIC, mlir_word(sample), 0);
  if (process_succeeded(result.status) && strstr(result.output.chars, "\"linalg.fill\"("))
    return true;
  const char *cause = result.errors.chars;
  if (!result.errors.length)
    cause = process_succeeded(result.status) ? "it does not print the module"
                                             : process_describe(&target->arena, result.status);
  return diag_fail(diag, "%s does not work as an mlir-opt with the upstream dialects: %.*s",
                   mlir->opt, (int)min_u64(strcspn(cause, "\n"), 300), cause);
}

bool mlir_find_tools(Target *target, const TargetOptions *options, Diag *diag) {
  Mlir *mlir = target->state;
  Arena *arena = &target->arena;
  mlir->opt = options->tool ? locate_program(arena, options->tool) : default_tool(arena);
  if (!mlir->opt && options->tool)
    return diag_fail(diag, "cannot find the program '%s' that --tool names", options->tool);
  if (!mlir->opt)
    return diag_fail(diag, "cannot find mlir-opt on PATH; install MLIR (Debian: mlir-19-tools), or "
                           "name the program with --tool");
  mlir->server = ARENA_ZEROED(arena, ForkServer, 1);
  if (!try_tool(target, diag))
    return false;
  read_version(target);
  mlir->runtime = locate_own_file(arena, "passfuzz_mlir_runtime.so");
  mlir->runner = mlir->runtime ? find_runner(arena, mlir) : NULL;
  return true;
}
