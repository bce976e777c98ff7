// Pop-push fusion, within each block. A pop and a later push of one variable, with no read between,
// become an update of its top. So that updates reach the ops that compute them, a value that is
// made only to be moved and popped is made in its destination.
#include "src/lower/lower.h"

// The numbers are indices of instructions plus 1. One from an earlier block means none.
typedef struct Track {
  uint32_t pop;     // a pop that may still fuse
  uint32_t touch;   // the last instruction that depends on which value is on top
  uint32_t push;    // the instruction that pushed the top, if it may write elsewhere instead
  uint32_t move;    // the move that is the only reader of that value so far
  uint32_t blocker; // what `touch` of that move's output was before the move
} Track;

typedef struct Fuser {
  Instr *instrs;
  Track *tracks;
  uint32_t block_start;
} Fuser;

static void note_pop(Fuser *f, uint32_t at) {
  Instr *pop = &f->instrs[at - 1];
  Track *track = &f->tracks[pop->output];
  if (track->push > f->block_start && track->move && track->blocker <= track->push) {
    Instr *maker = &f->instrs[track->push - 1], *move = &f->instrs[track->move - 1];
    Track *destination = &f->tracks[move->output];
    maker->output = move->output;
    maker->updates = move->updates;
    if (destination->push == track->move)
      destination->push = track->push;
    if (maker->kind == INSTR_MOVE && f->tracks[maker->inputs[0]].move == track->push)
      f->tracks[maker->inputs[0]].blocker = track->blocker;
    move->kind = pop->kind = INSTR_REMOVED;
    track->touch = at;
  } else {
    // Only the later of two pops may fuse.
    if (track->pop > f->block_start)
      track->touch = track->pop;
    track->pop = at;
  }
  track->push = 0;
}

static void note_reads(Fuser *f, uint32_t at) {
  const Instr *instr = &f->instrs[at - 1];
  for (uint32_t i = 0; i < instr->input_count; i++) {
    Track *track = &f->tracks[instr->inputs[i]];
    if (instr->kind == INSTR_MOVE && !track->move && instr->output != instr->inputs[i]) {
      const Track *destination = &f->tracks[instr->output];
      track->move = at;
      track->blocker = (uint32_t)max_u64(destination->touch, instr->updates ? destination->pop : 0);
    } else {
      track->push = 0;
    }
    track->pop = 0;
    track->touch = at;
  }
}

static void note_write(Fuser *f, uint32_t at) {
  Instr *instr = &f->instrs[at - 1];
  Track *track = &f->tracks[instr->output];
  if (track->pop > f->block_start && !instr->updates) {
    f->instrs[track->pop - 1].kind = INSTR_REMOVED;
    instr->updates = true;
  }
  *track = (Track){.touch = at, .push = instr->updates || instr->fused ? 0 : at};
}

void lower_fuse_pop_push(StackProgram *p, Arena *scratch) {
  Fuser f = {p->instrs.at, ARENA_ZEROED(scratch, Track, p->vars.count), 0};
  uint32_t kept = 0;
  for (BlockId b = 1; b < p->blocks.count; b++) {
    Block *block = &p->blocks.at[b];
    uint32_t end = block->first + block->count;
    f.block_start = block->first;
    for (uint32_t at = block->first + 1; at <= end; at++) {
      if (f.instrs[at - 1].kind == INSTR_POP) {
        note_pop(&f, at);
        continue;
      }
      note_reads(&f, at);
      if (f.instrs[at - 1].output)
        note_write(&f, at);
    }
    block->first = kept;
    for (uint32_t i = f.block_start; i < end; i++) {
      f.instrs[kept] = f.instrs[i];
      kept += f.instrs[i].kind != INSTR_REMOVED;
    }
    block->count = kept - block->first;
  }
  p->instrs.count = kept;
}
