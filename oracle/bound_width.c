// Whether the bounds of an outcome leave anything to compare.
#include "oracle/bound.h"

// A bound says nothing if its radius is over this part of the greatest magnitude in its array, and
// of least_scale, below which a result is taken for a cancellation to zero.
static const double widest_share = 0.25, least_scale = 0x1p-10;

typedef struct Tally {
  uint32_t values, silent;
} Tally;

static void count_value(Tally *tally, const Datum *value, bool only_if_marked) {
  if (value->kind == TYPE_TUPLE)
    for (uint32_t i = 0; i < value->item_count; i++)
      if (value->items[i]->kind <= TYPE_BUFFER)
        count_value(tally, value->items[i], only_if_marked);
  if (value->kind > TYPE_BUFFER)
    return;
  uint32_t count = value->kind == TYPE_SCALAR ? 1 : shape_cells(&value->shape);
  uint32_t bounded = 0, silent = 0;
  double scale = least_scale;
  for (uint32_t n = 0; n < count && (value->kind == TYPE_SCALAR || value->marks); n++) {
    Datum element = datum_element(value, n);
    const Bound *bound = mark_bound(element.mark);
    bounded += bound != NULL;
    silent += element.mark == MARK_UNKNOWN;
    if (bound || (!element.mark && elem_is_float(element.elem)))
      scale = fmax(scale, fabs(bound ? bound->centre : float_value(element.elem, element.cell)));
  }
  for (uint32_t n = 0; n < count && bounded; n++) {
    const Bound *bound = mark_bound(datum_element(value, n).mark);
    silent += bound && bound->radius > widest_share * scale;
  }
  tally->values += count && (!only_if_marked || bounded || silent);
  tally->silent += 2 * silent > count;
}

bool bounds_say_nothing(const Outcome *outcome) {
  Tally tally = {0};
  for (uint32_t i = 0; i < outcome->result_count; i++)
    count_value(&tally, outcome->results[i], false);
  for (uint32_t i = 0; i < outcome->trace.count; i++)
    count_value(&tally, outcome->trace.at[i].value, false);
  // An argument that the run left alone is no evidence.
  for (uint32_t i = 0; i < outcome->argument_count; i++)
    if (outcome->arguments[i]->kind == TYPE_BUFFER)
      count_value(&tally, outcome->arguments[i], true);
  return 2 * tally.silent > tally.values;
}
