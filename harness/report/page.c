// All that comes from the database goes into the page as JSON, and its script puts it on the screen
// as text alone. The details of findings come in chunks, which the script parses only on demand.
#include "harness/report/page.h"

#include "harness/report/coverage_table.h"
#include "harness/report/diff.h"
#include "harness/report/reproducers.h"
#include "harness/report/words.h"
#include "harness/store/findings.h"
#include "harness/store/printable.h"
#include "harness/triage/triage.h"
#include "src/support/embed.h"

EMBED(page_markup, "harness/report/page.html");
EMBED(page_style, "harness/report/page.css");
EMBED(page_charts, "harness/report/charts.js");
EMBED(page_data, "harness/report/data.js");
EMBED(page_address, "harness/report/address.js");
EMBED(page_table, "harness/report/table.js");
EMBED(page_findings, "harness/report/findings.js");
EMBED(page_coverage, "harness/report/coverage.js");
EMBED(page_script, "harness/report/page.js");

enum {
  CHUNK_FINDINGS = 256,
  // Browsers give up on much larger pages. The findings past it are listed without their details.
  MOST_DETAIL_BYTES = 200 << 20,
};

// No `<` is left in the JSON, so nothing in it can end its element.
static int add_escaped(const char *chars, size_t length, void *out) {
  for (const char *angle; (angle = memchr(chars, '<', length));) {
    text_add_chars(out, chars, (size_t)(angle - chars));
    text_add(out, "\\u003c");
    length -= (size_t)(angle + 1 - chars);
    chars = angle + 1;
  }
  text_add_chars(out, chars, length);
  return 0;
}

// Releases the value.
static void add_data(Text *out, const char *id, json_t *value) {
  text_printf(out, "<script type=\"application/json\" id=\"%s\">", id);
  json_dump_callback(value, add_escaped, out, JSON_COMPACT | JSON_REAL_PRECISION(13));
  text_add(out, "</script>\n");
  json_decref(value);
}

// Arrays in place of objects make the page much smaller; findings.js names the places.
static json_t *pick(const json_t *row, const char *const *columns) {
  json_t *values = json_array();
  for (; *columns; columns++)
    json_array_append(values, json_object_get(row, *columns));
  return values;
}

typedef struct FindingWriter {
  Text *out;
  const char *database;
  Arena scratch;
  Reproducers reproducers;
  json_t *list, *chunk;
  json_t *first_campaigns; // by the id of the finding
} FindingWriter;

static void flush_chunk(FindingWriter *w) {
  size_t index = (json_array_size(w->list) - 1) / CHUNK_FINDINGS;
  if (!json_array_size(w->chunk))
    return;
  add_data(w->out, arena_printf(&w->scratch, "details-%zu", index), w->chunk);
  w->chunk = json_array();
}

static json_t *details_of(FindingWriter *w, const json_t *finding) {
  json_t *details =
      pick(finding, (const char *const[]){"detail", "input", "expected", "actual", "note",
                                          "original_ops", "reproduced", "first_seen", NULL});
  const char *diff = finding_diff(&w->scratch, finding);
  size_t offset = diff_first_offset(row_text(finding, "expected"), row_text(finding, "actual"));
  json_array_append_new(details, json_integer((json_int_t)offset));
  json_array_append_new(details, json_string_nocheck(finding_case_text(finding)));
  json_array_append_new(details, json_string_nocheck(diff ? diff : ""));
  json_array_append_new(details,
                        json_string_nocheck(finding_command(&w->scratch, finding, w->database)));
  Reproducer reproducer = reproducer_of(&w->reproducers, &w->scratch, finding);
  json_array_append_new(details, json_string_nocheck(reproducer.text));
  json_array_append_new(details, json_string(reproducer.suffix));
  return details;
}

static void add_finding(void *writer, json_t *finding) {
  FindingWriter *w = writer;
  arena_reset(&w->scratch);
  json_object_set_new(finding, "mark", json_string_nocheck(finding_mark(&w->scratch, finding)));
  json_t *row =
      pick(finding, (const char *const[]){"id", "status", "target", "kind", "pass", "rewrite",
                                          "mark", "hits", "ops", "ours", "triage", "fingerprint",
                                          "runs", "failed_runs", NULL});
  json_array_append_new(row,
                        json_integer(strstr(row_text(finding, "note"), NOTE_CUT_SHORT) != NULL));
  const char *id = arena_printf(&w->scratch, "%lld", row_int(finding, "id"));
  json_array_append_new(row, json_integer(row_int(w->first_campaigns, id)));
  json_array_append_new(w->list, row);
  if (w->out->length < MOST_DETAIL_BYTES)
    json_array_append_new(w->chunk, details_of(w, finding));
  if (json_array_size(w->chunk) == CHUNK_FINDINGS)
    flush_chunk(w);
}

static json_t *write_findings(Store *store, Text *out) {
  FindingWriter w = {out, store->path, .list = json_array(), .chunk = json_array()};
  w.first_campaigns = store_counts(
      store,
      "SELECT CAST(finding AS TEXT) AS name, campaign AS count, min(started) FROM hits "
      "JOIN campaigns ON id = campaign GROUP BY finding",
      NULL);
  store_visit(store, FINDING_SHORT_DETAILS "ORDER BY f.id", NULL, add_finding, &w);
  flush_chunk(&w);
  json_decref(w.chunk);
  json_decref(w.first_campaigns);
  reproducers_destroy(&w.reproducers);
  arena_destroy(&w.scratch);
  return w.list;
}

static const struct {
  const char *name, *sql;
} tables[] = {
    {"campaigns", "SELECT c.*, (SELECT count(*) FROM hits WHERE campaign = id) AS findings "
                  "FROM campaigns AS c ORDER BY started"},
    {"passes", "SELECT * FROM pass_counts"},
    {"rewrites", "SELECT * FROM rewrite_counts"},
    {"unjudged", "SELECT * FROM unjudged"},
    {"events", "SELECT * FROM events"},
    {"samples", "SELECT * FROM samples ORDER BY campaign, seconds"},
};

void page_write(Store *store, Text *out) {
  text_printf(out, "%s<style>\n%s</style>\n", page_markup, page_style);
  store_run(store, "BEGIN", NULL); // one state of the database throughout
  json_t *data = json_pack("{ss si so}", "database", printable(&store->scratch, store->path),
                           "chunk", CHUNK_FINDINGS, "findings", write_findings(store, out));
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    json_object_set_new(data, tables[i].name, store_rows(store, tables[i].sql, NULL));
  // The names of the patterns are too long to give for every campaign.
  int64_t measured = store_run(
      store, "SELECT id FROM coverage JOIN campaigns ON id = campaign ORDER BY started", NULL);
  json_object_set_new(data, "measured", json_integer(measured));
  json_object_set_new(data, "coverage", coverage_table_load(store, measured));
  store_run(store, "COMMIT", NULL);
  add_data(out, "data", data);
  text_printf(out, "<script>\n%s%s%s%s%s%s%s</script>\n</body>\n</html>\n", page_charts, page_data,
              page_address, page_table, page_findings, page_coverage, page_script);
}
