// The prover's verdicts in the wider language. Each pair was worked out from the op table.
#include "tests/unit/op_examples.h"
#include "tests/unit/test_prover.h"

typedef struct Pair {
  const char *params, *source, *transformed;
  ProofVerdict verdict;
  const char *shows; // in the reason or the input
} Pair;

#define PROVED PROOF_PROVED, ""
#define BOUNDED PROOF_PROVED_UP_TO_BOUND
#define REFUTED PROOF_COUNTEREXAMPLE
#define UNKNOWN PROOF_UNKNOWN

static const Module *program(const char *params, const char *body) {
  return example_case(&(Example){.params = params, .body = body}).module;
}

static void check_pairs(const Pair *pairs, size_t count, ProofOptions options) {
  uint32_t wrong = 0;
  options.bound = DEFAULT_BOUND;
  options.seconds = 100;
  for (const Pair *pair = pairs; pair < pairs + count; pair++) {
    Proof proof;
    const Module *source = program(pair->params, pair->source);
    const Module *transformed = program(pair->params, pair->transformed);
    assert_true(signatures_match(source, transformed, &test_scratch));
    prove_refinement(&test_prover.solver, source, transformed, &options, &test_arena, &test_scratch,
                     &proof);
    Text shown = {.arena = &test_arena};
    text_printf(&shown, "%s; ", proof.reason);
    input_print(&shown, &proof.counterexample);
    if (proof.verdict == pair->verdict && !proof.is_our_fault &&
        strstr(text_string(&shown), pair->shows))
      continue;
    print_error("%s against %s: verdict %d, %s\n", pair->source, pair->transformed, proof.verdict,
                text_string(&shown));
    wrong++;
  }
  assert_int_equal(wrong, 0);
}

#define CHECK_PAIRS(pairs, ...) check_pairs(pairs, COUNT_OF(pairs), (ProofOptions){__VA_ARGS__})
#define PLAIN_BUFFERS .unshared = true, .row_major = true
#define SMALL "%o = const 1; %z = const 0; "

// clang-format off
static void element_types(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%a: i1, %b: i1", "%r = add %a, %b", "%r = xor %a, %b", PROVED},
      {"%a: i13", "%k = const 12 : i13; %r = shr %a, %k", "%z = const 0 : i13; %c = lt %a, %z; %w = convert %c : i13; %r = neg %w", PROVED},
      {"%a: index", "%w = convert %a : i64; %r = convert %w : index", "return %a", PROVED},
      {"%a: i16", "%f = convert %a : f16; %r = convert %f : i16", "return %a", REFUTED, ""},
      {"%a: i8", "%f = convert %a : f16; %r = convert %f : i8", "return %a", PROVED},
      {"%a: f16", "%r = add %a, %a", "%c = const 2 : f16; %r = mul %a, %c", PROVED},
      {"%a: f8e5m2", "%f = convert %a : f16; %r = convert %f : f8e5m2", "return %a", PROVED},
      {"%a: f8e4m3fn", "%s = add %a, %a; %r = ne %s, %s", "%r = ne %a, %a", REFUTED, "expected true"},
      {"%a: i7", "%r = popcount %a", "%n = not %a; %p = popcount %n; %k = const 7 : i7; %r = sub %k, %p", PROVED},
      {"%a: i32", "%n = clz %a; %k = const 32 : i32; %r = eq %n, %k", "%n = ctz %a; %k = const 32 : i32; %r = eq %n, %k", PROVED},
      {"%a: f32", "%r = floor %a", "%n = neg %a; %c = ceil %n; %r = neg %c", PROVED},
      {"%a: f32", "%r = round %a", "%r = round_even %a", REFUTED, ".5"},
      {"%a: f16, %b: f16", "%r = fma %a, %a, %b", "%m = mul %a, %a; %r = add %m, %b", REFUTED, ""},
      {"%a: f32", "%c = const 1 : f32; %r = copysign %a, %c", "%r = abs %a", PROVED},
      {"%a: f32, %b: f32", "%r = minnum %a, %b", "%r = min %a, %b", REFUTED, "nan"},
  };
  CHECK_PAIRS(pairs, 0);
}

