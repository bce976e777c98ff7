// Regions, and the cf dialect.
//
// A region of several blocks becomes a loop around a switch on the number of the next block. Its
// entry block runs before that loop. A value that passes between the other blocks lives in a ref.
#include "harness/targets/mlir/reader.h"

enum { NO_BLOCK = 0 }; // nothing branches to the entry block

typedef struct Graph {
  MlirRegion *region;
  IdVec result_variables;
  bool has_exit;
} Graph;

static ValueId new_variable(Reader *r, const MlirRegion *region, TypeId type) {
  Builder place = r->b;
  r->b = builder_at_start(r->m, region->home);
  ValueId variable = mlir_garbage(r, type_ref(&r->m->types, type));
  r->b = place;
  return variable;
}

static ValueId variable_of(Reader *r, MlirValue *value) {
  if (!value->variable)
    value->variable = new_variable(r, value->block->region, mlir_type_id(r, value->type));
  return value->variable;
}

ValueId mlir_use(Reader *r, MlirValue *value) {
  const MlirRegion *region = value->block->region;
  if (region->current && value->block != region->current && value->block != region->blocks.at[0])
    return mlir_retype(r, OP_REF_READ, 0, variable_of(r, value));
  if (!value->id)
    mlir_refuse(r, " with an operand that is defined later");
  return value->id;
}

static ValueId jump(Reader *r, Graph *graph, uint32_t successor, uint32_t first, uint32_t count) {
  const IdVec *successors = &r->op->successors;
  uint32_t number = successor < successors->count ? successors->at[successor] : NO_BLOCK;
  if (number == NO_BLOCK || number >= graph->region->blocks.count ||
      graph->region->blocks.at[number]->arguments.count != count)
    mlir_refuse(r, " with this successor");
  IdVec values = mlir_operands(r, first, count);
  for (uint32_t i = 0; i < count; i++)
    mlir_binary(r, OP_REF_WRITE, variable_of(r, graph->region->blocks.at[number]->arguments.at[i]),
                values.at[i]);
  return mlir_number(r, number);
}

// cond_br is a switch with one case, whose successors come in the other order.
static ValueId read_multiway(Reader *r, Graph *graph, bool is_switch) {
  Numbers segments = mlir_numbers(r, "operandSegmentSizes", 3);
  uint32_t cases = r->op->successors.count - 1;
  ValueId flag = mlir_operand(r, 0);
  Numbers sizes = {segments.at + 1, 1, 0}, values = {0};
  if (is_switch) {
    sizes = mlir_numbers(r, "case_operand_segments", cases);
    values = cases ? mlir_numbers(r, "case_values", cases) : values;
  }
  uint32_t first = is_switch ? 1 + segments.at[1] : 1;
  IdVec branches = {0};
  for (uint32_t i = 0; i < (is_switch ? cases : 1); first += sizes.at[i++]) {
    Elem elem = value_type(r->m, flag)->elem;
    ValueId taken = is_switch
                        ? mlir_binary(r, OP_EQ, flag,
                                      build_const(&r->b, elem, cell_from_int(elem, values.at[i])))
                        : flag;
    OpId branch = mlir_open(r, OP_IF, IDS(taken), 2);
    VEC_PUSH(r->arena, &branches, branch);
    mlir_enter(r, branch, 0, NO_IDS);
    mlir_leave(r, branch, IDS(jump(r, graph, is_switch + i, first, sizes.at[i])));
    mlir_enter(r, branch, 1, NO_IDS);
  }
  ValueId next =
      is_switch ? jump(r, graph, 0, 1, segments.at[1]) : jump(r, graph, 1, first, segments.at[2]);
  while (branches.count) {
    OpId branch = VEC_POP(&branches);
    mlir_leave(r, branch, IDS(next));
    next = op_add_result(r->m, branch, ELEM_I64);
  }
  return next;
}

static IdVec read_exit(Reader *r) {
  static const char *const exits[] = {"scf.yield",    "func.return",  "scf.condition",
                                      "linalg.yield", "affine.yield", "scf.reduce.return",
                                      "scf.reduce",   "tensor.yield", "memref.alloca_scope.return"};
  if (!mlir_is_one_of(r->op->name, exits, COUNT_OF(exits)))
    mlir_refuse(r, "");
  return mlir_operands_from(r, 0);
}

