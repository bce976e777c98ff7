#include "oracle/memory.h"

#include "oracle/arrays.h"
#include "oracle/view.h"

// The high half of the first address. No corner value of an integer lies near it.
enum { FIRST_NUMBER = 0x25a7c3e1 };

void memory_add(Run *run, Datum *buffer, uint32_t count) {
  Storage *storage = ARENA_ARRAY(run->arena, Storage, 1);
  *storage = (Storage){.row = {buffer->cells, buffer->marks}, .elem = buffer->elem, .count = count};
  buffer->storage = storage;
}

void memory_start(Run *run, Memory *memory) {
  *memory = (Memory){.nowhere.elem = ELEM_I8};
  run->memory = memory;
  DatumVec buffers =
      data_buffers(run->arena, run->outcome->arguments, run->outcome->argument_count);
  Map storages = {0};
  for (uint32_t i = 0; i < buffers.count; i++) {
    Datum *buffer = buffers.at[i];
    uint64_t *known = map_slot(run->arena, &storages, (uintptr_t)buffer->cells);
    if (!*known) {
      memory_add(run, buffer, 0);
      *known = (uintptr_t)buffer->storage;
    }
    buffer->storage = (Storage *)*known;
    storage_of(buffer)->count = (uint32_t)max_u64(storage_of(buffer)->count, datum_extent(buffer));
  }
  for (uint32_t i = 0; i < buffers.count; i++) {
    Storage *storage = storage_of(buffers.at[i]);
    if (!storage->row.marks)
      storage->row.marks = ARENA_ZEROED(run->arena, Mark, storage->count);
    buffers.at[i]->marks = storage->row.marks;
  }
}

static void finish_data(Run *run, Datum *const *data, uint32_t count) {
  DatumVec buffers = data_buffers(run->arena, data, count);
  for (uint32_t i = 0; i < buffers.count; i++) {
    Datum *buffer = buffers.at[i];
    Storage *storage = storage_of(buffer);
    storage->is_returned = true;
    *buffer = *memory_read(run, buffer);
    buffer->kind = TYPE_BUFFER;
    buffer->storage = storage;
  }
}

void memory_finish(Run *run) {
  Outcome *outcome = run->outcome;
  run->memory->races.loops.count = 0;
  finish_data(run, outcome->results, outcome->result_count);
  finish_data(run, outcome->arguments, outcome->argument_count);
  const StorageVec *heap = &run->memory->heap;
  for (uint32_t i = 0; i < heap->count && outcome->end == END_RETURNED; i++)
    if (heap->at[i]->life == LIFE_HEAP && !heap->at[i]->is_returned)
      run_note(run, run->watched & HAZARD_LEAK);
}

void memory_set_life(Run *run, const Datum *buffer, Life life) {
  Storage *storage = storage_of(buffer);
  StorageVec *list = life == LIFE_HEAP ? &run->memory->heap : &run->memory->stack;
  storage->life = life;
  storage->depth = run->depth;
  VEC_PUSH(run->arena, list, storage);
}

void memory_free(Run *run, const Datum *buffer) {
  if (storage_of(buffer)->life != LIFE_HEAP)
    run_undefined(run, HAZARD_INDEX_BAD_FREE);
  storage_of(buffer)->life = LIFE_OVER;
}

void memory_leave(Run *run) {
  StorageVec *stack = &run->memory->stack;
  while (stack->count && VEC_LAST(stack)->depth >= run->depth)
    VEC_POP(stack)->life = LIFE_OVER;
}

static void check_storage(Run *run, const Storage *storage, Access access) {
  if (storage->life == LIFE_OVER)
    run_undefined(run, HAZARD_INDEX_USE_AFTER_FREE);
  if (access == ACCESS_WRITE && storage->is_read_only)
    run_undefined(run, HAZARD_INDEX_READ_ONLY_WRITE);
}

static void check_race(Run *run, Storage *storage, uint32_t cell, Access access) {
  if (LIKELY(!run->memory->races.loops.count))
    return;
  if (!storage->stamps) {
    run_spend(run, storage->count / 4);
    storage->stamps = ARENA_ZEROED(run->arena, Stamps, storage->count);
  }
  if (race_on_access(&run->memory->races, &storage->stamps[cell], access))
    run_undefined(run, HAZARD_INDEX_RACE);
}

