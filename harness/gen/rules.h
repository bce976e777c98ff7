// The rules that add ops to a program. Each gets the kind of op that was drawn, and may add none.
#ifndef GEN_RULES_H
#define GEN_RULES_H

#include "harness/gen/state.h"

typedef void Rule(Gen *g, OpKind kind);

static inline bool kind_divides(OpKind kind) {
  return kind == OP_DIV || kind == OP_REM || kind == OP_UDIV || kind == OP_UREM;
}

// elementwise.c
Rule gen_const_rule, gen_unary_rule, gen_binary_rule, gen_select_rule, gen_convert_rule;
// These three add the guards that the op needs.
ValueId gen_unary(Gen *g, OpKind kind, ValueId x);
ValueId gen_binary(Gen *g, OpKind kind, ValueId x, ValueId y);
ValueId gen_convert(Gen *g, OpKind kind, ValueId x, Elem to);
// Whether gen_unary or gen_binary can make the op on x.
bool gen_can_compute(const Gen *g, OpKind kind, ValueId x);
// A random op of the rule and traits that accepts x; OP_KIND_COUNT if it meets none.
OpKind gen_kind_for(Gen *g, OpRule rule, uint32_t traits, ValueId x);
// An operand that broadcasts to x.
ValueId gen_partner(Gen *g, ValueId x);
// The same, or at times one to which x broadcasts.
ValueId gen_any_partner(Gen *g, ValueId x);
// A random op on x and perhaps y that keeps the type; x itself if there is none.
ValueId gen_step(Gen *g, ValueId x, ValueId y);
// A bool scalar, or 0.
ValueId gen_condition(Gen *g);

// arrays.c
Rule gen_matmul_rule, gen_reduce_rule, gen_reshape_rule, gen_transpose_rule, gen_broadcast_rule,
    gen_concat_rule, gen_concat_list_rule, gen_copy_rule, gen_from_elements_rule;
// Leaves room for a sum of `summands` such results.
ValueId gen_matmul(Gen *g, ValueId a, ValueId b, uint32_t summands);
ValueId gen_reduce(Gen *g, OpKind combine, ValueId a, uint32_t axis);
// An op that moves the elements of operand 0 and computes nothing.
ValueId gen_rearrange(Gen *g, OpKind kind, TypeId type, const ValueId *operands, uint32_t count,
                      const Attrs *attrs);
// A shape with that many elements.
Shape gen_shape_of_count(Gen *g, uint32_t cells);
ValueId gen_concat(Gen *g, Values *parts, uint32_t axis);
// The range of an array made of these values, which it tames if that range would not be exact.
Range gen_joint_range(Gen *g, ValueId *values, uint32_t count);
// A type of rank 2 that matmul accepts, or 0.
TypeId gen_matrix_type(Gen *g);
// A dimension that makes a small enough matrix with the given one.
uint32_t gen_matrix_dim(Gen *g, uint32_t beside);
void gen_draw_perm(Gen *g, uint8_t perm[MAX_RANK], uint32_t rank);

// access.c: the parts of tensors and buffers.
Rule gen_extract_rule, gen_insert_rule, gen_slice_rule, gen_insert_slice_rule, gen_view_index_rule;
// Adds an offset for each axis, at which a block of that extent fits; NULL is one element.
bool gen_add_offsets(Gen *g, Values *operands, const Shape *whole, const Shape *extent);
Shape gen_block_shape(Gen *g, Shape whole);
// Where arrays are favoured, it sometimes writes one block of an array over another, and says so.
bool gen_move_block(Gen *g, ValueId array);
// An insert, insert_slice or store. Gives the array as it is afterwards.
ValueId gen_put(Gen *g, OpKind kind, Values *operands);

// buffers.c
Rule gen_alloc_rule, gen_write_rule, gen_transfer_rule;
ValueId gen_transfer(Gen *g, OpKind kind, ValueId array);
ValueId gen_make_buffer(Gen *g, TypeId id);
// `combine` is ignored unless the kind is OP_INPLACE.
bool gen_write_all(Gen *g, OpKind kind, OpKind combine, ValueId buffer, ValueId x);
// Some write to, read of, or view of a value. The first two also take lists and refs.
void gen_write_to(Gen *g, ValueId target);
void gen_read_from(Gen *g, ValueId source);
ValueId gen_view_of(Gen *g, ValueId buffer);

// data.c
Rule gen_pack_rule, gen_project_rule, gen_list_rule, gen_ref_rule, gen_construct_rule;
ValueId gen_make_data(Gen *g, TypeId id);
bool gen_may_pack(const Gen *g, OpKind kind, TypeId item);
// A tuple, list or ref of tame items, which is not offered; 0 if it may not be made.
ValueId gen_pack(Gen *g, OpKind kind, const Values *items);
// An op that takes something out of a container.
ValueId gen_unpack(Gen *g, OpKind kind, const ValueId *operands, uint32_t count, uint32_t index);
void gen_append(Gen *g, ValueId list, ValueId item);

// effects.c
Rule gen_print_rule, gen_rand_rule, gen_assert_rule, gen_all_reduce_rule;

// branches.c
Rule gen_branch_rule, gen_alike_arms_rule, gen_calling_arms_rule;
OpId gen_open_if(Gen *g, ValueId condition);
bool gen_resultless(Gen *g);
// An if, switch or match with empty arms and no results yet, or 0.
OpId gen_open_branch(Gen *g, OpKind kind);
Scope gen_enter_arm(Gen *g, OpId branch, uint32_t arm);
// Gives a branch or loop its results, and offers them.
void gen_close(Gen *g, OpId op, const Types *types);

