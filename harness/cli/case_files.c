#include "harness/cli/case_files.h"

#include <errno.h>
#include <fts.h>
#include <unistd.h>

static int by_name(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_case(const Target *target, const char *name) {
  const char *suffix = strrchr(name, '.');
  if (!target)
    return strcmp(name, "README.txt") != 0; // AFL++ leaves one among its crashes
  return (suffix && strcmp(suffix, ".pir") == 0) || cli_is_native_file(target, name);
}

// A folder may hold the cases of several targets, but a forgotten --target must not leave some out.
static bool take_file(Args *args, const Target *target, const FTSENT *file, PathVec *paths,
                      Diag *diag) {
  const char *path = arena_string(args->arena, file->fts_path, file->fts_pathlen);
  const char *suffix = strrchr(file->fts_name, '.');
  if (!file->fts_level || is_case(target, file->fts_name)) {
    VEC_PUSH(args->arena, paths, path);
    return outputs_spare(args, path, diag);
  }
  return !target || target->options.name || !suffix || strcasecmp(suffix, ".mlir") != 0 ||
         diag_fail(diag, "%s is MLIR, so it needs --target mlir; --target builtin leaves it out",
                   path);
}

static bool add_files(Args *args, const Target *target, const char *path, PathVec *paths,
                      Diag *diag) {
  if (strcmp(path, "-") == 0) {
    VEC_PUSH(args->arena, paths, path);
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
    else if (!is_folder)
      readable = take_file(args, target, entry, paths, diag);
  }
  fts_close(walk);
  return readable;
}

bool case_files_find(Args *args, const Target *target, const char *path, PathVec *paths,
                     Diag *diag) {
  uint32_t before = paths->count;
  bool imports = target && target_imports(target);
  return add_files(args, target, path, paths, diag) &&
         (paths->count > before ||
          diag_fail(diag, "there is no %s%s%s file in %s", target ? ".pir" : "case",
                    imports ? " or " : "",
                    imports ? language_import_suffix(target->class->language) : "", path));
}

bool case_files_find_if_any(Args *args, const Target *target, const char *path, PathVec *paths,
                            Diag *diag) {
  return access(path, F_OK) != 0 || add_files(args, target, path, paths, diag);
}
