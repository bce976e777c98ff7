// A tensor that is still read after an update has made a new version of it. A compiler that updates
// in place, or keeps a part of a tensor at hand, must see which version each op means.
#include "harness/gen/rules.h"

// The tensor that the rule gave, or else its subject.
static ValueId apply_to(Gen *g, OpKind kind, ValueId tensor) {
  uint32_t before = g->pool.count;
  g->focus = tensor;
  gen_rule(g, kind);
  bool made = g->pool.count > before && gen_type_of(g, VEC_LAST(&g->pool))->kind == TYPE_TENSOR;
  return made ? VEC_LAST(&g->pool) : tensor;
}

// A value that may come to share the tensor's memory.
static ValueId second_name(Gen *g, ValueId tensor) {
  static const OpKind ways[] = {OP_EXTRACT_SLICE, OP_RESHAPE, OP_SELECT};
  return gen_one_in(g, 3) ? apply_to(g, ways[gen_below(g, COUNT_OF(ways))], tensor)
                          : gen_detour(g, tensor);
}

static ValueId update(Gen *g, ValueId tensor) {
  static const OpKind ways[] = {OP_INSERT, OP_INSERT, OP_INSERT_SLICE, OP_ADD};
  ValueId updated = apply_to(g, ways[gen_below(g, COUNT_OF(ways))], tensor);
  return value_type_id(g->m, updated) == value_type_id(g->m, tensor) ? updated : tensor;
}

// Each round updates the tensor from outside afresh, or the carried one beside a read of that.
static void update_in_loop(Gen *g, ValueId tensor) {
  Values carried = {1, {gen_tame(g, gen_one_in(g, 2) ? tensor : gen_other(g, tensor))}};
  if (gen_one_in(g, 3))
    values_add(&carried, gen_tame(g, tensor));
  Loop loop;
  if (!gen_open_for(g, &loop, &carried, 4, 0))
    return;
  ValueId subject = gen_one_in(g, 2) ? tensor : loop.params.at[0];
  if (gen_one_in(g, 2))
    apply_to(g, OP_EXTRACT, tensor);
  update(g, gen_one_in(g, 3) ? second_name(g, subject) : subject);
  Values next = gen_permuted(g, &loop.types, &loop.params);
  gen_results_for(g, loop.scope, &loop.types, &next);
  gen_close_for(g, &loop, &next);
}

void gen_old_version_rule(Gen *g, OpKind kind) {
  ValueId tensor = gen_subject(g, kind, KINDS_TENSOR);
  if (!tensor)
    return;
  // A constant or an argument would be copied in any case.
  if (!value_op(g->m, tensor) || value_op_if(g->m, tensor, OP_CONST))
    tensor = gen_one_in(g, 4) ? tensor : update(g, tensor);
  ValueId names[] = {tensor, second_name(g, tensor)};
  if (gen_one_in(g, 3))
    names[0] = second_name(g, gen_one_in(g, 2) ? tensor : names[1]);
  bool swapped = gen_one_in(g, 3);
  if (gen_one_in(g, 3))
    update_in_loop(g, names[!swapped]);
  else
    update(g, names[!swapped]);
  gen_fact(g, names[swapped])->used = false;
  gen_fact(g, names[swapped])->watched = true;
}

enum { PLACE_COUNT = 2 };

// Blocks of one tensor that may be the same, overlap or lie apart.
typedef struct Places {
  Values offsets[PLACE_COUNT];
  TypeId block;
} Places;

static ValueId read_block(Gen *g, const Places *places, uint32_t place, ValueId tensor) {
  Values operands = values_with(places->offsets[place], 0, tensor);
  return gen_rearrange(g, OP_EXTRACT_SLICE, places->block, operands.at, operands.count, NULL);
}

static ValueId write_block(Gen *g, const Places *places, uint32_t place, ValueId tensor,
                           ValueId block) {
  Values operands = values_with(places->offsets[place], 0, tensor);
  operands = values_with(operands, 1, block);
  return gen_put(g, OP_INSERT_SLICE, &operands);
}

