#include "oracle/smt/split.h"

enum {
  MAX_FIXING_DEPTH = 4,
  MAX_VALUE_DEPTH = 4000, // values nest on the C stack
};

// In Split.fixed: the term lies outside 0 to the bound.
#define PAST_THE_BOUND UINT64_MAX

void split_init(Split *split, uint32_t bound) {
  *split = (Split){.bound = bound};
  for (uint32_t i = 0; i < MAX_OPEN_SIZES; i++)
    split->sizes[i] = DIM_DYNAMIC;
}

void split_start_run(Split *split, Terms *t) {
  split->terms = t;
  split->next_decision = split->wanted_size = 0;
  split->fixed = split->free_sizes = (Map){0};
  split->is_unusual = false;
  split->holds = TERM_TRUE;
}

bool split_next(Split *split) {
  for (; split->decision_count; split->decision_count--) {
    Decision *last = &split->decisions[split->decision_count - 1];
    if (++last->option < last->option_count)
      return true;
  }
  return false;
}

// Exactly one of the options holds for each input.
static uint32_t decide(Split *split, const Choices *options) {
  if (split->next_decision == MAX_DECISIONS)
    terms_give_up(split->terms, "too many sizes depend on the input");
  if (split->next_decision == split->decision_count)
    split->decisions[split->decision_count++] = (Decision){0, options->count};
  uint32_t option = split->decisions[split->next_decision++].option;
  split->holds = term_and(split->terms, split->holds, options->at[option].when);
  return option;
}

// Tries each number from `low` to `high`, and then all others as one.
static TermId fix_in_range(Split *split, TermId id, int64_t low, int64_t high, bool has_others) {
  Terms *t = split->terms;
  Choices options = {0};
  TermId others = TERM_TRUE;
  for (uint64_t i = 0; i <= (uint64_t)high - (uint64_t)low; i++) {
    VEC_PUSH(t->arena, &options, (Choice){low + i, term_is(t, id, low + i)});
    others = term_and(t, others, term_not(t, VEC_LAST(&options).when));
  }
  uint32_t count = options.count;
  if (has_others)
    VEC_PUSH(t->arena, &options, (Choice){0, others});
  uint32_t option = decide(split, &options);
  if (option == count)
    return 0;
  if (term_at(t, id)->kind == TERM_VARIABLE)
    term_keep_at(t, id, options.at[option].cell);
  return term_const(t, term_elem(t, id), options.at[option].cell);
}

static TermId fix(Split *split, TermId id, uint32_t depth);

// The bound is on what a size is computed from, so that `8 * n` can be 32.
static TermId fix_operands(Split *split, const Term *term, uint32_t depth) {
  TermId fixed[3] = {0};
  for (uint32_t i = 0; i < 3 && term->operands[i]; i++) {
    fixed[i] = fix(split, term->operands[i], depth + 1);
    if (!fixed[i])
      return 0;
    if (term->kind == OP_SELECT)
      return fix(split, term->operands[fixed[0] == TERM_TRUE ? 1 : 2], depth + 1);
  }
  return term_like(split->terms, term, fixed);
}

static TermId fix_anew(Split *split, TermId id, uint32_t depth) {
  Terms *t = split->terms;
  const Term term = *term_at(t, id);
  if (term.choices) {
    const Choices options = term_choices(t, id);
    return term_const(t, term.elem, options.at[decide(split, &options)].cell);
  }
  if (term.elem == ELEM_BOOL)
    return fix_in_range(split, id, 0, 1, false);
  if ((uint64_t)term.high - (uint64_t)term.low <= split->bound)
    return fix_in_range(split, id, term.low, term.high, false);
  if (term.operands[0] && depth < MAX_FIXING_DEPTH && !term_is_external(&term) &&
      !elem_is_float(term_elem(t, term.operands[0])))
    return fix_operands(split, &term, depth);
  // The greatest value of a narrow type may be below the bound.
  int64_t high = term.high > 0 ? (int64_t)min_u64(split->bound, term.high) : 0;
  return fix_in_range(split, id, 0, high, true);
}

