// The affine dialect, for the passes that look at nothing else.
//
// Its expressions are on unbounded integers, so they stand only for arithmetic that cannot wrap:
// a few steps from small constants and from values of at most 32 bits.
#include "harness/targets/mlir/export/parts.h"

// Within these limits an expression fits an i64. Only a style has more steps than products.
enum {
  LARGEST_CONSTANT = 255,
  MOST_PRODUCTS = 3,
  MOST_STEPS = 6,
  MOST_LEAVES = 2 * (MOST_STEPS + 1)
};

typedef struct Node {
  enum { NODE_NONE, NODE_CONSTANT, NODE_COUNTER, NODE_NARROW, NODE_STEP } kind;
  const char *step;
  ValueId left, right; // a counter or narrow value stands in `left`, as an index
  bool divides, needs_no_sign;
  int64_t power; // of two, which stands in place of `right`; or 0
} Node;

typedef struct Expression {
  uint32_t steps, products;
  bool has_counter, has_symbol, divides;
  bool has_other; // a narrow value that is neither, which only affine.apply takes
} Expression;

static bool is_constant_from(const Module *m, ValueId value, int64_t least) {
  return value_op_if(m, value, OP_CONST) && const_number(m, value) >= least;
}

static bool is_small_constant(const Module *m, ValueId value, int64_t least) {
  return is_constant_from(m, value, least) && const_number(m, value) <= LARGEST_CONSTANT;
}

static bool is_symbol(const Module *m, ValueId value) {
  return !ir_region(m, value_region(m, value))->owner;
}

static Node step_of(const Module *m, const Op *op) {
  ValueId x[2];
  FormulaId formula = formula_find(m, op->results[0], x);
  if ((formula == FORMULA_FLOOR_DIV || formula == FORMULA_CEIL_DIV) &&
      is_small_constant(m, x[1], 1))
    return (Node){
        NODE_STEP, formula == FORMULA_CEIL_DIV ? "ceildiv" : "floordiv", x[0], x[1], true, false,
        0};
  ValueId left = op->operands[0], right = op->operands[1];
  bool is_quotient = op->kind == OP_DIV || op->kind == OP_UDIV;
  if ((is_quotient || op->kind == OP_REM || op->kind == OP_UREM) && is_small_constant(m, right, 1))
    return (Node){NODE_STEP, is_quotient ? "floordiv" : "mod", left, right, true, true, 0};
  const char *step = op->kind == OP_ADD                                      ? "+"
                     : op->kind == OP_SUB                                    ? "-"
                     : op->kind == OP_MUL && value_op_if(m, right, OP_CONST) ? "*"
                                                                             : NULL;
  return (Node){step ? NODE_STEP : NODE_NONE, step, left, right, false, false, 0};
}

static bool has_long_maps(const Writer *w) {
  return mlir_choice(w, "long maps", 4) > 0;
}

// A mask or shift of a sum, difference or shift rounds down, whatever the sign.
static Node bit_step_of(const Module *m, const Op *op) {
  OpKind inner = ir_op(m, value_op(m, op->operands[0]))->kind;
  if ((op->kind != OP_AND && op->kind != OP_SHR) || !is_small_constant(m, op->operands[1], 1) ||
      (inner != OP_ADD && inner != OP_SUB && inner != OP_SHR))
    return (Node){0};
  int64_t number = const_number(m, op->operands[1]);
  int64_t power = op->kind == OP_SHR      ? (number < 8 ? 1 << number : 0)
                  : number & (number + 1) ? 0
                                          : number + 1;
  return (Node){power ? NODE_STEP : NODE_NONE,
                op->kind == OP_SHR ? "floordiv" : "mod",
                op->operands[0],
                op->operands[1],
                true,
                false,
                power};
}

static Node node_of(const Writer *w, ValueId value) {
  const Module *m = w->m;
  const Op *op = ir_op(m, value_op(m, value));
  if (!op->parent || !elem_is_index(value_type_id(m, value)))
    return (Node){0};
  if (is_small_constant(m, value, -LARGEST_CONSTANT))
    return (Node){.kind = NODE_CONSTANT};
  if (op->kind == OP_UCONVERT && loop_form_is_affine(w->bindings[op->operands[0]].loop))
    return (Node){.kind = NODE_COUNTER, .left = op->operands[0]};
  if (op->kind == OP_CONVERT || op->kind == OP_UCONVERT) {
    Elem from = (Elem)value_type_id(m, op->operands[0]);
    bool is_narrow = !elem_is_float(from) && elem_bits(from) <= 32;
    return (Node){.kind = is_narrow ? NODE_NARROW : NODE_NONE, .left = value};
  }
  if (op_table[op->kind].rule == RULE_BINARY && bit_step_of(m, op).kind && has_long_maps(w))
    return bit_step_of(m, op);
  if (op->kind == OP_DIM || (op->kind == OP_AND && is_small_constant(m, op->operands[1], 0)))
    return (Node){.kind = NODE_NARROW, .left = value};
  return op_table[op->kind].rule == RULE_BINARY ? step_of(m, op) : (Node){0};
}

