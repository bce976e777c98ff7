// The values of constants and globals.
#include "harness/targets/mlir/read/reader.h"

#include <ctype.h>
#include <stdlib.h>

// A splat of more elements is read as a broadcast.
enum { MOST_SPLAT_CELLS = 1024 };

static _Noreturn void refuse_value(Reader *r) {
  mlir_refuse(r, " with this kind of value");
}

static uint64_t parse_cell(Reader *r, const char **at, Elem elem) {
  const char *start = *at += strspn(*at, "[](), ");
  char **end = (char **)at;
  uint64_t cell;
  if (mlir_starts_with(start, "true") || mlir_starts_with(start, "false")) {
    cell = cell_from_int(elem, *start == 't');
    *at += strspn(start, "truefals");
  } else if (!elem_is_float(elem)) {
    cell = cell_from_int(elem, (int64_t)strtoull(start, end, 10));
  } else if (mlir_starts_with(start, "0x")) {
    cell = strtoull(start, end, 16);
  } else {
    cell = cell_from_double(elem, elem == ELEM_F32 ? strtof(start, end) : strtod(start, end));
  }
  if (*at == start)
    refuse_value(r);
  if (mlir_starts_with(*at, " : ")) // the parts of a complex constant have types
    *at = mlir_skip_item(*at);
  return cell;
}

static uint64_t hex_digit(char digit) {
  return isdigit((unsigned char)digit) ? digit - '0' : (digit | ' ') - 'a' + 10;
}

static uint64_t hex_byte(const char *digits, size_t index) {
  return hex_digit(digits[2 * index]) << 4 | hex_digit(digits[2 * index + 1]);
}

// The elements' bytes, little-endian. Bools are packed, in the releases that do so.
static void parse_hex(Reader *r, const char *at, Elem elem, uint64_t *cells, uint32_t count) {
  const char *digits = at + strlen("\"0x");
  size_t size = strspn(digits, "0123456789ABCDEFabcdef") / 2, each = (elem_bits(elem) + 7) / 8;
  bool is_packed = elem == ELEM_BOOL && size == (count + 7) / 8;
  if (!is_packed && size != count * each)
    refuse_value(r);
  for (uint32_t i = 0; i < count; i++) {
    uint64_t bits = is_packed ? hex_byte(digits, i / 8) >> i % 8 : 0;
    for (size_t byte = 0; byte < each && !is_packed; byte++)
      bits |= hex_byte(digits, i * each + byte) << 8 * byte;
    cells[i] = elem_is_float(elem) ? bits : cell_from_int(elem, (int64_t)bits);
  }
}

// One number, or one complex pair, stands for all.
static void parse_dense(Reader *r, const char *at, Elem elem, uint64_t *cells, uint32_t count) {
  if (mlir_starts_with(at, "\"0x")) {
    parse_hex(r, at, elem, cells, count);
    return;
  }
  uint32_t written = *at == '[' ? count : *at == '(' ? 2 : 1;
  for (uint32_t i = 0; i < count; i++)
    cells[i] = i < written ? parse_cell(r, &at, elem) : cells[i - written];
}

static void parse_sparse(Reader *r, const char *at, Elem elem, Shape shape, uint64_t *cells) {
  const char *end = mlir_skip_item(at);
  IdVec places = {0};
  while (strspn(at, "[], ") < (size_t)(end - at)) {
    uint64_t place = 0, index = 0;
    for (uint32_t axis = 0; axis < shape.rank; axis++) {
      index = at < end ? parse_cell(r, &at, ELEM_I64) : index;
      place = place * shape.dims[axis] + index;
    }
    if (!shape.rank || place >= shape_cells(&shape))
      refuse_value(r);
    VEC_PUSH(r->arena, &places, place);
  }
  uint64_t *values = ARENA_ARRAY(r->arena, uint64_t, places.count);
  parse_dense(r, end + strspn(end, ", "), elem, values, places.count);
  for (uint32_t i = places.count; i--;)
    cells[places.at[i]] = values[i];
}

ValueId mlir_literal_or_splat(Reader *r, Word text, Elem elem, Shape shape) {
  bool is_sparse = mlir_starts_with(text.chars, "sparse<");
  bool is_dense = mlir_starts_with(text.chars, "dense<");
  const char *at = is_sparse || is_dense ? strchr(text.chars, '<') + 1 : text.chars;
  uint32_t count = shape_cells(&shape);
  if (!elem || count > MAX_ARRAY_CELLS)
    refuse_value(r);
  if (!is_sparse && count && !strchr("[(\"", *at))
    return emit_cell(r, elem, parse_cell(r, &at, elem));
  uint64_t *cells = ARENA_ZEROED(r->arena, uint64_t, count);
  if (is_sparse)
    parse_sparse(r, at, elem, shape, cells);
  else
    parse_dense(r, at, elem, cells, count);
  return build_const_cells(&r->b, type_shaped(&r->m->types, TYPE_TENSOR, elem, shape), cells);
}

ValueId mlir_literal(Reader *r, Word text, TypeId id) {
  const Type *type = ir_type(r->m, id);
  if (type->kind > TYPE_TENSOR || type->dynamic_count)
    refuse_value(r);
  ValueId x = mlir_literal_or_splat(r, text, type->elem, type->shape);
  if (value_type_id(r->m, x) == id)
    return x;
  if (type->cell_count > MOST_SPLAT_CELLS || type_of(r, x)->kind != TYPE_SCALAR)
    return emit_stretch(r, x, emit_static_sizes(r, &type->shape));
  return build_const(&r->b, id, ir_op(r->m, value_op(r->m, x))->attrs.cell);
}

void mlir_read_constant(Reader *r) {
  Word text = mlir_required(r, mlir_has(r, "values") ? "values" : "value");
  mlir_give(r, mlir_literal(r, text, mlir_result_type(r)->id));
}
