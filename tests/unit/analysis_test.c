// The queries of the alias database, effects, purity, the call graph and liveness.
#include "tests/unit/fixture.h"

#include "src/analysis/call_graph.h"
#include "src/analysis/liveness.h"
#include "src/analysis/purity.h"
#include "src/ir/edit.h"

typedef struct Analysed {
  Module *m;
  AliasDb *db;
} Analysed;

static Analysed analysed(const char *text) {
  Module *m = fixture_case(text).module;
  return (Analysed){m, alias_db_new(&test_arena, m)};
}

#define V(name) fixture_value(a.m, #name)
#define OP(name) fixture_op(a.m, #name)
#define AFTER(name) (ir_op(a.m, OP(name))->next)
#define FUNC(name) func_named(a.m, #name, strlen(#name))
#define BUFFER "buffer<2xi64>"

static void aliases_follow_views_containers_regions_and_calls(void **state) {
  (void)state;
  Analysed a = analysed("type Box = Empty | Full(" BUFFER ", " BUFFER ")\n"
                        "func @main(%n: i64, %c: bool) {\n"
                        "%x = alloc %n : " BUFFER "\n %y = alloc %n : " BUFFER "\n"
                        "%view = view_slice %x, %n steps=[1] : buffer<1xi64>\n"
                        "%t = tuple %x, %y\n %second = project %t index=1\n"
                        "%box = construct Full(%x, %y)\n"
                        "%field = match %box case Empty {\n yield %x\n"
                        "} case Full(%p: " BUFFER ", %q: " BUFFER ") {\n yield %p\n }\n"
                        "%r = ref_new %y\n %held = ref_read %r\n"
                        "%back = call @same(%x)\n %copy = copy %x layout=0\n return\n}\n"
                        "func @same(%b: " BUFFER ") {\n return %b\n}\n");
  ValueId like_x[] = {V(view), V(field), V(p), V(back), V(b)};
  ValueId like_y[] = {V(second), V(q), V(held)};
  for (size_t i = 0; i < COUNT_OF(like_x); i++)
    assert_true(alias_may_alias(a.db, like_x[i], V(x)) && !alias_may_alias(a.db, like_x[i], V(y)));
  for (size_t i = 0; i < COUNT_OF(like_y); i++)
    assert_true(alias_may_alias(a.db, like_y[i], V(y)) && !alias_may_alias(a.db, like_y[i], V(x)));
  assert_int_equal(alias_aliases_of(a.db, &test_arena, V(x)).count, COUNT_OF(like_x));
  assert_false(alias_may_alias(a.db, V(copy), V(x)));
  assert_false(alias_may_alias(a.db, V(t), V(x)));
  assert_false(alias_may_alias(a.db, V(n), V(n)));
  assert_true(alias_may_contain_alias(a.db, V(t), V(view)));
  assert_true(alias_may_contain_alias(a.db, V(r), V(box)));
  assert_false(alias_may_contain_alias(a.db, V(r), V(x)));
}

static void arguments_and_what_opaque_code_sees_are_wildcards(void **state) {
  (void)state;
  Analysed a = analysed("func @main(%n: i64, %arg: " BUFFER ", %floats: buffer<2xf32>,"
                        " %l: list<buffer<1xi64>>) {\n"
                        "%item = list_get %l, %n\n %own = alloc %n : " BUFFER "\n"
                        "%given = alloc %n : " BUFFER "\n %t = tuple %given, %n\n"
                        "call @hidden(%t)\n %result = alloc %n : " BUFFER "\n fill %own, %n\n"
                        "fill %result, %n\n return %result\n}\n"
                        "opaque func @hidden(%u: tuple<" BUFFER ", i64>) {\n return\n}\n");
  assert_true(alias_may_alias(a.db, V(arg), V(item)));
  assert_true(alias_is_wildcard(a.db, V(given)) && alias_may_alias(a.db, V(arg), V(given)));
  assert_false(alias_may_alias(a.db, V(arg), V(floats)));
  assert_false(alias_is_wildcard(a.db, V(own)) || alias_is_wildcard(a.db, V(result)));
  assert_true(alias_writes_to(a.db, AFTER(t), V(item)));
  assert_false(alias_writes_to(a.db, AFTER(t), V(own)));

  OpId fill_own = AFTER(result), fill_result = ir_op(a.m, fill_own)->next;
  assert_true(alias_has_writes(a.db, fill_own));
  assert_false(alias_has_untracked_effects(a.db, fill_own));
  assert_true(alias_has_untracked_effects(a.db, fill_result));
  assert_true(alias_has_untracked_effects(a.db, AFTER(t)));
  IdVec writers = alias_writers_of(a.db, &test_arena, V(own));
  assert_int_equal(writers.count, 1);
  assert_int_equal(writers.at[0], fill_own);
}

