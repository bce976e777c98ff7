#include "oracle/compare.h"

#include "oracle/view.h"
#include "src/ir/datum_text.h"

#include <math.h>

enum {
  // Small observations are walked without noting which pairs were seen.
  UNNOTED_PAIRS = 64,
  PATH_ENDS = 6, // the steps shown at each end of a long path
  SHOWN_CHARS = 120,
};

// Two containers whose items are being compared.
typedef struct Visit {
  const Datum *expected, *actual;
  uint32_t next;
} Visit;

typedef struct Comparer {
  Arena *scratch;
  Text *description; // may be NULL
  const char *root;
  uint32_t root_index;
  VEC(Visit) path;
  uint64_t pair_count;
  Map seen;
  bool checks_sharing, sharing_differs;
  Map partners[2]; // of the mutable objects on each side
  Text sharing;    // its first difference, told only if no value differs
} Comparer;

static void describe_place(const Comparer *c, Text *out) {
  text_printf(out, "%s %u", c->root, c->root_index);
  for (uint32_t i = 0; i < c->path.count; i++) {
    const Visit *visit = &c->path.at[i];
    if (i >= PATH_ENDS && i + PATH_ENDS < c->path.count) {
      if (i == PATH_ENDS)
        text_printf(out, ", %u more steps", c->path.count - 2 * PATH_ENDS);
    } else if (visit->expected->kind == TYPE_REF) {
      text_add(out, ", contents");
    } else {
      text_printf(out, ", %s %u", visit->expected->kind == TYPE_SUM ? "field" : "item",
                  visit->next - 1);
    }
  }
}

// One level of a value: enough to tell it from another of a different form.
static void describe_form(Text *out, const Datum *datum) {
  static const char *const kinds[] = {"scalar", "tensor", "buffer",   "tuple",
                                      "list",   "ref",    "function", "sum"};
  if (datum->kind == TYPE_SCALAR) {
    element_print(out, datum->elem, datum->cell, datum->mark);
  } else if (datum->kind <= TYPE_BUFFER) {
    text_printf(out, "a %s<", kinds[datum->kind]);
    for (uint32_t axis = 0; axis < datum->shape.rank; axis++)
      text_printf(out, "%ux", datum->shape.dims[axis]);
    text_printf(out, "%s>", elem_name(datum->elem));
  } else if (datum->kind == TYPE_SUM && datum->constructor_name) {
    text_printf(out, "%.*s", SHOWN_CHARS, datum->constructor_name);
  } else if (datum->kind == TYPE_TUPLE || datum->kind == TYPE_LIST) {
    text_printf(out, "a %s of %u", kinds[datum->kind], datum->item_count);
  } else {
    text_printf(out, "a %s", kinds[datum->kind]);
  }
}

// `element` is the row-major position in the array `within`, which may be NULL.
static bool differ(const Comparer *c, const Datum *expected, const Datum *actual,
                   const Datum *within, uint32_t element) {
  Text *out = c->description;
  if (!out)
    return false;
  describe_place(c, out);
  if (within && within->shape.rank) {
    uint32_t strides[MAX_RANK];
    shape_row_major_strides(&within->shape, strides);
    for (uint32_t axis = 0; axis < within->shape.rank; axis++)
      text_printf(out, "%s%u", axis ? ", " : ", element [",
                  element / strides[axis] % within->shape.dims[axis]);
    text_add_char(out, ']');
  }
  // Of what was got, the cell counts, and not what else it might have been.
  Datum got = {.elem = actual->elem};
  if (actual->kind == TYPE_SCALAR)
    got.cell = actual->cell;
  bool is_plain = actual->kind != TYPE_SCALAR || actual->mark == MARK_POISON;
  const Datum *sides[] = {expected, is_plain ? actual : &got};
  for (uint32_t side = 0; side < 2; side++) {
    text_add(out, side ? ", got " : ": expected ");
    describe_form(out, sides[side]);
    if (sides[side]->kind == TYPE_SCALAR && expected->elem != actual->elem)
      text_printf(out, " : %s", elem_name(sides[side]->elem));
  }
  return false;
}

bool element_refines(const Datum *expected, const Datum *actual) {
  if (expected->mark == MARK_POISON || actual->mark == MARK_POISON)
    return expected->mark == MARK_POISON;
  const Bound *bound = mark_bound(expected->mark);
  if (bound && elem_is_float(expected->elem))
    return fabs(cell_to_double(actual->elem, actual->cell) - bound->centre) <= bound->radius;
  return bound || expected->mark == MARK_UNKNOWN || expected->mark == MARK_ADDRESS ||
         cells_same(expected->elem, expected->cell, actual->cell);
}

