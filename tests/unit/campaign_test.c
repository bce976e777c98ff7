// Campaigns on a target that takes batches, whose cases can kill a worker at each of its steps.
#include "harness/campaign/campaign.h"
#include "harness/campaign/record.h"
#include "tests/unit/fixture.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { BATCH = 8, COUNT = 3 * BATCH + 3 };

// What goes wrong. Each is a flag in Target.state, and strikes one place in every batch.
enum { WRONG_AT_2 = 1, DEATH_AT_5 = 2, GENERATOR_DEATH_AT_6 = 4, DEATH_IN_FULL_BATCH = 8 };

static bool has_trouble(const Target *target, unsigned trouble) {
  return *(const unsigned *)target->state & trouble;
}

// A case has one more input than its place in its batch.
static Case make_case(const void *target, Arena *arena, Arena *scratch, uint64_t seed) {
  if (seed % BATCH == 6 && has_trouble(target, GENERATOR_DEATH_AT_6))
    _exit(6);
  Text text = {.arena = arena};
  text_add(&text, "passes\n");
  for (uint64_t i = 0; i <= seed % BATCH; i++)
    text_add(&text, "input 1\n");
  text_add(&text, "func @main(%x: i64) -> i64 {\n  return %x\n}\n");
  Case c;
  const char *chars = text_string(&text);
  if (!case_parse(arena, scratch, &(Source){"case", chars, text.length}, &c, &(Diag){0}))
    abort();
  return c;
}

static void run_batch(Target *target, Trial **trials, uint32_t count) {
  if (count == BATCH && has_trouble(target, DEATH_IN_FULL_BATCH))
    _exit(8);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t place = trials[i]->c->inputs.count - 1;
    if (place == 5 && has_trouble(target, DEATH_AT_5))
      _exit(5);
    if (place == 2 && has_trouble(target, WRONG_AT_2))
      failure_set(&trials[i]->failure, FAILURE_WRONG_RESULT, "compiler", "", "a difference");
  }
}

static Target target_with(unsigned *troubles) {
  static const TargetClass class = {.name = "batched", .run = run_batch};
  return (Target){&class, .batch_size = BATCH, .hang_seconds = 10, .state = troubles};
}

// The places in their batches of the findings' cases, by seed and by inputs, with pass and hits.
static void assert_campaign_finds(unsigned troubles, const char *expected) {
  Target target = target_with(&troubles);
  Checker checker;
  Store store;
  Diag diag;
  assert_true(checker_init(&checker, &target, &diag));
  assert_true(store_open(&store, STORE_IN_MEMORY, STORE_CREATE, &diag));
  Plan plan = {
      &checker, {make_case, .context = &target}, .shard_count = 1, .jobs = 2, .count = COUNT};
  CampaignRow row = {.engine = "test", .target = &target};
  assert_true(campaign_run(&plan, &store, &row, &(CampaignResult){0}, &diag));
  assert_int_equal(store_run(&store, "SELECT programs FROM campaigns", NULL), COUNT);
  json_t *found = store_row(
      &store,
      "SELECT group_concat(line, '; ') AS list FROM (SELECT printf('%s%s x%d at %d, %d inputs',"
      "  iif(ours, 'our ', ''), pass, hits, seed % ?,"
      "  (length(original) - length(replace(original, 'input', ''))) / 5) AS line"
      "  FROM findings JOIN cases ON finding = id ORDER BY 1)",
      SQL_VALUES(SQL_I(BATCH)));
  assert_string_equal(row_text(found, "list"), expected);
  json_decref(found);
  assert_true(store_close(&store, &diag));
  checker_destroy(&checker);
  arena_destroy(&target.arena);
}

static void a_count_need_not_be_a_multiple_of_the_batch(void **state) {
  (void)state;
  assert_campaign_finds(0, "");
  assert_campaign_finds(WRONG_AT_2, "compiler x4 at 2, 3 inputs");
}

static void a_death_in_a_batch_is_traced_to_its_case(void **state) {
  (void)state;
  assert_campaign_finds(WRONG_AT_2 | DEATH_AT_5,
                        "compiler x4 at 2, 3 inputs; our batched x3 at 5, 6 inputs");
}

static void a_death_of_the_generator_keeps_its_seed(void **state) {
  (void)state;
  assert_campaign_finds(WRONG_AT_2 | GENERATOR_DEATH_AT_6,
                        "compiler x4 at 2, 3 inputs; our generator x3 at 6, 0 inputs");
}

static void a_death_that_needs_the_whole_batch_is_not_lost(void **state) {
  (void)state;
  assert_campaign_finds(DEATH_IN_FULL_BATCH, "our batched x3 at 7, 8 inputs");
}

enum { LONG_CASE_OPS = 3 };

