// The interface for passes that are loaded with `passfuzz --plugin LIB.so`. It serves C and C++.
//
//   static bool run(PfPass *p) { ... }
//   static const char *const rewrites[] = {"my-rewrite", NULL};
//   PASSFUZZ_PLUGIN({"my-pass", "what it does", run, rewrites, NULL, false})
//
//   cc -shared -fPIC $(pkg-config --cflags passfuzz) my_pass.c -o my_pass.so
//
// Ops, values, regions, functions and types are small numbers, which last for one run of a pass; 0
// means none. Every function checks its arguments. On a misuse it does not return: the run ends as
// by longjmp, and becomes a finding that names the function and the cause.
#ifndef PASSFUZZ_H
#define PASSFUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// It changes whenever a plugin would have to be compiled again.
#define PASSFUZZ_API_VERSION 1

typedef struct PfPass PfPass; // one run of a pass on one program
typedef uint32_t PfOp, PfValue, PfRegion, PfFunc, PfType;

// ---- Declaring passes ----

// A whole number, given as `my-pass{name=3}`. Campaigns draw it from `least` to `most`.
typedef struct PfOption {
  const char *name, *summary;
  int64_t initial, least, most;
} PfOption;

typedef struct PfPassInfo {
  const char *name, *summary;
  bool (*run)(PfPass *p);      // tells whether it changed the program; the answer is checked
  const char *const *rewrites; // their names, ending with NULL; may be NULL
  const PfOption *options;     // ending with one whose name is NULL; may be NULL
  // It may reassociate floats, so where it changes a program, inputs that round are not judged.
  bool reassociates;
} PfPassInfo;

typedef struct PfPlugin {
  uint32_t api_version; // the first field in every version
  uint32_t pass_count;
  const PfPassInfo *passes;
} PfPlugin;

// Use this once, at file scope, with a PfPassInfo in braces for each pass.
#define PASSFUZZ_PLUGIN(...)                                                                       \
  static const PfPassInfo passfuzz_passes[] = {__VA_ARGS__};                                       \
  const PfPlugin passfuzz_plugin = {                                                               \
      PASSFUZZ_API_VERSION, sizeof passfuzz_passes / sizeof passfuzz_passes[0], passfuzz_passes};
__attribute__((visibility("default"))) extern const PfPlugin passfuzz_plugin;

// Ask before each rewrite, and leave the program alone if the answer is no. That is how a failure
// is traced to one rewrite. `op` is what the rewrite is about, or 0.
bool pf_rewrite(PfPass *p, const char *rewrite, PfOp op);
int64_t pf_option(PfPass *p, const char *name);
// Zeroed memory, which is freed when the run ends.
void *pf_allocate(PfPass *p, size_t size);
// The program as text, for debugging.
const char *pf_program_text(PfPass *p);

// ---- Reading the program ----

// Calls `visit` for each op that the program had at the start and still has, in the order of the
// text, except in opaque functions. Tells whether any call returned true.
bool pf_walk(PfPass *p, bool (*visit)(PfPass *p, PfOp op, void *context), void *context);

PfFunc pf_next_func(PfPass *p, PfFunc func); // the first after 0
const char *pf_func_name(PfPass *p, PfFunc func);
PfRegion pf_func_body(PfPass *p, PfFunc func); // 0 if it is opaque

PfOp pf_first_op(PfPass *p, PfRegion region);
PfOp pf_last_op(PfPass *p, PfRegion region);      // its yield or return
PfOp pf_region_owner(PfPass *p, PfRegion region); // 0 for a function's body
uint32_t pf_param_count(PfPass *p, PfRegion region);
PfValue pf_param(PfPass *p, PfRegion region, uint32_t index);

// An erased op can still be read. Its neighbours are those that it had.
PfOp pf_next_op(PfPass *p, PfOp op);
PfOp pf_previous_op(PfPass *p, PfOp op);
PfRegion pf_parent_region(PfPass *p, PfOp op); // 0 once it is erased
// Ops go by their names in the text, such as "add".
const char *pf_op_name(PfPass *p, PfOp op);
bool pf_op_is(PfPass *p, PfOp op, const char *name); // false for the op 0
uint32_t pf_operand_count(PfPass *p, PfOp op);
PfValue pf_operand(PfPass *p, PfOp op, uint32_t index);
uint32_t pf_result_count(PfPass *p, PfOp op);
PfValue pf_result(PfPass *p, PfOp op, uint32_t index);
uint32_t pf_region_count(PfPass *p, PfOp op);
PfRegion pf_region(PfPass *p, PfOp op, uint32_t index);

// Fields that an op does not use are zero.
typedef struct PfAttrs {
  uint64_t number;     // its axis, index, layout, code, channel, constructor or function
  uint8_t per_axis[4]; // its perm or steps
  const char *combine; // the name of an op
} PfAttrs;

PfAttrs pf_attrs(PfPass *p, PfOp op);

