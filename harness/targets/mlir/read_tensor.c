// The tensor dialect.
#include "harness/targets/mlir/reader.h"

static Shape result_shape(Reader *r) {
  return mlir_static_shape(r, mlir_result_type(r));
}

static uint32_t rank_of_operand(Reader *r, uint32_t index) {
  return mlir_operand_at(r, index)->type->rank;
}

static void read_element(Reader *r) {
  bool inserts = r->detail == OP_INSERT;
  ValueId x = inserts ? mlir_operand(r, 0) : 0, tensor = mlir_operand(r, inserts);
  IdVec indices = mlir_operands(r, inserts + 1, value_type(r->m, tensor)->shape.rank);
  mlir_give(r, mlir_indexed(r, (OpKind)r->detail, tensor, x, indices.at));
}

SliceOperands mlir_slice_operands(Reader *r, uint32_t first, uint32_t rank) {
  SliceOperands slice;
  slice.offsets = mlir_mixed_list(r, "static_offsets", rank, &first);
  slice.sizes = mlir_mixed_list(r, "static_sizes", rank, &first);
  slice.steps = mlir_mixed_list(r, "static_strides", rank, &first);
  return slice;
}

// Tells whether all the steps are 1.
static bool static_slice(Reader *r, const SliceOperands *slice, Shape *shape, Attrs *attrs) {
  *shape = (Shape){.rank = slice->sizes.count};
  bool dense = true;
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    int64_t size, step;
    if (!mlir_is_number(r, slice->sizes.at[axis], &size) || size < 1 || size > MAX_ARRAY_CELLS ||
        !mlir_is_number(r, slice->steps.at[axis], &step) || step < 1 || step > UINT8_MAX)
      mlir_refuse(r, " with these sizes or strides");
    shape->dims[axis] = (uint32_t)size;
    attrs->steps[axis] = (uint8_t)step;
    dense &= step == 1;
  }
  if (shape_cells(shape) > MAX_ARRAY_CELLS)
    mlir_refuse(r, " with these sizes");
  return dense;
}

static ValueId slice_op(Reader *r, OpKind kind, TypeId type, IdVec arrays, IdVec offsets,
                        const Attrs *attrs) {
  for (uint32_t axis = 0; axis < offsets.count; axis++)
    VEC_PUSH(r->arena, &arrays, offsets.at[axis]);
  return build_value(&r->b, kind, type, arrays.at, arrays.count, attrs);
}

ValueId mlir_view_slice(Reader *r, ValueId buffer, const SliceOperands *slice) {
  Shape shape;
  Attrs attrs = {0};
  static_slice(r, slice, &shape, &attrs);
  TypeId type = type_array(&r->m->types, TYPE_BUFFER, value_type(r->m, buffer)->elem, shape);
  return slice_op(r, OP_VIEW_SLICE, type, IDS(buffer), slice->offsets, &attrs);
}

// Only our buffers have steps, so a slice with steps goes through one.
static void read_extract_slice(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  SliceOperands slice = mlir_slice_operands(r, 1, rank_of_operand(r, 0));
  Shape shape;
  if (!static_slice(r, &slice, &shape, &(Attrs){0}))
    x = mlir_retype(r, OP_TO_TENSOR, 0,
                    mlir_view_slice(r, mlir_retype(r, OP_TO_BUFFER, 0, x), &slice));
  else if (shape.rank)
    x = slice_op(r, OP_EXTRACT_SLICE,
                 type_array(&r->m->types, TYPE_TENSOR, mlir_result_type(r)->elem, shape), IDS(x),
                 slice.offsets, NULL);
  mlir_give(r, mlir_reshaped(r, x, result_shape(r)));
}

static void read_insert_slice(Reader *r) {
  IdVec x = mlir_operands(r, 0, 2);
  SliceOperands slice = mlir_slice_operands(r, 2, rank_of_operand(r, 1));
  Shape shape;
  bool dense = static_slice(r, &slice, &shape, &(Attrs){0});
  ValueId block = mlir_reshaped(r, x.at[0], shape);
  if (!shape.rank) {
    mlir_give(r, block);
  } else if (dense) {
    mlir_give(r, slice_op(r, OP_INSERT_SLICE, mlir_result_type(r)->id, IDS(x.at[1], block),
                          slice.offsets, NULL));
  } else {
    ValueId buffer = mlir_retype(r, OP_TO_BUFFER, 0, x.at[1]);
    mlir_binary(r, OP_COPY_INTO, mlir_view_slice(r, buffer, &slice), block);
    mlir_give(r, mlir_retype(r, OP_TO_TENSOR, 0, buffer));
  }
}

static void read_reshape(Reader *r) {
  mlir_give(r, mlir_reshaped(r, mlir_operand(r, 0), result_shape(r)));
}

static void read_splat(Reader *r) {
  mlir_give(r, mlir_stretched(r, mlir_operand(r, 0), mlir_result_type(r)->id));
}

static void read_join(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  Attrs attrs = {.axis = r->detail == OP_CONCAT ? mlir_numbers(r, "dim", 1).at[0] : 0};
  IdVec parts = mlir_operands_from(r, 0);
  mlir_give(r, type->rank ? build_value(&r->b, r->detail, type->id, parts.at, parts.count, &attrs)
                          : mlir_operand(r, 0));
}

static void read_generate(Reader *r) {
  Shape shape = result_shape(r);
  LoopNest nest = {0};
  VEC_PUSH(r->arena, &nest.carried, mlir_garbage(r, mlir_result_type(r)->id));
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    mlir_nest_add_range(r, &nest, mlir_number(r, shape.dims[axis]));
  IdVec element = mlir_read_loop_body(r, &nest);
  if (element.count != 1)
    mlir_refuse(r, " with this body");
  mlir_finish_loops(
      r, &nest, IDS(mlir_indexed(r, OP_INSERT, nest.carried.at[0], element.at[0], nest.counters)));
}

static void read_alloc_tensor(Reader *r) {
  bool copies = mlir_numbers(r, "operandSegmentSizes", 2).at[1];
  mlir_give(r, copies ? mlir_operand(r, 0) : mlir_garbage(r, mlir_result_type(r)->id));
}

const KnownOp mlir_tensor_ops[] = {
    {"tensor.extract", read_element, OP_EXTRACT},
    {"tensor.insert", read_element, OP_INSERT},
    {"tensor.extract_slice", read_extract_slice, 0},
    {"tensor.insert_slice", read_insert_slice, 0},
    {"tensor.collapse_shape", read_reshape, 0},
    {"tensor.expand_shape", read_reshape, 0},
    {"tensor.reshape", read_reshape, 0},
    {"tensor.cast", read_reshape, 0},
    {"tensor.splat", read_splat, 0},
    {"tensor.from_elements", read_join, OP_FROM_ELEMENTS},
    {"tensor.concat", read_join, OP_CONCAT},
    {"tensor.generate", read_generate, 0},
    {"bufferization.alloc_tensor", read_alloc_tensor, 0},
    {0},
};
