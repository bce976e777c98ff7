#include "harness/targets/mlir/tool/downstream.h"

#include "harness/targets/mlir/read/read.h"

static bool has_downstream_pass(Arena *arena, const char *passes) {
  WordVec items = pipeline_split(arena, passes ? passes : "");
  for (uint32_t i = 0; i < items.count; i++)
    if (!mlir_pass_is_harmless(target_item_name(items.at[i])))
      return true;
  return false;
}

Liberties mlir_downstream_liberties(Arena *arena, const Case *c) {
  if (!has_downstream_pass(arena, c->passes))
    return 0;
  for (ValueId value = 1; value < ir_value_limit(c->module); value++) {
    const Type *type = value_type(c->module, value);
    if ((type->kind == TYPE_TENSOR || type->kind == TYPE_BUFFER) && elem_is_float(type->elem))
      return LIBERTY_REORDER | LIBERTY_CONTRACT | LIBERTY_WIDEN | LIBERTY_APPROXIMATE;
  }
  return 0;
}

// No pass can know an op that its tool takes only as an unregistered one.
bool mlir_may_rely_on_own_ops(const Mlir *mlir, Arena *arena, const Job *job) {
  const Case *c = job->trial->c;
  if (!job->import || !has_downstream_pass(arena, c->passes) || !mlir_has_unknown_op(c->module))
    return false;
  Word text = mlir_word(job->import->alone ? job->import->alone : job->import->module);
  return process_succeeded(mlir_run_opt(mlir, arena, "", 0, text, 0).status);
}
