#include "harness/targets/torch/torch.h"

#include "harness/targets/worker/subset.h"

#include <stdio.h>

enum {
  TORCH_TYPES = 1 << TYPE_SCALAR | 1 << TYPE_TENSOR | 1 << TYPE_BUFFER | 1 << TYPE_TUPLE |
                1 << TYPE_LIST | 1 << TYPE_REF
};

static const Framework pytorch = {"PyTorch", "passfuzz_torch.py", "pip install torch numpy",
                                  "2.13."};

static const Pass style_passes[TORCH_STYLE_COUNT] = {
    FRAMEWORK_ITEM(STYLE, "operators",
                   "Exports with operators, subscripts, unpacking and negative indices."),
    FRAMEWORK_ITEM(STYLE, "library-ops",
                   "Exports with out=, scatters, gathers, split, unbind and the like."),
    FRAMEWORK_ITEM(STYLE, "jumps",
                   "Exports Python with break, continue, early returns and short circuits."),
    FRAMEWORK_ITEM(STYLE, "sizes",
                   "Exports lengths as the sizes of arguments, where those are equal."),
};

bool torch_open(Target *target, const Pass *passes, size_t count, Diag *diag) {
  framework_register(target, style_passes, COUNT_OF(style_passes));
  framework_register(target, passes, count);
  static const OpKind unsigned_ops[] = {OP_UDIV, OP_UREM, OP_UMIN, OP_UMAX, OP_USHR,
                                        OP_ULT,  OP_ULE,  OP_UGT,  OP_UGE,  OP_UCONVERT};
  Profile *profile = &target->profile;
  subset_restrict(profile);
  for (size_t i = 0; i < COUNT_OF(unsigned_ops); i++)
    profile->op_off[unsigned_ops[i]] = true;
  profile->feature_off[FEATURE_COMPOUND_SIGNATURE] = true;
  profile->avoided |= HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW | HAZARD_INT_OVERFLOW |
                      HAZARD_OVERSIZE_SHIFT | HAZARD_SATURATED_CONVERT | HAZARD_CLAMPED_OFFSET |
                      HAZARD_OVERLAPPING_WRITE | HAZARD_LONG_LIST;
  TorchState *state = ARENA_ZEROED(&target->arena, TorchState, 1);
  target->state = state;
  return worker_open(&state->worker, &pytorch, target, diag);
}

void torch_close(Target *target) {
  TorchState *state = target->state;
  worker_close(&state->worker);
  arena_destroy(&state->arena);
}

ItemSet torch_draw_styles(Rng *rng, ItemSet pool) {
  return framework_draw_items(rng, pool & TORCH_STYLE_ITEMS, 35);
}

void torch_sign(Checker *checker, const Case *c, bool names_writes, Failure *failure) {
  if (failure->kind != FAILURE_WRONG_RESULT || *failure->signature)
    return;
  ItemSet styles =
      framework_items(checker->target, &checker->scratch, c->passes) & TORCH_STYLE_ITEMS;
  snprintf(failure->signature, sizeof failure->signature, "%s",
           framework_items_text(checker->target, &checker->scratch, styles));
  symptom_add_structure(c->module, names_writes, failure);
}

const char *torch_checked_export(const Target *target, const Module *m, Dialect dialect,
                                 ItemSet items, Diag *diag) {
  TorchState *state = target->state;
  arena_reset(&state->arena);
  if (!subset_accepts(target, &state->arena, m, TORCH_TYPES, diag))
    return NULL;
  const char *text = torch_export(&state->arena, m, dialect, items & TORCH_STYLE_ITEMS).text;
  if (!text)
    diag_fail(diag, "the program is too large for the target %s, or too deeply nested for Python",
              target->class->name);
  return text;
}

bool torch_accepts(const Target *target, const Case *c, Diag *diag) {
  return torch_checked_export(target, c->module, DIALECT_GRAPH, 0, diag) != NULL;
}
