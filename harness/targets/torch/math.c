// The ops on scalars, tensors and buffers. Where PyTorch has several spellings of one, the most
// special is used, since those are what its passes look for.
#include "harness/targets/torch/emit.h"
#include "harness/targets/worker/wire.h"

#define TENSOR "Tensor"

typedef struct Spelling {
  const char *method;         // of a tensor; with "_" it works in place
  const char *with_number;    // the method for a number as second operand, and in place, if another
  const char *graph, *python; // on Python's numbers; NULL if they have no such op
} Spelling;

static const Spelling spellings[OP_KIND_COUNT] = {
    [OP_ADD] = {"add", NULL, "aten::add($0, $1)", "$0 + $1"},
    [OP_SUB] = {"sub", NULL, "aten::sub($0, $1)", "$0 - $1"},
    [OP_MUL] = {"mul", NULL, "aten::mul($0, $1)", "$0 * $1"},
    [OP_DIV] = {"div", NULL, "aten::div($0, $1)", "$0 / $1"},
    [OP_REM] = {"fmod", NULL, NULL, NULL},
    [OP_MIN] = {"minimum", "clamp_max", "prim::min($0, $1)", "min($0, $1)"},
    [OP_MAX] = {"maximum", "clamp_min", "prim::max($0, $1)", "max($0, $1)"},
    [OP_AND] = {"bitwise_and", NULL, "aten::__and__($0, $1)", "$0 & $1"},
    [OP_OR] = {"bitwise_or", NULL, "aten::__or__($0, $1)", "$0 | $1"},
    [OP_XOR] = {"bitwise_xor", NULL, "aten::__xor__($0, $1)", "$0 ^ $1"},
    [OP_SHL] = {"bitwise_left_shift", NULL, "aten::__lshift__($0, $1)", "$0 << $1"},
    [OP_SHR] = {"bitwise_right_shift", NULL, "aten::__rshift__($0, $1)", "$0 >> $1"},
    [OP_NEG] = {"neg", NULL, "aten::neg($0)", "-($0)"},
    [OP_ABS] = {"abs", NULL, "prim::abs($0)", "abs($0)"},
    [OP_NOT] = {"bitwise_not", NULL, "aten::__not__($0)", "not $0"},
    [OP_SQRT] = {"sqrt", NULL, NULL, NULL},
    [OP_EQ] = {"eq", NULL, "aten::eq($0, $1)", "$0 == $1"},
    [OP_NE] = {"ne", NULL, "aten::ne($0, $1)", "$0 != $1"},
    [OP_LT] = {"lt", NULL, "aten::lt($0, $1)", "$0 < $1"},
    [OP_LE] = {"le", NULL, "aten::le($0, $1)", "$0 <= $1"},
    [OP_GT] = {"gt", NULL, "aten::gt($0, $1)", "$0 > $1"},
    [OP_GE] = {"ge", NULL, "aten::ge($0, $1)", "$0 >= $1"},
};

// A call that is the same in both dialects, but for the arguments that Python lets default.
static Term method(Emitter *e, const char *name, Term self, Term rest, const char *defaults) {
  const char *graph = arena_printf(e->arena, "aten::$0($1%s%s)", rest ? ", $2" : "", defaults);
  return torch_emit(e, TENSOR, graph, rest ? "$1.$0($2)" : "$1.$0()", TERMS(name, self, rest));
}

static Term pair(Emitter *e, Term first, Term second) {
  return torch_join(e, (Terms){TERMS(first, second), 2});
}

static Term dims(Emitter *e, const Shape *shape) {
  return torch_ints(e, shape->dims, shape->rank);
}

// A constant of any type stays a number until something needs a tensor.
static bool is_number(const Emitter *e, ValueId value) {
  const Type *type = value_type(e->m, value);
  return type->kind == TYPE_SCALAR &&
         (wire_is_number(type->elem) || value_op_if(e->m, value, OP_CONST));
}

// PyTorch takes no bool where it wants a number.
static Term numeric(Emitter *e, Term number, Elem elem) {
  return elem == ELEM_BOOL ? torch_emit(e, "int", "aten::Int($0)", "int($0)", TERMS(number))
                           : number;
}

