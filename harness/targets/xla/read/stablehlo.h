// StableHLO and CHLO as a dialect of the MLIR reader. All sizes are static. A stored case may
// hold text that jaxlib has not verified. Only ops that the exporter can write again are built, so
// that a file can be reduced. Where the specification leaves a value to the implementation, it is
// poison.
#ifndef XLA_READ_STABLEHLO_H
#define XLA_READ_STABLEHLO_H

#include "harness/targets/mlir/read/reader.h"

extern const KnownOp hlo_elementwise_ops[], hlo_layout_ops[], hlo_control_ops[], hlo_fold_ops[],
    hlo_product_ops[], hlo_indexing_ops[], hlo_transform_ops[];

// operands.c
bool hlo_is_unsigned(const MlirType *type);
Shape hlo_shape(const Reader *r, ValueId x);
Shape hlo_result_shape(Reader *r);
ValueId hlo_reshaped(Reader *r, ValueId x, Shape shape);
ValueId hlo_stretched(Reader *r, ValueId x, Shape shape);
ValueId hlo_flat(Reader *r, ValueId x);
// Refuses the op unless these are different axes below `rank`.
void hlo_require_axes(Reader *r, Numbers axes, uint32_t rank);
// Axis i of the result is axis order[i] of x.
ValueId hlo_permuted(Reader *r, ValueId x, Numbers order);
// Axis i of x becomes axis axes[i] of an array whose other axes have size 1.
ValueId hlo_placed(Reader *r, ValueId x, Numbers axes, uint32_t rank);
// As `convert`, between types with these signs.
ValueId hlo_converted(Reader *r, ValueId x, bool is_unsigned, const MlirType *to);
// As i64. An unsigned one that is too large for that becomes the greatest.
ValueId hlo_as_index(Reader *r, ValueId x, const MlirType *type);
ValueId hlo_padded(Reader *r, ValueId x, ValueId filling, const Window *window);
ValueId hlo_poison_unless(Reader *r, ValueId condition, ValueId x);
// No numbers, if the op lacks the attribute.
Numbers hlo_list(Reader *r, const char *attribute);
// The same, or for a dynamic op, the numbers of a constant operand.
Numbers hlo_list_or_operand(Reader *r, const char *attribute, uint32_t operand);
// The numbers of a field in an attribute such as #stablehlo.dot<>; none if it is missing.
Numbers hlo_field(Reader *r, const char *attribute, const char *field);
// One number stands for all, as in a splat.
int32_t hlo_entry(Reader *r, Numbers list, uint32_t index, int32_t otherwise);
// -1 if the list lacks it.
int hlo_place_of(Numbers list, int64_t number);
Numbers hlo_joined(Reader *r, Numbers first, Numbers second);
// The axes below `rank` that the list lacks.
Numbers hlo_other_axes(Reader *r, Numbers axes, uint32_t rank);
// The product of the sizes along these axes.
uint32_t hlo_cells_along(Reader *r, const Shape *shape, Numbers axes);

// elementwise.c: the kind of a binary op on this type, or OP_KIND_COUNT.
OpKind hlo_binary_kind(Word name, const MlirType *type);
ValueId hlo_compare_totally(Reader *r, OpKind kind, ValueId x, ValueId y);

// That of the `compare` being read, on signed numbers.
OpKind hlo_comparison(Reader *r);

// layout.c
ValueId hlo_block_at(Reader *r, ValueId x, IdVec offsets, Shape shape);

// complex.c: tells whether it has read the op. `on_reals` may be NULL.
bool hlo_read_if_complex(Reader *r, const KnownOp *on_reals);

// transforms.c
void hlo_read_fft(Reader *r);

// dialect.c: NULL if the table lacks the op.
const KnownOp *hlo_find_in(const KnownOp *table, Word name);

// control.c: the first block of a region of the op being read. It has an op.
const MlirBlock *hlo_block(Reader *r, uint32_t index);
// These give what a region of the op being read returns.
IdVec hlo_read_region(Reader *r, uint32_t index, IdVec arguments);
// Reads a region on scalars as one on whole arrays, which broadcast to `shape`.
IdVec hlo_map_region(Reader *r, uint32_t index, IdVec arrays, Shape shape);
// The combiner that is all that the first region does, or OP_KIND_COUNT.
OpKind hlo_region_combiner(Reader *r);

#endif
