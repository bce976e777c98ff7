// Finding the cases that a path on the command line stands for.
#ifndef CLI_CASE_FILES_H
#define CLI_CASE_FILES_H

#include "harness/check/target.h"
#include "src/support/file.h"

// Adds a file itself, or, in order of their names, the files below a folder that end in .pir or are
// in the target's own language. Hidden files and folders are left out. With no target, it takes
// files of any name.
bool case_files_find(Arena *arena, const Target *target, const char *path, PathVec *paths,
                     Diag *diag);

#endif
