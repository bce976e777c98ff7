// Storages, and what may be undefined about using their elements.
#include "oracle/smt/bytes.h"
#include "oracle/smt/machine.h"

uint32_t storage_new(Machine *mc, uint64_t state) {
  return heap_add(mc, (Slot){.contents.cell = cell_of(term_const(mc->terms, ELEM_I8, state))});
}

TermId storage_origin(Terms *t, TermId storage) {
  return term_op(t, OP_MUL, storage, term_i64(t, (int64_t)1 << ORIGIN_SHIFT));
}

static TermId state_of(Machine *mc, uint64_t storage) {
  return mc->heap.slots.at[storage].contents.cell.value;
}

TermId storage_is(Machine *mc, TermId storage, uint64_t bits) {
  Terms *t = mc->terms;
  TermId state = heap_read(mc, storage).cell.value;
  if (term_is_const(t, state))
    return term_at(t, state)->cell & bits ? TERM_TRUE : TERM_FALSE;
  return term_not(t, term_is(t, term_op(t, OP_AND, state, term_const(t, ELEM_I8, bits)), 0));
}

void storage_mark(Machine *mc, TermId storage, uint64_t bits) {
  Terms *t = mc->terms;
  const Choices storages = term_choices(t, storage);
  for (uint32_t i = 0; i < storages.count; i++) {
    const Choice one = storages.at[i];
    TermId state = term_op(t, OP_OR, state_of(mc, one.cell), term_const(t, ELEM_I8, bits));
    heap_set_if(mc, one.when, (uint32_t)one.cell, (Contents){.cell = cell_of(state)});
  }
}

View view_row_major(Terms *t, TermId storage, TermId address, const Shape *shape) {
  View view = {storage, address, {0}};
  uint32_t strides[MAX_RANK];
  shape_row_major_strides(shape, strides);
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    view.strides[axis] = term_i64(t, strides[axis]);
  return view;
}

const Sym *buffer_new(Machine *mc, Elem elem, const Sym *contents, uint64_t state) {
  Terms *t = mc->terms;
  bool by_bytes = mc->heap.by_bytes;
  uint32_t storage = storage_new(mc, state), width = by_bytes ? elem_bytes(elem) : 1;
  const Sym *buffer = NULL;
  Cell *slots = sym_new_cells(t, contents->shape, &buffer);
  mc->heap.slots.at[storage].size = contents->count * width;
  for (uint32_t i = 0; i < contents->count; i++) {
    slots[i] = cell_of(term_i64(t, mc->heap.slots.count));
    for (uint32_t byte = 0; byte < width; byte++)
      heap_add(mc, (Slot){{contents->cells[i], byte, NULL}, .is_byte = by_bytes});
  }
  TermId number = term_i64(t, storage);
  const View view = view_row_major(t, number, storage_origin(t, number), contents->shape);
  return sym_reshaped(t, buffer, contents->shape, &view);
}

// An access of another type or between the elements is not modelled.
static TermId locate_scattered(Machine *mc, TermId address, Elem elem) {
  Terms *t = mc->terms;
  TermId found = term_i64(t, SLOT_BETWEEN);
  Elem wanted = term_elem(t, term_const(t, elem, 0));
  for (uint32_t i = mc->heap.scattered.count; i--;) {
    uint32_t number = mc->heap.scattered.at[i];
    const Slot *slot = &mc->heap.slots.at[number];
    if (term_elem(t, slot->contents.cell.value) != wanted)
      continue;
    TermId here = term_same(t, address, slot->address);
    found = term_select(t, here, term_i64(t, number), found);
  }
  return found;
}

static TermId locate_in(Machine *mc, uint64_t storage, TermId address, Elem elem) {
  Terms *t = mc->terms;
  if (storage_is(mc, term_i64(t, (int64_t)storage), STATE_SCATTERED) != TERM_FALSE)
    return locate_scattered(mc, address, elem);
  const Term known = *term_at(t, address);
  int64_t origin = (int64_t)storage << ORIGIN_SHIFT;
  int64_t step = (int64_t)1 << min_u64(known.low_zeros, ORIGIN_SHIFT);
  int64_t first = known.low > origin ? known.low : origin;
  int64_t last = origin + mc->heap.slots.at[storage].size - elem_bytes(elem);
  if (known.high < last)
    last = known.high;
  TermId found = term_i64(t, SLOT_OUTSIDE);
  for (int64_t at = last & -step; at >= first; at -= step) {
    TermId here = term_is(t, address, (uint64_t)at);
    found = term_select(t, here, term_i64(t, (int64_t)storage + 1 + (at - origin)), found);
  }
  return found;
}

TermId storage_locate(Machine *mc, TermId storage, TermId address, Elem elem) {
  const Choices storages = term_choices(mc->terms, storage);
  TermId found = 0;
  for (uint32_t i = storages.count; i--;) {
    TermId here = locate_in(mc, storages.at[i].cell, address, elem);
    found = found ? term_select(mc->terms, storages.at[i].when, here, found) : here;
  }
  return found;
}

