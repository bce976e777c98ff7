// The ops on tuples, lists, refs and sums.
#include "oracle/smt/machine.h"

// The contents of a list with `item` at `index`, which may be one past the greatest length.
static const Sym *with_item(const Site *s, const Sym *list, TermId length, uint32_t count,
                            TermId index) {
  const Sym *changed = NULL, *item = s->operands[s->op->operand_count - 1];
  const Sym **items = sym_new_items(s->t, length, count, &changed);
  int64_t low = term_at(s->t, index)->low, high = term_at(s->t, index)->high;
  copy_values(items, list->items, list->count);
  for (int64_t i = low < 0 ? 0 : low; i <= high && i < count; i++)
    items[i] = split_select(s->mc->split, term_is(s->t, index, (uint64_t)i), item, items[i]);
  return changed;
}

static const Sym *item_at(const Site *s, const Sym *list, TermId index) {
  int64_t low = term_at(s->t, index)->low, high = term_at(s->t, index)->high;
  const Sym *item = NULL;
  for (int64_t i = high < list->count ? high : (int64_t)list->count - 1; i >= 0 && i >= low; i--)
    item = split_select(s->mc->split, term_is(s->t, index, (uint64_t)i), list->items[i], item);
  return item;
}

static const Sym *held(const Site *s) {
  return heap_read(s->mc, sym_term(s->operands[0])).held;
}

static bool hold(const Site *s, const Sym *contents) {
  heap_write(s->mc, sym_term(s->operands[0]), (Contents){.held = contents});
  return true;
}

static bool give(const Site *s, const Sym *result) {
  s->results[0] = result;
  return result != NULL;
}

static bool give_object(const Site *s, const Sym *contents) {
  uint32_t slot = heap_add(s->mc, (Slot){.contents.held = contents});
  return give(s, sym_of_term(s->t, term_i64(s->t, slot)));
}

static bool append(const Site *s) {
  const Sym *list = held(s);
  TermId length = term_op(s->t, OP_ADD, list->head, term_i64(s->t, 1));
  uint32_t longest = min_u64(term_at(s->t, list->head)->high, list->count);
  return hold(s, with_item(s, list, length, max_u64(longest + 1, list->count), list->head));
}

static bool get_or_set(const Site *s) {
  const Sym *list = held(s);
  TermId index = machine_use(s->mc, s->operands[1]->cells[0]);
  if (!machine_trap_if(s->mc, term_op(s->t, OP_UGE, index, list->head), END_LIST_INDEX, 0))
    return false;
  return s->op->kind == OP_LIST_GET ? give(s, item_at(s, list, index))
                                    : hold(s, with_item(s, list, list->head, list->count, index));
}

static const Sym *all_operands(const Site *s, TermId head) {
  return sym_of_items(s->t, head, s->operands, s->op->operand_count);
}

bool machine_run_data_op(const Site *s) {
  Terms *t = s->t;
  const Attrs *attrs = &s->op->attrs;
  switch (s->op->kind) {
  case OP_TUPLE:
    return give(s, all_operands(s, 0));
  case OP_PROJECT:
    return give(s, s->operands[0]->items[attrs->index]);
  case OP_CONSTRUCT: {
    const Sym **fields = sym_new_items(t, term_i64(t, (int64_t)attrs->constructor),
                                       result_type(s, 0)->constructor_count, s->results);
    fields[attrs->constructor] = all_operands(s, 0);
    return true;
  }
  case OP_LIST:
    return give_object(s, all_operands(s, term_i64(t, s->op->operand_count)));
  case OP_LIST_APPEND:
    return append(s);
  case OP_LIST_GET:
  case OP_LIST_SET:
    return get_or_set(s);
  case OP_LIST_LEN:
    return give(s, sym_of_term(t, held(s)->head));
  case OP_REF_NEW:
    return give_object(s, s->operands[0]);
  case OP_REF_READ:
    return give(s, held(s));
  case OP_REF_WRITE:
    return hold(s, s->operands[1]);
  default:
    terms_decline(t, s->op->kind);
  }
}
