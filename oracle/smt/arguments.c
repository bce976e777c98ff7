#include "oracle/smt/arguments.h"

enum {
  MAX_BUFFERS = 1000,
  MAX_ARGUMENT_DEPTH = 1000,
  COMPACT_EXTENT = 4096,
};

typedef struct Object {
  TypeId type;
  TermId address;
} Object;

typedef struct Maker {
  Arguments *arguments;
  const ProofOptions *options;
  Machine *mc;
  Terms *t;
  VEC(Object) objects;
  uint32_t *nesting; // of each type in itself
} Maker;

// `option` for some inputs, and `otherwise` for the rest.
static TermId either(Terms *t, TermId option, TermId otherwise) {
  return term_select(t, term_variable(t, ELEM_BOOL, VARIABLE_CHOICE, 0), option, otherwise);
}

static const Sym *make_cells(Maker *k, Elem elem, const Shape *shape) {
  const Sym *sym = NULL;
  Cell *cells = sym_new_cells(k->t, shape, &sym);
  for (uint32_t i = 0; i < sym->count; i++)
    cells[i] = cell_of(term_variable(k->t, elem, VARIABLE_DATA, 0));
  return sym;
}

static TermId layout_variable(Maker *k, uint32_t usual) {
  return k->options->row_major ? term_i64(k->t, usual)
                               : term_variable(k->t, ELEM_I64, VARIABLE_LAYOUT, usual);
}

// No stride or offset of an input is greater than its storage.
static TermId layout_value(Terms *t, TermId variable) {
  return term_op(t, OP_AND, variable, term_i64(t, MAX_ARRAY_CELLS - 1));
}

// How far an element lies from another, given their distance along each axis.
static TermId distance(Terms *t, const View *view, uint32_t rank, const int64_t *steps) {
  TermId sum = term_i64(t, 0);
  for (uint32_t axis = 0; axis < rank; axis++)
    if (steps[axis])
      sum = term_op(t, OP_ADD, sum,
                    term_op(t, OP_MUL, view->strides[axis], term_i64(t, steps[axis])));
  return sum;
}

static TermId place_of(Terms *t, TermId offset, const View *view, const Shape *shape, uint32_t n) {
  int64_t index[MAX_RANK] = {0};
  for (uint32_t axis = shape->rank; axis--; n /= shape->dims[axis])
    index[axis] = n % shape->dims[axis];
  return term_op(t, OP_ADD, offset, distance(t, view, shape->rank, index));
}

static TermId address_of(Terms *t, const View *view, Elem elem, TermId place) {
  TermId origin = storage_origin(t, view->storage);
  return term_op(t, OP_ADD, origin, term_op(t, OP_MUL, place, term_i64(t, elem_bytes(elem))));
}

// No two elements lie in one place, and the storage is within its limit.
static void require_valid(Maker *k, TermId offset, const View *view, const Shape *shape) {
  Terms *t = k->t;
  Arguments *arguments = k->arguments;
  uint64_t count = 1;
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    count *= 2 * shape->dims[axis] - 1;
  // The second half of these has the opposite steps, and the middle one has none.
  for (uint64_t i = 0; i < count / 2; i++) {
    int64_t steps[MAX_RANK] = {0};
    for (uint64_t axis = 0, rest = i; axis < shape->rank; rest /= 2 * shape->dims[axis++] - 1)
      steps[axis] =
          (int64_t)(shape->dims[axis] - 1) - (int64_t)(rest % (2 * shape->dims[axis] - 1));
    TermId apart = term_not(t, term_is(t, distance(t, view, shape->rank, steps), 0));
    arguments->valid = term_and(t, arguments->valid, apart);
  }
  TermId last = place_of(t, offset, view, shape, shape_cells(shape) - 1);
  arguments->valid =
      term_and(t, arguments->valid, term_op(t, OP_LT, last, term_i64(t, MAX_ARRAY_CELLS)));
  TermId limit = term_i64(t, COMPACT_EXTENT + shape_cells(shape));
  arguments->compact = term_and(t, arguments->compact, term_op(t, OP_LT, last, limit));
}

// What an earlier buffer holds at the address, or else `otherwise`.
static TermId overlapped(Maker *k, uint32_t earlier, TermId address, TermId otherwise) {
  Terms *t = k->t;
  const Heap *heap = &k->mc->heap;
  terms_spend(t, earlier / 4);
  for (uint32_t i = 0; i < earlier; i++) {
    const Slot *other = &heap->slots.at[heap->scattered.at[i]];
    if (term_elem(t, other->contents.cell.value) == term_elem(t, otherwise))
      otherwise = term_select(t, term_same(t, address, other->address), other->contents.cell.value,
                              otherwise);
  }
  return otherwise;
}

