// Batches: their start and end, and their memory.
//
// A batch that outgrows its memory is given up, and its unfinished lanes start again in smaller
// batches. Only a lane that is alone can run out, so no outcome depends on the other inputs.
#include "src/vm/convey.h"
#include "src/vm/schedule.h"

enum {
  SHARED_BYTES = 128 << 20, // the limit for a batch of several lanes
  COLUMN_BYTES = 32 << 20,  // what one value of each variable may take, over all lanes
  SPLIT_FACTOR = 8,
  STRESSED_COLLECTIONS = 40,
  FIRST_STACK_DEPTH = 32,
  LEAST_GARBAGE = 512 << 10, // the bytes that are allocated between two collections
};

// Rows a multiple of 4 KiB apart would all fall in the same sets of the cache.
static uint32_t padded(uint32_t lanes) {
  return lanes < 64 ? lanes : lanes + 8;
}

void vm_grow_stack(Machine *vm, Stack *stack) {
  size_t capacity = stack->capacity ? 2 * (size_t)stack->capacity : FIRST_STACK_DEPTH * vm->row;
  uint64_t *cells = ARENA_ARRAY(vm->scratch, uint64_t, capacity);
  if (stack->capacity)
    memcpy(cells, stack->cells, stack->capacity * sizeof *cells);
  stack->cells = cells;
  stack->capacity = (uint32_t)capacity;
}

static void export_trace(Machine *vm, const LaneState *lane, Outcome *outcome) {
  outcome->trace.at = ARENA_ARRAY(vm->arena, TraceEntry, lane->trace_count);
  outcome->trace.count = outcome->trace.capacity = lane->trace_count;
  TraceEntry *entry = outcome->trace.at + lane->trace_count;
  for (const TraceLink *link = lane->trace; link; link = link->previous) {
    const Type *type = link->type;
    Datum *value = type->kind == TYPE_SCALAR
                       ? datum_scalar(vm->arena, type->elem, link->cells[0])
                       : datum_array(vm->arena, TYPE_TENSOR, type->elem, &type->shape);
    if (type->kind != TYPE_SCALAR)
      memcpy(value->cells, link->cells, type->cell_count * sizeof(uint64_t));
    *--entry = (TraceEntry){link->is_draw, value};
  }
}

static void export_outcome(Machine *vm, Lane index, Outcome *outcome) {
  const StackProgram *p = vm->p;
  const Routine *main = &p->routines.at[p->main];
  const LaneState *lane = &vm->lanes[index];
  if (outcome->end == END_RETURNED) {
    outcome->result_count = main->results.count;
    outcome->results = ARENA_ARRAY(vm->arena, Datum *, main->results.count);
  }
  for (uint32_t i = 0; i < outcome->result_count; i++) {
    VarId var = main->results.at[i];
    outcome->results[i] =
        convey_out(vm->arena, vm->scratch, p, p->vars.at[var].type, vm->places[var].column[index]);
  }
  outcome->argument_count = main->formals.count;
  outcome->arguments = ARENA_ARRAY(vm->arena, Datum *, main->formals.count);
  for (uint32_t i = 0; i < main->formals.count; i++) {
    VarId var = main->formals.at[i];
    outcome->arguments[i] =
        var_type(p, var)->holds_mutable
            ? convey_out(vm->arena, vm->scratch, p, p->vars.at[var].type, lane->arguments[i])
            : lane->input->arguments[i];
  }
  export_trace(vm, lane, outcome);
}

void vm_end_lane(Machine *vm, Lane index, RunEnd end, uint64_t assert_code) {
  LaneState *lane = &vm->lanes[index];
  *lane->outcome = (Outcome){.end = end, .assert_code = assert_code, .fuel_used = vm->spent[index]};
  if (outcome_finished(lane->outcome))
    export_outcome(vm, index, lane->outcome);
  lane->ended = true;
  vm->running--;
}

// A dead variable may still hold its last object. Keeping that is harmless, and far simpler than
// knowing what each lane has live.
static size_t keep_lane(Machine *vm, Collector *c, Lane lane) {
  const StackProgram *p = vm->p;
  VarList formals = p->routines.at[p->main].formals;
  size_t roots = vm->holders.count;
  for (uint32_t i = 0; i < formals.count; i++)
    if (var_type(p, formals.at[i])->holds_mutable)
      vm_keep(c, &vm->lanes[lane].arguments[i], p->vars.at[formals.at[i]].type);
  for (uint32_t i = 0; i < vm->holders.count; i++) {
    const Holder *holder = &vm->holders.at[i];
    vm_keep(c, &holder->column[lane], holder->type);
    for (uint32_t at = lane; holder->stack && at < holder->stack->ends[lane];
         at += vm->row, roots++)
      vm_keep(c, &holder->stack->cells[at], holder->type);
  }
  return roots;
}

// Runs between blocks, when no temporary holds anything.
void vm_collect(Machine *vm) {
  Arena *to = &vm->spaces[vm->heap == &vm->spaces[0]];
  ArenaMark mark = arena_mark(vm->scratch);
  Collector c = {.p = vm->p, .to = to, .scratch = vm->scratch};
  size_t roots = 0;
  arena_reset(to);
  for (uint32_t lane = 0; lane < vm->lane_count; lane++)
    if (!vm->lanes[lane].ended)
      roots += keep_lane(vm, &c, (Lane)lane);
  arena_release(vm->scratch, mark);
  vm->heap = to;
  // Allocating in proportion to this work before the next collection keeps the total linear.
  size_t garbage = LEAST_GARBAGE + 2 * to->used_bytes + 8 * roots;
  vm->collect_at = to->used_bytes + min_u64(garbage, (to->limit - to->used_bytes) / 2);
  if (vm->early_collections && --vm->early_collections)
    vm->collect_at = 0;
}

