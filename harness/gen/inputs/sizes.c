// Union-find over the axes of arrays and the integers that hold their sizes.
#include "harness/gen/inputs/sizes.h"

enum { GREATEST_HINT = 512, MOST_HINTS = 24 };

typedef struct Node {
  uint32_t parent, demanded;
  bool is_size;
} Node;

typedef struct Unifier {
  Arena *arena;
  const Module *m;
  Map numbers; // of the nodes, plus 1
  VEC(Node) nodes;
} Unifier;

typedef struct Place {
  ValueId value;
  uint32_t axis;
} Place;

static uint32_t root_of(Unifier *u, Place place) {
  uint64_t *number = map_slot(u->arena, &u->numbers, (uint64_t)place.value << 8 | place.axis);
  if (!*number) {
    *number = u->nodes.count + 1;
    Node node = {u->nodes.count, SIZE_UNSET, place.axis != SIZE_OF_SCALAR};
    VEC_PUSH(u->arena, &u->nodes, node);
  }
  uint32_t at = (uint32_t)*number - 1;
  for (Node *nodes = u->nodes.at; nodes[at].parent != at; at = nodes[at].parent)
    nodes[at].parent = nodes[nodes[at].parent].parent;
  return at;
}

// SIZE_UNSET unless the type or a constant states it.
static uint32_t stated_size(const Unifier *u, Place place) {
  if (place.axis != SIZE_OF_SCALAR)
    return value_type(u->m, place.value)->shape.dims[place.axis];
  const Op *constant = value_op_if(u->m, place.value, OP_CONST);
  return constant && constant->attrs.cell <= MAX_ARRAY_CELLS ? constant->attrs.cell : SIZE_UNSET;
}
_Static_assert((uint32_t)SIZE_UNSET == DIM_DYNAMIC, "a type's `?` is unset");

static void equate(Unifier *u, Place a, Place b) {
  uint32_t stated[] = {stated_size(u, a), stated_size(u, b)};
  if (stated[0] != SIZE_UNSET && stated[1] != SIZE_UNSET)
    return;
  uint32_t first = root_of(u, stated[0] == SIZE_UNSET ? a : b);
  uint32_t second = root_of(u, stated[1] == SIZE_UNSET ? b : a);
  Node *kept = &u->nodes.at[first], *joined = &u->nodes.at[second];
  joined->parent = first;
  kept->is_size |= joined->is_size;
  if (kept->demanded == SIZE_UNSET)
    kept->demanded = (uint32_t)min_u64(joined->demanded, min_u64(stated[0], stated[1]));
}

static uint32_t rank_of(const Unifier *u, ValueId value) {
  return value_type(u->m, value)->shape.rank;
}

// Lines the shapes up at their last axes, and leaves out the last `spared` of those.
static void equate_broadcast(Unifier *u, ValueId a, ValueId b, uint32_t spared) {
  for (uint32_t back = spared + 1; back <= min_u64(rank_of(u, a), rank_of(u, b)); back++) {
    Place x = {a, rank_of(u, a) - back}, y = {b, rank_of(u, b) - back};
    if (stated_size(u, x) != 1 && stated_size(u, y) != 1)
      equate(u, x, y);
  }
}

// `spared` may be MAX_RANK for none.
static void equate_shapes(Unifier *u, ValueId a, ValueId b, uint64_t spared) {
  for (uint32_t axis = 0; axis < min_u64(rank_of(u, a), rank_of(u, b)); axis++)
    if (axis != spared)
      equate(u, (Place){a, axis}, (Place){b, axis});
}

static void equate_runs(Unifier *u, const ValueId *a, const ValueId *b, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    equate_shapes(u, a[i], b[i], MAX_RANK);
}

static void equate_scalars(Unifier *u, ValueId a, ValueId b) {
  if (elem_is_int(value_type(u->m, a)->elem) && type_id_is_scalar(value_type_id(u->m, a)))
    equate(u, (Place){a, SIZE_OF_SCALAR}, (Place){b, SIZE_OF_SCALAR});
}

static void assume(Unifier *u, ValueId condition, uint32_t depth) {
  const Op *op = ir_op(u->m, value_op(u->m, condition));
  if (op->kind == OP_EQ)
    equate_scalars(u, op->operands[0], op->operands[1]);
  for (uint32_t i = 0; op->kind == OP_AND && depth && i < op->operand_count; i++)
    assume(u, op->operands[i], depth - 1);
}

static void follow_product(Unifier *u, ValueId a, ValueId b, ValueId result) {
  uint32_t left = rank_of(u, a), right = rank_of(u, b), rank = rank_of(u, result);
  equate(u, (Place){a, left - 1}, (Place){b, right - 2});
  equate(u, (Place){a, left - 2}, (Place){result, rank - 2});
  equate(u, (Place){b, right - 1}, (Place){result, rank - 1});
  equate_broadcast(u, a, result, 2);
  equate_broadcast(u, b, result, 2);
}

static void follow_sizes(Unifier *u, const Op *op) {
  const Type *type = value_type(u->m, op->results[0]);
  const ValueId *size = op->operands + op->operand_count - type->dynamic_count;
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    if (type->shape.dims[axis] == DIM_DYNAMIC)
      equate(u, (Place){op->results[0], axis}, (Place){*size++, SIZE_OF_SCALAR});
}