// Of an expression.
static bool is_never_negative(const Writer *w, ValueId value) {
  Node node = node_of(w, value);
  const Op *op = ir_op(w->m, value_op(w->m, value));
  if (node.kind == NODE_CONSTANT)
    return const_number(w->m, value) >= 0;
  if (node.kind != NODE_STEP)
    return op->kind != OP_CONVERT;
  return *node.step != '-' && is_never_negative(w, node.left) && is_never_negative(w, node.right);
}

static bool add_nodes(const Writer *w, ValueId value, Expression *e) {
  Node node = node_of(w, value);
  e->has_counter |= node.kind == NODE_COUNTER;
  e->divides |= node.divides;
  if (node.kind == NODE_NARROW)
    *(is_symbol(w->m, value) ? &e->has_symbol : &e->has_other) = true;
  if (node.kind != NODE_STEP)
    return node.kind != NODE_NONE;
  e->products += *node.step == '*';
  return e->products <= MOST_PRODUCTS &&
         ++e->steps <= (has_long_maps(w) ? MOST_STEPS : MOST_PRODUCTS) &&
         add_nodes(w, node.left, e) && add_nodes(w, node.right, e) &&
         (!node.needs_no_sign || is_never_negative(w, node.left));
}

static bool is_of_counters_and_symbols(const Writer *w, ValueId value) {
  Expression e = {0};
  return add_nodes(w, value, &e) && !e.has_other;
}

// The signed comparison of two expressions on which an `if` depends, or NULL.
static const Op *affine_test(const Writer *w, const Op *op) {
  const Op *test = ir_op(w->m, value_op(w->m, op->operands[0]));
  bool has_set = test->kind == OP_EQ || test->kind == OP_LT || test->kind == OP_LE ||
                 test->kind == OP_GT || test->kind == OP_GE;
  return has_set && is_of_counters_and_symbols(w, test->operands[0]) &&
                 is_of_counters_and_symbols(w, test->operands[1])
             ? test
             : NULL;
}

// The bufferizer does not know that an affine.for repeats, and scf cannot become blocks inside one.
static bool has_only_affine_ops(Writer *w, RegionId body) {
  FOR_OPS(id, w->m, body) {
    const Op *op = ir_op(w->m, id);
    for (uint32_t i = 0; op->kind == OP_YIELD && i < op->operand_count; i++)
      if (value_type(w->m, op->operands[i])->kind == TYPE_TENSOR)
        return false;
    bool fits = op->kind == OP_LOAD || op->kind == OP_STORE || op->kind == OP_PRINT ||
                op->kind == OP_YIELD || op->kind == OP_CALL || op->kind == OP_EXTERN ||
                op->kind == OP_ASSUME || mlir_is_scalar_op(w->m, op);
    for (uint32_t i = 0; fits && i < op->operand_count + op->result_count; i++) {
      ValueId value = i < op->operand_count ? op->operands[i] : op->results[i - op->operand_count];
      fits = value_type(w->m, value)->kind != TYPE_TENSOR;
    }
    if (op->kind == OP_FOR)
      fits = mlir_can_be_affine_loop(w, op);
    if (op->kind == OP_IF)
      fits = affine_test(w, op) && has_only_affine_ops(w, op->regions[0]) &&
             has_only_affine_ops(w, op->regions[1]);
    if (!fits)
      return false;
  }
  return true;
}

