// The oracle: ops, hazards, limits, the observer, and single steps.
#include "tests/unit/op_examples.h"

#include "oracle/oracle.h"
#include "oracle/step.h"

static Outcome run_with(const Case *c, OracleOptions options) {
  Outcome outcome;
  oracle_run(oracle_new(&test_arena, c->module), &c->inputs.at[0], &options, &outcome);
  return outcome;
}

static Outcome run_text(const char *text, uint64_t fuel) {
  Case c = fixture_case(text);
  return run_with(&c, (OracleOptions){.fuel = fuel});
}

static const char *shown(Outcome outcome) {
  return outcome_string(&test_arena, &outcome);
}

static void ops_mean_what_the_table_says(void **state) {
  (void)state;
  bool covered[OP_KIND_COUNT] = {0};
  Hazards touched = 0;
  uint32_t wrong = 0;
  for (const Example *e = op_examples; e < op_examples + op_example_count; e++) {
    Case c = example_case(e);
    Outcome watched = run_with(&c, (OracleOptions){.fuel = 1000, .watched = HAZARDS_ALL});
    if (strcmp(shown(watched), e->outcome) != 0 || watched.hazards != e->hazards) {
      print_error("%s on %s: %s with hazards %#x, not %s with %#x\n", e->body, e->input,
                  shown(watched), watched.hazards, e->outcome, e->hazards);
      wrong++;
    }
    assert_string_equal(shown(run_with(&c, (OracleOptions){.fuel = 1000})), shown(watched));
    assert_string_equal(
        shown(run_with(&c, (OracleOptions){.fuel = 1000, .observer = &(Observer){0}})),
        shown(watched));
    for (Hazards one = 1; one < HAZARDS_ALL; one <<= 1)
      assert_int_equal(run_with(&c, (OracleOptions){.fuel = 1000, .watched = one}).hazards & one,
                       watched.hazards & one);
    for (OpId op = 1; op < ir_op_limit(c.module); op++)
      covered[ir_op(c.module, op)->kind] = true;
    touched |= e->hazards;
  }
  assert_int_equal(wrong, 0);
  assert_int_equal(touched, HAZARDS_OF_BASIC);
  for (OpKind kind = 0; kind < (OpKind)OP_BASIC_COUNT; kind++)
    if (!covered[kind])
      fail_msg("no example has %s", op_table[kind].name);
}

// The claim of span.h, on random sums of products: without the hazard, every order agrees.
static void runs_clear_of_near_rounding_can_be_regrouped(void **state) {
  (void)state;
  Case c = fixture_case("input 0, 0, 0, 0\n"
                        "func @main(%a: bf16, %b: bf16, %c: bf16, %d: bf16) {\n"
                        "%s = add %a, %b\n%p = mul %s, %c\n%r = sub %p, %d\nreturn %r\n}\n");
  Case regrouped =
      fixture_case("func @main(%a: bf16, %b: bf16, %c: bf16, %d: bf16) {\n%p = mul %a, %c\n"
                   "%q = mul %b, %c\n%s = sub %q, %d\n%r = add %p, %s\nreturn %r\n}\n");
  regrouped.inputs = c.inputs;
  uint32_t clear = 0, caught = 0;
  for (uint64_t i = 0, bits = 1; i < 20000; i++) {
    for (uint32_t k = 0; k < 4; k++) {
      bits = hash_add(bits, k);
      double number = (double)((int)(bits >> 8 & 31) - 16) * (1 << (bits >> 16 & 3)) / 2;
      c.inputs.at[0].arguments[k]->cell = cell_from_double(ELEM_BF16, number);
    }
    Outcome a = run_with(&c, (OracleOptions){.fuel = 100, .watched = HAZARDS_ALL});
    Outcome b = run_with(&regrouped, (OracleOptions){.fuel = 100});
    bool same = cell_to_double(ELEM_BF16, a.results[0]->cell) ==
                cell_to_double(ELEM_BF16, b.results[0]->cell);
    assert_true(same || a.hazards & HAZARD_NEAR_ROUNDING);
    clear += !(a.hazards & HAZARD_NEAR_ROUNDING);
    caught += !same && !(a.hazards & HAZARD_ROUNDING);
  }
  assert_true(clear > 2000 && caught > 20);
}

static const char *countdown(const char *input, const char *after_call) {
  return arena_printf(&test_arena,
                      "input %s\nfunc @main(%%n: i64) -> i64 {\n%%one = const 1\n"
                      "%%more = ge %%n, %%one\n%%r = if %%more {\n%%m = sub %%n, %%one\n"
                      "%%a = call @main(%%m)\n%s\n} else {\nyield %%n\n}\nreturn %%r\n}\n",
                      input, after_call);
}

static void calls_do_not_use_the_c_stack(void **state) {
  (void)state;
  static const char adds_one[] = "%b = add %a, %one\nyield %b";
  Case tail = fixture_case(countdown("3000000", "yield %a"));
  size_t before = test_arena.used_bytes;
  assert_string_equal(shown(run_with(&tail, (OracleOptions){.fuel = UINT64_MAX})), "0");
  assert_true(test_arena.used_bytes - before < 1 << 20);
  assert_string_equal(shown(run_text(countdown("200000", adds_one), UINT64_MAX)), "200000");
  assert_int_equal(run_text(countdown("2000001", adds_one), UINT64_MAX).end, END_TOO_DEEP);
}

