#include "harness/process/locate.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_file(const char *path, int mode) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, mode) == 0;
}

const char *locate_program(Arena *arena, const char *name) {
  if (strchr(name, '/'))
    return is_file(name, X_OK) ? name : NULL;
  const char *folders = getenv("PATH");
  for (const char *at = folders ? folders : "/bin:/usr/bin";; at++) {
    int length = (int)strcspn(at, ":");
    const char *path = arena_printf(arena, "%.*s/%s", length ? length : 1, length ? at : ".", name);
    if (is_file(path, X_OK))
      return path;
    at += length;
    if (!*at)
      return NULL;
  }
}

const char *locate_folder_of(Arena *arena, const char *path) {
  char resolved[PATH_MAX];
  if (!realpath(path, resolved))
    return NULL;
  return arena_string(arena, resolved, (size_t)(strrchr(resolved, '/') - resolved));
}

const char *locate_own_file(Arena *arena, const char *name) {
  static const char *const places[] = {"", "../lib/passfuzz/"};
  const char *folder = locate_folder_of(arena, "/proc/self/exe");
  for (size_t i = 0; folder && i < COUNT_OF(places); i++) {
    const char *path = arena_printf(arena, "%s/%s%s", folder, places[i], name);
    if (is_file(path, R_OK))
      return path;
  }
  return NULL;
}
