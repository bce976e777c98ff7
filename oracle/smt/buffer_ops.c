// The ops that make, view, read and write buffers, and those on lifetimes and addresses.
#include "oracle/smt/arrays.h"

static Elem buffer_elem(const Site *s) {
  return operand_type(s, 0)->elem;
}

static bool give(const Site *s, const Sym *result) {
  s->results[0] = result;
  return result != NULL;
}

// The address that lies `count` steps of `stride` elements further on.
static TermId advanced(Terms *t, TermId address, TermId count, TermId stride, Elem elem) {
  TermId bytes = term_op(t, OP_MUL, stride, term_i64(t, elem_bytes(elem)));
  return term_op(t, OP_ADD, address, term_op(t, OP_MUL, count, bytes));
}

static const Sym *view_of_block(const Site *s, const Block *block) {
  Terms *t = s->t;
  const View *whole = s->operands[0]->view;
  View view = {whole->storage, whole->address, {0}};
  for (uint32_t axis = 0, kept = 0; axis < s->operands[0]->shape->rank; axis++) {
    TermId stride = whole->strides[axis];
    if (block->starts[axis] && (shape_cells(&block->shape) || s->op->kind == OP_VIEW_INDEX))
      view.address = advanced(t, view.address, block->starts[axis], stride, buffer_elem(s));
    if (s->op->kind == OP_VIEW_SLICE && block->shape.dims[axis] > 1)
      view.strides[kept++] = term_op(t, OP_MUL, stride, term_i64(t, s->op->attrs.steps[axis]));
    else if (s->op->kind == OP_VIEW_SLICE || axis != s->op->attrs.axis)
      view.strides[kept++] = stride;
  }
  return sym_reshaped(t, block_take(s, block), &block->shape, &view);
}

static const Sym *view_transpose(const Site *s) {
  const Sym *buffer = s->operands[0], *slots = array_transposed(s->t, buffer, s->op->attrs.perm);
  View view = *buffer->view;
  for (uint32_t axis = 0; axis < buffer->shape->rank; axis++)
    view.strides[axis] = buffer->view->strides[s->op->attrs.perm[axis]];
  return sym_reshaped(s->t, slots, slots->shape, &view);
}

typedef struct Reshaping {
  const Site *site;
  const Shape *shape;
} Reshaping;

static bool view_or_copy(Machine *mc, void *context, bool is_contiguous, const Sym **results) {
  const Reshaping *r = context;
  Terms *t = mc->terms;
  const Sym *buffer = r->site->operands[0];
  View view = view_row_major(t, buffer->view->storage, buffer->view->address, r->shape);
  results[0] = is_contiguous
                   ? sym_reshaped(t, buffer, r->shape, &view)
                   : buffer_new(mc, buffer_elem(r->site),
                                sym_reshaped(t, site_contents(r->site, 0), r->shape, NULL), 0);
  return true;
}

static bool view_reshape(const Site *s, const Shape *shape) {
  Terms *t = s->t;
  const Sym *buffer = s->operands[0];
  if (!site_needs(s, shape_cells(shape) == buffer->count))
    return false;
  TermId contiguous = TERM_TRUE;
  uint32_t strides[MAX_RANK];
  shape_row_major_strides(buffer->shape, strides);
  for (uint32_t axis = 0; buffer->count && axis < buffer->shape->rank; axis++)
    if (buffer->shape->dims[axis] != 1)
      contiguous = term_and(t, contiguous, term_is(t, buffer->view->strides[axis], strides[axis]));
  machine_hazard_if(s->mc, HAZARD_COPYING_RESHAPE, term_not(t, contiguous));
  return machine_branch(s->mc, contiguous, view_or_copy, &(Reshaping){s, shape}, 1, s->results);
}

// A view of memory at the address in the first operand. Its strides follow.
static const Sym *view_at(const Site *s, const Shape *shape, Elem elem) {
  Terms *t = s->t;
  Cell address = s->operands[0]->cells[0];
  View view = {address.storage ? address.storage : term_i64(t, NO_STORAGE),
               machine_use(s->mc, address),
               {0}};
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    view.strides[axis] = machine_use(s->mc, s->operands[1 + axis]->cells[0]);
  const Sym *slots = NULL;
  Cell *out = sym_new_cells(t, shape, &slots);
  for (uint32_t n = 0; n < slots->count; n++) {
    TermId at = view.address;
    for (uint32_t axis = shape->rank, rest = n; axis--; rest /= shape->dims[axis])
      at = advanced(t, at, term_i64(t, rest % shape->dims[axis]), view.strides[axis], elem);
    out[n] = cell_of(storage_locate(s->mc, view.storage, at, elem));
  }
  return sym_reshaped(t, slots, shape, &view);
}

