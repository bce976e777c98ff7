#include "harness/reduce/retype.h"

#include "src/ir/edit.h"
#include "src/ir/typing.h"

#include <math.h>

typedef struct Retyper {
  Module *m;
  Retyping how;
  Map done; // the data and the storage that were met, which may be shared
} Retyper;

static TypeId *new_types(Retyper *r, const TypeId *types, uint32_t count);

static TypeId new_type(Retyper *r, TypeId id) {
  Type type = *ir_type(r->m, id);
  if (type_has_cells(&type)) {
    r->how.change(r->how.context, &type.kind, &type.elem, &type.shape);
    return type_shaped(&r->m->types, type.kind, type.elem, type.shape);
  }
  if (!type.member_count)
    return id;
  return type_with_members(&r->m->types, &type, new_types(r, type.members, type.member_count));
}

static TypeId *new_types(Retyper *r, const TypeId *types, uint32_t count) {
  TypeId *changed = ARENA_ARRAY(r->m->arena, TypeId, count);
  for (uint32_t i = 0; i < count; i++)
    changed[i] = new_type(r, types[i]);
  return changed;
}

static uint64_t nearest_cell(Elem from, Elem to, uint64_t cell) {
  if (from == to || (!elem_is_float(from) && !elem_is_float(to)))
    return from == to ? cell : cell_from_int(to, (int64_t)cell);
  double number = elem_is_float(from) ? cell_to_double(from, cell) : (double)(int64_t)cell;
  return elem_is_float(to) ? cell_from_double(to, number)
                           : cell_from_int(to, fabs(number) < 0x1p62 ? (int64_t)number : 0);
}

// A view of the first corner of the same cells.
static void cut_to(Datum *array, const Shape *shape) {
  for (uint32_t from = 0, to = 0; to < shape->rank; from++) {
    bool is_dropped = array->shape.rank - from > shape->rank - to && array->shape.dims[from] == 1;
    if (!is_dropped)
      array->strides[to++] = array->strides[from];
  }
  array->shape = *shape;
}

static void change_cells(Retyper *r, Datum *datum) {
  TypeKind kind = datum->kind;
  Elem from = datum->elem, elem = from;
  Shape shape = kind == TYPE_SCALAR ? (Shape){0} : datum->shape;
  r->how.change(r->how.context, &kind, &elem, &shape);
  if (kind == TYPE_SCALAR) {
    bool has_cell = datum->kind == TYPE_SCALAR || shape_cells(&datum->shape);
    uint64_t cell = has_cell ? nearest_cell(from, elem, datum_element(datum, 0).cell) : 0;
    *datum = *datum_scalar(r->m->arena, elem, cell);
    return;
  }
  cut_to(datum, &shape);
  // A buffer goes on sharing its storage, unless the cells change.
  if (kind == TYPE_BUFFER && elem == from)
    return;
  Datum *packed = datum_array(r->m->arena, kind, elem, &shape);
  for (uint32_t i = 0; i < shape_cells(&shape); i++)
    packed->cells[i] = nearest_cell(from, elem, datum->cells[datum_cell_index(datum, i)]);
  *datum = *packed;
}

static void change_data(Retyper *r, Datum *const *data, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if ((*map_slot(r->m->arena, &r->done, (uintptr_t)data[i]))++)
      continue;
    if (data[i]->kind <= TYPE_BUFFER)
      change_cells(r, data[i]);
    else if (data[i]->kind != TYPE_SUM)
      change_data(r, data[i]->items, data[i]->item_count);
  }
}

static void change_constant(Retyper *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  const Type *type = value_type(r->m, op->results[0]);
  Datum literal = {.kind = type->kind, .elem = type->elem, .cell = op->attrs.cell};
  if (type->kind == TYPE_TENSOR) {
    literal.cells = (uint64_t *)op->attrs.cells;
    literal.shape = type->shape;
    shape_row_major_strides(&type->shape, literal.strides);
  }
  change_cells(r, &literal);
  op_set_kind(r->m, id, OP_CONST,
              literal.kind == TYPE_SCALAR ? &(Attrs){.cell = literal.cell}
                                          : &(Attrs){.cells = literal.cells});
}

static void change_values(Retyper *r, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    value_set_type(r->m, values[i], new_type(r, value_type_id(r->m, values[i])));
}

static void change_region(Retyper *r, RegionId region) {
  change_values(r, ir_region(r->m, region)->params, ir_region(r->m, region)->param_count);
  FOR_OPS(id, r->m, region) {
    const Op *op = ir_op(r->m, id);
    if (op->kind == OP_CONST)
      change_constant(r, id);
    change_values(r, op->results, op->result_count);
    for (uint32_t i = 0; i < op->region_count; i++)
      change_region(r, op->regions[i]);
  }
}

void case_retype(Case *c, Retyping retyping) {
  Retyper r = {.m = c->module, .how = retyping};
  FOR_FUNCS(id, r.m) {
    const Func *func = ir_func(r.m, id);
    change_region(&r, func->body);
    func_set_results(r.m, id, new_types(&r, func->results, func->result_count), func->result_count);
  }
  for (uint32_t n = 0; n < c->inputs.count; n++) {
    Input *input = &c->inputs.at[n];
    change_data(&r, input->arguments, input->argument_count);
    input->expected = NULL;
  }
}

static void change_elem(const void *context, TypeKind *kind, Elem *elem, Shape *shape) {
  (void)kind;
  (void)shape;
  const Elem *pair = context;
  *elem = *elem == pair[0] ? pair[1] : *elem;
}

void case_change_elem(Case *c, Elem from, Elem to) {
  case_retype(c, (Retyping){change_elem, (const Elem[]){from, to}});
}

static void infer_region(Module *m, RegionId region) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    for (uint32_t i = 0; i < op->region_count; i++)
      infer_region(m, op->regions[i]);
    if (!kind_is_plain(op->kind) || !op->result_count)
      continue;
    Typing typing = op_result_type(m, op->kind, op->operands, op->operand_count, &op->attrs,
                                   value_type_id(m, op->results[0]));
    if (!typing.error)
      value_set_type(m, op->results[0], typing.result);
  }
}

void module_infer_again(Module *m) {
  FOR_FUNCS(func, m) {
    infer_region(m, ir_func(m, func)->body);
    const Op *end = region_terminator(m, ir_func(m, func)->body);
    func_set_results(m, func, value_types(m, end->operands, end->operand_count, m->arena),
                     end->operand_count);
  }
}
