// Reading and writing elements, rows and slices.
#include "harness/targets/torch/emit.h"
#include "harness/targets/worker/wire.h"

// The part of an array that an op names.
typedef struct Part {
  const Shape *whole;
  const Shape *block; // NULL for one element
  const ValueId *offsets;
  const uint8_t *steps; // NULL if all are 1
  Term sizes[MAX_RANK]; // those of the block that are dynamic
  bool needs_view;
} Part;

static Part part_of(Emitter *e, const Op *op, ValueId moved) {
  const Type *type = value_type(e->m, moved);
  bool is_read = op->result_count && moved == op->results[0];
  Part part = {&value_type(e->m, op->operands[0])->shape,
               type->kind == TYPE_SCALAR ? NULL : &type->shape, op->operands + (is_read ? 1 : 2),
               .steps = op->kind == OP_VIEW_SLICE ? op->attrs.steps : NULL,
               .needs_view = e->dialect != DIALECT_MODEL || op->kind != OP_EXTRACT_SLICE};
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    if (type->shape.dims[axis] == DIM_DYNAMIC)
      part.sizes[axis] = is_read ? torch_result_length(e, op, axis) : torch_length(e, moved, axis);
  return part;
}

static uint32_t step_of(const Part *part, uint32_t axis) {
  return part->steps ? part->steps[axis] : 1;
}

// A dynamic span may end after the array does, which a slice allows.
static Term span_of(Emitter *e, const Part *part, uint32_t axis) {
  uint32_t size = part->block->dims[axis], step = step_of(part, axis);
  if (size != DIM_DYNAMIC)
    return torch_int(e, size ? (size - 1) * step + 1 : 0);
  return step == 1 ? part->sizes[axis]
                   : torch_int_op(e, OP_MUL, part->sizes[axis], torch_int(e, step));
}

// Where a view is needed, the first axis always gets an op.
static bool takes_whole_axis(const Part *part, uint32_t axis) {
  return part->block && (axis || !part->needs_view) && !part->sizes[axis] &&
         part->block->dims[axis] == part->whole->dims[axis];
}

// Its value, if it is a constant below a static `end`; else -1.
static int64_t constant_below(const Emitter *e, ValueId index, uint32_t end) {
  const Op *constant = value_op_if(e->m, index, OP_CONST);
  return constant && end != DIM_DYNAMIC && constant->attrs.cell < end
             ? (int64_t)constant->attrs.cell
             : -1;
}

// With operators, a constant index other than 0 counts from the end.
static Term index_term(Emitter *e, ValueId index, uint32_t length) {
  int64_t known = constant_below(e, index, length);
  return known > 0 && e->styles & STYLE_OPERATORS ? torch_int(e, known - length) : e->terms[index];
}

static Term end_of(Emitter *e, const Part *part, uint32_t axis) {
  return torch_int_op(e, OP_ADD, e->terms[part->offsets[axis]], span_of(e, part, axis));
}

Term torch_select(Emitter *e, Term array, Term axis, Term index) {
  return torch_method(e, "select", array, torch_pair(e, axis, index), "");
}

static Term pick(Emitter *e, Term list, Term index) {
  return torch_emit(e, TENSOR, "aten::__getitem__($0, $1)", "$0[$1]", TERMS(list, index));
}

