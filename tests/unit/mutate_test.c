// The mutator. With a number as its argument, it makes that many mutants and prints its counts.
#include "tests/unit/fixture.h"

#include "harness/mutate/mutate.h"
#include "src/ir/print.h"
#include "src/ir/verify.h"
#include "tests/unit/wide_profiles.h"

#include <stdio.h>
#include <stdlib.h>

enum { CHAIN = 25, BASIC_KINDS = 14, WIDE_KINDS = 18 };

static uint32_t mutant_count = 10000;
static Target target;
static Recipe recipe;

static int open_target(void **state) {
  (void)state;
  Diag diag;
  return !target_open(&target, &(TargetOptions){0}, &diag) ||
         !recipe_init(&recipe, &target, NULL, NULL, NULL, 40, &diag);
}

static uint64_t text_hash(Arena *arena, const Case *c) {
  Text text = {.arena = arena};
  case_print(&text, c);
  return hash_bytes(text.chars, text.length);
}

static void mutate_chains(const Recipe *own, uint32_t kind_count) {
  Arena arena = {0};
  Map kinds = {0};
  uint32_t same = 0;
  for (uint32_t seed = 0; seed < mutant_count / CHAIN; seed++, arena_reset(&arena)) {
    Case c = recipe_case(own, &arena, &test_scratch, seed);
    Case donor = recipe_case(own, &arena, &test_scratch, seed + 1000000);
    Mutator mutator = {.recipe = own, .scratch = &test_scratch, .donor = &donor, .most_ops = 200};
    Rng rng = rng_seeded(seed);
    for (uint64_t step = 0, before = text_hash(&arena, &c); step < CHAIN; step++) {
      const char *kind = mutate_case(&mutator, &c, &rng);
      ++*map_slot(&test_arena, &kinds, (uintptr_t)kind);
      Flaw flaw;
      if (!module_verify(c.module, &test_scratch, &flaw))
        fail_msg("seed %u, %s: %s\n%s", seed, kind, flaw.rule, fixture_print(c.module));
      if (!profile_is_wide(&own->profile))
        assert_null(module_wide_part(c.module, &arena));
      uint64_t after = text_hash(&arena, &c);
      same += after == before;
      before = after;
    }
  }
  printf("%u mutants verify; %u equal their parent\n", mutant_count, same);
  assert_int_equal(kinds.count, kind_count);
  assert_true(same < mutant_count / 20);
  arena_destroy(&arena);
}

static void mutants_verify_and_differ(void **state) {
  (void)state;
  mutate_chains(&recipe, BASIC_KINDS);
}

static void wide_mutants_verify_and_differ(void **state) {
  (void)state;
  Recipe wide = recipe;
  wide.profile = wide_strict_profile();
  mutate_chains(&wide, WIDE_KINDS);
}

static void any_text_gives_a_case_within_the_limit(void **state) {
  (void)state;
  static const char *const texts[] = {"func @main(%a: f16) {\nreturn %a\n}", "", "\xff\xfe junk",
                                      "func @main() {}",
                                      "input 3 expect 3\nfunc @main(%a: i8) {\nreturn %a\n}"};
  Mutator mutator = {.recipe = &recipe, .scratch = &test_scratch, .most_ops = 200};
  uint32_t made = 0;
  for (uint32_t seed = 0; seed < 200; seed++) {
    const char *text = texts[seed % COUNT_OF(texts)];
    Word word = {text, strlen(text)};
    Text mutant = mutate_text(&mutator, &test_arena, word, word, 4000, seed);
    assert_true(mutant.length <= 4000);
    if (!mutant.length)
      continue;
    Case c = fixture_case(text_string(&mutant));
    assert_non_null(c.passes);
    assert_null(module_wide_part(c.module, &test_arena));
    assert_true(c.inputs.count > 0 && !c.inputs.at[0].expected);
    made++;
  }
  assert_true(made > 180);
}

static void hints_become_constants(void **state) {
  (void)state;
  uint64_t hint = 0x1234567890;
  Recipe hinting = recipe;
  hinting.profile.hints = &hint;
  hinting.profile.hint_count = 1;
  Mutator mutator = {.recipe = &hinting, .scratch = &test_scratch, .most_ops = 200};
  uint32_t hinted = 0;
  for (uint32_t seed = 0; seed < 200; seed++) {
    Case c = fixture_case("input\nfunc @main() {\n%a = const 5\nreturn %a\n}");
    Rng rng = rng_seeded(seed);
    mutate_case(&mutator, &c, &rng);
    hinted += strstr(fixture_print(c.module), "const 78187493520") != NULL;
  }
  assert_true(hinted > 0);
}

int main(int argc, char **argv) {
  if (argc > 1)
    mutant_count = (uint32_t)strtoul(argv[1], NULL, 10);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mutants_verify_and_differ),
      cmocka_unit_test(wide_mutants_verify_and_differ),
      cmocka_unit_test(any_text_gives_a_case_within_the_limit),
      cmocka_unit_test(hints_become_constants),
  };
  return cmocka_run_group_tests(tests, open_target, NULL);
}
