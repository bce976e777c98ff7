#include "oracle/smt/arguments.h"

enum {
  MAX_BUFFERS = 1000,
  MAX_ARGUMENT_DEPTH = 1000,
  STORAGE_SHIFT = 52, // a position holds its storage above any offset in it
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

static const Sym *make_cells(Maker *k, const Type *type) {
  const Sym *sym = NULL;
  TermId *cells = sym_new_cells(k->mc, type->cell_count, &sym);
  for (uint32_t i = 0; i < sym->count; i++)
    cells[i] = term_variable(k->t, type->elem, VARIABLE_DATA, 0);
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
static TermId distance(Terms *t, const BufferArgument *buffer, const int64_t *steps) {
  TermId sum = term_i64(t, 0);
  for (uint32_t axis = 0; axis < buffer->type->shape.rank; axis++)
    if (steps[axis]) {
      TermId stride = layout_value(t, buffer->strides[axis]);
      sum = term_op(t, OP_ADD, sum, term_op(t, OP_MUL, stride, term_i64(t, steps[axis])));
    }
  return sum;
}

static TermId place_of(Terms *t, const BufferArgument *buffer, uint32_t n) {
  const Shape *shape = &buffer->type->shape;
  int64_t index[MAX_RANK] = {0};
  for (uint32_t axis = shape->rank; axis--; n /= shape->dims[axis])
    index[axis] = n % shape->dims[axis];
  TermId offset = layout_value(t, buffer->offset);
  return term_op(t, OP_ADD, offset, distance(t, buffer, index));
}

// No two elements lie in one place, and the storage is within its limit.
static void require_valid(Maker *k, const BufferArgument *buffer) {
  Terms *t = k->t;
  Arguments *arguments = k->arguments;
  const Shape *shape = &buffer->type->shape;
  uint64_t count = 1;
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    count *= 2 * shape->dims[axis] - 1;
  // The second half of these has the opposite steps, and the middle one has none.
  for (uint64_t i = 0; i < count / 2; i++) {
    int64_t steps[MAX_RANK] = {0};
    for (uint64_t axis = 0, rest = i; axis < shape->rank; rest /= 2 * shape->dims[axis++] - 1)
      steps[axis] =
          (int64_t)(shape->dims[axis] - 1) - (int64_t)(rest % (2 * shape->dims[axis] - 1));
    TermId apart = term_not(t, term_is(t, distance(t, buffer, steps), 0));
    arguments->valid = term_and(t, arguments->valid, apart);
  }
  TermId last = place_of(t, buffer, buffer->type->cell_count - 1);
  arguments->valid =
      term_and(t, arguments->valid, term_op(t, OP_LT, last, term_i64(t, MAX_ARRAY_CELLS)));
  TermId limit = term_i64(t, COMPACT_EXTENT + buffer->type->cell_count);
  arguments->compact = term_and(t, arguments->compact, term_op(t, OP_LT, last, limit));
}

static const Sym *make_buffer(Maker *k, const Type *type) {
  Terms *t = k->t;
  Machine *mc = k->mc;
  uint32_t number = k->arguments->buffers.count, usual[MAX_RANK];
  if (number == MAX_BUFFERS)
    terms_give_up(t, "the arguments hold too many buffers");
  BufferArgument buffer = {type, mc->heap.count, term_i64(t, -1 - (int64_t)number),
                           .variables = make_cells(k, type)->cells};
  for (uint32_t i = k->options->unshared ? 0 : number; i--;)
    if (k->arguments->buffers.at[i].type->elem == type->elem)
      buffer.storage = either(t, term_i64(t, -1 - (int64_t)i), buffer.storage);
  shape_row_major_strides(&type->shape, usual);
  buffer.offset = layout_variable(k, 0);
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    buffer.strides[axis] = layout_variable(k, usual[axis]);
  VEC_PUSH(mc->arena, &k->arguments->buffers, buffer);
  require_valid(k, &buffer);

  const Sym *sym = NULL;
  TermId *addresses = sym_new_cells(mc, type->cell_count, &sym);
  TermId base = term_op(t, OP_SHL, buffer.storage, term_i64(t, STORAGE_SHIFT));
  uint32_t earlier = mc->argument_cells.count;
  for (uint32_t n = 0; n < sym->count; n++) {
    TermId position = term_op(t, OP_ADD, base, place_of(t, &buffer, n)), cell = buffer.variables[n];
    terms_spend(t, earlier / 4);
    for (uint32_t i = 0; i < earlier; i++) {
      const Location *other = &mc->heap.at[mc->argument_cells.at[i]];
      if (term_elem(t, other->contents.cell) == type->elem)
        cell = term_select(t, term_same(t, position, other->position), other->contents.cell, cell);
    }
    t->all.at[cell].is_input = true;
    uint32_t address =
        heap_add(mc, (Location){{.cell = cell}, NULL, buffer.storage, position, number, 0});
    if (!k->options->unshared)
      VEC_PUSH(mc->arena, &mc->argument_cells, address);
    addresses[n] = term_i64(t, address);
  }
  return sym;
}

// NULL if the type has no value within the bound.
static const Sym *make_value(Maker *k, TypeId id);

static const Sym *make_items(Maker *k, const TypeId *types, uint32_t count) {
  const Sym *sym = NULL;
  const Sym **items = sym_new_items(k->mc, 0, count, &sym);
  for (uint32_t i = 0; i < count; i++) {
    items[i] = make_value(k, types[i]);
    if (!items[i])
      return NULL;
  }
  return sym;
}

static const Sym *make_list_contents(Maker *k, TypeId item) {
  const Sym **made = ARENA_ARRAY(k->mc->arena, const Sym *, k->mc->bound), *sym = NULL;
  uint32_t count = 0;
  for (; count < k->mc->bound; count++) {
    made[count] = make_value(k, item);
    if (!made[count])
      break;
  }
  TermId length = term_i64(k->t, count);
  for (uint32_t shorter = count; shorter--;)
    length = either(k->t, term_i64(k->t, shorter), length);
  memcpy(sym_new_items(k->mc, length, count, &sym), made, count * sizeof *made);
  k->arguments->bounded = true;
  return sym;
}

// A new list or ref, or any earlier one of its type, those that it lies in among them.
static const Sym *make_object(Maker *k, TypeId id, const Type *type) {
  uint32_t address = heap_add(k->mc, (Location){0}), earlier = k->objects.count;
  TermId chosen = term_i64(k->t, address);
  VEC_PUSH(k->mc->arena, &k->objects, (Object){id, chosen});
  const Sym *held = type->kind == TYPE_LIST ? make_list_contents(k, type->members[0])
                                            : make_value(k, type->members[0]);
  k->mc->heap.at[address].contents.held = held;
  if (!held) {
    k->objects.count = earlier;
    return NULL;
  }
  for (uint32_t i = k->options->unshared ? 0 : earlier; i--;)
    if (k->objects.at[i].type == id)
      chosen = either(k->t, k->objects.at[i].address, chosen);
  return sym_of_term(k->mc, chosen);
}

static const Sym *make_sum(Maker *k, TypeId id, const Type *type) {
  if (k->nesting[id] > k->mc->bound) {
    k->arguments->bounded = true;
    return NULL;
  }
  const Sym **fields = ARENA_ARRAY(k->mc->arena, const Sym *, type->constructor_count), *sym = NULL;
  k->nesting[id]++;
  for (uint32_t i = 0; i < type->constructor_count; i++)
    fields[i] = make_items(k, type->constructors[i].fields, type->constructors[i].field_count);
  k->nesting[id]--;
  TermId head = 0;
  for (uint32_t i = type->constructor_count; i--;)
    if (fields[i])
      head = head ? either(k->t, term_i64(k->t, i), head) : term_i64(k->t, i);
  if (head)
    memcpy(sym_new_items(k->mc, head, type->constructor_count, &sym), fields,
           type->constructor_count * sizeof *fields);
  return sym;
}

static const Sym *make_value(Maker *k, TypeId id) {
  const Type *type = ir_type(k->mc->module, id);
  if (++k->mc->depth > MAX_ARGUMENT_DEPTH)
    terms_give_up(k->t, "an argument is nested too deeply");
  const Sym *sym = type->kind <= TYPE_TENSOR   ? make_cells(k, type)
                   : type->kind == TYPE_BUFFER ? make_buffer(k, type)
                   : type->kind == TYPE_TUPLE  ? make_items(k, type->members, type->member_count)
                   : type->kind == TYPE_SUM    ? make_sum(k, id, type)
                                               : make_object(k, id, type);
  k->mc->depth--;
  return sym;
}

static const TypeId *parameter_types(const Module *m, Arena *arena, uint32_t *count) {
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  *count = body->param_count;
  return value_types(m, body->params, body->param_count, arena);
}

void arguments_make(Arguments *arguments, Terms *t, const Module *m, const ProofOptions *options) {
  *arguments = (Arguments){.start = {.terms = t,
                                     .arena = t->arena,
                                     .module = m,
                                     .bound = options->bound,
                                     .path = TERM_TRUE,
                                     .trapped = TERM_FALSE,
                                     .beyond_bound = TERM_FALSE,
                                     .hazardous = TERM_FALSE},
                           .valid = TERM_TRUE,
                           .compact = TERM_TRUE};
  Machine *mc = &arguments->start;
  Maker maker = {arguments, options, mc, t,
                 .nesting = ARENA_ZEROED(t->arena, uint32_t, m->types.all.count)};
  heap_add(mc, (Location){.contents.cell = term_i64(t, 0)}); // at STREAM_ADDRESS
  uint32_t count = 0;
  const TypeId *types = parameter_types(m, t->arena, &count);
  mc->arguments = make_items(&maker, types, count);
  if (!mc->arguments)
    terms_give_up(t, "no input lies within the bound");
}

Machine arguments_machine(const Arguments *arguments, const Module *m, uint32_t bound,
                          Hazards watched) {
  Machine mc = arguments->start;
  mc.module = m;
  mc.bound = bound;
  mc.watched = watched;
  mc.heap.at = arena_copy(mc.arena, mc.heap.at, mc.heap.count * sizeof(Location));
  mc.heap.capacity = mc.heap.count;
  return mc;
}

// Goes either way between an assignment and an input.
typedef struct Reader {
  const Arguments *arguments;
  const Machine *mc;
  Arena *arena;
  uint64_t *values;
  Map known; // the Datum of each address or storage, or the reverse
} Reader;

static const BufferArgument *buffer_of(const Reader *r, const Sym *sym) {
  uint64_t address = term_at(r->mc->terms, sym->cells[0])->cell;
  return &r->arguments->buffers.at[r->mc->heap.at[address].argument];
}

static Datum layout_of(const Reader *r, const BufferArgument *buffer) {
  Datum view = {.kind = TYPE_BUFFER, .elem = buffer->type->elem, .shape = buffer->type->shape};
  view.offset = r->values[buffer->offset] % MAX_ARRAY_CELLS;
  shape_row_major_strides(&view.shape, view.strides);
  for (uint32_t axis = 0; axis < view.shape.rank; axis++)
    if (view.shape.dims[axis] > 1)
      view.strides[axis] = r->values[buffer->strides[axis]] % MAX_ARRAY_CELLS;
  return view;
}

static Datum *read_buffer(Reader *r, const BufferArgument *buffer) {
  Datum view = layout_of(r, buffer);
  uint64_t storage = r->values[buffer->storage];
  uint64_t *cells = map_slot(r->mc->arena, &r->known, storage);
  if (!*cells) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < r->arguments->buffers.count; i++) {
      Datum other = layout_of(r, &r->arguments->buffers.at[i]);
      if (r->values[r->arguments->buffers.at[i].storage] == storage)
        size = max_u64(size, datum_extent(&other));
    }
    *cells = (uintptr_t)ARENA_ZEROED(r->arena, uint64_t, size);
  }
  view.storage = view.cells = (uint64_t *)(uintptr_t)*cells;
  for (uint32_t n = 0; n < buffer->type->cell_count; n++)
    view.cells[datum_cell_index(&view, n)] =
        r->values[r->mc->heap.at[buffer->first_address + n].contents.cell];
  return arena_copy(r->arena, &view, sizeof view);
}

