// The ops on lifetimes and addresses.
#include "oracle/memory.h"
#include "oracle/work.h"

void work_reserve(const Work *w) {
  work_poison(w);
  memory_set_life(w->run, w->frame[w->in->result].datum,
                  w->in->kind == OP_MALLOC ? LIFE_HEAP : LIFE_STACK);
}

void work_global(const Work *w) {
  Map *globals = &w->run->memory->globals;
  Datum *buffer = (Datum *)map_get(globals, w->in->attrs->index);
  if (!buffer) {
    uint32_t count = w->type->cell_count;
    Row result = work_result(w);
    row_copy(result, work_stretched(w, 0, &w->type->shape, count, 0), count);
    *map_slot(w->run->arena, globals, w->in->attrs->index) = w->frame[w->in->result].cell;
    return;
  }
  if (buffer->elem != w->type->elem || !shapes_equal(&buffer->shape, &w->type->shape))
    run_undefined(w->run, HAZARD_INDEX_SHAPE_MISMATCH);
  work_give(w, (Slot){.datum = buffer});
}

void work_view_at(const Work *w) {
  int64_t strides[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < w->type->shape.rank; axis++)
    strides[axis] = (int64_t)work_known(w, 1 + axis);
  Datum view = memory_view_at(w->run, work_known(w, 0), w->type->elem, &w->type->shape, strides);
  work_give(w, (Slot){.datum = arena_copy(w->run->arena, &view, sizeof view)});
}

void work_access_at(const Work *w) {
  Access access = w->in->kind == OP_LOAD_AT ? ACCESS_READ : ACCESS_WRITE;
  Elem elem = access == ACCESS_READ ? w->type->elem : work_elem(w, 1);
  Datum view = memory_view_at(w->run, work_known(w, 0), elem, &(Shape){0}, NULL);
  run_access(w->run, w->in, access, view.storage);
  if (access == ACCESS_READ)
    work_give(w, memory_load(w->run, &view, 0));
  else
    memory_store(w->run, &view, 0, *work_operand(w, 1));
}

void work_free(const Work *w) {
  memory_free(w->run, work_array(w, 0));
}

void work_protect(const Work *w) {
  storage_of(work_array(w, 0))->is_read_only = true;
}

void work_address(const Work *w) {
  uint64_t address =
      (w->in->kind == OP_ORIGIN ? memory_origin : memory_address)(w->run, work_array(w, 0));
  work_give(w, (Slot){.cell = address, .mark = MARK_ADDRESS});
}