PfOp pf_defining_op(PfPass *p, PfValue value); // 0 for a parameter
uint32_t pf_use_count(PfPass *p, PfValue value);
// The op of each use as they are now, ending with 0.
const PfOp *pf_users(PfPass *p, PfValue value);
// Whether the value is a constant of bools or integers, or of floats, with all its elements alike.
bool pf_as_int(PfPass *p, PfValue value, int64_t *number);
bool pf_as_float(PfPass *p, PfValue value, double *number);
// The elements of a constant in row-major order, or NULL for any other value. Integers are
// sign-extended, and floats are their IEEE bits.
const uint64_t *pf_const_cells(PfPass *p, PfValue value);

// ---- Types: equal types are equal numbers ----

enum { PF_BOOL = 1, PF_I8, PF_I32, PF_I64, PF_BF16, PF_F32, PF_F64 };

typedef enum PfTypeKind {
  PF_SCALAR,
  PF_TENSOR,
  PF_BUFFER,
  PF_TUPLE,
  PF_LIST,
  PF_REF,
  PF_FUNCTION,
  PF_SUM,
} PfTypeKind;

typedef struct PfTypeInfo {
  PfTypeKind kind;
  PfType elem; // of a scalar, tensor or buffer; else 0
  bool is_float;
  uint32_t rank, dims[4];
  // A tuple's items; the item of a list or ref; a function's parameters, then its results.
  const PfType *members;
  uint32_t member_count, param_count;
} PfTypeInfo;

PfType pf_type_of(PfPass *p, PfValue value);
PfTypeInfo pf_type_info(PfPass *p, PfType type);
// The type with this description, which is not that of a sum.
PfType pf_make_type(PfPass *p, const PfTypeInfo *info);

// ---- Changing the program ----
// It may be invalid between calls. It is verified when the run ends, and @main must keep its type.

// A new op, which stands before the op `before`. If `type` is 0, its result is inferred; a call or
// an op with regions then has none, until pf_add_result. `attrs` may be NULL.
PfOp pf_build(PfPass *p, PfOp before, const char *name, PfType type, const PfValue *operands,
              uint32_t operand_count, const PfAttrs *attrs);
PfValue pf_build_unary(PfPass *p, PfOp before, const char *name, PfValue x);
PfValue pf_build_binary(PfPass *p, PfOp before, const char *name, PfValue x, PfValue y);
// A scalar constant, or a tensor filled with one number or with the given cells.
PfValue pf_build_int(PfPass *p, PfOp before, PfType type, int64_t number);
PfValue pf_build_float(PfPass *p, PfOp before, PfType type, double number);
PfValue pf_build_cells(PfPass *p, PfOp before, PfType type, const uint64_t *cells);
// A copy of an op with its regions, placed outside it.
PfOp pf_clone(PfPass *p, PfOp op, PfOp before);

void pf_set_operand(PfPass *p, PfOp op, uint32_t index, PfValue value);
void pf_add_operand(PfPass *p, PfOp op, PfValue value);
PfValue pf_add_result(PfPass *p, PfOp op, PfType type);
PfRegion pf_add_region(PfPass *p, PfOp op); // it holds an empty yield
PfValue pf_add_param(PfPass *p, PfRegion region, PfType type);
// Its body holds an empty return. If the name is taken, it gets a suffix.
PfFunc pf_add_func(PfPass *p, const char *name, const PfType *results, uint32_t result_count);
void pf_remove_operand(PfPass *p, PfOp op, uint32_t index);
void pf_remove_result(PfPass *p, PfOp op, uint32_t index);
void pf_remove_param(PfPass *p, PfRegion region, uint32_t index);

void pf_replace_uses(PfPass *p, PfValue old_value, PfValue new_value);
// Gives the uses of the op's one result to the value, and erases the op.
void pf_replace(PfPass *p, PfOp op, PfValue value);
// Puts the ops of one of its regions in its place, with an argument for each parameter.
void pf_replace_by_region(PfPass *p, PfOp op, uint32_t index, const PfValue *arguments);
void pf_erase(PfPass *p, PfOp op);
void pf_erase_func(PfPass *p, PfFunc func);
// Moves it whether or not that is legal.
void pf_move_before(PfPass *p, PfOp op, PfOp before);

// ---- Analyses ----
// Ask while the program is valid. The answers follow its changes. An op answers for its regions and
// for the functions that it calls.

bool pf_may_alias(PfPass *p, PfValue a, PfValue b);
bool pf_writes_to(PfPass *p, PfOp op, PfValue value);
bool pf_has_writers(PfPass *p, PfValue value); // anywhere, of what it is or holds
// The program, or its caller, could tell the value from an equal copy.
bool pf_identity_matters(PfPass *p, PfValue value);
bool pf_is_pure(PfPass *p, PfOp op);         // so it may go if its results are unused
bool pf_may_speculate(PfPass *p, PfOp op);   // it may run where it did not before
bool pf_may_swap(PfPass *p, PfOp a, PfOp b); // as to their effects, not their operands
bool pf_is_live(PfPass *p, PfValue value, PfOp at);
// Legal moves within one region, to just before or after `point`. The ops on the way that depend on
// the op are carried along. The first is a dry run; the second changes nothing if it refuses.
bool pf_can_move(PfPass *p, PfOp op, PfOp point, bool after);
bool pf_try_move(PfPass *p, PfOp op, PfOp point, bool after);

#ifdef __cplusplus
}
#endif

#endif
