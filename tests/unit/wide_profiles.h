// Profiles with the whole wider language, after the kinds of target that have it.
#ifndef TESTS_WIDE_PROFILES_H
#define TESTS_WIDE_PROFILES_H

#include "harness/gen/gen.h"

// Like MLIR: floats round as written, and some corners are undefined or poison.
Profile wide_strict_profile(void);
// Like a compiler of array programs: no overflow, and floats are exact unless a program rounds.
Profile wide_array_profile(void);
// Some ops, types, flags and features are missing, and some hazards are avoided.
Profile wide_random_profile(uint64_t seed);

// A case in `arena` that has been verified.
Case wide_case(Arena *arena, const Profile *profile, uint64_t seed, uint32_t size);
// Runs an input as a check would, and tells whether it could be judged.
bool wide_run(const Case *c, uint32_t input, const Profile *profile, Outcome *outcome);
uint32_t count_ops(const Module *m, OpKind kind);

#endif
