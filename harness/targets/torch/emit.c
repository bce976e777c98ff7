#include "harness/targets/torch/emit.h"

#include "harness/targets/worker/python.h"
#include "harness/targets/worker/subset.h"

#include <ctype.h>
#include <math.h>

// CPython's own limits are 100 and 20.
enum { MAX_INDENTS = 96, MAX_LOOP_DEPTH = 18 };

const char *torch_type(Emitter *e, TypeId id) {
  const Type *type = ir_type(e->m, id);
  const char *number = wire_number_type(type->kind, type->elem);
  if (number)
    return number;
  if (type_has_cells(type))
    return "Tensor";
  Term *members = ARENA_ARRAY(e->arena, Term, type->member_count);
  for (uint32_t i = 0; i < type->member_count; i++)
    members[i] = torch_type(e, type->members[i]);
  const char *inside = torch_join(e, (Terms){members, type->member_count});
  if (type->kind != TYPE_TUPLE)
    return arena_printf(e->arena, torch_is_graph(e) ? "%s[]" : "List[%s]", inside);
  if (torch_is_graph(e))
    return arena_printf(e->arena, "(%s)", inside);
  return arena_printf(e->arena, "Tuple[%s]", *inside ? inside : "()");
}

Term torch_fresh_name(Emitter *e) {
  Text name = {.arena = e->arena};
  text_add(&name, torch_is_graph(e) ? "%v" : "v");
  text_add_uint(&name, e->name_count++);
  return text_string(&name);
}

Text *torch_line(Emitter *e) {
  if (e->depth > MAX_INDENTS || e->body.length > SUBSET_MAX_TEXT)
    e->too_large = true;
  for (uint32_t i = 0; i < min_u64(e->depth, MAX_INDENTS); i++)
    text_add(&e->body, torch_is_graph(e) ? "  " : "    ");
  return &e->body;
}

Term torch_join(Emitter *e, Terms terms) {
  Text joined = {.arena = e->arena};
  for (uint32_t i = 0; i < terms.count; i++) {
    text_add(&joined, i ? ", " : "");
    text_add(&joined, terms.at[i]);
  }
  return text_string(&joined);
}

static Term define_constant(Emitter *e, Text *out, const char *type, Word value) {
  Term name = torch_fresh_name(e);
  const char *const parts[] = {name, " : ", type, " = prim::Constant",
                               value.length ? "[value=" : ""};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    text_add(out, parts[i]);
  text_add_chars(out, value.chars, value.length);
  text_add(out, value.length ? "]()\n" : "()\n");
  return name;
}

// Axes, dtypes and the like stand once, at the top of the graph, since parsing them is slow.
static Term pooled(Emitter *e, const char *type, Word value) {
  uint64_t key = hash_add(hash_bytes(value.chars, value.length), hash_bytes(type, strlen(type)));
  uint64_t *slot = map_slot(e->arena, &e->pool, key);
  if (!*slot) {
    text_add(&e->constants, "  ");
    *slot = (uintptr_t)define_constant(e, &e->constants, type, value);
  }
  return (Term)(uintptr_t)*slot;
}

static Term named_constant(Emitter *e, Word word) {
  if (word_is(word, "None"))
    return pooled(e, "NoneType", (Word){"", 0});
  if (word_is(word, "True") || word_is(word, "False"))
    return pooled(e, "bool", (Word){word_is(word, "True") ? "1" : "0", 1});
  if (isdigit((unsigned char)*word.chars))
    return pooled(e, "int", word);
  const char *quoted = arena_printf(e->arena, "\"%.*s\"", WORD_ARGS(word));
  return pooled(e, "str", (Word){quoted, word.length + 2});
}

static void expand(Emitter *e, const char *pattern, const Term *arguments) {
  for (const char *at = pattern; *at;) {
    size_t plain = strcspn(at, "$#");
    text_add_chars(&e->body, at, plain);
    at += plain;
    if (*at == '$') {
      text_add(&e->body, arguments[at[1] - '0']);
      at += 2;
    } else if (*at == '#') {
      Word word = {at + 1, strcspn(at + 1, ",)$")};
      text_add(&e->body, named_constant(e, word));
      at += word.length + 1;
    }
  }
  text_add_char(&e->body, '\n');
}

Term torch_emit(Emitter *e, const char *type, const char *graph, const char *python,
                const Term *arguments) {
  Term name = torch_fresh_name(e);
  text_add(torch_line(e), name);
  if (torch_is_graph(e)) {
    text_add(&e->body, " : ");
    text_add(&e->body, type);
  }
  text_add(&e->body, " = ");
  expand(e, torch_is_graph(e) ? graph : python, arguments);
  return name;
}

void torch_emit_effect(Emitter *e, const char *type, const char *graph, const char *python,
                       const Term *arguments) {
  if (torch_is_graph(e) && type) {
    torch_emit(e, type, graph, python, arguments);
    return;
  }
  torch_line(e);
  expand(e, torch_is_graph(e) ? graph : python, arguments);
}

static Term literal(Emitter *e, const char *type, Text *text) {
  return torch_is_graph(e) ? pooled(e, type, (Word){text->chars, text->length}) : text_string(text);
}

