#include "harness/cli/cli.h"

#include "src/ir/print.h"

static const char *elems_text(ElemSet elems) {
  switch (elems) {
  case ELEMS_ALL:
    return "any";
  case ELEMS_NUMBER:
    return "integer, float";
  case ELEMS_BITS:
    return "bool, integer";
  case ELEMS_INT:
    return "integer";
  case ELEMS_FLOAT:
    return "float";
  default:
    return "";
  }
}

static void print_effects(Text *out, uint32_t traits) {
  static const struct {
    uint32_t trait;
    const char *name;
  } effects[] = {{TRAIT_READS, "reads"},         {TRAIT_WRITES, "writes"},
                 {TRAIT_ALLOCATES, "allocates"}, {TRAIT_VIEWS, "views"},
                 {TRAIT_CONTAINS, "contains"},   {TRAIT_TRAPS, "traps"},
                 {TRAIT_ORDERED, "ordered"},     {TRAIT_CONVERGENT, "convergent"}};
  const char *separator = "";
  for (size_t i = 0; i < COUNT_OF(effects); i++) {
    if (traits & effects[i].trait) {
      text_printf(out, "%s%s", separator, effects[i].name);
      separator = ", ";
    }
  }
}

static void print_op(Text *out, OpKind kind) {
  const OpInfo *info = &op_table[kind];
  text_printf(out, "| `%s%s%s%s", info->name, *info->operands ? " " : "", info->operands,
              info->attrs >= ATTR_COMBINE ? " " : "");
  attrs_print_names(out, kind);
  text_printf(out, "` | %s | ", elems_text(info->elems));
  print_effects(out, info->traits);
  text_printf(out, " | %s |\n", info->meaning);
}

static int run(Args *args, Diag *diag) {
  static const char *const families[FAMILY_COUNT] = {"Element-wise", "Arrays",  "Buffers",
                                                     "Data",         "Control", "Effects"};
  Text out = {.arena = args->arena};
  text_add(&out, "# Ops\n\n`passfuzz ops` prints this page from the op table, `src/ir/ops.def`. "
                 "[The IR](ir.md) gives the\n"
                 "syntax and the types. An op reads or allocates only where its operands or its "
                 "result are buffers,\n"
                 "lists or refs. An attribute in brackets is 0 if it is left out.\n");
  for (OpFamily family = 0; family < FAMILY_COUNT; family++) {
    text_printf(&out, "\n## %s\n\n| Op | Elements | Effects | Meaning |\n|---|---|---|---|\n",
                families[family]);
    for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
      if (op_table[kind].family == family)
        print_op(&out, kind);
  }
  text_add(&out, "\n## Hazards\n\n| Hazard | A run touches it at |\n|---|---|\n");
  for (HazardIndex hazard = 0; hazard < HAZARD_COUNT; hazard++)
    text_printf(&out, "| `%s` | %s |\n", hazard_name(hazard), hazard_summary(hazard));
  return cli_write(args, &out, EXIT_CLEAN, diag);
}

const Command command_ops = {
    .name = "ops",
    .operands = "",
    .summary = "Print the reference of the IR's ops, as Markdown",
    .example = "passfuzz ops --output ops.md",
    .options = (const Option *const[]){&option_output, NULL},
    .run = run,
};
