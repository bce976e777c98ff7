// Mutations of constants, inputs and the pipeline.
#include "harness/mutate/mutation.h"

enum { MOST_INPUTS = 6, LONGEST_PIPELINE = 8 };

static bool is_const(const Module *m, const Op *op) {
  return op->kind == OP_CONST && value_type(m, op->results[0])->cell_count;
}

bool mutation_constant(Mutation *mu) {
  Module *m = mu->m;
  OpId id = mutation_pick_op(mu, is_const);
  if (!id)
    return false;
  const Op *op = ir_op(m, id);
  const Type *type = value_type(m, op->results[0]);
  uint64_t *cells = arena_copy(m->arena, const_cells(op), type->cell_count * sizeof *cells);
  uint32_t index = rng_below(mu->rng, type->cell_count);
  uint64_t cell = cells[index] = mutation_draw_cell(mu, type->elem, cells[index]);
  for (uint32_t i = rng_percent(mu->rng, 40) ? 0 : type->cell_count; i < type->cell_count; i++)
    cells[i] = cell;
  op_set_kind(m, id, OP_CONST, op->attrs.cells ? &(Attrs){.cells = cells} : &(Attrs){.cell = cell});
  return true;
}

bool mutation_input(Mutation *mu) {
  InputVec *inputs = &mu->c->inputs;
  Input *input = inputs->count ? &inputs->at[rng_below(mu->rng, inputs->count)] : NULL;
  Datum *argument = input && input->argument_count
                        ? input->arguments[rng_below(mu->rng, input->argument_count)]
                        : NULL;
  if (argument && argument->kind <= TYPE_BUFFER &&
      (argument->kind == TYPE_SCALAR || shape_cells(&argument->shape)) &&
      rng_percent(mu->rng, 70)) {
    uint64_t *cell = argument->kind == TYPE_SCALAR
                         ? &argument->cell
                         : &argument->cells[datum_cell_index(
                               argument, rng_below(mu->rng, shape_cells(&argument->shape)))];
    *cell = mutation_draw_cell(mu, argument->elem, *cell);
    return true;
  }
  if (input && (inputs->count >= MOST_INPUTS || rng_percent(mu->rng, 60)))
    *input = VEC_POP(inputs);
  gen_inputs(mu->c, mu->rng, mu->profile, 1);
  return true;
}

bool mutation_pipeline(Mutation *mu) {
  const Recipe *recipe = mu->mutator->recipe;
  // Another compiler takes a batch with one pipeline, which the caller chooses.
  if (recipe->passes || recipe->target->batch_size > 1)
    return false;
  WordVec items = pipeline_split(mu->scratch, mu->c->passes ? mu->c->passes : "");
  WordVec drawn =
      pipeline_split(mu->scratch, recipe_pipeline(recipe, mu->scratch, rng_next(mu->rng)));
  uint32_t choice = rng_below(mu->rng, 5);
  uint32_t index = rng_below(mu->rng, items.count);
  if (!items.count || !drawn.count || choice == 0) {
    items = drawn;
  } else if (choice == 1 && items.count > 1) {
    items.at[index] = VEC_POP(&items);
  } else if (choice <= 3 && items.count < LONGEST_PIPELINE) {
    VEC_PUSH(mu->scratch, &items, items.at[index]);
    items.at[index] = drawn.at[0];
  } else {
    items.at[index] = drawn.at[0];
  }
  mu->c->passes = pipeline_join(mu->m->arena, items.at, items.count);
  return true;
}
