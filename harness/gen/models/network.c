#include "harness/gen/models/network.h"

#include "harness/gen/models/model.h"

enum {
  NETWORK_PERCENT = 70,
  WRITING_PERCENT = 30,
  LONG_AXIS_PERCENT = 4, // each costs the oracle as much as a hundred others
  WORK = 120000,         // in the oracle's steps, of which a test has more
  MOST_DEEP_STEPS = 3,   // on one stream, since the bounds grow with each
  MOST_RESULTS = 12,
  MOST_CELLS_FOR_ANY_RULE = 300,
};
#define NETWORK_STREAM 0x6e6574ULL

NetworkKind network_draw_profile(const Profile *given, uint64_t seed, Profile *own) {
  static const Feature needed[] = {FEATURE_NETWORKS, FEATURE_MODEL_BLOCKS, FEATURE_ROUNDING,
                                   FEATURE_BROADCASTING, FEATURE_TENSORS};
  static const Feature foreign[] = {FEATURE_DETOURS,        FEATURE_EMPTY_AXES,
                                    FEATURE_RANK_ZERO,      FEATURE_FORMULAS,
                                    FEATURE_ALIASED_INPUTS, FEATURE_STRIDED_INPUTS};
  bool is_possible = given->favours_arrays && given->liberties &&
                     profile_allows(given, OP_CONST, TYPE_TENSOR, ELEM_F32);
  for (size_t i = 0; i < COUNT_OF(needed); i++)
    is_possible &= profile_has(given, needed[i]);
  Rng rng = rng_seeded(seed ^ NETWORK_STREAM << 40);
  if (!is_possible ||
      !(given->feature_favoured[FEATURE_NETWORKS] || rng_percent(&rng, NETWORK_PERCENT)))
    return NETWORK_NONE;
  *own = *given;
  for (size_t i = 0; i < COUNT_OF(needed); i++)
    own->feature_favoured[needed[i]] = true;
  for (size_t i = 0; i < COUNT_OF(foreign); i++)
    own->feature_off[foreign[i]] |= !given->feature_favoured[foreign[i]];
  own->feature_off[FEATURE_BUFFERS] |= !rng_percent(&rng, WRITING_PERCENT);
  own->feature_favoured[FEATURE_HIGH_RANKS] = true;
  // A target's own symbolic sizes cost no library function its spelling, as a `?` does.
  own->feature_off[FEATURE_DYNAMIC_SHAPES] |=
      !given->feature_favoured[FEATURE_DYNAMIC_SHAPES] && rng_percent(&rng, 60);
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++) {
    OpFamily family = op_table[kind].family;
    own->op_off[kind] |= family == FAMILY_DATA || family == FAMILY_CONTROL ||
                         family == FAMILY_EFFECT || kind == OP_CONCAT_LIST;
  }
  bool is_long = profile_has(given, FEATURE_OUTSIZE) &&
                 !given->feature_favoured[FEATURE_DYNAMIC_SHAPES] &&
                 (given->feature_favoured[FEATURE_OUTSIZE] || rng_percent(&rng, LONG_AXIS_PERCENT));
  own->feature_off[FEATURE_DYNAMIC_SHAPES] |= is_long;
  return is_long ? NETWORK_LONG_AXIS : NETWORK_MODEL;
}

typedef struct Network {
  Model model;
  const Profile *given; // the model's own has no control flow, so that only the steps here make it
  Elem elem;
  ValueId stream;
  uint32_t deep_steps;
} Network;

// [batch,] positions, width.
static Shape draw_sequence(Gen *g) {
  static const uint8_t widths[] = {4, 4, 4, 6, 8, 8, 8, 12, 16, 16, 20, 32, 34, 64};
  uint32_t width = widths[gen_below(g, COUNT_OF(widths))];
  // A square hides a wrong axis from a pass's checks of shape.
  uint32_t positions = width <= 20 && gen_one_in(g, 3) ? width
                       : gen_one_in(g, 8)              ? 17
                                                       : (uint32_t)gen_between(g, 2, 5);
  if (gen_one_in(g, 30))
    return (Shape){2, {2, 2 * gen_between(g, 130, 520)}};
  return gen_one_in(g, 2) ? (Shape){2, {positions, width}}
                          : (Shape){3, {1 + (positions * width < 200), positions, width}};
}

