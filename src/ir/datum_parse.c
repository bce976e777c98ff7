#include "src/ir/array_text.h"
#include "src/ir/case.h"

// A buffer whose cells are its contents in row-major order, until its storage is laid out.
typedef struct View {
  Datum *datum;
  const char *where;
} View;

// What a label such as &1 stands for.
typedef struct Shared {
  TypeId type;
  Datum *object; // a list or ref
  VEC(View) views;
} Shared;

typedef struct DataParser {
  Scanner *s;
  TypeTable *types;
  Arena *arena;
  bool is_input; // else an expectation, whose buffers have no geometry
  Map labels;
  VEC(Shared *) storages;
} DataParser;

static Datum *parse_array(DataParser *p, const Type *type, Shared *shared) {
  scan_peek(p->s);
  View view = {.where = p->s->at};
  bool has_geometry;
  Datum *array = view.datum = array_parse(p->s, p->arena, type, p->is_input, &has_geometry);
  if (has_geometry && !shared)
    shared = ARENA_ZEROED(p->arena, Shared, 1);
  if (shared) {
    array->storage = shared;
    if (p->is_input && !shared->views.count)
      VEC_PUSH(p->arena, &p->storages, shared);
    VEC_PUSH(p->arena, &shared->views, view);
  }
  return array;
}

static void lay_out_storage(DataParser *p, const Shared *shared) {
  uint32_t size = 1;
  for (uint32_t i = 0; i < shared->views.count; i++)
    size = (uint32_t)max_u64(size, datum_extent(shared->views.at[i].datum));
  uint64_t *cells = ARENA_ZEROED(p->arena, uint64_t, size);
  uint32_t *writers = ARENA_ZEROED(p->arena, uint32_t, size);
  for (uint32_t i = 0; i < shared->views.count; i++) {
    View view = shared->views.at[i];
    for (uint32_t n = 0, count = shape_cells(&view.datum->shape); n < count; n++) {
      uint32_t index = datum_cell_index(view.datum, n);
      if (writers[index] == i + 1)
        scan_fail(p->s, view.where, "these strides put two elements of the buffer in one place");
      if (writers[index] && !cells_same(view.datum->elem, cells[index], view.datum->cells[n]))
        scan_fail(p->s, view.where,
                  "this view and an earlier one disagree on place %u of their storage", index);
      writers[index] = i + 1;
      cells[index] = view.datum->cells[n];
    }
    view.datum->storage = view.datum->cells = cells;
  }
}

static Shared *parse_label(DataParser *p, TypeId id) {
  if (!scan_accept(p->s, '&'))
    return NULL;
  const char *where = p->s->at - 1;
  uint64_t *slot = map_slot(p->arena, &p->labels, scan_count(p->s, UINT32_MAX, "a label"));
  const Type *type = type_get(p->types, id);
  // Views of one storage may differ in shape.
  TypeId sharing_type = type->kind == TYPE_BUFFER ? type->elem : id;
  if (!*slot)
    *slot = (uintptr_t)arena_copy(p->arena, &(Shared){.type = sharing_type}, sizeof(Shared));
  Shared *shared = (Shared *)*slot;
  if (shared->type != sharing_type)
    scan_fail(p->s, where, "this label already stands for something of another type");
  return shared;
}

static Datum *parse_datum(DataParser *p, TypeId id, uint32_t depth);

static void parse_items(DataParser *p, Datum *datum, const TypeId *types, uint32_t count,
                        uint32_t depth) {
  datum->items = ARENA_ARRAY(p->arena, Datum *, count);
  datum->item_count = count;
  scan_expect(p->s, '(');
  for (uint32_t i = 0; i < count; i++) {
    if (i)
      scan_expect(p->s, ',');
    datum->items[i] = parse_datum(p, types[i], depth + 1);
  }
  scan_expect(p->s, ')');
}

static void parse_list(DataParser *p, Datum *list, TypeId item, uint32_t depth) {
  VEC(Datum *) items = {0};
  scan_expect(p->s, '[');
  while (!scan_accept(p->s, ']')) {
    if (items.count)
      scan_expect(p->s, ',');
    VEC_PUSH(p->arena, &items, parse_datum(p, item, depth + 1));
    list->items = items.at;
    list->item_count = items.count;
  }
}

static void parse_sum(DataParser *p, Datum *datum, const Type *type, uint32_t depth) {
  Word name = scan_word(p->s);
  datum->constructor = type_constructor_named(type, name);
  if (datum->constructor == type->constructor_count)
    scan_fail(p->s, name.chars, "expected a constructor of %s", type->name);
  const Constructor *constructor = &type->constructors[datum->constructor];
  datum->constructor_name = constructor->name;
  if (constructor->field_count)
    parse_items(p, datum, constructor->fields, constructor->field_count, depth);
}

static Datum *parse_datum(DataParser *p, TypeId id, uint32_t depth) {
  Scanner *s = p->s;
  const Type *type = type_get(p->types, id);
  if (type->kind == TYPE_SCALAR && p->is_input)
    return datum_scalar(p->arena, type->elem, cell_parse(s, type->elem));
  if (depth > MAX_NESTING)
    scan_fail(s, s->at, "this value is nested past the limit of %d levels", MAX_NESTING);
  Shared *shared = type_kind_is_mutable(type->kind) ? parse_label(p, id) : NULL;
  if (type_has_cells(type))
    return parse_array(p, type, shared);
  if (shared && shared->object)
    return shared->object;
  Datum *datum = datum_compound(p->arena, type->kind, 0);
  if (shared)
    shared->object = datum;
  if (type->kind == TYPE_REF && !scan_accept_word(s, "ref"))
    scan_fail_expected(s, "a ref, such as ref(1)");
  if (type->kind == TYPE_FUNCTION && !scan_accept_word(s, "fn"))
    scan_fail_expected(s, "'fn'");
  if (type->kind == TYPE_LIST)
    parse_list(p, datum, type->members[0], depth);
  else if (type->kind == TYPE_SUM)
    parse_sum(p, datum, type, depth);
  else if (type->kind != TYPE_FUNCTION)
    parse_items(p, datum, type->members, type->member_count, depth);
  return datum;
}

