// Functions that libraries for models have as one op, and our IR spells out. The generator and the
// readers write them in this one way, and a target that has the function finds it again.
#ifndef GEN_MODELS_LIBRARY_H
#define GEN_MODELS_LIBRARY_H

#include "harness/gen/models/pattern.h"

// Where one pattern holds another, it comes first. j is at most k.
// clang-format off
#define LIBRARY_TABLE(X) \
  X(LEAKY_RELU, FLOAT, "(select (gt x 0) x (mul x k))") \
  X(ELU, FLOAT, "(select (gt x 0) x (mul (expm1 x) k))") \
  X(HARD_SWISH, FLOAT, "(div (mul x (min (max (add x 3) 0) 6)) 6)") \
  X(HARD_SIGMOID, FLOAT, "(div (min (max (add x 3) 0) 6) 6)") \
  X(MISH, FLOAT, "(mul x (tanh (softplus x)))") \
  X(HARD_TANH, FLOAT, "(min (max x j) k)") \
  X(CLAMP, NUMBER, "(max (min x k) j)") \
  X(RECIPROCAL, FLOAT, "(div 1 x)") \
  X(POWER_OF_NUMBER, FLOAT, "(pow k x)") \
  X(SIGN, NUMBER, "(select (gt x 0) 1 (select (lt x 0) -1 0))") \
  X(IS_NAN, FLOAT, "(ne x x)") \
  X(IS_INFINITE, FLOAT, "(eq (abs x) inf)") \
  X(ADD_PRODUCT, FLOAT, "(add x (mul (mul y z) k))") \
  X(ADD_SCALED, NUMBER, "(add x (mul k y))") \
  X(SUB_SCALED, NUMBER, "(sub x (mul k y))") \
  X(FLOOR_QUOTIENT, INT, "(div (sub x (rem (add (rem x k) k) k)) k)") \
  X(FLOOR_REMAINDER, INT, "(rem (add (rem x k) k) k)")
// clang-format on

typedef enum LibraryId {
#define X(id, elems, pattern) LIBRARY_##id,
  LIBRARY_TABLE(X)
#undef X
      LIBRARY_COUNT
} LibraryId;

typedef struct LibraryFunction {
  ElemSet elems; // of x
  const char *pattern;
} LibraryFunction;

extern const LibraryFunction library_functions[LIBRARY_COUNT];

// The first function that gives the value; LIBRARY_COUNT if there is none.
LibraryId library_find(const Module *m, ValueId value, PatternMatch *match);

// The layouts of a `copy`, for which a target may have as many spellings.
enum { MODEL_LAYOUT_COUNT = 5 };

// The ways to take an axis apart that are a `gather` with constant indices.
typedef enum ResamplingKind {
  RESAMPLE_NEAREST,    // by a factor of `amount` quarters
  RESAMPLE_INTERLEAVE, // each element several times
  RESAMPLE_TILE,       // the whole axis several times
  RESAMPLE_ROLL,       // by `amount` places
  RESAMPLE_REPLICATE,  // padding, of which `amount` places come first
  RESAMPLE_REFLECT,    // the same
  RESAMPLE_STRIDE,     // one of each `amount` elements
  RESAMPLE_KIND_COUNT
} ResamplingKind;

enum { MOST_QUARTERS = 12 };

typedef struct Resampling {
  ResamplingKind kind;
  const Type *type;              // of the operand, whose sizes are static
  uint32_t axis, length, amount; // the length is that of the result
} Resampling;

// Whether libraries have that function, for this type and these sizes.
bool resampling_is_possible(const Resampling *r);
// The index of the element that comes to this place.
uint32_t resampling_source(const Resampling *r, uint32_t place);
// Tells whether the `gather` is one of them.
bool resampling_find(const Module *m, const Op *gather, Resampling *found);

#endif
