// What the oracle says of one input. No counterexample stands without this.
#ifndef SMT_REPLAY_H
#define SMT_REPLAY_H

#include "oracle/oracle.h"
#include "oracle/smt/prove.h"

typedef enum Replay { REPLAY_DIFFERS, REPLAY_AGREES, REPLAY_NOT_JUDGED } Replay;

typedef struct Replayer {
  Oracle *source, *transformed;
  const ProofOptions *options;
  Arena *arena, *scratch;
  Proof *proof;       // becomes the counterexample, in `arena`
  const char *reason; // after REPLAY_NOT_JUDGED; in `scratch`
} Replayer;

Replay replay_input(Replayer *r, const Input *input);

#endif
