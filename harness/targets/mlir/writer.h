// What the parts of the exporter share.
#ifndef MLIR_WRITER_H
#define MLIR_WRITER_H

#include "harness/gen/formula.h"
#include "harness/targets/mlir/layout.h"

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

// How an element-wise op on scalars is written.
typedef struct ScalarForm {
  FormulaId formula; // of which it is the last step, or FORMULA_COUNT
  ValueId operands[3];
  uint32_t operand_count;
  bool on_index;
  bool is_bound; // an affine.min or affine.max
} ScalarForm;

// Both forms of an i64 scalar are made where it is defined, so that the casts do not hide from a
// pass that the value is loop-invariant.
typedef struct Binding {
  const Term *plain, *index;
  bool born_index, needs_plain, needs_index;
  uint8_t affine_size; // the nodes of the affine expression that it is, or 0
  ScalarForm form;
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
static inline const Term *mlir_form(const Writer *w, ValueId value, bool as_index) {
  return as_index ? w->bindings[value].index : w->bindings[value].plain;
}
// Whether the value is a constant in [0, most], which a slice can take as an attribute.
bool mlir_is_static_offset(const Writer *w, ValueId value, int64_t most);
// The largest offset of a slicing op along one axis.
int64_t mlir_last_offset(const Writer *w, const Op *op, uint32_t axis);

// export.c: gives a value its term, and makes its other form if that is needed.
void mlir_bind(Writer *w, ValueId value, const Term *term);

// export_plan.c
void mlir_plan_function(Writer *w, FuncId func);
void mlir_need(Writer *w, ValueId value, bool as_index);
bool mlir_is_scalar_op(const Module *m, const Op *op);
static inline bool mlir_takes_index(const Writer *w, const ScalarForm *form, uint32_t operand) {
  ValueId value = form->operands[operand];
  return form->on_index &&
         (w->bindings[value].born_index || value_type_id(w->m, value) == ELEM_I64);
}

// export_scalar.c
void mlir_export_scalar_op(Writer *w, const Op *op);
const Term *mlir_constant(Writer *w, Term type, uint64_t cell);
// An element-wise op on scalars. `to` is the result's element type.
const Term *mlir_compute(Writer *w, OpKind kind, const Term *const *x, Elem to);

// export_affine.c
// Whether the loop counts in i32 from a constant by a constant, and only widens its counter.
bool mlir_can_be_affine_loop(const Module *m, const Op *loop);
bool mlir_is_affine_body(const Writer *w, RegionId id);
void mlir_put_affine_range(Writer *w, const Op *loop, const Term *counter);
uint32_t mlir_affine_size(const Writer *w, const Op *op);
// A load or store in an affine loop. The second gives NULL for a store.
bool mlir_is_affine_access(const Writer *w, const Op *op);
const Term *mlir_affine_access(Writer *w, const Op *op);
// A min or max that bounds a loop, or that takes what is left of one.
bool mlir_is_affine_bound(const Writer *w, const Op *op);
void mlir_note_bound_needs(Writer *w, const Op *op);
const Term *mlir_affine_bound(Writer *w, const Op *op);

// export_view.c: slices and other shapes of tensors and memrefs.
const Term *mlir_export_view(Writer *w, const Op *op, Terms operands, Term type);

// export_array.c: an op with no regions on arrays or refs. NULL if it has no result.
const Term *mlir_export_array_op(Writer *w, const Op *op);
const Term *mlir_dense_constant(Writer *w, Term type, const uint64_t *cells);
// tensor.extract or memref.load.
const Term *mlir_element(Writer *w, const Term *array, Terms indices);
// A tensor.empty or a memref.alloc.
const Term *mlir_blank(Writer *w, Term type);
// Stores the cells of a row-major array one by one. `term` is used for each if `cells` is NULL.
void mlir_store_each(Writer *w, const Term *buffer, const uint64_t *cells, const Term *term);
void mlir_copy_into(Writer *w, const Term *buffer, const Term *x);
const Term *mlir_copy_to_buffer(Writer *w, const Term *x);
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
