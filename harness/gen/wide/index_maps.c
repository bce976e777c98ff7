// Sums, multiples, quotients and remainders of a few small integers, as indices are computed. A
// value stands several times, so that terms cancel.
#include "harness/gen/wide/wide.h"

static ValueId narrow_value(Gen *g) {
  ValueId x = gen_find_among(g, KINDS_SCALAR, g->counting);
  if (!x || elem_bits(gen_type_of(g, x)->elem) > 32)
    x = gen_can_make(g, TYPE_SCALAR, ELEM_I8) ? gen_convert(g, OP_CONVERT, x, ELEM_I8) : 0;
  return gen_convert(g, gen_one_in(g, 2) ? OP_CONVERT : OP_UCONVERT, x, g->index);
}

static ValueId with_sum(Gen *g, ValueId x, ValueId other) {
  OpKind kind = gen_one_in(g, 2) ? OP_ADD : OP_SUB;
  return gen_one_in(g, 2) ? gen_binary(g, kind, other, x) : gen_binary(g, kind, x, other);
}

// A product, or a quotient or remainder of a power of two.
static ValueId scaled(Gen *g, ValueId x) {
  static const OpKind kinds[] = {OP_MUL, OP_SHR, OP_SHR, OP_AND, OP_AND};
  OpKind kind = kinds[gen_below(g, COUNT_OF(kinds))];
  int32_t bits = gen_between(g, 1, 4);
  int32_t number = kind == OP_SHR     ? bits
                   : kind == OP_AND   ? (1 << bits) - 1
                   : gen_one_in(g, 2) ? 1 << bits
                                      : gen_between(g, -9, 9);
  return gen_binary(g, kind, x, gen_small(g, g->index, number));
}

// Sums come first, as a rule.
void gen_index_map_rule(Gen *g, OpKind kind) {
  (void)kind;
  Values terms = {0};
  for (int32_t left = gen_one_in(g, 3) ? 2 : 1; left; left--)
    values_add(&terms, narrow_value(g));
  ValueId x = terms.at[0];
  for (int32_t i = 0, count = gen_between(g, 3, 5); x && i < count; i++) {
    if ((i < 2) == gen_one_in(g, 5))
      x = scaled(g, x);
    else if ((i == 0) == gen_one_in(g, 4))
      x = with_sum(g, x, terms.at[gen_below(g, terms.count)]);
    else
      x = with_sum(g, x, gen_small(g, g->index, gen_between(g, -9, 9)));
    values_add(&terms, gen_one_in(g, 4) ? x : 0);
  }
  if (x)
    gen_fact(g, x)->watched = true;
}
