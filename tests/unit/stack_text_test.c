// The stack form's text, and the checks that make any accepted text safe to run.
#include "tests/unit/backend_fixture.h"

#include "harness/backend/reference.h"
#include "src/support/rng.h"

#include <stdlib.h>

static bool parse(const char *text, StackCase *c, Diag *diag) {
  return stack_parse(&test_arena, &test_scratch, &(Source){"test", text, strlen(text)}, c, diag);
}

static void printed_programs_read_back_the_same(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 300; seed++) {
    arena_reset(&test_arena);
    Case c = fixture_generated(seed, 2);
    const char *text = fixture_stack_text(fixture_lower(c.module, STAGES_ALL));
    StackCase read;
    Diag diag;
    if (!parse(text, &read, &diag))
      fail_msg("%s", diag.message);
    assert_string_equal(fixture_stack_text(read.program), text);
    fixture_assert_vm_agrees(&c, read.program, kernels_best(VM_MAX_LANES));
  }
}

static const char declarations[] = "stack\ntype Maybe = No | Yes(i64)\n"
                                   "var %n : i64\nvar %r : i64\nvar %c : bool\nvar %m : Maybe\n"
                                   "var %f : fn() -> (i64)\nconvention (%f) -> (%r)\n";

static void assert_refused(const char *text, const char *cause) {
  StackCase c;
  Diag diag;
  if (parse(arena_printf(&test_arena, "%s%s", declarations, text), &c, &diag))
    fail_msg("accepted: %s", text);
  fixture_assert_contains(diag.message, cause);
}

static void bad_blocks_are_refused_with_their_cause(void **state) {
  (void)state;
  static const char *const refused[][2] = {
      {"pop %r\nreturn", "test:11:1: this pops an empty stack: %r"},
      {"%n = neg %r\nreturn", "reads an empty stack: %r"},
      {"set %r = neg %n\nreturn", "updates an empty stack: %r"},
      {"pop %n\nreturn", "returns without pushing a result: %r"},
      {"%r = neg %n\nreturn", "with a value still pushed: %n"},
      {"%r = neg %n\ngoto ^a", "another stack height than an earlier path: %r"},
      {"pop %n\ncall @main then ^a", "calls without pushing a formal: %n"},
      {"%r = neg %n\ntail call @main", "with a value still pushed: %r"},
      {"pop %n\ntail call @other", "a routine with other results"},
      {"%c = move %n\nreturn", "a variable of another type: %c"},
      {"%c = add %n, %n\nreturn", "add: it needs an output of type i64"},
      {"neg %n\nreturn", "neg: it needs an output of type i64"},
      {"%r = print %n\nreturn", "print: it has no output"},
      {"%r = ref_read %n\nreturn", "must be a ref"},
      {"%m = const 1\nreturn", "must be a scalar or tensor"},
      {"%m = construct Yes(%c)\nreturn", "must match the constructor's fields"},
      {"%f = closure @k(%c)\nreturn", "must match what the closure captures"},
      {"%r = closure @k(%n)\nreturn", "must have the type of the closure"},
      {"%r = ad %n, %n\nreturn", "did you mean 'add'?"},
      {"%r = if %c\nreturn", "unknown instruction 'if'"},
      {"branch %n, ^a, ^a", "it needs a bool and two targets"},
      {"switch %c, ^a", "it needs an integer"},
      {"match %m, ^a", "a target for each of its constructors"},
      {"match %m, ^a, ^a(%c)", "the right type for each field"},
      {"apply %n then ^a", "the first formal of a convention"},
      {"call @k then ^a", "@k is not a declared function"},
      {"goto ^elsewhere", "^elsewhere is not a declared block of this routine"},
      {"pop %x\nreturn", "%x is not a declared variable"},
      {"pop %n", "expected an instruction, or an exit"},
      {"return\npop %n", "after the block's exit"},
  };
  for (size_t i = 0; i < COUNT_OF(refused); i++)
    assert_refused(arena_printf(&test_arena,
                                "func @main(%%n) -> (%%r) {\n^a:\n%s\n}\n"
                                "func @other() {\n^elsewhere:\nreturn\n}\n"
                                "closure @k(%%r) as %%f {\n^a:\npop %%f\nreturn\n}\n",
                                refused[i][0]),
                   refused[i][1]);
}

static void bad_declarations_are_refused(void **state) {
  (void)state;
  assert_refused("", "no function @main");
  assert_refused("var %n : i8\n", "%n is already declared");
  assert_refused("convention (%f) -> (%n)\n", "already has a convention");
  assert_refused("convention (%f, %n) -> (%r)\n", "then variables for its parameters");
  assert_refused("func @main(%f) {\n^a:\npop %f\nreturn\n}\n", "cannot take function values");
  assert_refused("func @main() {\n}\n", "expected a label");
  assert_refused("func @main() {\n^a:\nreturn\n}\nfunc @g(%n) -> (%n) {\n^a:\nhalt\n}\n",
                 "not those of @main");
  // @g does not call @main, but it does write the variable that @main holds.
  assert_refused("var %x : i64 in register\n"
                 "func @main(%x) -> (%x) {\n^a:\ncall @g then ^b\n^b:\nreturn\n}\n"
                 "func @g() {\n^a:\n%x = const 1\npop %x\nreturn\n}\n",
                 "'register' will not do for %x; the cheapest storage that will is 'stack'");
}

