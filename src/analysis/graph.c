#include "src/analysis/graph.h"

Graph graph_new(Arena *arena, uint32_t vertex_limit) {
  Graph graph = {.arena = arena, .vertices = ARENA_ZEROED(arena, GraphVertex, vertex_limit)};
  graph.order.at = ARENA_ARRAY(arena, uint32_t, vertex_limit);
  graph.open.at = ARENA_ARRAY(arena, uint32_t, vertex_limit);
  graph.order.capacity = graph.open.capacity = vertex_limit;
  VEC_PUSH(arena, &graph.edges, (GraphEdge){0});
  return graph;
}

void graph_add_edge(Graph *graph, uint32_t from, uint32_t to) {
  VEC_PUSH(graph->arena, &graph->edges, (GraphEdge){to, graph->vertices[from].first_edge});
  graph->vertices[from].first_edge = graph->edges.count - 1;
}

static void open_vertex(Graph *graph, uint32_t id, uint32_t caller) {
  GraphVertex *vertex = &graph->vertices[id];
  vertex->number = vertex->lowest = ++graph->visit_count;
  vertex->next_edge = vertex->first_edge;
  vertex->caller = caller;
  graph->open.at[graph->open.count++] = id;
}

static void close_component(Graph *graph, uint32_t leader) {
  uint32_t member;
  do {
    member = VEC_POP(&graph->open);
    graph->vertices[member].component = leader;
    graph->order.at[graph->order.count++] = member;
  } while (member != leader);
}

// Tarjan's algorithm. The `caller` links stand in for the call stack.
void graph_visit(Graph *graph, uint32_t root) {
  if (graph->vertices[root].number)
    return;
  open_vertex(graph, root, 0);
  for (uint32_t id = root; id;) {
    GraphVertex *vertex = &graph->vertices[id];
    if (!vertex->next_edge) {
      if (vertex->lowest == vertex->number)
        close_component(graph, id);
      id = vertex->caller;
      graph->vertices[id].lowest = min_u64(graph->vertices[id].lowest, vertex->lowest);
      continue;
    }
    GraphEdge edge = graph->edges.at[vertex->next_edge];
    vertex->next_edge = edge.next;
    const GraphVertex *successor = &graph->vertices[edge.to];
    if (!successor->number) {
      open_vertex(graph, edge.to, id);
      id = edge.to;
    } else if (!successor->component) {
      vertex->lowest = min_u64(vertex->lowest, successor->number);
    }
  }
}

uint32_t graph_component_end(const Graph *graph, uint32_t start) {
  uint32_t leader = graph->vertices[graph->order.at[start]].component;
  while (graph->order.at[start] != leader)
    start++;
  return start + 1;
}

bool graph_is_on_cycle(const Graph *graph, uint32_t vertex) {
  FOR_SUCCESSORS(successor, graph, vertex) {
    if (graph->vertices[successor].component == graph->vertices[vertex].component)
      return true;
  }
  return false;
}