static bool at_end_of_values(Scanner *s) {
  if (scan_at_line_end(s) || *s->at == '|')
    return true;
  const char *start = s->at;
  bool expects = scan_accept_word(s, "expect");
  s->at = start;
  return expects;
}

// Values with commas or spaces between them.
static Datum **parse_values(DataParser *p, const TypeId *types, uint32_t count, const char *what) {
  Datum **values = ARENA_ARRAY(p->arena, Datum *, count);
  const char *plural = count == 1 ? "" : "s";
  for (uint32_t i = 0; i < count; i++) {
    if (i)
      scan_accept(p->s, ',');
    if (at_end_of_values(p->s))
      scan_fail(p->s, p->s->at, "@main has %u %s%s, and this gives %u", count, what, plural, i);
    values[i] = parse_datum(p, types[i], 0);
  }
  if (!at_end_of_values(p->s))
    scan_fail(p->s, p->s->at, "@main has %u %s%s, and this gives more", count, what, plural);
  return values;
}

static void parse_end(DataParser *p, const Signature *signature, Outcome *outcome) {
  Scanner *s = p->s;
  if (!scan_accept_word(s, "trap")) {
    if (!signature->result_count)
      scan_accept_word(s, "none");
    outcome->results = parse_values(p, signature->results, signature->result_count, "result");
    outcome->result_count = signature->result_count;
  } else if (scan_accept_word(s, "assert")) {
    outcome->end = END_ASSERT;
    outcome->assert_code = scan_count(s, UINT64_MAX, "a code");
  } else if (scan_accept_word(s, "list_index")) {
    outcome->end = END_LIST_INDEX;
  } else {
    scan_fail_expected(s, "'assert' or 'list_index'");
  }
}

static Datum *parse_traced(DataParser *p) {
  const char *where = p->s->at;
  TypeId type = type_parse(p->s, p->types);
  if (type_get(p->types, type)->kind > TYPE_TENSOR)
    scan_fail(p->s, where, "the trace holds only scalars and tensors");
  return parse_datum(p, type, 0);
}

static void parse_call(DataParser *p, TraceEntry *entry) {
  scan_expect(p->s, '@');
  Word name = scan_word(p->s);
  entry->callee = arena_string(p->arena, name.chars, name.length);
  VEC(Datum *) arguments = {0};
  scan_expect(p->s, '(');
  while (!scan_accept(p->s, ')')) {
    if (arguments.count)
      scan_expect(p->s, ',');
    VEC_PUSH(p->arena, &arguments, parse_traced(p));
  }
  entry->value = datum_compound(p->arena, TYPE_TUPLE, 0);
  entry->value->items = arguments.at;
  entry->value->item_count = arguments.count;
}

static void parse_expectation(DataParser *p, const Signature *signature, Input *input) {
  Scanner *s = p->s;
  Outcome *outcome = ARENA_ZEROED(p->arena, Outcome, 1);
  outcome->arguments = input->arguments;
  outcome->argument_count = input->argument_count;
  input->expected = outcome;
  parse_end(p, signature, outcome);
  while (scan_accept(s, '|')) {
    input->expects_all = true;
    if (scan_accept_word(s, "args")) {
      outcome->arguments = parse_values(p, signature->params, signature->param_count, "parameter");
      continue;
    }
    TraceEntry entry = {.is_draw = scan_accept_word(s, "draw")};
    if (!entry.is_draw && scan_accept_word(s, "call"))
      parse_call(p, &entry);
    else if (entry.is_draw || scan_accept_word(s, "print"))
      entry.value = parse_traced(p);
    else
      scan_fail_expected(s, "'args', 'print', 'draw' or 'call'");
    VEC_PUSH(p->arena, &outcome->trace, entry);
  }
}

Input input_parse(Scanner *s, TypeTable *types, const Signature *signature) {
  DataParser p = {.s = s, .types = types, .arena = types->arena, .is_input = true};
  Input input = {.arguments =
                     parse_values(&p, signature->params, signature->param_count, "parameter"),
                 .argument_count = signature->param_count};
  for (uint32_t i = 0; i < p.storages.count; i++)
    lay_out_storage(&p, p.storages.at[i]);
  if (scan_accept_word(s, "expect"))
    parse_expectation(&(DataParser){.s = s, .types = types, .arena = types->arena}, signature,
                      &input);
  if (!scan_at_line_end(s))
    scan_fail_expected(s, "the end of the line");
  return input;
}

bool inputs_parse(TypeTable *types, const Signature *signature, const Source *source,
                  InputVec *inputs, Diag *diag) {
  Scanner s;
  scan_start(&s, source, diag);
  if (setjmp(s.escape))
    return false;
  while (scan_skip_blank_lines(&s)) {
    scan_accept_word(&s, "input");
    VEC_PUSH(types->arena, inputs, input_parse(&s, types, signature));
  }
  return true;
}
