// The SMT encoding against the oracle. Arguments: [PROGRAMS [TEST_PATTERN [FIRST_SEED]]]
#include "tests/unit/op_examples.h"
#include "tests/unit/test_prover.h"

#include "harness/gen/gen.h"
#include "oracle/smt/arguments.h"
#include "oracle/smt/observation.h"
#include "oracle/smt/sample.h"

#include <stdlib.h>

enum {
  KEPT_BYTES = 16 << 20,
  UNENCODED = HAZARD_ROUNDING | HAZARD_NEAR_ROUNDING | HAZARD_DENORMAL | HAZARD_NOT_FINITE |
              HAZARD_NEGATIVE_ZERO,
};

#define UNROLLING_SECONDS 0.1

static uint32_t program_count = 150, first_seed;

typedef struct Enclosing {
  const struct Enclosing *outer;
  const Datum *object;
} Enclosing;

// A value of the oracle's, in the form that observation.h describes.
static const Sym *frozen(Machine *mc, const Datum *datum, const Enclosing *enclosing) {
  Terms *t = mc->terms;
  const Sym *sym = NULL, *outer = NULL;
  if (datum->kind == TYPE_SCALAR || datum->kind == TYPE_FUNCTION)
    return sym_of_term(mc, datum->kind ? TERM_TRUE : term_const(t, datum->elem, datum->cell));
  const Enclosing *closes = enclosing;
  while (closes && (closes->object != datum || !type_kind_is_mutable(datum->kind)))
    closes = closes->outer;
  if (datum->kind <= TYPE_BUFFER) {
    TermId *cells = sym_new_cells(mc, shape_cells(&datum->shape), &sym);
    for (uint32_t i = 0; i < sym->count; i++)
      cells[i] = term_const(t, datum->elem, datum->cells[datum_cell_index(datum, i)]);
  } else if (!closes) {
    TermId length = datum->kind == TYPE_LIST ? term_i64(t, datum->item_count) : 0;
    const Sym **items = sym_new_items(mc, length, datum->item_count, &sym);
    for (uint32_t i = 0; i < datum->item_count; i++)
      items[i] = frozen(mc, datum->items[i], &(Enclosing){enclosing, datum});
  }
  if (datum->kind == TYPE_TENSOR || datum->kind == TYPE_TUPLE)
    return sym;
  if (datum->kind != TYPE_BUFFER) {
    uint32_t head = datum->kind == TYPE_SUM ? datum->constructor : !closes;
    sym_new_items(mc, term_i64(t, head), head + 2, &outer)[head] =
        datum->kind == TYPE_REF && sym ? sym->items[0] : sym;
    if (datum->kind == TYPE_SUM)
      return outer;
    sym = outer;
  }
  const Sym **parts = sym_new_items(mc, 0, 2, &outer);
  const void *identity = datum->kind == TYPE_BUFFER ? datum->storage : datum;
  parts[0] = sym_of_term(mc, term_const(t, ELEM_I64, (uintptr_t)identity));
  parts[1] = sym;
  return outer;
}

static const Sym *all_frozen(Machine *mc, Datum *const *data, uint32_t count) {
  return frozen(mc, &(Datum){.kind = TYPE_TUPLE, .items = (Datum **)data, .item_count = count},
                NULL);
}

static Observation observed(Machine *mc, const Outcome *outcome) {
  Observation seen = {
      .end = term_i64(mc->terms, outcome->end),
      .assert_code = term_const(mc->terms, ELEM_I64, outcome->assert_code),
      .results = outcome->end ? NULL : all_frozen(mc, outcome->results, outcome->result_count),
      .arguments = all_frozen(mc, outcome->arguments, outcome->argument_count)};
  for (uint32_t i = 0; i < outcome->trace.count; i++) {
    const Datum *value = outcome->trace.at[i].value;
    Type *type = ARENA_ZEROED(mc->arena, Type, 1);
    type->elem = value->elem;
    type->shape = value->kind == TYPE_SCALAR ? (Shape){0} : value->shape;
    VEC_PUSH(mc->arena, &seen.trace,
             (Traced){TERM_TRUE, outcome->trace.at[i].is_draw, type, frozen(mc, value, NULL)});
  }
  return seen;
}

