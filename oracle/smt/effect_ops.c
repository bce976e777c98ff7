// The ops that add to the trace or end the run, and all_reduce.
#include "oracle/smt/arrays.h"

// `values` are scalars and tensors: the op's operands, or for a draw, its result.
static void record(const Site *s, const Sym *const *values, uint32_t count) {
  Machine *mc = s->mc;
  bool is_draw = s->op->kind == OP_RAND;
  const Type **types = ARENA_ARRAY(mc->arena, const Type *, count);
  for (uint32_t i = 0; i < count; i++)
    types[i] = is_draw ? result_type(s, i) : operand_type(s, i);
  VEC_PUSH(mc->arena, &mc->trace,
           (Traced){machine_reached(mc), is_draw, s->op->kind == OP_EXTERN ? s->op->attrs.name : "",
                    types, sym_of_items(s->t, 0, values, count)});
}

static TermId mix(Terms *t, TermId bits, int64_t shift) {
  return term_op(t, OP_XOR, bits, term_op(t, OP_USHR, bits, term_i64(t, shift)));
}

static TermId drawn(Terms *t, Elem elem, TermId state) {
  TermId bits = mix(t, state, 30);
  bits = mix(t, term_op(t, OP_MUL, bits, term_const(t, ELEM_I64, 0xbf58476d1ce4e5b9)), 27);
  bits = mix(t, term_op(t, OP_MUL, bits, term_const(t, ELEM_I64, 0x94d049bb133111eb)), 31);
  if (elem == ELEM_BOOL)
    bits = term_op(t, OP_AND, bits, term_i64(t, 1));
  if (!elem_is_float(elem))
    return term_convert(t, OP_CONVERT, elem, bits);
  TermId top = term_convert(t, OP_CONVERT, ELEM_F32, term_op(t, OP_USHR, bits, term_i64(t, 56)));
  TermId scale = term_const(t, ELEM_F32, cell_from_double(ELEM_F32, 1.0 / 256));
  return term_convert(t, OP_CONVERT, elem, term_op(t, OP_MUL, top, scale));
}

static void draw(const Site *s) {
  Terms *t = s->t;
  const Type *type = result_type(s, 0);
  Cell *out = sym_new_cells(t, &type->shape, s->results);
  TermId stream = term_i64(t, SLOT_STREAM), state = heap_read(s->mc, stream).cell.value;
  for (uint32_t i = 0; i < type->cell_count; i++) {
    state = term_op(t, OP_ADD, state, term_const(t, ELEM_I64, 0x9e3779b97f4a7c15));
    out[i] = cell_of(drawn(t, type->elem, state));
  }
  heap_write(s->mc, stream, (Contents){.cell = cell_of(state)});
  record(s, s->results, 1);
}

static const Sym *all_reduce(const Site *s) {
  const Sym *result = s->operands[0];
  for (uint32_t i = 1; i < ALL_REDUCE_REPLICAS; i++)
    result = array_computed(s, s->op->attrs.combine, ELEM_NONE,
                            (const Sym *[]){result, s->operands[0]}, 2);
  return result;
}

// What an external function gives. To the solver, it is any function of the name, the arguments and
// the number of the call. The traces must be equal, so that number stands for all earlier effects.
typedef struct Answers {
  TermId digest, call, unknown;
  int64_t given;
} Answers;

static void digest_argument(Terms *t, Answers *answers, const Sym *argument) {
  for (uint32_t n = 0; n < argument->count; n++) {
    const Cell cell = argument->cells[n];
    answers->digest =
        term_external(t, TERM_DIGEST, ELEM_I64, (TermId[3]){answers->digest, cell.value});
    TermId open = term_or(t, term_or(t, cell.poison, cell.unknown), cell_is_address(t, cell));
    answers->unknown = term_or(t, answers->unknown, open);
  }
}

static const Sym *answer(Terms *t, Answers *answers, Elem elem, const Shape *shape) {
  const Sym *result = NULL;
  Cell *out = sym_new_cells(t, shape, &result);
  for (uint32_t n = 0; n < result->count; n++) {
    TermId number = term_i64(t, answers->given++);
    out[n] = cell_of(
        term_external(t, TERM_EXTERNAL, elem, (TermId[]){answers->digest, number, answers->call}));
    out[n].unknown = answers->unknown;
  }
  return result;
}

