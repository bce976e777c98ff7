#include "tests/unit/op_examples.h"

#define TWO(type) "%a: " type ", %b: " type
#define MIN64 "-9223372036854775808"
#define MAX64 "9223372036854775807"

enum {
  WRAPS = HAZARD_INT_OVERFLOW,
  CLAMPS = HAZARD_CLAMPED_OFFSET,
  ROUNDS = HAZARD_ROUNDING,
  NEAR = HAZARD_NEAR_ROUNDING,
  WILD = HAZARD_NOT_FINITE,
  MINUS_ZERO = HAZARD_NEGATIVE_ZERO,
  SATURATES = HAZARD_SATURATED_CONVERT,
  OVERSIZE = HAZARD_OVERSIZE_SHIFT,
  LIBRARY = HAZARD_LIBRARY_MATH,
};

static const char count_up[] = "%z = const 0 : i64; %one = const 1 : i64;"
                               "%r = for %a, %b, %s, %z do(%i: i8, %n: i64) {; print %i;"
                               "%m = add %n, %one; yield %m; }";
static const char switch_three[] =
    "%r = switch %a case 0 {; %x = const 10; yield %x; } case 1 {; %y = const 11; yield %y;"
    "} default {; %z = const 12; yield %z; }";
static const char reshape_and_write[] =
    "%r = view_reshape %a : buffer<4xi8>; %z = const 0 : i8; fill %r, %z";

