// The ops that make, take apart and free descriptors.
#include "harness/targets/mlir/descriptor.h"

static void give_view(Reader *r, const Descriptor *descriptor) {
  mlir_give(r, mlir_pack(r, mlir_result_type(r), descriptor));
}

static void set_axis(Descriptor *d, uint32_t axis, ValueId size, ValueId stride) {
  d->parts[PART_SIZES + axis] = size;
  d->parts[PART_STRIDES + axis] = stride;
}

static void read_cast(Reader *r) {
  Descriptor d = mlir_unpack(r, mlir_memref(r, 0));
  give_view(r, &d);
}

// Which of several axes of size 1 a result lacks makes no difference to any access.
static void read_subview(Reader *r) {
  Memref source = mlir_memref(r, 0);
  const MlirType *type = mlir_result_type(r);
  SliceOperands slice = mlir_slice_operands(r, 1, source.type->rank);
  Numbers static_sizes = mlir_numbers(r, "static_sizes", source.type->rank);
  Descriptor whole = mlir_unpack(r, source), part = whole;
  for (uint32_t axis = 0, kept = 0; axis < source.type->rank; axis++) {
    ValueId stride = whole.parts[PART_STRIDES + axis];
    part.parts[PART_OFFSET] =
        mlir_sum(r, part.parts[PART_OFFSET], mlir_product(r, slice.offsets.at[axis], stride));
    if (kept < type->rank && (static_sizes.at[axis] != 1 || type->dims[kept] == 1))
      set_axis(&part, kept++, slice.sizes.at[axis], mlir_product(r, slice.steps.at[axis], stride));
  }
  give_view(r, &part);
}

static void read_transpose(Reader *r) {
  Memref source = mlir_memref(r, 0);
  uint8_t perm[MAX_RANK];
  mlir_permutation(r, source.type->rank, perm);
  Descriptor from = mlir_unpack(r, source), to = from;
  for (uint32_t axis = 0; axis < source.type->rank; axis++)
    set_axis(&to, axis, from.parts[PART_SIZES + perm[axis]], from.parts[PART_STRIDES + perm[axis]]);
  give_view(r, &to);
}

// For each axis of the longer shape, its group: the axis of the shorter one.
static void parse_groups(Reader *r, uint32_t group_count, uint32_t groups[MAX_RANK]) {
  Word text = mlir_required(r, "reassociation");
  uint32_t group = 0;
  for (const char *at = text.chars; at < text.chars + text.length; at++) {
    uint32_t axis = (uint32_t)(*at - '0');
    if (axis < MAX_RANK && group < group_count)
      groups[axis] = group;
    group += *at == ']';
  }
}

static void read_expand(Reader *r) {
  Memref source = mlir_memref(r, 0);
  Shape shape = mlir_static_shape(r, mlir_result_type(r));
  uint32_t groups[MAX_RANK] = {0};
  parse_groups(r, source.type->rank, groups);
  Descriptor from = mlir_unpack(r, source), to = from;
  if (!source.type->rank)
    from.parts[PART_STRIDES] = mlir_number(r, 1);
  for (uint32_t axis = shape.rank; axis--;) {
    ValueId size = mlir_number(r, shape.dims[axis]);
    ValueId *stride = &from.parts[PART_STRIDES + groups[axis]];
    set_axis(&to, axis, size, *stride);
    *stride = mlir_product(r, *stride, size);
  }
  give_view(r, &to);
}

// A group takes the stride of its last axis that is longer than 1, and its other axes must continue
// that one.
static void read_collapse(Reader *r) {
  Memref source = mlir_memref(r, 0);
  Shape shape = mlir_static_shape(r, source.type);
  uint32_t rank = mlir_result_type(r)->rank, groups[MAX_RANK] = {0};
  parse_groups(r, rank, groups);
  Descriptor from = mlir_unpack(r, source), to = from;
  for (uint32_t group = 0; group < rank; group++) {
    int64_t size = 1;
    ValueId stride = 0;
    for (uint32_t axis = shape.rank; axis--;) {
      if (groups[axis] != group)
        continue;
      ValueId own = from.parts[PART_STRIDES + axis];
      if (size > 1 && shape.dims[axis] > 1)
        mlir_require(r, mlir_binary(r, OP_EQ, own, mlir_product(r, stride, mlir_number(r, size))),
                     MLIR_FAULT_WRONG_TYPE);
      stride = size == 1 ? own : stride;
      size *= shape.dims[axis];
    }
    set_axis(&to, group, mlir_number(r, size), stride);
  }
  give_view(r, &to);
}