// Reads and writes blocks in any order, and gives the last version. A second carried value takes in
// the blocks that are only read.
static ValueId revise_in_loop(Gen *g, const Places *places, ValueId tensor, bool may_nest) {
  Values carried = {1, {gen_tame(g, tensor)}};
  values_add(&carried,
             gen_tame_value(g, gen_one_in(g, 4) ? value_type_id(g->m, tensor) : places->block));
  ValueId other = gen_value(g, places->block), block = gen_value(g, places->block);
  Loop loop;
  if (!gen_open_for(g, &loop, &carried, 8, 0))
    return tensor;
  ValueId first = loop.params.at[0], last = first;
  uint32_t place = 0;
  bool reads = gen_one_in(g, 2);
  for (uint32_t steps = gen_between(g, 2, 5); steps; steps--) {
    place = (place + gen_one_in(g, 3)) % PLACE_COUNT;
    if (may_nest && gen_one_in(g, 8))
      last = revise_in_loop(g, places, last, false);
    else if (reads)
      block = read_block(g, places, place, gen_one_in(g, 4) ? first : last);
    else
      last = write_block(g, places, place, last, gen_step(g, block, other));
    reads ^= !gen_one_in(g, 6);
  }
  Values next = {0};
  bool moves = loop.types.at[1] == loop.types.at[0] && gen_one_in(g, 4);
  next.at[moves] = gen_tame(g, last);
  gen_fact(g, next.at[moves])->used = true;
  gen_results_for(g, loop.scope, &loop.types, &next);
  gen_close_for(g, &loop, &next);
  return ir_op(g->m, loop.op)->results[0];
}

void gen_block_loop_rule(Gen *g, OpKind kind) {
  ValueId tensor = gen_subject(g, kind, KINDS_TENSOR);
  if (!gen_allows_on(g, OP_EXTRACT_SLICE, tensor))
    return;
  const Shape *whole = &gen_type_of(g, tensor)->shape;
  Shape block = gen_block_shape(g, *whole);
  uint32_t axis = gen_below(g, block.rank), half = whole->dims[axis] / 2;
  bool are_apart = half && !gen_one_in(g, 3);
  block.dims[axis] = are_apart ? min_u64(block.dims[axis], half) : block.dims[axis];
  Places places = {.block = gen_reshaped(g, value_type_id(g->m, tensor), block)};
  for (uint32_t place = 0; place < PLACE_COUNT; place++) {
    if (!gen_add_offsets(g, &places.offsets[place], whole, &block))
      return;
    if (are_apart)
      places.offsets[place].at[axis] = gen_small(g, g->index, (int32_t)(place * half));
  }
  revise_in_loop(g, &places, tensor, true);
}

static bool is_version_of(const Module *m, ValueId tensor, ValueId old) {
  while (value_op_if(m, tensor, OP_INSERT) || value_op_if(m, tensor, OP_INSERT_SLICE))
    tensor = ir_op(m, value_op(m, tensor))->operands[0];
  return tensor == old;
}

// All are copied before any is overwritten, since one may be another's old version.
void gen_carry_in_place(Gen *g, const Values *carried, Values *next) {
  Values copies = {0};
  for (uint32_t i = 0; i < next->count; i++) {
    ValueId tensor = next->at[i];
    if (gen_type_of(g, tensor)->kind == TYPE_TENSOR && gen_allows_on(g, OP_INSERT_SLICE, tensor) &&
        gen_can_make(g, TYPE_SCALAR, g->index) && !is_version_of(g->m, tensor, carried->at[i]))
      copies.at[i] = gen_allows_on(g, OP_COPY, tensor)
                         ? gen_rearrange(g, OP_COPY, 0, &tensor, 1, NULL)
                         : tensor;
  }
  for (uint32_t i = 0; i < next->count; i++) {
    if (!copies.at[i])
      continue;
    Values operands = {2, {carried->at[i], copies.at[i]}};
    for (uint32_t axis = 0; axis < gen_type_of(g, copies.at[i])->shape.rank; axis++)
      values_add(&operands, gen_small(g, g->index, 0));
    next->at[i] = gen_put(g, OP_INSERT_SLICE, &operands);
  }
}
