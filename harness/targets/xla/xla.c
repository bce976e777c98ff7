#include "harness/targets/xla/xla.h"

#include "harness/targets/worker/subset.h"
#include "harness/targets/xla/jax.h"

enum { XLA_TYPES = 1 << TYPE_SCALAR | 1 << TYPE_TENSOR | 1 << TYPE_TUPLE };

static const Framework jaxlib = {"jaxlib", "passfuzz_xla.py", "pip install jax",
                                 .known_version = "0.10.", .newer_version = "0.12."};

// The passes that the CPU pipeline can do without. Those that mostly clear the way for others come
// first, since blame names the last one that a failure needs.
// clang-format off
#define PASS FRAMEWORK_PASS
#define ROW FRAMEWORK_ITEM
static const Pass xla_passes[] = {
    ROW(WHOLE, "default", "The whole pipeline. Without it, the passes below run only if they are named."),
    ROW(QUICK, "quick-codegen", "Generates code at -O0, and before jaxlib 0.11 with the older emitters."),
    ROW(STYLE, "vmap", "Writes the program in JAX, and runs its inputs as the lanes of one jax.vmap."),
    ROW(STYLE, "static-ops", "Exports with slice, pad and clamp where they fit."),
    ROW(STYLE, "window-ops", "Exports with gather, scatter, reduce_window and convolution."),
    ROW(STYLE, "donate", "Lets each result take the memory of an argument of its type."),
    ROW(STYLE, "barriers", "Hides copies and doubtful divisors from the folders."),
    ROW(STYLE, "rare-ops", "Exports with dynamic, composite, collective and older ops where they fit."),
    PASS("call-inliner", "Inlines calls."),
    PASS("tuple-simplifier", "Removes tuples that are only taken apart."),
    PASS("cse", "Merges equal instructions."),
    PASS("constant_folding", "Evaluates instructions whose operands are constants."),
    PASS("algsimp", "Simplifies algebra, slices, reshapes and the like."),
    PASS("fusion", "Joins instructions into one loop."),
    PASS("reshape-mover", "Moves reshapes and transposes past element-wise instructions."),
    PASS("transpose-folding", "Folds transposes into matrix products."),
    PASS("gemv-rewriter", "Turns matrix-vector products into matrix products."),
    PASS("dot-library-rewriter", "Hands products and reductions to a kernel library."),
    PASS("tree_reduction_rewriter", "Splits long reductions."),
    PASS("simplify-conditional", "Folds constant branches, and drops unused operands and results."),
    PASS("while-loop-constant-sinking", "Moves constants into loops."),
    PASS("while-loop-invariant-code-motion", "Moves invariant instructions out of loops."),
    PASS("simplify-while-loops", "Removes loops of no or one trip, and unused carried values."),
    PASS("while-loop-trip-count-annotator", "Gives loops their trip counts."),
    PASS("small-while-loop-hoisting", "Compiles a small loop as one kernel."),
};
// clang-format on

// XLA puts CHLO's functions together from other ops, and does not widen 8-bit floats for that.
static bool refuses(OpKind kind, TypeKind on, Elem elem) {
  (void)on;
  return hlo_spellings[kind].is_chlo && elem_bits(elem) == 8;
}

static bool xla_open(Target *target, const TargetOptions *options, Diag *diag) {
  (void)options;
  framework_register(target, xla_passes, COUNT_OF(xla_passes));
  Profile *profile = &target->profile;
  subset_restrict(profile);
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++) {
    OpFamily family = op_table[kind].family;
    profile->op_off[kind] |= family == FAMILY_BUFFER || family == FAMILY_EFFECT ||
                             kind == OP_CONCAT_LIST ||
                             (family == FAMILY_DATA && kind != OP_TUPLE && kind != OP_PROJECT);
    profile->wide.ops[kind] |= hlo_spellings[kind].head || kind == OP_POISON || kind == OP_FREEZE;
  }
  profile->wide.elems |= ELEM_SET(ELEM_I2) | ELEM_SET(ELEM_I4);
  profile->wide.features[FEATURE_POISON] = profile->wide.features[FEATURE_NETWORKS] = true;
  // StableHLO leaves all of these to the implementation. Most programs keep clear of them, but not
  // of those of a division, which must still give some value and have crashed the compiler.
  profile->poisoned = HAZARDS_POISONABLE;
  profile->avoided |= HAZARDS_POISONABLE & ~(HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW);
  profile->feature_off[FEATURE_BUFFERS] = true;
  profile->refuses = refuses;
  profile->favours_arrays = true;
  target->default_pool = framework_items_text(target, &target->arena, ITEMS(0, XLA_FIRST_PASS));
  target->batch_size = 16;
  target->program_size = 50;
  target->input_count = 8;
  target->hang_seconds = 10;
  XlaState *state = ARENA_ZEROED(&target->arena, XlaState, 1);
  target->state = state;
  return worker_open(&state->worker, &jaxlib, target, diag);
}

