#include "harness/reduce/size.h"

// A constant counts for less than the op that it replaces, and one that holds others for more.
enum { CONST_WEIGHT = 1, OP_WEIGHT = 4, ALLOCATION_WEIGHT = 2, NESTING_WEIGHT = 1 };
// A cast only retypes, and a composite op is more than one op with a constant.
enum { CAST_WEIGHT = 1, COMPOSITE_WEIGHT = 6, WIDE_ALLOCATION_WEIGHT = 5 };

static uint64_t cell_weight(Elem elem, uint64_t cell) {
  for (int32_t small = 0; small <= 3; small++)
    if (cell == cell_from_small(elem, small))
      return (uint64_t)small;
  double number = cell_to_double(elem, cell);
  return number > 0 && number <= 100 && number == (int)number ? 4 : 8;
}

static void add_values(CaseSize *size, const Module *m, const ValueId *values, uint32_t count) {
  size->parts[SIZE_WIRING] += count;
  for (uint32_t i = 0; i < count; i++) {
    const Type *type = value_type(m, values[i]);
    size->parts[SIZE_WIRING] += type->dynamic_count;
    size->parts[SIZE_CELLS] += type->cell_count + type->shape.rank + type->part_count +
                               (type->elem >= (Elem)ELEM_BASIC_END);
  }
}

static uint32_t op_weight(OpKind kind) {
  if (kind == OP_ALLOC || kind == OP_TO_BUFFER)
    return ALLOCATION_WEIGHT;
  if (op_table[kind].rule == RULE_RESERVE)
    return WIDE_ALLOCATION_WEIGHT;
  return kind == OP_CAST ? CAST_WEIGHT : kind_is_composite(kind) ? COMPOSITE_WEIGHT : OP_WEIGHT;
}

// The flags, and the entries of a window that are not at their defaults.
static uint32_t detail_count(const Op *op) {
  uint32_t count = __builtin_popcount(op->attrs.flags);
  if (op_table[op->kind].attrs & ATTRS_OF_WINDOW) {
    Window plain = window_default(), own = *op->attrs.window;
    for (uint32_t list = 0; list < WINDOW_LIST_COUNT; list++)
      for (uint32_t axis = 0; axis < MAX_RANK; axis++)
        count += window_list(&own, list)[axis] != window_list(&plain, list)[axis];
  }
  return count;
}

static void add_region(CaseSize *size, const Module *m, RegionId region) {
  add_values(size, m, ir_region(m, region)->params, ir_region(m, region)->param_count);
  size->parts[SIZE_OPS] += NESTING_WEIGHT;
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    size->parts[SIZE_WIRING] += op->operand_count + detail_count(op);
    add_values(size, m, op->results, op->result_count);
    for (uint32_t i = 0; i < op->region_count; i++)
      add_region(size, m, op->regions[i]);
    if (op->kind == OP_CONST) {
      const Type *type = value_type(m, op->results[0]);
      size->parts[SIZE_OPS] += CONST_WEIGHT;
      for (uint32_t i = 0; i < type->cell_count; i++)
        size->parts[SIZE_LITERALS] += cell_weight(type->elem, const_cells(op)[i]);
    } else if (op->next) {
      size->parts[SIZE_OPS] += op_weight(op->kind);
    } else {
      size->parts[SIZE_OPS] += op->kind == OP_JUMP;
    }
  }
}

static void add_input(CaseSize *size, Arena *scratch, const Input *input) {
  Text text = {.arena = scratch};
  input_print(&text, input);
  size->parts[SIZE_WIRING] += 1 + (input->expected != NULL);
  size->parts[SIZE_LITERALS] += text.length;
  for (uint32_t i = 0; i < input->argument_count; i++)
    if (input->arguments[i]->kind == TYPE_SCALAR)
      size->parts[SIZE_LITERALS] +=
          cell_weight(input->arguments[i]->elem, input->arguments[i]->cell);
}

CaseSize case_size(Arena *scratch, const Case *c) {
  CaseSize size = {{0}};
  FOR_FUNCS(func, c->module) {
    size.parts[SIZE_WIRING] += ir_func(c->module, func)->opaque;
    add_region(&size, c->module, ir_func(c->module, func)->body);
  }
  size.parts[SIZE_WIRING] += c->passes ? strlen(c->passes) : 0;
  size.parts[SIZE_LITERALS] += c->module->types.sums.count;
  ArenaMark mark = arena_mark(scratch);
  for (uint32_t i = 0; i < c->inputs.count; i++)
    add_input(&size, scratch, &c->inputs.at[i]);
  arena_release(scratch, mark);
  return size;
}

bool case_size_less(const CaseSize *a, const CaseSize *b) {
  for (SizePart part = 0; part < SIZE_PARTS; part++)
    if (a->parts[part] != b->parts[part])
      return a->parts[part] < b->parts[part];
  return false;
}
