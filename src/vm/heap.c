#include "src/vm/heap.h"

uint64_t vm_new_view(Arena *arena, Window window, const Shape *shape) {
  window.packed = true;
  for (uint32_t axis = shape->rank, stride = 1; axis-- > 0; stride *= shape->dims[axis])
    window.packed &= shape->dims[axis] == 1 || window.strides[axis] == stride;
  Object *object = object_new(arena, sizeof(Window) / sizeof(uint64_t), 0);
  memcpy(object->cells, &window, sizeof window);
  return (uintptr_t)object;
}

uint64_t vm_new_buffer(Arena *arena, const Object *storage, const Shape *shape) {
  Window window = {.storage = (uintptr_t)storage};
  shape_row_major_strides(shape, window.strides);
  return vm_new_view(arena, window, shape);
}

Object *vm_new_list(Arena *arena, uint32_t length) {
  Object *list = object_new(arena, 1, length);
  list->cells[0] = (uintptr_t)object_new(arena, (size_t)length + 2, 0);
  return list;
}

TypeId vm_item_type(const StackProgram *p, const Type *type, uint32_t tag, uint32_t index) {
  switch (type->kind) {
  case TYPE_TUPLE:
    return type->members[index];
  case TYPE_SUM:
    return type->constructors[tag].fields[index];
  case TYPE_FUNCTION:
    return p->vars.at[p->routines.at[tag].captures.at[index]].type;
  default:
    return type->members[0];
  }
}

// Tells whether the object is new in the space, and so its own cells are still to be updated.
static inline bool relocate(Arena *to, uint64_t *cell) {
  Object *old = object_at(*cell);
  bool is_new = !old->forward;
  if (is_new)
    old->forward = arena_copy(to, old, sizeof(Object) + old->size * sizeof(uint64_t));
  *cell = (uintptr_t)old->forward;
  return is_new;
}

static inline void keep_one(Collector *c, uint64_t *cell, TypeId id) {
  if (!relocate(c->to, cell))
    return;
  const Type *type = type_get(c->p->types, id);
  Object *object = object_at(*cell);
  if (type->kind == TYPE_BUFFER || type->kind == TYPE_LIST)
    relocate(c->to, &object->cells[0]);
  if (type_is_array(type))
    return;
  uint64_t *items = object_items(type, object);
  for (uint32_t i = 0; i < object_item_count(type, object); i++) {
    TypeId item = vm_item_type(c->p, type, object->tag, i);
    if (!type_id_is_scalar(item))
      VEC_PUSH(c->scratch, &c->pending, (Root){&items[i], item});
  }
}

void vm_keep(Collector *c, uint64_t *cell, TypeId type) {
  if (*cell)
    VEC_PUSH(c->scratch, &c->pending, (Root){cell, type});
  while (c->pending.count) {
    Root root = VEC_POP(&c->pending);
    keep_one(c, root.cell, root.type);
  }
}
