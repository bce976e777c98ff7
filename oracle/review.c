// Tells a large kernel from a program that will not end. The counters of its `for` loops say what
// part of the outermost loop is done, and two reviews give the fuel that the rest will take.
#include "oracle/frames.h"

enum { DEEPEST_CALLS = 16 }; // any deeper is recursion, whose end nothing foretells

static double number_in(const Run *run, const Slot *frame, ValueId value) {
  return (double)(int64_t)frame[run->oracle->places[value].slot].cell;
}

// The part of a `for` that is done, given the part of its present trip that is.
static double part_done(const Run *run, const Slot *frame, const Op *loop, double of_trip) {
  ValueId counter = ir_region(run->oracle->module, loop->regions[0])->params[0];
  double lower = number_in(run, frame, loop->operands[0]);
  double step = number_in(run, frame, loop->operands[2]);
  double trips = ceil((number_in(run, frame, loop->operands[1]) - lower) / step);
  return ((number_in(run, frame, counter) - lower) / step + of_trip) / fmax(trips, 1);
}

// False if the run is in a recursion or in a closure.
static bool find_progress(const Run *run, Slot *frame, OpId op, Progress *progress) {
  const Module *m = run->oracle->module;
  for (uint32_t depth = 0; depth < DEEPEST_CALLS; depth++) {
    for (op = op_parent(m, op); op; op = op_parent(m, op)) {
      const Op *outer = ir_op(m, op);
      if (outer->kind == OP_CLOSURE)
        return false;
      if (outer->kind != OP_BLOCKS && !kind_has(outer->kind, TRAIT_LOOP))
        continue;
      progress->place = op;
      progress->done = outer->kind == OP_FOR ? part_done(run, frame, outer, progress->done) : 0;
    }
    const Link *link = link_of(frame);
    if (!link->call)
      return true;
    op = link->call->id;
    frame = link->caller;
    progress->place = hash_add(progress->place, op);
  }
  return false;
}

void review_progress(Run *run, Slot *frame, OpId next) {
  Progress before = run->progress, now = {.fuel = run->fuel};
  bool may_end = find_progress(run, frame, next, &now);
  if (may_end && before.fuel && now.place == before.place && now.done >= before.done)
    may_end = (double)(before.fuel - now.fuel) * (1 - now.done) <
              (double)now.fuel * (now.done - before.done);
  if (!may_end)
    run_abandon(run, END_OUT_OF_FUEL);
  run->progress = now;
  run->review_at = run->fuel - min_u64(run->fuel, run->review_interval);
}
