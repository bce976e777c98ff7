#include "harness/report/summary.h"

#include "harness/report/coverage_table.h"
#include "harness/report/pass_table.h"
#include "harness/report/words.h"
#include "harness/store/printable.h"

json_t *summary_load(Store *store, int64_t campaign, const CampaignResult *result) {
  const SqlValue *id = SQL_VALUES(SQL_I(campaign));
  json_t *summary = store_row(
      store,
      "SELECT id AS campaign, target, target_version,"
      "  iif(seed = CAST(CAST(seed AS INTEGER) AS TEXT), CAST(seed AS INTEGER), seed) AS seed,"
      "  shard, jobs, ending, seconds, cpu_seconds, programs, ops, inputs, inputs_judged,"
      "  passes_run FROM campaigns WHERE id = ?",
      id);
  double to_first = result->cpu_seconds_to_first_finding;
  json_object_set_new(summary, "cpu_seconds_to_first_finding",
                      to_first < 0 ? json_null() : json_real(to_first));
  json_object_set_new(summary, "programs_to_first_finding",
                      to_first < 0 ? json_null()
                                   : json_integer((json_int_t)result->programs_to_first_finding));
  json_object_set_new(summary, "programs_skipped",
                      json_integer((json_int_t)result->programs_skipped));
  json_object_set_new(summary, "seconds_on_failures", json_real(result->seconds_on_failures));
  json_object_set_new(summary, "peak_worker_bytes",
                      json_integer((json_int_t)result->peak_worker_bytes));
  json_object_set_new(summary, "undecided",
                      result->evidence.status == EXIT_UNDECIDED
                          ? json_string(printable(&store->scratch, result->evidence.reason))
                          : json_null());
  pass_table_load(store, campaign, summary);
  json_object_set_new(summary, "coverage", coverage_table_load(store, campaign));
  json_object_set_new(
      summary, "unjudged",
      store_counts(store,
                   "SELECT reason AS name, count FROM unjudged WHERE campaign = ? ORDER BY 2 DESC",
                   id));
  json_object_set_new(
      summary, "events",
      store_counts(store, "SELECT event AS name, count FROM events WHERE campaign = ?", id));
  json_object_set_new(
      summary, "findings",
      store_rows(store,
                 "SELECT " FINDING_COLUMNS ", h.count AS hits FROM hits AS h "
                 "JOIN findings AS f ON id = finding WHERE campaign = ? ORDER BY id",
                 id));
  return summary;
}

static void print_named_counts(Text *out, const char *label, json_t *counts) {
  if (!json_object_size(counts))
    return;
  text_add(out, label);
  text_add_counts(out, counts, strlen(label));
}

void summary_print_counts(Text *out, const json_t *summary) {
  pass_table_print(out, summary);
  coverage_table_print(out, json_object_get(summary, "coverage"));
  uint64_t programs = (uint64_t)row_int(summary, "programs");
  uint64_t inputs = (uint64_t)row_int(summary, "inputs");
  double each = programs ? 1.0 / (double)programs : 0;
  text_printf(out, "%s program%s in %.1f s, %s per CPU-second; %.0f ops and %.1f passes each\n",
              grouped(programs).chars, plural(programs), row_real(summary, "seconds"),
              rate_of(programs, row_real(summary, "cpu_seconds")).chars,
              row_real(summary, "ops") * each, row_real(summary, "passes_run") * each);
  text_printf(out, "%s input%s, %.1f%% judged\n", grouped(inputs).chars, plural(inputs),
              percent_of((uint64_t)row_int(summary, "inputs_judged"), inputs));
  if (row_int(summary, "programs_skipped"))
    text_printf(out,
                "%s more skipped, since their pipeline had a pass that often hangs or crashes\n",
                grouped((uint64_t)row_int(summary, "programs_skipped")).chars);
  print_named_counts(out, "styles and settings:", json_object_get(summary, "settings"));
  print_named_counts(out, "not judged:", json_object_get(summary, "unjudged"));
  print_named_counts(out, "also counted:", json_object_get(summary, "events"));
}
