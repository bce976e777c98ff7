// passfuzz run: a case or a stack form, on the oracle or the VM.
#include "harness/backend/backend.h"
#include "harness/backend/reference.h"
#include "harness/cli/cli.h"
#include "harness/targets/targets.h"
#include "oracle/compare.h"
#include "src/support/clock.h"
#include "src/support/file.h"

#include <sys/mman.h>

#define DEFAULT_FUEL 2000000000

static const Option option_engine = {
    "engine",    "NAME", "oracle or vm (default: oracle for a case, vm for a stack form)",
    OPTION_TEXT, 0,      0};
static const Option option_inputs = {"inputs",    "FILE", "run each line of this file as one input",
                                     OPTION_TEXT, 0,      0};
static const Option option_kernels = {
    "kernels",   "NAME", "the VM's kernels: avx512, avx2 or portable (default: the fastest)",
    OPTION_TEXT, 0,      0};
static const Option option_fuel = {
    "fuel",        "N", "stop an input after about N steps (default 2000000000)",
    OPTION_NUMBER, 1,   1ULL << 60};
static const Option option_timing = {
    "timing", NULL, "report the CPU seconds of the engine on standard error", OPTION_FLAG, 0, 0};

typedef struct Runner {
  Args *args;
  Module *m;                   // NULL for a stack form
  const StackProgram *program; // NULL until a case is lowered
  TypeTable *types;
  Signature signature;
  InputVec inputs;
  bool on_vm, prints_json;
  VmOptions options;
  Hazards poisoned;
  double engine_seconds;
  uint32_t unexpected, unfinished;
} Runner;

// What a corner gives is for the case's target to say.
static bool take_corners_of_target(Runner *r, const char *name, Diag *diag) {
  Target target;
  if (!target_open(&target, &(TargetOptions){.name = name, .offline = true}, diag))
    return false;
  r->poisoned = target.profile.poisoned;
  target_close(&target);
  return true;
}

static bool read_program(Runner *r, Diag *diag) {
  Args *args = r->args;
  Source source;
  if (!file_read(args->arena, args->operands.at[0], &source, diag))
    return false;
  if (stack_text_is(&source)) {
    StackCase c;
    if (!stack_parse(args->arena, args->scratch, &source, &c, diag))
      return false;
    *r = (Runner){.args = args,
                  .program = c.program,
                  .types = c.types,
                  .signature = stack_signature(c.program),
                  .inputs = c.inputs};
    return true;
  }
  Case c;
  if (!case_parse(args->arena, args->scratch, &source, &c, diag))
    return false;
  *r = (Runner){.args = args,
                .m = c.module,
                .types = &c.module->types,
                .signature = main_signature(c.module),
                .inputs = c.inputs};
  return !c.target || take_corners_of_target(r, c.target, diag);
}

static bool choose_engine(Runner *r, Diag *diag) {
  const char *kernels = args_text(r->args, &option_kernels, NULL);
  const char *engine = args_text(r->args, &option_engine, r->m && !kernels ? "oracle" : "vm");
  r->on_vm = strcmp(engine, "vm") == 0;
  r->prints_json = args_has(r->args, &option_json);
  r->options.fuel = args_number(r->args, &option_fuel, DEFAULT_FUEL);
  if (!r->on_vm && strcmp(engine, "oracle") != 0)
    return diag_fail(diag, "--engine takes oracle or vm, not '%s'", engine);
  if (r->on_vm && r->m && !module_require_basic(r->m, "the VM", diag))
    return false;
  if (!kernels)
    return true;
  if (!r->on_vm)
    return diag_fail(diag, "--kernels applies to --engine vm only");
  if (strcmp(kernels, "portable") == 0)
    r->options.kernels = kernels_portable();
  else if (strcmp(kernels, "avx2") == 0)
    r->options.kernels = kernels_avx2();
  else if (strcmp(kernels, "avx512") == 0)
    r->options.kernels = kernels_avx512();
  else
    return diag_fail(diag, "--kernels takes avx512, avx2 or portable, not '%s'", kernels);
  return r->options.kernels || diag_fail(diag, "this processor has no %s", kernels);
}

