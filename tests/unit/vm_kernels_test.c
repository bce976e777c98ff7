// Every build of every kernel against the oracle, on the corners of each type.
#include "tests/unit/fixture.h"

#include "oracle/step.h"
#include "src/support/rng.h"
#include "src/vm/vm.h"

#include <float.h>
#include <math.h>

enum { MOST_SAMPLES = 64, MOST_PAIRS = MOST_SAMPLES * MOST_SAMPLES };

static uint32_t sample_cells(Elem elem, uint64_t *cells) {
  // 0x4040000000000001 lies just above a tie of bf16, by less than a double can hold.
  static const int64_t integers[] = {0,         1,         -1,        2,        7,
                                     8,         31,        32,        63,       64,
                                     127,       -128,      255,       257,      INT32_MIN,
                                     INT32_MAX, INT64_MIN, INT64_MAX, 16777217, 0x4040000000000001};
  static const double floats[] = {0.0,      -0.0,      1,      -1,         0.5,
                                  -1.5,     3,         127.5,  -129,       256,
                                  0x1p31,   -0x1p31,   0x1p32, 0x1p63,     -0x1p63,
                                  0x1p64,   FLT_MAX,   1e-40,  5e-324,     DBL_MAX,
                                  INFINITY, -INFINITY, NAN,    1.00390625, 1.00390625 + 1e-12,
                                  0x1p-133};
  uint32_t count = 0;
  for (size_t i = 0; !elem_is_float(elem) && i < COUNT_OF(integers); i++)
    cells[count++] = cell_from_int(elem, integers[i]);
  for (size_t i = 0; elem_is_float(elem) && i < COUNT_OF(floats); i++)
    cells[count++] = cell_from_double(elem, floats[i]);
  // An odd total leaves a remainder after the vectors.
  for (Rng rng = rng_seeded(elem); count < MOST_SAMPLES - 1;) {
    uint64_t bits = rng_next(&rng);
    cells[count++] =
        elem_is_float(elem) ? bits >> (64 - elem_bits(elem)) : cell_from_int(elem, (int64_t)bits);
  }
  return count;
}

static void check_kernel(const TypeTable *types, OpKind kind, Elem from, Elem to) {
  static uint64_t xs[MOST_PAIRS], ys[MOST_PAIRS], portable[MOST_PAIRS], narrow[MOST_PAIRS],
      wide[MOST_PAIRS], sparse[MOST_PAIRS];
  static Lane lanes[MOST_PAIRS];
  uint64_t cells[MOST_SAMPLES];
  bool is_binary = op_table[kind].rule == RULE_BINARY || op_table[kind].rule == RULE_COMPARE;
  uint32_t samples = sample_cells(from, cells), count = is_binary ? samples * samples : samples;
  for (uint32_t i = 0; i < count; i++) {
    xs[i] = cells[i % samples];
    ys[i] = cells[i / samples];
    lanes[i] = (Lane)(count - 1 - i);
  }
  KernelId kernel = kernel_for(kind, from, to);
  kernels_portable()->dense[kernel](portable, xs, ys, count);
  kernels_best(1)->dense[kernel](narrow, xs, ys, count);
  kernels_best(VM_MAX_LANES)->dense[kernel](wide, xs, ys, count);
  kernels_sparse[kernel](sparse, xs, ys, lanes, count);
  ArenaMark mark = arena_mark(&test_scratch);
  StepState state = {.arena = &test_scratch};
  for (uint32_t i = 0; i < count; i++) {
    Datum *operands[] = {datum_scalar(&test_scratch, from, xs[i]),
                         datum_scalar(&test_scratch, from, ys[i])};
    uint64_t expected = oracle_step(&state, &(Step){kind, &(Attrs){0}, type_get(types, to),
                                                    operands, 1 + is_binary})
                            ->cell;
    uint64_t actual[] = {kernels_cell[kernel](xs[i], ys[i]), portable[i], narrow[i], wide[i],
                         sparse[i]};
    for (size_t build = 0; build < COUNT_OF(actual); build++)
      if (!cells_same(to, expected, actual[build]))
        fail_msg("%s from %s to %s, build %zu: %#lx, %#lx gives %#lx, not %#lx",
                 op_table[kind].name, elem_name(from), elem_name(to), build, xs[i], ys[i],
                 actual[build], expected);
  }
  arena_release(&test_scratch, mark);
}

static void kernels_agree_with_the_oracle(void **state) {
  (void)state;
  const TypeTable *types = &module_new(&test_arena)->types;
  for (OpKind kind = 0; kind < (OpKind)OP_BASIC_COUNT; kind++)
    for (Elem from = ELEM_BOOL; from < (Elem)ELEM_BASIC_END; from++) {
      OpRule rule = op_table[kind].rule;
      if (!elem_in(from, op_table[kind].elems))
        continue;
      if (rule == RULE_UNARY || rule == RULE_BINARY || rule == RULE_COMPARE)
        check_kernel(types, kind, from, rule == RULE_COMPARE ? ELEM_BOOL : from);
      for (Elem to = ELEM_BOOL; rule == RULE_CONVERT && to < (Elem)ELEM_BASIC_END; to++)
        check_kernel(types, kind, from, to);
    }
}

static void a_sparse_kernel_leaves_other_lanes_alone(void **state) {
  (void)state;
  uint64_t cells[] = {10, 20, 30, 40};
  kernels_sparse[KERNEL_add_i64](cells, cells, cells, (Lane[]){3, 1}, 2);
  assert_memory_equal(cells, ((uint64_t[]){10, 40, 30, 80}), sizeof cells);
}

// Every length, so that each build's vectors end anywhere.
static void series_and_tests_agree_with_plain_loops(void **state) {
  (void)state;
  const Kernels *builds[] = {kernels_portable(), kernels_best(1), kernels_best(VM_MAX_LANES)};
  uint64_t cells[40], bounds[40];
  for (size_t build = 0; build < COUNT_OF(builds); build++)
    for (size_t count = 2; count < COUNT_OF(cells); count++) {
      const Kernels *k = builds[build];
      cells[count] = 99;
      k->series(cells, -3ULL, 3, count);
      k->series(bounds, 30, 0, count);
      assert_int_equal(cells[count], 99);
      assert_int_equal(k->count_passing(TEST_LESS, cells, bounds, count), min_u64(count, 11));
      assert_int_equal(k->count_passing(TEST_EQUAL, cells, bounds, count), count > 11);
      assert_int_equal(k->count_passing(TEST_NONZERO, cells, bounds, count), count - 1);
      for (size_t i = 0; i < count; i++) {
        assert_int_equal(cells[i], 3 * i - 3);
        assert_true(k->is_series(cells, 3, count));
        cells[i] ^= 1ULL << 63;
        assert_false(k->is_series(cells, 3, count));
        cells[i] ^= 1ULL << 63;
      }
    }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(kernels_agree_with_the_oracle),
      cmocka_unit_test(series_and_tests_agree_with_plain_loops),
      cmocka_unit_test(a_sparse_kernel_leaves_other_lanes_alone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