static void poison_has_a_direction(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%a: i8, %b: i8", "%r = add %a, %b flags=[nsw]", "%r = add %b, %a", PROVED},
      {"%a: i8, %b: i8", "%r = add %a, %b", "%r = add %a, %b flags=[nsw]", REFUTED, "got poison"},
      {"%a: i8, %b: i8", "%r = sub %a, %b flags=[nsw]", "%r = sub %a, %b flags=[nuw]", REFUTED, "got poison"},
      {"%a: i64", SMALL "%s = add %a, %o flags=[nsw]; %r = gt %s, %a", "%r = const true", PROVED},
      {"%a: i64", SMALL "%s = add %a, %o; %r = gt %s, %a", "%r = const true", REFUTED, "9223372036854775807"},
      {"%a: i32", "%k = const 3 : i32; %m = mul %a, %k flags=[nuw]; %r = uge %m, %a", "%r = const true", PROVED},
      {"%a: i8, %b: i8", "%m = mul %a, %b flags=[nsw]; %r = convert %m : i32", "%x = convert %a : i32; %y = convert %b : i32; %r = mul %x, %y", PROVED},
      {"%a: i8, %b: i8", "%s = shl %a, %b flags=[nuw]; %r = ushr %s, %b flags=[exact]", "return %a", PROVED},
      {"%a: i8", "%k = const 4 : i8; %r = div %a, %k flags=[exact]", "%k = const 2 : i8; %r = shr %a, %k flags=[exact]", PROVED},
      {"%a: i8, %b: i8", "%r = or %a, %b flags=[disjoint]", "%r = add %a, %b flags=[nsw, nuw]", PROVED},
      {"%a: i8", "%r = uconvert %a flags=[nneg] : i32", "%r = convert %a : i32", PROVED},
      {"%a: i32", "%n = convert %a flags=[nsw] : i8; %r = convert %n : i32", "return %a", PROVED},
      {"%a: i32", "%n = convert %a flags=[nuw] : i8; %r = convert %n : i32", "return %a", REFUTED, ""},
      {"%a: f32", "%r = eq %a, %a flags=[nnan]", "%r = const true", PROVED},
      {"%a: f32", "%r = sub %a, %a flags=[nnan]", "%r = const 0 : f32", PROVED},
      {"%a: f32", "%r = sub %a, %a flags=[ninf]", "%r = const 0 : f32", REFUTED, "nan"},
      {"%c: bool, %a: i8", "%p = poison : i8; %r = select %c, %a, %p", "return %a", PROVED},
      {"%c: bool", "%p = poison : bool; %f = const false; %r = select %c, %p, %f", "%p = poison : bool; %r = and %c, %p", REFUTED, "got poison"},
      {"%a: i8", "%p = poison : i8; %r = freeze %p", "return %a", PROVED},
      {"%a: i8", "%p = poison : i8; %r = freeze %p", "%r = poison : i8", REFUTED, "got poison"},
      {"%a: i8", "%r = const 0 : i8", "%p = poison : i8; %r = freeze %p", UNKNOWN, "unknown value"},
      {"%a: i8", "%p = poison : bool; %f = freeze %p; if %f {; print %a; }; return %a", "return %a", UNKNOWN, "unknown value"},
      {"%a: f32", "%b = bitcast %a : i32; %r = bitcast %b : f32", "return %a", PROVED},
      {"%a: i8", "return %a", "%p = poison : bool; if %p {; }; return %a", REFUTED, "poison-use"},
      {"%a: i8", "return %a", "%p = poison : i8; %q = div %a, %p; return %a", REFUTED, "poison-use"},
  };
  CHECK_PAIRS(pairs, 0);
}

static void a_target_says_which_corners_are_poison(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%a: i8, %b: i8", "%r = shl %a, %b", "%k = const 7 : i8; %m = and %b, %k; %r = shl %a, %m", PROVED},
      {"%a: i8, %b: i8", "%k = const 7 : i8; %m = and %b, %k; %r = shl %a, %m", "%r = shl %a, %b", REFUTED, "got poison"},
      {"%a: i8, %b: i8", "return %a", "%unused = shl %a, %b; return %a", PROVED},
      {"%a: f16", "%r = convert %a : i8", "%w = convert %a : i32; %r = convert %w : i8", PROVED},
      {"%a: f16", "%w = convert %a : i32; %r = convert %w : i8", "%r = convert %a : i8", REFUTED, "got poison"},
  };
  CHECK_PAIRS(pairs, .poisoned = HAZARD_OVERSIZE_SHIFT | HAZARD_SATURATED_CONVERT);
}

#define POSITIVE SMALL "%c = gt %a, %z; assume %c hazard=precondition; "

