// The module, its functions, and the dispatch on op names.
#include "harness/targets/mlir/reader.h"

#include "harness/targets/mlir_text.h"
#include "src/ir/case.h"
#include "src/ir/verify.h"

#include <ctype.h>

// Lowered deallocation keeps its tables in memrefs whose size their type does not give.
enum { LEAST_DYNAMIC_CAPACITY = 128 };

typedef struct Symbol {
  const MlirOp *op;
  FuncId func;
} Symbol;

void mlir_refuse(Reader *r, const char *why) {
  diag_fail(r->diag, "the mlir target cannot read `%.*s`%s", WORD_ARGS(r->op->name), why);
  if (r->options->file_name)
    diag_fail(r->diag, "%s:%u: %s", r->options->file_name, r->op->line, r->diag->message);
  longjmp(r->escape, 1);
}

static _Noreturn void refuse_type(Reader *r, const MlirType *type) {
  mlir_refuse(r, arena_printf(r->arena, " with the type %.*s", WORD_ARGS(type->text)));
}

Shape mlir_static_shape(Reader *r, const MlirType *type) {
  Shape shape = {.rank = type->rank};
  for (uint32_t axis = 0; axis < type->rank; axis++) {
    if (type->dims[axis] <= 0)
      refuse_type(r, type);
    shape.dims[axis] = (uint32_t)type->dims[axis];
  }
  return shape;
}

TypeId mlir_type_id(Reader *r, MlirType *type) {
  if (!type->known)
    refuse_type(r, type);
  if (!type->id)
    type->id = type->kind == TYPE_BUFFER
                   ? r->memory->type(r, type)
                   : type_array(&r->m->types, TYPE_TENSOR, type->elem, mlir_static_shape(r, type));
  return type->id;
}

static uint64_t key_of(Word name) {
  return hash_bytes(name.chars, name.length);
}

static void learn(Reader *r, const KnownOp *ops) {
  for (; ops->read; ops++)
    if (ops->name)
      *map_slot(r->arena, &r->known_ops, key_of((Word){ops->name, strlen(ops->name)})) =
          (uintptr_t)ops;
}

void mlir_read_ops(Reader *r, const MlirBlock *block) {
  const MlirOp *outer = r->op;
  if (!block->last)
    mlir_refuse(r, " with an empty block");
  for (const MlirOp *op = block->first; op != block->last; op = op->next) {
    r->op = op;
    const KnownOp *known = (const KnownOp *)(uintptr_t)map_get(&r->known_ops, key_of(op->name));
    if (!known)
      mlir_refuse(r, "");
    for (uint32_t i = 0; i < op->results.count; i++)
      mlir_type_id(r, op->results.at[i]->type);
    r->detail = known->detail;
    known->read(r);
  }
  r->op = outer;
}

static const Symbol *symbol_named(const Reader *r, Word name) {
  return (const Symbol *)(uintptr_t)map_get(&r->symbols, key_of(name));
}

const MlirOp *mlir_symbol(Reader *r, const char *attribute, FuncId *func) {
  Word name = mlir_symbol_attribute(r->op, attribute);
  const Symbol *symbol = symbol_named(r, name);
  if (!symbol)
    mlir_refuse(r, arena_printf(r->arena, " of @%.*s, which has no body", WORD_ARGS(name)));
  if (func)
    *func = symbol->func;
  return symbol->op;
}

Elem mlir_printed_elem(Word function) {
  size_t skipped = strlen("print_");
  if (function.length > skipped && mlir_starts_with(function.chars, "print_"))
    for (Elem elem = ELEM_BOOL; elem < ELEM_END; elem++)
      if (word_is((Word){function.chars + skipped, function.length - skipped},
                  mlir_text_elem(elem)))
        return elem;
  return ELEM_NONE;
}

static IdVec call(Reader *r, FuncId callee, IdVec arguments) {
  if (r->allocation_count)
    VEC_PUSH(r->arena, &arguments, r->allocation_count);
  const Func *func = ir_func(r->m, callee);
  OpId op = build_op(&r->b, &(OpSpec){OP_CALL, arguments.at, arguments.count, func->results,
                                      func->result_count, .attrs.callee = callee});
  return (IdVec){ir_op(r->m, op)->results, func->result_count, 0};
}

