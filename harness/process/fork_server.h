// Runs of one tool that are forks of a copy that has been loaded, and stands before its main or its
// first read of input. preload/ has the part that runs in the tool.
#ifndef PROCESS_FORK_SERVER_H
#define PROCESS_FORK_SERVER_H

#include "harness/process/process.h"

enum { MOST_READERS = 16 };

typedef struct StoppedTool {
  pid_t pid; // 0 if it is not started, and -1 if it cannot be
  int socket;
  uint64_t command, last_use; // of a reader; the first is the hash of its command line
} StoppedTool;

// Start it zeroed. Each process that uses it gets servers of its own.
typedef struct ForkServer {
  uint64_t environment; // the hash of what was added to it
  pid_t owner;
  StoppedTool at_main, readers[MOST_READERS];
  uint64_t uses;
} ForkServer;

// Makes a child of this process that runs `argv`, whose first word is always the same path. A
// change of environment starts the server again. Gives -1 if the tool cannot be served: if it is a
// script, is linked statically, or starts threads early.
pid_t fork_server_fork(const ProcessSpec *spec, const int streams[3]);
// Whether the last attempt at a fork found the tool fit for it.
static inline bool fork_server_serves(const ForkServer *server) {
  return server->at_main.pid >= 0;
}
// The next fork starts it again.
void fork_server_stop(ForkServer *server);

#endif
