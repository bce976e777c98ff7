#include "harness/guide/weights.h"

#include "src/support/map.h"

#include <math.h>
#include <stdio.h>

// A weight holds running means of about so many tries. What it started from counts as some of them.
enum { WINDOW = 128, FIRST_TRIES = 8, INHERITED_TRIES = 32, MEAN_WINDOW = 256, MOST_PROBES = 64 };
#define LEAST_VALUE 0.2
#define MOST_VALUE 8.0
// Late in a campaign few programs pay, and a short mean would hold only chance. So once fewer than
// this share do, all those numbers of tries grow in proportion.
#define AMPLE_SHARE 0.25
#define MOST_STRETCH 32.0
// Or one slow program would put a choice out of favour for long.
#define MOST_COST 16.0

static Weight *find(Weights *weights, const char *choice) {
  uint64_t key = hash_bytes(choice, strlen(choice)) | 1;
  for (uint64_t i = 0; i < MOST_PROBES; i++) {
    Weight *weight = &weights->slots[(key / 2 + i) % WEIGHT_SLOTS];
    uint64_t held = 0;
    if (!weight->key && atomic_compare_exchange_strong(&weight->key, &held, key)) {
      snprintf(weight->choice, sizeof weight->choice, "%s", choice);
      weight->reward = weight->cost = 1;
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

static double bounded(double value) {
  return fmin(fmax(value, LEAST_VALUE), MOST_VALUE);
}

double weight_value(const Weight *weight) {
  return bounded(weight->reward / weight->cost);
}

void weights_inherit(Weights *weights, const char *choice, double value) {
  Weight *weight = find(weights, choice);
  weight->reward = bounded(value);
  weight->is_inherited = true;
}

// Gives the new mean.
static double follow(_Atomic double *mean, double sample, double window) {
  double value = *mean;
  value += (sample - value) / window;
  *mean = value;
  return value;
}

// New code grows rarer all the time, so only a reward's ratio to the recent mean can be kept.
Appraisal weights_appraise(Weights *weights, uint32_t new_code, uint32_t microseconds) {
  double programs = (double)++weights->programs;
  double stretch = AMPLE_SHARE / fmax(weights->paying_share, AMPLE_SHARE / MOST_STRETCH);
  stretch = fmax(stretch, 1);
  double window = fmin(programs, MEAN_WINDOW * stretch);
  follow(&weights->paying_share, new_code > 0, window);
  double reward = log2(1.0 + new_code), mean_reward = follow(&weights->mean_reward, reward, window);
  double cost = microseconds ? microseconds / follow(&weights->mean_cost, microseconds, window) : 1;
  return (Appraisal){new_code ? reward / mean_reward : 0, fmin(cost, MOST_COST), stretch};
}

void weight_learn(Weight *weight, Appraisal appraisal) {
  double head_start = (weight->is_inherited ? INHERITED_TRIES : FIRST_TRIES) * appraisal.stretch;
  double window = fmin((double)++weight->tries + head_start, WINDOW * appraisal.stretch);
  follow(&weight->reward, appraisal.reward, window);
  follow(&weight->cost, appraisal.cost, window);
}
