// The IR: SSA with structured regions, and the ways to read it. edit.h and build.h change it.
//
// Ops, values, regions and functions are indices into their module; 0 means none. Ids are never
// reused, so an array of ir_op_limit() or ir_value_limit() items can hold a fact for each. The
// pointers that ir_op, ir_region, ir_func and ir_type give stay valid through all edits.
#ifndef IR_IR_H
#define IR_IR_H

#include "src/ir/ops.h"
#include "src/ir/type.h"

// Walks may recurse on regions, since the verifier refuses deeper nesting than this.
enum { MAX_NESTING = 2000 };

typedef uint32_t OpId, ValueId, RegionId, FuncId, UseId;

// The lists of `pad`, `conv` and `pool`, with an entry for each axis of the first operand. Start
// from window_default(), since the entries that an op does not use keep their defaults.
typedef struct Window {
  int32_t size[MAX_RANK], stride[MAX_RANK], dilation[MAX_RANK]; // at least 1, and 1 by default
  int32_t low[MAX_RANK], high[MAX_RANK];                        // 0 by default
} Window;

Window window_default(void);

// Fields that an op does not use are zero.
typedef struct Attrs {
  OpKind combine;
  Flags flags;
  union {                  // in the module's arena, and never changed
    const uint64_t *cells; // a tensor const, row-major
    const Window *window;
    const char *name; // of an external function
  };
  union {
    uint64_t number;
    uint64_t cell; // a scalar const
    uint64_t callee, constructor, axis, index, layout, code, channel, block;
    uint64_t hazard; // a HazardIndex
  };
  union {
    uint8_t perm[MAX_RANK], steps[MAX_RANK];
  };
} Attrs;

// An op always has so many operand places, and one result place; those past its counts hold value
// 0, whose type is 0. Random programs defeat branch prediction, so the walks that run on every op
// of every test read these places without a branch, and loop only over the rest.
enum { FIXED_OPERANDS = 3 };

typedef struct Op {
  OpKind kind : 16;
  bool well_typed; // the verifier found its own types and attributes right, and no edit came since
  uint32_t operand_count, result_count, region_count;
  ValueId *operands, *results;
  RegionId *regions;
  OpId previous, next;
  RegionId parent; // 0 once the op is erased
  UseId first_use; // operand i is use first_use + i
  uint32_t operand_capacity;
  uint32_t position; // its offset in the text that it was read from, or 0
  uint64_t order;    // grows along the region
  Attrs attrs;
} Op;

typedef struct Value {
  TypeId type;
  OpId op;         // the op that defines it; 0 for a parameter
  RegionId region; // the region whose parameter it is; 0 for a result
  uint32_t index;  // among those results or parameters
  UseId first_use;
  uint32_t use_count;
  uint32_t name; // index into Module.names, or 0
} Value;

typedef struct Use {
  OpId op;
  UseId previous, next;
} Use;

// A list of ops whose last is a yield, or a return in a function's body.
typedef struct Region {
  OpId first, last;
  OpId owner;  // 0 for a function's body
  FuncId func; // 0 unless it is a function's body
  ValueId *params;
  uint32_t param_count;
} Region;

typedef struct Func {
  const char *name;
  RegionId body;
  const TypeId *results;
  uint32_t result_count;
  bool opaque; // no pass or analysis may look at its body, or change it or its signature
  bool erased;
  uint32_t position;
} Func;

// @main is the entry. Passes keep its signature; it may also be called like any function.
typedef struct Module {
  Arena *arena;
  TypeTable types;
  VEC(Op *) ops;
  VEC(Value) values;
  VEC(Use) uses;
  VEC(Region *) regions;
  VEC(Func *) funcs;
  VEC(const char *) names;
  Map funcs_by_name;
  uint32_t first_number; // for printing values that have no name
  uint32_t op_count;     // the ops that are in the program, terminators included
  uint64_t edit_count;   // grows with every change
} Module;

Module *module_new(Arena *arena);

static inline const Op *ir_op(const Module *m, OpId op) {
  return m->ops.at[op];
}
static inline const Region *ir_region(const Module *m, RegionId region) {
  return m->regions.at[region];
}
static inline const Func *ir_func(const Module *m, FuncId func) {
  return m->funcs.at[func];
}
static inline const Type *ir_type(const Module *m, TypeId type) {
  return type_get(&m->types, type);
}

static inline uint32_t ir_op_limit(const Module *m) {
  return m->ops.count;
}
static inline uint32_t ir_value_limit(const Module *m) {
  return m->values.count;
}
static inline uint32_t ir_region_limit(const Module *m) {
  return m->regions.count;
}
static inline uint32_t ir_func_limit(const Module *m) {
  return m->funcs.count;
}

static inline TypeId value_type_id(const Module *m, ValueId v) {
  return m->values.at[v].type;
}
static inline const Type *value_type(const Module *m, ValueId v) {
  return ir_type(m, value_type_id(m, v));
}
// 0 for a parameter.
static inline OpId value_op(const Module *m, ValueId v) {
  return m->values.at[v].op;
}
static inline uint32_t value_index(const Module *m, ValueId v) {
  return m->values.at[v].index;
}
static inline uint32_t value_use_count(const Module *m, ValueId v) {
  return m->values.at[v].use_count;
}
// The region in which the value is defined.
static inline RegionId value_region(const Module *m, ValueId v) {
  const Value *value = &m->values.at[v];
  return value->op ? ir_op(m, value->op)->parent : value->region;
}
// The op that defines the value if it is of that kind, else NULL.
static inline const Op *value_op_if(const Module *m, ValueId v, OpKind kind) {
  OpId op = value_op(m, v);
  return op && ir_op(m, op)->kind == kind ? ir_op(m, op) : NULL;
}

