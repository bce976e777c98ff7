// The programs that the generator makes for MLIR, and what MLIR leaves undefined in them.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/export/export.h"

static bool refuses(OpKind kind, TypeKind on, Elem elem) {
  switch (kind) {
  // The text does not tell `i1` from `bool`, and only a value can be converted behind it.
  case OP_CONST:
    return on == TYPE_BUFFER && elem == ELEM_I1;
  case OP_PRINT:
    return on != TYPE_SCALAR || elem == ELEM_I1;
  // The bufferizer declines a tensor for a function that it cannot see.
  case OP_EXTERN:
    return on == TYPE_TENSOR || elem == ELEM_I1;
  case OP_REF_NEW:
    return on != TYPE_SCALAR;
  case OP_FREEZE:
    return elem_is_float(elem) && elem_bits(elem) == 8;
  default:
    return false;
  }
}

void mlir_set_profile(Profile *profile) {
  static const OpKind missing_ops[] = {OP_CONCAT_LIST, OP_TUPLE,    OP_PROJECT,    OP_LIST,
                                       OP_LIST_APPEND, OP_LIST_GET, OP_LIST_SET,   OP_LIST_LEN,
                                       OP_CONSTRUCT,   OP_MATCH,    OP_FUNC_REF,   OP_CLOSURE,
                                       OP_APPLY,       OP_RAND,     OP_ALL_REDUCE, OP_ASSUME};
  static const Feature missing_features[] = {FEATURE_ALIASED_INPUTS,     FEATURE_STRIDED_INPUTS,
                                             FEATURE_COMPOUND_SIGNATURE, FEATURE_BUFFER_RESULTS,
                                             FEATURE_NESTED_DATA,        FEATURE_EARLY_TRAPS,
                                             FEATURE_REVERSED_VIEWS};
  profile_widen(profile);
  for (size_t i = 0; i < COUNT_OF(missing_ops); i++)
    profile->op_off[missing_ops[i]] = true;
  for (size_t i = 0; i < COUNT_OF(missing_features); i++)
    profile->feature_off[missing_features[i]] = true;
  profile->flags_off = FLAG_PURE | FLAG_EXACT | FLAG_DISJOINT | FLAG_NNEG;
  profile->refuses = refuses;
  profile->spellings = SPELL_VECTORS | SPELL_VARIANTS;
  profile->avoided = HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW | HAZARD_OVERSIZE_SHIFT |
                     HAZARD_SATURATED_CONVERT | HAZARD_CLAMPED_OFFSET | HAZARD_OVERLAPPING_WRITE |
                     HAZARD_COPYING_RESHAPE | HAZARD_BAD_STEP | HAZARD_LOOP_OVERFLOW | HAZARD_TRAP |
                     HAZARD_LIBRARY_MATH;
  // arith says that an oversize shift gives poison. It gives a conversion out of range no value,
  // and lowers it to LLVM's, which is poison.
  profile->poisoned = HAZARD_OVERSIZE_SHIFT | HAZARD_SATURATED_CONVERT;
  // arith rounds each op by itself unless a flag says otherwise, and math states no accuracy.
  profile->liberties = LIBERTY_LIBRARY;
}

