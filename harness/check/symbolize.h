// Names for the code addresses of this process, and so of its forked children.
#ifndef CHECK_SYMBOLIZE_H
#define CHECK_SYMBOLIZE_H

#include "src/support/base.h"

typedef struct Symbolizer Symbolizer;

typedef struct Symbol {
  char function[96]; // "?" if unknown
  char place[160];   // file:line, or else the name of the library
  bool in_system_library;
} Symbol;

// NULL if libdw or the process's maps cannot be read; symbolize then knows nothing.
Symbolizer *symbolizer_new(void);
void symbolizer_free(Symbolizer *symbolizer);
Symbol symbolize(Symbolizer *symbolizer, uintptr_t address);

#endif