// Each element has a slot of its own, and a write goes to all slots that have its address.
static void scatter_buffer(Maker *k, BufferArgument *buffer) {
  Terms *t = k->t;
  Machine *mc = k->mc;
  const Shape *shape = buffer->variables->shape;
  uint32_t number = k->arguments->buffers.count;
  buffer->own_storage = storage_new(mc, STATE_SCATTERED);
  View view = {.storage = term_i64(t, buffer->own_storage)};
  for (uint32_t i = mc->heap.may_overlap ? number : 0; i--;)
    if (k->arguments->buffers.at[i].elem == buffer->elem)
      view.storage = either(t, term_i64(t, k->arguments->buffers.at[i].own_storage), view.storage);
  TermId offset = layout_value(t, buffer->offset);
  view.address = address_of(t, &view, buffer->elem, offset);
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    view.strides[axis] = layout_value(t, buffer->strides[axis]);
  if (buffer->variables->count)
    require_valid(k, offset, &view, shape);

  Cell *slots = sym_new_cells(t, shape, &buffer->buffer);
  Cell *contents = sym_new_cells(t, shape, &buffer->contents);
  uint32_t earlier = mc->heap.may_overlap ? mc->heap.scattered.count : 0;
  for (uint32_t n = 0; n < buffer->variables->count; n++) {
    TermId address = address_of(t, &view, buffer->elem, place_of(t, offset, &view, shape, n));
    contents[n] = cell_of(overlapped(k, earlier, address, buffer->variables->cells[n].value));
    t->all.at[contents[n].value].is_input = true;
    uint32_t slot =
        heap_add(mc, (Slot){.contents.cell = contents[n], .address = address, .argument = number});
    VEC_PUSH(mc->arena, &mc->heap.scattered, slot);
    slots[n] = cell_of(term_i64(t, slot));
  }
  buffer->buffer = sym_reshaped(t, buffer->buffer, shape, &view);
}

static const Sym *make_buffer(Maker *k, Elem elem, const Shape *shape) {
  if (k->arguments->buffers.count == MAX_BUFFERS)
    terms_give_up(k->t, "the arguments hold too many buffers");
  BufferArgument buffer = {elem, .variables = make_cells(k, elem, shape)};
  uint32_t usual[MAX_RANK];
  shape_row_major_strides(shape, usual);
  buffer.offset = layout_variable(k, 0);
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    buffer.strides[axis] = layout_variable(k, usual[axis]);
  if (k->options->unshared && k->options->row_major) {
    buffer.contents = buffer.variables;
    buffer.buffer = buffer_new(k->mc, elem, buffer.contents, 0);
  } else {
    scatter_buffer(k, &buffer);
  }
  VEC_PUSH(k->mc->arena, &k->arguments->buffers, buffer);
  return buffer.buffer;
}

// While one of its sizes is open, an array has only a shape.
static const Sym *make_array(Maker *k, const Type *type) {
  Arena *arena = k->mc->arena;
  Shape shape = type->shape;
  uint32_t open_sizes[MAX_RANK] = {0};
  bool is_open = false;
  for (uint32_t axis = 0; axis < shape.rank; axis++) {
    if (shape.dims[axis] != DIM_DYNAMIC)
      continue;
    if (k->arguments->size_count == MAX_OPEN_SIZES)
      terms_give_up(k->t, "the arguments have too many run-time sizes");
    shape.dims[axis] = k->mc->split->sizes[k->arguments->size_count++];
    if (shape.dims[axis] == DIM_DYNAMIC) {
      open_sizes[axis] = k->arguments->size_count;
      is_open = true;
    }
  }
  if (!is_open)
    return (type->kind == TYPE_BUFFER ? make_buffer : make_cells)(k, type->elem, &shape);
  const Sym open = {.shape = arena_copy(arena, &shape, sizeof shape),
                    .open_sizes = arena_copy(arena, open_sizes, sizeof open_sizes)};
  if (k->mc->depth > 1)
    split_need_sizes(k->mc->split, &open);
  return arena_copy(arena, &open, sizeof open);
}

// NULL if the type has no value within the bound.
static const Sym *make_value(Maker *k, TypeId id);

static const Sym *make_items(Maker *k, const TypeId *types, uint32_t count) {
  const Sym *sym = NULL;
  const Sym **items = sym_new_items(k->t, 0, count, &sym);
  for (uint32_t i = 0; i < count; i++) {
    items[i] = make_value(k, types[i]);
    if (!items[i])
      return NULL;
  }
  return sym;
}

