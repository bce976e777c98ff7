#include "harness/gen/formula.h"

enum { X = FORMULA_X, Y = FORMULA_Y };
#define STEP(n) (FORMULA_FIRST_STEP + (n))

// clang-format off
// The quotient moves by one if there is a remainder, and the signs are such that it was rounded the
// other way.
#define SIGNED_DIVISION(sign_test, move) { \
    {OP_DIV, {X, Y}, false}, {OP_REM, {X, Y}, false}, {OP_CONST, {0}, false}, \
    {OP_NE, {STEP(1), STEP(2)}, false}, {OP_XOR, {STEP(1), Y}, false}, \
    {sign_test, {STEP(4), STEP(2)}, false}, {OP_AND, {STEP(3), STEP(5)}, false}, \
    {OP_UCONVERT, {STEP(6)}, false}, {move, {STEP(0), STEP(7)}, false}}
#define HIGH_PRODUCT(widen) { \
    {widen, {X}, true}, {widen, {Y}, true}, {OP_MUL, {STEP(0), STEP(1)}, false}, \
    {OP_CONST, {0}, true}, {OP_USHR, {STEP(2), STEP(3)}, false}, {OP_CONVERT, {STEP(4)}, false}}
#define NEGATED(test) {{test, {X, Y}, false}, {OP_NOT, {STEP(0)}, false}}
#define NEITHER(test) { \
    {OP_LT, {X, Y}, false}, {test, {X, Y}, false}, {OP_OR, {STEP(0), STEP(1)}, false}, \
    {OP_NOT, {STEP(2)}, false}}

static const FormulaStep floor_div[] = SIGNED_DIVISION(OP_LT, OP_SUB);
static const FormulaStep ceil_div[] = SIGNED_DIVISION(OP_GE, OP_ADD);
static const FormulaStep ceil_udiv[] = {
    {OP_UDIV, {X, Y}, false}, {OP_UREM, {X, Y}, false}, {OP_CONST, {0}, false},
    {OP_NE, {STEP(1), STEP(2)}, false}, {OP_UCONVERT, {STEP(3)}, false},
    {OP_ADD, {STEP(0), STEP(4)}, false}};
static const FormulaStep high_product[] = HIGH_PRODUCT(OP_CONVERT);
static const FormulaStep high_uproduct[] = HIGH_PRODUCT(OP_UCONVERT);
static const FormulaStep carry[] = {
    {OP_NOT, {X}, false}, {OP_ULT, {STEP(0), Y}, false}};
static const FormulaStep not_lt[] = NEGATED(OP_LT), not_le[] = NEGATED(OP_LE);
static const FormulaStep not_gt[] = NEGATED(OP_GT), not_ge[] = NEGATED(OP_GE);
static const FormulaStep not_apart[] = NEITHER(OP_GT), not_ordered[] = NEITHER(OP_GE);
// clang-format on

// Their products fit an i64.
#define NARROW (ELEM_SET(ELEM_I8) | ELEM_SET(ELEM_I16) | ELEM_SET(ELEM_I32))