// Asks Z3 whether the goal can hold while the variables have these values. The ops that it lacks
// get their values too. With `by_circuit`, it is not told the values in a form that it can fold.
static Answer ask_pinned(Terms *t, TermId goal, const uint64_t *values, bool by_circuit) {
  TermId last = goal;
  bool *used = ARENA_ZEROED(t->arena, bool, last + 1);
  used[last] = true;
  for (TermId id = last; id; id--) {
    Term term = *term_at(t, id);
    for (uint32_t i = 0; used[id] && i < 3; i++)
      used[term.operands[i]] = true;
    if (!used[id] || (term.kind != TERM_VARIABLE && !solver_lacks(&term)))
      continue;
    if (!by_circuit) {
      t->all.at[id] = (Term){.kind = OP_CONST, .elem = term.elem, .cell = values[id]};
      continue;
    }
    TermId value = term_const(t, term.elem, values[id]), pin = term_same(t, id, value);
    if (term.elem != ELEM_BOOL) {
      TermId flag = term_variable(t, ELEM_BOOL, VARIABLE_DATA, 0);
      TermId other = term_variable(t, ELEM_BOOL, VARIABLE_DATA, 0);
      pin = term_select(t, flag, term_and(t, other, pin), term_and(t, term_not(t, other), pin));
    }
    goal = term_and(t, goal, pin);
  }
  uint8_t *treatments = ARENA_ZEROED(t->arena, uint8_t, goal + 1);
  treatments[goal] = TREAT_FREE;
  for (TermId id = goal; id; id--) {
    const Term *term = term_at(t, id);
    if (!treatments[id] || term->kind == TERM_VARIABLE || solver_lacks(term))
      continue;
    treatments[id] = TREAT_EXACT;
    for (uint32_t i = 0; i < 3; i++)
      treatments[term->operands[i]] = TREAT_FREE;
  }
  Query query = {t, treatments, goal, .seconds = 100, .values = assignment_new(t)};
  return test_prover.solver.ask(&test_prover.solver, &query);
}

typedef enum Agreement { AGREES, PAST_THE_BOUND, DISAGREES } Agreement;

// `shown` is the program whose outcome the encoding of `c` is compared with.
static Agreement agreement_on(const Case *c, const Module *shown, Hazards watched, uint32_t bound) {
  Arena *arena = &test_scratch;
  const Input *input = &c->inputs.at[0];
  Outcome outcome;
  oracle_run(oracle_new(arena, shown), input, &(OracleOptions){.fuel = 1 << 20, .watched = watched},
             &outcome);
  jmp_buf give_up;
  Terms *t = ARENA_ARRAY(arena, Terms, 1);
  if (setjmp(give_up) || !outcome_finished(&outcome))
    return PAST_THE_BOUND;
  terms_init(t, arena, terms_clock() + UNROLLING_SECONDS, &give_up);
  Arguments arguments;
  arguments_make(&arguments, t, c->module, &(ProofOptions){.bound = bound});
  Machine mc = arguments_machine(&arguments, c->module, bound, watched);
  Observation symbolic = observation_of(&mc, machine_run(&mc)), concrete = observed(&mc, &outcome);
  // After a watched hazard, the encoding no longer says what happens or whether the bound is
  // passed.
  TermId wrong = outcome.hazards & watched
                     ? term_not(t, mc.hazardous)
                     : term_or(t, observations_differ(&mc, &symbolic, &concrete), mc.hazardous);
  wrong = term_or(t, wrong, term_not(t, arguments.valid));
  uint64_t *values = assignment_new(t);
  if (!arguments_assign(&arguments, input, values))
    return PAST_THE_BOUND;
  assignment_evaluate(t, values);
  if (values[mc.beyond_bound])
    return PAST_THE_BOUND;
  Answer answer = ask_pinned(t, wrong, values, false);
  assert_int_equal(answer, values[wrong] ? ANSWER_POSSIBLE : ANSWER_NEVER);
  return answer == ANSWER_NEVER ? AGREES : DISAGREES;
}

static Agreement agreement(const Case *c, const Module *shown, Hazards watched) {
  Agreement result = PAST_THE_BOUND;
  bool too_slow = false;
  for (uint32_t bound = 2; result == PAST_THE_BOUND && !too_slow && bound <= 16;
       bound += bound / 2) {
    double start = terms_clock();
    result = agreement_on(c, shown, watched & ~UNENCODED, bound);
    too_slow = terms_clock() - start > UNROLLING_SECONDS;
    // Memory that is kept for reuse would slow each later fork of the solver.
    (test_scratch.used_bytes > KEPT_BYTES ? arena_destroy : arena_reset)(&test_scratch);
  }
  return result;
}

static void the_encoding_gives_the_worked_examples(void **state) {
  (void)state;
  for (const Example *e = op_examples; e < op_examples + op_example_count; e++) {
    Case c = example_case(e);
    // Watching those that it touches shows a missed hazard, and the others a false one.
    Hazards first = e->hazards & -e->hazards;
    if (agreement(&c, c.module, ~e->hazards) != AGREES ||
        (first & ~UNENCODED && agreement(&c, c.module, first) != AGREES))
      fail_msg("%s on %s", e->body, e->input);
  }
}

