// Options for builds with ASan.
#include "src/support/arena.h"

#ifdef ARENA_POISONED
#include <sanitizer/asan_interface.h>

// Otherwise clang 14's leak check crashes on the thread-local data of libraries that are loaded
// late, such as Z3.
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
  return "intercept_tls_get_addr=0";
}
#endif
