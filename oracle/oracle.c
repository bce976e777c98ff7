// Control flow and calls.
#include "oracle/bound.h"
#include "oracle/frames.h"
#include "oracle/marks.h"
#include "oracle/memory.h"
#include "oracle/work.h"

enum {
  FIRST_CHUNK_SLOTS = 1024,
  CHUNK_SLOTS = 1 << 14,
  SLOTS_FOR_ONE_FUEL = 16, // so that fuel bounds the memory of frames too
  SHORT_ROW = 64,
  REVIEWS_PER_FUEL = 8,
};

static Chunk *next_chunk(Arena *arena, Chunk *chunk, size_t needed) {
  if (!chunk->next || (size_t)(chunk->next->end - chunk->next->slots) < needed) {
    size_t size = max_u64(2 * needed, CHUNK_SLOTS);
    Chunk *added = ARENA_ARRAY(arena, Chunk, 1);
    Slot *slots = ARENA_ARRAY(arena, Slot, size);
    *added = (Chunk){chunk->next, slots, slots + size};
    chunk->next = added;
  }
  return chunk->next;
}

// Makes a frame at `top`, or in the next chunk if it does not fit there.
ORACLE_INLINE Slot *push_frame(Arena *arena, Chunk *chunk, Slot *top, const Body *body,
                               const Instruction *call, Slot *caller) {
  size_t needed = LINK_SLOTS + (size_t)body->slot_count;
  if (UNLIKELY((size_t)(chunk->end - top) < needed)) {
    chunk = next_chunk(arena, chunk, needed);
    top = chunk->slots;
  }
  *(Link *)top = (Link){call, caller, chunk, top + needed};
  return top + LINK_SLOTS;
}

// Moves a tail call's new frame, of which only the parameters are set, down to its caller's caller.
ORACLE_INLINE Slot *replace_frame(Arena *arena, Chunk *first_chunk, Slot *old, const Slot *fresh,
                                  const Body *body, uint32_t param_count) {
  Link link = *link_of(old);
  Slot *frame = link.caller ? push_frame(arena, link_of(link.caller)->chunk,
                                         link_of(link.caller)->end, body, link.call, link.caller)
                            : push_frame(arena, first_chunk, first_chunk->slots, body, NULL, NULL);
  for (uint32_t i = 0; i < param_count; i++)
    frame[i] = fresh[i];
  return frame;
}

ORACLE_INLINE void move_operands(Slot *to, const Instruction *in, uint32_t first,
                                 const Slot *frame) {
  for (uint32_t i = first; i < in->operand_count; i++)
    *to++ = frame[in->operands[i].slot];
}

static void report_values(const Run *run, const Module *m, const ValueId *values, uint32_t count,
                          const Slot *slots) {
  for (uint32_t i = 0; i < count; i++)
    if (value_type(m, values[i])->holds_mutable)
      run->observer->define(run->observer->context, values[i], slots[i].datum);
}

// The step that takes control into a region, whose parameters are set.
ORACLE_INLINE const Instruction *enter(const Run *run, const Module *m, const Arm *arm,
                                       const Slot *frame, bool observed) {
  if (observed && run->observer->define) {
    const Region *region = ir_region(m, arm->region);
    report_values(run, m, region->params, region->param_count, frame + arm->params);
  }
  return arm->first;
}

// The same where a run can go round: at the next trip of a loop, a jump or a call.
ORACLE_INLINE const Instruction *enter_again(Run *run, const Module *m, const Arm *arm, Slot *frame,
                                             bool observed) {
  if (UNLIKELY(run->fuel < run->review_at))
    review_progress(run, frame, arm->first->id);
  if (UNLIKELY(run->arena->used_bytes > run->collect_at))
    collector_collect(run, frame, arm->first->id);
  return enter(run, m, arm, frame, observed);
}

