#include "oracle/step.h"

#include "oracle/run.h"

Datum *oracle_step(StepState *state, const Step *step) {
  static const Type no_type;
  Arena *arena = state->arena;
  uint32_t count = step->operand_count;
  Run run = {.arena = arena,
             .outcome = &state->outcome,
             .fuel = UINT64_MAX,
             .stream = state->stream,
             .list_capacities = state->list_capacities};
  Slot *frame = ARENA_ARRAY(arena, Slot, count + 1);
  Instruction *in = arena_zalloc(arena, sizeof *in + (count + 1) * sizeof(Operand));
  *in = (Instruction){
      .kind = step->kind, .result = count, .operand_count = count, .fuel = 1, .attrs = step->attrs};
  for (uint32_t i = 0; i < count; i++) {
    Datum *operand = step->operands[i];
    frame[i] = run_unbox(operand);
    in->operands[i] = (Operand){i, operand->kind == TYPE_SCALAR ? operand->elem : ELEM_NONE};
  }
  oracle_prepare_plain(arena, in, step->result_type ? step->result_type : &no_type);

  bool goes_on = true;
  if (in->action == ACTION_CONSTANT)
    frame[count] = (Slot){.cell = in->constant};
  else
    goes_on = (in->action == ACTION_DATA ? oracle_run_data : oracle_run_cells)(&run, in, frame);
  state->outcome.fuel_used += in->fuel + (UINT64_MAX - run.fuel);
  state->stream = run.stream;
  state->list_capacities = run.list_capacities;
  const Type *type = step->result_type;
  if (!goes_on || !type)
    return NULL;
  return run_box(&run, frame[count], type->kind == TYPE_SCALAR ? type->elem : ELEM_NONE);
}
