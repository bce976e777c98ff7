// Which functions name which, by `call` or `func_ref`. Of an opaque function it knows only the
// names that the body mentions, as a linker would. It describes the program as it was when built.
#ifndef ANALYSIS_CALL_GRAPH_H
#define ANALYSIS_CALL_GRAPH_H

#include "src/ir/ir.h"

typedef struct CallNode {
  IdVec sites;        // the calls and func_refs that name it, outside opaque functions
  uint32_t component; // equal for functions that reach each other
  bool reachable;     // from @main
  bool recursive;     // it reaches itself
  // It has callers that `sites` does not show as calls: it is @main, a func_ref names it, or an
  // opaque function does. Its signature must stay.
  bool exposed;
} CallNode;

typedef struct CallGraph {
  CallNode *nodes; // by FuncId
  IdVec bottom_up; // every function, callees first; those of one component are adjacent
} CallGraph;

CallGraph call_graph_new(Arena *arena, const Module *m);
// Adds the calls and func_refs in a region, at any depth, to `sites`.
void call_graph_find_sites(Arena *arena, const Module *m, RegionId region, IdVec *sites);

#endif
