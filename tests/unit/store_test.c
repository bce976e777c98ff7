// Filing and folding, in every order in which workers can report.
#include "harness/report/diff.h"
#include "harness/store/findings.h"
#include "harness/store/printable.h"
#include "harness/triage/identity.h"
#include "tests/unit/fixture.h"

static Store store;
static CampaignRow campaign;
static const Target target = {.class = &(const TargetClass){.name = "some-target"}};

static void start_campaign(void) {
  campaign = (CampaignRow){.engine = "test", .target = &target};
  store_add_campaign(&store, &campaign);
}

static int set_up(void **state) {
  (void)state;
  bool opened = store_open(&store, ":memory:", STORE_CREATE, &(Diag){0});
  start_campaign();
  return !opened;
}

static int tear_down(void **state) {
  (void)state;
  Diag diag;
  if (store_close(&store, &diag))
    return 0;
  print_error("%s\n", diag.message);
  return 1;
}

static Hit hit_in(const char *pass, TriageStage triage, uint32_t ops) {
  Hit hit = {triage, .ops = ops, .original_ops = 100, .reproduced = true};
  failure_set(&hit.failure, FAILURE_WRONG_RESULT, pass, "", "a difference");
  hit.texts[HIT_ORIGINAL] = "original";
  return hit;
}

static uint64_t fingerprint_of(const char *pass) {
  Hit hit = hit_in(pass, TRIAGE_BLAMED, 100);
  return identity_fingerprint(&hit.failure);
}

static int64_t file_raw(void) {
  Hit hit = hit_in(CULPRIT_PIPELINE, TRIAGE_RAW, 100);
  return store_file(&store, &campaign, &hit).finding;
}

static Filed file_blamed(int64_t raw, const char *pass) {
  Hit hit = hit_in(pass, TRIAGE_BLAMED, 100);
  hit.raw_finding = raw;
  return store_file(&store, &campaign, &hit);
}

static Filed file_reduced(const char *blamed_on, const char *pass, uint32_t ops) {
  Hit hit = hit_in(pass, TRIAGE_REDUCED, ops);
  hit.blamed_fingerprint = fingerprint_of(blamed_on);
  hit.texts[HIT_REDUCED] = "reduced";
  return store_file(&store, &campaign, &hit);
}

static void file_whole(const char *blamed_on, const char *pass, uint32_t ops) {
  file_blamed(file_raw(), blamed_on);
  file_reduced(blamed_on, pass, ops);
}

// Each finding as "id pass triage status hits ops".
static void assert_findings(const char *expected) {
  json_t *row = store_row(&store,
                          "SELECT group_concat(printf('%d %s %s %s %d %d', id, pass, triage,"
                          "  status, hits, ops), '; ') AS list, count(*) ="
                          "  (SELECT count(*) FROM cases) AND sum(hits) ="
                          "  (SELECT sum(count) FROM hits) AS is_consistent FROM findings",
                          NULL);
  assert_string_equal(row_text(row, "list"), expected);
  assert_true(row_int(row, "is_consistent"));
  json_decref(row);
}

static void one_row_goes_through_triage(void **state) {
  (void)state;
  int64_t raw = file_raw();
  assert_findings("1 pipeline raw open 1 100");
  assert_true(file_blamed(raw, "cse").needs_reducing);
  assert_findings("1 cse blamed open 1 100");
  assert_true(file_reduced("cse", "cse", 7).settled);
  assert_findings("1 cse reduced open 1 7");
}

static void only_one_worker_reduces_a_bug(void **state) {
  (void)state;
  int64_t first = file_raw(), second = file_raw();
  assert_true(file_blamed(second, "cse").needs_reducing);
  assert_false(file_blamed(first, "cse").needs_reducing);
  store_add_hits(&store, &campaign, fingerprint_of("cse"), 10);
  file_reduced("cse", "cse", 7);
  assert_findings("2 cse reduced open 12 7");
}

static void a_later_campaign_takes_up_an_unfinished_reduction(void **state) {
  (void)state;
  file_blamed(file_raw(), "cse");
  start_campaign();
  assert_true(file_blamed(file_raw(), "cse").needs_reducing);
}

