#include "harness/targets/mlir/reduce/cuts.h"

static bool is_terminator(const Draft *d, const MlirOp *op) {
  return !op->next && !op->results.count &&
         !mlir_word_contains(draft_parent(d, op)->name, "module");
}

static uint32_t count_op(Draft *d, const MlirOp *op) {
  return !is_terminator(d, op) && op != d->entry;
}

static void drop_op(Draft *d, MlirOp *op, uint32_t index) {
  (void)index;
  draft_drop_op(d, op);
}

static uint32_t count_symbol(Draft *d, const MlirOp *op) {
  return op != d->entry && mlir_word_contains(draft_parent(d, op)->name, "module");
}

static bool has_used_result(const MlirOp *op) {
  for (uint32_t i = 0; i < op->results.count; i++)
    if (op->results.at[i]->use_count)
      return true;
  return false;
}

// Sites are counted from the last op, so whole chains of unused values are found at once.
static uint32_t count_unused(Draft *d, const MlirOp *op) {
  (void)d;
  if (!op->results.count || has_used_result(op))
    return 0;
  for (uint32_t i = 0; i < op->operands.count; i++)
    op->operands.at[i]->use_count--;
  return 1;
}

static uint32_t count_used(Draft *d, const MlirOp *op) {
  (void)d;
  return has_used_result(op);
}

// The first that has the type, or NULL.
static MlirValue *of_type(const MlirValues *values, const MlirType *type) {
  for (uint32_t i = 0; i < values->count; i++)
    if (values->at[i] && values->at[i]->type == type)
      return values->at[i];
  return NULL;
}

static void forward_operands(Draft *d, MlirOp *op, uint32_t index) {
  (void)index;
  for (uint32_t i = 0; i < op->results.count; i++)
    draft_drop_value(d, op->results.at[i], of_type(&op->operands, op->results.at[i]->type));
  draft_drop_op(d, op);
}

static uint32_t count_operands(Draft *d, const MlirOp *op) {
  (void)d;
  return op->results.count == 1 && has_used_result(op) ? op->operands.count : 0;
}

// A function's result may change its type, so that any operand can take the op's place there.
static void forward_operand(Draft *d, MlirOp *op, uint32_t index) {
  draft_drop_value(d, op->results.at[0], op->operands.at[index]);
  draft_drop_op(d, op);
}

static bool calls(const MlirOp *op, const MlirOp *function) {
  if (!word_is(op->name, "func.call"))
    return false;
  Word callee = mlir_symbol_attribute(op, "callee");
  Word name = mlir_symbol_attribute(function, "sym_name");
  return callee.length == name.length && memcmp(callee.chars, name.chars, name.length) == 0;
}

static uint32_t count_results(Draft *d, const MlirOp *op) {
  MlirTypes params = {0}, results = {0};
  if (mlir_is_func(op))
    mlir_function_types(&d->syntax, op, &params, &results);
  return results.count;
}

static void drop_result(Draft *d, MlirOp *function, uint32_t index) {
  for (MlirOp **op = d->ops.at; op != VEC_END(&d->ops); op++) {
    if (word_is((*op)->name, "func.return") && draft_parent(d, *op) == function)
      (*op)->operands.at[index] = NULL;
    else if (calls(*op, function) && index < (*op)->results.count)
      draft_drop_value(d, (*op)->results.at[index], NULL);
  }
}

static uint32_t count_params(Draft *d, const MlirOp *op) {
  (void)d;
  return mlir_is_func(op) ? mlir_body(op)->arguments.count : 0;
}

static void drop_param(Draft *d, MlirOp *function, uint32_t index) {
  draft_drop_value(d, mlir_body(function)->arguments.at[index], NULL);
  for (MlirOp **op = d->ops.at; op != VEC_END(&d->ops); op++)
    if (calls(*op, function) && index < (*op)->operands.count)
      (*op)->operands.at[index] = NULL;
}

// Carried values come last among an op's operands, its blocks' arguments and what those yield. So
// lists are matched from their ends. NULL unless the place is there and has the type.
static MlirValue **from_end(const MlirValues *values, uint32_t distance, const MlirType *type) {
  MlirValue **place = distance <= values->count ? &values->at[values->count - distance] : NULL;
  return place && *place && (*place)->type == type ? place : NULL;
}