static VarId var_like(const StackProgram *p, VarId var, Rng *rng) {
  for (uint32_t tries = 0; tries < 200; tries++) {
    VarId other = 1 + rng_below(rng, p->vars.count - 1);
    if (p->vars.at[other].type == p->vars.at[var].type)
      return other;
  }
  return var;
}

static void rename_var(VarList vars, VarId from, VarId to) {
  for (uint32_t i = 0; i < vars.count; i++)
    if (vars.at[i] == from)
      ((VarId *)vars.at)[i] = to;
}

// Makes one variable of two. Stacks still balance, and nest in ways that lowering never gives.
static void merge_vars(StackProgram *p, VarId from, VarId to) {
  for (Instr *instr = p->instrs.at; instr < p->instrs.at + p->instrs.count; instr++) {
    rename_var((VarList){instr->inputs, instr->input_count}, from, to);
    rename_var((VarList){&instr->output, 1}, from, to);
  }
  for (Block *block = p->blocks.at; block < p->blocks.at + p->blocks.count; block++) {
    rename_var((VarList){&block->exit.subject, 1}, from, to);
    for (uint32_t i = 0; block->exit.kind == EXIT_MATCH && i < block->exit.target_count; i++)
      rename_var(block->exit.fields[i], from, to);
  }
  for (Routine *routine = p->routines.at; routine < p->routines.at + p->routines.count; routine++) {
    rename_var(routine->formals, from, to);
    rename_var(routine->results, from, to);
    rename_var(routine->captures, from, to);
  }
}

static void damage(StackProgram *p, Rng *rng) {
  for (uint32_t merges = rng_below(rng, 30); merges > 0; merges--) {
    VarId var = 1 + rng_below(rng, p->vars.count - 1);
    merge_vars(p, var, var_like(p, var, rng));
  }
  for (uint32_t i = 0; i < p->instrs.count; i++)
    p->instrs.at[i].fused = p->instrs.at[i].kind != INSTR_POP && rng_percent(rng, 70);
  Instr *a = &p->instrs.at[rng_below(rng, p->instrs.count)], *b = a + (a == p->instrs.at ? 0 : -1);
  Instr moved = *a;
  if (rng_percent(rng, 30)) {
    *a = *b;
    *b = moved;
  } else if (a->input_count && rng_percent(rng, 20)) {
    rename_var((VarList){a->inputs, 1}, a->inputs[0], 1 + rng_below(rng, p->vars.count - 1));
  }
}

// With the storage left out, the parser allocates it.
static const char *without_storage(const char *text) {
  Text out = {.arena = &test_arena};
  for (const char *found; (found = strstr(text, " in stack\n")); text = strchr(found, '\n'))
    text_add_chars(&out, text, (size_t)(found - text));
  text_add(&out, text);
  return text_string(&out);
}

static void whatever_is_accepted_runs_as_the_reference_does(void **state) {
  (void)state;
  const char *wanted = getenv("PASSFUZZ_DAMAGED_PROGRAMS");
  uint64_t count = wanted ? strtoull(wanted, NULL, 10) : 1500, accepted = 0;
  for (uint64_t seed = 0; seed < count; seed++) {
    arena_reset(&test_arena);
    Case c = fixture_generated(seed, 3);
    StackProgram *p = fixture_lower(c.module, seed & (STAGE_TAIL_CALLS | STAGE_POP_PUSH_FUSION));
    damage(p, &(Rng){seed});
    StackCase plain, allocated;
    Diag diag;
    const char *text = fixture_stack_text(p);
    if (!parse(text, &plain, &diag))
      continue;
    accepted++;
    assert_true(parse(without_storage(text), &allocated, &diag));
    if (seed % 3 == 0) {
      lower_fuse_pop_push(allocated.program, &test_arena);
      StackFlaw flaw;
      const VarUsage *usage = stack_verify(allocated.program, &test_arena, 0, &flaw);
      assert_non_null(usage);
      for (VarId var = 1; var < p->vars.count; var++)
        allocated.program->vars.at[var].storage = lower_storage_for(&usage[var]);
    }
    const Outcome *actual =
        fixture_run_vm(allocated.program, &c.inputs, (VmOptions){.fuel = 300000});
    for (uint32_t i = 0; i < c.inputs.count; i++) {
      if (!outcome_finished(&actual[i]))
        continue;
      Outcome expected;
      reference_run(&test_arena, plain.program, &c.inputs.at[i], TEST_FUEL, &expected);
      fixture_assert_same(&expected, &actual[i]);
    }
  }
  assert_in_range(accepted, count / 2, count - 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(printed_programs_read_back_the_same),
      cmocka_unit_test(bad_blocks_are_refused_with_their_cause),
      cmocka_unit_test(bad_declarations_are_refused),
      cmocka_unit_test(whatever_is_accepted_runs_as_the_reference_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
