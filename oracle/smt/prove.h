// Translation validation: whether any input shows that one program does not refine another.
#ifndef SMT_PROVE_H
#define SMT_PROVE_H

#include "oracle/smt/solver.h"
#include "src/ir/datum.h"
#include "src/ir/ir.h"
#include "src/ir/liberty.h"

typedef enum ProofVerdict {
  PROOF_PROVED,
  PROOF_PROVED_UP_TO_BOUND,
  PROOF_COUNTEREXAMPLE,
  PROOF_UNKNOWN,
} ProofVerdict;

enum { DEFAULT_BOUND = 4, MAX_BOUND = 1000 };

typedef struct ProofOptions {
  // The trips of a loop and the levels of a recursion that depend on the input, the length of a
  // list argument, the depth of a recursive argument, and a run-time size.
  uint32_t bound;
  bool unshared;       // leaves out inputs whose arguments share storage
  bool row_major;      // leaves out buffer arguments with an offset or strides
  double seconds;      // of CPU time
  Hazards undefined;   // inputs on which the source touches one do not count
  Hazards forbidden;   // the transformed program must not touch one
  Hazards poisoned;    // these give poison
  Liberties liberties; // a counterexample must lie outside what these allow
  // Inputs to run on the oracle before all others, unless that has been done. They also show which
  // sizes past the bound the source needs.
  const Input *inputs;
  uint32_t input_count;
  bool inputs_passed;
} ProofOptions;

typedef struct Proof {
  ProofVerdict verdict;
  Input counterexample;          // the oracle has run both programs on it, and seen them differ
  const char *expected, *actual; // the outcomes of those runs
  char reason[256];              // why it is unknown, how the runs differ, or what a proof covers
  uint32_t queries;              // that the solver got
  bool is_our_fault;             // it is unknown since the encoding and the oracle disagree
} Proof;

// Whether the two @main take and give the same types.
bool signatures_match(const Module *a, const Module *b, Arena *scratch);
// The programs are verified, and their signatures match. The counterexample lives in `arena`.
// Leaves nothing in `scratch`.
void prove_refinement(Solver *solver, const Module *source, const Module *transformed,
                      const ProofOptions *options, Arena *arena, Arena *scratch, Proof *proof);

#endif
