// The memref ops that make, use and free memory.
#include "harness/targets/mlir/read/reader.h"

static void read_alloc(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  if (r->op->operands.count != ir_type(r->m, type->id)->dynamic_count)
    mlir_refuse(r, " with symbols for its layout");
  mlir_give(r, mlir_allocate(r, (OpKind)r->detail, type, mlir_sizes(r, type, 0)));
}

static void read_realloc(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  ValueId old = mlir_operand(r, 0),
          fresh = mlir_allocate(r, OP_MALLOC, type, mlir_sizes(r, type, 1));
  Slice kept = {ids_repeated(r, emit_index(r, 0), type->rank), emit_sizes(r, fresh), NO_IDS};
  ids_part(r, kept.sizes, 0, 1).at[0] = EMIT(r, OP_MIN, emit_size(r, old, 0), kept.sizes.at[0]);
  emit_slice_update(r, fresh, emit_slice(r, old, &kept), &kept);
  EMIT(r, OP_FREE, old);
  mlir_give(r, fresh);
}

static bool is_made_as_view(const MlirValue *memref) {
  static const char *const views[] = {
      "memref.subview",      "memref.view",           "memref.reinterpret_cast", "memref.reshape",
      "memref.expand_shape", "memref.collapse_shape", "memref.transpose"};
  const MlirOp *op = memref->op;
  // In a block that nothing reaches, casts may form a cycle.
  for (int left = MAX_NESTING; left && op && word_is(op->name, "memref.cast") && op->operands.count;
       left--)
    op = op->operands.at[0]->op;
  return op && mlir_is_one_of(op->name, views, COUNT_OF(views));
}

// It "should not be called" on a view. Yet MLIR's own deallocation frees a base buffer, and the
// lowering frees the whole allocation of any view.
static void read_dealloc(Reader *r) {
  if (r->is_source && is_made_as_view(r->op->operands.at[0]))
    emit_assume(r, emit_integer(r, ELEM_BOOL, 0), HAZARD_INDEX_BAD_FREE);
  EMIT(r, OP_FREE, mlir_operand(r, 0));
}

void mlir_free_each_once(Reader *r, IdVec buffers, IdVec conditions) {
  IdVec origins = ids_repeated(r, 0, buffers.count);
  for (uint32_t i = 0; i < buffers.count; i++) {
    origins.at[i] = buffers.count > 1 ? EMIT(r, OP_ORIGIN, buffers.at[i]) : 0;
    ValueId frees = conditions.at[i];
    for (uint32_t earlier = 0; earlier < i; earlier++) {
      ValueId same = EMIT(r, OP_EQ, origins.at[i], origins.at[earlier]);
      frees = emit_both(r, frees, EMIT(r, OP_NOT, emit_both(r, same, conditions.at[earlier])));
    }
    OpId branch = emit_when(r, frees);
    EMIT(r, OP_FREE, buffers.at[i]);
    emit_end_when(r, branch, NO_IDS, NO_IDS);
  }
}

static void read_store(Reader *r) {
  emit_store(r, mlir_operand(r, 1), mlir_operand(r, 0), mlir_operands_from(r, 2));
}

static void read_copy(Reader *r) {
  ValueId from = mlir_operand(r, 0), to = mlir_operand(r, 1);
  emit_assume_sizes(r, from, emit_sizes(r, to));
  EMIT(r, OP_COPY_INTO, to, from);
}

// An array of LLVM's, as the shape of a tensor.
static Elem flatten(Reader *r, const MlirType *type, Shape *shape) {
  bool is_array = type->kind == TYPE_TUPLE && type->members.count == 1;
  if (!type->known || (type->kind > TYPE_BUFFER && !is_array) || type->is_pointer)
    mlir_refuse_type(r, type);
  for (uint32_t axis = 0; axis < (is_array ? 1 : type->rank); axis++) {
    if (shape->rank == MAX_RANK || type->dims[axis] < 0)
      mlir_refuse_type(r, type);
    shape->dims[shape->rank++] = (uint32_t)type->dims[axis];
  }
  return is_array ? flatten(r, type->members.at[0], shape) : type->elem;
}

// LLVM gives a global that is not initialized a region that returns undef.
static bool is_left_undefined(const MlirOp *global) {
  const MlirOp *first = mlir_first_op_in(global);
  return first && first->next && !first->next->next &&
         (word_is(first->name, "llvm.mlir.undef") || word_is(first->name, "llvm.mlir.poison"));
}

// LLVM has no 8-bit floats, so its global of bytes may be given as such floats.
static ValueId bits_of_literal(Reader *r, Word text, Elem elem, Shape shape) {
  const char *colon = memrchr(text.chars, ':', text.length), *end = text.chars + text.length;
  Elem written = ELEM_NONE;
  if (elem == ELEM_I8 && colon && colon + 2 < end && !memchr(colon, '"', (size_t)(end - colon)))
    written = mlir_type(r->syntax, (Word){colon + 2, (size_t)(end - colon - 2)})->elem;
  if (!elem_is_float(written))
    return mlir_literal_or_splat(r, text, elem, shape);
  return emit_bitcast(r, mlir_literal_or_splat(r, text, written, shape), elem);
}

