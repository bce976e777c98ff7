// Collects the constants that instrumented code compares with, as hints for the generator.
// libFuzzer's own table would not help: it looks for the other operand among the input's bytes, and
// ours is text.
#include "harness/engines/compared.h"

#include "harness/engines/settings.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_CONSTANTS = 512, SLOTS = 4096, SMALL = 300 };

typedef struct Compared {
  uint64_t constants[MOST_CONSTANTS], slots[SLOTS];
  uint32_t count;
} Compared;

static Compared own, *table = &own;

// AFL++ mutates in one process and tests in another, so the table is a file in the outbox.
__attribute__((constructor)) static void share_table(void) {
  const char *folder = getenv(OUTBOX_VARIABLE);
  char *path;
  if (!folder || asprintf(&path, "%s/.compared", folder) < 0)
    return;
  int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  void *mapped = fd >= 0 && ftruncate(fd, sizeof own) == 0
                     ? mmap(NULL, sizeof own, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
                     : MAP_FAILED;
  if (mapped == MAP_FAILED) {
    perror(path);
    _Exit(2);
  }
  table = mapped;
  close(fd);
  free(path);
}

void compared_give_hints(Profile *profile) {
  profile->hints = table->constants;
  profile->hint_count = table->count;
}

void compared_note_64(uint64_t constant) {
  if (constant + SMALL < 2 * SMALL)
    return;
  uint64_t slot = constant * 0x9e3779b97f4a7c15ULL >> 52;
  while (table->slots[slot] && table->slots[slot] != constant)
    slot = (slot + 1) % SLOTS;
  // Another process may add one meanwhile, and then one of the two is lost.
  uint32_t count = table->count;
  if (table->slots[slot] || count >= MOST_CONSTANTS)
    return;
  table->constants[count] = table->slots[slot] = constant;
  table->count = count + 1;
}

void compared_note_32(uint32_t constant) {
  compared_note_64((uint64_t)(int64_t)(int32_t)constant);
}

void compared_ignore(void) {}
