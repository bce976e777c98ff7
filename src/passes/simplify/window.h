// The block of an array that an op reads, replaces or views, with offsets clamped as at run time.
#ifndef PASSES_SIMPLIFY_WINDOW_H
#define PASSES_SIMPLIFY_WINDOW_H

#include "src/passes/shared/rewriter.h"

typedef struct CellWindow {
  uint32_t rank;
  ValueId offsets[BASIC_MAX_RANK];
  uint32_t spans[BASIC_MAX_RANK]; // from the first cell to the last; 1 for an element
  uint32_t starts[BASIC_MAX_RANK];
  bool start_known[BASIC_MAX_RANK];
} CellWindow;

// Of an extract, insert, load, store, extract_slice, insert_slice or view_slice.
CellWindow window_of(const Module *m, const Op *op);
bool window_is_known(const CellWindow *window);

// Both are windows on arrays of one shape. False where that depends on the run.
bool windows_same(const CellWindow *a, const CellWindow *b);
bool windows_apart(const CellWindow *a, const CellWindow *b);

#endif
