// What the wider language means: examples worked out from the op table, and the comparison.
#include "oracle/compare.h"
#include "oracle/oracle.h"
#include "tests/unit/op_examples.h"

#define TWO(type) "%a: " type ", %b: " type
#define UNARY(op, x, result)                                                                       \
  { "%a: f32", "%r = " op " %a", x, result, 0 }
#define COUNT_TO(n) "%z = const 0; %one = const 1; %n = const " n ";"
#define MATRIX "%a: tensor<2x3xf32>"
#define CELLS "[[1, 5, 3], [6, 2, 6]]"

// The last column has the corners that are poison.
// clang-format off
static const Example examples[] = {
    // Element types
    {TWO("i13"), "%r = add %a, %b", "4095, 1", "-4096", 0},
    {TWO("i1"), "%s = add %a, %b; %l = lt %a, %s; return %s, %l", "1, 1", "0, true", 0},
    {TWO("i3"), "%q = udiv %a, %b; %s = ushr %a, %b; return %q, %s", "7, 2", "3, 1", 0},
    {"%a: i16", "%p = popcount %a; %l = clz %a; %t = ctz %a; return %p, %l, %t", "0x0ff0", "8, 4, 4", 0},
    {"%a: i16", "%l = clz %a; %t = ctz %a; return %l, %t", "0", "16, 16", 0},
    {"%a: f32", "%s = convert %a : i5; %u = uconvert %a : i5; %o = convert %a : i1; return %s, %u, %o", "100", "15, -1, 0", 0},
    {TWO("f16"), "%r = add %a, %b", "2048, 1", "2048.0", 0},
    {TWO("f16"), "%r = add %a, %b", "2048, 3", "2052.0", 0},
    {TWO("f16"), "%r = add %a, %b", "65504, 16", "inf", 0},
    {TWO("f8e4m3fn"), "%r = add %a, %b", "448, 16", "448.0", 0},
    {TWO("f8e4m3fn"), "%r = add %a, %b", "448, 18", "nan", 0},
    {TWO("f8e5m2"), "%r = mul %a, %b", "57344, 2", "inf", 0},
    {"%a: f16", "%r = bitcast %a : i16", "-2", "-16384", 0},
    {"%a: f32", "%r = bitcast %a : i32", "nan", "unknown", 0},
    {"%a: tensor<3xi8>, %i: index", "%r = extract %a, %i", "[1, 2, 3], 2", "3", 0},
    // Math
    UNARY("exp", "1", "2.7182817"), UNARY("exp2", "3", "8.0"), UNARY("expm1", "1e-10", "1e-10"),
    UNARY("log", "10", "2.3025851"), UNARY("log2", "8", "3.0"), UNARY("log10", "100", "2.0"),
    UNARY("log1p", "1", "0.6931472"), UNARY("cbrt", "-27", "-3.0"), UNARY("sin", "1", "0.84147096"),
    UNARY("cos", "1", "0.5403023"), UNARY("tan", "1", "1.5574077"), UNARY("asin", "1", "1.5707964"),
    UNARY("acos", "-1", "3.1415927"), UNARY("atan", "1", "0.7853982"), UNARY("sinh", "1", "1.1752012"),
    UNARY("cosh", "1", "1.5430807"), UNARY("tanh", "1", "0.7615942"), UNARY("asinh", "1", "0.8813736"),
    UNARY("acosh", "2", "1.316958"), UNARY("atanh", "1", "inf"), UNARY("erf", "1", "0.8427008"),
    UNARY("erfc", "1", "0.1572992"), UNARY("floor", "-2.5", "-3.0"), UNARY("ceil", "-2.5", "-2.0"),
    UNARY("trunc", "-0.5", "-0.0"), UNARY("round", "2.5", "3.0"), UNARY("round_even", "2.5", "2.0"),
    {TWO("f32"), "%r = atan2 %a, %b", "1, 0", "1.5707964", 0},
    {TWO("f32"), "%r = copysign %a, %b", "3, -0.0", "-3.0", 0},
    {TWO("f32"), "%r = copysign %a, %b", "3, nan", "unknown", 0},
    {TWO("f32"), "%l = minnum %a, %b; %g = maxnum %b, %a; return %l, %g", "nan, 2", "2.0, 2.0", 0},
    {TWO("f32"), "%r = minnum %a, %b", "0.0, -0.0", "-0.0+-0", 0},
    {TWO("f32"), "%r = fma %a, %a, %b", "4097, -16785408", "1.0", 0},
    // Poison
    {TWO("i8"), "%s = add %a, %b flags=[nsw]; %u = add %a, %b flags=[nuw]; return %s, %u", "100, 28", "poison, -128", 0},
    {TWO("i8"), "%s = sub %a, %b flags=[nsw]; %u = sub %a, %b flags=[nuw]; return %s, %u", "1, 2", "-1, poison", 0},
    {TWO("i8"), "%s = mul %a, %b flags=[nsw]; %u = mul %a, %b flags=[nuw]; return %s, %u", "-1, 2", "-2, poison", 0},
    {TWO("i8"), "%s = shl %a, %b flags=[nsw]; %u = shl %a, %b flags=[nuw]; return %s, %u", "64, 1", "poison, -128", 0},
    {TWO("i8"), "%d = div %a, %b flags=[exact]; %s = shr %a, %b flags=[exact]; return %d, %s", "6, 2", "3, poison", 0},
    {TWO("i8"), "%r = or %a, %b flags=[disjoint]", "3, 6", "poison", 0},
    {"%a: i32", "%s = convert %a flags=[nsw] : i8; %u = convert %a flags=[nuw] : i8; return %s, %u", "200", "poison, -56", 0},
    {"%a: i8", "%r = uconvert %a flags=[nneg] : i32", "-1", "poison", 0},
    {TWO("f32"), "%n = div %a, %b flags=[nnan]; %i = div %a, %b flags=[ninf]; return %n, %i", "1, 0", "inf, poison", 0},
    {TWO("tensor<2xi8>"), "%r = shl %a, %b", "1, [7, 8]", "[-128, poison]", HAZARD_OVERSIZE_SHIFT},
    {"%a: f32", "%r = convert %a : i8", "128", "poison", HAZARD_SATURATED_CONVERT},
    {TWO("tensor<1x2xi8>"), "%t = transpose %b perm=[1, 0]; %r = matmul %a, %t", "8, 8", "[[poison]]", HAZARD_INT_OVERFLOW},
    {"%c: bool", "%p = poison : i8; %x = const 1 : i8; %r = select %c, %x, %p", "true", "1", 0},
    {"%x: i8", "%p = poison : bool; %r = select %p, %x, %x", "1", "poison", 0},
    {"", "%p = poison : i8; %z = const 0 : i8; %m = mul %p, %z; %f = freeze %m; return %m, %f", "", "poison, unknown", 0},
    {"%x: i8", "%p = poison : tensor<2xi8>; %z = const 0; %i = insert %p, %x, %z; %r = concat %i, %i axis=0", "1", "[1, poison, 1, poison]", 0},
    {"", "%p = poison : bool; if %p {; }; return", "", "undefined: poison-use", 0},
    {"%a: tensor<2xi8>", "%p = poison : i64; %r = extract %a, %p", "1", "undefined: poison-use", 0},
    {"%a: i8", "%p = poison : i8; %r = div %a, %p", "1", "undefined: poison-use", 0},
    {"", "%p = poison : bool; %f = freeze %p; if %f {; }; return", "", "undefined: undecided-value", 0},
    {"%c: bool", "assume %c hazard=precondition; return", "false", "undefined: precondition", 0},
    // Shapes
    {"%a: tensor<i8>", "%s = add %a, %a; %x = extract %s; %b = to_buffer %s; store %b, %x; return %x, %b", "3", "6, 6", 0},
    {"%a: tensor<1x1x1x1x1x1x2x1xi8>", "%t = transpose %a perm=[0, 1, 2, 3, 4, 5, 7, 6]; %r = reduce %t combine=add axis=7", "3", "[[[[[[[6]]]]]]]", 0},
    {"%a: tensor<0x2xf32>", "%s = reduce %a combine=add axis=0; %m = reduce %a combine=max axis=0; %e = reduce %a combine=add axis=1; return %s, %m, %e", "[]", "[0.0, 0.0], [-inf, -inf], {shape=[0]} []", 0},
    {"%a: tensor<2x0xi8>, %b: tensor<0x1xi8>", "%r = matmul %a, %b", "[[], []], []", "[[0], [0]]", 0},
    {"%a: tensor<0xi8>", "%z = const 0; %r = extract %a, %z", "[]", "undefined: out-of-bounds", 0},
    {"%a: tensor<?x?xi8>", "%r = dim %a axis=1", "{shape=[0, 7]} []", "7", 0},
    {TWO("tensor<?xi8>"), "%r = add %a, %b", "[1, 2, 3], [10]", "[11, 12, 13]", 0},
    {TWO("tensor<?xi8>"), "%r = add %a, %b", "[1, 2, 3], [1, 2]", "undefined: shape-mismatch", 0},
    {"%a: tensor<?xi8>", "%r = cast %a : tensor<2xi8>", "[1, 2, 3]", "undefined: shape-mismatch", 0},
    {"%a: tensor<?xi8>, %n: i64", "%r = reshape %a, %n : tensor<?x2xi8>", "[1, 2, 3, 4], 2", "[[1, 2], [3, 4]]", 0},
    {"%a: tensor<?xi8>, %o: i64, %n: i64", "%r = extract_slice %a, %o, %n : tensor<?xi8>", "[1, 2, 3], 1, 2", "[2, 3]", 0},
    {"%a: tensor<?xi8>, %o: i64, %n: i64", "%r = extract_slice %a, %o, %n : tensor<?xi8>", "[1, 2, 3], 0, 4", "undefined: out-of-bounds", 0},
    {"%x: i8, %n: i64", "%r = alloc %x, %n : buffer<?xi8>", "1, -1", "undefined: shape-mismatch", 0},
    // Memory
    {"%x: i8", "%r = malloc : buffer<2xi8>; %z = const 0; store %r, %x, %z", "5", "[5, poison]", 0},
    {"", "%b = malloc : buffer<i8>; free %b; %r = load %b", "", "undefined: use-after-free", 0},
    {"", "%b = malloc : buffer<i8>; free %b; free %b; return", "", "undefined: bad-free", 0},
    {"%b: buffer<i8>", "free %b; return", "1", "undefined: bad-free", 0},
    {"", "%b = scope {; %a = alloca : buffer<i8>; yield %a; }; %r = load %b", "", "undefined: use-after-free", 0},
    {"", "%r = alloca : buffer<i8>", "", "undefined: use-after-free", 0},
    {"%x: i8", "%a = alloca : buffer<i8>; scope {; store %a, %x; }; %r = load %a", "4", "4", 0},
    {"%x: i8", "%g = global %x index=1 : buffer<2xi8>; inplace %g, %x combine=add; %h = global %x index=1 : buffer<2xi8>; %r = to_tensor %h", "4", "[8, 8]", 0},
    {"%x: i8", "%g = global %x index=1 : buffer<2xi8>; protect %g; fill %g, %x; return", "4", "undefined: read-only-write", 0},
    {"%t: tensor<2x3xi32>", "%b = to_buffer %t; %one = const 1; %v = view_index %b, %one axis=1; %a = address %v; %o = origin %v; %d = sub %a, %o; %s = stride %v axis=0; return %d, %s, %a", "0", "4, 3, unknown", 0},
    {"%t: tensor<2xi16>", "%b = to_buffer %t; %a = address %b; %one = const 1; %v = view_at %a, %one : buffer<4xi8>; %r = to_tensor %v", "[0x0102, -2]", "[2, 1, -2, -1]", 0},
    {"%t: tensor<3xi8>", "%b = to_buffer %t; %a = address %b; %two = const 2; %e = add %a, %two; %back = const -1; %r = view_at %e, %back : buffer<3xi8>", "[1, 2, 3]", "[3, 2, 1]", 0},
    {"%t: tensor<3xi8>", "%b = to_buffer %t; %a = address %b; %r = load_at %a : i32", "0", "undefined: out-of-bounds", 0},
    {"%x: f32", "%b = malloc : buffer<8xi8>; %a = address %b; store_at %a, %x; %f = load_at %a : f32; %w = load_at %a : i64; return %f, %w", "1.5", "1.5, poison", 0},
    {"%x: i8", "%b = malloc : buffer<i16>; %a = address %b; store_at %a, %x; %half = load %b; %one = const 1; %n = add %a, %one; store_at %n, %x; %whole = load %b; return %half, %whole", "1", "poison, 257", 0},
    {"%x: i8", "%b = alloc %x : buffer<i8>; %a = address %b; %cell = malloc : buffer<8xi8>; %c = address %cell; store_at %c, %a; %p = load_at %c : i64; %r = load_at %p : i8", "7", "7", 0},
    {"%a: i64", "%r = load_at %a : i8", "0", "undefined: out-of-bounds", 0},
    // Parallel loops
    {"%b: buffer<3xi64>", COUNT_TO("3") "for %z, %n, %one flags=[parallel] do(%i: i64) {; %x = load %b, %i; %y = add %x, %i; store %b, %y, %i; }; store %b, %z, %one; return", "5", "none | args [5, 0, 7]", 0},
    {"%b: buffer<3xi64>", COUNT_TO("3") "for %z, %n, %one flags=[parallel] do(%i: i64) {; store %b, %z, %z; }; return", "5", "undefined: race", 0},
    {"%b: buffer<3xi64>", COUNT_TO("2") "for %z, %n, %one flags=[parallel] do(%i: i64) {; %x = load %b, %one; store %b, %x, %i; }; return", "5", "undefined: race", 0},
    {"%b: buffer<2xi64>", COUNT_TO("2") "for %z, %n, %one flags=[parallel] do(%i: i64) {; for %z, %n, %one flags=[parallel] do(%k: i64) {; store %b, %i, %k; }; }; return", "5", "undefined: race", 0},
    {"%b: buffer<2xi64>", COUNT_TO("2") "for %z, %n, %one do(%i: i64) {; for %z, %n, %one flags=[parallel] do(%k: i64) {; store %b, %i, %k; }; }; return", "5", "none | args [1, 1]", 0},
    // Blocks: an irreducible loop, and a block that swaps its parameters
    {"%c: bool", COUNT_TO("5") "%r = blocks block 0 {; jump_if %c, %z block=2; jump %z block=1; } block 1(%x: i64) {; %x1 = add %x, %one; jump %x1 block=2; } block 2(%y: i64) {; %y2 = add %y, %y; %more = lt %y2, %n; jump_if %more, %y2 block=1; yield %y2; }", "true", "6", 0},
    {TWO("bool"), "%r = blocks %a, %b block 0(%x: bool, %y: bool) {; jump_if %x, %y, %x block=0; yield %y; }", "true, false", "true", 0},
    // External calls
    {"%x: i8, %t: tensor<2xf32>", "%p = extern @f(%x, %t) : i64; %q = extern @f(%x, %t) flags=[pure] : i64; %r = eq %p, %q", "3, 1", "true | call @f(i8 3, tensor<2xf32> [1.0, 1.0])", 0},
    {"%t: tensor<4xi64>", "%b = to_buffer %t; extern @f(%b); %u = to_tensor %b; %e = eq %t, %u; %r = reduce %e combine=or axis=0", "1000", "false | call @f(tensor<4xi64> [1000, 1000, 1000, 1000])", 0},
    {"", "%p = poison : i8; %r = extern @f(%p) : i8", "", "unknown | call @f(i8 poison)", 0},
    // Composite ops
    {"%a: tensor<2xi8>", "%r = relu %a", "[-1, 2]", "[0, 2]", 0},
    UNARY("sigmoid", "0", "0.5"), UNARY("silu", "1", "0.7310586"), UNARY("softplus", "0", "0.6931472"),
    UNARY("gelu", "1", "0.8413447"), UNARY("gelu_tanh", "1", "0.841192"),
    {"%a: tensor<?x2xf32>", "%r = softmax %a axis=1", "[[7, 7], [0, -inf]]", "[[0.5, 0.5], [1.0, 0.0]]", 0},
    {"%a: tensor<2xf32>", "%r = log_softmax %a axis=0", "[7, 7]", "[-0.6931472, -0.6931472]", 0},
    {MATRIX, "%r = mean %a axis=0", CELLS, "[3.5, 3.5, 4.5]", 0},
    {"%a: tensor<2x2xf32>, %e: f32", "%r = layer_norm %a, %e axis=1", "[[1, 5], [3, 3]], 12", "[[-0.5, 0.5], [0.0, 0.0]]", 0},
    {"%a: tensor<2x2xf32>, %e: f32", "%r = rms_norm %a, %e axis=0", "[[4, 0], [0, 0]], 0", "[[2.0, 0.0], [0.0, 0.0]]", 0},
    {MATRIX ", %m: tensor<2xf32>, %v: tensor<2xf32>, %e: f32", "%r = batch_norm %a, %m, %v, %e axis=0", CELLS ", [1, 2], [3, 15], 1", "[[0.0, 2.0, 1.0], [1.0, 0.0, 1.0]]", 0},
    {"%n: index", "%r = iota %n axis=1 : tensor<2x?xi8>", "3", "[[0, 1, 2], [0, 1, 2]]", 0},
    {"%a: tensor<?x2xi8>", "%r = flip %a axis=0", "[[1, 2], [3, 4]]", "[[3, 4], [1, 2]]", 0},
    {"%a: tensor<?xi8>, %x: i8", "%r = pad %a, %x low=[-1] high=[2] strides=[2]", "[1, 2, 3], 9", "[9, 2, 9, 3, 9, 9]", 0},
    {MATRIX ", %i: tensor<1x2xi32>", "%r = gather %a, %i axis=1", CELLS ", [[2, 0]]", "[[[3.0, 1.0]], [[6.0, 6.0]]]", 0},
    {"%a: tensor<3xi8>, %i: tensor<2xi64>, %u: tensor<2xi8>", "%r = scatter %a, %i, %u axis=0", "0, [2, 0], [7, 8]", "[8, 0, 7]", 0},
    {"%a: tensor<3xi8>, %i: tensor<2xi64>, %u: tensor<2xi8>", "%r = scatter %a, %i, %u axis=0", "0, [2, 2], [7, 8]", "undefined: race", 0},
    {"%a: tensor<3xi8>, %i: tensor<2xi64>, %u: tensor<2xi8>", "%r = scatter_reduce %a, %i, %u combine=add axis=0", "1, [2, 2], [7, 8]", "[1, 1, 16]", 0},
    {"%a: tensor<?x1x2xi8>, %b: tensor<2x1xi8>", "%r = batch_matmul %a, %b : tensor<?x1x1xi32>", "[[[100, 100]], [[1, 2]]], [[2], [3]]", "[[[500]], [[8]]]", 0},
    {"%a: tensor<1x2x?xi8>, %w: tensor<2x1x2xi8>", "%r = conv %a, %w low=[0, 0, 1] strides=[1, 1, 2] dilations=[1, 1, 2]", "[[[1, 2, 3, 4], [5, 6, 7, 8]]], [[[1, 10]], [[-1, 1]]]", "[[[20, 42], [6, 2]]]", 0},
    {MATRIX ", %x: f32", "%r = pool %a, %x combine=max window=[2, 2] high=[0, 1] strides=[1, 2]", "[[1, 5, -3], [4, 2, -6]], -inf", "[[5.0, -3.0]]", 0},
    {MATRIX, "%r = scan %a combine=add axis=1", CELLS, "[[1.0, 6.0, 9.0], [6.0, 8.0, 14.0]]", 0},
    {"%a: tensor<?xf32>", "%r = sort %a axis=0", "[nan, 3, 0.0, -0.0, -1]", "[-1.0, 0.0, -0.0, 3.0, nan]", 0},
    {MATRIX, "%g = argmax %a axis=1; %l = argmin %a axis=0; return %g, %l", CELLS, "[1, 0], [0, 1, 0]", 0},
    {"%a: tensor<3xf32>", "%r = argmin %a axis=0", "[1, nan, nan]", "1", 0},
};
// clang-format on

