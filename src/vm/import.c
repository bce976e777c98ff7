// From the Datums of the inputs to cells and objects. It keeps all sharing, and does not recurse.
// Each argument is taken for all lanes in turn, so that their arrays lie side by side.
#include "src/vm/operands.h"

enum { FEW_BUFFERS = 8 };

// A value whose cell of the heap is still to be filled.
typedef struct Arrival {
  const Datum *datum;
  uint32_t index;
} Arrival;

typedef struct Importer {
  Heap *heap;
  Arena *scratch;
  VEC(Arrival) pending, buffers;
  Map objects, extents, storages;
} Importer;

static inline uint32_t import_cells(Heap *heap, const uint64_t *cells, uint32_t count) {
  uint32_t index = heap_take(heap, count);
  memcpy(heap->cells + index, cells, count * sizeof *cells);
  return index;
}

static uint64_t import_window(Heap *heap, const Datum *buffer, uint32_t storage_size) {
  BufferWindow window = {buffer->offset, storage_size, {0}};
  memcpy(window.strides, buffer->strides, buffer->shape.rank * sizeof *window.strides);
  return heap_new_window(heap, &window, &buffer->shape);
}

static uint64_t import_compound(Importer *in, const Datum *datum) {
  uint64_t ref = datum->kind == TYPE_LIST
                     ? heap_new_list(in->heap, datum->item_count)
                     : record_ref(heap_take(in->heap, datum->item_count), 1, datum->constructor);
  uint32_t items = datum->kind == TYPE_LIST ? heap_list(in->heap, ref)->items : ref_index(ref);
  for (uint32_t i = 0; i < datum->item_count; i++)
    VEC_PUSH(in->scratch, &in->pending, (Arrival){datum->items[i], items + i});
  return ref;
}

static uint64_t import_value(Importer *in, const Datum *datum) {
  if (datum->kind == TYPE_SCALAR)
    return datum->cell;
  if (datum->kind == TYPE_TENSOR)
    return import_cells(in->heap, datum->cells, shape_cells(&datum->shape)) | ARRAY_SHARED;
  if (!type_kind_is_mutable(datum->kind))
    return import_compound(in, datum);
  uint64_t *known = map_slot(in->scratch, &in->objects, (uintptr_t)datum);
  if (!*known)
    *known = import_compound(in, datum);
  return *known;
}

// A storage is as long as the furthest reach of its views, so these come last.
static void import_buffers(Importer *in) {
  for (uint32_t i = 0; i < in->buffers.count; i++) {
    const Datum *buffer = in->buffers.at[i].datum;
    uint64_t *longest = map_slot(in->scratch, &in->extents, (uintptr_t)buffer->storage);
    *longest = max_u64(*longest, datum_extent(buffer));
  }
  for (uint32_t i = 0; i < in->buffers.count; i++) {
    const Datum *buffer = in->buffers.at[i].datum;
    uint32_t size = (uint32_t)map_get(&in->extents, (uintptr_t)buffer->storage);
    uint64_t *storage = map_slot(in->scratch, &in->storages, (uintptr_t)buffer->storage);
    if (!*storage)
      *storage = import_cells(in->heap, buffer->cells, size);
    uint64_t ref = *storage + import_window(in->heap, buffer, size);
    in->heap->cells[in->buffers.at[i].index] = ref;
  }
}

// The arguments of one lane that are still 0 in their columns, with all that they may share.
static void import_rest(Machine *vm, uint64_t *const *columns, Lane lane) {
  const Input *input = vm->lanes[lane].input;
  ArenaMark mark = arena_mark(vm->arena);
  Importer in = {.heap = &vm->heap, .scratch = vm->arena};
  uint32_t arguments = heap_take(in.heap, input->argument_count);
  for (uint32_t i = 0; i < input->argument_count; i++) {
    in.heap->cells[arguments + i] = columns[i][lane];
    if (input->arguments[i]->kind > TYPE_TENSOR && !columns[i][lane])
      VEC_PUSH(in.scratch, &in.pending, (Arrival){input->arguments[i], arguments + i});
  }
  while (in.pending.count) {
    Arrival next = VEC_POP(&in.pending);
    if (next.datum->kind == TYPE_BUFFER) {
      VEC_PUSH(in.scratch, &in.buffers, next);
    } else {
      uint64_t cell = import_value(&in, next.datum);
      in.heap->cells[next.index] = cell;
    }
  }
  import_buffers(&in);
  for (uint32_t i = 0; i < input->argument_count; i++)
    columns[i][lane] = in.heap->cells[arguments + i];
  arena_release(vm->arena, mark);
}