static void both_fingerprints_lead_to_the_finding(void **state) {
  (void)state;
  file_whole("licm", "cse", 7);
  assert_true(file_blamed(file_raw(), "licm").settled);
  assert_true(file_blamed(file_raw(), "cse").settled);
  store_add_hits(&store, &campaign, fingerprint_of("licm"), 2);
  assert_findings("1 cse reduced open 5 7");
}

static void duplicates_fold_and_keep_the_smallest_case(void **state) {
  (void)state;
  file_whole("cse", "cse", 7);
  file_whole("licm", "cse", 5);
  file_whole("dce", "cse", 9);
  assert_findings("1 cse reduced open 3 5");
}

static void a_sample_can_show_a_second_bug(void **state) {
  (void)state;
  file_whole("cse", "cse", 7);
  file_blamed(0, "cse");
  file_reduced("cse", "alias", 9);
  assert_findings("1 cse reduced open 1 7; 2 alias reduced open 1 9");
}

static void a_fixed_finding_regresses_with_a_fresh_case(void **state) {
  (void)state;
  file_whole("cse", "cse", 7);
  store_set_failing(&store, 1, false);
  file_whole("cse", "cse", 9);
  assert_findings("1 cse reduced regressed 2 9");
}

static void an_alias_alone_does_not_reopen_a_fixed_finding(void **state) {
  (void)state;
  file_whole("licm", "cse", 7);
  store_set_failing(&store, 1, false);
  file_whole("licm", "licm", 9);
  assert_findings("1 cse reduced fixed 1 7; 2 licm reduced open 1 9");
}

static void text_from_tools_is_made_printable(void **state) {
  (void)state;
  const char *plain = "tab\t, line\n, \xc3\xa9 and \xf0\x9f\x90\x9b";
  assert_ptr_equal(printable(&test_arena, plain), plain);
  assert_string_equal(printable(&test_arena, "\033[2J \xff \xc2\x9b \xed\xa0\x80 \xe2\x82"),
                      "\\x1b[2J \\xff \\xc2\\x9b \\xed\\xa0\\x80 \\xe2\\x82");
}

static const char *diff_of(const char *before, const char *after) {
  Text diff = {.arena = &test_arena};
  diff_lines(&diff, before, after);
  return text_string(&diff);
}

static void diffs_are_shortest(void **state) {
  (void)state;
  assert_string_equal(diff_of("a\nb\nc\nd\ne\n", "a\nc\nx\nd\nf"), " a\n-b\n c\n+x\n d\n-e\n+f\n");
  assert_string_equal(diff_of("a\na\n", "a\n"), " a\n-a\n");
  assert_string_equal(diff_of("", "a\n"), "+a\n");
  Text same = {.arena = &test_arena};
  for (int i = 0; i < 100; i++)
    text_printf(&same, "%d\n", i);
  const char *before = text_string(&same);
  fixture_assert_contains(diff_of(before, arena_printf(&test_arena, "%snew\n", before)),
                          " 11\n@ 76 lines that did not change\n 88\n");
}

static void the_first_difference_starts_at_its_number(void **state) {
  (void)state;
  assert_int_equal(diff_first_offset("[1, -12.5]", "[1, -12.75]"), 4);
  assert_int_equal(diff_first_offset("12", "120"), 0);
  assert_int_equal(diff_first_offset("[1]", "[1, 2]"), 2);
}

int main(void) {
#define WITH_STORE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
  const struct CMUnitTest tests[] = {
      WITH_STORE(one_row_goes_through_triage),
      WITH_STORE(only_one_worker_reduces_a_bug),
      WITH_STORE(a_later_campaign_takes_up_an_unfinished_reduction),
      WITH_STORE(both_fingerprints_lead_to_the_finding),
      WITH_STORE(duplicates_fold_and_keep_the_smallest_case),
      WITH_STORE(a_sample_can_show_a_second_bug),
      WITH_STORE(a_fixed_finding_regresses_with_a_fresh_case),
      WITH_STORE(an_alias_alone_does_not_reopen_a_fixed_finding),
      cmocka_unit_test(text_from_tools_is_made_printable),
      cmocka_unit_test(diffs_are_shortest),
      cmocka_unit_test(the_first_difference_starts_at_its_number),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
