// What builds with ASan need besides its run-time library.
#include "src/support/arena.h"

#ifdef ARENA_POISONED
#include <sanitizer/asan_interface.h>

// Otherwise clang 14's leak check crashes on the thread-local data of libraries that are loaded
// late, such as Z3.
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
  return "intercept_tls_get_addr=0";
}

// A plugin that is instrumented for AFL++ counts its edges here when triage loads it. The rest of
// the coverage interface comes with ASan, and in an entry AFL++'s own map takes this one's place.
static uint8_t unread_counters[4 << 20];
__attribute__((weak)) uint8_t *__afl_area_ptr =
    unread_counters; // NOLINT(bugprone-reserved-identifier)
#endif
