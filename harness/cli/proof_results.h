// The work of `prove` on one program.
#ifndef CLI_PROOF_RESULTS_H
#define CLI_PROOF_RESULTS_H

#include "harness/cli/proving.h"
#include "harness/store/campaigns.h"

typedef struct Proving {
  Args *args;
  Prover *prover;
  Checker *checker;
  Checker attached;     // a copy of it that has the prover
  CampaignRow campaign; // once a finding has been filed
  Diag trouble;         // why one could not be; else its message is ""
} Proving;

typedef struct ProofResult {
  json_t *json; // as --json gives it; the plain text is printed from it too
  int status;
  bool is_bounded;
  const char *place;
} ProofResult;

typedef VEC(ProofResult) ProofResults;

const char *proof_verdict_name(ProofVerdict verdict);

// Tests and proves the case's passes. A failure is filed in the database.
ProofResult proving_passes(Proving *proving, Case *c);
ProofResult proving_pair(Proving *proving, const Case *source, const Module *other);
// For a program that cannot be proved at all. `detail` may be NULL.
ProofResult proving_decline(Proving *proving, const char *reason, const char *detail);

#endif