static Outcome run(const Case *c, OracleOptions options) {
  Outcome outcome;
  options.fuel = 100000;
  oracle_run(oracle_new(&test_arena, c->module), &c->inputs.at[0], &options, &outcome);
  return outcome;
}

static void ops_mean_what_the_table_says(void **state) {
  (void)state;
  bool covered[OP_KIND_COUNT] = {0};
  uint32_t wrong = 0;
  for (const Example *e = examples; e < examples + COUNT_OF(examples); e++) {
    Case written = example_case(e);
    const char *text = case_string(&test_arena, &written);
    Case parsed = fixture_case(text), c = case_copy(&test_arena, &parsed);
    assert_string_equal(case_string(&test_arena, &c), text);
    Outcome outcome = run(&c, (OracleOptions){.poisoned = e->hazards});
    const char *shown = outcome_string(&test_arena, &outcome);
    if (strcmp(shown, e->outcome) != 0) {
      print_error("%s on %s: %s, not %s\n", e->body, e->input, shown, e->outcome);
      wrong++;
    }
    for (OpId op = 1; op < ir_op_limit(c.module); op++)
      covered[ir_op(c.module, op)->kind] = true;
  }
  assert_int_equal(wrong, 0);
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
    if (kind_has(kind, TRAIT_WIDE) && !covered[kind])
      fail_msg("no example has %s", op_table[kind].name);
}

