// The order in which the reducer calls one case smaller than another. It has no endless descent,
// so reduction ends.
#ifndef REDUCE_SIZE_H
#define REDUCE_SIZE_H

#include "src/ir/case.h"

// The first part that differs decides.
typedef enum SizePart { SIZE_OPS, SIZE_WIRING, SIZE_CELLS, SIZE_LITERALS, SIZE_PARTS } SizePart;

typedef struct CaseSize {
  uint64_t parts[SIZE_PARTS];
} CaseSize;

enum { WINDOW_LIST_COUNT = 5 };
static inline int32_t *window_list(Window *window, uint32_t list) {
  int32_t *lists[WINDOW_LIST_COUNT] = {window->size, window->stride, window->dilation, window->low,
                                       window->high};
  return lists[list];
}

CaseSize case_size(Arena *scratch, const Case *c);
bool case_size_less(const CaseSize *a, const CaseSize *b);

#endif
