// LLVM writes to standard error a token at a time, so a dump of a module would take thousands of
// system calls. Its lines are held back until one follows that is no part of it. A crash prints
// one.
#include "harness/process/preload/protocol.h"

#include <stdbool.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static char held[1 << 16];
static size_t held_size;
static bool is_in_dump, is_at_margin;

__attribute__((destructor)) static void release(void) {
  for (size_t done = 0; done < held_size;) {
    long written = syscall(SYS_write, STDERR_FILENO, held + done, held_size - done);
    done = written > 0 ? done + (size_t)written : held_size;
  }
  held_size = 0;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
ssize_t write(int fd, const void *bytes, size_t size) {
  const char *chars = bytes;
  if (fd != STDERR_FILENO || !size)
    return syscall(SYS_write, fd, bytes, size);
  if (size >= strlen(DUMP_HEADING) && memcmp(chars, DUMP_HEADING, strlen(DUMP_HEADING)) == 0)
    is_in_dump = true;
  else if (is_at_margin && !strchr(" \"^\n", *chars))
    is_in_dump = false;
  is_at_margin = chars[size - 1] == '\n';
  if (!is_in_dump || held_size + size > sizeof held)
    release();
  if (!is_in_dump || size > sizeof held)
    return syscall(SYS_write, fd, bytes, size);
  memcpy(held + held_size, chars, size);
  held_size += size;
  return (ssize_t)size;
}
