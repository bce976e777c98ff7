// Element-wise ops. Where PyTorch has several methods for one, the most special is used, since
// those are what its passes look for.
#include "harness/targets/torch/emit.h"
#include "harness/targets/worker/wire.h"

typedef struct Spelling {
  const char *method;         // of a tensor; with "_" it works in place
  const char *with_number;    // the method for a number as second operand, and in place, if another
  const char *graph, *python; // on Python's numbers; NULL if they have no such op
  bool needs_tensors;         // its method takes no number, and may have no in-place form
} Spelling;

static const Spelling spellings[OP_KIND_COUNT] = {
    [OP_ADD] = {"add", .graph = "aten::add($0, $1)", "$0 + $1"},
    [OP_SUB] = {"sub", .graph = "aten::sub($0, $1)", "$0 - $1"},
    [OP_MUL] = {"mul", .graph = "aten::mul($0, $1)", "$0 * $1"},
    [OP_DIV] = {"div", .graph = "aten::div($0, $1)", "$0 / $1"},
    [OP_REM] = {.method = "fmod"},
    [OP_MIN] = {"minimum", "clamp_max", .graph = "prim::min($0, $1)", "min($0, $1)"},
    [OP_MAX] = {"maximum", "clamp_min", .graph = "prim::max($0, $1)", "max($0, $1)"},
    [OP_AND] = {"bitwise_and", .graph = "aten::__and__($0, $1)", "$0 & $1"},
    [OP_OR] = {"bitwise_or", .graph = "aten::__or__($0, $1)", "$0 | $1"},
    [OP_XOR] = {"bitwise_xor", .graph = "aten::__xor__($0, $1)", "$0 ^ $1"},
    [OP_SHL] = {"bitwise_left_shift", .graph = "aten::__lshift__($0, $1)", "$0 << $1"},
    [OP_SHR] = {"bitwise_right_shift", .graph = "aten::__rshift__($0, $1)", "$0 >> $1"},
    [OP_NEG] = {"neg", .graph = "aten::neg($0)", "-($0)"},
    [OP_ABS] = {"abs", .graph = "prim::abs($0)", "abs($0)"},
    [OP_NOT] = {"bitwise_not", .graph = "aten::__not__($0)", "not $0"},
    [OP_SQRT] = {.method = "sqrt"},
    [OP_EQ] = {"eq", .graph = "aten::eq($0, $1)", "$0 == $1"},
    [OP_NE] = {"ne", .graph = "aten::ne($0, $1)", "$0 != $1"},
    [OP_LT] = {"lt", .graph = "aten::lt($0, $1)", "$0 < $1"},
    [OP_LE] = {"le", .graph = "aten::le($0, $1)", "$0 <= $1"},
    [OP_GT] = {"gt", .graph = "aten::gt($0, $1)", "$0 > $1"},
    [OP_GE] = {"ge", .graph = "aten::ge($0, $1)", "$0 >= $1"},
    [OP_POW] = {.method = "pow"},
    [OP_COPYSIGN] = {.method = "copysign"},
    [OP_RSQRT] = {.method = "rsqrt"},
    [OP_EXP] = {.method = "exp"},
    [OP_EXP2] = {.method = "exp2"},
    [OP_EXPM1] = {.method = "expm1"},
    [OP_LOG] = {.method = "log"},
    [OP_LOG2] = {.method = "log2"},
    [OP_LOG10] = {.method = "log10"},
    [OP_LOG1P] = {.method = "log1p"},
    [OP_SIN] = {.method = "sin"},
    [OP_COS] = {.method = "cos"},
    [OP_TAN] = {.method = "tan"},
    [OP_ASIN] = {.method = "asin"},
    [OP_ACOS] = {.method = "acos"},
    [OP_ATAN] = {.method = "atan"},
    [OP_SINH] = {.method = "sinh"},
    [OP_COSH] = {.method = "cosh"},
    [OP_TANH] = {.method = "tanh"},
    [OP_ASINH] = {.method = "asinh"},
    [OP_ACOSH] = {.method = "acosh"},
    [OP_ATANH] = {.method = "atanh"},
    [OP_ERF] = {.method = "erf"},
    [OP_ERFC] = {.method = "erfc"},
    [OP_FLOOR] = {.method = "floor"},
    [OP_CEIL] = {.method = "ceil"},
    [OP_TRUNC] = {.method = "trunc"},
    [OP_ROUND_EVEN] = {.method = "round"},
    [OP_ATAN2] = {"atan2", .needs_tensors = true},
    [OP_MINNUM] = {"fmin", .needs_tensors = true},
    [OP_MAXNUM] = {"fmax", .needs_tensors = true},
};

const char *torch_method_name(OpKind kind) {
  return spellings[kind].method;
}

