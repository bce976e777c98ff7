#include "harness/check/symbolize.h"

#include <dlfcn.h>
#include <elfutils/libdwfl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Uses only what is in each binary itself: the standard search may go to the network.
static int no_separate_debuginfo(Dwfl_Module *module, void **data, const char *name,
                                 Dwarf_Addr base, const char *file, const char *link, GElf_Word crc,
                                 char **found) {
  (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)crc, (void)found;
  return -1;
}

// libdw is loaded at the first crash: with the four libraries that it needs, it would take a third
// of every command's start-up.
// clang-format off
#define LIBDW_FUNCTIONS(X) \
  X(begin) X(end) X(linux_proc_find_elf) X(linux_proc_report) X(report_end) X(addrmodule) \
  X(module_info) X(module_addrname) X(module_getsrc) X(lineinfo)
// clang-format on

struct Symbolizer {
  Dwfl *dwfl;
  Dwfl_Callbacks callbacks;
#define X(name) __typeof__(dwfl_##name) *name; // NOLINT(bugprone-macro-parentheses)
  LIBDW_FUNCTIONS(X)
#undef X
};

Symbolizer *symbolizer_new(void) {
  void *library = dlopen("libdw.so.1", RTLD_LAZY);
  Symbolizer *dw = library ? calloc(1, sizeof *dw) : NULL;
  if (!dw)
    return NULL;
#define X(name) dw->name = dlsym(library, "dwfl_" #name);
  LIBDW_FUNCTIONS(X)
#undef X
  dw->callbacks = (Dwfl_Callbacks){.find_elf = dw->linux_proc_find_elf,
                                   .find_debuginfo = no_separate_debuginfo};
  dw->dwfl = dw->begin(&dw->callbacks);
  if (dw->dwfl && dw->linux_proc_report(dw->dwfl, getpid()) == 0 &&
      dw->report_end(dw->dwfl, NULL, NULL) == 0)
    return dw;
  symbolizer_free(dw);
  return NULL;
}

void symbolizer_free(Symbolizer *symbolizer) {
  if (symbolizer)
    symbolizer->end(symbolizer->dwfl);
  free(symbolizer);
}

Symbol symbolize(Symbolizer *symbolizer, uintptr_t address) {
  Symbol symbol = {"?", "?", true};
  Dwfl_Module *module = symbolizer ? symbolizer->addrmodule(symbolizer->dwfl, address) : NULL;
  if (!module)
    return symbol;
  const char *binary =
      basename(symbolizer->module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
  static const char *const system_libraries[] = {"libc.", "libm.", "libasan.", "libubsan.",
                                                 "libgcc_s."};
  symbol.in_system_library = false;
  for (size_t i = 0; i < COUNT_OF(system_libraries); i++)
    symbol.in_system_library |=
        strncmp(binary, system_libraries[i], strlen(system_libraries[i])) == 0;
  // Compilers add suffixes such as .isra.0 to their own versions of a function.
  const char *function = symbolizer->module_addrname(module, address);
  if (function)
    snprintf(symbol.function, sizeof symbol.function, "%.*s", (int)strcspn(function, ".@"),
             function);
  int line_number = 0;
  Dwfl_Line *line = symbolizer->module_getsrc(module, address);
  const char *file = line ? symbolizer->lineinfo(line, NULL, &line_number, NULL, NULL, NULL) : NULL;
  if (file)
    snprintf(symbol.place, sizeof symbol.place, "%s:%d", file, line_number);
  else
    snprintf(symbol.place, sizeof symbol.place, "%s", binary);
  return symbol;
}
