#include "harness/report/summary.h"

#include "harness/report/words.h"
#include "harness/store/findings.h"

enum { LINE_WIDTH = 100 };

static void add_count(void *counts, json_t *row) {
  json_object_set(counts, row_text(row, "name"), json_object_get(row, "count"));
}

// An object from a query's `name` column to its `count` column.
static json_t *load_counts(Store *store, const char *sql, const SqlValue *values) {
  json_t *counts = json_object();
  store_visit(store, sql, values, add_count, counts);
  return counts;
}

static json_t *load_passes(Store *store, SqlValue campaign) {
  json_t *passes =
      store_rows(store, "SELECT pass, runs, changes FROM pass_counts WHERE campaign = ?",
                 SQL_VALUES(campaign));
  for (size_t i = 0; i < json_array_size(passes); i++) {
    json_t *pass = json_array_get(passes, i);
    json_object_set_new(pass, "rewrites",
                        load_counts(store,
                                    "SELECT rewrite AS name, count FROM rewrite_counts "
                                    "WHERE campaign = ? AND pass = ? ORDER BY count DESC",
                                    SQL_VALUES(campaign, SQL_T(row_text(pass, "pass")))));
  }
  return passes;
}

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
  json_object_set_new(summary, "peak_worker_bytes",
                      json_integer((json_int_t)result->peak_worker_bytes));
  json_object_set_new(summary, "passes", load_passes(store, id[0]));
  json_object_set_new(
      summary, "unjudged",
      load_counts(store,
                  "SELECT reason AS name, count FROM unjudged WHERE campaign = ? ORDER BY 2 DESC",
                  id));
  json_object_set_new(
      summary, "events",
      load_counts(store, "SELECT event AS name, count FROM events WHERE campaign = ?", id));
  json_object_set_new(
      summary, "findings",
      store_rows(store,
                 "SELECT " FINDING_COLUMNS ", h.count AS hits FROM hits AS h "
                 "JOIN findings AS f ON id = finding WHERE campaign = ? ORDER BY id",
                 id));
  return summary;
}

// "name 12, other 3", from `column` on, in lines that go on at that column.
static void print_counts(Text *out, json_t *counts, size_t column) {
  size_t at = column, left = json_object_size(counts);
  const char *name;
  json_t *count;
  json_object_foreach(counts, name, count) {
    Numeral numeral = grouped((uint64_t)json_integer_value(count));
    size_t width = strlen(name) + strlen(numeral.chars) + 3;
    if (at > column && at + width > LINE_WIDTH) {
      text_printf(out, "\n%*s", (int)column, "");
      at = column;
    }
    text_printf(out, " %s %s%s", name, numeral.chars, --left ? "," : "");
    at += width;
  }
  text_add_char(out, '\n');
}

static void print_passes(Text *out, const json_t *passes) {
  int width = 4;
  for (size_t i = 0; i < json_array_size(passes); i++)
    width = (int)max_u64((uint64_t)width, strlen(row_text(json_array_get(passes, i), "pass")));
  text_printf(out, "%-*s %12s %8s  rewrites\n", width, "pass", "runs", "changed");
  for (size_t i = 0; i < json_array_size(passes); i++) {
    const json_t *pass = json_array_get(passes, i);
    uint64_t runs = (uint64_t)row_int(pass, "runs");
    json_t *rewrites = json_object_get(pass, "rewrites");
    text_printf(out, "%-*s %12s %7.1f%%%s", width, row_text(pass, "pass"), grouped(runs).chars,
                percent_of((uint64_t)row_int(pass, "changes"), runs),
                json_object_size(rewrites) ? " " : "");
    print_counts(out, rewrites, (size_t)width + 23);
  }
  text_add_char(out, '\n');
}

static void print_named_counts(Text *out, const char *label, json_t *counts) {
  if (!json_object_size(counts))
    return;
  text_add(out, label);
  print_counts(out, counts, strlen(label));
}

void summary_print_counts(Text *out, const json_t *summary) {
  if (json_array_size(json_object_get(summary, "passes")))
    print_passes(out, json_object_get(summary, "passes"));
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
  print_named_counts(out, "not judged:", json_object_get(summary, "unjudged"));
  print_named_counts(out, "also counted:", json_object_get(summary, "events"));
}
