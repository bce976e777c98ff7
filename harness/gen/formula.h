// Ops that other IRs have and ours spells out in several. The generator writes these formulas, and
// a target that has the op finds them again.
#ifndef GEN_FORMULA_H
#define GEN_FORMULA_H

#include "src/ir/ir.h"

typedef enum FormulaId {
  FORMULA_FLOOR_DIV,
  FORMULA_CEIL_DIV,
  FORMULA_CEIL_UDIV,
  FORMULA_HIGH_PRODUCT,
  FORMULA_HIGH_UPRODUCT,
  FORMULA_CARRY, // of x + y
  // Tests of floats. Those with NOT hold for a NaN.
  FORMULA_NOT_LT,
  FORMULA_NOT_LE,
  FORMULA_NOT_GT,
  FORMULA_NOT_GE,
  FORMULA_APART,
  FORMULA_NOT_APART,
  FORMULA_ORDERED,
  FORMULA_NOT_ORDERED,
  FORMULA_COUNT
} FormulaId;

// A formula's values: its two operands, then the result of each step.
enum { FORMULA_X = 1, FORMULA_Y, FORMULA_FIRST_STEP, FORMULA_MOST_VALUES = 12 };

typedef struct FormulaStep {
  OpKind kind;
  uint8_t operands[2]; // 0 for none
  // A constant or conversion gives the operands' type, or i64 if it is wide. A constant is 0, or
  // the operands' width in bits if it is wide.
  bool is_wide;
} FormulaStep;

typedef struct Formula {
  ElemSet elems;
  OpKind plain_op; // the op that it refines or completes, which has the same limits on y
  uint32_t step_count;
  const FormulaStep *steps;
} Formula;

extern const Formula formulas[FORMULA_COUNT];

// Makes one op. `elem` is the result's element type for a conversion and a constant, and `number`
// is the constant. It may give 0, which ends the formula.
typedef ValueId FormulaMaker(void *context, OpKind kind, ValueId x, ValueId y, Elem elem,
                             int32_t number);
ValueId formula_make(FormulaId id, Elem elem, ValueId x, ValueId y, FormulaMaker *maker,
                     void *context);

// The formula on scalars whose last step gives the value, and its operands; or FORMULA_COUNT.
FormulaId formula_find(const Module *m, ValueId value, ValueId operands[2]);

#endif
