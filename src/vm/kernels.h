// The loops that compute element-wise ops, over the lanes of a scalar or the cells of an array.
// A unary kernel ignores y, which must still be readable. `out` may be x or y.
#ifndef VM_KERNELS_H
#define VM_KERNELS_H

#include "src/ir/ops.h"

typedef uint16_t Lane;

typedef enum KernelId {
#define KERNEL(name, type, result) KERNEL_##name,
#include "src/vm/kernels.def"
  KERNEL_COUNT
} KernelId;

typedef uint64_t CellKernel(uint64_t x, uint64_t y);
// For the listed lanes only.
typedef void SparseKernel(uint64_t *out, const uint64_t *x, const uint64_t *y, const Lane *lanes,
                          size_t count);
// For `count` cells in a row, with vector instructions.
typedef void DenseKernel(uint64_t *out, const uint64_t *x, const uint64_t *y, size_t count);

typedef struct MatmulSizes {
  size_t count, rows, depth, columns;
} MatmulSizes;
// For `count` pairs of matrices, each of which follows the one before it.
typedef void MatmulKernel(uint64_t *out, const uint64_t *a, const uint64_t *b,
                          const MatmulSizes *sizes);

// What a branch tests: x != 0, x == y or x < y. So a comparison before it needs no loop of its own.
typedef enum Test { TEST_NONZERO, TEST_EQUAL, TEST_LESS } Test;

static inline bool kernel_test(Test test, const uint64_t *x, const uint64_t *y, size_t at) {
  if (test == TEST_LESS)
    return (int64_t)x[at] < (int64_t)y[at];
  return test == TEST_EQUAL ? x[at] == y[at] : x[at] != 0;
}

// The dense kernels, as built for one instruction set.
typedef struct Kernels {
  const char *name;
  DenseKernel *dense[KERNEL_COUNT];
  MatmulKernel *matmul[ELEM_BASIC_END];
  void (*select)(uint64_t *out, const uint64_t *condition, const uint64_t *x, const uint64_t *y,
                 size_t count);
  // In a series, each cell is the one before it plus `step`.
  void (*series)(uint64_t *out, uint64_t first, uint64_t step, size_t count);
  bool (*is_series)(const uint64_t *cells, uint64_t step, size_t count);
  size_t (*count_passing)(Test test, const uint64_t *x, const uint64_t *y, size_t count);
} Kernels;

extern CellKernel *const kernels_cell[KERNEL_COUNT];
extern SparseKernel *const kernels_sparse[KERNEL_COUNT];
const Kernels *kernels_portable(void);
// Each is NULL unless this processor has those instructions.
const Kernels *kernels_avx2(void);
const Kernels *kernels_avx512(void);

// The fastest for that many lanes. Vectors that are seldom filled only get in the way.
static inline const Kernels *kernels_best(uint32_t lanes) {
  const Kernels *best = lanes >= 32 ? kernels_avx512() : NULL;
  best = best ? best : kernels_avx2();
  return best ? best : kernels_portable();
}

// The kernel of an element-wise op other than const and select, by the element types of its first
// operand and its result.
KernelId kernel_for(OpKind kind, Elem operand, Elem result);

#endif
