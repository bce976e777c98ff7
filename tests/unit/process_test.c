#include "tests/unit/fixture.h"

#include "harness/process/locate.h"
#include "harness/process/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static ProcessResult run_spec(ProcessSpec spec, const char *input, double seconds) {
  ProcessResult result;
  Diag diag;
  assert_true(process_run(&test_arena, &spec, input, strlen(input), seconds, &result, &diag));
  return result;
}

static ProcessResult run_shell(const char *command, const char *input, double seconds) {
  return run_spec((ProcessSpec){.shell_command = command}, input, seconds);
}

static const char *large_input(void) {
  size_t size = 4 << 20;
  char *input = memset(arena_alloc(&test_arena, size + 1), 'x', size);
  input[size] = 0;
  return input;
}

static void large_streams_flow_both_ways(void **state) {
  (void)state;
  const char *input = large_input();
  ProcessResult result = run_shell("tee /dev/stderr; exit 3", input, 0);
  assert_string_equal(result.output.chars, input);
  assert_int_equal(result.errors.length, strlen(input));
  assert_string_equal(process_describe(&test_arena, result.status), "exit status 3");
}

static void a_child_need_not_read_its_input(void **state) {
  (void)state;
  assert_true(process_succeeded(run_shell("exit 0", large_input(), 0).status));
}

static void arguments_pass_through_no_shell(void **state) {
  (void)state;
  ProcessSpec spec = {.argv = (const char *[]){"echo", "$(a) ; *", NULL}};
  assert_string_equal(run_spec(spec, "", 0).output.chars, "$(a) ; *\n");
}

static void the_environment_changes_for_the_child_alone(void **state) {
  (void)state;
  setenv("PASSFUZZ_TEST_WORD", "old", 1);
  ProcessSpec spec = {.shell_command = "echo $PASSFUZZ_TEST_WORD $1",
                      .argv = (const char *[]){"one", NULL},
                      .environment = (const char *[]){"PASSFUZZ_TEST_WORD=new", NULL}};
  assert_string_equal(run_spec(spec, "", 0).output.chars, "new one\n");
  assert_string_equal(getenv("PASSFUZZ_TEST_WORD"), "old");
}

static void a_missing_program_is_named(void **state) {
  (void)state;
  ProcessResult result;
  Diag diag;
  ProcessSpec spec = {.argv = (const char *[]){"./no-such-program", NULL}};
  assert_false(process_run(&test_arena, &spec, "", 0, 0, &result, &diag));
  fixture_assert_contains(diag.message, "'./no-such-program': No such file");
}

static void a_signal_is_named(void **state) {
  (void)state;
  ProcessStatus status = run_shell("kill -SEGV $$", "", 0).status;
  assert_string_equal(process_describe(&test_arena, status), "SIGSEGV");
}

static void spinning_and_sleeping_time_out(void **state) {
  (void)state;
  assert_int_equal(run_shell("(while :; do :; done) | cat", "", 0.05).status.end,
                   PROCESS_TIMED_OUT);
  assert_int_equal(run_shell("sleep 1000", "", 0.05).status.end, PROCESS_TIMED_OUT);
}

// The pipe ends once every process that inherited it is gone.
static void assert_all_holders_end(int held[2]) {
  close(held[1]);
  assert_int_equal(poll(&(struct pollfd){held[0], POLLIN, 0}, 1, 60000), 1);
  close(held[0]);
}

static void what_a_child_leaves_behind_is_killed(void **state) {
  (void)state;
  int held[2];
  assert_int_equal(pipe(held), 0);
  assert_string_equal(run_shell("sleep 1000 & echo started", "", 0).output.chars, "started\n");
  assert_all_holders_end(held);
}

static void a_whole_group_dies_with_a_killed_parent(void **state) {
  (void)state;
  int held[2], status;
  assert_int_equal(pipe(held), 0);
  pid_t parent = fork();
  if (parent == 0) {
    Process process = {0};
    ProcessSpec spec = {.shell_command = "sleep 1000 & echo started; wait"};
    Word line;
    if (process_start(&process, &spec, &(Diag){0}) && process_read_line(&process, 0, &line))
      raise(SIGKILL);
    _exit(1);
  }
  assert_int_equal(waitpid(parent, &status, 0), parent);
  assert_true(WIFSIGNALED(status));
  assert_all_holders_end(held);
}

static void work_in_another_group_is_measured_and_ended(void **state) {
  (void)state;
  int held[2];
  assert_int_equal(pipe(held), 0);
  ProcessStatus status = run_shell("timeout 1000 sh -c 'while :; do :; done'; :", "", 0.2).status;
  assert_int_equal(status.end, PROCESS_TIMED_OUT);
  assert_all_holders_end(held);
}

static void a_blocked_server_is_not_given_its_whole_limit(void **state) {
  (void)state;
  Process process = {0};
  assert_true(process_start(&process, &(ProcessSpec){.shell_command = "sleep 1000"}, &(Diag){0}));
  process.blocked_seconds = 0.1;
  Word line;
  assert_false(process_read_line(&process, 1000, &line));
  assert_int_equal(process.status.end, PROCESS_TIMED_OUT);
  process_stop(&process);
}

static void a_server_answers_line_by_line(void **state) {
  (void)state;
  Process process = {0};
  ProcessSpec spec = {.shell_command = "read a; echo $a; echo more; read b; echo $b >&2; exit 4"};
  assert_true(process_start(&process, &spec, &(Diag){0}));
  Word line;
  process_send(&process, "first\n", 6);
  assert_true(process_read_line(&process, 0, &line) && word_is(line, "first"));
  assert_true(process_read_line(&process, 0, &line) && word_is(line, "more"));
  assert_true(process_is_running(&process));
  process_send(&process, "last\n", 5);
  assert_false(process_read_line(&process, 0, &line));
  assert_int_equal(process.status.code, 4);
  assert_string_equal(text_string(&process.errors), "last\n");
  process_stop(&process);
}

static void programs_and_files_are_found(void **state) {
  (void)state;
  assert_int_equal(access(locate_program(&test_arena, "sh"), X_OK), 0);
  assert_null(locate_program(&test_arena, "no-such-program"));
  assert_null(locate_program(&test_arena, "/"));
  assert_non_null(locate_own_file(&test_arena, program_invocation_short_name));
  assert_null(locate_own_file(&test_arena, "no-such-file"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(large_streams_flow_both_ways),
      cmocka_unit_test(a_child_need_not_read_its_input),
      cmocka_unit_test(arguments_pass_through_no_shell),
      cmocka_unit_test(the_environment_changes_for_the_child_alone),
      cmocka_unit_test(a_missing_program_is_named),
      cmocka_unit_test(a_signal_is_named),
      cmocka_unit_test(spinning_and_sleeping_time_out),
      cmocka_unit_test(what_a_child_leaves_behind_is_killed),
      cmocka_unit_test(a_whole_group_dies_with_a_killed_parent),
      cmocka_unit_test(work_in_another_group_is_measured_and_ended),
      cmocka_unit_test(a_blocked_server_is_not_given_its_whole_limit),
      cmocka_unit_test(a_server_answers_line_by_line),
      cmocka_unit_test(programs_and_files_are_found),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