static void reset_stack(const Machine *vm, Stack *stack) {
  stack->capacity = 0;
  for (uint32_t lane = 0; lane < vm->lane_count; lane++)
    stack->ends[lane] = lane;
}

__attribute__((noinline)) static void start_batch(Machine *vm) {
  vm->row = padded(vm->lane_count);
  vm->running = vm->lane_count;
  vm->spent = ARENA_ZEROED(vm->scratch, uint64_t, vm->lane_count);
  vm->spare_size = 0;
  vm->heap = vm->scratch;
  vm->early_collections = vm->stressed ? STRESSED_COLLECTIONS : 0;
  vm->collect_at = vm->stressed ? 0 : vm->scratch->used_bytes + LEAST_GARBAGE;
  for (uint32_t i = 0; i < vm->stacks.count; i++)
    reset_stack(vm, vm->stacks.at[i]);
  for (uint32_t i = 0; i < vm->holders.count; i++)
    memset(vm->holders.at[i].column, 0, vm->lane_count * sizeof(uint64_t));
  VarList formals = vm->p->routines.at[vm->p->main].formals;
  for (uint32_t i = 0; i < vm->lane_count; i++) {
    LaneState *lane = &vm->lanes[i];
    *lane = (LaneState){.input = lane->input,
                        .outcome = lane->outcome,
                        .arguments = ARENA_ARRAY(vm->scratch, uint64_t, formals.count)};
    convey_in(vm->heap, vm->arena, lane->input, lane->arguments);
    vm_bind(vm, formals, (Lane)i, lane->arguments);
    stack_push(vm, &vm->returns, (Lane)i, 0);
  }
  vm_schedule(vm);
}

// Tells whether it stayed within its memory.
static bool run_batch(Machine *vm, LaneState *lanes, uint32_t count) {
  Arena *scratch = vm->scratch;
  const Arena before = *scratch;
  size_t limit = count > 1 ? SHARED_BYTES : VM_MAX_BYTES;
  jmp_buf exhausted;
  vm->lanes = lanes;
  vm->lane_count = count;
  scratch->limit = before.used_bytes + limit;
  vm->spaces[0].limit = vm->spaces[1].limit = limit;
  scratch->on_exhausted = vm->spaces[0].on_exhausted = vm->spaces[1].on_exhausted = &exhausted;
  if (!setjmp(exhausted))
    start_batch(vm);
  scratch->limit = before.limit;
  scratch->on_exhausted = before.on_exhausted;
  vm->spaces[0].on_exhausted = vm->spaces[1].on_exhausted = NULL;
  arena_release(scratch, arena_mark(&before));
  return !vm->running;
}

static void run_lanes(Machine *vm, LaneState *lanes, uint32_t count) {
  if (run_batch(vm, lanes, count))
    return;
  for (BlockId block = 1; block < vm->p->blocks.count; block++)
    vm->codes[block].waiting.count = 0;
  if (count == 1) {
    *lanes->outcome = (Outcome){.end = END_OUT_OF_MEMORY};
    return;
  }
  uint32_t left = 0, size = (count + SPLIT_FACTOR - 1) / SPLIT_FACTOR;
  for (uint32_t i = 0; i < count; i++)
    if (!lanes[i].ended)
      lanes[left++] = lanes[i];
  for (uint32_t first = 0; first < left; first += size)
    run_lanes(vm, lanes + first, (uint32_t)min_u64(size, left - first));
}

static uint32_t lanes_that_fit(const StackProgram *p, uint32_t wanted) {
  uint64_t cells = 1;
  for (VarId var = 1; var < p->vars.count; var++)
    cells += type_id_is_scalar(p->vars.at[var].type) ? 1 : 1 + var_type(p, var)->cell_count;
  uint64_t fit = max_u64(COLUMN_BYTES / sizeof(uint64_t) / cells, 1);
  return (uint32_t)min_u64(min_u64(wanted, VM_MAX_LANES), fit);
}

void vm_run(Arena *arena, Arena *scratch, const StackProgram *p, const VmOptions *options,
            const Input *inputs, uint32_t count, Outcome *outcomes) {
  uint32_t size = lanes_that_fit(p, count);
  Machine vm = {.p = p,
                .kernels = options->kernels ? options->kernels : kernels_best(),
                .fuel = options->fuel,
                .stressed = options->stressed,
                .arena = arena,
                .scratch = scratch,
                .width = padded(size)};
  vm_place_variables(&vm);
  LaneState *lanes = ARENA_ARRAY(arena, LaneState, size);
  const uint32_t *order = vm_order_inputs(arena, scratch, inputs, count);
  for (uint32_t first = 0; first < count; first += size) {
    size = (uint32_t)min_u64(size, count - first);
    for (uint32_t i = 0; i < size; i++)
      lanes[i] =
          (LaneState){.input = &inputs[order[first + i]], .outcome = &outcomes[order[first + i]]};
    run_lanes(&vm, lanes, size);
  }
  arena_destroy(&vm.spaces[0]);
  arena_destroy(&vm.spaces[1]);
}