// A view of the part along one axis, of an array that has been narrowed along those before it.
static Term narrow(Emitter *e, Term array, const Part *part, uint32_t axis) {
  uint32_t length = part->whole->dims[axis];
  Term start = index_term(e, part->offsets[axis], length);
  if (!part->block)
    return torch_select(e, array, torch_int(e, 0), start);
  if (takes_whole_axis(part, axis))
    return array;
  Term dim = torch_axis(e, axis, part->whole->rank);
  uint32_t step = step_of(part, axis), span = part->block->dims[axis];
  if (step > 1 || e->styles & STYLE_OPERATORS) {
    Term end = end_of(e, part, axis);
    return torch_emit(e, TENSOR, "aten::slice($0, $1, $2, $3, $4)", "$0[$5$2:$3:$4]",
                      TERMS(array, dim, start, end, torch_int(e, step),
                            &":, :, :, :, :, :, :, "[3 * (size_t)(MAX_RANK - 1 - axis)]));
  }
  bool is_static = length != DIM_DYNAMIC && span != DIM_DYNAMIC;
  int64_t before = is_static ? constant_below(e, part->offsets[axis], length - span + 1) : -1;
  if (before < 0 || !(e->styles & STYLE_LIBRARY))
    return torch_method(e, "narrow", array,
                        torch_pair(e, dim, torch_pair(e, start, span_of(e, part, axis))), "");
  const uint32_t sizes[] = {(uint32_t)before, span, length - span - (uint32_t)before};
  Term pieces =
      torch_emit(e, "Tensor[]", "aten::split_with_sizes($0, $1, $2)", "$0.split($1, $2)",
                 TERMS(array, torch_ints(e, sizes + !before, 1 + !!before + !!sizes[2]), dim));
  return pick(e, pieces, torch_int(e, before > 0));
}

static bool uses_subscripts(const Emitter *e, const Shape *shape) {
  return shape->rank && e->styles & STYLE_OPERATORS && !torch_is_graph(e);
}

// What stands between Python's brackets.
static Term subscript(Emitter *e, const Part *part) {
  Term items[MAX_RANK];
  for (uint32_t axis = 0; axis < part->whole->rank; axis++) {
    items[axis] = index_term(e, part->offsets[axis], part->whole->dims[axis]);
    if (takes_whole_axis(part, axis))
      items[axis] = ":";
    else if (part->block)
      items[axis] = arena_printf(e->arena, "%s:%s:%u", items[axis], end_of(e, part, axis),
                                 step_of(part, axis));
  }
  return torch_join(e, (Terms){items, part->whole->rank});
}

static Term view(Emitter *e, Term array, const Part *part) {
  if (uses_subscripts(e, part->whole))
    return torch_emit(e, TENSOR, "", "$0[$1]", TERMS(array, subscript(e, part)));
  for (uint32_t axis = 0; axis < part->whole->rank; axis++)
    array = narrow(e, array, part, axis);
  return array;
}

static void write_all(Emitter *e, Term target, const Shape *shape, ValueId source) {
  const Op *constant = value_op_if(e->m, source, OP_CONST);
  Term x = e->terms[source];
  if (!torch_is_number(e, source))
    torch_emit_effect(e, TENSOR, "aten::copy_($0, $1, #False)",
                      uses_subscripts(e, shape) ? "$0[:] = $1" : "$0.copy_($1)", TERMS(target, x));
  else if (constant && !constant->attrs.cell)
    torch_emit_effect(e, TENSOR, "aten::zero_($0)", "$0.zero_()", TERMS(target));
  else
    torch_emit_effect(e, TENSOR, "aten::fill_($0, $1)", "$0.fill_($1)",
                      TERMS(target, torch_numeric(e, x, value_type(e->m, source)->elem)));
}

static void put_indexed(Emitter *e, Term array, const Part *part, ValueId source) {
  Term indices[MAX_RANK];
  for (uint32_t axis = 0; axis < part->whole->rank; axis++)
    indices[axis] = torch_full(e, &(Shape){1, {1}}, e->terms[part->offsets[axis]], ELEM_I64);
  Term list = torch_list(e, "Tensor[]", (Terms){indices, part->whole->rank});
  torch_emit_effect(e, TENSOR, "aten::index_put_($0, $1, $2, #False)", "$0.index_put_($1, $2)",
                    TERMS(array, list, torch_as_tensor(e, source)));
}

static void put(Emitter *e, Term array, const Part *part, ValueId source) {
  if (e->styles & STYLE_LIBRARY && !part->block && part->whole->rank)
    put_indexed(e, array, part, source);
  else if (uses_subscripts(e, part->whole))
    torch_emit_effect(e, NULL, "", "$0[$1] = $2",
                      TERMS(array, subscript(e, part), e->terms[source]));
  else
    write_all(e, view(e, array, part), part->whole, source);
}