// A dialect that needs a lowering of its own goes to the passes that know it, and at times to the
// canonicalizer, unless a later pass would only decline what is left of it.
static void choose_spellings(const Mlir *mlir, const char *passes, Profile *profile) {
  bool lowers = strstr(passes, "bufferize") || strstr(passes, "-to-llvm");
  uint32_t wanted = strstr(passes, "tosa-") ? SPELL_TOSA : 0;
  wanted |= strstr(passes, "convert-elementwise-to-linalg") ? SPELL_TENSOR_ARITH : 0;
  wanted |= strstr(passes, "convert-complex-to-standard") ? SPELL_COMPLEX : 0;
  wanted |= strstr(passes, "pack") && strstr(passes, MLIR_SCRIPT_PASS) && !lowers ? SPELL_PACKS : 0;
  if (!strstr(passes, "=vectorize") &&
      (strstr(passes, "=vector_") || (strstr(passes, "lower-vector-") && !lowers)))
    wanted |= SPELL_VECTORS;
  // This pass leaves a function alone if any op of linalg stands in its body.
  if (strstr(passes, "affine-loop-fusion") && !strstr(passes, "convert-linalg-to-") && !wanted) {
    profile->feature_off[FEATURE_TENSORS] = profile->feature_off[FEATURE_BUFFER_MATH] = true;
    profile->feature_off[FEATURE_DYNAMIC_SHAPES] = profile->op_off[OP_INPLACE] = true;
    wanted = SPELL_AFFINE_FILLS;
  }
  if (strstr(passes, "canonicalize") && !lowers)
    profile->spellings |= SPELL_TOSA | SPELL_TENSOR_ARITH | SPELL_PACKS | SPELL_COMPLEX;
  // TOSA's ops have other operands and attributes in each release.
  uint32_t known =
      !mlir->major || mlir->major == 19 || mlir->major == 21 ? UINT32_MAX : ~(uint32_t)SPELL_TOSA;
  profile->spellings &= known;
  profile->wanted_spellings = wanted & known;
  profile->feature_favoured[FEATURE_SPELLINGS] |= profile->wanted_spellings != 0;
  profile->favours_arrays |= wanted & (SPELL_TOSA | SPELL_VECTORS | SPELL_PACKS);
  // Once such a program with a very long axis is lowered, the oracle takes seconds for it.
  profile->feature_off[FEATURE_OUTSIZE] |=
      profile->favours_arrays && !profile->feature_favoured[FEATURE_OUTSIZE];
}

void mlir_restrict_profile(const Target *target, const char *passes, Profile *profile) {
  const Mlir *mlir = target->state;
  if (mlir_bufferizer_declines_recursion(mlir) && strstr(passes, "bufferize-function-boundaries"))
    profile->feature_off[FEATURE_RECURSION] = true;
  profile->feature_off[FEATURE_MUTABLE_RETURNS] |= mlir_deallocates(passes);
  profile->feature_off[FEATURE_FRESH_CARRIES] |=
      strstr(passes, "one-shot-bufferize") && !strstr(passes, "allow-return-allocs-from-loops");
  // These come before deallocation, which takes no loops of blocks either.
  profile->op_off[OP_FREE] |= mlir_deallocates(passes) || strstr(passes, "buffer-hoisting") ||
                              strstr(passes, "buffer-loop-hoisting") ||
                              strstr(passes, "promote-buffers");
  profile->op_off[OP_BLOCKS] |= mlir_deallocates(passes);
  profile->op_off[OP_ERFC] |= mlir->major < 21;
  // LLVM has no floats of 8 bits.
  if (strstr(passes, "-to-llvm"))
    profile->elems_off |= ELEM_SET(ELEM_F8E4M3FN) | ELEM_SET(ELEM_F8E5M2);
  // The test of whether a factor divides a loop takes no empty one.
  profile->feature_off[FEATURE_EMPTY_AXES] |= strstr(passes, "=split_reduction") != NULL;
  // An external function would get a body that calls another.
  if (strstr(passes, "llvm-request-c-wrappers"))
    profile->op_off[OP_PRINT] = profile->op_off[OP_EXTERN] = true;
  // The C library has none of these.
  static const OpKind not_in_libm[] = {OP_POPCOUNT, OP_CLZ, OP_CTZ, OP_COPYSIGN, OP_ABS};
  for (size_t i = 0; i < COUNT_OF(not_in_libm) && strstr(passes, "math-to-libm"); i++)
    profile->op_off[not_in_libm[i]] = true;
  choose_spellings(mlir, passes, profile);
  mlir_favour_idioms(passes, profile);
}
