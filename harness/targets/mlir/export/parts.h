// What each part of the exporter offers to the others.
#ifndef MLIR_EXPORT_PARTS_H
#define MLIR_EXPORT_PARTS_H

#include "harness/targets/mlir/export/plan.h"

// module.c
// A writer for the program with those composite ops expanded that MLIR has no op for.
Writer mlir_writer(Text *out, Arena *scratch, const Module *m, const char *prefix,
                   uint32_t release);
void mlir_export_module(Writer *w);
void mlir_put_function_name(Writer *w, FuncId func);

// tosa.c
bool mlir_tosa_has_op(const Module *m, const Op *op);
// What TOSA's op promises or leaves open beyond ours.
Flags mlir_tosa_flags(const Module *m, const Op *op);
const Term *mlir_export_tosa_op(Writer *w, const Op *op);

// named.c, packs.c and bodies.c: spellings that a style chooses. Each gives NULL, and has written
// nothing, if it is not chosen or cannot hold the op.
const Term *mlir_named_product(Writer *w, const Op *op, Terms x);
// The input is padded already.
const Term *mlir_named_conv(Writer *w, const Op *op, Terms x);
const Term *mlir_named_pool(Writer *w, const Op *op, const Term *padded, const Term *start);
const Term *mlir_export_packed(Writer *w, const Op *op, Terms x);
const Term *mlir_export_fused(Writer *w, const Op *op);
bool mlir_can_be_linalg_loop(const Writer *w, const Op *loop);
void mlir_export_linalg_loop(Writer *w, const Op *loop);

// masks.c. The first two give NULL if the style chooses a plain transfer, and the second gives the
// array as it is afterwards.
const Term *mlir_masked_read(Writer *w, const Term *array, Terms place, Shape shape,
                             const char *in_bounds);
const Term *mlir_masked_write(Writer *w, const Term *vector, const Term *array, Terms place,
                              const char *in_bounds);
const Term *mlir_masked_reduce(Writer *w, const char *kind, const Term *x, const Term *start,
                               uint32_t axis);

// symbols.c: the first op on each global and external function, in the order of the text.
typedef VEC(const Op *) OpList;
typedef struct Symbols {
  OpList globals, externs;
  Map places;      // from a symbol to its place in one of those lists, plus 1
  Map writable;    // the indices of the globals that some op gets without protecting them
  const Op *clash; // the first op that gives a symbol another type or contents than before
} Symbols;

// The `const` or `poison` that gives a global its first contents, or NULL.
const Op *mlir_initializer(const Module *m, const Op *global);
// Each global must have one.
Symbols mlir_find_symbols(Arena *arena, const Module *m);
void mlir_export_symbols(Writer *w, const Symbols *symbols);
void mlir_put_extern_name(Writer *w, const Op *call);
// `cells` is NULL for one with no contents.
void mlir_put_global(Writer *w, const char *name, const Term *type, const uint64_t *cells,
                     bool is_writable);
const Term *mlir_get_global(Writer *w, const Op *global);
// Gives each global that can change its first contents again.
void mlir_reset_globals(Writer *w, const Symbols *symbols);

// control.c
void mlir_export_op(Writer *w, const Op *op);
// A region's ops but for the last.
void mlir_export_ops(Writer *w, RegionId region);
// With its parameters, which are already written, and its terminator under this name.
void mlir_export_body(Writer *w, RegionId region, Terms params, const char *terminator);
void mlir_bind_all(Writer *w, const ValueId *values, Terms terms);
// New names, and present values, at the types at which values meet.
Terms mlir_name_joined(Writer *w, const ValueId *values, uint32_t count);
Terms mlir_pass_joined(Writer *w, const ValueId *values, uint32_t count);
// Starts the line of an op with any number of results.
Terms mlir_begin_with_results(Writer *w, const Op *op);

// loops.c
LoopForm mlir_choose_loop_form(Writer *w, const Op *loop);
// What a round of an scf.parallel adds to the carried value with this index.
ValueId mlir_reduced_operand(const Module *m, const Op *loop, uint32_t index);
Terms mlir_export_for(Writer *w, const Op *op);
Terms mlir_export_while(Writer *w, const Op *op);

// blocks.c
Terms mlir_export_blocks(Writer *w, const Op *op);

// scalar.c
// An element-wise op.
typedef struct Computation {
  OpKind kind;
  Flags flags;
} Computation;

