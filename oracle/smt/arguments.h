// Symbolic arguments of @main, which stand for every input: any contents, any sharing of lists and
// refs, and any overlap of strided buffers. An assignment gives each variable a value, by TermId.
#ifndef SMT_ARGUMENTS_H
#define SMT_ARGUMENTS_H

#include "oracle/smt/machine.h"
#include "oracle/smt/prove.h"

typedef struct BufferArgument {
  const Type *type;
  uint32_t first_address;
  TermId storage; // -1 - k stands for the storage that buffer k brings
  TermId offset, strides[MAX_RANK];
  const TermId *variables; // each element, where no earlier buffer overlaps it
} BufferArgument;

typedef struct Arguments {
  Machine start; // each run begins with a copy of it
  VEC(BufferArgument) buffers;
  TermId valid;   // the strides are those of a possible input
  TermId compact; // and they are small enough to read
  bool bounded;   // longer lists, or deeper values of a recursive type, are left out
} Arguments;

void arguments_make(Arguments *arguments, Terms *t, const Module *m, const ProofOptions *options);
// A machine that is about to run `m`, which has the same signature.
Machine arguments_machine(const Arguments *arguments, const Module *m, uint32_t bound,
                          Hazards watched);
// The input of an evaluated assignment under which `valid` holds.
Input arguments_to_input(const Arguments *arguments, const uint64_t *values, Arena *arena);
// Sets the variables so that they describe this input. False if the input is past the bound.
bool arguments_assign(const Arguments *arguments, const Input *input, uint64_t *values);

#endif