// The element is chosen as `extract` would choose it, so bufferizing leaves the terms as they are.
static const Sym *load(const Site *s, const Block *block) {
  const Sym *buffer = s->operands[0];
  Cell result = {0};
  for (uint32_t i = block->placements.count; i--;) {
    const Placement placement = block->placements.at[i];
    Cell cell = element_load(s->mc, buffer->view->storage, buffer->cells[placement.offset].value,
                             buffer_elem(s), placement.when);
    result = result.value ? cell_select(s->t, placement.when, cell, result) : cell;
  }
  return sym_of_cell(s->t, result);
}

static bool store(const Site *s, const Block *block) {
  const Sym *buffer = s->operands[0];
  for (uint32_t i = 0; i < block->placements.count; i++) {
    const Placement placement = block->placements.at[i];
    element_store(s->mc, buffer->view->storage, buffer->cells[placement.offset].value,
                  buffer_elem(s), s->operands[1]->cells[0], placement.when);
  }
  return true;
}

static void note_overlap(const Site *s) {
  const Sym *target = s->operands[0], *source = s->operands[1];
  if (term_same(s->t, target->view->storage, source->view->storage) == TERM_FALSE)
    return;
  // To copy a view onto itself changes nothing, in whichever order it is done.
  bool may_be_same = s->op->kind == OP_COPY_INTO && shapes_equal(target->shape, source->shape);
  TermId overlaps = TERM_FALSE, is_same = may_be_same ? TERM_TRUE : TERM_FALSE;
  for (uint32_t i = 0; i < target->count; i++) {
    TermId element = element_identity(s->mc, target->cells[i].value);
    terms_spend(s->t, source->count);
    for (uint32_t j = 0; j < source->count; j++) {
      TermId meet = term_same(s->t, element, element_identity(s->mc, source->cells[j].value));
      overlaps = term_or(s->t, overlaps, meet);
      is_same = i == j ? term_and(s->t, is_same, meet) : is_same;
    }
  }
  machine_undefined_if(s->mc, term_and(s->t, overlaps, term_not(s->t, is_same)));
}

static bool write_all(const Site *s) {
  const Sym *cells = site_stretched(s, 1, s->operands[0]->shape);
  if (!cells)
    return false;
  if (s->mc->watched & HAZARD_OVERLAPPING_WRITE && s->operands[1]->view)
    note_overlap(s);
  if (s->op->kind == OP_INPLACE)
    cells = array_computed(s, s->op->attrs.combine, ELEM_NONE,
                           (const Sym *[]){site_contents(s, 0), cells}, 2);
  buffer_store(s->mc, s->operands[0], buffer_elem(s), cells);
  return true;
}

static const Sym *buffer_of_poison(Machine *mc, Elem elem, const Shape *shape, uint64_t state) {
  const Sym *poison = sym_of_cell(mc->terms, cell_poison(mc->terms, elem));
  return buffer_new(mc, elem, sym_stretched(mc->terms, poison, shape), state);
}

static const Sym *reserve(const Site *s, const Shape *shape) {
  Machine *mc = s->mc;
  bool is_malloc = s->op->kind == OP_MALLOC;
  const Sym *buffer =
      buffer_of_poison(mc, result_type(s, 0)->elem, shape, is_malloc ? STATE_FROM_MALLOC : 0);
  if (is_malloc)
    VEC_PUSH(mc->arena, &mc->mallocs, (Reservation){buffer->view->storage, machine_reached(mc)});
  else
    VEC_PUSH(mc->arena, &mc->allocas, buffer->view->storage);
  return buffer;
}

// The storage may come from a branch that is not taken, but then nothing can reach it.
bool machine_run_scope(Machine *mc, RegionId region, Frame *frame, const Sym **results) {
  uint32_t outer = mc->allocas.count;
  bool goes_on = machine_run_region(mc, region, frame, results);
  while (mc->allocas.count > outer)
    storage_mark(mc, VEC_POP(&mc->allocas), STATE_ENDED);
  return goes_on;
}

static bool free_storage(const Site *s) {
  Terms *t = s->t;
  TermId storage = s->operands[0]->view->storage;
  TermId foreign = term_not(t, storage_is(s->mc, storage, STATE_FROM_MALLOC));
  if (!machine_undefined_if(s->mc, term_or(t, foreign, storage_is(s->mc, storage, STATE_ENDED))))
    return false;
  storage_mark(s->mc, storage, STATE_ENDED);
  return true;
}