static void limits_end_a_run(void **state) {
  (void)state;
  static const char forever[] =
      "input true\nfunc @main(%c: bool) {\nwhile test {\nyield %c\n} do {\n"
      "%b = alloc %c : buffer<1000xbool>\n}\n}\n";
  Outcome outcome = run_text(forever, 5000);
  assert_int_equal(outcome.end, END_OUT_OF_FUEL);
  assert_int_equal(outcome.fuel_used, 5000);

  Case c = fixture_case(forever);
  test_arena.limit = test_arena.used_bytes + (4 << 20);
  assert_int_equal(run_with(&c, (OracleOptions){.fuel = UINT64_MAX}).end, END_OUT_OF_MEMORY);
  assert_null(test_arena.on_exhausted);
  test_arena.limit = 0;

  const char *finite = countdown("10", "yield %a");
  uint64_t needed = run_text(finite, 1000).fuel_used;
  assert_int_equal(run_text(finite, needed).end, END_RETURNED);
  assert_int_equal(run_text(finite, needed - 1).end, END_OUT_OF_FUEL);
}

static void long_lists_and_wide_arrays_work(void **state) {
  (void)state;
  assert_string_equal(
      shown(run_text("input 1000\nfunc @main(%n: i64) {\n%z = const 0\n%o = const 1\n"
                     "%l = list : list<tensor<1xi64>>\nfor %z, %n, %o do(%i: i64) {\n"
                     "%t = from_elements %i : tensor<1xi64>\nlist_append %l, %t\n}\n"
                     "%all = concat_list %l axis=0 : tensor<1000xi64>\n%m = add %all, %o\n"
                     "%r = reduce %m combine=add axis=0\nreturn %r\n}\n",
                     100000)),
      "500500");
}

typedef struct Log {
  const Module *m;
  Text text;
} Log;

static void log_step(void *log, OpId op) {
  text_printf(&((Log *)log)->text, " %s", op_table[ir_op(((Log *)log)->m, op)->kind].name);
}
static void log_define(void *context, ValueId value, const Datum *datum) {
  Log *log = context;
  assert_int_equal(datum->kind, value_type(log->m, value)->kind);
  text_printf(&log->text, "=%s", log->m->names.at[log->m->values.at[value].name]);
}
static void log_access(void *log, OpId op, Access access, const void *identity) {
  assert_true(op && identity);
  text_add(&((Log *)log)->text, access == ACCESS_READ ? ":R" : ":W");
}
static void log_effect(void *log, OpId op) {
  text_add(&((Log *)log)->text, op ? "!" : "?");
}
static void log_enter(void *log, OpId call, RegionId body) {
  text_add(&((Log *)log)->text, call && body ? "(" : "[");
}
static void log_leave(void *log) {
  text_add(&((Log *)log)->text, ")");
}

static void an_observer_sees_the_run(void **state) {
  (void)state;
  Case c = fixture_case("input [1], 2\nfunc @main(%a: buffer<1xi8>, %x: i8) {\n"
                        "%v = view_reshape %a : buffer<1x1xi8>\ncopy_into %v, %x\n"
                        "%r = call @f(%a)\nreturn %r\n}\n"
                        "func @f(%p: buffer<1xi8>) {\ninplace %p, %p combine=add\nprint %p\n"
                        "%l = list %p\nreturn %l\n}\n");
  Log log = {c.module, {.arena = &test_scratch}};
  Observer observer = {&log, log_step, log_define, log_access, log_effect, log_enter, log_leave};
  run_with(&c, (OracleOptions){.fuel = 100, .observer = &observer});
  assert_string_equal(text_string(&log.text),
                      "[=a view_reshape=v copy_into:W call(=p inplace:R:R:W "
                      "print:R! list=l return)=r return)");
}

// Runs the examples that have no regions one op at a time.
static void steps_agree_with_runs(void **state) {
  (void)state;
  for (const Example *e = op_examples; e < op_examples + op_example_count; e++) {
    if (strchr(e->body, '{') || strchr(e->body, '@'))
      continue;
    Case c = example_case(e);
    const Module *m = c.module;
    RegionId body = ir_func(m, module_main(m))->body;
    StepState steps = {.arena = &test_arena};
    Outcome *outcome = &steps.outcome;
    Datum **values = ARENA_ARRAY(&test_arena, Datum *, ir_value_limit(m));
    outcome->argument_count = c.inputs.at[0].argument_count;
    outcome->arguments = c.inputs.at[0].arguments;
    for (uint32_t i = 0; i < outcome->argument_count; i++)
      values[ir_region(m, body)->params[i]] = outcome->arguments[i];
    for (const Op *op = ir_op(m, ir_region(m, body)->first); !outcome->end;
         op = ir_op(m, op->next)) {
      Datum **operands = ARENA_ARRAY(&test_arena, Datum *, op->operand_count);
      for (uint32_t i = 0; i < op->operand_count; i++)
        operands[i] = values[op->operands[i]];
      if (op->kind == OP_RETURN) {
        outcome->results = operands;
        outcome->result_count = op->operand_count;
        break;
      }
      ValueId result = op->result_count ? op->results[0] : 0;
      values[result] =
          oracle_step(&steps, &(Step){op->kind, &op->attrs, result ? value_type(m, result) : NULL,
                                      operands, op->operand_count});
    }
    assert_string_equal(shown(*outcome), e->outcome);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ops_mean_what_the_table_says),
      cmocka_unit_test(runs_clear_of_near_rounding_can_be_regrouped),
      cmocka_unit_test(calls_do_not_use_the_c_stack),
      cmocka_unit_test(limits_end_a_run),
      cmocka_unit_test(long_lists_and_wide_arrays_work),
      cmocka_unit_test(an_observer_sees_the_run),
      cmocka_unit_test(steps_agree_with_runs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