Term torch_int(Emitter *e, int64_t number) {
  Text text = {.arena = e->arena};
  text_add_int(&text, number);
  return literal(e, "int", &text);
}

Term torch_word(Emitter *e, const char *word) {
  return torch_is_graph(e) ? named_constant(e, (Word){word, strlen(word)}) : word;
}

Term torch_ints(Emitter *e, const uint32_t *numbers, uint32_t count) {
  if (!count && torch_is_graph(e))
    return torch_list(e, "int[]", (Terms){0});
  Text text = {.arena = e->arena};
  python_numbers(&text, numbers, count);
  return literal(e, "int[]", &text);
}

Term torch_dtype(Emitter *e, Elem elem) {
  // The values of c10::ScalarType.
  static const uint8_t codes[ELEM_END] = {
      [ELEM_BOOL] = 11, [ELEM_I8] = 1,        [ELEM_I16] = 2,     [ELEM_I32] = 3,
      [ELEM_I64] = 4,   [ELEM_F8E4M3FN] = 24, [ELEM_F8E5M2] = 23, [ELEM_F16] = 5,
      [ELEM_BF16] = 15, [ELEM_F32] = 6,       [ELEM_F64] = 7};
  return torch_is_graph(e) ? torch_int(e, codes[elem])
                           : arena_printf(e->arena, "torch.%s", python_dtype(elem));
}

// TorchScript has no literal for the others.
static bool has_literal(Elem elem, uint64_t cell) {
  if (!elem_is_float(elem))
    return true;
  double number = cell_to_double(elem, cell);
  return number == 0 || isnormal(number);
}

static Term odd_float(Emitter *e, double number) {
  if (isfinite(number)) {
    Term scaled = torch_number(e, ELEM_F64, cell_from_double(ELEM_F64, number * 0x1p64));
    Term scale = torch_number(e, ELEM_F64, cell_from_double(ELEM_F64, 0x1p-64));
    return torch_emit(e, "float", "aten::mul($0, $1)", "$0 * $1", TERMS(scaled, scale));
  }
  const char *word = isnan(number) ? "nan" : number < 0 ? "-inf" : "inf";
  return torch_emit(e, "float", arena_printf(e->arena, "aten::Float(#%s)", word), "float(\"$0\")",
                    TERMS(word));
}

Term torch_number(Emitter *e, Elem elem, uint64_t cell) {
  if (!has_literal(elem, cell))
    return odd_float(e, cell_to_double(elem, cell));
  Text text = {.arena = e->arena};
  python_cell(&text, torch_is_graph(e) && elem == ELEM_BOOL ? ELEM_I64 : elem, cell);
  if (!torch_is_graph(e))
    return text_string(&text);
  const char *type = elem == ELEM_BOOL ? "bool" : elem_is_int(elem) ? "int" : "float";
  return define_constant(e, torch_line(e), type, (Word){text.chars, text.length});
}

Term torch_numbers(Emitter *e, Elem elem, const uint64_t *cells, uint32_t count) {
  uint32_t plain = 0;
  while (plain < count && has_literal(elem, cells[plain]))
    plain++;
  if (plain < count) {
    Term *items = ARENA_ARRAY(e->arena, Term, count);
    for (uint32_t i = 0; i < count; i++)
      items[i] = torch_number(e, elem, cells[i]);
    return torch_list(e, "float[]", (Terms){items, count});
  }
  Text text = {.arena = e->arena};
  python_cells(&text, elem == ELEM_BOOL ? ELEM_I64 : elem, cells, count);
  return literal(e, elem_is_float(elem) ? "float[]" : "int[]", &text);
}

Term torch_list(Emitter *e, const char *type, Terms items) {
  return torch_emit(e, type, "prim::ListConstruct($0)",
                    items.count ? "[$0]" : "torch.jit.annotate($1, [])",
                    TERMS(torch_join(e, items), type));
}

Term torch_tuple(Emitter *e, const char *type, Terms items) {
  return torch_emit(e, type, "prim::TupleConstruct($0)", items.count == 1 ? "($0,)" : "($0)",
                    TERMS(torch_join(e, items)));
}

Variables torch_variables(Emitter *e, uint32_t count) {
  Variables variables = {ARENA_ARRAY(e->arena, Term, count),
                         ARENA_ARRAY(e->arena, const char *, count), count};
  for (uint32_t i = 0; i < count; i++)
    variables.names[i] = torch_fresh_name(e);
  return variables;
}

// Starts a node that has blocks.
static Text *declare(Emitter *e, Variables results) {
  Text *out = torch_line(e);
  for (uint32_t i = 0; i < results.count; i++)
    text_printf(out, "%s : %s%s", results.names[i], results.types[i],
                i + 1 < results.count ? ", " : " = ");
  return out;
}

