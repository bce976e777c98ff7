// ATen's element-wise ops.
#include "harness/gen/models/library.h"
#include "harness/targets/torch/model/reader.h"

typedef struct Formula {
  const char *names;
  // For each argument: the pattern's letter for it, `1` if it must be 1, `_` if it must be None, or
  // `?` if it plays no part. All but w are converted to the type that the op computes in.
  const char *letters;
  const char *pattern; // NULL for our op of the same name
  const LibraryFunction *library;
} Formula;

#define FROM_LIBRARY(id) (&library_functions[LIBRARY_##id])
#define COMPARISONS "eq ne lt le gt ge"

static const Formula formulas[] = {
    {"neg abs sqrt rsqrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh "
     "tanh asinh acosh atanh erf erfc floor ceil trunc relu sigmoid silu",
     .letters = "x"},
    {"mul div pow atan2 " COMPARISONS, .letters = "xy"},
    {"add sub", .letters = "xy1"},
    {"div", .letters = "xy_"},
    {"add", "xyk", .library = FROM_LIBRARY(ADD_SCALED)},
    {"sub", "xyk", .library = FROM_LIBRARY(SUB_SCALED)},
    {"rsub", "xy1", .pattern = "(sub y x)"},
    {"div:floor floor_divide", "xk", .library = FROM_LIBRARY(FLOOR_QUOTIENT)},
    {"remainder", "xk", .library = FROM_LIBRARY(FLOOR_REMAINDER)},
    {"fmod", "xy", .pattern = "(rem x y)"},
    {"reciprocal", "x", .library = FROM_LIBRARY(RECIPROCAL)},
    {"addcmul", "xyzk", .library = FROM_LIBRARY(ADD_PRODUCT)},
    {"maximum clamp_min", "xy", .pattern = "(max x y)"},
    {"minimum clamp_max", "xy", .pattern = "(min x y)"},
    {"clamp hardtanh", "xjk", .pattern = "(min (max x j) k)"},
    {"clamp", "xj_", .pattern = "(max x j)"},
    {"clamp", "x_k", .pattern = "(min x k)"},
    {"round", "x", .pattern = "(round_even x)"},
    {"sign", "x", .library = FROM_LIBRARY(SIGN)},
    {"isnan", "x", .library = FROM_LIBRARY(IS_NAN)},
    {"isinf", "x", .library = FROM_LIBRARY(IS_INFINITE)},
    {"gelu:none", "x", .pattern = "(gelu x)"},
    {"gelu:tanh", "x", .pattern = "(gelu_tanh x)"},
    {"softplus", .letters = "x1?"},
    {"leaky_relu", "xk", .library = FROM_LIBRARY(LEAKY_RELU)},
    {"elu", "xk11", .library = FROM_LIBRARY(ELU)},
    {"hardswish", "x", .library = FROM_LIBRARY(HARD_SWISH)},
    {"hardsigmoid", "x", .library = FROM_LIBRARY(HARD_SIGMOID)},
    {"mish", "x", .library = FROM_LIBRARY(MISH)},
    {"where", "wxy", .pattern = "(select w x y)"},
    {"masked_fill", "xwk", .pattern = "(select w k x)"},
    {"logical_and bitwise_and", "xy", .pattern = "(and x y)"},
    {"logical_or bitwise_or", "xy", .pattern = "(or x y)"},
    {"logical_xor bitwise_xor", "xy", .pattern = "(xor x y)"},
    {"logical_not bitwise_not", "x", .pattern = "(not x)"},
};

void aten_add_pointwise_names(Text *out) {
  for (size_t i = 0; i < COUNT_OF(formulas); i++)
    text_printf(out, "%s ", formulas[i].names);
}

typedef struct Making {
  AtenReader *r;
  Elem elem;
} Making;

static ValueId make_op(void *context, OpKind kind, const ValueId *operands, uint32_t count) {
  return aten_op(((Making *)context)->r, kind, operands, count, (Attrs){0});
}

static ValueId make_number(void *context, double number) {
  const Making *making = context;
  return aten_number(making->r, number, making->elem);
}

static bool fits(const AtenReader *r, const Formula *formula) {
  if (!aten_is(r, formula->names) || strlen(formula->letters) != json_array_size(r->args))
    return false;
  for (size_t i = 0; formula->letters[i]; i++) {
    char letter = formula->letters[i];
    const json_t *arg = aten_arg(r, i);
    if (letter != '?' &&
        ((letter == '_') != json_is_null(arg) || (letter == '1' && aten_real(arg) != 1)))
      return false;
  }
  return true;
}

// A test computes in the type of its operands. 0 if they would first be promoted.
static Elem working_elem(AtenReader *r) {
  if (!aten_is(r, COMPARISONS " isnan isinf"))
    return r->result->elem;
  const Module *m = r->b.module;
  ValueId x = aten_tensor(r, aten_arg(r, 0)), y = aten_tensor(r, aten_arg(r, 1));
  Elem elem = x ? value_type(m, x)->elem : 0;
  bool is_mixed = y ? value_type(m, y)->elem != elem
                    : json_is_string(aten_arg(r, 1)) && x && !elem_is_float(elem);
  return is_mixed ? 0 : elem;
}

ValueId aten_pointwise(AtenReader *r) {
  const Formula *formula = formulas;
  while (!fits(r, formula))
    if (++formula == formulas + COUNT_OF(formulas))
      return 0;
  Making making = {r, working_elem(r)};
  if (!making.elem || (formula->library && !elem_in(making.elem, formula->library->elems)))
    return 0;
  Letters at = {0};
  for (size_t i = 0; formula->letters[i]; i++) {
    ValueId *place = pattern_letter(&at, formula->letters[i]);
    if (place)
      *place = aten_operand(r, aten_arg(r, i), place == &at.w ? ELEM_BOOL : making.elem);
  }
  const char *pattern = formula->library ? formula->library->pattern : formula->pattern;
  if (!pattern)
    pattern = arena_printf(r->arena, "(%s x%s)", r->name, formula->letters[1] == 'y' ? " y" : "");
  return pattern_make(pattern, at, &(PatternMaker){&making, make_op, make_number});
}
