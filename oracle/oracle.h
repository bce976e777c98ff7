// The reference interpreter: what a program means.
#ifndef ORACLE_ORACLE_H
#define ORACLE_ORACLE_H

#include "src/ir/datum.h"
#include "src/ir/ir.h"
#include "src/ir/liberty.h"

// A run that passes one of these ends with END_TOO_DEEP or END_OUT_OF_MEMORY. A tail call adds no
// depth unless there is an observer. Only the memory of scalars, arrays and tuples is
// reclaimed during a run; see collect.c.
enum { ORACLE_MAX_DEPTH = 2000000, ORACLE_MAX_BYTES = 1 << 30 };

typedef enum Access { ACCESS_READ, ACCESS_WRITE } Access;

// Lets a caller follow a run. Any hook may be NULL. An object's identity is a buffer's `storage`,
// or the Datum of a list or ref.
typedef struct Observer {
  void *context;
  // Before each op, terminators included.
  void (*step)(void *context, OpId op);
  // A result or parameter whose type holds something mutable has just got its value.
  void (*define)(void *context, ValueId value, const Datum *datum);
  void (*access)(void *context, OpId op, Access access, const void *identity);
  // A print, a draw or a trap.
  void (*effect)(void *context, OpId op);
  // A call or apply starts the body of a function or closure; `call` is 0 for @main.
  void (*enter)(void *context, OpId call, RegionId body);
  void (*leave)(void *context);
} Observer;

typedef struct OracleOptions {
  uint64_t fuel;            // about one unit for each op and each array element that it touches
  Hazards watched;          // others may go unnoted, which is faster
  const Observer *observer; // may be NULL
  Hazards poisoned;         // of HAZARDS_POISONABLE: these give poison, and are not noted
  // If there are any, each float gets a bound, and rounding is no hazard. The program's fast-math
  // flags add their own.
  Liberties liberties;
  // A run may go past `fuel`, up to this, while its loops show that it will end within that.
  uint64_t most_fuel;
} OracleOptions;

typedef struct Oracle Oracle;

// Prepares a verified program for many runs. The module must not change while they last.
Oracle *oracle_new(Arena *arena, const Module *m);
// Runs @main. The outcome lives in the oracle's arena, and outlasts changes to the module. It may
// share the input's scalars and tensors. The caller may release what a run added to the arena.
void oracle_run(Oracle *oracle, const Input *input, const OracleOptions *options, Outcome *outcome);

#endif
