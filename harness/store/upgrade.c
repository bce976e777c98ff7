// From the databases of earlier releases to today's schema. So far each version only adds columns
// and tables. A finding gets today's identity later, when its case is next run.
#include "harness/store/store.h"

#include "src/support/text.h"

typedef struct Column {
  const char *name, *type;
  const char *in_older_rows;
} Column;

#define COUNTER(name)                                                                              \
  { name, "INTEGER NOT NULL", "0" }

static const struct {
  int version;
  const char *table;
  Column columns[6];
  const char *creation; // of a new table, whose columns need only their names
} additions[] = {
    {2,
     "findings",
     {COUNTER("runs"),
      COUNTER("failed_runs"),
      {"scheme", "INTEGER NOT NULL", "1"},
      {"change", "TEXT NOT NULL", "''"},
      {"known", "TEXT", "NULL"}},
     NULL},
    {2,
     "pass_counts",
     {COUNTER("unseen"), COUNTER("cleanups"), COUNTER("beyond_cleanup"), COUNTER("is_setting")},
     NULL},
    {2, "samples", {COUNTER("blocks")}, NULL},
    {2,
     "variants",
     {{.name = "finding"}, {.name = "reduced"}},
     "CREATE TABLE variants (\n"
     "  finding INTEGER NOT NULL REFERENCES findings,\n"
     "  reduced TEXT NOT NULL,\n"
     "  PRIMARY KEY (finding, reduced)\n"
     ") WITHOUT ROWID;"},
    {2,
     "former_fingerprints",
     {{.name = "finding"}, {.name = "fingerprint"}},
     "CREATE TABLE former_fingerprints (\n"
     "  finding INTEGER NOT NULL REFERENCES findings,\n"
     "  fingerprint TEXT NOT NULL,\n"
     "  PRIMARY KEY (finding, fingerprint)\n"
     ") WITHOUT ROWID;"
     "CREATE INDEX former_by_fingerprint ON former_fingerprints (fingerprint);"},
    {2,
     "coverage",
     {{.name = "campaign"},
      {.name = "scope"},
      {.name = "blocks"},
      {.name = "functions"},
      {.name = "counts"}},
     "CREATE TABLE coverage (\n"
     "  campaign INTEGER PRIMARY KEY REFERENCES campaigns,\n"
     "  scope TEXT,\n"
     "  blocks INTEGER NOT NULL,\n"
     "  functions INTEGER NOT NULL,\n"
     "  counts INTEGER NOT NULL\n"
     ");"},
    {2,
     "landmarks",
     {{.name = "id"}, {.name = "kind"}, {.name = "name"}, {.name = "file"}},
     "CREATE TABLE landmarks (\n"
     "  id INTEGER PRIMARY KEY,\n"
     "  kind TEXT NOT NULL,\n"
     "  name TEXT NOT NULL,\n"
     "  file TEXT NOT NULL,\n"
     "  UNIQUE (kind, name, file)\n"
     ");"},
    {2,
     "reached",
     {{.name = "campaign"},
      {.name = "landmark"},
      {.name = "pass"},
      {.name = "reach"},
      {.name = "cpu_seconds"}},
     "CREATE TABLE reached (\n"
     "  campaign INTEGER NOT NULL REFERENCES campaigns,\n"
     "  landmark INTEGER NOT NULL REFERENCES landmarks,\n"
     "  pass TEXT NOT NULL,\n"
     "  reach INTEGER NOT NULL,\n"
     "  cpu_seconds REAL,\n"
     "  PRIMARY KEY (campaign, landmark)\n"
     ") WITHOUT ROWID;"},
    {2,
     "weights",
     {{.name = "campaign"}, {.name = "choice"}, {.name = "tries"}, {.name = "weight"}},
     "CREATE TABLE weights (\n"
     "  campaign INTEGER NOT NULL REFERENCES campaigns,\n"
     "  choice TEXT NOT NULL,\n"
     "  tries INTEGER NOT NULL,\n"
     "  weight REAL NOT NULL,\n"
     "  PRIMARY KEY (campaign, choice)\n"
     ") WITHOUT ROWID;"},
    {2,
     "corpus",
     {{.name = "id"},
      {.name = "campaign"},
      {.name = "scope"},
      {.name = "hash"},
      {.name = "program"}},
     "CREATE TABLE corpus (\n"
     "  id INTEGER PRIMARY KEY,\n"
     "  campaign INTEGER NOT NULL REFERENCES campaigns,\n"
     "  scope TEXT NOT NULL,\n"
     "  hash INTEGER NOT NULL,\n"
     "  program TEXT NOT NULL,\n"
     "  UNIQUE (scope, hash)\n"
     ");"},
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
  for (size_t i = 0; i < COUNT_OF(additions); i++) {
    if (additions[i].version <= version)
      continue;
    if (additions[i].creation)
      text_add(&sql, additions[i].creation);
    for (const Column *column = additions[i].columns; column->type; column++)
      text_printf(&sql, "ALTER TABLE %s ADD %s %s DEFAULT %s;", additions[i].table, column->name,
                  column->type, column->in_older_rows);
  }
  text_printf(&sql, "PRAGMA user_version = %d", STORE_SCHEMA_VERSION);
  store_run(store, text_string(&sql), NULL);
}

void store_view_as_upgraded(Store *store, const char *schema, const char *prefix) {
  int64_t version = version_of(store, schema);
  Text sql = {.arena = &store->scratch};
  for (size_t i = 0; i < COUNT_OF(additions); i++) {
    const char *table = additions[i].table;
    bool is_older = additions[i].version > version, is_missing = is_older && additions[i].creation;
    text_printf(&sql, "DROP VIEW IF EXISTS temp.%s%s; CREATE TEMP VIEW %s%s AS SELECT %s", prefix,
                table, prefix, table, is_missing ? "0" : "*");
    for (const Column *column = additions[i].columns; is_older && column->name; column++)
      text_printf(&sql, ", %s AS %s", is_missing ? "NULL" : column->in_older_rows, column->name);
    if (is_missing)
      text_add(&sql, " WHERE 0;");
    else
      text_printf(&sql, " FROM %s.%s;", schema, table);
  }
  store_run(store, text_string(&sql), NULL);
}
