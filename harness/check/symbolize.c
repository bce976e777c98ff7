#include "harness/check/symbolize.h"

#include <elfutils/libdwfl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Uses only what is in each binary itself: the standard search may go to the network.
static int no_separate_debuginfo(Dwfl_Module *module, void **data, const char *name,
                                 Dwarf_Addr base, const char *file, const char *link, GElf_Word crc,
                                 char **found) {
  (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)crc, (void)found;
  return -1;
}

Symbolizer *symbolizer_new(void) {
  static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                           .find_debuginfo = no_separate_debuginfo};
  Dwfl *dwfl = dwfl_begin(&callbacks);
  if (dwfl && dwfl_linux_proc_report(dwfl, getpid()) == 0 && dwfl_report_end(dwfl, NULL, NULL) == 0)
    return (Symbolizer *)dwfl;
  dwfl_end(dwfl);
  return NULL;
}

void symbolizer_free(Symbolizer *symbolizer) {
  dwfl_end((Dwfl *)symbolizer);
}

Symbol symbolize(Symbolizer *symbolizer, uintptr_t address) {
  Symbol symbol = {"?", "?", true};
  Dwfl_Module *module = symbolizer ? dwfl_addrmodule((Dwfl *)symbolizer, address) : NULL;
  if (!module)
    return symbol;
  const char *binary = basename(dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
  static const char *const system_libraries[] = {"libc.", "libm.", "libasan.", "libubsan.",
                                                 "libgcc_s."};
  symbol.in_system_library = false;
  for (size_t i = 0; i < COUNT_OF(system_libraries); i++)
    symbol.in_system_library |=
        strncmp(binary, system_libraries[i], strlen(system_libraries[i])) == 0;
  // Compilers add suffixes such as .isra.0 to their own versions of a function.
  const char *function = dwfl_module_addrname(module, address);
  if (function)
    snprintf(symbol.function, sizeof symbol.function, "%.*s", (int)strcspn(function, ".@"),
             function);
  int line_number = 0;
  Dwfl_Line *line = dwfl_module_getsrc(module, address);
  const char *file = line ? dwfl_lineinfo(line, NULL, &line_number, NULL, NULL, NULL) : NULL;
  if (file)
    snprintf(symbol.place, sizeof symbol.place, "%s:%d", file, line_number);
  else
    snprintf(symbol.place, sizeof symbol.place, "%s", binary);
  return symbol;
}
