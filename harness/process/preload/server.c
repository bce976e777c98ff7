// Stops a program before its main, or at its first read of input, and forks it for each request.
#include "harness/process/preload/protocol.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef int Main(int argc, char **argv, char **environment);

typedef struct Request {
  char bytes[REQUEST_MOST_BYTES];
  size_t size;
  int fds[REQUEST_MOST_FDS];
  size_t fd_count;
} Request;

// The functions of the C library have no argument for these.
static Main *own_main;
static int input_socket = -1; // where to serve at the first read
static bool is_in_main;
static void *volatile padding;

static bool receive(int socket, Request *request) {
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof request->fds)];
  struct msghdr message = {.msg_iov = &(struct iovec){request->bytes, sizeof request->bytes},
                           .msg_iovlen = 1,
                           .msg_control = control,
                           .msg_controllen = sizeof control};
  ssize_t size = TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC));
  const struct cmsghdr *rights = size > 0 ? CMSG_FIRSTHDR(&message) : NULL;
  if (!rights)
    return false;
  request->size = (size_t)size;
  request->fd_count = (rights->cmsg_len - CMSG_LEN(0)) / sizeof(int);
  memcpy(request->fds, CMSG_DATA(rights), request->fd_count * sizeof(int));
  return request->fd_count >= REQUEST_STREAMS;
}

// A copy would lack the other threads. The folder has a link for each, and two more.
static bool has_one_thread(void) {
  struct stat tasks;
  return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 3;
}

static void take_streams(const Request *request, pid_t client) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != client)
    _exit(127);
  for (int i = 0; i < REQUEST_STREAMS; i++) {
    dup2(request->fds[i], i);
    close(request->fds[i]);
  }
  input_socket = request->fd_count > REQUEST_STREAMS ? request->fds[REQUEST_STREAMS] : -1;
}

// A pass that goes through a table of pointers fails only with some addresses. Those differ from
// one launch to the next, so they must differ among the copies too.
static void shift_heap(void) {
  enum { PLACES = 1021, ALIGNMENT = 16 };

  padding = malloc((size_t)(getpid() * 397L % PLACES + PLACES) * ALIGNMENT);
}

// Returns only in the copies. They are children of passfuzz, which waits for them as for any other.
static void serve(int socket, Request *request) {
  pid_t client = getppid(), answer = getpid();
  if (!has_one_thread())
    _exit(0);
  while (send(socket, &answer, sizeof answer, MSG_NOSIGNAL) > 0 && receive(socket, request)) {
    answer = (pid_t)syscall(SYS_clone, CLONE_PARENT | SIGCHLD, NULL, NULL, NULL, NULL);
    if (answer == 0) {
      close(socket);
      take_streams(request, client);
      shift_heap();
      return;
    }
    for (size_t i = 0; i < request->fd_count; i++)
      close(request->fds[i]);
  }
  _exit(0);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
ssize_t read(int fd, void *bytes, size_t size) {
  static Request request;
  if (fd == STDIN_FILENO && input_socket >= 0)
    serve(input_socket, &request);
  return syscall(SYS_read, fd, bytes, size);
}

static int serve_main(int argc, char **argv, char **environment) {
  static Request request;
  static char *words[REQUEST_MOST_WORDS + 1];
  const char *others = getenv(SERVE_VARIABLE);
  is_in_main = true;
  if (!others)
    return own_main(argc, argv, environment);
  // What the tool starts is not served.
  if (*others)
    setenv("LD_PRELOAD", others, 1);
  else
    unsetenv("LD_PRELOAD");
  unsetenv(SERVE_VARIABLE);
  serve(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, REQUEST_STREAMS), &request);
  int count = 0;
  for (char *at = request.bytes; at < request.bytes + request.size; at += strlen(at) + 1)
    words[count++] = at;
  return own_main(count, words, environ);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
typedef int StartMain(Main *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end);
StartMain __libc_start_main;

int __libc_start_main(Main *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end) {
  own_main = main;
  StartMain *start = (StartMain *)dlsym(RTLD_NEXT, "__libc_start_main");
  return start(serve_main, argc, argv, init, fini, loader_fini, stack_end);
}

// LLVM has thousands of global objects, and to destroy them each copy would write to all their
// pages. Handlers without an object, which write profiles and check for leaks, still run.
typedef int AtExit(void (*handler)(void *), void *object, void *library);
AtExit __cxa_atexit;

int __cxa_atexit(void (*handler)(void *), void *object, void *library) {
  static AtExit *own;
  if (object && !is_in_main)
    return 0;
  own = own ? own : (AtExit *)dlsym(RTLD_NEXT, "__cxa_atexit");
  return own(handler, object, library);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
