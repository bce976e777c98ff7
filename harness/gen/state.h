// The generator's state, and the steps that all its rules are made of.
//
// A step that the profile forbids gives 0, and so does a step that gets 0 as an operand, so a rule
// can stop anywhere and leave a valid program. Nearly every function here draws from the random
// stream: never pass the results of two of them to one call (see rng.h).
#ifndef GEN_STATE_H
#define GEN_STATE_H

#include "harness/gen/chances.h"
#include "harness/gen/range.h"
#include "src/ir/edit.h"
#include "src/support/rng.h"

enum {
  MAX_GROUP = 12, // the most results, arguments or items that a rule puts together
  MAX_CELLS = 72, // of an array that an op builds up; executed work decides how long a test takes
  MAX_TYPE_SIZE = 7,   // in parts
  MAX_TICKETS = 16384, // see Gen.tickets
  SMALL_CONST_END = 8, // constants from 0 up to here are shared
  LAYOUT_COUNT = 2,
  TYPE_KIND_COUNT = TYPE_SUM + 1,
};

// Sets of TypeKind.
typedef uint32_t KindSet;
enum {
  KINDS_SCALAR = 1 << TYPE_SCALAR,
  KINDS_TENSOR = 1 << TYPE_TENSOR,
  KINDS_BUFFER = 1 << TYPE_BUFFER,
  KINDS_ARRAY = KINDS_TENSOR | KINDS_BUFFER,
  KINDS_PURE = KINDS_SCALAR | KINDS_TENSOR,
  KINDS_CELLS = KINDS_SCALAR | KINDS_ARRAY,
  KINDS_MUTABLE = KINDS_BUFFER | 1 << TYPE_LIST | 1 << TYPE_REF,
  KINDS_ALL = (1 << TYPE_KIND_COUNT) - 1,
};

typedef struct Fact {
  Range range;
  ValueId base;       // the value that this one is known to be, or to be a view of; else itself
  uint8_t kind, elem; // of an offered value's type
  bool fresh;         // a new allocation
  // Only the ops that a rule made for it are right, as for an address or a buffer that gets freed.
  // So those are not altered or copied singly, and a copy of the value is not offered.
  bool is_private;
  bool contiguous; // known to be
  bool in_scope;
  bool watched; // worth a place among the results of @main
  bool used;    // read since it was made or last written
} Fact;

typedef struct TypeFact {
  IdVec in_scope;
  uint32_t apply_cost; // the work within which every function value of this type stays, or 0
} TypeFact;

typedef struct Callee {
  FuncId func;
  uint32_t cost;
} Callee;

// What belongs to the function or closure that is being written.
//
// Work counts ops and their elements, times the trips of the loops around them. A call is made only
// if it costs less than the work that is left, which is less than the cost of the caller itself. So
// chains of calls end, even through closures kept in refs.
typedef struct Frame {
  int64_t work_left;
  uint32_t trips;
  ValueId floor; // earlier values belong to other functions
} Frame;

// A run of neighbouring ops: those after `before` (0 at the start of `region`), up to `last`.
typedef struct Run {
  RegionId region;
  OpId before, last;
  uint32_t size;
  int64_t work;
} Run;

// One mutable object that the next ops keep coming back to, in whatever regions they open.
typedef struct Theme {
  ValueId read, written; // two of its names; 0 if there is no theme
  Run reading;
  uint32_t depth; // at which it began
} Theme;

