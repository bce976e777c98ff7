// From the text of a cut module to a case that a judge can test.
#ifndef MLIR_REDUCE_CANDIDATE_H
#define MLIR_REDUCE_CANDIDATE_H

#include "harness/targets/mlir/reduce/draft.h"

#define NEW_PARAM UINT32_MAX

typedef struct Candidate {
  const char *text;  // NULL once it is found to be invalid
  const char *entry; // the function that is run; NULL if the module is only compiled
  uint32_t ordinal;
  IdVec origins;      // for each parameter of the entry, the one of the parent that it was
  uint32_t run, site; // where the search stood
  const char *draft;  // the text before the tool printed it
  uint64_t size;
  Case c;
} Candidate;

// How candidates become cases.
typedef struct Casting {
  Target *target;
  uint64_t fuel; // if not 0, a candidate keeps only inputs on which it is defined, and needs one
  bool is_batchable; // the failure shows in a nested module too
  bool is_bare;
} Casting;

// Puts each text as the tool prints it, or NULL where it is invalid; in one launch, unless the tool
// dies.
void mlir_reprint(const Mlir *mlir, Arena *arena, OptFlags flags, const char **texts,
                  uint32_t count);
// Fills candidate->c from its reprinted text, with the passes of `parent` and what fits of its
// inputs. False if it cannot be read, or is undefined.
bool mlir_cast_candidate(const Casting *casting, Arena *arena, const Case *parent,
                         Candidate *candidate);
// Drops the inputs on which the case is undefined, and returns the most fuel that another needs.
uint64_t mlir_keep_defined_inputs(const Target *target, Arena *arena, uint64_t fuel, Case *c);

#endif