// Checks the use of one element of a far view, and gives its offset in bytes.
static uint32_t check_far(Run *run, const Datum *view, uint32_t place, Access access) {
  Storage *storage = storage_of(view);
  int64_t size = elem_bytes(view->elem), cell_size = elem_bytes(storage->elem);
  int64_t offset = (int32_t)view->offset + (int32_t)place * size;
  check_storage(run, storage, access);
  if (offset < 0 || offset + size > storage->count * cell_size)
    run_undefined(run, HAZARD_INDEX_OUT_OF_BOUNDS);
  for (int64_t cell = offset / cell_size; cell * cell_size < offset + size; cell++)
    check_race(run, storage, (uint32_t)cell, access);
  return (uint32_t)offset;
}

static void check_near(Run *run, const Datum *buffer, Access access) {
  if (shape_cells(&buffer->shape))
    check_storage(run, storage_of(buffer), access);
  if (run->memory->races.loops.count)
    VIEW_EACH(place, &buffer->shape, buffer->strides,
              check_race(run, storage_of(buffer), buffer->offset + place, access));
}

Slot memory_load(Run *run, const Datum *buffer, uint32_t place) {
  Storage *storage = storage_of(buffer);
  if (view_is_far(buffer))
    return storage_read_bytes(storage, check_far(run, buffer, place, ACCESS_READ), buffer->elem);
  check_storage(run, storage, ACCESS_READ);
  check_race(run, storage, buffer->offset + place, ACCESS_READ);
  return row_get(storage->row, buffer->offset + place);
}

void memory_store(Run *run, const Datum *buffer, uint32_t place, Slot element) {
  Storage *storage = storage_of(buffer);
  if (view_is_far(buffer)) {
    storage_write_bytes(run->arena, storage, check_far(run, buffer, place, ACCESS_WRITE),
                        buffer->elem, element);
    return;
  }
  check_storage(run, storage, ACCESS_WRITE);
  check_race(run, storage, buffer->offset + place, ACCESS_WRITE);
  row_set(storage->row, buffer->offset + place, element);
}

const Datum *memory_read(Run *run, const Datum *buffer) {
  if (!view_is_far(buffer)) {
    check_near(run, buffer, ACCESS_READ);
    return buffer;
  }
  Type type = run_array_type(run, TYPE_TENSOR, buffer->elem, &buffer->shape);
  Datum *tensor = array_new(run, &type);
  uint32_t n = 0;
  VIEW_EACH(place, &buffer->shape, buffer->strides,
            row_set(row_of_array(tensor), n++, memory_load(run, buffer, place)));
  return tensor;
}

bool memory_write(Run *run, const Datum *buffer, Row from) {
  uint32_t n = 0;
  if (view_is_far(buffer))
    VIEW_EACH(place, &buffer->shape, buffer->strides,
              memory_store(run, buffer, place, row_get(from, n++)));
  else
    check_near(run, buffer, ACCESS_WRITE);
  return view_is_far(buffer);
}

uint64_t memory_origin(Run *run, const Datum *buffer) {
  Storage *storage = storage_of(buffer);
  if (!storage->number && storage != &run->memory->nowhere) {
    storage->number = FIRST_NUMBER + run->memory->numbered.count;
    VEC_PUSH(run->arena, &run->memory->numbered, storage);
  }
  return (uint64_t)storage->number << 32;
}

uint64_t memory_address(Run *run, const Datum *buffer) {
  uint32_t offset = buffer->offset * (view_is_far(buffer) ? 1 : elem_bytes(buffer->elem));
  return memory_origin(run, buffer) + (uint64_t)(int32_t)offset;
}

Datum memory_view_at(Run *run, uint64_t address, Elem elem, const Shape *shape,
                     const int64_t *strides) {
  // Past this distance from its first element, a view has left any storage, and places would wrap.
  const int64_t farthest = (int64_t)1 << 30;
  Memory *memory = run->memory;
  uint64_t index = ((address + ((uint64_t)1 << 31)) >> 32) - FIRST_NUMBER;
  Storage *storage = index < memory->numbered.count ? memory->numbered.at[index] : &memory->nowhere;
  Datum view = {.kind = TYPE_BUFFER, .elem = elem, .offset = (uint32_t)address, .shape = *shape};
  int64_t size = elem_bytes(elem), reach = 0;
  bool is_near = elem == storage->elem && view.offset % size == 0;
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    view.strides[axis] = (uint32_t)strides[axis];
    if (shape->dims[axis] <= 1)
      continue;
    uint64_t stride = strides[axis] < 0 ? -(uint64_t)strides[axis] : (uint64_t)strides[axis];
    reach += (int64_t)min_u64(stride, farthest) * (shape->dims[axis] - 1);
    is_near &= strides[axis] >= 0;
  }
  view.storage = reach < farthest ? storage : &memory->nowhere;
  if (is_near && view.offset / size + reach < storage->count) {
    view.cells = storage->row.cells;
    view.marks = storage->row.marks;
    view.offset /= size;
  }
  return view;
}
