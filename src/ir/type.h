// Types. They are interned in their module, so equal types have equal ids.
#ifndef IR_TYPE_H
#define IR_TYPE_H

#include "src/ir/scalar.h"
#include "src/support/map.h"
#include "src/support/vec.h"

enum {
  MAX_RANK = 8,
  BASIC_MAX_RANK = 4, // in the basic language
  MAX_ARRAY_CELLS = 1 << 24,
  MAX_TYPE_PARTS = 4096, // the nodes of a type written out in full
  MAX_SUM_TYPES = 1024,
};

typedef uint32_t TypeId; // 0 is none; 1 to ELEM_END - 1 are the scalars

typedef enum TypeKind {
  TYPE_SCALAR,
  TYPE_TENSOR,
  TYPE_BUFFER,
  TYPE_TUPLE,
  TYPE_LIST,
  TYPE_REF,
  TYPE_FUNCTION,
  TYPE_SUM,
} TypeKind;

// In a type: a size that is known only at run time, written `?`.
#define DIM_DYNAMIC UINT32_MAX

// A scalar has rank 0, as an array may. The dimensions past the rank are 0.
typedef struct Shape {
  uint32_t rank;
  uint32_t dims[MAX_RANK];
} Shape;

typedef struct Constructor {
  const char *name;
  const TypeId *fields;
  uint32_t field_count;
} Constructor;

typedef struct Type {
  TypeKind kind;
  Elem elem;             // scalars and arrays
  bool holds_mutable;    // is or contains a buffer, list or ref, not counting what closures capture
  bool holds_function;   // is or contains a function value
  bool is_wide;          // is or contains a type that the basic language lacks
  uint8_t dynamic_count; // of its dimensions
  Shape shape;
  uint32_t strides[MAX_RANK]; // row-major, if no dimension is dynamic
  uint32_t cell_count;        // 1 for a scalar; 0 if a dimension is dynamic
  uint32_t part_count;
  // A tuple's items; the one item type of a list or ref; a function's parameters, then its results.
  const TypeId *members;
  uint32_t member_count;
  uint32_t param_count;
  const char *name; // sum types
  const Constructor *constructors;
  uint32_t constructor_count;
} Type;

typedef struct TypeTable {
  Arena *arena;
  VEC(const Type *) all;
  Map interned;
  IdVec sums; // in the order of their declaration
} TypeTable;

void types_init(TypeTable *types, Arena *arena);

// The pointer stays valid while the module lives.
static inline const Type *type_get(const TypeTable *types, TypeId id) {
  return types->all.at[id];
}

// These copy their arguments. `kind` is TYPE_TENSOR or TYPE_BUFFER; rank 0 gives the scalar type.
TypeId type_array(TypeTable *types, TypeKind kind, Elem elem, Shape shape);
// The same, but rank 0 gives an array too. TYPE_SCALAR gives the scalar type.
TypeId type_shaped(TypeTable *types, TypeKind kind, Elem elem, Shape shape);
TypeId type_tuple(TypeTable *types, const TypeId *items, uint32_t count);
TypeId type_list(TypeTable *types, TypeId item);
TypeId type_ref(TypeTable *types, TypeId item);
TypeId type_function(TypeTable *types, const TypeId *params, uint32_t param_count,
                     const TypeId *results, uint32_t result_count);
// A sum type is declared first, so that its constructors can mention it. The names of sum types and
// constructors start with a capital. If the type's name is taken, it gets a numeric suffix.
TypeId type_declare_sum(TypeTable *types, const char *name);
void type_define_sum(TypeTable *types, TypeId sum, const Constructor *constructors, uint32_t count);
// 0 if there is none.
TypeId type_sum_named(const TypeTable *types, Word name);
// The index of a sum type's constructor, or its constructor_count if it has none such.
uint32_t type_constructor_named(const Type *sum, Word name);
// A tuple, list, ref or function like this one, which may be of another table, with other members.
TypeId type_with_members(TypeTable *types, const Type *like, const TypeId *members);
// The same kind and shape with another element type.
TypeId type_with_elem(TypeTable *types, TypeId type, Elem elem);

static inline bool type_id_is_scalar(TypeId id) {
  return id < ELEM_END;
}
static inline bool type_is_array(const Type *type) {
  return (type->kind == TYPE_TENSOR) | (type->kind == TYPE_BUFFER);
}
// A scalar, tensor or buffer.
static inline bool type_has_cells(const Type *type) {
  return type->kind <= TYPE_BUFFER;
}
static inline bool type_kind_is_mutable(TypeKind kind) {
  return (1U << TYPE_BUFFER | 1U << TYPE_LIST | 1U << TYPE_REF) >> kind & 1;
}

// Saturates above MAX_ARRAY_CELLS.
static inline uint32_t shape_cells(const Shape *shape) {
  uint64_t cells = 1;
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    cells = min_u64(cells * shape->dims[axis], MAX_ARRAY_CELLS + 1);
  return (uint32_t)cells;
}
static inline bool shapes_equal(const Shape *a, const Shape *b) {
  return memcmp(a, b, sizeof *a) == 0;
}
// Whether two sizes, or shapes, can be equal at run time.
static inline bool dims_agree(uint32_t a, uint32_t b) {
  return a == b || a == DIM_DYNAMIC || b == DIM_DYNAMIC;
}
bool shapes_agree(const Shape *a, const Shape *b);
// Whether its static sizes alone are past MAX_ARRAY_CELLS.
bool shape_is_too_large(const Shape *shape);
// NumPy's rule: shapes line up at their last axis, and a dimension of 1 stretches.
bool shape_broadcast(const Shape *a, const Shape *b, Shape *result);
bool shape_broadcasts_to(const Shape *from, const Shape *to);
Shape shape_without_axis(const Shape *shape, uint32_t axis);
static inline void shape_row_major_strides(const Shape *shape, uint32_t strides[MAX_RANK]) {
  memset(strides, 0, MAX_RANK * sizeof *strides);
  for (uint32_t axis = shape->rank, stride = 1; axis-- > 0; stride *= shape->dims[axis])
    strides[axis] = stride;
}

// A copy that shares no memory with the original and has the same ids.
void types_copy(TypeTable *copy, Arena *arena, const TypeTable *types);

// The type of a scalar or array that belongs to no table.
void type_print_cells(Text *out, TypeKind kind, Elem elem, const Shape *shape);
// Separated by commas.
void type_print_list(Text *out, const TypeTable *types, const TypeId *ids, uint32_t count);
// Reads one or more types with commas between them, into the table's arena.
IdVec type_parse_list(Scanner *s, TypeTable *types);
void type_print(Text *out, const TypeTable *types, TypeId id);
TypeId type_parse(Scanner *s, TypeTable *types);

#endif
