// Storage seen as little-endian bytes. Each byte has the mark of the element that it belongs to.
#include "oracle/arrays.h"
#include "oracle/marks.h"
#include "oracle/memory.h"

// The mark that an element's bytes have when they are taken for something else.
static Mark mark_of_bits(Elem elem, Slot element) {
  bool is_nan = elem_is_float(elem) && isnan(float_value(elem, element.cell));
  return is_nan && element.mark != MARK_POISON ? MARK_UNKNOWN : element.mark;
}

// The mark of an element whose parts have these marks.
static Mark mixed(Mark a, Mark b) {
  if (a == b)
    return a;
  a = mark_of_integer(a);
  b = mark_of_integer(b);
  return a == MARK_POISON || b == MARK_POISON     ? MARK_POISON
         : a == MARK_UNKNOWN || b == MARK_UNKNOWN ? MARK_UNKNOWN
                                                  : a | b;
}

Slot storage_read_bytes(const Storage *storage, uint32_t offset, Elem elem) {
  uint32_t cell_size = elem_bytes(storage->elem);
  if (elem == storage->elem && offset % cell_size == 0)
    return row_get(storage->row, offset / cell_size);
  uint64_t bits = 0;
  Mark mark = MARK_NONE;
  for (uint32_t i = 0; i < elem_bytes(elem); i++) {
    uint32_t cell = (offset + i) / cell_size, byte = (offset + i) % cell_size;
    Slot part = row_get(storage->row, cell);
    if (part.mark == MARK_POISON && storage->written_bytes &&
        storage->written_bytes[cell] >> byte & 1)
      part.mark = MARK_NONE;
    bits |= (part.cell >> 8 * byte & 0xff) << 8 * i;
    mark = i ? mixed(mark, mark_of_bits(storage->elem, part)) : mark_of_bits(storage->elem, part);
  }
  uint64_t cell = oracle_bitcast(elem, bits);
  // What is known of a float holds again only if it is read back as it was written.
  return (Slot){.cell = cell,
                .mark = mark_describes(mark, elem, cell) ? mark : mark_of_integer(mark)};
}

// The mark of a cell after a write of the bytes in `written`.
static Mark mark_after_write(Arena *arena, Storage *storage, uint32_t cell, uint32_t written,
                             Mark mark) {
  uint32_t all = (1U << elem_bytes(storage->elem)) - 1;
  Mark old = mark_of_bits(storage->elem, row_get(storage->row, cell));
  if (written != all && old != MARK_POISON)
    return mixed(mark_of_integer(old), mark_of_integer(mark));
  if (written != all && mark == MARK_NONE) {
    if (!storage->written_bytes)
      storage->written_bytes = ARENA_ZEROED(arena, uint8_t, storage->count);
    written = storage->written_bytes[cell] |= written;
  }
  if (written != all)
    return MARK_POISON;
  if (storage->written_bytes)
    storage->written_bytes[cell] = 0;
  return elem_is_float(storage->elem) ? mark_of_integer(mark) : mark;
}

void storage_write_bytes(Arena *arena, Storage *storage, uint32_t offset, Elem elem, Slot element) {
  uint32_t cell_size = elem_bytes(storage->elem), size = elem_bytes(elem);
  if (elem == storage->elem && offset % cell_size == 0) {
    row_set(storage->row, offset / cell_size, element);
    return;
  }
  for (uint32_t i = 0; i < size;) {
    uint32_t cell = (offset + i) / cell_size, written = 0;
    uint64_t bits = storage->row.cells[cell];
    for (uint32_t byte = (offset + i) % cell_size; byte < cell_size && i < size; byte++, i++) {
      bits = (bits & ~((uint64_t)0xff << 8 * byte)) | (element.cell >> 8 * i & 0xff) << 8 * byte;
      written |= 1U << byte;
    }
    Mark mark = mark_after_write(arena, storage, cell, written, mark_of_bits(elem, element));
    row_set(storage->row, cell, (Slot){.cell = oracle_bitcast(storage->elem, bits), .mark = mark});
  }
}
