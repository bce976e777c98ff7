// Steps of a model that keep the shape and the type: library functions, arithmetic, masks and
// conversions.
#include "harness/gen/models/model.h"

typedef struct Making {
  Model *model;
  ValueId like;
} Making;

static ValueId make_op(void *context, OpKind kind, const ValueId *operands, uint32_t count) {
  Values values = {.count = count};
  memcpy(values.at, operands, count * sizeof *operands);
  return model_op(((Making *)context)->model, kind, values, (Attrs){0});
}

static ValueId make_number(void *context, double number) {
  const Making *making = context;
  return model_number(making->model, making->like, number);
}

static Elem elem_of(const Model *model, ValueId x) {
  return gen_type_of(model->g, x)->elem;
}

// x itself, an earlier value, or new weights that broadcast to it.
static ValueId partner(Model *model, ValueId x) {
  Gen *g = model->g;
  ValueId earlier = gen_one_in(g, 2) ? gen_find(g, value_type_id(g->m, x)) : 0;
  if (earlier)
    return gen_tame(g, earlier);
  Shape shape = gen_narrower_shape(g, *model_shape(model, x));
  return model_weights(model, elem_of(model, x), shape.rank ? shape : *model_shape(model, x));
}

static double likely_number(Model *model, ValueId x) {
  static const double floats[] = {0.1, 0.2, 0.5, 1, 2, 3}, ints[] = {2, 2, 3, 4, 5, 8};
  return (elem_is_float(elem_of(model, x)) ? floats : ints)[gen_below(model->g, COUNT_OF(ints))];
}

static ValueId masked(Model *model, ValueId mask, ValueId x) {
  ValueId other = gen_one_in(model->g, 3) ? partner(model, x) : model_number(model, x, -2);
  return model_op(model, OP_SELECT, (Values){3, {mask, other, x}}, (Attrs){0});
}

static ValueId library_function(Model *model, ValueId x) {
  Gen *g = model->g;
  LibraryId id;
  do
    id = gen_below(g, LIBRARY_COUNT);
  while (!elem_in(elem_of(model, x), library_functions[id].elems));
  const char *pattern = library_functions[id].pattern;
  double k = likely_number(model, x);
  // The bounds leave a test of a rounded number open.
  bool is_test = id == LIBRARY_IS_NAN || id == LIBRARY_IS_INFINITE;
  Letters letters = {.x = is_test ? model_input(model, elem_of(model, x), *model_shape(model, x))
                          : id == LIBRARY_RECIPROCAL ? gen_confine(g, x, 1, 8)
                                                     : gen_tame(g, x)};
  letters.y = strstr(pattern, " y") ? partner(model, x) : 0;
  letters.z = strstr(pattern, " z") ? partner(model, x) : 0;
  letters.j = strstr(pattern, " j") ? model_number(model, x, gen_one_in(g, 2) ? 0 : -k) : 0;
  letters.k = strstr(pattern, " k") ? model_number(model, x, k) : 0;
  ValueId y =
      pattern_make(pattern, letters, &(PatternMaker){&(Making){model, x}, make_op, make_number});
  return is_test ? masked(model, y, x) : y;
}

static ValueId test_of_input(Model *model, ValueId x) {
  static const OpKind tests[] = {OP_EQ, OP_NE, OP_LT, OP_LE, OP_GT, OP_GE};
  ValueId input = model_input(model, elem_of(model, x), *model_shape(model, x));
  return model_with_number(model, tests[gen_below(model->g, COUNT_OF(tests))], input, 0);
}

static ValueId mask(Model *model, ValueId x) {
  static const OpKind joiners[] = {OP_AND, OP_OR, OP_XOR};
  Gen *g = model->g;
  ValueId test = test_of_input(model, x);
  if (gen_one_in(g, 2)) {
    ValueId other = test_of_input(model, x);
    test = model_binary(model, joiners[gen_below(g, COUNT_OF(joiners))], test, other);
  }
  return masked(model, gen_one_in(g, 3) ? model_unary(model, OP_NOT, test) : test, x);
}

static ValueId there_and_back(Model *model, ValueId x) {
  static const Elem others[] = {ELEM_F16, ELEM_BF16, ELEM_F32, ELEM_F64, ELEM_I32, ELEM_I64};
  Elem elem = elem_of(model, x), other = others[gen_below(model->g, COUNT_OF(others))];
  // The coarser type would make all that follows coarse, so it gets an input of its own.
  bool is_coarser = elem_is_float(elem) && (elem_is_int(other) || elem_bits(other) == 16);
  ValueId y = is_coarser ? model_input(model, elem, *model_shape(model, x)) : gen_tame(model->g, x);
  y = model_convert(model, model_convert(model, y, other), elem);
  if (!is_coarser || !y)
    return y;
  gen_fact(model->g, y)->watched = true;
  return elem_is_int(other) ? model_binary(model, OP_ADD, x, y) : x;
}

ValueId model_arithmetic(Model *model, ValueId x) {
  static const OpKind kinds[] = {OP_ADD, OP_ADD, OP_SUB, OP_MUL, OP_MUL, OP_DIV, OP_MAX};
  Gen *g = model->g;
  OpKind kind = kinds[gen_below(g, COUNT_OF(kinds))];
  uint32_t way = gen_between(g, gen_type_of(g, x)->kind == TYPE_BUFFER ? 3 : 0, 5);
  ValueId y = way < 3    ? partner(model, x)
              : way == 3 ? model_number(model, x, kind == OP_MUL || kind == OP_DIV)
                         : model_number(model, x, likely_number(model, x));
  y = way < 3 && gen_one_in(g, 6) ? gen_unary(g, OP_NEG, y) : y;
  return y && gen_can_compute(g, kind, x) ? gen_binary(g, kind, x, y) : 0;
}

ValueId model_any_unary(Model *model, ValueId x) {
  static const OpKind usual[] = {OP_RELU, OP_SIGMOID, OP_TANH, OP_SILU, OP_GELU, OP_GELU_TANH};
  Gen *g = model->g;
  if (elem_is_float(elem_of(model, x)) && gen_one_in(g, 2))
    return model_unary(model, usual[gen_below(g, COUNT_OF(usual))], x);
  OpKind kind = gen_kind_for(g, RULE_UNARY, 0, x);
  return kind == OP_KIND_COUNT ? 0 : gen_unary(g, kind, x);
}

ValueId model_pointwise(Model *model, ValueId x) {
  static ValueId (*const steps[])(Model *,
                                  ValueId) = {library_function, library_function, library_function,
                                              model_arithmetic, model_arithmetic, model_arithmetic,
                                              model_any_unary,  model_any_unary,  mask,
                                              there_and_back};
  ValueId y = x ? steps[gen_below(model->g, COUNT_OF(steps))](model, x) : 0;
  return y && value_type_id(model->g->m, y) == value_type_id(model->g->m, x) ? y : x;
}