static uint32_t count_carried(Draft *d, const MlirOp *op) {
  (void)d;
  return op->regions.count ? op->results.count : 0;
}

static void drop_carried(Draft *d, MlirOp *op, uint32_t index) {
  uint32_t distance = op->results.count - index;
  const MlirType *type = op->results.at[index]->type;
  MlirValue **start = from_end(&op->operands, distance, type);
  bool is_carried = false;
  for (uint32_t i = 0; i < op->regions.count; i++) {
    const MlirRegion *region = op->regions.at[i];
    MlirBlock *block = region->blocks.count ? region->blocks.at[0] : NULL;
    if (!block || !block->last)
      continue;
    MlirValue **argument = start ? from_end(&block->arguments, distance, type) : NULL;
    MlirValue **yielded = from_end(&block->last->operands, distance, type);
    if (argument)
      draft_drop_value(d, *argument, *start);
    if (yielded)
      *yielded = NULL;
    is_carried |= argument != NULL;
  }
  draft_drop_value(d, op->results.at[index], is_carried ? *start : NULL);
  if (is_carried)
    *start = NULL;
}

static void hand_over(Draft *d, const MlirValues *values, const MlirValues *heirs) {
  for (uint32_t i = 0; i < values->count; i++) {
    MlirValue **heir = from_end(heirs, values->count - i, values->at[i]->type);
    draft_drop_value(d, values->at[i], heir ? *heir : NULL);
  }
}

// Puts the ops of a block in place of `op`, whose operands are the block's arguments.
static void splice(Draft *d, MlirOp *op, MlirBlock *block) {
  hand_over(d, &block->arguments, &op->operands);
  draft_drop_op(d, op);
  if (!block->last)
    return;
  block->last->next = op->next;
  op->next = block->first;
  block->first = NULL;
}

static void replace_by_region(Draft *d, MlirOp *op, const MlirRegion *region) {
  MlirBlock *block = region->blocks.count == 1 ? region->blocks.at[0] : NULL;
  if (!block || !block->last)
    return;
  if (is_terminator(d, block->last)) {
    hand_over(d, &op->results, &block->last->operands);
    draft_drop_op(d, block->last);
  }
  splice(d, op, block);
}

static uint32_t count_regions(Draft *d, const MlirOp *op) {
  (void)d;
  return mlir_attribute(op, "function_type").chars ? 0 : op->regions.count;
}

static void hoist(Draft *d, MlirOp *op, uint32_t index) {
  replace_by_region(d, op, op->regions.at[index]);
}

static uint32_t count_call(Draft *d, const MlirOp *op) {
  (void)d;
  return word_is(op->name, "func.call");
}

// The callee goes, so this is valid for its only call.
static void inline_call(Draft *d, MlirOp *call, uint32_t index) {
  (void)index;
  for (const MlirOp *outer = draft_parent(d, call); outer; outer = draft_parent(d, outer))
    if (calls(call, outer))
      return;
  for (MlirOp **op = d->ops.at; op != VEC_END(&d->ops); op++) {
    if (mlir_is_func(*op) && *op != d->entry && calls(call, *op)) {
      replace_by_region(d, call, (*op)->regions.at[0]);
      draft_drop_op(d, *op);
      return;
    }
  }
}

static MlirRegion *region_ended_by(const Draft *d, const MlirOp *branch) {
  const MlirOp *parent = draft_parent(d, branch);
  for (uint32_t i = 0;; i++)
    for (uint32_t k = 0; k < parent->regions.at[i]->blocks.count; k++)
      if (parent->regions.at[i]->blocks.at[k]->last == branch)
        return parent->regions.at[i];
}