static bool leaks(const char *body) {
  Case c = example_case(&(Example){"", body, "", "", 0});
  return run(&c, (OracleOptions){.watched = HAZARD_LEAK}).hazards & HAZARD_LEAK;
}

static void memory_that_is_neither_freed_nor_returned_leaks(void **state) {
  (void)state;
  assert_true(leaks("%b = malloc : buffer<2xi8>; %r = to_tensor %b"));
  assert_false(leaks("%b = malloc : buffer<2xi8>; %r = to_tensor %b; free %b"));
  assert_false(leaks("%b = malloc : buffer<2xi8>; %r = tuple %b"));
}

static bool refines(const char *expected, const char *actual) {
  Case c = fixture_case(arena_printf(&test_arena,
                                     "input 0 expect %s\ninput 0 expect %s\n"
                                     "func @main(%%a: tensor<2xf32>) {\nreturn %%a\n}\n",
                                     expected, actual));
  return outcome_compare_expected(&test_scratch, &c.inputs.at[0], c.inputs.at[1].expected, NULL) ==
         DIFFERENCE_NONE;
}

static void the_comparison_has_a_direction(void **state) {
  (void)state;
  assert_true(refines("[poison, 1]", "[7, 1]"));
  assert_true(refines("poison", "poison"));
  assert_false(refines("[0, 1]", "[poison, 1]"));
  assert_true(refines("unknown", "[nan, 3]"));
  assert_false(refines("unknown", "[poison, 3]"));
  assert_true(refines("1+-0.25", "[0.75, 1.25]"));
  assert_false(refines("1+-0.25", "[1, 1.26]"));
  assert_false(refines("1+-0.25", "[1, nan]"));
  assert_true(refines("0+-0", "[0.0, -0.0]"));
  assert_false(refines("0", "[0.0, -0.0]"));
}

