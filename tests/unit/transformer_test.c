// The bounds are sharp enough for a model: on a transformer block they judge nearly every input,
// and catch an error of 1% in any one op.
#include "oracle/compare.h"
#include "oracle/oracle.h"
#include "src/ir/clone.h"
#include "src/ir/edit.h"
#include "src/support/rng.h"
#include "tests/unit/fixture.h"

#include <math.h>

enum { INPUTS = 40 };

// Weights as PyTorch starts them: uniform, within one over the root of the number of their rows.
static Input draw_input(Module *m, Rng *rng) {
  Signature signature = main_signature(m);
  Input input = {.arguments = ARENA_ARRAY(&test_arena, Datum *, signature.param_count),
                 .argument_count = signature.param_count};
  for (uint32_t i = 0; i < signature.param_count; i++) {
    const Type *type = ir_type(m, signature.params[i]);
    double scale = i ? 1 / sqrt(type->shape.dims[0]) : sqrt(3);
    input.arguments[i] = datum_array(&test_arena, TYPE_TENSOR, ELEM_F32, &type->shape);
    for (uint32_t n = 0; n < type->cell_count; n++)
      input.arguments[i]->cells[n] =
          cell_from_double(ELEM_F32, (double)(int64_t)rng_next(rng) * 0x1p-63 * scale);
  }
  return input;
}

static Module *with_error_in(const Module *original, OpId op) {
  Module *m = module_copy(&test_arena, original);
  Builder b = builder_after(m, op);
  ValueId right = ir_op(m, op)->results[0];
  ValueId factor = build_const(&b, ELEM_F32, cell_from_double(ELEM_F32, 1.01));
  ValueId wrong = build_binary(&b, OP_MUL, right, factor);
  value_replace_uses(m, right, wrong);
  op_set_operand(m, value_op(m, wrong), 0, right);
  return m;
}

static uint32_t count_refuted(const Module *m, const Input *inputs, const Outcome *expected) {
  Oracle *oracle = oracle_new(&test_arena, m);
  uint32_t refuted = 0;
  for (uint32_t i = 0; i < INPUTS; i++) {
    Outcome actual;
    oracle_run(oracle, &inputs[i], &(OracleOptions){.fuel = 1000000}, &actual);
    refuted += outcomes_compare(&test_scratch, &expected[i], &actual, NULL) != DIFFERENCE_NONE;
  }
  return refuted;
}

static void an_error_in_any_op_is_caught(void **state) {
  (void)state;
  Case c;
  Diag diag;
  assert_true(case_read(&test_arena, &test_scratch, "tests/fixtures/transformer.pir", &c, &diag));
  Rng rng = rng_seeded(1);
  Input inputs[INPUTS];
  Outcome expected[INPUTS];
  Oracle *oracle = oracle_new(&test_arena, c.module);
  uint32_t judged = 0, fewest = INPUTS, ops = 0;
  for (uint32_t i = 0; i < INPUTS; i++) {
    inputs[i] = draw_input(c.module, &rng);
    oracle_run(oracle, &inputs[i],
               &(OracleOptions){.fuel = 1000000, .liberties = LIBERTIES_OF_ARRAYS}, &expected[i]);
    judged += expected[i].end == END_RETURNED && !(expected[i].hazards & HAZARD_WIDE_BOUND);
  }
  assert_true(judged >= INPUTS * 9 / 10);
  assert_int_equal(count_refuted(c.module, inputs, expected), 0);
  FOR_OPS(op, c.module, ir_func(c.module, module_main(c.module))->body) {
    OpKind kind = ir_op(c.module, op)->kind;
    if (kind == OP_CONST || kind == OP_RETURN)
      continue;
    fewest = min_u64(fewest, count_refuted(with_error_in(c.module, op), inputs, expected));
    ops++;
  }
  print_message("%u of %u inputs judged; the error in each of %u ops shows on at least %u\n",
                judged, INPUTS, ops, fewest);
  assert_true(fewest >= INPUTS / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(an_error_in_any_op_is_caught)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
