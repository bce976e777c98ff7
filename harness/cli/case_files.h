// Finding the cases that a path on the command line stands for.
#ifndef CLI_CASE_FILES_H
#define CLI_CASE_FILES_H

#include "harness/cli/cli.h"
#include "src/support/file.h"

// Adds a file itself, or, in order of their names, the files below a folder that end in .pir or are
// in the target's own language. Hidden files and folders are left out. With no target, it takes
// files of any name. It refuses a folder with no case, one with MLIR files unless --target is
// given, and a case that the command would overwrite.
bool case_files_find(Args *args, const Target *target, const char *path, PathVec *paths,
                     Diag *diag);
// The same for a default folder, which may be missing or empty.
bool case_files_find_if_any(Args *args, const Target *target, const char *path, PathVec *paths,
                            Diag *diag);

#endif
