// What the restructuring passes have in common: the budget and the changed flag, limits on growth
// and nesting, a walk over regions, and sweeping up the ops that rewrites leave unused.
#ifndef PASSES_SHARED_REWRITER_H
#define PASSES_SHARED_REWRITER_H

#include "src/analysis/move.h"
#include "src/ir/edit.h"
#include "src/passes/pass.h"

typedef struct Rewriter {
  PassRun *run;
  Module *m;
  Arena *scratch;
  bool changed;
  uint32_t allowance; // the ops that this run may still add by copying
  IdVec released;     // values that lost a use
  AliasDb *aliases;   // these two are made when first needed
  Mover *mover;
} Rewriter;

// One run may about double a program, and give a small one room to work in.
static inline Rewriter rewriter_new(PassRun *run) {
  return (Rewriter){.run = run,
                    .m = run->module,
                    .scratch = run->scratch,
                    .allowance = run->module->op_count + 256};
}

// Asks the budget. If granted, the caller must edit the program.
static inline bool rewriter_begin(Rewriter *r, uint32_t rewrite, OpId op) {
  if (!pass_rewrite(r->run, rewrite, op))
    return false;
  r->changed = true;
  return true;
}

// The same, for a rewrite that copies `copies` ops.
static inline bool rewriter_begin_copying(Rewriter *r, uint32_t rewrite, OpId op, uint64_t copies) {
  if (copies > r->allowance || !rewriter_begin(r, rewrite, op))
    return false;
  r->allowance -= (uint32_t)copies;
  return true;
}

// Notes that the op that defines the value may now be unused.
static inline void rewriter_release(Rewriter *r, ValueId value) {
  VEC_PUSH(r->scratch, &r->released, value);
}

// These release the operands that they let go of.
void rewriter_erase(Rewriter *r, OpId op);
void rewriter_replace(Rewriter *r, OpId op, ValueId value);
void rewriter_set_operand(Rewriter *r, OpId op, uint32_t index, ValueId value);
// Turns the op into another with the same result type. `attrs` may be NULL.
void rewriter_morph(Rewriter *r, OpId op, OpKind kind, const ValueId *operands, uint32_t count,
                    const Attrs *attrs);

// Erases the released ops that are unused and have no effect. Returns the changed flag.
bool rewriter_finish(Rewriter *r);

// Call these while the program is valid.
AliasDb *rewriter_aliases(Rewriter *r);
Mover *rewriter_mover(Rewriter *r);

// `depth` is the number of ops around the region.
typedef void RegionVisitor(void *context, RegionId region, uint32_t depth);
// Visits each region after those inside it, but none of a fused op or an opaque function. The
// visitor may change the region that it is given at will.
void rewriter_walk(Rewriter *r, RegionVisitor *visit, void *context);

typedef struct Extent {
  uint32_t ops;    // terminators aside; an op with very many operands counts as several
  uint32_t height; // the nesting inside
} Extent;

// Adds a region to `extent`. Gives up, in time that depends only on `limit`, past that many ops.
bool extent_add_region(const Module *m, RegionId region, uint32_t limit, Extent *extent);

// Whether ops of this height may stand in a region at this depth.
static inline bool nesting_fits(uint32_t depth, uint32_t height) {
  return depth + height <= MAX_NESTING;
}

// The op gives one result and does nothing else. It may read and allocate.
static inline bool op_only_computes(const Op *op) {
  return op->result_count == 1 && !op->region_count &&
         !kind_has(op->kind, TRAIT_WRITES | TRAIT_TRAPS | TRAIT_ORDERED | TRAIT_CALLS);
}

// Judged by the op's kind alone, so it needs no analysis.
static inline bool op_might_write(const Op *op) {
  return kind_has(op->kind, TRAIT_WRITES | TRAIT_CALLS | TRAIT_BRANCH | TRAIT_LOOP);
}

static inline bool value_is_buffer(const Module *m, ValueId value) {
  return value_type(m, value)->kind == TYPE_BUFFER;
}

// Whether the value is a scalar constant, and if so its cell, which suits the integer types.
static inline bool value_as_int(const Module *m, ValueId value, int64_t *number) {
  const Op *op = value_op_if(m, value, OP_CONST);
  if (!op || !type_id_is_scalar(value_type_id(m, value)))
    return false;
  *number = (int64_t)op->attrs.cell;
  return true;
}

static inline int64_t int_elem_most(Elem elem) {
  return INT64_MAX >> (64 - elem_bits(elem));
}

#endif
