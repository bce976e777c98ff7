#include "harness/process/fork_server.h"

#include "harness/process/locate.h"
#include "harness/process/preload/protocol.h"
#include "src/support/map.h"
#include "src/support/vec.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// A tool that takes longer to answer is launched instead, where it has its usual limits.
enum { ANSWER_SECONDS = 60 };

static void stop(StoppedTool *tool, bool is_own) {
  if (tool->pid <= 0)
    return;
  close(tool->socket);
  if (is_own) {
    kill(-tool->pid, SIGKILL);
    kill(tool->pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(tool->pid, NULL, 0));
  }
  tool->pid = 0;
}

void fork_server_stop(ForkServer *server) {
  for (uint32_t i = 0; i < MOST_READERS; i++)
    stop(&server->readers[i], server->owner == getpid());
  stop(&server->at_main, server->owner == getpid());
}

static pid_t read_answer(const StoppedTool *tool) {
  pid_t pid;
  return TEMP_FAILURE_RETRY(recv(tool->socket, &pid, sizeof pid, 0)) == sizeof pid ? pid : -1;
}

// A server that has died is forgotten.
static pid_t request(StoppedTool *tool, const Text *command, const int *fds, size_t fd_count) {
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(REQUEST_MOST_FDS * sizeof(int))] = {0};
  struct msghdr message = {.msg_iov = &(struct iovec){command->chars, command->length},
                           .msg_iovlen = 1,
                           .msg_control = control,
                           .msg_controllen = CMSG_SPACE(fd_count * sizeof(int))};
  struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
  *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(fd_count * sizeof(int)),
                             .cmsg_level = SOL_SOCKET,
                             .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(rights), fds, fd_count * sizeof(int));
  bool is_sent = TEMP_FAILURE_RETRY(sendmsg(tool->socket, &message, MSG_NOSIGNAL)) > 0;
  pid_t pid = is_sent ? read_answer(tool) : -1;
  if (pid < 0)
    stop(tool, true);
  return pid;
}

static bool make_sockets(int ends[2]) {
  return socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 &&
         setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){ANSWER_SECONDS, 0},
                    sizeof(struct timeval)) == 0;
}

static void await_readiness(StoppedTool *tool, pid_t pid, const int ends[2]) {
  close(ends[1]);
  tool->pid = pid;
  tool->socket = ends[0];
  if (pid > 0 && read_answer(tool) == pid)
    return;
  if (pid < 0)
    close(ends[0]);
  stop(tool, true);
  tool->pid = -1;
}

static bool is_binary(const char *path) {
  char magic[SELFMAG];
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return false;
  bool is_elf = read(fd, magic, SELFMAG) == SELFMAG && memcmp(magic, ELFMAG, SELFMAG) == 0;
  close(fd);
  return is_elf;
}

static const char *const *environment_of(const ProcessSpec *spec, Arena *arena, int library) {
  static const char preload[] = "LD_PRELOAD=";
  VEC(const char *) items = {0};
  const char *others = getenv("LD_PRELOAD");
  others = others ? others : "";
  for (const char *const *item = spec->environment; item && *item; item++)
    if (strncmp(*item, preload, strlen(preload)) == 0)
      others = *item + strlen(preload);
    else
      VEC_PUSH(arena, &items, *item);
  // The variable has no way to quote a path with a space or a colon.
  VEC_PUSH(arena, &items,
           arena_printf(arena, "%s%s /proc/%d/fd/%d", preload, others, getpid(), library));
  VEC_PUSH(arena, &items, arena_printf(arena, SERVE_VARIABLE "=%s", others));
  VEC_PUSH(arena, &items, "LD_BIND_NOW=1"); // or each fork would look up its functions again
  VEC_PUSH(arena, &items, NULL);
  return items.at;
}

static void start_at_main(ForkServer *server, Arena *arena, const ProcessSpec *first) {
  const char *program = first->argv[0];
  server->at_main.pid = -1;
  const char *path = is_binary(program) ? locate_own_file(arena, "passfuzz_preload.so") : NULL;
  int library = path ? open(path, O_RDONLY | O_CLOEXEC) : -1, ends[2];
  if (library < 0)
    return;
  // A program that does not load the library only prints its version.
  ProcessSpec spec = {.argv = (const char *[]){program, "--version", NULL},
                      .environment = environment_of(first, arena, library)};
  if (make_sockets(ends))
    await_readiness(&server->at_main, process_start_silent(&spec, ends[1]), ends);
  close(library);
}

static void start_reader(ForkServer *server, StoppedTool *reader, const Text *command) {
  int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC), ends[2];
  if (nowhere < 0)
    return;
  if (make_sockets(ends)) {
    int fds[] = {nowhere, nowhere, nowhere, ends[1]};
    await_readiness(reader, request(&server->at_main, command, fds, COUNT_OF(fds)), ends);
  }
  close(nowhere);
}

// A command line gets a reader when it comes again. NULL before that, and if the tool reads no
// input with it.
static StoppedTool *find_reader(ForkServer *server, const Text *command) {
  uint64_t key = hash_bytes(command->chars, command->length);
  StoppedTool *least = server->readers;
  for (StoppedTool *reader = least; reader < server->readers + MOST_READERS; reader++) {
    if (reader->command == key) {
      reader->last_use = ++server->uses;
      if (!reader->pid)
        start_reader(server, reader, command);
      return reader->pid > 0 ? reader : NULL;
    }
    least = reader->last_use < least->last_use ? reader : least;
  }
  stop(least, true);
  *least = (StoppedTool){.command = key, .last_use = ++server->uses};
  return NULL;
}

pid_t fork_server_fork(const ProcessSpec *spec, const int streams[3]) {
  ForkServer *server = spec->server;
  const char *const *argv = spec->argv;
  uint64_t environment = 0;
  for (const char *const *item = spec->environment; item && *item; item++)
    environment = hash_add(environment, hash_bytes(*item, strlen(*item)));
  if (server->owner != getpid() || server->environment != environment)
    fork_server_stop(server);
  server->environment = environment;
  server->owner = getpid();
  Arena arena = {0};
  if (!server->at_main.pid)
    start_at_main(server, &arena, spec);
  Text command = {.arena = &arena};
  size_t count = 0;
  for (; argv[count]; count++)
    text_add_chars(&command, argv[count], strlen(argv[count]) + 1);
  bool fits = count <= REQUEST_MOST_WORDS && command.length <= REQUEST_MOST_BYTES;
  StoppedTool *tool = fits && server->at_main.pid > 0 ? find_reader(server, &command) : NULL;
  tool = tool ? tool : &server->at_main;
  pid_t pid = fits && tool->pid > 0 ? request(tool, &command, streams, REQUEST_STREAMS) : -1;
  arena_destroy(&arena);
  return pid;
}
