// The nodes that have graphs, and those on sequences.
#include "harness/targets/onnx/read/reader.h"

// Unrolled, a trip may compute shapes from its number.
enum { UNROLLED_TRIPS = 16, MOST_TRIPS = 1 << 16 };

static bool is_constant(const OnnxReader *r, ValueId x) {
  return value_op_if(r->m, x, OP_CONST) && value_type(r->m, x)->cell_count == 1;
}

static void add_values(OnnxReader *r, IdVec *to, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(r->scratch, to, values[i]);
}

// Ends a region whose last values are of the types of `like`.
static void yield(OnnxReader *r, IdVec values, const ValueId *like, uint32_t count) {
  for (uint32_t i = 1; i <= count; i++)
    if (values.count < count ||
        value_type_id(r->m, values.at[values.count - i]) != value_type_id(r->m, like[count - i]))
      rd_refuse(r, "the shapes of its results depend on the values of an input");
  build_statement(&r->b, OP_YIELD, values.at, values.count);
}

static ValueId give_results(OnnxReader *r, OpId id, IdVec like) {
  r->results = (IdVec){0};
  for (uint32_t i = 0; i < like.count; i++)
    VEC_PUSH(r->scratch, &r->results, op_add_result(r->m, id, value_type_id(r->m, like.at[i])));
  r->b = builder_at_end(r->m, ir_op(r->m, id)->parent);
  return 0;
}

static ValueId branch(OnnxReader *r) {
  static const char *const arms[] = {"then_branch", "else_branch"};
  ValueId condition = rd_scalar(r, rd_input(r, 0));
  if (is_constant(r, condition)) {
    r->results = rd_subgraph(r, arms[!rd_numbers(r, condition).at[0]], (IdVec){0});
    return 0;
  }
  OpId id = build_op(&r->b, &(OpSpec){OP_IF, &condition, 1, .region_count = 2});
  IdVec values[2];
  for (uint32_t arm = 0; arm < 2; arm++) {
    r->b = builder_at_end(r->m, ir_op(r->m, id)->regions[arm]);
    values[arm] = rd_subgraph(r, arms[arm], (IdVec){0});
    yield(r, values[arm], values[0].at, values[0].count);
  }
  return give_results(r, id, values[0]);
}

// The state of a Loop is its trip's number, its condition and its carried values. Adds what the
// trip gives beyond those to `scanned`.
static IdVec take_trip(OnnxReader *r, IdVec state, IdVec *scanned) {
  IdVec given = rd_subgraph(r, "body", state), next = {0};
  if (!given.at || !state.at || given.count != 1 + rd_output_count(r) ||
      given.count + 1 < state.count)
    rd_refuse(r, "its body gives too few values");
  ValueId goes_on = rd_resize(r, OP_RESHAPE, given.at[0], rd_shape(r, state.at[1]));
  // The specification ignores the body's condition then, and ONNX Runtime obeys it.
  if (!rd_input(r, 1) && goes_on != state.at[1] &&
      !(is_constant(r, goes_on) && rd_numbers(r, goes_on).at[0]))
    rd_refuse(r, "it has no condition, but its body computes one");
  add_values(r, &next,
             (ValueId[]){RD_OP(r, OP_ADD, NULL, state.at[0], rd_number(r, ELEM_I64, 1)), goes_on},
             2);
  add_values(r, &next, given.at + 1, state.count - 2);
  for (uint32_t i = state.count - 1; i < given.count; i++)
    VEC_PUSH(r->scratch, &scanned[i + 1 - state.count], given.at[i]);
  return next;
}

static ValueId goes_on(OnnxReader *r, IdVec state) {
  ValueId limit = rd_input(r, 0);
  return rd_scalar(
      r, limit ? RD_OP(r, OP_AND, NULL, RD_OP(r, OP_LT, NULL, state.at[0], limit), state.at[1])
               : state.at[1]);
}

