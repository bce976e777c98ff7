// Random pipelines.
#include "harness/targets/mlir/passes/pool.h"

#include "harness/targets/mlir/syntax/syntax.h"

enum { MOST_DRAWN = 4, MOST_ITEMS = 48, MOST_SCRIPTS = 3 };

// From tensors to the LLVM dialect. A part of it would leave ops in bodies that cannot hold them.
static const char *const whole_lowering[] = {
    "lower-vector-mask",         "one-shot-bufferize",      "convert-linalg-to-loops",
    "convert-vector-to-scf",     "expand-strided-metadata", "lower-affine",
    "convert-scf-to-cf",         "convert-vector-to-llvm",  "convert-to-llvm",
    "reconcile-unrealized-casts"};

static const char *const tosa_lowering[] = {"tosa-to-linalg", "tosa-to-tensor", "tosa-to-arith"};

static void draw_options(const Mlir *mlir, Rng *rng, const char *options, Text *out) {
  bool any = false;
  for (const char *at = options; at && *at; at += strspn(at, " ")) {
    Word option = {at, strcspn(at, " ")};
    at += option.length;
    if (strchr("<>", *option.chars)) {
      if (*option.chars == '<' ? mlir->major != 19 : mlir->major && mlir->major < 21)
        continue;
      option = (Word){option.chars + 1, option.length - 1};
    }
    bool always = option.chars[0] == '!';
    if (!always && rng_percent(rng, 50))
      continue;
    const char *start = option.chars + always;
    for (uint32_t i = 0, count = 1; i < option.length; i++)
      if (option.chars[i] == '|' && !rng_below(rng, ++count))
        start = option.chars + i + 1;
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

static bool has_stage(const Draft *draft, Stage first, Stage end) {
  for (uint32_t i = 0; i < draft->count; i++)
    if (draft->at[i].stage >= first && draft->at[i].stage < end)
      return true;
  return false;
}

// Those that the pool has and the draft lacks.
static void add_named(Draft *draft, const WordVec *pool, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const Word *item = pool_item(pool, names[i]);
    if (item && !has_item(draft, *item))
      add_item(draft, pool, *item);
  }
}

static bool has_tosa_pass(const Draft *draft) {
  for (uint32_t i = 0; i < draft->count; i++)
    if (mlir_starts_with(draft->at[i].item.chars, "tosa-"))
      return true;
  return false;
}

static void complete_lowering(Draft *draft, const WordVec *pool) {
  if (has_stage(draft, STAGE_TO_LLVM, STAGE_COUNT))
    add_named(draft, pool, whole_lowering, COUNT_OF(whole_lowering));
  if (has_tosa_pass(draft) && has_stage(draft, STAGE_BUFFERIZE, STAGE_BUFFERS))
    add_named(draft, pool, tosa_lowering, COUNT_OF(tosa_lowering));
}

// A script that makes vectors brings some that lower them.
static void add_scripts(const Mlir *mlir, Rng *rng, Draft *draft, Arena *arena) {
  Stage wanted = STAGE_ANY;
  for (int32_t left = rng_between(rng, 1, MOST_SCRIPTS); left && draft->count < MOST_ITEMS;
       left--) {
    Text item = {.arena = arena};
    Stage stage = mlir_draw_script(mlir, rng, wanted, &item);
    wanted = stage == STAGE_TO_VECTORS || stage == STAGE_VECTORS ? STAGE_VECTORS : STAGE_ANY;
    left += stage == STAGE_TO_VECTORS;
    if (stage == STAGE_LINALG)
      stage = rng_percent(rng, 75) ? STAGE_TENSORS : STAGE_BUFFERS;
    draft->at[draft->count++] = (Drawn){mlir_word(text_string(&item)), stage};
  }
}

static void add_drawn(const Mlir *mlir, Rng *rng, Draft *draft, const WordVec *pool, Word item,
                      Arena *arena) {
  if (word_is(item, MLIR_SCRIPT_PASS))
    add_scripts(mlir, rng, draft, arena);
  else
    add_item(draft, pool, item);
}

// It would take the arguments and results of a script's ops for dead.
static bool harms_script(const Draft *draft, Word item) {
  for (uint32_t i = 0; word_is(item, "remove-dead-values") && i < draft->count; i++)
    if (mlir_script_name(draft->at[i].item))
      return true;
  return false;
}

static void print_item(const Mlir *mlir, Rng *rng, Word item, Text *out) {
  text_add(out, out->length ? "," : "");
  text_add_chars(out, item.chars, item.length);
  const PoolPass *known = mlir_pool_pass(item); // an item with options of its own stands as it is
  if (known)
    draw_options(mlir, rng, known->options, out);
}

void mlir_draw_pipeline(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  Draft draft = {0};
  for (int32_t left = pool->count ? rng_between(rng, 1, MOST_DRAWN) : 0; left; left--)
    add_drawn(target->state, rng, &draft, pool, pool->at[rng_below(rng, pool->count)], out->arena);
  // These have far more rewrites than any other pass.
  static const char *const richest[] = {"canonicalize", MLIR_SCRIPT_PASS};
  for (size_t i = 0; i < COUNT_OF(richest); i++) {
    const Word *item = pool_item(pool, richest[i]);
    if (item && rng_percent(rng, 25))
      add_drawn(target->state, rng, &draft, pool, *item, out->arena);
  }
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
      if (places[i] == place && !harms_script(&draft, draft.at[i].item))
        print_item(target->state, rng, draft.at[i].item, out);
}
