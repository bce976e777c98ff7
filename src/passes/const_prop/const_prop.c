// Constant propagation, in one forward walk. It leaves the ops that it makes useless to `dce`.
#include "src/analysis/alias.h"
#include "src/ir/edit.h"
#include "src/passes/builtin.h"
#include "src/passes/const_prop/evaluate.h"

enum {
  FOLD_ELEMENTWISE,
  FOLD_ARRAY,
  FOLD_ALL_REDUCE,
  READ_BUFFER,
  READ_REF,
  READ_LIST,
  TRUE_ASSERT,
  CALL_RESULT,
  KNOWN_IF,
  KNOWN_SWITCH,
  KNOWN_MATCH,
  SAME_IN_ALL_ARMS,
  FOR_NO_TRIP,
  FOR_ONE_TRIP,
  WHILE_NO_TRIP,
  STEADY_CARRIED,
  LOOP_RESULT,
};

static const char *const rewrites[] = {
    [FOLD_ELEMENTWISE] = "fold-elementwise",
    [FOLD_ARRAY] = "fold-array",
    [FOLD_ALL_REDUCE] = "fold-all-reduce",
    [READ_BUFFER] = "read-buffer",
    [READ_REF] = "read-ref",
    [READ_LIST] = "read-list",
    [TRUE_ASSERT] = "true-assert",
    [CALL_RESULT] = "call-result",
    [KNOWN_IF] = "known-if",
    [KNOWN_SWITCH] = "known-switch",
    [KNOWN_MATCH] = "known-match",
    [SAME_IN_ALL_ARMS] = "same-in-all-arms",
    [FOR_NO_TRIP] = "for-no-trip",
    [FOR_ONE_TRIP] = "for-one-trip",
    [WHILE_NO_TRIP] = "while-no-trip",
    [STEADY_CARRIED] = "steady-carried-value",
    [LOOP_RESULT] = "loop-result",
};

// An op whose one running region has been emptied out before it. Its results are replaced only when
// the walk reaches it again; else their uses would be handed down through every level of a nest.
typedef struct Shell {
  OpId op;
  const Op *yield;
} Shell;

typedef struct Folder {
  PassRun *run;
  Module *m;
  const AliasDb *db; // built when the first read needs it
  Evaluator evaluator;
  VEC(Shell) shells;
} Folder;

static Cells known(const Folder *f, ValueId value) {
  return evaluate_value(&f->evaluator, value);
}

// Bit for bit: the two zeros differ.
static bool is_same_constant(const Folder *f, ValueId a, ValueId b) {
  return known(f, a) && known(f, b) &&
         memcmp(known(f, a), known(f, b), value_type(f->m, a)->cell_count * sizeof(uint64_t)) == 0;
}

static void become_constant(Folder *f, OpId id, Cells cells) {
  const Type *type = value_type(f->m, ir_op(f->m, id)->results[0]);
  Attrs attrs = {0};
  if (type->kind == TYPE_SCALAR)
    attrs.cell = *cells;
  else
    attrs.cells = arena_copy(f->m->arena, cells, type->cell_count * sizeof *cells);
  op_set_operands(f->m, id, NULL, 0);
  op_set_kind(f->m, id, OP_CONST, &attrs);
}

static void replace_result(Folder *f, uint32_t rewrite, OpId id, ValueId result, Cells cells) {
  if (!cells || !value_use_count(f->m, result) || !pass_rewrite(f->run, rewrite, id))
    return;
  Builder at = builder_before(f->m, id);
  value_replace_uses(f->m, result, build_const_cells(&at, value_type_id(f->m, result), cells));
}

static void fold_op(Folder *f, OpId id, const Op *op) {
  Cells cells = evaluate_op(&f->evaluator, op);
  OpFamily family = op_table[op->kind].family;
  uint32_t rewrite = family == FAMILY_ELEMENTWISE ? FOLD_ELEMENTWISE
                     : family == FAMILY_ARRAY     ? FOLD_ARRAY
                                                  : FOLD_ALL_REDUCE;
  if (cells && pass_rewrite(f->run, rewrite, id))
    become_constant(f, id, cells);
}

// Asks the budget if the op reads what its operand held when it was made.
static bool may_fold_read(Folder *f, uint32_t rewrite, OpId id) {
  if (!f->db)
    f->db = alias_db_new(f->run->scratch, f->m);
  return !alias_has_writers_before(f->db, id) && pass_rewrite(f->run, rewrite, id);
}

