// The passes of users' Python plugins: files that define PASSES, a dict from name to function.
#ifndef WORKER_USER_PASSES_H
#define WORKER_USER_PASSES_H

#include "harness/targets/worker/worker.h"

static inline bool pass_is_users(const Pass *pass) {
  return pass->data != NULL;
}

// Refuses a path that is no readable Python file, before a framework takes seconds to start.
bool user_file_check(const char *option, const char *path, Diag *diag);
// Adds the passes that a worker's greeting lists to the end of the registry.
bool user_passes_register(Target *target, const Worker *worker, Diag *diag);
// Prints the lines of a script that define PASSES and `apply_pass(name, graph)`. They load the
// plugins from where they lie, so the script shows what a change to a pass does. It prints nothing
// if there is no plugin.
void user_passes_script(Text *out, const Target *target);

#endif
