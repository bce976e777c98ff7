// The library that is preloaded into a compiler to measure its coverage; see ../map.h.
// Most of it runs in a signal handler, at any point of the compiler, so it calls no allocator.
#ifndef COVERAGE_PROBE_H
#define COVERAGE_PROBE_H

#include "harness/coverage/elf_file.h"
#include "harness/coverage/map.h"

#include <dlfcn.h>
#include <ucontext.h>

#define EXPORTED __attribute__((visibility("default")))

// Declares `next`, the function that a wrapper stands in front of. Other libraries may call a
// wrapper before this one's constructor has run.
#define FIND_NEXT(name)                                                                            \
  static __typeof__(name) *next;                                                                   \
  next = next ? next : (__typeof__(next))dlsym(RTLD_NEXT, #name)

enum { BREAKPOINT = 0xcc };

// A binary as this process has it.
typedef struct Attached {
  const CoveredBinary *binary;
  uintptr_t running;       // where its code runs
  uint8_t *part;           // the same memory, writable
  const uint8_t *original; // the code without breakpoints
  uint8_t *counters;       // NULL once it is unloaded
} Attached;

typedef struct Probe {
  CoverageMap *map; // NULL if nothing is measured
  Lane *lane;
  uint32_t marks;
  bool is_in_program; // from its mark until there is output
  _Atomic uint32_t attached_count;
  Attached attached[MOST_BINARIES];
} Probe;

extern Probe probe;

static inline void probe_gain(void) {
  if (probe.is_in_program && probe.marks < PROGRAMS_IN_A_LANE)
    probe.lane->tallies[probe.marks].new_code++;
}

// binaries.c: attaches those that have been loaded since the last call.
void attach_binaries(const char *map_path);

// blocks.c
// False if the trap is none of our breakpoints. Else the code goes on when the handler returns.
bool take_breakpoint(mcontext_t *context);

// counters.c: credits what SanitizerCoverage has counted to the program in hand.
void collect_counters(void);

// signals.c
bool catch_traps(void);

#endif