static void fold_read_to(Folder *f, uint32_t rewrite, OpId id, ValueId contents) {
  if (known(f, contents) && may_fold_read(f, rewrite, id))
    op_replace(f->m, id, &contents);
}

static void fold_read(Folder *f, OpId id, const Op *op) {
  OpId maker_id = value_op(f->m, op->operands[0]);
  if (!maker_id)
    return;
  const Op *maker = ir_op(f->m, maker_id);
  if (maker->kind == OP_REF_NEW) {
    fold_read_to(f, READ_REF, id, maker->operands[0]);
  } else if (maker->kind == (op->kind == OP_LOAD ? OP_ALLOC : OP_TO_BUFFER)) {
    fold_read_to(f, READ_BUFFER, id, maker->operands[0]);
  } else if (maker->kind == OP_TO_BUFFER) {
    if (!known(f, maker->operands[0]) || !may_fold_read(f, READ_BUFFER, id))
      return;
    op_set_operand(f->m, id, 0, maker->operands[0]);
    op_set_kind(f->m, id, OP_EXTRACT, NULL);
    fold_op(f, id, op);
  } else if (maker->kind == OP_LIST && op->kind == OP_LIST_LEN) {
    if (may_fold_read(f, READ_LIST, id))
      become_constant(f, id, &(uint64_t){maker->operand_count});
  } else if (maker->kind == OP_LIST) {
    Cells index = known(f, op->operands[1]);
    if (index && *index < maker->operand_count)
      fold_read_to(f, READ_LIST, id, maker->operands[*index]);
  }
}

static void fold_call_results(Folder *f, OpId id, const Op *op) {
  const Func *callee = ir_func(f->m, op->attrs.callee);
  for (uint32_t i = 0; !callee->opaque && i < op->result_count; i++) {
    Cells cells = known(f, region_terminator(f->m, callee->body)->operands[i]);
    replace_result(f, CALL_RESULT, id, op->results[i], cells);
  }
}

static void fold_leaf(Folder *f, OpId id, const Op *op) {
  switch (op->kind) {
  case OP_CONST:
    break;
  case OP_LOAD:
  case OP_TO_TENSOR:
  case OP_REF_READ:
  case OP_LIST_GET:
  case OP_LIST_LEN:
    fold_read(f, id, op);
    break;
  case OP_ASSERT:
    if (known(f, op->operands[0]) && *known(f, op->operands[0]) &&
        pass_rewrite(f->run, TRUE_ASSERT, id))
      op_erase(f->m, id);
    break;
  case OP_CALL:
    fold_call_results(f, id, op);
    break;
  default:
    fold_op(f, id, op);
  }
}

static void unwrap(Folder *f, OpId id, RegionId region, const ValueId *arguments) {
  region_empty_before(f->m, region, id, arguments);
  VEC_PUSH(f->run->scratch, &f->shells, (Shell){id, region_terminator(f->m, region)});
}

static bool take_known_arm(Folder *f, OpId id, const Op *op) {
  const Op *selector =
      value_op_if(f->m, op->operands[0], op->kind == OP_MATCH ? OP_CONSTRUCT : OP_CONST);
  uint32_t rewrite = op->kind == OP_IF       ? KNOWN_IF
                     : op->kind == OP_SWITCH ? KNOWN_SWITCH
                                             : KNOWN_MATCH;
  if (!selector || !pass_rewrite(f->run, rewrite, id))
    return false;
  uint64_t arm = op->kind == OP_IF ? !selector->attrs.cell
                                   : min_u64(selector->attrs.number, op->region_count - 1);
  unwrap(f, id, op->regions[arm], selector->operands);
  return true;
}

static bool unwrap_short_for(Folder *f, OpId id, const Op *op) {
  uint64_t trips;
  if (!evaluate_trip_count(&f->evaluator, op, &trips) || trips > 1 ||
      !pass_rewrite(f->run, trips ? FOR_ONE_TRIP : FOR_NO_TRIP, id))
    return false;
  ValueId *arguments =
      arena_copy(f->run->scratch, op->operands + 2, (op->result_count + 1) * sizeof(ValueId));
  arguments[0] = op->operands[0];
  if (trips)
    unwrap(f, id, op->regions[0], arguments);
  else
    op_replace(f->m, id, arguments + 1);
  return true;
}

