// What the two halves of the stack form's parser share.
#ifndef LOWER_STACK_PARSER_H
#define LOWER_STACK_PARSER_H

#include "src/lower/stack_text.h"

// The labels of each routine are a space of their own, SPACE_LABELS + routine.
enum { SPACE_VARS, SPACE_FUNCTIONS, SPACE_CLOSURES, SPACE_LABELS };

typedef struct StackName {
  Word word;
  uint32_t space, id;
} StackName;

typedef VEC(const char *) StackPlaces;

typedef struct StackParser {
  Scanner s;
  Arena *scratch;
  StackProgram *p;
  // Has a value for each variable, with the same id and type, so the IR's typing rules apply.
  Module *m;
  RegionId values;
  Map names_by_hash;
  VEC(StackName) names;
  Map conventions; // by function type
  IdVec list;      // the variables being read
  // Where things stand in the text.
  StackPlaces var_places, block_places, instr_places, input_places;
  const char **exit_places;
} StackParser;

// Reads the sigil and a name that has been declared.
uint32_t stack_parse_name(StackParser *parser, char sigil, uint32_t space);
// Any number of variables, with commas between them.
VarList stack_parse_vars(StackParser *parser);
VarList stack_parse_parenthesized(StackParser *parser);
// Reads a variable that is the first formal of a convention, and gives that convention.
RoutineId stack_parse_convention(StackParser *parser);
bool stack_types_are(const StackProgram *p, VarList vars, const TypeId *types, uint32_t count);

// Reads a block's instructions and its exit, once all names are declared.
void stack_parse_block(StackParser *parser, BlockId id);

#endif
