#include "src/support/file.h"

#include "src/support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// Stops once the text is past the limit. Returns errno, or 0.
static int read_to_end(int fd, Text *text) {
  struct stat status;
  if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
    if ((size_t)status.st_size > MAX_FILE_BYTES)
      return EFBIG;
    text_grow(text, (size_t)status.st_size + 1);
  }
  while (text->length <= MAX_FILE_BYTES) {
    if (text->length + 1 >= text->capacity)
      text_grow(text, 64 << 10);
    ssize_t got = read(fd, text->chars + text->length, text->capacity - text->length - 1);
    if (got == 0)
      return 0;
    if (got < 0 && errno != EINTR)
      return errno;
    if (got > 0) {
      text->length += (size_t)got;
      if (memchr(text->chars + text->length - got, 0, (size_t)got))
        return EILSEQ;
    }
  }
  return EFBIG;
}

bool file_read(Arena *arena, const char *path, Source *source, Diag *diag) {
  bool is_stdin = strcmp(path, "-") == 0;
  const char *name = is_stdin ? "<stdin>" : path;
  int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return diag_fail(diag, "cannot read %s: %s", name, strerror(errno));
  Text text = {.arena = arena};
  int error = read_to_end(fd, &text);
  if (!is_stdin)
    close(fd);
  if (error == EFBIG)
    return diag_fail(diag, "%s is larger than the limit of %zu MiB", name, MAX_FILE_BYTES >> 20);
  if (error == EILSEQ)
    return diag_fail(
        diag, "%s is not UTF-8 text: it has a zero byte (if it is UTF-16, save it as UTF-8)", name);
  if (error)
    return diag_fail(diag, "cannot read %s: %s", name, strerror(error));
  const char *chars = text_string(&text);
  for (char *end = text.chars; (end = strchr(end, '\r')); end++)
    *end = end[1] == '\n' ? '\r' : '\n';
  size_t mark = strncmp(chars, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  *source = (Source){name, chars + mark, text.length - mark};
  return true;
}

bool fd_write_all(int fd, const void *bytes, size_t size) {
  for (const char *at = bytes; size;) {
    ssize_t done = write(fd, at, size);
    if (done < 0 && errno != EINTR)
      return false;
    if (done > 0) {
      at += done;
      size -= (size_t)done;
    }
  }
  return true;
}

bool fd_read_all(int fd, void *bytes, size_t size) {
  for (char *at = bytes; size;) {
    ssize_t done = read(fd, at, size);
    if (done == 0 || (done < 0 && errno != EINTR))
      return false;
    if (done > 0) {
      at += done;
      size -= (size_t)done;
    }
  }
  return true;
}

static bool write_and_close(int fd, const char *chars, size_t length) {
  if (fd < 0)
    return false;
  bool written = fd_write_all(fd, chars, length);
  return close(fd) == 0 && written;
}

static bool replace_file(const char *path, const char *chars, size_t length) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode))
    return write_and_close(open(path, O_WRONLY | O_CLOEXEC), chars, length);
  char resolved[PATH_MAX], temporary[PATH_MAX + 32];
  if (exists && (access(path, W_OK) != 0 || !realpath(path, resolved)))
    return false;
  const char *final = exists ? resolved : path;
  snprintf(temporary, sizeof temporary, "%s.%d.tmp", final, (int)getpid());
  int fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                exists ? status.st_mode & 0777 : 0666);
  if (fd < 0)
    return false;
  if (write_and_close(fd, chars, length) && rename(temporary, final) == 0)
    return true;
  int error = errno;
  unlink(temporary);
  errno = error;
  return false;
}

bool file_write(const char *path, const char *chars, size_t length, Diag *diag) {
  if (strcmp(path, "-") == 0)
    return (fflush(stdout) == 0 && fd_write_all(STDOUT_FILENO, chars, length)) ||
           diag_fail(diag, "cannot write to standard output: %s", strerror(errno));
  return replace_file(path, chars, length) ||
         diag_fail(diag, "cannot write %s: %s", path, strerror(errno));
}

const char *file_make_temporary_folder(Arena *arena, Diag *diag) {
  const char *parent = getenv("TMPDIR");
  char *folder = arena_printf(arena, "%s/passfuzz-XXXXXX", parent && *parent ? parent : "/tmp");
  if (mkdtemp(folder))
    return folder;
  diag_fail(diag, "cannot make the folder %s: %s", folder, strerror(errno));
  return NULL;
}
