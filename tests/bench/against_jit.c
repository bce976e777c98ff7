// Compares the oracle with MLIR's JIT on generated programs, with no pass, and names the bug of
// MLIR's lowering behind each difference: the one whose avoidance makes the difference go.
//
// usage: against_jit MLIR-OPT WITHOUT FAVOUR SIZE FIRST-SEED COUNT
#include "harness/check/check.h"
#include "harness/recipe/recipe.h"
#include "src/ir/clone.h"
#include "src/ir/edit.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 128, ARGUMENT_COUNT = 7 };

static bool narrow_switch(Module *m, OpId id) {
  const Op *op = ir_op(m, id);
  if (op->kind != OP_SWITCH || elem_bits(value_type(m, op->operands[0])->elem) <= 32)
    return false;
  Builder b = builder_before(m, id);
  ValueId last = build_const(&b, value_type_id(m, op->operands[0]), op->region_count);
  op_set_operand(m, id, 0, build_binary(&b, OP_UMIN, op->operands[0], last));
  return true;
}

// A tensor is built from scalars instead. A global has no other form, so it gets +0.
static bool avoid_signed_zeros(Module *m, OpId id) {
  const Op *op = ir_op(m, id);
  const Type *type = value_type(m, op->results[0]);
  uint64_t bits = 0;
  for (uint32_t i = 0; op->kind == OP_CONST && i < type->cell_count; i++)
    bits |= const_cells(op)[i];
  if (!elem_is_float(type->elem) || bits != cell_from_double(type->elem, -0.0))
    return false;
  bool fills_global = false;
  FOR_USES(use, m, op->results[0])
    fills_global |= ir_op(m, use_op(m, use))->kind == OP_GLOBAL;
  if (!fills_global && type->kind == TYPE_SCALAR)
    return false;
  Builder b = builder_before(m, id);
  TypeId type_id = value_type_id(m, op->results[0]);
  ValueId *cells = ARENA_ARRAY(m->arena, ValueId, type->cell_count);
  for (uint32_t i = 0; i < type->cell_count && !fills_global; i++)
    cells[i] = build_const(&b, type->elem, const_cells(op)[i]);
  ValueId other = fills_global
                      ? build_const(&b, type_id, 0)
                      : build_value(&b, OP_FROM_ELEMENTS, type_id, cells, type->cell_count, NULL);
  op_replace(m, id, &other);
  return true;
}

// Then no tensor shares its buffer with another.
static bool copy_tensor_operands(Module *m, OpId id) {
  const Op *op = ir_op(m, id);
  bool changed = false;
  for (uint32_t i = 0; i < op->operand_count && op->kind != OP_GLOBAL; i++) {
    if (value_type(m, op->operands[i])->kind != TYPE_TENSOR)
      continue;
    Builder b = builder_before(m, id);
    op_set_operand(m, id, i, build_unary(&b, OP_COPY, op->operands[i]));
    changed = true;
  }
  return changed;
}

static bool change_all(Module *m, bool (*change)(Module *m, OpId id)) {
  bool changed = false;
  for (OpId id = 1, limit = ir_op_limit(m); id < limit; id++)
    changed |= !op_is_erased(m, id) && change(m, id);
  return changed;
}

static bool is_judged(const Trial *trial) {
  return memchr(trial->judged, true, trial->c->inputs.count) != NULL;
}

static bool agrees(Checker *checker, Case *c) {
  Trial trial = {.c = c};
  check_batch(checker, &trial, 1);
  return !trial_failed(&trial) && is_judged(&trial);
}

static const char *cause_of(Checker *checker, Arena *arena, Case c) {
  c.module = module_copy(arena, c.module);
  if (change_all(c.module, narrow_switch) && agrees(checker, &c))
    return "index_switch compares 32 bits";
  if (change_all(c.module, avoid_signed_zeros) && agrees(checker, &c))
    return "a constant of zeros loses its signs";
  return change_all(c.module, copy_tensor_operands) && agrees(checker, &c)
             ? "the bufferizer writes in place wrongly"
             : "not known";
}

// Gives the number of programs that were judged.
static uint32_t compare_batch(Checker *checker, const Recipe *recipe, uint64_t first) {
  Arena arena = {0}, scratch = {0};
  Case *cases = ARENA_ARRAY(&arena, Case, BATCH);
  Trial *trials = ARENA_ZEROED(&arena, Trial, BATCH);
  for (uint32_t i = 0; i < BATCH; i++) {
    cases[i] = recipe_case(recipe, &arena, &scratch, first + i);
    trials[i].c = &cases[i];
  }
  check_batch(checker, trials, BATCH);
  uint32_t judged = 0;
  for (uint32_t i = 0; i < BATCH; i++)
    judged += is_judged(&trials[i]);
  for (uint32_t i = 0; i < BATCH; i++)
    if (trial_failed(&trials[i]))
      printf("seed %" PRIu64 ": %s; cause: %s\n", first + i, trials[i].failure.detail,
             cause_of(checker, &arena, cases[i]));
  arena_destroy(&arena);
  arena_destroy(&scratch);
  return judged;
}

int main(int argc, char **argv) {
  static Target target;
  static Checker checker;
  Recipe recipe;
  Diag diag = {"usage: against_jit MLIR-OPT WITHOUT FAVOUR SIZE FIRST-SEED COUNT"};
  signal(SIGPIPE, SIG_IGN);
  setenv("PASSFUZZ_MLIR_ALWAYS_JIT", "1", true);
  if (argc != ARGUMENT_COUNT ||
      !target_open(&target, &(TargetOptions){.name = "mlir", .tool = argv[1]}, &diag) ||
      !recipe_init(&recipe, &target, "", NULL, argv[2], strtoul(argv[4], NULL, 10), &diag) ||
      !profile_favour(&recipe.profile, argv[3], &diag) || !checker_init(&checker, &target, &diag)) {
    fprintf(stderr, "%s\n", diag.message);
    return 2;
  }
  checker.settings.mode = CHECK_SAMPLED;
  uint64_t first = strtoull(argv[5], NULL, 10), count = strtoull(argv[6], NULL, 10), done = 0;
  uint64_t judged = 0;
  for (; done < count; done += BATCH)
    judged += compare_batch(&checker, &recipe, first + done);
  printf("%" PRIu64 " programs, %" PRIu64 " judged\n", done, judged);
  return 0;
}
