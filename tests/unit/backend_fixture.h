// What the tests of lowering and the VM share.
#ifndef TESTS_BACKEND_FIXTURE_H
#define TESTS_BACKEND_FIXTURE_H

#include "tests/unit/fixture.h"

#include "src/lower/lower.h"
#include "src/lower/stack_text.h"
#include "src/vm/vm.h"

enum { TEST_FUEL = 1000000000 };

// Fails the test if the verifier finds a flaw.
StackProgram *fixture_lower(const Module *m, uint32_t stages);
const char *fixture_stack_text(const StackProgram *p);
Case fixture_generated(uint64_t seed, uint32_t input_count);
Outcome *fixture_run_vm(const StackProgram *p, const InputVec *inputs, VmOptions options);
void fixture_assert_same(const Outcome *expected, const Outcome *actual);
// Runs the case's inputs on the oracle, and the stack form of its program on the VM, which is
// stressed if it has the portable kernels.
void fixture_assert_vm_agrees(const Case *c, const StackProgram *p, const Kernels *kernels);

#endif
