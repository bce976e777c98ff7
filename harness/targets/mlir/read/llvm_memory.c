// The memory of the llvm dialect, laid out as on x86-64, and the library functions that lowered
// code calls.
#include "harness/targets/mlir/read/reader.h"

enum { DYNAMIC_INDEX = INT32_MIN, MOST_SIZE_STEPS = 4 };

static MlirType *type_attribute(Reader *r, const char *attribute) {
  MlirType *type = mlir_type(r->syntax, mlir_required(r, attribute));
  if (!type->known || type->kind == TYPE_BUFFER || type->kind == TYPE_FUNCTION)
    mlir_refuse_type(r, type);
  return type;
}

static uint64_t round_up(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

// A vector's bits are packed.
static uint64_t alignment_of(const MlirType *type) {
  if (type->kind == TYPE_SCALAR)
    return elem_bytes(type->elem);
  uint64_t alignment = 1;
  for (uint32_t i = 0; i < type->members.count; i++)
    alignment = max_u64(alignment, alignment_of(type->members.at[i]));
  while (type->kind == TYPE_TENSOR &&
         alignment * 8 < (uint64_t)type->dims[0] * elem_bits(type->elem))
    alignment *= 2;
  return alignment;
}

static uint64_t size_of(const MlirType *type);

static uint64_t member_offset(const MlirType *tuple, uint64_t index) {
  if (tuple->members.count == 1)
    return index * size_of(tuple->members.at[0]);
  uint64_t offset = 0;
  for (uint32_t i = 0; i <= index && i < tuple->members.count; i++) {
    offset = round_up(offset, alignment_of(tuple->members.at[i]));
    offset += i < index ? size_of(tuple->members.at[i]) : 0;
  }
  return offset;
}

static uint64_t size_of(const MlirType *type) {
  uint64_t alignment = alignment_of(type);
  return type->kind == TYPE_TUPLE ? round_up(member_offset(type, type->dims[0]), alignment)
                                  : alignment;
}

static bool has_whole_bytes(Elem elem) {
  return elem_bits(elem) == 8 * elem_bytes(elem);
}

// What storage for this type had best consist of: the oracle is fastest on whole elements.
static Elem unit_of(const MlirType *type) {
  if (type->kind == TYPE_TUPLE)
    return type->members.count ? unit_of(type->members.at[0]) : ELEM_I8;
  return type->kind == TYPE_SCALAR || has_whole_bytes(type->elem) ? type->elem : ELEM_I8;
}

static void read_element_pointer(Reader *r) {
  const MlirType *type = type_attribute(r, "elem_type");
  Numbers indices = mlir_numbers(r, "rawConstantIndices", 0);
  ValueId address = mlir_operand(r, 0);
  for (uint32_t i = 0, next = 1; i < indices.count; i++) {
    int64_t index = indices.at[i];
    bool is_field = i && type->members.count > 1;
    if (i && (type->kind != TYPE_TUPLE ||
              (is_field ? (uint64_t)index >= type->members.count : !type->members.count)))
      mlir_refuse(r, " with these indices");
    uint64_t bytes = is_field ? member_offset(type, index) : 0;
    type = i ? mlir_member(type, index) : type;
    ValueId count =
        index == DYNAMIC_INDEX ? mlir_operand(r, next++) : emit_index(r, is_field ? 1 : index);
    address = emit_advance(r, address, count, is_field ? bytes : size_of(type));
  }
  mlir_give(r, address);
}

static ValueId row_at(Reader *r, Elem elem, ValueId address, ValueId count) {
  return emit_view_at(r, elem, address, IDS(count), IDS(emit_index(r, 1)));
}

// Narrow elements fill whole bytes, with zeros after them.
static ValueId access_packed(Reader *r, ValueId address, const MlirType *type, ValueId x) {
  uint64_t bits = elem_bits(type->elem), bytes = round_up(type->dims[0] * bits, 8) / 8;
  if (8 % bits)
    mlir_refuse_type(r, type);
  ValueId view = row_at(r, ELEM_I8, address, emit_index(r, bytes));
  Slice used = {IDS(emit_index(r, 0)), IDS(emit_index(r, type->dims[0])), NO_IDS};
  if (!x)
    return emit_slice(r, mlir_regroup_bits(r, EMIT(r, OP_TO_TENSOR, view), type->elem), &used);
  ValueId zeros =
      emit_stretch(r, emit_cell(r, type->elem, 0), IDS(emit_index(r, bytes * 8 / bits)));
  return EMIT(r, OP_COPY_INTO, view,
              mlir_regroup_bits(r, emit_slice_update(r, zeros, x, &used), ELEM_I8));
}

// Loads, or stores `x` if that is not 0.
static ValueId load_or_store(Reader *r, ValueId address, const MlirType *type, ValueId x) {
  if (type->kind == TYPE_SCALAR)
    return x ? EMIT(r, OP_STORE_AT, address, x)
             : emit_op(r, OP_LOAD_AT, type->elem, IDS(address), NULL);
  if (type->kind == TYPE_TENSOR && !has_whole_bytes(type->elem))
    return access_packed(r, address, type, x);
  if (type->kind == TYPE_TENSOR) {
    ValueId view = row_at(r, type->elem, address, emit_index(r, type->dims[0]));
    return x ? EMIT(r, OP_COPY_INTO, view, x) : EMIT(r, OP_TO_TENSOR, view);
  }
  if (type->kind != TYPE_TUPLE)
    mlir_refuse_type(r, type);
  IdVec items = ids_repeated(r, 0, type->dims[0]);
  for (uint32_t i = 0; i < items.count; i++)
    items.at[i] =
        load_or_store(r, emit_advance(r, address, emit_index(r, 1), member_offset(type, i)),
                      mlir_member(type, i), x ? emit_item(r, x, i) : 0);
  return x ? 0 : emit_tuple(r, items);
}

static void read_load(Reader *r) {
  mlir_give(r, load_or_store(r, mlir_operand(r, 0), mlir_result_type(r), 0));
}

static void read_store(Reader *r) {
  load_or_store(r, mlir_operand(r, 1), mlir_operand_type(r, 0), mlir_operand(r, 0));
}

static void read_atomic(Reader *r) {
  static const OpKind kinds[] = {OP_COPY, OP_ADD, OP_SUB, OP_AND,    OP_NOT,
                                 OP_OR,   OP_XOR, OP_MAX, OP_MIN,    OP_UMAX,
                                 OP_UMIN, OP_ADD, OP_SUB, OP_MAXNUM, OP_MINNUM};
  OpKind kind = kinds[mlir_number_below(r, "bin_op", COUNT_OF(kinds))];
  ValueId address = mlir_operand(r, 0), x = mlir_operand(r, 1),
          old = load_or_store(r, address, mlir_result_type(r), 0);
  if (kind != OP_COPY)
    x = kind == OP_NOT ? EMIT(r, OP_NOT, EMIT(r, OP_AND, old, x))
                       : emit_arithmetic(r, kind, 0, IDS(old, x));
  load_or_store(r, address, mlir_result_type(r), x);
  mlir_give(r, old);
}

static void read_compare_and_swap(Reader *r) {
  IdVec x = mlir_operands(r, 0, 3);
  ValueId old = load_or_store(r, x.at[0], mlir_operand_type(r, 1), 0),
          same = EMIT(r, OP_EQ, old, x.at[1]);
  load_or_store(r, x.at[0], mlir_operand_type(r, 1), EMIT(r, OP_SELECT, same, x.at[2], old));
  mlir_give(r, emit_tuple(r, IDS(old, same)));
}

static void give_storage(Reader *r, OpKind kind, Elem elem, ValueId count) {
  count = emit_convert(r, count, ELEM_INDEX, true, 0);
  mlir_give(r,
            EMIT(r, OP_ADDRESS, emit_sized(r, kind, TYPE_BUFFER, elem, NO_IDS, IDS(count), NULL)));
}

static void read_alloca(Reader *r) {
  const MlirType *type = type_attribute(r, "elem_type");
  Elem unit = unit_of(type);
  ValueId count = emit_convert(r, mlir_operand(r, 0), ELEM_INDEX, true, 0);
  give_storage(r, OP_ALLOCA, unit,
               emit_product(r, count, emit_index(r, size_of(type) / elem_bytes(unit))));
}

// Our stack memory lives to the end of its function.
static void read_stack_save(Reader *r) {
  mlir_give(r, emit_cell(r, ELEM_I64, 0));
}

static void read_address_of(Reader *r) {
  mlir_give(r, EMIT(r, OP_ADDRESS, mlir_global(r, mlir_symbol(r, "global_name"))));
}

// The lowerings compute a size from the address of an element past a null pointer. This finds the
// element type of which the size is surely a multiple.
static Elem unit_of_size(Reader *r, const MlirValue *size, uint32_t steps) {
  const MlirOp *op = size->op;
  if (!op || !op->operands.count || steps > MOST_SIZE_STEPS)
    return ELEM_I8;
  const MlirValue *first = op->operands.at[0], *last = VEC_LAST(&op->operands);
  Word element = mlir_attribute(op, "elem_type");
  if (word_is(op->name, "llvm.getelementptr") && element.chars && is_index_of(r, first->id, 0) &&
      mlir_type(r->syntax, element)->known &&
      !mlir_word_contains(mlir_attribute(op, "rawConstantIndices"), ","))
    return unit_of(mlir_type(r->syntax, element));
  if (word_is(op->name, "llvm.mul"))
    return unit_of_size(r, last, steps + 1);
  int64_t added;
  if (word_is(op->name, "llvm.ptrtoint") ||
      (word_is(op->name, "llvm.add") && is_known_index(r, last->id, &added) && added % 8 == 0))
    return unit_of_size(r, first, steps + 1);
  return ELEM_I8;
}

static Elem unit_of_operand(Reader *r, uint32_t index, ValueId *count) {
  ValueId bytes = emit_convert(r, mlir_operand(r, index), ELEM_INDEX, true, 0);
  Elem unit = unit_of_size(r, r->op->operands.at[index], 0);
  *count = EMIT(r, OP_UDIV, bytes, emit_index(r, elem_bytes(unit)));
  return unit;
}

static void read_copy(Reader *r) {
  ValueId count;
  Elem unit = unit_of_operand(r, 2, &count);
  ValueId from = row_at(r, unit, mlir_operand(r, 1), count);
  bool may_overlap = r->detail;
  EMIT(r, OP_COPY_INTO, row_at(r, unit, mlir_operand(r, 0), count),
       may_overlap ? emit_as_tensor(r, from) : from);
}

static void read_set(Reader *r) {
  ValueId count = emit_convert(r, mlir_operand(r, 2), ELEM_INDEX, true, 0);
  EMIT(r, OP_FILL, row_at(r, ELEM_I8, mlir_operand(r, 0), count), mlir_operand(r, 1));
}

static ValueId load_word(Reader *r, ValueId address, ValueId index) {
  return emit_op(r, OP_LOAD_AT, ELEM_I64, IDS(emit_advance(r, address, index, sizeof(int64_t))),
                 NULL);
}

// What memrefCopy takes: the address of a rank and of a descriptor's address. The view has all the
// axes that ours can, with size 1 past the rank.
static ValueId unranked_view(Reader *r, ValueId address, Elem unit) {
  ValueId rank = emit_convert(r, load_word(r, address, emit_index(r, 0)), ELEM_INDEX, false, 0);
  ValueId descriptor = load_word(r, address, emit_index(r, 1)), one = emit_cell(r, ELEM_I64, 1);
  IdVec sizes = {0}, strides = {0};
  for (uint32_t axis = 0; axis < MAX_RANK; axis++) {
    ValueId place = emit_index(r, 3 + axis);
    OpId branch = emit_when(r, EMIT(r, OP_LT, emit_index(r, axis), rank));
    ValueId size = load_word(r, descriptor, place),
            stride = load_word(r, descriptor, emit_sum(r, place, rank));
    IdVec both = emit_end_when(r, branch, IDS(size, stride), IDS(one, one));
    VEC_PUSH(r->arena, &sizes, both.at[0]);
    VEC_PUSH(r->arena, &strides, both.at[1]);
  }
  ValueId aligned = load_word(r, descriptor, emit_index(r, 1));
  ValueId first =
      emit_advance(r, aligned, load_word(r, descriptor, emit_index(r, 2)), elem_bytes(unit));
  return emit_view_at(r, unit, first, sizes, strides);
}

static void read_strided_copy(Reader *r) {
  ValueId size = mlir_operand(r, 0);
  Elem unit = unit_of_size(r, r->op->operands.at[0], 0);
  if (!is_index_of(r, size, elem_bytes(unit)))
    mlir_refuse(r, " of memrefCopy on such elements");
  ValueId from = unranked_view(r, mlir_operand(r, 1), unit);
  EMIT(r, OP_COPY_INTO, unranked_view(r, mlir_operand(r, 2), unit), from);
}

static void read_free(Reader *r) {
  ValueId address = mlir_operand(r, 0), view = emit_view_at(r, ELEM_I8, address, NO_IDS, NO_IDS);
  OpId branch = emit_when(r, EMIT(r, OP_NE, address, emit_cell(r, ELEM_I64, 0)));
  emit_assume_equal(r, address, EMIT(r, OP_ORIGIN, view), HAZARD_INDEX_BAD_FREE);
  EMIT(r, OP_FREE, view);
  emit_end_when(r, branch, NO_IDS, NO_IDS);
}

// cf.assert becomes a message and an abort.
static bool is_message_before_abort(const MlirOp *op, Word name) {
  return (word_is(name, "puts") || word_is(name, "printString")) && !op->results.count &&
         op->next && word_is(mlir_symbol_attribute(op->next, "callee"), "abort");
}

bool mlir_read_runtime_call(Reader *r, Word name) {
  if (word_is(name, "malloc") || word_is(name, "aligned_alloc")) {
    ValueId count;
    Elem unit = unit_of_operand(r, r->op->operands.count - 1, &count);
    give_storage(r, OP_MALLOC, unit, count);
  } else if (word_is(name, "free")) {
    read_free(r);
  } else if (word_is(name, "memrefCopy")) {
    read_strided_copy(r);
  } else if (word_is(name, "abort")) {
    EMIT(r, OP_ASSERT, emit_integer(r, ELEM_BOOL, 0));
  } else {
    return is_message_before_abort(r->op, name);
  }
  return true;
}

// The operands are the vector to store, the address or addresses, the mask, and the pass-through.
static void read_masked_access(Reader *r) {
  uint32_t stores = r->detail & STORES;
  Lanes lanes = {.is_packed = r->detail & PACKED, .mask = mlir_operand(r, stores + 1)};
  *(r->detail & SCATTERED ? &lanes.offsets : &lanes.address) = mlir_operand(r, stores);
  ValueId x = stores                      ? mlir_operand(r, 0)
              : r->op->operands.count > 2 ? mlir_operand(r, 2)
                                          : emit_poison(r, mlir_result_type(r)->id);
  x = mlir_access_lanes(r, &lanes, x, stores);
  mlir_give_all(r, x ? IDS(x) : NO_IDS);
}

const KnownOp mlir_llvm_memory_ops[] = {
    {"llvm.getelementptr", read_element_pointer, 0},
    {"llvm.load", read_load, 0},
    {"llvm.store", read_store, 0},
    {"llvm.atomicrmw", read_atomic, 0},
    {"llvm.cmpxchg", read_compare_and_swap, 0},
    {"llvm.alloca", read_alloca, 0},
    {"llvm.mlir.addressof", read_address_of, 0},
    {"llvm.fence", mlir_read_nothing, 0},
    {"llvm.intr.stacksave", read_stack_save, 0},
    {"llvm.intr.stackrestore", mlir_read_nothing, 0},
    {"llvm.intr.prefetch", mlir_read_nothing, 0},
    {"llvm.intr.memcpy", read_copy, false},
    {"llvm.intr.memmove", read_copy, true},
    {"llvm.intr.memset", read_set, 0},
    {"llvm.intr.masked.load", read_masked_access, 0},
    {"llvm.intr.masked.store", read_masked_access, STORES},
    {"llvm.intr.masked.gather", read_masked_access, SCATTERED},
    {"llvm.intr.masked.scatter", read_masked_access, SCATTERED | STORES},
    {"llvm.intr.masked.expandload", read_masked_access, PACKED},
    {"llvm.intr.masked.compressstore", read_masked_access, PACKED | STORES},
    {0},
};
