// For dataflow.c: the array ops in terms of `gather`, `scatter` and loops.
#ifndef GRAPH_INDEXING_H
#define GRAPH_INDEXING_H

#include "src/ir/expand/expander.h"

// Builds ops before the expander's op, and gives the value that stands for its result; 0 if it
// knows no other way to write the op.
ValueId indexing_rewrite(Expander *e);

#endif