static ValueId embedding(Network *n, Shape shape) {
  Model *model = &n->model;
  uint32_t words = gen_between(model->g, 3, 9);
  ValueId table = model_weights(model, n->elem, (Shape){2, {words, shape.dims[shape.rank - 1]}});
  ValueId tokens = model_tokens(model, shape_without_axis(&shape, shape.rank - 1), words);
  return model_op(model, OP_GATHER, (Values){2, {table, tokens}}, (Attrs){0});
}

static void start_stream(Network *n, ValueId x) {
  n->stream = x;
  n->deep_steps = 0;
}

static void start_sequence(Network *n) {
  Shape shape = draw_sequence(n->model.g);
  ValueId x = elem_is_float(n->elem) && gen_one_in(n->model.g, 12) ? embedding(n, shape) : 0;
  start_stream(n, x ? x : model_input(&n->model, n->elem, shape));
}

static ValueId block(Network *n) {
  const Shape *shape = model_shape(&n->model, n->stream);
  if (shape->rank < 2 || shape->rank > 3 || shape->dims[shape->rank - 1] % 2 ||
      shape->dims[shape->rank - 2] > 20 || n->deep_steps >= MOST_DEEP_STEPS)
    start_sequence(n);
  n->deep_steps++;
  shape = model_shape(&n->model, n->stream);
  if (!gen_affords(n->model.g, shape_cells(shape) * min_u64(shape->dims[shape->rank - 1], 64) * 2))
    return model_norm(&n->model, n->stream);
  return model_block(&n->model, n->stream);
}

static ValueId image(Network *n, uint32_t deep_steps) {
  static const uint8_t side_counts[] = {1, 2, 2, 2, 3};
  Model *model = &n->model;
  const Shape *shape = model_shape(model, n->stream);
  if (shape->rank < 4 || n->deep_steps >= MOST_DEEP_STEPS || shape_cells(shape) > 200)
    start_stream(n, model_image(model, n->elem, side_counts[gen_below(model->g, 5)]));
  n->deep_steps += deep_steps;
  return n->stream;
}

static ValueId convolution(Network *n) {
  return model_convolution(&n->model, image(n, 2));
}

static ValueId resize(Network *n) {
  return model_resize(&n->model, image(n, 1));
}

static ValueId lookup(Network *n) {
  return model_lookup(&n->model, n->stream);
}

static ValueId index_chain(Network *n) {
  return model_index_chain(&n->model, n->stream);
}

static ValueId update_view(Network *n) {
  return model_update_view(&n->model, n->stream);
}

static ValueId moves(Network *n) {
  return model_moves(&n->model, n->stream);
}

static ValueId pointwise(Network *n) {
  return model_pointwise(&n->model, n->stream);
}

// A summary of each row, which ends the stream or goes back into it.
static ValueId summary(Network *n) {
  Model *model = &n->model;
  Gen *g = model->g;
  ValueId x = n->stream;
  const Shape *shape = model_shape(model, x);
  uint32_t axis = gen_one_in(g, 2) ? shape->rank - 1 : gen_below(g, shape->rank);
  uint32_t length = shape->dims[axis];
  Attrs attrs = {.axis = axis};
  switch (gen_below(g, 5)) {
  case 0: // the variance
    x = model_binary(model, OP_SUB, x, model_mean(model, x, axis));
    x = model_op(model, OP_POW, (Values){2, {x, model_number(model, x, 2)}}, (Attrs){0});
    return shape->rank > 1 ? model_op(model, OP_MEAN, (Values){1, {x}}, attrs) : x;
  case 1: // the greatest few
    if (!gen_affords(g, 16 * (uint64_t)shape_cells(shape) * length))
      return 0;
    gen_charge(g, 16 * (uint64_t)shape_cells(shape) * length);
    x = model_op(model, OP_SORT, (Values){1, {x}}, attrs);
    x = model_op(model, OP_FLIP, (Values){1, {x}}, attrs);
    return model_slice(model, x, axis, 0, 1 + gen_below(g, length));
  case 2:
    attrs.combine = gen_one_in(g, 2) ? OP_MAX : OP_MIN;
    return shape->rank > 1 ? model_op(model, OP_REDUCE, (Values){1, {x}}, attrs) : 0;
  case 3:
    return model_op(model, OP_LOG_SOFTMAX, (Values){1, {x}}, attrs);
  default:
    return model_binary(model, OP_SUB, x, model_fold(model, OP_MAX, x, axis));
  }
}