static void xla_close(Target *target) {
  XlaState *state = target->state;
  worker_close(&state->worker);
  arena_destroy(&state->arena);
}

// A division that kills the folder keeps its program from all the passes, so barriers are the rule.
static void xla_draw(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  ItemSet items = framework_pool_items(target, pool);
  ItemSet rare = (ItemSet)(HLO_STATIC_OPS | HLO_WINDOW_OPS | HLO_DONATE | HLO_RARE_OPS)
                 << XLA_FIRST_STYLE;
  ItemSet drawn = framework_draw_items(rng, items & rare, 30);
  drawn |= framework_draw_items(rng, items & (ItemSet)HLO_BARRIERS << XLA_FIRST_STYLE, 65);
  drawn = framework_draw_items(rng, items & ITEM(XLA_VMAP), 8) ? ITEM(XLA_VMAP) : drawn;
  // The newer emitters, which users run, are so much slower that this gives them half of the time.
  drawn |= framework_draw_items(rng, items & ~ITEMS(XLA_VMAP, XLA_FIRST_PASS), 85);
  framework_add_items(out, target, drawn | (items & ITEM(XLA_DEFAULT)));
}

static void xla_restrict(const Target *target, const char *passes, Profile *profile) {
  Arena arena = {0};
  if (framework_items(target, &arena, passes) & ITEM(XLA_VMAP)) {
    profile->wide.elems &= JAX_ELEMS;
    profile->feature_off[FEATURE_EMPTY_AXES] = profile->feature_off[FEATURE_DYNAMIC_SHAPES] = true;
  }
  arena_destroy(&arena);
}

ItemSet xla_enabled(const Target *target, ItemSet items) {
  ItemSet all = ITEMS(XLA_FIRST_PASS, target->registry.count);
  return items & ITEM(XLA_DEFAULT) ? all : items & all;
}

XlaFlags xla_flags(const Target *target, Arena *arena, const char *passes) {
  ItemSet items = framework_items(target, arena, passes);
  ItemSet disabled = xla_enabled(target, ITEM(XLA_DEFAULT)) & ~xla_enabled(target, items);
  return (XlaFlags){framework_items_text(target, arena, disabled), items & ITEM(XLA_QUICK_CODEGEN),
                    items & ITEM(XLA_VMAP),
                    (HloStyles)((items & ITEMS(0, XLA_FIRST_PASS)) >> XLA_FIRST_STYLE)};
}

bool xla_takes(const Target *target, const Module *m, Diag *diag) {
  XlaState *state = target->state;
  arena_reset(&state->arena);
  if (!subset_accepts(target, &state->arena, m, XLA_TYPES, diag))
    return false;
  if (xla_has_dynamic_sizes(m))
    return true;
  m = xla_program(&state->arena, m, NULL, diag);
  return hlo_export(&state->arena, &m, 1, 0) ||
         diag_fail(diag, "the program is too large for the target xla");
}

const char *xla_jax_text(Arena *arena, const Module *m) {
  m = xla_has_dynamic_sizes(m) ? NULL : xla_program(arena, m, NULL, &(Diag){0});
  return m ? jax_export(arena, &m, 1) : NULL;
}

// A program is refused for its sizes only if none of its inputs settles them.
static bool xla_accepts(const Target *target, const Case *c, Diag *diag) {
  if (!xla_takes(target, c->module, diag))
    return false;
  XlaState *state = target->state;
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    arena_reset(&state->arena);
    if (xla_program(&state->arena, c->module, &c->inputs.at[i], diag))
      return true;
  }
  return !c->inputs.count;
}

static const TargetLanguage language = {".py",      xla_accepts, xla_export_script,
                                        xla_import, ".mlir",     .only_runs = true};

const TargetClass target_xla = {
    .name = "xla",
    .summary = "XLA's CPU compiler, from StableHLO, as jaxlib ships it",
    .open = xla_open,
    .close = xla_close,
    .read_pipeline = framework_read_pipeline,
    .draw_pipeline = xla_draw,
    .restrict_profile = xla_restrict,
    .run = xla_run,
    .blame = xla_blame,
    .usual_passes = "default",
    .language = &language,
    .pipeline_is_set = true,
};
