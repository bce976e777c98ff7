// Drawing one input for any @main: small and corner numbers, and mutable arguments that overlap.
#ifndef GEN_INPUTS_DRAWER_H
#define GEN_INPUTS_DRAWER_H

#include "harness/gen/numbers.h"

typedef enum Style {
  STYLE_SMALL, // whole numbers from 0 to 7
  STYLE_MIXED,
  STYLE_EXTREME,
  // The tame styles, on which more and more programs are defined and well conditioned.
  STYLE_MODERATE, // floats up to 2 of either sign, integers up to 3
  STYLE_POSITIVE,
  STYLE_SLIGHT,   // floats up to a half, integers up to 1
  STYLE_FRACTION, // floats between 0 and 1, and integers 0
  STYLE_COUNT
} Style;

typedef struct Mutable {
  TypeId type;
  Datum *datum;
  uint32_t capacity; // the cells of a buffer's storage
} Mutable;

typedef struct Drawer {
  const Module *m;
  Rng *rng;
  const Profile *profile;
  const Bounds *bounds;
  Style style;
  uint32_t parts;
  uint64_t cells;    // of all the arrays so far
  uint32_t *heights; // by type, made on demand: the depth of its shallowest value
  Mutable mutables[8];
  uint32_t mutable_count;
} Drawer;

// False if a parameter has a type that no input can give.
bool drawer_start(Drawer *d, const Module *m, Rng *rng, const Profile *profile,
                  const Bounds *bounds);
// Inputs take turns at these.
Style drawer_usual_style(uint32_t n);
enum { USUAL_STYLE_COUNT = 4 };
// Whether the inputs so far have so many elements that no further one should be drawn.
bool drawer_is_spent(const Drawer *d);
// In the module's arena. `shapes` has one for each parameter, and may be NULL; a `?` that it does
// not settle is 2.
Input drawer_input(Drawer *d, Style style, const Shape *shapes);

#endif