const Formula formulas[FORMULA_COUNT] = {
    [FORMULA_FLOOR_DIV] = {ELEMS_INT, OP_DIV, COUNT_OF(floor_div), floor_div},
    [FORMULA_CEIL_DIV] = {ELEMS_INT, OP_DIV, COUNT_OF(ceil_div), ceil_div},
    [FORMULA_CEIL_UDIV] = {ELEMS_INT, OP_UDIV, COUNT_OF(ceil_udiv), ceil_udiv},
    [FORMULA_HIGH_PRODUCT] = {NARROW, OP_MUL, COUNT_OF(high_product), high_product},
    [FORMULA_HIGH_UPRODUCT] = {NARROW, OP_MUL, COUNT_OF(high_uproduct), high_uproduct},
    [FORMULA_CARRY] = {ELEMS_INT, OP_ADD, COUNT_OF(carry), carry},
    [FORMULA_NOT_LT] = {ELEMS_FLOAT, OP_LT, COUNT_OF(not_lt), not_lt},
    [FORMULA_NOT_LE] = {ELEMS_FLOAT, OP_LE, COUNT_OF(not_le), not_le},
    [FORMULA_NOT_GT] = {ELEMS_FLOAT, OP_GT, COUNT_OF(not_gt), not_gt},
    [FORMULA_NOT_GE] = {ELEMS_FLOAT, OP_GE, COUNT_OF(not_ge), not_ge},
    [FORMULA_APART] = {ELEMS_FLOAT, OP_LT, COUNT_OF(not_apart) - 1, not_apart},
    [FORMULA_NOT_APART] = {ELEMS_FLOAT, OP_LT, COUNT_OF(not_apart), not_apart},
    [FORMULA_ORDERED] = {ELEMS_FLOAT, OP_LT, COUNT_OF(not_ordered) - 1, not_ordered},
    [FORMULA_NOT_ORDERED] = {ELEMS_FLOAT, OP_LT, COUNT_OF(not_ordered), not_ordered},
};

static Elem elem_of_step(const FormulaStep *step, Elem elem) {
  return step->is_wide ? ELEM_I64 : elem;
}

static int32_t number_of_step(const FormulaStep *step, Elem elem) {
  return step->is_wide ? (int32_t)elem_bits(elem) : 0;
}

ValueId formula_make(FormulaId id, Elem elem, ValueId x, ValueId y, FormulaMaker *maker,
                     void *context) {
  ValueId values[FORMULA_MOST_VALUES] = {0, x, y}, last = x;
  for (uint32_t i = 0; i < formulas[id].step_count && last; i++) {
    const FormulaStep *step = &formulas[id].steps[i];
    last = values[STEP(i)] =
        maker(context, step->kind, values[step->operands[0]], values[step->operands[1]],
              elem_of_step(step, elem), number_of_step(step, elem));
  }
  return last;
}

typedef struct Match {
  const Module *m;
  const Formula *formula;
  ValueId values[FORMULA_MOST_VALUES];
} Match;

static bool has_steps(Match *match, uint32_t place, ValueId value) {
  if (match->values[place])
    return match->values[place] == value;
  match->values[place] = value;
  if (place < FORMULA_FIRST_STEP)
    return true;
  const FormulaStep *step = &match->formula->steps[place - FORMULA_FIRST_STEP];
  const Op *op = value_op_if(match->m, value, step->kind);
  for (uint32_t i = 0; op && i < op->operand_count; i++)
    if (!has_steps(match, step->operands[i], op->operands[i]))
      return false;
  return op != NULL;
}

static bool has_types_and_constants(const Match *match) {
  const Module *m = match->m;
  TypeId type = value_type_id(m, match->values[X]);
  if (!type_id_is_scalar(type) || !elem_in((Elem)type, match->formula->elems) ||
      value_type_id(m, match->values[Y]) != type)
    return false;
  for (uint32_t i = 0; i < match->formula->step_count; i++) {
    const FormulaStep *step = &match->formula->steps[i];
    const Op *op = ir_op(m, value_op(m, match->values[STEP(i)]));
    bool sets_type = op->kind == OP_CONST || op_table[op->kind].rule == RULE_CONVERT;
    if ((sets_type && value_type_id(m, op->results[0]) != elem_of_step(step, (Elem)type)) ||
        (op->kind == OP_CONST && op->attrs.cell != (uint64_t)number_of_step(step, (Elem)type)))
      return false;
  }
  return true;
}

FormulaId formula_find(const Module *m, ValueId value, ValueId operands[2]) {
  for (FormulaId id = 0; id < FORMULA_COUNT; id++) {
    uint32_t last = formulas[id].step_count - 1;
    if (!value_op_if(m, value, formulas[id].steps[last].kind))
      continue;
    Match match = {m, &formulas[id], {0}};
    if (has_steps(&match, STEP(last), value) && has_types_and_constants(&match)) {
      memcpy(operands, match.values + X, 2 * sizeof *operands);
      return id;
    }
  }
  return FORMULA_COUNT;
}