static inline OpId use_op(const Module *m, UseId use) {
  return m->uses.at[use].op;
}
static inline uint32_t use_operand_index(const Module *m, UseId use) {
  return use - ir_op(m, use_op(m, use))->first_use;
}

// For a walk that has dealt with the fixed places.
static inline bool op_is_wide(const Op *op) {
  return (op->operand_count > FIXED_OPERANDS) | (op->result_count > 1);
}

static inline bool op_is_erased(const Module *m, OpId op) {
  return !ir_op(m, op)->parent;
}
// The op whose region holds this one; 0 at the top of a function.
static inline OpId op_parent(const Module *m, OpId op) {
  return ir_region(m, ir_op(m, op)->parent)->owner;
}
// Both ops are in one region. Takes constant time.
static inline bool op_is_before(const Module *m, OpId a, OpId b) {
  return ir_op(m, a)->order < ir_op(m, b)->order;
}
static inline const Op *region_terminator(const Module *m, RegionId region) {
  return ir_op(m, ir_region(m, region)->last);
}
// The cells of a const, scalar or tensor.
static inline const uint64_t *const_cells(const Op *op) {
  return op->attrs.cells ? op->attrs.cells : &op->attrs.cell;
}

// These three take time in proportion to the nesting.
// The op itself or the enclosing op that lies directly in `region`; 0 if it is not inside.
OpId op_ancestor_in(const Module *m, OpId op, RegionId region);
FuncId region_func(const Module *m, RegionId region);
// The number of ops around the region.
uint32_t region_depth(const Module *m, RegionId region);

TypeId *value_types(const Module *m, const ValueId *values, uint32_t count, Arena *arena);
TypeId *region_param_types(const Module *m, RegionId region, Arena *arena);

// The values of a type (or of any, for 0) that are in scope before an op, the nearest first. It
// looks back over at most `distance` ops and regions.
IdVec values_in_scope(Arena *arena, const Module *m, OpId before, TypeId type, uint32_t distance);

// Whether all that follows the op in its region is to yield or return its results.
bool op_is_handed_on(const Module *m, const Op *op);
bool op_results_unused(const Module *m, OpId op);
// The flags that the op may have, given its types.
Flags op_allowed_flags(const Module *m, const Op *op);
// Whether two ops of one kind and result type have the same attributes, bit for bit.
bool op_attrs_equal(const Module *m, const Op *a, const Op *b);
uint64_t op_attrs_hash(const Module *m, const Op *op);
// Copies what the attributes of an op point to. `result` is the type of its first result.
Attrs attrs_copy(Arena *arena, OpKind kind, const Attrs *attrs, const Type *result);
// The ops in a region at any depth, terminators included.
uint32_t region_op_count(const Module *m, RegionId region);
// The size of a program as users see it: its ops, without yields and returns.
uint32_t module_size(const Module *m);

// The first op, flag or type in the program that the basic language lacks, in words such as "the op
// `exp`"; NULL if there is none.
const char *module_wide_part(const Module *m, Arena *arena);
// Refuses a program that has such a part. `who` names what knows only the basic language.
bool module_require_basic(const Module *m, const char *who, Diag *diag);

// 0 if there is none.
FuncId func_named(const Module *m, const char *name, size_t length);
static inline FuncId module_main(const Module *m) {
  return func_named(m, "main", 4);
}
static inline bool func_exists(const Module *m, uint64_t func) {
  return func && func < m->funcs.count && !ir_func(m, (FuncId)func)->erased;
}
TypeId func_type(Module *m, FuncId func);

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_FIXED_OPERANDS(i) _Pragma("GCC unroll 3") for (uint32_t i = 0; i < FIXED_OPERANDS; i++)
#define FOR_OPS(op, m, region)                                                                     \
  for (OpId op = ir_region(m, region)->first; op; op = ir_op(m, op)->next)
#define FOR_OPS_REVERSE(op, m, region)                                                             \
  for (OpId op = ir_region(m, region)->last; op; op = ir_op(m, op)->previous)
// The body may erase or move `op`, but not the op after it.
#define FOR_OPS_SAFE(op, m, region)                                                                \
  for (OpId op = ir_region(m, region)->first, op##_next = 0;                                       \
       op && (op##_next = ir_op(m, op)->next, true); op = op##_next)
// In no particular order. The body may change the operand that `use` stands for, but no other use.
#define FOR_USES(use, m, value)                                                                    \
  for (UseId use = (m)->values.at[value].first_use, use##_next = 0;                                \
       use && (use##_next = (m)->uses.at[use].next, true); use = use##_next)
// Includes opaque functions, and those that the body adds.
#define FOR_FUNCS(func, m) for (FuncId func = func_after(m, 0); func; func = func_after(m, func))
// The bodies of the functions that are not opaque.
#define FOR_OPEN_BODIES(region, m)                                                                 \
  for (uint32_t region##_func = 0, region = 0;                                                     \
       (region##_func = open_func_after(m, region##_func)) &&                                      \
       (region = ir_func(m, region##_func)->body, true);)
// NOLINTEND(bugprone-macro-parentheses)

static inline FuncId func_after(const Module *m, FuncId func) {
  while (++func < m->funcs.count)
    if (!ir_func(m, func)->erased)
      return func;
  return 0;
}

static inline FuncId open_func_after(const Module *m, FuncId func) {
  do
    func = func_after(m, func);
  while (ir_func(m, func)->opaque);
  return func;
}

#endif
