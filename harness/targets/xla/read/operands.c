// Shapes, lists of axes and attributes.
#include "harness/targets/xla/read/dialect.h"
#include "harness/targets/xla/read/stablehlo.h"

#include <ctype.h>
#include <stdlib.h>

bool hlo_is_unsigned(const MlirType *type) {
  return mlir_word_contains(type->text, "ui");
}

Shape hlo_shape(const Reader *r, ValueId x) {
  return type_of(r, x)->shape;
}

Shape hlo_result_shape(Reader *r) {
  return ir_type(r->m, mlir_result_type(r)->id)->shape;
}

ValueId hlo_reshaped(Reader *r, ValueId x, Shape shape) {
  return emit_reshape(r, x, emit_static_sizes(r, &shape));
}

ValueId hlo_stretched(Reader *r, ValueId x, Shape shape) {
  return emit_stretch(r, x, emit_static_sizes(r, &shape));
}

ValueId hlo_flat(Reader *r, ValueId x) {
  return hlo_reshaped(r, x, (Shape){1, {type_of(r, x)->cell_count}});
}

void hlo_require_axes(Reader *r, Numbers axes, uint32_t rank) {
  for (uint32_t i = 0; i < axes.count; i++)
    if (axes.at[i] < 0 || axes.at[i] >= rank || hlo_place_of(axes, axes.at[i]) != (int)i)
      mlir_refuse_form(r);
}

ValueId hlo_permuted(Reader *r, ValueId x, Numbers order) {
  uint8_t perm[MAX_RANK] = {0};
  hlo_require_axes(r, order, rank_of(r, x));
  for (uint32_t axis = 0; axis < order.count; axis++)
    perm[axis] = (uint8_t)order.at[axis];
  return emit_transpose(r, x, perm);
}

ValueId hlo_placed(Reader *r, ValueId x, Numbers axes, uint32_t rank) {
  Shape from = hlo_shape(r, x), to = {.rank = rank};
  Numbers order = {0};
  hlo_require_axes(r, axes, rank);
  if (axes.count != from.rank)
    mlir_refuse_form(r);
  for (uint32_t axis = 0; axis < rank; axis++) {
    int source = hlo_place_of(axes, axis);
    to.dims[axis] = source < 0 ? 1 : from.dims[source];
    if (source >= 0)
      VEC_PUSH(r->arena, &order, source);
  }
  return hlo_reshaped(r, hlo_permuted(r, x, order), to);
}

ValueId hlo_converted(Reader *r, ValueId x, bool is_unsigned, const MlirType *to) {
  if (elem_of(r, x) == to->elem)
    return x;
  is_unsigned = elem_is_float(elem_of(r, x)) ? hlo_is_unsigned(to) : is_unsigned;
  return emit_op(r, is_unsigned ? OP_UCONVERT : OP_CONVERT,
                 type_with_elem(&r->m->types, value_type_id(r->m, x), to->elem), IDS(x), NULL);
}

ValueId hlo_as_index(Reader *r, ValueId x, const MlirType *type) {
  if (type->elem == ELEM_I64 && hlo_is_unsigned(type))
    return EMIT(r, OP_UMIN, x, emit_integer(r, ELEM_I64, INT64_MAX));
  return emit_convert(r, x, ELEM_I64, hlo_is_unsigned(type), 0);
}

ValueId hlo_padded(Reader *r, ValueId x, ValueId filling, const Window *window) {
  Window plain = window_default();
  if (memcmp(window, &plain, sizeof plain) == 0)
    return x;
  return emit_op(r, OP_PAD, 0, IDS(x, filling),
                 &(Attrs){.window = arena_copy(r->m->arena, window, sizeof *window)});
}

ValueId hlo_poison_unless(Reader *r, ValueId condition, ValueId x) {
  return EMIT(r, OP_SELECT, condition, x, emit_poison(r, elem_of(r, x)));
}

Numbers hlo_list(Reader *r, const char *attribute) {
  return mlir_has(r, attribute) ? mlir_numbers(r, attribute, 0) : (Numbers){0};
}

Numbers hlo_list_or_operand(Reader *r, const char *attribute, uint32_t operand) {
  if (operand >= r->op->operands.count)
    return hlo_list(r, attribute);
  const MlirOp *user = r->op, *constant = user->operands.at[operand]->op;
  if (!constant || !word_is(constant->name, "stablehlo.constant"))
    mlir_refuse_as(r, HLO_REASON_DYNAMIC, " with sizes that only a run knows");
  r->op = constant;
  Numbers numbers = hlo_list(r, "value");
  r->op = user;
  return numbers;
}

Numbers hlo_field(Reader *r, const char *attribute, const char *field) {
  Word text = mlir_required(r, attribute);
  const char *key = arena_printf(r->arena, "%s = ", field);
  const char *at = memmem(text.chars, text.length, key, strlen(key));
  Numbers numbers = {0};
  if (!at)
    return numbers;
  at += strlen(key);
  for (const char *end = mlir_skip_item(at); at < end;)
    if (isdigit((unsigned char)*at))
      VEC_PUSH(r->arena, &numbers, strtoll(at, (char **)&at, 10));
    else
      at++;
  return numbers;
}

int32_t hlo_entry(Reader *r, Numbers list, uint32_t index, int32_t otherwise) {
  int64_t entry = list.count ? list.at[index < list.count ? index : 0] : otherwise;
  if (entry < -MAX_ARRAY_CELLS || entry > MAX_ARRAY_CELLS)
    mlir_refuse(r, " with an attribute past the size limit");
  return (int32_t)entry;
}

int hlo_place_of(Numbers list, int64_t number) {
  for (uint32_t i = 0; i < list.count; i++)
    if (list.at[i] == number)
      return (int)i;
  return -1;
}

Numbers hlo_joined(Reader *r, Numbers first, Numbers second) {
  Numbers both = {0};
  for (uint32_t i = 0; i < first.count + second.count; i++)
    VEC_PUSH(r->arena, &both, i < first.count ? first.at[i] : second.at[i - first.count]);
  return both;
}

Numbers hlo_other_axes(Reader *r, Numbers axes, uint32_t rank) {
  Numbers others = {0};
  for (uint32_t axis = 0; axis < rank; axis++)
    if (hlo_place_of(axes, axis) < 0)
      VEC_PUSH(r->arena, &others, axis);
  return others;
}

uint32_t hlo_cells_along(Reader *r, const Shape *shape, Numbers axes) {
  hlo_require_axes(r, axes, shape->rank);
  Shape part = {.rank = axes.count};
  for (uint32_t i = 0; i < axes.count; i++)
    part.dims[i] = shape->dims[axes.at[i]];
  return shape_cells(&part);
}