// The step that takes control past an op, whose results are set.
ORACLE_INLINE const Instruction *finish(const Run *run, const Module *m, const Instruction *in,
                                        const Slot *frame, bool observed) {
  if (observed && in->may_give_mutable && run->observer->define) {
    const Op *op = ir_op(m, in->id);
    report_values(run, m, op->results, op->result_count, frame + in->result);
  }
  return in->next;
}

// Whether a `for` runs at all.
ORACLE_INLINE bool loop_starts(Run *run, const Instruction *loop, const Slot *frame) {
  int64_t lower = (int64_t)run_known(run, frame[loop->operands[0].slot]);
  int64_t upper = (int64_t)run_known(run, frame[loop->operands[1].slot]);
  int64_t step = (int64_t)run_known(run, frame[loop->operands[2].slot]), span = 0;
  if (__builtin_sub_overflow(upper, lower, &span) ||
      sign_extend((uint64_t)span, spare_bits(loop->operands[0].scalar)) != (uint64_t)span)
    run_note(run, HAZARD_LOOP_OVERFLOW);
  if (step < 1)
    run_note(run, HAZARD_BAD_STEP);
  if (step < 1 || lower >= upper)
    return false;
  if (UNLIKELY(loop->attrs->flags & FLAG_PARALLEL))
    race_begin_loop(run->arena, &run->memory->races);
  return true;
}

// Advances the counter, if there is another trip.
ORACLE_INLINE bool loop_continues(Run *run, const Instruction *loop, Slot *frame) {
  uint64_t *counter = &frame[loop->arms->params].cell;
  uint64_t upper = frame[loop->operands[1].slot].cell, step = frame[loop->operands[2].slot].cell;
  bool continues = step < upper - *counter;
  if (UNLIKELY(loop->attrs->flags & FLAG_PARALLEL))
    (continues ? race_next_iteration : race_end_loop)(&run->memory->races);
  if (continues) {
    *counter += step;
    return true;
  }
  if (step > (uint64_t)(INT64_MAX >> spare_bits(loop->operands[0].scalar)) - *counter)
    run_note(run, HAZARD_LOOP_OVERFLOW);
  return false;
}

static Datum *make_closure(Arena *arena, const Body *body, const Slot *frame) {
  Closure *closure = arena_alloc(arena, sizeof(Closure) + body->capture_count * sizeof(Slot));
  closure->datum = (Datum){.kind = TYPE_FUNCTION};
  closure->body = body;
  for (uint32_t i = 0; i < body->capture_count; i++)
    closure->captured[i] = frame[body->captures[i].outer];
  return &closure->datum;
}

static void give_results(Run *run, const Instruction *in, const Slot *frame) {
  Outcome *outcome = run->outcome;
  outcome->results = ARENA_ARRAY(run->arena, Datum *, in->operand_count);
  outcome->result_count = in->operand_count;
  for (uint32_t i = 0; i < in->operand_count; i++)
    outcome->results[i] = run_box(run, frame[in->operands[i].slot], in->operands[i].scalar);
}

ORACLE_INLINE void run_scalar(Run *run, const Instruction *in, Slot *frame) {
  Slot *x = &frame[in->operands[0].slot], *y = &frame[in->operands[in->operand_count - 1].slot];
  Slot *result = &frame[in->result];
  Elem elem = in->operands[0].scalar;
  Flags flags = in->attrs->flags;
  result->mark = MARK_NONE;
  bool is_bare = !run->watched && !run->memory;
  if (!is_bare && run_seeks_corners(run, in->kind, elem)) {
    run_compute(run, in->kind, flags, elem, row_of_slot(result), row_of_slot(x), row_of_slot(y), 1);
    return;
  }
  in->row(elem, &result->cell, &x->cell, &y->cell, 1);
  if (!is_bare && run->memory &&
      (flags || x->mark || y->mark || marks_may_start(run, in->kind, elem)))
    result->mark =
        mark_of_arithmetic(run, &(Calculation){in->kind, flags, elem, *x, *y, result->cell});
}

