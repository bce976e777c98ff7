// Puts a file of the source tree into the program, as a string. The compiler's list of dependencies
// misses it, so a .mk file must name it.
#ifndef SUPPORT_EMBED_H
#define SUPPORT_EMBED_H

#define EMBED(name, path)                                                                          \
  __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");          \
  extern const char(name)[] __attribute__((visibility("hidden")))

#endif
