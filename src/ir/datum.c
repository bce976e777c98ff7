#include "src/ir/datum.h"

Datum *datum_scalar(Arena *arena, Elem elem, uint64_t cell) {
  Datum *datum = ARENA_ARRAY(arena, Datum, 1);
  datum->kind = TYPE_SCALAR;
  datum->elem = elem;
  datum->cell = cell;
  datum->mark = MARK_NONE;
  return datum;
}

// Empty storage needs an identity too.
static uint64_t *cells_alloc(Arena *arena, uint32_t count) {
  return ARENA_ARRAY(arena, uint64_t, max_u64(count, 1));
}

Datum *datum_array(Arena *arena, TypeKind kind, Elem elem, const Shape *shape) {
  Datum *datum = ARENA_ARRAY(arena, Datum, 1);
  uint64_t *cells = cells_alloc(arena, shape_cells(shape));
  *datum = (Datum){.kind = kind, .elem = elem, .cells = cells, .storage = cells, .shape = *shape};
  shape_row_major_strides(shape, datum->strides);
  return datum;
}

Datum *datum_compound(Arena *arena, TypeKind kind, uint32_t item_count) {
  Datum *datum = ARENA_ARRAY(arena, Datum, 1);
  *datum = (Datum){
      .kind = kind, .items = ARENA_ARRAY(arena, Datum *, item_count), .item_count = item_count};
  return datum;
}

uint32_t datum_cell_index(const Datum *array, uint32_t n) {
  uint32_t index = array->offset;
  for (uint32_t axis = array->shape.rank; axis-- > 0;) {
    index += n % array->shape.dims[axis] * array->strides[axis];
    n /= array->shape.dims[axis];
  }
  return index;
}

Datum datum_element(const Datum *datum, uint32_t n) {
  if (datum->kind == TYPE_SCALAR)
    return (Datum){.elem = datum->elem, .cell = datum->cell, .mark = datum->mark};
  uint32_t index = datum_cell_index(datum, n);
  return (Datum){.elem = datum->elem,
                 .cell = datum->cells[index],
                 .mark = datum->marks ? datum->marks[index] : MARK_NONE};
}

uint32_t datum_extent(const Datum *array) {
  if (!shape_cells(&array->shape))
    return 0;
  uint64_t last = array->offset;
  for (uint32_t axis = 0; axis < array->shape.rank; axis++)
    last += (uint64_t)(array->shape.dims[axis] - 1) * array->strides[axis];
  return (uint32_t)min_u64(last + 1, UINT32_MAX);
}

DatumVec data_buffers(Arena *arena, Datum *const *data, uint32_t count) {
  DatumVec buffers = {0}, waiting = {0};
  Map seen = {0};
  for (;;) {
    for (uint32_t i = 0; i < count; i++) {
      Datum *datum = data[i];
      if (datum->kind < TYPE_BUFFER || datum->kind == TYPE_FUNCTION ||
          (*map_slot(arena, &seen, (uintptr_t)datum))++)
        continue;
      DatumVec *list = datum->kind == TYPE_BUFFER ? &buffers : &waiting;
      VEC_PUSH(arena, list, datum);
    }
    if (!waiting.count)
      return buffers;
    const Datum *container = VEC_POP(&waiting);
    data = container->items;
    count = container->item_count;
  }
}

typedef struct Copier {
  Arena *arena;
  Map compounds;    // original to copy
  DatumVec waiting; // copies whose items are still the originals
  DatumVec buffers; // copies whose cells are still the originals
} Copier;

static Mark copy_mark(Arena *arena, Mark mark) {
  return mark_bound(mark) ? (uintptr_t)arena_copy(arena, mark_bound(mark), sizeof(Bound)) : mark;
}

static Mark *copy_marks(Arena *arena, const Mark *marks, uint32_t count) {
  Mark *copy = marks ? ARENA_ARRAY(arena, Mark, count) : NULL;
  for (uint32_t i = 0; marks && i < count; i++)
    copy[i] = copy_mark(arena, marks[i]);
  return copy;
}

