// Finding programs, and the files that are installed with passfuzz.
#ifndef PROCESS_LOCATE_H
#define PROCESS_LOCATE_H

#include "src/support/arena.h"

// The executable file that a shell would run: `name` itself if it has a slash, else the first on
// PATH. NULL if there is none.
const char *locate_program(Arena *arena, const char *name);
// The folder that holds a file, with symbolic links resolved. NULL if there is no such file.
const char *locate_folder_of(Arena *arena, const char *path);
// The file of this name beside the running executable, or else in ../lib/passfuzz/ from there. NULL
// if there is none.
const char *locate_own_file(Arena *arena, const char *name);

#endif