static ValueId few_steps(Model *model, ValueId x) {
  x = model_pointwise(model, x);
  return gen_one_in(model->g, 2) ? model_pointwise(model, x) : x;
}

static ValueId branch(Network *n) {
  Model *model = &n->model;
  Gen *g = model->g;
  ValueId gate = model_input(model, n->elem, (Shape){1, {2}});
  gate = model_op(model, OP_REDUCE, (Values){1, {gate}}, (Attrs){.combine = OP_MAX});
  gate = model_with_number(model, OP_GT, gate, 1);
  if (!gate || !profile_has_op(n->given, OP_IF))
    return 0;
  OpId op = gen_open_if(g, gate);
  for (uint32_t arm = 0; arm < 2; arm++) {
    Scope scope = gen_enter_arm(g, op, arm);
    gen_leave(g, scope, &(Values){1, {gen_tame(g, few_steps(model, n->stream))}});
  }
  gen_close(g, op, &(Types){1, {value_type_id(g->m, n->stream)}});
  return ir_op(g->m, op)->results[0];
}

static ValueId loop(Network *n) {
  Model *model = &n->model;
  Gen *g = model->g;
  if (!profile_has_op(n->given, OP_WHILE) || !gen_allows(g, OP_LT, TYPE_SCALAR, ELEM_I32) ||
      !gen_allows(g, OP_ADD, TYPE_SCALAR, ELEM_I32))
    return 0;
  ValueId carried[] = {gen_small(g, ELEM_I32, 0), gen_tame(g, n->stream)};
  Types types = gen_types_of(g, carried, COUNT_OF(carried));
  OpId op = gen_op(g, &(OpSpec){OP_WHILE, carried, COUNT_OF(carried), .region_count = 2});
  for (uint32_t is_body = 0; is_body < 2; is_body++) {
    RegionId region = ir_op(g->m, op)->regions[is_body];
    Scope scope = gen_enter(g, region);
    Values next = gen_add_params(g, region, &types);
    ValueId operands[] = {next.at[0], gen_small(g, ELEM_I32, is_body ? 1 : gen_between(g, 0, 3))};
    ValueId counted = gen_hidden(g, is_body ? OP_ADD : OP_LT, 0, operands, 2, NULL, RANGE_ANY);
    next = is_body ? (Values){2, {counted, gen_tame(g, few_steps(model, next.at[1]))}}
                   : values_with(next, 0, counted);
    gen_leave(g, scope, &next);
  }
  gen_close(g, op, &types);
  gen_fact(g, ir_op(g->m, op)->results[0])->used = true;
  return ir_op(g->m, op)->results[1];
}

// The generator's usual rules, on the stream and on what came before it.
static ValueId any_rules(Network *n) {
  Gen *g = n->model.g;
  const Shape *shape = model_shape(&n->model, n->stream);
  if (shape_cells(shape) > MOST_CELLS_FOR_ANY_RULE)
    return 0;
  g->shapes[gen_below(g, COUNT_OF(g->shapes))] = *shape;
  gen_statements(g, gen_between(g, 1, 4));
  return 0;
}

// In-place updates of a copy of the stream, or of an argument such as a cache.
static ValueId writes(Network *n) {
  Gen *g = n->model.g;
  const Type *type = gen_type_of(g, n->stream);
  if (!gen_can_make(g, TYPE_BUFFER, type->elem) || type->cell_count > MOST_CELLS_FOR_ANY_RULE)
    return 0;
  TypeId id = type_shaped(&g->m->types, TYPE_BUFFER, type->elem, type->shape);
  ValueId buffer = gen_one_in(g, 2) ? gen_transfer(g, OP_TO_BUFFER, n->stream) : 0;
  buffer = buffer ? buffer : gen_receive(g, region_add_param(g->m, g->main_body, id));
  for (uint32_t left = gen_between(g, 1, 3); left; left--) {
    // A reading that must not see the write, and often the same one again, which must.
    Run reading = gen_start_run(g);
    if (gen_one_in(g, 2))
      gen_read_from(g, buffer);
    else
      model_arithmetic(&n->model, buffer);
    gen_end_run(g, &reading);
    gen_write_to(g, gen_one_in(g, 2) ? gen_view_of(g, buffer) : buffer);
    if (reading.size && gen_one_in(g, 2))
      gen_repeat_run(g, &reading);
    if (gen_one_in(g, 2))
      gen_statements(g, 1);
  }
  return gen_transfer(g, OP_TO_TENSOR, buffer);
}