// The block that a jump goes to, with its parameters set; NULL if its condition does not hold.
static const Arm *jump(Run *run, const Instruction *in, Slot *frame) {
  uint32_t skipped = in->kind == OP_JUMP_IF;
  if (skipped && !run_known(run, frame[in->operands[0].slot]))
    return NULL;
  // By way of spare slots, since a block may jump to itself with its parameters in other places.
  const Arm *block = &in->owner->arms[in->attrs->block];
  move_operands(frame + in->spare_slots, in, skipped, frame);
  memcpy(frame + block->params, frame + in->spare_slots,
         (in->operand_count - skipped) * sizeof(Slot));
  return block;
}

// Ends a call or a scope.
ORACLE_INLINE void leave(Run *run) {
  if (UNLIKELY(run->memory))
    memory_leave(run);
  run->depth--;
}

// Runs until the program ends. `observed` is a constant, so that a run without an observer pays
// nothing for the hooks.
ORACLE_INLINE void interpret(Run *run, const Oracle *oracle, Chunk *first_chunk, bool observed) {
  const Module *m = oracle->module;
  const Observer *observer = run->observer;
  Outcome *outcome = run->outcome;
  Slot *frame =
      push_frame(oracle->arena, first_chunk, first_chunk->slots, oracle->main, NULL, NULL);
  for (uint32_t i = 0; i < outcome->argument_count; i++)
    frame[i] = run_unbox(outcome->arguments[i]);
  if (observed && observer->enter)
    observer->enter(observer->context, 0, oracle->main->arm.region);

  for (const Instruction *in = enter(run, m, &oracle->main->arm, frame, observed);;) {
    run_spend(run, in->fuel);
    if (observed && observer->step && in->action != ACTION_SHARE)
      observer->step(observer->context, in->id);
    switch (in->action) {
    case ACTION_CONSTANT:
      frame[in->result] = (Slot){.cell = in->constant};
      in = in->next;
      break;
    case ACTION_SCALAR:
      run_scalar(run, in, frame);
      in = in->next;
      break;
    case ACTION_CELLS:
      if (!oracle_run_cells(run, in, frame))
        return;
      in = finish(run, m, in, frame, observed);
      break;
    case ACTION_LOAD:
      work_load(&(Work){run, in, frame, in->type, in->operand_count});
      in = in->next;
      break;
    case ACTION_STORE:
      work_store(&(Work){run, in, frame, in->type, in->operand_count});
      in = in->next;
      break;
    case ACTION_SHARE:
      frame[in->operands[0].slot].mark = MARK_NONE;
      in = in->next;
      break;
    case ACTION_DATA:
      if (!oracle_run_data(run, in, frame))
        return;
      in = finish(run, m, in, frame, observed);
      break;
    case ACTION_EXTERNAL:
      oracle_run_external(run, in, frame);
      in = finish(run, m, in, frame, observed);
      break;
    case ACTION_IF:
      in = in->arms[run_known(run, frame[in->operands[0].slot]) ? 0 : 1].first;
      break;
    case ACTION_SWITCH: {
      uint64_t index = run_known(run, frame[in->operands[0].slot]);
      run_note(run, index >= in->arm_count ? HAZARD_SWITCH_RANGE : 0);
      in = in->arms[min_u64(index, in->arm_count - 1)].first;
      break;
    }
    case ACTION_MATCH: {
      const Datum *value = frame[in->operands[0].slot].datum;
      const Arm *arm = &in->arms[value->constructor];
      for (uint32_t i = 0; i < value->item_count; i++)
        frame[arm->params + i] = run_unbox(value->items[i]);
      run_spend(run, value->item_count / 4);
      in = enter(run, m, arm, frame, observed);
      break;
    }
    case ACTION_ENTER:
      move_operands(frame + in->arms->params, in, 0, frame);
      in = enter(run, m, in->arms, frame, observed);
      break;
    case ACTION_SCOPE:
      run->depth++;
      in = in->arms->first;
      break;
    case ACTION_JUMP: {
      const Arm *block = jump(run, in, frame);
      in = block ? enter_again(run, m, block, frame, observed) : in->next;
      break;
    }
    case ACTION_LEAVE_SCOPE:
      leave(run);
      __attribute__((fallthrough));
    case ACTION_LEAVE:
      move_operands(frame + in->owner->result, in, 0, frame);
      in = finish(run, m, in->owner, frame, observed);
      break;
    case ACTION_FOR:
      if (loop_starts(run, in, frame)) {
        frame[in->arms->params] = frame[in->operands[0].slot];
        move_operands(frame + in->arms->params + 1, in, 3, frame);
        in = enter(run, m, in->arms, frame, observed);
      } else {
        move_operands(frame + in->result, in, 3, frame);
        in = finish(run, m, in, frame, observed);
      }
      break;
    case ACTION_FOR_NEXT: {
      // By way of the results, since the carried values may change places.
      const Instruction *loop = in->owner;
      move_operands(frame + loop->result, in, 0, frame);
      if (loop_continues(run, loop, frame)) {
        for (uint32_t i = 0; i < in->operand_count; i++)
          frame[loop->arms->params + 1 + i] = frame[loop->result + i];
        in = enter_again(run, m, loop->arms, frame, observed);
      } else {
        in = finish(run, m, loop, frame, observed);
      }
      break;
    }
    case ACTION_WHILE_TEST: {
      const Instruction *loop = in->owner;
      bool again = run_known(run, frame[in->operands[0].slot]);
      move_operands(frame + (again ? loop->arms[1].params : loop->result), in, 1, frame);
      in = again ? enter(run, m, &loop->arms[1], frame, observed)
                 : finish(run, m, loop, frame, observed);
      break;
    }
    case ACTION_WHILE_NEXT:
      move_operands(frame + in->owner->arms->params, in, 0, frame);
      in = enter_again(run, m, in->owner->arms, frame, observed);
      break;
    case ACTION_CLOSURE:
      frame[in->result] = (Slot){.datum = make_closure(run->arena, in->body, frame)};
      in = in->next;
      break;
    case ACTION_CALL: {
      const Closure *closure = NULL;
      const Body *body = in->body;
      if (!body) {
        closure = (Closure *)frame[in->operands[0].slot].datum;
        body = closure->body;
      }
      uint32_t skipped = closure && !body->takes_itself;
      const Link *link = link_of(frame);
      Slot *callee = push_frame(oracle->arena, link->chunk, link->end, body, in, frame);
      move_operands(callee, in, skipped, frame);
      if (!observed && in->is_tail_call && !(run->memory && run->memory->stack.count)) {
        callee = replace_frame(oracle->arena, first_chunk, frame, callee, body,
                               in->operand_count - skipped);
      } else if (UNLIKELY(++run->depth > ORACLE_MAX_DEPTH)) {
        run_abandon(run, END_TOO_DEEP);
      }
      frame = callee;
      for (uint32_t i = 0; closure && i < body->capture_count; i++)
        frame[body->captures[i].inner] = closure->captured[i];
      run_spend(run, body->slot_count / SLOTS_FOR_ONE_FUEL);
      if (observed && observer->enter)
        observer->enter(observer->context, in->id, body->arm.region);
      in = enter_again(run, m, &body->arm, frame, observed);
      break;
    }
    case ACTION_RETURN: {
      const Link *link = link_of(frame);
      if (observed && observer->leave)
        observer->leave(observer->context);
      leave(run);
      if (!link->call) {
        give_results(run, in, frame);
        return;
      }
      move_operands(link->caller + link->call->result, in, 0, frame);
      frame = link->caller;
      in = finish(run, m, link->call, frame, observed);
      break;
    }
    }
  }
}