static void undefined_sources_allow_all_but_prove_nothing(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%a: i64", POSITIVE "%r = abs %a", "return %a", PROVED},
      {"%a: i64", "return %a", POSITIVE "return %a", REFUTED, "precondition"},
      {"%a: i64", POSITIVE "%d = lt %a, %z; assume %d hazard=precondition; return %a", "return %a", UNKNOWN, "never defined"},
      {"%a: i64", "%p = poison : bool; if %p {; }; return %a", "%r = neg %a", UNKNOWN, "never defined"},
  };
  CHECK_PAIRS(pairs, 0);
}

static void floats_are_proved_exactly_or_not_at_all(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%a: f32", "%s = add %a, %a; %r = exp %s", "%c = const 2 : f32; %s = mul %a, %c; %r = exp %s", PROVED},
      {"%a: tensor<4x8xf32>", "%s = reduce %a combine=add axis=0; %r = reduce %s combine=add axis=0", "%s = reduce %a combine=add axis=1; %r = reduce %s combine=add axis=0", REFUTED, ""},
      {"%a: tensor<4x16xf32>", "%r = reduce %a combine=add axis=1", "%z = const 0 : tensor<4x1xf32>; %j = concat %z, %a axis=1; %r = reduce %j combine=add axis=1", REFUTED, "expected -0.0"},
      {"%a: f32", "%r = exp %a", "%r = exp2 %a", REFUTED, ""},
      {"%a: f32", "%r = cos %a", "%n = neg %a; %r = cos %n", UNKNOWN, "`cos`"},
      {"%a: f32, %b: f32", "%r = add %a, %b flags=[reassoc, nsz]", "%r = add %a, %b flags=[nsz]", PROVED},
      {"%a: f32, %b: f32", "%r = add %a, %b", "%r = add %a, %b flags=[reassoc]", UNKNOWN, "reassoc"},
      {"%a: f32, %b: f32", "%s = add %a, %b flags=[nsz]; %r = mul %s, %b", "%s = add %a, %b; %r = mul %s, %b flags=[nsz]", UNKNOWN, "nsz"},
      {"%a: f32", "%z = const 0 : f32; %r = add %a, %z flags=[nsz]", "return %a", UNKNOWN, "allow"},
      {"%a: f32, %n: i64", "%z = const 0 : f32; %r = add %a, %z flags=[nsz]", "%k = const 1000003; %m = mul %n, %k; %j = const 77; %c = ne %m, %j; assume %c hazard=precondition; return %a", REFUTED, "precondition"},
      {"%a: f32, %b: f32", "%r = min %a, %b flags=[nnan]", "%r = minnum %a, %b", UNKNOWN, "two zeros"},
  };
  CHECK_PAIRS(pairs, 0);
}

#define SUM_BY_FOR SMALL "%r = for %z, %n, %o, %z do(%i: i64, %s: i64) {; %t = add %s, %i; yield %t; }"
#define SUM_BY_BLOCKS(test) SMALL "%r = blocks %z, %z : i64 block 0(%i: i64, %s: i64) {; %c = " test " %i, %n; jump_if %c, %i, %s block=1; yield %s; } block 1(%j: i64, %u: i64) {; %t = add %u, %j; %k = add %j, %o; jump %k, %t block=0; }"
// A loop with two entries, which counts %n down.
#define TWO_ENTRIES(step) SMALL "%m = const 3; %few = and %n, %m; %r = blocks : i64 block 0() {; jump_if %c, %few, %z block=1; jump %few, %z block=2; } block 1(%i: i64, %s: i64) {; %e = eq %i, %z; jump_if %e, %s block=3; %j = sub %i, %o; %t = add %s, %o; jump %j, %t block=2; } block 2(%k: i64, %u: i64) {; %f = eq %k, %z; jump_if %f, %u block=3; %l = sub %k, %o; %v = add %u, " step "; jump %l, %v block=1; } block 3(%w: i64) {; yield %w; }"