// The condition runs once even so, with its effects.
static bool unwrap_short_while(Folder *f, OpId id, const Op *op, LoopRun run) {
  if (!run.ended || run.trips || !pass_rewrite(f->run, WHILE_NO_TRIP, id))
    return false;
  unwrap(f, id, op->regions[0], op->operands);
  return true;
}

static void fold_arm_results(Folder *f, OpId id, const Op *op) {
  for (uint32_t i = 0; i < op->result_count; i++) {
    ValueId first = region_terminator(f->m, op->regions[0])->operands[i];
    bool same = known(f, first);
    for (uint32_t r = 1; same && r < op->region_count; r++)
      same = is_same_constant(f, first, region_terminator(f->m, op->regions[r])->operands[i]);
    if (same)
      replace_result(f, SAME_IN_ALL_ARMS, id, op->results[i], known(f, first));
  }
}

// A carried value that starts as a constant and is only ever given that constant, or itself.
static void fold_steady_carried(Folder *f, OpId id, const Op *op) {
  bool is_for = op->kind == OP_FOR;
  uint32_t first = is_for ? 3 : 0;
  const Op *end = region_terminator(f->m, op->regions[op->region_count - 1]);
  for (uint32_t i = 0; first + i < op->operand_count; i++) {
    ValueId initial = op->operands[first + i], next = end->operands[i];
    ValueId param = ir_region(f->m, op->regions[0])->params[i + is_for];
    if (!known(f, initial))
      continue;
    if (!is_for && !value_op(f->m, next) && value_region(f->m, next) == op->regions[1])
      next = region_terminator(f->m, op->regions[0])->operands[value_index(f->m, next) + 1];
    bool used = value_use_count(f->m, param) || (is_for && value_use_count(f->m, op->results[i]));
    if (!used || (next != param && !is_same_constant(f, initial, next)) ||
        !pass_rewrite(f->run, STEADY_CARRIED, id))
      continue;
    value_replace_uses(f->m, param, initial);
    if (is_for)
      value_replace_uses(f->m, op->results[i], initial);
  }
}

// Tells whether the loop is gone or unwrapped.
static bool fold_loop(Folder *f, OpId id, const Op *op) {
  if (op->kind == OP_FOR && unwrap_short_for(f, id, op))
    return true;
  fold_steady_carried(f, id, op);
  if (op->kind == OP_FOR && op_results_unused(f->m, id))
    return false;
  LoopRun run = evaluate_loop(&f->evaluator, op);
  if (op->kind == OP_WHILE && unwrap_short_while(f, id, op, run))
    return true;
  for (uint32_t i = 0; run.ended && i < op->result_count; i++)
    replace_result(f, LOOP_RESULT, id, op->results[i], run.results[i]);
  return false;
}

static void fold_region(Folder *f, RegionId region) {
  for (OpId id = ir_region(f->m, region)->first, next; id; id = next) {
    const Op *op = ir_op(f->m, id);
    OpId previous = op->previous;
    next = op->next;
    bool is_branch = kind_has(op->kind, TRAIT_BRANCH);
    if (!op->region_count) {
      fold_leaf(f, id, op);
    } else if (f->shells.count && VEC_LAST(&f->shells).op == id) {
      op_replace(f->m, id, VEC_POP(&f->shells).yield->operands + (op->kind == OP_WHILE));
    } else if (is_branch ? take_known_arm(f, id, op)
                         : kind_has(op->kind, TRAIT_LOOP) && fold_loop(f, id, op)) {
      // Go on with the ops that took its place.
      next = previous ? ir_op(f->m, previous)->next : ir_region(f->m, region)->first;
    } else {
      for (uint32_t r = 0; r < op->region_count; r++)
        fold_region(f, op->regions[r]);
      if (is_branch || op->kind == OP_FUSED)
        fold_arm_results(f, id, op);
    }
  }
}

static bool run_const_prop(PassRun *run) {
  Module *m = run->module;
  uint64_t rewrites_before = run->budget->used;
  Folder folder = {.run = run, .m = m, .evaluator = {.arena = run->scratch, .module = m}};
  FOR_OPEN_BODIES(body, m)
    fold_region(&folder, body);
  return run->budget->used != rewrites_before;
}

const Pass pass_const_prop = {
    .name = "const-prop",
    .summary = "Computes ops on constants, and resolves constant branches and loops",
    .run = run_const_prop,
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
