// One mutant: a few changes, each drawn by its weight among those that find a place.
#include "harness/targets/mlir/mutate/mutation.h"
#include "harness/targets/mlir/reduce/cuts.h"

enum { MOST_TRIES = 24, RESIZE_PERCENT = 10 };

static const struct {
  Change *apply;
  uint32_t weight;
  bool is_last;
} changes[] = {
    {tree_change_constant, 16, false}, {tree_change_attribute, 16, false},
    {tree_change_operand, 14, false},  {tree_change_op_kind, 3, false},
    {tree_add_arithmetic, 5, false},   {tree_add_use, 7, false},
    {tree_add_twin, 8, false},         {tree_add_access, 10, false},
    {tree_add_write, 5, false},        {tree_add_call, 3, false},
    {tree_outline_op, 3, false},       {tree_wrap_in_branch, 5, false},
    {tree_wrap_in_loop, 6, false},     {tree_cast_parameter, 4, false},
    {tree_change_size, 7, true},       {tree_change_element_type, 5, true},
};

static size_t draw_change(Rng *rng) {
  uint32_t total = 0;
  for (size_t i = 0; i < COUNT_OF(changes); i++)
    total += changes[i].weight;
  size_t chosen = 0;
  for (uint32_t left = rng_below(rng, total); left >= changes[chosen].weight;)
    left -= changes[chosen++].weight;
  return chosen;
}

// In constants and attributes too. A small number there is more likely an axis than a size.
static const char *resized(Arena *arena, Rng *rng, const char *generic) {
  IdVec sizes = mlir_sizes_in(arena, generic);
  uint32_t old = sizes.count ? sizes.at[rng_below(rng, sizes.count)] : 0;
  uint32_t choices[] = {1, 2, 3, old / 2, old - 1, old + 1, 2 * old};
  return old < 4 ? generic
                 : mlir_with_size(arena, generic, old, choices[rng_below(rng, COUNT_OF(choices))]);
}

// A transform script says what its author knows to be safe, so it stays as it is.
static bool is_function(const MlirOp *op) {
  return mlir_attribute(op, "function_type").chars && mlir_first_op_in(op) &&
         !op_name_starts(op, "transform.") && !op_name_starts(op, "llvm.");
}

static MlirOp *pick_function(Mutation *m, const char *entry) {
  MlirOp *chosen = NULL;
  uint32_t total = 0;
  for (MlirOp **op = m->draft.ops.at; op != VEC_END(&m->draft.ops); op++) {
    if (!is_function(*op))
      continue;
    uint32_t weight = entry && word_is(mlir_symbol_attribute(*op, "sym_name"), entry) ? 3 : 1;
    total += weight;
    chosen = rng_below(m->rng, total) < weight ? *op : chosen;
  }
  return chosen;
}

const char *mlir_mutate_text(Arena *arena, Rng *rng, const char *generic, const char *entry,
                             uint32_t count) {
  Mutation m = {.arena = arena, .rng = rng, .seed = generic};
  if (count && rng_percent(rng, RESIZE_PERCENT))
    m.seed = resized(arena, rng, generic);
  count -= m.seed != generic;
  if (!draft_open(arena, m.seed, &m.draft))
    return generic;
  // The modules of a batch share a symbol table.
  draft_set_attribute(&m.draft, m.draft.syntax.root, "sym_name", NULL);
  for (uint32_t tries = 0; count && tries < MOST_TRIES; tries++) {
    size_t change = draw_change(rng);
    m.function = pick_function(&m, entry);
    if (m.function && (count == 1 || !changes[change].is_last))
      count -= changes[change].apply(&m);
  }
  return draft_print(&m.draft, arena);
}
