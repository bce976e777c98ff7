// The oracle's floats against MPFR: its roundings are right, and its bounds hold whichever legal
// evaluation is drawn.
#include "oracle/arithmetic.h"
#include "oracle/oracle.h"
#include "src/ir/build.h"
#include "src/ir/edit.h"
#include "src/ir/print.h"
#include "src/support/rng.h"
#include "tests/unit/fixture.h"

#include <mpfr.h>
#include <stdlib.h>

enum { EXACT_DIGITS = 256, MOST_NODES = 14, MOST_TERMS = 9, LEAVES = 4, EVALUATIONS = 12 };

static const Elem float_types[] = {ELEM_F32,  ELEM_F64,      ELEM_F16,
                                   ELEM_BF16, ELEM_F8E4M3FN, ELEM_F8E5M2};

// Rounds as IEEE says for a type with infinities, denormals included.
static void round_to(mpfr_t x, Elem elem, uint32_t more_digits) {
  if (!mpfr_regular_p(x))
    return;
  mpfr_exp_t exponent = mpfr_get_exp(x), least = elem_least_exponent(elem) + 1;
  long shift = (long)(elem_precision(elem) + more_digits) - (exponent < least ? least : exponent);
  mpfr_mul_2si(x, x, shift, MPFR_RNDN);
  mpfr_rint(x, x, MPFR_RNDN);
  mpfr_mul_2si(x, x, -shift, MPFR_RNDN);
  if (fabs(mpfr_get_d(x, MPFR_RNDN)) > elem_greatest(elem) && !more_digits)
    mpfr_set_inf(x, mpfr_sgn(x));
}

static void assert_is_cell(mpfr_t x, Elem elem, uint64_t cell) {
  round_to(x, elem, 0);
  double wanted = mpfr_get_d(x, MPFR_RNDN), got = cell_to_double(elem, cell);
  if (isinf(wanted) && !elem_table[elem].has_infinity)
    wanted = NAN;
  if (!cells_same(ELEM_F64, cell_from_double(ELEM_F64, wanted), cell_from_double(ELEM_F64, got)))
    fail_msg("%s: %a, not %a", elem_name(elem), got, wanted);
}

static void narrow_floats_and_fma_round_once(void **state) {
  (void)state;
  Rng rng = rng_seeded(1);
  mpfr_t x, y, z;
  mpfr_inits2(4400, x, y, z, (mpfr_ptr)NULL);
  for (uint32_t i = 0; i < 30000; i++) {
    Elem elem = float_types[i % COUNT_OF(float_types)];
    uint64_t cells[3];
    for (uint32_t k = 0; k < 3; k++)
      cells[k] = oracle_bitcast(elem, rng_next(&rng));
    double a = cell_to_double(elem, cells[0]), b = cell_to_double(elem, cells[1]);
    assert_true(cells_same(elem, cell_from_double(elem, a), cells[0]));
    // Ties, and their neighbours.
    double tie = a / 2 + cell_to_double(elem, oracle_bitcast(elem, cells[0] + 1)) / 2;
    tie = nextafter(tie, tie * rng_below(&rng, 3));
    mpfr_set_d(x, tie, MPFR_RNDN);
    assert_is_cell(x, elem, cell_from_double(elem, tie));
    mpfr_set_d(x, a, MPFR_RNDN);
    mpfr_set_d(y, b, MPFR_RNDN);
    mpfr_set_d(z, cell_to_double(elem, cells[2]), MPFR_RNDN);
    mpfr_fma(x, x, y, z, MPFR_RNDN);
    assert_is_cell(x, elem, oracle_fma(elem, cells[0], cells[1], cells[2]));
  }
  mpfr_clears(x, y, z, (mpfr_ptr)NULL);
}

