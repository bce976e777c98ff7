// A Python process that compiles and runs programs with a framework.
//
// A request is one line of JSON with a list of "programs", and its reply has one item for each. An
// item that reports trouble names the "stage", and has "died" (a signal) or else "error" and
// "detail" (an exception). wire.h describes the "inputs" of a program and the "runs" of its reply.
// Names of passes travel as data.
#ifndef WORKER_WORKER_H
#define WORKER_WORKER_H

#include "harness/process/process.h"
#include "harness/targets/survey.h"

#include <jansson.h>

typedef struct Framework {
  const char *name;
  const char *script;               // the worker's file
  const char *install;              // what a user can type to get the framework
  const char *known_version;        // the one that passfuzz is tested with, up to its second dot
  const char *newer_version;        // a second such, or NULL
  bool takes_plugins;               // see user_passes.h
  const PassOption *plugin_options; // those of each user's pass
  uint32_t plugin_option_count;
} Framework;

typedef struct Worker {
  const Framework *framework;
  const char **argv; // the Python, its script, the target, and then the plugins
  Process process;
  json_t *greeting; // NULL if the target is offline
  bool is_visible;  // its work shows in the CPU time of its own processes
  Survey survey;
} Worker;

// Starts the worker, unless the target is offline and has no plugins. Sets the target's version,
// and registers the plugins' passes after those that are there.
bool worker_open(Worker *worker, const Framework *framework, Target *target, Diag *diag);
// Starts it, if an offline target has not.
bool worker_start(Worker *worker, Diag *diag);
void worker_close(Worker *worker);

// The factor on the time limits of a trial: it grows with the program, and with its runs.
double worker_patience(const Trial *trial);
static inline double worker_seconds(const Trial *trial) {
  return trial->checker->settings.hang_seconds * worker_patience(trial);
}

// An item for a request. Each stage of it may take `seconds` of the worker's CPU time.
json_t *worker_program(const char *text, double seconds);

// Sends the programs with the settings in `request`, and frees both. Gives their replies, which the
// caller frees. A program that kills the worker costs the others nothing, unless
// `first_death_suffices` or the worker keeps hanging: the reply of one that is left out is null.
json_t *worker_ask(Worker *worker, json_t *request, json_t *programs, bool first_death_suffices);

// "" if the object has no such string.
const char *worker_text(const json_t *object, const char *key);
bool worker_has_trouble(const json_t *reply);
bool worker_hung(const json_t *reply);

#endif
