// The known-findings file: on each line a fingerprint or a KIND:PASS:REWRITE pattern, then a note.
#ifndef GATE_KNOWN_H
#define GATE_KNOWN_H

#include "src/support/diag.h"
#include "src/support/text.h"
#include "src/support/vec.h"

#include <jansson.h>

typedef struct KnownEntry {
  const char *key, *note;
} KnownEntry;

typedef struct Known {
  Source source; // its text is empty if there is no file
  VEC(KnownEntry) entries;
} Known;

bool known_read(Arena *arena, const char *path, bool may_be_missing, Known *known, Diag *diag);
// The note of the first entry that covers the finding, or NULL.
const char *known_note(const Known *known, Arena *scratch, const json_t *finding);
// Unless an entry covers the finding, adds one, and its lines to `file`. Returns the entry's note.
const char *known_add(Known *known, Text *file, const json_t *finding, const char *note);

#endif
