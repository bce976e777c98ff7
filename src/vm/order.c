// Inputs that are alike tend to take the same paths, and neighbouring lanes can do so in step. So
// lanes get their inputs in the order of their first few scalar arguments.
#include "src/vm/schedule.h"

enum { MOST_KEYS = 4 };

typedef struct Ranked {
  uint64_t key;
  uint32_t input;
} Ranked;

// One stable round of a radix sort.
static void sort_by_byte(const Ranked *from, Ranked *to, uint32_t count, uint32_t shift) {
  uint32_t starts[UINT8_MAX + 2] = {0};
  for (uint32_t i = 0; i < count; i++)
    starts[(uint8_t)(from[i].key >> shift) + 1]++;
  for (uint32_t byte = 1; byte <= UINT8_MAX; byte++)
    starts[byte] += starts[byte - 1];
  for (uint32_t i = 0; i < count; i++)
    to[starts[(uint8_t)(from[i].key >> shift)]++] = from[i];
}

// Gives the items in the order of their keys, in one of the two arrays.
static const Ranked *sort_by_key(Ranked *items, Ranked *spare, uint32_t count) {
  uint64_t varying = 0;
  for (uint32_t i = 0; i < count; i++)
    varying |= items[i].key ^ items[0].key;
  for (uint32_t shift = 0; shift < 64; shift += 8)
    if ((uint8_t)(varying >> shift)) {
      Ranked *sorted = spare;
      sort_by_byte(items, sorted, count, shift);
      spare = items;
      items = sorted;
    }
  return items;
}

// Sorts by the first of the arguments, and then by the others where enough inputs are still equal
// to part into ranges.
static void sort_inputs(Arena *scratch, const Input *inputs, uint32_t *order, uint32_t count,
                        const uint32_t *arguments, uint32_t argument_count) {
  if (!argument_count || count <= LEAST_RANGE)
    return;
  ArenaMark mark = arena_mark(scratch);
  Ranked *items = ARENA_ARRAY(scratch, Ranked, 2 * (size_t)count);
  for (uint32_t i = 0; i < count; i++)
    items[i] = (Ranked){inputs[order[i]].arguments[*arguments]->cell ^ 1ULL << 63, order[i]};
  const Ranked *sorted = sort_by_key(items, items + count, count);
  for (uint32_t i = 0, first = 0; i < count; i++) {
    order[i] = sorted[i].input;
    if (i + 1 < count && sorted[i + 1].key == sorted[i].key)
      continue;
    sort_inputs(scratch, inputs, order + first, i + 1 - first, arguments + 1, argument_count - 1);
    first = i + 1;
  }
  arena_release(scratch, mark);
}

const uint32_t *vm_order_inputs(Arena *arena, Arena *scratch, const Input *inputs, uint32_t count) {
  uint32_t *order = ARENA_ARRAY(arena, uint32_t, count), keys[MOST_KEYS], key_count = 0;
  for (uint32_t i = 0; i < count; i++)
    order[i] = i;
  for (uint32_t i = 0; count > LEAST_RANGE && i < inputs->argument_count; i++)
    if (inputs->arguments[i]->kind == TYPE_SCALAR && key_count < MOST_KEYS)
      keys[key_count++] = i;
  sort_inputs(scratch, inputs, order, count, keys, key_count);
  return order;
}