static void read_call(Reader *r) {
  const MlirOp *op = r->op;
  if (mlir_printed_elem(mlir_symbol_attribute(op, "callee")) && op->operands.count == 1 &&
      !op->results.count && mlir_operand_at(r, 0)->type->kind == TYPE_SCALAR) {
    mlir_retype(r, OP_PRINT, 0, mlir_operand(r, 0));
    return;
  }
  FuncId callee;
  mlir_symbol(r, "callee", &callee);
  if (!callee)
    mlir_refuse(r, " of what is no function");
  IdVec results = call(r, callee, mlir_operands_from(r, 0));
  mlir_give_all(r, results.at, results.count);
}

// Undoes the exporter's prefix, and keeps to the characters that our text allows.
static const char *function_name(Reader *r, Word symbol) {
  char *name = arena_string(r->arena, symbol.chars, symbol.length);
  for (char *at = name; *at; at++)
    *at = isalnum((unsigned char)*at) ? *at : '_';
  name += mlir_starts_with(name, "fn_") ? strlen("fn_") : 0;
  return *name ? name : "f";
}

static void declare(Reader *r, const MlirOp *op) {
  Word name = mlir_symbol_attribute(op, "sym_name");
  Symbol symbol = {op, 0};
  if (word_is(op->name, "func.func")) {
    if (!mlir_region(r, 0)->blocks.count || mlir_printed_elem(name))
      return;
    bool is_main = !r->options->source && word_is(name, r->options->entry);
    symbol.func = is_main ? module_main(r->m) : func_add(r->m, function_name(r, name));
    MlirTypes params, results;
    mlir_function_types(r->syntax, op, &params, &results);
    IdVec ids = {0};
    for (uint32_t i = 0; i < results.count; i++)
      VEC_PUSH(r->arena, &ids, mlir_type_id(r, results.at[i]));
    func_set_results(r->m, symbol.func, ids.at, ids.count);
    func_set_opaque(r->m, symbol.func, !is_main && !mlir_attribute(op, "sym_visibility").chars);
  } else if (!word_is(op->name, "memref.global")) {
    mlir_refuse(r, "");
  }
  *map_slot(r->arena, &r->symbols, key_of(name)) =
      (uintptr_t)arena_copy(r->arena, &symbol, sizeof symbol);
}

static void start_function(Reader *r, FuncId func) {
  r->body = ir_func(r->m, func)->body;
  r->b = builder_at_end(r->m, r->body);
  r->allocation_count = r->stack_lives = 0;
}

static void read_function(Reader *r, FuncId func) {
  MlirRegion *region = mlir_region(r, 0);
  const MlirValues *arguments = &region->blocks.at[0]->arguments;
  start_function(r, func);
  IdVec params = {0};
  for (uint32_t i = 0; i < arguments->count; i++)
    VEC_PUSH(r->arena, &params,
             region_add_param(r->m, r->body, mlir_type_id(r, arguments->at[i]->type)));
  if (r->has_memrefs && r->options->source)
    r->allocation_count = region_add_param(r->m, r->body, type_ref(&r->m->types, ELEM_I64));
  IdVec results = mlir_read_region(r, region, params.at, params.count);
  if (r->stack_lives)
    mlir_binary(r, OP_REF_WRITE, r->stack_lives, build_const(&r->b, ELEM_BOOL, 0));
  build_statement(&r->b, OP_RETURN, results.at, results.count);
}

static TypeId adopt_type(Reader *r, TypeId source_type, const MlirType *actual) {
  const Type *type = ir_type(r->options->source, source_type);
  Shape shape = mlir_static_shape(r, actual);
  if (type->elem != actual->elem || !shapes_equal(&type->shape, &shape) ||
      (type->kind == TYPE_BUFFER && actual->kind != TYPE_BUFFER))
    mlir_refuse(r, " with a changed signature");
  return type_array(&r->m->types, type->kind, type->elem, shape);
}

