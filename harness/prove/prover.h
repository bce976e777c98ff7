// Proofs as a part of the test: loads the solver, and turns a counterexample into a failure.
#ifndef PROVE_PROVER_H
#define PROVE_PROVER_H

#include "harness/check/check.h"
#include "oracle/smt/prove.h"

typedef struct Prover {
  Solver solver;
  Arena work;
  const Profile *profile; // which inputs count; NULL for the target's
  uint32_t bound;
  double seconds; // for one proof
  // The last proof, if there has been one. Its counterexample lives with the trial's case.
  bool has_proof;
  Proof proof;
  double spent; // CPU seconds
} Prover;

// Loads the solver's module, or says what to install.
bool prover_open(Prover *prover, uint32_t bound, double seconds, Arena *arena, Diag *diag);
void prover_close(Prover *prover);
// Fills prover->proof. The target's rules and the prover's limits are added to `options`.
void prover_compare(Prover *prover, const Target *target, const Module *source,
                    const Module *transformed, ProofOptions options, Arena *arena);
// From now on, the checker proves each transformed program that its inputs did not tell from its
// source. A counterexample becomes the last input of the trial's case, and the trial fails on it.
// Refuses a target that does not give the transformed program back.
bool prover_attach(Prover *prover, Checker *checker, Diag *diag);

#endif
