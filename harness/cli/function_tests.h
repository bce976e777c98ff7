// The tests that a file in a target's own language holds: each function under each pipeline.
#ifndef CLI_FUNCTION_TESTS_H
#define CLI_FUNCTION_TESTS_H

#include "harness/cli/cli.h"

typedef struct FunctionTest {
  const ImportedFunction *function;
  Case c; // with its passes and inputs; its module is NULL if it cannot be run
  // Why not: in a few words that it shares with others, and in full.
  const char *reason, *detail;
  bool is_slip; // the file or the command line is at fault
} FunctionTest;

typedef VEC(FunctionTest) FunctionTests;

// The pipelines are those of the file, unless --passes or a file to compare with is given. The
// tests of one function stand together.
bool cli_read_function_tests(Args *args, Target *target, const ImportRequest *request,
                             FunctionTests *tests, Diag *diag);
// The same in two steps, so that only one test at a time has generated inputs.
bool cli_list_function_tests(Args *args, Target *target, const ImportRequest *request,
                             FunctionTests *tests, Diag *diag);
void cli_complete_test(Args *args, Target *target, FunctionTest *test);
// For commands that need all of a file: its cases, each with its place. A .pir file has one, and a
// function that cannot be run has a reason. False for a slip.
bool cli_read_all_tests(Args *args, Target *target, const char *path, FunctionTests *tests,
                        Diag *diag);
// As in `a.mlir:3: @f`; only the path if there is no function.
const char *function_place(Arena *arena, const char *path, const ImportedFunction *function);

// The reason of a file that does not say how it is to be tested.
extern const char reason_no_commands[];

#endif
