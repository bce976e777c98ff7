// Where values die, and what closures capture. Ops are numbered in text order, so the uses of a
// value inside an op or region are a stretch of its sorted uses. Unlike sets of live values, this
// takes linear time and memory.
#ifndef LOWER_LIFETIMES_H
#define LOWER_LIFETIMES_H

#include "src/ir/ir.h"

typedef struct ValueLife {
  uint32_t first, last; // its stretch of Lifetimes.events
  RegionId home;
  OpId last_user; // the last op of `home` that uses it, at any depth; 0 if it is unused
} ValueLife;

typedef struct OpSpan {
  uint32_t start, end; // its own position, and that of the last op inside it
} OpSpan;

typedef struct RegionLife {
  OpId *ops; // listed when first needed
  uint32_t op_count;
  OpId current;   // the op that the survey is in
  IdVec captures; // of a closure's body: the outer values that it uses, at any depth
} RegionLife;

typedef struct Lifetimes {
  const Module *m;
  Arena *arena;
  ValueLife *values;
  uint32_t *events; // for each value, the position of its birth and then those of its uses
  uint32_t event_count;
  OpSpan *spans;
  OpId *ops_by_position;
  RegionLife *regions;
  IdVec open_closures;
  uint32_t position;
} Lifetimes;

Lifetimes lifetimes_new(Arena *arena, const Module *m);
// Surveys a function, with the closures inside it.
void lifetimes_add(Lifetimes *l, FuncId func);

// The position of the last use up to `end`, or else of the birth.
uint32_t lifetimes_last_use(const Lifetimes *l, ValueId value, uint32_t end);
// The last op of a region that uses the value, at any depth; 0 if there is none.
OpId lifetimes_last_user(const Lifetimes *l, ValueId value, RegionId id);

// Whether an op's regions use the value.
static inline bool lifetimes_used_inside(const Lifetimes *l, ValueId value, OpId op) {
  return lifetimes_last_use(l, value, l->spans[op].end) > l->spans[op].start;
}

#endif
