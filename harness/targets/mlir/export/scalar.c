// Element-wise ops on scalars, which are also the bodies of linalg ops, and on vectors.
#include "harness/targets/mlir/export/parts.h"

#include "harness/targets/mlir_text.h"
#include "oracle/arithmetic.h"

#include <math.h>

// The op, or the predicate of a comparison, on integers and on floats. An op that is missing here
// is in the math dialect under our name.
// clang-format off
static const char *const spellings[OP_KIND_COUNT][2] = {
    [OP_ADD] = {"arith.addi", "arith.addf"}, [OP_SUB] = {"arith.subi", "arith.subf"},
    [OP_MUL] = {"arith.muli", "arith.mulf"}, [OP_DIV] = {"arith.divsi", "arith.divf"},
    [OP_REM] = {"arith.remsi", "arith.remf"}, [OP_MIN] = {"arith.minsi", "arith.minimumf"},
    [OP_MAX] = {"arith.maxsi", "arith.maximumf"}, [OP_ABS] = {"math.absi", "math.absf"},
    [OP_UDIV] = {"arith.divui"}, [OP_UREM] = {"arith.remui"},
    [OP_UMIN] = {"arith.minui"}, [OP_UMAX] = {"arith.maxui"},
    [OP_AND] = {"arith.andi"}, [OP_OR] = {"arith.ori"}, [OP_XOR] = {"arith.xori"},
    [OP_SHL] = {"arith.shli"}, [OP_SHR] = {"arith.shrsi"}, [OP_USHR] = {"arith.shrui"},
    [OP_POPCOUNT] = {"math.ctpop"}, [OP_CLZ] = {"math.ctlz"}, [OP_CTZ] = {"math.cttz"},
    [OP_NEG] = {NULL, "arith.negf"}, [OP_POW] = {NULL, "math.powf"},
    [OP_MINNUM] = {NULL, "arith.minnumf"}, [OP_MAXNUM] = {NULL, "arith.maxnumf"},
    [OP_ROUND_EVEN] = {NULL, "math.roundeven"}, [OP_FREEZE] = {"llvm.freeze", "llvm.freeze"},
    [OP_EQ] = {"eq", "oeq"}, [OP_NE] = {"ne", "une"}, [OP_LT] = {"slt", "olt"},
    [OP_LE] = {"sle", "ole"}, [OP_GT] = {"sgt", "ogt"}, [OP_GE] = {"sge", "oge"},
    [OP_ULT] = {"ult"}, [OP_ULE] = {"ule"}, [OP_UGT] = {"ugt"}, [OP_UGE] = {"uge"},
};

static const struct {
  const char *name;
  enum { AS_RESULT, AS_SECOND_RESULT, AS_PREDICATE } use;
} formula_spellings[FORMULA_COUNT] = {
    [FORMULA_FLOOR_DIV] = {"arith.floordivsi", AS_RESULT},
    [FORMULA_CEIL_DIV] = {"arith.ceildivsi", AS_RESULT},
    [FORMULA_CEIL_UDIV] = {"arith.ceildivui", AS_RESULT},
    [FORMULA_HIGH_PRODUCT] = {"arith.mulsi_extended", AS_SECOND_RESULT},
    [FORMULA_HIGH_UPRODUCT] = {"arith.mului_extended", AS_SECOND_RESULT},
    [FORMULA_CARRY] = {"arith.addui_extended", AS_SECOND_RESULT},
    [FORMULA_NOT_LT] = {"uge", AS_PREDICATE}, [FORMULA_NOT_LE] = {"ugt", AS_PREDICATE},
    [FORMULA_NOT_GT] = {"ule", AS_PREDICATE}, [FORMULA_NOT_GE] = {"ult", AS_PREDICATE},
    [FORMULA_APART] = {"one", AS_PREDICATE}, [FORMULA_NOT_APART] = {"ueq", AS_PREDICATE},
    [FORMULA_ORDERED] = {"ord", AS_PREDICATE}, [FORMULA_NOT_ORDERED] = {"uno", AS_PREDICATE},
};
// clang-format on

static Term with_elem(const Term *x, Elem elem) {
  Term type = *x;
  type.elem = elem;
  return type;
}

static bool is_in_index_dialect(const Writer *w, const Term *x) {
  return x->elem == ELEM_INDEX && x->kind == TYPE_SCALAR && mlir_choice(w, "index dialect", 4) == 1;
}