// Each word is one argument, or several with commas between them.
static Source argument_line(const Args *args) {
  Text line = {.arena = args->arena};
  text_add(&line, "input ");
  for (uint32_t i = 1; i < args->operands.count; i++) {
    const char *word = args->operands.at[i];
    bool is_joined = i == 1 || *word == ',' || line.chars[line.length - 1] == ',';
    text_add(&line, is_joined ? "" : ", ");
    text_add(&line, word);
  }
  const char *chars = text_string(&line);
  return (Source){"arguments", chars, line.length};
}

static size_t count_lines(const Source *source) {
  size_t count = 1;
  for (size_t i = 0; i < source->length; i++)
    count += source->chars[i] == '\n';
  return count;
}

// The faults of small pages would take longer than running a thousand short inputs does. The page
// lasts until the process ends.
static void lend_huge_page(const Args *args) {
  enum { HUGE_PAGE = 2 << 20, SCRATCH_SHARE = 1280 << 10 };
  char *page =
      mmap(NULL, 2 * (size_t)HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED)
    return;
  page += -(uintptr_t)page % HUGE_PAGE;
  madvise(page, HUGE_PAGE, MADV_HUGEPAGE);
  arena_lend(args->scratch, page, SCRATCH_SHARE);
  arena_lend(args->arena, page + SCRATCH_SHARE, HUGE_PAGE - SCRATCH_SHARE);
}

static bool read_inputs(Runner *r, Diag *diag) {
  enum { MOST_RESERVED_INPUTS = 1 << 20 }; // lines may be blank
  Args *args = r->args;
  const char *path = args_text(args, &option_inputs, NULL);
  bool has_arguments = args->operands.count > 1;
  if (path && has_arguments)
    return diag_fail(diag, "give either arguments or --inputs, not both");
  if (path && strcmp(path, "-") == 0 && strcmp(args->operands.at[0], "-") == 0)
    return diag_fail(diag, "the program and the inputs cannot both come from standard input");
  if (!path && !has_arguments && r->inputs.count)
    return true;
  if (!path && !has_arguments && r->signature.param_count)
    return diag_fail(
        diag,
        "@main takes %u argument%s; give them after the file, in --inputs, or in `input` lines",
        r->signature.param_count, r->signature.param_count == 1 ? "" : "s");
  Source source = argument_line(args);
  r->inputs = (InputVec){0};
  if (path && !file_read(args->arena, path, &source, diag))
    return false;
  size_t lines = count_lines(&source);
  if (lines >= VM_MAX_LANES)
    lend_huge_page(args);
  VEC_RESERVE(args->arena, &r->inputs, min_u64(lines, MOST_RESERVED_INPUTS));
  return inputs_parse(r->types, &r->signature, &source, &r->inputs, diag);
}

static void report(Runner *r, uint32_t index, const Outcome *outcome, Text *out) {
  const Input *input = &r->inputs.at[index];
  if (r->prints_json) {
    Text line = {.arena = out->arena};
    outcome_print(&line, outcome);
    cli_print_json(json_pack("{sI sb so}", "input", (json_int_t)index + 1, "finished",
                             outcome_finished(outcome), "outcome",
                             cli_json_string(text_string(&line))));
  } else {
    outcome_print(out, outcome);
    text_add_char(out, '\n');
  }
  Text difference = {.arena = out->arena};
  if (outcome->end == END_UNDEFINED) {
    r->unexpected++;
  } else if (!outcome_finished(outcome)) {
    r->unfinished++;
  } else if (input->expected &&
             outcome_compare_expected(r->args->scratch, input, outcome, &difference)) {
    r->unexpected++;
    fprintf(stderr, "passfuzz: input %u: %s\n", index + 1, text_string(&difference));
  }
}

