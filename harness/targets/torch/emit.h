// Writes one program in either of PyTorch's languages.
//
// i64, f64 and bool scalars are Python's numbers, and other scalars are tensors of rank 0. Tensors
// and buffers are both torch.Tensor; a tensor is never written, so it may be a view of another. A
// ref is a list of one item.
#ifndef TORCH_EMIT_H
#define TORCH_EMIT_H

#include "harness/gen/models/pattern.h"

typedef enum Dialect {
  DIALECT_GRAPH,  // TorchScript's IR, for parse_ir; it has no calls, so they are inlined
  DIALECT_SCRIPT, // Python, for TorchScript's front end
  DIALECT_PYTHON, // for eager mode and torch.compile
  DIALECT_MODEL,  // the same, as models are written; see library.c and graph_control.c
} Dialect;

// Other ways to write the same program, which reach other parts of the compiler.
typedef uint32_t TorchStyles;
enum { STYLE_OPERATORS = 1, STYLE_LIBRARY = 2, STYLE_JUMPS = 4, STYLE_SIZES = 8 };
enum { TORCH_STYLE_COUNT = 4 };

// A value in the output: its name, or a Python literal.
typedef const char *Term;

// How the dialect of models writes a value. All is zero in the others.
typedef struct Form {
  const struct Call *call; // one function gives it, in place of several ops
  bool is_absorbed;        // into such a call
  bool is_in_tensor;       // though its type is one of Python's numbers
} Form;

typedef struct Emitter {
  const Module *m;
  Arena *arena;
  Dialect dialect;
  TorchStyles styles;
  Text body, constants;
  Map pool;    // of the constants that the ops of a graph need
  Term *terms; // by ValueId
  Form *forms; // the same
  Map sizes;   // the terms that read a length from one of the function's arguments
  uint32_t name_count, depth, loop_depth;
  bool keeps_row_major; // the program can tell a buffer's strides, so they must be ours
  bool too_large;
  bool keeps_tensor; // the result of the present op is_in_tensor
  bool reads_tensor; // the program takes a number out of one, which breaks a graph
} Emitter;

typedef struct Terms {
  const Term *at;
  uint32_t count;
} Terms;

typedef VEC(Term) TermVec;

// The results or parameters of a branch or loop.
typedef struct Variables {
  Term *names;
  const char **types;
  uint32_t count;
} Variables;

#define TERMS(...) ((const Term[]){__VA_ARGS__})
#define TERM_LIST(...) ((Terms){TERMS(__VA_ARGS__), (uint32_t)COUNT_OF(TERMS(__VA_ARGS__))})

static inline bool torch_is_graph(const Emitter *e) {
  return e->dialect == DIALECT_GRAPH;
}

// emit.c: what differs between the dialects.
const char *torch_type(Emitter *e, TypeId id);
Term torch_fresh_name(Emitter *e);
// Starts a line of the body.
Text *torch_line(Emitter *e);
Term torch_join(Emitter *e, Terms terms);
// One op, from a pattern for each dialect. $0 to $9 are the arguments. In a graph, #1, #None, #True
// and #trunc are constants.
Term torch_emit(Emitter *e, const char *type, const char *graph, const char *python,
                const Term *arguments);
// The same for an op whose result, of `type` if that is not NULL, goes unused.
void torch_emit_effect(Emitter *e, const char *type, const char *graph, const char *python,
                       const Term *arguments);
Term torch_int(Emitter *e, int64_t number);
// None, True or False.
Term torch_word(Emitter *e, const char *word);
Term torch_ints(Emitter *e, const uint32_t *numbers, uint32_t count);
Term torch_dtype(Emitter *e, Elem elem);
// A constant of the program, as a Python number of the element's kind.
Term torch_number(Emitter *e, Elem elem, uint64_t cell);
// A list of such numbers, with bools as integers.
Term torch_numbers(Emitter *e, Elem elem, const uint64_t *cells, uint32_t count);
Term torch_list(Emitter *e, const char *type, Terms items);
Term torch_tuple(Emitter *e, const char *type, Terms items);
// Gives all the items of a tuple.
Term *torch_unpack(Emitter *e, Term tuple, const Type *type);

Variables torch_variables(Emitter *e, uint32_t count);
// All at once, since carried values may change places.
void torch_assign(Emitter *e, Variables variables, const Term *values);
void torch_if(Emitter *e, Term condition, Variables results);
void torch_else(Emitter *e, Variables results, const Term *yielded);
void torch_end_if(Emitter *e, Variables results, const Term *yielded);
// Both fill `params` with the carried values as the body sees them. torch_for gives the counter.
Term torch_for(Emitter *e, const Term bounds[3], bool counts_from_zero, Variables results,
               const Term *initial, Term *params);
Term torch_while(Emitter *e, Term condition, Variables results, const Term *initial, Term *params);
// `flag` is what torch_while gave, and `again` its next value; both are NULL after torch_for.
void torch_end_loop(Emitter *e, Term flag, Term again, Variables results, const Term *yielded);

