// The scf dialect, and cf.assert.
#include "harness/targets/mlir/read/reader.h"

static IdVec read_arm(Reader *r, OpId op, uint32_t arm, uint32_t region, IdVec like) {
  IdVec params = emit_enter(r, op, arm, like);
  IdVec yielded = mlir_read_region(r, mlir_region(r, region), params);
  emit_leave(r, op, yielded);
  return yielded;
}

// The arms of TOSA's may state more of the results' sizes.
void mlir_read_if(Reader *r, ValueId condition, IdVec arguments) {
  OpId branch = emit_open(r, OP_IF, IDS(condition), 2);
  IdVec yielded = {0};
  for (uint32_t arm = 0; arm < 2; arm++) {
    emit_enter(r, branch, arm, NO_IDS);
    yielded = mlir_read_region(r, mlir_region(r, arm), arguments);
    mlir_give_all(r, yielded);
    for (uint32_t i = 0; i < yielded.count; i++)
      yielded.at[i] = r->op->results.at[i]->id;
    emit_leave(r, branch, yielded);
  }
  mlir_give_all(r, emit_results(r, branch, yielded));
}

static void read_if(Reader *r) {
  mlir_read_if(r, mlir_operand(r, 0), NO_IDS);
}

// MLIR's first region is the default, which is our last arm.
static void read_switch(Reader *r) {
  Numbers cases = mlir_numbers(r, "cases", 0);
  ValueId index = mlir_operand(r, 0), arm = index;
  bool counts_up = true;
  for (uint32_t i = 0; i < cases.count; i++)
    counts_up &= cases.at[i] == i;
  for (uint32_t i = 0; i < cases.count && !counts_up; i++)
    arm = EMIT(r, OP_SELECT, EMIT(r, OP_EQ, index, emit_index(r, cases.at[i])), emit_index(r, i),
               i ? arm : emit_index(r, cases.count));
  OpId choice = emit_open(r, OP_SWITCH, IDS(arm), cases.count + 1);
  for (uint32_t i = 0; i < cases.count; i++)
    read_arm(r, choice, i, i + 1, NO_IDS);
  mlir_give_all(r, emit_results(r, choice, read_arm(r, choice, cases.count, 0, NO_IDS)));
}

// Stack memory ends with each trip of a loop, though the lowerings let it live on.
IdVec mlir_read_loop_body(Reader *r, const LoopNest *nest) {
  IdVec counters = {(ValueId *)nest->counters, nest->count, 0};
  bool is_scope =
      r->is_source && nest->carried.count && mlir_word_contains(r->op->text, "\"memref.alloca\"");
  OpId scope = is_scope ? emit_open(r, OP_SCOPE, NO_IDS, 1) : 0;
  if (scope)
    emit_enter(r, scope, 0, NO_IDS);
  IdVec yielded = mlir_read_region(r, mlir_region(r, 0), ids_joined(r, counters, nest->carried));
  if (scope)
    emit_leave(r, scope, yielded);
  return scope ? emit_results(r, scope, yielded) : yielded;
}

// The counter's value after the last trip must fit its type. Our loop would just end; in a source,
// the oracle notes that by itself.
static void assume_next_counter_fits(Reader *r, ValueId counter, ValueId upper, ValueId step) {
  Elem elem = elem_of(r, counter);
  int64_t greatest = INT64_MAX >> (64 - elem_bits(elem)), limit, stride;
  if (r->is_source ||
      (is_known_index(r, step, &stride) &&
       (stride <= 1 || (is_known_index(r, upper, &limit) && limit <= greatest - stride))))
    return;
  ValueId last = emit_difference(r, emit_integer(r, elem, greatest), step);
  emit_assume(r, EMIT(r, OP_LE, counter, last), HAZARD_INDEX_LOOP_OVERFLOW);
}

static void read_for(Reader *r) {
  IdVec bounds = mlir_operands(r, 0, 3);
  if (mlir_has(r, "unsignedCmp") || !elem_is_int(elem_of(r, bounds.at[0])))
    mlir_refuse(r, " with these bounds");
  LoopNest nest = {.carried = mlir_operands_from(r, 3)};
  emit_loop(r, &nest, bounds.at[0], bounds.at[1], bounds.at[2], 0);
  assume_next_counter_fits(r, nest.counters[0], bounds.at[1], bounds.at[2]);
  mlir_give_all(r, emit_end_loops(r, &nest, mlir_read_loop_body(r, &nest)));
}

