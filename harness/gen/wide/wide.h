// The generator's rules for the wider language. Sizes, flags and poison are added last, to a whole
// program, so that every other rule and idiom comes with them and need not know of them.
#ifndef GEN_WIDE_WIDE_H
#define GEN_WIDE_WIDE_H

#include "harness/gen/rules.h"

// How far a size may grow in the inputs of a program with `varying-sizes`.
enum { MOST_GROWTH = 2 };

// swarm.c
void gen_draw_wide_parts(Gen *g, const Profile *given, uint8_t op_factors[OP_KIND_COUNT]);
void gen_widen_palette(Gen *g);

// math.c
Rule gen_ternary_rule;
// Whether results of this type may be ones that libraries round differently.
static inline bool gen_may_round(const Gen *g, Elem elem) {
  return gen_rounds(g, elem) || !(gen_avoids(g, HAZARD_LIBRARY_MATH) || gen_is_bounded(g, elem));
}
// The range of such a result, whose operands were tame.
Range gen_rough_range(const Gen *g, Elem elem);
// For gen_unary, gen_binary and gen_convert, which have checked that the op is allowed.
ValueId gen_math_unary(Gen *g, OpKind kind, ValueId x);
ValueId gen_math_binary(Gen *g, OpKind kind, ValueId x, ValueId y);
ValueId gen_bitcast(Gen *g, ValueId x, Elem to);
// The other element types with as many bits.
ElemSet gen_elems_as_wide(const Gen *g, Elem elem);

// shapes.c
Rule gen_dim_rule, gen_empty_rule;
// As gen_emit, but 0 unless the op is well typed and its result has a shape that may be used.
ValueId gen_emit_if_fit(Gen *g, OpKind kind, TypeId type, const Values *operands,
                        const Attrs *attrs, Range range);
// Charges for an op whose expansion loops so many times, unless that is too much.
bool gen_spend(Gen *g, uint64_t steps);
// A value of the tensor type with that element type and shape.
ValueId gen_tensor(Gen *g, Elem elem, Shape shape);

// composites.c, windows.c and products.c
Rule gen_composite_rule, gen_iota_rule, gen_indexed_rule, gen_pad_rule, gen_pool_rule,
    gen_conv_rule, gen_batch_matmul_rule;
Attrs gen_window_attrs(Gen *g, const Window *window);
// Draws the padding, stride and dilation of one axis, so that a window of `size` has a place.
void gen_draw_sliding(Gen *g, Window *window, uint32_t axis, uint32_t dim, uint32_t size);

// folding_chains.c, index_maps.c, structured.c and spellings.c
Rule gen_folding_chain_rule, gen_index_map_rule, gen_structured_rule;
void gen_add_spellings(Gen *g);

// lifetimes.c and addresses.c
Rule gen_lifetime_rule, gen_scope_rule, gen_global_rule, gen_view_at_rule, gen_pointer_rule;

// parallel.c, blocks.c and externs.c
Rule gen_parallel_rule, gen_blocks_rule, gen_extern_rule;

// flags.c and poison.c
Rule gen_promise_rule, gen_overflow_rule;
void gen_add_flags(Gen *g);
// For each value, whether the program stays defined if it is poison.
bool *gen_find_poisonable(Gen *g);
void gen_add_poison(Gen *g, const bool *poisonable);

// dynamic.c
// Leaves some sizes of a finished program to run time. Tells whether its inputs may have greater
// sizes where @main's parameters now have a `?`.
bool gen_hide_sizes(Gen *g);

// ../models
Rule gen_model_rule;

#endif
