#include "oracle/code.h"

#include "oracle/last_uses.h"
#include "src/ir/expand/expand.h"

enum { LARGE_TENSOR = 256 }; // elements; an insert may as well copy a smaller one

typedef struct Captured {
  ValueId value;
  Place outside;
} Captured;

typedef struct Scope {
  uint32_t level, slot_count;
  VEC(Captured) captured;
} Scope;

typedef struct Translator {
  Arena *arena;
  const Module *m;
  Place *places;
  Body *functions;
  Scope *scope;
  const bool *is_last_use; // may be NULL
  bool needs_memory, has_composites, has_large_insert;
} Translator;

// What a run's outcome may point to is copied, since the outcome outlasts the module.
static const char *own_name(Arena *arena, const char *name) {
  return arena_string(arena, name, strlen(name));
}

static uint64_t own_constant(Arena *arena, const Attrs *attrs, const Type *type) {
  if (type->kind == TYPE_SCALAR)
    return attrs->cell;
  Datum *tensor = datum_array(arena, TYPE_TENSOR, type->elem, &type->shape);
  memcpy(tensor->cells, attrs->cells, type->cell_count * sizeof(uint64_t));
  return (uintptr_t)tensor;
}

void oracle_prepare_plain(Arena *arena, Instruction *in, const Type *result_type) {
  OpKind kind = in->kind;
  in->type = result_type;
  if (kind == OP_CONST) {
    in->action = ACTION_CONSTANT;
    in->constant = own_constant(arena, in->attrs, result_type);
  } else if (kind_is_arithmetic(kind) && result_type->kind == TYPE_SCALAR) {
    in->action = ACTION_SCALAR;
    in->row = oracle_row_function(kind, in->operands[0].scalar);
  } else if (op_table[kind].family == FAMILY_DATA || op_table[kind].rule == RULE_ASSERT) {
    in->action = ACTION_DATA;
    if (kind == OP_CONSTRUCT)
      in->name = own_name(arena, result_type->constructors[in->attrs->constructor].name);
  } else {
    in->action = kind == OP_LOAD || kind == OP_EXTRACT ? ACTION_LOAD
                 : kind == OP_STORE                    ? ACTION_STORE
                                                       : ACTION_CELLS;
  }
}

ORACLE_INLINE uint32_t define_all(Translator *t, const ValueId *values, uint32_t count) {
  Scope *scope = t->scope;
  uint32_t first = scope->slot_count;
  for (uint32_t i = 0; i < count; i++)
    t->places[values[i]] = (Place){first + i, scope->level};
  scope->slot_count += count;
  return first;
}

static void capture(Translator *t, ValueId value) {
  VEC_PUSH(t->arena, &t->scope->captured, (Captured){value, t->places[value]});
  define_all(t, &value, 1);
}

ORACLE_INLINE uint32_t slot_of(Translator *t, ValueId value) {
  if (UNLIKELY(t->places[value].level != t->scope->level))
    capture(t, value);
  return t->places[value].slot;
}

ORACLE_INLINE Operand operand_for(Translator *t, ValueId value) {
  TypeId type = value_type_id(t->m, value);
  return (Operand){slot_of(t, value), type_id_is_scalar(type) ? type : ELEM_NONE};
}

static Arm translate_region(Translator *t, RegionId id, const Instruction *owner, Action ending,
                            bool is_tail);

static void translate_body(Translator *t, Body *body, RegionId region) {
  Scope *outer = t->scope, scope = {.level = outer ? outer->level + 1 : 0};
  t->scope = &scope;
  Arm arm = translate_region(t, region, NULL, ACTION_RETURN, true);
  t->scope = outer;
  Capture *captures = ARENA_ARRAY(t->arena, Capture, scope.captured.count);
  for (uint32_t i = 0; outer && i < scope.captured.count; i++) {
    Captured captured = scope.captured.at[i];
    captures[i].inner = t->places[captured.value].slot;
    t->places[captured.value] = captured.outside;
    captures[i].outer = slot_of(t, captured.value);
  }
  *body = (Body){arm, scope.slot_count, scope.captured.count, captures, outer != NULL};
}

static void translate_arms(Translator *t, const Op *op, Instruction *in, bool is_tail) {
  Arm *arms = ARENA_ARRAY(t->arena, Arm, op->region_count);
  in->arms = arms;
  in->arm_count = op->region_count;
  in->action = op->kind == OP_IF       ? ACTION_IF
               : op->kind == OP_SWITCH ? ACTION_SWITCH
               : op->kind == OP_MATCH  ? ACTION_MATCH
               : op->kind == OP_FOR    ? ACTION_FOR
               : op->kind == OP_SCOPE  ? ACTION_SCOPE
                                       : ACTION_ENTER;
  is_tail = is_tail && kind_has(op->kind, TRAIT_BRANCH) && op_is_handed_on(t->m, op);
  for (uint32_t i = 0; i < op->region_count; i++) {
    Action ending = op->kind == OP_FOR     ? ACTION_FOR_NEXT
                    : op->kind == OP_SCOPE ? ACTION_LEAVE_SCOPE
                    : op->kind != OP_WHILE ? ACTION_LEAVE
                    : i == 0               ? ACTION_WHILE_TEST
                                           : ACTION_WHILE_NEXT;
    arms[i] = translate_region(t, op->regions[i], in, ending, is_tail);
  }
}

static void translate_external(Translator *t, const Op *op, Instruction *in) {
  const Type **types = ARENA_ZEROED(t->arena, const Type *, op->result_count + 1);
  for (uint32_t i = 0; i < op->result_count; i++)
    types[i] = value_type(t->m, op->results[i]);
  in->action = ACTION_EXTERNAL;
  in->result_types = types;
  in->name = own_name(t->arena, op->attrs.name);
}