static void open_parallel(Reader *r, LoopNest *nest, IdVec lowers, IdVec uppers, IdVec steps) {
  if (uppers.count != lowers.count || steps.count != lowers.count || !mlir_first_op_in(r->op))
    mlir_refuse_form(r);
  for (uint32_t i = 0; i < lowers.count; i++)
    emit_loop(r, nest, lowers.at[i], uppers.at[i], steps.at[i], FLAG_PARALLEL);
}

static void read_parallel(Reader *r) {
  LoopNest nest = {.carried = mlir_segment(r, 3)};
  open_parallel(r, &nest, mlir_segment(r, 0), mlir_segment(r, 1), mlir_segment(r, 2));
  IdVec values = mlir_read_loop_body(r, &nest);
  const MlirOp *reduce = mlir_region(r, 0)->blocks.at[0]->last;
  if (values.count != reduce->regions.count || values.count != nest.carried.count)
    mlir_refuse(r, " with this reduction");
  for (uint32_t i = 0; i < values.count; i++) {
    IdVec result =
        mlir_read_region(r, reduce->regions.at[i], IDS(nest.carried.at[i], values.at[i]));
    values.at[i] = ids_part(r, result, 0, 1).at[0];
  }
  mlir_give_all(r, emit_end_loops(r, &nest, values));
}

// Each thread sees the shared tensors as they were. The terminator's ops write to buffers that
// stand for them, so that writes which conflict are a race.
static void read_forall(Reader *r) {
  uint32_t next = 0;
  IdVec lowers = mlir_mixed_list(r, "staticLowerBound", &next);
  IdVec uppers = mlir_mixed_list(r, "staticUpperBound", &next);
  IdVec steps = mlir_mixed_list(r, "staticStep", &next);
  IdVec shared = mlir_operands_from(r, next), buffers = ids_repeated(r, 0, shared.count);
  for (uint32_t i = 0; i < shared.count; i++)
    buffers.at[i] = EMIT(r, OP_TO_BUFFER, shared.at[i]);
  LoopNest nest = {0};
  open_parallel(r, &nest, lowers, uppers, steps);
  const MlirBlock *body = mlir_region(r, 0)->blocks.at[0];
  mlir_read_region(r, body->region, ids_joined(r, (IdVec){nest.counters, nest.count, 0}, shared));
  for (const MlirOp *op = mlir_first_op_in(body->last); op; op = op->next) {
    MlirValue *target = op->operands.count > 1 ? op->operands.at[1] : NULL;
    uint32_t i = nest.count;
    while (i < body->arguments.count && body->arguments.at[i] != target)
      i++;
    if (!target || i >= body->arguments.count || !word_is(op->name, "tensor.parallel_insert_slice"))
      mlir_refuse(r, " with this terminator");
    // Only this operand changes, since the block to write may be the shared tensor too.
    MlirValue stand_in = {target->type, .id = buffers.at[i - nest.count]};
    MlirOp copy = *op;
    copy.operands.at = arena_copy(r->arena, op->operands.at, op->operands.count * sizeof target);
    copy.operands.at[1] = &stand_in;
    mlir_read_ops(r, &copy, copy.next);
  }
  emit_end_loops(r, &nest, NO_IDS);
  for (uint32_t i = 0; i < shared.count; i++)
    shared.at[i] = EMIT(r, OP_TO_TENSOR, buffers.at[i]);
  mlir_give_all(r, shared);
}

static void read_while(Reader *r) {
  IdVec initial = mlir_operands_from(r, 0);
  OpId loop = emit_open(r, OP_WHILE, initial, 2);
  IdVec tested = read_arm(r, loop, 0, 0, initial);
  IdVec forwarded = ids_part(r, tested, 1, tested.count - 1);
  read_arm(r, loop, 1, 1, forwarded);
  mlir_give_all(r, emit_results(r, loop, forwarded));
}

static void read_execute_region(Reader *r) {
  mlir_give_all(r, mlir_read_region(r, mlir_region(r, 0), NO_IDS));
}

static void read_alloca_scope(Reader *r) {
  OpId scope = emit_open(r, OP_SCOPE, NO_IDS, 1);
  mlir_give_all(r, emit_results(r, scope, read_arm(r, scope, 0, 0, NO_IDS)));
}

static void read_assert(Reader *r) {
  EMIT(r, OP_ASSERT, mlir_operand(r, 0));
}

const KnownOp mlir_scf_ops[] = {
    {"scf.if", read_if, 0},
    {"scf.index_switch", read_switch, 0},
    {"scf.for", read_for, 0},
    {"scf.parallel", read_parallel, 0},
    {"scf.forall", read_forall, 0},
    {"scf.while", read_while, 0},
    {"scf.execute_region", read_execute_region, 0},
    {"memref.alloca_scope", read_alloca_scope, 0},
    {"cf.assert", read_assert, 0},
    {0},
};