// Whether Python's operator has the op's meaning on tensors too.
static bool uses_operator(const Emitter *e, OpKind kind, Elem elem) {
  return e->styles & STYLE_OPERATORS && spellings[kind].python && *spellings[kind].python == '$' &&
         !(kind == OP_DIV && elem_is_int(elem));
}

static bool is_plain_number(const Emitter *e, ValueId value) {
  return torch_is_number(e, value) && value_type(e->m, value)->elem != ELEM_BOOL;
}

typedef enum Destination { TO_FRESH, TO_SELF, TO_OUT_ARGUMENT } Destination;

static Term binary(Emitter *e, OpKind kind, Term self, ValueId other, Destination to) {
  Elem elem = value_type(e->m, other)->elem;
  const Spelling *spelling = &spellings[kind];
  to = to == TO_SELF && spelling->needs_tensors ? TO_OUT_ARGUMENT : to;
  bool with_number = is_plain_number(e, other) && !spelling->needs_tensors && to != TO_OUT_ARGUMENT;
  const char *name = (with_number || to == TO_SELF) && spelling->with_number ? spelling->with_number
                                                                             : spelling->method;
  bool truncates = kind == OP_DIV && elem_is_int(elem);
  const Term arguments[] = {self,
                            with_number ? e->terms[other] : torch_as_tensor(e, other),
                            name,
                            to == TO_SELF ? "_" : "",
                            truncates ? ", rounding_mode=\"trunc\"" : "",
                            to == TO_OUT_ARGUMENT ? torch_pair(e, "", self) : ""};
  const char *graph = kind == OP_ADD || kind == OP_SUB ? "aten::$2$3($0, $1, #1$5)"
                      : truncates                      ? "aten::$2$3($0, $1, #trunc$5)"
                                                       : "aten::$2$3($0, $1$5)";
  const char *python = to == TO_OUT_ARGUMENT ? "torch.$2($0, $1$4, out=$0)" : "$0.$2$3($1$4)";
  if (uses_operator(e, kind, elem) && to == TO_FRESH) {
    python = spelling->python;
  } else if (uses_operator(e, kind, elem) && to == TO_SELF) {
    int through_operator = (int)(strlen(spelling->python) - strlen(" $1"));
    python = arena_printf(e->arena, "%.*s= $1", through_operator, spelling->python);
  }
  if (to == TO_FRESH || torch_is_graph(e))
    return torch_emit(e, TENSOR, graph, python, arguments);
  torch_emit_effect(e, TENSOR, graph, python, arguments);
  return self;
}

void torch_in_place(Emitter *e, const Op *op) {
  ValueId buffer = op->operands[0];
  Term updated = binary(e, op->attrs.combine, e->terms[buffer], op->operands[1],
                        e->styles & STYLE_LIBRARY ? TO_OUT_ARGUMENT : TO_SELF);
  // After `x += y`, the front end goes on with the op's result.
  if (e->styles & STYLE_OPERATORS && value_region(e->m, buffer) == op->parent)
    e->terms[buffer] = updated;
}

static Term number_op(Emitter *e, const char *type, OpKind kind, Term x, Term y) {
  return torch_emit(e, type, spellings[kind].graph, spellings[kind].python, TERMS(x, y));
}

Term torch_int_op(Emitter *e, OpKind kind, Term x, Term y) {
  return number_op(e, op_table[kind].rule == RULE_COMPARE ? "bool" : "int", kind, x, y);
}

Term torch_combine(Emitter *e, OpKind kind, Term x, Term y) {
  return torch_method(e, spellings[kind].method, x, y, kind == OP_ADD ? ", #1" : "");
}

// Whether x < 0 < y.
static Term straddle_zero(Emitter *e, Term x, Term y) {
  Term zero = torch_int(e, 0), is_below = number_op(e, "bool", OP_LT, x, zero);
  return number_op(e, "bool", OP_AND, is_below, number_op(e, "bool", OP_GT, y, zero));
}

// Python's division rounds down. Its quotient is one too low where the remainder has not the sign
// of the dividend.
static Term divide_numbers(Emitter *e, OpKind kind, const Term *x) {
  Term rest = torch_emit(e, "int", "aten::remainder($0, $1)", "$0 % $1", x);
  Term is_low = straddle_zero(e, x[0], rest);
  is_low = number_op(e, "bool", OP_OR, is_low, straddle_zero(e, rest, x[0]));
  Term lack = torch_cast(e, is_low, ELEM_I64);
  if (kind == OP_REM)
    return number_op(e, "int", OP_SUB, rest, number_op(e, "int", OP_MUL, lack, x[1]));
  return number_op(e, "int", OP_ADD, torch_emit(e, "int", "aten::floordiv($0, $1)", "$0 // $1", x),
                   lack);
}