void mlir_export_scalar_op(Writer *w, const Op *op);
// These five take scalars, vectors or static tensors. `to` is the result's element type.
const Term *mlir_constant(Writer *w, Term type, uint64_t cell);
const Term *mlir_compute(Writer *w, Computation what, const Term *const *x, Elem to);
const Term *mlir_put_binary(Writer *w, OpKind kind, const Term *x, const Term *y);
const Term *mlir_put_select(Writer *w, const Term *condition, const Term *x, const Term *y);
const Term *mlir_convert(Writer *w, const Term *x, Elem to, bool is_unsigned);
// Combining it with any x gives exactly x.
uint64_t mlir_neutral_cell(OpKind combine, Elem elem);

// sizes.c
// tensor.dim or memref.dim, for a static axis too.
const Term *mlir_ask_size(Writer *w, const Term *array, uint32_t axis);
// Those of the result of an op that takes its sizes as operands.
Sizes mlir_result_sizes(const Writer *w, const Op *op);

// affine.c
bool mlir_can_be_affine_loop(Writer *w, const Op *loop);
bool mlir_is_affine_body(const Writer *w, RegionId id);
void mlir_put_affine_range(Writer *w, const Op *loop, const Term *counter);
// A load or store in an affine loop. The second gives NULL for a store.
bool mlir_is_affine_access(const Writer *w, const Op *op);
const Term *mlir_affine_access(Writer *w, const Op *op);
// Of an `if` in an affine loop.
void mlir_put_affine_condition(Writer *w, const Op *op);
bool mlir_is_affine_apply(const Writer *w, const Op *op);
const Term *mlir_export_affine_apply(Writer *w, const Op *op);
// Notes the indices that the affine expression of this value takes.
void mlir_note_affine_needs(Writer *w, ValueId value);

// affine_bound.c: a min or max that bounds a loop, or that takes what is left of one.
bool mlir_is_affine_bound(const Writer *w, const Op *op);
void mlir_note_bound_needs(Writer *w, const Op *op);
const Term *mlir_affine_bound(Writer *w, const Op *op);

// slice.c
typedef struct Slice {
  Sizes offsets, sizes, steps;
} Slice;

Slice slice_at_start(const Sizes *sizes);
// Whether the operand is an offset that a slice takes as an attribute.
bool mlir_is_static_offset(const Writer *w, const Op *op, uint32_t operand);
// `dropped` is an axis of size 1 that the result lacks, or MAX_RANK.
const Term *mlir_take_slice(Writer *w, const Term *x, Slice slice, uint32_t dropped);
// Gives the new tensor, or the buffer.
const Term *mlir_put_block(Writer *w, const Term *x, const Term *block, Slice slice);
// A slice or concat.
const Term *mlir_export_slicing(Writer *w, const Op *op, Terms operands);

// reshape.c
typedef struct Metadata {
  const Term *base, *offset, *strides[MAX_RANK];
} Metadata;

Metadata mlir_strided_metadata(Writer *w, const Term *buffer);
// The offset counts from the start of the buffer's storage.
const Term *mlir_reinterpret(Writer *w, const Term *buffer, Size offset, Sizes sizes,
                             Sizes strides);
const Term *mlir_reshape(Writer *w, const Term *x, Sizes sizes);
const Term *mlir_view_transpose(Writer *w, const Term *x, const uint8_t *perm);

// array.c: an op with no regions on arrays or refs. NULL if it has no result.
const Term *mlir_export_array_op(Writer *w, const Op *op);
Terms mlir_plain_operands(Writer *w, const Op *op);
const Term *mlir_dense_constant(Writer *w, Term type, const uint64_t *cells);
// tensor.extract or memref.load.
const Term *mlir_element(Writer *w, const Term *array, Terms indices);
void mlir_store(Writer *w, const Term *buffer, const Term *x, Terms indices);
// Stores the cells of a row-major array one by one. `term` is used for each if `cells` is NULL.
void mlir_store_each(Writer *w, const Term *buffer, const uint64_t *cells, const Term *term);
void mlir_copy_into(Writer *w, const Term *buffer, const Term *x);
// The same contents as a tensor or buffer; a copy if the kind differs.
const Term *mlir_as_kind(Writer *w, const Term *x, TypeKind kind);

// elementwise.c
const Term *mlir_elementwise(Writer *w, Computation what, Terms x, TypeKind kind, Elem to);
// target = what(x...), with broadcasting; OP_COPY copies x[0]. A NULL in `x` is the target itself.
// It writes to a buffer, or returns the new tensor, as each linalg op does.
const Term *mlir_map(Writer *w, Computation what, const Term *target, Terms x);

