// The programs that have no counterpart in MLIR.
#include "harness/targets/mlir/export/export.h"

#include "harness/targets/mlir/export/parts.h"
#include "src/ir/print.h"

typedef struct Limits {
  const Module *m;
  ElemSet viewed;                   // the element types as which bytes are viewed
  const Op *lost_origins[ELEM_END]; // for each element type, an `origin` of what may be such a view
} Limits;

static bool type_is_exportable(const Type *type) {
  return type_has_cells(type) || (type->kind == TYPE_REF && type_id_is_scalar(type->members[0]));
}

static bool is_allocation(const Module *m, ValueId buffer) {
  OpKind kind = ir_op(m, value_op(m, buffer))->kind;
  return kind == OP_GLOBAL || (kind_has(kind, TRAIT_ALLOCATES) && !kind_has(kind, TRAIT_VIEWS));
}

static bool is_input(const Module *m, ValueId value) {
  return !value_op(m, value) && value_region(m, value) == ir_func(m, module_main(m))->body &&
         !mlir_main_is_called(m);
}

// Only memref.view changes the element type, and it takes plain bytes.
static bool has_memref_for(Limits *limits, const Op *access) {
  const Module *m = limits->m;
  const Op *root = mlir_address_root(m, access->operands[0]);
  if (!root)
    return false;
  const Type *whole = value_type(m, root->operands[0]);
  Elem elem = value_type(m, access->result_count ? access->results[0] : access->operands[1])->elem;
  if (whole->elem == elem)
    return true;
  limits->viewed |= ELEM_SET(elem);
  return whole->elem == ELEM_I8 && whole->shape.rank == 1 && is_allocation(m, root->operands[0]);
}

static bool is_our_name(const char *name) {
  static const char *const starts[] = {"fn_", "global_", "print_"};
  for (size_t i = 0; i < COUNT_OF(starts); i++)
    if (strncmp(name, starts[i], strlen(starts[i])) == 0)
      return true;
  return strcmp(name, "main") == 0;
}

static bool has_counterpart(Limits *limits, const Op *op) {
  const Module *m = limits->m;
  const Type *first = value_type(m, op->operand_count ? op->operands[0] : 0);
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!type_is_exportable(value_type(m, op->results[i])))
      return false;
  switch (op->kind) {
  case OP_RAND:
  case OP_ALL_REDUCE:
  case OP_APPLY:
    return false;
  case OP_PRINT:
    return first->kind == TYPE_SCALAR && first->elem != ELEM_I1;
  case OP_FREEZE:
    return !elem_is_float(first->elem) || elem_bits(first->elem) > 8;
  case OP_EXTERN:
    return !(op->attrs.flags & FLAG_PURE) && !is_our_name(op->attrs.name);
  case OP_GLOBAL:
    return mlir_initializer(m, op) != NULL;
  case OP_ORIGIN:
    if (!is_allocation(m, op->operands[0]) && !is_input(m, op->operands[0]))
      limits->lost_origins[first->elem] = op;
    return mlir_stays_address(m, op->results[0]);
  case OP_ADDRESS:
    return mlir_stays_address(m, op->results[0]);
  case OP_VIEW_AT:
  case OP_LOAD_AT:
  case OP_STORE_AT:
    return has_memref_for(limits, op);
  default:
    return true;
  }
}

// The first op that cannot be exported, or NULL. Every other type comes from such an op or from a
// function's parameter.
static const Op *first_foreign_op(Limits *limits, RegionId region) {
  FOR_OPS(id, limits->m, region) {
    const Op *op = ir_op(limits->m, id);
    if (!has_counterpart(limits, op))
      return op;
    for (uint32_t i = 0; i < op->region_count; i++) {
      const Op *inner = first_foreign_op(limits, op->regions[i]);
      if (inner)
        return inner;
    }
  }
  return NULL;
}

// A run shows whether a result shares storage with another value, and the driver cannot.
static TypeId first_foreign_type(const Module *m, FuncId id) {
  const Func *func = ir_func(m, id);
  const Region *body = ir_region(m, func->body);
  bool is_main = id == module_main(m);
  for (uint32_t i = 0; i < body->param_count; i++) {
    const Type *type = value_type(m, body->params[i]);
    if (is_main ? !type_has_cells(type) : !type_is_exportable(type))
      return value_type_id(m, body->params[i]);
  }
  for (uint32_t i = 0; i < func->result_count; i++) {
    const Type *type = ir_type(m, func->results[i]);
    if (is_main ? type->kind > TYPE_TENSOR : !type_is_exportable(type))
      return func->results[i];
  }
  return 0;
}

static bool refuse_op(const Module *m, Arena *scratch, const Op *op, Diag *diag) {
  Text text = {.arena = scratch};
  op_print(&text, m, op->previous ? ir_op(m, op->previous)->next : ir_region(m, op->parent)->first);
  return diag_fail(diag, "the mlir target cannot express `%s` in @%s", text_string(&text),
                   ir_func(m, region_func(m, op->parent))->name);
}

static bool check_module(const Module *m, Arena *scratch, Diag *diag) {
  Limits limits = {.m = m};
  FOR_FUNCS(func, m) {
    TypeId type = first_foreign_type(m, func);
    if (type) {
      Text text = {.arena = scratch};
      type_print(&text, &m->types, type);
      return diag_fail(diag, "the mlir target cannot express `%s` in the signature of @%s",
                       text_string(&text), ir_func(m, func)->name);
    }
    const Op *op = first_foreign_op(&limits, ir_func(m, func)->body);
    if (op)
      return refuse_op(m, scratch, op, diag);
  }
  // memref.view forgets where the storage starts.
  for (Elem elem = ELEM_BOOL; limits.viewed && elem < ELEM_END; elem++)
    if (elem_in(elem, limits.viewed) && limits.lost_origins[elem])
      return refuse_op(m, scratch, limits.lost_origins[elem], diag);
  const Op *clash = mlir_find_symbols(scratch, m).clash;
  return !clash || refuse_op(m, scratch, clash, diag);
}

bool mlir_can_export(const Module *m, Arena *scratch, Diag *diag) {
  ArenaMark mark = arena_mark(scratch);
  bool can = check_module(m, scratch, diag);
  arena_release(scratch, mark);
  return can;
}
