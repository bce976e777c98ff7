// The columns and stacks of the variables.
#include "src/vm/machine.h"

enum { USUAL_TEMPORARIES = 32 };

static inline bool has_own_column(Storage storage) {
  return (storage != STORAGE_NONE) & (storage != STORAGE_TEMPORARY);
}

static Stack *add_stack(Machine *vm, Stack *stack) {
  *stack = (Stack){.ends = ARENA_ARRAY(vm->arena, uint32_t, vm->width)};
  VEC_PUSH(vm->arena, &vm->stacks, stack);
  return stack;
}

// An outcome shows the mutable arguments, so they are kept whatever the program does.
static void place_arguments(Machine *vm) {
  VarList formals = vm->p->routines.at[vm->p->main].formals;
  vm->arguments = ARENA_ARRAY(vm->arena, uint64_t *, formals.count);
  for (uint32_t i = 0; i < formals.count; i++) {
    const Type *type = vm->places[formals.at[i]].type;
    vm->arguments[i] = type->holds_mutable ? vm_new_column(vm) : NULL;
    if (vm->arguments[i])
      VEC_PUSH(vm->arena, &vm->holders, (Holder){vm->arguments[i], NULL, type});
  }
}

// Temporaries get their columns when their blocks are translated.
void vm_place_variables(Machine *vm) {
  const StackProgram *p = vm->p;
  size_t width = vm->width, count = 2;
  for (VarId id = 1; id < p->vars.count; id++)
    count += has_own_column(p->vars.at[id].storage);
  uint64_t *sink = arena_alloc_aligned(vm->arena, count * width * sizeof *sink, 64);
  uint64_t *next = sink + 2 * width;
  vm->sink = sink;
  vm->spare = sink + width;
  vm->survivors = ARENA_ARRAY(vm->arena, Lane, width);
  vm->codes = ARENA_ZEROED(vm->arena, Code, p->blocks.count);
  add_stack(vm, &vm->returns);
  VEC_RESERVE(vm->arena, &vm->holders, count + p->routines.at[p->main].formals.count);
  Holder *holder = vm->holders.at;
  Place *places = vm->places = ARENA_ARRAY(vm->arena, Place, p->vars.count);
  places[0] =
      (Place){.column = sink, .type = type_get(p->types, ELEM_BOOL), .storage = STORAGE_REGISTER};
  for (VarId id = 1; id < p->vars.count; id++) {
    Var var = p->vars.at[id];
    bool has_column = has_own_column(var.storage);
    Place place = {.column = (uint64_t *)pick_if(has_column, (uintptr_t)next, (uintptr_t)sink),
                   .type = type_get(p->types, var.type),
                   .storage = var.storage};
    if (var.storage == STORAGE_STACK)
      place.stack = add_stack(vm, ARENA_ARRAY(vm->arena, Stack, 1));
    places[id] = place;
    next += has_column * width;
    *holder = (Holder){place.column, place.stack, place.type};
    holder += has_column & !type_id_is_scalar(var.type);
  }
  vm->holders.count = (uint32_t)(holder - vm->holders.at);
  place_arguments(vm);
  VEC_RESERVE(vm->arena, &vm->free_columns, USUAL_TEMPORARIES);
  VEC_PUSH(vm->arena, &vm->free_columns, vm_new_column(vm));
}
