// Reading and writing whole files.
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include "src/support/diag.h"
#include "src/support/vec.h"

#define MAX_FILE_BYTES ((size_t)256 << 20)

// Reads a UTF-8 text file, or standard input for "-". Drops a byte-order mark, and takes a
// carriage return on its own for the end of a line.
bool file_read(Arena *arena, const char *path, Source *source, Diag *diag);
// Writes a file, or standard output for "-". A regular file is replaced whole or not at all.
bool file_write(const char *path, const char *chars, size_t length, Diag *diag);
typedef VEC(const char *) PathVec;

// A new private folder under TMPDIR or /tmp, or NULL.
const char *file_make_temporary_folder(Arena *arena, Diag *diag);
// Writes all the bytes, through interruptions. Leaves errno set on failure.
bool fd_write_all(int fd, const void *bytes, size_t size);
// Reads exactly `size` bytes, through interruptions. False at the end of the file too.
bool fd_read_all(int fd, void *bytes, size_t size);

#endif
