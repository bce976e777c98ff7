// cond-motion: moves ops across the end of an if or switch, out of all its arms or into all of
// them.
//
// Only ops that compute one result and do nothing else move, and one that reads a buffer, list or
// ref never passes an op that might write. Each direction first makes a plan, which edits nothing.
#ifndef PASSES_COND_MOTION_MOTION_H
#define PASSES_COND_MOTION_MOTION_H

#include "src/passes/cond_motion/model.h"
#include "src/passes/shared/flow.h"

// A group is named after the last of these that describes one of its ops.
typedef enum MotionRewrite {
  MOVE_OUT,
  MOVE_OUT_TUPLE,
  MOVE_OUT_READ,
  MOVE_OUT_ALL_REDUCE,
  MOVE_IN,
  MOVE_IN_READ,
  MOVE_IN_COPY,
  HOIST_CONVERT,
  COPY_SHARED_ARM,
} MotionRewrite;

typedef struct Conditional {
  Rewriter *r;
  Flow flow;
  const Op *op;
  // What each arm runs: the arm itself or, in a plan only, the function that it only calls.
  const RegionId *bodies;
  Model model;
  bool layout_sensitive;
} Conditional;

// Ops that are connected by their values move together or not at all.
typedef struct MotionGroup {
  uint32_t leader; // a member nearer to the one that speaks for the group, or itself
  int32_t pull;    // toward the other side
  uint32_t size;
  MotionRewrite rewrite;
  bool computes; // more than constants, tuples and projections
  bool moves;
} MotionGroup;

// Each op that could move is a member, and has an item in `groups`.
typedef struct MotionPlan {
  VEC(MotionGroup) groups;
  int64_t benefit; // of the groups that are to move
  bool moves;
} MotionPlan;

// groups.c
uint32_t motion_add_member(Conditional *c, MotionPlan *plan, const Op *op, MotionRewrite rewrite);
MotionGroup *motion_group(MotionPlan *plan, uint32_t member);
void motion_connect(MotionPlan *plan, uint32_t a, uint32_t b);
// Decides which groups move. Each must gain more than `price`.
void motion_weigh(Conditional *c, MotionPlan *plan, int32_t price);
// Asks the budget for each of them, and keeps those that it grants.
void motion_grant(Conditional *c, MotionPlan *plan, uint32_t copies_per_op);
bool motion_reads_memory(const Module *m, const Op *op);
// The layout that a copy gave the value; 0 for any other.
uint64_t motion_layout_of(const Module *m, ValueId value);

static inline ValueId motion_yielded(const Conditional *c, uint32_t arm, uint32_t slot) {
  return region_terminator(c->r->m, c->bodies[arm])->operands[slot];
}
// The op that defines the value if it stands directly in the arm, else NULL.
static inline const Op *motion_op_in_arm(const Conditional *c, uint32_t arm, ValueId value) {
  OpId op = value_op(c->r->m, value);
  return op && ir_op(c->r->m, op)->parent == c->bodies[arm] ? ir_op(c->r->m, op) : NULL;
}

// move_out.c
typedef struct Column Column;
typedef struct OutPlan {
  MotionPlan plan;
  VEC(Column *) columns, members; // a member comes before those that define its operands
  Column **yielded;               // for each slot
  Map by_values;
  OpId *last_writers; // for each arm; made when first needed
} OutPlan;

void motion_plan_out(Conditional *c, OutPlan *out);
void motion_move_out(Conditional *c, OutPlan *out);
// Hoists the converts that all arms yield in one slot, whatever the cost model says.
void motion_hoist_converts(Conditional *c);

// move_in.c
enum { MAX_SUNK_OPS = 32 };
typedef struct InPlan {
  MotionPlan plan;
  OpId members[MAX_SUNK_OPS]; // a member comes after those that define its operands
} InPlan;

void motion_plan_in(Conditional *c, InPlan *in);
void motion_move_in(Conditional *c, InPlan *in);

#endif
