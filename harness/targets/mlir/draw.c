// Random pipelines.
#include "harness/targets/mlir/pool.h"

enum { MOST_DRAWN = 4, MOST_ITEMS = 32 };

// From tensors to the LLVM dialect. A part of it would leave ops in bodies that cannot hold them.
static const char *const whole_lowering[] = {"one-shot-bufferize",
                                             "convert-linalg-to-loops",
                                             "convert-vector-to-scf",
                                             "expand-strided-metadata",
                                             "lower-affine",
                                             "convert-scf-to-cf",
                                             "convert-vector-to-llvm",
                                             "convert-to-llvm",
                                             "reconcile-unrealized-casts"};

static void draw_options(Rng *rng, const char *options, Text *out) {
  bool any = false;
  for (const char *at = options; at && *at; at += strspn(at, " ")) {
    Word option = {at, strcspn(at, " ")};
    at += option.length;
    bool always = option.chars[0] == '!';
    if (!always && rng_percent(rng, 50))
      continue;
    const char *start = option.chars + always, *bar = memchr(option.chars, '|', option.length);
    if (bar && rng_percent(rng, 50))
      start = bar + 1;
    text_printf(out, "%c%.*s", any ? ' ' : '{', (int)strcspn(start, " |"), start);
    any = true;
  }
  text_add(out, any ? "}" : "");
}

typedef struct Drawn {
  Word item;
  Stage stage;
} Drawn;

typedef struct Draft {
  Drawn at[MOST_ITEMS];
  uint32_t count;
} Draft;

static const Word *pool_item(const WordVec *pool, const char *name) {
  for (uint32_t i = 0; i < pool->count; i++)
    if (word_is(target_item_name(pool->at[i]), name))
      return &pool->at[i];
  return NULL;
}

static bool has_item(const Draft *draft, Word item) {
  for (uint32_t i = 0; i < draft->count; i++)
    if (draft->at[i].item.chars == item.chars)
      return true;
  return false;
}

// Also adds the passes that it needs, if the pool has them.
static void add_item(Draft *draft, const WordVec *pool, Word item) {
  const PoolPass *known = mlir_pool_pass(target_item_name(item));
  Stage stage = known ? known->stage : STAGE_ANY;
  bool is_single = stage == STAGE_BUFFERIZE || stage == STAGE_TO_LOOPS ||
                   stage == STAGE_DEALLOCATE || stage == STAGE_TO_BLOCKS;
  for (uint32_t i = 0; i < draft->count && is_single; i++)
    if (draft->at[i].stage == stage)
      return;
  const Word *before = known && known->after ? pool_item(pool, known->after) : NULL;
  if (before && !has_item(draft, *before))
    add_item(draft, pool, *before);
  if (draft->count == COUNT_OF(draft->at))
    return;
  draft->at[draft->count++] = (Drawn){item, stage};
}

// If the draft has any step to the LLVM dialect, it gets those of the rest that the pool has.
static void complete_lowering(Draft *draft, const WordVec *pool) {
  bool lowers = false;
  for (uint32_t i = 0; i < draft->count; i++)
    lowers |= draft->at[i].stage >= STAGE_TO_LLVM && draft->at[i].stage < STAGE_COUNT;
  for (size_t i = 0; lowers && i < COUNT_OF(whole_lowering); i++) {
    const Word *item = pool_item(pool, whole_lowering[i]);
    if (item && !has_item(draft, *item))
      add_item(draft, pool, *item);
  }
}

static void print_item(Rng *rng, Word item, Text *out) {
  text_add(out, out->length ? "," : "");
  text_add_chars(out, item.chars, item.length);
  const PoolPass *known = mlir_pool_pass(item); // an item with options of its own stands as it is
  if (known)
    draw_options(rng, known->options, out);
}

void mlir_draw_pipeline(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  (void)target;
  Draft draft = {0};
  for (int32_t left = pool->count ? rng_between(rng, 1, MOST_DRAWN) : 0; left; left--)
    add_item(&draft, pool, pool->at[rng_below(rng, pool->count)]);
  // The canonicalizer has far more rewrites than any other pass.
  const Word *canonicalize = pool_item(pool, "canonicalize");
  if (canonicalize && rng_percent(rng, 25))
    add_item(&draft, pool, *canonicalize);
  complete_lowering(&draft, pool);
  // The stages have the odd places, and the other passes go between them.
  uint32_t places[COUNT_OF(draft.at)];
  for (uint32_t i = 0; i < draft.count; i++) {
    Stage stage = draft.at[i].stage, end = stage == STAGE_ANY ? STAGE_COUNT : STAGE_DEALLOCATE;
    places[i] = stage < STAGE_COUNT ? 2 * stage + 1 : 2 * rng_below(rng, end + 1);
    places[i] = stage > STAGE_COUNT && rng_percent(rng, 30) ? 0 : places[i];
  }
  for (uint32_t place = 0; place <= 2 * STAGE_COUNT; place++)
    for (uint32_t i = 0; i < draft.count; i++)
      if (places[i] == place)
        print_item(rng, draft.at[i].item, out);
}
