// What the parts of the reader share. mlir_* functions look at MLIR; emit.h builds our IR.
//
// Where MLIR's documents leave open what a pass may assume, the reader takes the side on which no
// false alarm can come: in a source the corner is undefined or poison, so that it is not judged,
// and in an output it has its plain meaning. `is_source` marks each such place.
#ifndef MLIR_READ_READER_H
#define MLIR_READ_READER_H

#include "harness/gen/formula.h"
#include "harness/targets/mlir/read/emit.h"
#include "harness/targets/mlir/read/read.h"

typedef VEC(int64_t) Numbers;
typedef void OpReader(Reader *r);

// A table of these ends with a NULL `read`. An entry with no name is skipped.
typedef struct KnownOp {
  const char *name;
  OpReader *read;
  int detail;
} KnownOp;

extern const KnownOp mlir_affine_ops[], mlir_arith_ops[], mlir_bufferization_ops[], mlir_call_ops[],
    mlir_complex_ops[], mlir_linalg_ops[], mlir_llvm_ops[], mlir_llvm_memory_ops[], mlir_math_ops[],
    mlir_memref_ops[], mlir_relayout_ops[], mlir_scf_ops[], mlir_tensor_ops[], mlir_tosa_ops[],
    mlir_tosa_layout_ops[], mlir_tosa_window_ops[], mlir_vector_ops[], mlir_vector_fold_ops[],
    mlir_vector_memory_ops[], mlir_view_ops[];

// A function or global of the entry's module.
typedef struct Symbol {
  const MlirOp *op;
  FuncId func; // 0 until something reaches it
} Symbol;

// The enclosing linalg op. Its body is read once for each point, or once on whole arrays.
typedef struct LinalgBody {
  IdVec sizes;
  const ValueId *counters; // NULL on whole arrays
} LinalgBody;

struct Reader {
  Module *m;
  Builder b;
  Arena *arena;
  MlirSyntax *syntax;
  const MlirReadOptions *options;
  bool is_source;
  const MlirOp *module;
  Map symbols;        // those that have been asked for, by their ops
  Map source_externs; // by name, once one is asked for
  VEC(const Symbol *) unread;
  const MlirOp *op; // the one being read
  int detail;       // from its KnownOp
  const LinalgBody *linalg;
  ValueId mask, passthru; // of the enclosing vector.mask, until its op takes them
  bool has_tuples;
  // The function being read, whose scalar constants stand once, at its start.
  RegionId body;
  OpId last_constant;
  Map constants;
  Diag *diag;
  jmp_buf escape;
};

// module.c
// Gives up on the op being read. `why` completes "the mlir target cannot read `op`".
_Noreturn void mlir_refuse(Reader *r, const char *why);
_Noreturn void mlir_refuse_type(Reader *r, const MlirType *type);
// With other words than the op's name for MlirReadOptions.reason.
_Noreturn void mlir_refuse_as(Reader *r, const char *reason, const char *why);
TypeId mlir_type_id(Reader *r, MlirType *type);
// Reads the ops from `first` up to `end`, which may be NULL.
void mlir_read_ops(Reader *r, const MlirOp *first, const MlirOp *end);
// The symbol that an attribute of the op being read names.
Symbol *mlir_symbol(Reader *r, const char *attribute);
// Our function for one with a body, which is read in due course.
FuncId mlir_reach(Reader *r, Symbol *function);
void mlir_start_function(Reader *r, FuncId func);
// Keeps to the characters that our text allows.
char *mlir_plain_name(Arena *arena, Word name);

// entry.c
void mlir_build_main(Reader *r, Symbol *symbol);

// convention.c: one value as a tensor, a memref, or what LLVM has for these.
// `layout` is the memref's, if a descriptor is made of it; it may be NULL.
ValueId mlir_represent(Reader *r, ValueId x, TypeId id, const MlirType *layout);
// Takes the values that pass one of this type: several, if they are the fields of a descriptor.
ValueId mlir_take_argument(Reader *r, IdVec *values, TypeId id);
// The opposite, for the next of these parameters.
void mlir_pass_argument(Reader *r, ValueId x, const MlirType *layout, MlirTypes *params,
                        IdVec *arguments);
// The items of the one struct in which LLVM returns several results.
IdVec mlir_unpack_results(Reader *r, IdVec results, uint32_t count);
// What stands for a poison memref: it may be passed on, but has no element.
ValueId mlir_view_of_nothing(Reader *r, const Type *like);
// A type of the source's, in the module being built.
TypeId mlir_adopt_type(Reader *r, TypeId source_type);

// calls.c
void mlir_read_unknown(Reader *r);
// Refuses an output that has lost ops which were read as external calls.
void mlir_check_unknown_ops(Reader *r);

// blocks.c: reads a region into the builder's place, and gives what it yields or returns.
IdVec mlir_read_region(Reader *r, const MlirRegion *region, IdVec arguments);