static void wrong_programs_are_refused(void **state) {
  (void)state;
  static const char *const rows[][2] = {
      {"%r = add %x, %x flags=[nsw]", "does not take this flag"},
      {"%r = sqrt %x flags=[fast]", "name of a flag"},
      {"%r = bitcast %x : i64", "as wide"},
      {"%r = broadcast %x : tensor<?xf32>", "for each ? of its result"},
      {"%r = const 1 : tensor<?xf32>", "static sizes"},
      {"%r = poison : tensor<1x1x1x1x1x1x1x1x1xf32>", "at most 8 dimensions"},
      {"%r = const 500 : f8e4m3fn", "too large"},
      {"jump block=0", "directly in a block"},
      {"blocks block 0 {\njump block=1\n}", "does not exist"},
      {"blocks block 0 {\njump %x block=0\n}", "match the block's parameters"},
      {"%r = pad %t, %x low=[-3]", "cuts off more"},
      {"%r = pad %t, %x low=[1, 1]", "one entry for each"},
      {"%r = pool %t, %x combine=add window=[0]", "at least 1"},
      {"%r = softmax %t axis=1", "below the rank"},
      {"assume %x hazard=nothing", "name of a hazard"},
  };
  for (size_t i = 0; i < COUNT_OF(rows); i++)
    fixture_assert_contains(
        fixture_error(arena_printf(
            &test_arena, "func @main(%%x: f32, %%t: tensor<2xf32>) {\n%s\n}\n", rows[i][0])),
        rows[i][1]);
}

static void only_wide_cases_get_the_new_format(void **state) {
  (void)state;
  Case basic = example_case(&(Example){"%a: i8", "%r = neg %a", "1", "", 0});
  Case wide = example_case(&(Example){"%a: i8", "%r = neg %a flags=[nsw]", "1", "", 0});
  fixture_assert_contains(case_string(&test_arena, &basic), "passfuzz 1\n");
  fixture_assert_contains(case_string(&test_arena, &wide), "passfuzz 2\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ops_mean_what_the_table_says),
      cmocka_unit_test(memory_that_is_neither_freed_nor_returned_leaks),
      cmocka_unit_test(the_comparison_has_a_direction),
      cmocka_unit_test(wrong_programs_are_refused),
      cmocka_unit_test(only_wide_cases_get_the_new_format),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
