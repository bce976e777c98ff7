#include "harness/triage/outline.h"

#include <stdio.h>

// Control flow says the most about a bug, then the array ops that passes rewrite, then arithmetic.
// The ops that any program needs, to make a value or to show one, say the least.
static uint32_t interest_of(OpKind kind) {
  static const OpKind telling[] = {
      OP_SWITCH,         OP_WHILE,        OP_FOR,           OP_IF,
      OP_CALL,           OP_TRANSPOSE,    OP_MATMUL,        OP_REDUCE,
      OP_CONCAT,         OP_INSERT_SLICE, OP_EXTRACT_SLICE, OP_VIEW_RESHAPE,
      OP_VIEW_TRANSPOSE, OP_VIEW_INDEX,   OP_VIEW_SLICE,    OP_RESHAPE,
      OP_INSERT,         OP_INPLACE,      OP_COPY_INTO};
  for (uint32_t i = 0; i < COUNT_OF(telling); i++)
    if (kind == telling[i])
      return 2 * OP_KIND_COUNT - i;
  bool computes = op_table[kind].family == FAMILY_ELEMENTWISE && kind != OP_CONST;
  return !computes ? 0 : op_table[kind].rule == RULE_BINARY ? 2 : 1;
}

// One pass may have several bugs that give wrong values. Where neither a pattern nor the pass's
// output tells them apart, what is left in a reduced case does. Taking only one op of it keeps one
// bug from becoming many findings.
static void name_leading_op(const Module *m, Failure *failure) {
  OpKind leading = OP_CONST;
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    OpKind kind = ir_op(m, id)->kind;
    uint32_t interest = interest_of(kind), best = interest_of(leading);
    if (!op_is_erased(m, id) &&
        (interest > best || (interest && interest == best && kind > leading)))
      leading = kind;
  }
  if (leading != OP_CONST)
    snprintf(failure->signature, sizeof failure->signature, "around %s", op_table[leading].name);
}

static void add_word(Failure *failure, const char *word) {
  size_t length = strlen(failure->signature);
  snprintf(failure->signature + length, sizeof failure->signature - length, "%s%s",
           length ? ", " : "", word);
}

// A bug that needs a loop or a write shows with any arithmetic around it, so there only the
// structure counts. In other programs the ops are all that there is to go by.
static void add_structure(const Module *m, bool names_writes, Failure *failure) {
  bool present[OP_KIND_COUNT] = {false}, has_write = false;
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (!op_is_erased(m, id))
      present[ir_op(m, id)->kind] = true;
  bool has_loop = present[OP_FOR] || present[OP_WHILE];
  bool has_list = present[OP_LIST] || present[OP_REF_NEW];
  if (has_loop)
    add_word(failure, "loop");
  if (has_list)
    add_word(failure, "list");
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++) {
    if (!present[kind] || !kind_has(kind, TRAIT_WRITES))
      continue;
    if (names_writes || !has_write)
      add_word(failure, names_writes ? op_table[kind].name : "write");
    has_write = true;
  }
  if (has_write && present[OP_CALL])
    add_word(failure, "call");
  if (has_loop || has_list || has_write)
    return;
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
    if (present[kind] && kind != OP_CONST && !kind_has(kind, TRAIT_TERMINATOR | TRAIT_CALLS))
      add_word(failure, op_table[kind].name);
}

static void name_styles(const Target *target, const char *passes, Failure *failure) {
  Arena arena = {0};
  WordVec items = pipeline_split(&arena, passes ? passes : ""), styles = {0};
  for (uint32_t i = 0; i < target->registry.count; i++) {
    const Pass *pass = target->registry.passes[i];
    uint32_t k = 0;
    while (k < items.count && !word_is(items.at[k], pass->name))
      k++;
    if (pass->role == ROLE_STYLE && k < items.count)
      VEC_PUSH(&arena, &styles, items.at[k]);
  }
  snprintf(failure->signature, sizeof failure->signature, "%s",
           pipeline_join(&arena, styles.at, styles.count));
  arena_destroy(&arena);
}

void outline_sign(const Target *target, const Case *reduced, Failure *failure) {
  const TargetLanguage *language = target->class->language;
  if (!language || failure->kind != FAILURE_WRONG_RESULT || *failure->signature ||
      strcmp(failure->culprit, CULPRIT_EXPECTATION) == 0)
    return;
  if (!language->only_runs) {
    name_leading_op(reduced->module, failure);
    return;
  }
  name_styles(target, reduced->passes, failure);
  // torch.compile treats each kind of write in its own way.
  add_structure(reduced->module, strcmp(target->class->name, "torch-compile") == 0, failure);
}
