// Memrefs as descriptors, with a check for each way to misuse one. See descriptor.h.
#include "harness/targets/mlir/descriptor.h"

// The tuple leaves out the unused sizes and strides.
static uint32_t place_in_tuple(const MlirType *type, uint32_t part) {
  return part < PART_STRIDES ? part : part - MAX_RANK + type->rank;
}

static bool has_part(const MlirType *type, uint32_t part) {
  return part < PART_SIZES || (part - PART_SIZES) % MAX_RANK < type->rank;
}

static TypeId row_type(Reader *r, TypeKind kind, Elem elem, uint32_t cells) {
  return type_array(&r->m->types, kind, elem, (Shape){1, {cells}});
}

static TypeId storage_type(Reader *r, Elem elem) {
  if (!r->capacity[elem]) // only a signature mentions it
    r->capacity[elem] = 1;
  return row_type(r, TYPE_BUFFER, elem, r->capacity[elem]);
}

static TypeId full_type(Reader *r, const MlirType *type) {
  TypeId items[PART_COUNT];
  for (uint32_t part = 0; part < PART_COUNT; part++)
    items[part] = ELEM_I64;
  items[PART_STORAGE] = storage_type(r, type->elem);
  items[PART_LIVES] = type_ref(&r->m->types, ELEM_BOOL);
  return type_tuple(&r->m->types, items, PART_SIZES + 2 * type->rank);
}

// What the type states of a part, or MLIR_DYNAMIC.
static int64_t stated_part(const MlirType *type, uint32_t part) {
  if (part < PART_OFFSET)
    return MLIR_DYNAMIC;
  if (part < PART_STRIDES)
    return part == PART_OFFSET ? type->layout.offset : type->dims[part - PART_SIZES];
  if (type->layout.strided)
    return type->layout.strides[part - PART_STRIDES];
  int64_t stride = 1;
  for (uint32_t axis = part - PART_STRIDES + 1; axis < type->rank; axis++) {
    if (type->dims[axis] == MLIR_DYNAMIC)
      return MLIR_DYNAMIC;
    stride *= type->dims[axis];
  }
  return stride;
}

ValueId mlir_part(Reader *r, Memref memref, uint32_t part) {
  uint32_t place = place_in_tuple(memref.type, part);
  const Type *tuple_type = value_type(r->m, memref.id);
  if (tuple_type->kind != TYPE_TUPLE || place >= tuple_type->member_count)
    mlir_refuse(r, " with this operand");
  const Op *tuple = value_op_if(r->m, memref.id, OP_TUPLE);
  int64_t stated = stated_part(memref.type, part), number;
  if (tuple && (stated == MLIR_DYNAMIC ||
                (mlir_is_number(r, tuple->operands[place], &number) && number == stated)))
    return tuple->operands[place];
  if (stated != MLIR_DYNAMIC)
    return mlir_number(r, stated);
  return build_value(&r->b, OP_PROJECT, tuple_type->members[place], &memref.id, 1,
                     &(Attrs){.index = place});
}

Descriptor mlir_unpack(Reader *r, Memref memref) {
  Descriptor descriptor = {0};
  for (uint32_t part = 0; part < PART_COUNT; part++)
    if (has_part(memref.type, part))
      descriptor.parts[part] = mlir_part(r, memref, part);
  return descriptor;
}

ValueId mlir_pack(Reader *r, const MlirType *type, const Descriptor *descriptor) {
  ValueId items[PART_COUNT];
  uint32_t count = 0;
  for (uint32_t part = 0; part < PART_COUNT; part++) {
    if (!has_part(type, part))
      continue;
    ValueId actual = items[count++] = descriptor->parts[part];
    if (!actual)
      mlir_refuse(r, " with this rank");
    int64_t stated = stated_part(type, part), number;
    bool is_idle_stride = part >= PART_STRIDES && type->dims[part - PART_STRIDES] == 1;
    if (stated != MLIR_DYNAMIC && !is_idle_stride &&
        !(mlir_is_number(r, actual, &number) && number == stated))
      mlir_require(r, mlir_binary(r, OP_EQ, actual, mlir_number(r, stated)), MLIR_FAULT_WRONG_TYPE);
  }
  return build_value(&r->b, OP_TUPLE, 0, items, count, NULL);
}

