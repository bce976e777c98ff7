// passfuzz lower: the stack form of a program.
#include "harness/cli/cli.h"
#include "src/lower/lower.h"
#include "src/lower/stack_text.h"

static const Option option_skip = {
    "skip",      "LIST", "leave out these stages: tail-calls, pop-push-fusion, allocation",
    OPTION_TEXT, 0,      0};

static bool choose_stages(const char *skipped, uint32_t *stages, Diag *diag) {
  *stages = STAGES_ALL;
  while (*skipped) {
    Word name = {skipped, strcspn(skipped, ",")};
    Speller speller = speller_for(name.chars, name.length);
    uint32_t stage = 1;
    for (; stage & STAGES_ALL && !word_is(name, lower_stage_name(stage)); stage *= 2)
      speller_offer(&speller, lower_stage_name(stage));
    if (!(stage & STAGES_ALL))
      return diag_fail(diag, "--skip: unknown stage '%.*s'%s", WORD_ARGS(name),
                       speller_hint(&speller));
    *stages &= ~stage;
    skipped += name.length + (skipped[name.length] == ',');
  }
  return true;
}

static int run_lower(Args *args, Diag *diag) {
  uint32_t stages;
  Case c;
  if (!choose_stages(args_text(args, &option_skip, ""), &stages, diag) ||
      !case_read(args->arena, args->scratch, args->operands.at[0], &c, diag) ||
      !module_require_basic(c.module, "the VM", diag))
    return EXIT_USAGE;
  StackFlaw flaw;
  const StackProgram *p = lower(args->arena, args->scratch, c.module, stages, NULL, &flaw);
  Text out = {.arena = args->scratch};
  if (flaw.rule) {
    stack_flaw_print(&out, p, &flaw);
    fprintf(stderr, "passfuzz: invalid-ir in lowering: %s\n", text_string(&out));
    out.length = 0;
  }
  stack_print(&out, p, &c.inputs);
  return cli_write(args, &out, flaw.rule ? EXIT_FINDING : EXIT_CLEAN, diag);
}

const Command command_lower = {
    .name = "lower",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print a program's stack form",
    .description =
        "The text keeps the case's inputs, and `passfuzz run` reads it. The case's passes "
        "are not run;\nto lower their result, pipe `passfuzz opt` into `passfuzz lower -`.",
    .example = "passfuzz lower corpus/programs/fibonacci.pir",
    .options = (const Option *const[]){&option_skip, &option_output, NULL},
    .run = run_lower,
};
