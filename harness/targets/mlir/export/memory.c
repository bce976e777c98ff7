// Allocations with a life of their own, and addresses.
//
// MLIR has no addresses, only offsets into a memref's storage. So each storage is taken to start at
// address 0, which changes nothing while an address only reaches memory of that storage.
#include "harness/targets/mlir/export/parts.h"

enum { MOST_STEPS = 6 }; // from `origin` or `address` to an access, or from an allocation to a view

static bool moves_address(const Module *m, const Op *op, uint32_t operand) {
  return (op->kind == OP_ADD || op->kind == OP_SUB || op->kind == OP_CONVERT) &&
         elem_is_index(value_type_id(m, op->results[0])) && (op->kind == OP_ADD || operand == 0);
}

static const Op *root_within(const Module *m, ValueId address, uint32_t steps) {
  const Op *op = ir_op(m, value_op(m, address)), *root = NULL;
  if (op->parent && op_table[op->kind].rule == RULE_ADDRESS)
    return op;
  for (uint32_t i = 0; steps && moves_address(m, op, 0) && i < op->operand_count; i++) {
    const Op *found = root_within(m, op->operands[i], steps - 1);
    if (found && (root || !moves_address(m, op, i)))
      return NULL;
    root = found ? found : root;
  }
  return root;
}

const Op *mlir_address_root(const Module *m, ValueId address) {
  return root_within(m, address, MOST_STEPS);
}

// Of two addresses of one buffer.
static bool is_distance(const Module *m, const Op *op) {
  const Op *left = op->kind == OP_SUB ? mlir_address_root(m, op->operands[0]) : NULL;
  const Op *right = left ? mlir_address_root(m, op->operands[1]) : NULL;
  return right && left->operands[0] == right->operands[0];
}

bool mlir_stays_address(const Module *m, ValueId address) {
  FOR_USES(use, m, address) {
    const Op *op = ir_op(m, use_op(m, use));
    uint32_t operand = use_operand_index(m, use);
    bool moves = moves_address(m, op, operand) && mlir_address_root(m, op->results[0]);
    if (moves ? !mlir_stays_address(m, op->results[0])
              : !(op_reaches_address(op) && operand == 0) && !is_distance(m, op))
      return false;
  }
  return true;
}

// Where an access starts, in units of its memref's elements.
typedef struct Place {
  const Op *root;
  int64_t unit;
  bool is_plain; // a number of elements from the root; else the address itself is computed
  int64_t fixed;
  ValueId count; // or 0 for `fixed`
} Place;

static Place place_of(const Module *m, ValueId address) {
  const Op *root = mlir_address_root(m, address), *sum = value_op_if(m, address, OP_ADD);
  Place place = {root, elem_bytes(value_type(m, root->operands[0])->elem), true, 0, 0};
  if (address == root->results[0])
    return place;
  place.is_plain = sum && sum->operands[0] == root->results[0];
  if (!place.is_plain)
    return place;
  ValueId bytes = sum->operands[1];
  const Op *product = value_op_if(m, bytes, OP_MUL);
  if (value_op_if(m, bytes, OP_CONST) && const_number(m, bytes) >= 0)
    place.fixed = const_number(m, bytes) / place.unit;
  else if (place.unit == 1)
    place.count = bytes;
  else if (product && value_op_if(m, product->operands[1], OP_CONST) &&
           const_number(m, product->operands[1]) == place.unit)
    place.count = product->operands[0];
  else
    place.is_plain = false;
  return place;
}

// MLIR refuses a stride that is 0 by its type.
static bool is_static_stride(const Module *m, const Op *op, uint32_t operand) {
  ValueId value = op->operands[operand];
  return operand <= value_type(m, op->results[0])->shape.rank && value_op_if(m, value, OP_CONST) &&
         const_number(m, value) > 0;
}

void mlir_note_address_needs(Writer *w, const Op *op) {
  Place place = place_of(w->m, op->operands[0]);
  if (!place.is_plain || place.count)
    mlir_need(w, place.is_plain ? place.count : op->operands[0], true);
  for (uint32_t i = 1; i < op->operand_count; i++)
    if (op->kind != OP_VIEW_AT || !is_static_stride(w->m, op, i))
      mlir_need(w, op->operands[i], op->kind == OP_VIEW_AT);
}

static Size first_offset(Writer *w, const Op *root) {
  const Term *buffer = mlir_plain(w, root->operands[0]);
  if (root->kind == OP_ORIGIN || buffer->layout.offset != EXTENT_DYNAMIC)
    return size_fixed(root->kind == OP_ORIGIN ? 0 : buffer->layout.offset);
  return size_of_index(mlir_strided_metadata(w, buffer).offset);
}

static Size offset_of(Writer *w, const Place *place, ValueId address) {
  if (!place->is_plain)
    return size_of_index(
        mlir_put_binary(w, OP_DIV, w->bindings[address].index, mlir_index(w, place->unit)));
  Size added =
      place->count ? size_of_index(w->bindings[place->count].index) : size_fixed(place->fixed);
  return mlir_combine_sizes(w, OP_ADD, first_offset(w, place->root), added);
}

static bool are_row_major(const Sizes *sizes, const Sizes *strides) {
  int64_t stride = 1;
  for (uint32_t axis = sizes->rank; axis--; stride *= sizes->at[axis].fixed)
    if (!size_is(strides->at[axis], stride) || (axis && sizes->at[axis].from))
      return false;
  return true;
}