typedef struct Gen {
  Module *m;
  Arena *scratch;
  Rng rng;
  Builder at;
  Frame frame;
  uint32_t depth, max_depth;
  uint32_t emitted, end; // ops so far, and the count at which the present run of them ends

  // This program's swarm.
  Profile profile; // here, op_off and feature_off also cover the wide parts that it lacks
  bool is_wide;    // it may use any of the wider language
  Bounds bounds;
  uint8_t chances[CHANCE_COUNT];
  ElemSet usable[TYPE_BUFFER + 1]; // the element types of which values can be made
  ElemSet counting;                // the integers that may count trips, arms and depths
  Elem index;                      // of indices and sizes
  uint32_t max_rank;
  Elem elems[4];
  Shape shapes[4];
  uint32_t dims[4];
  uint8_t kind_weights[TYPE_BUFFER + 1];
  bool may_trap;
  bool hides_main;        // @main is opaque
  uint32_t outsizes_left; // see outsize.c
  bool has_lifetimes;     // some buffers end before the program does
  // Each rule holds as many tickets as its weight, and each family holds one stretch of them.
  uint8_t *tickets;
  uint32_t ticket_count, family_start[FAMILY_COUNT + 1];

  VEC(Fact) facts;          // by value
  VEC(TypeFact) type_facts; // by type
  IdVec pool;               // the values in scope, oldest first
  IdVec pool_by_kind[TYPE_KIND_COUNT];
  VEC(Callee) callees;
  IdVec sums;
  Theme theme;
  ValueId focus; // the next subject, if it suits the op
  ValueId small_consts[ELEM_END][SMALL_CONST_END], last_indices[MAX_RANK], last_condition;
  Shape last_block;
  Elem echo_elem;
  uint64_t echo_cell;
  IdVec globals, externs; // ops that later ones may name again
  RegionId main_body;     // 0 if @main calls itself, or was written elsewhere
  ValueId model_stream;   // what the last block of a model gave
  uint32_t model_count;
  uint32_t channels;
  IdVec poisoned;      // values of @main that may hold poison, and that only its return uses
  OpId first_copyable; // the operands of earlier ops may be unknown, or hidden here
} Gen;

typedef struct Scope {
  Builder outside;
  uint32_t first; // in the pool
} Scope;

typedef struct Values {
  uint32_t count;
  ValueId at[MAX_GROUP];
} Values;

typedef struct Types {
  uint32_t count;
  TypeId at[MAX_GROUP];
} Types;

static inline void values_add(Values *values, ValueId value) {
  if (value && values->count < MAX_GROUP)
    values->at[values->count++] = value;
}

static inline Values values_without(Values values, uint32_t place) {
  memmove(values.at + place, values.at + place + 1, (--values.count - place) * sizeof *values.at);
  return values;
}

static inline Values values_with(Values values, uint32_t place, ValueId value) {
  memmove(values.at + place + 1, values.at + place, (values.count++ - place) * sizeof *values.at);
  values.at[place] = value;
  return values;
}

static inline Values gen_results_of(const Op *op) {
  Values results = {0};
  for (uint32_t i = 0; i < op->result_count; i++)
    values_add(&results, op->results[i]);
  return results;
}

static inline uint32_t gen_below(Gen *g, uint32_t bound) {
  return rng_below(&g->rng, bound);
}
static inline int32_t gen_between(Gen *g, int32_t low, int32_t high) {
  return rng_between(&g->rng, low, high);
}
static inline bool gen_one_in(Gen *g, uint32_t count) {
  return !gen_below(g, count);
}
static inline bool gen_chance(Gen *g, Chance chance) {
  return rng_percent(&g->rng, g->chances[chance]);
}