static Term full(Emitter *e, const Shape *shape, Term number, Elem elem) {
  Term value = numeric(e, number, elem), dtype = torch_dtype(e, elem);
  if (!shape->rank)
    return torch_emit(e, TENSOR, "aten::scalar_tensor($0, $1, #None, #None, #None)",
                      "torch.scalar_tensor($0, dtype=$1)", TERMS(value, dtype));
  return torch_emit(e, TENSOR, "aten::full($0, $1, $2, #None, #None, #None)",
                    "torch.full($0, $1, dtype=$2)", TERMS(dims(e, shape), value, dtype));
}

static Term as_tensor(Emitter *e, ValueId value) {
  return is_number(e, value) ? full(e, &(Shape){0}, e->terms[value], value_type(e->m, value)->elem)
                             : e->terms[value];
}

// `x` is a number or a tensor of rank 0.
static Term cast(Emitter *e, Term x, Elem elem) {
  if (elem == ELEM_BOOL)
    return torch_emit(e, "bool", "aten::Bool($0)", "bool($0)", TERMS(x));
  return elem_is_int(elem) ? torch_emit(e, "int", "aten::Int($0)", "int($0)", TERMS(x))
                           : torch_emit(e, "float", "aten::Float($0)", "float($0)", TERMS(x));
}

Term torch_from_number(Emitter *e, Term number, Elem elem) {
  return wire_is_number(elem) ? number : full(e, &(Shape){0}, number, elem);
}

Term torch_value(Emitter *e, ValueId value) {
  return is_number(e, value) ? torch_from_number(e, e->terms[value], value_type(e->m, value)->elem)
                             : e->terms[value];
}

Term torch_as_number(Emitter *e, ValueId value) {
  return is_number(e, value) ? e->terms[value]
                             : cast(e, e->terms[value], value_type(e->m, value)->elem);
}

static Term clone(Emitter *e, Term tensor) {
  return method(e, "clone", tensor, NULL, ", #None");
}

// The result of an op, from a tensor that nothing else shares unless the result is immutable.
static Term finish(Emitter *e, Term tensor, const Type *type) {
  if (type->kind == TYPE_SCALAR && wire_is_number(type->elem))
    return cast(e, tensor, type->elem);
  // PyTorch's results take after the strides of their operands.
  if (type->kind == TYPE_BUFFER && type->shape.rank > 1 && e->keeps_row_major)
    return method(e, "contiguous", tensor, NULL, ", #0");
  return tensor;
}

// The same, from a view of the operand.
static Term finish_view(Emitter *e, Term view, const Type *type) {
  return finish(e, type->kind == TYPE_BUFFER ? clone(e, view) : view, type);
}

static Term binary(Emitter *e, OpKind kind, Term self, ValueId other, bool in_place) {
  Elem elem = value_type(e->m, other)->elem;
  const Spelling *spelling = &spellings[kind];
  bool with_number = is_number(e, other) && elem != ELEM_BOOL;
  const char *name =
      (with_number || in_place) && spelling->with_number ? spelling->with_number : spelling->method;
  const Term arguments[] = {name, self, with_number ? e->terms[other] : as_tensor(e, other),
                            in_place ? "_" : ""};
  const char *graph = "aten::$0$3($1, $2)", *python = "$1.$0$3($2)";
  if (kind == OP_ADD || kind == OP_SUB)
    graph = "aten::$0$3($1, $2, #1)";
  if (kind == OP_DIV && elem_is_int(elem)) {
    graph = "aten::$0$3($1, $2, #trunc)";
    python = "$1.$0$3($2, rounding_mode=\"trunc\")";
  }
  if (!in_place)
    return torch_emit(e, TENSOR, graph, python, arguments);
  torch_emit_effect(e, TENSOR, graph, python, arguments);
  return NULL;
}

