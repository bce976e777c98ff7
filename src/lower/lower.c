#include "src/lower/lower.h"

const char *lower_stage_name(uint32_t stage) {
  static const char *const names[] = {
      "lower", [STAGE_TAIL_CALLS] = "tail-calls", [STAGE_POP_PUSH_FUSION] = "pop-push-fusion",
      [STAGE_ALLOCATION] = "allocation"};
  return names[stage];
}

static void announce(const char *volatile *name, uint32_t stage) {
  if (name)
    *name = lower_stage_name(stage);
}

StackProgram *lower(Arena *arena, Arena *scratch, const Module *m, uint32_t stages,
                    const char *volatile *stage, StackFlaw *flaw) {
  ArenaMark mark = arena_mark(scratch);
  announce(stage, 0);
  StackProgram *p = lower_regions(arena, scratch, m, stages & STAGE_TAIL_CALLS);
  arena_release(scratch, mark);
  if (stages & STAGE_POP_PUSH_FUSION) {
    announce(stage, STAGE_POP_PUSH_FUSION);
    lower_fuse_pop_push(p, scratch);
    arena_release(scratch, mark);
  }
  announce(stage, 0);
  const VarUsage *usage = stack_verify(p, scratch, 0, flaw);
  if (usage && stages & STAGE_ALLOCATION) {
    announce(stage, STAGE_ALLOCATION);
    for (VarId var = 1; var < p->vars.count; var++)
      p->vars.at[var].storage = lower_storage_for(&usage[var]);
  }
  arena_release(scratch, mark);
  return p;
}
