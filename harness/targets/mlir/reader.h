// What the parts of the reader share. A tensor of rank 0 becomes a scalar, and index becomes i64.
#ifndef MLIR_READER_H
#define MLIR_READER_H

#include "harness/gen/formula.h"
#include "harness/targets/mlir/read.h"
#include "src/ir/edit.h"

enum { MOST_LOOPS = 8 }; // the dimensions of one linalg op or parallel loop

typedef struct Reader Reader;
typedef VEC(int64_t) Numbers;
typedef void OpReader(Reader *r);

// A table of these ends with a NULL `read`. An entry with no name is skipped.
typedef struct KnownOp {
  const char *name;
  OpReader *read;
  int detail;
} KnownOp;

// A memref, and its type at this place.
typedef struct Memref {
  ValueId id;
  const MlirType *type;
} Memref;

// Who ends the life of some memory.
typedef enum Owner { OWNER_HEAP, OWNER_STACK, OWNER_CALLER, OWNER_CONSTANT, OWNER_COUNT } Owner;

// The two ways to model memrefs.
typedef struct MemoryModel {
  TypeId (*type)(Reader *r, const MlirType *type);
  // `sizes` has one value for each dynamic dimension. `contents` is a scalar or tensor, or 0.
  ValueId (*allocate)(Reader *r, const MlirType *type, const ValueId *sizes, Owner owner,
                      ValueId contents);
  ValueId (*size)(Reader *r, Memref memref, uint32_t axis);
  // Reads an element, or writes `x` if it is not 0.
  ValueId (*access)(Reader *r, Memref memref, const ValueId *indices, ValueId x);
  ValueId (*contents)(Reader *r, Memref memref);
  void (*assign)(Reader *r, Memref memref, ValueId scalar_or_tensor);
  void (*copy)(Reader *r, Memref from, Memref to);
  const KnownOp *ops;
} MemoryModel;

extern const MemoryModel mlir_plain_memory, mlir_full_memory;
extern const KnownOp mlir_arith_ops[], mlir_control_ops[], mlir_affine_ops[], mlir_tensor_ops[],
    mlir_linalg_ops[], mlir_memref_ops[], mlir_descriptor_ops[];

struct Reader {
  Module *m;
  Builder b;
  Arena *arena;
  MlirSyntax *syntax;
  const MlirReadOptions *options;
  const MemoryModel *memory;
  Map known_ops, symbols;
  const MlirOp *op;                    // the one being read
  int detail;                          // from its KnownOp
  const struct LoopNest *linalg_loops; // of the enclosing linalg op
  // The function being read: its body, the hidden ref that numbers allocations, and the ref that
  // tells whether its stack memory lives.
  RegionId body;
  ValueId allocation_count, stack_lives;
  uint32_t capacity[ELEM_END]; // the cells of each storage
  bool has_memrefs, has_constant_memory, has_mortal_memory;
  Diag *diag;
  jmp_buf escape;
};

// read.c
// Gives up on the op being read. `why` completes "the mlir target cannot read `op`".
_Noreturn void mlir_refuse(Reader *r, const char *why);
TypeId mlir_type_id(Reader *r, MlirType *type);
// Refuses a dimension that is dynamic or 0.
Shape mlir_static_shape(Reader *r, const MlirType *type);
// Reads all but the terminator.
void mlir_read_ops(Reader *r, const MlirBlock *block);
const MlirOp *mlir_symbol(Reader *r, const char *attribute, FuncId *func);

// read_blocks.c
ValueId mlir_use(Reader *r, MlirValue *value);
// Reads a region into the place of the builder, and gives the values that it yields or returns.
IdVec mlir_read_region(Reader *r, MlirRegion *region, const ValueId *arguments, uint32_t count);

// read_attribute.c. These are about the op being read.
MlirValue *mlir_operand_at(Reader *r, uint32_t index);
ValueId mlir_operand(Reader *r, uint32_t index);
IdVec mlir_operands(Reader *r, uint32_t first, uint32_t count);
IdVec mlir_operands_from(Reader *r, uint32_t first);
Memref mlir_memref(Reader *r, uint32_t index);
MlirType *mlir_result_type(Reader *r);
MlirRegion *mlir_region(Reader *r, uint32_t index);
void mlir_give(Reader *r, ValueId value);
void mlir_give_all(Reader *r, const ValueId *values, uint32_t count);
Word mlir_required(Reader *r, const char *attribute);
// All the integers of an array<> or a list, or of a dense<> or a lone integer without its type.
Numbers mlir_numbers(Reader *r, const char *attribute, uint32_t least_count);
// Constants for static entries, and the operands from *next on for dynamic ones.
IdVec mlir_mixed_list(Reader *r, const char *attribute, uint32_t count, uint32_t *next);
// That of a memref.transpose.
void mlir_permutation(Reader *r, uint32_t rank, uint8_t perm[MAX_RANK]);
// A scalar or dense literal.
ValueId mlir_literal(Reader *r, Word text, TypeId id);

