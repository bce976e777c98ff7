// The RUN lines of a test, as LLVM's test runner lit reads them. Nothing here runs a command.
#ifndef MLIR_LIT_H
#define MLIR_LIT_H

#include "src/support/diag.h"
#include "src/support/vec.h"

typedef VEC(const char *) Strings;

// One simple command of a shell line.
typedef struct ShellCommand {
  Strings words;              // without quotes and redirections
  const char *input, *output; // the files of `<` and `>`, or NULL
  bool is_piped;              // it reads the output of the command before it
} ShellCommand;

typedef VEC(ShellCommand) ShellCommands;

void shell_split(Arena *arena, const char *line, ShellCommands *commands);
// The commands of all the RUN lines, with the file's folder and what DEFINE and REDEFINE name put
// in. Other substitutions, such as %s, stay. Of a `%if`, the first branch is taken.
ShellCommands lit_commands(Arena *arena, const Source *file);

#endif