Term *torch_unpack(Emitter *e, Term tuple, const Type *type) {
  Variables items = torch_variables(e, type->member_count);
  for (uint32_t i = 0; i < items.count; i++)
    items.types[i] = torch_type(e, type->members[i]);
  if (torch_is_graph(e))
    text_printf(declare(e, items), "prim::TupleUnpack(%s)\n", tuple);
  else
    text_printf(torch_line(e), "(%s,) = %s\n", torch_join(e, (Terms){items.names, items.count}),
                tuple);
  return items.names;
}

void torch_assign(Emitter *e, Variables variables, const Term *values) {
  if (variables.count)
    text_printf(torch_line(e), "%s = %s\n",
                torch_join(e, (Terms){variables.names, variables.count}),
                torch_join(e, (Terms){values, variables.count}));
}

// `first` is a graph's loop condition, or NULL.
static void end_block(Emitter *e, Term first, Variables results, const Term *yielded) {
  if (torch_is_graph(e))
    text_printf(torch_line(e), "-> (%s%s%s)\n", first ? first : "",
                first && results.count ? ", " : "", torch_join(e, (Terms){yielded, results.count}));
  else if (!results.count && e->body.chars[e->body.length - 2] == ':')
    text_add(torch_line(e), "pass\n");
  else
    torch_assign(e, results, yielded);
  e->depth--;
}

void torch_if(Emitter *e, Term condition, Variables results) {
  if (torch_is_graph(e)) {
    text_printf(declare(e, results), "prim::If(%s)\n", condition);
    e->depth++;
    text_add(torch_line(e), "block0():\n");
  } else {
    text_printf(torch_line(e), "if %s:\n", condition);
  }
  e->depth++;
}

void torch_else(Emitter *e, Variables results, const Term *yielded) {
  end_block(e, NULL, results, yielded);
  text_add(torch_line(e), torch_is_graph(e) ? "block1():\n" : "else:\n");
  e->depth++;
}

void torch_end_if(Emitter *e, Variables results, const Term *yielded) {
  end_block(e, NULL, results, yielded);
  e->depth -= torch_is_graph(e);
}

// Gives the number of the trip.
static Term graph_loop(Emitter *e, Term trips, Term condition, Variables results,
                       const Term *initial, Term *params) {
  text_printf(declare(e, results), "prim::Loop(%s, %s%s%s)\n", trips, condition,
              results.count ? ", " : "", torch_join(e, (Terms){initial, results.count}));
  e->depth++;
  Term trip = torch_fresh_name(e);
  text_printf(torch_line(e), "block0(%s : int", trip);
  for (uint32_t i = 0; i < results.count; i++) {
    params[i] = torch_fresh_name(e);
    text_printf(&e->body, ", %s : %s", params[i], results.types[i]);
  }
  text_add(&e->body, "):\n");
  return trip;
}

static void python_loop(Emitter *e, const char *head, Variables results, const Term *initial,
                        Term *params) {
  torch_assign(e, results, initial);
  for (uint32_t i = 0; i < results.count; i++)
    params[i] = results.names[i];
  text_add(torch_line(e), head);
}

static void enter_loop(Emitter *e) {
  e->depth++;
  e->too_large |= ++e->loop_depth > MAX_LOOP_DEPTH;
}

Term torch_for(Emitter *e, const Term bounds[3], bool counts_from_zero, Variables results,
               const Term *initial, Term *params) {
  if (!torch_is_graph(e)) {
    Term counter = torch_fresh_name(e);
    Term range = counts_from_zero ? bounds[1] : torch_join(e, (Terms){bounds, 3});
    python_loop(e, arena_printf(e->arena, "for %s in range(%s):\n", counter, range), results,
                initial, params);
    enter_loop(e);
    return counter;
  }
  // This is how the front end writes a loop over a range.
  Term trips = counts_from_zero
                   ? bounds[1]
                   : torch_emit(e, "int", "aten::__range_length($0, $1, $2)", "", bounds);
  Term trip = graph_loop(e, trips, torch_word(e, "True"), results, initial, params);
  enter_loop(e);
  return counts_from_zero ? trip
                          : torch_emit(e, "int", "aten::__derive_index($0, $1, $2)", "",
                                       TERMS(trip, bounds[0], bounds[2]));
}

Term torch_while(Emitter *e, Term condition, Variables results, const Term *initial, Term *params) {
  Term flag = NULL;
  if (torch_is_graph(e)) {
    graph_loop(e, torch_int(e, INT64_MAX), condition, results, initial, params);
  } else {
    flag = torch_emit(e, "bool", "", "$0", TERMS(condition));
    python_loop(e, arena_printf(e->arena, "while %s:\n", e->styles & STYLE_JUMPS ? "True" : flag),
                results, initial, params);
  }
  enter_loop(e);
  if (flag && e->styles & STYLE_JUMPS) {
    text_printf(torch_line(e), "if not %s:\n", flag);
    text_add(torch_line(e), "    break\n");
  }
  return flag;
}

void torch_end_loop(Emitter *e, Term flag, Term again, Variables results, const Term *yielded) {
  if (flag)
    text_printf(torch_line(e), "%s = %s\n", flag, again);
  end_block(e, torch_is_graph(e) && !again ? torch_word(e, "True") : again, results, yielded);
  e->depth -= torch_is_graph(e);
  e->loop_depth--;
}
