// The module, its functions, and the dispatch on op names.
#include "harness/targets/mlir/read/reader.h"

#include "src/ir/verify.h"

#include <ctype.h>

static const char *target_name(const Reader *r) {
  return r->options->dialect ? r->options->dialect->target : "mlir";
}

void mlir_refuse_as(Reader *r, const char *reason, const char *why) {
  if (r->options->reason)
    *r->options->reason = arena_printf(r->m->arena, "%s", reason);
  diag_fail(r->diag, "the %s target cannot read `%.*s`%s", target_name(r), WORD_ARGS(r->op->name),
            why);
  if (r->options->file_name)
    diag_fail(r->diag, "%s:%u: %s", r->options->file_name, r->op->line, r->diag->message);
  longjmp(r->escape, 1);
}

void mlir_refuse(Reader *r, const char *why) {
  mlir_refuse_as(r, arena_printf(r->arena, "op %.*s", WORD_ARGS(r->op->name)), why);
}

// The reason names the element type, if that is at fault, so that a table has few rows.
static const char *type_reason(Reader *r, const MlirType *type) {
  if (type->is_too_large)
    return "an array " MLIR_PAST_LIMIT " on size";
  if (type->is_unranked)
    return "an array of unknown rank";
  Word text = type->text;
  if (type->kind == TYPE_TENSOR || type->kind == TYPE_BUFFER) {
    const char *start = strchr(text.chars, '<') + 1;
    start += strspn(start, "0123456789x?[]");
    text = (Word){start, (size_t)(mlir_skip_item(start) - start)};
    if (mlir_type(r->syntax, text)->known)
      return "an array's rank, layout or encoding";
  }
  return arena_printf(r->arena, "type %.*s", (int)min_u64(strcspn(text.chars, "<"), text.length),
                      text.chars);
}

void mlir_refuse_type(Reader *r, const MlirType *type) {
  mlir_refuse_as(r, type_reason(r, type),
                 arena_printf(r->arena, " with the type %.*s", WORD_ARGS(type->text)));
}

static TypeId make_type(Reader *r, const MlirType *type) {
  TypeTable *types = &r->m->types;
  if (type->kind <= TYPE_BUFFER) {
    Shape shape = {.rank = type->rank};
    for (uint32_t axis = 0; axis < type->rank; axis++)
      shape.dims[axis] = type->dims[axis] == MLIR_DYNAMIC ? DIM_DYNAMIC : type->dims[axis];
    return type_shaped(types, type->kind, type->elem, shape);
  }
  uint64_t count = type->kind == TYPE_TUPLE ? type->dims[0] : type->members.count;
  if (count > MAX_TYPE_PARTS)
    mlir_refuse_type(r, type);
  IdVec ids = ids_repeated(r, 0, count);
  for (uint32_t i = 0; i < count; i++)
    ids.at[i] = mlir_type_id(r, mlir_member(type, i));
  uint32_t params = type->param_count;
  return type->kind == TYPE_TUPLE
             ? type_tuple(types, ids.at, count)
             : type_function(types, ids.at, params, ids.at + params, count - params);
}

TypeId mlir_type_id(Reader *r, MlirType *type) {
  if (!type->known)
    mlir_refuse_type(r, type);
  if (!type->id)
    type->id = make_type(r, type);
  return type->id;
}

static const KnownOp *known_op(Word name) {
  static const KnownOp *const tables[] = {
      mlir_affine_ops,  mlir_arith_ops,       mlir_bufferization_ops, mlir_call_ops,
      mlir_complex_ops, mlir_linalg_ops,      mlir_llvm_ops,          mlir_llvm_memory_ops,
      mlir_math_ops,    mlir_memref_ops,      mlir_relayout_ops,      mlir_scf_ops,
      mlir_tensor_ops,  mlir_tosa_ops,        mlir_tosa_layout_ops,   mlir_tosa_window_ops,
      mlir_vector_ops,  mlir_vector_fold_ops, mlir_vector_memory_ops, mlir_view_ops};
  static Arena arena;
  static Map by_name;
  if (UNLIKELY(!by_name.count))
    for (size_t i = 0; i < COUNT_OF(tables); i++)
      for (const KnownOp *op = tables[i]; op->read; op++)
        if (op->name)
          *map_slot(&arena, &by_name, mlir_name_key((Word){op->name, strlen(op->name)})) =
              (uintptr_t)op;
  return (const KnownOp *)(uintptr_t)map_get(&by_name, mlir_name_key(name));
}

