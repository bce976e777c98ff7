// Regions, and the branches of the cf and llvm dialects.
//
// The ops of a region's entry block come before our `blocks` op, so all blocks see their values.
// Any other value that passes between blocks becomes a parameter of each block on its way.
#include "harness/targets/mlir/read/reader.h"

typedef struct Node {
  const MlirBlock *block;
  bool is_reached;
  uint32_t place; // among our blocks
  IdVec predecessors;
  MlirValues passed; // the values that it takes after its arguments
} Node;

typedef struct Graph {
  const MlirRegion *region;
  Node *nodes;
  IdVec order; // each block comes after those that dominate it
  Map passed;  // has a key for each value of each Node.passed
  OpId op;
  bool has_exit;
  IdVec yielded; // by one of the exits
} Graph;

static const MlirOp *terminator_of(Reader *r, const MlirBlock *block) {
  if (!block->last)
    mlir_refuse(r, " with an empty block");
  return block->last;
}

static void order_blocks(Reader *r, Graph *g) {
  IdVec stack = ids_repeated(r, 0, 1), next = ids_repeated(r, 0, g->region->blocks.count);
  IdVec finished = {0};
  while (stack.count) {
    uint32_t from = VEC_LAST(&stack);
    const IdVec *successors = &terminator_of(r, g->nodes[from].block)->successors;
    if (next.at[from] == successors->count) {
      VEC_PUSH(r->arena, &finished, VEC_POP(&stack));
      continue;
    }
    uint32_t to = successors->at[next.at[from]++];
    if (!to || to >= g->region->blocks.count)
      mlir_refuse(r, " with this successor");
    VEC_PUSH(r->arena, &g->nodes[to].predecessors, from);
    if (!g->nodes[to].is_reached)
      VEC_PUSH(r->arena, &stack, to);
    g->nodes[to].is_reached = true;
  }
  while (finished.count) {
    g->nodes[VEC_LAST(&finished)].place = g->order.count;
    VEC_PUSH(r->arena, &g->order, VEC_POP(&finished));
  }
}

static bool is_scalar_constant(const MlirValue *value) {
  return value->op && value->type->kind == TYPE_SCALAR &&
         (word_is(value->op->name, "arith.constant") ||
          word_is(value->op->name, "llvm.mlir.constant"));
}

static void pass_value_to(Reader *r, Graph *g, MlirValue *value, uint32_t user) {
  IdVec work = ids_repeated(r, user, 1);
  while (work.count) {
    uint32_t index = VEC_POP(&work);
    Node *node = &g->nodes[index];
    if (node->block == value->block)
      continue;
    if (!index)
      mlir_refuse(r, " with an operand that is defined later");
    uint64_t key = hash_add(hash_add(0, (uintptr_t)value), index);
    if ((*map_slot(r->arena, &g->passed, key))++)
      continue;
    VEC_PUSH(r->arena, &node->passed, value);
    for (uint32_t i = 0; i < node->predecessors.count; i++)
      VEC_PUSH(r->arena, &work, node->predecessors.at[i]);
  }
}

static void find_passed_values(Reader *r, Graph *g, const MlirBlock *block, uint32_t user) {
  for (const MlirOp *op = block->first; op; op = op->next) {
    for (uint32_t i = 0; i < op->operands.count; i++) {
      MlirValue *value = op->operands.at[i];
      const MlirBlock *home = value->block;
      if (home->region == g->region && home->index && home->index != user &&
          !is_scalar_constant(value))
        pass_value_to(r, g, value, user);
    }
    for (uint32_t i = 0; i < op->regions.count; i++)
      for (uint32_t k = 0; k < op->regions.at[i]->blocks.count; k++)
        find_passed_values(r, g, op->regions.at[i]->blocks.at[k], user);
  }
}

// `condition` is 0 for the jump that ends a block.
static void jump(Reader *r, const Graph *g, ValueId condition, uint32_t successor,
                 IdVec arguments) {
  const Node *to = &g->nodes[ids_part(r, r->op->successors, successor, 1).at[0]];
  IdVec operands = ids_joined(r, condition ? IDS(condition) : NO_IDS, arguments);
  for (uint32_t i = 0; i < to->passed.count; i++)
    VEC_PUSH(r->arena, &operands, to->passed.at[i]->id);
  build_op(&r->b, &(OpSpec){condition ? OP_JUMP_IF : OP_JUMP, operands.at, operands.count,
                            .attrs.block = to->place});
}

