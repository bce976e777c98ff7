// What a framework's failures say.
#ifndef WORKER_SYMPTOM_H
#define WORKER_SYMPTOM_H

#include "harness/check/failure.h"
#include "harness/targets/worker/wire.h"

// Sets the crash or hang that a reply reports. If the fault is ours, `exporter` is the culprit.
void symptom_of_trouble(const json_t *reply, const char *culprit, const char *exporter,
                        Failure *failure);
// Sets the wrong result of a run that wire_read could not read.
void symptom_of_misfit(const WireReader *reader, const char *culprit, Failure *failure);

#endif
