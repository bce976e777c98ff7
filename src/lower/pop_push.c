// Pop-push fusion, within each block. A pop and a later push of one variable, with no read between,
// become an update of its top. So that updates reach the ops that compute them, a value that is
// made only to be moved and popped is made in its destination.
#include "src/lower/lower.h"

// The last instructions that did each thing to a variable, as their indices plus 1.
typedef struct Track {
  uint32_t wrote, popped;
  uint32_t read;    // not counting `move`
  uint32_t move;    // the first move that read what was written
  uint32_t blocker; // the last instruction before that move to depend on the top of its output
} Track;

typedef struct Fuser {
  Instr *instrs;
  Track *tracks;
  uint32_t block_start;
} Fuser;

// The last instruction that depends on which value is on top.
static uint32_t last_touch(const Track *track) {
  return (uint32_t)max_u64(max_u64(track->wrote, track->move), track->read);
}

static bool was_popped(const Fuser *f, const Track *track) {
  return track->popped > f->block_start;
}

static bool pop_may_fuse(const Fuser *f, const Track *track) {
  return was_popped(f, track) && track->popped > last_touch(track);
}

static bool is_made_to_be_moved(const Fuser *f, const Track *track) {
  uint32_t obstacle = (uint32_t)max_u64(max_u64(track->read, track->popped), track->blocker);
  if (track->wrote <= f->block_start || track->move < track->wrote || obstacle > track->wrote)
    return false;
  const Instr *maker = &f->instrs[track->wrote - 1];
  return !maker->updates && !maker->fused;
}

static void make_in_destination(Fuser *f, const Track *track) {
  Instr *maker = &f->instrs[track->wrote - 1], *move = &f->instrs[track->move - 1];
  Track *destination = &f->tracks[move->output];
  maker->output = move->output;
  maker->updates = move->updates;
  if (destination->wrote == track->move)
    destination->wrote = track->wrote;
  if (maker->kind == INSTR_MOVE && f->tracks[maker->inputs[0]].move == track->wrote)
    f->tracks[maker->inputs[0]].blocker = track->blocker;
  move->kind = INSTR_REMOVED;
}

static void note_pop(Fuser *f, uint32_t at) {
  Instr *pop = &f->instrs[at - 1];
  Track *track = &f->tracks[pop->output];
  if (is_made_to_be_moved(f, track)) {
    make_in_destination(f, track);
    pop->kind = INSTR_REMOVED;
    track->read = at;
    return;
  }
  // Only the later of two pops may fuse.
  track->read = (uint32_t)max_u64(track->read, track->popped);
  track->popped = at;
}

static void note_write(Fuser *f, uint32_t at) {
  Instr *instr = &f->instrs[at - 1];
  Track *track = &f->tracks[instr->output];
  if (pop_may_fuse(f, track) && !instr->updates) {
    f->instrs[track->popped - 1].kind = INSTR_REMOVED;
    instr->updates = true;
    track->popped = 0;
  }
  track->wrote = at;
}

static void note_move(Fuser *f, uint32_t at) {
  const Instr *move = &f->instrs[at - 1];
  Track *source = &f->tracks[move->inputs[0]];
  const Track *destination = &f->tracks[move->output];
  if (source->move > source->wrote || source == destination) {
    source->read = at;
  } else {
    source->move = at;
    source->blocker =
        (uint32_t)max_u64(last_touch(destination), move->updates ? destination->popped : 0);
  }
  note_write(f, at);
}

static inline void note_instr(Fuser *f, uint32_t at) {
  const Instr *instr = &f->instrs[at - 1];
  if (instr->kind == INSTR_MOVE) {
    note_move(f, at);
    return;
  }
  f->tracks[instr->inputs[0]].read = f->tracks[instr_last_input(instr)].read = at;
  for (uint32_t i = 2; i < instr->input_count; i++)
    f->tracks[instr->inputs[i - 1]].read = at;
  Track *track = &f->tracks[instr->output];
  bool pops = instr->kind == INSTR_POP;
  if (!was_popped(f, track) & (track->move <= f->block_start))
    *(pops ? &track->popped : &track->wrote) = at; // nothing can fuse here
  else if (pops)
    note_pop(f, at);
  else
    note_write(f, at);
}

void lower_fuse_pop_push(StackProgram *p, Arena *scratch) {
  Fuser f = {p->instrs.at, ARENA_ZEROED(scratch, Track, p->vars.count), 0};
  uint32_t kept = 0;
  for (BlockId b = 1; b < p->blocks.count; b++) {
    Block *block = &p->blocks.at[b];
    uint32_t end = block->first + block->count;
    f.block_start = block->first;
    for (uint32_t at = block->first + 1; at <= end; at++)
      note_instr(&f, at);
    block->first = kept;
    for (uint32_t i = f.block_start; i < end; i++) {
      f.instrs[kept] = f.instrs[i];
      kept += f.instrs[i].kind != INSTR_REMOVED;
    }
    block->count = kept - block->first;
  }
  p->instrs.count = kept;
}
