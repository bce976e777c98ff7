// Formulas over scalars. Equal terms are one term, so what two programs have in common is built
// once, and compares equal without a solver. A term's operands have lower ids than it has.
#ifndef SMT_TERM_H
#define SMT_TERM_H

#include "src/ir/ops.h"
#include "src/support/map.h"
#include "src/support/vec.h"

typedef uint32_t TermId; // 0 is none

enum { TERM_FALSE = 1, TERM_TRUE = 2, MAX_TERMS = 1 << 22 };

// A term's kind is an element-wise OpKind or one of these.
enum {
  TERM_VARIABLE = OP_KIND_COUNT,
  TERM_SAME, // equal bits; a term's NaN always has the same bits
  // An external function, of which nothing is known, in two steps.
  TERM_DIGEST,   // of an i64 digest and one more element of the arguments
  TERM_EXTERNAL, // an element of the results, by the digest, its number and that of the call
};

enum { SIDE_SOURCE = 1, SIDE_TRANSFORMED = 2 };

// What a variable stands for, which tells what values are worth trying.
typedef enum VariableRole {
  VARIABLE_DATA,
  VARIABLE_CHOICE,
  VARIABLE_LAYOUT,
  VARIABLE_KEPT, // only its usual value
} VariableRole;

typedef struct Term {
  uint8_t kind;
  Elem elem : 8; // never ELEM_INDEX, which is ELEM_I64 here
  uint8_t sides; // the values of Terms.side under which it was asked for
  // For a constant, or selects among constants: at least their number, saturating. Else 0.
  uint8_t choices;
  bool is_input; // the contents of a buffer argument, which depend on how the arguments overlap
  VariableRole role : 8;
  uint8_t low_zeros; // an integer is a multiple of 2 to this
  uint16_t leeway;   // that the source has in computing it; see machine.h
  TermId operands[3];
  uint64_t cell;     // a constant's value; a variable's usual value
  int64_t low, high; // bounds on an integer
} Term;

// One of the constants that a term selects among, and when it does.
typedef struct Choice {
  uint64_t cell;
  TermId when;
} Choice;

typedef VEC(Choice) Choices;

typedef struct Terms {
  Arena *arena;
  VEC(Term) all;
  Map interned, choices;
  uint8_t side; // whose run is asking for terms, or 0
  uint64_t work;
  double deadline;   // by terms_clock
  jmp_buf *give_up;  // where to go at a limit
  const char *limit; // the one that was reached
} Terms;

void terms_init(Terms *t, Arena *arena, double deadline, jmp_buf *give_up);
_Noreturn void terms_give_up(Terms *t, const char *limit);
_Noreturn void terms_decline(Terms *t, OpKind unsupported);
// Counts work, and gives up once the time is over.
void terms_spend(Terms *t, uint64_t work);
// The CPU seconds of this process and of its solvers.
double terms_clock(void);

// The pointer is valid until the next term is made.
static inline const Term *term_at(const Terms *t, TermId id) {
  return &t->all.at[id];
}
static inline Elem term_elem(const Terms *t, TermId id) {
  return term_at(t, id)->elem;
}
static inline bool is_truth_value(TermId id) {
  return id == TERM_FALSE || id == TERM_TRUE;
}
static inline bool term_is_const(const Terms *t, TermId id) {
  return term_at(t, id)->kind == OP_CONST;
}
static inline bool term_is_external(const Term *term) {
  return term->kind == TERM_DIGEST || term->kind == TERM_EXTERNAL;
}
static inline bool term_has(const Term *term, uint32_t traits) {
  return term->kind < OP_KIND_COUNT && kind_has(term->kind, traits);
}
const char *term_name(const Term *term);
// The least integer is its complement.
static inline uint64_t int_greatest(Elem elem) {
  return ((uint64_t)1 << (elem_bits(elem) - 1)) - 1;
}
// The cell with the low bits of an integer or bool, or with the one NaN that terms have.
uint64_t term_canonical(Elem elem, uint64_t cell);

TermId term_const(Terms *t, Elem elem, uint64_t cell);
TermId term_variable(Terms *t, Elem elem, VariableRole role, uint64_t usual);
// Says that no value of a variable but this one is worth trying.
void term_keep_at(Terms *t, TermId variable, uint64_t cell);
// Any unary, binary or comparing op, or TERM_SAME. A unary one ignores `y`.
TermId term_op(Terms *t, uint32_t kind, TermId x, TermId y);
TermId term_fma(Terms *t, TermId x, TermId y, TermId z);
TermId term_first_digest(Terms *t, const char *name);
// TERM_DIGEST or TERM_EXTERNAL.
TermId term_external(Terms *t, uint32_t kind, Elem elem, const TermId operands[3]);
// A conversion or a bitcast.
TermId term_convert(Terms *t, OpKind kind, Elem to, TermId x);
TermId term_select(Terms *t, TermId condition, TermId x, TermId y);
TermId term_not(Terms *t, TermId x);
TermId term_and(Terms *t, TermId x, TermId y);
TermId term_or(Terms *t, TermId x, TermId y);
// The op of `like`, which may be of other Terms, on other operands.
TermId term_like(Terms *t, const Term *like, const TermId *operands);
// The distinct constants of a term whose `choices` is not 0. Exactly one of them is chosen.
Choices term_choices(Terms *t, TermId id);

static inline TermId term_i64(Terms *t, int64_t number) {
  return term_const(t, ELEM_I64, (uint64_t)number);
}
static inline TermId term_same(Terms *t, TermId x, TermId y) {
  return term_op(t, TERM_SAME, x, y);
}
static inline TermId term_is(Terms *t, TermId x, uint64_t cell) {
  return term_same(t, x, term_const(t, term_elem(t, x), cell));
}
static inline TermId term_is_nan(Terms *t, TermId x) {
  return term_op(t, OP_NE, x, x);
}
static inline TermId term_implies(Terms *t, TermId x, TermId y) {
  return term_or(t, term_not(t, x), y);
}

// Computes a term that is no constant or variable on `count` rows of operands. This alone, in
// compute.c, asks the oracle what an op gives.
void term_compute(const Terms *t, const Term *term, uint64_t *out, const uint64_t *const *operands,
                  uint32_t count);
// Sets `low`, `high` and `low_zeros` of an integer.
void term_set_range(const Terms *t, Term *term);

#endif