static void loops_and_blocks(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%n: i64", SUM_BY_FOR, SUM_BY_BLOCKS("lt"), BOUNDED, ""},
      {"%n: i64", SUM_BY_BLOCKS("lt"), SUM_BY_FOR, BOUNDED, ""},
      {"%n: i64", SUM_BY_FOR, SUM_BY_BLOCKS("le"), REFUTED, ""},
      {"%x: i64", "%n = const 100; " SUM_BY_BLOCKS("lt"), "%r = const 4950", PROVED},
      {"%n: i64, %c: bool", TWO_ENTRIES("%o"), "%m = const 3; %r = and %n, %m", PROVED},
      {"%n: i64, %c: bool", TWO_ENTRIES("%k"), "%m = const 3; %r = and %n, %m", REFUTED, ""},
      {"%n: i64", "%m = const 3; %r = and %n, %m", SMALL "%m = const 3; %few = and %n, %m; %e, %r = while %few, %z test(%i: i64, %s: i64) {; %c = ne %i, %z; yield %c, %i, %s; } do(%j: i64, %u: i64) {; %k = sub %j, %o; %t = add %u, %o; yield %k, %t; }", PROVED},
  };
  CHECK_PAIRS(pairs, 0);
}

#define FILLED(size) "%r = broadcast %x, " size " : tensor<?xi8>"
#define DYNAMIC_SUM(start) SMALL "%n = dim %a axis=0; %e = const 0 : i8; %r = for " start ", %n, %o, %e do(%i: i64, %s: i8) {; %x = extract %a, %i; %t = add %s, %x; yield %t; }"

static void shapes(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%a: tensor<i8>", "%x = extract %a; %r = broadcast %x : tensor<i8>", "return %a", PROVED},
      {"%a: tensor<0x2xi8>", "%r = reduce %a combine=mul axis=0", "%r = const 1 : tensor<2xi8>", PROVED},
      {"%a: tensor<2x1x1x2x1x1x1x2xi8>", "%t = transpose %a perm=[7, 1, 2, 3, 4, 5, 6, 0]; %r = transpose %t perm=[7, 1, 2, 3, 4, 5, 6, 0]", "return %a", PROVED},
      {"%a: tensor<?xi8>", "%r = reduce %a combine=add axis=0", DYNAMIC_SUM("%z"), BOUNDED, "sizes from 0 to 4"},
      {"%a: tensor<?xi8>", "%r = reduce %a combine=add axis=0", DYNAMIC_SUM("%o"), REFUTED, ""},
      {"%a: tensor<?xi8>", "%r = dim %a axis=0", "%n = dim %a axis=0; %k = const 3; %r = min %n, %k", REFUTED, "expected 4"},
      {"%a: tensor<?x?xi8>, %b: tensor<?x?xi8>", "%r = add %a, %b", "%r = add %b, %a", BOUNDED, "sizes"},
      {"%a: tensor<?xi8>, %b: tensor<?xi8>", "%c = and %a, %b; %r = dim %c axis=0", "%r = dim %a axis=0", REFUTED, ""},
      {"%a: tensor<?xi8>", "return %a", "%s = cast %a : tensor<2xi8>; %r = cast %s : tensor<?xi8>", REFUTED, "shape-mismatch"},
      {"%a: tensor<?xi8>", "%s = cast %a : tensor<9xi8>; return %a", "return %a", UNKNOWN, "sizes from 0 to 4"},
      {"%x: i8, %n: i64", "%k = const 8; %m = mul %n, %k; " FILLED("%m"), "%k = const 3; %m = shl %n, %k; " FILLED("%m"), BOUNDED, ""},
      {"%x: i8, %n: i64", "%k = const 3; %m = and %n, %k; " FILLED("%m"), "%k = const 4; %m = urem %n, %k; " FILLED("%m"), PROVED},
      {"%x: i8, %n: i64", FILLED("%n"), "%k = const 3; %m = and %n, %k; " FILLED("%m"), REFUTED, "4"},
      {"%x: i8, %c: bool", SMALL "%s = if %c {; %y = broadcast %x, %o : tensor<?xi8>; yield %y; } else {; %w = broadcast %x, %z : tensor<?xi8>; yield %w; }; return %s", "%n = convert %c : i64; " FILLED("%n"), PROVED},
  };
  CHECK_PAIRS(pairs, 0);
}

#define FRESH(op) SMALL "%b = " op " : buffer<2xi32>; "
#define STORED(op) FRESH(op) "store %b, %x, %z; "
#define BYTES "%b = malloc : buffer<8xi8>; %p = address %b; "
#define COUNTER(flags, index) SMALL "%k = const 2; for %z, %k, %o" flags " do(%i: i64) {; %v = convert %i : i32; store %a, %v, " index "; }; return"

