// Directed graphs and their strongly connected components, found without recursion.
#ifndef ANALYSIS_GRAPH_H
#define ANALYSIS_GRAPH_H

#include "src/support/vec.h"

typedef struct GraphEdge {
  uint32_t to, next;
} GraphEdge;

typedef struct GraphVertex {
  uint32_t first_edge;
  uint32_t component; // 0 until it is visited
  uint32_t number, lowest, next_edge, caller;
} GraphVertex;

// Vertices are numbered from 1.
typedef struct Graph {
  Arena *arena;
  GraphVertex *vertices;
  VEC(GraphEdge) edges;
  // The visited vertices. Those of a component are adjacent, and follow all others that they reach.
  IdVec order;
  IdVec open;
  uint32_t visit_count;
} Graph;

Graph graph_new(Arena *arena, uint32_t vertex_limit);
void graph_add_edge(Graph *graph, uint32_t from, uint32_t to);
// Adds to `order` all that `root` reaches and that is not there yet.
void graph_visit(Graph *graph, uint32_t root);
// Where in `order` the component ends that starts at `start`.
uint32_t graph_component_end(const Graph *graph, uint32_t start);
bool graph_is_on_cycle(const Graph *graph, uint32_t vertex);

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_SUCCESSORS(successor, graph, vertex)                                                   \
  for (uint32_t edge = (graph)->vertices[vertex].first_edge, successor = 0;                        \
       edge && (successor = (graph)->edges.at[edge].to, true);                                     \
       edge = (graph)->edges.at[edge].next)
// NOLINTEND(bugprone-macro-parentheses)

#endif