static void in_a_loop_a_later_write_comes_before(void **state) {
  (void)state;
  Analysed a =
      analysed("func @main(%n: i64, %r: ref<i64>) {\n %first = ref_read %r\n"
               "for %n, %n, %n do(%i: i64) {\n %inner = ref_read %r\n ref_write %r, %i\n}\n"
               "%last = ref_read %r\n %s = ref_new %n\n %quiet = ref_read %s\n return\n}\n");
  assert_true(alias_has_writers(a.db, V(r)));
  assert_false(alias_has_writers(a.db, V(s)));
  assert_false(alias_has_writers_before(a.db, OP(first)));
  assert_true(alias_has_writers_before(a.db, OP(inner)));
  assert_true(alias_has_writers_before(a.db, OP(last)));
  assert_false(alias_has_writers_before(a.db, OP(quiet)));
  assert_true(alias_writes_to(a.db, AFTER(first), V(r)));
}

static void a_trap_keeps_its_place_among_visible_effects(void **state) {
  (void)state;
  Analysed a = analysed("func @main(%n: i64, %l: list<i64>, %arg: ref<i64>) {\n"
                        "%own = ref_new %n\n ref_write %own, %n\n"
                        "%trap = list_get %l, %n\n ref_write %arg, %n\n %draw = rand : i64\n"
                        "%loop = for %n, %n, %n, %n do(%i: i64, %p: i64) {\n yield %i\n}\n"
                        "%read = ref_read %arg\n return\n}\n");
  Effects trap = effects_of(a.db, OP(trap)), read = effects_of(a.db, OP(read));
  Effects loop = effects_of(a.db, OP(loop)), visible_write = effects_of(a.db, AFTER(trap));
  assert_true(effects_may_swap(trap, effects_of(a.db, AFTER(own))));
  assert_true(effects_may_swap(trap, read));
  assert_false(effects_may_swap(trap, visible_write));
  assert_false(effects_may_swap(effects_of(a.db, OP(draw)), trap));
  assert_false(effects_may_swap(loop, trap));
  assert_false(effects_may_swap(read, visible_write));
  assert_true(effects_may_drop(loop) && !effects_may_speculate(loop));
  assert_true(effects_may_speculate(read) && !effects_may_drop(trap));
}

static void new_values_alias_everything_until_they_inherit(void **state) {
  (void)state;
  Analysed a = analysed("func @main(%n: i64, %c: bool) {\n %r = ref_new %n\n %s = ref_new %n\n"
                        "ref_write %s, %n\n %x = if %c {\n yield %n\n} else {\n yield %n\n}\n"
                        "return\n}\n");
  Builder at = builder_at_start(a.m, ir_op(a.m, OP(x))->regions[0]);
  ValueId fresh = build_unary(&at, OP_REF_NEW, V(n));
  OpId write = build_statement(&at, OP_REF_WRITE, (ValueId[]){fresh, V(n)}, 2);
  assert_true(alias_may_alias(a.db, fresh, V(r)));
  alias_inherit(a.db, fresh, V(s));
  assert_false(alias_may_alias(a.db, fresh, V(r)));
  assert_true(alias_writes_to(a.db, write, V(s)));
  effects_refresh(a.db, OP(x));
  assert_true(alias_writes_to(a.db, OP(x), V(s)));
}

static void purity_sees_through_closures_and_returned_functions(void **state) {
  (void)state;
  Analysed a =
      analysed("func @main(%n: i64) {\n %r = ref_new %n\n"
               "%reader = closure %s1() {\n %x = ref_read %r\n yield %x\n}\n"
               "%writer = closure %s2() {\n ref_write %r, %n\n}\n"
               "%local = closure %s3() {\n %q = ref_new %n\n ref_write %q, %n\n}\n"
               "%loud = call @make(%n)\n %unknown = func_ref @hidden\n"
               "%drawn = rand : i64\n return\n}\n"
               "func @make(%k: i64) {\n %f = closure %s4() {\n print %k\n}\n return %f\n}\n"
               "opaque func @hidden() {\n return\n}\n");
  assert_true(purity_of_calling(a.db, V(reader)) && purity_of_calling(a.db, V(local)));
  assert_false(purity_of_calling(a.db, V(writer)));
  assert_false(purity_of_calling(a.db, V(unknown)) || purity_of_func(a.db, FUNC(hidden)));
  assert_true(purity_of_value(a.db, V(r)) && purity_of_value(a.db, V(writer)));
  assert_false(purity_of_value(a.db, V(drawn)));
  assert_true(purity_of_value(a.db, V(loud)));
  assert_false(purity_of_calling(a.db, V(loud)) || purity_of_func(a.db, FUNC(make)));
}

static Analysed ring_of_calls(int count, const char *last_op) {
  Text text = {.arena = &test_arena};
  text_add(&text, "func @main() {\n call @f0()\n return\n}\n");
  for (int i = 0; i < count; i++)
    text_printf(&text, "func @f%d() {\n call @f%d()\n %s\n return\n}\n", i, (i + 1) % count,
                i == count / 2 ? last_op : "");
  return analysed(text_string(&text));
}

