// Small programs with their outcomes and hazards, worked out from the rules in ops.def. Both the
// oracle and the SMT encoding are held to them.
#ifndef TESTS_OP_EXAMPLES_H
#define TESTS_OP_EXAMPLES_H

#include "tests/unit/fixture.h"

typedef struct Example {
  const char *params, *body; // in the body, ';' ends a line, and `return %r` is implied
  const char *input, *outcome;
  Hazards hazards;
} Example;

extern const Example op_examples[];
extern const uint32_t op_example_count;

Case example_case(const Example *example);

#endif
