#include "oracle/span.h"

#include "oracle/view.h"

// A Span holds M above F. Both saturate well beyond what any type allows.
enum { FRACTION_BITS = 8, MAX_FRACTION = (1 << FRACTION_BITS) - 1 };
#define MAX_MAGNITUDE ((uint64_t)1 << 55)
#define TOO_WIDE (MAX_MAGNITUDE << FRACTION_BITS)

static uint64_t magnitude_of(Span span) {
  return span >> FRACTION_BITS;
}

static uint64_t fraction_of(Span span) {
  return span & MAX_FRACTION;
}

static Span span_of(uint64_t magnitude, uint64_t fraction) {
  return min_u64(magnitude, MAX_MAGNITUDE) << FRACTION_BITS | min_u64(fraction, MAX_FRACTION);
}

static Span join(Span a, Span b) {
  return span_of(max_u64(magnitude_of(a), magnitude_of(b)),
                 max_u64(fraction_of(a), fraction_of(b)));
}

static Span sum(Span a, Span b) {
  return span_of(magnitude_of(a) + magnitude_of(b), max_u64(fraction_of(a), fraction_of(b)));
}

static Span product(Span a, Span b) {
  uint64_t magnitude = 0;
  if (__builtin_mul_overflow(magnitude_of(a), magnitude_of(b), &magnitude))
    return TOO_WIDE;
  return span_of(magnitude, fraction_of(a) + fraction_of(b));
}

static Span leaf(double number) {
  double magnitude = fabs(number);
  // Infinities and NaNs are another hazard's.
  if (magnitude == 0 || !isfinite(magnitude))
    return span_of(1, 0);
  if (magnitude >= (double)MAX_MAGNITUDE)
    return TOO_WIDE;
  uint64_t bits = (DoubleBits){magnitude}.bits;
  int64_t lowest_digit = (int64_t)(bits >> 52) - 1075 + __builtin_ctzll(bits | (uint64_t)1 << 52);
  return lowest_digit >= 0 ? span_of((uint64_t)(int64_t)magnitude, 0)
                           : span_of((uint64_t)(int64_t)magnitude + 1, (uint64_t)-lowest_digit);
}

static Span reciprocal(double number) {
  return (DoubleBits){number}.bits << 12 ? TOO_WIDE : leaf(1 / number);
}

static Span carried_by_array(const Run *run, const Datum *array, Span of_tensor) {
  Span span = of_tensor;
  if (array->kind == TYPE_BUFFER && run->spans.count)
    VIEW_EACH(cell, view_start(array), &array->shape, array->strides,
              span = join(span, map_get(&run->spans, (uintptr_t)cell)));
  return span;
}

// What earlier arithmetic left on an operand.
static Span carried(const Run *run, Operand operand, const Slot *frame) {
  Slot slot = frame[operand.slot];
  return operand.scalar ? slot.span : carried_by_array(run, slot.datum, slot.span);
}

ORACLE_INLINE Span measured(Operand operand, const Slot *frame, Span (*measure)(double)) {
  Slot slot = frame[operand.slot];
  if (operand.scalar)
    return measure(float_value(operand.scalar, slot.cell));
  const Datum *array = slot.datum;
  Span span = 0;
  VIEW_EACH(cell, view_start(array), &array->shape, array->strides,
            span = join(span, measure(float_value(array->elem, *cell))));
  return span;
}

static Span full_span(const Run *run, Operand operand, const Slot *frame) {
  return join(carried(run, operand, frame), measured(operand, frame, leaf));
}

static Span of_binary(const Run *run, OpKind kind, const Operand *operands, const Slot *frame) {
  switch (kind) {
  case OP_ADD:
  case OP_SUB:
    return sum(full_span(run, operands[0], frame), full_span(run, operands[1], frame));
  case OP_MUL:
    return product(full_span(run, operands[0], frame), full_span(run, operands[1], frame));
  case OP_DIV:
    return product(full_span(run, operands[0], frame), measured(operands[1], frame, reciprocal));
  case OP_MIN:
  case OP_MAX: {
    // These make leaves, except that a compiler may turn min(x, x) into x.
    Span span = carried(run, operands[0], frame);
    return span == carried(run, operands[1], frame) ? span : 0;
  }
  default:
    return 0;
  }
}

static Span of_fold(const Run *run, const Instruction *in, const Slot *frame) {
  Operand operand = in->operands[0];
  uint32_t count = in->kind == OP_ALL_REDUCE
                       ? ALL_REDUCE_REPLICAS
                       : frame[operand.slot].datum->shape.dims[in->attrs->axis];
  if (in->attrs->combine != OP_ADD && in->attrs->combine != OP_MUL)
    return carried(run, operand, frame);
  Span each = full_span(run, operand, frame), span = each;
  for (uint32_t i = 1; i < count; i++)
    span = in->attrs->combine == OP_ADD ? sum(span, each) : product(span, each);
  return span;
}