static void recursion_of_any_depth_reaches_its_fixed_point(void **state) {
  (void)state;
  Analysed a = ring_of_calls(100, "");
  FOR_FUNCS(func, a.m) {
    assert_true(purity_of_func(a.db, func));
  }
  a = ring_of_calls(100, "%x = rand : i64");
  FOR_FUNCS(func, a.m) {
    assert_false(purity_of_func(a.db, func));
    assert_false(purity_of_op(a.db, ir_region(a.m, ir_func(a.m, func)->body)->first));
  }
}

static void the_call_graph_puts_callees_first(void **state) {
  (void)state;
  Analysed a =
      analysed("func @main() {\n call @ping()\n call @hidden()\n return\n}\n"
               "func @ping() {\n call @pong()\n return\n}\n"
               "func @pong() {\n call @ping()\n return\n}\n"
               "opaque func @hidden() {\n call @named()\n return\n}\n"
               "func @named() {\n return\n}\n func @idle() {\n call @ping()\n return\n}\n");
  CallGraph graph = call_graph_new(&test_arena, a.m);
  const CallNode *ping = &graph.nodes[FUNC(ping)], *named = &graph.nodes[FUNC(named)];
  assert_true(ping->recursive && !ping->exposed && ping->sites.count == 3);
  assert_int_equal(ping->component, graph.nodes[FUNC(pong)].component);
  assert_true(named->reachable && named->exposed && !named->recursive && !named->sites.count);
  assert_false(graph.nodes[FUNC(idle)].reachable);
  assert_int_equal(graph.bottom_up.count, 6);
  assert_int_equal(graph.bottom_up.at[4], FUNC(main));
}

static void assert_live(Analysed a, const Liveness *liveness, OpId op, const char *names) {
  uint32_t count = 0;
  for (; names[count]; count++)
    assert_true(liveness_is_live(liveness, op, fixture_value(a.m, (char[]){names[count], 0})));
  ValueId live[16];
  assert_int_equal(liveness_list(liveness, op, 0, live, COUNT_OF(live)), count);
}

static void liveness_is_exact_in_branches_loops_and_closures(void **state) {
  (void)state;
  Analysed a = analysed("func @main(%l: i64, %u: i64, %s: i64, %o: i64, %c: bool, %e: i64) {\n"
                        "%r = for %l, %u, %s, %l do(%i: i64, %p: i64) {\n"
                        "%x = add %p, %o\n %y = neg %x\n yield %y\n}\n"
                        "%f = closure %g(%q: i64) {\n %z = add %q, %r\n yield %z\n}\n"
                        "%b = if %c {\n %t = apply %f, %e\n yield %t\n"
                        "} else {\n %n = neg %e\n yield %n\n}\n return %b\n}\n");
  const Liveness *liveness = liveness_new(&test_arena, a.m);
  assert_live(a, liveness, OP(r), "lusoce");
  assert_live(a, liveness, OP(x), "lusoceip");
  assert_live(a, liveness, AFTER(y), "lusoceiy");
  assert_live(a, liveness, OP(f), "cer");
  assert_live(a, liveness, OP(z), "qr");
  assert_live(a, liveness, OP(b), "cef");
  assert_live(a, liveness, OP(n), "e");
  assert_live(a, liveness, AFTER(b), "b");
}

static void liveness_holds_past_one_leaf_of_values(void **state) {
  (void)state;
  enum { COUNT = 1500 };
  Text text = {.arena = &test_arena};
  text_add(&text, "func @main(%n: i64) {\n");
  for (int i = 0; i < COUNT; i++)
    text_printf(&text, "%%v%d = neg %%n\n", i);
  for (int i = 0; i < COUNT; i++)
    text_printf(&text, "print %%v%d\n", i);
  text_add(&text, "return\n}\n");
  Analysed a = analysed(text_string(&text));
  const Liveness *liveness = liveness_new(&test_arena, a.m);
  ValueId live[COUNT + 1];
  uint32_t position = 0;
  FOR_OPS(op, a.m, ir_func(a.m, FUNC(main))->body) {
    assert_int_equal(liveness_list(liveness, op, 0, live, COUNT + 1),
                     position < COUNT ? position + 1 : 2 * COUNT - position);
    position++;
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(aliases_follow_views_containers_regions_and_calls),
      cmocka_unit_test(arguments_and_what_opaque_code_sees_are_wildcards),
      cmocka_unit_test(in_a_loop_a_later_write_comes_before),
      cmocka_unit_test(a_trap_keeps_its_place_among_visible_effects),
      cmocka_unit_test(new_values_alias_everything_until_they_inherit),
      cmocka_unit_test(purity_sees_through_closures_and_returned_functions),
      cmocka_unit_test(recursion_of_any_depth_reaches_its_fixed_point),
      cmocka_unit_test(the_call_graph_puts_callees_first),
      cmocka_unit_test(liveness_is_exact_in_branches_loops_and_closures),
      cmocka_unit_test(liveness_holds_past_one_leaf_of_values),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
