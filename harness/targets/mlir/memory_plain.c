// Memrefs as our own buffers, for a user's file that the exporter must be able to write again. A
// memref of rank 0 is a buffer of one cell.
#include "harness/targets/mlir/reader.h"

static TypeId plain_type(Reader *r, const MlirType *type) {
  Shape shape = type->rank ? mlir_static_shape(r, type) : (Shape){1, {1}};
  return type_array(&r->m->types, TYPE_BUFFER, type->elem, shape);
}

static ValueId plain_allocate(Reader *r, const MlirType *type, const ValueId *sizes, Owner owner,
                              ValueId contents) {
  (void)sizes;
  (void)owner;
  if (contents && type->rank)
    return mlir_retype(r, OP_TO_BUFFER, 0, contents);
  return mlir_retype(r, OP_ALLOC, plain_type(r, type),
                     contents ? contents : mlir_garbage(r, type->elem));
}

static ValueId plain_size(Reader *r, Memref memref, uint32_t axis) {
  return mlir_number(r, memref.type->dims[axis]);
}

static ValueId plain_access(Reader *r, Memref memref, const ValueId *indices, ValueId x) {
  ValueId zero = memref.type->rank ? 0 : mlir_number(r, 0);
  return mlir_indexed(r, x ? OP_STORE : OP_LOAD, memref.id, x, zero ? &zero : indices);
}

static ValueId plain_contents(Reader *r, Memref memref) {
  return memref.type->rank ? mlir_retype(r, OP_TO_TENSOR, 0, memref.id)
                           : plain_access(r, memref, NULL, 0);
}

static void plain_assign(Reader *r, Memref memref, ValueId x) {
  mlir_binary(r, type_id_is_scalar(value_type_id(r->m, x)) ? OP_FILL : OP_COPY_INTO, memref.id, x);
}

static void plain_copy(Reader *r, Memref from, Memref to) {
  plain_assign(r, to, from.id);
}

// A reshape of what is not contiguous touches a hazard, and so is not judged.
static void give_reshaped(Reader *r, ValueId buffer) {
  TypeId type = mlir_result_type(r)->id;
  bool same = value_type_id(r->m, buffer) == type;
  mlir_give(r, same ? buffer : mlir_retype(r, OP_VIEW_RESHAPE, type, buffer));
}

static void read_reshape(Reader *r) {
  give_reshaped(r, mlir_memref(r, 0).id);
}

static void read_subview(Reader *r) {
  Memref source = mlir_memref(r, 0);
  SliceOperands slice = mlir_slice_operands(r, 1, source.type->rank);
  ValueId view = source.type->rank ? mlir_view_slice(r, source.id, &slice) : source.id;
  const Shape *wanted = &ir_type(r->m, mlir_result_type(r)->id)->shape;
  for (uint32_t axis = 0; axis < MAX_RANK && value_type(r->m, view)->shape.rank > wanted->rank;) {
    uint32_t size = value_type(r->m, view)->shape.dims[axis];
    if (size != 1 || wanted->dims[axis] == 1)
      axis++;
    else
      view = build_value(&r->b, OP_VIEW_INDEX, 0, (ValueId[]){view, mlir_number(r, 0)}, 2,
                         &(Attrs){.axis = axis});
  }
  give_reshaped(r, view);
}

static void read_transpose(Reader *r) {
  Memref source = mlir_memref(r, 0);
  Attrs attrs = {0};
  mlir_permutation(r, source.type->rank, attrs.perm);
  mlir_give(r,
            build_value(&r->b, OP_VIEW_TRANSPOSE, mlir_result_type(r)->id, &source.id, 1, &attrs));
}

// Our buffers have no end. A use after free is found when the file itself is run.
static void read_dealloc(Reader *r) {
  mlir_memref(r, 0);
}

static const KnownOp plain_ops[] = {
    {"memref.cast", read_reshape, 0},
    {"memref.collapse_shape", read_reshape, 0},
    {"memref.expand_shape", read_reshape, 0},
    {"memref.subview", read_subview, 0},
    {"memref.transpose", read_transpose, 0},
    {"memref.dealloc", read_dealloc, 0},
    {0},
};

const MemoryModel mlir_plain_memory = {plain_type,     plain_allocate, plain_size, plain_access,
                                       plain_contents, plain_assign,   plain_copy, plain_ops};