static void translate_control(Translator *t, const Op *op, Instruction *in, bool is_tail) {
  if (op->kind == OP_FUNC_REF) {
    Closure *closure = ARENA_ARRAY(t->arena, Closure, 1);
    *closure = (Closure){.datum.kind = TYPE_FUNCTION, .body = &t->functions[op->attrs.callee]};
    in->action = ACTION_CONSTANT;
    in->constant = (uintptr_t)closure;
  } else if (op->kind == OP_CLOSURE) {
    Body *body = ARENA_ARRAY(t->arena, Body, 1);
    translate_body(t, body, op->regions[0]);
    in->action = ACTION_CLOSURE;
    in->body = body;
    in->fuel += body->capture_count;
  } else if (op->kind == OP_EXTERN) {
    translate_external(t, op, in);
  } else if (op->region_count) {
    translate_arms(t, op, in, is_tail);
  } else {
    in->action = ACTION_CALL;
    in->body = op->kind == OP_CALL ? &t->functions[op->attrs.callee] : NULL;
    in->is_tail_call = is_tail && op_is_handed_on(t->m, op);
  }
}

// Puts an ACTION_SHARE before the op for each tensor that it may keep while the value lives on.
static const Instruction **share_operands(Translator *t, OpId id, const Instruction **link) {
  const Op *op = ir_op(t->m, id);
  bool may_keep = !kind_is_plain(op->kind) || op->kind == OP_CAST || op->kind == OP_PRINT ||
                  op->kind == OP_EXTERN || op_table[op->kind].family == FAMILY_DATA;
  for (uint32_t i = 0; may_keep && i < op->operand_count; i++) {
    if (value_type(t->m, op->operands[i])->kind != TYPE_TENSOR || t->is_last_use[op->first_use + i])
      continue;
    Instruction *in = arena_alloc(t->arena, sizeof *in + sizeof(Operand));
    *in = (Instruction){.action = ACTION_SHARE, .id = id};
    in->operands[0] = operand_for(t, op->operands[i]);
    *link = in;
    link = &in->next;
  }
  return link;
}

static Arm translate_region(Translator *t, RegionId id, const Instruction *owner, Action ending,
                            bool is_tail) {
  const Module *m = t->m;
  const Region *region = ir_region(m, id);
  Arm arm = {.params = define_all(t, region->params, region->param_count), .region = id};
  const Instruction **link = &arm.first;
  FOR_OPS(op_id, m, id) {
    const Op *op = ir_op(m, op_id);
    uint32_t count = op->operand_count;
    Instruction *in = arena_alloc(t->arena, sizeof *in + (count + 1) * sizeof(Operand));
    const Type *result_type = value_type(m, op->results[0]);
    *in = (Instruction){.kind = op->kind,
                        .may_give_mutable = result_type->holds_mutable || op->result_count > 1,
                        .is_dynamic = result_type->dynamic_count,
                        .id = op_id,
                        .operand_count = count,
                        .fuel = 1 + count / 4,
                        .attrs = &op->attrs};
    if (UNLIKELY(op->kind == OP_INSERT || op->kind == OP_INSERT_SLICE)) {
      t->has_large_insert |= result_type->cell_count >= LARGE_TENSOR || result_type->dynamic_count;
      in->is_last_use = t->is_last_use && t->is_last_use[op->first_use];
    }
    if (UNLIKELY(t->is_last_use))
      link = share_operands(t, op_id, link);
    *link = in;
    link = &in->next;
    in->operands[0] = (Operand){0};
    for (uint32_t i = 0; i < count; i++) {
      in->operands[i] = operand_for(t, op->operands[i]);
      in->is_dynamic |= value_type(m, op->operands[i])->dynamic_count != 0;
    }
    in->result = define_all(t, op->results, op->result_count);
    if (UNLIKELY(op->attrs.flags || kind_has(op->kind, TRAIT_WIDE) ||
                 kind_has(op->attrs.combine, TRAIT_WIDE))) {
      t->needs_memory = true;
      t->has_composites |= kind_is_composite(op->kind);
    }
    if (kind_is_plain(op->kind) && op->kind != OP_FUNC_REF) {
      oracle_prepare_plain(t->arena, in, result_type);
    } else if (op_table[op->kind].rule == RULE_JUMP) {
      in->action = ACTION_JUMP;
      in->owner = owner;
      in->spare_slots = t->scope->slot_count;
      t->scope->slot_count += count;
    } else if (!op->next) {
      in->action = ending;
      in->owner = owner;
    } else {
      translate_control(t, op, in, is_tail);
    }
  }
  return arm;
}

static void translate_module(Translator *t) {
  FOR_FUNCS(func, t->m)
    translate_body(t, &t->functions[func], ir_func(t->m, func)->body);
}

Oracle *oracle_new(Arena *arena, const Module *m) {
  ArenaMark start = arena_mark(arena);
  Translator t = {.arena = arena,
                  .m = m,
                  .places = ARENA_ARRAY(arena, Place, ir_value_limit(m)),
                  .functions = ARENA_ARRAY(arena, Body, ir_func_limit(m))};
  ArenaMark before_code = arena_mark(arena);
  translate_module(&t);
  if (t.has_composites) {
    arena_release(arena, start);
    return oracle_new(arena, module_expanded(arena, m));
  }
  if (t.has_large_insert) {
    arena_release(arena, before_code);
    t.is_last_use = last_uses_of_tensors(arena, m);
    translate_module(&t);
  }
  Oracle *oracle = ARENA_ARRAY(arena, Oracle, 1);
  *oracle = (Oracle){arena, m, &t.functions[module_main(m)], t.places, t.needs_memory};
  return oracle;
}