// values.c: the forms of scalars, tensors and buffers.
#define TENSOR "Tensor"
// A constant of any type stays a number until something needs a tensor.
bool torch_is_number(const Emitter *e, ValueId value);
// The value in the form that its type has everywhere.
Term torch_value(Emitter *e, ValueId value);
// A scalar as a Python number.
Term torch_as_number(Emitter *e, ValueId value);
Term torch_as_tensor(Emitter *e, ValueId value);
// The value of a scalar type that is this Python number.
Term torch_from_number(Emitter *e, Term number, Elem elem);
// A number, or a tensor of rank 0, as a number of this kind.
Term torch_cast(Emitter *e, Term x, Elem elem);
// PyTorch takes no bool where it wants a number.
Term torch_numeric(Emitter *e, Term number, Elem elem);
Term torch_full(Emitter *e, const Shape *shape, Term number, Elem elem);
// The same, for a list of sizes.
Term torch_filled(Emitter *e, Term dims, Term number, Elem elem);
// `aten::NAME(ARGUMENTS)` or `torch.NAME(ARGUMENTS)`.
Term torch_function(Emitter *e, const char *name, Terms arguments);
Term torch_convert(Emitter *e, Term tensor, Elem elem);
// A call that is the same in both dialects, but for the arguments that Python lets default. `rest`
// may be NULL.
Term torch_method(Emitter *e, const char *name, Term self, Term rest, const char *defaults);
Term torch_pair(Emitter *e, Term first, Term second);
Term torch_clone(Emitter *e, Term tensor);
// The result of an op, from a tensor that nothing else shares unless the result is immutable.
Term torch_finish(Emitter *e, Term tensor, const Type *type);
Term torch_axis(Emitter *e, uint64_t axis, uint32_t rank);
// Lets the lengths of an argument stand for equal numbers, if the style has that.
void torch_offer_sizes(Emitter *e, Term argument, const Shape *shape);
// NULL if no argument has this length.
Term torch_size(const Emitter *e, uint64_t length);
// Of a static shape.
Term torch_dims(Emitter *e, const Shape *shape);
// Adds the sizes of an array along the axes from `first` up to `end`.
void torch_add_lengths(Emitter *e, TermVec *lengths, ValueId array, uint32_t first, uint32_t end);
Term torch_length(Emitter *e, ValueId array, uint32_t axis);
// The size along one axis, and all the sizes, of the result of an op with TRAIT_SIZED.
Term torch_result_length(Emitter *e, const Op *op, uint32_t axis);
Term torch_result_dims(Emitter *e, const Op *op);
Term torch_int_list(Emitter *e, TermVec items);

// elementwise.c
Term torch_elementwise(Emitter *e, const Op *op);
void torch_in_place(Emitter *e, const Op *op);
// The method of a tensor for a unary or binary op; NULL if it has none.
const char *torch_method_name(OpKind kind);
// A binary op on two tensors, and one on Python's integers.
Term torch_combine(Emitter *e, OpKind kind, Term x, Term y);
Term torch_int_op(Emitter *e, OpKind kind, Term x, Term y);

// access.c: the ops that read or write elements, rows and slices. NULL if there is no result.
Term torch_access(Emitter *e, const Op *op);
Term torch_select(Emitter *e, Term array, Term axis, Term index);

// arrays.c: any op of the element-wise, array or buffer family. NULL if there is no result.
Term torch_math(Emitter *e, const Op *op);

// reduce.c
Term torch_reduce(Emitter *e, const Op *op);
// Folds an axis that is not empty, and whose length may be DIM_DYNAMIC.
Term torch_fold(Emitter *e, OpKind combine, Term array, Elem elem, uint32_t axis, uint32_t rank,
                uint32_t length);

// windows.c
Term torch_pad(Emitter *e, const Op *op);
Term torch_conv(Emitter *e, const Op *op);
Term torch_conv_with_bias(Emitter *e, const Op *op, Term bias);
Term torch_pool(Emitter *e, const Op *op);

// composite.c
bool torch_keeps(const Module *m, const Op *op);
// The indices of a gather or scatter, clamped, as int64.
Term torch_indices(Emitter *e, const Op *op);
// An op that torch_keeps takes.
Term torch_composite(Emitter *e, const Op *op);

// library.c, and the tables of layers.h
typedef struct Call {
  PatternMatch match;
  const char *python;
  Term (*write)(Emitter *e, const struct Call *call); // NULL if the Python needs no more
  int64_t number;
  bool absorbs_y; // it has no use for that constant
} Call;

typedef struct Layer {
  const char *pattern;
  bool (*fits)(const Module *m, Call *call); // it may fill in the rest of the call
  const char *python;
  Term (*write)(Emitter *e, const Call *call);
} Layer;

void torch_find_calls(Emitter *e);
Term torch_call(Emitter *e, const Call *call);
// `first` and `second` are $6 and $7.
Term torch_call_with(Emitter *e, const Call *call, const char *python, Term first, Term second);

// graph_control.c
void torch_keep_scalars_in_tensors(Emitter *e);
bool torch_is_graph_control(const Emitter *e, const Op *op);
const Term *torch_graph_control(Emitter *e, const Op *op, Terms operands);

// program.c: data, control and whole programs.
typedef struct TorchProgram {
  const char *text;  // NULL if it is too large, or its loops are nested too deep for Python
  const Term *terms; // those of @main's values
  bool is_whole;     // it takes no number out of a tensor
} TorchProgram;

// Gives what the region yields.
const Term *torch_region(Emitter *e, RegionId id, const Term *params);

// The program is one that subset_accepts took.
TorchProgram torch_export(Arena *arena, const Module *m, Dialect dialect, TorchStyles styles);

#endif
