// The SMT encoding against the oracle. Arguments: [PROGRAMS [TEST_PATTERN [FIRST_SEED]]]
#include "tests/unit/op_examples.h"
#include "tests/unit/test_prover.h"

#include "harness/gen/gen.h"
#include "oracle/smt/arguments.h"
#include "oracle/smt/observation.h"
#include "oracle/smt/sample.h"
#include "src/ir/edit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { KEPT_BYTES = 16 << 20, MAX_PARTS = 2000 };

#define UNROLLING_SECONDS 0.1

static uint32_t program_count = 150, first_seed;

typedef struct Enclosing {
  const struct Enclosing *outer;
  const Datum *object;
} Enclosing;

static const Sym *cells_of(Terms *t, const Datum *datum) {
  const Sym *sym = NULL;
  Cell *cells = sym_new_cells(t, datum->kind == TYPE_SCALAR ? NULL : &datum->shape, &sym);
  for (uint32_t i = 0; i < sym->count; i++) {
    const Datum element = datum_element(datum, i);
    cells[i] = cell_of(term_const(t, datum->elem, element.cell));
    if (element.mark == MARK_POISON)
      cells[i].poison = TERM_TRUE;
    else if (element.mark == MARK_UNKNOWN || element.mark == MARK_ADDRESS ||
             mark_bound(element.mark))
      cells[i].unknown = TERM_TRUE;
  }
  return sym;
}

// A value of the oracle's, in the form that observation.h describes.
static const Sym *frozen(Terms *t, const Datum *datum, const Enclosing *enclosing) {
  const Sym *sym = NULL, *outer = NULL;
  if (datum->kind == TYPE_FUNCTION)
    return sym_of_term(t, TERM_TRUE);
  const Enclosing *closes = enclosing;
  while (closes && (closes->object != datum || !type_kind_is_mutable(datum->kind)))
    closes = closes->outer;
  if (datum->kind <= TYPE_BUFFER) {
    sym = cells_of(t, datum);
  } else if (!closes) {
    TermId length = datum->kind == TYPE_LIST ? term_i64(t, datum->item_count) : 0;
    const Sym **items = sym_new_items(t, length, datum->item_count, &sym);
    for (uint32_t i = 0; i < datum->item_count; i++)
      items[i] = frozen(t, datum->items[i], &(Enclosing){enclosing, datum});
  }
  if (datum->kind <= TYPE_TENSOR || datum->kind == TYPE_TUPLE)
    return sym;
  if (datum->kind != TYPE_BUFFER) {
    uint32_t head = datum->kind == TYPE_SUM ? datum->constructor : !closes;
    sym_new_items(t, term_i64(t, head), head + 2, &outer)[head] =
        datum->kind == TYPE_REF && sym ? sym->items[0] : sym;
    if (datum->kind == TYPE_SUM)
      return outer;
    sym = outer;
  }
  const void *identity = datum->kind == TYPE_BUFFER ? datum->storage : datum;
  const Sym *parts[] = {sym_of_term(t, term_const(t, ELEM_I64, (uintptr_t)identity)), sym};
  return sym_of_items(t, 0, parts, 2);
}

static const Sym *all_frozen(Terms *t, Datum *const *data, uint32_t count) {
  return frozen(t, &(Datum){.kind = TYPE_TUPLE, .items = (Datum **)data, .item_count = count},
                NULL);
}

static Traced traced(Terms *t, const TraceEntry *entry) {
  Datum *const *values = entry->callee ? entry->value->items : &entry->value;
  uint32_t count = entry->callee ? entry->value->item_count : 1;
  const Type **types = ARENA_ARRAY(t->arena, const Type *, count);
  for (uint32_t i = 0; i < count; i++)
    types[i] = arena_copy(t->arena, &(Type){.kind = values[i]->kind, .elem = values[i]->elem},
                          sizeof(Type));
  return (Traced){TERM_TRUE, entry->is_draw, entry->callee ? entry->callee : "", types,
                  all_frozen(t, values, count)};
}