static Case make_long_case(const void *context, Arena *arena, Arena *scratch, uint64_t seed) {
  (void)context, (void)seed;
  static const char text[] = "passes\ninput 3\nfunc @main(%x: i64) -> i64 {\n  %a = add %x, %x\n"
                             "  %b = mul %a, %x\n  %c = sub %b, %a\n  return %c\n}\n";
  Case c;
  if (!case_parse(arena, scratch, &(Source){"case", text, strlen(text)}, &c, &(Diag){0}))
    abort();
  return c;
}

static const char *take_any_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag) {
  (void)target, (void)arena, (void)diag;
  return passes;
}

// What the one worker has seen.
typedef struct Turns {
  uint32_t batches;
  bool has_shrunk, is_over;
} Turns;

// Only the first case fails, for its `mul`. A turn is a multiple of the time limit, so until the
// next batch it ends at once. The campaign is interrupted when the reduction has been taken
// further.
static void run_with_short_turns(Target *target, Trial **trials, uint32_t count) {
  Turns *turns = target->state;
  CheckSettings *settings = &trials[0]->checker->settings;
  if (settings->mode == CHECK_SAMPLED) {
    settings->hang_seconds = turns->batches++ ? target->hang_seconds : 1e-12;
    count = turns->batches == 1;
    if (turns->has_shrunk && !turns->is_over)
      turns->is_over = kill(getppid(), SIGINT) == 0;
  }
  for (uint32_t i = 0; i < count; i++) {
    const Module *m = trials[i]->c->module;
    turns->has_shrunk |= turns->batches > 1 && module_size(m) < LONG_CASE_OPS;
    for (OpId id = 1; id < ir_op_limit(m); id++)
      if (!op_is_erased(m, id) && ir_op(m, id)->kind == OP_MUL)
        failure_set(&trials[i]->failure, FAILURE_INVALID_IR, "compiler", "mul", "it has a mul");
  }
}

static void a_slow_reduction_pauses_for_tests_and_is_finished_later(void **state) {
  (void)state;
  static const TargetClass class = {
      .name = "slow", .read_pipeline = take_any_pipeline, .run = run_with_short_turns};
  Target target = {&class, .batch_size = BATCH, .hang_seconds = 10, .state = &(Turns){0}};
  Checker checker;
  Store store;
  Diag diag;
  assert_true(checker_init(&checker, &target, &diag));
  assert_true(store_open(&store, STORE_IN_MEMORY, STORE_CREATE, &diag));
  Plan plan = {&checker, {.make = make_long_case}, .shard_count = 1, .jobs = 1, .seconds = 120};
  CampaignRow row = {.engine = "test", .target = &target};
  CampaignResult result;
  assert_true(campaign_run(&plan, &store, &row, &result, &diag));
  assert_true(result.interrupted);
  assert_int_equal(store_run(&store, "SELECT count(*) FROM findings", NULL), 1);
  assert_int_equal(store_run(&store, "SELECT ops FROM findings WHERE triage = 'reduced'", NULL), 1);
  assert_true(store_close(&store, &diag));
  checker_destroy(&checker);
  arena_destroy(&target.arena);
}

static void failures_from_outside_share_one_campaign_row(void **state) {
  (void)state;
  unsigned troubles = WRONG_AT_2;
  Target target = target_with(&troubles);
  Checker checker;
  Failure failure;
  Diag diag;
  char path[] = "/tmp/passfuzz-test-XXXXXX";
  assert_int_equal(close(mkstemp(path)), 0);
  assert_true(checker_init(&checker, &target, &diag));
  Case c = make_case(&target, &test_arena, &test_scratch, 2);
  assert_true(check_isolated(&checker, &c, &test_arena, &failure, NULL));
  CampaignRow row = {.engine = "outside", .target = &target};
  for (int i = 0; i < 2; i++)
    assert_int_equal(record_failure(path, &row, &checker, &c, &failure, &diag), 1);

  Store store;
  assert_true(store_open(&store, path, STORE_READ, &diag));
  assert_int_equal(store_run(&store, "SELECT count(*) FROM campaigns", NULL), 1);
  assert_int_equal(store_run(&store, "SELECT hits FROM findings WHERE triage = 'reduced'", NULL),
                   2);
  assert_true(store_close(&store, &diag));
  assert_int_equal(unlink(path), 0);
  checker_destroy(&checker);
  arena_destroy(&target.arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_count_need_not_be_a_multiple_of_the_batch),
      cmocka_unit_test(a_death_in_a_batch_is_traced_to_its_case),
      cmocka_unit_test(a_death_of_the_generator_keeps_its_seed),
      cmocka_unit_test(a_death_that_needs_the_whole_batch_is_not_lost),
      cmocka_unit_test(a_slow_reduction_pauses_for_tests_and_is_finished_later),
      cmocka_unit_test(failures_from_outside_share_one_campaign_row),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
