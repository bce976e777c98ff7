#include "oracle/smt/bytes.h"

Cell cell_bitcast(Terms *t, Cell cell, Elem to) {
  Elem from = term_elem(t, cell.value);
  if (elem_is_float(to) && cell.storage)
    cell = (Cell){cell.value, cell.poison, term_or(t, cell.unknown, cell_is_address(t, cell)), 0};
  if (elem_is_float(from) && from != to)
    cell.unknown = term_or(t, cell.unknown, term_is_nan(t, cell.value));
  cell.value = term_convert(t, elem_is_float(from) || elem_is_float(to) ? OP_BITCAST : OP_CONVERT,
                            to, cell.value);
  return cell;
}

// A byte as an i8.
static Cell byte_value(Terms *t, Contents byte) {
  Elem elem = term_elem(t, byte.cell.value), whole = elem_int_of(8 * elem_bytes(elem));
  Cell cell = elem_is_float(elem) ? cell_bitcast(t, byte.cell, whole) : byte.cell;
  cell.value = term_convert(t, OP_CONVERT, whole, cell.value);
  if (byte.byte)
    cell.value = term_op(t, OP_USHR, cell.value, term_const(t, whole, 8 * (uint64_t)byte.byte));
  cell.value = term_convert(t, OP_CONVERT, ELEM_I8, cell.value);
  cell.unknown = term_or(t, cell.unknown, cell_is_address(t, cell));
  cell.storage = 0;
  return cell;
}

static bool are_one_element(Terms *t, const Contents *bytes, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (bytes[i].byte != i || memcmp(&bytes[i].cell, &bytes[0].cell, sizeof(Cell)) != 0)
      return false;
  return elem_bytes(term_elem(t, bytes[0].cell.value)) == count;
}

Cell bytes_join(Terms *t, const Contents *bytes, Elem elem) {
  uint32_t count = elem_bytes(elem);
  Elem whole = elem_int_of(8 * count);
  if (are_one_element(t, bytes, count) &&
      elem_bits(term_elem(t, bytes[0].cell.value)) == elem_bits(elem))
    return cell_bitcast(t, bytes[0].cell, elem);
  Cell joined = cell_of(term_const(t, whole, 0));
  for (uint32_t i = 0; i < count; i++) {
    if (bytes[i].cell.poison == TERM_TRUE)
      return cell_poison(t, elem);
    const Cell byte = byte_value(t, bytes[i]);
    TermId bits = term_convert(t, OP_UCONVERT, whole, byte.value);
    bits = term_op(t, OP_SHL, bits, term_const(t, whole, 8 * (uint64_t)i));
    joined.value = term_op(t, OP_OR, joined.value, bits);
    joined.poison = term_or(t, joined.poison, byte.poison);
    joined.unknown = term_or(t, joined.unknown, byte.unknown);
  }
  if (elem_is_float(elem))
    return cell_bitcast(t, joined, elem);
  if (elem == ELEM_BOOL)
    joined.value = term_convert(t, OP_CONVERT, ELEM_I1, joined.value);
  joined.value = term_convert(t, OP_CONVERT, elem, joined.value);
  return joined;
}

Contents bytes_select(Terms *t, TermId condition, Contents x, Contents y) {
  bool are_alike = x.byte == y.byte && term_elem(t, x.cell.value) == term_elem(t, y.cell.value);
  if (are_alike || x.cell.poison == TERM_TRUE || y.cell.poison == TERM_TRUE)
    return (Contents){cell_select(t, condition, x.cell, y.cell),
                      x.cell.poison == TERM_TRUE ? y.byte : x.byte, NULL};
  const Cell first = byte_value(t, x);
  return (Contents){.cell = cell_select(t, condition, first, byte_value(t, y))};
}