static ValueId full_size(Reader *r, Memref memref, uint32_t axis) {
  return mlir_part(r, memref, PART_SIZES + axis);
}

// Checks nothing where the answer is plain, such as for a loop from 0 to the size.
static void require_below(Reader *r, ValueId x, ValueId limit, MlirFault fault) {
  int64_t value, lower, bound;
  const Op *loop = NULL;
  if (!value_op(r->m, x) && value_index(r->m, x) == 0) {
    OpId owner = ir_region(r->m, value_region(r->m, x))->owner;
    loop = owner && ir_op(r->m, owner)->kind == OP_FOR ? ir_op(r->m, owner) : NULL;
  }
  if (mlir_is_number(r, limit, &bound) &&
      (loop ? mlir_is_number(r, loop->operands[0], &lower) && lower >= 0 &&
                  mlir_is_number(r, loop->operands[1], &value) && value <= bound
            : mlir_is_number(r, x, &value) && value >= 0 && value < bound))
    return;
  mlir_require(r, mlir_binary(r, OP_ULT, x, limit), fault);
}

static ValueId is_owned_by(Reader *r, Memref memref, OpKind comparison, Owner owner) {
  ValueId identity = mlir_part(r, memref, PART_IDENTITY);
  ValueId actual = mlir_binary(r, OP_AND, identity, mlir_number(r, OWNER_COUNT - 1));
  return mlir_binary(r, comparison, actual, mlir_number(r, owner));
}

static void require_alive(Reader *r, Memref memref, MlirFault fault) {
  mlir_require(r, mlir_retype(r, OP_REF_READ, 0, mlir_part(r, memref, PART_LIVES)), fault);
}

static void require_usable(Reader *r, Memref memref, bool writes) {
  if (r->has_mortal_memory)
    require_alive(r, memref, MLIR_FAULT_USE_AFTER_FREE);
  if (writes && r->has_constant_memory)
    mlir_require(r, is_owned_by(r, memref, OP_NE, OWNER_CONSTANT), MLIR_FAULT_CONSTANT_WRITE);
}

void mlir_free(Reader *r, Memref memref) {
  mlir_require(r, is_owned_by(r, memref, OP_EQ, OWNER_HEAP), MLIR_FAULT_FOREIGN_FREE);
  require_alive(r, memref, MLIR_FAULT_DOUBLE_FREE);
  ValueId lives = mlir_part(r, memref, PART_LIVES);
  mlir_binary(r, OP_REF_WRITE, lives, build_const(&r->b, ELEM_BOOL, 0));
}

static ValueId address_of(Reader *r, Memref memref, const ValueId *indices) {
  ValueId address = mlir_part(r, memref, PART_OFFSET);
  for (uint32_t axis = 0; axis < memref.type->rank; axis++) {
    require_below(r, indices[axis], full_size(r, memref, axis), MLIR_FAULT_OUT_OF_BOUNDS);
    address = mlir_sum(r, address,
                       mlir_product(r, indices[axis], mlir_part(r, memref, PART_STRIDES + axis)));
  }
  require_below(r, address, mlir_part(r, memref, PART_LENGTH), MLIR_FAULT_OUT_OF_BOUNDS);
  return address;
}

static ValueId access_cell(Reader *r, Memref memref, const ValueId *indices, ValueId x) {
  ValueId address = address_of(r, memref, indices);
  return mlir_indexed(r, x ? OP_STORE : OP_LOAD, mlir_part(r, memref, PART_STORAGE), x, &address);
}

static ValueId full_access(Reader *r, Memref memref, const ValueId *indices, ValueId x) {
  require_usable(r, memref, x != 0);
  return access_cell(r, memref, indices, x);
}

static LoopNest loop_over(Reader *r, Memref memref) {
  LoopNest nest = {0};
  for (uint32_t axis = 0; axis < memref.type->rank; axis++)
    mlir_nest_add_range(r, &nest, full_size(r, memref, axis));
  return nest;
}

