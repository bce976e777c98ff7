#include "harness/targets/torch/emit.h"
#include "harness/targets/worker/wire.h"

Term torch_method(Emitter *e, const char *name, Term self, Term rest, const char *defaults) {
  Text graph = {.arena = e->arena};
  text_add(&graph, rest ? "aten::$0($1, $2" : "aten::$0($1");
  text_add(&graph, defaults);
  text_add_char(&graph, ')');
  return torch_emit(e, TENSOR, text_string(&graph), rest ? "$1.$0($2)" : "$1.$0()",
                    TERMS(name, self, rest));
}

Term torch_function(Emitter *e, const char *name, Terms arguments) {
  return torch_emit(e, TENSOR, "aten::$0($1)", "torch.$0($1)",
                    TERMS(name, torch_join(e, arguments)));
}

Term torch_convert(Emitter *e, Term tensor, Elem elem) {
  return torch_emit(e, TENSOR, "aten::to($0, $1, #False, #False, #None)", "$0.to($1)",
                    TERMS(tensor, torch_dtype(e, elem)));
}

Term torch_pair(Emitter *e, Term first, Term second) {
  return torch_join(e, (Terms){TERMS(first, second), 2});
}

Term torch_axis(Emitter *e, uint64_t axis, uint32_t rank) {
  return torch_int(e, (int64_t)axis - (e->styles & STYLE_OPERATORS ? rank : 0));
}

// The compilers take lengths of 0 and 1 for constants in any case.
void torch_offer_sizes(Emitter *e, Term argument, const Shape *shape) {
  for (uint32_t axis = 0; e->styles & STYLE_SIZES && axis < shape->rank; axis++)
    if (shape->dims[axis] > 1 && shape->dims[axis] != DIM_DYNAMIC &&
        !torch_size(e, shape->dims[axis])) {
      Term size = torch_emit(e, "int", "aten::size($0, $1)", "$0.size($1)",
                             TERMS(argument, torch_axis(e, axis, shape->rank)));
      *map_slot(e->arena, &e->sizes, shape->dims[axis]) = (uintptr_t)size;
    }
}

Term torch_size(const Emitter *e, uint64_t length) {
  return (Term)(uintptr_t)map_get(&e->sizes, length);
}

Term torch_dims(Emitter *e, const Shape *shape) {
  if (!(e->styles & STYLE_SIZES) || !shape->rank)
    return torch_ints(e, shape->dims, shape->rank);
  Term lengths[MAX_RANK];
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    Term size = torch_size(e, shape->dims[axis]);
    lengths[axis] = size ? size : torch_int(e, shape->dims[axis]);
  }
  return torch_list(e, "int[]", (Terms){lengths, shape->rank});
}

Term torch_length(Emitter *e, ValueId array, uint32_t axis) {
  const Shape *shape = &value_type(e->m, array)->shape;
  if (shape->dims[axis] != DIM_DYNAMIC)
    return torch_int(e, shape->dims[axis]);
  return torch_emit(e, "int", "aten::size($0, $1)", "$0.size($1)",
                    TERMS(e->terms[array], torch_axis(e, axis, shape->rank)));
}

void torch_add_lengths(Emitter *e, TermVec *lengths, ValueId array, uint32_t first, uint32_t end) {
  for (uint32_t axis = first; axis < end; axis++) {
    Term length = torch_length(e, array, axis);
    VEC_PUSH(e->arena, lengths, length);
  }
}

Term torch_int_list(Emitter *e, TermVec items) {
  return items.count ? torch_list(e, "int[]", (Terms){items.at, items.count})
                     : torch_ints(e, NULL, 0);
}

Term torch_result_length(Emitter *e, const Op *op, uint32_t axis) {
  const Shape *shape = &value_type(e->m, op->results[0])->shape;
  if (shape->dims[axis] != DIM_DYNAMIC)
    return torch_int(e, shape->dims[axis]);
  uint32_t operand = op->operand_count;
  for (; axis < shape->rank; axis++)
    operand -= shape->dims[axis] == DIM_DYNAMIC;
  return e->terms[op->operands[operand]];
}

