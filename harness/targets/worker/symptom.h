// What a framework's failures say, and the signatures that tell its bugs apart.
#ifndef WORKER_SYMPTOM_H
#define WORKER_SYMPTOM_H

#include "harness/check/failure.h"
#include "harness/targets/worker/wire.h"

// Sets the crash or hang that a reply reports. If the fault is ours, `exporter` is the culprit.
void symptom_of_trouble(const json_t *reply, const char *culprit, const char *exporter,
                        Failure *failure);
// Sets the wrong result of a run that wire_read could not read.
void symptom_of_misfit(const WireReader *reader, const char *culprit, Failure *failure);
// Adds what a reduced program is made of to the signature, so that two bugs of one pass differ.
// `names_writes` is for a compiler that treats each kind of write in its own way.
void symptom_add_structure(const Module *m, bool names_writes, Failure *failure);

#endif
