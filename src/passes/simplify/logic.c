// The rules of simplify for comparisons and select.
#include "src/passes/simplify/simplify.h"

#include <math.h>

enum { LESS = 1, EQUAL = 2, GREATER = 4, ANY_ORDER = 7 };

// A comparison holds for some of the three orders. Only `ne` also holds for a NaN.
typedef struct Relation {
  OpKind kind;
  uint8_t orders;
  bool is_unsigned;
} Relation;

static const Relation relations[] = {
    {OP_EQ, EQUAL, false},   {OP_NE, LESS | GREATER, false},
    {OP_LT, LESS, false},    {OP_LE, LESS | EQUAL, false},
    {OP_GT, GREATER, false}, {OP_GE, GREATER | EQUAL, false},
    {OP_ULT, LESS, true},    {OP_ULE, LESS | EQUAL, true},
    {OP_UGT, GREATER, true}, {OP_UGE, GREATER | EQUAL, true},
};

static const Relation *relation_of(OpKind kind) {
  const Relation *relation = relations;
  while (relation->kind != kind)
    relation++;
  return relation;
}

static OpKind kind_with_orders(const Relation *like, uint8_t orders) {
  const Relation *relation = relations;
  while (relation->orders != orders || relation->is_unsigned != like->is_unsigned)
    relation++;
  return relation->kind;
}

// The comparison that defines a value which is not a buffer, or NULL.
static const Op *comparison_of(const Module *m, ValueId value) {
  OpId id = value_op(m, value);
  if (!id || op_table[ir_op(m, id)->kind].rule != RULE_COMPARE || value_is_buffer(m, value))
    return NULL;
  return ir_op(m, id);
}

// Folds a comparison whose operands can only be in these orders, or on floats be unordered.
static bool fold_by_orders(Rewriter *r, SimplifyRewrite rewrite, OpId id, uint8_t possible) {
  const Op *op = ir_op(r->m, id);
  uint8_t holding = relation_of(op->kind)->orders & possible;
  bool may_hold = holding != 0, may_fail = holding != possible;
  if (elem_is_float(value_type(r->m, op->operands[0])->elem)) {
    may_hold |= op->kind == OP_NE;
    may_fail |= op->kind != OP_NE;
  }
  return may_hold != may_fail && simplify_to_splat(r, rewrite, id, may_hold);
}

static uint8_t orders_possible_against(const Relation *relation, Elem elem, uint64_t c) {
  uint64_t least, most;
  if (elem_is_float(elem)) {
    if (isnan(cell_to_double(elem, c)))
      return 0;
    least = cell_from_double(elem, -INFINITY);
    most = cell_from_double(elem, INFINITY);
  } else if (relation->is_unsigned || elem == ELEM_BOOL) {
    least = 0;
    most = cell_from_int(elem, -1);
  } else {
    most = int_elem_most(elem);
    least = ~most;
  }
  return EQUAL | (c == least ? 0 : LESS) | (c == most ? 0 : GREATER);
}

bool simplify_compare(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  const Relation *relation = relation_of(op->kind);
  ValueId x = op->operands[0], y = op->operands[1];
  uint64_t c;
  if (x == y)
    return fold_by_orders(r, COMPARE_SAME, id, EQUAL);
  if (simplify_as_splat(r->m, y, &c))
    return fold_by_orders(r, COMPARE_EXTREME, id,
                          orders_possible_against(relation, value_type(r->m, y)->elem, c));
  if (!simplify_as_splat(r->m, x, &c))
    return false;
  uint8_t mirrored = (relation->orders & EQUAL) | (relation->orders & LESS ? GREATER : 0) |
                     (relation->orders & GREATER ? LESS : 0);
  return simplify_to_binary(r, CONSTANT_RIGHT, id, kind_with_orders(relation, mirrored), y, x);
}

// With a NaN, x < y and x >= y are both false.
bool simplify_negated_compare(Rewriter *r, OpId id) {
  const Op *compare = comparison_of(r->m, ir_op(r->m, id)->operands[0]);
  if (!compare)
    return false;
  bool is_equality = compare->kind == OP_EQ || compare->kind == OP_NE;
  if (!is_equality && elem_is_float(value_type(r->m, compare->operands[0])->elem))
    return false;
  const Relation *relation = relation_of(compare->kind);
  return simplify_to_binary(r, INVERT_COMPARE, id,
                            kind_with_orders(relation, relation->orders ^ ANY_ORDER),
                            compare->operands[0], compare->operands[1]);
}

static bool select_to_logic(Rewriter *r, OpId id, ValueId condition, ValueId x, ValueId y) {
  uint64_t x_cell = 0, y_cell = 0;
  bool x_known = simplify_as_splat(r->m, x, &x_cell), y_known = simplify_as_splat(r->m, y, &y_cell);
  if (x_known && y_known && x_cell != y_cell)
    return x_cell ? simplify_to_value(r, SELECT_TO_LOGIC, id, condition)
                  : simplify_to_unary(r, SELECT_TO_LOGIC, id, OP_NOT, condition, NULL);
  if (x_known && x_cell)
    return simplify_to_binary(r, SELECT_TO_LOGIC, id, OP_OR, condition, y);
  return y_known && !y_cell && simplify_to_binary(r, SELECT_TO_LOGIC, id, OP_AND, condition, x);
}

// Integers only: min and max treat NaN and the two zeros otherwise than comparisons do.
static bool select_to_min_max(Rewriter *r, OpId id, ValueId condition, ValueId x, ValueId y) {
  const Op *compare = comparison_of(r->m, condition);
  if (!compare)
    return false;
  bool in_order = compare->operands[0] == x && compare->operands[1] == y;
  if (!in_order && (compare->operands[0] != y || compare->operands[1] != x))
    return false;
  const Relation *relation = relation_of(compare->kind);
  bool if_less = relation->orders & LESS, if_greater = relation->orders & GREATER;
  if (if_less == if_greater)
    return simplify_to_value(r, SELECT_KNOWN, id, if_less ? x : y);
  OpKind least = relation->is_unsigned ? OP_UMIN : OP_MIN;
  OpKind most = relation->is_unsigned ? OP_UMAX : OP_MAX;
  return simplify_to_binary(r, SELECT_TO_MIN_MAX, id, if_less == in_order ? least : most, x, y);
}

bool simplify_select(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  ValueId condition = op->operands[0], x = op->operands[1], y = op->operands[2];
  uint64_t holds = true;
  if (x == y || simplify_as_splat(r->m, condition, &holds))
    return simplify_to_value(r, SELECT_KNOWN, id, holds ? x : y);
  const Op *negation = simplify_producer(r->m, condition, OP_NOT);
  if (negation) {
    if (!rewriter_begin(r, SELECT_NOT, id))
      return false;
    rewriter_morph(r, id, OP_SELECT, (ValueId[]){negation->operands[0], y, x}, 3, NULL);
    return true;
  }
  Elem elem = value_type(r->m, x)->elem;
  if (elem == ELEM_BOOL)
    return select_to_logic(r, id, condition, x, y);
  return elem_is_int(elem) && select_to_min_max(r, id, condition, x, y);
}
