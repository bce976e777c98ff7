// @main. It is the entry function itself if that has the wanted signature, and else calls it.
#include "harness/targets/mlir/read/reader.h"

#include "src/ir/case.h"

typedef struct Entry {
  Symbol *symbol;
  MlirTypes params, results;
  MlirTypes laid_out; // the parameters as func.func has them, if that is known
  IdVec wanted_params, wanted_results;
} Entry;

static TypeId own_type(Reader *r, MlirType *type, bool is_result) {
  if (type->kind > TYPE_BUFFER || type->is_pointer)
    mlir_refuse_type(r, type);
  const Type *ours = ir_type(r->m, mlir_type_id(r, type));
  bool as_tensor = is_result && ours->kind == TYPE_BUFFER;
  return as_tensor ? type_shaped(&r->m->types, TYPE_TENSOR, ours->elem, ours->shape) : type->id;
}

static void find_wanted_types(Reader *r, Entry *e) {
  if (r->is_source) {
    for (uint32_t i = 0; i < e->params.count; i++)
      VEC_PUSH(r->arena, &e->wanted_params, own_type(r, e->params.at[i], false));
    for (uint32_t i = 0; i < e->results.count; i++)
      VEC_PUSH(r->arena, &e->wanted_results, own_type(r, e->results.at[i], true));
    return;
  }
  Signature wanted = main_signature(r->options->source);
  for (uint32_t i = 0; i < wanted.param_count; i++)
    VEC_PUSH(r->arena, &e->wanted_params, mlir_adopt_type(r, wanted.params[i]));
  for (uint32_t i = 0; i < wanted.result_count; i++)
    VEC_PUSH(r->arena, &e->wanted_results, mlir_adopt_type(r, wanted.results[i]));
}

// Only the entry of the source is parsed. Its name stands in its first line.
static void find_layouts(Reader *r, Entry *e) {
  e->laid_out = word_is(r->op->name, "llvm.func") ? (MlirTypes){0} : e->params;
  const char *text = r->options->source_text;
  if (e->laid_out.count || !text)
    return;
  const char *name = arena_printf(r->arena, "sym_name = \"%s\"", r->options->entry);
  for (const char *at = text; (at = strstr(at, name)); at++) {
    const char *line = memrchr(text, '\n', (size_t)(at - text));
    MlirSyntax syntax;
    if (line && mlir_parse(r->arena, line, &syntax, r->diag) &&
        mlir_is_function_with_body(syntax.root)) {
      mlir_function_types(&syntax, syntax.root, &e->laid_out, &(MlirTypes){0});
      return;
    }
  }
}

// What the entry writes to these is seen from outside, so @main prints them last.
static bool is_visible_variable(Reader *r, const MlirOp *op) {
  if (word_is(op->name, "llvm.mlir.global"))
    return !mlir_attribute(op, "constant").chars &&
           mlir_word_contains(mlir_attribute(op, "linkage"), "<external>");
  Word type = mlir_attribute(op, "type");
  return word_is(op->name, "memref.global") && !mlir_attribute(op, "constant").chars &&
         !word_is(mlir_symbol_attribute(op, "sym_visibility"), "private") && type.chars &&
         mlir_type(r->syntax, type)->known;
}

static bool has_types(Reader *r, MlirTypes types, IdVec wanted) {
  bool same = types.count == wanted.count;
  for (uint32_t i = 0; same && i < types.count; i++)
    same = mlir_type_id(r, types.at[i]) == wanted.at[i] && mlir_is_contiguous(types.at[i], false);
  return same;
}

static bool can_be_main(Reader *r, const Entry *e) {
  const MlirSymbols *symbols = r->module->symbols;
  for (uint32_t i = 0; i < symbols->others.count; i++)
    if (is_visible_variable(r, symbols->others.at[i]))
      return false;
  return has_types(r, e->params, e->wanted_params) && has_types(r, e->results, e->wanted_results);
}

static void print_variables(Reader *r) {
  const MlirSymbols *symbols = r->module->symbols;
  for (uint32_t i = 0; i < symbols->others.count; i++)
    if (is_visible_variable(r, symbols->others.at[i]))
      EMIT(r, OP_PRINT, mlir_global(r, &(Symbol){symbols->others.at[i], 0}));
}

static _Noreturn void refuse_signature(Reader *r) {
  mlir_refuse_as(r, "changed signature", " with a changed signature");
}

static IdVec take_results(Reader *r, const Entry *e, IdVec returned) {
  if (word_is(r->op->name, "llvm.func"))
    returned = mlir_unpack_results(r, returned, e->wanted_results.count);
  if (returned.count != e->wanted_results.count)
    refuse_signature(r);
  IdVec results = ids_repeated(r, 0, returned.count), buffers = {0};
  for (uint32_t i = 0; i < results.count; i++) {
    const Type *wanted = ir_type(r->m, e->wanted_results.at[i]), *type = type_of(r, returned.at[i]);
    ValueId x = returned.at[i];
    if (type->kind == TYPE_TUPLE && type->member_count && type->members[0] == ELEM_I64)
      x = mlir_represent(r, x, type_shaped(&r->m->types, TYPE_BUFFER, wanted->elem, wanted->shape),
                         NULL);
    if (type_of(r, x)->kind == TYPE_BUFFER && wanted->kind != TYPE_BUFFER)
      VEC_PUSH(r->arena, &buffers, x);
    results.at[i] = mlir_represent(r, x, e->wanted_results.at[i], NULL);
  }
  if (r->options->frees_results)
    mlir_free_each_once(r, buffers, ids_repeated(r, 0, buffers.count));
  return results;
}

// An argument whose layout a fresh buffer lacks is copied in and out.
static void build_caller(Reader *r, const Entry *e) {
  FuncId callee = mlir_reach(r, e->symbol);
  mlir_start_function(r, module_main(r->m));
  IdVec params = {0}, passed = {0}, arguments = {0};
  for (uint32_t i = 0; i < e->wanted_params.count; i++)
    VEC_PUSH(r->arena, &params, region_add_param(r->m, r->body, e->wanted_params.at[i]));
  MlirTypes unfilled = e->params;
  for (uint32_t i = 0; i < params.count; i++) {
    const MlirType *layout = e->laid_out.count == params.count ? e->laid_out.at[i] : NULL;
    ValueId x = params.at[i];
    if (layout && !mlir_is_contiguous(layout, false))
      x = mlir_allocate_copy(r, OP_ALLOC, layout, x);
    VEC_PUSH(r->arena, &passed, x);
    mlir_pass_argument(r, x, layout, &unfilled, &arguments);
  }
  if (unfilled.count)
    refuse_signature(r);
  IdVec results = take_results(r, e, emit_call(r, callee, arguments));
  for (uint32_t i = 0; i < params.count; i++)
    if (passed.at[i] != params.at[i] && type_of(r, params.at[i])->kind == TYPE_BUFFER)
      EMIT(r, OP_COPY_INTO, params.at[i], passed.at[i]);
  print_variables(r);
  build_statement(&r->b, OP_RETURN, results.at, results.count);
}

void mlir_build_main(Reader *r, Symbol *symbol) {
  r->op = symbol->op;
  Entry e = {.symbol = symbol};
  mlir_function_types(r->syntax, r->op, &e.params, &e.results);
  find_wanted_types(r, &e);
  func_set_results(r->m, module_main(r->m), e.wanted_results.at, e.wanted_results.count);
  if (can_be_main(r, &e)) {
    symbol->func = module_main(r->m);
    VEC_PUSH(r->arena, &r->unread, symbol);
  } else {
    find_layouts(r, &e);
    build_caller(r, &e);
  }
}
