// What the generator may use. A target states what it supports; users switch more off by name.
#ifndef GEN_PROFILE_H
#define GEN_PROFILE_H

#include "src/ir/hazard.h"
#include "src/ir/liberty.h"
#include "src/ir/ops.h"
#include "src/ir/type.h"

// Whatever is not an op or an element type.
// clang-format off
#define BASIC_FEATURE_TABLE(X) \
  X(TENSORS, "tensors", "tensor values") \
  X(BUFFERS, "buffers", "buffer values") \
  X(BUFFER_MATH, "buffer-math", "element-wise and array ops on buffers") \
  X(BROADCASTING, "broadcasting", "element-wise and in-place operands of different shapes") \
  X(ALIASED_INPUTS, "aliased-inputs", "arguments that share storage") \
  X(STRIDED_INPUTS, "strided-inputs", "buffer arguments with an offset or with strides") \
  X(COMPOUND_SIGNATURE, "compound-signature", "tuples, lists, refs and sums in @main's signature") \
  X(BUFFER_RESULTS, "buffer-results", "buffers among @main's results") \
  X(MUTABLE_RETURNS, "mutable-returns", "buffers, lists and refs among the results of any function") \
  X(NESTED_DATA, "nested-data", "tuples, lists, refs and sums inside each other") \
  X(RECURSION, "recursion", "recursive functions and closures") \
  X(OPAQUE, "opaque", "opaque functions") \
  X(RESULTLESS_CONTROL, "resultless-control", "branches and loops with no results") \
  X(FRESH_CARRIES, "fresh-carries", "loops that pass on a tensor that is no update of the one that they got") \
  X(EARLY_TRAPS, "early-traps", "asserts and list indices that are meant to fail on some inputs") \
  X(EXTREME_LOOPS, "extreme-loops", "loops whose bounds or step lie near the ends of their type") \
  X(LONG_ARRAYS, "long-arrays", "arrays with an axis of up to 300 elements") \
  X(OUTSIZE, "outsize", "ops, nests, runs and arrays that are far wider, deeper or longer than usual") \
  X(DUPLICATES, "duplicates", "an earlier op again, the same or one detail apart") \
  X(TWIN_RUNS, "twin-runs", "a run of ops, then a copy of it") \
  X(ALIAS_WRITES, "alias-writes", "a write through one name between two reads through another") \
  X(DETOURS, "detours", "a value passed unchanged through data, control flow or a call") \
  X(ROUND_TRIPS, "round-trips", "an op followed by its inverse, or by itself") \
  X(ALIKE_ARMS, "alike-arms", "branches whose arms hold the same ops") \
  X(CALLING_ARMS, "calling-arms", "branches whose arms only call a shared function") \
  X(GUARDED_OPS, "guarded-ops", "divisions and asserts that are safe only where they stand") \
  X(MATMUL_GROUPS, "matmul-groups", "sums of matmuls, and matmuls that share a side") \
  X(CHAINS, "chains", "chains of element-wise ops, which may end in a concat") \
  X(UPDATE_LOOPS, "update-loops", "loops that read, change and write back part of an object") \
  X(FALSE_CONSTANTS, "false-constants", "values that are constant only in a first round, a first call or one arm") \
  X(OLD_VERSIONS, "old-versions", "tensors that are read after an update has made a new version") \
  X(LOOP_NESTS, "loop-nests", "nests of loops over buffers, perfect nests and loops in strips") \
  X(FORMULAS, "formulas", "rounding divisions, high products, carries and tests that allow for NaN")
#define WIDE_FEATURE_TABLE(X) \
  X(RANK_ZERO, "rank-zero", "arrays of rank 0") \
  X(HIGH_RANKS, "high-ranks", "arrays of rank 5 to 8") \
  X(EMPTY_AXES, "empty-axes", "arrays with no elements") \
  X(DYNAMIC_SHAPES, "dynamic-shapes", "types that leave sizes to run time") \
  X(DYNAMIC_SIGNATURE, "dynamic-signature", "such types in @main's signature") \
  X(VARYING_SIZES, "varying-sizes", "inputs of one program that differ in those sizes") \
  X(POISON, "poison-values", "flags that may fail, unwritten memory and other poison, where nothing depends on it") \
  X(MIXED_PRODUCTS, "mixed-products", "products and convolutions whose result has a wider element type") \
  X(BYTE_VIEWS, "byte-views", "views of bytes as another element type") \
  X(REVERSED_VIEWS, "reversed-views", "views with a negative stride") \
  X(IRREDUCIBLE, "irreducible", "loops of blocks with more than one entry") \
  X(ROUNDING, "rounding", "programs whose floats round, and are judged within bounds") \
  X(MODEL_BLOCKS, "model-blocks", "norms, activations, attention and other parts of models, in programs that round") \
  X(NETWORKS, "networks", "whole programs that are written like models, on arrays of real sizes") \
  X(FOLDING_CHAINS, "folding-chains", "chains of ops on constants, of conversions and of changes of shape") \
  X(INDEX_MAPS, "index-maps", "sums, multiples, quotients and remainders of a few small integers") \
  X(STRUCTURED_OPS, "structured-ops", "products, convolutions, pools, blocked layouts and folds in their usual shapes") \
  X(SPELLINGS, "spellings", "a note that has the exporter choose other ops with the same meaning")
