// What the prover asks of an SMT solver. The one for Z3 is a loadable module, z3/.
#ifndef SMT_SOLVER_H
#define SMT_SOLVER_H

#include "oracle/smt/term.h"

// How the solver is to see a term.
typedef enum Treatment {
  TREAT_UNUSED,
  TREAT_FREE,   // as a variable
  TREAT_OPAQUE, // as an unknown function of its operands
  TREAT_EXACT,
  TREAT_BOTH, // exactly, and as that unknown function too
} Treatment;

typedef struct Query {
  const Terms *terms;
  const uint8_t *treatments; // by TermId, up to the goal
  TermId goal;
  // Numbers have no bits, only identity. Then only constants, selects, TERM_SAME and terms of
  // bools may be exact, and `values` is not set.
  bool equality_only;
  double seconds;   // of CPU time
  uint64_t *values; // gets the variables' values, if the goal can hold
} Query;

typedef enum Answer { ANSWER_NEVER, ANSWER_POSSIBLE, ANSWER_UNKNOWN } Answer;

typedef struct Solver Solver;
struct Solver {
  Answer (*ask)(Solver *solver, const Query *query);
  void (*close)(Solver *solver);
  void *state;
  Arena memory;      // for `lemmas`
  Map lemmas;        // the answers that lemma.c keeps
  char trouble[200]; // after ANSWER_UNKNOWN: the cause, or "" if the time ran out
};

// The module's one entry.
typedef void SolverOpener(Solver *solver);
#define SOLVER_OPENER "passfuzz_open_solver"

// No solver has these exactly, so they are always opaque.
static inline bool solver_lacks(const Term *term) {
  return term_is_external(term) || term_has(term, TRAIT_LIBRARY) ||
         (term->kind == OP_REM && elem_is_float(term->elem));
}

#endif
