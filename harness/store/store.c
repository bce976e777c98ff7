// Opening a database, and running SQL on it. The journal is SQLite's default, not a write-ahead
// log: the database stays one file, which caches can copy and network file systems can hold.
#include "harness/store/store.h"

#include "harness/store/printable.h"
#include "src/support/file.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  LOCK_TRY_MILLISECONDS = 5,
  MOST_LOCK_TRIES = 120 * 1000 / LOCK_TRY_MILLISECONDS,
  // A reader of a larger file checks only the pages that it reads, to answer quickly.
  READER_CHECK_BYTES = 8 << 20,
};

static void fail_with(Store *store, const char *cause) {
  if (!store->failed)
    diag_fail(&store->error, "%s: %s", store->path, printable(&store->scratch, cause));
  store->failed = true;
}

static void fail_damaged(Store *store, const char *cause) {
  fail_with(store, arena_printf(&store->scratch, "the database is damaged (%s)", cause));
}

static void fail_from_sqlite(Store *store) {
  int code = sqlite3_errcode(store->db), system_error = sqlite3_system_errno(store->db);
  const char *message = sqlite3_errmsg(store->db);
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
    fail_damaged(store, message);
  else if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_error)
    fail_with(store, arena_printf(&store->scratch, "%s (%s)", message, strerror(system_error)));
  else
    fail_with(store, message);
}

// Prepares the first statement of `*sql` and moves past it. NULL at the end, and after an error.
static sqlite3_stmt *prepare(Store *store, const char **sql, const SqlValue *values) {
  sqlite3_stmt *statement = NULL;
  if (store->failed)
    return NULL;
  int code = sqlite3_prepare_v2(store->db, *sql, -1, &statement, sql);
  int count = sqlite3_bind_parameter_count(statement);
  for (int i = 0; code == SQLITE_OK && values && i < count && values[i].kind != SQL_END; i++) {
    if (values[i].kind == SQL_INT)
      code = sqlite3_bind_int64(statement, i + 1, values[i].integer);
    else if (values[i].kind == SQL_REAL)
      code = sqlite3_bind_double(statement, i + 1, values[i].real);
    else
      code = sqlite3_bind_text(statement, i + 1, values[i].text, -1, SQLITE_STATIC);
  }
  if (code == SQLITE_OK)
    return statement;
  fail_from_sqlite(store);
  sqlite3_finalize(statement);
  return NULL;
}

// Tells whether there is another row; if not, the statement is gone.
static bool step(Store *store, sqlite3_stmt *statement) {
  int code = sqlite3_step(statement);
  if (code == SQLITE_ROW)
    return true;
  if (code != SQLITE_DONE)
    fail_from_sqlite(store);
  sqlite3_finalize(statement);
  return false;
}

int64_t store_run(Store *store, const char *sql, const SqlValue *values) {
  int64_t result = 0;
  for (sqlite3_stmt *statement; (statement = prepare(store, &sql, values));)
    while (step(store, statement))
      result = sqlite3_column_int64(statement, 0);
  return store->failed ? 0 : result;
}

static json_t *column_value(Store *store, sqlite3_stmt *statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
  case SQLITE_NULL:
    return json_null();
  case SQLITE_INTEGER:
    return json_integer(sqlite3_column_int64(statement, column));
  case SQLITE_FLOAT:
    return json_real(sqlite3_column_double(statement, column));
  default: {
    ArenaMark mark = arena_mark(&store->scratch);
    const char *text = (const char *)sqlite3_column_text(statement, column);
    json_t *value = json_string_nocheck(printable(&store->scratch, text));
    arena_release(&store->scratch, mark);
    return value;
  }
  }
}

void store_visit(Store *store, const char *sql, const SqlValue *values, RowVisitor *visit,
                 void *context) {
  sqlite3_stmt *statement = prepare(store, &sql, values);
  while (statement && step(store, statement)) {
    json_t *row = json_object();
    for (int i = 0; i < sqlite3_column_count(statement); i++)
      json_object_set_new(row, sqlite3_column_name(statement, i),
                          column_value(store, statement, i));
    visit(context, row);
    json_decref(row);
  }
}

static void append_row(void *rows, json_t *row) {
  json_array_append(rows, row);
}

json_t *store_rows(Store *store, const char *sql, const SqlValue *values) {
  json_t *rows = json_array();
  store_visit(store, sql, values, append_row, rows);
  return rows;
}

static void add_count(void *counts, json_t *row) {
  json_object_set(counts, row_text(row, "name"), json_object_get(row, "count"));
}

json_t *store_counts(Store *store, const char *sql, const SqlValue *values) {
  json_t *counts = json_object();
  store_visit(store, sql, values, add_count, counts);
  return counts;
}

json_t *store_row(Store *store, const char *sql, const SqlValue *values) {
  json_t *rows = store_rows(store, sql, values);
  json_t *row = json_incref(json_array_get(rows, 0));
  json_decref(rows);
  return row;
}

bool store_ok(const Store *store, Diag *diag) {
  if (store->failed)
    *diag = store->error;
  return !store->failed;
}

void store_begin(Store *store) {
  store_run(store, "BEGIN IMMEDIATE", NULL);
}