static Datum *read_value(Reader *r, TypeId id, const Sym *sym) {
  const Type *type = ir_type(r->mc->module, id);
  const TypeId *types = type->members;
  if (type->kind == TYPE_SCALAR)
    return datum_scalar(r->arena, type->elem, r->values[sym->cells[0]]);
  if (type->kind == TYPE_BUFFER)
    return read_buffer(r, buffer_of(r, sym));
  if (type->kind == TYPE_TENSOR) {
    Datum *tensor = datum_array(r->arena, TYPE_TENSOR, type->elem, &type->shape);
    for (uint32_t i = 0; i < sym->count; i++)
      tensor->cells[i] = r->values[sym->cells[i]];
    return tensor;
  }
  Datum *datum = datum_compound(r->arena, type->kind, 0);
  if (type_kind_is_mutable(type->kind)) {
    uint64_t address = r->values[sym->cells[0]],
             *known = map_slot(r->mc->arena, &r->known, address);
    if (*known)
      return (Datum *)(uintptr_t)*known;
    *known = (uintptr_t)datum;
    sym = r->mc->heap.at[address].contents.held;
  } else if (type->kind == TYPE_SUM) {
    datum->constructor = (uint32_t)r->values[sym->head];
    const Constructor *constructor = &type->constructors[datum->constructor];
    datum->constructor_name = arena_string(r->arena, constructor->name, strlen(constructor->name));
    types = constructor->fields;
    sym = sym->items[datum->constructor];
  }
  datum->item_count = type->kind == TYPE_REF    ? 1
                      : type->kind == TYPE_LIST ? (uint32_t)r->values[sym->head]
                                                : sym->count;
  datum->items = ARENA_ARRAY(r->arena, Datum *, datum->item_count);
  for (uint32_t i = 0; i < datum->item_count; i++)
    datum->items[i] = read_value(r, types[type->kind == TYPE_LIST ? 0 : i],
                                 type->kind == TYPE_REF ? sym : sym->items[i]);
  return datum;
}