// NULL unless Python's numbers have this op, with our meaning.
static Term on_numbers(Emitter *e, const Op *op) {
  TypeId from = value_type_id(e->m, op->operands[op->operand_count - 1]);
  TypeId to = value_type_id(e->m, op->results[0]);
  if (!type_id_is_scalar(to) || !wire_is_number((Elem)to) || !wire_is_number((Elem)from))
    return NULL;
  Term x[3] = {0};
  for (uint32_t i = 0; i < op->operand_count; i++)
    x[i] = e->terms[op->operands[i]];
  if (op->kind == OP_CONVERT)
    return from == to ? x[0] : cast(e, x[0], (Elem)to);
  if (op->kind == OP_SELECT) {
    Variables chosen = torch_variables(e, 1);
    chosen.types[0] = torch_type(e, to);
    torch_if(e, x[0], chosen);
    torch_else(e, chosen, &x[1]);
    torch_end_if(e, chosen, &x[2]);
    return chosen.names[0];
  }
  if (op->kind == OP_NOT && from == ELEM_I64)
    return torch_emit(e, "int", "aten::__xor__($0, $1)", "$0 ^ $1", TERMS(x[0], torch_int(e, -1)));
  const Spelling *spelling = &spellings[op->kind];
  if (!spelling->graph || (op->kind == OP_DIV && from == ELEM_I64))
    return NULL;
  return torch_emit(e, torch_type(e, to), spelling->graph, spelling->python, x);
}

static Term elementwise(Emitter *e, const Op *op, const Type *result) {
  Term number = on_numbers(e, op);
  if (number)
    return number;
  Term x = as_tensor(e, op->operands[0]);
  if (op->kind == OP_SELECT) {
    Term yes = as_tensor(e, op->operands[1]), no = as_tensor(e, op->operands[2]);
    x = torch_emit(e, TENSOR, "aten::where($0, $1, $2)", "torch.where($0, $1, $2)",
                   TERMS(x, yes, no));
  } else if (op->kind == OP_CONVERT) {
    // Without `copy`, a conversion that changes nothing returns its operand.
    bool copies =
        result->kind == TYPE_BUFFER && result->elem == value_type(e->m, op->operands[0])->elem;
    x = torch_emit(e, TENSOR,
                   copies ? "aten::to($0, $1, #False, #True, #None)"
                          : "aten::to($0, $1, #False, #False, #None)",
                   copies ? "$0.to($1, copy=True)" : "$0.to($1)",
                   TERMS(x, torch_dtype(e, result->elem)));
  } else if (op->operand_count == 2) {
    x = binary(e, op->kind, x, op->operands[1], false);
  } else {
    x = method(e, spellings[op->kind].method, x, NULL, "");
  }
  return finish(e, x, result);
}

static Term shaped(Emitter *e, Term flat, const Shape *shape) {
  return shape->rank == 1 ? flat : method(e, "view", flat, dims(e, shape), "");
}

static Term constant(Emitter *e, const Op *op, const Type *type) {
  const uint64_t *cells = const_cells(op);
  if (memcmp(cells, cells + 1, (type->cell_count - 1) * sizeof *cells) == 0) {
    Term number = torch_number(e, type->elem, *cells);
    return type->kind == TYPE_SCALAR ? number : full(e, &type->shape, number, type->elem);
  }
  Term list = torch_numbers(e, type->elem, cells, type->cell_count);
  return shaped(e,
                torch_emit(e, TENSOR, "aten::tensor($0, $1, #None, #False)",
                           "torch.tensor($0, dtype=$1)", TERMS(list, torch_dtype(e, type->elem))),
                &type->shape);
}

static Term select_axis(Emitter *e, Term array, uint64_t axis, Term index) {
  return method(e, "select", array, pair(e, torch_int(e, (int64_t)axis), index), "");
}

static Term reduce(Emitter *e, const Op *op, Term array, const Type *type) {
  OpKind combine = op->attrs.combine;
  uint32_t axis = (uint32_t)op->attrs.axis;
  Term axes = torch_ints(e, &axis, 1), dim = torch_int(e, axis);
  // Without a dtype, the sums and products of integers are int64.
  if (combine == OP_ADD || combine == OP_MUL)
    return torch_emit(e, TENSOR, "aten::$0($1, $2, #False, $3)", "$1.$0($2, dtype=$3)",
                      TERMS(combine == OP_ADD ? "sum" : "prod", array,
                            combine == OP_ADD ? axes : dim, torch_dtype(e, type->elem)));
  if (combine == OP_MIN || combine == OP_MAX)
    return method(e, combine == OP_MIN ? "amin" : "amax", array, axes, ", #False");
  if (type->elem == ELEM_BOOL && combine != OP_XOR)
    return method(e, combine == OP_AND ? "all" : "any", array, dim, ", #False");
  Term total = clone(e, select_axis(e, array, axis, torch_int(e, 0)));
  for (uint32_t i = 1; i < type->shape.dims[axis] && !e->too_large; i++)
    total = method(e, spellings[combine].method, total,
                   select_axis(e, array, axis, torch_int(e, i)), "");
  return total;
}

