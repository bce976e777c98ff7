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
void __wrap___sanitizer_cov_trace_const_cmp8(uint64_t constant, uint64_t value);
void __wrap___sanitizer_cov_trace_const_cmp4(uint32_t constant, uint32_t value);

void __wrap___sanitizer_cov_trace_const_cmp8(uint64_t constant, uint64_t value) {
  (void)value;
  note(constant);
}

void __wrap___sanitizer_cov_trace_const_cmp4(uint32_t constant, uint32_t value) {
  (void)value;
  note((uint64_t)(int64_t)(int32_t)constant);
}
// NOLINTEND(bugprone-reserved-identifier)