static Datum *copy_one(Copier *c, const Datum *original) {
  if (original->kind == TYPE_SCALAR) {
    Datum *scalar = datum_scalar(c->arena, original->elem, original->cell);
    scalar->mark = copy_mark(c->arena, original->mark);
    return scalar;
  }
  Datum *copy = (Datum *)map_get(&c->compounds, (uintptr_t)original);
  if (copy)
    return copy;
  copy = arena_copy(c->arena, original, sizeof *copy);
  if (copy->kind == TYPE_TENSOR) {
    copy->cells = arena_copy(c->arena, copy->cells, shape_cells(&copy->shape) * sizeof(uint64_t));
    copy->marks = copy_marks(c->arena, copy->marks, shape_cells(&copy->shape));
  } else if (copy->kind == TYPE_BUFFER) {
    VEC_PUSH(c->arena, &c->buffers, copy);
  } else if (copy->kind != TYPE_FUNCTION) {
    *map_slot(c->arena, &c->compounds, (uintptr_t)original) = (uintptr_t)copy;
    copy->items = arena_copy(c->arena, copy->items, copy->item_count * sizeof *copy->items);
    if (copy->kind == TYPE_SUM && copy->constructor_name)
      copy->constructor_name =
          arena_string(c->arena, copy->constructor_name, strlen(copy->constructor_name));
    VEC_PUSH(c->arena, &c->waiting, copy);
  }
  return copy;
}

// The cells that some buffers share, and their copy.
typedef struct Block {
  uint32_t extent;
  uint64_t *copy;
  Mark *marks;
} Block;

static void copy_storage(Copier *c) {
  Map block_of_cells = {0}, identities = {0};
  Block *blocks = ARENA_ARRAY(c->arena, Block, c->buffers.count);
  Block **block_of = ARENA_ARRAY(c->arena, Block *, c->buffers.count);
  bool cells_are_identities = true;
  for (uint32_t i = 0; i < c->buffers.count; i++) {
    const Datum *buffer = c->buffers.at[i];
    uint64_t *first = map_slot(c->arena, &block_of_cells, (uintptr_t)buffer->cells);
    blocks[i] = (Block){0};
    *first = *first ? *first : i + 1;
    block_of[i] = &blocks[*first - 1];
    block_of[i]->extent = max_u64(block_of[i]->extent, datum_extent(buffer));
    cells_are_identities &= buffer->storage == buffer->cells;
  }
  for (uint32_t i = 0; i < c->buffers.count; i++) {
    Datum *buffer = c->buffers.at[i];
    Block *block = block_of[i];
    if (!block->copy) {
      block->copy = cells_alloc(c->arena, block->extent);
      memcpy(block->copy, buffer->cells, block->extent * sizeof(uint64_t));
      block->marks = copy_marks(c->arena, buffer->marks, block->extent);
    }
    buffer->cells = block->copy;
    buffer->marks = block->marks;
    uint64_t own = 0;
    uint64_t *identity =
        cells_are_identities ? &own : map_slot(c->arena, &identities, (uintptr_t)buffer->storage);
    if (!*identity)
      *identity = (uintptr_t)block->copy;
    buffer->storage = (const void *)*identity;
  }
}

Datum **data_copy(Arena *arena, Datum *const *data, uint32_t count) {
  Copier c = {.arena = arena};
  Datum **copies = ARENA_ARRAY(arena, Datum *, count);
  for (uint32_t i = 0; i < count; i++)
    copies[i] = copy_one(&c, data[i]);
  while (c.waiting.count) {
    Datum *copy = VEC_POP(&c.waiting);
    for (uint32_t i = 0; i < copy->item_count; i++)
      copy->items[i] = copy_one(&c, copy->items[i]);
  }
  copy_storage(&c);
  return copies;
}

Outcome *outcome_copy(Arena *arena, const Outcome *outcome) {
  DatumVec all = {0};
  for (uint32_t i = 0; i < outcome->result_count; i++)
    VEC_PUSH(arena, &all, outcome->results[i]);
  for (uint32_t i = 0; i < outcome->argument_count; i++)
    VEC_PUSH(arena, &all, outcome->arguments[i]);
  Outcome *copy = arena_copy(arena, outcome, sizeof *copy);
  copy->results = data_copy(arena, all.at, all.count);
  copy->arguments = copy->results + copy->result_count;
  memset(&copy->trace, 0, sizeof copy->trace);
  for (uint32_t i = 0; i < outcome->trace.count; i++) {
    const TraceEntry *entry = &outcome->trace.at[i];
    VEC_PUSH(arena, &copy->trace,
             (TraceEntry){entry->is_draw, *data_copy(arena, &entry->value, 1),
                          entry->callee ? arena_string(arena, entry->callee, strlen(entry->callee))
                                        : NULL});
  }
  return copy;
}