Term torch_result_dims(Emitter *e, const Op *op) {
  const Type *type = value_type(e->m, op->results[0]);
  if (!type->dynamic_count)
    return torch_dims(e, &type->shape);
  Term lengths[MAX_RANK];
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    lengths[axis] = torch_result_length(e, op, axis);
  return torch_list(e, "int[]", (Terms){lengths, type->shape.rank});
}

bool torch_is_number(const Emitter *e, ValueId value) {
  const Type *type = value_type(e->m, value);
  return type->kind == TYPE_SCALAR && !e->forms[value].is_in_tensor &&
         (wire_is_number(type->elem) || value_op_if(e->m, value, OP_CONST));
}

Term torch_numeric(Emitter *e, Term number, Elem elem) {
  return elem == ELEM_BOOL ? torch_emit(e, "int", "aten::Int($0)", "int($0)", TERMS(number))
                           : number;
}

Term torch_filled(Emitter *e, Term dims, Term number, Elem elem) {
  Term value = torch_numeric(e, number, elem);
  return torch_emit(e, TENSOR, "aten::full($0, $1, $2, #None, #None, #None)",
                    "torch.full($0, $1, dtype=$2)", TERMS(dims, value, torch_dtype(e, elem)));
}

Term torch_full(Emitter *e, const Shape *shape, Term number, Elem elem) {
  if (shape->rank)
    return torch_filled(e, torch_dims(e, shape), number, elem);
  Term value = torch_numeric(e, number, elem);
  return torch_emit(e, TENSOR, "aten::scalar_tensor($0, $1, #None, #None, #None)",
                    "torch.scalar_tensor($0, dtype=$1)", TERMS(value, torch_dtype(e, elem)));
}

Term torch_as_tensor(Emitter *e, ValueId value) {
  return torch_is_number(e, value)
             ? torch_full(e, &(Shape){0}, e->terms[value], value_type(e->m, value)->elem)
             : e->terms[value];
}

Term torch_cast(Emitter *e, Term x, Elem elem) {
  if (elem == ELEM_BOOL)
    return torch_emit(e, "bool", "aten::Bool($0)", "bool($0)", TERMS(x));
  return elem_is_int(elem) ? torch_emit(e, "int", "aten::Int($0)", "int($0)", TERMS(x))
                           : torch_emit(e, "float", "aten::Float($0)", "float($0)", TERMS(x));
}

Term torch_from_number(Emitter *e, Term number, Elem elem) {
  return wire_is_number(elem) ? number : torch_full(e, &(Shape){0}, number, elem);
}

Term torch_value(Emitter *e, ValueId value) {
  return torch_is_number(e, value)
             ? torch_from_number(e, e->terms[value], value_type(e->m, value)->elem)
             : e->terms[value];
}

Term torch_as_number(Emitter *e, ValueId value) {
  e->reads_tensor |= !torch_is_number(e, value);
  return torch_is_number(e, value) ? e->terms[value]
                                   : torch_cast(e, e->terms[value], value_type(e->m, value)->elem);
}

Term torch_clone(Emitter *e, Term tensor) {
  if (!(e->styles & STYLE_LIBRARY))
    return torch_method(e, "clone", tensor, NULL, ", #None");
  Term empty = torch_emit(e, TENSOR, "aten::empty_like($0, #None, #None, #None, #None, #None)",
                          "torch.empty_like($0)", TERMS(tensor));
  return torch_method(e, "copy_", empty, tensor, ", #False");
}

Term torch_finish(Emitter *e, Term tensor, const Type *type) {
  if (type->kind == TYPE_SCALAR && wire_is_number(type->elem) && !e->keeps_tensor) {
    e->reads_tensor = true;
    return torch_cast(e, tensor, type->elem);
  }
  // PyTorch's results take after the strides of their operands.
  if (type->kind == TYPE_BUFFER && type->shape.rank > 1 && e->keeps_row_major)
    return torch_method(e, "contiguous", tensor, NULL, ", #0");
  return tensor;
}
