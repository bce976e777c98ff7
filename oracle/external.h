// What a call of an external function gives: a fixed function of its name and arguments. It is
// simple, so that a solver, or a program for another compiler, can compute it too.
#ifndef ORACLE_EXTERNAL_H
#define ORACLE_EXTERNAL_H

#include "src/ir/scalar.h"

#define EXTERNAL_FACTOR 0x9e3779b97f4a7c15ULL

uint64_t external_digest_start(const char *name);
// For each element of the arguments that count: (digest + cell) * EXTERNAL_FACTOR. A NaN counts as
// 0, and so does a zero of either sign.
uint64_t external_digest_add(uint64_t digest, Elem elem, uint64_t cell);
// The n-th element that the call gives, counting through the buffers that it writes and then its
// results: the signed top byte of (digest + n) * EXTERNAL_FACTOR, divided by 16 for a float.
uint64_t external_cell(uint64_t digest, Elem elem, uint64_t n);

#endif
