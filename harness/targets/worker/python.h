// Python text: literals, and the frame of the stand-alone scripts.
#ifndef WORKER_PYTHON_H
#define WORKER_PYTHON_H

#include "harness/check/check.h"
#include "harness/targets/worker/wire.h"

// True, -3 or 1.5; `inf` and `nan` are names, which the scripts import.
void python_cell(Text *out, Elem elem, uint64_t cell);
void python_cells(Text *out, Elem elem, const uint64_t *cells, uint32_t count);
// A scalar, or an array as nested lists.
void python_datum(Text *out, const Datum *leaf);
// b"text", whatever it holds.
void python_bytes(Text *out, const char *text);
// [2, 3]
void python_numbers(Text *out, const uint32_t *numbers, uint32_t count);
// NumPy's and PyTorch's name, such as "float32".
const char *python_dtype(Elem elem);

// The opening comment and the imports, the caller's included. `failure` may be NULL.
void python_script_head(Text *out, const Target *target, const Failure *failure,
                        const char *imports);

typedef struct ScriptInputs {
  // Prints the statements that set a0, a1... to the leaves of one input.
  void (*print)(Text *out, const DatumVec *leaves);
  uint32_t repeats;  // the first input runs this many more times
  bool are_mutable;  // the observation includes the arguments, and what shares storage
  bool with_numbers; // as in wire.h
  // Prints what must come before an input's statements, or leaves the input out. May be NULL.
  bool (*prepare)(void *context, Text *out, const Input *input);
  void *context;
} ScriptInputs;

// Prints `cases()`, which yields the arguments and the expected observation of each input that the
// target defines, and `run_cases()`. They need the script's own `versions()`, `compile_program()`
// and `observe(results, arguments, expected)`.
void python_script_tail(Text *out, Checker *checker, const Case *c, const ScriptInputs *inputs);

// Two lines of comment. They must not be among a script's first two, which may name an encoding.
void python_comment_on(Text *out, const Target *target, const Failure *failure);

#endif