const Term *mlir_constant(Writer *w, Term type, uint64_t cell) {
  Term *term = mlir_name(w, type);
  bool is_scalar = type.kind == TYPE_SCALAR, is_bare = is_in_index_dialect(w, term);
  mlir_begin(w, "$v = $s.constant ", term, is_bare ? "index" : "arith");
  if (!is_scalar)
    mlir_text_dense(w->out, type.elem, &(Shape){0}, &cell);
  else
    mlir_text_cell(w->out, type.elem, cell);
  mlir_put(w, is_bare || (elem_bits(type.elem) == 1 && is_scalar) ? "\n" : " : $t\n", term);
  if (is_scalar && cell < FIRST_UNKNOWN_SIZE - 1)
    term->size_ids[0] = size_id(size_fixed((int64_t)cell));
  return term;
}

uint64_t mlir_neutral_cell(OpKind combine, Elem elem) {
  if (combine == OP_MINNUM || combine == OP_MAXNUM)
    return cell_from_double(elem, NAN);
  return combine == OP_ADD && elem_is_float(elem) ? cell_from_double(elem, -0.0)
                                                  : oracle_neutral(combine, elem);
}

static const char *conversion(Elem from, Elem to, bool is_unsigned) {
  bool widens = elem_bits(to) > elem_bits(from);
  if (elem_is_float(from) && elem_is_float(to))
    return widens ? "extf" : "truncf";
  if (elem_is_float(from))
    return is_unsigned ? "fptoui" : "fptosi";
  if (elem_is_float(to))
    return is_unsigned ? "uitofp" : "sitofp";
  if (from == ELEM_INDEX || to == ELEM_INDEX)
    return is_unsigned ? "index_castui" : "index_cast";
  return !widens ? "trunci" : is_unsigned ? "extui" : "extsi";
}

// The type that holds each value of `from`, if no op leads straight to `to`.
static Elem step_between(Elem from, Elem to) {
  if (elem_is_float(from) && elem_is_float(to))
    return elem_bits(from) == elem_bits(to) ? ELEM_F32 : ELEM_NONE;
  bool has_index = from == ELEM_INDEX || to == ELEM_INDEX;
  return has_index && (elem_is_float(from) || elem_is_float(to)) ? ELEM_I64 : ELEM_NONE;
}

// `bool` and `i1` are one type to MLIR.
static const Term *renamed(Writer *w, const Term *x, Elem to) {
  Term same = with_elem(x, to);
  return arena_copy(w->arena, &same, sizeof same);
}

const Term *mlir_convert(Writer *w, const Term *x, Elem to, bool is_unsigned) {
  Elem from = x->elem;
  if (from == to)
    return x;
  if (elem_bits(from) == 1 && elem_bits(to) == 1)
    return renamed(w, x, to);
  if (to == ELEM_BOOL)
    return mlir_put_binary(w, OP_NE, x, mlir_constant(w, *x, 0));
  Elem step = step_between(from, to);
  if (step)
    return mlir_convert(w, mlir_convert(w, x, step, is_unsigned), to, is_unsigned);
  Term type = with_elem(x, to);
  is_unsigned |= from == ELEM_BOOL;
  Term *result =
      is_in_index_dialect(w, x) || is_in_index_dialect(w, &type)
          ? mlir_define(w, type, "index.cast$s $v : $t to $r", is_unsigned ? "u" : "s", x, x)
          : mlir_define(w, type, "arith.$s $v : $t to $r", conversion(from, to, is_unsigned), x, x);
  if (elem_is_index(from) && elem_is_index(to) && x->kind == TYPE_SCALAR)
    result->size_ids[0] = x->size_ids[0];
  return result;
}

static const Term *bitcast(Writer *w, const Term *x, Elem to) {
  if (!elem_is_float(x->elem) && !elem_is_float(to))
    return mlir_convert(w, x, to, false);
  x = x->elem == ELEM_INDEX ? mlir_convert(w, x, ELEM_I64, false) : x;
  x = mlir_define(w, with_elem(x, to == ELEM_INDEX ? ELEM_I64 : to), "arith.bitcast $v : $t to $r",
                  x, x);
  return mlir_convert(w, x, to, false);
}

// Those that every release takes on this op.
static void put_flags(Writer *w, Computation what, Elem elem) {
  OpKind kind = what.kind;
  bool wraps = kind == OP_ADD || kind == OP_SUB || kind == OP_MUL || kind == OP_SHL;
  Flags kept = what.flags & (elem_is_float(elem) ? FLAGS_FAST_MATH
                             : wraps             ? FLAG_NSW | FLAG_NUW
                                                 : 0);
  const char *before = elem_is_float(elem) ? " fastmath<" : " overflow<";
  for (FlagIndex flag = 0; kept >> flag; flag++) {
    if (kept >> flag & 1) {
      mlir_put(w, "$s$s", before, flag_table[flag].name);
      before = ",";
    }
  }
  mlir_put(w, kept ? ">" : "");
}

