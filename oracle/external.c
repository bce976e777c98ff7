#include "oracle/external.h"

#include "oracle/marks.h"
#include "oracle/memory.h"
#include "oracle/work.h"

enum { UNSTATED_SIZE = 2 };

uint64_t external_digest_start(const char *name) {
  return hash_bytes(name, strlen(name));
}

uint64_t external_digest_add(uint64_t digest, Elem elem, uint64_t cell) {
  bool is_nothing = elem_is_float(elem) && !(fabs(float_value(elem, cell)) > 0);
  return (digest + (is_nothing ? 0 : cell)) * EXTERNAL_FACTOR;
}

uint64_t external_cell(uint64_t digest, Elem elem, uint64_t n) {
  int64_t byte = (int64_t)((digest + n) * EXTERNAL_FACTOR) >> 56;
  return elem_is_float(elem) ? float_cell(elem, (double)byte / 16)
                             : oracle_bitcast(elem, (uint64_t)byte);
}

typedef struct Answers {
  uint64_t digest, given;
  Mark mark; // unknown if the digest is
} Answers;

static void digest_argument(Answers *answers, const Datum *argument) {
  uint32_t count = argument->kind == TYPE_SCALAR ? 1 : shape_cells(&argument->shape);
  for (uint32_t n = 0; n < count; n++) {
    Datum element = datum_element(argument, n);
    answers->digest = external_digest_add(answers->digest, element.elem, element.cell);
    if (mark_of_integer(element.mark))
      answers->mark = MARK_UNKNOWN;
  }
}

static void answer(Answers *answers, Elem elem, Row out, uint32_t count) {
  for (uint32_t n = 0; n < count; n++)
    row_set(out, n,
            (Slot){.cell = external_cell(answers->digest, elem, answers->given++),
                   .mark = answers->mark});
}

static Slot make_result(Run *run, Answers *answers, const Type *type, const Shape *model) {
  Slot result = {0};
  if (type->kind == TYPE_SCALAR) {
    answer(answers, type->elem, row_of_slot(&result), 1);
    return result;
  }
  Shape shape = type->shape;
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    if (shape.dims[axis] == DIM_DYNAMIC)
      shape.dims[axis] = model && axis < model->rank ? model->dims[axis] : UNSTATED_SIZE;
  Type sized = run_array_type(run, type->kind, type->elem, &shape);
  result.datum = array_new(run, &sized);
  answer(answers, type->elem, row_of_array(result.datum), sized.cell_count);
  return result;
}

static void overwrite(Run *run, const Instruction *in, Answers *answers, const Datum *buffer) {
  uint32_t count = shape_cells(&buffer->shape);
  Row written = run_spare(run, 0, count);
  answer(answers, buffer->elem, written, count);
  if (!storage_of(buffer)->is_read_only)
    array_write(run, in, buffer, written);
}

void oracle_run_external(Run *run, const Instruction *in, Slot *frame) {
  bool is_pure = in->attrs->flags & FLAG_PURE;
  Answers answers = {.digest = external_digest_start(in->name)};
  Datum *arguments = datum_compound(run->arena, TYPE_TUPLE, in->operand_count);
  const Shape *model = NULL;
  for (uint32_t i = 0; i < in->operand_count; i++) {
    Datum *argument = run_box(run, frame[in->operands[i].slot], in->operands[i].scalar);
    bool is_array = argument->kind != TYPE_SCALAR;
    arguments->items[i] = is_array ? array_snapshot(run, in, argument) : argument;
    model = is_array && !model ? &argument->shape : model;
    if (is_pure || argument->kind != TYPE_BUFFER)
      digest_argument(&answers, arguments->items[i]);
  }
  if (!is_pure) {
    VEC_PUSH(run->arena, &run->outcome->trace,
             (TraceEntry){.value = arguments, .callee = in->name});
    run_effect(run, in);
  }
  for (uint32_t i = 0; i < in->operand_count && !is_pure; i++)
    if (!in->operands[i].scalar && frame[in->operands[i].slot].datum->kind == TYPE_BUFFER)
      overwrite(run, in, &answers, frame[in->operands[i].slot].datum);
  for (uint32_t i = 0; in->result_types[i]; i++)
    frame[in->result + i] = make_result(run, &answers, in->result_types[i], model);
}
