// The reader turns a model, as passfuzz_onnx_files.py describes it, into a program for the oracle.
//
// It reads a model for one set of input sizes, so every shape is static, and what the model
// computes from shapes is folded as it is read. Every value is a tensor, of rank 0 too; a sequence
// is a tuple.
#ifndef ONNX_READ_READER_H
#define ONNX_READ_READER_H

#include "harness/targets/onnx/onnx.h"
#include "src/ir/edit.h"

#include <setjmp.h>

typedef struct Scope {
  Map values; // by the hash of a name
  const struct Scope *outer;
} Scope;

typedef struct OnnxReader {
  Module *m;
  Builder b;
  Arena *scratch;
  Scope *scope;
  const json_t *node; // that is being read, or NULL
  IdVec results;      // of that node
  jmp_buf escape;
  Diag *diag;
} OnnxReader;

typedef VEC(int64_t) Numbers;

// tensors.c: building ops. A failure does not return.
_Noreturn void rd_refuse(OnnxReader *r, const char *format, ...) PRINTF_LIKE(2, 3);
// `declared` may be 0, and `attrs` NULL.
ValueId rd_make(OnnxReader *r, OpKind kind, TypeId declared, const ValueId *operands,
                uint32_t count, const Attrs *attrs);
#define RD_OP(r, kind, attrs, ...)                                                                 \
  rd_make(r, kind, 0, (ValueId[]){__VA_ARGS__}, COUNT_OF(((ValueId[]){__VA_ARGS__})), attrs)
#define RD_AXIS(number) (&(Attrs){.axis = (number)})

// Refuses a sequence, and an input that is absent.
const Type *rd_type(OnnxReader *r, ValueId x);
static inline Shape rd_shape(OnnxReader *r, ValueId x) {
  return rd_type(r, x)->shape;
}
static inline Elem rd_elem(OnnxReader *r, ValueId x) {
  return rd_type(r, x)->elem;
}
TypeId rd_tensor_type(OnnxReader *r, Elem elem, Shape shape);
void rd_add_axis(OnnxReader *r, Shape *shape, int64_t size);
// An axis that may count from the end.
uint32_t rd_axis(OnnxReader *r, int64_t axis, uint32_t rank);
ValueId rd_number(OnnxReader *r, Elem elem, double number);
ValueId rd_row(OnnxReader *r, Numbers numbers);
// Refuses a value that is no constant of integers. Value 0 gives none.
Numbers rd_numbers(OnnxReader *r, ValueId x);
// The one element of a tensor, as the scalar that some ops take.
ValueId rd_scalar(OnnxReader *r, ValueId x);
ValueId rd_convert(OnnxReader *r, ValueId x, Elem elem);
// A `reshape` or `broadcast`.
ValueId rd_resize(OnnxReader *r, OpKind kind, ValueId x, Shape shape);
ValueId rd_unsqueeze(OnnxReader *r, ValueId x, uint32_t axis);
ValueId rd_slice(OnnxReader *r, ValueId x, uint32_t axis, int64_t first, int64_t count,
                 int64_t step);
// One slice, without that axis.
ValueId rd_pick(OnnxReader *r, ValueId x, uint32_t axis, int64_t index);
// Joins the parts along a new axis.
ValueId rd_stack(OnnxReader *r, IdVec parts, uint32_t axis);
// Indices as i64, with the negative ones counted from the end.
ValueId rd_indices(OnnxReader *r, ValueId indices, ValueId size);

// graphs.c: the parts of the node that is being read. One that is absent gives 0 or NULL.
ValueId rd_input(OnnxReader *r, size_t index);
IdVec rd_inputs(OnnxReader *r, size_t first);
// An attribute or an input, since opsets differ in which it is.
ValueId rd_named(OnnxReader *r, const char *name);
int64_t rd_integer(OnnxReader *r, const char *name, int64_t otherwise);
// Whether a string attribute has this value.
bool rd_is(OnnxReader *r, const char *name, const char *value);
// The attribute `axis`, of the first input.
static inline uint32_t rd_own_axis(OnnxReader *r) {
  return rd_axis(r, rd_integer(r, "axis", 0), rd_shape(r, rd_input(r, 0)).rank);
}
static inline int64_t rd_version(const OnnxReader *r) {
  return json_integer_value(json_object_get(r->node, "version"));
}
static inline bool rd_op_is(const OnnxReader *r, const char *name) {
  return strcmp(worker_text(r->node, "op"), name) == 0;
}
static inline size_t rd_output_count(const OnnxReader *r) {
  return json_array_size(json_object_get(r->node, "outputs"));
}

// Gives the node's one result, or else 0 after adding several to `results`.
typedef ValueId NodeReader(OnnxReader *r);
typedef struct NodeRule {
  const char *ops; // with a space before and after each
  NodeReader *read;
} NodeRule;

// Each list ends with an empty rule.
extern const NodeRule rd_math_rules[], rd_layout_rules[], rd_control_rules[];
// math.c: an op that means just what one of ours does; 0 for any other.
ValueId rd_elementwise(OnnxReader *r);
// graphs.c: adds the ops of an attribute's graph, and gives its outputs.
IdVec rd_subgraph(OnnxReader *r, const char *name, IdVec arguments);

#endif
