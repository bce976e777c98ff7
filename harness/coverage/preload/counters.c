// A compiler that is built with SanitizerCoverage's inline counters also tells edges apart, and how
// often each is taken.
#include "harness/coverage/preload/probe.h"

#include <string.h>

// One bit for each of 1, 2, 3 to 4, 5 to 8, and so on up to more than 64.
static uint8_t class_of(uint8_t count) {
  return (uint8_t)(1U << (count == 1 ? 0 : min_u64(32 - (uint64_t)__builtin_clz(count - 1U), 7)));
}

static void collect(const Attached *in) {
  static const uint8_t zeros[64];
  uint8_t *seen = part_counts_seen(in->binary, in->part);
  uint64_t total = in->binary->counter_count;
  for (uint64_t first = 0; first < total; first += sizeof zeros) {
    if (total - first >= sizeof zeros && memcmp(in->counters + first, zeros, sizeof zeros) == 0)
      continue;
    for (uint64_t i = first; i < min_u64(first + sizeof zeros, total); i++) {
      uint8_t class = in->counters[i] ? class_of(in->counters[i]) : 0;
      in->counters[i] = 0;
      if ((class & ~seen[i]) && !(__atomic_fetch_or(&seen[i], class, __ATOMIC_RELAXED) & class)) {
        probe.map->counts++;
        probe_gain();
      }
    }
  }
}

void collect_counters(void) {
  for (uint32_t i = 0; i < probe.attached_count; i++)
    if (probe.attached[i].counters)
      collect(&probe.attached[i]);
}

// A plugin may be unloaded before the tool's last output, and its counters go with it.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
EXPORTED int dlclose(void *library) {
  FIND_NEXT(dlclose);
  collect_counters();
  int status = next(library);
  for (uint32_t i = 0; i < probe.attached_count; i++)
    if (!dladdr(probe.attached[i].counters, &(Dl_info){0}))
      probe.attached[i].counters = NULL;
  return status;
}
