// Writes StableHLO, for programs whose sizes are static. A scalar is a tensor of rank 0. Tuples are
// values, but branches, loops and @main take and give their leaves, as StableHLO requires.
#ifndef XLA_EMIT_H
#define XLA_EMIT_H

#include "src/ir/ir.h"

typedef struct HloValue {
  const char *name, *type;
} HloValue;

typedef VEC(HloValue) HloValues;

// Other ways to write the same program, which reach other parts of the compiler.
typedef uint32_t HloStyles;
enum {
  HLO_STATIC_OPS = 1,
  HLO_WINDOW_OPS = 2,
  HLO_DONATE = 4,
  HLO_BARRIERS = 8,
  HLO_RARE_OPS = 16
};
enum { HLO_STYLE_COUNT = 5 };

typedef struct HloEmitter {
  HloStyles styles;
  const Module *m;
  Arena *arena;
  Text *out;
  HloValue *values; // by ValueId
  uint32_t program; // its number in the module
  uint32_t name_count, depth;
  bool too_large;
} HloEmitter;

#define HLO_VALUES(...)                                                                            \
  (const HloValue[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((const HloValue[]){__VA_ARGS__}))
#define HLO_LIST(array) ((HloValues){array, COUNT_OF(array), COUNT_OF(array)})

// emit.c
const char *hlo_type(HloEmitter *e, TypeId id);
HloValue hlo_fresh(HloEmitter *e, const char *type);
// Starts a line.
Text *hlo_line(HloEmitter *e);
const char *hlo_names(HloEmitter *e, const HloValue *values, uint32_t count);
const char *hlo_types(HloEmitter *e, const HloValue *values, uint32_t count);
// `%r = stablehlo.HEAD OPERANDS TAIL : (TYPES) -> TYPE`
HloValue hlo_op(HloEmitter *e, const char *type, const char *head, const char *tail,
                const HloValue *operands, uint32_t count);
HloValue hlo_scalar(HloEmitter *e, Elem elem, uint64_t cell);
// Of scalars. `direction` is such as "LT".
HloValue hlo_compare(HloEmitter *e, const char *direction, HloValue a, HloValue b);
const char *hlo_array_type(HloEmitter *e, const Shape *shape, Elem elem, bool is_unsigned);
// "1, 2, 3"
const char *hlo_numbers(HloEmitter *e, const uint32_t *numbers, uint32_t count);
// The same, of the axes from `first` on, each with `offset` added.
const char *hlo_entries(HloEmitter *e, const int32_t *list, uint32_t first, uint32_t rank,
                        int32_t offset);
// A reshape, or a conversion, unless there is nothing to do.
HloValue hlo_retype(HloEmitter *e, const char *head, HloValue x, const char *type);
HloValue hlo_reshape(HloEmitter *e, HloValue x, Shape shape, Elem elem);
// Stretches an array of the shape `from`, unless there is nothing to do.
HloValue hlo_stretch(HloEmitter *e, HloValue x, const Shape *from, const Shape *to, Elem elem);
HloValue hlo_zeros(HloEmitter *e, const Shape *shape, Elem elem);

// `"stablehlo.NAME"(OPERANDS) <{ATTRIBUTES}>`, with one region.
typedef struct HloRegionOp {
  const char *name, *attributes;
  HloValues operands, results, params;
} HloRegionOp;

// The region's ops come between these two.
void hlo_open_region(HloEmitter *e, const HloRegionOp *op);
void hlo_close_region(HloEmitter *e, const HloRegionOp *op, const HloValue *values, uint32_t count);
// `"stablehlo.NAME"(OPERANDS) <{ATTRIBUTES}>`, with a region that combines two scalars of the type
// `scalar` by the op `combiner`, or takes the second if that is "". NULL for no region.
HloValue hlo_generic(HloEmitter *e, const char *type, const char *name, const char *attributes,
                     const char *combiner, const char *scalar, const HloValue *operands,
                     uint32_t count);

// math.c
typedef struct HloSpelling {
  const char *head; // NULL if the op is no element-wise one of StableHLO or CHLO
  bool is_unsigned; // it works on the unsigned type of the same width
  bool is_chlo;
} HloSpelling;

extern const HloSpelling hlo_spellings[OP_KIND_COUNT];

// An op of the element-wise or array family.
HloValue hlo_math(HloEmitter *e, const Op *op);
// An element-wise op on operands of one shape and of the element type `from`.
HloValue hlo_apply(HloEmitter *e, OpKind kind, const Shape *shape, Elem from, Elem to, HloValue *x,
                   uint32_t count);
// The same bits, as unsigned or as signed integers.
HloValue hlo_with_sign(HloEmitter *e, HloValue x, const Shape *shape, Elem elem, bool is_unsigned);

// rare_ops.c: no name if the op has no rare spelling. `x` has the operands.
HloValue hlo_rare_op(HloEmitter *e, const Op *op, HloValue *x);

// windows.c. `x` has the operands.
HloValue hlo_fold_windows(HloEmitter *e, const Op *op, const Window *window, const Shape *result);
HloValue hlo_pad(HloEmitter *e, const Op *op, HloValue *x);
HloValue hlo_pool(HloEmitter *e, const Op *op, HloValue *x);
HloValue hlo_scan(HloEmitter *e, const Op *op, HloValue *x);
HloValue hlo_conv(HloEmitter *e, const Op *op, HloValue *x);

// composite.c
bool hlo_keeps(const Module *m, const Op *op);
// An op that hlo_keeps takes.
HloValue hlo_composite(HloEmitter *e, const Op *op, HloValue *x);

// blocks.c: the ops that take arrays apart or put them together. `x` has the operands.
HloValue hlo_extract(HloEmitter *e, const Op *op, HloValue *x);
HloValue hlo_insert(HloEmitter *e, const Op *op, HloValue *x);
HloValue hlo_concat(HloEmitter *e, const Op *op, HloValue *x);
// The two arrays that a last axis of two holds.
void hlo_split_pairs(HloEmitter *e, HloValue x, const Type *type, HloValue parts[2]);

// program.c: one module whose @main takes the arguments of all these programs, and gives all their
// results. They are ones that xla_program gave. NULL if it is too large.
const char *hlo_export(Arena *arena, const Module *const *programs, uint32_t count,
                       HloStyles styles);

#endif
