#include "harness/targets/torch/torch.h"

#include "harness/targets/worker/subset.h"

enum {
  TORCH_TYPES = 1 << TYPE_SCALAR | 1 << TYPE_TENSOR | 1 << TYPE_BUFFER | 1 << TYPE_TUPLE |
                1 << TYPE_LIST | 1 << TYPE_REF
};

const Framework torch_framework = {"PyTorch", "passfuzz_torch.py", "pip install torch numpy",
                                   .known_version = "2.13.", .newer_version = "2.16."};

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

// PyTorch stores, moves and converts the 8-bit floats, but has next to no arithmetic on them.
static bool refuses(OpKind kind, TypeKind on, Elem elem) {
  (void)on;
  if (!elem_is_float(elem) || elem_bits(elem) > 8)
    return false;
  OpFamily family = op_table[kind].family;
  if (family == FAMILY_ELEMENTWISE)
    return kind != OP_CONST && kind != OP_CONVERT && kind != OP_SELECT && kind != OP_BITCAST;
  if (family == FAMILY_COMPOSITE)
    return kind != OP_PAD && kind != OP_GATHER;
  return kind == OP_MATMUL || kind == OP_REDUCE || kind == OP_INPLACE;
}

bool torch_open(Target *target, const Framework *framework, const Pass *passes, size_t count,
                Diag *diag) {
  framework_register(target, style_passes, COUNT_OF(style_passes));
  framework_register(target, passes, count);
  static const OpKind unsigned_ops[] = {OP_UDIV, OP_UREM, OP_UMIN, OP_UMAX, OP_USHR,
                                        OP_ULT,  OP_ULE,  OP_UGT,  OP_UGE,  OP_UCONVERT};
  Profile *profile = &target->profile;
  subset_restrict(profile);
  for (size_t i = 0; i < COUNT_OF(unsigned_ops); i++)
    profile->op_off[unsigned_ops[i]] = true;
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
    profile->wide.ops[kind] |= torch_method_name(kind) != NULL;
  profile->refuses = refuses;
  profile->feature_off[FEATURE_COMPOUND_SIGNATURE] = true;
  // None of these gives a mere poison: a division by zero raises, and so may a Python integer that
  // has grown past 64 bits.
  profile->avoided |= HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW | HAZARD_INT_OVERFLOW |
                      HAZARD_OVERSIZE_SHIFT | HAZARD_SATURATED_CONVERT | HAZARD_CLAMPED_OFFSET |
                      HAZARD_OVERLAPPING_WRITE | HAZARD_LONG_LIST;
  TorchState *state = ARENA_ZEROED(&target->arena, TorchState, 1);
  target->state = state;
  profile->wide.features[FEATURE_NETWORKS] = profile->favours_arrays;
  if (!worker_open(&state->worker, framework, target, diag))
    return false;
  if (target->registry.count < ITEM_LIMIT)
    return true;
  torch_close(target);
  return diag_fail(diag, "the plugins have too many passes: the target %s has room for %zu",
                   target->class->name, ITEM_LIMIT - 1 - count - COUNT_OF(style_passes));
}

void torch_close(Target *target) {
  TorchState *state = target->state;
  worker_close(&state->worker);
  arena_destroy(&state->arena);
}

ItemSet torch_draw_styles(Rng *rng, ItemSet pool) {
  return framework_draw_items(rng, pool & TORCH_STYLE_ITEMS, 35);
}

TorchProgram torch_checked_program(const Target *target, const Module *m, Dialect dialect,
                                   ItemSet items, Diag *diag) {
  TorchState *state = target->state;
  arena_reset(&state->arena);
  if (!subset_accepts(target, &state->arena, m, TORCH_TYPES, diag))
    return (TorchProgram){0};
  TorchProgram program = torch_export(&state->arena, m, dialect, items & TORCH_STYLE_ITEMS);
  if (!program.text)
    diag_fail(diag, "the program is too large for the target %s, or too deeply nested for Python",
              target->class->name);
  return program;
}

const char *torch_checked_export(const Target *target, const Module *m, Dialect dialect,
                                 ItemSet items, Diag *diag) {
  return torch_checked_program(target, m, dialect, items, diag).text;
}

bool torch_accepts(const Target *target, const Case *c, Diag *diag) {
  return model_of_case(target, c) ||
         torch_checked_export(target, c->module, DIALECT_GRAPH, 0, diag);
}