// It counts in i32 from a constant by a constant, and only widens its counter. Users' own scf loops
// hardly ever have this form, so they stay what they are.
bool mlir_can_be_affine_loop(Writer *w, const Op *loop) {
  const Module *m = w->m;
  ValueId counter = loop_counter(m, loop), upper = loop->operands[1];
  if (value_type_id(m, counter) != ELEM_I32 || value_use_count(m, counter) != 1)
    return false;
  const Op *user = ir_op(m, use_op(m, m->values.at[counter].first_use));
  if (user->kind != OP_UCONVERT || !elem_is_index(value_type_id(m, user->results[0])) ||
      !is_constant_from(m, loop->operands[0], 0) || !is_constant_from(m, loop->operands[2], 1) ||
      !(is_symbol(m, upper) || value_op_if(m, upper, OP_CONST)))
    return false;
  // The conditions in its body may use its counter.
  w->bindings[counter].loop = LOOP_AFFINE;
  bool fits = has_only_affine_ops(w, loop->regions[0]);
  w->bindings[counter].loop = LOOP_FOR;
  return fits;
}

bool mlir_is_affine_body(const Writer *w, RegionId id) {
  const Op *owner = ir_op(w->m, ir_region(w->m, id)->owner);
  while (owner->kind == OP_IF)
    owner = ir_op(w->m, ir_region(w->m, owner->parent)->owner);
  return owner->kind == OP_FOR && loop_form_is_affine(mlir_loop_form(w, owner));
}

void mlir_put_affine_range(Writer *w, const Op *loop, const Term *counter) {
  bool is_parallel = mlir_loop_form(w, loop) == LOOP_AFFINE_PARALLEL;
  mlir_put(w, is_parallel ? "affine.parallel ($v) = ($d) to (" : "affine.for $v = $d to ", counter,
           const_number(w->m, loop->operands[0]));
  if (value_op_if(w->m, loop->operands[1], OP_CONST))
    mlir_put(w, "$d", const_number(w->m, loop->operands[1]));
  else
    mlir_put(w, is_parallel ? "symbol($v)" : "$v", w->bindings[loop->operands[1]].index);
  mlir_put(w, is_parallel ? ") step ($d)" : " step $d", const_number(w->m, loop->operands[2]));
}

void mlir_note_affine_needs(Writer *w, ValueId value) {
  Node node = node_of(w, value);
  if (node.kind == NODE_NARROW)
    mlir_need(w, value, true);
  if (node.kind == NODE_STEP) {
    mlir_note_affine_needs(w, node.left);
    mlir_note_affine_needs(w, node.right);
  }
}

// The operands of a map or set: its dimensions, and its symbols.
typedef struct Leaves {
  const Term *at[2][MOST_LEAVES];
  uint32_t counts[2];
} Leaves;

// Adds the leaf if it is new.
static int64_t leaf_place(Leaves *leaves, bool as_symbol, const Term *leaf) {
  uint32_t place = 0;
  while (place < leaves->counts[as_symbol] && leaves->at[as_symbol][place] != leaf)
    place++;
  leaves->at[as_symbol][place] = leaf;
  leaves->counts[as_symbol] += place == leaves->counts[as_symbol];
  return place;
}

// Without `leaves`, it names the values themselves, as a load or store does.
static void put_expression(Writer *w, ValueId value, Leaves *leaves) {
  Node node = node_of(w, value);
  if (node.kind == NODE_CONSTANT) {
    mlir_put(w, "$d", const_number(w->m, value));
  } else if (node.kind == NODE_STEP) {
    mlir_put(w, "(");
    put_expression(w, node.left, leaves);
    mlir_put(w, " $s ", node.step);
    if (node.power)
      mlir_put(w, "$d", node.power);
    else
      put_expression(w, node.right, leaves);
    mlir_put(w, ")");
  } else {
    const Term *leaf = w->bindings[node.left].index;
    bool as_symbol = is_symbol(w->m, node.left);
    if (leaves)
      mlir_put(w, as_symbol ? "s$d" : "d$d", leaf_place(leaves, as_symbol, leaf));
    else
      mlir_put(w, as_symbol ? "symbol($v)" : "$v", leaf);
  }
}

static const char *expression_text(Writer *w, ValueId value, Leaves *leaves) {
  Text text = {.arena = w->arena}, *out = w->out;
  w->out = &text;
  put_expression(w, value, leaves);
  w->out = out;
  return text_string(&text);
}

// `body` follows the names of the dimensions and symbols.
static void put_with_leaves(Writer *w, const char *kind, const char *body, Leaves *leaves) {
  mlir_put(w, "affine_$s<($s)[", kind, mlir_loop_names(w, 0, leaves->counts[0]));
  for (uint32_t i = 0; i < leaves->counts[1]; i++)
    mlir_put(w, i ? ", s$d" : "s$d", (int64_t)i);
  mlir_put(w, "] $s>($V)[$V]", body, (Terms){leaves->at[0], leaves->counts[0]},
           (Terms){leaves->at[1], leaves->counts[1]});
}

