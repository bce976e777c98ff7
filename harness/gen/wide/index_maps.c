// Sums, multiples, quotients and remainders of a few small integers, as indices are computed. A
// value stands several times, so that terms cancel.
#include "harness/gen/wide/wide.h"

static ValueId narrow_value(Gen *g) {
  ValueId x = gen_find_among(g, KINDS_SCALAR, g->counting);
  if (!x || elem_bits(gen_type_of(g, x)->elem) > 32)
    x = gen_can_make(g, TYPE_SCALAR, ELEM_I8) ? gen_convert(g, OP_CONVERT, x, ELEM_I8) : 0;
  return gen_convert(g, gen_one_in(g, 2) ? OP_CONVERT : OP_UCONVERT, x, g->index);
}

void gen_index_map_rule(Gen *g, OpKind kind) {
  static const OpKind steps[] = {OP_ADD, OP_ADD, OP_SUB, OP_SUB, OP_MUL,
                                 OP_SHR, OP_SHR, OP_AND, OP_AND};
  Values terms = {0};
  for (int32_t left = gen_one_in(g, 3) ? 2 : 1; left; left--)
    values_add(&terms, narrow_value(g));
  int32_t bits = gen_between(g, 1, 4);
  ValueId x = terms.at[0];
  for (int32_t i = 0, count = gen_between(g, 2, 6); x && i < count; i++) {
    // Sums come first, as a rule.
    kind = steps[gen_below(g, i < 2 && !gen_one_in(g, 4) ? 4 : COUNT_OF(steps))];
    bits = gen_one_in(g, 3) ? gen_between(g, 1, 4) : bits;
    bool is_sum = kind == OP_ADD || kind == OP_SUB;
    int32_t number = kind == OP_SHR     ? bits
                     : kind == OP_AND   ? (1 << bits) - 1
                     : gen_one_in(g, 2) ? 1 << bits
                                        : gen_between(g, -9, 9);
    ValueId other = is_sum && gen_one_in(g, 2) ? terms.at[gen_below(g, terms.count)]
                                               : gen_small(g, g->index, number);
    x = is_sum && gen_one_in(g, 3) ? gen_binary(g, kind, other, x) : gen_binary(g, kind, x, other);
    values_add(&terms, gen_one_in(g, 4) ? x : 0);
  }
  if (x)
    gen_fact(g, x)->watched = true;
}
