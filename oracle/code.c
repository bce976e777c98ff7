#include "oracle/code.h"

// Where a value is found: in this slot of the body that is nested in `level` closures.
typedef struct Place {
  uint32_t slot, level;
} Place;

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
} Translator;

ORACLE_INLINE uint64_t cells_touched(OpKind kind, const Type *result, const Type *first) {
  const uint64_t on_whole_operand =
      1ULL << RULE_REDUCE | 1ULL << RULE_WRITE_ALL | 1ULL << RULE_FILL | 1ULL << RULE_PRINT;
  bool by_operand = on_whole_operand >> op_table[kind].rule & 1;
  bool may_copy = (kind == OP_VIEW_RESHAPE) | !kind_has(kind, TRAIT_VIEWS);
  bool by_result = type_is_array(result) & !by_operand & may_copy;
  uint64_t terms = pick_if(kind == OP_MATMUL, first->shape.dims[1], 1);
  return (first->cell_count & mask_if(by_operand)) +
         (result->cell_count & mask_if(by_result)) * terms;
}

// Copies what a run's outcome may point to, since it outlasts the module.
static void own_attribute(Arena *arena, Instruction *in) {
  if (in->kind == OP_CONSTRUCT) {
    const char *name = in->type->constructors[in->attrs->constructor].name;
    in->constructor_name = arena_copy(arena, name, strlen(name) + 1);
    return;
  }
  Datum *tensor = datum_array(arena, TYPE_TENSOR, in->type->elem, &in->type->shape);
  memcpy(tensor->cells, in->attrs->cells, in->type->cell_count * sizeof(uint64_t));
  in->constant = (uintptr_t)tensor;
}

ORACLE_INLINE void prepare_plain(Arena *arena, Instruction *in, const Type *result_type,
                                 const Type *first_type) {
  OpKind kind = in->kind;
  const OpInfo *info = &op_table[kind];
  bool is_const = kind == OP_CONST, is_data = (info->family == FAMILY_DATA) | (kind == OP_ASSERT);
  bool is_scalar = (info->rule <= RULE_COMPARE) & (result_type->kind == TYPE_SCALAR) & !is_const;
  bool on_cells = !(is_const | is_data | is_scalar);
  in->action = ACTION_CONSTANT * is_const + ACTION_SCALAR * is_scalar + ACTION_DATA * is_data +
               ACTION_CELLS * on_cells;
  in->type = result_type;
  in->fuel += cells_touched(kind, result_type, first_type) & mask_if(on_cells);
  in->constant = (in->attrs->cell & mask_if(is_const)) |
                 (uintptr_t)oracle_row_function(kind, in->operands[0].scalar);
  if (((in->attrs->cells != NULL) & is_const) | (kind == OP_CONSTRUCT))
    own_attribute(arena, in);
}

void oracle_prepare_plain(Arena *arena, Instruction *in, const Type *result_type,
                          const Type *first_type) {
  prepare_plain(arena, in, result_type, first_type);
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
  return (Operand){slot_of(t, value), type & mask_if(type_id_is_scalar(type))};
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
                                       : ACTION_ENTER;
  is_tail = is_tail && kind_has(op->kind, TRAIT_BRANCH) && op_is_handed_on(t->m, op);
  for (uint32_t i = 0; i < op->region_count; i++) {
    Action ending = op->kind == OP_FOR     ? ACTION_FOR_NEXT
                    : op->kind != OP_WHILE ? ACTION_LEAVE
                    : i == 0               ? ACTION_WHILE_TEST
                                           : ACTION_WHILE_NEXT;
    arms[i] = translate_region(t, op->regions[i], in, ending, is_tail);
  }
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
  } else if (op->region_count) {
    translate_arms(t, op, in, is_tail);
  } else {
    in->action = ACTION_CALL;
    in->body = op->kind == OP_CALL ? &t->functions[op->attrs.callee] : NULL;
    in->is_tail_call = is_tail && op_is_handed_on(t->m, op);
  }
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
    Instruction *in =
        arena_alloc(t->arena, sizeof *in + max_u64(count, FIXED_OPERANDS) * sizeof(Operand));
    const Type *result_type = value_type(m, op->results[0]);
    *in = (Instruction){.kind = op->kind,
                        .may_give_mutable = result_type->holds_mutable | (op->result_count > 1),
                        .id = op_id,
                        .operand_count = count,
                        .fuel = 1 + count / 4,
                        .attrs = &op->attrs};
    *link = in;
    link = &in->next;
    t->places[0] = (Place){0, t->scope->level};
    FOR_FIXED_OPERANDS(i)
      in->operands[i] = operand_for(t, op->operands[i]);
    if ((kind_is_plain(op->kind)) & (op->kind != OP_FUNC_REF) & !op_is_wide(op)) {
      in->result = t->scope->slot_count;
      t->places[op->results[0]] = (Place){in->result, t->scope->level};
      t->scope->slot_count += op->result_count;
      prepare_plain(t->arena, in, result_type, value_type(m, op->operands[0]));
      continue;
    }
    for (uint32_t i = FIXED_OPERANDS; i < count; i++)
      in->operands[i] = operand_for(t, op->operands[i]);
    in->result = define_all(t, op->results, op->result_count);
    if (!op->next) {
      in->action = ending;
      in->owner = owner;
    } else if (!kind_is_plain(op->kind) || op->kind == OP_FUNC_REF) {
      translate_control(t, op, in, is_tail);
    } else {
      oracle_prepare_plain(t->arena, in, result_type, value_type(m, op->operands[0]));
    }
  }
  return arm;
}

Oracle *oracle_new(Arena *arena, const Module *m) {
  Translator t = {.arena = arena,
                  .m = m,
                  .places = ARENA_ARRAY(arena, Place, ir_value_limit(m)),
                  .functions = ARENA_ARRAY(arena, Body, ir_func_limit(m))};
  FOR_FUNCS(func, m)
    translate_body(&t, &t.functions[func], ir_func(m, func)->body);
  Oracle *oracle = ARENA_ARRAY(arena, Oracle, 1);
  *oracle = (Oracle){arena, m, &t.functions[module_main(m)]};
  return oracle;
}
