// SIGTRAP stays ours and is never blocked, whatever the compiler asks for. A trap that is no
// breakpoint of ours goes where the compiler wanted it to.
#include "harness/coverage/preload/probe.h"

#include <errno.h>
#include <signal.h>

static bool is_catching;
static struct sigaction wanted;

static int set_action(int number, const struct sigaction *action, struct sigaction *old) {
  FIND_NEXT(sigaction);
  return next(number, action, old);
}

static void pass_on(siginfo_t *info, void *context) {
  struct sigaction action = wanted;
  if (action.sa_handler == SIG_IGN && info->si_code != SI_KERNEL)
    return;
  if (action.sa_handler == SIG_IGN || action.sa_handler == SIG_DFL) {
    set_action(SIGTRAP, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(SIGTRAP);
    return;
  }
  if (action.sa_flags & SA_RESETHAND)
    wanted.sa_handler = SIG_DFL;
  if (action.sa_flags & SA_SIGINFO)
    action.sa_sigaction(SIGTRAP, info, context);
  else
    action.sa_handler(SIGTRAP);
}

static void on_trap(int number, siginfo_t *info, void *context) {
  (void)number;
  int error = errno;
  if (info->si_code == SI_KERNEL && take_breakpoint(&((ucontext_t *)context)->uc_mcontext))
    errno = error;
  else
    pass_on(info, context);
}

bool catch_traps(void) {
  struct sigaction action = {.sa_sigaction = on_trap,
                             .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
  sigset_t trap;
  sigemptyset(&trap);
  sigaddset(&trap, SIGTRAP);
  return is_catching = sigprocmask(SIG_UNBLOCK, &trap, NULL) == 0 &&
                       set_action(SIGTRAP, &action, &wanted) == 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
EXPORTED int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  struct sigaction own = action ? *action : wanted;
  if (!is_catching)
    return set_action(number, action, old);
  sigdelset(&own.sa_mask, SIGTRAP);
  if (number != SIGTRAP)
    return set_action(number, action ? &own : NULL, old);
  if (old)
    *old = wanted;
  wanted = own;
  return 0;
}

EXPORTED sighandler_t signal(int number, sighandler_t handler) {
  FIND_NEXT(signal);
  if (!is_catching || number != SIGTRAP)
    return next(number, handler);
  sighandler_t old = wanted.sa_handler;
  wanted = (struct sigaction){.sa_handler = handler};
  return old;
}

static const sigset_t *without_trap(const sigset_t *set, sigset_t *copy) {
  if (!set || !is_catching)
    return set;
  *copy = *set;
  sigdelset(copy, SIGTRAP);
  return copy;
}

EXPORTED int sigprocmask(int how, const sigset_t *set, sigset_t *old) {
  FIND_NEXT(sigprocmask);
  sigset_t copy;
  return next(how, without_trap(set, &copy), old);
}

EXPORTED int pthread_sigmask(int how, const sigset_t *set, sigset_t *old) {
  FIND_NEXT(pthread_sigmask);
  sigset_t copy;
  return next(how, without_trap(set, &copy), old);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