// A copy of the array with the part replaced, from this axis on.
static Term scatter(Emitter *e, Term array, const Part *part, uint32_t axis, Term source) {
  if (axis + 1 < part->whole->rank)
    source = scatter(e, narrow(e, array, part, axis), part, axis + 1, source);
  if (!part->whole->rank || takes_whole_axis(part, axis))
    return source;
  Term start = e->terms[part->offsets[axis]];
  if (!part->block)
    return torch_emit(e, TENSOR, "aten::select_scatter($0, $1, #0, $2)",
                      "$0.select_scatter($1, 0, $2)", TERMS(array, source, start));
  Term end = end_of(e, part, axis);
  return torch_emit(e, TENSOR, "aten::slice_scatter($0, $1, $2, $3, $4, #1)",
                    "$0.slice_scatter($1, $2, $3, $4)",
                    TERMS(array, source, torch_int(e, axis), start, end));
}

// A copy of the block, through tensors of indices.
static Term gather(Emitter *e, Term array, const Part *part) {
  for (uint32_t axis = 0; axis < part->whole->rank; axis++) {
    if (takes_whole_axis(part, axis))
      continue;
    Term indices = torch_emit(e, TENSOR, "aten::arange($0, $1, #None, #None, #None, #None)",
                              "torch.arange($0, $1)",
                              TERMS(e->terms[part->offsets[axis]], end_of(e, part, axis)));
    array = torch_method(e, "index_select", array, torch_pair(e, torch_int(e, axis), indices), "");
  }
  return array;
}

static Term row(Emitter *e, const Op *op) {
  const Shape *shape = &value_type(e->m, op->operands[0])->shape;
  Term array = e->terms[op->operands[0]], axis = torch_axis(e, op->attrs.axis, shape->rank);
  Term index = index_term(e, op->operands[1], shape->dims[op->attrs.axis]);
  if (!(e->styles & STYLE_LIBRARY))
    return torch_select(e, array, axis, index);
  return pick(
      e, torch_emit(e, "Tensor[]", "aten::unbind($0, $1)", "$0.unbind($1)", TERMS(array, axis)),
      index);
}

static Term read_part(Emitter *e, const Op *op) {
  Part part = part_of(e, op, op->results[0]);
  Term array = e->terms[op->operands[0]];
  if (part.block && op->kind != OP_VIEW_SLICE && e->styles & STYLE_LIBRARY)
    return gather(e, array, &part);
  array = view(e, array, &part);
  if (part.block)
    return array;
  const Type *type = value_type(e->m, op->results[0]);
  bool is_copied = op->kind == OP_LOAD && !wire_is_number(type->elem);
  return torch_finish(e, is_copied ? torch_clone(e, array) : array, type);
}

static Term write_part(Emitter *e, const Op *op) {
  ValueId source = op->operands[1];
  Part part = part_of(e, op, source);
  Term array = e->terms[op->operands[0]];
  if (op->result_count && (e->styles & STYLE_LIBRARY || e->dialect == DIALECT_MODEL))
    return scatter(e, array, &part, 0, torch_as_tensor(e, source));
  array = op->result_count ? torch_clone(e, array) : array;
  put(e, array, &part, source);
  return array;
}

Term torch_access(Emitter *e, const Op *op) {
  switch (op->kind) {
  case OP_FILL:
  case OP_COPY_INTO:
    write_all(e, e->terms[op->operands[0]], &value_type(e->m, op->operands[0])->shape,
              op->operands[1]);
    return NULL;
  case OP_STORE:
  case OP_INSERT:
  case OP_INSERT_SLICE:
    return write_part(e, op);
  case OP_VIEW_INDEX:
    return row(e, op);
  default:
    return read_part(e, op);
  }
}
