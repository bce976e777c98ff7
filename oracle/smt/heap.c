// Slots, and the merging of what branches write to them.
#include "oracle/smt/bytes.h"
#include "oracle/smt/machine.h"

void heap_init(Machine *mc, bool by_bytes) {
  mc->heap.by_bytes = by_bytes;
  for (uint32_t i = 0; i < FIXED_SLOTS; i++)
    storage_new(mc, 0);
  mc->heap.slots.at[SLOT_STREAM].contents.cell = cell_of(term_i64(mc->terms, 0));
  mc->heap.slots.at[SLOT_CALLS].contents.cell = cell_of(term_i64(mc->terms, 0));
}

uint32_t heap_add(Machine *mc, Slot slot) {
  if (mc->heap.slots.count == MAX_TERMS)
    terms_give_up(mc->terms, "the programs' memory is too large");
  VEC_PUSH(mc->arena, &mc->heap.slots, slot);
  return mc->heap.slots.count - 1;
}

static Contents select_contents(Machine *mc, TermId condition, Contents x, Contents y) {
  if (is_truth_value(condition))
    return condition == TERM_TRUE ? x : y;
  if (x.cell.value)
    return bytes_select(mc->terms, condition, x, y);
  return (Contents){.held = split_select(mc->split, condition, x.held, y.held)};
}

Contents heap_read(Machine *mc, TermId slot) {
  const Choices choices = term_choices(mc->terms, slot);
  const Slot *slots = mc->heap.slots.at;
  Contents result = slots[VEC_LAST(&choices).cell].contents;
  for (uint32_t i = choices.count - 1; i--;)
    result = select_contents(mc, choices.at[i].when, slots[choices.at[i].cell].contents, result);
  return result;
}

void heap_set_if(Machine *mc, TermId condition, uint32_t slot, Contents contents) {
  Heap *heap = &mc->heap;
  Contents old = heap->slots.at[slot].contents;
  if (heap->open_branches)
    VEC_PUSH(mc->arena, &heap->journal, (Write){slot, old});
  heap->slots.at[slot].contents = select_contents(mc, condition, contents, old);
}

void heap_write(Machine *mc, TermId slot, Contents contents) {
  const Choices choices = term_choices(mc->terms, slot);
  for (uint32_t i = 0; i < choices.count; i++)
    heap_set_if(mc, choices.at[i].when, (uint32_t)choices.at[i].cell, contents);
}

HeapMark heap_open_branch(Machine *mc) {
  mc->heap.open_branches++;
  return (HeapMark){mc->heap.journal.count, mc->heap.slots.count};
}

// A slot that the branch added is only reachable from that branch, and keeps its contents.
Writes heap_close_branch(Machine *mc, HeapMark mark) {
  Heap *heap = &mc->heap;
  Writes left = {0};
  uint32_t stamp = ++heap->stamp;
  while (heap->journal.count > mark.journal_count) {
    Write write = VEC_POP(&heap->journal);
    Slot *slot = &heap->slots.at[write.slot];
    if (write.slot >= mark.slot_count)
      continue;
    if (slot->stamp != stamp)
      VEC_PUSH(mc->arena, &left, (Write){write.slot, slot->contents});
    slot->stamp = stamp;
    slot->contents = write.contents;
  }
  heap->open_branches--;
  return left;
}

void heap_replay_if(Machine *mc, TermId condition, const Writes *writes) {
  for (uint32_t i = 0; i < writes->count; i++)
    heap_set_if(mc, condition, writes->at[i].slot, writes->at[i].contents);
}
