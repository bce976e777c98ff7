// MLIR values and their types, and the lines that define them.
#ifndef MLIR_EXPORT_WRITER_H
#define MLIR_EXPORT_WRITER_H

#include "harness/targets/mlir/export/export.h"
#include "src/ir/ir.h"

// An offset or stride that is known only at run time.
#define EXTENT_DYNAMIC INT64_MIN

// Of a memref type. A zeroed one is the identity: row-major, at offset 0.
typedef struct Strides {
  bool are_stated;
  int64_t offset, at[MAX_RANK];
} Strides;

// Two sizes with one id are equal at run time. A size that is known has its value plus 1.
typedef uint32_t SizeId;
enum { FIRST_UNKNOWN_SIZE = 1 << 30 };

// An MLIR value and its type.
typedef struct Term {
  uint32_t number;
  TypeKind kind;
  bool is_vector; // a kind of tensor
  Elem elem;
  Shape shape;
  Strides layout;
  SizeId size_ids[MAX_RANK]; // of each axis; a scalar has that of its own value first
} Term;

typedef struct Terms {
  const Term **at;
  uint32_t count;
} Terms;

#define TERMS(...)                                                                                 \
  ((Terms){(const Term *[]){__VA_ARGS__}, COUNT_OF(((const Term *[]){__VA_ARGS__}))})

// A size, offset or stride: a number, an index, or the size of an array's axis.
typedef struct Size {
  int64_t fixed;
  const Term *from; // NULL for a number
  uint32_t axis;
} Size;

typedef struct Sizes {
  uint32_t rank;
  Size at[MAX_RANK];
} Sizes;

typedef struct Writer {
  Text *out;
  Arena *arena;
  const Module *m;
  const char *prefix;
  struct Binding *bindings; // by value
  uint32_t next_number, next_label, depth;
  uint32_t release; // of MLIR, or 0
  const Op *note;   // that gives the style, or NULL
  uint64_t style;
  SizeId unknown_sizes;
  bool main_is_called;
  bool is_runnable; // external functions are defined
  bool has_vectors; // the present function computes on vectors where it can
  ElemSet printed;
} Writer;

// Formats take $s for a string, $d for an int64_t, $v and $t for a Term's name and type, and $V and
// $T for those of Terms. $P is Terms as parameters, $r is the type that is being defined, and $Z is
// a pointer to settled Sizes.
void mlir_put(Writer *w, const char *format, ...);
void mlir_begin(Writer *w, const char *format, ...); // indents first
void mlir_line(Writer *w, const char *format, ...);  // and ends the line
// Writes the line "%N = ...".
Term *mlir_define(Writer *w, Term type, const char *format, ...);
// Numbers a value without writing anything. An array keeps the size ids of `type`.
Term *mlir_name(Writer *w, Term type);
// Ends the line with a brace, and indents what follows up to the closing one.
void mlir_open_region(Writer *w);
void mlir_close_region(Writer *w);

Terms mlir_terms(Writer *w, uint32_t count);
// So many new indices.
Terms mlir_name_indices(Writer *w, uint32_t count);
// "d0, d1, ...", for the loops from `first` on.
const char *mlir_loop_names(Writer *w, uint32_t first, uint32_t count);

static inline Term term_scalar(Elem elem) {
  return (Term){.kind = TYPE_SCALAR, .elem = elem};
}
static inline Term term_array(TypeKind kind, Elem elem, Shape shape) {
  return (Term){.kind = kind, .elem = elem, .shape = shape};
}
static inline Term term_vector(Elem elem, Shape shape) {
  return (Term){.kind = TYPE_TENSOR, .is_vector = true, .elem = elem, .shape = shape};
}
#define TERM_INDEX term_scalar(ELEM_INDEX)
static inline const char *term_dialect(const Term *array) {
  return array->kind == TYPE_TENSOR ? "tensor" : "memref";
}

// Whether each size is static, and none is 0.
static inline bool term_has_cells(const Term *array) {
  for (uint32_t axis = 0; axis < array->shape.rank; axis++)
    if (!array->shape.dims[axis] || array->shape.dims[axis] == DIM_DYNAMIC)
      return false;
  return true;
}

static inline bool mlir_is_since(const Writer *w, uint32_t release) {
  return !w->release || w->release >= release;
}

// Later releases have dropped many ops that others can spell.
static inline bool mlir_is_until(const Writer *w, uint32_t release) {
  return w->release <= release;
}

// style.c
const Op *mlir_style_note(const Module *m);
uint64_t mlir_style(const Module *m);
bool mlir_only_notes_style(const Writer *w, const Op *op);
// A number below `count` that depends on the style, the topic and the salt alone; 0 with no style.
uint32_t mlir_choice_for(const Writer *w, const char *topic, uint64_t salt, uint32_t count);
static inline uint32_t mlir_choice(const Writer *w, const char *topic, uint32_t count) {
  return mlir_choice_for(w, topic, 0, count);
}

// types.c
// The type of a value that is made afresh. A ref is a memref of rank 0.
Term mlir_fresh_type(const Writer *w, TypeId id);
// The type at which values from several places meet: any buffer can be cast to it.
Term mlir_joined_type(const Writer *w, TypeId id);
Term mlir_parameter_type(const Writer *w, FuncId func, uint32_t index);
Strides strides_unknown(uint32_t rank);
// With the identity spelled out.
Strides term_strides(const Term *buffer);
// Casts an array to another shape and layout, if they differ.
const Term *mlir_cast(Writer *w, const Term *x, Term type);
// Casts it to another shape alone.
const Term *mlir_cast_shape(Writer *w, const Term *x, const Shape *shape);
bool mlir_main_is_called(const Module *m);

// sizes.c
static inline Size size_fixed(int64_t number) {
  return (Size){.fixed = number};
}
static inline Size size_of_index(const Term *index) {
  return (Size){.from = index};
}
static inline bool size_is(Size size, int64_t number) {
  return !size.from && size.fixed == number;
}
Size size_of_axis(const Term *array, uint32_t axis);
Sizes sizes_of(const Term *array);
SizeId size_id(Size size);
Term term_sized(TypeKind kind, Elem elem, const Sizes *sizes);
// By their types, and at run time.
bool terms_have_same_sizes(const Term *a, const Term *b);
const Term *mlir_index(Writer *w, int64_t number);
const Term *mlir_size_value(Writer *w, Size size);
// Asks each array for its size, so that only numbers and indices are left.
void mlir_settle(Writer *w, Sizes *sizes);
// `kind` is OP_ADD, OP_SUB or OP_MUL.
Size mlir_combine_sizes(Writer *w, OpKind kind, Size a, Size b);
// The sizes that these operands broadcast to.
Sizes mlir_broadcast_sizes(Writer *w, Terms x);
Sizes mlir_row_major_strides(Writer *w, const Sizes *sizes);
// `op` is such as "memref.alloc", and takes the sizes that are no numbers.
const Term *mlir_reserve(Writer *w, const char *op, TypeKind kind, Elem elem, const Sizes *sizes);
// A tensor.empty or a memref.alloc.
const Term *mlir_blank(Writer *w, TypeKind kind, Elem elem, const Sizes *sizes);

#endif
