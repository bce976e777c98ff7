// A copying collector, for the tensors and bounds that the loops of a large kernel leave behind.
//
// It copies all that the run can reach to a fresh arena: the values in scope in each frame, the
// outcome so far, and what Memory knows. Only Storage tells the size of a buffer, so a run without
// a Memory is not collected. Nor is one with lists, refs, sums or closures, which kernels lack.
#include "oracle/bound.h"
#include "oracle/frames.h"
#include "oracle/memory.h"

// The garbage of one round: so many times what is in use, and at least so much.
enum { GARBAGE_MULTIPLE = 3, LEAST_GARBAGE = 8 << 20 };

typedef struct Mover {
  Run *run;
  Arena *to, *scratch;
  Map moved;
} Mover;

static void *moved_to(const Mover *mover, const void *old) {
  return (void *)map_get(&mover->moved, (uintptr_t)old);
}

static void *move_bytes(Mover *mover, const void *old, size_t size) {
  void *copy = arena_copy(mover->to, old, size);
  *map_slot(mover->scratch, &mover->moved, (uintptr_t)old) = (uintptr_t)copy;
  return copy;
}

// Equal marks stay equal, since that is how the bounds know a value from its equal.
static Mark move_mark(Mover *mover, Mark mark) {
  if (!mark_has_ball(mark))
    return mark;
  uint64_t *copy = map_slot(mover->scratch, &mover->moved, mark);
  if (!*copy)
    *copy = mark_copy(mover->to, mark);
  return *copy;
}

static Row move_row(Mover *mover, Row old, uint32_t count) {
  Row row = {arena_copy(mover->to, old.cells, count * sizeof *old.cells),
             old.marks ? ARENA_ARRAY(mover->to, Mark, count) : NULL};
  for (uint32_t i = 0; old.marks && i < count; i++)
    row.marks[i] = move_mark(mover, old.marks[i]);
  return row;
}

static Storage *move_storage(Mover *mover, Storage *old) {
  Storage *storage = old == &mover->run->memory->nowhere ? old : moved_to(mover, old);
  if (storage)
    return storage;
  storage = move_bytes(mover, old, sizeof *old);
  storage->row = move_row(mover, old->row, old->count);
  if (old->written_bytes)
    storage->written_bytes = arena_copy(mover->to, old->written_bytes, old->count);
  if (old->stamps)
    storage->stamps = arena_copy(mover->to, old->stamps, old->count * sizeof *old->stamps);
  return storage;
}

static Datum *move_datum(Mover *mover, const Datum *old) {
  Datum *datum = moved_to(mover, old);
  if (datum)
    return datum;
  datum = move_bytes(mover, old, sizeof *old);
  if (old->kind == TYPE_SCALAR) {
    datum->mark = move_mark(mover, old->mark);
  } else if (old->kind == TYPE_TUPLE) {
    datum->items = ARENA_ARRAY(mover->to, Datum *, old->item_count);
    for (uint32_t i = 0; i < old->item_count; i++)
      datum->items[i] = move_datum(mover, old->items[i]);
  } else if (old->kind == TYPE_TENSOR) {
    Row row = move_row(mover, (Row){old->cells, old->marks}, shape_cells(&old->shape));
    datum->storage = datum->cells = row.cells;
    datum->marks = row.marks;
  } else {
    const Storage *storage = datum->storage = move_storage(mover, storage_of(old));
    datum->cells = view_is_far(old) ? NULL : storage->row.cells;
    datum->marks = view_is_far(old) ? NULL : storage->row.marks;
  }
  return datum;
}

static Datum **move_data(Mover *mover, Datum *const *old, uint32_t count) {
  Datum **data = ARENA_ARRAY(mover->to, Datum *, count);
  for (uint32_t i = 0; i < count; i++)
    data[i] = move_datum(mover, old[i]);
  return data;
}

static void move_outcome(Mover *mover, Outcome *outcome) {
  const Outcome old = *outcome;
  outcome->arguments = move_data(mover, old.arguments, old.argument_count);
  outcome->results = move_data(mover, old.results, old.result_count);
  memset(&outcome->trace, 0, sizeof outcome->trace);
  for (uint32_t i = 0; i < old.trace.count; i++) {
    VEC_PUSH(mover->to, &outcome->trace, old.trace.at[i]);
    outcome->trace.at[i].value = move_datum(mover, old.trace.at[i].value);
  }
}

