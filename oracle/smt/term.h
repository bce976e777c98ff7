// Formulas over scalars. Equal terms are one term, so what two programs have in common is built
// once, and compares equal without a solver. A term's operands have lower ids than it has.
#ifndef SMT_TERM_H
#define SMT_TERM_H

#include "src/ir/ops.h"
#include "src/support/map.h"
#include "src/support/vec.h"

typedef uint32_t TermId; // 0 is none

enum { TERM_FALSE = 1, TERM_TRUE = 2 };

// A term's kind is an element-wise OpKind or one of these.
enum {
  TERM_VARIABLE = OP_KIND_COUNT,
  TERM_SAME, // equal bits; a term's NaN always has the same bits
};

enum { SIDE_SOURCE = 1, SIDE_TRANSFORMED = 2 };

// What a variable stands for, which tells what values are worth trying.
typedef enum VariableRole { VARIABLE_DATA, VARIABLE_CHOICE, VARIABLE_LAYOUT } VariableRole;

typedef struct Term {
  uint8_t kind;
  Elem elem : 8;
  uint8_t sides; // the values of Terms.side under which it was asked for
  // For a constant, or selects among constants: at least their number, saturating. Else 0.
  uint8_t choices;
  bool is_input; // the contents of a buffer argument, which depend on how the arguments overlap
  VariableRole role : 8;
  TermId operands[3];
  uint64_t cell;     // a constant's value; a layout variable's usual value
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
static inline bool term_is_const(const Terms *t, TermId id) {
  return term_at(t, id)->kind == OP_CONST;
}
static inline uint64_t canonical_nan(Elem elem) {
  return elem == ELEM_BF16 ? 0x7fc0 : elem == ELEM_F32 ? 0x7fc00000 : 0x7ff8000000000000;
}
uint64_t term_canonical(Elem elem, uint64_t cell);

TermId term_const(Terms *t, Elem elem, uint64_t cell);
TermId term_variable(Terms *t, Elem elem, VariableRole role, uint64_t usual);
// Any unary, binary or comparing op, or TERM_SAME. A unary one ignores `y`.
TermId term_op(Terms *t, uint32_t kind, TermId x, TermId y);
TermId term_convert(Terms *t, OpKind kind, Elem to, TermId x);
TermId term_select(Terms *t, TermId condition, TermId x, TermId y);
TermId term_not(Terms *t, TermId x);
TermId term_and(Terms *t, TermId x, TermId y);
TermId term_or(Terms *t, TermId x, TermId y);
// The distinct constants of a term whose `choices` is not 0. Exactly one of them is chosen.
const Choices *term_choices(Terms *t, TermId id);

static inline TermId term_i64(Terms *t, int64_t number) {
  return term_const(t, ELEM_I64, (uint64_t)number);
}
static inline TermId term_same(Terms *t, TermId x, TermId y) {
  return term_op(t, TERM_SAME, x, y);
}
static inline TermId term_is(Terms *t, TermId x, uint64_t cell) {
  return term_same(t, x, term_const(t, term_elem(t, x), cell));
}
static inline TermId term_implies(Terms *t, TermId x, TermId y) {
  return term_or(t, term_not(t, x), y);
}

// Computes a term that is no constant or variable on `count` rows of operands, whose first has
// the type `from`.
void term_compute(const Term *term, Elem from, uint64_t *out, const uint64_t *const *operands,
                  uint32_t count);

#endif
