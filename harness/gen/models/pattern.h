// Trees of ops on tensors, written as text such as "(min (max x j) k)". One text serves to make
// such a tree and to find it again.
//
// The letters w to z stand for tensors, and j and k for scalar constants; a number stands for that
// constant. `...` stands for an op's other operands.
#ifndef GEN_MODELS_PATTERN_H
#define GEN_MODELS_PATTERN_H

#include "src/ir/ir.h"

enum { PATTERN_MOST_OPS = 8 };

typedef struct Letters {
  ValueId w, x, y, z, j, k;
} Letters;

// NULL if it is none of them.
ValueId *pattern_letter(Letters *letters, char letter);

typedef struct PatternMatch {
  Letters at;
  const Op *ops[PATTERN_MOST_OPS]; // in the order of the text
  uint32_t op_count;
} PatternMatch;

// The ops but the first must stand in its region, and have no other user.
bool pattern_match(const Module *m, const char *pattern, ValueId value, PatternMatch *match);

// Either may give 0, and `op` must then take 0 as an operand.
typedef struct PatternMaker {
  void *context;
  ValueId (*op)(void *context, OpKind kind, const ValueId *operands, uint32_t count);
  ValueId (*number)(void *context, double number);
} PatternMaker;

// For element-wise ops.
ValueId pattern_make(const char *pattern, Letters letters, const PatternMaker *maker);

#endif