static void memory(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%x: i32", STORED("malloc") "%r = load %b, %z; free %b", "return %x", PROVED},
      {"%x: i32", "return %x", STORED("malloc") "%r = load %b, %o; free %b", REFUTED, "got poison"},
      {"%x: i32", "return %x", STORED("malloc") "free %b; %r = load %b, %z", REFUTED, "use-after-free"},
      {"%x: i32, %c: bool", "return %x", FRESH("malloc") "if %c {; free %b; }; free %b; return %x", REFUTED, "bad-free"},
      {"%x: i32, %c: bool", "return %x", FRESH("malloc") "if %c {; free %b; }; return %x", REFUTED, "leak"},
      {"%x: i32", "%r = alloc %x : buffer<2xi32>", FRESH("malloc") "fill %b, %x; return %b", PROVED},
      {"%x: i32", "%r = alloc %x : buffer<2xi32>", FRESH("alloca") "fill %b, %x; return %b", REFUTED, "use-after-free"},
      {"%x: i32", "return %x", "%r = scope {; " STORED("alloca") "%y = load %b, %z; yield %y; }", PROVED},
      {"%x: i32", "return %x", "%s = scope {; " STORED("alloca") "yield %b; }; %i = const 0; %r = load %s, %i", REFUTED, "use-after-free"},
      {"%x: i32", "return %x", FRESH("alloca") "protect %b; store %b, %x, %z; return %x", REFUTED, "read-only-write"},
      {"%x: i32, %y: i32, %c: bool", "if %c {; %g = global %x index=0 : buffer<i32>; }; %h = global %y index=0 : buffer<i32>; %r = load %h", "%r = select %c, %x, %y", PROVED},
      {"%x: f64", BYTES "store_at %p, %x; %r = load_at %p : f64; free %b", "return %x", PROVED},
      {"%x: i32", BYTES "store_at %p, %x; %o = const 1; %r = load %b, %o; free %b", "%k = const 8 : i32; %s = shr %x, %k; %r = convert %s : i8", PROVED},
      {"%x: i32", "return %x", BYTES "%k = const 5; %q = add %p, %k; store_at %q, %x; free %b; return %x", REFUTED, "out-of-bounds"},
      {"%a: buffer<4xi32>, %i: i64", "%r = load %a, %i", "%p = address %a; %k = const 4; %d = mul %i, %k; %q = add %p, %d; %r = load_at %q : i32", PROVED},
      {"%a: buffer<3xi32>", "%p = address %a; %k = const 8; %q = add %p, %k; %s = const -1; %v = view_at %q, %s : buffer<3xi32>; %z = const 0; %r = load %v, %z", "%k = const 2; %r = load %a, %k", PROVED},
      {"%a: buffer<4x3xi32>, %i: i64", "%v = view_index %a, %i axis=0; %p = address %v; %q = origin %v; %r = sub %p, %q", "%s = stride %a axis=0; %k = const 4; %m = mul %s, %k; %r = mul %i, %m", PROVED},
      {"%a: buffer<2xi32>", COUNTER("", "%i"), COUNTER(" flags=[parallel]", "%i"), PROVED},
      {"%a: buffer<2xi32>", COUNTER("", "%z"), COUNTER(" flags=[parallel]", "%z"), REFUTED, "race"},
      {"%a: buffer<2xi32>, %j: i64", COUNTER("", "%j"), COUNTER(" flags=[parallel]", "%j"), REFUTED, "race"},
  };
  CHECK_PAIRS(pairs, PLAIN_BUFFERS, .undefined = HAZARD_CLAMPED_OFFSET, .forbidden = HAZARD_CLAMPED_OFFSET | HAZARD_LEAK);
}

#define SHIFTED(flags) SMALL "%k = const 2; for %z, %k, %o" flags " do(%i: i64) {; %v = load %a, %i; store %b, %v, %i; }; return"

static void arguments_with_any_layout(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%a: buffer<2xi8>", "%r = stride %a axis=0", "%r = const 1", REFUTED, "strides"},
      {"%a: buffer<2xi8>", "%z = const 0; %r = load %a, %z", "%p = address %a; %r = load_at %p : i8", PROVED},
      {"%a: buffer<2xi8>", "%p = origin %a; %r = load_at %p : i8", "%p = origin %a; %r = load_at %p : i8", UNKNOWN, "no argument shows"},
      {"%a: buffer<2xi8>, %b: buffer<2xi8>", SHIFTED(""), SHIFTED(" flags=[parallel]"), REFUTED, "race"},
  };
  CHECK_PAIRS(pairs, 0);
}