static inline bool gen_has_op(const Gen *g, OpKind kind) {
  return !g->profile.op_off[kind];
}
static inline bool gen_has(const Gen *g, Feature feature) {
  return !g->profile.feature_off[feature];
}
static inline bool gen_has_flag(const Gen *g, Flags flag) {
  return profile_flags(&g->profile) & flag;
}
static inline bool gen_avoids(const Gen *g, Hazards hazards) {
  return g->profile.avoided & hazards;
}
static inline bool gen_is_bounded(const Gen *g, Elem elem) {
  return elem_in(elem, g->bounds.bounded);
}
static inline bool gen_can_make(const Gen *g, TypeKind kind, Elem elem) {
  return elem_in(elem, g->usable[kind]);
}
// False for arithmetic on a cramped type.
bool gen_has_room(const Gen *g, OpKind kind, Elem elem);
static inline bool gen_allows(const Gen *g, OpKind kind, TypeKind on, Elem elem) {
  return gen_can_make(g, on, elem) && profile_allows(&g->profile, kind, on, elem) &&
         (!g->bounds.cramped || gen_has_room(g, kind, elem));
}
static inline bool gen_rounds(const Gen *g, Elem elem) {
  return g->bounds.rounds && elem_is_float(elem);
}
static inline const Type *gen_type_of(const Gen *g, ValueId value) {
  return value_type(g->m, value);
}
static inline bool gen_allows_on(const Gen *g, OpKind kind, ValueId value) {
  return value && gen_allows(g, kind, gen_type_of(g, value)->kind, gen_type_of(g, value)->elem);
}
static inline bool gen_can_nest(const Gen *g) {
  return g->depth < g->max_depth;
}
static inline bool gen_affords(const Gen *g, uint64_t cost) {
  return (int64_t)(cost * g->frame.trips) < g->frame.work_left;
}
static inline void gen_charge(Gen *g, uint64_t cost) {
  g->frame.work_left -= (int64_t)(cost * g->frame.trips);
}
// The pointer is valid until the next value is made.
static inline Fact *gen_fact(const Gen *g, ValueId value) {
  return &g->facts.at[value];
}
static inline Range gen_range(const Gen *g, ValueId value) {
  return gen_fact(g, value)->range;
}
static inline bool gen_in_scope(const Gen *g, ValueId value) {
  return value >= g->frame.floor && gen_fact(g, value)->in_scope;
}

// swarm.c
void gen_start(Gen *g, Module *m, Arena *scratch, Rng rng, const Profile *profile, uint32_t size);

// pool.c: making ops, and choosing among the values in scope.
TypeFact *gen_type_fact(Gen *g, TypeId type);
void gen_note(Gen *g, ValueId value, Range range);
// Lets later rules choose a noted value.
ValueId gen_offer(Gen *g, ValueId value);
Range gen_tame_range(const Gen *g, TypeId id);
// Notes and offers a value that came through a region, call or container.
ValueId gen_receive(Gen *g, ValueId value);
void gen_receive_results(Gen *g, OpId id);
OpId gen_op(Gen *g, const OpSpec *spec);
// One result, which is noted but not offered. A `type` of 0 is inferred.
ValueId gen_hidden(Gen *g, OpKind kind, TypeId type, const ValueId *operands, uint32_t count,
                   const Attrs *attrs, Range range);
static inline ValueId gen_emit(Gen *g, OpKind kind, TypeId type, const ValueId *operands,
                               uint32_t count, const Attrs *attrs, Range range) {
  return gen_offer(g, gen_hidden(g, kind, type, operands, count, attrs, range));
}
// No result.
OpId gen_effect(Gen *g, OpKind kind, const ValueId *operands, uint32_t count, const Attrs *attrs);
Scope gen_enter(Gen *g, RegionId region);
// Takes the values made since gen_enter out of scope, and stays in the region.
void gen_forget(Gen *g, Scope scope);
// Ends the region with these values.
void gen_leave(Gen *g, Scope scope, const Values *results);
// These three give 0 if they meet no such value.
ValueId gen_find(Gen *g, TypeId type);
ValueId gen_find_kind(Gen *g, TypeKind kind);
// Prefers unused values. `elems` restricts scalars and arrays only.
ValueId gen_find_among(Gen *g, KindSet kinds, ElemSet elems);

// Whether the op gives or uses a private value.
bool gen_is_private(const Gen *g, const Op *op);
static inline ValueId gen_make_private(Gen *g, ValueId value) {
  if (value)
    gen_fact(g, value)->is_private = true;
  return value;
}

// types.c
// Any of a set that is not empty.
Elem gen_elem_among(Gen *g, ElemSet elems);
// One of the program's few element types if possible; ELEM_NONE if the profile allows none.
Elem gen_elem(Gen *g, TypeKind kind, ElemSet elems);
uint32_t gen_dim(Gen *g);
TypeKind gen_cells_kind(Gen *g, KindSet kinds);
// A scalar or array type, or 0.
TypeId gen_cells_type(Gen *g, KindSet kinds, ElemSet elems);
// Rank 0 gives the scalar type.
TypeId gen_reshaped(Gen *g, TypeId array, Shape shape);
// A shape that broadcasts to the given one; its rank may be 0.
Shape gen_narrower_shape(Gen *g, Shape shape);
// A shape to which the given one broadcasts.
Shape gen_wider_shape(Gen *g, Shape shape);
bool gen_may_contain(const Gen *g, TypeId item);
// A declared or new sum type, or 0.
TypeId gen_sum_type(Gen *g);
TypeId gen_parameter_type(Gen *g);
Types gen_types_of(const Gen *g, const ValueId *values, uint32_t count);

