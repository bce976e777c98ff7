// The dense kernels. Each build of them includes this once, with DENSE defined as the attributes of
// its functions, DENSE_NAME as its name, and DENSE_CELLS as the cells in one of its vectors.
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

// The upper half of an f32's cell is +0, and these ops keep it so. Taking each cell as two floats
// therefore saves packing and unpacking them.
typedef float __attribute__((may_alias)) HalfCell;
#define ON_HALVES(name, operator)                                                                  \
  DENSE static void halves_##name(uint64_t *out, const uint64_t *x, const uint64_t *y,             \
                                  size_t count) {                                                  \
    VECTOR_LOOP for (size_t i = 0; i < 2 * count; i++) {                                           \
      ((HalfCell *)out)[i] = ((const HalfCell *)x)[i] operator((const HalfCell *)y)[i];            \
    }                                                                                              \
  }
ON_HALVES(add_f32, +)
ON_HALVES(sub_f32, -)
ON_HALVES(mul_f32, *)

// A cell of zeros is +0 in every type. Rows that are too short for vectors keep each sum in a
// register instead.
enum { SHORT_ROW = 8 };
#define MATMUL(name, multiply_add)                                                                 \
  DENSE static void matmul_##name(uint64_t *out, const uint64_t *a, const uint64_t *b,             \
                                  const MatmulSizes *sizes) {                                      \
    size_t rows = sizes->rows, depth = sizes->depth, columns = sizes->columns;                     \
    for (size_t left = sizes->count; left > 0; left--, b += depth * columns)                       \
      for (size_t row = 0; row < rows; row++, a += depth, out += columns) {                        \
        for (size_t i = 0; columns < SHORT_ROW && i < columns; i++) {                              \
          uint64_t sum = 0;                                                                        \
          for (size_t k = 0; k < depth; k++) {                                                     \
            uint64_t x = a[k], y = b[k * columns + i];                                             \
            sum = (multiply_add);                                                                  \
          }                                                                                        \
          out[i] = sum;                                                                            \
        }                                                                                          \
        for (size_t k = 0; columns >= SHORT_ROW && k < depth; k++) {                               \
          uint64_t x = a[k], kept = k ? UINT64_MAX : 0;                                            \
          VECTOR_LOOP for (size_t i = 0; i < columns; i++) {                                       \
            uint64_t sum = out[i] & kept, y = b[k * columns + i];                                  \
            out[i] = (multiply_add);                                                               \
          }                                                                                        \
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

// The compiler makes slow code of `omp simd` loops that count or reduce, so these have vectors of
// their own.
typedef int64_t Cells __attribute__((vector_size(DENSE_CELLS * 8), aligned(8), may_alias));
typedef uint64_t UnsignedCells __attribute__((vector_size(DENSE_CELLS * 8), aligned(8), may_alias));
#define VECTOR_AT(cells) (*(Cells *)(cells))
#define UNSIGNED_AT(cells) (*(UnsignedCells *)(cells))

static const uint64_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};

DENSE static void dense_series(uint64_t *out, uint64_t first, uint64_t step, size_t count) {
  size_t i = 0;
  if (count >= DENSE_CELLS)
    for (UnsignedCells next = UNSIGNED_AT(numbers) * step + first; i + DENSE_CELLS <= count;
         i += DENSE_CELLS, next += step * DENSE_CELLS)
      UNSIGNED_AT(out + i) = next;
  for (; i < count; i++)
    out[i] = first + i * step;
}

DENSE static bool dense_is_series(const uint64_t *cells, uint64_t step, size_t count) {
  uint64_t differences = 0;
  size_t i = 0;
  if (count >= DENSE_CELLS) {
    UnsignedCells differing = {0};
    for (UnsignedCells next = UNSIGNED_AT(numbers) * step + *cells; i + DENSE_CELLS <= count;
         i += DENSE_CELLS, next += step * DENSE_CELLS)
      differing |= UNSIGNED_AT(cells + i) ^ next;
    for (size_t k = 0; k < DENSE_CELLS; k++)
      differences |= differing[k];
  }
  for (; i < count; i++)
    differences |= cells[i] ^ (*cells + i * step);
  return !differences;
}

DENSE static size_t dense_count_passing(Test test, const uint64_t *x, const uint64_t *y,
                                        size_t count) {
  Cells passes = {0}; // a comparison that holds gives -1
  size_t whole = count - count % DENSE_CELLS, passing = 0;
  if (test == TEST_LESS)
    for (size_t i = 0; i < whole; i += DENSE_CELLS)
      passes -= VECTOR_AT(x + i) < VECTOR_AT(y + i);
  else if (test == TEST_EQUAL)
    for (size_t i = 0; i < whole; i += DENSE_CELLS)
      passes -= VECTOR_AT(x + i) == VECTOR_AT(y + i);
  else
    for (size_t i = 0; i < whole; i += DENSE_CELLS)
      passes -= VECTOR_AT(x + i) != 0;
  for (size_t k = 0; k < DENSE_CELLS; k++)
    passing += (size_t)passes[k];
  for (size_t i = whole; i < count; i++)
    passing += kernel_test(test, x, y, i);
  return passing;
}

static const Kernels dense_kernels = {
    .name = DENSE_NAME,
    .dense =
        {
#define KERNEL(name, type, result)                                                                 \
  KERNEL_##name == KERNEL_add_f32   ? halves_add_f32                                               \
  : KERNEL_##name == KERNEL_sub_f32 ? halves_sub_f32                                               \
  : KERNEL_##name == KERNEL_mul_f32 ? halves_mul_f32                                               \
                                    : dense_##name,
#include "src/vm/kernels.def"
        },
    .matmul = {[ELEM_I8] = matmul_i8, matmul_i32, matmul_i64, matmul_bf16, matmul_f32, matmul_f64},
    .select = dense_select,
    .series = dense_series,
    .is_series = dense_is_series,
    .count_passing = dense_count_passing,
};
