// The fuzz entry for raw bytes: whatever parses must print as a text that parses and prints alike.
#include "harness/engines/entry.h"
#include "src/ir/case.h"

#include <stdio.h>
#include <stdlib.h>

// A short text can ask for large arrays; the parser then reports that it lacks memory.
enum { CASE_MEMORY = 1 << 20 };

static Arena first = {.limit = CASE_MEMORY}, second, scratch;

static const char *printed(const Case *c) {
  return case_string(&second, c);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  arena_reset(&first);
  arena_reset(&second);
  Case c;
  Diag diag;
  if (!case_parse(&first, &scratch,
                  &(Source){"input", arena_string(&second, (const char *)data, size), size}, &c,
                  &diag))
    return 0;
  const char *once = printed(&c);
  bool parses = case_parse(&second, &scratch, &(Source){"printed", once, strlen(once)}, &c, &diag);
  if (parses && strcmp(printed(&c), once) == 0)
    return 0;
  fprintf(stderr, "the round trip fails:\n%s\n%s\n", once, parses ? printed(&c) : diag.message);
  abort();
}
