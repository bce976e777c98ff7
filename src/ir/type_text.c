// Printing and parsing types.
#include "src/ir/type.h"

static const char *const kind_names[] = {
    [TYPE_TENSOR] = "tensor", [TYPE_BUFFER] = "buffer", [TYPE_TUPLE] = "tuple",
    [TYPE_LIST] = "list",     [TYPE_REF] = "ref",       [TYPE_FUNCTION] = "fn"};

void type_print_cells(Text *out, TypeKind kind, Elem elem, const Shape *shape) {
  if (kind == TYPE_SCALAR) {
    text_add(out, elem_name(elem));
    return;
  }
  text_add(out, kind_names[kind]);
  text_add_char(out, '<');
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    if (shape->dims[axis] == DIM_DYNAMIC)
      text_add_char(out, '?');
    else
      text_add_uint(out, shape->dims[axis]);
    text_add_char(out, 'x');
  }
  text_add(out, elem_name(elem));
  text_add_char(out, '>');
}

void type_print_list(Text *out, const TypeTable *types, const TypeId *ids, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (i)
      text_add(out, ", ");
    type_print(out, types, ids[i]);
  }
}

void type_print(Text *out, const TypeTable *types, TypeId id) {
  const Type *type = type_get(types, id < types->all.count ? id : 0);
  if (type_has_cells(type)) {
    type_print_cells(out, type->kind, type->elem, &type->shape);
  } else if (type->kind == TYPE_SUM) {
    text_add(out, type->name);
  } else if (type->part_count > MAX_TYPE_PARTS) {
    text_printf(out, "%s<...>", kind_names[type->kind]);
  } else if (type->kind == TYPE_FUNCTION) {
    text_add(out, "fn(");
    type_print_list(out, types, type->members, type->param_count);
    text_add(out, ") -> (");
    type_print_list(out, types, type->members + type->param_count,
                    type->member_count - type->param_count);
    text_add_char(out, ')');
  } else {
    text_add(out, kind_names[type->kind]);
    text_add_char(out, '<');
    type_print_list(out, types, type->members, type->member_count);
    text_add_char(out, '>');
  }
}

static _Noreturn void fail_unknown(Scanner *s, const TypeTable *types, Word name) {
  if (!name.length)
    scan_fail_expected(s, "a type");
  Speller speller = speller_for(name.chars, name.length);
  for (Elem elem = ELEM_BOOL; (int)elem < ELEM_ODD_START; elem++)
    speller_offer(&speller, elem_name(elem));
  for (TypeKind kind = TYPE_TENSOR; kind <= TYPE_FUNCTION; kind++)
    speller_offer(&speller, kind_names[kind]);
  for (uint32_t i = 0; i < types->sums.count; i++)
    speller_offer(&speller, type_get(types, types->sums.at[i])->name);
  scan_fail(s, name.chars, "unknown type '%.*s'%s", WORD_ARGS(name), speller_hint(&speller));
}

static TypeId parse_array(Scanner *s, TypeTable *types, TypeKind kind) {
  scan_expect(s, '<');
  const char *start = s->at;
  Shape shape = {0};
  while (scan_peek(s) == '?' || (*s->at >= '0' && *s->at <= '9')) {
    uint64_t dim = scan_accept(s, '?') ? DIM_DYNAMIC : 0;
    for (; dim != DIM_DYNAMIC && *s->at >= '0' && *s->at <= '9'; s->at++)
      dim = min_u64(dim * 10 + (uint64_t)(*s->at - '0'), MAX_ARRAY_CELLS + 1);
    if (shape.rank == MAX_RANK)
      scan_fail(s, start, "an array has at most %d dimensions", MAX_RANK);
    shape.dims[shape.rank++] = (uint32_t)dim;
    scan_expect(s, 'x');
  }
  if (shape_is_too_large(&shape))
    scan_fail(s, start, "this array is past the limit of %d elements", MAX_ARRAY_CELLS);
  Word name = scan_word(s);
  Elem elem = elem_named(name);
  if (!elem)
    scan_fail(s, name.chars, "expected an element type, such as bool, i32 or f32");
  scan_expect(s, '>');
  return type_shaped(types, kind, elem, shape);
}

static TypeId parse_part(Scanner *s, TypeTable *types, uint32_t *parts);

static IdVec parse_until(Scanner *s, TypeTable *types, char close, uint32_t *parts) {
  IdVec members = {0};
  if (scan_accept(s, close))
    return members;
  do
    VEC_PUSH(types->arena, &members, parse_part(s, types, parts));
  while (scan_accept(s, ','));
  scan_expect(s, close);
  return members;
}

static TypeId parse_function(Scanner *s, TypeTable *types, uint32_t *parts) {
  scan_expect(s, '(');
  IdVec params = parse_until(s, types, ')', parts), results = {0};
  if (!scan_accept_symbol(s, "->"))
    scan_fail_expected(s, "'->'");
  if (scan_accept(s, '('))
    results = parse_until(s, types, ')', parts);
  else
    VEC_PUSH(types->arena, &results, parse_part(s, types, parts));
  return type_function(types, params.at, params.count, results.at, results.count);
}

static TypeId parse_part(Scanner *s, TypeTable *types, uint32_t *parts) {
  Word name = scan_word(s);
  if (++*parts > MAX_TYPE_PARTS)
    scan_fail(s, name.chars, "this type is past the limit of %d parts", MAX_TYPE_PARTS);
  Elem elem = elem_named(name);
  if (elem)
    return elem;
  TypeKind kind = TYPE_TENSOR;
  while (kind < TYPE_SUM && !word_is(name, kind_names[kind]))
    kind++;
  if (kind == TYPE_TENSOR || kind == TYPE_BUFFER)
    return parse_array(s, types, kind);
  if (kind == TYPE_FUNCTION)
    return parse_function(s, types, parts);
  if (kind == TYPE_SUM) {
    TypeId sum = type_sum_named(types, name);
    if (!sum)
      fail_unknown(s, types, name);
    return sum;
  }
  scan_expect(s, '<');
  IdVec members = parse_until(s, types, '>', parts);
  if (kind == TYPE_TUPLE)
    return type_tuple(types, members.at, members.count);
  if (members.count != 1)
    scan_fail(s, name.chars, "a %s holds one type", kind_names[kind]);
  return kind == TYPE_LIST ? type_list(types, members.at[0]) : type_ref(types, members.at[0]);
}

TypeId type_parse(Scanner *s, TypeTable *types) {
  uint32_t parts = 0;
  return parse_part(s, types, &parts);
}

IdVec type_parse_list(Scanner *s, TypeTable *types) {
  IdVec list = {0};
  do
    VEC_PUSH(types->arena, &list, type_parse(s, types));
  while (scan_accept(s, ','));
  return list;
}
