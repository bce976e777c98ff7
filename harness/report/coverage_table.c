#include "harness/report/coverage_table.h"

#include "harness/coverage/map.h"
#include "harness/report/words.h"

// With more passes, the names of their patterns would fill many screens.
enum { MOST_PASSES_WITH_NAMES = 4 };

static const char *const reach_keys[] = {[REACH_NONE] = "never_tried",
                                         [REACH_ENTERED] = "tried",
                                         [REACH_HANDED_ON] = "unknown",
                                         [REACH_FIRED] = "fired"};

static void add_pattern(void *by_pass, json_t *row) {
  json_t *pass = json_array_get(by_pass, json_array_size(by_pass) - 1);
  if (!pass || !json_equal(json_object_get(pass, "pass"), json_object_get(row, "pass"))) {
    pass = json_pack("{sO}", "pass", json_object_get(row, "pass"));
    for (size_t i = COUNT_OF(reach_keys); i--;)
      json_object_set_new(pass, reach_keys[i], json_array());
    json_array_append_new(by_pass, pass);
  }
  const char *key = reach_keys[min_u64((uint64_t)row_int(row, "reach"), REACH_FIRED)];
  json_array_append(json_object_get(pass, key), json_object_get(row, "name"));
}

#define REACHED " FROM reached JOIN landmarks ON id = landmark WHERE campaign = ?1 AND kind = ?2"

static json_t *load_kind(Store *store, int64_t campaign, const char *kind) {
  return store_row(store,
                   "SELECT count(*) AS total, count(*) FILTER (WHERE reach) AS entered" REACHED,
                   SQL_VALUES(SQL_I(campaign), SQL_T(kind)));
}

json_t *coverage_table_load(Store *store, int64_t campaign) {
  json_t *coverage =
      store_row(store,
                "SELECT iif(scope IS NULL, 'measure', 'guide') AS mode, blocks, functions, counts,"
                "  (SELECT count(*) FROM corpus WHERE scope = c.scope) AS corpus"
                "  FROM coverage AS c WHERE campaign = ?",
                SQL_VALUES(SQL_I(campaign)));
  if (!coverage)
    return json_null();
  json_t *patterns = load_kind(store, campaign, "pattern"), *by_pass = json_array();
  const SqlValue *values = SQL_VALUES(SQL_I(campaign), SQL_T("pattern"), SQL_I(REACH_FIRED));
  json_object_set_new(
      patterns, "fired",
      json_integer(store_run(store, "SELECT count(*)" REACHED " AND reach = ?3", values)));
  store_visit(store,
              "SELECT nullif(pass, '') AS pass, name, reach" REACHED
              " ORDER BY pass = '', pass, name",
              values, add_pattern, by_pass);
  json_object_set_new(coverage, "patterns", patterns);
  json_object_set_new(coverage, "folders", load_kind(store, campaign, "folder"));
  json_object_set_new(coverage, "passes", load_kind(store, campaign, "pass"));
  json_object_set_new(coverage, "by_pass", by_pass);
  return coverage;
}

static size_t count_of(const json_t *pass, Reach reach) {
  return json_array_size(json_object_get(pass, reach_keys[reach]));
}

static bool was_tried(const json_t *pass) {
  return *row_text(pass, "pass") && count_of(pass, REACH_ENTERED) +
                                        count_of(pass, REACH_HANDED_ON) +
                                        count_of(pass, REACH_FIRED);
}

static void print_idle_patterns(Text *out, const json_t *pass) {
  text_add_names(out,
                 "  tried, but never fired:", json_object_get(pass, reach_keys[REACH_ENTERED]));
  text_add_names(out, "  never tried:", json_object_get(pass, reach_keys[REACH_NONE]));
}

static void print_passes(Text *out, const json_t *by_pass) {
  size_t width = strlen("patterns of"), shown = 0;
  for (size_t i = 0; i < json_array_size(by_pass); i++) {
    const json_t *pass = json_array_get(by_pass, i);
    width = max_u64(width, was_tried(pass) ? strlen(row_text(pass, "pass")) : 0);
    shown += was_tried(pass);
  }
  if (!shown)
    return;
  text_printf(out, "%-*s %6s %8s %11s %12s\n", (int)width, "patterns of", "fired", "unknown",
              "only tried", "never tried");
  for (size_t i = 0; i < json_array_size(by_pass); i++) {
    const json_t *pass = json_array_get(by_pass, i);
    if (!was_tried(pass))
      continue;
    text_printf(out, "%-*s %6zu %8zu %11zu %12zu\n", (int)width, row_text(pass, "pass"),
                count_of(pass, REACH_FIRED), count_of(pass, REACH_HANDED_ON),
                count_of(pass, REACH_ENTERED), count_of(pass, REACH_NONE));
    if (shown <= MOST_PASSES_WITH_NAMES)
      print_idle_patterns(out, pass);
  }
  text_add(out, "--json and `passfuzz report` name every pattern\n\n");
}

static void print_share(Text *out, const json_t *coverage, const char *before, const char *key) {
  const json_t *kind = json_object_get(coverage, key);
  text_printf(out, "%s%s", before, grouped((uint64_t)row_int(kind, "entered")).chars);
  text_printf(out, " of %s %s", grouped((uint64_t)row_int(kind, "total")).chars, key);
}

void coverage_table_print(Text *out, const json_t *coverage) {
  if (!json_is_object(coverage))
    return;
  print_passes(out, json_object_get(coverage, "by_pass"));
  text_printf(out, "entered %s blocks in %s functions of the compiler",
              grouped((uint64_t)row_int(coverage, "blocks")).chars,
              grouped((uint64_t)row_int(coverage, "functions")).chars);
  if (row_int(coverage, "counts"))
    text_printf(out, ", and saw %s counts of edges",
                grouped((uint64_t)row_int(coverage, "counts")).chars);
  if (row_int(json_object_get(coverage, "passes"), "total")) {
    print_share(out, coverage, "\nentered ", "patterns");
    print_share(out, coverage, ", ", "folders");
    print_share(out, coverage, " and ", "passes");
  } else {
    text_add(out, "\nits patterns have no names, since it has no symbol table");
  }
  uint64_t corpus = (uint64_t)row_int(coverage, "corpus");
  if (corpus)
    text_printf(out, "\nthe database keeps %s program%s that reached new code",
                grouped(corpus).chars, plural(corpus));
  text_add_char(out, '\n');
}