// The formals that are buffers, if it is cheap to see which of them share a storage.
typedef struct Buffers {
  uint32_t formals[FEW_BUFFERS], count;
} Buffers;

static Buffers find_buffers(const Machine *vm, VarList formals) {
  Buffers buffers = {.count = 0};
  for (uint32_t i = 0; i < formals.count; i++) {
    const Type *type = vm->places[formals.at[i]].type;
    if (!type->holds_mutable)
      continue;
    if (type->kind != TYPE_BUFFER || buffers.count == FEW_BUFFERS)
      return (Buffers){.count = 0};
    buffers.formals[buffers.count++] = i;
  }
  return buffers;
}

// Takes the buffers that have a storage to themselves, and marks the lanes of the others.
static void import_lone_buffers(Machine *vm, uint64_t *column, uint32_t formal,
                                const Buffers *buffers, bool *has_rest) {
  const Datum *last = NULL;
  uint64_t window = 0;
  uint32_t size = 0;
  for (uint32_t lane = 0; lane < vm->lane_count; lane++) {
    Datum *const *arguments = vm->lanes[lane].input->arguments;
    const Datum *buffer = arguments[formal];
    uint32_t sharers = 0;
    for (uint32_t i = 0; i < buffers->count; i++)
      sharers += arguments[buffers->formals[i]]->storage == buffer->storage;
    if (sharers > 1) {
      column[lane] = 0;
      has_rest[lane] = true;
      continue;
    }
    if (!last || buffer->offset != last->offset ||
        memcmp(buffer->strides, last->strides, sizeof last->strides) != 0) {
      last = buffer;
      size = datum_extent(buffer);
      window = import_window(&vm->heap, buffer, size);
    }
    column[lane] = import_cells(&vm->heap, buffer->cells, size) + window;
  }
}

static void import_tensors(Machine *vm, Operand tensors, uint32_t formal, Group all) {
  size_t count = tensors.type->cell_count;
  uint32_t index = vm_take_arrays(vm, tensors.type, all);
  for (size_t lane = 0; lane < all.count; lane++)
    memcpy(vm->heap.cells + index + lane * count, vm->lanes[lane].input->arguments[formal]->cells,
           count * sizeof(uint64_t));
  vm_give_arrays(vm, tensors, index, all);
}

void vm_import_inputs(Machine *vm, Group all) {
  VarList formals = vm->p->routines.at[vm->p->main].formals;
  uint64_t **columns = ARENA_ARRAY(vm->scratch, uint64_t *, formals.count);
  bool *has_rest = ARENA_ZEROED(vm->scratch, bool, all.count), all_have_rest = false;
  Buffers buffers = find_buffers(vm, formals);
  for (uint32_t i = 0; i < formals.count; i++) {
    const Type *type = vm->places[formals.at[i]].type;
    uint64_t *column = columns[i] =
        vm->arguments[i] ? vm->arguments[i] : ARENA_ARRAY(vm->scratch, uint64_t, all.count);
    if (type->kind == TYPE_SCALAR) {
      for (uint32_t lane = 0; lane < all.count; lane++)
        column[lane] = vm->lanes[lane].input->arguments[i]->cell;
    } else if (type->kind == TYPE_TENSOR) {
      import_tensors(vm, (Operand){column, type}, i, all);
    } else if (type->kind == TYPE_BUFFER && buffers.count) {
      import_lone_buffers(vm, column, i, &buffers, has_rest);
    } else {
      memset(column, 0, all.count * sizeof *column);
      all_have_rest = true;
    }
  }
  for (uint32_t lane = 0; lane < all.count; lane++)
    if (all_have_rest || has_rest[lane])
      import_rest(vm, columns, (Lane)lane);
  for (uint32_t i = 0; i < formals.count; i++) {
    const Place *place = &vm->places[formals.at[i]];
    if (place->stack)
      stack_push(vm, place->stack, all, place->column, 0);
    column_write(place->column, columns[i], all);
  }
}
