// The rules here are the part of a proof that the solver does not check, so they are few: constant
// folding, propositional identities, selects, and bounds on integers.
#include "oracle/smt/term.h"

#include "src/support/clock.h"

#include <math.h>
#include <sys/resource.h>

enum { WORK_BETWEEN_CLOCKS = 1 << 14, MAX_FOLDED_CHOICES = 32 };

double terms_clock(void) {
  struct rusage children;
  getrusage(RUSAGE_CHILDREN, &children);
  return clock_cpu_seconds() + (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
         (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) * 1e-6;
}

void terms_give_up(Terms *t, const char *limit) {
  t->limit = limit;
  longjmp(*t->give_up, 1);
}

void terms_decline(Terms *t, OpKind unsupported) {
  terms_give_up(t, arena_printf(t->arena, "unsupported op: %s", op_table[unsupported].name));
}

void terms_spend(Terms *t, uint64_t work) {
  t->work += work;
  if (LIKELY(t->work < WORK_BETWEEN_CLOCKS))
    return;
  t->work = 0;
  if (terms_clock() > t->deadline)
    terms_give_up(t, "time-out while unrolling the programs");
}

const char *term_name(const Term *term) {
  return term->kind < OP_KIND_COUNT  ? op_table[term->kind].name
         : term->kind == TERM_DIGEST ? "digest"
                                     : "extern";
}

static Elem plain_elem(Elem elem) {
  return elem == ELEM_INDEX ? ELEM_I64 : elem;
}

static TermId add_term(Terms *t, Term term) {
  if (t->all.count == MAX_TERMS)
    terms_give_up(t, "the unrolled programs are too large");
  if (elem_is_int(term.elem))
    term_set_range(t, &term);
  VEC_PUSH(t->arena, &t->all, term);
  return t->all.count - 1;
}

static TermId intern(Terms *t, Term term) {
  terms_spend(t, 1);
  uint64_t key = hash_add(term.kind | term.elem << 8 | (uint64_t)term.operands[0] << 32, term.cell);
  for (key = hash_add(key, term.operands[1] | (uint64_t)term.operands[2] << 32);; key++) {
    uint64_t *entry = map_slot(t->arena, &t->interned, key);
    if (!*entry)
      *entry = add_term(t, term);
    Term *found = &t->all.at[*entry];
    if (found->kind == term.kind && found->elem == term.elem && found->cell == term.cell &&
        memcmp(found->operands, term.operands, sizeof term.operands) == 0) {
      found->sides |= t->side;
      return (TermId)*entry;
    }
  }
}

static TermId make(Terms *t, uint32_t kind, Elem elem, TermId x, TermId y) {
  return intern(t, (Term){.kind = kind, .elem = elem, .operands = {x, y}});
}

uint64_t term_canonical(Elem elem, uint64_t cell) {
  if (!elem_is_float(elem))
    return cell_from_int(elem, (int64_t)cell);
  return isnan(cell_to_double(elem, cell)) ? cell_from_double(elem, NAN) : cell;
}

TermId term_const(Terms *t, Elem elem, uint64_t cell) {
  return intern(t, (Term){.kind = OP_CONST,
                          .elem = plain_elem(elem),
                          .choices = 1,
                          .cell = term_canonical(elem, cell)});
}

void terms_init(Terms *t, Arena *arena, double deadline, jmp_buf *give_up) {
  *t = (Terms){.arena = arena, .deadline = deadline, .give_up = give_up};
  VEC_PUSH(arena, &t->all, (Term){0});
  term_const(t, ELEM_BOOL, 0);
  term_const(t, ELEM_BOOL, 1);
}

TermId term_variable(Terms *t, Elem elem, VariableRole role, uint64_t usual) {
  return add_term(
      t, (Term){.kind = TERM_VARIABLE, .elem = plain_elem(elem), .role = role, .cell = usual});
}

void term_keep_at(Terms *t, TermId variable, uint64_t cell) {
  t->all.at[variable].role = VARIABLE_KEPT;
  t->all.at[variable].cell = cell;
}

// What `id` negates, or 0.
static TermId negated(const Terms *t, TermId id) {
  return term_at(t, id)->kind == OP_NOT ? term_at(t, id)->operands[0] : 0;
}

TermId term_not(Terms *t, TermId x) {
  if (is_truth_value(x))
    return x == TERM_TRUE ? TERM_FALSE : TERM_TRUE;
  return negated(t, x) ? negated(t, x) : make(t, OP_NOT, ELEM_BOOL, x, 0);
}

static bool opposite(const Terms *t, TermId x, TermId y) {
  return negated(t, x) == y || negated(t, y) == x;
}

TermId term_and(Terms *t, TermId x, TermId y) {
  if (x > y)
    return term_and(t, y, x);
  if (x == TERM_FALSE || opposite(t, x, y))
    return TERM_FALSE;
  if (x == TERM_TRUE || x == y)
    return y;
  const Term *later = term_at(t, y);
  for (uint32_t i = 0; later->kind == OP_AND && i < 2; i++) {
    if (later->operands[i] == x)
      return y;
    if (opposite(t, later->operands[i], x))
      return TERM_FALSE;
  }
  return make(t, OP_AND, ELEM_BOOL, x, y);
}

TermId term_or(Terms *t, TermId x, TermId y) {
  if (x == TERM_FALSE || y == TERM_FALSE)
    return x == TERM_FALSE ? y : x;
  x = term_not(t, x);
  return term_not(t, term_and(t, x, term_not(t, y)));
}

static TermId under(const Terms *t, TermId id, TermId condition, bool holds) {
  const Term *term = term_at(t, id);
  return term->kind == OP_SELECT && term->operands[0] == condition ? term->operands[holds ? 1 : 2]
                                                                   : id;
}

TermId term_select(Terms *t, TermId condition, TermId x, TermId y) {
  if (is_truth_value(condition))
    return condition == TERM_TRUE ? x : y;
  if (negated(t, condition))
    return term_select(t, negated(t, condition), y, x);
  x = under(t, x, condition, true);
  y = under(t, y, condition, false);
  if (x == y)
    return x;
  if (x == TERM_TRUE || x == condition)
    return term_or(t, condition, y);
  if (y == TERM_FALSE || y == condition)
    return term_and(t, condition, x);
  if (x == TERM_FALSE)
    return term_and(t, term_not(t, condition), y);
  if (y == TERM_TRUE)
    return term_implies(t, condition, x);
  uint32_t left = term_at(t, x)->choices, right = term_at(t, y)->choices;
  return intern(t, (Term){.kind = OP_SELECT,
                          .elem = term_elem(t, x),
                          .choices = left && right ? min_u64(left + right, UINT8_MAX) : 0,
                          .operands = {condition, x, y}});
}

static void add_choice(Terms *t, Choices *choices, uint64_t cell, TermId when) {
  for (uint32_t i = 0; i < choices->count; i++)
    if (choices->at[i].cell == cell) {
      choices->at[i].when = term_or(t, choices->at[i].when, when);
      return;
    }
  if (when != TERM_FALSE)
    VEC_PUSH(t->arena, choices, (Choice){cell, when});
}

static uint64_t computed(const Terms *t, const Term *term, uint64_t x, uint64_t y, uint64_t z) {
  uint64_t cell = 0;
  term_compute(t, term, &cell, (const uint64_t *[]){&x, &y, &z}, 1);
  return cell;
}

// An op on constants, or on selects among a few, is again a select among constants. That keeps
// lengths, offsets and counters out of the solver.
static TermId fold_or_make(Terms *t, uint32_t kind, Elem elem, TermId x, TermId y) {
  const Term term = {.kind = kind, .elem = elem, .operands = {x, y}};
  bool has_two = y && y != x;
  uint32_t pairs = term_at(t, x)->choices * (has_two ? term_at(t, y)->choices : 1);
  if (pairs == 0 || pairs > MAX_FOLDED_CHOICES)
    return intern(t, term);
  if (pairs == 1)
    return term_const(t, elem, computed(t, &term, term_at(t, x)->cell, term_at(t, y)->cell, 0));
  const Choices xs = term_choices(t, x), ys = has_two ? term_choices(t, y) : xs;
  Choices results = {0};
  for (uint32_t i = 0; i < xs.count; i++)
    for (uint32_t j = 0; j < (has_two ? ys.count : 1); j++) {
      const Choice a = xs.at[i], b = has_two ? ys.at[j] : a;
      add_choice(t, &results, computed(t, &term, a.cell, b.cell, 0), term_and(t, a.when, b.when));
    }
  TermId result = 0;
  while (results.count) {
    Choice choice = VEC_POP(&results);
    TermId option = term_const(t, elem, choice.cell);
    result = result ? term_select(t, choice.when, option, result) : option;
  }
  return result;
}

static TermId same_bits(Terms *t, TermId x, TermId y) {
  const Term *a = term_at(t, x), *b = term_at(t, y);
  if (x == y)
    return TERM_TRUE;
  if (elem_is_int(a->elem) && (a->high < b->low || b->high < a->low))
    return TERM_FALSE;
  if (a->elem != ELEM_BOOL)
    return fold_or_make(t, TERM_SAME, ELEM_BOOL, x, y);
  if (is_truth_value(x))
    return x == TERM_TRUE ? y : term_not(t, y);
  return opposite(t, x, y) ? TERM_FALSE : make(t, TERM_SAME, ELEM_BOOL, x, y);
}

static TermId less(Terms *t, OpKind kind, TermId x, TermId y) {
  const Term *a = term_at(t, x), *b = term_at(t, y);
  if (x == y)
    return TERM_FALSE;
  if (kind == OP_LT || (a->low >= 0 && b->low >= 0)) {
    if (a->high < b->low || a->low >= b->high)
      return a->high < b->low ? TERM_TRUE : TERM_FALSE;
  }
  return fold_or_make(t, kind, ELEM_BOOL, x, y);
}

static bool is_number(const Terms *t, TermId id, int32_t number) {
  const Term *term = term_at(t, id);
  return term->kind == OP_CONST && term->cell == cell_from_small(term->elem, number);
}

// Indices and addresses are full of these.
static TermId without_neutral(const Terms *t, uint32_t kind, TermId x, TermId y) {
  int32_t neutral = kind == OP_MUL;
  if (!elem_is_int(term_elem(t, x)))
    return 0;
  return is_number(t, y, neutral) ? x : kind != OP_SUB && is_number(t, x, neutral) ? y : 0;
}

TermId term_op(Terms *t, uint32_t kind, TermId x, TermId y) {
  Elem elem = term_elem(t, x);
  OpRule rule = kind == TERM_SAME ? RULE_COMPARE : op_table[kind].rule;
  bool is_float = elem_is_float(elem);
  if (rule == RULE_UNARY)
    y = 0;
  else if (x > y && (kind == TERM_SAME || kind_has(kind, TRAIT_COMMUTATIVE)))
    return term_op(t, kind, y, x);
  switch (kind) {
  case TERM_SAME:
    return same_bits(t, x, y);
  case OP_EQ:
    return is_float ? fold_or_make(t, kind, ELEM_BOOL, x, y) : same_bits(t, x, y);
  case OP_NE:
    return term_not(t, term_op(t, OP_EQ, x, y));
  case OP_GT:
  case OP_GE:
    return term_op(t, kind == OP_GT ? OP_LT : OP_LE, y, x);
  case OP_UGT:
  case OP_UGE:
    return term_op(t, kind == OP_UGT ? OP_ULT : OP_ULE, y, x);
  case OP_LT:
  case OP_ULT:
    return is_float ? fold_or_make(t, kind, ELEM_BOOL, x, y) : less(t, kind, x, y);
  case OP_LE:
  case OP_ULE:
    return is_float ? fold_or_make(t, kind, ELEM_BOOL, x, y)
                    : term_not(t, less(t, kind == OP_LE ? OP_LT : OP_ULT, y, x));
  case OP_ADD:
  case OP_SUB:
  case OP_MUL:
    if (without_neutral(t, kind, x, y))
      return without_neutral(t, kind, x, y);
    break;
  case OP_POW: // the two powers that are known without a theory of pow
    if (is_number(t, y, 1))
      return x;
    if (is_number(t, y, 0))
      return term_const(t, elem, cell_from_small(elem, 1));
    break;
  case OP_RSQRT:
    y = term_op(t, OP_SQRT, x, 0);
    return term_op(t, OP_DIV, term_const(t, elem, cell_from_small(elem, 1)), y);
  default:
    break;
  }
  if (elem != ELEM_BOOL)
    return fold_or_make(t, kind, elem, x, y);
  return kind == OP_NOT   ? term_not(t, x)
         : kind == OP_AND ? term_and(t, x, y)
         : kind == OP_OR  ? term_or(t, x, y)
                          : term_not(t, same_bits(t, x, y));
}

TermId term_fma(Terms *t, TermId x, TermId y, TermId z) {
  const Term term = {
      .kind = OP_FMA, .elem = term_elem(t, x), .operands = {min_u64(x, y), max_u64(x, y), z}};
  if (!term_is_const(t, x) || !term_is_const(t, y) || !term_is_const(t, z))
    return intern(t, term);
  return term_const(
      t, term.elem,
      computed(t, &term, term_at(t, x)->cell, term_at(t, y)->cell, term_at(t, z)->cell));
}

TermId term_external(Terms *t, uint32_t kind, Elem elem, const TermId operands[3]) {
  return intern(t, (Term){.kind = kind,
                          .elem = plain_elem(elem),
                          .operands = {operands[0], operands[1], operands[2]}});
}

TermId term_convert(Terms *t, OpKind kind, Elem to, TermId x) {
  Elem from = term_elem(t, x);
  to = plain_elem(to);
  if (from == to)
    return x;
  TermId zero = term_const(t, to == ELEM_BOOL ? from : to, 0);
  if (to == ELEM_BOOL)
    return term_op(t, OP_NE, x, zero);
  if (from == ELEM_BOOL)
    return term_select(t, x, term_const(t, to, cell_from_small(to, 1)), zero);
  return fold_or_make(t, kind, to, x, 0);
}

TermId term_like(Terms *t, const Term *like, const TermId *operands) {
  if (term_is_external(like))
    return term_external(t, like->kind, like->elem, operands);
  switch (like->kind == TERM_SAME ? RULE_COMPARE : op_table[like->kind].rule) {
  case RULE_SELECT:
    return term_select(t, operands[0], operands[1], operands[2]);
  case RULE_TERNARY:
    return term_fma(t, operands[0], operands[1], operands[2]);
  case RULE_CONVERT:
    return term_convert(t, like->kind, like->elem, operands[0]);
  default:
    return term_op(t, like->kind, operands[0], operands[1]);
  }
}