static Datum **own_arguments(Arena *arena, const Input *input) {
  for (uint32_t i = 0; i < input->argument_count; i++)
    if (input->arguments[i]->kind > TYPE_TENSOR)
      return data_copy(arena, input->arguments, input->argument_count);
  return arena_copy(arena, input->arguments, input->argument_count * sizeof(Datum *));
}

// Apart from its caller, since the compiler keeps little in registers around a setjmp.
__attribute__((noinline)) static void start(Run *run, const Oracle *oracle, const Input *input) {
  Slot slots[FIRST_CHUNK_SLOTS];
  Chunk chunk = {NULL, slots, slots + FIRST_CHUNK_SLOTS};
  Outcome *outcome = run->outcome;
  outcome->arguments = own_arguments(oracle->arena, input);
  outcome->argument_count = input->argument_count;
  if (oracle->needs_memory || run->poisoned || run->liberties ||
      run->watched & HAZARD_NEAR_ROUNDING)
    memory_start(run, ARENA_ARRAY(run->arena, Memory, 1));
  uint64_t cells[RUN_SPARES][SHORT_ROW], marks[RUN_SPARES][SHORT_ROW];
  for (uint32_t i = 0; i < RUN_SPARES; i++)
    run->spares[i] = (Spare){{cells[i], run->memory ? marks[i] : NULL}, SHORT_ROW};
  collector_start(run);
  if (run->observer)
    interpret(run, oracle, &chunk, true);
  else
    interpret(run, oracle, &chunk, false);
  collector_finish(run);
  if (oracle->needs_memory)
    memory_finish(run);
  if ((oracle->needs_memory || run->liberties) && bounds_say_nothing(outcome))
    run_note(run, HAZARD_WIDE_BOUND);
}

