// The dense kernels. Each build of them includes this once, with DENSE defined as the attributes of
// its functions and DENSE_NAME as its name.
#include "src/vm/cell_ops.h"
#include "src/vm/kernels.h"

#define VECTOR_LOOP _Pragma("omp simd")

#define KERNEL(name, type, result)                                                                 \
  DENSE static void dense_##name(uint64_t *out, const uint64_t *xs, const uint64_t *ys,            \
                                 size_t count) {                                                   \
    VECTOR_LOOP for (size_t i = 0; i < count; i++) {                                               \
      __attribute__((unused)) const Elem e = type;                                                 \
      __attribute__((unused)) uint64_t x = xs[i], y = ys[i];                                       \
      out[i] = (result);                                                                           \
    }                                                                                              \
  }
#include "src/vm/kernels.def"

// A cell of zeros is +0 in every type.
#define MATMUL(name, multiply_add)                                                                 \
  DENSE static void matmul_##name(uint64_t *out, const uint64_t *a, const uint64_t *b,             \
                                  size_t rows, size_t depth, size_t columns) {                     \
    memset(out, 0, rows *columns * sizeof *out);                                                   \
    for (size_t row = 0; row < rows; row++, out += columns)                                        \
      for (size_t k = 0; k < depth; k++) {                                                         \
        uint64_t x = a[row * depth + k];                                                           \
        VECTOR_LOOP for (size_t i = 0; i < columns; i++) {                                         \
          uint64_t sum = out[i], y = b[k * columns + i];                                           \
          out[i] = (multiply_add);                                                                 \
        }                                                                                          \
      }                                                                                            \
  }
#define INT_MATMUL(name, e) MATMUL(name, cell_wrap(e, sum + x * y))
#define FLOAT_MATMUL(name, e) MATMUL(name, CELL_ARITHMETIC(e, sum, +, CELL_ARITHMETIC(e, x, *, y)))
INT_MATMUL(i8, ELEM_I8)
INT_MATMUL(i32, ELEM_I32)
INT_MATMUL(i64, ELEM_I64)
FLOAT_MATMUL(bf16, ELEM_BF16)
FLOAT_MATMUL(f32, ELEM_F32)
FLOAT_MATMUL(f64, ELEM_F64)

DENSE static void dense_select(uint64_t *out, const uint64_t *condition, const uint64_t *x,
                               const uint64_t *y, size_t count) {
  VECTOR_LOOP for (size_t i = 0; i < count; i++) {
    out[i] = y[i] ^ ((x[i] ^ y[i]) & -condition[i]);
  }
}

DENSE static void dense_fill(uint64_t *out, uint64_t cell, size_t count) {
  VECTOR_LOOP for (size_t i = 0; i < count; i++) {
    out[i] = cell;
  }
}

static const Kernels dense_kernels = {
    .name = DENSE_NAME,
    .dense =
        {
#define KERNEL(name, type, result) dense_##name,
#include "src/vm/kernels.def"
        },
    .matmul = {[ELEM_I8] = matmul_i8, matmul_i32, matmul_i64, matmul_bf16, matmul_f32, matmul_f64},
    .select = dense_select,
    .fill = dense_fill,
};
