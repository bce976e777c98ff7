// The library that programs on MLIR's JIT call. It stands in for the few functions that they need
// of libmlir_c_runner_utils, which Debian's mlir-19-tools does not include.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// As MLIR lowers them. `extents` has the sizes, then the strides.
typedef struct Ranked {
  char *allocated, *aligned;
  int64_t offset;
  int64_t extents[];
} Ranked;

typedef struct Unranked {
  int64_t rank;
  Ranked *memref;
} Unranked;

// NOLINTBEGIN(bugprone-reserved-identifier): LLVM's code generator calls these names
void printI64(int64_t number);
void printU64(uint64_t number);
void printNewline(void);
void printOpen(void);
void printClose(void);
void memrefCopy(int64_t element_size, const Unranked *from, const Unranked *to);
float __truncsfbf2(float number);
float __truncdfbf2(double number);

void printI64(int64_t number) {
  printf("%" PRId64, number);
}

void printU64(uint64_t number) {
  printf("%" PRIu64, number);
}

void printNewline(void) {
  putchar('\n');
}

void printOpen(void) {
  fputs("( ", stdout);
}

// What a run has printed outlasts the death of a later one.
void printClose(void) {
  fputs(" )", stdout);
  fflush(stdout);
}

void memrefCopy(int64_t element_size, const Unranked *from, const Unranked *to) {
  int64_t rank = from->rank, count = 1;
  const Ranked *source = from->memref, *target = to->memref;
  for (int64_t axis = 0; axis < rank; axis++)
    count *= source->extents[axis];
  for (int64_t n = 0; n < count; n++) {
    int64_t read = source->offset, written = target->offset;
    for (int64_t axis = rank, rest = n; axis--; rest /= source->extents[axis]) {
      read += rest % source->extents[axis] * source->extents[rank + axis];
      written += rest % source->extents[axis] * target->extents[rank + axis];
    }
    memmove(target->aligned + written * element_size, source->aligned + read * element_size,
            (size_t)element_size);
  }
}

// A bf16 is returned in the low bits of the register of a float.
float __truncdfbf2(double number) {
  if (isfinite(number)) {
    int exponent;
    frexp(number, &exponent);
    double unit = ldexp(1, (exponent < -125 ? -125 : exponent) - 8);
    number = nearbyint(number / unit) * unit;
  }
  union {
    float number;
    uint32_t bits;
  } single = {isnan(number) ? NAN : (float)number};
  single.bits >>= 16;
  return single.number;
}

float __truncsfbf2(float number) {
  return __truncdfbf2(number);
}
// NOLINTEND(bugprone-reserved-identifier)
