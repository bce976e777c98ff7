// The text of scalars and arrays, with their marks. For src/ir alone.
#ifndef IR_ARRAY_TEXT_H
#define IR_ARRAY_TEXT_H

#include "src/ir/datum_text.h"

// What stands in braces before an array, if anything need: the shape that its brackets cannot show,
// and, `with_geometry`, its offset and strides.
void array_print_header(Text *out, const Datum *array, bool with_geometry);

// A scalar, or a fresh row-major array, of the type. Only an expectation may have marks, and only
// an input's buffer an offset and strides: those are set in the result, whose cells still lie in
// row-major order, and `has_geometry` is told.
Datum *array_parse(Scanner *s, Arena *arena, const Type *type, bool is_input, bool *has_geometry);

#endif