// Such a value keeps its rank here. So it can be cast back, or passed to an external function.
static bool hides_rank(const MlirOp *op) {
  return op->results.at[0]->type->is_unranked &&
         (word_is(op->name, "memref.cast") || word_is(op->name, "tensor.cast"));
}

void mlir_read_ops(Reader *r, const MlirOp *first, const MlirOp *end) {
  const MlirOp *outer = r->op;
  int detail = r->detail;
  for (const MlirOp *op = first; op != end; op = op->next) {
    r->op = op;
    const KnownOp *known = known_op(op->name);
    for (uint32_t i = 0; i < op->results.count; i++)
      if (!hides_rank(op))
        mlir_type_id(r, op->results.at[i]->type);
    r->detail = known ? known->detail : 0;
    if (r->options->dialect)
      r->options->dialect->read_op(r);
    else if (known)
      known->read(r);
    else if (mlir_starts_with(op->name.chars, "linalg.") && op->regions.count)
      mlir_read_structured(r);
    else
      mlir_read_unknown(r);
  }
  r->op = outer;
  r->detail = detail;
}

static Symbol *symbol_named(Reader *r, Word name) {
  const MlirOp *op = mlir_lookup(r->module, name);
  if (!op)
    return NULL;
  uint64_t *slot = map_slot(r->arena, &r->symbols, (uintptr_t)op);
  if (!*slot)
    *slot = (uintptr_t)arena_copy(r->arena, &(Symbol){op, 0}, sizeof(Symbol));
  return (Symbol *)(uintptr_t)*slot;
}

Symbol *mlir_symbol(Reader *r, const char *attribute) {
  Word name = mlir_symbol_attribute(r->op, attribute);
  Symbol *symbol = symbol_named(r, name);
  if (!symbol)
    mlir_refuse(r, arena_printf(r->arena, " of @%.*s, which its module lacks", WORD_ARGS(name)));
  return symbol;
}

char *mlir_plain_name(Arena *arena, Word name) {
  char *plain = arena_string(arena, name.length ? name.chars : "_", max_u64(name.length, 1));
  for (char *at = plain; *at; at++)
    *at = isalnum((unsigned char)*at) || *at == '.' ? *at : '_';
  return plain;
}

// `function->func` is already set for the entry that is @main itself.
FuncId mlir_reach(Reader *r, Symbol *function) {
  const MlirOp *op = function->op;
  if (!mlir_is_function_with_body(op))
    mlir_refuse(r, " of what is no function with a body");
  if (function->func)
    return function->func;
  // The exporter's prefix goes, so that a name survives a round trip.
  const char *name = mlir_plain_name(r->arena, mlir_symbol_attribute(op, "sym_name"));
  function->func = func_add(r->m, mlir_starts_with(name, "fn_") && name[3] ? name + 3 : name);
  func_set_opaque(r->m, function->func, !mlir_attribute(op, "sym_visibility").chars);
  MlirTypes params, results;
  mlir_function_types(r->syntax, op, &params, &results);
  IdVec ids = ids_repeated(r, 0, results.count);
  for (uint32_t i = 0; i < results.count; i++)
    ids.at[i] = mlir_type_id(r, results.at[i]);
  func_set_results(r->m, function->func, ids.at, ids.count);
  VEC_PUSH(r->arena, &r->unread, function);
  return function->func;
}