static void external_calls(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%a: i8", "%s = add %a, %a; %r = extern @f(%s) : f32", "%k = const 1 : i8; %s = shl %a, %k; %r = extern @f(%s) : f32", PROVED},
      {"%a: i8", "%r = extern @f(%a) : i8", "%r = extern @g(%a) : i8", REFUTED, "@g"},
      {"%a: i8", "%u = extern @f(%a) : i8; return %a", "return %a", REFUTED, "@f"},
      {"%a: i8", "%u = extern @f(%a) flags=[pure] : i8; return %a", "return %a", PROVED},
      {"%a: i8, %b: i8", "%r = extern @f(%a, %b) flags=[pure] : i8", "%r = extern @f(%b, %a) flags=[pure] : i8", REFUTED, ""},
      {"%a: buffer<2xi8>", "extern @f(%a); %r = to_tensor %a", "%r = to_tensor %a; extern @f(%a)", REFUTED, ""},
      {"%a: i8", "%u = extern @f(%a) : i8; %r = extern @f(%a) : i8", "%r = extern @f(%a) : i8; %u = extern @f(%a) : i8", UNKNOWN, "external function"},
      {"%a: tensor<?xi8>", "%u = extern @f(%a) : tensor<?xi8>; %r = neg %u", "%u = extern @f(%a) : tensor<?xi8>; %z = const 0 : i8; %r = sub %z, %u", BOUNDED, ""},
      {"%a: tensor<?xi8>", "%u = extern @f(%a) : tensor<?xi8>; %r = dim %u axis=0", "%u = extern @f(%a) : tensor<?xi8>; %r = dim %a axis=0", UNKNOWN, "external function"},
      // The oracle's function gives only small numbers, but a proof is about any function.
      {"%a: i8", "%u = extern @f(%a) : i64; %k = const 1000; %r = lt %u, %k", "%u = extern @f(%a) : i64; %r = const true", UNKNOWN, "external function"},
  };
  CHECK_PAIRS(pairs, PLAIN_BUFFERS);
}

static void composite_ops(void **state) {
  (void)state;
  static const Pair pairs[] = {
      {"%a: tensor<?x2xi8>", "%f = flip %a axis=0; %r = flip %f axis=0", "return %a", BOUNDED, "sizes"},
      {"%a: tensor<3xf32>", "%r = relu %a", "%z = const 0 : f32; %r = max %a, %z", PROVED},
      {"%a: tensor<3xi8>", "%s = sort %a axis=0; %z = const 0; %r = extract %s, %z", "%r = reduce %a combine=min axis=0", PROVED},
      {"%a: tensor<2x2xf32>", "%r = softmax %a axis=1", "%t = transpose %a perm=[1, 0]; %s = softmax %t axis=0; %r = transpose %s perm=[1, 0]", PROVED},
      {"%a: tensor<2x2xf32>", "%r = softmax %a axis=1", "%r = softmax %a axis=0", REFUTED, ""},
  };
  CHECK_PAIRS(pairs, 0);
}
// clang-format on

static void the_inputs_show_sizes_past_the_bound(void **state) {
  (void)state;
  const Case c =
      example_case(&(Example){"%a: tensor<?xi8>", "%s = cast %a : tensor<6xi8>; %r = neg %a",
                              "[1, 2, 3, 4, 5, 6]", NULL, 0});
  static const Pair pairs[] = {
      {"%a: tensor<?xi8>", "%s = cast %a : tensor<6xi8>; %n = not %a; %r = not %n", "return %a",
       BOUNDED, "the case's inputs"},
      {"%a: tensor<?xi8>", "%s = cast %a : tensor<6xi8>; %r = abs %a", "return %a", REFUTED, "-"},
  };
  CHECK_PAIRS(pairs, .inputs = c.inputs.at, .input_count = 1);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(element_types),
      cmocka_unit_test(poison_has_a_direction),
      cmocka_unit_test(a_target_says_which_corners_are_poison),
      cmocka_unit_test(undefined_sources_allow_all_but_prove_nothing),
      cmocka_unit_test(floats_are_proved_exactly_or_not_at_all),
      cmocka_unit_test(loops_and_blocks),
      cmocka_unit_test(shapes),
      cmocka_unit_test(the_inputs_show_sizes_past_the_bound),
      cmocka_unit_test(memory),
      cmocka_unit_test(arguments_with_any_layout),
      cmocka_unit_test(external_calls),
      cmocka_unit_test(composite_ops),
  };
  if (argc > 1)
    cmocka_set_test_filter(argv[1]);
  return cmocka_run_group_tests(tests, fixture_open_prover, fixture_close_prover);
}