// The axis of size 1 that `larger` has and `smaller` lacks, or -1.
static int added_axis(const Shape *larger, const Shape *smaller) {
  for (uint32_t axis = 0; axis < larger->rank; axis++) {
    Shape rest = shape_without_axis(larger, axis);
    if (larger->dims[axis] == 1 && shapes_equal(&rest, smaller))
      return (int)axis;
  }
  return -1;
}

static Term reshape(Emitter *e, const char *name, Term array, const Shape *from, const Shape *to) {
  if (added_axis(to, from) >= 0)
    return method(e, "unsqueeze", array, torch_int(e, added_axis(to, from)), "");
  if (added_axis(from, to) >= 0)
    return method(e, "squeeze", array, torch_int(e, added_axis(from, to)), "");
  return method(e, name, array, dims(e, to), "");
}

static Term transpose(Emitter *e, Term array, const uint8_t *perm, uint32_t rank) {
  uint32_t axes[MAX_RANK], moved[MAX_RANK], moved_count = 0;
  for (uint32_t axis = 0; axis < rank; axis++) {
    axes[axis] = perm[axis];
    if (perm[axis] != axis)
      moved[moved_count++] = axis;
  }
  if (moved_count != 2)
    return method(e, "permute", array, torch_ints(e, axes, rank), "");
  if (rank == 2)
    return method(e, "t", array, NULL, "");
  Term first = torch_int(e, moved[0]);
  return method(e, "transpose", array, pair(e, first, torch_int(e, moved[1])), "");
}

static Term element(Emitter *e, Term array, const ValueId *indices, uint32_t rank) {
  for (uint32_t axis = 0; axis < rank; axis++)
    array = select_axis(e, array, 0, e->terms[indices[axis]]);
  return array;
}

// `steps` may be NULL.
static Term block(Emitter *e, Term array, const Shape *whole, const Shape *part,
                  const ValueId *offsets, const uint8_t *steps) {
  for (uint32_t axis = 0; axis < part->rank; axis++) {
    if (axis && part->dims[axis] == whole->dims[axis])
      continue;
    uint32_t step = steps ? steps[axis] : 1;
    Term start = e->terms[offsets[axis]], dim = torch_int(e, axis);
    Term span = torch_int(e, (int64_t)(part->dims[axis] - 1) * step + 1);
    if (step == 1) {
      array = method(e, "narrow", array, pair(e, dim, pair(e, start, span)), "");
      continue;
    }
    Term end = torch_emit(e, "int", "aten::add($0, $1)", "$0 + $1", TERMS(start, span));
    array = torch_emit(e, TENSOR, "aten::slice($0, $1, $2, $3, $4)", "$0[$5$2:$3:$4]",
                       TERMS(array, dim, start, end, torch_int(e, step),
                             &":, :, :, "[3 * (size_t)(MAX_RANK - 1 - axis)]));
  }
  return array;
}

static void write_all(Emitter *e, Term view, ValueId source) {
  const Op *constant_op = value_op_if(e->m, source, OP_CONST);
  if (!is_number(e, source))
    torch_emit_effect(e, TENSOR, "aten::copy_($0, $1, #False)", "$0.copy_($1)",
                      TERMS(view, e->terms[source]));
  else if (constant_op && !constant_op->attrs.cell)
    torch_emit_effect(e, TENSOR, "aten::zero_($0)", "$0.zero_()", TERMS(view));
  else
    torch_emit_effect(e, TENSOR, "aten::fill_($0, $1)", "$0.fill_($1)",
                      TERMS(view, numeric(e, e->terms[source], value_type(e->m, source)->elem)));
}

