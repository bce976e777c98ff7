// The printer. It also prints invalid programs.
#ifndef IR_PRINT_H
#define IR_PRINT_H

#include "src/ir/ir.h"

typedef struct Printer Printer;

// Adds a comment to the line of an op, or of a function's header if `op` is 0. It is called at the
// end of the line, and writes its own "  // ".
typedef void Annotator(void *context, Printer *printer, Text *out, FuncId func, OpId op);

// `annotate` may be NULL. Works in the arena of `out`.
void module_print_annotated(Text *out, const Module *m, Annotator *annotate, void *context);
static inline void module_print(Text *out, const Module *m) {
  module_print_annotated(out, m, NULL, NULL);
}
const char *module_string(Arena *arena, const Module *m);
// For annotators: any value of the module, under the name that the listing gives it.
void printer_add_value(Printer *printer, ValueId value);

// Makes each value keep the number that it is printed with now, so that listings from before and
// after an edit can be compared.
void module_pin_names(Module *m);

// The op's own line, without its regions, with the names that module_print gives.
void op_print(Text *out, const Module *m, OpId op);
void value_print(Text *out, const Module *m, ValueId value);

// "type Name = A | B(i64)" lines for the sum types.
void sum_types_print(Text *out, const TypeTable *types);
// Defines the types of all the `type` lines from here to the end of the text, since they may
// mention each other in any order. The scanner stays where it is; the caller skips those lines.
void sum_types_parse(Scanner *s, TypeTable *types);

// The `name=value` attributes of an op, each after a space. `rank` is that of its first operand.
void attrs_print(Text *out, OpKind kind, const Attrs *attrs, uint32_t rank);
// The names of the attributes that an op takes, each after a space, for the reference page.
void attrs_print_names(Text *out, OpKind kind);
// Reads what attrs_print writes. Returns the length of its lists of axes, or 0 if it has none.
uint32_t attrs_parse(Scanner *s, Arena *arena, OpKind kind, Attrs *attrs);

#endif