// constants.c
// A scalar, or an array filled with the cell. A buffer is not offered.
ValueId gen_splat(Gen *g, TypeId id, uint64_t cell);
ValueId gen_small(Gen *g, Elem elem, int32_t number);
// A constant that can be the other operand of an element-wise op on `x`.
ValueId gen_small_beside(Gen *g, ValueId x, int32_t number);
uint64_t gen_cell(Gen *g, Elem elem);
// An extreme number or a hint, of a type that is not bounded.
uint64_t gen_corner_cell(Gen *g, Elem elem);
// A scalar or tensor.
ValueId gen_constant(Gen *g, TypeId id);

// A tensor of extreme numbers, which tries an op on several at once; 0 if the type may have none.
ValueId gen_corners(Gen *g, TypeId id);

// guards.c
// x in the range, as whole numbers: x itself, x under a guard, or at worst a constant.
ValueId gen_confine(Gen *g, ValueId x, int32_t low, int32_t high);
// x, fit to cross into a buffer, container, region or function.
ValueId gen_tame(Gen *g, ValueId x);
void gen_tame_all(Gen *g, Values *values);
// The right operand of a division or shift, kept from the avoided hazards.
ValueId gen_guard_right(Gen *g, OpKind kind, ValueId y);
// Guards factors so that sums of `terms` products of them are exact.
void gen_guard_product(Gen *g, ValueId *x, ValueId *y, uint32_t terms);
// Guards elements so that `count` of them combine exactly.
ValueId gen_guard_fold(Gen *g, OpKind combine, ValueId x, uint32_t count);
// An integer scalar in the range, as a constant or known only at run time.
ValueId gen_int_between(Gen *g, Elem elem, int32_t low, int32_t high);
// The same for an index from 0, which may leave the range unless the hazard is avoided.
ValueId gen_index(Gen *g, Elem elem, int32_t high, Hazards outside);

// values.c
// A value of the type, found or made. It cannot fail.
ValueId gen_value(Gen *g, TypeId type);
// Another value of the same type.
ValueId gen_other(Gen *g, ValueId x);
ValueId gen_tame_value(Gen *g, TypeId type);
ValueId gen_make(Gen *g, TypeId type);
// A scalar or array that the op accepts, or 0.
ValueId gen_subject(Gen *g, OpKind kind, KindSet kinds);
// A value of any type. It cannot fail.
ValueId gen_any(Gen *g);
// Tame values of any type, some of one type or the same.
Values gen_group(Gen *g, uint32_t count);
Values gen_values_for(Gen *g, const TypeId *types, uint32_t count);
// A scalar or array turned into the scalar or tensor type, or 0.
ValueId gen_coerce(Gen *g, ValueId x, TypeId id);

// results.c: the results of a region, which keep its unused values live.
// Fills the empty places of `results`, and leaves the others alone.
void gen_results_for(Gen *g, Scope scope, const Types *types, Values *results);
// Adds from `least` to `most` results of any types.
void gen_free_results(Gen *g, Scope scope, uint32_t least, uint32_t most, KindSet kinds,
                      Values *results);

// rules.c
void gen_deal_tickets(Gen *g, const uint8_t op_factors[OP_KIND_COUNT]);
void gen_rule(Gen *g, OpKind kind);
void gen_statement(Gen *g);
// An op of these families, by this program's weights; `const` if they have none.
OpKind gen_family_op(Gen *g, OpFamily first, OpFamily last);
void gen_statements(Gen *g, uint32_t size);
uint32_t gen_body_size(Gen *g);
// Sometimes a write to `target` (which may be 0), sometimes another op, often nothing.
void gen_interlude(Gen *g, ValueId target);

#endif