// Returns how many branches of the blocks that stay lead to each block.
static uint32_t *drop_unreachable_blocks(Draft *d, const MlirRegion *region) {
  uint32_t *entries = ARENA_ZEROED(d->arena, uint32_t, region->blocks.count);
  IdVec open = {0};
  VEC_PUSH(d->arena, &open, 0);
  while (open.count) {
    const MlirOp *last = region->blocks.at[VEC_POP(&open)]->last;
    for (uint32_t i = 0; last && i < last->successors.count; i++)
      if (!entries[last->successors.at[i]]++)
        VEC_PUSH(d->arena, &open, last->successors.at[i]);
  }
  for (uint32_t i = 1; i < region->blocks.count; i++)
    if (!entries[i])
      draft_drop_block(d, region->blocks.at[i]);
  return entries;
}

// Of a switch, only the default is taken.
static uint32_t count_successors(Draft *d, const MlirOp *op) {
  (void)d;
  return word_is(op->name, "cf.cond_br")
             ? 2
             : word_is(op->name, "cf.br") || word_is(op->name, "cf.switch");
}

// The branch always goes one way. A block that nothing else leads to joins the branch's own.
static void take_branch(Draft *d, MlirOp *op, uint32_t index) {
  IdVec sizes = draft_segments(d, op);
  if (sizes.count) {
    op->operands.at += sizes.at[0] + (index ? sizes.at[1] : 0);
    op->operands.count = sizes.at[1 + index];
  }
  op->name = mlir_word("cf.br");
  op->properties = op->attributes = (Word){0};
  op->successors = (IdVec){op->successors.at + index, 1, 1};
  const MlirRegion *region = region_ended_by(d, op);
  MlirBlock *target = region->blocks.at[op->successors.at[0]];
  if (drop_unreachable_blocks(d, region)[target->index] == 1) {
    splice(d, op, target);
    draft_drop_block(d, target);
  }
}

// The names of those that an op may do without.
static Strings attribute_names(Draft *d, const MlirOp *op) {
  static const char *const needed[] = {
      "sym_name", "function_type", "operandSegmentSizes", "value", "callee", "predicate", "map"};
  Strings names = {0};
  for (uint32_t i = 0; i < 2; i++) {
    Word dictionary = i ? op->attributes : op->properties;
    for (size_t at = 0; at < dictionary.length;) {
      Word name = {dictionary.chars + at, strcspn(dictionary.chars + at, " ,}")};
      at = (size_t)(mlir_skip_item(name.chars) - dictionary.chars) + strlen(", ");
      if (!mlir_is_one_of(name, needed, COUNT_OF(needed)))
        VEC_PUSH(d->arena, &names, arena_string(d->arena, name.chars, name.length));
    }
  }
  return names;
}

static uint32_t count_attributes(Draft *d, const MlirOp *op) {
  return attribute_names(d, op).count;
}

static void drop_attribute(Draft *d, MlirOp *op, uint32_t index) {
  Strings names = attribute_names(d, op);
  if (index < names.count)
    draft_set_attribute(d, op, names.at[index], NULL);
}

const Cut mlir_cuts[] = {
    {count_symbol, drop_op, STAND_IN_ZERO, true},
    {count_results, drop_result, STAND_IN_ONE, true},
    {count_unused, drop_op, STAND_IN_ARGUMENT, true},
    {count_op, drop_op, STAND_IN_ARGUMENT, true},
    {count_regions, hoist, STAND_IN_ZERO, false},
    {count_successors, take_branch, STAND_IN_ZERO, false},
    {count_call, inline_call, STAND_IN_ZERO, false},
    {count_carried, drop_carried, STAND_IN_ONE, true},
    {count_used, forward_operands, STAND_IN_EARLIER, true},
    {count_used, drop_op, STAND_IN_ONE, true},
    {count_used, drop_op, STAND_IN_ZERO, true},
    {count_operands, forward_operand, STAND_IN_ZERO, false},
    {count_params, drop_param, STAND_IN_EARLIER, true},
    {count_attributes, drop_attribute, STAND_IN_ZERO, true},
};
const uint32_t mlir_cut_count = COUNT_OF(mlir_cuts);

Sites mlir_cut_sites(Draft *draft, const Cut *cut) {
  Sites sites = {0};
  for (uint32_t i = draft->ops.count; i--;)
    for (uint32_t k = cut->count_sites(draft, draft->ops.at[i]); k--;)
      VEC_PUSH(draft->arena, &sites, (Site){draft->ops.at[i], k});
  return sites;
}