#define FEATURE_TABLE(X) BASIC_FEATURE_TABLE(X) WIDE_FEATURE_TABLE(X)
// clang-format on

typedef enum Feature {
#define X(id, name, summary) FEATURE_##id,
  FEATURE_TABLE(X)
#undef X
      FEATURE_COUNT
} Feature;

// The features from here on belong to the wider language.
enum { FEATURE_BASIC_COUNT = FEATURE_RANK_ZERO };

// The parts of the wider language that a target has.
typedef struct WideParts {
  ElemSet elems;
  Flags flags;
  bool ops[OP_KIND_COUNT]; // `blocks` brings its jumps
  bool features[FEATURE_COUNT];
} WideParts;

// A zeroed profile allows all of the basic language, and nothing else. What is off stays off, even
// if `wide` names it.
typedef struct Profile {
  WideParts wide;
  Flags flags_off;
  bool op_off[OP_KIND_COUNT];
  bool feature_off[FEATURE_COUNT];
  bool feature_favoured[FEATURE_COUNT]; // no swarm drops it, and its idioms are frequent
  ElemSet elems_off;
  Hazards avoided;     // by construction, in programs and inputs
  Hazards poisoned;    // corners whose result is poison for the target
  Liberties liberties; // that it takes with floats, whatever the passes
  bool favours_arrays; // for compilers of array programs, where running a long array costs nothing
  // The bits that the layout of the note of `spellings` may have, and those that it must have.
  uint32_t spellings, wanted_spellings;
  // Numbers that the code under test compares with. Constants are drawn from them too.
  const uint64_t *hints;
  uint32_t hint_count;
  // Refuses an op on scalars, tensors or buffers of one element type. To refuse `const` is to lack
  // the type, and to refuse `cast` keeps its sizes static. May be NULL.
  bool (*refuses)(OpKind kind, TypeKind on, Elem elem);
} Profile;

// Adds the whole wider language, and the liberties of an array compiler if it has none.
void profile_widen(Profile *profile);
// These take a comma-separated list of features, ops, flags and element types.
bool profile_switch_off(Profile *profile, const char *names, Diag *diag);
// `all` is profile_widen.
bool profile_switch_on(Profile *profile, const char *names, Diag *diag);
// Only features that the profile has.
bool profile_favour(Profile *profile, const char *names, Diag *diag);

static inline bool profile_has_op(const Profile *profile, OpKind kind) {
  OpKind named = op_table[kind].rule == RULE_JUMP ? OP_BLOCKS : kind;
  return !profile->op_off[named] && (!kind_has(kind, TRAIT_WIDE) || profile->wide.ops[named]);
}
static inline bool profile_has(const Profile *profile, Feature feature) {
  return !profile->feature_off[feature] &&
         (feature < (Feature)FEATURE_BASIC_COUNT || profile->wide.features[feature]);
}
static inline ElemSet profile_elems(const Profile *profile) {
  return (ELEMS_BASIC | profile->wide.elems) & ~profile->elems_off;
}
static inline Flags profile_flags(const Profile *profile) {
  return profile->wide.flags & ~profile->flags_off;
}
// Whether it adds anything to the basic language.
bool profile_is_wide(const Profile *profile);

// An op that takes tensors, and buffers too if the profile has `buffer-math`.
static inline bool kind_is_array_math(OpKind kind) {
  return op_table[kind].family == FAMILY_ELEMENTWISE || op_table[kind].family == FAMILY_ARRAY;
}

// Whether the op may stand in a program, on scalars, tensors or buffers of that element type.
bool profile_allows(const Profile *profile, OpKind kind, TypeKind on, Elem elem);

#endif
