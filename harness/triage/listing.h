// The ops of a printed program, and which of them feed and hold which. Our IR and MLIR both print
// one op on a line, indent regions, and start the names of values with `%`. So this works on text,
// and needs no reader for a user's dialect.
#ifndef TRIAGE_LISTING_H
#define TRIAGE_LISTING_H

#include "src/support/scan.h"
#include "src/support/vec.h"

#define NO_LINE UINT32_MAX

typedef struct Operand {
  uint32_t line;                        // that defines it
  bool is_parameter, is_first, is_last; // among those of a region of that line's op
  uint64_t identity;
} Operand;

typedef struct Line {
  const char *op;
  Word rest;     // the text behind the op's name
  uint64_t hash; // of what it computes; the names and the order of values do not count
  uint32_t parent, depth, result_count;
  bool has_region;
  VEC(Operand) operands;
} Line;

typedef VEC(Line) Listing;

Listing listing_read(Arena *arena, const char *text);
// A function or a module.
bool line_is_function(const Line *line);
bool line_is_constant(const Line *line);

#endif
