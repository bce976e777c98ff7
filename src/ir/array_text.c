#include "src/ir/array_text.h"

void element_print(Text *out, Elem elem, uint64_t cell, Mark mark) {
  const Bound *bound = mark_bound(mark);
  if (bound) {
    cell_print(out, ELEM_F64, cell_from_double(ELEM_F64, bound->centre));
    // A little more, so that its three digits are rounded up.
    text_printf(out, "+-%.3g", bound->radius * 1.005);
  } else if (mark == MARK_NONE || mark & MARK_SPAN) {
    cell_print(out, elem, cell);
  } else {
    text_add(out, mark == MARK_POISON ? "poison" : "unknown");
  }
}

static void print_axis(Text *out, const Datum *array, uint32_t axis, uint32_t index) {
  if (axis == array->shape.rank) {
    element_print(out, array->elem, array->cells[index], array->marks ? array->marks[index] : 0);
    return;
  }
  text_add_char(out, '[');
  for (uint32_t i = 0; i < array->shape.dims[axis]; i++) {
    if (i)
      text_add(out, ", ");
    print_axis(out, array, axis + 1, index + i * array->strides[axis]);
  }
  text_add_char(out, ']');
}

void array_print(Text *out, const Datum *array) {
  print_axis(out, array, 0, array->offset);
}

void cells_print(Text *out, Elem elem, const Shape *shape, const uint64_t *cells) {
  Datum array = {.kind = TYPE_TENSOR, .elem = elem, .cells = (uint64_t *)cells, .shape = *shape};
  shape_row_major_strides(shape, array.strides);
  array_print(out, &array);
}

static void print_list(Text *out, const char *opening, const uint32_t *numbers, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    text_printf(out, "%s%u", i ? ", " : opening, numbers[i]);
  text_add_char(out, ']');
}

void array_print_header(Text *out, const Datum *array, bool with_geometry) {
  const Shape *shape = &array->shape;
  if (!shape_cells(shape)) {
    print_list(out, "{shape=[", shape->dims, shape->rank);
    text_add(out, "} ");
    return;
  }
  uint32_t row_major[MAX_RANK];
  shape_row_major_strides(shape, row_major);
  bool strided = memcmp(row_major, array->strides, shape->rank * sizeof *row_major) != 0;
  if (!with_geometry || (!strided && !array->offset))
    return;
  text_printf(out, "{offset=%u", array->offset);
  if (strided)
    print_list(out, " strides=[", array->strides, shape->rank);
  text_add(out, "} ");
}

typedef struct Filling {
  Scanner *s;
  Elem elem;
  const Shape *shape;
  uint64_t *cells;
  Mark *marks; // NULL where there may be none
  Arena *arena;
  uint32_t filled;
} Filling;

static Mark parse_marked(Filling *f, uint64_t *cell) {
  Scanner *s = f->s;
  *cell = 0;
  if (scan_accept_word(s, "poison"))
    return MARK_POISON;
  if (scan_accept_word(s, "unknown"))
    return MARK_UNKNOWN;
  if (!elem_is_float(f->elem) || !memmem(s->at, strcspn(s->at, ",]) \t\n"), "+-", 2)) {
    *cell = cell_parse(s, f->elem);
    return MARK_NONE;
  }
  Bound *bound = ARENA_ARRAY(f->arena, Bound, 1);
  bound->centre = cell_to_double(ELEM_F64, cell_parse(s, ELEM_F64));
  scan_accept_symbol(s, "+-");
  bound->radius = cell_to_double(ELEM_F64, cell_parse(s, ELEM_F64));
  *cell = cell_from_double(f->elem, bound->centre);
  return (uintptr_t)bound;
}

static void parse_axis(Filling *f, uint32_t axis) {
  Scanner *s = f->s;
  if (axis == f->shape->rank) {
    if (f->marks)
      f->marks[f->filled] = parse_marked(f, &f->cells[f->filled]);
    else
      f->cells[f->filled] = cell_parse(s, f->elem);
    f->filled++;
    return;
  }
  uint32_t dim = f->shape->dims[axis];
  scan_expect(s, '[');
  for (uint32_t i = 0; i < dim; i++) {
    if (scan_peek(s) == ']')
      scan_fail(s, s->at, "this axis needs %u elements, and has %u", dim, i);
    if (i)
      scan_expect(s, ',');
    parse_axis(f, axis + 1);
  }
  if (scan_peek(s) == ',')
    scan_fail(s, s->at, "this axis has only %u elements", dim);
  scan_expect(s, ']');
}

