// Structured ops whose bodies hold more than one op: the element-wise producers of their operands,
// or all the body of a loop.
#include "harness/targets/mlir/export/parts.h"

enum { MOST_DEPTH = 2 };

typedef struct Body {
  const Shape *shape;
  uint32_t loops[MAX_RANK]; // of each axis
  const Term *inputs[MOST_GENERIC_INPUTS], **next_element;
  uint32_t input_count;
} Body;

// The op that the body computes again, or NULL if it takes the value as an input.
static const Op *inlined_producer(const Writer *w, const Body *body, ValueId value,
                                  uint32_t depth) {
  const Op *op = ir_op(w->m, value_op(w->m, value));
  if (!op->parent || op->kind == OP_IOTA)
    return op->parent ? op : NULL;
  if (depth == MOST_DEPTH || op->kind == OP_CONST || op->kind == OP_FREEZE ||
      op_table[op->kind].family != FAMILY_ELEMENTWISE)
    return NULL;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Type *type = value_type(w->m, op->operands[i]);
    if (type->kind != TYPE_SCALAR &&
        !(type->kind == TYPE_TENSOR && shapes_equal(&type->shape, body->shape)))
      return NULL;
  }
  return op;
}

static void find_inputs(const Writer *w, Body *body, ValueId value, uint32_t depth) {
  if (value_type(w->m, value)->kind == TYPE_SCALAR)
    return;
  const Op *op = inlined_producer(w, body, value, depth);
  if (!op)
    body->inputs[body->input_count++] = mlir_plain(w, value);
  for (uint32_t i = 0; op && i < op->operand_count; i++)
    find_inputs(w, body, op->operands[i], depth + 1);
}

static const Term *element_of(Writer *w, Body *body, ValueId value, uint32_t depth) {
  const Type *type = value_type(w->m, value);
  if (type->kind == TYPE_SCALAR)
    return mlir_plain(w, value);
  const Op *op = inlined_producer(w, body, value, depth);
  if (!op)
    return *body->next_element++;
  if (op->kind == OP_IOTA)
    return mlir_convert(
        w,
        mlir_define(w, TERM_INDEX, "linalg.index $d : index", (int64_t)body->loops[op->attrs.axis]),
        type->elem, false);
  const Term *x[3];
  for (uint32_t i = 0; i < op->operand_count; i++)
    x[i] = element_of(w, body, op->operands[i], depth + 1);
  return mlir_compute(w, (Computation){op->kind, op->attrs.flags}, x, type->elem);
}

const Term *mlir_export_fused(Writer *w, const Op *op) {
  bool reduces = op->kind == OP_REDUCE;
  ValueId value = reduces ? op->operands[0] : op->results[0];
  const Type *type = value_type(w->m, value);
  Body body = {.shape = &type->shape};
  if (type->kind != TYPE_TENSOR || !type->cell_count || w->has_vectors ||
      !(reduces || (op->kind != OP_IOTA && inlined_producer(w, &body, value, 0))) ||
      mlir_choice(w, "fused bodies", reduces ? 2 : 3) != 1)
    return NULL;
  uint32_t rank = type->shape.rank;
  Sizes sizes = {0};
  Text map = {.arena = w->arena};
  for (uint32_t axis = 0; axis < rank; axis++) {
    bool is_folded = reduces && axis == op->attrs.axis;
    body.loops[axis] = is_folded ? rank - 1 : sizes.rank;
    if (!is_folded)
      sizes.at[sizes.rank++] = size_fixed(type->shape.dims[axis]);
    text_printf(&map, axis ? ", d%u" : "d%u", body.loops[axis]);
  }
  find_inputs(w, &body, value, 0);
  if (reduces && !body.input_count) // some operand must give the loop its size
    body.inputs[body.input_count++] = mlir_plain(w, value);
  Generic generic = {rank,
                     sizes.rank,
                     {body.inputs, body.input_count},
                     .target = reduces
                                   ? mlir_filled(w, TYPE_TENSOR, type->elem, &sizes,
                                                 mlir_neutral_cell(op->attrs.combine, type->elem))
                                   : mlir_blank(w, TYPE_TENSOR, type->elem, &sizes)};
  for (uint32_t i = 0; i < body.input_count; i++)
    generic.maps[i] = text_string(&map);
  const Term *sum = (body.next_element = mlir_begin_generic(w, &generic))[body.input_count];
  const Term *x = element_of(w, &body, value, 0);
  x = mlir_end_generic(w, &generic, reduces ? mlir_put_binary(w, op->attrs.combine, sum, x) : x);
  return value_type(w->m, op->results[0])->kind == TYPE_SCALAR ? mlir_element(w, x, (Terms){0}) : x;
}

// Any order of the rounds would do for a parallel loop, and linalg's body may hold no branch.
bool mlir_can_be_linalg_loop(const Writer *w, const Op *loop) {
  const Module *m = w->m;
  for (uint32_t i = 0; i < 3; i++)
    if (!value_op_if(m, loop->operands[i], OP_CONST))
      return false;
  FOR_OPS(id, m, loop->regions[0]) {
    const Op *op = ir_op(m, id);
    if (op->kind != OP_LOAD && op->kind != OP_STORE && op->kind != OP_PRINT &&
        op->kind != OP_YIELD && !mlir_is_scalar_op(m, op))
      return false;
  }
  return !loop->result_count && const_number(m, loop->operands[0]) == 0 &&
         (uint64_t)const_number(m, loop->operands[1]) - 1 < MAX_ARRAY_CELLS &&
         const_number(m, loop->operands[2]) == 1;
}

// Its one loop is a reduction, since the rounds depend on each other. The memrefs only give it a
// size and a target.
void mlir_export_linalg_loop(Writer *w, const Op *loop) {
  const Term *rounds = mlir_filled(
      w, TYPE_BUFFER, ELEM_I8, &(Sizes){1, {size_fixed(const_number(w->m, loop->operands[1]))}}, 0);
  Generic generic = {
      1, 0, TERMS(rounds), {"d0"}, .target = mlir_filled(w, TYPE_BUFFER, ELEM_I8, &(Sizes){0}, 0)};
  const Term *unchanged = mlir_begin_generic(w, &generic)[1];
  ValueId counter = loop_counter(w->m, loop);
  const Term *index = mlir_loop_indices(w, 1).at[0];
  mlir_bind(w, counter,
            w->bindings[counter].born_index
                ? index
                : mlir_convert(w, index, value_type(w->m, counter)->elem, false));
  mlir_export_ops(w, loop->regions[0]);
  mlir_end_generic(w, &generic, unchanged);
}
