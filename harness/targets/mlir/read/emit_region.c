// Branches and loops.
#include "harness/targets/mlir/read/reader.h"

OpId emit_open(Reader *r, OpKind kind, IdVec operands, uint32_t region_count) {
  return build_op(&r->b,
                  &(OpSpec){kind, operands.at, operands.count, .region_count = region_count});
}

IdVec emit_enter(Reader *r, OpId op, uint32_t region, IdVec like) {
  r->b = builder_at_end(r->m, ir_op(r->m, op)->regions[region]);
  IdVec params = ids_repeated(r, 0, like.count);
  for (uint32_t i = 0; i < like.count; i++)
    params.at[i] = region_add_param(r->m, r->b.region, value_type_id(r->m, like.at[i]));
  return params;
}

void emit_leave(Reader *r, OpId op, IdVec yielded) {
  build_statement(&r->b, OP_YIELD, yielded.at, yielded.count);
  r->b = builder_after(r->m, op);
}

IdVec emit_results(Reader *r, OpId op, IdVec like) {
  IdVec results = ids_repeated(r, 0, like.count);
  for (uint32_t i = 0; i < like.count; i++)
    results.at[i] = op_add_result(r->m, op, value_type_id(r->m, like.at[i]));
  return results;
}

OpId emit_when(Reader *r, ValueId condition) {
  OpId branch = condition ? emit_open(r, OP_IF, IDS(condition), 2) : 0;
  if (branch)
    emit_enter(r, branch, 0, NO_IDS);
  return branch;
}

IdVec emit_end_when(Reader *r, OpId branch, IdVec values, IdVec otherwise) {
  if (!branch)
    return ids_joined(r, values, NO_IDS);
  emit_leave(r, branch, values);
  emit_enter(r, branch, 1, NO_IDS);
  emit_leave(r, branch, otherwise);
  return emit_results(r, branch, values);
}

void emit_loop(Reader *r, LoopNest *nest, ValueId lower, ValueId upper, ValueId step, Flags flags) {
  if (nest->count == MOST_LOOPS)
    mlir_refuse(r, " with so many loops");
  IdVec operands = ids_joined(r, IDS(lower, upper, step), nest->carried);
  OpId loop = build_op(&r->b, &(OpSpec){OP_FOR, operands.at, operands.count, .region_count = 1,
                                        .attrs.flags = flags});
  nest->counters[nest->count] =
      region_add_param(r->m, ir_op(r->m, loop)->regions[0], value_type_id(r->m, lower));
  nest->carried = emit_enter(r, loop, 0, nest->carried);
  nest->loops[nest->count++] = loop;
}

IdVec emit_loops_over(Reader *r, LoopNest *nest, IdVec sizes) {
  for (uint32_t i = 0; i < sizes.count; i++)
    emit_loop(r, nest, emit_index(r, 0), sizes.at[i], emit_index(r, 1), 0);
  return ids_joined(r, (IdVec){nest->counters, nest->count, 0}, NO_IDS);
}

IdVec emit_end_loops(Reader *r, LoopNest *nest, IdVec carried) {
  carried = ids_joined(r, carried, NO_IDS);
  while (nest->count) {
    OpId loop = nest->loops[--nest->count];
    emit_leave(r, loop, carried);
    carried = emit_results(r, loop, carried);
  }
  return carried;
}

void emit_table(Reader *r, Table *table, Elem elem, IdVec sizes, uint32_t inner_rank) {
  *table = (Table){0};
  table->buffer =
      emit_sized(r, OP_ALLOC, TYPE_BUFFER, elem, IDS(emit_integer(r, elem, 0)), sizes, NULL);
  table->at = emit_loops_over(r, &table->nest, ids_part(r, sizes, 0, sizes.count - inner_rank));
}

ValueId emit_end_table(Reader *r, Table *table, ValueId element) {
  emit_store(r, table->buffer, element, (IdVec){table->nest.counters, table->nest.count, 0});
  emit_end_loops(r, &table->nest, NO_IDS);
  return EMIT(r, OP_TO_TENSOR, table->buffer);
}