Input arguments_to_input(const Arguments *arguments, const uint64_t *values, Arena *arena) {
  const Machine *mc = &arguments->start;
  Reader reader = {arguments, mc, arena, (uint64_t *)values, {0}};
  Input input = {0};
  const TypeId *types = parameter_types(mc->module, mc->arena, &input.argument_count);
  input.arguments = ARENA_ARRAY(arena, Datum *, input.argument_count);
  for (uint32_t i = 0; i < input.argument_count; i++)
    input.arguments[i] = read_value(&reader, types[i], mc->arguments->items[i]);
  return input;
}

// Steers a chain of `either` to the option `wanted`, or else to its last. Gives the one reached.
static uint64_t steer(Reader *r, TermId chain, uint64_t wanted) {
  const Term *term = term_at(r->mc->terms, chain);
  for (; term->kind == OP_SELECT; term = term_at(r->mc->terms, term->operands[2])) {
    r->values[term->operands[0]] = term_at(r->mc->terms, term->operands[1])->cell == wanted;
    if (r->values[term->operands[0]])
      return wanted;
  }
  return term->cell;
}

static bool assign_value(Reader *r, const Sym *sym, const Datum *datum) {
  const TermId *variables = sym->cells;
  if (datum->kind == TYPE_SCALAR) {
    r->values[*variables] = datum->cell;
    return true;
  }
  if (type_kind_is_mutable(datum->kind)) {
    const BufferArgument *buffer = datum->kind == TYPE_BUFFER ? buffer_of(r, sym) : NULL;
    uint64_t *known =
        map_slot(r->mc->arena, &r->known, (uintptr_t)(buffer ? datum->storage : datum));
    uint64_t earlier = *known;
    *known = steer(r, buffer ? buffer->storage : sym->cells[0], earlier);
    if (earlier && (!buffer || *known != earlier))
      return *known == earlier;
    if (buffer) {
      variables = buffer->variables;
      r->values[buffer->offset] = datum->offset;
      for (uint32_t axis = 0; axis < datum->shape.rank; axis++)
        r->values[buffer->strides[axis]] = datum->strides[axis];
    } else {
      sym = r->mc->heap.at[*known].contents.held;
    }
  }
  if (datum->kind <= TYPE_BUFFER) {
    for (uint32_t i = 0; i < sym->count; i++)
      r->values[variables[i]] = datum->cells[datum_cell_index(datum, i)];
    return true;
  }
  uint64_t head = datum->kind == TYPE_SUM ? datum->constructor : datum->item_count;
  if ((datum->kind == TYPE_SUM || datum->kind == TYPE_LIST) && steer(r, sym->head, head) != head)
    return false;
  if (datum->kind == TYPE_SUM)
    sym = sym->items[head];
  for (uint32_t i = 0; i < datum->item_count; i++)
    if (!assign_value(r, datum->kind == TYPE_REF ? sym : sym->items[i], datum->items[i]))
      return false;
  return true;
}

bool arguments_assign(const Arguments *arguments, const Input *input, uint64_t *values) {
  const Machine *mc = &arguments->start;
  Reader reader = {arguments, mc, mc->arena, values, {0}};
  for (uint32_t i = 0; i < input->argument_count; i++)
    if (!assign_value(&reader, mc->arguments->items[i], input->arguments[i]))
      return false;
  return true;
}
