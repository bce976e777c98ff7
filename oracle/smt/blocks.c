// The op `blocks`. A conditional jump is a branch whose two arms run until they meet again, at the
// nearest block that every way on must pass. So blocks that were made from `if` and `for` give the
// terms that those would.
#include "oracle/smt/machine.h"
#include "src/support/bitset.h"

typedef struct Blocks {
  const Op *op;
  Frame *frame;
  const uint32_t *joins; // for each block; the number of blocks stands for the op's end
  Map open_jumps;        // for each jump_if, how many of its branches are open
} Blocks;

// A jump_if on its way. Its arms give the arguments of the block `join`.
typedef struct Fork {
  Blocks *blocks;
  OpId jump;
  const Sym **arguments;
  uint32_t join;
} Fork;

// Where an op that lies directly in a block may go, or BITSET_END if it only goes on.
static uint32_t destination(const Op *blocks, const Op *op) {
  if (op_table[op->kind].rule == RULE_JUMP)
    return (uint32_t)op->attrs.block;
  return op->kind == OP_YIELD ? blocks->region_count : BITSET_END;
}

// For each block, those that some way from it to the end avoids.
static BitSet *find_avoidable(Machine *mc, const Op *op) {
  uint32_t end = op->region_count;
  BitSet *avoidable = ARENA_ARRAY(mc->arena, BitSet, end + 1);
  for (uint32_t block = 0; block <= end; block++)
    avoidable[block] = bitset_new(mc->arena, end);
  for (uint32_t block = 0; block < end; block++)
    bitset_add(avoidable[end], block);
  BitSet onward = bitset_new(mc->arena, end);
  for (bool grew = true; grew;) {
    grew = false;
    for (uint32_t block = end; block--;)
      FOR_OPS(id, mc->module, op->regions[block]) {
        uint32_t next = destination(op, ir_op(mc->module, id));
        if (next == BITSET_END)
          continue;
        terms_spend(mc->terms, onward.word_count);
        memcpy(onward.words, avoidable[next].words, onward.word_count * sizeof *onward.words);
        if (next != end)
          bitset_remove(onward, next);
        grew |= bitset_merge(avoidable[block], onward);
      }
  }
  return avoidable;
}

// Of two blocks that every way must pass, the nearer is the one from which the other is
// unavoidable.
static const uint32_t *find_joins(Machine *mc, const Op *op) {
  const BitSet *avoidable = find_avoidable(mc, op);
  uint32_t end = op->region_count, *joins = ARENA_ARRAY(mc->arena, uint32_t, end);
  for (uint32_t block = 0; block < end; block++) {
    joins[block] = end;
    terms_spend(mc->terms, end / 8);
    bool can_end = bitset_has(avoidable[block], block);
    for (uint32_t other = 0; can_end && other < end; other++)
      if (!bitset_has(avoidable[block], other) &&
          (joins[block] == end || !bitset_has(avoidable[other], joins[block])))
        joins[block] = other;
  }
  return joins;
}

static uint32_t value_count(const Machine *mc, const Op *op, uint32_t block) {
  return block == op->region_count ? op->result_count
                                   : ir_region(mc->module, op->regions[block])->param_count;
}

static bool run_from(Machine *mc, Blocks *b, OpId first, uint32_t stop, const Sym **results);

// The first op of a block, once it has its arguments; 0 at `stop`, which gets them as `results`.
static OpId enter(Machine *mc, Blocks *b, uint32_t block, const Sym *const *arguments,
                  uint32_t stop, const Sym **results) {
  terms_spend(mc->terms, 1);
  if (block == stop) {
    copy_values(results, arguments, value_count(mc, b->op, block));
    return 0;
  }
  frame_set_params(mc, b->frame, b->op->regions[block], 0, arguments);
  return ir_region(mc->module, b->op->regions[block])->first;
}

// The arm that stays in the block runs first, since the other may run the block again, and so
// replace its values.
static bool stay_or_jump(Machine *mc, void *context, bool stays, const Sym **results) {
  const Fork *fork = context;
  const Op *jump = ir_op(mc->module, fork->jump);
  OpId first = stays ? jump->next
                     : enter(mc, fork->blocks, (uint32_t)jump->attrs.block, fork->arguments,
                             fork->join, results);
  return run_from(mc, fork->blocks, first, fork->join, results);
}

// A loop's last test is one more than its trips.
static bool run_fork(Machine *mc, Fork *fork, TermId condition, const Sym **results) {
  Map *open_jumps = &fork->blocks->open_jumps;
  uint64_t open = map_get(open_jumps, fork->jump);
  if (open > mc->bound)
    return machine_stop_at_bound(mc);
  *map_slot(mc->arena, open_jumps, fork->jump) = open + 1;
  bool goes_on = machine_branch(mc, term_not(mc->terms, condition), stay_or_jump, fork,
                                value_count(mc, fork->blocks->op, fork->join), results);
  *map_slot(mc->arena, open_jumps, fork->jump) = open;
  return goes_on;
}

static uint32_t block_of(const Op *blocks, const Op *op) {
  uint32_t block = 0;
  while (blocks->regions[block] != op->parent)
    block++;
  return block;
}

static bool run_from(Machine *mc, Blocks *b, OpId first, uint32_t stop, const Sym **results) {
  uint32_t free_trips = 0;
  for (OpId id = first; id;) {
    const Op *op = ir_op(mc->module, id);
    uint32_t next = destination(b->op, op);
    if (next == BITSET_END) {
      if (!machine_run_op(mc, op, b->frame))
        return false;
      id = op->next;
      continue;
    }
    const Sym **arguments = frame_operands(mc, b->frame, op);
    TermId taken = op->kind == OP_JUMP_IF ? machine_use(mc, (*arguments++)->cells[0]) : TERM_TRUE;
    if (mc->undefined == TERM_TRUE)
      return false;
    if (is_truth_value(taken) && map_get(&b->open_jumps, id) && ++free_trips > MAX_FREE_TRIPS)
      return machine_stop_at_bound(mc);
    if (!is_truth_value(taken)) {
      Fork fork = {b, id, arguments, b->joins[block_of(b->op, op)]};
      next = fork.join;
      arguments = ARENA_ARRAY(mc->arena, const Sym *, value_count(mc, b->op, next));
      if (!run_fork(mc, &fork, taken, arguments))
        return false;
    }
    id = taken == TERM_FALSE ? op->next : enter(mc, b, next, arguments, stop, results);
  }
  return true;
}

bool machine_run_blocks(const Site *s) {
  Machine *mc = s->mc;
  const uint32_t *joins = (const uint32_t *)(uintptr_t)map_get(&mc->joins, (uintptr_t)s->op);
  if (!joins) {
    joins = find_joins(mc, s->op);
    *map_slot(mc->arena, &mc->joins, (uintptr_t)s->op) = (uintptr_t)joins;
  }
  Blocks b = {s->op, s->frame, joins, {0}};
  uint32_t end = s->op->region_count;
  return run_from(mc, &b, enter(mc, &b, 0, s->operands, end, s->results), end, s->results);
}
