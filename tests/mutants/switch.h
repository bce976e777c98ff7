// What the mutated sources call. Each asks only at a moment when the mutant would act otherwise
// than the true code, so a program that never asks cannot tell the two apart.
#ifndef MUTANTS_SWITCH_H
#define MUTANTS_SWITCH_H

#include <stdbool.h>

bool mutant_acts(unsigned number);

#define MUTANT_COMPARE(number, left, relation, right)                                              \
  ({                                                                                               \
    __auto_type mutant_left = (left) + 0;                                                          \
    __auto_type mutant_right = (right) + 0;                                                        \
    (mutant_left relation mutant_right) != (mutant_left == mutant_right && mutant_acts(number));   \
  })

#endif
