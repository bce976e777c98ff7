// From an assignment of the arguments' variables to an input, and back.
#include "oracle/smt/arguments.h"

// Goes either way between an assignment and an input.
typedef struct Reader {
  const Arguments *arguments;
  const Machine *mc;
  Arena *arena;
  uint64_t *values;
  Map known; // the Datum of each address or storage, or the reverse
} Reader;

static const BufferArgument *buffer_of(const Reader *r, const Sym *sym) {
  const BufferArgument *buffer = r->arguments->buffers.at;
  while (buffer->buffer != sym)
    buffer++;
  return buffer;
}

static Datum layout_of(const Reader *r, const BufferArgument *buffer) {
  Datum view = {.kind = TYPE_BUFFER, .elem = buffer->elem, .shape = *buffer->buffer->shape};
  view.offset = r->values[buffer->offset] % MAX_ARRAY_CELLS;
  for (uint32_t axis = 0; axis < view.shape.rank; axis++)
    view.strides[axis] = r->values[buffer->strides[axis]] % MAX_ARRAY_CELLS;
  return view;
}

static Datum *read_buffer(Reader *r, const BufferArgument *buffer) {
  Datum view = layout_of(r, buffer);
  uint64_t storage = r->values[buffer->buffer->view->storage];
  uint64_t *cells = map_slot(r->mc->arena, &r->known, storage);
  if (!*cells) {
    uint64_t size = 1; // an empty storage has an identity too
    for (uint32_t i = 0; i < r->arguments->buffers.count; i++) {
      const BufferArgument *other = &r->arguments->buffers.at[i];
      Datum layout = layout_of(r, other);
      if (r->values[other->buffer->view->storage] == storage)
        size = max_u64(size, datum_extent(&layout));
    }
    *cells = (uintptr_t)ARENA_ZEROED(r->arena, uint64_t, size);
  }
  view.storage = view.cells = (uint64_t *)(uintptr_t)*cells;
  for (uint32_t n = 0; n < buffer->contents->count; n++)
    view.cells[datum_cell_index(&view, n)] = r->values[buffer->contents->cells[n].value];
  return arena_copy(r->arena, &view, sizeof view);
}

static Datum *read_value(Reader *r, TypeId id, const Sym *sym) {
  const Type *type = ir_type(r->mc->module, id);
  const TypeId *types = type->members;
  if (type->kind == TYPE_SCALAR)
    return datum_scalar(r->arena, type->elem, r->values[sym_term(sym)]);
  if (type->kind == TYPE_BUFFER)
    return read_buffer(r, buffer_of(r, sym));
  if (type->kind == TYPE_TENSOR) {
    Datum *tensor = datum_array(r->arena, TYPE_TENSOR, type->elem, sym->shape);
    for (uint32_t i = 0; i < sym->count; i++)
      tensor->cells[i] = r->values[sym->cells[i].value];
    return tensor;
  }
  Datum *datum = datum_compound(r->arena, type->kind, 0);
  if (type_kind_is_mutable(type->kind)) {
    uint64_t address = r->values[sym_term(sym)],
             *known = map_slot(r->mc->arena, &r->known, address);
    if (*known)
      return (Datum *)(uintptr_t)*known;
    *known = (uintptr_t)datum;
    sym = r->mc->heap.slots.at[address].contents.held;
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

void arguments_take_sizes(Split *split, const Module *m, const Input *input) {
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  uint32_t count = 0;
  for (uint32_t i = 0; i < body->param_count; i++) {
    const Type *type = value_type(m, body->params[i]);
    for (uint32_t axis = 0; axis < type->shape.rank && count < MAX_OPEN_SIZES; axis++)
      if (type->shape.dims[axis] == DIM_DYNAMIC)
        split->sizes[count++] = input->arguments[i]->shape.dims[axis];
  }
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

static bool assign_cells(Reader *r, const Sym *variables, const Datum *datum) {
  if (datum->kind != TYPE_SCALAR && !shapes_equal(variables->shape, &datum->shape))
    return false;
  for (uint32_t i = 0; i < variables->count; i++) {
    const Datum element = datum_element(datum, i);
    if (element.mark != MARK_NONE)
      return false;
    r->values[variables->cells[i].value] = element.cell;
  }
  return true;
}

// A part of a layout may be a constant.
static bool assign_layout(Reader *r, TermId term, uint32_t value) {
  if (!term_is_const(r->mc->terms, term))
    r->values[term] = value;
  return r->values[term] == value;
}

// Makes a buffer, list or ref share with the earlier ones as the datum does.
static bool assign_identity(Reader *r, TermId chain, const void *identity, uint64_t *earlier) {
  uint64_t *known = map_slot(r->mc->arena, &r->known, (uintptr_t)identity);
  *earlier = *known;
  *known = steer(r, chain, *earlier);
  return !*earlier || *known == *earlier;
}

static bool assign_buffer(Reader *r, const BufferArgument *buffer, const Datum *datum) {
  uint64_t earlier = 0;
  bool fits = assign_identity(r, buffer->buffer->view->storage, datum->storage, &earlier) &&
              assign_layout(r, buffer->offset, datum->offset) &&
              assign_cells(r, buffer->variables, datum);
  for (uint32_t axis = 0; fits && axis < datum->shape.rank; axis++)
    fits = assign_layout(r, buffer->strides[axis], datum->strides[axis]);
  return fits;
}

static bool assign_value(Reader *r, const Sym *sym, const Datum *datum) {
  if (datum->kind == TYPE_SCALAR || datum->kind == TYPE_TENSOR)
    return assign_cells(r, sym, datum);
  if (datum->kind == TYPE_BUFFER)
    return assign_buffer(r, buffer_of(r, sym), datum);
  if (type_kind_is_mutable(datum->kind)) {
    uint64_t earlier = 0;
    bool fits = assign_identity(r, sym_term(sym), datum, &earlier);
    if (earlier)
      return fits;
    sym = r->mc->heap.slots.at[map_get(&r->known, (uintptr_t)datum)].contents.held;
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