// Passes the source's arguments to the entry, and brings its results and its writes back.
static void build_main(Reader *r, const Symbol *entry) {
  r->op = entry->op;
  Signature wanted = main_signature(r->options->source);
  MlirTypes params, results;
  mlir_function_types(r->syntax, entry->op, &params, &results);
  if (params.count != wanted.param_count || results.count != wanted.result_count)
    mlir_refuse(r, " with a changed signature");
  start_function(r, module_main(r->m));
  if (r->has_memrefs)
    r->allocation_count = mlir_retype(r, OP_REF_NEW, 0, mlir_number(r, 0));
  IdVec arguments = {0}, types = {0};
  for (uint32_t i = 0; i < params.count; i++) {
    ValueId x = region_add_param(r->m, r->body, adopt_type(r, wanted.params[i], params.at[i]));
    if (value_type(r->m, x)->kind == TYPE_BUFFER)
      x = mlir_retype(r, OP_TO_TENSOR, 0, x);
    if (params.at[i]->kind == TYPE_BUFFER)
      x = r->memory->allocate(r, params.at[i], NULL, OWNER_CALLER, x);
    VEC_PUSH(r->arena, &arguments, x);
  }
  IdVec returned = call(r, entry->func, arguments), values = {0};
  for (uint32_t i = 0; i < results.count; i++) {
    VEC_PUSH(r->arena, &types, adopt_type(r, wanted.results[i], results.at[i]));
    Memref memref = {returned.at[i], results.at[i]};
    VEC_PUSH(r->arena, &values,
             memref.type->kind == TYPE_BUFFER ? r->memory->contents(r, memref) : memref.id);
  }
  for (uint32_t i = 0; i < params.count; i++) {
    ValueId param = ir_region(r->m, r->body)->params[i];
    if (value_type(r->m, param)->kind == TYPE_BUFFER)
      mlir_binary(r, OP_COPY_INTO, param,
                  r->memory->contents(r, (Memref){arguments.at[i], params.at[i]}));
  }
  func_set_results(r->m, module_main(r->m), types.at, types.count);
  build_statement(&r->b, OP_RETURN, values.at, values.count);
}

// Finds how much of the memory model this module needs.
static void survey_memory(Reader *r) {
  for (uint32_t i = 0; i < r->syntax->types.count; i++) {
    const MlirType *type = r->syntax->types.at[i];
    if (!type->known || type->kind != TYPE_BUFFER)
      continue;
    uint64_t cells = 1, least = 1;
    for (uint32_t axis = 0; axis < type->rank; axis++)
      if (type->dims[axis] == MLIR_DYNAMIC)
        least = LEAST_DYNAMIC_CAPACITY;
      else
        cells *= (uint64_t)type->dims[axis];
    r->capacity[type->elem] = max_u64(r->capacity[type->elem], max_u64(cells, least));
    r->has_memrefs = true;
  }
  Word text = r->syntax->root->text;
  r->has_constant_memory = r->has_memrefs && mlir_word_contains(text, "memref.get_global");
  r->has_mortal_memory = r->has_memrefs && (mlir_word_contains(text, ".dealloc\"") ||
                                            mlir_word_contains(text, "memref.alloca"));
}

static void read_module(Reader *r) {
  static const KnownOp call_ops[] = {{"func.call", read_call, 0}, {0}};
  const KnownOp *tables[] = {call_ops,        mlir_arith_ops,  mlir_control_ops, mlir_affine_ops,
                             mlir_tensor_ops, mlir_linalg_ops, mlir_memref_ops,  r->memory->ops};
  map_reserve(r->arena, &r->known_ops, 160);
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    learn(r, tables[i]);
  survey_memory(r);
  func_add(r->m, "main");
  const MlirOp *first = mlir_first_op_in(r->op);
  for (r->op = first; r->op; r->op = r->op->next)
    declare(r, r->op);
  for (r->op = first; r->op; r->op = r->op->next) {
    const Symbol *symbol = symbol_named(r, mlir_symbol_attribute(r->op, "sym_name"));
    if (symbol && symbol->func && symbol->op == r->op)
      read_function(r, symbol->func);
  }
  r->op = r->syntax->root;
  const Symbol *entry = symbol_named(r, (Word){r->options->entry, strlen(r->options->entry)});
  if (!entry || !entry->func)
    mlir_refuse(r, " without its entry function");
  if (r->options->source)
    build_main(r, entry);
}

Module *mlir_read(Arena *arena, Arena *scratch, MlirSyntax *syntax, const MlirReadOptions *options,
                  Diag *diag) {
  Reader r = {.m = module_new(arena),
              .arena = syntax->arena,
              .syntax = syntax,
              .options = options,
              .memory = options->source ? &mlir_full_memory : &mlir_plain_memory,
              .op = syntax->root,
              .diag = diag};
  if (setjmp(r.escape))
    return NULL;
  read_module(&r);
  Flaw flaw;
  if (module_verify(r.m, scratch, &flaw))
    return r.m;
  flaw_describe(r.m, &flaw, scratch, diag);
  diag_fail(diag, "the mlir target cannot read %s: %s",
            options->file_name ? options->file_name : "the module", diag->message);
  return NULL;
}