// attribute.c. These are about the op being read.
_Noreturn void mlir_refuse_form(Reader *r);
MlirType *mlir_operand_type(Reader *r, uint32_t index);
ValueId mlir_operand(Reader *r, uint32_t index);
IdVec mlir_operands(Reader *r, uint32_t first, uint32_t count);
IdVec mlir_operands_from(Reader *r, uint32_t first);
// By operandSegmentSizes.
IdVec mlir_segment(Reader *r, uint32_t segment);
MlirType *mlir_result_type(Reader *r);
const MlirRegion *mlir_region(Reader *r, uint32_t index);
// Brings each value to its result's type: a scalar stretches, and sizes are checked.
void mlir_give_all(Reader *r, IdVec values);
void mlir_give(Reader *r, ValueId value);
bool mlir_has(const Reader *r, const char *attribute);
bool mlir_is_true(const Reader *r, const char *attribute);
Word mlir_required(Reader *r, const char *attribute);
// All the integers or bools of an array<> or a list, or of a dense<> or a lone one without its
// type.
Numbers mlir_numbers(Reader *r, const char *attribute, uint32_t least_count);
int64_t mlir_number(Reader *r, const char *attribute);
// A number from 0 to below `limit`.
uint32_t mlir_number_below(Reader *r, const char *attribute, uint32_t limit);
// Constants for static entries, and the operands from *next on for dynamic ones.
IdVec mlir_mixed_list(Reader *r, const char *attribute, uint32_t *next);
// The static sizes of a type, and the operands from `first` on for the others.
IdVec mlir_sizes(Reader *r, const MlirType *type, uint32_t first);
// Overflow, exact and fast-math flags.
Flags mlir_flags(const Reader *r);

static inline uint32_t mlir_outer_rank(const MlirType *type) {
  return type->rank - type->inner_rank;
}
// For a fold of floats whose order and fusing MLIR leaves open.
static inline Flags mlir_any_order(const Reader *r) {
  return r->is_source ? FLAG_REASSOC | FLAG_CONTRACT : 0;
}

// literal.c: a scalar, dense or sparse literal, as a scalar if all its elements are alike.
ValueId mlir_literal_or_splat(Reader *r, Word text, Elem elem, Shape shape);
ValueId mlir_literal(Reader *r, Word text, TypeId id);
void mlir_read_constant(Reader *r);

// arith.c
// The operands of an element-wise op, whose sizes must be equal.
IdVec mlir_elementwise_operands(Reader *r);
ValueId mlir_formula(Reader *r, FormulaId id, ValueId x, ValueId y);
// The op of `detail`, with the flags that are written.
void mlir_read_same(Reader *r);
enum { SIGNED, UNSIGNED }; // the `detail` of a conversion
void mlir_read_convert(Reader *r);
void mlir_read_bitcast(Reader *r);
void mlir_read_cmpi(Reader *r);
void mlir_read_cmpf(Reader *r);
void mlir_read_select(Reader *r);
void mlir_read_poison(Reader *r);

// math.c
ValueId mlir_integer_power(Reader *r, ValueId x, ValueId power);
// The op that a function of C's math library computes, or OP_KIND_COUNT.
OpKind mlir_library_op(Word function);

// scf.c. These read the regions of the op being read, and give its results.
void mlir_read_if(Reader *r, ValueId condition, IdVec arguments);
IdVec mlir_read_loop_body(Reader *r, const LoopNest *nest);

// affine.c: what a fold of no elements gives.
ValueId mlir_neutral_element(Reader *r, OpKind kind, Elem elem);

// affine_map.c
// The results of an affine_map<>, or the conditions of an affine_set<>.
IdVec mlir_affine_apply(Reader *r, const char *map, IdVec operands);
ValueId mlir_affine_step(Reader *r, OpKind kind, ValueId x, ValueId y);
ValueId mlir_modulo(Reader *r, ValueId x, ValueId y);

// What indexes an axis, if it is not one dimension of the map.
enum { AXIS_ZERO = -1, AXIS_COMPUTED = -2 };

typedef struct IndexMap {
  const char *text; // needed only if an axis is computed
  uint32_t loop_count, rank;
  int loops[MAX_RANK];
} IndexMap;

// Parses the next affine_map<> from *at on.
IndexMap mlir_index_map(Reader *r, const char **text);
// Puts the axes in the order of their loops, with size 1 for the loops that the array lacks.
ValueId mlir_align_with_loops(Reader *r, ValueId array, const IndexMap *map);

// tensor.c
Slice mlir_slice_operands(Reader *r, const MlirType *whole, uint32_t first);
// A bit for each axis of a slice of this rank that the type lacks.
uint32_t mlir_dropped_axes(Reader *r, uint32_t rank, const MlirType *type);
// For each axis of the longer shape of a reshape, its axis in the shorter one.
void mlir_reshape_groups(Reader *r, const MlirType *longer, uint32_t groups[MAX_RANK]);
// The sizes that a collapse_shape or expand_shape gives.
IdVec mlir_reshaped_sizes(Reader *r, bool collapses);
// Those that the second operand of a reshape holds.
IdVec mlir_listed_sizes(Reader *r);
void mlir_read_dim(Reader *r);
void mlir_read_rank(Reader *r);
void mlir_read_first_operand(Reader *r);
void mlir_read_nothing(Reader *r);

