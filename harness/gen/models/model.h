// Parts of models, in the spellings that people and frameworks give them. A fusion looks for such a
// part, and goes wrong on one that differs in a detail, so about half of them have a near miss.
//
// These steps add no guards: the parts are well conditioned as they are. As elsewhere, a step that
// the profile forbids gives 0, and so does one that gets 0.
#ifndef GEN_MODELS_MODEL_H
#define GEN_MODELS_MODEL_H

#include "harness/gen/models/library.h"
#include "harness/gen/wide/wide.h"

typedef struct Model {
  Gen *g;
  uint32_t countdown; // to the detail that is missed; 0 if none is
} Model;

// steps.c
// For one part, which may get a near miss.
Model model_start(Gen *g);
// Whether this detail is the one that differs.
bool model_misses(Model *model);
// The same for an axis or a constant. That leaves the form of the part as it is, so a pattern still
// matches, and in a network it differs more often.
bool model_varies(Model *model);
// As a near miss, x gets another user, or a changed copy takes its place.
ValueId model_disturb(Model *model, ValueId x);
const Shape *model_shape(const Model *model, ValueId x);
// The last axis, or as a near miss another.
uint32_t model_axis(Model *model, ValueId x);
ValueId model_op(Model *model, OpKind kind, Values operands, Attrs attrs);
// An op that does not tell its result's shape by itself.
ValueId model_typed(Model *model, OpKind kind, Values operands, Shape shape);
ValueId model_unary(Model *model, OpKind kind, ValueId x);
// y broadcasts to x. A commutative op gets them in either order.
ValueId model_binary(Model *model, OpKind kind, ValueId x, ValueId y);
ValueId model_number(Model *model, ValueId like, double number);
ValueId model_with_number(Model *model, OpKind kind, ValueId x, double number);
// The number, or as a near miss another.
double model_constant(Model *model, double number);
ValueId model_reshape(Model *model, ValueId x, Shape shape);
ValueId model_swap_axes(Model *model, ValueId x, uint32_t a, uint32_t b);
ValueId model_slice(Model *model, ValueId x, uint32_t axis, uint32_t start, uint32_t length);
ValueId model_convert(Model *model, ValueId x, Elem elem);
// These two keep the axis, with size 1.
ValueId model_fold(Model *model, OpKind combine, ValueId x, uint32_t axis);
ValueId model_mean(Model *model, ValueId x, uint32_t axis);
// A new argument of @main.
ValueId model_input(Model *model, Elem elem, Shape shape);
// Constant indices.
ValueId model_indices(Model *model, const uint64_t *cells, Shape shape);
// Indices below `count`, from a new argument of @main.
ValueId model_tokens(Model *model, Shape shape, uint32_t count);
// A new argument of @main, or a constant.
ValueId model_weights(Model *model, Elem elem, Shape shape);
// On the last two axes.
ValueId model_product(Model *model, ValueId a, ValueId b);

// layers.c: each gives a tensor of the same shape, but for model_linear.
ValueId model_norm(Model *model, ValueId x);
ValueId model_activation(Model *model, ValueId x);
ValueId model_softmax(Model *model, ValueId x);
ValueId model_linear(Model *model, ValueId x, uint32_t width);

// blocks.c: one of those layers, a gated MLP, attention or a rotary embedding, on [batch,]
// positions, width. The width is even.
ValueId model_block(Model *model, ValueId x);

// images.c
ValueId model_image(Model *model, Elem elem, uint32_t side_count);
// With some of padding, a bias, a norm, an activation and pooling.
ValueId model_convolution(Model *model, ValueId x);
// A step that changes the sides in another way, as in decoders and backward passes.
ValueId model_resize(Model *model, ValueId image);

// gradients.c
ValueId model_embedding_gradient(Model *model, ValueId x);
// From [batch, places in a frame, frames] to the signal in which the frames overlap.
ValueId model_overlap_add(Model *model, ValueId x);
ValueId model_unpool(Model *model, ValueId image);
ValueId model_transposed_convolution(Model *model, ValueId image);

// lookups.c
ValueId model_lookup(Model *model, ValueId x);

// long_axes.c: all of a program, from a new argument to its results.
ValueId model_long_axis(Model *model, Elem elem);

// pointwise.c
// One step that keeps the type; x itself if it finds none.
ValueId model_pointwise(Model *model, ValueId x);
ValueId model_any_unary(Model *model, ValueId x);
// It takes a buffer too.
ValueId model_arithmetic(Model *model, ValueId x);

// moves.c
ValueId model_moves(Model *model, ValueId x);
// Different moves in a row, with nothing between them.
ValueId model_index_chain(Model *model, ValueId x);
// Replaces some slices of a view of x.
ValueId model_update_view(Model *model, ValueId x);
ValueId model_gather(Model *model, ValueId x, const Resampling *r);
// 0 if libraries have no such function for x.
ValueId model_resample_as(Model *model, ValueId x, ResamplingKind kind, uint32_t axis);
ValueId model_resample(Model *model, ValueId x);
ValueId model_pad(Model *model, ValueId x, uint32_t first_axis, uint32_t end_axis);

#endif
