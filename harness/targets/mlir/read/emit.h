// Building our IR at the reader's place. Each op is checked first, since a tool's output may be
// ill-typed. Sizes, offsets, strides and indices are of type index, and fold where they are known.
#ifndef MLIR_READ_EMIT_H
#define MLIR_READ_EMIT_H

#include "src/ir/edit.h"
#include "src/ir/hazard.h"

enum { MOST_LOOPS = 16 }; // the dimensions of one linalg op or parallel loop

typedef struct Reader Reader;

// A list that lasts to the end of the enclosing block.
#define IDS(...) ((IdVec){(ValueId[]){__VA_ARGS__}, COUNT_OF(((ValueId[]){__VA_ARGS__})), 0})
#define NO_IDS ((IdVec){0})

// emit.c
IdVec ids_repeated(Reader *r, uint32_t id, uint32_t count);
IdVec ids_joined(Reader *r, IdVec first, IdVec second);
// Refuses a part that the list does not have.
IdVec ids_part(Reader *r, IdVec ids, uint32_t first, uint32_t count);
const Type *type_of(const Reader *r, ValueId x);
Elem elem_of(const Reader *r, ValueId x);
uint32_t rank_of(const Reader *r, ValueId x);
bool is_known_index(const Reader *r, ValueId x, int64_t *number);
bool is_index_of(const Reader *r, ValueId x, int64_t number);

// An op without regions; gives its result, or 0. `type` may be 0, and `attrs` NULL.
ValueId emit_op(Reader *r, OpKind kind, TypeId type, IdVec operands, const Attrs *attrs);
#define EMIT(r, kind, ...) emit_op(r, kind, 0, IDS(__VA_ARGS__), NULL)
// An element-wise op as MLIR means it, to which i1 is an integer. Flags that it lacks are dropped.
ValueId emit_arithmetic(Reader *r, OpKind kind, Flags flags, IdVec operands);
ValueId emit_convert(Reader *r, ValueId x, Elem elem, bool is_unsigned, Flags flags);
ValueId emit_bitcast(Reader *r, ValueId x, Elem elem);
ValueId emit_cell(Reader *r, Elem elem, uint64_t cell);
ValueId emit_integer(Reader *r, Elem elem, int64_t number);
ValueId emit_real(Reader *r, Elem elem, double number);
ValueId emit_index(Reader *r, int64_t number);
ValueId emit_sum(Reader *r, ValueId x, ValueId y);
ValueId emit_difference(Reader *r, ValueId x, ValueId y);
ValueId emit_product(Reader *r, ValueId x, ValueId y);
// Of two conditions, either of which may be 0 for true.
ValueId emit_both(Reader *r, ValueId x, ValueId y);
// Of scalars, tensors and tuples of them, of static sizes.
ValueId emit_poison(Reader *r, TypeId id);
ValueId emit_item(Reader *r, ValueId tuple, uint64_t index);
ValueId emit_tuple(Reader *r, IdVec items);
// The condition may be a tensor, all of whose elements must hold.
void emit_assume(Reader *r, ValueId condition, HazardIndex hazard);
void emit_assume_equal(Reader *r, ValueId x, ValueId y, HazardIndex hazard);
IdVec emit_call(Reader *r, FuncId callee, IdVec arguments);

// emit_region.c
// Starts an op with regions. emit_enter moves into one, and gives it parameters like these values;
// emit_leave ends that region, and moves back behind the op.
OpId emit_open(Reader *r, OpKind kind, IdVec operands, uint32_t region_count);
IdVec emit_enter(Reader *r, OpId op, uint32_t region, IdVec like);
void emit_leave(Reader *r, OpId op, IdVec yielded);
// Gives the op results of the types of these values.
IdVec emit_results(Reader *r, OpId op, IdVec like);
// What is built between these two runs only if the condition holds. A condition of 0 always does.
OpId emit_when(Reader *r, ValueId condition);
IdVec emit_end_when(Reader *r, OpId branch, IdVec values, IdVec otherwise);