static void follow_plain_op(Unifier *u, const Op *op) {
  const OpInfo *info = &op_table[op->kind];
  ValueId first = op->operands[0], result = op->result_count ? op->results[0] : first;
  uint32_t axis = (uint32_t)op->attrs.axis;
  switch (info->rule) {
  case RULE_ASSERT:
    assume(u, first, MAX_RANK);
    break;
  case RULE_DIM:
    if (op->kind == OP_DIM)
      equate(u, (Place){first, axis}, (Place){result, SIZE_OF_SCALAR});
    break;
  case RULE_MATMUL:
  case RULE_BATCH_MATMUL:
    follow_product(u, first, op->operands[1], result);
    break;
  case RULE_CONV:
    equate(u, (Place){first, 0}, (Place){result, 0});
    equate(u, (Place){op->operands[1], 0}, (Place){result, 1});
    if (stated_size(u, (Place){op->operands[1], 1}) != 1)
      equate(u, (Place){first, 1}, (Place){op->operands[1], 1});
    break;
  case RULE_TRANSPOSE:
    for (uint32_t i = 0; i < rank_of(u, result); i++)
      equate(u, (Place){first, op->attrs.perm[i]}, (Place){result, i});
    break;
  case RULE_REDUCE:
  case RULE_OVER_AXIS:
  case RULE_ARG_EXTREME:
  case RULE_VIEW_INDEX:
    for (uint32_t i = 0; i < rank_of(u, result); i++)
      equate(u, (Place){first, i + (i >= axis)}, (Place){result, i});
    break;
  case RULE_CONCAT:
    for (uint32_t i = 0; i < op->operand_count; i++)
      equate_shapes(u, op->operands[i], result, axis);
    break;
  case RULE_BATCH_NORM:
    equate(u, (Place){first, axis}, (Place){op->operands[1], 0});
    equate(u, (Place){first, axis}, (Place){op->operands[2], 0});
    equate_shapes(u, first, result, MAX_RANK);
    break;
  case RULE_CAST:
  case RULE_COPY:
  case RULE_TO_TENSOR:
  case RULE_TO_BUFFER:
  case RULE_INSERT:
  case RULE_INSERT_SLICE:
  case RULE_ACTIVATION:
  case RULE_ALONG_AXIS:
  case RULE_NORM:
  case RULE_SCATTER:
    equate_shapes(u, first, result, MAX_RANK);
    break;
  default:
    if (info->family == FAMILY_ELEMENTWISE || info->rule == RULE_BROADCAST ||
        info->rule == RULE_WRITE_ALL)
      for (uint32_t i = 0; i < op->operand_count; i++)
        equate_broadcast(u, op->operands[i], result, 0);
    if (info->rule == RULE_CONVERT && elem_is_int(value_type(u->m, result)->elem))
      equate_scalars(u, first, result);
  }
}

static void follow_op(Unifier *u, const Op *op) {
  const Module *m = u->m;
  if (kind_has(op->kind, TRAIT_SIZED))
    follow_sizes(u, op);
  if (kind_is_plain(op->kind)) {
    follow_plain_op(u, op);
  } else if (op->kind == OP_CALL) {
    RegionId body = ir_func(m, (FuncId)op->attrs.callee)->body;
    equate_runs(u, op->operands, ir_region(m, body)->params, op->operand_count);
    equate_runs(u, op->results, region_terminator(m, body)->operands, op->result_count);
  } else if (op->kind == OP_FOR) {
    equate_runs(u, op->operands + 3, op->results, op->result_count);
    equate_runs(u, op->operands + 3, ir_region(m, op->regions[0])->params + 1, op->result_count);
  } else if (kind_has(op->kind, TRAIT_BRANCH) || op->kind == OP_SCOPE) {
    equate_runs(u, op->results, region_terminator(m, op->regions[0])->operands, op->result_count);
  }
}

static void add_hint(Arena *arena, IdVec *hints, uint64_t number) {
  bool is_new = number > 1 && number <= GREATEST_HINT && hints->count < MOST_HINTS;
  for (uint32_t i = 0; i < hints->count; i++)
    is_new &= hints->at[i] != number;
  if (is_new)
    VEC_PUSH(arena, hints, (uint32_t)number);
}

OpenSizes open_sizes_of(Arena *arena, const Module *m) {
  Unifier u = {.arena = arena, .m = m};
  OpenSizes open = {0};
  VEC_RESERVE(arena, &open.all, MAX_RANK);
  VEC_RESERVE(arena, &open.demanded, MAX_RANK);
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    if (op_is_erased(m, id))
      continue;
    follow_op(&u, op);
    if (op->kind == OP_CONST && elem_is_index(value_type_id(m, op->results[0])))
      add_hint(arena, &open.hints, op->attrs.cell);
    for (uint32_t axis = 0; op->result_count && axis < rank_of(&u, op->results[0]); axis++)
      add_hint(arena, &open.hints, stated_size(&u, (Place){op->results[0], axis}));
  }
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  Map groups = {0};
  for (uint32_t param = 0; param < body->param_count; param++)
    for (uint32_t axis = 0; axis <= SIZE_OF_SCALAR; axis++) {
      const Type *type = value_type(m, body->params[param]);
      if (axis == SIZE_OF_SCALAR ? type->kind != TYPE_SCALAR
                                 : type->shape.dims[axis] != DIM_DYNAMIC)
        continue;
      uint32_t root = root_of(&u, (Place){body->params[param], axis});
      uint32_t demanded = u.nodes.at[root].demanded;
      if (!u.nodes.at[root].is_size && demanded == SIZE_UNSET)
        demanded = SIZE_ANY_NUMBER;
      if (demanded == SIZE_ANY_NUMBER && !elem_is_index(type->elem))
        continue;
      uint64_t *group = map_slot(arena, &groups, root);
      if (!*group) {
        VEC_PUSH(arena, &open.demanded, demanded);
        *group = open.demanded.count;
      }
      VEC_PUSH(arena, &open.all, (OpenSize){param, axis, (uint32_t)*group - 1});
    }
  return open;
}
