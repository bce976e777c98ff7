// From the cells and objects of lanes that end to the Datums of their outcomes. It keeps all
// sharing, and does not recurse. The objects are used up: each is forwarded to what stands for it.
#include "src/vm/columns.h"

typedef struct Departure {
  Datum **datum;
  TypeId type;
  uint64_t cell;
} Departure;

typedef struct Exporter {
  Machine *vm;
  Heap *heap;
  Arena *arena;
  VEC(Departure) pending;
} Exporter;

// A row-major array.
static inline Datum *new_array(Arena *arena, const Type *type, TypeKind kind, uint64_t *cells) {
  Datum *datum = ARENA_ARRAY(arena, Datum, 1);
  datum->kind = kind;
  datum->elem = type->elem;
  datum->storage = datum->cells = cells;
  datum->offset = 0;
  datum->shape = type->shape;
  datum->marks = NULL;
  memset(datum->strides, 0, sizeof datum->strides);
  array_row_major(&type->shape, datum->strides);
  return datum;
}

static inline uint64_t *export_cells(Exporter *out, uint64_t ref, uint32_t index, size_t count) {
  if (heap_forwarded(out->heap, index))
    return (uint64_t *)out->heap->cells[index];
  uint64_t *cells = arena_copy(out->arena, out->heap->cells + index, count * sizeof *cells);
  if (!(ref & ARRAY_CONSTANT))
    heap_forward(out->heap, index, (uintptr_t)cells);
  return cells;
}

static Datum *export_view(Exporter *out, const Type *type, uint64_t ref) {
  BufferWindow window = heap_window(out->heap, ref, type);
  uint64_t *cells = export_cells(out, ref, ref_index(ref) - window.offset, window.storage_size);
  Datum *datum = new_array(out->arena, type, TYPE_BUFFER, cells);
  datum->offset = window.offset;
  memcpy(datum->strides, window.strides, sizeof window.strides);
  return datum;
}

static inline Datum *export_array(Exporter *out, const Type *type, uint64_t ref) {
  if (buffer_window_index(ref))
    return export_view(out, type, ref);
  return new_array(out->arena, type, type->kind,
                   export_cells(out, ref, ref_index(ref), type->cell_count));
}

static Datum *export_compound(Exporter *out, const Type *type, uint64_t ref) {
  const StackProgram *p = out->vm->p;
  uint32_t tag = record_tag(ref), index = ref_index(ref);
  uint32_t count = type->kind == TYPE_FUNCTION ? 0 : vm_field_count(p, type, tag);
  bool has_cells = count;
  if (has_cells && heap_forwarded(out->heap, index))
    return (Datum *)out->heap->cells[index];
  if (type->kind == TYPE_LIST) {
    const List *list = heap_list(out->heap, ref);
    count = (uint32_t)list->length;
    ref = record_ref(list->items, 1, 0);
  }
  Datum *datum = datum_compound(out->arena, type->kind, count);
  if (type->kind == TYPE_SUM) {
    datum->constructor = tag;
    datum->constructor_name = type->constructors[tag].name;
  }
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(out->vm->scratch, &out->pending,
             (Departure){&datum->items[i], vm_field_type(p, type, tag, i),
                         out->heap->cells[record_field(ref, i)]});
  if (has_cells)
    heap_forward(out->heap, index, (uintptr_t)datum);
  return datum;
}

static void export_pending(Exporter *out) {
  while (out->pending.count) {
    Departure next = VEC_POP(&out->pending);
    const Type *type = type_get(out->vm->p->types, next.type);
    if (type->kind == TYPE_SCALAR) {
      *next.datum = datum_scalar(out->arena, type->elem, next.cell);
    } else if (type_is_array(type)) {
      *next.datum = export_array(out, type, next.cell);
    } else {
      *next.datum = export_compound(out, type, next.cell);
    }
  }
}

// Puts the Datum of the i-th lane at `data[i * stride]`.
static void export_column(Exporter *out, Operand value, Group group, Datum **data, size_t stride) {
  const Type *type = value.type;
  if (type->kind == TYPE_SCALAR) {
    for (size_t i = 0; i < group.count; i++)
      data[i * stride] = datum_scalar(out->arena, type->elem, value.column[group.lanes[i]]);
  } else if (type_is_array(type)) {
    for (size_t i = 0; i < group.count; i++)
      data[i * stride] = export_array(out, type, value.column[group.lanes[i]]);
  } else {
    for (size_t i = 0; i < group.count; i++) {
      data[i * stride] = export_compound(out, type, value.column[group.lanes[i]]);
      export_pending(out);
    }
  }
}

static void export_trace(Arena *arena, const LaneState *lane, Outcome *outcome) {
  outcome->trace.at = ARENA_ARRAY(arena, TraceEntry, lane->trace_count);
  outcome->trace.count = outcome->trace.capacity = lane->trace_count;
  TraceEntry *entry = outcome->trace.at + lane->trace_count;
  for (const TraceLink *link = lane->trace; link; link = link->previous) {
    const Type *type = link->type;
    *--entry = (TraceEntry){.is_draw = link->is_draw};
    if (type->kind == TYPE_SCALAR) {
      entry->value = datum_scalar(arena, type->elem, *link->cells);
    } else {
      entry->value = new_array(arena, type, TYPE_TENSOR,
                               arena_copy(arena, link->cells, type->cell_count * sizeof(uint64_t)));
    }
  }
}

// Gives each lane's results and then its arguments, `stride` in all.
static Datum **export_values(Machine *vm, Group group, VarList results, VarList formals) {
  size_t stride = (size_t)results.count + formals.count;
  Datum **data = ARENA_ARRAY(vm->arena, Datum *, stride * group.count);
  Exporter out = {.vm = vm, .heap = &vm->heap, .arena = vm->arena};
  heap_clear_new_marks(out.heap);
  for (uint32_t k = 0; k < results.count; k++) {
    const Place *place = &vm->places[results.at[k]];
    export_column(&out, (Operand){place->column, place->type}, group, data + k, stride);
  }
  for (uint32_t k = 0; k < formals.count; k++) {
    Datum **arguments = data + results.count + k;
    if (vm->arguments[k])
      export_column(&out, (Operand){vm->arguments[k], vm->places[formals.at[k]].type}, group,
                    arguments, stride);
    else
      for (size_t i = 0; i < group.count; i++)
        arguments[i * stride] = vm->lanes[group.lanes[i]].input->arguments[k];
  }
  return data;
}

void vm_end_lanes(Machine *vm, Group group, RunEnd end, uint64_t assert_code) {
  const Routine *main = &vm->p->routines.at[vm->p->main];
  bool is_finished = outcome_finished(&(Outcome){.end = end});
  VarList results = end == END_RETURNED ? main->results : (VarList){0};
  VarList formals = is_finished ? main->formals : (VarList){0};
  Datum **data = export_values(vm, group, results, formals);
  for (uint32_t i = 0; i < group.count; i++, data += results.count + formals.count) {
    LaneState *lane = &vm->lanes[group.lanes[i]];
    *lane->outcome = (Outcome){.end = end,
                               .assert_code = assert_code,
                               .results = data,
                               .arguments = data + results.count,
                               .result_count = results.count,
                               .argument_count = formals.count,
                               .fuel_used = vm->spent[group.lanes[i]]};
    if (lane->trace && is_finished)
      export_trace(vm->arena, lane, lane->outcome);
    lane->ended = true;
  }
  vm->running -= group.count;
}
