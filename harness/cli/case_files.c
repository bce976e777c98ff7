#include "harness/cli/case_files.h"

#include "harness/cli/cli.h"

#include <errno.h>
#include <fts.h>

static int by_name(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_case(const Target *target, const char *name) {
  const char *suffix = strrchr(name, '.');
  if (!target)
    return strcmp(name, "README.txt") != 0; // AFL++ leaves one among its crashes
  return (suffix && strcmp(suffix, ".pir") == 0) || cli_is_native_file(target, name);
}

bool case_files_find(Arena *arena, const Target *target, const char *path, PathVec *paths,
                     Diag *diag) {
  if (strcmp(path, "-") == 0) {
    VEC_PUSH(arena, paths, path);
    return true;
  }
  FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
  if (!walk)
    return diag_fail(diag, "cannot read %s: %s", path, strerror(errno));
  bool readable = true;
  for (FTSENT *entry; readable && (entry = fts_read(walk));) {
    bool is_folder =
        entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC;
    if (entry->fts_level && entry->fts_name[0] == '.')
      fts_set(walk, entry, FTS_SKIP);
    else if (entry->fts_info == FTS_NS || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
      readable = diag_fail(diag, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
    else if (!is_folder && (!entry->fts_level || is_case(target, entry->fts_name)))
      VEC_PUSH(arena, paths, arena_string(arena, entry->fts_path, entry->fts_pathlen));
  }
  fts_close(walk);
  return readable;
}
