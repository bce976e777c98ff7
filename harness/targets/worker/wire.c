#include "harness/targets/worker/wire.h"

#include "harness/targets/worker/python.h"

void wire_add_leaves(Arena *arena, DatumVec *leaves, Datum *const *data, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (data[i]->kind == TYPE_TUPLE)
      wire_add_leaves(arena, leaves, data[i]->items, data[i]->item_count);
    else
      VEC_PUSH(arena, leaves, data[i]);
}

static bool share(const Datum *a, const Datum *b) {
  return a->kind == TYPE_BUFFER && b->kind == TYPE_BUFFER && a->storage == b->storage;
}

uint32_t wire_first_sharing(const DatumVec *leaves, uint32_t index) {
  uint32_t first = 0;
  while (first < index && !share(leaves->at[first], leaves->at[index]))
    first++;
  return first;
}

uint32_t wire_first_same(const DatumVec *leaves, uint32_t index) {
  const Datum *leaf = leaves->at[index];
  for (uint32_t i = 0; i < index; i++) {
    const Datum *other = leaves->at[i];
    if (share(leaf, other) && leaf->offset == other->offset &&
        shapes_equal(&leaf->shape, &other->shape) &&
        memcmp(leaf->strides, other->strides, leaf->shape.rank * sizeof *leaf->strides) == 0)
      return i;
  }
  return index;
}

uint32_t wire_storage_size(const DatumVec *leaves, uint32_t index) {
  const Datum *leaf = leaves->at[index];
  if (leaf->kind == TYPE_SCALAR)
    return 1;
  uint32_t size = datum_extent(leaf);
  for (uint32_t i = 0; i < leaves->count; i++)
    if (share(leaf, leaves->at[i]))
      size = (uint32_t)max_u64(size, datum_extent(leaves->at[i]));
  return size;
}

const char *wire_number_type(TypeKind kind, Elem elem) {
  if (kind != TYPE_SCALAR || !wire_is_number(elem))
    return NULL;
  return elem == ELEM_BOOL ? "bool" : elem == ELEM_I64 ? "int" : "float";
}

static json_t *storage(Arena *arena, const Datum *leaf, uint32_t size) {
  const uint64_t *cells = leaf->kind == TYPE_SCALAR ? &leaf->cell : leaf->cells;
  uint32_t width = elem_bytes(leaf->elem);
  // NumPy keeps the spare bits of a 4-bit integer clear.
  uint64_t mask = UINT64_MAX >> (64 - elem_bits(leaf->elem));
  char *digits = ARENA_ARRAY(arena, char, (size_t)2 * width * size), *at = digits;
  for (uint32_t i = 0; i < size; i++)
    for (uint32_t byte = 0; byte < width; byte++) {
      *at++ = "0123456789abcdef"[(cells[i] & mask) >> (8 * byte + 4) & 15];
      *at++ = "0123456789abcdef"[(cells[i] & mask) >> (8 * byte) & 15];
    }
  return json_stringn_nocheck(size ? digits : "", (size_t)(at - digits));
}

static json_t *numbers(const uint32_t *items, uint32_t count) {
  json_t *array = json_array();
  for (uint32_t i = 0; i < count; i++)
    json_array_append_new(array, json_integer(items[i]));
  return array;
}

static json_t *number(Arena *arena, const Datum *leaf) {
  if (leaf->elem != ELEM_F64)
    return leaf->elem == ELEM_BOOL ? json_boolean(leaf->cell) : json_integer((int64_t)leaf->cell);
  Text text = {.arena = arena};
  python_cell(&text, leaf->elem, leaf->cell);
  return json_stringn_nocheck(text.chars, text.length);
}

static json_t *argument(Arena *arena, const DatumVec *leaves, uint32_t index, bool with_numbers) {
  const Datum *leaf = leaves->at[index];
  bool is_scalar = leaf->kind == TYPE_SCALAR;
  if (is_scalar && with_numbers && wire_is_number(leaf->elem))
    return number(arena, leaf);
  uint32_t first = wire_first_sharing(leaves, index), same = wire_first_same(leaves, index);
  if (same < index)
    return numbers(&same, 1);
  uint32_t rank = is_scalar ? 0 : leaf->shape.rank;
  return json_pack("[soooi]", elem_name(leaf->elem),
                   first < index ? json_integer(first)
                                 : storage(arena, leaf, wire_storage_size(leaves, index)),
                   numbers(leaf->shape.dims, rank), numbers(leaf->strides, rank),
                   is_scalar ? 0 : (int)leaf->offset);
}

