// The block of an array that an op reads, replaces or views, with offsets clamped as at run time.
#ifndef PASSES_SIMPLIFY_WINDOW_H
#define PASSES_SIMPLIFY_WINDOW_H

#include "src/passes/shared/rewriter.h"

typedef struct Window {
  uint32_t rank;
  ValueId offsets[MAX_RANK];
  uint32_t spans[MAX_RANK]; // from the first cell to the last; 1 for an element
  uint32_t starts[MAX_RANK];
  bool start_known[MAX_RANK];
} Window;

// Of an extract, insert, load, store, extract_slice, insert_slice or view_slice.
Window window_of(const Module *m, const Op *op);
bool window_is_known(const Window *window);

// Both are windows on arrays of one shape. False where that depends on the run.
bool windows_same(const Window *a, const Window *b);
bool windows_apart(const Window *a, const Window *b);

#endif
