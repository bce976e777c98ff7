// The database of campaigns and findings; docs/database.md describes its tables.
// The first error sticks: later calls do nothing, and store_commit and store_close report it.
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "src/support/arena.h"
#include "src/support/diag.h"

#include <jansson.h>

enum { STORE_SCHEMA_VERSION = 2, STORE_APPLICATION_ID = 0x5046555a /* "PFUZ" */ };

// The path of a database that is not kept.
#define STORE_IN_MEMORY ":memory:"

typedef struct Store {
  struct sqlite3 *db;
  const char *path;
  bool failed;
  Diag error;
  Arena scratch;
  // Optional: called again and again while another process holds a lock. False gives up.
  bool (*keeps_waiting)(void *waiter);
  void *waiter;
} Store;

typedef enum StoreMode {
  STORE_READ,     // in a large file, damage shows only in the pages that are read
  STORE_READ_ALL, // this mode and the later ones check every page first
  STORE_UPDATE,
  STORE_CREATE,
} StoreMode;

// Refuses, without touching it, a file that is newer, damaged or another program's. An older
// one is upgraded, unless it is only read.
bool store_open(Store *store, const char *path, StoreMode mode, Diag *diag);
// These two tell whether everything so far has worked.
bool store_ok(const Store *store, Diag *diag);
bool store_close(Store *store, Diag *diag);

// Takes the write lock, and waits for it while another process has it.
void store_begin(Store *store);
// Rolls back if anything has failed.
bool store_commit(Store *store, Diag *diag);

typedef struct SqlValue {
  enum { SQL_END, SQL_INT, SQL_REAL, SQL_TEXT } kind;
  int64_t integer;
  double real;
  const char *text; // NULL is SQL's NULL
} SqlValue;

#define SQL_I(value) ((SqlValue){.kind = SQL_INT, .integer = (int64_t)(value)})
#define SQL_R(value) ((SqlValue){.kind = SQL_REAL, .real = (value)})
#define SQL_T(value) ((SqlValue){.kind = SQL_TEXT, .text = (value)})
// The values of ?1, ?2 and so on. Where a statement has none, pass NULL.
#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__, {.kind = SQL_END}})
// Seconds since 1970.
#define SQL_NOW "round((julianday('now') - 2440587.5) * 86400, 3)"

// Runs one or more statements, which share the values. Returns the first column of the last row
// that any of them gave, or 0.
int64_t store_run(Store *store, const char *sql, const SqlValue *values);

// Rows are objects keyed by column name, and their text has been through printable().
typedef void RowVisitor(void *context, json_t *row);
void store_visit(Store *store, const char *sql, const SqlValue *values, RowVisitor *visit,
                 void *context);
// An array of all the rows.
json_t *store_rows(Store *store, const char *sql, const SqlValue *values);
// An object from the query's `name` column to its `count` column.
json_t *store_counts(Store *store, const char *sql, const SqlValue *values);
// The first row, or NULL.
json_t *store_row(Store *store, const char *sql, const SqlValue *values);

// "" for NULL.
static inline const char *row_text(const json_t *row, const char *column) {
  const char *text = json_string_value(json_object_get(row, column));
  return text ? text : "";
}
static inline long long row_int(const json_t *row, const char *column) {
  return json_integer_value(json_object_get(row, column));
}
static inline double row_real(const json_t *row, const char *column) {
  return json_number_value(json_object_get(row, column));
}

// Whether the path leads to the same file as the database's.
bool store_is_at(const char *database, const char *path);
// The name under which SQLite takes a path for a plain file, whatever it starts with.
const char *store_file_name(Arena *arena, const char *path);

extern const char store_schema[]; // that of version 1
// Brings the file to STORE_SCHEMA_VERSION, in a transaction of its own or in the caller's.
void store_upgrade(Store *store);
void store_upgrade_from(Store *store, int64_t version);
// For a file that is only read: temporary views, whose names are the prefix and the table's, show
// the tables that have changed as an upgrade would leave them.
void store_view_as_upgraded(Store *store, const char *schema, const char *prefix);

#endif
