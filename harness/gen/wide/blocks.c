// Graphs of blocks. Each block's first parameter is the fuel: a jump backward needs some and uses
// one, so every run ends, whatever the graph.
#include "harness/gen/wide/wide.h"

enum { MOST_BLOCKS = 6 };

typedef struct Graph {
  OpId op;
  uint32_t count;
  Types params[MOST_BLOCKS], results;
  uint32_t head, tail; // blocks up to the tail may jump back, as far as the head
  bool is_irreducible;
  int32_t most_fuel;
} Graph;

static Values arguments_for(Gen *g, const Graph *graph, uint32_t block, ValueId fuel) {
  const Types *types = &graph->params[block];
  Values arguments = gen_values_for(g, types->at + 1, types->count - 1);
  return values_with(arguments, 0, fuel);
}

static void jump_if(Gen *g, ValueId condition, const Graph *graph, uint32_t block, ValueId fuel) {
  Values operands = values_with(arguments_for(g, graph, block, fuel), 0, condition);
  gen_effect(g, OP_JUMP_IF, operands.at, operands.count, &(Attrs){.block = block});
}

static void jump_back(Gen *g, const Graph *graph, uint32_t from, ValueId fuel) {
  Elem elem = value_type_id(g->m, fuel);
  ValueId has_fuel = gen_binary(g, OP_GT, fuel, gen_small(g, elem, 0));
  ValueId narrowed = gen_one_in(g, 4) ? gen_binary(g, OP_AND, has_fuel, gen_condition(g)) : 0;
  ValueId less = gen_binary(g, OP_SUB, fuel, gen_small(g, elem, 1));
  // Only the head is sure to come before every block of the loop.
  uint32_t block = graph->is_irreducible
                       ? (uint32_t)gen_between(g, (int32_t)graph->head, (int32_t)from)
                   : gen_one_in(g, 4) ? from
                                      : graph->head;
  jump_if(g, narrowed ? narrowed : has_fuel, graph, block, less);
}

static uint32_t later_block(Gen *g, const Graph *graph, uint32_t from) {
  uint32_t block = gen_between(g, (int32_t)from + 1, (int32_t)graph->count - 1);
  bool is_side_entry = from < graph->head && block > graph->head && block <= graph->tail;
  if (graph->is_irreducible && from + 1 == graph->head && graph->tail > graph->head)
    return graph->head + 1;
  return is_side_entry && !graph->is_irreducible ? graph->head : block;
}

static void write_block(Gen *g, const Graph *graph, uint32_t block) {
  Scope scope = gen_enter(g, ir_op(g->m, graph->op)->regions[block]);
  ValueId fuel = gen_add_params(g, g->at.region, &graph->params[block]).at[0];
  gen_fact(g, fuel)->range = (Range){0, graph->most_fuel, 0};
  gen_fact(g, fuel)->used = true;
  gen_statements(g, min_u64(gen_body_size(g), 3));
  if (block == graph->tail || (block >= graph->head && block < graph->tail && gen_one_in(g, 3)))
    jump_back(g, graph, block, fuel);
  bool is_last = block + 1 == graph->count;
  // A way out before the last block, which the jump before it keeps within reach.
  bool leaves = is_last || (block > graph->tail && gen_one_in(g, 4));
  if (!is_last && (leaves || block != graph->tail || gen_one_in(g, 3))) {
    ValueId condition = gen_condition(g);
    jump_if(g, condition, graph, leaves ? block + 1 : later_block(g, graph, block), fuel);
    gen_statements(g, gen_one_in(g, 3));
  }
  Values next = {0};
  next.at[0] = leaves ? 0 : fuel;
  gen_results_for(g, scope, leaves ? &graph->results : &graph->params[block + 1], &next);
  RegionId region = g->at.region;
  gen_leave(g, scope, &next);
  if (!leaves)
    op_set_kind(g->m, ir_region(g->m, region)->last, OP_JUMP, &(Attrs){.block = block + 1});
}

void gen_blocks_rule(Gen *g, OpKind kind) {
  Elem elem = gen_elem(g, TYPE_SCALAR, g->counting);
  if (!gen_can_nest(g) || !gen_can_make(g, TYPE_SCALAR, ELEM_BOOL) ||
      !gen_allows(g, OP_GT, TYPE_SCALAR, elem) || !gen_allows(g, OP_SUB, TYPE_SCALAR, elem))
    return;
  Graph graph = {.count = gen_between(g, 2, MOST_BLOCKS),
                 .is_irreducible = gen_has(g, FEATURE_IRREDUCIBLE)};
  graph.most_fuel = (int32_t)min_u64(gen_trips(g, 4 * graph.count), 4);
  // Nothing jumps to the first block, as most IRs demand. A head past the end makes no loop.
  graph.head =
      gen_one_in(g, 4) ? graph.count : (uint32_t)gen_between(g, 1, (int32_t)graph.count / 2);
  graph.tail = graph.head < graph.count
                   ? (uint32_t)gen_between(g, (int32_t)graph.head, (int32_t)graph.count - 1)
                   : graph.count;
  Values state = gen_group(g, gen_between(g, 1, 3));
  gen_add_accumulator(g, &state);
  graph.results = gen_types_of(g, state.at, state.count);
  state = values_with(state, 0, gen_int_between(g, elem, 0, graph.most_fuel));
  for (uint32_t block = 0; block < graph.count; block++) {
    Values own = block && state.count > 2 && gen_one_in(g, 4) ? values_without(state, 1) : state;
    graph.params[block] = gen_types_of(g, own.at, own.count);
  }
  graph.op = gen_op(g, &(OpSpec){.kind = kind,
                                 .operands = state.at,
                                 .operand_count = state.count,
                                 .region_count = graph.count});
  uint32_t outer_trips = g->frame.trips;
  for (uint32_t block = 0; block < graph.count; block++) {
    bool repeats = block >= graph.head && block <= graph.tail;
    g->frame.trips = outer_trips * (repeats ? graph.most_fuel + 1 : 1);
    write_block(g, &graph, block);
  }
  g->frame.trips = outer_trips;
  gen_close(g, graph.op, &graph.results);
}