bool mlir_is_affine_access(const Writer *w, const Op *op) {
  if ((op->kind != OP_LOAD && op->kind != OP_STORE) || !mlir_is_affine_body(w, op->parent))
    return false;
  for (uint32_t i = 1 + (op->kind == OP_STORE); i < op->operand_count; i++)
    if (!is_of_counters_and_symbols(w, op->operands[i]))
      return false;
  return true;
}

const Term *mlir_affine_access(Writer *w, const Op *op) {
  const Term *buffer = mlir_plain(w, op->operands[0]);
  Text place = {.arena = w->arena};
  for (uint32_t axis = 0, rank = buffer->shape.rank; axis < rank; axis++)
    text_printf(&place, "%s%s", axis ? ", " : "",
                expression_text(w, op->operands[op->operand_count - rank + axis], NULL));
  if (op->kind == OP_STORE) {
    mlir_line(w, "affine.store $v, $v[$s] : $t", mlir_plain(w, op->operands[1]), buffer,
              text_string(&place), buffer);
    return NULL;
  }
  if (mlir_choice(w, "prefetches", 12) == 1)
    mlir_line(w, "affine.prefetch $v[$s], read, locality<3>, data : $t", buffer,
              text_string(&place), buffer);
  return mlir_define(w, term_scalar(buffer->elem), "affine.load $v[$s] : $t", buffer,
                     text_string(&place), buffer);
}

void mlir_put_affine_condition(Writer *w, const Op *op) {
  const Op *test = affine_test(w, op);
  bool is_less = test->kind == OP_LT || test->kind == OP_LE;
  Leaves leaves = {0};
  const char *greater = expression_text(w, test->operands[is_less], &leaves);
  const char *lesser = expression_text(w, test->operands[!is_less], &leaves);
  const char *relation = test->kind == OP_EQ                          ? "=="
                         : test->kind == OP_LT || test->kind == OP_GT ? "- 1 >="
                                                                      : ">=";
  mlir_put(w, "affine.if ");
  put_with_leaves(w, "set", arena_printf(w->arena, ": (%s - %s %s 0)", greater, lesser, relation),
                  &leaves);
}

bool mlir_is_affine_apply(const Writer *w, const Op *op) {
  Expression e = {0};
  return op_table[op->kind].rule == RULE_BINARY && add_nodes(w, op->results[0], &e) && e.steps &&
         (e.has_counter || ((e.has_symbol || e.has_other) && (e.divides || e.steps > 1)));
}

static const Term *apply_map(Writer *w, ValueId value) {
  Leaves leaves = {0};
  const char *body = arena_printf(w->arena, "-> (%s)", expression_text(w, value, &leaves));
  const Term *result = mlir_name(w, TERM_INDEX);
  mlir_begin(w, "$v = affine.apply ", result);
  put_with_leaves(w, "map", body, &leaves);
  mlir_put(w, "\n");
  return result;
}

// x * n + y and the parts of x divided by n have ops of their own. NULL for any other expression.
static const Term *apply_index_op(Writer *w, Node node) {
  Node left = node_of(w, node.left);
  if (node.kind != NODE_STEP)
    return NULL;
  if (*node.step == '+' && left.kind == NODE_STEP && *left.step == '*' &&
      const_number(w->m, left.right) > 0) {
    const Term *outer = apply_map(w, left.left), *inner = apply_map(w, node.right);
    return mlir_define(w, TERM_INDEX, "affine.linearize_index [$v, $v] by ($d) : index", outer,
                       inner, const_number(w->m, left.right));
  }
  if (!node.divides || *node.step == 'c' || !is_never_negative(w, node.left))
    return NULL;
  const Term *whole = apply_map(w, node.left);
  Terms parts = mlir_name_indices(w, 2);
  mlir_line(w, "$V = affine.delinearize_index $v into ($d) : $T", parts, whole,
            node.power ? node.power : const_number(w->m, node.right), parts);
  return parts.at[*node.step == 'm'];
}

const Term *mlir_export_affine_apply(Writer *w, const Op *op) {
  const Term *result = mlir_is_since(w, 21) && mlir_choice(w, "index ops", 4) == 1
                           ? apply_index_op(w, node_of(w, op->results[0]))
                           : NULL;
  return result ? result : apply_map(w, op->results[0]);
}