typedef int Unary(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int Binary(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

// clang-format off
static const struct { OpKind kind; Unary *unary; Binary *binary; } functions[] = {
    {OP_ADD, NULL, mpfr_add}, {OP_ADD, NULL, mpfr_add}, {OP_ADD, NULL, mpfr_add}, {OP_ADD, NULL, mpfr_add},
    {OP_MUL, NULL, mpfr_mul}, {OP_MUL, NULL, mpfr_mul}, {OP_MUL, NULL, mpfr_mul}, {OP_MUL, NULL, mpfr_mul},
    {OP_SUB, NULL, mpfr_sub}, {OP_SUB, NULL, mpfr_sub}, {OP_DIV, NULL, mpfr_div}, {OP_DIV, NULL, mpfr_div},
    {OP_REM, NULL, mpfr_fmod}, {OP_POW, NULL, mpfr_pow}, {OP_ATAN2, NULL, mpfr_atan2},
    {OP_MINNUM, NULL, mpfr_min}, {OP_MAXNUM, NULL, mpfr_max}, {OP_COPYSIGN, NULL, mpfr_copysign},
    {OP_NEG, mpfr_neg, NULL}, {OP_ABS, mpfr_abs, NULL}, {OP_SQRT, mpfr_sqrt, NULL},
    {OP_EXP, mpfr_exp, NULL}, {OP_EXP2, mpfr_exp2, NULL}, {OP_EXPM1, mpfr_expm1, NULL},
    {OP_LOG, mpfr_log, NULL}, {OP_LOG2, mpfr_log2, NULL}, {OP_LOG10, mpfr_log10, NULL},
    {OP_LOG1P, mpfr_log1p, NULL}, {OP_CBRT, mpfr_cbrt, NULL}, {OP_SIN, mpfr_sin, NULL},
    {OP_COS, mpfr_cos, NULL}, {OP_TAN, mpfr_tan, NULL}, {OP_ASIN, mpfr_asin, NULL},
    {OP_ACOS, mpfr_acos, NULL}, {OP_ATAN, mpfr_atan, NULL}, {OP_SINH, mpfr_sinh, NULL},
    {OP_COSH, mpfr_cosh, NULL}, {OP_TANH, mpfr_tanh, NULL}, {OP_ASINH, mpfr_asinh, NULL},
    {OP_ACOSH, mpfr_acosh, NULL}, {OP_ATANH, mpfr_atanh, NULL}, {OP_ERF, mpfr_erf, NULL},
    {OP_ERFC, mpfr_erfc, NULL}, {OP_FLOOR, mpfr_rint_floor, NULL}, {OP_CEIL, mpfr_rint_ceil, NULL},
    {OP_TRUNC, mpfr_rint_trunc, NULL}, {OP_ROUND, mpfr_rint_round, NULL},
    {OP_ROUND_EVEN, mpfr_rint_roundeven, NULL},
};
// clang-format on

// A function of earlier nodes. A sum or product has several terms, which the program takes in
// order.
typedef struct Node {
  uint32_t function, term_count, terms[MOST_TERMS];
} Node;

typedef struct Formula {
  Elem elem;
  Liberties liberties;
  double leaves[LEAVES];
  Node nodes[MOST_NODES];
  mpfr_t values[MOST_NODES], parts[MOST_TERMS], spare;
  Rng rng;
} Formula;

static double draw_leaf(Formula *f) {
  double fraction = (double)(int64_t)rng_next(&f->rng) * 0x1p-63;
  int32_t extreme = -elem_least_exponent(f->elem) + 8;
  double number = rng_percent(&f->rng, 30) ? rng_between(&f->rng, -8, 8) / 2.0
                  : rng_percent(&f->rng, 90)
                      ? 3 * fraction
                      : ldexp(fraction, rng_between(&f->rng, -extreme, extreme));
  return cell_to_double(f->elem, cell_from_double(f->elem, number));
}

static Module *draw_program(Formula *f) {
  Module *m = module_new(&test_arena);
  FuncId entry = func_add(m, "main");
  Builder b = builder_at_end(m, ir_func(m, entry)->body);
  ValueId values[MOST_NODES];
  for (uint32_t i = 0; i < LEAVES; i++)
    values[i] = build_const(&b, f->elem, cell_from_double(f->elem, f->leaves[i] = draw_leaf(f)));
  for (uint32_t i = LEAVES; i < MOST_NODES; i++) {
    Node *node = &f->nodes[i];
    node->function = rng_below(&f->rng, rng_percent(&f->rng, 50) ? 12 : COUNT_OF(functions));
    OpKind kind = functions[node->function].kind;
    node->term_count = kind == OP_ADD   ? rng_between(&f->rng, 2, MOST_TERMS)
                       : kind == OP_MUL ? rng_between(&f->rng, 2, 3)
                                        : 1 + (functions[node->function].binary != NULL);
    for (uint32_t k = 0; k < node->term_count; k++) {
      ValueId term = values[node->terms[k] = rng_below(&f->rng, i)];
      values[i] = k ? build_binary(&b, kind, values[i], term) : term;
    }
    if (node->term_count == 1)
      values[i] = build_unary(&b, kind, values[i]);
  }
  build_statement(&b, OP_RETURN, values, MOST_NODES);
  return m;
}

static bool takes(Formula *f, Liberties liberty) {
  return f->liberties & liberty && rng_percent(&f->rng, 50);
}

static void round_step(Formula *f, mpfr_t x) {
  round_to(x, f->elem, takes(f, LIBERTY_WIDEN) ? 8 + rng_below(&f->rng, 40) : 0);
  if (elem_bits(f->elem) >= 32 && fabs(mpfr_get_d(x, MPFR_RNDN)) < elem_least_normal(f->elem) &&
      takes(f, LIBERTY_FLUSH))
    mpfr_set_zero(x, mpfr_signbit(x) ? -1 : 1);
}

// Combines the parts two at a time, in any order if that is allowed.
static void fold(Formula *f, Binary *combine, uint32_t count, mpfr_t result) {
  for (; count > 1; count--) {
    bool regroups = f->liberties & LIBERTY_REORDER && (combine == mpfr_add || combine == mpfr_mul);
    for (uint32_t i = 0; regroups && i < 2; i++)
      mpfr_swap(f->parts[i], f->parts[i + rng_below(&f->rng, count - i)]);
    combine(f->parts[0], f->parts[0], f->parts[1], MPFR_RNDN);
    round_step(f, f->parts[0]);
    for (uint32_t i = 1; i + 1 < count; i++)
      mpfr_swap(f->parts[i], f->parts[i + 1]);
  }
  mpfr_set(result, f->parts[0], MPFR_RNDN);
}

static void evaluate(Formula *f, uint32_t index) {
  const Node *node = &f->nodes[index];
  OpKind kind = functions[node->function].kind;
  Binary *binary = functions[node->function].binary;
  mpfr_ptr result = f->values[index];
  for (uint32_t k = 0; k < node->term_count; k++)
    mpfr_set(f->parts[k], f->values[node->terms[k]], MPFR_RNDN);
  if (kind == OP_DIV && takes(f, LIBERTY_RECIPROCAL)) {
    mpfr_ui_div(f->parts[1], 1, f->parts[1], MPFR_RNDN);
    round_step(f, f->parts[1]);
    binary = mpfr_mul;
  }
  if (binary && !kind_has(kind, TRAIT_LIBRARY)) {
    fold(f, binary, node->term_count, result);
    return;
  }
  if (binary)
    binary(result, f->parts[0], f->parts[1], MPFR_RNDN);
  else
    functions[node->function].unary(result, f->parts[0], MPFR_RNDN);
  if (kind_has(kind, TRAIT_LIBRARY)) {
    // Three and a half digits of an f32 or f64, and then the rounding.
    mpfr_mul_d(f->spare, result,
               (f->elem == ELEM_F64 ? 0x1p-53 : 0x1p-24) * rng_between(&f->rng, -7, 7), MPFR_RNDN);
    if (mpfr_number_p(result) && !mpfr_zero_p(result))
      mpfr_add(result, result, f->spare, MPFR_RNDN);
  }
  round_step(f, result);
}

static bool is_allowed(Formula *f, mpfr_t value, const Datum *element) {
  const Bound *bound = mark_bound(element->mark);
  double plain = cell_to_double(f->elem, element->cell);
  if (!bound)
    return isnan(plain) ? mpfr_nan_p(value)
                        : !mpfr_nan_p(value) && mpfr_cmp_d(value, plain) == 0 &&
                              !mpfr_signbit(value) == !signbit(plain);
  mpfr_sub_d(f->spare, value, bound->centre, MPFR_RNDN);
  mpfr_abs(f->spare, f->spare, MPFR_RNDN);
  return mpfr_number_p(value) && mpfr_cmp_d(f->spare, bound->radius) <= 0 &&
         fabs(plain - bound->centre) <= bound->radius;
}

static void no_legal_evaluation_leaves_its_bound(void **state) {
  (void)state;
  static const Liberties choices[] = {LIBERTY_REORDER, LIBERTY_WIDEN, LIBERTY_RECIPROCAL,
                                      LIBERTY_FLUSH};
  const char *wanted = getenv("PASSFUZZ_TEST_FORMULAS");
  uint32_t formulas = wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 2000, bounded = 0, sharp = 0;
  Formula f = {.rng = rng_seeded(2)};
  for (uint32_t i = 0; i < MOST_NODES; i++)
    mpfr_init2(f.values[i], EXACT_DIGITS);
  for (uint32_t i = 0; i < MOST_TERMS; i++)
    mpfr_init2(f.parts[i], EXACT_DIGITS);
  mpfr_init2(f.spare, EXACT_DIGITS);
  for (uint32_t n = 0; n < formulas; n++) {
    arena_reset(&test_arena);
    f.elem = float_types[n % 4];
    f.liberties = LIBERTY_LIBRARY;
    for (size_t i = 0; i < COUNT_OF(choices); i++)
      f.liberties |= rng_percent(&f.rng, 60) ? choices[i] : 0;
    Module *m = draw_program(&f);
    Outcome outcome;
    oracle_run(oracle_new(&test_arena, m), &(Input){0},
               &(OracleOptions){.fuel = 10000, .liberties = f.liberties}, &outcome);
    assert_int_equal(outcome.end, END_RETURNED);
    for (uint32_t round = 0; round < EVALUATIONS; round++) {
      for (uint32_t i = 0; i < MOST_NODES; i++) {
        const Datum *element = outcome.results[i];
        if (i < LEAVES)
          mpfr_set_d(f.values[i], f.leaves[i], MPFR_RNDN);
        else if (element->mark == MARK_UNKNOWN)
          mpfr_set_d(f.values[i], cell_to_double(f.elem, element->cell), MPFR_RNDN);
        else
          evaluate(&f, i);
        if (element->mark != MARK_UNKNOWN && !is_allowed(&f, f.values[i], element))
          fail_msg("formula %u, liberties %#x: result %u is %.17g in\n%s%s", n, f.liberties, i,
                   mpfr_get_d(f.values[i], MPFR_RNDN), fixture_print(m),
                   outcome_string(&test_arena, &outcome));
        const Bound *bound = mark_bound(element->mark);
        bounded += bound != NULL;
        sharp +=
            bound && fabs(mpfr_get_d(f.values[i], MPFR_RNDN) - bound->centre) > bound->radius / 16;
      }
    }
  }
  // Bounds that were all far too wide, or all unknown, would hold too.
  assert_true(bounded > formulas * EVALUATIONS * 3);
  assert_true(sharp > bounded / 5);
  for (uint32_t i = 0; i < MOST_NODES; i++)
    mpfr_clear(f.values[i]);
  for (uint32_t i = 0; i < MOST_TERMS; i++)
    mpfr_clear(f.parts[i]);
  mpfr_clear(f.spare);
  mpfr_free_cache();
}

// A flag that grants nothing more makes the oracle take a product step by step.
static void a_matmul_has_the_bounds_of_its_steps(void **state) {
  (void)state;
  static const double scales[] = {1, 1, 1, 0x1p-70, 0x1p-12, 0x1p7, 0x1p63};
  Rng rng = rng_seeded(1);
  uint32_t bounded = 0, unknown = 0, exact = 0;
  for (uint32_t n = 0; n < 600; n++) {
    Elem elem = float_types[n % 4];
    Module *m = module_new(&test_arena);
    FuncId entry = func_add(m, "main");
    Builder b = builder_at_end(m, ir_func(m, entry)->body);
    TypeId type = type_shaped(&m->types, TYPE_TENSOR, elem, (Shape){2, {3, 3}});
    double scale = scales[rng_below(&rng, COUNT_OF(scales))];
    uint64_t cells[9];
    for (size_t i = 0; i < COUNT_OF(cells); i++)
      cells[i] = cell_from_double(elem, rng_between(&rng, -3, 3) * scale / (n % 3 ? 1 : 7));
    ValueId x = build_const_cells(&b, type, cells), powers[] = {x, x};
    for (uint32_t i = 0; i < 6; i++)
      powers[i % 2] = build_value(&b, OP_MATMUL, type, (ValueId[]){powers[i % 2], x}, 2,
                                  &(Attrs){.flags = i % 2 ? FLAG_NSZ : 0});
    build_statement(&b, OP_RETURN, powers, 2);
    func_set_results(m, entry, (TypeId[]){type, type}, 2);
    Outcome outcome;
    oracle_run(oracle_new(&test_arena, m), &(Input){0},
               &(OracleOptions){.fuel = 100000, .liberties = LIBERTIES_OF_ARRAYS}, &outcome);
    for (uint32_t i = 0; i < COUNT_OF(cells); i++) {
      Mark fast = datum_element(outcome.results[0], i).mark;
      Mark slow = datum_element(outcome.results[1], i).mark;
      assert_int_equal(fast == MARK_UNKNOWN, slow == MARK_UNKNOWN);
      assert_int_equal(!mark_bound(fast), !mark_bound(slow));
      if (mark_bound(fast))
        assert_memory_equal(mark_bound(fast), mark_bound(slow), sizeof(Bound));
      ++*(mark_bound(fast) ? &bounded : fast == MARK_UNKNOWN ? &unknown : &exact);
    }
  }
  assert_true(bounded > 500 && unknown > 100 && exact > 500);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(narrow_floats_and_fma_round_once),
      cmocka_unit_test(no_legal_evaluation_leaves_its_bound),
      cmocka_unit_test(a_matmul_has_the_bounds_of_its_steps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
