// The cost model of cond-motion, and the search that flips its decisions.
//
// Reuse is a force that pulls a producer and its user to the same side of a conditional's boundary.
// A group of ops moves if it is pulled harder from the other side than from its own.
#ifndef PASSES_COND_MOTION_MODEL_H
#define PASSES_COND_MOTION_MODEL_H

#include "src/passes/pass.h"

enum {
  FULL_REUSE = 60, // divisible by the common fan-outs and fan-ins
  MAX_SEARCH_ENTRIES = 64,
};

// Of the decisions for one conditional, skips `start`, then flips `most`, skipping `stride` after
// each. A further entry for that conditional goes on from there.
typedef struct SearchEntry {
  uint32_t conditional, start, most, stride;
  bool flips_reuse; // else it flips which ops are worth moving
} SearchEntry;

typedef struct Search {
  SearchEntry entries[MAX_SEARCH_ENTRIES];
  uint32_t count;
} Search;

bool search_parse(const char *text, Search *search, Diag *diag);
void search_draw(Rng *rng, Text *out);

typedef enum ModelMode { MODEL_DEFAULT, MODEL_FLIP_MOVES, MODEL_FLIP_REUSE } ModelMode;

// The model for one conditional. A decision is one cell of a table, made when first asked for.
typedef struct Model {
  const Module *m;
  Arena *scratch;
  ModelMode mode;
  const SearchEntry *entry, *end; // `entry` is NULL once the flips are used up
  uint32_t to_skip, flipped;
  Map decisions;
} Model;

Model model_new(const Module *m, Arena *scratch, const Search *search, uint32_t conditional);
bool model_worth_moving(Model *model, const Op *op);
// The pull between the op that defines `value` and an op that uses it, or would after a move.
int32_t model_reuse(Model *model, ValueId value, const Op *user);
// What a move gains, given the sum of its pulls. It is made if this is not negative.
static inline int32_t model_benefit(const Model *model, int32_t net_pull) {
  return model->mode == MODEL_FLIP_MOVES ? 1 : net_pull;
}

#endif