static const struct {
  ValueId (*add)(Network *n); // gives the new stream, or 0 to keep it
  uint8_t weight;
  bool needs_floats;
} steps[] = {{block, 30, true},       {convolution, 7, true},  {resize, 8, true},
             {summary, 5, true},      {lookup, 7, true},       {moves, 14, false},
             {index_chain, 7, false}, {update_view, 6, false}, {pointwise, 20, false},
             {any_rules, 13, false},  {writes, 29, false},     {branch, 2, true},
             {loop, 1, false}};

static void add_step(Network *n) {
  Gen *g = n->model.g;
  uint32_t chosen = 0;
  for (uint32_t i = 0, total = 0; i < COUNT_OF(steps); i++)
    if ((elem_is_float(n->elem) || !steps[i].needs_floats) &&
        gen_below(g, total += steps[i].weight) < steps[i].weight)
      chosen = i;
  n->model = model_start(g);
  ValueId next = steps[chosen].add(n);
  n->stream = next ? next : n->stream;
  if (!n->stream || !model_shape(&n->model, n->stream)->rank || gen_one_in(g, 12))
    start_sequence(n);
}

static Elem draw_elem(Gen *g) {
  static const Elem likely[] = {ELEM_F32, ELEM_F32, ELEM_F32, ELEM_F32, ELEM_F32, ELEM_F32,
                                ELEM_F32, ELEM_F32, ELEM_F32, ELEM_F32, ELEM_F64, ELEM_F64,
                                ELEM_F16, ELEM_F16, ELEM_I32, ELEM_I64, ELEM_BF16};
  Elem elem = likely[gen_below(g, COUNT_OF(likely))];
  return gen_can_make(g, TYPE_TENSOR, elem) ? elem : ELEM_F32;
}

// What nothing has used, the latest first. A scalar leaves in a tensor.
static Values collect_results(Network *n) {
  Gen *g = n->model.g;
  Values results = {0};
  for (uint32_t i = g->pool.count; i-- > 0 && results.count < MOST_RESULTS;) {
    ValueId value = g->pool.at[i];
    const Fact *fact = gen_fact(g, value);
    if ((fact->used && !fact->watched) || !value_op(g->m, value) ||
        value_op_if(g->m, value, OP_CONST) ||
        (fact->kind == TYPE_BUFFER && !gen_has(g, FEATURE_BUFFER_RESULTS)))
      continue;
    values_add(&results, fact->kind == TYPE_SCALAR
                             ? model_reshape(&n->model, value, (Shape){1, {1}})
                             : value);
  }
  values_add(&results, results.count ? 0 : n->stream);
  return results;
}

void network_write_main(Gen *g, NetworkKind kind, const Profile *given, uint32_t size) {
  FuncId func = func_add(g->m, "main");
  g->main_body = ir_func(g->m, func)->body;
  Scope scope = gen_enter_body(g, g->main_body, 0, &(Types){0}, WORK).scope;
  Network n = {{g, 0}, given, .elem = draw_elem(g)};
  g->chances[CHANCE_CONST_INDEX] = 100;
  g->kind_weights[TYPE_SCALAR] = 1;
  for (uint32_t i = 1; i < COUNT_OF(g->elems); i++)
    g->elems[i] = n.elem;
  g->shapes[0] = g->shapes[1] = (Shape){2, {3, 4}};
  if (kind == NETWORK_LONG_AXIS) {
    n.stream = model_long_axis(&n.model, n.elem == ELEM_F64 ? ELEM_F64 : ELEM_F32);
  } else {
    start_sequence(&n);
    for (uint32_t tries = 0; g->emitted < size && gen_affords(g, WORK / 4) && tries < 4 * size;
         tries++)
      add_step(&n);
  }
  Values results = collect_results(&n);
  gen_leave(g, scope, &results);
  Types types = gen_types_of(g, results.at, results.count);
  func_set_results(g->m, func, types.at, types.count);
}