static Observation observed(Terms *t, const Outcome *outcome) {
  Observation seen = {
      .end = term_i64(t, outcome->end),
      .assert_code = term_const(t, ELEM_I64, outcome->assert_code),
      .results = outcome->end ? NULL : all_frozen(t, outcome->results, outcome->result_count),
      .arguments = all_frozen(t, outcome->arguments, outcome->argument_count)};
  for (uint32_t i = 0; i < outcome->trace.count; i++)
    VEC_PUSH(t->arena, &seen.trace, traced(t, &outcome->trace.at[i]));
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

typedef enum Agreement {
  AGREES,
  AGREES_UNDEFINED,
  PAST_THE_BOUND,
  DISAGREES,
  OTHER_PART
} Agreement;

// One input of a program, and the oracle's outcome that its encoding is held to.
typedef struct Comparison {
  Program program;
  const Input *input;
  Outcome outcome;
  ProofOptions options;
  Split split;
  double deadline;
} Comparison;

// The encoding may know a value that the oracle calls unknown, or only bounds.
// After an undefined or undecided step, the encoding no longer says what happens.
static TermId disagreement(Machine *mc, const Observation *symbolic, const Outcome *outcome) {
  Terms *t = mc->terms;
  if (outcome->hazards & mc->watched || outcome->end == END_UNDEFINED)
    return term_not(t, mc->undefined);
  Observation concrete = observed(t, outcome);
  TermId wrong = term_or(t, mc->undefined, mc->undecided);
  wrong = term_or(t, wrong, observations_differ(mc, symbolic, &concrete, false));
  return term_or(t, wrong, observations_differ(mc, &concrete, symbolic, true));
}

static Agreement agreement_in_part(Comparison *c) {
  jmp_buf give_up;
  Terms *t = ARENA_ARRAY(&test_scratch, Terms, 1);
  if (setjmp(give_up))
    return PAST_THE_BOUND;
  terms_init(t, &test_scratch, c->deadline, &give_up);
  split_start_run(&c->split, t);
  Arguments arguments;
  arguments_make(&arguments, &c->split, c->program.module, &c->options, c->program.uses_addresses);
  Machine mc = arguments_machine(&arguments, &c->program, c->options.bound, c->options.undefined);
  Observation symbolic = observation_of(&mc, machine_run(&mc));
  TermId wrong =
      term_or(t, disagreement(&mc, &symbolic, &c->outcome), term_not(t, arguments.valid));
  uint64_t *values = assignment_new(t);
  if (!arguments_assign(&arguments, c->input, values))
    return PAST_THE_BOUND;
  assignment_evaluate(t, values);
  if (!values[c->split.holds])
    return OTHER_PART;
  if (values[mc.beyond_bound])
    return PAST_THE_BOUND;
  Answer answer = ask_pinned(t, wrong, values, false);
  assert_int_equal(answer, values[wrong] ? ANSWER_POSSIBLE : ANSWER_NEVER);
  if (answer == ANSWER_NEVER)
    return c->outcome.end == END_UNDEFINED ? AGREES_UNDEFINED : AGREES;
  // It may refuse to say where the oracle, which lays memory out in one way, goes on.
  return values[mc.undecided] && c->program.uses_addresses ? PAST_THE_BOUND : DISAGREES;
}

// Some part must hold the input.
static Agreement agreement_within(Comparison *c, uint32_t bound) {
  Agreement result = OTHER_PART;
  c->options.bound = bound;
  c->deadline = terms_clock() + UNROLLING_SECONDS;
  split_init(&c->split, bound);
  arguments_take_sizes(&c->split, c->program.module, c->input);
  for (uint32_t parts = 0; result == OTHER_PART; parts++) {
    if (parts && !split_next(&c->split))
      return DISAGREES;
    result = parts == MAX_PARTS ? PAST_THE_BOUND : agreement_in_part(c);
    // Memory that is kept for reuse would slow each later fork of the solver.
    (test_scratch.used_bytes > KEPT_BYTES ? arena_destroy : arena_reset)(&test_scratch);
  }
  return result;
}

// `shown` is the program whose outcome the encoding of the case is compared with.
static Agreement agreement(const Case *tested, const Module *shown, Hazards watched,
                           Hazards poisoned) {
  Comparison c = {program_new(&test_arena, tested->module), &tested->inputs.at[0],
                  .options = {.undefined = watched & ~(HAZARDS_UNENCODED | HAZARD_WIDE_BOUND),
                              .poisoned = poisoned}};
  c.options.unshared = c.options.row_major =
      c.program.uses_addresses && c.input->argument_count % 2;
  oracle_run(
      oracle_new(&test_arena, shown), c.input,
      &(OracleOptions){.fuel = 1 << 20, .watched = c.options.undefined, .poisoned = poisoned},
      &c.outcome);
  Agreement result = PAST_THE_BOUND;
  if (c.outcome.end == END_UNDEFINED ? c.outcome.cause == HAZARD_INDEX_UNDECIDED
                                     : !outcome_finished(&c.outcome))
    return result;
  c.deadline = INFINITY;
  for (uint32_t bound = 2; result == PAST_THE_BOUND && terms_clock() < c.deadline && bound <= 16;
       bound += bound / 2)
    result = agreement_within(&c, bound);
  return result;
}

static void the_encoding_gives_the_worked_examples(void **state) {
  (void)state;
  for (const Example *e = op_examples; e < op_examples + op_example_count; e++) {
    Case c = example_case(e);
    // Watching those that it touches shows a missed hazard, and the others a false one.
    Hazards first = e->hazards & -e->hazards;
    if (agreement(&c, c.module, ~e->hazards, 0) != AGREES ||
        (first & ~HAZARDS_UNENCODED && agreement(&c, c.module, first, 0) != AGREES))
      fail_msg("%s on %s", e->body, e->input);
  }
}

static void the_check_notices_another_program(void **state) {
  (void)state;
  Case c = example_case(&(Example){"%a: i8, %b: i8", "%r = shr %a, %b", "-8, 1", NULL, 0});
  Case other = example_case(&(Example){"%a: i8, %b: i8", "%r = ushr %a, %b", "-8, 1", NULL, 0});
  assert_int_equal(agreement(&c, other.module, 0, 0), DISAGREES);
}

// Gives some ops other operands and flags, so that the program may well do what is undefined.
static void spoil(Module *m, Rng *rng) {
  for (uint32_t round = 0; round < 4; round++) {
    OpId id = 1 + rng_below(rng, ir_op_limit(m) - 1);
    const Op *op = ir_op(m, id);
    if (op_is_erased(m, id) || !op->operand_count)
      continue;
    uint32_t index = rng_below(rng, op->operand_count);
    IdVec others = values_in_scope(&test_arena, m, id, value_type_id(m, op->operands[index]), 100);
    if (others.count)
      op_set_operand(m, id, index, others.at[rng_below(rng, others.count)]);
    Flags flags = op->kind == OP_FOR ? FLAG_PARALLEL : op_allowed_flags(m, op) & FLAGS_OF_INTS;
    m->ops.at[id]->attrs.flags |= flags & rng_next(rng);
  }
}

static void hold_generated_programs(const Profile *profile) {
  uint32_t counts[DISAGREES + 1] = {0}, agreed = 0;
  for (uint32_t seed = first_seed; agreed < program_count; seed++) {
    ArenaMark mark = arena_mark(&test_arena);
    Rng rng = rng_seeded(seed);
    Case c = gen_case(&test_arena, &test_scratch, seed,
                      &(GenOptions){.profile = profile, .size = 30, .input_count = 1});
    Hazards watched = seed % 2 ? 1U << seed / 2 % HAZARD_COUNT : 0, poisoned = 0;
    if (profile_is_wide(profile) && rng_percent(&rng, 50)) {
      spoil(c.module, &rng);
      poisoned = HAZARDS_POISONABLE & (Hazards)rng_next(&rng) & (Hazards)rng_next(&rng);
    }
    Agreement result = agreement(&c, c.module, watched & ~poisoned, poisoned);
    if (result == DISAGREES)
      fprintf(stderr, "seed %u, watched %#x, poisoned %#x:\n%s", seed, watched, poisoned,
              case_string(&test_arena, &c));
    counts[result]++;
    agreed = counts[AGREES] + counts[AGREES_UNDEFINED];
    arena_release(&test_arena, mark);
  }
  print_message(
      "%u programs agree, %u of them on being undefined, and %u more were past the limits\n",
      agreed, counts[AGREES_UNDEFINED], counts[PAST_THE_BOUND]);
  assert_int_equal(counts[DISAGREES], 0);
  assert_true(counts[PAST_THE_BOUND] <= agreed / 5);
}

static void the_encoding_agrees_on_generated_programs(void **state) {
  (void)state;
  hold_generated_programs(&(Profile){.avoided = 0});
}

static void the_encoding_agrees_on_wide_programs(void **state) {
  (void)state;
  Profile profile = {.avoided = 0};
  profile_widen(&profile);
  hold_generated_programs(&profile);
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

static Elem any_elem(Rng *rng, ElemSet among) {
  for (;;) {
    Elem elem = rng_below(rng, rng_percent(rng, 80) ? ELEM_ODD_START : ELEM_END);
    if (elem_in(elem, among))
      return elem;
  }
}

// The machine spells the others with these.
static OpKind any_op_of_terms(Rng *rng) {
  for (;;) {
    OpKind kind = rng_below(rng, OP_KIND_COUNT);
    bool is_spelled =
        kind == OP_COPYSIGN || kind == OP_MINNUM || kind == OP_MAXNUM || kind == OP_FREEZE;
    if ((kind_is_arithmetic(kind) && !is_spelled && !kind_has(kind, TRAIT_LIBRARY)) ||
        kind == OP_FMA || kind == OP_BITCAST)
      return kind;
  }
}

// Z3 folds constants with other code than that which builds the circuits of a real query.
static void circuits_compute_what_the_oracle_does(void **state) {
  (void)state;
  Rng rng = rng_seeded(program_count);
  for (uint32_t round = 0; round < program_count; round++) {
    OpKind kind = rng_percent(&rng, 20) ? OP_CONVERT + rng_below(&rng, 2) : any_op_of_terms(&rng);
    Elem elem = any_elem(&rng, op_table[kind].elems), to = any_elem(&rng, ELEMS_ALL);
    if (kind == OP_BITCAST) {
      Elem number = any_elem(&rng, ELEMS_FLOAT), bits = elem_int_of(elem_bits(number));
      elem = rng_percent(&rng, 50) ? number : bits;
      to = elem == bits ? number : bits;
    }
    Terms t;
    terms_init(&t, &test_scratch, INFINITY, NULL);
    TermId operands[3];
    for (uint32_t i = 0; i < 3; i++)
      operands[i] = term_variable(&t, elem, VARIABLE_DATA, awkward_cell(&rng, elem));
    TermId result = term_like(&t, &(Term){.kind = kind, .elem = to}, operands);
    uint64_t *values = assignment_new(&t);
    assignment_evaluate(&t, values);
    TermId wrong = term_not(&t, term_is(&t, result, values[result]));
    if (ask_pinned(&t, wrong, values, true) != ANSWER_NEVER)
      fail_msg("%s on %s %#llx, %#llx, %#llx (to %s) %s", op_table[kind].name, elem_name(elem),
               (unsigned long long)values[operands[0]], (unsigned long long)values[operands[1]],
               (unsigned long long)values[operands[2]], elem_name(to), test_prover.solver.trouble);
    arena_reset(&test_scratch);
  }
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_encoding_gives_the_worked_examples),
      cmocka_unit_test(the_check_notices_another_program),
      cmocka_unit_test(the_encoding_agrees_on_generated_programs),
      cmocka_unit_test(the_encoding_agrees_on_wide_programs),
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