static Span of_list(const Run *run, const Instruction *in, const Datum *list) {
  Span span = 0;
  uint32_t axis = (uint32_t)in->attrs->axis;
  for (uint32_t i = 0, filled = 0; i < list->item_count && filled < in->type->shape.dims[axis];
       i++) {
    span = join(span, carried_by_array(run, list->items[i], run_unbox(run, list->items[i]).span));
    filled += list->items[i]->shape.dims[axis];
  }
  return span;
}

// The span of what the op is about to give or write.
static Span of_op(const Run *run, const Instruction *in, const Slot *frame) {
  OpRule rule = op_table[in->kind].rule;
  if (rule == RULE_BINARY || in->kind == OP_INPLACE)
    return of_binary(run, rule == RULE_BINARY ? in->kind : in->attrs->combine, in->operands, frame);
  switch (in->kind) {
  case OP_SQRT:
  case OP_RSQRT:
    return 0;
  case OP_MATMUL:
    return product(of_binary(run, OP_MUL, in->operands, frame),
                   span_of(frame[in->operands[0].slot].datum->shape.dims[1], 0));
  case OP_REDUCE:
  case OP_ALL_REDUCE:
    return of_fold(run, in, frame);
  case OP_CONCAT_LIST:
    return of_list(run, in, frame[in->operands[0].slot].datum);
  default:
    break;
  }
  Span span = 0;
  for (uint32_t i = kind_has(in->kind, TRAIT_WRITES); i < in->operand_count; i++)
    span = join(span, carried(run, in->operands[i], frame));
  return span;
}

static void leave_on_cell(Run *run, const uint64_t *cell, Span span) {
  if (span || map_get(&run->spans, (uintptr_t)cell))
    *map_slot(run->arena, &run->spans, (uintptr_t)cell) = span;
}

static void leave_on_buffer(Run *run, const Datum *buffer, Span span) {
  if (span || run->spans.count)
    VIEW_EACH(cell, view_start(buffer), &buffer->shape, buffer->strides,
              leave_on_cell(run, cell, span));
}

// A load or store has only one cell to look at, whatever the size of its buffer.
static const uint64_t *addressed_cell(const Instruction *in, const Slot *frame) {
  const Datum *buffer = frame[in->operands[0].slot].datum;
  const uint64_t *cell = view_start(buffer);
  const Operand *indices = in->operands + in->operand_count - buffer->shape.rank;
  for (uint32_t axis = 0; axis < buffer->shape.rank; axis++) {
    uint64_t index = frame[indices[axis].slot].cell;
    if ((int64_t)index > 0)
      cell += min_u64(index, buffer->shape.dims[axis] - 1) * buffer->strides[axis];
  }
  return cell;
}

static bool is_arithmetic(const Instruction *in) {
  OpKind kind = op_table[in->kind].attrs & ATTR_COMBINE ? in->attrs->combine : in->kind;
  return kind == OP_ADD || kind == OP_SUB || kind == OP_MUL || kind == OP_DIV || kind == OP_MATMUL;
}

bool oracle_run_with_spans(Run *run, const Instruction *in, Slot *frame) {
  bool writes = kind_has(in->kind, TRAIT_WRITES);
  Elem elem = writes ? frame[in->operands[0].slot].datum->elem : in->type->elem;
  // A view has the cells of its buffer, and so their spans.
  if (!elem_is_float(elem) ||
      (kind_has(in->kind, TRAIT_VIEWS) &&
       (in->kind != OP_VIEW_RESHAPE || view_dense_count(frame[in->operands[0].slot].datum))))
    return oracle_run_cells(run, in, frame);

  Span span = in->kind == OP_LOAD ? map_get(&run->spans, (uintptr_t)addressed_cell(in, frame))
                                  : of_op(run, in, frame);
  uint32_t digits = float_precision(elem);
  if (is_arithmetic(in) && (fraction_of(span) > digits ||
                            magnitude_of(span) > (uint64_t)1 << (digits - fraction_of(span)))) {
    run_note(run, HAZARD_NEAR_ROUNDING);
    run->watched &= ~HAZARD_NEAR_ROUNDING;
  }
  if (!oracle_run_cells(run, in, frame))
    return false;
  if (in->kind == OP_STORE)
    leave_on_cell(run, addressed_cell(in, frame), span);
  else if (writes)
    leave_on_buffer(run, frame[in->operands[0].slot].datum, span);
  else if (in->type->kind == TYPE_BUFFER)
    leave_on_buffer(run, frame[in->result].datum, span);
  else
    frame[in->result].span = span;
  return true;
}
