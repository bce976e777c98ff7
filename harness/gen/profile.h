// What the generator may use. A target states what it supports; users switch more off by name.
#ifndef GEN_PROFILE_H
#define GEN_PROFILE_H

#include "src/ir/hazard.h"
#include "src/ir/ops.h"
#include "src/ir/type.h"

// Whatever is not an op or an element type.
// clang-format off
#define FEATURE_TABLE(X) \
  X(TENSORS, "tensors", "tensor values") \
  X(BUFFERS, "buffers", "buffer values") \
  X(BUFFER_MATH, "buffer-math", "element-wise and array ops on buffers") \
  X(BROADCASTING, "broadcasting", "element-wise and in-place operands of different shapes") \
  X(ALIASED_INPUTS, "aliased-inputs", "arguments that share storage") \
  X(STRIDED_INPUTS, "strided-inputs", "buffer arguments with an offset or with strides") \
  X(COMPOUND_SIGNATURE, "compound-signature", "tuples, lists, refs and sums in @main's signature") \
  X(BUFFER_RESULTS, "buffer-results", "buffers among @main's results") \
  X(NESTED_DATA, "nested-data", "tuples, lists, refs and sums inside each other") \
  X(RECURSION, "recursion", "recursive functions and closures") \
  X(OPAQUE, "opaque", "opaque functions") \
  X(RESULTLESS_CONTROL, "resultless-control", "branches and loops with no results")
// clang-format on

typedef enum Feature {
#define X(id, name, summary) FEATURE_##id,
  FEATURE_TABLE(X)
#undef X
      FEATURE_COUNT
} Feature;

// A zeroed profile allows everything.
typedef struct Profile {
  bool op_off[OP_KIND_COUNT];
  bool feature_off[FEATURE_COUNT];
  ElemSet elems_off;
  Hazards avoided; // by construction, in programs and inputs
  // Refuses an op on scalars, tensors or buffers of one element type. May be NULL.
  bool (*refuses)(OpKind kind, TypeKind on, Elem elem);
} Profile;

// Switches off a comma-separated list of features, ops and element types.
bool profile_switch_off(Profile *profile, const char *names, Diag *diag);

#endif