static const Term *view_bytes(Writer *w, const Term *bytes, Size shift, Elem elem, Sizes sizes) {
  Sizes dynamic = {0};
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    if (sizes.at[axis].from)
      dynamic.at[dynamic.rank++] = sizes.at[axis];
  const Term *start = mlir_size_value(w, shift);
  return mlir_define(w, term_sized(TYPE_BUFFER, elem, &sizes), "memref.view $v[$v][$Z] : $t to $r",
                     bytes, start, &dynamic, bytes);
}

// A view of another element type is one of a whole allocation of bytes; see limits.c.
static const Term *view_at(Writer *w, ValueId address, Elem elem, Sizes sizes, Sizes strides) {
  Place place = place_of(w->m, address);
  const Term *buffer = mlir_plain(w, place.root->operands[0]);
  Size offset = offset_of(w, &place, address);
  if (buffer->elem == elem)
    return mlir_reinterpret(w, buffer, offset, sizes, strides);
  if (are_row_major(&sizes, &strides))
    return view_bytes(w, buffer, offset, elem, sizes);
  const Term *unit = mlir_index(w, elem_bytes(elem));
  const Term *length =
      mlir_put_binary(w, OP_DIV, mlir_size_value(w, size_of_axis(buffer, 0)), unit);
  const Term *all = view_bytes(w, buffer, size_fixed(0), elem, (Sizes){1, {size_of_index(length)}});
  offset = size_of_index(mlir_put_binary(w, OP_DIV, mlir_size_value(w, offset), unit));
  return mlir_reinterpret(w, all, offset, sizes, strides);
}

static const Term *export_access(Writer *w, const Op *op) {
  Elem elem = value_type(w->m, op->kind == OP_STORE_AT ? op->operands[1] : op->results[0])->elem;
  Sizes sizes = op->kind == OP_VIEW_AT ? mlir_result_sizes(w, op) : (Sizes){0}, strides = sizes;
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    ValueId stride = op->operands[1 + axis];
    strides.at[axis] = is_static_stride(w->m, op, 1 + axis)
                           ? size_fixed(const_number(w->m, stride))
                           : size_of_index(w->bindings[stride].index);
  }
  const Term *view = view_at(w, op->operands[0], elem, sizes, strides);
  if (op->kind != OP_STORE_AT)
    return op->kind == OP_LOAD_AT ? mlir_element(w, view, (Terms){0}) : view;
  mlir_store(w, view, mlir_plain(w, op->operands[1]), (Terms){0});
  return NULL;
}

static bool may_be_handed_on(const Module *m, ValueId value, uint32_t steps) {
  FOR_USES(use, m, value) {
    const Op *op = ir_op(m, use_op(m, use));
    bool is_view = kind_has(op->kind, TRAIT_VIEWS);
    if (is_view ? !steps || may_be_handed_on(m, op->results[0], steps - 1)
                : !kind_is_plain(op->kind) || op_table[op->kind].rule == RULE_ADDRESS)
      return true;
  }
  return false;
}

// In MLIR, stack memory also ends with the round of a loop that made it.
static bool may_outlive_round(const Module *m, const Op *op) {
  OpId owner = ir_region(m, op->parent)->owner;
  while (owner && ir_op(m, owner)->kind != OP_SCOPE && ir_op(m, owner)->kind != OP_FOR)
    owner = op_parent(m, owner);
  return owner && ir_op(m, owner)->kind == OP_FOR &&
         may_be_handed_on(m, op->results[0], MOST_STEPS);
}

// memref.dealloc takes no view.
static void export_free(Writer *w, ValueId value) {
  const Term *buffer = mlir_plain(w, value);
  while (value_op_if(w->m, value, OP_CAST))
    value = ir_op(w->m, value_op(w->m, value))->operands[0];
  if (!value_op_if(w->m, value, OP_MALLOC))
    buffer = mlir_strided_metadata(w, buffer).base;
  mlir_line(w, "memref.dealloc $v : $t", buffer, buffer);
}

static const Term *export_address(Writer *w, const Op *op) {
  Size unit = size_fixed(elem_bytes(value_type(w->m, op->operands[0])->elem));
  return mlir_size_value(w, mlir_combine_sizes(w, OP_MUL, first_offset(w, op), unit));
}

const Term *mlir_export_memory_op(Writer *w, const Op *op) {
  switch (op_table[op->kind].rule) {
  case RULE_RESERVE: {
    Sizes sizes = mlir_result_sizes(w, op);
    bool on_stack = op->kind == OP_ALLOCA && !may_outlive_round(w->m, op);
    return mlir_reserve(w, on_stack ? "memref.alloca" : "memref.alloc", TYPE_BUFFER,
                        value_type(w->m, op->results[0])->elem, &sizes);
  }
  case RULE_GLOBAL:
    return mlir_get_global(w, op);
  case RULE_ON_STORAGE:
    if (op->kind == OP_FREE)
      export_free(w, op->operands[0]);
    return NULL;
  case RULE_ADDRESS:
    return mlir_is_needed(w, op->results[0]) ? export_address(w, op) : NULL;
  default:
    return export_access(w, op);
  }
}
