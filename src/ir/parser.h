// What the parts of the parser share. For src/ir alone.
#ifndef IR_PARSER_H
#define IR_PARSER_H

#include "src/ir/edit.h"

// A name that values have had, and the one that it stands for at this point of the text.
typedef struct Binding {
  Word word;
  ValueId value;
  uint32_t name; // index into Module.names; 0 for a number, which the printer makes anew
} Binding;

// Text that can be checked only when all types are known.
typedef struct ArmLabel {
  OpId match;
  uint32_t index;
  Word constructor;
} ArmLabel;

typedef struct AxisList {
  OpId op;
  uint32_t length;
} AxisList;

typedef struct Parser {
  Scanner s;
  Module *m;
  Arena *scratch;
  Map binding_by_word; // these two hold an index plus 1
  IdVec binding_by_number;
  VEC(Binding) bindings;
  IdVec in_scope;     // bindings
  IdVec result_names; // bindings, for the ops being read
  VEC(ArmLabel) arm_labels;
  VEC(AxisList) axis_lists;
  IdVec operands;      // of the op being read
  IdVec untyped_funcs; // those whose result types were left out
  bool has_untyped_ops;
} Parser;

// Reads a function from its parameter list on.
void parse_func(Parser *p, FuncId func);
// Fills in the types that were left out. Those that it cannot find are an error.
void infer_types(Parser *p);

static inline const char *parser_place(const Parser *p, uint32_t position) {
  return p->s.source->chars + position;
}

#endif
