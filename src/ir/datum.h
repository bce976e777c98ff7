// Run-time values as they enter and leave a run. A Datum describes itself and refers to no module,
// so the outcomes of different programs and engines can be compared.
#ifndef IR_DATUM_H
#define IR_DATUM_H

#include "src/ir/hazard.h"
#include "src/ir/type.h"

// What the oracle knows of an element beside its cell: one of the constants, a span, or a pointer
// to a Bound. Other engines leave it at MARK_NONE.
typedef uint64_t Mark;
enum {
  MARK_NONE,
  MARK_POISON,
  MARK_UNKNOWN, // some value that is no poison; the cell is one that it may have
  MARK_ADDRESS, // it depends on where memory lies, so it is known only as a place in memory
  MARK_CONSTANTS,
};
#define MARK_SPAN ((Mark)1 << 63) // see oracle/span.h; the cell is the only right value

// Every legal evaluation gives a float within `radius` of `centre`; see oracle/bound.h.
typedef struct Bound {
  double centre, radius;
} Bound;

// NULL unless the mark is a bound.
static inline const Bound *mark_bound(Mark mark) {
  return mark >= MARK_CONSTANTS && mark < MARK_SPAN ? (const Bound *)(uintptr_t)mark : NULL;
}

typedef struct Datum Datum;

// Two lists or refs are the same object if they are the same Datum. Two buffers share storage if
// their `storage` is equal. Data may be cyclic and very deep, so walks must not recurse. A function
// value shows only its kind.
struct Datum {
  TypeKind kind;
  Elem elem;
  union {
    struct { // scalar
      uint64_t cell;
      Mark mark;
    };
    struct { // tensor, buffer: element (i, j) is cells[offset + i * strides[0] + j * ...]
      uint64_t *cells;
      Mark *marks;         // beside the cells; NULL stands for MARK_NONE throughout
      const void *storage; // buffers: an identity only, usually equal to `cells`
      uint32_t offset;
      uint32_t strides[MAX_RANK]; // a tensor is always row-major, at offset 0
      Shape shape;
    };
    struct { // tuple, list, ref (one item), sum
      Datum **items;
      uint32_t item_count;
      uint32_t constructor;
      const char *constructor_name;
    };
  };
};

Datum *datum_scalar(Arena *arena, Elem elem, uint64_t cell);
// A fresh row-major tensor or buffer, whose cells the caller fills.
Datum *datum_array(Arena *arena, TypeKind kind, Elem elem, const Shape *shape);
// A tuple, list, ref, sum or function, whose items the caller fills.
Datum *datum_compound(Arena *arena, TypeKind kind, uint32_t item_count);
// Where in `cells` the n-th element in row-major order lies.
uint32_t datum_cell_index(const Datum *array, uint32_t n);
// The n-th element in row-major order, as a scalar. A scalar is its own only element.
Datum datum_element(const Datum *datum, uint32_t n);
// One more than the last index of `cells` that the array reaches.
uint32_t datum_extent(const Datum *array);
typedef VEC(Datum *) DatumVec;
// The buffers that the data are or hold, each once.
DatumVec data_buffers(Arena *arena, Datum *const *data, uint32_t count);
// Deep copies that share storage and objects among themselves as the originals do.
Datum **data_copy(Arena *arena, Datum *const *data, uint32_t count);

typedef enum RunEnd {
  END_RETURNED,
  END_ASSERT,      // a trap
  END_LIST_INDEX,  // a trap
  END_OUT_OF_FUEL, // from here on, nothing else in the outcome means anything
  END_TOO_DEEP,    // the limit on call depth
  END_OUT_OF_MEMORY,
  END_UNDEFINED, // Outcome.cause tells why
} RunEnd;

typedef struct TraceEntry {
  bool is_draw;
  Datum *
      value; // a scalar or a tensor, as which a buffer is recorded too; for a call, a tuple of them
  const char *callee; // of an external call; else NULL
} TraceEntry;

// What one run showed.
typedef struct Outcome {
  RunEnd end;
  Hazards hazards;   // from the oracle only
  HazardIndex cause; // of END_UNDEFINED
  uint64_t assert_code;
  Datum **results;   // none unless it returned
  Datum **arguments; // all of them, as the run left them, after a trap too
  uint32_t result_count, argument_count;
  VEC(TraceEntry) trace;
  uint64_t fuel_used; // in the engine's own units
} Outcome;

Outcome *outcome_copy(Arena *arena, const Outcome *outcome);

static inline bool outcome_finished(const Outcome *outcome) {
  return outcome->end < END_OUT_OF_FUEL;
}

// The arguments of one run of @main. Engines copy what they may change.
typedef struct Input {
  Datum **arguments;
  uint32_t argument_count;
  bool expects_all;        // else only the results, or the trap, were given
  const Outcome *expected; // may be NULL
} Input;

#endif
