// AFL++'s map of coverage, which only its own entry has.
#ifndef ENGINES_AFL_MAP_H
#define ENGINES_AFL_MAP_H

#include <stdbool.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier): AFL++'s runtime has these names
extern uint8_t *__afl_area_ptr __attribute__((weak));
extern uint32_t __afl_map_size __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier)

// The pointer does not tell, since every sanitized build has one: see check/sanitizer.c.
static inline bool afl_has_map(void) {
  return &__afl_map_size;
}

#endif
