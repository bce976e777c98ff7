#include "src/vm/convey.h"

typedef struct Arrival {
  const Datum *datum;
  uint64_t *cell;
} Arrival;

typedef struct Importer {
  Arena *heap, *scratch;
  VEC(Arrival) pending, buffers;
  Map objects, extents, storages;
} Importer;

static uint64_t import_cells(Arena *heap, const uint64_t *cells, uint32_t count) {
  Object *object = object_new(heap, count, 0);
  memcpy(object->cells, cells, count * sizeof *cells);
  return (uintptr_t)object;
}

static void import_one(Importer *in, const Datum *datum, uint64_t *cell) {
  if (datum->kind == TYPE_SCALAR) {
    *cell = datum->cell;
    return;
  }
  if (datum->kind == TYPE_TENSOR) {
    *cell = import_cells(in->heap, datum->cells, shape_cells(&datum->shape));
    return;
  }
  if (datum->kind == TYPE_BUFFER) {
    VEC_PUSH(in->scratch, &in->buffers, (Arrival){datum, cell});
    return;
  }
  uint64_t *known = map_slot(in->scratch, &in->objects, (uintptr_t)datum);
  if (!*known) {
    bool is_list = datum->kind == TYPE_LIST;
    Object *object = is_list ? vm_new_list(in->heap, datum->item_count)
                             : object_new(in->heap, datum->item_count, datum->constructor);
    uint64_t *items = is_list ? object_at(object->cells[0])->cells : object->cells;
    for (uint32_t i = 0; i < datum->item_count; i++)
      VEC_PUSH(in->scratch, &in->pending, (Arrival){datum->items[i], &items[i]});
    *known = (uintptr_t)object;
  }
  *cell = *known;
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
    uint64_t *storage = map_slot(in->scratch, &in->storages, (uintptr_t)buffer->storage);
    if (!*storage)
      *storage = import_cells(in->heap, buffer->cells,
                              (uint32_t)map_get(&in->extents, (uintptr_t)buffer->storage));
    Window window = {.storage = *storage, .offset = buffer->offset};
    memcpy(window.strides, buffer->strides, sizeof window.strides);
    *in->buffers.at[i].cell = vm_new_view(in->heap, window, &buffer->shape);
  }
}

void convey_in(Arena *heap, Arena *scratch, const Input *input, uint64_t *cells) {
  ArenaMark mark = arena_mark(scratch);
  Importer in = {.heap = heap, .scratch = scratch};
  for (uint32_t i = 0; i < input->argument_count; i++)
    import_one(&in, input->arguments[i], &cells[i]);
  while (in.pending.count) {
    Arrival next = VEC_POP(&in.pending);
    import_one(&in, next.datum, next.cell);
    if (next.datum->kind == TYPE_TENSOR)
      object_at(*next.cell)->tag = TENSOR_SHARED;
  }
  import_buffers(&in);
  if (arena_mark(scratch).next != mark.next)
    arena_release(scratch, mark);
}

typedef struct Departure {
  Datum **datum;
  TypeId type;
  uint64_t cell;
} Departure;

typedef struct Exporter {
  Arena *arena, *scratch;
  const StackProgram *p;
  VEC(Departure) pending;
} Exporter;

static Datum *export_buffer(Arena *arena, const Type *type, const Window *window) {
  Object *storage = object_at(window->storage);
  if (!storage->forward)
    storage->forward = arena_copy(arena, storage->cells, storage->size * sizeof(uint64_t));
  Datum *datum = ARENA_ARRAY(arena, Datum, 1);
  *datum = (Datum){.kind = TYPE_BUFFER,
                   .elem = type->elem,
                   .cells = storage->forward,
                   .storage = storage->forward,
                   .offset = window->offset,
                   .shape = type->shape};
  memcpy(datum->strides, window->strides, type->shape.rank * sizeof *datum->strides);
  return datum;
}

static Datum *export_compound(Exporter *out, const Type *type, Object *object) {
  if (type->kind == TYPE_FUNCTION)
    return datum_compound(out->arena, TYPE_FUNCTION, 0);
  Datum *datum = datum_compound(out->arena, type->kind, object_item_count(type, object));
  if (type->kind == TYPE_SUM) {
    datum->constructor = object->tag;
    datum->constructor_name = type->constructors[object->tag].name;
  }
  const uint64_t *items = object_items(type, object);
  for (uint32_t i = 0; i < datum->item_count; i++)
    VEC_PUSH(out->scratch, &out->pending,
             (Departure){&datum->items[i], vm_item_type(out->p, type, object->tag, i), items[i]});
  return datum;
}

static Datum *export_one(Exporter *out, TypeId id, uint64_t cell) {
  if (type_id_is_scalar(id))
    return datum_scalar(out->arena, (Elem)id, cell);
  const Type *type = type_get(out->p->types, id);
  Object *object = object_at(cell);
  if (type->kind == TYPE_BUFFER)
    return export_buffer(out->arena, type, window_at(cell));
  if (object->forward && object->forward != object)
    return object->forward;
  Datum *datum;
  if (type->kind == TYPE_TENSOR) {
    datum = datum_array(out->arena, TYPE_TENSOR, type->elem, &type->shape);
    memcpy(datum->cells, object->cells, type->cell_count * sizeof(uint64_t));
  } else {
    datum = export_compound(out, type, object);
  }
  if (!object->forward)
    object->forward = datum;
  return datum;
}

Datum *convey_out(Arena *arena, Arena *scratch, const StackProgram *p, TypeId type, uint64_t cell) {
  Exporter out = {.arena = arena, .scratch = scratch, .p = p};
  Datum *datum = export_one(&out, type, cell);
  while (out.pending.count) {
    Departure next = VEC_POP(&out.pending);
    *next.datum = export_one(&out, next.type, next.cell);
  }
  return datum;
}
