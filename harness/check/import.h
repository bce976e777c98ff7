// A user's file in a target's own language, as the functions that can be tested in it.
#ifndef CHECK_IMPORT_H
#define CHECK_IMPORT_H

#include "src/ir/case.h"

typedef struct ImportRequest {
  const char *path;
  // Gives one case, which calls all the public functions. What cannot be read is then an error.
  bool as_one_case;
  size_t from, to; // if `to` is not 0, only the tests of the file that start in these bytes
  // A function that is too large to run keeps its reason, and gets the case of a smaller copy. It
  // also gets an `unchanged`, as does one that is only slow to run.
  bool shrinks;
  const char *against; // a file that has another version of each function; may be NULL
} ImportRequest;

typedef struct ImportedFunction {
  const char *name;    // "" for a test in which none could be found
  uint32_t line, part; // those of one part go through the compiler together
  Case c;              // with no passes; its module is NULL if it cannot be judged
  Module *other;       // its counterpart in the file `against`, with the same signature
  Case unchanged;      // is only compiled, and judged if the passes leave the function as it is
  // Why it cannot be judged: in a few words that it shares with others, and in full.
  const char *reason, *detail;
  bool is_broken; // the fault is in the file
} ImportedFunction;

typedef struct ImportedFile {
  VEC(ImportedFunction) functions;
  VEC(const char *) pipelines; // that the file names, not yet checked
  bool has_commands;           // it says how it is to be tested, though perhaps with no pass
} ImportedFile;

#endif
