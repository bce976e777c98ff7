// A symbolic run needs each shape as numbers. Where one depends on the input, the inputs are split
// into parts in which it does not, and each part has a run and a proof of its own.
//
// The sizes of the arguments are fixed before a run, but only once a run has asked for them, so
// sizes that do not fit each other are dropped early. Any other number is fixed as the run meets
// it. A run repeats the choices of the one before, up to the last that has an option left. Runs are
// deterministic, so the parts cover all inputs.
#ifndef SMT_SPLIT_H
#define SMT_SPLIT_H

#include "oracle/smt/value.h"

enum { MAX_OPEN_SIZES = 256, MAX_DECISIONS = 256 };

typedef struct Decision {
  uint32_t option, option_count;
} Decision;

typedef struct Split {
  uint32_t bound;
  uint32_t sizes[MAX_OPEN_SIZES]; // for each `?` of the arguments; DIM_DYNAMIC while it is open
  Decision decisions[MAX_DECISIONS];
  uint32_t decision_count;

  // Of the present run.
  Terms *terms;
  uint32_t next_decision;
  Map fixed;            // the constant of each term that is fixed
  TermId holds;         // for the inputs of this part
  Map free_sizes;       // the term of each
  bool is_unusual;      // one of them is not the usual one
  uint32_t wanted_size; // 1 + the number of the open size at which the run gave up, or 0
} Split;

void split_init(Split *split, uint32_t bound);
void split_start_run(Split *split, Terms *t);
// Moves to the next part with the same sizes of the arguments. False if there is none.
bool split_next(Split *split);

// The constant that the term is in this part; 0 if the part is that of the values past the bound.
TermId split_fix(Split *split, TermId term);
// The same for a size that nothing determines. One key always gets one size, `usual` first.
TermId split_free_size(Split *split, uint64_t key, uint32_t usual);
// The term's constant if it has been fixed, and else the term.
TermId split_known(const Split *split, TermId term);
// Gives the run up if the value has an open size: along one axis, or along any.
void split_need_size(Split *split, const Sym *value, uint32_t axis);
void split_need_sizes(Split *split, const Sym *value);

// x where the condition holds, else y. If they differ in a shape, this fixes the condition.
const Sym *split_select(Split *split, TermId condition, const Sym *x, const Sym *y);

#endif