// The index dialect names an op as arith does, without the last letter.
static const Term *apply_to_indices(Writer *w, const char *arith_name, Terms x) {
  const char *name = arith_name + strlen("arith.");
  int length = (int)strlen(name) - 1;
  return mlir_define(w, TERM_INDEX, "index.$s $V", arena_printf(w->arena, "%.*s", length, name), x);
}

// A sum or difference is that of real parts, and a negation also the imaginary part of a conjugate.
static const Term *apply_to_complex(Writer *w, OpKind kind, Terms x) {
  Terms numbers = mlir_name_indices(w, x.count + 1);
  const Term *result = numbers.at[x.count];
  for (uint32_t i = 0; i < x.count; i++)
    mlir_line(w, "$v = complex.create $v, $v : complex<$t>", numbers.at[i], x.at[i], x.at[i],
              x.at[i]);
  bool takes_imaginary = mlir_choice_for(w, "part", kind, 2);
  mlir_line(w, "$v = complex.$s $V : complex<$t>", result,
            kind == OP_NEG && takes_imaginary ? "conj" : op_table[kind].name,
            (Terms){numbers.at, x.count}, x.at[0]);
  return mlir_define(w, *x.at[0], "complex.$s $v : complex<$r>", takes_imaginary ? "im" : "re",
                     result);
}

// NULL if the style leaves the op to arith and math.
static const Term *apply_in_style(Writer *w, Computation what, Terms x) {
  OpKind kind = what.kind;
  Elem elem = x.at[0]->elem;
  if (is_in_index_dialect(w, x.at[0]) && op_table[kind].rule == RULE_COMPARE)
    return mlir_define(w, term_scalar(ELEM_BOOL), "index.cmp $s($V)", spellings[kind][0], x);
  if (is_in_index_dialect(w, x.at[0]) && op_table[kind].rule == RULE_BINARY)
    return apply_to_indices(w, spellings[kind][0], x);
  if (w->style & SPELL_COMPLEX && x.at[0]->kind == TYPE_SCALAR &&
      (elem == ELEM_F32 || elem == ELEM_F64) &&
      (kind == OP_ADD || kind == OP_SUB || kind == OP_NEG))
    return apply_to_complex(w, kind, x);
  if (kind == OP_NE && elem_is_float(elem) && x.at[0] == x.at[1] && mlir_is_since(w, 21) &&
      mlir_choice(w, "isnan", 4) == 1)
    return mlir_define(w, with_elem(x.at[0], ELEM_BOOL), "math.isnan $v : $t", x.at[0], x.at[0]);
  if (kind == OP_FMA && x.at[0]->is_vector && mlir_choice(w, "fma", 2))
    return mlir_define(w, *x.at[0], "vector.fma $V : $r", x);
  return NULL;
}

static const Term *apply(Writer *w, Computation what, Terms x) {
  const Term *styled = w->style && !what.flags ? apply_in_style(w, what, x) : NULL;
  if (styled)
    return styled;
  Elem elem = x.at[0]->elem;
  const char *spelling = spellings[what.kind][elem_is_float(elem)];
  bool compares = op_table[what.kind].rule == RULE_COMPARE;
  const Term *result = mlir_name(w, with_elem(x.at[0], compares ? ELEM_BOOL : elem));
  mlir_begin(w, "$v = ", result);
  if (compares)
    mlir_put(w, "arith.cmp$s $s, $V", elem_is_float(elem) ? "f" : "i", spelling, x);
  else
    mlir_put(w, spelling ? "$s $V" : "math.$s $V", spelling ? spelling : op_table[what.kind].name,
             x);
  put_flags(w, what, elem);
  mlir_put(w, " : $t\n", x.at[0]);
  return result;
}

static const Term *unary(Writer *w, Computation what, const Term *x) {
  Elem elem = x->elem;
  if (what.kind == OP_NOT)
    return mlir_put_binary(w, OP_XOR, x, mlir_constant(w, *x, cell_from_int(elem, -1)));
  if (what.kind == OP_NEG && !elem_is_float(elem))
    return apply(w, (Computation){OP_SUB, what.flags},
                 (Terms){(const Term *[]){mlir_constant(w, *x, 0), x}, 2});
  // Not every release can lower the others on an index.
  x = elem == ELEM_INDEX ? mlir_convert(w, x, ELEM_I64, false) : x;
  return mlir_convert(w, apply(w, what, (Terms){&x, 1}), elem, false);
}

const Term *mlir_put_binary(Writer *w, OpKind kind, const Term *x, const Term *y) {
  return apply(w, (Computation){kind, 0}, (Terms){(const Term *[]){x, y}, 2});
}

