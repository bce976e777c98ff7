#include "harness/plugin/entry.h"

static bool types_match(Arena *scratch, const Module *a, TypeId in_a, const Module *b,
                        TypeId in_b) {
  Text first = {.arena = scratch}, second = {.arena = scratch};
  type_print(&first, &a->types, in_a);
  type_print(&second, &b->types, in_b);
  return strcmp(text_string(&first), text_string(&second)) == 0;
}

static bool sums_match(Arena *scratch, const Module *a, const Type *in_a, const Module *b,
                       const Type *in_b) {
  if (in_a->constructor_count != in_b->constructor_count)
    return false;
  for (uint32_t i = 0; i < in_a->constructor_count; i++) {
    const Constructor *first = &in_a->constructors[i], *second = &in_b->constructors[i];
    if (strcmp(first->name, second->name) != 0 || first->field_count != second->field_count)
      return false;
    for (uint32_t field = 0; field < first->field_count; field++)
      if (!types_match(scratch, a, first->fields[field], b, second->fields[field]))
        return false;
  }
  return true;
}

bool entry_is_kept(Arena *scratch, Module *before, Module *after) {
  for (uint32_t i = 0; i < before->types.sums.count; i++)
    for (uint32_t j = 0; j < after->types.sums.count; j++) {
      const Type *old_sum = ir_type(before, before->types.sums.at[i]);
      const Type *new_sum = ir_type(after, after->types.sums.at[j]);
      if (strcmp(old_sum->name, new_sum->name) == 0 &&
          !sums_match(scratch, before, old_sum, after, new_sum))
        return false;
    }
  return types_match(scratch, before, func_type(before, module_main(before)), after,
                     func_type(after, module_main(after)));
}

void entry_report_change(PassRun *run) {
  run->trouble = PASS_INVALID_OUTPUT;
  diag_fail(run->diag, "it changed the type of @main, or the definition of a sum type");
}