static bool same_form(const Datum *a, const Datum *b) {
  if (a->kind != b->kind)
    return false;
  if (a->kind == TYPE_SCALAR)
    return a->elem == b->elem && element_refines(a, b);
  if (a->kind <= TYPE_BUFFER)
    return a->elem == b->elem && shapes_equal(&a->shape, &b->shape);
  return a->kind == TYPE_FUNCTION || (a->item_count == b->item_count &&
                                      (a->kind != TYPE_SUM || a->constructor == b->constructor));
}

static bool same_cells(const Comparer *c, const Datum *expected, const Datum *actual) {
  uint32_t count = view_dense_count(expected);
  if (count != NOT_DENSE && view_dense_count(actual) != NOT_DENSE && !actual->marks &&
      (!count || memcmp(expected->cells + expected->offset, actual->cells + actual->offset,
                        count * sizeof(uint64_t)) == 0))
    return true;
  count = shape_cells(&expected->shape);
  for (uint32_t i = 0; i < count; i++) {
    Datum a = datum_element(expected, i), b = datum_element(actual, i);
    if (!element_refines(&a, &b))
      return differ(c, &a, &b, expected, i);
  }
  return true;
}

// The mutable objects of the two sides must pair off one to one.
static void pair_objects(Comparer *c, const Datum *expected, const Datum *actual) {
  bool is_buffer = expected->kind == TYPE_BUFFER;
  if (is_buffer && !shape_cells(&expected->shape))
    return; // no program can tell what it shares
  const uintptr_t identities[] = {(uintptr_t)(is_buffer ? expected->storage : expected),
                                  (uintptr_t)(is_buffer ? actual->storage : actual)};
  for (uint32_t side = 0; side < 2; side++) {
    uint64_t *partner = map_slot(c->scratch, &c->partners[side], identities[side]);
    if (!*partner) {
      *partner = identities[!side] + 1;
    } else if (*partner == identities[!side] + 1) {
      return;
    } else {
      c->sharing_differs = true;
      if (c->description) {
        describe_place(c, &c->sharing);
        text_add(&c->sharing,
                 side ? ": expected storage of its own, got storage shared with an earlier value"
                      : ": expected to share storage with an earlier value, but does not");
      }
      return;
    }
  }
}

// This ends cycles, and keeps shared parts from being walked once for each way to reach them.
static bool seen_before(Comparer *c, const Datum *expected, const Datum *actual) {
  if (++c->pair_count <= UNNOTED_PAIRS)
    return false;
  for (uint64_t key = hash_add(hash_add(0, (uintptr_t)expected), (uintptr_t)actual);; key++) {
    uint64_t *entry = map_slot(c->scratch, &c->seen, key);
    const Visit *pair = (const Visit *)(uintptr_t)*entry;
    if (!pair) {
      *entry = (uintptr_t)arena_copy(c->scratch, &(Visit){expected, actual, 0}, sizeof(Visit));
      return false;
    }
    if (pair->expected == expected && pair->actual == actual)
      return true;
  }
}

// Compares one level, and puts a container on the path.
static bool visit(Comparer *c, const Datum *expected, const Datum *actual) {
  if (!same_form(expected, actual))
    return differ(c, expected, actual, NULL, 0);
  if (expected->kind == TYPE_SCALAR || expected->kind == TYPE_FUNCTION ||
      seen_before(c, expected, actual))
    return true;
  if (type_kind_is_mutable(expected->kind) && c->checks_sharing && !c->sharing_differs)
    pair_objects(c, expected, actual);
  if (expected->kind <= TYPE_BUFFER)
    return same_cells(c, expected, actual);
  VEC_PUSH(c->scratch, &c->path, (Visit){expected, actual, 0});
  return true;
}

static bool same_value(Comparer *c, const char *root, uint32_t index, const Datum *expected,
                       const Datum *actual) {
  c->root = root;
  c->root_index = index;
  bool same = visit(c, expected, actual);
  while (same && c->path.count) {
    Visit *top = &VEC_LAST(&c->path);
    if (top->next == top->expected->item_count) {
      c->path.count--;
    } else {
      uint32_t item = top->next++;
      same = visit(c, top->expected->items[item], top->actual->items[item]);
    }
  }
  return same;
}

