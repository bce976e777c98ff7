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
  X(dwfl_begin) X(dwfl_end) X(dwfl_linux_proc_find_elf) X(dwfl_linux_proc_report) \
  X(dwfl_report_end) X(dwfl_addrmodule) X(dwfl_module_info) X(dwfl_module_addrname) \
  X(dwfl_module_nextcu) X(dwarf_haspc) X(dwarf_getsrc_die) X(dwarf_linesrc) X(dwarf_lineno)
// clang-format on

struct Symbolizer {
  Dwfl *dwfl;
  Dwfl_Callbacks callbacks;
#define X(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
  LIBDW_FUNCTIONS(X)
#undef X
};

Symbolizer *symbolizer_new(void) {
  void *library = dlopen("libdw.so.1", RTLD_LAZY);
  Symbolizer *dw = library ? calloc(1, sizeof *dw) : NULL;
  if (!dw)
    return NULL;
#define X(name) dw->name = dlsym(library, #name);
  LIBDW_FUNCTIONS(X)
#undef X
  dw->callbacks = (Dwfl_Callbacks){.find_elf = dw->dwfl_linux_proc_find_elf,
                                   .find_debuginfo = no_separate_debuginfo};
  dw->dwfl = dw->dwfl_begin(&dw->callbacks);
  if (dw->dwfl && dw->dwfl_linux_proc_report(dw->dwfl, getpid()) == 0 &&
      dw->dwfl_report_end(dw->dwfl, NULL, NULL) == 0)
    return dw;
  symbolizer_free(dw);
  return NULL;
}

void symbolizer_free(Symbolizer *symbolizer) {
  if (symbolizer)
    symbolizer->dwfl_end(symbolizer->dwfl);
  free(symbolizer);
}

// It goes through the units, since clang leaves out the index that dwfl_module_getsrc needs.
static const char *find_line(Symbolizer *dw, Dwfl_Module *module, uintptr_t address, int *number) {
  Dwarf_Addr bias;
  for (Dwarf_Die *unit = NULL; (unit = dw->dwfl_module_nextcu(module, unit, &bias));) {
    Dwarf_Line *line = dw->dwarf_haspc(unit, address - bias) > 0
                           ? dw->dwarf_getsrc_die(unit, address - bias)
                           : NULL;
    if (line && dw->dwarf_lineno(line, number) == 0)
      return dw->dwarf_linesrc(line, NULL, NULL);
  }
  return NULL;
}

Symbol symbolize(Symbolizer *symbolizer, uintptr_t address) {
  Symbol symbol = {"?", "?", true};
  Dwfl_Module *module = symbolizer ? symbolizer->dwfl_addrmodule(symbolizer->dwfl, address) : NULL;
  if (!module)
    return symbol;
  const char *binary =
      basename(symbolizer->dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
  static const char *const system_libraries[] = {"libc.", "libm.", "libasan.", "libubsan.",
                                                 "libgcc_s."};
  symbol.in_system_library = false;
  for (size_t i = 0; i < COUNT_OF(system_libraries); i++)
    symbol.in_system_library |=
        strncmp(binary, system_libraries[i], strlen(system_libraries[i])) == 0;
  // Compilers add suffixes such as .isra.0 to their own versions of a function.
  const char *function = symbolizer->dwfl_module_addrname(module, address);
  if (function)
    snprintf(symbol.function, sizeof symbol.function, "%.*s", (int)strcspn(function, ".@"),
             function);
  int line_number = 0;
  const char *file = find_line(symbolizer, module, address, &line_number);
  if (file)
    snprintf(symbol.place, sizeof symbol.place, "%s:%d", file, line_number);
  else
    snprintf(symbol.place, sizeof symbol.place, "%s", binary);
  return symbol;
}