static Term choose_number(Emitter *e, const char *type, const Term *x) {
  if (e->styles & STYLE_JUMPS && !torch_is_graph(e))
    return torch_emit(e, type, "", "$1 if $0 else $2", x);
  Variables chosen = torch_variables(e, 1);
  chosen.types[0] = type;
  torch_if(e, x[0], chosen);
  torch_else(e, chosen, &x[1]);
  torch_end_if(e, chosen, &x[2]);
  return chosen.names[0];
}

// NULL unless Python's numbers have this op, with our meaning.
static Term on_numbers(Emitter *e, const Op *op) {
  TypeId from = value_type_id(e->m, op->operands[op->operand_count - 1]);
  TypeId to = value_type_id(e->m, op->results[0]);
  if (!type_id_is_scalar(to) || !wire_is_number((Elem)to) || !wire_is_number((Elem)from))
    return NULL;
  Term x[3] = {0};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (!torch_is_number(e, op->operands[i]))
      return NULL;
    x[i] = e->terms[op->operands[i]];
  }
  if (op->kind == OP_CONVERT)
    return from == to ? x[0] : torch_cast(e, x[0], (Elem)to);
  if (op->kind == OP_SELECT)
    return choose_number(e, torch_type(e, to), x);
  if (op->kind == OP_NOT && from == ELEM_I64)
    return number_op(e, "int", OP_XOR, x[0], torch_int(e, -1));
  if ((op->kind == OP_DIV || op->kind == OP_REM) && from == ELEM_I64)
    return e->styles & STYLE_OPERATORS ? divide_numbers(e, op->kind, x) : NULL;
  if ((op->kind == OP_AND || op->kind == OP_OR) && from == ELEM_BOOL && e->styles & STYLE_JUMPS)
    return torch_emit(e, "bool", spellings[op->kind].graph,
                      op->kind == OP_AND ? "$0 and $1" : "$0 or $1", x);
  return spellings[op->kind].graph ? number_op(e, torch_type(e, to), op->kind, x[0], x[1]) : NULL;
}

static Term choose(Emitter *e, const ValueId *x, const Type *result) {
  Term mask = torch_as_tensor(e, x[0]);
  bool has_masked_fill = !elem_is_float(result->elem) || elem_bits(result->elem) > 8;
  if (e->styles & STYLE_LIBRARY && has_masked_fill && is_plain_number(e, x[1]) &&
      !result->dynamic_count && shapes_equal(&value_type(e->m, x[2])->shape, &result->shape))
    return torch_method(e, "masked_fill", torch_as_tensor(e, x[2]),
                        torch_pair(e, mask, e->terms[x[1]]), "");
  Term yes = torch_as_tensor(e, x[1]), no = torch_as_tensor(e, x[2]);
  return torch_emit(e, TENSOR, "aten::where($0, $1, $2)", "torch.where($0, $1, $2)",
                    TERMS(mask, yes, no));
}

static Term convert(Emitter *e, ValueId x, const Type *result) {
  Term tensor = torch_as_tensor(e, x);
  // Without `copy`, a conversion that changes nothing returns its operand.
  if (result->kind == TYPE_BUFFER && result->elem == value_type(e->m, x)->elem)
    return torch_emit(e, TENSOR, "aten::to($0, $1, #False, #True, #None)", "$0.to($1, copy=True)",
                      TERMS(tensor, torch_dtype(e, result->elem)));
  return torch_convert(e, tensor, result->elem);
}

static Term reinterpret(Emitter *e, ValueId x, const Type *result) {
  Term view = torch_method(e, "view", torch_as_tensor(e, x), torch_dtype(e, result->elem), "");
  return result->kind == TYPE_BUFFER ? torch_clone(e, view) : view;
}

static Term on_tensors(Emitter *e, const Op *op, const Type *result) {
  const ValueId *x = op->operands;
  if (op->kind == OP_SELECT)
    return choose(e, x, result);
  if (op->kind == OP_CONVERT)
    return convert(e, x[0], result);
  if (op->kind == OP_BITCAST)
    return reinterpret(e, x[0], result);
  if (op->operand_count == 1)
    return torch_method(e, spellings[op->kind].method, torch_as_tensor(e, x[0]), NULL, "");
  bool is_reflected =
      e->styles & STYLE_OPERATORS && is_plain_number(e, x[0]) && !torch_is_number(e, x[1]);
  if (is_reflected && op->kind == OP_SUB)
    return torch_emit(e, TENSOR, "aten::rsub($1, $0, #1)", "$0 - $1",
                      TERMS(e->terms[x[0]], e->terms[x[1]]));
  is_reflected &= kind_has(op->kind, TRAIT_COMMUTATIVE) && !spellings[op->kind].needs_tensors;
  return binary(e, op->kind, torch_as_tensor(e, x[is_reflected]), x[!is_reflected], TO_FRESH);
}

Term torch_elementwise(Emitter *e, const Op *op) {
  const Type *result = value_type(e->m, op->results[0]);
  Term number = on_numbers(e, op);
  return number ? number : torch_finish(e, on_tensors(e, op, result), result);
}