// for_loops.c and while_loops.c
Rule gen_for_rule, gen_corner_loop_rule, gen_while_rule, gen_update_loop_rule;
// Adds a scalar, mostly, if no carried value could take in what the body computes.
void gen_add_accumulator(Gen *g, Values *carried);
// As many as can be afforded, at most.
uint32_t gen_trips(Gen *g, uint32_t body_size);
Values gen_add_params(Gen *g, RegionId region, const Types *types);
typedef struct Span {
  ValueId lower, upper, step;
  uint32_t trips; // at most
} Span;
typedef struct Loop {
  OpId op;
  Scope scope;
  uint32_t outer_trips;
  ValueId counter;
  Values params;
  Types types;
} Loop;
// Enters the body of a new `for`. If `extent` is not 0, the counter is an index below it.
bool gen_open_for(Gen *g, Loop *loop, const Values *carried, uint32_t body_size, uint32_t extent);
void gen_open_for_over(Gen *g, Loop *loop, Span span, const Values *carried);
void gen_close_for(Gen *g, const Loop *loop, const Values *next);
// The start of the values for the next round: some of `from`, in their places or rotated, and gaps.
Values gen_permuted(Gen *g, const Types *types, const Values *from);

// guarded.c
Rule gen_guarded_op_rule, gen_trap_rule;

// outsize.c
Rule gen_outsize_rule;
// A program may have a few outsize parts. Tells, one time in so many, that one is to be made here.
bool gen_takes_outsize(Gen *g, uint32_t one_in);
// A count at or just past a power of two, which is at most `most`.
uint32_t gen_excess(Gen *g, uint32_t most);

// functions.c
Rule gen_call_rule, gen_func_ref_rule, gen_closure_rule, gen_apply_rule;
// A function that can be afforded here; `func` is 0 if there is none.
Callee gen_callee(Gen *g);
Types gen_param_types(const Gen *g, FuncId func);
OpId gen_call(Gen *g, Callee callee, const Values *arguments);
// Chooses the arguments; 0 if it cannot be afforded.
OpId gen_apply(Gen *g, ValueId function);
OpId gen_apply_to(Gen *g, ValueId function, const Values *arguments);
// The type, or a scalar if no function may return it.
TypeId gen_returnable(Gen *g, TypeId type);
FuncId gen_add_function(Gen *g);
OpId gen_open_closure(Gen *g, TypeId type);
Types gen_type_run(const TypeId *types, uint32_t count);
ValueId gen_make_closure(Gen *g, TypeId id);
uint32_t gen_apply_cost(Gen *g, TypeId function);
typedef struct Body {
  Scope scope;
  Frame outer;
  int64_t budget;
  Values params;
} Body;
// Enters a function's body, or a closure's if `self` is its type.
Body gen_enter_body(Gen *g, RegionId region, TypeId self, const Types *params, int64_t budget);
// Tells the body's cost.
uint32_t gen_leave_body(Gen *g, const Body *body, const Values *results);

// recursion.c
// The integer type that can count recursion down; ELEM_NONE if recursion is not possible here.
Elem gen_depth_elem(Gen *g);
// These need a parameter of a type that gen_depth_elem has given.
Callee gen_recursive_functions(Gen *g, const Types *params, uint32_t depth_param, int64_t budget);
// Its first parameter is the depth.
void gen_recursive_main(Gen *g, FuncId func, const Types *params, uint32_t size);
ValueId gen_recursive_closure(Gen *g, TypeId id, uint32_t depth_param);

// copies.c
Rule gen_duplicate_rule, gen_twin_run_rule;
// An operand of the op that is or holds something mutable, else its result, else 0.
ValueId gen_object_of(Gen *g, const Op *op);
Run gen_start_run(const Gen *g);
void gen_end_run(const Gen *g, Run *run);
// Copies a run to the present place, and offers its values. `from` become `to`,
// and `results` are translated in place.
void gen_copy_run(Gen *g, const Run *run, const Values *from, const Values *to, Values *results);
static inline void gen_repeat_run(Gen *g, const Run *run) {
  Values none = {0};
  gen_copy_run(g, run, &none, &none, &none);
}

// near_misses.c
// Changes one detail of the op that was just copied, if any may change.
void gen_alter(Gen *g, OpId original, OpId copy);
// Adds a concat, list or tuple that has one operand more or fewer. Tells whether the op is such.
bool gen_vary_arity(Gen *g, const Op *op);

// aliases.c
Rule gen_detour_rule, gen_alias_write_rule;
// The same value under a new name, which hides it from simple analyses; x if there is no way.
ValueId gen_detour(Gen *g, ValueId x);
// Tells whether it took the turn of an ordinary statement.
bool gen_theme_statement(Gen *g);
// The write may hide in a region or behind a call.
void gen_write_somehow(Gen *g, ValueId target);
// A buffer, list or ref that the value is or holds, or 0.
ValueId gen_mutable_part(Gen *g, ValueId value);
// A container whose making is in plain sight folds at once, so at times it takes a detour.
ValueId gen_disguised(Gen *g, ValueId x);
// A detour, a view, or both.
ValueId gen_other_name(Gen *g, ValueId x);

// round_trips.c, matmul_groups.c and chains.c
Rule gen_round_trip_rule, gen_corner_meeting_rule, gen_matmul_sum_rule, gen_matmul_side_rule,
    gen_chain_rule;

// false_constants.c, versions.c, loop_nests.c and formula_rule.c
Rule gen_false_constant_rule, gen_old_version_rule, gen_block_loop_rule, gen_loop_nest_rule,
    gen_perfect_nest_rule, gen_strip_rule, gen_formula_rule;
// Makes each tensor that a loop passes on an update of the one that it got.
void gen_carry_in_place(Gen *g, const Values *carried, Values *next);

#endif
