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

// The unary, binary and comparing ops have no entry.
static WorkFunction *const functions[OP_KIND_COUNT] = {
    [OP_SELECT] = work_select,
    [OP_CONVERT] = work_convert,
    [OP_UCONVERT] = work_convert,
    [OP_BITCAST] = work_convert,
    [OP_FMA] = work_fma,
    [OP_MATMUL] = work_matmul,
    [OP_REDUCE] = work_reduce,
    [OP_ALL_REDUCE] = work_reduce,
    [OP_TRANSPOSE] = work_transpose,
    [OP_RESHAPE] = work_copy,
    [OP_COPY] = work_copy,
    [OP_TO_TENSOR] = work_copy,
    [OP_TO_BUFFER] = work_copy,
    [OP_BROADCAST] = work_broadcast,
    [OP_ALLOC] = work_broadcast,
    [OP_CONCAT] = work_concat,
    [OP_CONCAT_LIST] = work_concat_list,
    [OP_INSERT] = work_insert,
    [OP_INSERT_SLICE] = work_insert,
    [OP_EXTRACT_SLICE] = work_extract_slice,
    [OP_FROM_ELEMENTS] = work_from_elements,
    [OP_POISON] = work_poison,
    [OP_DIM] = work_dim,
    [OP_STRIDE] = work_stride,
    [OP_CAST] = work_cast,
    [OP_EXTRACT] = work_load,
    [OP_LOAD] = work_load,
    [OP_STORE] = work_store,
    [OP_VIEW_SLICE] = work_view_slice,
    [OP_VIEW_INDEX] = work_view_index,
    [OP_VIEW_TRANSPOSE] = work_view_transpose,
    [OP_VIEW_RESHAPE] = work_view_reshape,
    [OP_INPLACE] = work_write_all,
    [OP_FILL] = work_write_all,
    [OP_COPY_INTO] = work_write_all,
    [OP_MALLOC] = work_reserve,
    [OP_ALLOCA] = work_reserve,
    [OP_GLOBAL] = work_global,
    [OP_FREE] = work_free,
    [OP_PROTECT] = work_protect,
    [OP_ADDRESS] = work_address,
    [OP_ORIGIN] = work_address,
    [OP_VIEW_AT] = work_view_at,
    [OP_LOAD_AT] = work_access_at,
    [OP_STORE_AT] = work_access_at,
    [OP_PRINT] = print,
    [OP_RAND] = draw,
};

bool oracle_run_cells(Run *run, const Instruction *in, Slot *frame) {
  Work w = {run, in, frame, in->type, in->operand_count};
  Type resolved;
  if (UNLIKELY(in->is_dynamic))
    work_resolve_sizes(&w, &resolved);
  (functions[in->kind] ? functions[in->kind] : work_arithmetic)(&w);
  return run->outcome->end == END_RETURNED;
}
