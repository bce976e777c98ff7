// Making shapes, constants and arguments plain.
#include "harness/reduce/retype.h"
#include "harness/reduce/steps.h"

static void list_lengths(Plan *plan, Map *listed, const Shape *shape) {
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    uint32_t length = shape->dims[axis];
    if (length != DIM_DYNAMIC && !(*map_slot(plan->arena, listed, length))++)
      for (uint32_t shorter = 1; shorter < length && shorter <= 2; shorter++)
        plan_add(plan, length, shorter, 0);
  }
}

// Every axis of the subject's length gets the object's. With a subject of 0, tensors become
// scalars.
static void list_shapes(Plan *plan, uint32_t chunk) {
  (void)chunk;
  const Module *m = plan->c->module;
  Map listed = {0};
  plan_add(plan, 0, 0, 0);
  for (TypeId id = ELEM_END; id < m->types.all.count; id++)
    list_lengths(plan, &listed, &ir_type(m, id)->shape);
  for (uint32_t n = 0; n < plan->c->inputs.count; n++) {
    const Input *input = &plan->c->inputs.at[n];
    for (uint32_t i = 0; i < input->argument_count; i++)
      if (input->arguments[i]->kind == TYPE_TENSOR || input->arguments[i]->kind == TYPE_BUFFER)
        list_lengths(plan, &listed, &input->arguments[i]->shape);
  }
}

static void shrink(const void *context, TypeKind *kind, Elem *elem, Shape *shape) {
  (void)elem;
  const Edit *edit = context;
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    if (shape->dims[axis] == edit->subject)
      shape->dims[axis] = edit->object;
  if (!edit->subject && *kind == TYPE_TENSOR) {
    *kind = TYPE_SCALAR;
    *shape = (Shape){0};
  }
}

static bool shrink_shapes(Draft *draft, Edit edit) {
  case_retype(&draft->c, (Retyping){shrink, &edit});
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