static IdVec enter(OnnxReader *r, OpId loop, uint32_t region, IdVec like) {
  r->b = builder_at_end(r->m, ir_op(r->m, loop)->regions[region]);
  IdVec params = {0};
  for (uint32_t i = 0; i < like.count; i++)
    VEC_PUSH(r->scratch, &params,
             region_add_param(r->m, r->b.region, value_type_id(r->m, like.at[i])));
  return params;
}

static IdVec remaining_trips(OnnxReader *r, IdVec state) {
  OpId id = build_op(&r->b, &(OpSpec){OP_WHILE, state.at, state.count, .region_count = 2});
  IdVec params = enter(r, id, 0, state), tested = {0};
  VEC_PUSH(r->scratch, &tested, goes_on(r, params));
  add_values(r, &tested, params.at, params.count);
  yield(r, tested, NULL, 0);
  yield(r, take_trip(r, enter(r, id, 1, state), NULL), state.at, state.count);
  give_results(r, id, state);
  return r->results;
}

static ValueId give_stacked(OnnxReader *r, IdVec state, IdVec *scanned) {
  Numbers axes = rd_numbers(r, rd_named(r, "scan_output_axes"));
  Numbers backward = rd_numbers(r, rd_named(r, "scan_output_directions"));
  r->results = (IdVec){0};
  add_values(r, &r->results, state.at, state.count);
  for (uint32_t i = 0; r->results.count < rd_output_count(r); i++) {
    if (!scanned[i].count)
      rd_refuse(r, "it has no trip, so the shape of what it scans is open");
    uint32_t axis =
        rd_axis(r, i < axes.count ? axes.at[i] : 0, rd_shape(r, scanned[i].at[0]).rank + 1);
    ValueId all = rd_stack(r, scanned[i], axis);
    VEC_PUSH(r->scratch, &r->results,
             i < backward.count && backward.at[i] ? RD_OP(r, OP_FLIP, RD_AXIS(axis), all) : all);
  }
  return 0;
}

static ValueId loop(OnnxReader *r) {
  IdVec state = {0}, carried = rd_inputs(r, 2),
        *scanned = ARENA_ZEROED(r->scratch, IdVec, rd_output_count(r));
  ValueId condition = rd_input(r, 1) ? rd_input(r, 1) : rd_number(r, ELEM_BOOL, 1);
  add_values(r, &state, (ValueId[]){rd_number(r, ELEM_I64, 0), condition}, 2);
  add_values(r, &state, carried.at, carried.count);
  bool scans = rd_output_count(r) > carried.count, grows = scans;
  for (uint32_t i = 0; i < carried.count; i++)
    grows |= value_type(r->m, carried.at[i])->kind == TYPE_TUPLE;
  ValueId test = goes_on(r, state);
  for (uint32_t trip = 0; is_constant(r, test) && rd_numbers(r, test).at[0] &&
                          trip < (grows ? MOST_TRIPS : UNROLLED_TRIPS);
       trip++)
    test = goes_on(r, state = take_trip(r, state, scanned));
  bool is_done = is_constant(r, test) && !rd_numbers(r, test).at[0];
  if (!is_done && scans)
    rd_refuse(r, "the length of what it scans depends on the values of an input, or is above %d",
              MOST_TRIPS);
  state = is_done ? state : remaining_trips(r, state);
  return give_stacked(r, (IdVec){state.at + 2, carried.count, 0}, scanned);
}

