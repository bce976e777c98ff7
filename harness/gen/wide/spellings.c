// The note that asks a target's exporter for other spellings: a copy that nothing uses, at the
// start of @main, whose layout holds the choice.
#include "harness/gen/wide/wide.h"

void gen_add_spellings(Gen *g) {
  uint64_t bits = rng_next(&g->rng);
  // Each bit is set in one program of four.
  Attrs attrs = {.layout =
                     (bits & bits >> 32 & g->profile.spellings) | g->profile.wanted_spellings};
  Builder b = builder_before(g->m, ir_region(g->m, ir_func(g->m, module_main(g->m))->body)->first);
  TypeId type = type_shaped(&g->m->types, TYPE_TENSOR, ELEM_I32, (Shape){1, {1}});
  ValueId zero = build_value(&b, OP_CONST, type, NULL, 0,
                             &(Attrs){.cells = ARENA_ZEROED(g->m->arena, uint64_t, 1)});
  build_value(&b, OP_COPY, type, &zero, 1, &attrs);
}
