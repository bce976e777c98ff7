// What the unit tests share: cmocka, two arenas, and cases from text.
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include "src/ir/case.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

extern Arena test_arena, test_scratch;

// Parses a case into test_arena, and fails the test with the message if it is invalid.
Case fixture_case(const char *text);
// The message for a text that must be refused.
const char *fixture_error(const char *text);
const char *fixture_print(const Module *m);
// The first value with this name (without its %), and the op that defines it.
ValueId fixture_value(const Module *m, const char *name);
OpId fixture_op(const Module *m, const char *name);
void fixture_assert_valid(Module *m);
void fixture_assert_contains(const char *text, const char *part);

#endif