static void overwrite(const Site *s, Answers *answers, uint32_t operand) {
  const Sym *buffer = s->operands[operand];
  Elem elem = operand_type(s, operand)->elem;
  const Sym *written = answer(s->t, answers, elem, buffer->shape);
  TermId storage = buffer->view->storage;
  TermId is_writable = term_not(s->t, storage_is(s->mc, storage, STATE_READ_ONLY));
  for (uint32_t n = 0; n < buffer->count; n++)
    element_store(s->mc, storage, buffer->cells[n].value, elem, written->cells[n], is_writable);
}

// The oracle takes a run-time size from the first array among the arguments, but it may be any.
static bool shape_answer(const Site *s, const Answers *answers, uint32_t result, Shape *shape) {
  enum { UNSTATED_SIZE = 2 };
  const Shape *model = &(Shape){0};
  for (uint32_t i = s->op->operand_count; i--;)
    model = type_is_array(operand_type(s, i)) ? s->operands[i]->shape : model;
  uint64_t key = hash_add(hash_add(answers->digest, answers->call), result);
  *shape = result_type(s, result)->shape;
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    if (shape->dims[axis] != DIM_DYNAMIC)
      continue;
    TermId size = split_free_size(s->mc->split, hash_add(key, axis),
                                  axis < model->rank ? model->dims[axis] : UNSTATED_SIZE);
    if (!size)
      return machine_stop_at_bound(s->mc);
    shape->dims[axis] = (uint32_t)term_at(s->t, size)->cell;
  }
  return true;
}

static TermId count_call(const Site *s) {
  TermId calls = term_i64(s->t, SLOT_CALLS);
  TermId call = term_op(s->t, OP_ADD, heap_read(s->mc, calls).cell.value, term_i64(s->t, 1));
  heap_write(s->mc, calls, (Contents){.cell = cell_of(call)});
  return call;
}

static bool call_external(const Site *s) {
  const Op *op = s->op;
  bool is_pure = op->attrs.flags & FLAG_PURE;
  Answers answers = {term_first_digest(s->t, op->attrs.name), .unknown = TERM_FALSE};
  answers.call = is_pure ? term_i64(s->t, 0) : count_call(s);
  const Sym **arguments = ARENA_ARRAY(s->mc->arena, const Sym *, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    arguments[i] = site_contents(s, i);
    if (is_pure || !s->operands[i]->view)
      digest_argument(s->t, &answers, arguments[i]);
  }
  if (!is_pure)
    record(s, arguments, op->operand_count);
  for (uint32_t i = 0; !is_pure && i < op->operand_count; i++)
    if (s->operands[i]->view)
      overwrite(s, &answers, i);
  for (uint32_t i = 0; i < op->result_count; i++) {
    const Type *type = result_type(s, i);
    Shape shape;
    if (!shape_answer(s, &answers, i, &shape))
      return false;
    const Sym *result = answer(s->t, &answers, type->elem, &shape);
    s->results[i] = type->kind == TYPE_BUFFER ? buffer_new(s->mc, type->elem, result, 0) : result;
  }
  return true;
}

bool machine_run_effect_op(const Site *s) {
  switch (s->op->kind) {
  case OP_PRINT:
    record(s, (const Sym *[]){site_contents(s, 0)}, 1);
    return true;
  case OP_RAND:
    draw(s);
    return true;
  case OP_EXTERN:
    return call_external(s);
  case OP_ALL_REDUCE:
    s->results[0] = all_reduce(s);
    return true;
  case OP_ASSERT:
  case OP_ASSUME: {
    TermId fails = term_not(s->t, machine_use(s->mc, s->operands[0]->cells[0]));
    return s->op->kind == OP_ASSUME ? machine_undefined_if(s->mc, fails)
                                    : machine_trap_if(s->mc, fails, END_ASSERT, s->op->attrs.code);
  }
  default:
    terms_decline(s->t, s->op->kind);
  }
}
