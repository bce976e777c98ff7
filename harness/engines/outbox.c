#include "harness/engines/outbox.h"

#include "harness/engines/settings.h"
#include "harness/triage/identity.h"
#include "src/support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HIT_SLOTS = 1 << 14 };
#define MAPPED_BYTES (sizeof(Stats) + HIT_SLOTS * sizeof(uint32_t))

bool outbox_open(Outbox *outbox, const char *folder, Diag *diag) {
  *outbox = (Outbox){.folder = folder};
  const char *path = arena_printf(&outbox->scratch, "%s/" COUNTS_FILE, folder);
  int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  void *mapped = fd >= 0 && ftruncate(fd, MAPPED_BYTES) == 0
                     ? mmap(NULL, MAPPED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
                     : MAP_FAILED;
  if (mapped == MAP_FAILED)
    diag_fail(diag, "cannot map %s: %s", path, strerror(errno));
  if (fd >= 0)
    close(fd);
  if (mapped == MAP_FAILED)
    return false;
  outbox->stats = mapped;
  outbox->hits = (uint32_t *)(outbox->stats + 1);
  return true;
}

void outbox_close(Outbox *outbox) {
  if (outbox->stats)
    munmap(outbox->stats, MAPPED_BYTES);
  arena_destroy(&outbox->scratch);
}

// The 1st, 2nd, 4th, 8th... hit is worth a look.
static bool is_due(Outbox *outbox, uint64_t hash) {
  uint32_t count = ++outbox->hits[hash % HIT_SLOTS];
  return (count & (count - 1)) == 0;
}

// Before blame, all wrong results look alike. Counting them by the set of passes in their pipeline
// too lets a rare bug through beside a frequent one.
void outbox_put(Outbox *outbox, const Failure *failure, const char *passes, Word text) {
  arena_reset(&outbox->scratch);
  uint64_t fingerprint = identity_fingerprint(failure);
  bool due = is_due(outbox, fingerprint);
  WordVec items = pipeline_split(&outbox->scratch, passes ? passes : "");
  uint64_t pass_set = 0;
  for (uint32_t i = 0; i < items.count; i++) {
    Word name = pipeline_item_name(items.at[i]);
    pass_set |= 1ULL << hash_bytes(name.chars, name.length) % 64;
  }
  if (strcmp(failure->culprit, CULPRIT_PIPELINE) == 0 &&
      (failure->kind == FAILURE_WRONG_RESULT || !*failure->signature))
    due |= is_due(outbox, hash_add(fingerprint, pass_set));
  if (!due)
    return;
  const char *path = arena_printf(&outbox->scratch, "%s/%016llx.pir", outbox->folder,
                                  (unsigned long long)hash_bytes(text.chars, text.length));
  Diag diag;
  file_write(path, text.chars, text.length, &diag);
}
