// Inference of the result types that a text leaves out. Types flow from definitions to uses, and
// one typed arm of a branch is enough to type its result, which is how recursion gets started.
#include "src/ir/parser.h"
#include "src/ir/typing.h"

typedef struct Inference {
  Parser *p;
  Module *m;
  uint32_t *untyped_operands; // for each op
  IdVec *references;          // for each function, the calls and func_refs of it
  IdVec newly_typed;
} Inference;

static void give_type(Inference *in, ValueId value, TypeId type) {
  if (type && !value_type_id(in->m, value)) {
    value_set_type(in->m, value, type);
    VEC_PUSH(in->p->scratch, &in->newly_typed, value);
  }
}

static void give_result(Inference *in, const Op *op, uint32_t index, TypeId type) {
  if (index < op->result_count)
    give_type(in, op->results[index], type);
}

static void infer_func_ref(Inference *in, const Op *op) {
  const Func *callee = ir_func(in->m, (FuncId)op->attrs.callee);
  for (uint32_t i = 0; i < callee->result_count; i++)
    if (!callee->results[i])
      return;
  give_result(in, op, 0, func_type(in->m, (FuncId)op->attrs.callee));
}

static void give_func_result(Inference *in, FuncId func, uint32_t index, TypeId type) {
  const Func *f = ir_func(in->m, func);
  if (index >= f->result_count || f->results[index])
    return;
  ((TypeId *)f->results)[index] = type;
  for (uint32_t i = 0; i < in->references[func].count; i++) {
    const Op *reference = ir_op(in->m, in->references[func].at[i]);
    if (reference->kind == OP_CALL)
      give_result(in, reference, index, type);
    else
      infer_func_ref(in, reference);
  }
}

// What follows from one operand alone.
static void infer_from_operand(Inference *in, const Op *op, uint32_t index) {
  TypeId type = value_type_id(in->m, op->operands[index]);
  const Region *region = ir_region(in->m, op->parent);
  const Op *owner = ir_op(in->m, region->owner);
  if (op->kind == OP_FOR && index >= 3) {
    give_result(in, op, index - 3, type);
  } else if (op->kind == OP_APPLY && index == 0) {
    const Type *function = ir_type(in->m, type);
    for (uint32_t i = function->param_count; i < function->member_count; i++)
      give_result(in, op, i - function->param_count, function->members[i]);
  } else if (op->kind == OP_RETURN && region->func) {
    give_func_result(in, region->func, index, type);
  } else if (op->kind == OP_YIELD && region->owner && owner->kind != OP_FOR &&
             owner->kind != OP_WHILE && owner->kind != OP_CLOSURE) {
    give_result(in, owner, index, type);
  }
}

static void infer_closure(Inference *in, const Op *closure, const Op *yield) {
  const Region *body = ir_region(in->m, closure->regions[0]);
  Arena *scratch = in->p->scratch;
  TypeId type = type_function(
      &in->m->types, region_param_types(in->m, closure->regions[0], scratch) + 1,
      body->param_count - 1, value_types(in->m, yield->operands, yield->operand_count, scratch),
      yield->operand_count);
  if (ir_type(in->m, type)->part_count > MAX_TYPE_PARTS)
    scan_fail(&in->p->s, parser_place(in->p, closure->position),
              "this closure's type is past the limit of %d parts", MAX_TYPE_PARTS);
  give_result(in, closure, 0, type);
  give_type(in, body->params[0], type);
}

// What follows once all the operands are typed.
static void infer_from_operands(Inference *in, const Op *op) {
  const Op *owner = ir_op(in->m, ir_region(in->m, op->parent)->owner);
  if (op->kind == OP_YIELD && owner->kind == OP_CLOSURE) {
    infer_closure(in, owner, op);
  } else if (op->kind == OP_WHILE) {
    const Region *body = ir_region(in->m, op->regions[1]);
    for (uint32_t i = 0; i < body->param_count; i++)
      give_result(in, op, i, value_type_id(in->m, body->params[i]));
  } else if (op->kind == OP_FUNC_REF) {
    infer_func_ref(in, op);
  } else if (op->kind == OP_CALL) {
    const Func *callee = ir_func(in->m, (FuncId)op->attrs.callee);
    for (uint32_t i = 0; i < callee->result_count; i++)
      give_result(in, op, i, callee->results[i]);
  } else if (kind_is_plain(op->kind) && op->result_count && !value_type_id(in->m, op->results[0])) {
    Typing typing = op_result_type(in->m, op->kind, op->operands, op->operand_count, &op->attrs, 0);
    if (typing.error || !typing.result)
      scan_fail(&in->p->s, parser_place(in->p, op->position), "%s: %s", op_table[op->kind].name,
                typing.error ? typing.error : "it has no result");
    give_result(in, op, 0, typing.result);
  }
}

static void start(Inference *in) {
  Module *m = in->m;
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    for (uint32_t i = 0; i < op->operand_count; i++)
      in->untyped_operands[id] += !value_type_id(m, op->operands[i]);
    if (op_table[op->kind].attrs & ATTR_CALLEE)
      VEC_PUSH(in->p->scratch, &in->references[op->attrs.callee], id);
  }
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    for (uint32_t i = 0; i < op->operand_count; i++)
      if (value_type_id(m, op->operands[i]))
        infer_from_operand(in, op, i);
    // A call's and a while's results do not depend on their operands.
    if (!in->untyped_operands[id] || op->kind == OP_CALL || op->kind == OP_WHILE)
      infer_from_operands(in, op);
  }
}

void infer_types(Parser *p) {
  Module *m = p->m;
  Inference in = {p,
                  m,
                  ARENA_ZEROED(p->scratch, uint32_t, ir_op_limit(m)),
                  ARENA_ZEROED(p->scratch, IdVec, ir_func_limit(m)),
                  {0}};
  start(&in);
  while (in.newly_typed.count) {
    ValueId value = VEC_POP(&in.newly_typed);
    FOR_USES(use, m, value) {
      const Op *op = ir_op(m, use_op(m, use));
      infer_from_operand(&in, op, use_operand_index(m, use));
      if (--in.untyped_operands[use_op(m, use)] == 0)
        infer_from_operands(&in, op);
    }
  }
  for (ValueId value = 1; value < ir_value_limit(m); value++)
    if (!value_type_id(m, value))
      scan_fail(&p->s, parser_place(p, ir_op(m, value_op(m, value))->position),
                "the type of this result cannot be inferred, so it must be written");
}
