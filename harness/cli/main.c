#include "harness/check/baseline.h"
#include "harness/cli/cli.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

// Room for walks over the deepest nesting that the verifier allows.
#define STACK_BYTES ((rlim_t)16 << 20)

static void make_stack_room(void) {
  struct rlimit stack;
  if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur != STACK_BYTES) {
    stack.rlim_cur = min_u64(STACK_BYTES, stack.rlim_max);
    setrlimit(RLIMIT_STACK, &stack);
  }
}

static const Command *find_command(const char *name, Diag *diag) {
  Speller speller = speller_for(name, strlen(name));
  for (const Command *const *command = cli_commands(); *command; command++) {
    if (strcmp((*command)->name, name) == 0)
      return *command;
    speller_offer(&speller, (*command)->name);
  }
  diag_fail(diag, "unknown command '%s'%s", name,
            speller.best ? speller_hint(&speller) : "; `passfuzz --help` lists them");
  return NULL;
}

typedef struct Invocation {
  Args *args;
  Diag *diag;
  int status;
} Invocation;

static void invoke(void *context) {
  Invocation *call = context;
  const Command *command = call->args->command;
  bool wants_help = false;
  if (!args_parse(command, call->args, &wants_help, call->diag))
    return;
  if (wants_help)
    cli_print_help(stdout, command);
  call->status = wants_help ? EXIT_CLEAN : command->run(call->args, call->diag);
}

static int run_command(const Command *command, int argc, char **argv, Diag *diag) {
  Arena arena = {0}, scratch = {0};
  Args args = {
      .arena = &arena, .scratch = &scratch, .argc = argc, .argv = argv, .command = command};
  Invocation call = {&args, diag, EXIT_USAGE};
  pid_t self = getpid();
  if (!arena_guard(&arena, &scratch, invoke, &call)) {
    arena_explain(&arena, command->name, diag);
    // A forked child must not close what belongs to its parent.
    if (getpid() != self) {
      fprintf(stderr, "passfuzz: %s\n", diag->message);
      _exit(EXIT_USAGE);
    }
  }
  if (args.baseline) {
    baseline_destroy(args.baseline);
    target_close(&args.baseline->target);
  }
  if (args.checker) {
    checker_destroy(args.checker);
    target_close(args.checker->target);
  }
  arena_destroy(&arena);
  arena_destroy(&scratch);
  return call.status;
}

static int dispatch(int argc, char **argv, Diag *diag) {
  if (argc < 2) {
    cli_print_overview(stderr);
    return EXIT_USAGE;
  }
  if (strcmp(argv[1], "--version") == 0) {
    printf("passfuzz %s (%s)\n", passfuzz_version, passfuzz_commit);
    return EXIT_CLEAN;
  }
  bool wants_help =
      strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0;
  if (wants_help && argc == 2) {
    cli_print_overview(stdout);
    return EXIT_CLEAN;
  }
  const Command *command = find_command(argv[1 + wants_help], diag);
  if (!command)
    return EXIT_USAGE;
  if (!wants_help)
    return run_command(command, argc, argv, diag);
  cli_print_help(stdout, command);
  return EXIT_CLEAN;
}

int main(int argc, char **argv) {
  make_stack_room();
  Diag diag = {""};
  int status = dispatch(argc, argv, &diag);
  if ((fflush(stdout) != 0 || ferror(stdout)) && status != EXIT_USAGE) {
    diag_fail(&diag, "cannot write to standard output: %s", strerror(errno));
    status = EXIT_USAGE;
  }
  if (status == EXIT_USAGE && *diag.message)
    fprintf(stderr, "passfuzz: %s\n", diag.message);
  return status;
}