// layout.c. A type's own numbers count before those of the run.
// MLIR_DYNAMIC if the type does not state it.
int64_t mlir_stated_stride(const MlirType *type, uint32_t axis);
// Whether a fresh buffer has this layout, or with `surely`, whether every such memref is in a row.
bool mlir_is_contiguous(const MlirType *type, bool surely);
IdVec mlir_strides(Reader *r, ValueId buffer, const MlirType *type);
ValueId mlir_offset(Reader *r, ValueId buffer, const MlirType *type);
// The address that the offset counts from.
ValueId mlir_base(Reader *r, ValueId buffer, const MlirType *type);
// Poison in the type's layout. `kind` is OP_MALLOC, OP_ALLOCA or OP_ALLOC.
ValueId mlir_allocate(Reader *r, OpKind kind, const MlirType *type, IdVec sizes);
// The same, with the sizes and contents of an array.
ValueId mlir_allocate_copy(Reader *r, OpKind kind, const MlirType *type, ValueId array);

// memref.c
ValueId mlir_global(Reader *r, const Symbol *global);
// Of arith's AtomicRMWKind; OP_COPY stands for `assign`.
OpKind mlir_atomic_kind(Reader *r, int64_t kind);
// Frees the storage of each buffer whose condition holds, once.
void mlir_free_each_once(Reader *r, IdVec buffers, IdVec conditions);

// linalg.c
void mlir_read_structured(Reader *r);

// vector.c
// The same bits, in elements of another width along the last axis.
ValueId mlir_regroup_bits(Reader *r, ValueId x, Elem elem);
void mlir_read_shuffle(Reader *r);
void mlir_read_step(Reader *r);
void mlir_read_vscale(Reader *r);
void mlir_read_extract_lane(Reader *r);
void mlir_read_insert_lane(Reader *r); // `detail` is the place of the vector among the operands
void mlir_read_matrix_product(Reader *r);
void mlir_read_matrix_transpose(Reader *r);
// The mask of an enclosing vector.mask, or 0.
ValueId mlir_take_mask(Reader *r);

// vector_fold.c
ValueId mlir_fold_axis(Reader *r, OpKind kind, Flags flags, ValueId x, uint32_t axis);
// Combines x[0], x[1] and so on into `start`, where the mask, if not 0, is set.
ValueId mlir_fold_rows(Reader *r, OpKind kind, Flags flags, ValueId start, ValueId x, ValueId mask);

// vector_memory.c
// Reads a vector of this type, or writes `x` if that is not 0.
ValueId mlir_vector_access(Reader *r, ValueId buffer, IdVec indices, const MlirType *vector,
                           ValueId x);

// The bits of the `detail` of a masked access.
enum { STORES = 1, SCATTERED = 2, PACKED = 4 };

// Where the lanes of a masked access lie: a place and offsets from it, or their own addresses.
typedef struct Lanes {
  ValueId buffer; // if not 0, `indices` give the place, and offsets count along its last axis
  IdVec indices;
  ValueId address;
  ValueId offsets; // a vector; if 0, the lanes lie in a row
  bool is_packed;  // only the lanes that are set take room
  ValueId mask;
} Lanes;

// Gives `x` with the set lanes loaded, or stores them.
ValueId mlir_access_lanes(Reader *r, const Lanes *lanes, ValueId x, bool stores);

// llvm_memory.c: tells whether the call being read is one of C's or MLIR's run-time library.
bool mlir_read_runtime_call(Reader *r, Word name);

// tosa.c
// The numbers of an attribute, or in the releases that have none such, of a constant operand.
Numbers mlir_tosa_numbers(Reader *r, const char *attribute, uint32_t operand, uint32_t least_count);
// A scalar of this type, from an operand or from a field of `quantization_info`; 0 if it is zero.
ValueId mlir_tosa_zero_point(Reader *r, const char *field, uint32_t operand, Elem elem);
// The least or the greatest value of the type; a float's is finite.
ValueId mlir_tosa_limit(Reader *r, Elem elem, bool greatest);
// Brings integers into the range of a narrower type, and converts them.
ValueId mlir_tosa_clip(Reader *r, ValueId x, Elem elem);
// OP_MIN and OP_MAX become the kinds that pass over NaNs, if the op says so.
OpKind mlir_tosa_kind(Reader *r, OpKind kind, Elem elem);
void mlir_tosa_assume_finite(Reader *r, ValueId x);
// On i64: x * multiplier, shifted right with rounding.
ValueId mlir_tosa_scale(Reader *r, ValueId x, ValueId multiplier, ValueId shift, bool rounds_twice);

#endif