// A plain buffer that views the same cells, if the type says that they lie in a row; else 0.
static ValueId contiguous_view(Reader *r, Memref memref) {
  const MlirType *type = memref.type;
  int64_t cells = 1;
  for (uint32_t axis = type->rank; axis--; cells *= type->dims[axis])
    if (type->dims[axis] <= 0 ||
        (type->dims[axis] > 1 && stated_part(type, PART_STRIDES + axis) != cells))
      return 0;
  if (!type->rank || cells > r->capacity[type->elem])
    return 0;
  ValueId offset = mlir_part(r, memref, PART_OFFSET), length = mlir_part(r, memref, PART_LENGTH);
  require_below(r, offset, length, MLIR_FAULT_OUT_OF_BOUNDS);
  require_below(r, mlir_sum(r, offset, mlir_number(r, cells - 1)), length,
                MLIR_FAULT_OUT_OF_BOUNDS);
  ValueId row = build_value(&r->b, OP_VIEW_SLICE, row_type(r, TYPE_BUFFER, type->elem, cells),
                            (ValueId[]){mlir_part(r, memref, PART_STORAGE), offset}, 2,
                            &(Attrs){.steps = {1}});
  if (type->rank == 1)
    return row;
  return mlir_retype(r, OP_VIEW_RESHAPE,
                     type_array(&r->m->types, TYPE_BUFFER, type->elem, mlir_static_shape(r, type)),
                     row);
}

static ValueId full_contents(Reader *r, Memref memref) {
  require_usable(r, memref, false);
  if (!memref.type->rank)
    return access_cell(r, memref, (ValueId[MAX_RANK]){0}, 0);
  ValueId buffer = contiguous_view(r, memref);
  if (!buffer) {
    buffer = mlir_garbage(r, type_array(&r->m->types, TYPE_BUFFER, memref.type->elem,
                                        mlir_static_shape(r, memref.type)));
    LoopNest nest = loop_over(r, memref);
    mlir_indexed(r, OP_STORE, buffer, access_cell(r, memref, nest.counters, 0), nest.counters);
    mlir_nest_close(r, &nest, NO_IDS);
  }
  return mlir_retype(r, OP_TO_TENSOR, 0, buffer);
}

static void write_all(Reader *r, Memref memref, ValueId x) {
  ValueId buffer = contiguous_view(r, memref);
  if (buffer) {
    mlir_binary(r, OP_COPY_INTO, buffer, x);
    return;
  }
  if (value_type(r->m, x)->shape.rank > memref.type->rank)
    mlir_refuse(r, " with this operand");
  LoopNest nest = loop_over(r, memref);
  access_cell(r, memref, nest.counters, mlir_indexed(r, OP_EXTRACT, x, 0, nest.counters));
  mlir_nest_close(r, &nest, NO_IDS);
}

static void full_assign(Reader *r, Memref memref, ValueId x) {
  require_usable(r, memref, true);
  write_all(r, memref, x);
}

// No cell that the copy reads may be one that it writes from elsewhere. So a copy of a view onto
// itself, which bufferization leaves for later passes to remove, is allowed.
static void require_no_overlap(Reader *r, Memref from, Memref to) {
  ValueId source = mlir_part(r, from, PART_IDENTITY), target = mlir_part(r, to, PART_IDENTITY);
  OpId branch = mlir_open(r, OP_IF, IDS(mlir_binary(r, OP_EQ, source, target)), 2);
  mlir_enter(r, branch, 0, NO_IDS);
  ValueId marks =
      mlir_retype(r, OP_ALLOC, row_type(r, TYPE_BUFFER, ELEM_BOOL, r->capacity[to.type->elem]),
                  build_const(&r->b, ELEM_BOOL, 1));
  for (int checks = 0; checks < 2; checks++) {
    LoopNest nest = loop_over(r, from);
    ValueId read = address_of(r, from, nest.counters);
    if (checks) {
      mlir_require(r, mlir_indexed(r, OP_LOAD, marks, 0, &read), MLIR_FAULT_OVERLAPPING_COPY);
    } else {
      ValueId written = address_of(r, to, nest.counters);
      mlir_indexed(r, OP_STORE, marks, mlir_binary(r, OP_EQ, read, written), &written);
    }
    mlir_nest_close(r, &nest, NO_IDS);
  }
  mlir_leave(r, branch, NO_IDS);
  mlir_enter(r, branch, 1, NO_IDS);
  mlir_leave(r, branch, NO_IDS);
}

static bool is_fresh_allocation(Reader *r, ValueId memref) {
  const Op *tuple = value_op_if(r->m, memref, OP_TUPLE);
  return tuple && value_op_if(r->m, tuple->operands[PART_STORAGE], OP_ALLOC);
}

