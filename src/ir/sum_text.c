// The text of the declarations of sum types.
#include "src/ir/print.h"

enum { MAX_CONSTRUCTORS = 1024 };

static void sum_type_print(Text *out, const TypeTable *types, TypeId sum) {
  const Type *type = type_get(types, sum);
  text_printf(out, "type %s =", type->name);
  for (uint32_t i = 0; i < type->constructor_count; i++) {
    const Constructor *constructor = &type->constructors[i];
    text_printf(out, "%s%s", i ? " | " : " ", constructor->name);
    if (constructor->field_count) {
      text_add_char(out, '(');
      type_print_list(out, types, constructor->fields, constructor->field_count);
      text_add_char(out, ')');
    }
  }
  text_add_char(out, '\n');
}

void sum_types_print(Text *out, const TypeTable *types) {
  for (uint32_t i = 0; i < types->sums.count; i++)
    sum_type_print(out, types, types->sums.at[i]);
}

static void declare_sum(Scanner *s, TypeTable *types) {
  if (scan_peek(s) < 'A' || *s->at > 'Z')
    scan_fail_expected(s, "the type's name, which starts with a capital");
  Word name = scan_word(s);
  if (type_sum_named(types, name))
    scan_fail(s, name.chars, "the type %.*s is already defined", WORD_ARGS(name));
  if (types->sums.count == MAX_SUM_TYPES)
    scan_fail(s, name.chars, "the program is past the limit of %d sum types", MAX_SUM_TYPES);
  type_declare_sum(types, arena_string(types->arena, name.chars, name.length));
}

static void define_sum(Scanner *s, TypeTable *types, TypeId sum) {
  VEC(Constructor) constructors = {0};
  scan_expect(s, '=');
  do {
    if (scan_peek(s) < 'A' || *s->at > 'Z')
      scan_fail_expected(s, "a constructor, whose name starts with a capital");
    Word name = scan_word(s);
    for (uint32_t i = 0; i < constructors.count; i++)
      if (word_is(name, constructors.at[i].name))
        scan_fail(s, name.chars, "this type already has a constructor %.*s", WORD_ARGS(name));
    if (constructors.count == MAX_CONSTRUCTORS)
      scan_fail(s, name.chars, "this type is past the limit of %d constructors", MAX_CONSTRUCTORS);
    IdVec fields = {0};
    if (scan_accept(s, '(') && !scan_accept(s, ')')) {
      fields = type_parse_list(s, types);
      scan_expect(s, ')');
    }
    VEC_PUSH(types->arena, &constructors,
             (Constructor){arena_string(types->arena, name.chars, name.length), fields.at,
                           fields.count});
  } while (scan_accept(s, '|'));
  type_define_sum(types, sum, constructors.at, constructors.count);
}

void sum_types_parse(Scanner *s, TypeTable *types) {
  const char *start = s->at;
  uint32_t first = types->sums.count;
  VEC(const char *) definitions = {0};
  for (; scan_skip_blank_lines(s); s->at = strchrnul(s->at, '\n')) {
    if (scan_accept_word(s, "type")) {
      declare_sum(s, types);
      VEC_PUSH(types->arena, &definitions, s->at);
    }
  }
  for (uint32_t i = 0; i < definitions.count; i++) {
    s->at = definitions.at[i];
    define_sum(s, types, types->sums.at[first + i]);
    scan_end_line(s);
  }
  s->at = start;
}