// One that is defined elsewhere holds what an external function of its name gives.
static ValueId initial_value(Reader *r, const MlirOp *global, Elem elem, Shape shape) {
  bool is_llvm = word_is(global->name, "llvm.mlir.global");
  Word text = mlir_attribute(global, is_llvm ? "value" : "initial_value");
  if (text.length && !word_is(text, "unit"))
    return bits_of_literal(r, text, elem, shape);
  if (text.chars || is_left_undefined(global))
    return emit_poison(r, elem);
  if (mlir_first_op_in(global))
    mlir_refuse(r, " of a global with such an initializer");
  TypeId type = type_shaped(&r->m->types, TYPE_TENSOR, elem, shape);
  Attrs attrs = {.name = mlir_plain_name(r->m->arena, mlir_symbol_attribute(global, "sym_name")),
                 .flags = FLAG_PURE};
  return build_value(&r->b, OP_EXTERN, type, NULL, 0, &attrs);
}

ValueId mlir_global(Reader *r, const Symbol *global) {
  const MlirOp *op = global->op;
  Word text = mlir_attribute(op, word_is(op->name, "llvm.mlir.global") ? "global_type" : "type");
  if (!text.chars)
    mlir_refuse(r, " of what is no global");
  const MlirType *type = mlir_type(r->syntax, text);
  Shape shape = {0};
  Elem elem = flatten(r, type, &shape);
  if (!mlir_is_contiguous(type, false) || shape_is_too_large(&shape))
    mlir_refuse_type(r, type);
  ValueId buffer = emit_op(r, OP_GLOBAL, type_shaped(&r->m->types, TYPE_BUFFER, elem, shape),
                           IDS(initial_value(r, op, elem, shape)), &(Attrs){.index = op->index});
  if (mlir_attribute(op, "constant").chars)
    EMIT(r, OP_PROTECT, buffer);
  return buffer;
}

static void read_get_global(Reader *r) {
  mlir_give(r, mlir_global(r, mlir_symbol(r, "name")));
}

// The generic form has the kind as a number, and release 22 has sorted them by name.
OpKind mlir_atomic_kind(Reader *r, int64_t kind) {
  static const OpKind unsorted[] = {OP_ADD, OP_ADD,    OP_COPY,   OP_MAX, OP_MAX, OP_UMAX,
                                    OP_MIN, OP_MIN,    OP_UMIN,   OP_MUL, OP_MUL, OP_OR,
                                    OP_AND, OP_MAXNUM, OP_MINNUM, OP_XOR};
  static const OpKind sorted[] = {OP_ADD, OP_ADD,  OP_AND, OP_COPY,   OP_MAX, OP_MAXNUM,
                                  OP_MAX, OP_UMAX, OP_MIN, OP_MINNUM, OP_MIN, OP_UMIN,
                                  OP_MUL, OP_MUL,  OP_OR,  OP_XOR};
  const OpKind *kinds = r->options->release >= 22 ? sorted : unsorted;
  if ((uint64_t)kind >= COUNT_OF(sorted))
    mlir_refuse(r, " of this kind");
  return kinds[kind];
}

// Ours would race with itself.
static void refuse_in_parallel_loop(Reader *r) {
  for (OpId op = ir_region(r->m, r->b.region)->owner; op; op = op_parent(r->m, op))
    if (ir_op(r->m, op)->attrs.flags & FLAG_PARALLEL)
      mlir_refuse(r, " in a parallel loop");
}

static void read_atomic(Reader *r) {
  bool has_body = r->op->regions.count;
  refuse_in_parallel_loop(r);
  ValueId buffer = mlir_operand(r, !has_body), x = mlir_operand(r, 0);
  IdVec indices = mlir_operands_from(r, has_body ? 1 : 2);
  ValueId old = emit_load(r, buffer, indices);
  OpKind kind = has_body ? OP_COPY : mlir_atomic_kind(r, mlir_number(r, "kind"));
  if (has_body)
    x = ids_part(r, mlir_read_region(r, mlir_region(r, 0), IDS(old)), 0, 1).at[0];
  emit_store(r, buffer, kind == OP_COPY ? x : emit_arithmetic(r, kind, 0, IDS(old, x)), indices);
  mlir_give(r, old);
}

// Every storage of ours is aligned. Older releases give no result.
static void read_assume_alignment(Reader *r) {
  mlir_give_all(r, mlir_operands(r, 0, r->op->results.count));
}

const KnownOp mlir_memref_ops[] = {
    {"memref.alloc", read_alloc, OP_MALLOC},
    {"memref.alloca", read_alloc, OP_ALLOCA},
    {"memref.realloc", read_realloc, 0},
    {"memref.dealloc", read_dealloc, 0},
    {"memref.store", read_store, 0},
    {"memref.copy", read_copy, 0},
    {"memref.dim", mlir_read_dim, 0},
    {"memref.rank", mlir_read_rank, 0},
    {"memref.get_global", read_get_global, 0},
    {"memref.atomic_rmw", read_atomic, 0},
    {"memref.generic_atomic_rmw", read_atomic, 0},
    {"memref.assume_alignment", read_assume_alignment, 0},
    {"memref.prefetch", mlir_read_nothing, 0},
    {0},
};
