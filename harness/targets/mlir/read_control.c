// The scf dialect, cf.assert and vector.print.
#include "harness/targets/mlir/reader.h"

static IdVec read_arm(Reader *r, OpId op, uint32_t arm, uint32_t region, IdVec like) {
  IdVec params = mlir_enter(r, op, arm, like);
  IdVec yielded = mlir_read_region(r, mlir_region(r, region), params.at, params.count);
  mlir_leave(r, op, yielded);
  return yielded;
}

static void give_results(Reader *r, OpId op, IdVec like) {
  IdVec results = mlir_add_results(r, op, like);
  mlir_give_all(r, results.at, results.count);
}

void mlir_read_if(Reader *r, ValueId condition) {
  OpId branch = mlir_open(r, OP_IF, IDS(condition), 2);
  read_arm(r, branch, 0, 0, NO_IDS);
  give_results(r, branch, read_arm(r, branch, 1, 1, NO_IDS));
}

static void read_if(Reader *r) {
  mlir_read_if(r, mlir_operand(r, 0));
}

// MLIR's first region is the default, which is our last arm.
static void read_switch(Reader *r) {
  Numbers cases = mlir_numbers(r, "cases", 0);
  ValueId index = mlir_operand(r, 0), arm = index;
  bool counts_up = true;
  for (uint32_t i = 0; i < cases.count; i++)
    counts_up &= cases.at[i] == i;
  for (uint32_t i = 0; i <= cases.count && !counts_up; i++) {
    ValueId matches = i ? mlir_binary(r, OP_EQ, index, mlir_number(r, cases.at[i - 1])) : 0;
    arm = i ? mlir_select(r, matches, mlir_number(r, i - 1), arm) : mlir_number(r, cases.count);
  }
  OpId choice = mlir_open(r, OP_SWITCH, IDS(arm), cases.count + 1);
  for (uint32_t i = 0; i < cases.count; i++)
    read_arm(r, choice, i, i + 1, NO_IDS);
  give_results(r, choice, read_arm(r, choice, cases.count, 0, NO_IDS));
}

IdVec mlir_read_loop_body(Reader *r, const LoopNest *nest) {
  IdVec arguments = {0};
  for (uint32_t i = 0; i < nest->count + nest->carried.count; i++)
    VEC_PUSH(r->arena, &arguments,
             i < nest->count ? nest->counters[i] : nest->carried.at[i - nest->count]);
  return mlir_read_region(r, mlir_region(r, 0), arguments.at, arguments.count);
}

void mlir_finish_loops(Reader *r, LoopNest *nest, IdVec carried) {
  IdVec results = mlir_nest_close(r, nest, carried);
  mlir_give_all(r, results.at, results.count);
}

static void read_for(Reader *r) {
  if (mlir_attribute(r->op, "unsignedCmp").chars)
    mlir_refuse(r, " with unsigned bounds");
  IdVec bounds = mlir_operands(r, 0, 3);
  LoopNest nest = {.carried = mlir_operands_from(r, 3)};
  mlir_nest_add(r, &nest, bounds.at[0], bounds.at[1], bounds.at[2]);
  mlir_finish_loops(r, &nest, mlir_read_loop_body(r, &nest));
}

// One order of its iterations, the same as in the lowering.
static void read_parallel(Reader *r) {
  uint32_t count = mlir_numbers(r, "operandSegmentSizes", 1).at[0];
  IdVec bounds = mlir_operands(r, 0, 3 * count);
  LoopNest nest = {.carried = mlir_operands_from(r, 3 * count)};
  for (uint32_t i = 0; i < count; i++)
    mlir_nest_add(r, &nest, bounds.at[i], bounds.at[count + i], bounds.at[2 * count + i]);
  IdVec values = mlir_read_loop_body(r, &nest);
  for (uint32_t i = 0; i < values.count; i++) {
    const MlirOp *reduce = mlir_region(r, 0)->blocks.at[0]->last;
    IdVec combined = {0};
    if (i < reduce->regions.count && i < nest.carried.count)
      combined = mlir_read_region(r, reduce->regions.at[i],
                                  (ValueId[]){nest.carried.at[i], values.at[i]}, 2);
    if (!combined.count)
      mlir_refuse(r, " with this reduction");
    values.at[i] = combined.at[0];
  }
  mlir_finish_loops(r, &nest, values);
}

static void read_while(Reader *r) {
  IdVec initial = mlir_operands_from(r, 0);
  OpId loop = mlir_open(r, OP_WHILE, initial, 2);
  IdVec tested = read_arm(r, loop, 0, 0, initial);
  if (!tested.count)
    mlir_refuse(r, " without a condition");
  IdVec forwarded = {tested.at + 1, tested.count - 1, 0};
  read_arm(r, loop, 1, 1, forwarded);
  give_results(r, loop, forwarded);
}

static void read_scope(Reader *r) {
  IdVec results = mlir_read_region(r, mlir_region(r, 0), NULL, 0);
  mlir_give_all(r, results.at, results.count);
}

static void read_assert(Reader *r) {
  mlir_retype(r, OP_ASSERT, 0, mlir_operand(r, 0));
}

// The JIT prints a float in too few digits to compare.
static void read_print(Reader *r) {
  if (r->op->operands.count != 1 || mlir_operand_at(r, 0)->type->kind != TYPE_SCALAR ||
      elem_is_float(mlir_operand_at(r, 0)->type->elem) ||
      !mlir_word_contains(mlir_required(r, "punctuation"), "<newline>"))
    mlir_refuse(r, " of anything but one integer on a line");
  mlir_retype(r, OP_PRINT, 0, mlir_operand(r, 0));
}

const KnownOp mlir_control_ops[] = {
    {"scf.if", read_if, 0},
    {"scf.index_switch", read_switch, 0},
    {"scf.for", read_for, 0},
    {"scf.parallel", read_parallel, 0},
    {"scf.while", read_while, 0},
    {"scf.execute_region", read_scope, 0},
    {"memref.alloca_scope", read_scope, 0},
    {"cf.assert", read_assert, 0},
    {"vector.print", read_print, 0},
    {0},
};