// Gives the number of the next block.
static ValueId read_block(Reader *r, Graph *graph, const MlirBlock *block) {
  graph->region->current = block;
  mlir_read_ops(r, block);
  r->op = block->last;
  if (word_is(r->op->name, "cf.br"))
    return jump(r, graph, 0, 0, r->op->operands.count);
  if (word_is(r->op->name, "cf.cond_br") || word_is(r->op->name, "cf.switch"))
    return read_multiway(r, graph, word_is(r->op->name, "cf.switch"));
  IdVec values = read_exit(r), *variables = &graph->result_variables;
  for (uint32_t i = 0; i < values.count; i++) {
    if (i == variables->count)
      VEC_PUSH(r->arena, variables,
               new_variable(r, graph->region, value_type_id(r->m, values.at[i])));
    mlir_binary(r, OP_REF_WRITE, variables->at[i], values.at[i]);
  }
  graph->has_exit = true;
  return mlir_number(r, NO_BLOCK);
}

// Which values other blocks use is known only once all have been read.
static void save_shared_values(Reader *r, const MlirBlock *block, RegionId arm) {
  r->b = builder_before(r->m, ir_region(r->m, arm)->last);
  for (const MlirOp *op = block->first; op; op = op->next)
    for (uint32_t i = 0; i < op->results.count; i++)
      if (op->results.at[i]->variable)
        mlir_binary(r, OP_REF_WRITE, op->results.at[i]->variable, op->results.at[i]->id);
}

static IdVec read_graph(Reader *r, MlirRegion *region) {
  Graph graph = {.region = region};
  region->home = r->b.region;
  ValueId next = read_block(r, &graph, region->blocks.at[0]);
  OpId loop = mlir_open(r, OP_WHILE, IDS(next), 2);
  op_add_result(r->m, loop, ELEM_I64);
  next = mlir_enter(r, loop, 0, IDS(next)).at[0];
  mlir_leave(r, loop, IDS(mlir_binary(r, OP_NE, next, mlir_number(r, NO_BLOCK)), next));
  next = mlir_enter(r, loop, 1, IDS(next)).at[0];
  uint32_t arm_count = region->blocks.count - 1;
  OpId choice = mlir_open(r, OP_SWITCH, IDS(mlir_sum(r, next, mlir_number(r, -1))), arm_count);
  for (uint32_t arm = 0; arm < arm_count; arm++) {
    const MlirBlock *block = region->blocks.at[arm + 1];
    mlir_enter(r, choice, arm, NO_IDS);
    for (uint32_t i = 0; i < block->arguments.count; i++)
      block->arguments.at[i]->id =
          mlir_retype(r, OP_REF_READ, 0, variable_of(r, block->arguments.at[i]));
    mlir_leave(r, choice, IDS(read_block(r, &graph, block)));
  }
  for (uint32_t arm = 0; arm < arm_count; arm++)
    save_shared_values(r, region->blocks.at[arm + 1], ir_op(r->m, choice)->regions[arm]);
  r->b = builder_after(r->m, choice);
  mlir_leave(r, loop, IDS(op_add_result(r->m, choice, ELEM_I64)));
  if (!graph.has_exit)
    mlir_refuse(r, " in a region that never ends");
  IdVec results = graph.result_variables;
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = mlir_retype(r, OP_REF_READ, 0, results.at[i]);
  return results;
}

IdVec mlir_read_region(Reader *r, MlirRegion *region, const ValueId *arguments, uint32_t count) {
  if (!region->blocks.count)
    return NO_IDS;
  const MlirBlock *entry = region->blocks.at[0];
  const MlirOp *outer = r->op;
  if (entry->arguments.count > count)
    mlir_refuse(r, " with so many block arguments");
  for (uint32_t i = 0; i < entry->arguments.count; i++)
    entry->arguments.at[i]->id = arguments[i];
  IdVec results;
  if (region->blocks.count > 1) {
    results = read_graph(r, region);
  } else {
    mlir_read_ops(r, entry);
    r->op = entry->last;
    results = read_exit(r);
  }
  r->op = outer;
  return results;
}
