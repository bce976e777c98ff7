// A draft in MLIR's generic form.
#include "harness/targets/mlir/reduce/draft.h"

typedef struct Printer {
  Text *out;
  const Draft *draft;
  Map numbers; // of values
} Printer;

void mlir_print_types(Text *text, const MlirValues *values) {
  text_add_char(text, '(');
  for (uint32_t i = 0; i < values->count; i++) {
    text_add(text, i ? ", " : "");
    text_add_chars(text, values->at[i]->type->text.chars, values->at[i]->type->text.length);
  }
  text_add_char(text, ')');
}

static void print_values(Printer *p, const MlirValues *values, bool with_types) {
  for (uint32_t i = 0; i < values->count; i++) {
    uint64_t *number = map_slot(p->draft->arena, &p->numbers, (uintptr_t)values->at[i]);
    *number = *number ? *number : p->numbers.count;
    text_add(p->out, i ? ", %" : "%");
    text_add_uint(p->out, *number);
    Word type = values->at[i]->type->text;
    if (with_types)
      text_printf(p->out, ": %.*s", (int)type.length, type.chars);
  }
}

static void print_op(Printer *p, const MlirOp *op);

static void print_region(Printer *p, const MlirRegion *region) {
  text_add(p->out, "{\n");
  for (uint32_t i = 0; i < region->blocks.count; i++) {
    const MlirBlock *block = region->blocks.at[i];
    if (draft_is_gone(p->draft, block))
      continue;
    text_printf(p->out, "^bb%u(", i);
    print_values(p, &block->arguments, true);
    text_add(p->out, "):\n");
    for (const MlirOp *op = block->first; op; op = op->next)
      if (!draft_is_gone(p->draft, op))
        print_op(p, op);
  }
  text_add(p->out, "}");
}

static void print_op(Printer *p, const MlirOp *op) {
  Text *out = p->out;
  print_values(p, &op->results, false);
  text_printf(out, "%s\"%.*s\"(", op->results.count ? " = " : "", (int)op->name.length,
              op->name.chars);
  print_values(p, &op->operands, false);
  text_add(out, ")");
  for (uint32_t i = 0; i < op->successors.count; i++)
    text_printf(out, "%s^bb%u%s", i ? ", " : "[", op->successors.at[i],
                i + 1 == op->successors.count ? "]" : "");
  if (op->properties.length)
    text_printf(out, " <{%.*s}>", (int)op->properties.length, op->properties.chars);
  for (uint32_t i = 0; i < op->regions.count; i++) {
    text_add(out, i ? ", " : " (");
    print_region(p, op->regions.at[i]);
    text_add(out, i + 1 == op->regions.count ? ")" : "");
  }
  if (op->attributes.length)
    text_printf(out, " {%.*s}", (int)op->attributes.length, op->attributes.chars);
  text_add(out, " : ");
  mlir_print_types(out, &op->operands);
  text_add(out, " -> ");
  mlir_print_types(out, &op->results);
  text_add(out, "\n");
}

void mlir_print_op(Text *out, const Draft *draft, const MlirOp *op) {
  print_op(&(Printer){out, draft, {0}}, op);
}
