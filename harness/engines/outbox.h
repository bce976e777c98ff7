// Where an entry leaves failing cases for the process that records them, so that the engine goes on
// and its coverage is not disturbed by triage.
#ifndef ENGINES_OUTBOX_H
#define ENGINES_OUTBOX_H

#include "harness/check/failure.h"
#include "harness/check/stats.h"

typedef struct Outbox {
  const char *folder;
  Stats *stats;   // in a mapped file, shared by all the processes of the run
  uint32_t *hits; // likewise; by a hash of the failure
  Arena scratch;
} Outbox;

// Makes the file of counts if it is not there.
bool outbox_open(Outbox *outbox, const char *folder, Diag *diag);
void outbox_close(Outbox *outbox);
// Writes the case, unless failures like it have been written often.
void outbox_put(Outbox *outbox, const Failure *failure, const char *passes, Word text);

#endif
