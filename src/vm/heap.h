// The VM's objects. A variable or field of a scalar type holds the scalar's cell, and any other
// holds the address of an Object. Lanes share nothing but constants.
#ifndef VM_HEAP_H
#define VM_HEAP_H

#include "src/lower/stack_form.h"

// What the cells hold: a tensor's or a storage's elements; the items of a tuple, ref or sum; a
// closure's captures; a buffer's Window; or, for a list, the address of the object with its items.
typedef struct Object {
  void *forward; // its copy, once it is collected or exported; itself for a constant
  uint32_t size; // in cells
  uint32_t tag;  // a sum's constructor, a closure's routine, a list's length
  uint64_t cells[];
} Object;

// The tag of a tensor that two variables, or an object, have ever held. Others may be overwritten
// by the instruction that reads them last.
enum { TENSOR_SHARED = 1 };

typedef struct Window {
  uint64_t storage;
  uint32_t offset, strides[MAX_RANK];
  uint32_t packed; // whether its elements lie together in row-major order
} Window;

static inline Object *object_at(uint64_t cell) {
  return (Object *)(uintptr_t)cell;
}

static inline Object *object_new(Arena *arena, size_t size, uint32_t tag) {
  Object *object = arena_alloc(arena, sizeof(Object) + size * sizeof(uint64_t));
  *object = (Object){NULL, (uint32_t)size, tag};
  return object;
}

static inline Window *window_at(uint64_t cell) {
  return (Window *)object_at(cell)->cells;
}

static inline uint64_t *window_start(const Window *window) {
  return object_at(window->storage)->cells + window->offset;
}

// These two give the cell that stands for the new value.
uint64_t vm_new_view(Arena *arena, Window window, const Shape *shape);
uint64_t vm_new_buffer(Arena *arena, const Object *storage, const Shape *shape);
// The caller fills the items.
Object *vm_new_list(Arena *arena, uint32_t length);

static inline uint64_t *object_items(const Type *type, Object *object) {
  return type->kind == TYPE_LIST ? object_at(object->cells[0])->cells : object->cells;
}
static inline uint32_t object_item_count(const Type *type, const Object *object) {
  return type->kind == TYPE_LIST ? object->tag : object->size;
}
// `tag` is that of the object that holds the item.
TypeId vm_item_type(const StackProgram *p, const Type *type, uint32_t tag, uint32_t index);

typedef struct Root {
  uint64_t *cell;
  TypeId type;
} Root;

// A copying collector. Objects carry no types, so it takes them from the roots.
typedef struct Collector {
  const StackProgram *p;
  Arena *to, *scratch;
  VEC(Root) pending;
} Collector;

// Copies all that a cell reaches, and points the cell at the copy. The cell may hold 0.
void vm_keep(Collector *c, uint64_t *cell, TypeId type);

#endif
