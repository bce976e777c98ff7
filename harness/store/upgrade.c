// From the databases of earlier releases to today's schema. So far each version only adds columns,
// whose value in older rows is 0.
#include "harness/store/store.h"

#include "src/support/text.h"

static const struct {
  int version;
  const char *table, *columns[5];
} additions[] = {
    {2, "findings", {"runs", "failed_runs"}},
    {2, "pass_counts", {"unseen", "cleanups", "beyond_cleanup", "is_setting"}},
};

static int64_t version_of(Store *store, const char *schema) {
  return store_run(store, arena_printf(&store->scratch, "PRAGMA %s.user_version", schema), NULL);
}

void store_upgrade(Store *store) {
  if (version_of(store, "main") >= STORE_SCHEMA_VERSION)
    return;
  store_begin(store);
  store_upgrade_from(store, version_of(store, "main")); // another process may have come first
  store_commit(store, &(Diag){0});
}

void store_upgrade_from(Store *store, int64_t version) {
  Text sql = {.arena = &store->scratch};
  for (size_t i = 0; i < COUNT_OF(additions); i++)
    for (const char *const *column = additions[i].columns; *column; column++)
      if (additions[i].version > version)
        text_printf(&sql, "ALTER TABLE %s ADD %s INTEGER NOT NULL DEFAULT 0;", additions[i].table,
                    *column);
  text_printf(&sql, "PRAGMA user_version = %d", STORE_SCHEMA_VERSION);
  store_run(store, text_string(&sql), NULL);
}

void store_view_as_upgraded(Store *store, const char *schema, const char *prefix) {
  int64_t version = version_of(store, schema);
  Text sql = {.arena = &store->scratch};
  for (size_t i = 0; i < COUNT_OF(additions); i++) {
    const char *table = additions[i].table;
    text_printf(&sql, "DROP VIEW IF EXISTS temp.%s%s; CREATE TEMP VIEW %s%s AS SELECT *", prefix,
                table, prefix, table);
    for (const char *const *column = additions[i].columns; *column; column++)
      if (additions[i].version > version)
        text_printf(&sql, ", 0 AS %s", *column);
    text_printf(&sql, " FROM %s.%s;", schema, table);
  }
  store_run(store, text_string(&sql), NULL);
}