const Term *mlir_put_select(Writer *w, const Term *condition, const Term *x, const Term *y) {
  Term type = *x;
  for (uint32_t axis = 0; axis < type.shape.rank; axis++)
    type.size_ids[axis] = x->size_ids[axis] == y->size_ids[axis] ? x->size_ids[axis] : 0;
  return mlir_define(w, type,
                     condition->kind != TYPE_SCALAR ? "arith.select $v, $v, $v : $t, $r"
                                                    : "arith.select $v, $v, $v : $r",
                     condition, x, y, condition);
}

const Term *mlir_compute(Writer *w, Computation what, const Term *const *x, Elem to) {
  switch (op_table[what.kind].rule) {
  case RULE_UNARY:
    return unary(w, what, x[0]);
  case RULE_SELECT:
    return mlir_put_select(w, x[0], x[1], x[2]);
  case RULE_CONVERT:
    return what.kind == OP_BITCAST ? bitcast(w, x[0], to)
                                   : mlir_convert(w, x[0], to, what.kind == OP_UCONVERT);
  case RULE_COPY:
    return x[0];
  default:
    return apply(w, what, (Terms){(const Term **)x, what.kind == OP_FMA ? 3 : 2});
  }
}

static const Term *is_number(Writer *w, const Term *x) {
  const Term *is_finite = mlir_define(w, term_scalar(ELEM_BOOL), "math.isfinite $v : $t", x, x);
  const Term *is_infinite = mlir_define(w, *is_finite, "math.isinf $v : $t", x, x);
  const Term *is_normal = mlir_define(w, *is_finite, "math.isnormal $v : $t", x, x);
  return mlir_put_binary(w, OP_OR, mlir_put_binary(w, OP_OR, is_finite, is_infinite), is_normal);
}

static const Term *apply_formula(Writer *w, FormulaId id, const Term *x, const Term *y) {
  const char *name = formula_spellings[id].name;
  if (id == FORMULA_ORDERED && mlir_is_since(w, 21) && mlir_choice(w, "classes of floats", 2)) {
    const Term *left = is_number(w, x), *right = is_number(w, y);
    return mlir_put_binary(w, OP_AND, left, right);
  }
  if (formula_spellings[id].use == AS_PREDICATE)
    return mlir_define(w, term_scalar(ELEM_BOOL), "arith.cmpf $s, $v, $v : $t", name, x, y, x);
  if (formula_spellings[id].use == AS_RESULT)
    return is_in_index_dialect(w, x) ? apply_to_indices(w, name, TERMS(x, y))
                                     : mlir_define(w, *x, "$s $v, $v : $r", name, x, y);
  const Term *first = mlir_name(w, *x);
  const Term *second = mlir_name(w, id == FORMULA_CARRY ? term_scalar(ELEM_BOOL) : *x);
  mlir_line(w, "$v, $v = $s $v, $v : $t$s", first, second, name, x, y, x,
            id == FORMULA_CARRY ? ", i1" : "");
  return second;
}

static const Term *export_computation(Writer *w, const Op *op) {
  const Binding *binding = &w->bindings[op->results[0]];
  const ScalarForm *form = &binding->form;
  if (form->kind != FORM_ARITH)
    return form->kind == FORM_AFFINE_BOUND ? mlir_affine_bound(w, op)
                                           : mlir_export_affine_apply(w, op);
  const Term **x = mlir_terms(w, form->operand_count).at;
  for (uint32_t i = 0; i < form->operand_count; i++)
    x[i] = mlir_form(w, form->operands[i], mlir_takes_index(w, form, i));
  if (form->formula != FORMULA_COUNT)
    return apply_formula(w, form->formula, x[0], x[1]);
  // A narrow integer becomes an index in one step.
  Elem to = (Elem)value_type_id(w->m, op->results[0]);
  if (to == ELEM_I64 && elem_is_int(x[0]->elem) && (binding->born_index || !binding->needs_plain))
    to = ELEM_INDEX;
  return mlir_compute(w, (Computation){op->kind, op->attrs.flags}, x, to);
}

void mlir_export_scalar_op(Writer *w, const Op *op) {
  Binding *binding = &w->bindings[op->results[0]];
  Elem elem = (Elem)value_type_id(w->m, op->results[0]);
  if (!mlir_is_needed(w, op->results[0]))
    return;
  if (op->kind != OP_CONST || elem == ELEM_INDEX) {
    mlir_bind(w, op->results[0],
              op->kind == OP_CONST ? mlir_constant(w, TERM_INDEX, op->attrs.cell)
                                   : export_computation(w, op));
    return;
  }
  if (binding->needs_index)
    binding->index = mlir_constant(w, TERM_INDEX, op->attrs.cell);
  if (binding->needs_plain)
    binding->plain = mlir_constant(w, term_scalar(elem), op->attrs.cell);
}
