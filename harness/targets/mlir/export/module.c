// A program's functions.
#include "harness/targets/mlir/export/export.h"

#include "harness/targets/mlir/export/parts.h"
#include "src/ir/clone.h"
#include "src/ir/expand/expand.h"

static const Module *with_spelled_ops(Arena *scratch, const Module *m) {
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    if (op->parent && kind_is_composite(op->kind) && !mlir_spells_composite(m, op)) {
      Module *copy = module_copy(scratch, m);
      module_expand(copy, mlir_spells_composite);
      return copy;
    }
  }
  return m;
}

Writer mlir_writer(Text *out, Arena *scratch, const Module *m, const char *prefix,
                   uint32_t release) {
  // An expansion may move the note out of sight, but the ops that are left were chosen for it.
  uint64_t style = mlir_style(m);
  m = with_spelled_ops(scratch, m);
  return (Writer){.out = out,
                  .arena = scratch,
                  .m = m,
                  .prefix = prefix,
                  .release = release,
                  .note = mlir_style_note(m),
                  .style = style,
                  .bindings = ARENA_ZEROED(scratch, Binding, ir_value_limit(m)),
                  .depth = 1,
                  .main_is_called = mlir_main_is_called(m)};
}

// The names must not meet those of the C library, which the lowered code calls.
void mlir_put_function_name(Writer *w, FuncId func) {
  const char *name = ir_func(w->m, func)->name;
  mlir_put(w, "@$s$s$s", w->prefix, strcmp(name, "main") == 0 ? "" : "fn_", name);
}

// An opaque function is public, so that passes cannot know its callers or change its signature.
static void export_function(Writer *w, FuncId id) {
  const Func *func = ir_func(w->m, id);
  mlir_plan_function(w, id);
  w->next_number = w->next_label = 0;
  Terms params = mlir_terms(w, ir_region(w->m, func->body)->param_count);
  for (uint32_t i = 0; i < params.count; i++)
    params.at[i] = mlir_name(w, mlir_parameter_type(w, id, i));
  Terms results = mlir_terms(w, func->result_count);
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = mlir_name(w, mlir_joined_type(w, func->results[i]));
  w->next_number = params.count;
  mlir_begin(w, func->opaque || id == module_main(w->m) ? "func.func " : "func.func private ");
  mlir_put_function_name(w, id);
  mlir_put(w, results.count ? "($P) -> ($T)" : "($P)", params, results);
  mlir_open_region(w);
  mlir_export_body(w, func->body, params, "return");
  mlir_close_region(w);
}

void mlir_export_module(Writer *w) {
  FOR_FUNCS(func, w->m)
    export_function(w, func);
  Symbols symbols = mlir_find_symbols(w->arena, w->m);
  mlir_export_symbols(w, &symbols);
}

ElemSet mlir_export_functions(Text *out, Arena *scratch, const Module *m, uint32_t release) {
  ArenaMark mark = arena_mark(scratch);
  Writer w = mlir_writer(out, scratch, m, "", release);
  mlir_export_module(&w);
  arena_release(scratch, mark);
  return w.printed;
}