// clang-format off
const Example op_examples[] = {
    {TWO("i8"), "%r = add %a, %b", "100, 27", "127", 0},
    {TWO("i8"), "%r = add %a, %b", "100, 28", "-128", WRAPS},
    {TWO("i64"), "%r = add %a, %b", MAX64 ", 1", MIN64, WRAPS},
    {TWO("i32"), "%r = sub %a, %b", "-2147483648, 1", "2147483647", WRAPS},
    {TWO("i8"), "%r = sub %a, %b", "-1, -128", "127", 0},
    {TWO("i32"), "%r = mul %a, %b", "65536, 65537", "65536", WRAPS},
    {TWO("i8"), "%r = mul %a, %b", "-128, -1", "-128", WRAPS},
    {TWO("i8"), "%r = mul %a, %b", "-64, 2", "-128", 0},
    {TWO("i32"), "%q = div %a, %b; %m = rem %a, %b; return %q, %m", "-7, 2", "-3, -1", 0},
    {TWO("i32"), "%q = div %a, %b; %m = rem %a, %b; return %q, %m", "7, -2", "-3, 1", 0},
    {TWO("i32"), "%q = div %a, %b; %m = rem %a, %b; return %q, %m", "-7, 0", "-1, -7", HAZARD_DIV_BY_ZERO},
    {TWO("i64"), "%q = div %a, %b; %m = rem %a, %b; return %q, %m", MIN64 ", -1", MIN64 ", 0", HAZARD_DIV_OVERFLOW},
    {TWO("i8"), "%q = div %a, %b; %m = rem %a, %b; return %q, %m", "-128, -1", "-128, 0", HAZARD_DIV_OVERFLOW},
    {TWO("i8"), "%q = udiv %a, %b; %m = urem %a, %b; return %q, %m", "-1, 10", "25, 5", 0},
    {TWO("i8"), "%q = udiv %a, %b; %m = urem %a, %b; return %q, %m", "-3, -2", "0, -3", 0},
    {TWO("i8"), "%q = udiv %a, %b; %m = urem %a, %b; return %q, %m", "5, 0", "-1, 5", HAZARD_DIV_BY_ZERO},
    {TWO("i8"), "%c = min %a, %b; %d = max %a, %b; %e = umin %a, %b; %f = umax %a, %b; return %c, %d, %e, %f", "-1, 1", "-1, 1, 1, -1", 0},
    {TWO("i8"), "%c = and %a, %b; %d = or %a, %b; %e = xor %a, %b; %f = not %a; return %c, %d, %e, %f", "12, -6", "8, -2, -10, -13", 0},
    {TWO("bool"), "%c = and %a, %b; %d = or %a, %b; %e = xor %a, %b; %f = not %a; %g = eq %a, %b; return %c, %d, %e, %f, %g", "true, false", "false, true, true, false, false", 0},
    {TWO("i8"), "%c = shl %a, %b; %d = shr %a, %b; %e = ushr %a, %b; return %c, %d, %e", "-16, 2", "-64, -4, 60", 0},
    {TWO("i8"), "%c = shl %a, %b; %d = shr %a, %b; %e = ushr %a, %b; return %c, %d, %e", "-16, 8", "0, -1, 0", OVERSIZE | WRAPS},
    {TWO("i64"), "%d = shr %a, %b; %e = ushr %a, %b; return %d, %e", "5, -1", "0, 0", OVERSIZE},
    {TWO("i32"), "%r = shl %a, %b", "1, 31", "-2147483648", WRAPS},
    {"%a: i8", "%c = neg %a; %d = abs %a; return %c, %d", "-128", "-128, -128", WRAPS},
    {"%a: i64", "%c = neg %a; %d = abs %a; return %c, %d", "-5", "5, 5", 0},
    {TWO("i8"), "%c = lt %a, %b; %d = le %a, %b; %e = gt %a, %b; %f = ge %a, %b; %g = ne %a, %b; return %c, %d, %e, %f, %g", "-1, 1", "true, true, false, false, true", 0},
    {TWO("i8"), "%c = ult %a, %b; %d = ule %a, %b; %e = ugt %a, %b; %f = uge %a, %b; return %c, %d, %e, %f", "-1, 1", "false, false, true, true", 0},
    {TWO("i32"), "%c = lt %a, %b; %d = le %a, %b; %e = ugt %a, %b; %f = uge %a, %b; return %c, %d, %e, %f", "4, 4", "false, true, false, true", 0},

    {TWO("f32"), "%c = add %a, %b; %d = sub %a, %b; %e = mul %a, %b; %f = div %a, %b; return %c, %d, %e, %f", "1.5, 0.25", "1.75, 1.25, 0.375, 6.0", 0},
    {TWO("f32"), "%r = add %a, %b", "16777216, 1", "16777216.0", ROUNDS | NEAR},
    {TWO("f32"), "%r = add %a, %b", "1, 1e-30", "1.0", ROUNDS | NEAR},
    {TWO("bf16"), "%c = add %a, %b; %r = convert %c : i32", "256, 1", "256", ROUNDS | NEAR},
    {TWO("bf16"), "%c = add %a, %b; %r = convert %c : i32", "258, 1", "260", ROUNDS | NEAR},
    {TWO("f64"), "%r = add %a, %b", "0.1, 0.2", "0.30000000000000004", ROUNDS | NEAR},
    {TWO("f64"), "%r = mul %a, %b", "1e-200, 1e-200", "0.0", ROUNDS | NEAR},
    {TWO("f64"), "%r = mul %a, %b", "1.1125369292536007e-308, 2", "2.2250738585072014e-308", HAZARD_DENORMAL | NEAR},
    {TWO("f64"), "%r = mul %a, %b", "5e-324, 0.5", "0.0", HAZARD_DENORMAL | ROUNDS | NEAR},
    {TWO("f32"), "%r = mul %a, %b", "3e38, 2", "inf", ROUNDS | NEAR | WILD},
    {TWO("f32"), "%r = mul %a, %b", "-2, 0", "-0.0", MINUS_ZERO},
    {TWO("f32"), "%r = div %a, %b", "49, 49", "1.0", NEAR},
    {TWO("f32"), "%r = div %a, %b", "1, 3", "0.33333334", ROUNDS | NEAR},
    {TWO("f64"), "%r = div %a, %b", "1, -0.0", "-inf", WILD | MINUS_ZERO},
    {TWO("f64"), "%r = sub %a, %b", "inf, inf", "nan", WILD},
    {TWO("f32"), "%r = rem %a, %b", "-7.5, 2", "-1.5", 0},
    {TWO("f32"), "%r = rem %a, %b", "1, 0", "nan", WILD},
    {TWO("f32"), "%c = min %a, %b; %d = max %a, %b; %e = min %b, %a; %f = max %b, %a; return %c, %d, %e, %f", "0, -0.0", "-0.0, 0.0, -0.0, 0.0", MINUS_ZERO},
    {TWO("bf16"), "%c = min %a, %b; %d = max %a, %b; %e = min %b, %a; %f = max %b, %a; return %c, %d, %e, %f", "nan, 1", "nan, nan, nan, nan", WILD},
    {TWO("f64"), "%c = min %a, %b; %d = max %a, %b; return %c, %d", "-2, -1", "-2.0, -1.0", 0},
    {TWO("f32"), "%c = eq %a, %b; %d = ne %a, %b; %e = le %a, %b; %f = gt %a, %b; return %c, %d, %e, %f", "nan, nan", "false, true, false, false", WILD},
    {TWO("f32"), "%c = eq %a, %b; %d = lt %a, %b; %e = ge %a, %b; return %c, %d, %e", "-0.0, 0", "true, false, true", MINUS_ZERO},
    {TWO("f64"), "%r = pow %a, %b", "2, 10", "1024.0", LIBRARY},
    {TWO("f32"), "%r = pow %a, %b", "2, 0.5", "1.4142135", LIBRARY | ROUNDS},
    {TWO("f64"), "%r = pow %a, %b", "1, nan", "1.0", LIBRARY | WILD},
    {"%a: f32", "%c = neg %a; %d = abs %c; return %c, %d", "0", "-0.0, 0.0", MINUS_ZERO},
    {"%a: f32", "%r = sqrt %a", "6.25", "2.5", 0},
    {"%a: f64", "%r = sqrt %a", "2", "1.4142135623730951", ROUNDS},
    {"%a: f64", "%r = sqrt %a", "-1", "nan", WILD},
    {"%a: f32", "%r = rsqrt %a", "16", "0.25", LIBRARY},
    // sqrt(3) rounds to 222/128, whose reciprocal rounds to 148/256.
    {"%a: bf16", "%c = rsqrt %a; %r = convert %c : f64", "3", "0.578125", LIBRARY | ROUNDS},

    {"%c: bool, " TWO("i64"), "%r = select %c, %a, %b", "false, 1, 2", "2", 0},
    {"%c: tensor<2x1xbool>, %a: tensor<2xi8>, %b: i8", "%r = select %c, %a, %b", "[[true], [false]], [1, 2], 9", "[[1, 2], [9, 9]]", 0},
    {"%a: i32", "%c = convert %a : i8; %d = convert %a : bool; %e = convert %a : i64; %f = uconvert %a : i64; return %c, %d, %e, %f", "-256", "0, true, -256, 4294967040", 0},
    {"%a: bool", "%c = convert %a : i8; %d = convert %a : f32; return %c, %d", "true", "1, 1.0", 0},
    {"%a: i8", "%c = convert %a : f32; %d = uconvert %a : bf16; return %c, %d", "-1", "-1.0, 255.0", 0},
    // 2^62 + 2^54 + 1 is just above a tie, which rounding through a double would lose.
    {"%a: i64", "%c = convert %a : bf16; %r = convert %c : i64", "4629700416936869889", "4647714815446351872", ROUNDS},
    {"%a: i64", "%c = convert %a : f32; %r = convert %c : i64", "4611686293305294849", "4611686568183201792", ROUNDS},
    {"%a: f64", "%c = convert %a : bf16; %r = convert %c : f64", "1.003906250001", "1.0078125", ROUNDS},
    {"%a: f64", "%r = convert %a : f32", "1e300", "inf", ROUNDS | WILD},
    {"%a: f32", "%c = convert %a : i8; %d = convert %a : bool; return %c, %d", "-128.75", "-128, true", 0},
    {"%a: f32", "%r = convert %a : i8", "128", "127", SATURATES},
    {"%a: f32", "%r = convert %a : i8", "-129", "-128", SATURATES},
    {"%a: f32", "%r = convert %a : i32", "-2147483648", "-2147483648", 0},
    {"%a: f64", "%r = convert %a : i64", "9223372036854775808", MAX64, SATURATES},
    {"%a: f64", "%c = convert %a : i32; %d = convert %a : bool; return %c, %d", "nan", "0, true", SATURATES | WILD},
    {"%a: f32", "%r = convert %a : bool", "-0.0", "false", MINUS_ZERO},
    {"%a: f32", "%r = uconvert %a : i8", "200.5", "-56", 0},
    {"%a: f32", "%r = uconvert %a : i8", "-0.5", "0", 0},
    {"%a: f32", "%r = uconvert %a : i8", "-1", "0", SATURATES},
    {"%a: bf16", "%r = uconvert %a : i64", "inf", "-1", SATURATES | WILD},

    {"%a: tensor<2x1xi8>, %b: tensor<3xi8>", "%r = sub %a, %b", "[[10], [20]], [1, 2, 3]", "[[9, 8, 7], [19, 18, 17]]", 0},
    {"%a: tensor<2x3xi8>, %b: tensor<3x1xi8>", "%r = matmul %a, %b", "[[1, 2, 3], [4, 5, 6]], [[1], [10], [20]]", "[[81], [-82]]", WRAPS},
    {"%a: tensor<1x3xf32>, %b: tensor<3x1xf32>", "%r = matmul %a, %b", "[[16777216, 1, 1]], 1", "[[16777216.0]]", ROUNDS | NEAR},
    {"%a: tensor<1x2xf32>, %b: tensor<2x1xf32>", "%r = matmul %a, %b", "[[-1, -1]], 0", "[[0.0]]", MINUS_ZERO},
    {"%a: tensor<1x2xbf16>, %b: tensor<2x1xbf16>", "%r = matmul %a, %b", "[[-1, 0.5]], [[0], [3]]", "[[1.5]]", 0},
    {"%a: tensor<2x3xi8>", "%c = reduce %a combine=add axis=0; %d = reduce %a combine=max axis=1; return %c, %d", "[[1, 2, 3], [6, 5, 4]]", "[7, 7, 7], [3, 6]", 0},
    {"%a: tensor<2x2x2xi8>", "%r = reduce %a combine=mul axis=1", "[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]", "[[3, 8], [35, 48]]", 0},
    {"%a: tensor<1xf32>", "%r = reduce %a combine=add axis=0", "[-0.0]", "-0.0", 0},
    {"%a: tensor<3xf32>", "%r = reduce %a combine=add axis=0", "[1, 1, 16777216]", "16777218.0", NEAR},
    {"%a: i8", "%c = all_reduce %a combine=add channel=1; %d = all_reduce %a combine=mul channel=2; %e = all_reduce %a combine=xor channel=1; return %c, %d, %e", "3", "12, 81, 0", 0},
    {"%a: tensor<2x3xi8>", "%c = reshape %a : tensor<3x2xi8>; %d = transpose %a perm=[1, 0]; %e = copy %a layout=1; return %c, %d, %e", "[[1, 2, 3], [4, 5, 6]]", "[[1, 2], [3, 4], [5, 6]], [[1, 4], [2, 5], [3, 6]], [[1, 2, 3], [4, 5, 6]]", 0},
    {"%a: tensor<1x2x3xi8>", "%r = transpose %a perm=[2, 0, 1]", "[[[1, 2, 3], [4, 5, 6]]]", "[[[1, 4]], [[2, 5]], [[3, 6]]]", 0},
    {"%a: tensor<2x1xi8>, %b: i8", "%c = broadcast %a : tensor<1x2x2xi8>; %d = broadcast %b : tensor<2xi8>; return %c, %d", "[[1], [2]], 7", "[[[1, 1], [2, 2]]], [7, 7]", 0},
    {"%a: tensor<2x1xi8>", "%b = const [[3, 4], [5, 6]] : tensor<2x2xi8>; %r = concat %a, %b, %a axis=1", "[[1], [2]]", "[[1, 3, 4, 1], [2, 5, 6, 2]]", 0},
    {"%a: list<tensor<1xi8>>", "%r = concat_list %a axis=0 : tensor<2xi8>", "[[1], [2], [3]]", "[1, 2] | args [[1], [2], [3]]", HAZARD_LONG_LIST},
    {"%a: list<tensor<1xi8>>", "%r = concat_list %a axis=0 : tensor<2xi8>", "[[1]]", "trap list_index | args [[1]]", HAZARD_TRAP},
    {TWO("i8"), "%r = from_elements %a, %b, %b, %a : tensor<2x2xi8>", "1, 2", "[[1, 2], [2, 1]]", 0},
    {"%t: tensor<2x3xi8>, " TWO("i64"), "%r = extract %t, %a, %b", "[[1, 2, 3], [4, 5, 6]], 1, 1", "5", 0},
    {"%t: tensor<2x3xi8>, " TWO("i64"), "%r = extract %t, %a, %b", "[[1, 2, 3], [4, 5, 6]], -1, 4294967296", "3", CLAMPS},
    {"%t: tensor<3xi8>, %x: i8, %a: i64", "%r = insert %t, %x, %a; return %r, %t", "[1, 2, 3], 9, 3", "[1, 2, 9], [1, 2, 3]", CLAMPS},
    {"%t: tensor<2x3xi8>, " TWO("i64"), "%r = extract_slice %t, %a, %b : tensor<2x2xi8>", "[[1, 2, 3], [4, 5, 6]], 0, 2", "[[2, 3], [5, 6]]", CLAMPS},
    {"%t: tensor<2x3xi8>, %u: tensor<1x2xi8>, %a: i64", "%r = insert_slice %t, %u, %a, %a", "0, [[7, 8]], 1", "[[0, 0, 0], [0, 7, 8]]", 0},

    {"%a: i8", "%r = alloc %a : buffer<2xi8>; %s = alloc %a : buffer<2xi8>; return %r, %s, %r", "5", "&1 [5, 5], [5, 5], &1 [5, 5]", 0},
    {"%a: buffer<5xi8>, %i: i64, %x: i8", "%v = view_slice %a, %i steps=[2] : buffer<2xi8>; fill %v, %x; return", "[1, 2, 3, 4, 5], 4, 0", "none | args [1, 2, 0, 4, 0], 4, 0", CLAMPS},
    {"%a: buffer<2x3xi8>, %i: i64", "%r = view_index %a, %i axis=1", "[[1, 2, 3], [4, 5, 6]], 1", "&1 [2, 5] | args &1 [[1, 2, 3], [4, 5, 6]], 1", 0},
    {"%a: buffer<2x2xi8>, %x: i8", "%v = view_transpose %a perm=[1, 0]; %z = const 0; %o = const 1; store %v, %x, %z, %o; %r = load %a, %o, %z", "0, 7", "7 | args [[0, 0], [7, 0]], 7", 0},
    {"%a: buffer<2x2xi8>", reshape_and_write, "1", "&1 [0, 0, 0, 0] | args &1 [[0, 0], [0, 0]]", 0},
    {"%a: buffer<2x2xi8>", reshape_and_write, "{strides=[1, 2]} 1", "[0, 0, 0, 0] | args [[1, 1], [1, 1]]", HAZARD_COPYING_RESHAPE},
    {"%a: buffer<1x4xi8>", reshape_and_write, "{offset=3 strides=[9, 1]} 1", "&1 [0, 0, 0, 0] | args &1 [[0, 0, 0, 0]]", 0},
    {TWO("buffer<3xi8>"), "inplace %b, %a combine=sub; return", "&1 [1, 3, 6], &1 {offset=1} [3, 6, 10]", "none | args &1 [1, 2, 3], &1 [2, 3, 4]", HAZARD_OVERLAPPING_WRITE},
    {TWO("buffer<3xi8>"), "copy_into %b, %a; return", "&1 [1, 2, 3], &1 {offset=1} [2, 3, 4]", "none | args &1 [1, 1, 2], &1 [1, 2, 3]", HAZARD_OVERLAPPING_WRITE},
    {TWO("buffer<2xi8>"), "copy_into %b, %a; return", "&1 {strides=[2]} [1, 3], &1 {offset=1 strides=[2]} [2, 4]", "none | args &1 [1, 3], &1 [1, 3]", 0},
    {"%a: buffer<2xi8>, %x: i8", "%t = to_tensor %a; %b = to_buffer %t; %c = add %a, %x; fill %a, %x; return %t, %b, %c", "[1, 2], 5", "[1, 2], [1, 2], [6, 7] | args [5, 5], 5", 0},

    {"%a: i8, %b: f32", "%t = tuple %a, %b; %r = project %t index=1; return %t, %r", "1, 2", "(1, 2.0), 2.0", 0},
    {"%l: list<i8>, %i: i64, %x: i8", "list_append %l, %x; %r = list_get %l, %i; %z = const 0; list_set %l, %z, %x; %n = list_len %l; return %r, %n", "[1, 2], 2, 9", "9, 3 | args [9, 2, 9], 2, 9", 0},
    {"%l: list<i8>, %i: i64, %x: i8", "list_append %l, %x; %r = list_get %l, %i", "[], -1, 9", "trap list_index | args [9], -1, 9", HAZARD_TRAP},
    {"%i: i64", "%l = list %i; list_set %l, %i, %i; return %l", "1", "trap list_index", HAZARD_TRAP},
    {TWO("ref<i8>"), "%x = ref_read %a; %y = neg %x; ref_write %a, %y; %z = ref_read %b; %r = ref_new %z", "&1 ref(4), &1", "ref(-4) | args &1 ref(-4), &1", 0},
    {"%a: List", "%r = match %a case Nil {; yield %a; } case Cons(%h: i64, %t: List) {; %u = construct Cons(%h, %a) : List; yield %u; }", "Cons(1, Nil)", "Cons(1, Cons(1, Nil))", 0},
    {"%a: ref<Knot>", "%k = construct Tied(%a) : Knot; ref_write %a, %k; return", "ref(Loose)", "none | args &1 ref(Tied(&1))", 0},

    {"%c: bool, " TWO("i8"), "%r = if %c {; print %a; yield %a; } else {; yield %b; }", "true, 1, 2", "1 | print i8 1", 0},
    {"%a: i8", switch_three, "1", "11", 0},
    {"%a: i8", switch_three, "2", "12", 0},
    {"%a: i32", switch_three, "-1", "12", HAZARD_SWITCH_RANGE},
    {TWO("i8") ", %s: i8", count_up, "-1, 4, 2", "3 | print i8 -1 | print i8 1 | print i8 3", 0},
    {TWO("i8") ", %s: i8", count_up, "2, 1, 3", "0", 0},
    {TWO("i8") ", %s: i8", count_up, "0, 5, 0", "0", HAZARD_BAD_STEP},
    {TWO("i8") ", %s: i8", count_up, "120, 127, 5", "2 | print i8 120 | print i8 125", HAZARD_LOOP_OVERFLOW},
    {TWO("i8") ", %s: i8", count_up, "-100, 100, 100", "2 | print i8 -100 | print i8 0", HAZARD_LOOP_OVERFLOW},
    {TWO("i64") ", %n: i64", "%z = const 0; %o = const 1; %p, %q = for %z, %n, %o, %a, %b do(%i: i64, %x: i64, %y: i64) {; yield %y, %x; }; return %p, %q", "1, 2, 3", "2, 1", 0},
    {TWO("i64"), "%r = while %a test(%x: i64) {; print %x; %c = lt %x, %b; %y = add %x, %x; yield %c, %y; } do(%z: i64) {; yield %z; }", "3, 7", "24 | print i64 3 | print i64 6 | print i64 12", 0},
    {"%a: i64", "%f = func_ref @twice; %b = apply %f, %a; %r = call @twice(%b); return %r, %f", "3", "12, fn", 0},
    {TWO("i64"), "%f = closure %f(%x: i64) {; %g = closure %g() {; %s = sub %x, %a; yield %s; }; yield %g; }; %p = apply %f, %b; %q = apply %f, %a; %u = apply %p; %v = apply %q; return %u, %v", "1, 10", "9, 0", 0},
    {"%a: i64", "%o = const 1; %f = closure %f(%n: i64) : fn(i64) -> (i64) {; %c = gt %n, %o; %y = if %c {; %m = sub %n, %o; %p = apply %f, %m; %q = mul %p, %n; yield %q; } else {; yield %o; }; yield %y; }; %r = apply %f, %a", "4", "24", 0},
    {"%a: tensor<2xi8>", "%r = fused {; %b = neg %a; %c = concat %a, %b axis=0; yield %c; }", "[1, 2]", "[1, 2, -1, -2]", 0},

    {"%a: buffer<2xi8>, %x: i8", "print %a; fill %a, %x; return", "[1, 2], 0", "none | args [0, 0], 0 | print tensor<2xi8> [1, 2]", 0},
    // SplitMix64 starts e220a8397b1dcdaf, 6e789e6aa1b965f4, 06c45d188009454f, f88bb8a8724c81ec.
    {"", "%a = rand : i8; %b = rand : f32; %c = rand : tensor<2xbool>; return", "", "none | draw i8 -81 | draw f32 0.4296875 | draw tensor<2xbool> [true, false]", 0},
    {"%c: bool, %a: ref<bool>", "ref_write %a, %c; print %c; assert %c code=7; %n = not %c; ref_write %a, %n; print %n; return", "false, ref(true)", "trap assert 7 | args false, ref(false) | print bool false", HAZARD_TRAP},

    // Each of these sums is exact as written, and would round if its terms were regrouped.
    {TWO("f32"), "%z = sub %a, %a; %r = add %z, %b", "4194304, 0.25", "0.25", NEAR},
    {TWO("f32"), "%z = sub %a, %a; %t = tuple %z; %y = project %t index=0; %v = alloc %y : buffer<1xf32>; inplace %v, %b combine=add; %r = to_tensor %v", "4194304, 0.25", "[0.25]", NEAR},
    {TWO("f32"), "%z = sub %a, %a; %v = alloc %b : buffer<2xf32>; %i = const 1; store %v, %z, %i; %y = load %v, %i; %r = add %y, %b", "4194304, 0.25", "0.25", NEAR},
    {TWO("f32"), "%z = sub %a, %a; %y = min %z, %b; %r = add %y, %b", "4194304, 0.25", "0.25", 0},
    {TWO("f32"), "%z = sub %a, %a; %v = alloc %z : buffer<2xf32>; fill %v, %b; %r = reduce %v combine=add axis=0", "4194304, 0.25", "0.5", 0},
};
// clang-format on

const uint32_t op_example_count = COUNT_OF(op_examples);

Case example_case(const Example *example) {
  char *text = arena_printf(&test_arena,
                            "%s%s;type List = Nil | Cons(i64, List);"
                            "type Knot = Loose | Tied(ref<Knot>);"
                            "func @twice(%%x: i64) {; %%y = add %%x, %%x; return %%y; };"
                            "func @main(%s) {;%s;%s;};",
                            example->input ? "input " : "", example->input ? example->input : "",
                            example->params, example->body,
                            strstr(example->body, "return") ? "" : "return %r");
  for (char *at = text; (at = strchr(at, ';'));)
    *at = '\n';
  return fixture_case(text);
}
