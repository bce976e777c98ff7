#include "harness/engines/blocks.h"

#include "harness/engines/afl_map.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum { MOST_BLOCKS = 1 << 19, OWNER_SLOTS = 1 << 20 };

// Blocks are numbered in the order in which they are first entered.
typedef struct Owner {
  uint64_t input_hash;
  uint32_t first, count;
} Owner;

// AFL++ tests in forks, so this is shared memory.
typedef struct Ledger {
  uint32_t block_count;
  Owner owners[OWNER_SLOTS];
} Ledger;

// SanitizerCoverage's interface. AFL++ has its guards, and libFuzzer its counters.
// NOLINTBEGIN(bugprone-reserved-identifier)
void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, uint32_t *end) __attribute__((weak));
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end) __attribute__((weak));
void __sanitizer_cov_pcs_init(const uintptr_t *start, const uintptr_t *end) __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier)

static Ledger *ledger;
static uint32_t guards[MOST_BLOCKS];
static uint8_t counters[MOST_BLOCKS];
static uintptr_t places[2 * MOST_BLOCKS]; // libFuzzer wants an address and flags for each counter

bool blocks_open(Diag *diag) {
  ledger = mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (ledger == MAP_FAILED)
    return diag_fail(diag, "cannot make shared memory: %s", strerror(errno));
  if (afl_has_map()) {
    __sanitizer_cov_trace_pc_guard_init(guards, guards + COUNT_OF(guards));
  } else {
    __sanitizer_cov_8bit_counters_init(counters, counters + COUNT_OF(counters));
    __sanitizer_cov_pcs_init(places, places + COUNT_OF(places));
  }
  return true;
}

void blocks_show(uint64_t input_hash, uint32_t new_blocks) {
  Owner *owner = &ledger->owners[input_hash % OWNER_SLOTS];
  if (owner->input_hash != input_hash && new_blocks) {
    *owner = (Owner){input_hash, ledger->block_count, new_blocks};
    ledger->block_count += new_blocks;
  }
  for (uint32_t i = 0; owner->input_hash == input_hash && i < owner->count; i++) {
    uint32_t block = (owner->first + i) % MOST_BLOCKS;
    *(afl_has_map() ? &__afl_area_ptr[guards[block]] : &counters[block]) = 1;
  }
}
