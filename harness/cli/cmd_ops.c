#include "harness/cli/cli.h"

#include "src/ir/print.h"

static const char *elems_text(ElemSet elems) {
  return elems == ELEMS_ALL      ? "any"
         : elems == ELEMS_NUMBER ? "integer, float"
         : elems == ELEMS_BITS   ? "bool, integer"
         : elems == ELEMS_INT    ? "integer"
         : elems == ELEMS_FLOAT  ? "float"
                                 : "";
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
  text_printf(out, "| `%s%s%s", info->name, *info->operands ? " " : "", info->operands);
  if (kind_has(kind, TRAIT_SIZED))
    text_add(out, *info->operands ? ", size..." : " size...");
  attrs_print_names(out, kind);
  text_printf(out, "` | %s | ", elems_text(info->elems));
  text_add(out, kind_has(kind, TRAIT_WIDE) ? "wider | " : "basic | ");
  print_effects(out, info->traits);
  text_printf(out, " | %s |\n", info->meaning);
}

static void print_flags(Text *out) {
  text_add(out, "\n## Flags\n\n| Flag | Ops | Meaning |\n|---|---|---|\n");
  for (FlagIndex flag = 0; flag < FLAG_COUNT; flag++) {
    bool is_fast_math = FLAGS_FAST_MATH >> flag & 1;
    text_printf(out, "| `%s` |%s", flag_table[flag].name,
                is_fast_math ? " arithmetic on floats" : "");
    for (OpKind kind = 0; kind < OP_KIND_COUNT && !is_fast_math; kind++)
      if (op_table[kind].flags >> flag & 1)
        text_printf(out, " `%s`", op_table[kind].name);
    text_printf(out, " | %s |\n", flag_table[flag].meaning);
  }
}

static int run(Args *args, Diag *diag) {
  static const char *const families[FAMILY_COUNT] = {"Element-wise", "Arrays",  "Buffers",  "Data",
                                                     "Control",      "Effects", "Composite"};
  Text out = {.arena = args->arena};
  text_add(
      &out,
      "# Ops\n\n`passfuzz ops` prints this page from the op table, `src/ir/ops.def`. "
      "[The IR](ir.md) gives the\n"
      "syntax and the types. An op reads or allocates only where its operands or its "
      "result are buffers,\n"
      "lists or refs. An attribute in brackets may be left out: it is then 0, or 1 for `window`,\n"
      "`strides` and `dilations`. `size...` is one size for each `?` in the type of the result.\n");
  for (OpFamily family = 0; family < FAMILY_COUNT; family++) {
    text_printf(
        &out,
        "\n## %s\n\n| Op | Elements | Language | Effects | Meaning |\n|---|---|---|---|---|\n",
        families[family]);
    for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
      if (op_table[kind].family == family)
        print_op(&out, kind);
  }
  print_flags(&out);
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
