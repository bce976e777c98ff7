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

Term torch_pair(Emitter *e, Term first, Term second) {
  return torch_join(e, (Terms){TERMS(first, second), 2});
}

Term torch_axis(Emitter *e, uint64_t axis, uint32_t rank) {
  return torch_int(e, (int64_t)axis - (e->styles & STYLE_OPERATORS ? rank : 0));
}

// The compilers take lengths of 0 and 1 for constants in any case.
void torch_offer_sizes(Emitter *e, Term argument, const Shape *shape) {
  for (uint32_t axis = 0; e->styles & STYLE_SIZES && axis < shape->rank; axis++)
    if (shape->dims[axis] > 1 && !torch_size(e, shape->dims[axis])) {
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

bool torch_is_number(const Emitter *e, ValueId value) {
  const Type *type = value_type(e->m, value);
  return type->kind == TYPE_SCALAR &&
         (wire_is_number(type->elem) || value_op_if(e->m, value, OP_CONST));
}

Term torch_numeric(Emitter *e, Term number, Elem elem) {
  return elem == ELEM_BOOL ? torch_emit(e, "int", "aten::Int($0)", "int($0)", TERMS(number))
                           : number;
}

Term torch_full(Emitter *e, const Shape *shape, Term number, Elem elem) {
  Term value = torch_numeric(e, number, elem), dtype = torch_dtype(e, elem);
  if (!shape->rank)
    return torch_emit(e, TENSOR, "aten::scalar_tensor($0, $1, #None, #None, #None)",
                      "torch.scalar_tensor($0, dtype=$1)", TERMS(value, dtype));
  return torch_emit(e, TENSOR, "aten::full($0, $1, $2, #None, #None, #None)",
                    "torch.full($0, $1, dtype=$2)", TERMS(torch_dims(e, shape), value, dtype));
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
  if (type->kind == TYPE_SCALAR && wire_is_number(type->elem))
    return torch_cast(e, tensor, type->elem);
  // PyTorch's results take after the strides of their operands.
  if (type->kind == TYPE_BUFFER && type->shape.rank > 1 && e->keeps_row_major)
    return torch_method(e, "contiguous", tensor, NULL, ", #0");
  return tensor;
}
