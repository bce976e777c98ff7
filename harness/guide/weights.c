#include "harness/guide/weights.h"

#include "src/support/map.h"

#include <math.h>
#include <stdio.h>

// A worth is a running mean of about so many tries. What it started from counts as some of them.
enum { WINDOW = 128, FIRST_TRIES = 8, INHERITED_TRIES = 32, MEAN_WINDOW = 1024, MOST_PROBES = 64 };
#define LEAST_VALUE 0.2
#define MOST_VALUE 8.0

static Weight *find(Weights *weights, const char *choice) {
  uint64_t key = hash_bytes(choice, strlen(choice)) | 1;
  for (uint64_t i = 0; i < MOST_PROBES; i++) {
    Weight *weight = &weights->slots[(key / 2 + i) % WEIGHT_SLOTS];
    uint64_t held = 0;
    if (!weight->key && atomic_compare_exchange_strong(&weight->key, &held, key)) {
      snprintf(weight->choice, sizeof weight->choice, "%s", choice);
      weight->worth = 1;
      weight->is_named = true;
    }
    if (weight->key == key)
      return weight;
  }
  return &weights->overflow;
}

Weight *weights_find(Weights *weights, const char *kind, Word name) {
  char choice[sizeof weights->overflow.choice];
  snprintf(choice, sizeof choice, "%s:%.*s", kind, WORD_ARGS(name));
  return find(weights, choice);
}

double weight_value(const Weight *weight) {
  return fmin(fmax(weight->worth, LEAST_VALUE), MOST_VALUE);
}

void weights_inherit(Weights *weights, const char *choice, double worth) {
  Weight *weight = find(weights, choice);
  weight->worth = worth;
  weight->worth = weight_value(weight);
  weight->is_inherited = true;
}

// New code grows rarer all the time, so only a reward's ratio to the recent mean can be kept.
double weights_appraise(Weights *weights, uint32_t gain) {
  double reward = log2(1.0 + gain), mean = weights->mean_reward;
  mean += (reward - mean) / (double)min_u64(++weights->programs, MEAN_WINDOW);
  weights->mean_reward = mean;
  return gain ? reward / mean : 0;
}

void weight_learn(Weight *weight, double worth) {
  uint64_t tries = ++weight->tries + (weight->is_inherited ? INHERITED_TRIES : FIRST_TRIES);
  double old = weight->worth;
  weight->worth = old + (worth - old) / (double)min_u64(tries, WINDOW);
}
