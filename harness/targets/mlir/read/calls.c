// Calls, and the ops of other dialects, which are read as calls of external functions.
#include "harness/targets/mlir/read/reader.h"

#include "harness/targets/mlir_text.h"

// Starts the name of an external function that stands for an op.
#define OP_PREFIX "op."

Elem mlir_printed_elem(Word function) {
  size_t skipped = strlen("print_");
  if (function.length > skipped && mlir_starts_with(function.chars, "print_"))
    for (Elem elem = ELEM_BOOL; elem < ELEM_END; elem++)
      if (word_is((Word){function.chars + skipped, function.length - skipped},
                  mlir_text_elem(elem)))
        return elem;
  return ELEM_NONE;
}

static bool is_extern(const Module *m, OpId op) {
  return ir_op(m, op)->kind == OP_EXTERN && !op_is_erased(m, op);
}

static uint64_t key_of(const char *name) {
  return hash_bytes(name, strlen(name));
}

static const Op *source_extern(Reader *r, const char *name) {
  const Module *source = r->options->source;
  if (source && !r->source_externs.capacity) {
    map_reserve(r->arena, &r->source_externs, 1);
    for (OpId op = 1; op < ir_op_limit(source); op++)
      if (is_extern(source, op))
        *map_slot(r->arena, &r->source_externs, key_of(ir_op(source, op)->attrs.name)) = op;
  }
  OpId op = (OpId)map_get(&r->source_externs, key_of(name));
  return source && op ? ir_op(source, op) : NULL;
}

static IdVec emit_extern(Reader *r, const char *name, Flags flags, IdVec arguments, IdVec types) {
  Attrs attrs = {.name = arena_printf(r->m->arena, "%s", name), .flags = flags};
  OpId op = build_op(&r->b, &(OpSpec){OP_EXTERN, arguments.at, arguments.count, types.at,
                                      types.count, .attrs = attrs});
  return ids_joined(r, (IdVec){ir_op(r->m, op)->results, types.count, 0}, NO_IDS);
}

// A memref that a function returns is its caller's to free.
static ValueId as_returned(Reader *r, ValueId x, MlirType *type) {
  bool is_descriptor =
      type->kind == TYPE_TUPLE && type->members.count && type->members.at[0]->is_pointer;
  if (type->kind == TYPE_BUFFER || is_descriptor)
    x = mlir_allocate_copy(r, OP_MALLOC, is_descriptor ? &(MlirType){.elem = elem_of(r, x)} : type,
                           x);
  return mlir_represent(r, x, mlir_type_id(r, type), NULL);
}

static void give_returned(Reader *r, IdVec values) {
  const MlirValues *results = &r->op->results;
  bool is_packed = results->count == 1 && values.count > 1;
  if (values.count != (is_packed ? mlir_result_type(r)->dims[0] : results->count) ||
      (is_packed && mlir_result_type(r)->kind != TYPE_TUPLE))
    mlir_refuse_form(r);
  for (uint32_t i = 0; i < values.count; i++)
    values.at[i] = as_returned(
        r, values.at[i], is_packed ? mlir_member(mlir_result_type(r), i) : results->at[i]->type);
  mlir_give_all(r, is_packed ? IDS(emit_tuple(r, values)) : values);
}

static void call_as_written(Reader *r, const char *name, Flags flags) {
  IdVec arguments = mlir_operands_from(r, 0), types = {0};
  for (uint32_t i = 0; i < arguments.count; i++) {
    const MlirType *type = r->op->operands.at[i]->type;
    if (type->kind > TYPE_BUFFER || type->is_pointer)
      mlir_refuse_type(r, type);
  }
  for (uint32_t i = 0; i < r->op->results.count; i++) {
    const MlirType *result = r->op->results.at[i]->type;
    const Type *type = ir_type(r->m, result->id);
    if (!type_has_cells(type) || result->is_pointer)
      mlir_refuse_type(r, result);
    TypeKind kind = type->kind == TYPE_BUFFER ? TYPE_TENSOR : type->kind;
    VEC_PUSH(r->arena, &types, type_shaped(&r->m->types, kind, type->elem, type->shape));
  }
  give_returned(r, emit_extern(r, name, flags, arguments, types));
}

