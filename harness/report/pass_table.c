#include "harness/report/pass_table.h"

#include "harness/report/words.h"

#include <stdio.h>

// Each condition on a row of pass_counts, with its key in `never_fired` and its label.
static const struct {
  const char *key, *label, *condition;
} idle_kinds[] = {
    {"not_run", "never ran:", "runs = 0"},
    {"no_change", "never changed a program:", "runs > unseen AND changes = 0"},
    {"only_cleanup", "only folded or removed dead ops:", "cleanups > 0 AND beyond_cleanup = 0"},
};

static void add_name(void *names, json_t *row) {
  json_array_append(names, json_object_get(row, "name"));
}

static json_t *load_names(Store *store, const char *sql, const SqlValue *values) {
  json_t *names = json_array();
  store_visit(store, sql, values, add_name, names);
  return names;
}

static json_t *load_never_fired(Store *store, const SqlValue *campaign) {
  json_t *idle = json_object();
  for (size_t i = 0; i < COUNT_OF(idle_kinds); i++)
    json_object_set_new(idle, idle_kinds[i].key,
                        load_names(store,
                                   arena_printf(&store->scratch,
                                                "SELECT pass AS name FROM pass_counts WHERE "
                                                "campaign = ? AND NOT is_setting AND %s",
                                                idle_kinds[i].condition),
                                   campaign));
  json_object_set_new(idle, "rewrites",
                      load_names(store,
                                 "SELECT pass || ':' || rewrite AS name FROM rewrite_counts "
                                 "WHERE campaign = ? AND count = 0",
                                 campaign));
  return idle;
}

void pass_table_load(Store *store, int64_t campaign, json_t *summary) {
  const SqlValue *id = SQL_VALUES(SQL_I(campaign));
  json_t *passes = store_rows(store,
                              "SELECT pass, runs, changes, unseen, cleanups, beyond_cleanup "
                              "FROM pass_counts WHERE campaign = ? AND NOT is_setting",
                              id);
  for (size_t i = 0; i < json_array_size(passes); i++) {
    json_t *pass = json_array_get(passes, i);
    json_object_set_new(pass, "rewrites",
                        store_counts(store,
                                     "SELECT rewrite AS name, count FROM rewrite_counts "
                                     "WHERE campaign = ? AND pass = ? ORDER BY count DESC",
                                     SQL_VALUES(id[0], SQL_T(row_text(pass, "pass")))));
  }
  json_object_set_new(summary, "passes", passes);
  json_object_set_new(summary, "settings",
                      store_counts(store,
                                   "SELECT pass AS name, runs AS count FROM pass_counts "
                                   "WHERE campaign = ? AND is_setting",
                                   id));
  json_object_set_new(summary, "never_fired", load_never_fired(store, id));
}

static Numeral share_text(bool is_known, bool is_sampled, double percent) {
  Numeral text = {"-"};
  if (is_known)
    snprintf(text.chars, sizeof text.chars, "%s%.1f%%", is_sampled ? "~" : "", percent);
  return text;
}

// Tells whether it shows a share that was taken from a sample.
static bool print_row(Text *out, const json_t *pass, int width) {
  uint64_t runs = (uint64_t)row_int(pass, "runs"), changes = (uint64_t)row_int(pass, "changes");
  uint64_t seen = runs - (uint64_t)row_int(pass, "unseen");
  uint64_t beyond = (uint64_t)row_int(pass, "beyond_cleanup");
  uint64_t sifted = beyond + (uint64_t)row_int(pass, "cleanups");
  double percent = percent_of(changes, seen);
  Numeral changed = share_text(seen, seen < runs, percent);
  Numeral more = share_text(seen && (sifted || !changes), seen < runs || sifted < changes,
                            percent * percent_of(beyond, sifted) / 100);
  json_t *rewrites = json_object_get(pass, "rewrites");
  text_printf(out, "%-*s %12s %8s %8s%s", width, row_text(pass, "pass"), grouped(runs).chars,
              changed.chars, more.chars, json_object_size(rewrites) ? " " : "");
  text_add_counts(out, rewrites, (size_t)width + 32);
  return *changed.chars == '~' || *more.chars == '~';
}

void pass_table_print(Text *out, const json_t *summary) {
  const json_t *passes = json_object_get(summary, "passes");
  if (!json_array_size(passes))
    return;
  int width = 4;
  for (size_t i = 0; i < json_array_size(passes); i++)
    width = (int)max_u64((uint64_t)width, strlen(row_text(json_array_get(passes, i), "pass")));
  text_printf(out, "%-*s %12s %8s %8s  rewrites\n", width, "pass", "runs", "changed", "beyond");
  bool has_sample = false;
  for (size_t i = 0; i < json_array_size(passes); i++)
    has_sample |= print_row(out, json_array_get(passes, i), width);
  text_printf(out, "beyond: changed by more than folding and removing dead ops%s\n\n",
              has_sample ? "; ~: sampled" : "");
}

void pass_table_print_never_fired(Text *out, const json_t *summary) {
  const json_t *idle = json_object_get(summary, "never_fired");
  Text lines = {.arena = out->arena};
  for (size_t i = 0; i < COUNT_OF(idle_kinds); i++)
    text_add_names(&lines, idle_kinds[i].label, json_object_get(idle, idle_kinds[i].key));
  text_add_names(&lines, "rewrites that never fired:", json_object_get(idle, "rewrites"));
  if (lines.length)
    text_printf(out, "\n%s", text_string(&lines));
}
