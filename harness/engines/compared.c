// Collects the constants that instrumented code compares with, as hints for the mutator. The linker
// sends the compiler's comparison hooks here (--wrap). libFuzzer's own table would not help: it
// looks for the other operand among the input's bytes, and ours is text.
#include "harness/engines/entry.h"

enum { MOST_CONSTANTS = 512, SLOTS = 4096, SMALL = 300 };

static uint64_t constants[MOST_CONSTANTS], slots[SLOTS];
static uint32_t constant_count;

const uint64_t *compared_constants(uint32_t *count) {
  *count = constant_count;
  return constants;
}

static void note(uint64_t constant) {
  if (constant + SMALL < 2 * SMALL || constant_count == MOST_CONSTANTS)
    return;
  uint64_t slot = constant * 0x9e3779b97f4a7c15ULL >> 52;
  while (slots[slot] && slots[slot] != constant)
    slot = (slot + 1) % SLOTS;
  if (!slots[slot])
    constants[constant_count++] = slots[slot] = constant;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names
#define HOOK(name, First, Second, action)                                                          \
  void __wrap___sanitizer_cov_trace_##name(First first, Second second);                            \
  void __wrap___sanitizer_cov_trace_##name(First first, Second second) {                           \
    (void)first, (void)second;                                                                     \
    action;                                                                                        \
  }

HOOK(const_cmp8, uint64_t, uint64_t, note(first))
HOOK(const_cmp4, uint32_t, uint32_t, note((uint64_t)(int64_t)(int32_t)first))
// libFuzzer's own versions of the others would take half the time, to fill that table.
HOOK(const_cmp2, uint16_t, uint16_t, )
HOOK(const_cmp1, uint8_t, uint8_t, )
HOOK(cmp8, uint64_t, uint64_t, )
HOOK(cmp4, uint32_t, uint32_t, )
HOOK(cmp2, uint16_t, uint16_t, )
HOOK(cmp1, uint8_t, uint8_t, )
HOOK(switch, uint64_t, const uint64_t *, )
// NOLINTEND(bugprone-reserved-identifier)