// The trace must show the source's kinds of argument, however they are passed now.
static void call_as_source_does(Reader *r, const Op *original) {
  const Module *source = r->options->source;
  IdVec passed = mlir_operands_from(r, 0), arguments = {0}, types = {0};
  for (uint32_t i = 0; i < original->operand_count; i++) {
    TypeId type = mlir_adopt_type(r, value_type_id(source, original->operands[i]));
    bool is_in_rows = passed.count && type_of(r, passed.at[0])->kind == TYPE_TUPLE;
    VEC_PUSH(r->arena, &arguments,
             mlir_take_argument(r, &passed, is_in_rows ? type : type_without_sizes(r, type)));
  }
  if (passed.count)
    mlir_refuse_form(r);
  for (uint32_t i = 0; i < original->result_count; i++)
    VEC_PUSH(r->arena, &types, mlir_adopt_type(r, value_type_id(source, original->results[i])));
  give_returned(r, emit_extern(r, original->attrs.name, original->attrs.flags, arguments, types));
}

static bool read_print_call(Reader *r, Word name) {
  Elem elem = word_is(name, "printI64") ? ELEM_I64 : mlir_printed_elem(name);
  if (!elem || r->op->operands.count != 1 || r->op->results.count ||
      mlir_operand_type(r, 0)->kind != TYPE_SCALAR)
    return word_is(name, "printNewline");
  EMIT(r, OP_PRINT, mlir_represent(r, mlir_operand(r, 0), elem, NULL));
  return true;
}

static bool source_declares(Reader *r, Word name) {
  const char *text = r->options->source_text;
  return text && strstr(text, arena_printf(r->arena, "sym_name = \"%.*s\"", WORD_ARGS(name)));
}

static void read_call(Reader *r) {
  Word name = mlir_symbol_attribute(r->op, "callee");
  if (read_print_call(r, name))
    return;
  Symbol *callee = mlir_symbol(r, "callee");
  if (mlir_first_op_in(callee->op)) {
    mlir_give_all(r, emit_call(r, mlir_reach(r, callee), mlir_operands_from(r, 0)));
    return;
  }
  const char *plain = mlir_plain_name(r->arena, name);
  const Op *original = source_extern(r, plain);
  if (original) {
    call_as_source_does(r, original);
  } else if (word_is(r->op->name, "llvm.call") && mlir_read_runtime_call(r, name)) {
    return;
  } else if (r->is_source || source_declares(r, name)) {
    call_as_written(r, plain, 0);
  } else if (mlir_library_op(name) != OP_KIND_COUNT) {
    mlir_give(r, emit_arithmetic(r, mlir_library_op(name), 0, mlir_operands_from(r, 0)));
  } else {
    mlir_refuse(r, arena_printf(r->arena, " of @%s, which has no body", plain));
  }
}

static void read_function_value(Reader *r) {
  Symbol *function = mlir_symbol(r, "value");
  Attrs attrs = {.callee = mlir_reach(r, function)};
  mlir_give(r, build_value(&r->b, OP_FUNC_REF, mlir_result_type(r)->id, NULL, 0, &attrs));
}

static void read_indirect_call(Reader *r) {
  OpId call = emit_open(r, OP_APPLY, mlir_operands_from(r, 0), 0);
  for (uint32_t i = 0; i < r->op->results.count; i++)
    r->op->results.at[i]->id = op_add_result(r->m, call, r->op->results.at[i]->type->id);
}

static void read_conversion_cast(Reader *r) {
  IdVec values = mlir_operands_from(r, 0);
  if (r->op->results.count != 1 || !values.count)
    mlir_refuse_form(r);
  // To make a memref of a descriptor would be a use of its fields.
  const MlirOp *maker = r->op->operands.at[0]->op;
  if (maker && word_is(maker->name, "llvm.mlir.poison") &&
      mlir_result_type(r)->kind == TYPE_BUFFER) {
    mlir_read_poison(r);
    return;
  }
  TypeId type = mlir_result_type(r)->id;
  mlir_give(r, values.count == 1 ? mlir_represent(r, values.at[0], type, mlir_operand_type(r, 0))
                                 : mlir_take_argument(r, &values, type));
}