static TermId fix(Split *split, TermId id, uint32_t depth) {
  if (term_is_const(split->terms, id))
    return id;
  uint64_t known = map_get(&split->fixed, id);
  if (!known) {
    TermId constant = fix_anew(split, id, depth);
    known = constant ? constant : PAST_THE_BOUND;
    *map_slot(split->terms->arena, &split->fixed, id) = known;
  }
  return known == PAST_THE_BOUND ? 0 : (TermId)known;
}

TermId split_fix(Split *split, TermId term) {
  return fix(split, term, 0);
}

TermId split_free_size(Split *split, uint64_t key, uint32_t usual) {
  Terms *t = split->terms;
  uint64_t *size = map_slot(t->arena, &split->free_sizes, hash_add(key, usual));
  if (!*size) {
    bool is_other = split_fix(split, term_variable(t, ELEM_BOOL, VARIABLE_CHOICE, 0)) == TERM_TRUE;
    split->is_unusual |= is_other;
    *size = is_other ? term_variable(t, ELEM_I64, VARIABLE_DATA, 0) : term_i64(t, usual);
  }
  return split_fix(split, (TermId)*size);
}

TermId split_known(const Split *split, TermId term) {
  uint64_t known = map_get(&split->fixed, term);
  return known && known != PAST_THE_BOUND ? (TermId)known : term;
}

void split_need_size(Split *split, const Sym *value, uint32_t axis) {
  if (!value->open_sizes || !value->open_sizes[axis])
    return;
  split->wanted_size = value->open_sizes[axis];
  terms_give_up(split->terms, "a size is open");
}

void split_need_sizes(Split *split, const Sym *value) {
  for (uint32_t axis = 0; value->open_sizes && axis < value->shape->rank; axis++)
    split_need_size(split, value, axis);
}

static const Sym *select_cells(Terms *t, TermId condition, const Sym *x, const Sym *y) {
  const Sym *merged = NULL;
  Cell *cells = sym_new_cells(t, x->shape, &merged);
  for (uint32_t i = 0; i < x->count; i++)
    cells[i] = cell_select(t, condition, x->cells[i], y->cells[i]);
  if (!x->view)
    return merged;
  View view = {.storage = term_select(t, condition, x->view->storage, y->view->storage)};
  view.address = term_select(t, condition, x->view->address, y->view->address);
  for (uint32_t axis = 0; axis < x->shape->rank; axis++)
    view.strides[axis] = term_select(t, condition, x->view->strides[axis], y->view->strides[axis]);
  return sym_reshaped(t, merged, x->shape, &view);
}

static const Sym *select_at(Split *split, TermId condition, const Sym *x, const Sym *y,
                            uint32_t depth) {
  Terms *t = split->terms;
  if (!x || !y || x == y)
    return x ? x : y;
  if (x->cells && !shapes_equal(x->shape, y->shape))
    condition = split_fix(split, condition);
  if (is_truth_value(condition))
    return condition == TERM_TRUE ? x : y;
  if (x->cells)
    return select_cells(t, condition, x, y);
  if (depth == MAX_VALUE_DEPTH)
    terms_give_up(t, "a value is nested too deeply");
  const Sym *merged = NULL;
  TermId head = x->head ? term_select(t, condition, x->head, y->head) : 0;
  const Sym **items = sym_new_items(t, head, max_u64(x->count, y->count), &merged);
  for (uint32_t i = 0; i < merged->count; i++)
    items[i] = select_at(split, condition, i < x->count ? x->items[i] : NULL,
                         i < y->count ? y->items[i] : NULL, depth + 1);
  return merged;
}

const Sym *split_select(Split *split, TermId condition, const Sym *x, const Sym *y) {
  return select_at(split, condition, x, y, 0);
}