TermId element_identity(Machine *mc, TermId slot) {
  if (!mc->heap.scattered.count)
    return slot;
  const Choices slots = term_choices(mc->terms, slot);
  TermId identity = 0;
  for (uint32_t i = slots.count; i--;) {
    TermId here = mc->heap.slots.at[slots.at[i].cell].address;
    here = here ? here : term_i64(mc->terms, (int64_t)slots.at[i].cell);
    identity = identity ? term_select(mc->terms, slots.at[i].when, here, identity) : here;
  }
  return identity;
}

// Tells how many slots the element has: none if it is no real one.
static uint32_t use_slots(Machine *mc, uint64_t first, Elem elem, bool writes, TermId when) {
  if (first == SLOT_OUTSIDE)
    machine_undefined_if(mc, when);
  else if (first == SLOT_BETWEEN)
    machine_undecided_if(mc, when);
  uint32_t count = first < FIXED_SLOTS                ? 0
                   : mc->heap.slots.at[first].is_byte ? elem_bytes(elem)
                                                      : 1;
  for (uint32_t i = 0; mc->parallel && i < count; i++)
    race_note(mc, (uint32_t)first + i, writes, when);
  return count;
}

static Cell load_from(Machine *mc, uint64_t first, Elem elem, TermId when) {
  uint32_t count = use_slots(mc, first, elem, false, when);
  const Slot *slots = &mc->heap.slots.at[first];
  if (!count)
    return cell_poison(mc->terms, elem);
  if (!slots->is_byte)
    return slots->contents.cell;
  Contents bytes[sizeof(uint64_t)];
  for (uint32_t i = 0; i < count; i++)
    bytes[i] = slots[i].contents;
  return bytes_join(mc->terms, bytes, elem);
}

Cell element_load(Machine *mc, TermId storage, TermId slot, Elem elem, TermId when) {
  Terms *t = mc->terms;
  machine_undefined_if(mc, term_and(t, when, storage_is(mc, storage, STATE_ENDED)));
  const Choices slots = term_choices(t, slot);
  Cell result = {0};
  for (uint32_t i = slots.count; i--;) {
    Cell cell = load_from(mc, slots.at[i].cell, elem, term_and(t, when, slots.at[i].when));
    result = result.value ? cell_select(t, slots.at[i].when, cell, result) : cell;
  }
  return result;
}

static void store_to_overlapping(Machine *mc, const Slot *written, Cell cell, TermId when) {
  Terms *t = mc->terms;
  terms_spend(t, mc->heap.scattered.count / 4);
  for (uint32_t i = 0; i < mc->heap.scattered.count; i++) {
    uint32_t number = mc->heap.scattered.at[i];
    const Slot *other = &mc->heap.slots.at[number];
    if (other->argument == written->argument ||
        term_elem(t, other->contents.cell.value) != term_elem(t, cell.value))
      continue;
    TermId overlaps = term_and(t, when, term_same(t, written->address, other->address));
    race_note(mc, number, true, overlaps);
    heap_set_if(mc, overlaps, number, (Contents){.cell = cell});
  }
}

void element_store(Machine *mc, TermId storage, TermId slot, Elem elem, Cell cell, TermId when) {
  Terms *t = mc->terms;
  machine_undefined_if(mc,
                       term_and(t, when, storage_is(mc, storage, STATE_ENDED | STATE_READ_ONLY)));
  const Choices slots = term_choices(t, slot);
  for (uint32_t i = 0; i < slots.count; i++) {
    uint32_t first = (uint32_t)slots.at[i].cell;
    TermId here = term_and(t, when, slots.at[i].when);
    for (uint32_t byte = use_slots(mc, first, elem, true, here); byte--;)
      heap_set_if(mc, here, first + byte, (Contents){cell, byte, NULL});
    if (mc->heap.may_overlap && mc->heap.slots.at[first].address)
      store_to_overlapping(mc, &mc->heap.slots.at[first], cell, here);
  }
}

const Sym *buffer_load(Machine *mc, const Sym *buffer, Elem elem) {
  const Sym *contents = NULL;
  Cell *cells = sym_new_cells(mc->terms, buffer->shape, &contents);
  for (uint32_t i = 0; i < buffer->count; i++)
    cells[i] = element_load(mc, buffer->view->storage, buffer->cells[i].value, elem, TERM_TRUE);
  return contents;
}

void buffer_store(Machine *mc, const Sym *buffer, Elem elem, const Sym *contents) {
  terms_spend(mc->terms, buffer->count);
  for (uint32_t i = 0; i < buffer->count; i++)
    element_store(mc, buffer->view->storage, buffer->cells[i].value, elem, contents->cells[i],
                  TERM_TRUE);
}