static bool same_values(Comparer *c, const char *root, Datum *const *expected,
                        uint32_t expected_count, Datum *const *actual, uint32_t actual_count) {
  if (expected_count != actual_count) {
    if (c->description)
      text_printf(c->description, "%s count: expected %u, got %u", root, expected_count,
                  actual_count);
    return false;
  }
  for (uint32_t i = 0; i < expected_count; i++)
    if (!same_value(c, root, i, expected[i], actual[i]))
      return false;
  return true;
}

static void describe_entry(Text *out, const Outcome *outcome, uint32_t i) {
  if (i == outcome->trace.count) {
    text_add(out, "the end of the trace");
    return;
  }
  if (outcome->trace.at[i].callee) {
    text_printf(out, "a call of @%.*s", SHOWN_CHARS, outcome->trace.at[i].callee);
    return;
  }
  text_add(out, outcome->trace.at[i].is_draw ? "a draw of " : "a print of ");
  describe_form(out, outcome->trace.at[i].value);
}

static bool same_event(const TraceEntry *a, const TraceEntry *b) {
  return a->is_draw == b->is_draw &&
         (a->callee && b->callee ? strcmp(a->callee, b->callee) == 0 : a->callee == b->callee);
}

static bool same_trace(Comparer *c, const Outcome *expected, const Outcome *actual) {
  uint32_t common = (uint32_t)min_u64(expected->trace.count, actual->trace.count), i = 0;
  for (; i < common && same_event(&expected->trace.at[i], &actual->trace.at[i]); i++)
    if (!same_value(c, "trace entry", i, expected->trace.at[i].value, actual->trace.at[i].value))
      return false;
  if (i == expected->trace.count && i == actual->trace.count)
    return true;
  if (c->description) {
    text_printf(c->description, "trace entry %u: expected ", i);
    describe_entry(c->description, expected, i);
    text_add(c->description, ", got ");
    describe_entry(c->description, actual, i);
  }
  return false;
}

static void describe_end(Text *out, const Outcome *outcome) {
  static const char *const ends[] = {[END_RETURNED] = "a return",
                                     [END_ASSERT] = "a failed assert with code ",
                                     [END_LIST_INDEX] = "a list index trap",
                                     [END_OUT_OF_FUEL] = "no end within the fuel",
                                     [END_TOO_DEEP] = "calls nested too deeply",
                                     [END_OUT_OF_MEMORY] = "exhausted memory",
                                     [END_UNDEFINED] = "undefined behaviour"};
  text_add(out, ends[outcome->end]);
  if (outcome->end == END_ASSERT)
    text_add_uint(out, outcome->assert_code);
}

static DifferenceKind first_difference(Comparer *c, const Outcome *expected, const Outcome *actual,
                                       bool whole) {
  if (expected->end != actual->end ||
      (expected->end == END_ASSERT && expected->assert_code != actual->assert_code)) {
    if (c->description) {
      text_add(c->description, "expected ");
      describe_end(c->description, expected);
      text_add(c->description, ", got ");
      describe_end(c->description, actual);
    }
    return DIFFERENCE_END;
  }
  if (!outcome_finished(expected))
    return DIFFERENCE_NONE;
  if (whole && !same_trace(c, expected, actual))
    return DIFFERENCE_TRACE;
  if (!same_values(c, "result", expected->results, expected->result_count, actual->results,
                   actual->result_count))
    return DIFFERENCE_RESULT;
  if (whole && !same_values(c, "argument", expected->arguments, expected->argument_count,
                            actual->arguments, actual->argument_count))
    return DIFFERENCE_ARGUMENT;
  if (!c->sharing_differs)
    return DIFFERENCE_NONE;
  if (c->description)
    text_add(c->description, text_string(&c->sharing));
  return DIFFERENCE_SHARING;
}

static DifferenceKind compare(Arena *scratch, const Outcome *expected, const Outcome *actual,
                              Text *description, bool whole) {
  ArenaMark mark = arena_mark(scratch);
  Comparer c = {.scratch = scratch,
                .description = description,
                .checks_sharing = whole,
                .sharing.arena = scratch};
  DifferenceKind kind = first_difference(&c, expected, actual, whole);
  arena_release(scratch, mark);
  return kind;
}

DifferenceKind outcomes_compare(Arena *scratch, const Outcome *expected, const Outcome *actual,
                                Text *description) {
  return compare(scratch, expected, actual, description, true);
}

DifferenceKind outcome_compare_expected(Arena *scratch, const Input *input, const Outcome *actual,
                                        Text *description) {
  if (!input->expected)
    return DIFFERENCE_NONE;
  return compare(scratch, input->expected, actual, description, input->expects_all);
}
