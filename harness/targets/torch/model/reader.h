// Reads a graph of ATen ops into the IR. passfuzz_model.py describes the graph's JSON.
//
// A step that cannot be read gives 0, and so does one that gets 0.
#ifndef TORCH_MODEL_READER_H
#define TORCH_MODEL_READER_H

#include "src/ir/build.h"

#include <jansson.h>

typedef struct AtenProgram {
  Module *module;
  IdVec params;        // the nodes whose values are its arguments
  const char *lacking; // the first op that could not be read, or NULL
} AtenProgram;

// The whole model. If it lacks an op, the program is one external call with the model's signature.
AtenProgram aten_read_whole(Arena *arena, const json_t *graph);
// The nodes from `first` up to `end`. What cannot be read is an argument, as is what comes before.
// The module is NULL if nothing is left.
AtenProgram aten_read_piece(Arena *arena, const json_t *graph, uint32_t first, uint32_t end);
// The names of the ops that need no decomposition, with spaces between them.
const char *aten_known_ops(Arena *arena);

// The rest is for this folder.
typedef struct AtenReader {
  Arena *arena;
  Builder b;
  AtenProgram program;
  const json_t *nodes;
  ValueId *values; // by node
  // The present node.
  const char *name;
  const json_t *args;
  uint32_t item; // which of the op's results it is
  const Type *result;
} AtenReader;

#define OPERANDS(...)                                                                              \
  (const ValueId[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((const ValueId[]){__VA_ARGS__}))

static inline const json_t *aten_arg(const AtenReader *r, size_t index) {
  return json_array_get(r->args, index);
}
// Whether the present op is one of these, which have spaces between them.
bool aten_is(const AtenReader *r, const char *names);
// 0 if the argument is no tensor.
ValueId aten_tensor(AtenReader *r, const json_t *arg);
double aten_real(const json_t *arg);
// These two give the element type that they are asked for. The argument is a tensor or a number.
ValueId aten_operand(AtenReader *r, const json_t *arg, Elem elem);
ValueId aten_number(AtenReader *r, double number, Elem elem);
// Of rank 0 for the value 0.
const Shape *aten_shape(const AtenReader *r, ValueId x);
ValueId aten_op(AtenReader *r, OpKind kind, const ValueId *operands, uint32_t count, Attrs attrs);
// An op that does not tell its result's shape by itself.
ValueId aten_shaped(AtenReader *r, OpKind kind, const ValueId *operands, uint32_t count,
                    Shape shape, Attrs attrs);
ValueId aten_binary(AtenReader *r, OpKind kind, ValueId x, ValueId y);
ValueId aten_reshape(AtenReader *r, ValueId x, Shape shape);
ValueId aten_swap_axes(AtenReader *r, ValueId x, uint32_t a, uint32_t b);
// Counted from the start.
uint32_t aten_axis(const AtenReader *r, const json_t *arg, ValueId x);

// Each gives the elements of the result, in any shape.
typedef struct AtenOp {
  const char *names;
  ValueId (*read)(AtenReader *r, ValueId x); // x is the first argument, if that is a tensor
  bool takes_any_item;                       // else only the first result can be read
} AtenOp;

extern const AtenOp aten_moves[], aten_layers[]; // up to one with no names
ValueId aten_pointwise(AtenReader *r);
void aten_add_pointwise_names(Text *out);

#endif