// They are made before the run, since what one arm of a branch makes is not merged.
void machine_reserve_globals(Machine *mc) {
  Terms *t = mc->terms;
  for (uint32_t i = 0; i < mc->program->globals.count; i++) {
    const Op *op = mc->program->globals.at[i];
    const Type *type = value_type(mc->module, op->results[0]);
    const Global *known = (Global *)(uintptr_t)map_get(&mc->globals, op->attrs.index);
    if (known && known->type != type)
      terms_give_up(t, "unsupported op: one `global` with two types");
    if (known)
      continue;
    Global global = {.type = type, .buffer = buffer_of_poison(mc, type->elem, &type->shape, 0)};
    global.is_filled = term_i64(t, heap_add(mc, (Slot){.contents.cell = cell_of(TERM_FALSE)}));
    *map_slot(mc->arena, &mc->globals, op->attrs.index) =
        (uintptr_t)arena_copy(mc->arena, &global, sizeof global);
  }
}

static const Sym *global(const Site *s) {
  Machine *mc = s->mc;
  const Global *global = (Global *)(uintptr_t)map_get(&mc->globals, s->op->attrs.index);
  const Sym *buffer = global->buffer;
  TermId is_first = term_not(s->t, heap_read(mc, global->is_filled).cell.value);
  if (is_first == TERM_FALSE)
    return buffer;
  // To fill it is no race.
  ParallelLoop *parallel = mc->parallel;
  mc->parallel = NULL;
  const Sym *cells = site_stretched(s, 0, buffer->shape);
  for (uint32_t i = 0; cells && i < buffer->count; i++)
    element_store(mc, buffer->view->storage, buffer->cells[i].value, global->type->elem,
                  cells->cells[i], is_first);
  mc->parallel = parallel;
  heap_write(mc, global->is_filled, (Contents){.cell = cell_of(TERM_TRUE)});
  return cells ? buffer : NULL;
}

static const Sym *address(const Site *s) {
  const View *view = s->operands[0]->view;
  Cell cell =
      cell_of(s->op->kind == OP_ORIGIN ? storage_origin(s->t, view->storage) : view->address);
  cell.storage = view->storage;
  return sym_of_cell(s->t, cell);
}

// The ops whose result may have run-time sizes.
static bool run_sized(const Site *s) {
  Shape shape;
  Block block;
  Elem elem = result_type(s, 0)->elem;
  if (!site_shape(s, &shape))
    return false;
  switch (s->op->kind) {
  case OP_ALLOC:
    return give(s, buffer_new(s->mc, elem, site_stretched(s, 0, &shape), 0));
  case OP_MALLOC:
  case OP_ALLOCA:
    return give(s, reserve(s, &shape));
  case OP_VIEW_SLICE:
    return block_place(s, &shape, 1, &block) && give(s, view_of_block(s, &block));
  case OP_VIEW_RESHAPE:
    return view_reshape(s, &shape);
  case OP_VIEW_AT:
    return give(s, view_at(s, &shape, elem));
  default:
    terms_decline(s->t, s->op->kind);
  }
}

bool machine_run_buffer_op(const Site *s) {
  static const Shape element;
  Machine *mc = s->mc;
  Block block;
  if (kind_has(s->op->kind, TRAIT_SIZED))
    return run_sized(s);
  switch (s->op->kind) {
  case OP_VIEW_INDEX:
    return block_place_on_axis(s, &block) && give(s, view_of_block(s, &block));
  case OP_VIEW_TRANSPOSE:
    return give(s, view_transpose(s));
  case OP_LOAD:
    return block_place(s, &element, 1, &block) && give(s, load(s, &block));
  case OP_STORE:
    return block_place(s, &element, 2, &block) && store(s, &block);
  case OP_INPLACE:
  case OP_FILL:
  case OP_COPY_INTO:
    return write_all(s);
  case OP_TO_TENSOR:
    return give(s, site_contents(s, 0));
  case OP_TO_BUFFER:
    return give(s, buffer_new(mc, buffer_elem(s), s->operands[0], 0));
  case OP_GLOBAL:
    return give(s, global(s));
  case OP_FREE:
    return free_storage(s);
  case OP_PROTECT:
    storage_mark(mc, s->operands[0]->view->storage, STATE_READ_ONLY);
    return true;
  case OP_STRIDE:
    return give(s, sym_of_term(s->t, s->operands[0]->view->strides[s->op->attrs.axis]));
  case OP_ADDRESS:
  case OP_ORIGIN:
    return give(s, address(s));
  case OP_LOAD_AT: {
    Elem elem = result_type(s, 0)->elem;
    return give(s, buffer_load(mc, view_at(s, &element, elem), elem));
  }
  case OP_STORE_AT: {
    Elem elem = operand_type(s, 1)->elem;
    buffer_store(mc, view_at(s, &element, elem), elem, s->operands[1]);
    return true;
  }
  default:
    terms_decline(s->t, s->op->kind);
  }
}