// Runs and reports some inputs from `first` on, and gives their number. The oracle keeps all that a
// run makes, so it stops early once that is much.
static uint32_t run_some(Runner *r, uint32_t first, Oracle *oracle) {
  enum { MOST_INPUTS = 4 * VM_MAX_LANES, MOST_BYTES = 1 << 20 };
  Arena *arena = r->args->arena;
  const Input *inputs = r->inputs.at + first;
  uint32_t count = (uint32_t)min_u64(r->inputs.count - first, MOST_INPUTS), done = 0;
  Outcome *outcomes = ARENA_ARRAY(arena, Outcome, count);
  double start = clock_cpu_seconds();
  if (r->on_vm)
    vm_run(arena, r->args->scratch, r->program, &r->options, inputs, done = count, outcomes);
  for (size_t room = arena->used_bytes + MOST_BYTES; done < count && arena->used_bytes < room;
       done++)
    if (oracle)
      oracle_run(oracle, &inputs[done],
                 &(OracleOptions){.fuel = r->options.fuel, .poisoned = r->poisoned},
                 &outcomes[done]);
    else
      reference_run(arena, r->program, &inputs[done], r->options.fuel, &outcomes[done]);
  r->engine_seconds += clock_cpu_seconds() - start;
  Text out = {.arena = arena};
  for (uint32_t i = 0; i < done; i++)
    report(r, first + i, &outcomes[i], &out);
  const char *chars = text_string(&out);
  fwrite(chars, 1, out.length, stdout);
  return done;
}

static int run_all(Runner *r, Diag *diag) {
  Args *args = r->args;
  double start = clock_cpu_seconds();
  StackFlaw flaw = {0};
  if (r->m && r->on_vm)
    r->program = lower(args->arena, args->scratch, r->m, STAGES_ALL, NULL, &flaw);
  if (flaw.rule) {
    fprintf(stderr, "passfuzz: lowering made a block that %s; `passfuzz lower` shows it\n",
            flaw.rule);
    return EXIT_FINDING;
  }
  Oracle *oracle = r->program ? NULL : oracle_new(args->arena, r->m);
  double prepare_seconds = clock_cpu_seconds() - start;
  for (uint32_t done = 0; done < r->inputs.count && !ferror(stdout);) {
    ArenaMark mark = arena_mark(args->arena);
    done += run_some(r, done, oracle);
    arena_release(args->arena, mark);
  }
  if (args_has(args, &option_timing))
    fprintf(stderr, "prepare %.6f\nrun %.6f\n", prepare_seconds, r->engine_seconds);
  if (!r->unfinished)
    return r->unexpected ? EXIT_FINDING : EXIT_CLEAN;
  diag_fail(
      diag,
      "%u of %u inputs passed the limit on steps (--fuel %llu), call depth (%d) or memory (%d MiB)",
      r->unfinished, r->inputs.count, (unsigned long long)r->options.fuel,
      r->on_vm ? (int)VM_MAX_DEPTH : (int)ORACLE_MAX_DEPTH,
      (r->on_vm ? (int)VM_MAX_BYTES : (int)ORACLE_MAX_BYTES) >> 20);
  return EXIT_USAGE;
}

static int run(Args *args, Diag *diag) {
  Runner r = {.args = args};
  if (!read_program(&r, diag) || !choose_engine(&r, diag) || !read_inputs(&r, diag))
    return EXIT_USAGE;
  return run_all(&r, diag);
}

const Command command_run = {
    .name = "run",
    .operands = "FILE [ARG...]",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Run a program's @main and print one line for each input",
    .description =
        "FILE is a case, whose passes are not run, or a stack form. Without arguments or "
        "--inputs,\nthe file's own inputs run. A trap is an outcome like any other. The "
        "status is 1 if an outcome\nis undefined or not what its input expects, and 2 if an input "
        "passed a limit; the other inputs still run.",
    .example = "passfuzz run corpus/programs/fibonacci.pir 10 --engine vm",
    .options = (const Option *const[]){&option_engine, &option_inputs, &option_kernels,
                                       &option_fuel, &option_timing, &option_json, NULL},
    .run = run,
};