typedef struct LoopNest {
  uint32_t count;
  OpId loops[MOST_LOOPS];
  ValueId counters[MOST_LOOPS];
  IdVec carried; // as the innermost loop has them
} LoopNest;

void emit_loop(Reader *r, LoopNest *nest, ValueId lower, ValueId upper, ValueId step, Flags flags);
// A loop from 0 to each size; gives all the nest's counters.
IdVec emit_loops_over(Reader *r, LoopNest *nest, IdVec sizes);
// Ends all its loops, and gives the last carried values.
IdVec emit_end_loops(Reader *r, LoopNest *nest, IdVec carried);

// A tensor that is computed element by element, between emit_table and emit_end_table.
typedef struct Table {
  LoopNest nest;
  ValueId buffer;
  IdVec at;
} Table;

// Each element is a tensor of the last `inner_rank` sizes.
void emit_table(Reader *r, Table *table, Elem elem, IdVec sizes, uint32_t inner_rank);
ValueId emit_end_table(Reader *r, Table *table, ValueId element);

// emit_array.c. An array is a tensor or a buffer.
ValueId emit_size(Reader *r, ValueId array, uint32_t axis);
IdVec emit_sizes(Reader *r, ValueId array);
IdVec emit_static_sizes(Reader *r, const Shape *shape);
void emit_assume_sizes(Reader *r, ValueId array, IdVec sizes);
// An op with TRAIT_SIZED, whose type states the sizes that are known.
ValueId emit_sized(Reader *r, OpKind op, TypeKind kind, Elem elem, IdVec operands, IdVec sizes,
                   const Attrs *attrs);
ValueId emit_cast(Reader *r, ValueId array, TypeId type);
// The type that states none of the sizes.
TypeId type_without_sizes(Reader *r, TypeId id);
ValueId emit_as_tensor(Reader *r, ValueId array);
// These two take a scalar too. A buffer must be contiguous.
ValueId emit_reshape(Reader *r, ValueId array, IdVec sizes);
ValueId emit_stretch(Reader *r, ValueId x, IdVec sizes);
ValueId emit_transpose(Reader *r, ValueId array, const uint8_t *perm);
ValueId emit_along(Reader *r, OpKind kind, OpKind combine, IdVec operands, uint32_t axis);
ValueId emit_elements(Reader *r, IdVec scalars, IdVec sizes);
// 0, 1, 2 and so on along one axis of a tensor whose other axes have size 1.
ValueId emit_iota(Reader *r, Elem elem, ValueId size, uint32_t axis, uint32_t rank);
// With fewer indices than axes, the element is a tensor. emit_store gives the array afterwards.
ValueId emit_load(Reader *r, ValueId array, IdVec indices);
ValueId emit_store(Reader *r, ValueId array, ValueId x, IdVec indices);
// The only element.
ValueId emit_scalar(Reader *r, ValueId array);

// emit_slice.c
typedef struct Slice {
  IdVec offsets, sizes, steps; // no steps stand for steps of 1
} Slice;

// At full rank. That of a buffer is a view.
ValueId emit_slice(Reader *r, ValueId array, const Slice *slice);
// Writes a block of the slice's sizes, and gives the array afterwards.
ValueId emit_slice_update(Reader *r, ValueId array, ValueId block, const Slice *slice);
// Addresses are i64. `count` is of any integer type, and may be a tensor.
ValueId emit_advance(Reader *r, ValueId address, ValueId count, uint64_t bytes);
IdVec emit_strides(Reader *r, ValueId buffer);
IdVec emit_row_major_strides(Reader *r, IdVec sizes);
ValueId emit_address(Reader *r, ValueId buffer, IdVec indices);
ValueId emit_view_at(Reader *r, Elem elem, ValueId address, IdVec sizes, IdVec strides);

#endif