bool store_commit(Store *store, Diag *diag) {
  store_run(store, "COMMIT", NULL);
  if (store->failed)
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
  return store_ok(store, diag);
}

bool store_close(Store *store, Diag *diag) {
  sqlite3_close(store->db);
  store->db = NULL;
  arena_destroy(&store->scratch);
  return store_ok(store, diag);
}

// The start of every SQLite file. Its numbers are big-endian.
typedef struct FileHeader {
  char magic[16], unused[44];
  uint32_t user_version, vacuum_mode, application_id;
} FileHeader;

// Reads the header without SQLite, which may write to a file merely by opening it. Returns the
// file's size.
static off_t check_header(Store *store, StoreMode mode) {
  struct stat status = {0};
  FileHeader header;
  int fd = open(store->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0) {
    if (errno != ENOENT)
      fail_with(store, strerror(errno));
    else if (mode != STORE_CREATE)
      fail_with(store, "there is no such database; `passfuzz fuzz` makes one");
    return 0;
  }
  if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
    fail_with(store, "not a regular file, so it cannot be a database");
  else if (status.st_size == 0)
    ; // a campaign was killed before its first commit
  else if (!fd_read_all(fd, &header, sizeof header) ||
           memcmp(header.magic, "SQLite format 3", 16) != 0)
    fail_with(store, "not a passfuzz database, or a damaged one");
  else if (ntohl(header.application_id) != STORE_APPLICATION_ID)
    fail_with(store, "not a passfuzz database: it belongs to another program");
  else if (ntohl(header.user_version) > STORE_SCHEMA_VERSION)
    fail_with(store, arena_printf(&store->scratch,
                                  "a newer passfuzz wrote this database: its schema is version %u, "
                                  "and this release knows up to %d",
                                  ntohl(header.user_version), STORE_SCHEMA_VERSION));
  close(fd);
  return status.st_size;
}

static void check_pages(Store *store) {
  json_t *row = store_row(store, "PRAGMA quick_check(1)", NULL);
  const char *verdict = row_text(row, "quick_check"), *last_line = strrchr(verdict, '\n');
  if (strcmp(verdict, "ok") != 0)
    fail_damaged(store, last_line ? last_line + 1 : verdict);
  json_decref(row);
}

static int wait_for_lock(void *context, int tries) {
  Store *store = context;
  if (tries == MOST_LOCK_TRIES || (store->keeps_waiting && !store->keeps_waiting(store->waiter)))
    return 0;
  sqlite3_sleep(LOCK_TRY_MILLISECONDS);
  return 1;
}

static void connect_to(Store *store, const char *name, int flags) {
  if (store->failed)
    return;
  // Readers too ask for write access, to roll back what a killed writer left half done.
  if (sqlite3_open_v2(name, &store->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | flags,
                      NULL) != SQLITE_OK) {
    fail_from_sqlite(store);
    return;
  }
  sqlite3_busy_handler(store->db, wait_for_lock, store);
  sqlite3_db_config(store->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  sqlite3_db_config(store->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
  sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
}

static bool is_blank(Store *store) {
  return store_run(store, "SELECT count(*) = 0 FROM sqlite_schema", NULL);
}

static void create_tables(Store *store) {
  store_begin(store);
  if (is_blank(store)) { // another campaign may have come first
    store_run(store, store_schema, NULL);
    store_run(store,
              arena_printf(&store->scratch, "PRAGMA application_id = %d", STORE_APPLICATION_ID),
              NULL);
    store_upgrade_from(store, 1);
  }
  store_commit(store, &(Diag){0});
}

bool store_is_at(const char *database, const char *path) {
  struct stat first, second;
  return stat(database, &first) == 0 && stat(path, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

const char *store_file_name(Arena *arena, const char *path) {
  return path[0] == '/' ? path : arena_printf(arena, "./%s", path);
}

bool store_open(Store *store, const char *path, StoreMode mode, Diag *diag) {
  *store = (Store){.path = path};
  if (mode >= STORE_UPDATE)
    signal(SIGXFSZ, SIG_IGN); // a limit on file sizes is then an error like a full disk
  bool in_memory = mode == STORE_CREATE && strcmp(path, STORE_IN_MEMORY) == 0;
  off_t size = in_memory ? 0 : check_header(store, mode);
  connect_to(store, in_memory ? path : store_file_name(&store->scratch, path),
             mode == STORE_CREATE ? SQLITE_OPEN_CREATE : 0);
  if (is_blank(store)) {
    if (mode < STORE_UPDATE) { // a reader sees empty tables, and leaves the file alone
      sqlite3_close(store->db);
      connect_to(store, STORE_IN_MEMORY, 0);
    }
    create_tables(store);
  } else if (mode != STORE_READ || size <= READER_CHECK_BYTES) {
    check_pages(store);
  }
  if (mode < STORE_UPDATE) {
    store_run(store, "PRAGMA temp_store = MEMORY", NULL);
    store_view_as_upgraded(store, "main", "");
    store_run(store, "PRAGMA query_only = ON", NULL);
  } else {
    store_upgrade(store);
  }
  return !store->failed || store_close(store, diag);
}
