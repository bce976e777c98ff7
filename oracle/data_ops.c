// Tuples, lists, refs, sums, assert and assume.
#include "oracle/run.h"

// A list shorter than this has no spare room, and no entry in Run.list_capacities.
enum { SHORT_LIST = 8 };

static Datum *item_from(Run *run, const Instruction *in, const Slot *frame, uint32_t operand) {
  return run_box(run, frame[in->operands[operand].slot], in->operands[operand].scalar);
}

static Datum *compound_of_operands(Run *run, const Instruction *in, const Slot *frame) {
  Datum *datum = arena_alloc(run->arena, sizeof(Datum) + in->operand_count * sizeof(Datum *));
  *datum = (Datum){
      .kind = in->type->kind, .items = (Datum **)(datum + 1), .item_count = in->operand_count};
  for (uint32_t i = 0; i < in->operand_count; i++)
    datum->items[i] = item_from(run, in, frame, i);
  if (in->kind == OP_CONSTRUCT) {
    datum->constructor = (uint32_t)in->attrs->constructor;
    datum->constructor_name = in->name;
  }
  return datum;
}

static void append(Run *run, Datum *list, Datum *item) {
  uint32_t count = list->item_count;
  uint64_t *capacity =
      count < SHORT_LIST ? NULL : map_slot(run->arena, &run->list_capacities, (uintptr_t)list);
  if (!capacity || *capacity <= count) {
    size_t grown = capacity ? *capacity = (uint64_t)count * 2 : count + 1;
    Datum **items = ARENA_ARRAY(run->arena, Datum *, grown);
    for (uint32_t i = 0; i < count; i++)
      items[i] = list->items[i];
    list->items = items;
  }
  list->items[list->item_count++] = item;
}

static bool access_list(Run *run, const Instruction *in, Slot *frame, Datum *list) {
  run_access(run, in, ACCESS_READ, list);
  if (in->kind == OP_LIST_LEN) {
    frame[in->result] = (Slot){.cell = list->item_count};
  } else if (in->kind == OP_LIST_APPEND) {
    run_access(run, in, ACCESS_WRITE, list);
    append(run, list, item_from(run, in, frame, 1));
  } else {
    uint64_t index = run_known(run, frame[in->operands[1].slot]);
    if (index >= list->item_count)
      return run_trap(run, in, END_LIST_INDEX);
    if (in->kind == OP_LIST_GET) {
      frame[in->result] = run_unbox(list->items[index]);
    } else {
      run_access(run, in, ACCESS_WRITE, list);
      list->items[index] = item_from(run, in, frame, 2);
    }
  }
  return true;
}

bool oracle_run_data(Run *run, const Instruction *in, Slot *frame) {
  const Slot *first = &frame[in->operands[0].slot];
  switch (in->kind) {
  case OP_TUPLE:
  case OP_LIST:
  case OP_REF_NEW:
  case OP_CONSTRUCT:
    frame[in->result] = (Slot){.datum = compound_of_operands(run, in, frame)};
    return true;
  case OP_PROJECT:
    frame[in->result] = run_unbox(first->datum->items[in->attrs->index]);
    return true;
  case OP_REF_READ:
    run_access(run, in, ACCESS_READ, first->datum);
    frame[in->result] = run_unbox(first->datum->items[0]);
    return true;
  case OP_REF_WRITE:
    run_access(run, in, ACCESS_WRITE, first->datum);
    first->datum->items[0] = item_from(run, in, frame, 1);
    return true;
  case OP_ASSUME:
    if (!run_known(run, *first))
      run_undefined(run, (HazardIndex)in->attrs->hazard);
    return true;
  case OP_ASSERT:
    if (run_known(run, *first))
      return true;
    run->outcome->assert_code = in->attrs->code;
    return run_trap(run, in, END_ASSERT);
  default:
    return access_list(run, in, frame, first->datum);
  }
}
