// The generator of programs and inputs: valid and terminating by construction.
#ifndef GEN_GEN_H
#define GEN_GEN_H

#include "harness/gen/profile.h"
#include "src/ir/case.h"
#include "src/support/rng.h"

enum { DEFAULT_PROGRAM_SIZE = 110, DEFAULT_INPUT_COUNT = 4 };

typedef struct GenOptions {
  const Profile *profile;
  uint32_t size; // the mean number of ops
  uint32_t input_count;
} GenOptions;

// A program with inputs and no pipeline, in `arena`. Leaves nothing in `scratch`.
Case gen_case(Arena *arena, Arena *scratch, uint64_t seed, const GenOptions *options);
// Adds inputs for the @main of any program, in its module's arena. For a wide program, or a target
// that takes liberties with floats, it looks for sizes and numbers on which a check can judge.
void gen_inputs(Case *c, Rng *rng, const Profile *profile, uint32_t count);
// Inserts about `size` ops before an op of a verified program, which stays valid. They use the
// values in scope there, and may replace operands of `before` by new values of the same type; that
// can make a loop endless. Leaves nothing in `scratch`.
void gen_insert(Module *m, OpId before, uint32_t size, Rng *rng, const Profile *profile,
                Arena *scratch);

#endif