static void read_switch(Reader *r, const Graph *g) {
  uint32_t cases = r->op->successors.count - 1, first = 0;
  ValueId flag = mlir_operand(r, 0);
  IdVec operands = mlir_segment(r, 2);
  Numbers sizes = cases ? mlir_numbers(r, "case_operand_segments", cases) : (Numbers){0};
  Shape shape = {1, {cases}};
  ValueId values =
      cases ? mlir_literal_or_splat(r, mlir_required(r, "case_values"), elem_of(r, flag), shape)
            : 0;
  for (uint32_t i = 0; i < cases; first += sizes.at[i++]) {
    const uint64_t *cells = const_cells(ir_op(r->m, value_op(r->m, values)));
    ValueId value = emit_cell(r, elem_of(r, flag), cells[rank_of(r, values) ? i : 0]);
    jump(r, g, EMIT(r, OP_EQ, flag, value), 1 + i, ids_part(r, operands, first, sizes.at[i]));
  }
  jump(r, g, 0, 0, mlir_segment(r, 1));
}

static IdVec read_exit(Reader *r) {
  static const char *const exits[] = {"scf.yield",
                                      "func.return",
                                      "linalg.yield",
                                      "scf.condition",
                                      "affine.yield",
                                      "llvm.return",
                                      "scf.reduce",
                                      "scf.reduce.return",
                                      "scf.forall.in_parallel",
                                      "tensor.yield",
                                      "vector.yield",
                                      "tosa.yield",
                                      "memref.alloca_scope.return",
                                      "memref.atomic_yield"};
  if (!mlir_is_one_of(r->op->name, exits, COUNT_OF(exits)))
    mlir_refuse(r, "");
  return mlir_operands_from(r, 0);
}

static void read_unreachable(Reader *r, const Node *node) {
  const Region *block = ir_region(r->m, r->b.region);
  emit_assume(r, emit_integer(r, ELEM_BOOL, 0), HAZARD_INDEX_PRECONDITION);
  build_op(&r->b,
           &(OpSpec){OP_JUMP, block->params, block->param_count, .attrs.block = node->place});
}

static void read_terminator(Reader *r, Graph *g, const Node *node) {
  r->op = node->block->last;
  Word name = r->op->name;
  if (word_is(name, "cf.br") || word_is(name, "llvm.br")) {
    jump(r, g, 0, 0, mlir_operands_from(r, 0));
  } else if (word_is(name, "cf.cond_br") || word_is(name, "llvm.cond_br")) {
    jump(r, g, mlir_operand(r, 0), 0, mlir_segment(r, 1));
    jump(r, g, 0, 1, mlir_segment(r, 2));
  } else if ((word_is(name, "cf.switch") || word_is(name, "llvm.switch")) &&
             r->op->successors.count) {
    read_switch(r, g);
  } else if (word_is(name, "llvm.unreachable")) {
    read_unreachable(r, node);
  } else {
    g->yielded = read_exit(r);
    g->has_exit = true;
    emit_leave(r, g->op, g->yielded);
  }
}

static void bind_params(Reader *r, const MlirValues *values) {
  for (uint32_t i = 0; i < values->count; i++)
    values->at[i]->id = region_add_param(r->m, r->b.region, mlir_type_id(r, values->at[i]->type));
}

static IdVec read_graph(Reader *r, const MlirRegion *region) {
  const MlirOp *owner = r->op;
  Graph g = {.region = region, .nodes = ARENA_ZEROED(r->arena, Node, region->blocks.count)};
  for (uint32_t i = 0; i < region->blocks.count; i++)
    g.nodes[i].block = region->blocks.at[i];
  order_blocks(r, &g);
  for (uint32_t i = 1; i < g.order.count; i++)
    find_passed_values(r, &g, g.nodes[g.order.at[i]].block, g.order.at[i]);
  g.op = emit_open(r, OP_BLOCKS, NO_IDS, g.order.count);
  for (uint32_t i = 0; i < g.order.count; i++) {
    const Node *node = &g.nodes[g.order.at[i]];
    emit_enter(r, g.op, i, NO_IDS);
    if (i) {
      bind_params(r, &node->block->arguments);
      bind_params(r, &node->passed);
      mlir_read_ops(r, node->block->first, node->block->last);
    }
    read_terminator(r, &g, node);
  }
  r->op = owner;
  r->b = builder_after(r->m, g.op);
  if (!g.has_exit)
    mlir_refuse(r, " with a region that never ends");
  return emit_results(r, g.op, g.yielded);
}

IdVec mlir_read_region(Reader *r, const MlirRegion *region, IdVec arguments) {
  if (!region->blocks.count)
    return NO_IDS;
  const MlirBlock *entry = region->blocks.at[0];
  if (entry->arguments.count > arguments.count)
    mlir_refuse(r, " with so many block arguments");
  for (uint32_t i = 0; i < entry->arguments.count; i++)
    entry->arguments.at[i]->id = arguments.at[i];
  mlir_read_ops(r, entry->first, terminator_of(r, entry));
  if (region->blocks.count > 1)
    return read_graph(r, region);
  const MlirOp *owner = r->op;
  r->op = entry->last;
  IdVec results = read_exit(r);
  r->op = owner;
  return results;
}