static void read_reinterpret(Reader *r) {
  Descriptor d = mlir_unpack(r, mlir_memref(r, 0));
  uint32_t rank = mlir_result_type(r)->rank, next = 1;
  d.parts[PART_OFFSET] = mlir_mixed_list(r, "static_offsets", 1, &next).at[0];
  IdVec sizes = mlir_mixed_list(r, "static_sizes", rank, &next);
  IdVec strides = mlir_mixed_list(r, "static_strides", rank, &next);
  for (uint32_t axis = 0; axis < rank; axis++)
    set_axis(&d, axis, sizes.at[axis], strides.at[axis]);
  give_view(r, &d);
}

static void read_metadata(Reader *r) {
  Memref source = mlir_memref(r, 0);
  Descriptor d = mlir_unpack(r, source), base = d;
  base.parts[PART_OFFSET] = mlir_number(r, 0);
  uint32_t rank = source.type->rank;
  ValueId results[2 + 2 * MAX_RANK] = {mlir_pack(r, mlir_result_type(r), &base),
                                       d.parts[PART_OFFSET]};
  memcpy(results + 2, d.parts + PART_SIZES, rank * sizeof *results);
  memcpy(results + 2 + rank, d.parts + PART_STRIDES, rank * sizeof *results);
  mlir_give_all(r, results, 2 + 2 * rank);
}

static ValueId identity_of_operand(Reader *r, uint32_t index) {
  return mlir_part(r, mlir_memref(r, index), PART_IDENTITY);
}

static void read_pointer(Reader *r) {
  mlir_give(r, identity_of_operand(r, 0));
}

static void read_dealloc(Reader *r) {
  mlir_free(r, mlir_memref(r, 0));
}

// Frees each allocation once, if one of its memrefs has a true condition and none is retained. Each
// result tells whether a retained memref has taken over such an allocation.
static void read_conditional_dealloc(Reader *r) {
  Numbers counts = mlir_numbers(r, "operandSegmentSizes", 3);
  uint32_t count = counts.at[0];
  IdVec conditions = mlir_operands(r, count, count), owned = {0};
  for (uint32_t k = 2 * count; k < r->op->operands.count; k++)
    VEC_PUSH(r->arena, &owned, build_const(&r->b, ELEM_BOOL, 0));
  for (uint32_t i = 0; i < count; i++) {
    ValueId identity = identity_of_operand(r, i), frees = conditions.at[i];
    for (uint32_t other = 0; other < i + owned.count; other++) {
      bool is_retained = other >= i;
      ValueId same = mlir_binary(
          r, OP_EQ, identity, identity_of_operand(r, is_retained ? 2 * count + other - i : other));
      same = mlir_binary(r, OP_AND, same, conditions.at[is_retained ? i : other]);
      frees = mlir_binary(r, OP_AND, frees, mlir_retype(r, OP_NOT, 0, same));
      if (is_retained)
        owned.at[other - i] = mlir_binary(r, OP_OR, owned.at[other - i], same);
    }
    OpId branch = mlir_open(r, OP_IF, IDS(frees), 2);
    for (uint32_t arm = 0; arm < 2; arm++) {
      mlir_enter(r, branch, arm, NO_IDS);
      if (arm == 0)
        mlir_free(r, mlir_memref(r, i));
      mlir_leave(r, branch, NO_IDS);
    }
  }
  mlir_give_all(r, owned.at, owned.count);
}

const KnownOp mlir_descriptor_ops[] = {
    {"memref.cast", read_cast, 0},
    {"memref.subview", read_subview, 0},
    {"memref.transpose", read_transpose, 0},
    {"memref.expand_shape", read_expand, 0},
    {"memref.collapse_shape", read_collapse, 0},
    {"memref.reinterpret_cast", read_reinterpret, 0},
    {"memref.extract_strided_metadata", read_metadata, 0},
    {"memref.extract_aligned_pointer_as_index", read_pointer, 0},
    {"memref.dealloc", read_dealloc, 0},
    {"bufferization.dealloc", read_conditional_dealloc, 0},
    {0},
};