// memory.c: allocations with a life of their own, and addresses.
static inline bool op_reaches_address(const Op *op) {
  return op->kind == OP_VIEW_AT || op->kind == OP_LOAD_AT || op->kind == OP_STORE_AT;
}
const Term *mlir_export_memory_op(Writer *w, const Op *op);
// The `origin` or `address` op from which an address is a few sums away, or NULL.
const Op *mlir_address_root(const Module *m, ValueId address);
// Whether all that is done with an address is to reach memory, or to subtract another from it.
bool mlir_stays_address(const Module *m, ValueId address);
void mlir_note_address_needs(Writer *w, const Op *op);

// linalg.c
// The maps are their results alone, such as "d0, d1 * 2 + d2". The parallel loops come first.
enum { MOST_GENERIC_INPUTS = 9 };
typedef struct Generic {
  uint32_t loop_count, parallel_count;
  Terms inputs;
  const char *maps[MOST_GENERIC_INPUTS];
  const Term *target; // indexed by the parallel loops
  const Term *result; // what stands for the target afterwards
} Generic;

// Opens a linalg.generic, and gives an element of each input and then the target's.
const Term **mlir_begin_generic(Writer *w, Generic *generic);
const Term *mlir_end_generic(Writer *w, const Generic *generic, const Term *yielded);
Terms mlir_loop_indices(Writer *w, uint32_t count);
// `attributes` stand before the operands.
const Term *mlir_named_linalg(Writer *w, const char *name, const char *attributes, Terms inputs,
                              const Term *target);
// linalg.map, for operands of the target's shape.
const Term *mlir_linalg_map(Writer *w, Computation what, Terms inputs, const Term *target);
// linalg.broadcast, which adds first axes.
const Term *mlir_linalg_broadcast(Writer *w, const Term *x, const Term *target);
const Term *mlir_fill(Writer *w, const Term *target, const Term *scalar);
const Term *mlir_filled(Writer *w, TypeKind kind, Elem elem, const Sizes *sizes, uint64_t cell);
const Term *mlir_transpose(Writer *w, const Term *x, const uint8_t *perm);
const Term *mlir_reduce(Writer *w, const Attrs *attrs, const Term *x);
// Named ops take `i1` for a truth value, and do not compute on `index`.
bool elem_suits_named_ops(Elem elem);

// product.c
// Whether a named op converts its operands to this type as we do.
bool mlir_named_product_converts(Terms x, Elem to);
// The body of a product: the target, plus the two inputs converted and multiplied.
const Term *mlir_generic_product(Writer *w, Generic generic);
const Term *mlir_export_matmul(Writer *w, const Op *op, Terms x);

// window.c
// The strides and dilations of the axes from `first` on.
const char *mlir_window_attributes(Writer *w, const Window *window, uint32_t first, uint32_t count);
const Term *mlir_export_pad(Writer *w, const Window *window, const Term *x, const Term *filler);
const Term *mlir_export_conv(Writer *w, const Op *op, Terms x);
const Term *mlir_export_pool(Writer *w, const Op *op, Terms x);

// composite.c
bool mlir_spells_composite(const Module *m, const Op *op);
const Term *mlir_export_composite(Writer *w, const Op *op, Terms x);

// vector.c
bool mlir_asks_for_vectors(const Module *m, RegionId region);
bool mlir_is_vector_scan(const Module *m, const Op *op);
bool mlir_is_vector_op(const Writer *w, const Op *op);
void mlir_note_vector_needs(Writer *w, const Op *op);
// NULL if the op has no result.
const Term *mlir_export_vector_op(Writer *w, const Op *op);
const Term *mlir_to_vector(Writer *w, const Term *array);
const Term *mlir_from_vector(Writer *w, const Term *vector);

// driver.c
// Loops over an array's elements, and gives the indices.
Terms mlir_open_cell_loops(Writer *w, const Term *array);
void mlir_close_cell_loops(Writer *w, const Term *array);
// An i64 with the bits of the scalar's cell.
const Term *mlir_cell_bits(Writer *w, const Term *x);
void mlir_print_cells(Writer *w, const Term *x);

// extern.c: a body that does what the oracle does for an external function.
void mlir_define_extern(Writer *w, const Op *call, Terms params, Terms results);

#endif