static void the_check_notices_another_program(void **state) {
  (void)state;
  Case c = example_case(&(Example){"%a: i8, %b: i8", "%r = shr %a, %b", "-8, 1", NULL, 0});
  Case other = example_case(&(Example){"%a: i8, %b: i8", "%r = ushr %a, %b", "-8, 1", NULL, 0});
  assert_int_equal(agreement(&c, other.module, 0), DISAGREES);
}

static void the_encoding_agrees_on_generated_programs(void **state) {
  (void)state;
  uint32_t agreed = 0, seed = first_seed;
  for (; agreed < program_count; seed++) {
    ArenaMark mark = arena_mark(&test_arena);
    Case c =
        gen_case(&test_arena, &test_scratch, seed,
                 &(GenOptions){.profile = &(Profile){.avoided = 0}, .size = 30, .input_count = 1});
    Agreement result = agreement(&c, c.module, seed % 2 ? 1U << seed / 2 % HAZARD_COUNT : 0);
    if (result == DISAGREES)
      fail_msg("seed %u:\n%s", seed, fixture_print(c.module));
    agreed += result == AGREES;
    if (result == AGREES && agreed % 500 == 0)
      print_error("%u so far, of %u\n", agreed, seed + 1 - first_seed);
    arena_release(&test_arena, mark);
  }
  print_message("%u programs agree, and %u more were past the limits\n", agreed,
                seed - first_seed - agreed);
  assert_true(seed - first_seed - agreed <= agreed / 10);
}

static uint64_t awkward_cell(Rng *rng, Elem elem) {
  static const double floats[] = {0,      -0.0,   NAN,     INFINITY, 1e-40,
                                  5e-324, 0x1p31, -0x1p63, 255.5,    -3};
  uint64_t bits = rng_next(rng);
  bits = rng_percent(rng, 50) ? bits : bits >> rng_below(rng, 64);
  if (!elem_is_float(elem))
    return cell_from_int(elem, rng_percent(rng, 20) ? rng_between(rng, -1, 1) : (int64_t)bits);
  if (rng_percent(rng, 40))
    return cell_from_double(elem, floats[rng_below(rng, COUNT_OF(floats))]);
  return rng_percent(rng, 50) ? bits >> (64 - elem_bits(elem))
                              : cell_from_double(elem, (double)(int16_t)bits / 64);
}

// Z3 folds constants with other code than that which builds the circuits of a real query.
static void circuits_compute_what_the_oracle_does(void **state) {
  (void)state;
  Rng rng = rng_seeded(program_count);
  for (uint32_t round = 0; round < program_count; round++) {
    OpKind kind = rng_percent(&rng, 30) ? OP_CONVERT + rng_below(&rng, 2)
                                        : OP_ADD + rng_below(&rng, OP_SELECT - OP_ADD);
    Elem elem = 0, to = ELEM_BOOL + rng_below(&rng, ELEM_BASIC_END - 1);
    while (!elem_in(elem, op_table[kind].elems))
      elem = rng_below(&rng, ELEM_BASIC_END);
    Terms t;
    terms_init(&t, &test_scratch, INFINITY, NULL);
    TermId x = term_variable(&t, elem, VARIABLE_DATA, awkward_cell(&rng, elem));
    TermId y = term_variable(&t, elem, VARIABLE_DATA, awkward_cell(&rng, elem));
    TermId result = kind > OP_SELECT ? term_convert(&t, kind, to, x) : term_op(&t, kind, x, y);
    uint64_t *values = assignment_new(&t), expected = 0;
    assignment_evaluate(&t, values);
    if (kind > OP_SELECT)
      expected = oracle_convert(elem, to, kind == OP_UCONVERT, values[x]);
    else
      oracle_row_function(kind, elem)(elem, &expected, &values[x], &values[y], 1);
    TermId wrong = term_not(&t, term_is(&t, result, expected));
    if (ask_pinned(&t, wrong, values, true) != ANSWER_NEVER)
      fail_msg("%s on %s %#llx, %#llx (to %s) %s", op_table[kind].name, elem_name(elem),
               (unsigned long long)values[x], (unsigned long long)values[y], elem_name(to),
               test_prover.solver.trouble);
    arena_reset(&test_scratch);
  }
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_encoding_gives_the_worked_examples),
      cmocka_unit_test(the_check_notices_another_program),
      cmocka_unit_test(the_encoding_agrees_on_generated_programs),
      cmocka_unit_test(circuits_compute_what_the_oracle_does),
  };
  if (argc > 1)
    program_count = (uint32_t)strtoul(argv[1], NULL, 10);
  if (argc > 2)
    cmocka_set_test_filter(argv[2]);
  if (argc > 3)
    first_seed = (uint32_t)strtoul(argv[3], NULL, 10);
  return cmocka_run_group_tests(tests, fixture_open_prover, fixture_close_prover);
}
