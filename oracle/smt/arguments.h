// Symbolic arguments of @main, which stand for every input of the split's sizes: any contents, any
// sharing of lists and refs, and any overlap of strided buffers. No element is poison. An
// assignment gives each variable a value, by TermId.
#ifndef SMT_ARGUMENTS_H
#define SMT_ARGUMENTS_H

#include "oracle/smt/machine.h"
#include "oracle/smt/prove.h"

typedef struct BufferArgument {
  Elem elem;
  const Sym *buffer, *contents;
  const Sym *variables; // each element, where no earlier buffer overlaps it
  uint32_t own_storage; // the one that it brings; it may lie in an earlier buffer's
  TermId offset, strides[MAX_RANK];
} BufferArgument;

typedef struct Arguments {
  Machine start; // each run begins with a copy of it
  VEC(BufferArgument) buffers;
  TermId valid;        // the strides are those of a possible input
  TermId compact;      // and they are small enough to read
  bool bounded;        // longer lists, or deeper values of a recursive type, are left out
  uint32_t size_count; // of the `?` in their types
} Arguments;

// `by_bytes` tells whether a program that is to run on them uses addresses.
void arguments_make(Arguments *arguments, Split *split, const Module *m,
                    const ProofOptions *options, bool by_bytes);
// A machine that is about to run a program with the same signature.
Machine arguments_machine(const Arguments *arguments, const Program *program, uint32_t bound,
                          Hazards watched);

// The rest is in assignment.c.
// The input of an evaluated assignment under which `valid` holds.
Input arguments_to_input(const Arguments *arguments, const uint64_t *values, Arena *arena);
// Gives the split the sizes of this input, provided that no array within another value has a `?`.
void arguments_take_sizes(Split *split, const Module *m, const Input *input);
// Sets the variables so that they describe this input. False if they cannot.
bool arguments_assign(const Arguments *arguments, const Input *input, uint64_t *values);

#endif
