#include "tests/unit/fixture.h"

#include "src/ir/print.h"
#include "src/ir/verify.h"

Arena test_arena, test_scratch;

static bool parse(const char *text, Case *c, Diag *diag) {
  return case_parse(&test_arena, &test_scratch, &(Source){"test.pir", text, strlen(text)}, c, diag);
}

Case fixture_case(const char *text) {
  Case c;
  Diag diag;
  if (!parse(text, &c, &diag))
    fail_msg("%s", diag.message);
  return c;
}

const char *fixture_error(const char *text) {
  Case c;
  Diag diag = {""};
  if (parse(text, &c, &diag))
    fail_msg("this was accepted:\n%s", text);
  return arena_printf(&test_arena, "%s", diag.message);
}

const char *fixture_print(const Module *m) {
  return module_string(&test_arena, m);
}

ValueId fixture_value(const Module *m, const char *name) {
  for (ValueId value = 1; value < ir_value_limit(m); value++)
    if (strcmp(m->names.at[m->values.at[value].name], name) == 0)
      return value;
  fail_msg("there is no value %%%s", name);
  return 0;
}

OpId fixture_op(const Module *m, const char *name) {
  return value_op(m, fixture_value(m, name));
}

void fixture_assert_valid(Module *m) {
  Flaw flaw;
  Diag diag;
  if (module_verify(m, &test_scratch, &flaw))
    return;
  flaw_describe(m, &flaw, &test_scratch, &diag);
  fail_msg("%s\n%s", diag.message, fixture_print(m));
}

void fixture_assert_contains(const char *text, const char *part) {
  if (!strstr(text, part))
    fail_msg("expected to find\n%s\nin\n%s", part, text);
}
