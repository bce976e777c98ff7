// The numbers that constants and inputs are drawn from.
#ifndef GEN_NUMBERS_H
#define GEN_NUMBERS_H

#include "harness/gen/range.h"
#include "src/ir/case.h"
#include "src/support/rng.h"

// An end of the type, a signed zero, a NaN or another corner.
uint64_t number_extreme(Rng *rng, Elem elem);
// One of the hints, of which there are some, as the bits of that type.
uint64_t number_hinted(Rng *rng, Elem elem, const uint64_t *hints, uint32_t count);
// Mostly small, so that values meet. Inside the tame range if the type is bounded.
uint64_t number_ordinary(Rng *rng, const Bounds *bounds, Elem elem);
// A float of the size that models hold, and not close to 0, where many functions are steep.
double number_moderate(Rng *rng, bool is_positive);
// The same number, its negation or a neighbour, in any type.
uint64_t number_near(Rng *rng, Elem elem, Elem source_elem, uint64_t source);

#endif
