// What the parts of the ONNX target share.
#ifndef ONNX_ONNX_H
#define ONNX_ONNX_H

#include "harness/targets/graph/dataflow.h"
#include "harness/targets/graph/graph.h"

// The styles, as bits in the order of the registry.
enum {
  ONNX_LIBRARY_OPS = 1 << 0,
  ONNX_SYMBOLIC = 1 << 1,
  ONNX_SEQUENCES = 1 << 2,
  ONNX_FUNCTIONS = 1 << 3,
  ONNX_CONSTANT_NODES = 1 << 4,
  ONNX_OPSET_17 = 1 << 5,
};

// The name of a tensor or sequence, or those of a tuple's leaves with commas between them.
typedef const char *Names;

typedef struct OnnxGraph {
  Text nodes, initializers;
  Map made; // the names that its nodes have made, and that are no output yet
} OnnxGraph;

typedef struct OnnxWriter {
  const Module *m;
  Arena *arena;
  ItemSet styles;
  Names *values; // by ValueId
  OnnxGraph *graph;
  uint32_t name_count, depth;
  size_t size;
  bool needs_opset_21;
  const char *lacking; // what ONNX cannot express, or NULL
} OnnxWriter;

// graphs.c: the model in ONNX's text syntax.
const char *onnx_export(Arena *arena, const Module *m, ItemSet styles, Diag *diag);
// The number of a type in TensorProto.DataType.
int onnx_type_code(Elem elem);
// Adds a node with one output, such as "Add(%s, %s)".
Names onnx_node(OnnxWriter *w, const char *format, ...) PRINTF_LIKE(2, 3);
Names onnx_names(OnnxWriter *w, const ValueId *values, uint32_t count);
Names onnx_fresh(OnnxWriter *w);
Names onnx_constant(OnnxWriter *w, Elem elem, const Shape *shape, const uint64_t *cells);
// An initializer of i64: a scalar, or a list of what `format` prints.
Names onnx_index(OnnxWriter *w, int64_t number);
Names onnx_indices(OnnxWriter *w, const char *format, ...) PRINTF_LIKE(2, 3);
// A `reduce` or `scan` as a Scan.
Names onnx_scan(OnnxWriter *w, const Op *op);

// ops.c
SpellingRule onnx_spelling;
// The name of an element-wise op, or NULL.
const char *onnx_op_name(OpKind kind, Elem elem);
// An op of the element-wise, array or composite family.
Names onnx_math(OnnxWriter *w, const Op *op);

// The attributes of a `conv` or `pool`.
const char *onnx_window(OnnxWriter *w, const Op *op);

// layers.c: one node for this op and some that only it uses, or NULL.
Names onnx_layer(OnnxWriter *w, const Op *op);
// Whether the op is one of those, and so needs no node of its own.
bool onnx_is_in_layer(const Module *m, const Op *op, ItemSet styles);

// read/: sets the case's program from the worker's description of a model, and its input if that
// has one.
bool onnx_read(Arena *arena, const json_t *model, Case *c, Diag *diag);

// files.c: the hooks of the language for users' models.
bool onnx_import(Target *target, Arena *arena, const ImportRequest *request, ImportedFile *file,
                 Diag *diag);
bool onnx_read_source(Target *target, Arena *arena, Case *c, Diag *diag);
bool onnx_export_case(Checker *checker, const Case *c, const Failure *failure, Text *out,
                      Diag *diag);
Case onnx_reduce(Target *target, Arena *arena, const Case *c, const Judge *judge,
                 const ReduceLimits *limits, uint64_t *tries);
uint32_t onnx_count_nodes(const Target *target, const Case *c);

#endif
