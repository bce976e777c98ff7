// What the parts of the exporter share.
#ifndef MLIR_WRITER_H
#define MLIR_WRITER_H

#include "harness/targets/mlir/layout.h"
#include "src/ir/ir.h"

// An MLIR value and its type. Unlike ours, its arrays may have rank 0.
typedef struct Term {
  uint32_t number;
  TypeKind kind;
  Elem elem;
  bool is_index;
  Shape shape;
  Layout layout;
} Term;

typedef struct Terms {
  const Term **at;
  uint32_t count;
} Terms;

// Both forms of an i64 scalar are made where it is defined, so that the casts do not hide from a
// pass that the value is loop-invariant.
typedef struct Binding {
  const Term *plain, *index;
  bool born_index, needs_plain, needs_index;
} Binding;

typedef struct Writer {
  Text *out;
  Arena *arena;
  const Module *m;
  const char *prefix;
  Binding *bindings; // by value
  uint32_t next_number, depth;
  bool main_is_called;
  ElemSet printed;
} Writer;

// Formats take $s for a string, $d for an int64_t, $v and $t for a Term's name and type, and $V and
// $T for those of Terms. $P is Terms as parameters, and $r is the type that is being defined.
void mlir_put(Writer *w, const char *format, ...);
void mlir_begin(Writer *w, const char *format, ...); // indents first
void mlir_line(Writer *w, const char *format, ...);  // and ends the line
// Writes the line "%N = ...".
const Term *mlir_define(Writer *w, Term type, const char *format, ...);
// Numbers a value without writing anything.
const Term *mlir_name(Writer *w, Term type);

Terms mlir_terms(Writer *w, uint32_t count);
static inline Term term_scalar(Elem elem) {
  return (Term){.kind = TYPE_SCALAR, .elem = elem};
}
static inline Term term_array(TypeKind kind, Elem elem, Shape shape) {
  return (Term){.kind = kind, .elem = elem, .shape = shape};
}
#define TERM_INDEX ((Term){.kind = TYPE_SCALAR, .elem = ELEM_I64, .is_index = true})

// The type of a value that is made afresh. A ref is a memref of rank 0.
Term mlir_fresh_type(const Writer *w, TypeId id);
// The type at which values from several places meet: any buffer can be cast to it.
Term mlir_joined_type(const Writer *w, TypeId id);
Term mlir_parameter_type(const Writer *w, FuncId func, uint32_t index);
// Casts a memref to another layout, if that differs.
const Term *mlir_cast(Writer *w, const Term *x, Term type);
bool mlir_main_is_called(const Module *m);

static inline const Term *mlir_plain(const Writer *w, ValueId value) {
  return w->bindings[value].plain;
}
// Whether the value is a constant in [0, most], which a slice can take as an attribute.
bool mlir_is_static_offset(const Writer *w, ValueId value, int64_t most);
// The largest offset of a slicing op along one axis.
int64_t mlir_last_offset(const Writer *w, const Op *op, uint32_t axis);

// export_scalar.c
const Term *mlir_constant(Writer *w, Term type, uint64_t cell);
// An element-wise op on scalars. `to` is the result's element type.
const Term *mlir_compute(Writer *w, OpKind kind, const Term *const *x, Elem to);
bool mlir_computes_on_index(OpKind kind);

// export_array.c: an op with no regions on arrays or refs. NULL if it has no result.
const Term *mlir_export_array_op(Writer *w, const Op *op);
const Term *mlir_dense_constant(Writer *w, Term type, const uint64_t *cells);
// tensor.extract or memref.load.
const Term *mlir_element(Writer *w, const Term *array, Terms indices);
// A tensor.empty or a memref.alloc.
const Term *mlir_blank(Writer *w, Term type);
// Stores the cells of a row-major array one by one. `term` is used for each if `cells` is NULL.
void mlir_store_each(Writer *w, const Term *buffer, const uint64_t *cells, const Term *term);
// The same contents as a tensor or buffer; a copy if the kind differs.
const Term *mlir_as_kind(Writer *w, const Term *x, TypeKind kind);

// export_linalg.c. Each writes to a buffer `target`, or returns the new tensor.
const Term *mlir_fill(Writer *w, const Term *target, const Term *scalar);
// target = kind(x...), with broadcasting; OP_COPY copies x[0]. A NULL in `x` is the target itself.
const Term *mlir_map(Writer *w, OpKind kind, const Term *target, const Term *const *x,
                     uint32_t count);
// copy, transpose, matmul or reduce.
const Term *mlir_named_linalg(Writer *w, const Op *op, const Term *const *x, const Term *target);

#endif
