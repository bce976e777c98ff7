// The ops on tensors and buffers that are not element-wise, a lane at a time.
#include "src/vm/machine.h"

// The operands of an op, in the form that array_compute takes.
typedef struct Gathering {
  ArrayOp op;
  const Type **types;
  const uint64_t **cells;
  uint64_t *spare; // for the elements of buffers that are not packed
} Gathering;

static Gathering gathering_new(Machine *vm, const Step *step, uint32_t count, size_t buffer_cells) {
  uint64_t *spare = vm_spare(vm, 2 * (size_t)count + buffer_cells);
  const Type **types = (const Type **)spare;
  return (Gathering){{vm->kernels, step->instr->kind, step->instr->attrs, step->type, types, count},
                     types,
                     (const uint64_t **)(spare + count),
                     spare + 2 * (size_t)count};
}

static size_t buffer_cells(const Type *type) {
  return type->kind == TYPE_BUFFER ? type->cell_count : 0;
}

// The result may be one of the operands, so it is stored last.
static void compute(Machine *vm, const Step *step, const Gathering *g, Lane lane) {
  uint64_t cell, *out = &cell;
  if (step->consumes)
    out = vm_reuse_tensor(vm, step->type, &cell, step->operands[0].column[lane]);
  else if (step->type->kind != TYPE_SCALAR)
    out = vm_new_array(vm, step->type, &cell);
  array_compute(vm->scratch, &g->op, g->cells, out);
  step->out[lane] = cell;
}

static uint32_t run_array_op(Machine *vm, const Step *step, Group group) {
  uint32_t count = step->instr->input_count;
  size_t needed = 0;
  for (uint32_t k = 0; k < count; k++)
    needed += buffer_cells(step->operands[k].type);
  Gathering g = gathering_new(vm, step, count, needed);
  for (uint32_t k = 0; k < count; k++)
    g.types[k] = step->operands[k].type;
  for (uint32_t i = 0; i < group.count; i++) {
    uint64_t *spare = g.spare;
    for (uint32_t k = 0; k < count; spare += buffer_cells(g.types[k++]))
      g.cells[k] = vm_cells(g.types[k], &step->operands[k].column[group.lanes[i]], spare);
    compute(vm, step, &g, group.lanes[i]);
  }
  return group.count;
}

static uint32_t run_concat_list(Machine *vm, const Step *step, Group group) {
  const Type *list_type = step->operands[0].type;
  const Type *item = type_get(vm->p->types, list_type->members[0]);
  uint32_t count = step->type->cell_count / item->cell_count, kept = 0;
  Gathering g = gathering_new(vm, step, count, buffer_cells(step->type));
  for (uint32_t i = 0; i < group.count; i++) {
    Lane lane = group.lanes[i];
    Object *list = object_at(step->operands[0].column[lane]);
    if (object_item_count(list_type, list) < count) {
      vm_end_lane(vm, lane, END_LIST_INDEX, 0);
      continue;
    }
    for (uint32_t k = 0; k < count; k++) {
      g.types[k] = item;
      g.cells[k] =
          vm_cells(item, &object_items(list_type, list)[k], g.spare + k * buffer_cells(item));
    }
    compute(vm, step, &g, lane);
    group.lanes[kept++] = lane;
  }
  return kept;
}

static inline uint64_t *element_of(const Operand *buffer, const Operand *indices, Lane lane) {
  const Window *window = window_at(buffer->column[lane]);
  const Shape *shape = &buffer->type->shape;
  uint64_t *cell = window_start(window);
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    cell += array_clamp(indices[axis].column[lane], shape->dims[axis] - 1) * window->strides[axis];
  return cell;
}

static uint32_t run_load(Machine *vm, const Step *step, Group group) {
  (void)vm;
  for (uint32_t i = 0; i < group.count; i++)
    step->out[group.lanes[i]] = *element_of(step->operands, step->operands + 1, group.lanes[i]);
  return group.count;
}

static uint32_t run_store(Machine *vm, const Step *step, Group group) {
  (void)vm;
  for (uint32_t i = 0; i < group.count; i++)
    *element_of(step->operands, step->operands + 2, group.lanes[i]) =
        step->operands[1].column[group.lanes[i]];
  return group.count;
}

static Window view_of(Machine *vm, const Step *step, Lane lane) {
  const Attrs *attrs = step->instr->attrs;
  const Shape *whole = &step->operands[0].type->shape, *shape = &step->type->shape;
  const Window *source = window_at(step->operands[0].column[lane]);
  Window view = {.storage = source->storage, .offset = source->offset};
  switch (step->instr->kind) {
  case OP_VIEW_SLICE:
    for (uint32_t axis = 0; axis < shape->rank; axis++) {
      uint32_t span = (shape->dims[axis] - 1) * attrs->steps[axis] + 1;
      view.offset += source->strides[axis] *
                     array_clamp(step->operands[1 + axis].column[lane], whole->dims[axis] - span);
      view.strides[axis] = source->strides[axis] * attrs->steps[axis];
    }
    break;
  case OP_VIEW_INDEX:
    view.offset += source->strides[attrs->axis] *
                   array_clamp(step->operands[1].column[lane], whole->dims[attrs->axis] - 1);
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      view.strides[axis] = source->strides[axis + (axis >= attrs->axis)];
    break;
  case OP_VIEW_TRANSPOSE:
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      view.strides[axis] = source->strides[attrs->perm[axis]];
    break;
  default:
    if (!source->packed) {
      Object *copy = object_new(vm->heap, step->type->cell_count, 0);
      array_gather(copy->cells, whole, window_start(source), source->strides);
      view = (Window){.storage = (uintptr_t)copy};
    }
    shape_row_major_strides(shape, view.strides);
  }
  return view;
}

static uint32_t run_view(Machine *vm, const Step *step, Group group) {
  for (uint32_t i = 0; i < group.count; i++)
    step->out[group.lanes[i]] =
        vm_new_view(vm->heap, view_of(vm, step, group.lanes[i]), &step->type->shape);
  return group.count;
}

// inplace, fill and copy_into. The source is copied aside first, since it may overlap the target.
static uint32_t run_write(Machine *vm, const Step *step, Group group) {
  const Operand *target = &step->operands[0], *source = &step->operands[1];
  const Type *type = target->type;
  size_t count = type->cell_count;
  uint64_t *values = vm_spare(vm, 2 * count), *spare = values + count;
  uint32_t strides[MAX_RANK];
  shape_row_major_strides(&type->shape, strides);
  DenseKernel *combine = NULL;
  if (step->instr->kind == OP_INPLACE)
    combine = vm->kernels->dense[kernel_for(step->instr->attrs->combine, type->elem, type->elem)];
  for (uint32_t i = 0; i < group.count; i++) {
    Lane lane = group.lanes[i];
    const Window *window = window_at(target->column[lane]);
    array_stretch(vm->kernels, values, type, vm_cells(source->type, &source->column[lane], spare),
                  source->type);
    if (combine)
      combine(values, vm_cells(type, &target->column[lane], spare), values, count);
    if (window->packed)
      memcpy(window_start(window), values, count * sizeof *values);
    else
      array_copy_strided(window_start(window), window->strides, values, strides, &type->shape);
  }
  return group.count;
}

StepRunner *vm_array_runner(OpKind kind) {
  switch (kind) {
  case OP_CONCAT_LIST:
    return run_concat_list;
  case OP_LOAD:
    return run_load;
  case OP_STORE:
    return run_store;
  default:
    if (kind_has(kind, TRAIT_VIEWS))
      return run_view;
    return kind_has(kind, TRAIT_WRITES) ? run_write : run_array_op;
  }
}
