// The ops on scalars, tensors and buffers: the way to each, and the two that add to the trace.
#include "oracle/work.h"
#include "src/support/rng.h"

static void record(const Work *w, bool is_draw, Slot slot, Elem scalar) {
  VEC_PUSH(w->run->arena, &w->run->outcome->trace,
           (TraceEntry){.is_draw = is_draw, .value = run_box(w->run, slot, scalar)});
  run_effect(w->run, w->in);
}

static void print(const Work *w) {
  Slot slot = *work_operand(w, 0);
  if (!w->in->operands[0].scalar)
    slot.datum = array_snapshot(w->run, w->in, slot.datum);
  record(w, false, slot, w->in->operands[0].scalar);
}

static void draw(const Work *w) {
  const Type *type = w->type;
  Row result = work_result(w);
  Rng stream = {w->run->stream};
  for (uint32_t i = 0; i < type->cell_count; i++) {
    uint64_t bits = rng_next(&stream);
    uint64_t cell = elem_is_float(type->elem) ? float_cell(type->elem, (double)(bits >> 56) / 256)
                                              : oracle_bitcast(type->elem, bits);
    row_set(result, i, (Slot){.cell = cell});
  }
  w->run->stream = stream.state;
  record(w, true, w->frame[w->in->result], type->kind == TYPE_SCALAR ? type->elem : ELEM_NONE);
}

bool oracle_run_cells(Run *run, const Instruction *in, Slot *frame) {
  Work w = {run, in, frame, in->type, in->operand_count};
  Type resolved;
  if (UNLIKELY(in->is_dynamic))
    work_resolve_sizes(&w, &resolved);
  if (op_table[in->kind].family == FAMILY_ELEMENTWISE)
    work_elementwise(&w);
  else if (in->kind == OP_MATMUL)
    work_matmul(&w);
  else if (in->kind == OP_REDUCE || in->kind == OP_ALL_REDUCE)
    work_reduce(&w);
  else if (in->kind == OP_PRINT)
    print(&w);
  else if (in->kind == OP_RAND)
    draw(&w);
  else if (kind_has(in->kind, TRAIT_MEMORY))
    work_on_memory(&w);
  else
    return work_move(&w);
  return true;
}
