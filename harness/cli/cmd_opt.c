#include "harness/cli/cli.h"
#include "harness/targets/builtin.h"
#include "src/ir/print.h"
#include "src/support/clock.h"

static const Option option_print_each = {"print-each", NULL, "print the program after each pass",
                                         OPTION_FLAG,  0,    0};
static const Option option_fuel = {"fuel",        "N", "make only the first N rewrites",
                                   OPTION_NUMBER, 0,   0};
static const Option option_timing = {
    "timing", NULL, "report the CPU seconds of each stage on standard error", OPTION_FLAG, 0, 0};

typedef struct Opt {
  Args *args;
  Case c;
  Text out;
  json_t *steps;
  double stage_start;
} Opt;

static void end_stage(Opt *opt, const char *name) {
  if (!args_has(opt->args, &option_timing))
    return;
  fprintf(stderr, "%s %.6f\n", name, clock_cpu_seconds() - opt->stage_start);
  opt->stage_start = clock_cpu_seconds();
}

static json_t *step_json(const Pass *pass, const uint64_t *counts, bool changed) {
  json_t *rewrites = json_object();
  for (uint32_t i = 0; i < pass->rewrite_count; i++)
    json_object_set_new(rewrites, pass->rewrites[i], json_integer((json_int_t)counts[i]));
  return json_pack("{ss sb so}", "name", pass->name, "changed", changed, "rewrites", rewrites);
}

// Tells whether every pass ended well.
static bool run_passes(Opt *opt, const Pipeline *pipeline) {
  Args *args = opt->args;
  RewriteBudget budget = {.limit = args_number(args, &option_fuel, REWRITES_UNLIMITED)};
  for (uint32_t i = 0; i < pipeline->count; i++) {
    const PipelineStep *step = &pipeline->at[i];
    uint64_t counts[MAX_REWRITES] = {0}, edits_before = opt->c.module->edit_count;
    Diag diag;
    StepResult result =
        pipeline_run_step(step, opt->c.module, args->scratch, &budget, counts, &diag);
    bool changed = opt->c.module->edit_count != edits_before;
    end_stage(opt, step->pass->name);
    json_array_append_new(opt->steps, step_json(step->pass, counts, changed));
    if (args_has(args, &option_print_each)) {
      text_printf(&opt->out, "%s// after %s%s\n", i ? "\n" : "", step->pass->name,
                  changed ? "" : " (unchanged)");
      module_print(&opt->out, opt->c.module);
    }
    if (result.end > STEP_CHANGED) {
      Failure failure;
      builtin_step_failure(step, &result, &diag, &failure);
      fprintf(stderr, "passfuzz: %s in %s: %s\n", failure_kind_name(failure.kind), failure.culprit,
              failure.detail);
      return false;
    }
  }
  return true;
}

static bool prepare(Opt *opt, Pipeline *pipeline, Diag *diag) {
  Args *args = opt->args;
  Checker *checker = cli_checker(args, diag);
  opt->stage_start = clock_cpu_seconds();
  if (!checker || !case_read(args->arena, args->scratch, args->operands.at[0], &opt->c, diag) ||
      !module_require_basic(opt->c.module, "the built-in compiler", diag))
    return false;
  end_stage(opt, "parse");
  if (opt->c.target && !args_has(args, &option_passes))
    return diag_fail(
        diag,
        "the case's passes belong to the target %s; opt runs built-in passes, plugins and filters",
        opt->c.target);
  return pipeline_parse(args->arena, &checker->target->registry,
                        args_text(args, &option_passes, opt->c.passes ? opt->c.passes : ""),
                        pipeline, diag);
}

static int run(Args *args, Diag *diag) {
  Opt opt = {.args = args, .out = {.arena = args->arena}};
  Pipeline pipeline = {0};
  if (!prepare(&opt, &pipeline, diag))
    return EXIT_USAGE;
  opt.steps = json_array();
  int status = run_passes(&opt, &pipeline) ? EXIT_CLEAN : EXIT_FINDING;
  // The result is a case again, with the same inputs and no passes left to run.
  opt.c.passes = opt.c.target = NULL;
  if (!opt.out.length && status == EXIT_CLEAN)
    case_print(&opt.out, &opt.c);
  end_stage(&opt, "print");
  if (!args_has(args, &option_json)) {
    json_decref(opt.steps);
    return cli_write(args, &opt.out, status, diag);
  }
  cli_print_json(
      json_pack("{so so}", "program", cli_json_string(text_string(&opt.out)), "passes", opt.steps));
  return status;
}

const Command command_opt = {
    .name = "opt",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run passes on a case and print the result",
    .description = "It runs the case's own passes, unless --passes gives others, and verifies the "
                   "program after each.\n"
                   "With --json, it also gives the count of each rewrite.",
    .example = "passfuzz opt corpus/programs/fibonacci.pir --passes inline,cse,dce --print-each",
    .options =
        (const Option *const[]){&option_passes, &option_plugin, &option_exec, &option_print_each,
                                &option_fuel, &option_timing, &option_json, &option_output, NULL},
    .run = run,
};
