// A move walks from the op to the point with a working set: the op, and each op on the way that
// depends on a member. The set as a whole passes the other ops.
#include "src/analysis/move.h"

#include "src/ir/edit.h"

// The uses inside an op are found by walking it if it has at most so many ops. For a larger one it
// is quicker to start from the values.
enum { SMALL_OP = 48 };

typedef struct Marks {
  uint32_t member; // it is in the working set
  uint32_t linked; // it uses a member, or a member uses it
} Marks;

struct Mover {
  Arena *arena;
  Module *module;
  const AliasDb *db;
  VEC(Marks) marks; // by OpId; a mark counts if it equals `stamp`
  uint32_t stamp;
  IdVec definers; // scratch

  RegionId region;
  bool downward;
  Effects effects;
  uint32_t users_marked; // the first so many members have had their users marked
  bool has_large_member; // whose definers are not marked
  IdVec members;

  OpId op, point;
  MoveSide side;
  bool splits; // the op stops short of the point, and only the others pass it
};

Mover *mover_new(Arena *arena, Module *m, const AliasDb *db) {
  Mover *mover = ARENA_ARRAY(arena, Mover, 1);
  *mover = (Mover){.arena = arena, .module = m, .db = db};
  return mover;
}

static void cover_new_ops(Mover *mover) {
  uint32_t extra = ir_op_limit(mover->module) - mover->marks.count;
  if (!extra)
    return;
  VEC_RESERVE(mover->arena, &mover->marks, extra);
  memset(mover->marks.at + mover->marks.count, 0, extra * sizeof(Marks));
  mover->marks.count += extra;
}

static bool add_definers(Mover *mover, OpId id, uint32_t *budget) {
  const Op *op = ir_op(mover->module, id);
  if (!(*budget)--)
    return false;
  VEC_RESERVE(mover->arena, &mover->definers, op->operand_count + FIXED_OPERANDS);
  OpId *added = mover->definers.at + mover->definers.count;
  FOR_FIXED_OPERANDS(i)
    added[i] = value_op(mover->module, op->operands[i]);
  for (uint32_t i = FIXED_OPERANDS; i < op->operand_count; i++)
    added[i] = value_op(mover->module, op->operands[i]);
  mover->definers.count += op->operand_count;
  for (uint32_t r = 0; r < op->region_count; r++) {
    FOR_OPS(inner, mover->module, op->regions[r]) {
      if (!add_definers(mover, inner, budget))
        return false;
    }
  }
  return true;
}

// Lists the ops whose results the op uses, at any depth, unless it is large.
static bool list_definers(Mover *mover, OpId op) {
  uint32_t budget = SMALL_OP;
  mover->definers.count = 0;
  return add_definers(mover, op, &budget);
}

static bool is_member(const Mover *mover, OpId op) {
  return mover->marks.at[op].member == mover->stamp;
}

static void mark_users_of_members(Mover *mover) {
  const Module *m = mover->module;
  for (; mover->users_marked < mover->members.count; mover->users_marked++) {
    const Op *member = ir_op(m, mover->members.at[mover->users_marked]);
    for (uint32_t i = 0; i < member->result_count; i++) {
      FOR_USES(use, m, member->results[i]) {
        mover->marks.at[op_ancestor_in(m, use_op(m, use), mover->region)].linked = mover->stamp;
      }
    }
  }
}

static bool uses_member(Mover *mover, OpId op) {
  if (!list_definers(mover, op)) {
    mark_users_of_members(mover);
    return mover->marks.at[op].linked == mover->stamp;
  }
  for (uint32_t i = 0; i < mover->definers.count; i++)
    if (is_member(mover, mover->definers.at[i]))
      return true;
  return false;
}

static bool is_used_by_member(const Mover *mover, OpId id) {
  if (mover->marks.at[id].linked == mover->stamp)
    return true;
  const Module *m = mover->module;
  const Op *op = ir_op(m, id);
  for (uint32_t i = 0; mover->has_large_member && i < op->result_count; i++) {
    FOR_USES(use, m, op->results[i]) {
      if (is_member(mover, op_ancestor_in(m, use_op(m, use), mover->region)))
        return true;
    }
  }
  return false;
}

static bool depends_on_set(Mover *mover, OpId op) {
  return !effects_may_swap(mover->effects, effects_of(mover->db, op)) ||
         (mover->downward ? uses_member(mover, op) : is_used_by_member(mover, op));
}

static void start_set(Mover *mover) {
  mover->stamp++;
  mover->effects = (Effects){0};
  mover->users_marked = mover->members.count = 0;
  mover->has_large_member = false;
}

static void add_member(Mover *mover, OpId op) {
  VEC_PUSH(mover->arena, &mover->members, op);
  mover->marks.at[op].member = mover->stamp;
  mover->effects = effects_join(mover->effects, effects_of(mover->db, op));
  if (mover->downward)
    return;
  if (!list_definers(mover, op))
    mover->has_large_member = true;
  for (uint32_t i = 0; i < mover->definers.count; i++)
    mover->marks.at[mover->definers.at[i]].linked = mover->stamp;
}

// What the others share with the first member must stay, so the set is built anew.
static void remove_first_member(Mover *mover) {
  uint32_t count = mover->members.count;
  start_set(mover);
  for (uint32_t i = 1; i < count; i++)
    add_member(mover, mover->members.at[i]);
}

static OpId next_on_way(const Mover *mover, OpId op) {
  return mover->downward ? ir_op(mover->module, op)->next : ir_op(mover->module, op)->previous;
}

bool move_is_legal(Mover *mover, OpId op, MoveSide side, OpId point) {
  const Module *m = mover->module;
  mover->op = 0;
  mover->region = ir_op(m, op)->parent;
  start_set(mover);
  if (mover->region != ir_op(m, point)->parent)
    return false;
  if (op == point || point == (side == MOVE_BEFORE ? ir_op(m, op)->next : ir_op(m, op)->previous))
    return true;
  OpId terminator = ir_region(m, mover->region)->last;
  if (op == terminator || (point == terminator && side == MOVE_AFTER))
    return false;

  cover_new_ops(mover);
  mover->downward = op_is_before(m, op, point);
  mover->splits = mover->downward == (side == MOVE_BEFORE);
  add_member(mover, op);
  for (OpId other = next_on_way(mover, op); other != point; other = next_on_way(mover, other))
    if (depends_on_set(mover, other))
      add_member(mover, other);
  if (mover->splits)
    remove_first_member(mover);
  if (mover->members.count && (point == terminator || depends_on_set(mover, point)))
    return false;
  mover->op = op;
  mover->side = side;
  mover->point = point;
  return true;
}

uint32_t move_carried_count(const Mover *mover) {
  return mover->op ? mover->members.count - !mover->splits : 0;
}

static void place(Module *m, OpId op, bool after, OpId point) {
  Builder at = after ? builder_after(m, point) : builder_before(m, point);
  op_move(&at, op);
}

void move_commit(Mover *mover) {
  if (!mover->op)
    return;
  if (mover->splits)
    place(mover->module, mover->op, mover->side == MOVE_AFTER, mover->point);
  OpId anchor = mover->point;
  for (uint32_t i = 0; i < mover->members.count; i++) {
    place(mover->module, mover->members.at[i], mover->downward, anchor);
    anchor = mover->members.at[i];
  }
  mover->op = 0;
}