json_t *wire_input(Arena *arena, const DatumVec *leaves, bool with_numbers) {
  json_t *arguments = json_array();
  for (uint32_t i = 0; i < leaves->count; i++)
    json_array_append_new(arguments, argument(arena, leaves, i, with_numbers));
  return arguments;
}

void wire_start(WireReader *reader, Arena *arena, const char *run, bool with_numbers) {
  reader->arena = arena;
  reader->with_numbers = with_numbers;
  reader->source = (Source){"the run", run, strlen(run)};
  scan_start(&reader->scanner, &reader->source, &reader->diag);
}

static Shape read_shape(Scanner *s, const Shape *wanted) {
  Shape shape = {.rank = wanted->rank};
  scan_expect(s, '[');
  for (uint32_t axis = 0; axis < shape.rank; axis++) {
    if (axis)
      scan_expect(s, ',');
    shape.dims[axis] = (uint32_t)scan_count(s, MAX_ARRAY_CELLS, "a size");
    if (!dims_agree(shape.dims[axis], wanted->dims[axis]))
      scan_fail(s, s->at, "axis %u has size %u, and not %u", axis, shape.dims[axis],
                wanted->dims[axis]);
  }
  scan_expect(s, ']');
  if (shape_is_too_large(&shape))
    scan_fail(s, s->at, "the array has more than %d elements", MAX_ARRAY_CELLS);
  return shape;
}

void wire_decode(const char *digits, Elem elem, uint64_t *cells, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    uint64_t cell = 0;
    for (uint32_t bit = 0; bit < 8 * elem_bytes(elem); bit += 4, digits++)
      cell |= (uint64_t)(((*digits & 15) + 9 * (*digits >> 6 & 1)) & 15) << (bit ^ 4);
    cells[i] = elem_is_float(elem) ? cell
               : elem == ELEM_BOOL ? cell != 0
                                   : cell_from_int(elem, (int64_t)cell);
  }
}

static void read_hexadecimal(Scanner *s, Elem elem, uint64_t *cells, uint32_t count) {
  size_t length = (size_t)2 * elem_bytes(elem) * count;
  if (strspn(s->at, "0123456789abcdef") != length)
    scan_fail(s, s->at, "it does not have %u elements", count);
  wire_decode(s->at, elem, cells, count);
  s->at += length;
}

// Unlike cells_parse, it does not take one number for a whole array.
static void read_cells(Scanner *s, Elem elem, const Shape *shape, uint32_t axis, uint64_t **next) {
  if (axis == shape->rank) {
    *(*next)++ = cell_parse(s, elem);
    return;
  }
  scan_expect(s, '[');
  for (uint32_t i = 0; i < shape->dims[axis]; i++) {
    if (i)
      scan_expect(s, ',');
    read_cells(s, elem, shape, axis + 1, next);
  }
  scan_expect(s, ']');
}

static Datum *read_datum(WireReader *reader, const Module *m, TypeId id) {
  const Type *type = ir_type(m, id);
  if (type->kind == TYPE_TUPLE) {
    Datum *tuple = datum_compound(reader->arena, TYPE_TUPLE, type->member_count);
    for (uint32_t i = 0; i < type->member_count; i++)
      tuple->items[i] = read_datum(reader, m, type->members[i]);
    return tuple;
  }
  Scanner *s = &reader->scanner;
  const char *name = reader->with_numbers ? wire_number_type(type->kind, type->elem) : NULL;
  name = name ? name : elem_name(type->elem);
  if (!scan_accept_word(s, name))
    scan_fail_expected(s, name);
  uintptr_t identity = scan_integer(s, NULL);
  Shape shape = read_shape(s, &type->shape);
  bool is_scalar = type->kind == TYPE_SCALAR;
  Datum *datum = is_scalar ? datum_scalar(reader->arena, type->elem, 0)
                           : datum_array(reader->arena, type->kind, type->elem, &shape);
  if (type->kind == TYPE_BUFFER)
    datum->storage = (const void *)identity;
  uint64_t *cells = is_scalar ? &datum->cell : datum->cells;
  if (scan_accept(s, '='))
    read_hexadecimal(s, type->elem, cells, shape_cells(&shape));
  else
    read_cells(s, type->elem, &shape, 0, &cells);
  return datum;
}

Datum **wire_read(WireReader *reader, const Module *m, const TypeId *types, uint32_t count) {
  if (setjmp(reader->scanner.escape))
    return NULL;
  Datum **data = ARENA_ARRAY(reader->arena, Datum *, count);
  for (uint32_t i = 0; i < count; i++)
    data[i] = read_datum(reader, m, types[i]);
  return data;
}