static StorageVec move_storages(Mover *mover, StorageVec old, bool keeps_ended) {
  StorageVec list = {0};
  for (uint32_t i = 0; i < old.count; i++)
    if (keeps_ended || old.at[i]->life != LIFE_OVER)
      VEC_PUSH(mover->to, &list, move_storage(mover, old.at[i]));
  return list;
}

static void move_memory(Mover *mover, Memory *memory) {
  memory->numbered = move_storages(mover, memory->numbered, true);
  memory->heap = move_storages(mover, memory->heap, false);
  memory->stack = move_storages(mover, memory->stack, false);
  memory->globals = map_copy(mover->to, &memory->globals);
  for (uint32_t i = 0; i < memory->globals.capacity; i++) {
    MapEntry *global = &memory->globals.entries[i];
    if (global->taken)
      global->value = (uintptr_t)move_datum(mover, (const Datum *)global->value);
  }
  Races *races = &memory->races;
  races->loops.at =
      arena_copy(mover->to, races->loops.at, races->loops.count * sizeof(ParallelLoop));
  races->loops.capacity = races->loops.count;
}

// The other slots are written before they are read again. Gives the number of values.
static uint32_t move_frame(Mover *mover, Slot *frame, OpId next) {
  const Oracle *oracle = mover->run->oracle;
  IdVec values = values_in_scope(mover->scratch, oracle->module, next, 0, UINT32_MAX);
  for (uint32_t i = 0; i < values.count; i++) {
    Slot *slot = &frame[oracle->places[values.at[i]].slot];
    if (type_id_is_scalar(value_type_id(oracle->module, values.at[i])))
      slot->mark = move_mark(mover, slot->mark);
    else
      slot->datum = move_datum(mover, slot->datum);
  }
  return values.count;
}

// `frame` is NULL once the run has ended.
static void move_all(Run *run, Arena *to, Slot *frame, OpId next) {
  Collector *collector = run->collector;
  Mover mover = {.run = run, .to = to, .scratch = &collector->scratch};
  size_t slots = 0;
  for (; frame; frame = link_of(frame)->caller) {
    slots += LINK_SLOTS + move_frame(&mover, frame, next);
    next = link_of(frame)->call ? link_of(frame)->call->id : 0;
  }
  move_outcome(&mover, run->outcome);
  move_memory(&mover, run->memory);
  memset(run->spares, 0, sizeof run->spares);
  arena_reset(mover.scratch);
  if (run->arena != run->oracle->arena)
    arena_reset(run->arena);
  run->arena = to;
  run->collect_at =
      to->used_bytes +
      max_u64(GARBAGE_MULTIPLE * (to->used_bytes + slots * sizeof(Slot)), LEAST_GARBAGE);
}

static bool can_move(const Module *m, const Type *type) {
  for (uint32_t i = 0; type->kind == TYPE_TUPLE && i < type->member_count; i++)
    if (!can_move(m, ir_type(m, type->members[i])))
      return false;
  return type->kind <= TYPE_TUPLE;
}

static bool can_move_all(const Module *m) {
  for (ValueId value = 1; value < ir_value_limit(m); value++)
    if (!can_move(m, value_type(m, value)))
      return false;
  return true;
}

void collector_start(Run *run) {
  run->collect_at =
      run->memory && !run->observer ? run->arena->used_bytes + LEAST_GARBAGE : SIZE_MAX;
}

void collector_collect(Run *run, Slot *frame, OpId next) {
  Collector *collector = run->collector;
  if (run->arena == run->oracle->arena) {
    if (!can_move_all(run->oracle->module)) {
      run->collect_at = SIZE_MAX;
      return;
    }
    collector->scratch = collector->spaces[0] = collector->spaces[1] =
        (Arena){.limit = ORACLE_MAX_BYTES, .on_exhausted = run->escape};
    collector->has_started = true;
  }
  move_all(run, &collector->spaces[run->arena == &collector->spaces[0]], frame, next);
  // With this much in use, the run goes on as far as its memory lasts.
  if (run->arena->used_bytes < ORACLE_MAX_BYTES / 2)
    run->collect_at = min_u64(run->collect_at, (size_t)ORACLE_MAX_BYTES / 4 * 3);
}

void collector_finish(Run *run) {
  if (run->arena != run->oracle->arena)
    move_all(run, run->oracle->arena, NULL, 0);
}

void collector_destroy(Collector *collector) {
  if (!collector->has_started)
    return;
  arena_destroy(&collector->spaces[0]);
  arena_destroy(&collector->spaces[1]);
  arena_destroy(&collector->scratch);
}