static const Sym *make_list_contents(Maker *k, TypeId item) {
  const Sym **made = ARENA_ARRAY(k->mc->arena, const Sym *, k->mc->bound);
  uint32_t count = 0;
  for (; count < k->mc->bound; count++) {
    made[count] = make_value(k, item);
    if (!made[count])
      break;
  }
  TermId length = term_i64(k->t, count);
  for (uint32_t shorter = count; shorter--;)
    length = either(k->t, term_i64(k->t, shorter), length);
  k->arguments->bounded = true;
  return sym_of_items(k->t, length, made, count);
}

// A new list or ref, or any earlier one of its type, those that it lies in among them.
static const Sym *make_object(Maker *k, TypeId id, const Type *type) {
  uint32_t address = heap_add(k->mc, (Slot){0}), earlier = k->objects.count;
  TermId chosen = term_i64(k->t, address);
  VEC_PUSH(k->mc->arena, &k->objects, (Object){id, chosen});
  const Sym *held = type->kind == TYPE_LIST ? make_list_contents(k, type->members[0])
                                            : make_value(k, type->members[0]);
  k->mc->heap.slots.at[address].contents.held = held;
  if (!held) {
    k->objects.count = earlier;
    return NULL;
  }
  for (uint32_t i = k->options->unshared ? 0 : earlier; i--;)
    if (k->objects.at[i].type == id)
      chosen = either(k->t, k->objects.at[i].address, chosen);
  return sym_of_term(k->t, chosen);
}

static const Sym *make_sum(Maker *k, TypeId id, const Type *type) {
  if (k->nesting[id] > k->mc->bound) {
    k->arguments->bounded = true;
    return NULL;
  }
  const Sym **fields = ARENA_ARRAY(k->mc->arena, const Sym *, type->constructor_count);
  k->nesting[id]++;
  for (uint32_t i = 0; i < type->constructor_count; i++)
    fields[i] = make_items(k, type->constructors[i].fields, type->constructors[i].field_count);
  k->nesting[id]--;
  TermId head = 0;
  for (uint32_t i = type->constructor_count; i--;)
    if (fields[i])
      head = head ? either(k->t, term_i64(k->t, i), head) : term_i64(k->t, i);
  return head ? sym_of_items(k->t, head, fields, type->constructor_count) : NULL;
}

static const Sym *make_value(Maker *k, TypeId id) {
  const Type *type = ir_type(k->mc->module, id);
  if (++k->mc->depth > MAX_ARGUMENT_DEPTH)
    terms_give_up(k->t, "an argument is nested too deeply");
  const Sym *sym = type_has_cells(type)       ? make_array(k, type)
                   : type->kind == TYPE_TUPLE ? make_items(k, type->members, type->member_count)
                   : type->kind == TYPE_SUM   ? make_sum(k, id, type)
                                              : make_object(k, id, type);
  k->mc->depth--;
  return sym;
}

void arguments_make(Arguments *arguments, Split *split, const Module *m,
                    const ProofOptions *options, bool by_bytes) {
  Terms *t = split->terms;
  *arguments = (Arguments){.start = {.terms = t,
                                     .arena = t->arena,
                                     .split = split,
                                     .module = m,
                                     .bound = options->bound,
                                     .poisoned = options->poisoned,
                                     .heap.may_overlap = !options->unshared,
                                     .path = TERM_TRUE,
                                     .trapped = TERM_FALSE,
                                     .beyond_bound = TERM_FALSE,
                                     .undefined = TERM_FALSE,
                                     .undecided = TERM_FALSE},
                           .valid = TERM_TRUE,
                           .compact = TERM_TRUE};
  Machine *mc = &arguments->start;
  Maker maker = {arguments, options, mc, t,
                 .nesting = ARENA_ZEROED(t->arena, uint32_t, m->types.all.count)};
  heap_init(mc, by_bytes);
  uint32_t count = 0;
  const TypeId *types = parameter_types(m, t->arena, &count);
  mc->arguments = make_items(&maker, types, count);
  if (!mc->arguments)
    terms_give_up(t, "no input lies within the bound");
}

Machine arguments_machine(const Arguments *arguments, const Program *program, uint32_t bound,
                          Hazards watched) {
  Machine mc = arguments->start;
  mc.program = program;
  mc.module = program->module;
  mc.bound = bound;
  mc.watched = watched & ~mc.poisoned;
  mc.heap.slots.at = arena_copy(mc.arena, mc.heap.slots.at, mc.heap.slots.count * sizeof(Slot));
  mc.heap.slots.capacity = mc.heap.slots.count;
  return mc;
}