// Two allocations differ, and so do an allocation and a parameter of the function that makes it.
static bool are_distinct(Reader *r, ValueId a, ValueId b) {
  if (!is_fresh_allocation(r, a))
    return false;
  if (!is_fresh_allocation(r, b))
    return !value_op(r->m, b) && value_region(r->m, b) == r->body;
  return ir_op(r->m, value_op(r->m, a))->operands[PART_STORAGE] !=
         ir_op(r->m, value_op(r->m, b))->operands[PART_STORAGE];
}

static void full_copy(Reader *r, Memref from, Memref to) {
  if (from.type->rank != to.type->rank)
    mlir_refuse(r, " between these types");
  require_usable(r, from, false);
  require_usable(r, to, true);
  if (!are_distinct(r, from.id, to.id) && !are_distinct(r, to.id, from.id))
    require_no_overlap(r, from, to);
  ValueId source = contiguous_view(r, from), target = source ? contiguous_view(r, to) : 0;
  if (target) {
    mlir_binary(r, OP_COPY_INTO, target, source);
    return;
  }
  LoopNest nest = loop_over(r, from);
  access_cell(r, to, nest.counters, access_cell(r, from, nest.counters, 0));
  mlir_nest_close(r, &nest, NO_IDS);
}

static ValueId new_life(Reader *r) {
  return mlir_retype(r, OP_REF_NEW, 0, build_const(&r->b, ELEM_BOOL, 1));
}

static ValueId life_of_stack(Reader *r) {
  if (!r->stack_lives) {
    Builder place = r->b;
    r->b = builder_at_start(r->m, r->body);
    r->stack_lives = new_life(r);
    r->b = place;
  }
  return r->stack_lives;
}

// Each use of a constant global makes new storage, but all have the global's identity.
static ValueId new_identity(Reader *r, Owner owner) {
  if (owner == OWNER_CONSTANT) {
    ptrdiff_t place = mlir_symbol(r, "name", NULL)->text.chars - r->syntax->root->text.chars;
    return mlir_number(r, place * OWNER_COUNT + owner);
  }
  if (!r->allocation_count)
    mlir_refuse(r, " with this type");
  ValueId last = mlir_retype(r, OP_REF_READ, 0, r->allocation_count);
  ValueId next = mlir_sum(r, last, mlir_number(r, OWNER_COUNT));
  mlir_binary(r, OP_REF_WRITE, r->allocation_count, next);
  return mlir_sum(r, next, mlir_number(r, owner));
}

static ValueId full_allocate(Reader *r, const MlirType *type, const ValueId *sizes, Owner owner,
                             ValueId contents) {
  Descriptor d = {0};
  for (uint32_t axis = 0; axis < type->rank; axis++)
    d.parts[PART_SIZES + axis] =
        type->dims[axis] == MLIR_DYNAMIC ? *sizes++ : mlir_number(r, type->dims[axis]);
  ValueId length = mlir_number(r, 1);
  for (uint32_t axis = type->rank; axis--;) {
    d.parts[PART_STRIDES + axis] = length;
    length = mlir_product(r, length, d.parts[PART_SIZES + axis]);
  }
  d.parts[PART_STORAGE] = mlir_garbage(r, storage_type(r, type->elem));
  d.parts[PART_LIVES] = owner == OWNER_STACK ? life_of_stack(r) : new_life(r);
  d.parts[PART_IDENTITY] = new_identity(r, owner);
  d.parts[PART_LENGTH] = length;
  d.parts[PART_OFFSET] = mlir_number(r, 0);
  require_below(r, length, mlir_number(r, r->capacity[type->elem] + 1), MLIR_FAULT_TOO_LARGE);

  MlirType dense = *type;
  dense.layout = (Layout){0};
  for (uint32_t part = PART_OFFSET; part < PART_COUNT; part++)
    if (has_part(type, part) && stated_part(type, part) != MLIR_DYNAMIC &&
        stated_part(type, part) != stated_part(&dense, part))
      mlir_refuse(r, " with a layout of its own");
  ValueId memref = mlir_pack(r, type, &d);
  if (contents)
    write_all(r, (Memref){memref, &dense}, contents);
  return memref;
}

const MemoryModel mlir_full_memory = {full_type,     full_allocate, full_size, full_access,
                                      full_contents, full_assign,   full_copy, mlir_descriptor_ops};
