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
// For annotators: any value of the module, under the name that the listing gives it.
void printer_add_value(Printer *printer, ValueId value);

// The op's own line, without its regions, with the names that module_print gives.
void op_print(Text *out, const Module *m, OpId op);
void value_print(Text *out, const Module *m, ValueId value);

// The `name=value` attributes of an op, each after a space. `rank` is that of its first operand.
void attrs_print(Text *out, OpKind kind, const Attrs *attrs, uint32_t rank);
// Reads what attrs_print writes.
void attrs_parse(Scanner *s, OpKind kind, Attrs *attrs);

#endif