// read_build.c
ValueId mlir_number(Reader *r, int64_t number);
bool mlir_is_number(const Reader *r, ValueId value, int64_t *number);
// On i64 indices; these fold what is known.
ValueId mlir_sum(Reader *r, ValueId x, ValueId y);
ValueId mlir_product(Reader *r, ValueId x, ValueId y);
ValueId mlir_binary(Reader *r, OpKind kind, ValueId x, ValueId y);
ValueId mlir_select(Reader *r, ValueId condition, ValueId x, ValueId y);
// An op whose one operand is x. `type` may be 0.
ValueId mlir_retype(Reader *r, OpKind kind, TypeId type, ValueId x);
// An extract, insert, load or store. `x` is 0 for the two that read.
ValueId mlir_indexed(Reader *r, OpKind kind, ValueId array, ValueId x, const ValueId *indices);
// The same cells in another shape; either may have rank 0.
ValueId mlir_reshaped(Reader *r, ValueId tensor, Shape shape);
ValueId mlir_stretched(Reader *r, ValueId x, TypeId type);
// Stands for poison and for uninitialized memory: a result that depends on it shows as wrong.
ValueId mlir_garbage(Reader *r, TypeId id);
void mlir_require(Reader *r, ValueId condition, MlirFault fault);
// Starts an op with regions. mlir_enter moves the builder into one, and gives its parameters;
// mlir_leave ends that region, and moves the builder back behind the op.
OpId mlir_open(Reader *r, OpKind kind, IdVec operands, uint32_t region_count);
IdVec mlir_enter(Reader *r, OpId op, uint32_t region, IdVec like);
void mlir_leave(Reader *r, OpId op, IdVec yielded);
// Gives the op results of the types of these values.
IdVec mlir_add_results(Reader *r, OpId op, IdVec like);

typedef struct LoopNest {
  uint32_t count;
  OpId loops[MOST_LOOPS];
  ValueId counters[MOST_LOOPS];
  IdVec carried; // as the innermost loop has them
} LoopNest;

void mlir_nest_add(Reader *r, LoopNest *nest, ValueId lower, ValueId upper, ValueId step);
// A loop from 0 to `size`.
void mlir_nest_add_range(Reader *r, LoopNest *nest, ValueId size);
// Ends all its loops, and gives the last carried values.
IdVec mlir_nest_close(Reader *r, LoopNest *nest, IdVec carried);

static inline IdVec mlir_ids(ValueId *zero_terminated) {
  IdVec ids = {.at = zero_terminated};
  while (ids.at[ids.count])
    ids.count++;
  return ids;
}
// A list that lasts to the end of the enclosing block.
#define IDS(...) mlir_ids((ValueId[]){__VA_ARGS__, 0})
#define NO_IDS ((IdVec){0})

// read_control.c. These read the regions of the op being read, and give its results.
void mlir_read_if(Reader *r, ValueId condition);
IdVec mlir_read_loop_body(Reader *r, const LoopNest *nest);
void mlir_finish_loops(Reader *r, LoopNest *nest, IdVec carried);

// read_arith.c
ValueId mlir_formula(Reader *r, FormulaId id, ValueId x, ValueId y);
// Whether the op is also right on whole arrays in place of its scalars.
bool mlir_is_elementwise(const MlirOp *op);

// read_affine.c: the results of an affine_map<>, or the conditions of an affine_set<>.
IdVec mlir_affine_apply(Reader *r, const char *map, IdVec operands);

// read_tensor.c
typedef struct SliceOperands {
  IdVec offsets, sizes, steps;
} SliceOperands;
SliceOperands mlir_slice_operands(Reader *r, uint32_t first, uint32_t rank);
// The view of a plain buffer, at full rank.
ValueId mlir_view_slice(Reader *r, ValueId buffer, const SliceOperands *slice);

#endif
