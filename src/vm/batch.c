// Batches: their start and end, and their memory.
//
// A batch that outgrows its memory is given up, and its unfinished lanes start again in smaller
// batches. Only a lane that is alone can run out, so no outcome depends on the other inputs.
#include "src/vm/schedule.h"

enum {
  SHARED_BYTES = 128 << 20, // the limit for a batch of several lanes
  COLUMN_BYTES = 32 << 20,  // what one value of each variable may take, over all lanes
  SPLIT_FACTOR = 8,
  STRESSED_COLLECTIONS = 40,
  FIRST_STACK_DEPTH = 16,
};

// Rows a multiple of 4 KiB apart would all fall in the same sets of the cache.
static uint32_t padded(uint32_t lanes) {
  return lanes < 64 ? lanes : (lanes + 15) / 8 * 8;
}

void vm_grow_stack(Machine *vm, Stack *stack) {
  size_t capacity = stack->capacity ? 2 * (size_t)stack->capacity : FIRST_STACK_DEPTH * vm->row;
  uint64_t *cells = arena_alloc_aligned(vm->scratch, capacity * sizeof *cells, 64);
  if (stack->capacity)
    memcpy(cells, stack->cells, stack->capacity * sizeof *cells);
  stack->cells = cells;
  stack->capacity = (uint32_t)capacity;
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
  vm->early_collections = vm->stressed ? STRESSED_COLLECTIONS : 0;
  vm->collect_at = vm->stressed ? 0 : LEAST_COLLECTED;
  for (uint32_t i = 0; i < vm->stacks.count; i++)
    reset_stack(vm, vm->stacks.at[i]);
  for (uint32_t i = 0; i < vm->holders.count; i++)
    memset(vm->holders.at[i].column, 0, vm->lane_count * sizeof(uint64_t));
  for (uint32_t i = 0; i < vm->constants.count; i++)
    *vm->constants.at[i].column = 0;
  Group all = {ARENA_ARRAY(vm->scratch, Lane, vm->lane_count), vm->lane_count, vm->lane_count > 1};
  for (uint32_t i = 0; i < vm->lane_count; i++) {
    vm->lanes[i] = (LaneState){.input = vm->lanes[i].input, .outcome = vm->lanes[i].outcome};
    all.lanes[i] = (Lane)i;
  }
  vm_import_inputs(vm, all);
  vm_schedule(vm, all);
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
  scratch->on_exhausted = &exhausted;
  heap_start(&vm->heap, scratch, limit);
  if (!setjmp(exhausted))
    start_batch(vm);
  scratch->limit = before.limit;
  scratch->on_exhausted = before.on_exhausted;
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
    cells += !type_id_is_scalar(p->vars.at[var].type) + var_type(p, var)->cell_count;
  uint64_t fit = max_u64(COLUMN_BYTES / sizeof(uint64_t) / cells, 1);
  return (uint32_t)min_u64(min_u64(wanted, VM_MAX_LANES), fit);
}

void vm_run(Arena *arena, Arena *scratch, const StackProgram *p, const VmOptions *options,
            const Input *inputs, uint32_t count, Outcome *outcomes) {
  uint32_t size = lanes_that_fit(p, count);
  Machine vm = {.p = p,
                .kernels = options->kernels ? options->kernels : kernels_best(size),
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
  heap_destroy(&vm.heap);
}