// Tells whether it ran to its end, and not out of memory or into run_abandon.
static bool start_guarded(Run *run, const Oracle *oracle, const Input *input) {
  if (setjmp(*run->escape))
    return false;
  start(run, oracle, input);
  return true;
}

void oracle_run(Oracle *oracle, const Input *input, const OracleOptions *options,
                Outcome *outcome) {
  Arena *arena = oracle->arena;
  const Arena before = *arena;
  Hazards covered = bound_covered_hazards(options->liberties);
  jmp_buf escape;
  Collector collector;
  collector.has_started = false;
  uint64_t fuel = max_u64(options->fuel, options->most_fuel);
  Run run = {.arena = arena,
             .oracle = oracle,
             .outcome = outcome,
             .collector = &collector,
             .fuel = fuel,
             .review_at = fuel - options->fuel,
             .review_interval = options->fuel / REVIEWS_PER_FUEL,
             .watched = options->watched & ~covered,
             .poisoned = options->poisoned,
             .liberties = options->liberties,
             .observer = options->observer,
             .escape = &escape};
  *outcome = (Outcome){0};
  arena->on_exhausted = &escape;
  arena->limit = min_u64(before.limit ? before.limit : ARENA_DEFAULT_LIMIT,
                         before.used_bytes + ORACLE_MAX_BYTES);
  if (!start_guarded(&run, oracle, input) && outcome_finished(outcome))
    outcome->end = END_OUT_OF_MEMORY;
  outcome->hazards &= ~covered;
  outcome->fuel_used = fuel - run.fuel;
  collector_destroy(&collector);
  arena->on_exhausted = before.on_exhausted;
  arena->limit = before.limit;
  if (!outcome_finished(outcome)) {
    *outcome = (Outcome){.end = outcome->end,
                         .hazards = outcome->hazards,
                         .cause = outcome->cause,
                         .fuel_used = outcome->fuel_used};
    // An observer may keep its own notes in the arena.
    if (!options->observer)
      arena_release(arena, arena_mark(&before));
  }
}
