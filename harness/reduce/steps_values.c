// Making shapes, constants and arguments plain.
#include "harness/reduce/steps.h"

// Every axis of the subject's length gets the object's. With a subject of 0, tensors become
// scalars.
static void list_shapes(Plan *plan, uint32_t chunk) {
  (void)chunk;
  const Module *m = plan->c->module;
  Map listed = {0};
  plan_add(plan, 0, 0, 0);
  for (TypeId id = ELEM_END; id < m->types.all.count; id++) {
    const Shape *shape = &ir_type(m, id)->shape;
    for (uint32_t axis = 0; axis < shape->rank; axis++) {
      uint32_t length = shape->dims[axis];
      if (!(*map_slot(plan->arena, &listed, length))++)
        for (uint32_t shorter = 1; shorter < length && shorter <= 2; shorter++)
          plan_add(plan, length, shorter, 0);
    }
  }
}

static Shape shrunk_shape(TypeKind kind, Shape shape, Edit edit) {
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    if (shape.dims[axis] == edit.subject)
      shape.dims[axis] = edit.object;
  return !edit.subject && kind == TYPE_TENSOR ? (Shape){0} : shape;
}

static TypeId *shrunk_types(Draft *draft, const TypeId *types, uint32_t count, Edit edit);

// Sum types keep their fields, so the verifier refuses a draft in which those should have changed.
static TypeId shrunk_type(Draft *draft, TypeId id, Edit edit) {
  const Type *type = ir_type(draft->m, id);
  if (type_is_array(type))
    return type_array(&draft->m->types, type->kind, type->elem,
                      shrunk_shape(type->kind, type->shape, edit));
  if (!type->member_count)
    return id;
  return type_with_members(&draft->m->types, type,
                           shrunk_types(draft, type->members, type->member_count, edit));
}

static TypeId *shrunk_types(Draft *draft, const TypeId *types, uint32_t count, Edit edit) {
  TypeId *shrunk = ARENA_ARRAY(draft->arena, TypeId, count);
  for (uint32_t i = 0; i < count; i++)
    shrunk[i] = shrunk_type(draft, types[i], edit);
  return shrunk;
}

// An array keeps its first corner.
static void shrink_array(Draft *draft, Datum *array, Edit edit) {
  array->shape = shrunk_shape(array->kind, array->shape, edit);
  if (array->kind == TYPE_BUFFER)
    return;
  Datum *packed = array->shape.rank
                      ? datum_array(draft->arena, TYPE_TENSOR, array->elem, &array->shape)
                      : datum_scalar(draft->arena, array->elem, array->cells[0]);
  for (uint32_t i = 0; array->shape.rank && i < shape_cells(&array->shape); i++)
    packed->cells[i] = array->cells[datum_cell_index(array, i)];
  *array = *packed;
}

// A list or ref that is reached twice is shrunk twice, which changes nothing more.
static void shrink_data(Draft *draft, Datum *const *data, uint32_t count, Edit edit) {
  for (uint32_t i = 0; i < count; i++) {
    if (data[i]->kind == TYPE_TENSOR || data[i]->kind == TYPE_BUFFER)
      shrink_array(draft, data[i], edit);
    else if (data[i]->kind != TYPE_SCALAR && data[i]->kind != TYPE_SUM)
      shrink_data(draft, data[i]->items, data[i]->item_count, edit);
  }
}

static bool shrink_shapes(Draft *draft, Edit edit) {
  Module *m = draft->m;
  for (ValueId value = 1; value < ir_value_limit(m); value++) {
    if (!draft_has_value(draft, value))
      continue;
    if (value_op_if(m, value, OP_CONST) && !type_id_is_scalar(value_type_id(m, value))) {
      Datum *literal = draft_contents(draft, value);
      shrink_array(draft, literal, edit);
      op_set_kind(m, value_op(m, value), OP_CONST,
                  literal->kind == TYPE_SCALAR ? &(Attrs){.cell = literal->cell}
                                               : &(Attrs){.cells = literal->cells});
    }
    value_set_type(m, value, shrunk_type(draft, value_type_id(m, value), edit));
  }
  FOR_FUNCS(id, m) {
    const Func *func = ir_func(m, id);
    func_set_results(m, id, shrunk_types(draft, func->results, func->result_count, edit),
                     func->result_count);
  }
  for (uint32_t i = 0; i < draft->c.inputs.count; i++)
    shrink_data(draft, draft->c.inputs.at[i].arguments, draft->c.inputs.at[i].argument_count, edit);
  draft_forget_expectations(draft);
  return true;
}

const Step step_shapes = {.list = list_shapes, .apply = shrink_shapes};

// The variant is the number that fills the constant or argument, or else COUNTING: 1, 2, 3...
enum { COUNTING = 3, FILLINGS };

static void fill(Datum *datum, uint32_t variant) {
  if (datum->kind == TYPE_SCALAR) {
    datum->cell = cell_from_small(datum->elem, (int32_t)variant);
    return;
  }
  for (uint32_t i = 0; i < shape_cells(&datum->shape); i++)
    datum->cells[datum_cell_index(datum, i)] =
        cell_from_small(datum->elem, (int32_t)(variant == COUNTING ? i % 100 + 1 : variant));
}

static void list_constants(Plan *plan, uint32_t chunk) {
  (void)chunk;
  for (uint32_t i = 0; i < plan->ops.count; i++)
    for (uint32_t variant = 0;
         ir_op(plan->c->module, plan->ops.at[i])->kind == OP_CONST && variant < FILLINGS; variant++)
      plan_add(plan, plan->ops.at[i], 0, variant);
}

static bool fill_constant(Draft *draft, Edit edit) {
  if (op_is_erased(draft->m, edit.subject))
    return false;
  Datum *literal = draft_contents(draft, ir_op(draft->m, edit.subject)->results[0]);
  fill(literal, edit.variant);
  op_set_kind(draft->m, edit.subject, OP_CONST,
              literal->kind == TYPE_SCALAR ? &(Attrs){.cell = literal->cell}
                                           : &(Attrs){.cells = literal->cells});
  return true;
}

const Step step_constants = {.list = list_constants, .apply = fill_constant};

enum { OWN_STORAGE = FILLINGS, ARGUMENT_VARIANTS };

static void list_arguments(Plan *plan, uint32_t chunk) {
  (void)chunk;
  for (uint32_t i = 0; i < plan->c->inputs.count; i++)
    for (uint32_t k = 0; k < plan->c->inputs.at[i].argument_count; k++)
      for (uint32_t variant = ARGUMENT_VARIANTS; variant-- > 0;)
        plan_add(plan, i, k, variant);
}

static bool simplify_argument(Draft *draft, Edit edit) {
  Input *input = &draft->c.inputs.at[edit.subject];
  Datum *argument = input->arguments[edit.object];
  input->expected = NULL;
  if (argument->kind == TYPE_LIST) {
    argument->item_count = (uint32_t)min_u64(argument->item_count, edit.variant);
  } else if (argument->kind == TYPE_BUFFER && edit.variant == OWN_STORAGE) {
    Datum *own = input->arguments[edit.object] =
        datum_array(draft->arena, TYPE_BUFFER, argument->elem, &argument->shape);
    for (uint32_t i = 0; i < shape_cells(&own->shape); i++)
      own->cells[i] = argument->cells[datum_cell_index(argument, i)];
  } else if (argument->kind <= TYPE_BUFFER && edit.variant != OWN_STORAGE) {
    fill(argument, edit.variant);
  } else {
    return false;
  }
  return true;
}

const Step step_arguments = {.list = list_arguments, .apply = simplify_argument};