static Term join(Emitter *e, const char *name, Term list, uint64_t axis) {
  return torch_emit(e, TENSOR, "aten::$0($1, $2)", "torch.$0($1, $2)",
                    TERMS(name, list, torch_int(e, (int64_t)axis)));
}

static Term operand_list(Emitter *e, const Op *op) {
  Term *items = ARENA_ARRAY(e->arena, Term, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++)
    items[i] = as_tensor(e, op->operands[i]);
  return torch_list(e, "Tensor[]", (Terms){items, op->operand_count});
}

static void write_op(Emitter *e, const Op *op) {
  Term buffer = e->terms[op->operands[0]];
  if (op->kind == OP_INPLACE)
    binary(e, op->attrs.combine, buffer, op->operands[1], true);
  else
    write_all(e, element(e, buffer, op->operands + 2, op->operand_count - 2), op->operands[1]);
}

Term torch_math(Emitter *e, const Op *op) {
  if (!op->result_count) {
    write_op(e, op);
    return NULL;
  }
  const Type *to = value_type(e->m, op->results[0]);
  if (op->kind == OP_CONST)
    return constant(e, op, to);
  if (op_table[op->kind].family == FAMILY_ELEMENTWISE)
    return elementwise(e, op, to);
  const ValueId *operands = op->operands;
  const Type *from = value_type(e->m, operands[0]);
  Term x = e->terms[operands[0]];
  switch (op->kind) {
  case OP_MATMUL:
    return finish(e, method(e, "mm", x, e->terms[operands[1]], ""), to);
  case OP_REDUCE:
    return finish(e, reduce(e, op, x, from), to);
  case OP_RESHAPE:
    return finish_view(e, reshape(e, "reshape", x, &from->shape, &to->shape), to);
  case OP_TRANSPOSE:
    return finish_view(e, transpose(e, x, op->attrs.perm, to->shape.rank), to);
  case OP_BROADCAST:
    x = as_tensor(e, operands[0]);
    return finish_view(e, method(e, "expand", x, dims(e, &to->shape), ", #False"), to);
  case OP_CONCAT:
    return finish(e, join(e, "cat", operand_list(e, op), op->attrs.axis), to);
  case OP_CONCAT_LIST:
    return finish(e, join(e, "cat", x, op->attrs.axis), to);
  case OP_FROM_ELEMENTS:
    return shaped(e, join(e, "stack", operand_list(e, op), 0), &to->shape);
  case OP_EXTRACT:
  case OP_LOAD:
    x = element(e, x, operands + 1, from->shape.rank);
    return finish(e, op->kind == OP_LOAD && !wire_is_number(to->elem) ? clone(e, x) : x, to);
  case OP_INSERT:
    x = clone(e, x);
    write_all(e, element(e, x, operands + 2, to->shape.rank), operands[1]);
    return x;
  case OP_EXTRACT_SLICE:
    return block(e, x, &from->shape, &to->shape, operands + 1, NULL);
  case OP_INSERT_SLICE:
    x = clone(e, x);
    write_all(e, block(e, x, &to->shape, &value_type(e->m, operands[1])->shape, operands + 2, NULL),
              operands[1]);
    return x;
  case OP_ALLOC:
    return is_number(e, operands[0]) ? full(e, &to->shape, x, to->elem)
                                     : method(e, "repeat", x, dims(e, &to->shape), "");
  case OP_VIEW_SLICE:
    return block(e, x, &from->shape, &to->shape, operands + 1, op->attrs.steps);
  case OP_VIEW_INDEX:
    return select_axis(e, x, op->attrs.axis, e->terms[operands[1]]);
  case OP_VIEW_TRANSPOSE:
    return transpose(e, x, op->attrs.perm, to->shape.rank);
  case OP_VIEW_RESHAPE: // `reshape` alone would also view some buffers that are not contiguous
    return reshape(e, "view", method(e, "contiguous", x, NULL, ", #0"), &from->shape, &to->shape);
  default: // copy, to_tensor, to_buffer
    return finish(e, clone(e, x), to);
  }
}