// The stock passes know what these ops mean, and may use that.
static bool is_upstream(Word name) {
  static const char *const dialects[] = {
      "acc",     "affine",     "amdgpu",        "amx",       "arith", "arm_neon", "arm_sme",
      "arm_sve", "async",      "bufferization", "builtin",   "cf",    "complex",  "emitc",
      "func",    "gpu",        "index",         "linalg",    "llvm",  "math",     "memref",
      "mesh",    "ml_program", "mpi",           "nvgpu",     "nvvm",  "omp",      "ptr",
      "quant",   "rocdl",      "scf",           "shape",     "shard", "smt",      "sparse_tensor",
      "spirv",   "tensor",     "tosa",          "transform", "ub",    "vector",   "x86vector",
      "xegpu"};
  return mlir_is_one_of((Word){name.chars, strcspn(name.chars, ".\"")}, dialects,
                        COUNT_OF(dialects));
}

// An op that gives values and takes no memref is pure; any other is an entry of the trace.
void mlir_read_unknown(Reader *r) {
  const MlirOp *op = r->op;
  bool is_pure = op->results.count > 0, gives_memory = false;
  for (uint32_t i = 0; i < op->operands.count; i++)
    is_pure &= op->operands.at[i]->type->kind != TYPE_BUFFER;
  for (uint32_t i = 0; i < op->results.count; i++)
    gives_memory |= op->results.at[i]->type->kind == TYPE_BUFFER;
  if (is_upstream(op->name) || op->regions.count || gives_memory)
    mlir_refuse(r, "");
  uint64_t hash =
      op->properties.length ? hash_bytes(op->properties.chars, op->properties.length) : 0;
  const char *name =
      arena_printf(r->arena, OP_PREFIX "%s.%04x", mlir_plain_name(r->arena, op->name),
                   (unsigned)(hash & UINT16_MAX));
  if (!r->is_source && !source_extern(r, name))
    mlir_refuse(r, "");
  call_as_written(r, name, is_pure ? FLAG_PURE : 0);
}

static bool is_unknown_op(const Module *m, OpId op) {
  return is_extern(m, op) && mlir_starts_with(ir_op(m, op)->attrs.name, OP_PREFIX);
}

bool mlir_has_unknown_op(const Module *m) {
  for (OpId op = 1; op < ir_op_limit(m); op++)
    if (is_unknown_op(m, op))
      return true;
  return false;
}

static void count_unknown_ops(Reader *r, const Module *m, Map *counts, uint64_t each) {
  for (OpId op = 1; op < ir_op_limit(m); op++)
    if (is_unknown_op(m, op))
      *map_slot(r->arena, counts, key_of(ir_op(m, op)->attrs.name)) += each;
}

// A pass that has folded or lowered such an op knows more of it than the reader does.
void mlir_check_unknown_ops(Reader *r) {
  Map lost = {0};
  if (!r->is_source)
    count_unknown_ops(r, r->options->source, &lost, 1);
  if (lost.count)
    count_unknown_ops(r, r->m, &lost, (uint64_t)-1);
  for (uint32_t i = 0; i < lost.capacity; i++)
    if (lost.entries[i].taken && (int64_t)lost.entries[i].value > 0)
      mlir_refuse_as(r, "an unknown op was rewritten", " after a rewrite of an unknown op");
}

const KnownOp mlir_call_ops[] = {
    {"func.call", read_call, 0},
    {"llvm.call", read_call, 0},
    {"func.constant", read_function_value, 0},
    {"func.call_indirect", read_indirect_call, 0},
    {"builtin.unrealized_conversion_cast", read_conversion_cast, 0},
    {0},
};
