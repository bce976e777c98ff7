// How well each of a guide's choices pays, such as a pass or a generator feature. It lies in memory
// that all workers share. They take no lock, since an update that is lost does no harm.
#ifndef GUIDE_WEIGHTS_H
#define GUIDE_WEIGHTS_H

#include "src/support/scan.h"

#include <stdatomic.h>

enum { WEIGHT_SLOTS = 4096 };

typedef struct Weight {
  _Atomic uint64_t key; // 0 for a free slot
  char choice[120];     // such as "pass:cse"
  _Atomic uint64_t tries;
  _Atomic double reward, cost; // lately, as multiples of an average program's
  _Atomic bool is_named, is_inherited;
} Weight;

typedef struct Weights {
  _Atomic uint64_t programs;
  _Atomic double mean_reward, mean_cost, paying_share;
  Weight slots[WEIGHT_SLOTS], overflow;
} Weights;

// The weight of "kind:name", which starts as the average.
Weight *weights_find(Weights *weights, const char *kind, Word name);
// Its reward for each cost, within bounds, so that no choice dies out and none takes over.
double weight_value(const Weight *weight);
// Starts a weight from the value that earlier campaigns have learned.
void weights_inherit(Weights *weights, const char *choice, double value);

// What one program has brought and cost, as multiples of the average.
typedef struct Appraisal {
  double reward, cost;
  double stretch; // how many times longer than at first a mean must be, to hold as many rewards
} Appraisal;

// A time of 0 is not known.
Appraisal weights_appraise(Weights *weights, uint32_t new_code, uint32_t microseconds);
void weight_learn(Weight *weight, Appraisal appraisal);

#endif