static ValueId scan(OnnxReader *r) {
  IdVec inputs = rd_inputs(r, 0), *scanned = ARENA_ZEROED(r->scratch, IdVec, rd_output_count(r));
  Numbers axes = rd_numbers(r, rd_named(r, "scan_input_axes"));
  Numbers backward = rd_numbers(r, rd_named(r, "scan_input_directions"));
  int64_t count = rd_integer(r, "num_scan_inputs", 0);
  if (rd_version(r) < 9 || count < 1 || count > inputs.count ||
      inputs.count - count > (int64_t)rd_output_count(r))
    rd_refuse(r, "it is older than opset 9, or its counts do not fit");
  IdVec state = {inputs.at, inputs.count - (uint32_t)count, 0};
  for (uint32_t trip = 0, length = 1; trip < length; trip++) {
    IdVec arguments = {0};
    add_values(r, &arguments, state.at, state.count);
    for (uint32_t i = 0; i < count; i++) {
      ValueId x = inputs.at[state.count + i];
      uint32_t axis = rd_axis(r, i < axes.count ? axes.at[i] : 0, rd_shape(r, x).rank);
      if (i && length != rd_shape(r, x).dims[axis])
        rd_refuse(r, "its inputs differ in length");
      length = rd_shape(r, x).dims[axis];
      bool is_backward = i < backward.count && backward.at[i];
      VEC_PUSH(r->scratch, &arguments, rd_pick(r, x, axis, is_backward ? length - 1 - trip : trip));
    }
    IdVec given = rd_subgraph(r, "body", arguments);
    if (given.count != rd_output_count(r))
      rd_refuse(r, "its body gives another number of values");
    state.at = given.at;
    for (uint32_t i = state.count; i < given.count; i++)
      VEC_PUSH(r->scratch, &scanned[i - state.count], given.at[i]);
  }
  return give_stacked(r, state, scanned);
}

static IdVec items_of(OnnxReader *r, ValueId sequence) {
  const Op *tuple = value_op_if(r->m, sequence, OP_TUPLE);
  IdVec items = {0};
  for (uint32_t i = 0; i < value_type(r->m, sequence)->member_count; i++)
    VEC_PUSH(r->scratch, &items,
             tuple ? tuple->operands[i] : RD_OP(r, OP_PROJECT, &(Attrs){.index = i}, sequence));
  return items;
}

static ValueId new_sequence(OnnxReader *r) {
  IdVec items = rd_inputs(r, 0);
  return rd_make(r, OP_TUPLE, 0, items.at, items.count, NULL);
}

static ValueId changed_sequence(OnnxReader *r) {
  IdVec items = items_of(r, rd_input(r, 0)), changed = {0};
  bool erases = rd_op_is(r, "SequenceErase");
  int64_t at = rd_integer(r, "position", (int64_t)items.count - erases);
  at += at < 0 ? items.count : 0;
  if (at < 0 || at > (int64_t)items.count - erases)
    rd_refuse(r, "its position is out of range");
  for (uint32_t i = 0; i <= items.count; i++) {
    if (i == at && !erases)
      VEC_PUSH(r->scratch, &changed, rd_input(r, 1));
    if (i < items.count && !(i == at && erases))
      VEC_PUSH(r->scratch, &changed, items.at[i]);
  }
  return rd_make(r, OP_TUPLE, 0, changed.at, changed.count, NULL);
}

static ValueId of_sequence(OnnxReader *r) {
  IdVec items = items_of(r, rd_input(r, 0));
  ValueId length = rd_number(r, ELEM_I64, items.count);
  if (rd_op_is(r, "SequenceLength"))
    return length;
  if (!items.count)
    rd_refuse(r, "its sequence is empty");
  if (rd_op_is(r, "ConcatFromSequence")) {
    bool stacks = rd_integer(r, "new_axis", 0);
    uint32_t axis = rd_axis(r, rd_integer(r, "axis", 0), rd_shape(r, items.at[0]).rank + stacks);
    return stacks ? rd_stack(r, items, axis)
                  : rd_make(r, OP_CONCAT, 0, items.at, items.count, RD_AXIS(axis));
  }
  ValueId at = rd_resize(r, OP_RESHAPE, rd_input(r, 1), (Shape){0});
  if (is_constant(r, at))
    return items.at[rd_axis(r, rd_numbers(r, at).at[0], items.count)];
  return RD_OP(r, OP_GATHER, NULL, rd_stack(r, items, 0), rd_indices(r, at, length));
}

const NodeRule rd_control_rules[] = {
    {" If ", branch},
    {" Loop ", loop},
    {" Scan ", scan},
    {" SequenceConstruct SequenceEmpty ", new_sequence},
    {" SequenceInsert SequenceErase ", changed_sequence},
    {" SequenceLength SequenceAt ConcatFromSequence ", of_sequence},
    {0},
};
