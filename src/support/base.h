// The few definitions that every file uses.
#ifndef SUPPORT_BASE_H
#define SUPPORT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

static inline uint64_t min_u64(uint64_t a, uint64_t b) {
  return a < b ? a : b;
}
static inline uint64_t max_u64(uint64_t a, uint64_t b) {
  return a > b ? a : b;
}

// All ones or none. It stands in for a branch whose way no processor could predict.
static inline uint64_t mask_if(bool condition) {
  return -(uint64_t)condition;
}
static inline uint64_t pick_if(bool condition, uint64_t if_true, uint64_t if_false) {
  return if_false ^ ((if_true ^ if_false) & mask_if(condition));
}

#endif