static void parse_cells(Filling *f) {
  if (scan_peek(f->s) == '[') {
    parse_axis(f, 0);
    return;
  }
  uint64_t cell;
  Mark mark = MARK_NONE;
  parse_axis(&(Filling){f->s, f->elem, &(Shape){0}, &cell, f->marks ? &mark : NULL, f->arena, 0},
             0);
  for (uint32_t i = 0, count = shape_cells(f->shape); i < count; i++) {
    f->cells[i] = cell;
    if (f->marks)
      f->marks[i] = mark;
  }
}

void cells_parse(Scanner *s, Elem elem, const Shape *shape, uint64_t *cells) {
  parse_cells(&(Filling){.s = s, .elem = elem, .shape = shape, .cells = cells});
}

// The number of items in the list that opens at this bracket.
static uint32_t count_items(const char *at) {
  at += 1 + strspn(at + 1, " \t");
  uint32_t count = *at != ']';
  for (uint32_t depth = 1; depth && *at && *at != '\n'; at++) {
    depth += (*at == '[') - (*at == ']');
    count += depth == 1 && *at == ',';
  }
  return count;
}

// Takes each dynamic size from the first list at its depth.
static void measure_brackets(Scanner *s, Shape *shape) {
  scan_peek(s);
  const char *at = s->at;
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    if (shape->dims[axis] == DIM_DYNAMIC && *at != '[')
      scan_fail(s, s->at, "the size of axis %u is not shown; give it in {shape=[...]}", axis);
    if (shape->dims[axis] == DIM_DYNAMIC)
      shape->dims[axis] = count_items(at);
    if (*at == '[')
      at += 1 + strspn(at + 1, " \t");
  }
}

static void parse_per_axis(Scanner *s, uint32_t rank, const char *what, uint32_t *numbers) {
  scan_expect(s, '[');
  for (uint32_t axis = 0; axis < rank; axis++) {
    if (axis)
      scan_expect(s, ',');
    numbers[axis] = (uint32_t)scan_count(s, MAX_ARRAY_CELLS, what);
  }
  scan_expect(s, ']');
}

typedef struct Header {
  Shape shape;
  uint32_t offset, strides[MAX_RANK];
  bool has_offset, has_strides;
} Header;

static void parse_header(Scanner *s, bool with_geometry, Header *header) {
  while (!scan_accept(s, '}')) {
    Word name = scan_word(s);
    bool is_offset = word_is(name, "offset"), is_strides = word_is(name, "strides");
    if (!word_is(name, "shape") && !(with_geometry && (is_offset || is_strides)))
      scan_fail(s, name.chars, "expected %sshape= or '}'",
                with_geometry ? "offset=, strides=, " : "");
    scan_expect(s, '=');
    if (is_offset)
      header->offset = (uint32_t)scan_count(s, MAX_ARRAY_CELLS, "an offset");
    else
      parse_per_axis(s, header->shape.rank, is_strides ? "a stride" : "a size",
                     is_strides ? header->strides : header->shape.dims);
    header->has_offset |= is_offset;
    header->has_strides |= is_strides;
    scan_accept(s, ',');
  }
}

Datum *array_parse(Scanner *s, Arena *arena, const Type *type, bool is_input, bool *has_geometry) {
  Header header = {.shape = type->shape};
  scan_peek(s);
  const char *start = s->at;
  if (type->kind != TYPE_SCALAR && scan_accept(s, '{'))
    parse_header(s, is_input && type->kind == TYPE_BUFFER, &header);
  if (type->dynamic_count)
    measure_brackets(s, &header.shape);
  if (!shapes_agree(&header.shape, &type->shape))
    scan_fail(s, start, "this shape does not fit the type");
  if (shape_is_too_large(&header.shape))
    scan_fail(s, start, "this array is past the limit of %d elements", MAX_ARRAY_CELLS);
  *has_geometry = header.has_offset || header.has_strides;
  Filling f = {.s = s, .elem = type->elem, .shape = &header.shape, .arena = arena};
  if (type->kind == TYPE_SCALAR) {
    uint64_t cell = 0;
    Mark mark = is_input ? MARK_NONE : parse_marked(&f, &cell);
    Datum *scalar = datum_scalar(arena, type->elem, is_input ? cell_parse(s, type->elem) : cell);
    scalar->mark = mark;
    return scalar;
  }
  Datum *array = datum_array(arena, type->kind, type->elem, &header.shape);
  f.cells = array->cells;
  f.marks = array->marks = is_input ? NULL : ARENA_ARRAY(arena, Mark, shape_cells(&header.shape));
  parse_cells(&f);
  array->offset = header.offset;
  if (header.has_strides)
    memcpy(array->strides, header.strides, sizeof header.strides);
  if (datum_extent(array) > MAX_ARRAY_CELLS)
    scan_fail(s, start, "this storage is past the limit of %d elements", MAX_ARRAY_CELLS);
  return array;
}