void mlir_start_function(Reader *r, FuncId func) {
  r->body = ir_func(r->m, func)->body;
  r->b = builder_at_end(r->m, r->body);
  r->last_constant = 0;
  r->constants = (Map){0};
  map_reserve(r->arena, &r->constants, 24);
}

static void read_function(Reader *r, const Symbol *function) {
  r->op = function->op;
  const MlirRegion *region = mlir_region(r, 0);
  const MlirValues *arguments = &region->blocks.at[0]->arguments;
  mlir_start_function(r, function->func);
  IdVec params = ids_repeated(r, 0, arguments->count);
  for (uint32_t i = 0; i < params.count; i++)
    params.at[i] = region_add_param(r->m, r->body, mlir_type_id(r, arguments->at[i]->type));
  IdVec results = mlir_read_region(r, region, params);
  // A conversion to LLVM that cannot take a signature still converts the return.
  const Func *func = ir_func(r->m, function->func);
  results = mlir_unpack_results(r, results, func->result_count);
  for (uint32_t i = 0; i < results.count && i < func->result_count; i++)
    results.at[i] = mlir_represent(r, results.at[i], func->results[i], NULL);
  build_statement(&r->b, OP_RETURN, results.at, results.count);
}

// The first that defines the function, from this one inwards; or NULL.
static const MlirOp *module_with(const MlirOp *module, Word function) {
  const MlirOp *op = mlir_lookup(module, function), *found = NULL;
  if (op && mlir_is_function_with_body(op))
    return module;
  for (uint32_t i = 0; !found && module->symbols && i < module->symbols->others.count; i++)
    found = module_with(module->symbols->others.at[i], function);
  return found;
}

// LLVM builds a struct field by field, and most of those steps are read through.
static void erase_unused_tuples(Module *m) {
  for (OpId id = ir_op_limit(m); --id;) {
    OpKind kind = ir_op(m, id)->kind;
    bool is_pure = kind == OP_TUPLE || kind == OP_PROJECT || kind == OP_POISON || kind == OP_FREEZE;
    if (is_pure && op_results_unused(m, id))
      op_erase(m, id);
  }
}

static void read_module(Reader *r) {
  for (uint32_t i = 0; i < r->syntax->types.count; i++)
    r->syntax->types.at[i]->id = 0;
  Word entry = {r->options->entry, strlen(r->options->entry)};
  r->module = module_with(r->op, entry);
  if (!r->module)
    mlir_refuse_as(r, "entry function gone", " without its entry function");
  func_add(r->m, "main");
  mlir_build_main(r, symbol_named(r, entry));
  for (uint32_t i = 0; i < r->unread.count; i++)
    read_function(r, r->unread.at[i]);
  mlir_check_unknown_ops(r);
  if (r->has_tuples)
    erase_unused_tuples(r->m);
}

static bool read_and_verify(Reader *r) {
  if (setjmp(r->escape))
    return false;
  read_module(r);
  Flaw flaw;
  if (module_verify(r->m, r->arena, &flaw))
    return true;
  if (r->options->reason)
    *r->options->reason = "ill-formed program";
  flaw_describe(r->m, &flaw, r->arena, r->diag);
  return diag_fail(r->diag, "the %s target cannot read %s: %s", target_name(r),
                   r->options->file_name ? r->options->file_name : "the module", r->diag->message);
}

Module *mlir_read(Arena *arena, Arena *scratch, MlirSyntax *syntax, const MlirReadOptions *options,
                  Diag *diag) {
  ArenaMark mark = arena_mark(scratch);
  Reader r = {.m = module_new(arena),
              .arena = scratch,
              .syntax = syntax,
              .options = options,
              .is_source = !options->source,
              .op = options->module ? options->module : syntax->root,
              .diag = diag};
  bool is_read = read_and_verify(&r);
  if (scratch != arena && scratch != syntax->arena)
    arena_release(scratch, mark);
  return is_read ? r.m : NULL;
}
