// Transform scripts that a pipeline names. The entry point tile_2_3 is the script `tile` with the
// numbers 2 and 3, so a finding stores its scripts with its passes, and they are reduced as those.
#include "harness/targets/mlir/passes/pool.h"

#include "harness/targets/mlir/syntax/syntax.h"

#include <ctype.h>

enum { MOST_NUMBERS = 4 };

typedef enum Takes {
  TAKES_NOTHING,
  TAKES_TILES,  // sizes for the first loops, where 0 leaves one whole
  TAKES_SIZES,  // one for each loop
  TAKES_ORDER,  // a permutation of the loops
  TAKES_FACTOR, // and the loop that it is for
} Takes;

// In a body, %op is each op that matches, and a step that does not apply to it ends the body. $A is
// the type of a handle, $P that of numbers, $L the numbers, $I the loops that they are for, $0 and
// $1 the first two, $R the first in the place that the second gives, and $H and $T the names and
// types of a tiled op and its loops.
typedef struct Script {
  const char *name;
  Stage stage;
  Takes takes;
  uint32_t since; // the first release that has it
  const char *match, *body;
} Script;

// clang-format off
#define STRUCTURED_OPS "interface{LinalgOp}"
#define OPS(list) "ops{[\"" list "\"]}"
#define AND "\", \""
#define FUNCTIONS OPS("func.func")
// Padding is zeros, which only a sum of products takes in unharmed.
#define PRODUCTS OPS("linalg.matmul" AND "linalg.matmul_transpose_a" AND "linalg.matmul_transpose_b")
#define CONVOLUTIONS OPS("linalg.conv_2d_nhwc_hwcf" AND "linalg.conv_2d_nchw_fchw" AND \
                         "linalg.conv_2d_nhwc_fhwc" AND "linalg.depthwise_conv_2d_nhwc_hwc")
#define PACKS(op) OPS("linalg." op AND "tensor." op)

// The script is in the module, where an earlier pass removes each test whose result has no use. So
// the rest of the body stands in a sequence that takes the result.
#define GIVEN(test, type) \
  "sequence %op, %" test " : $A, " type " failures(propagate) {\n^bb0(%" test "_op: $A, %" test "_kept: " type "):\n"
#define TEST_LOOPS(test, loops, more) \
  "%" test " = match.structured %op : ($A) -> $P {\n^bb0(%it: $A):\n" more \
  "%sizes = match.structured.dim %it" loops " : ($A) -> $P\nmatch.structured.yield %sizes : $P\n}\n"
#define LOOPS(test, loops, more) TEST_LOOPS(test, loops, more) GIVEN(test, "$P")
#define HAS_LOOPS LOOPS("exist", "[$I]", "")
#define PARALLEL(loops) LOOPS("parallel", "[" loops "] {parallel}", "")
#define FIRST_RESULT "%result = get_result %op[0] : ($A) -> !transform.any_value\n"
// On tensors. One sequence takes all three tests, since the tool's time multiplies with each level.
#define ONE_REDUCTION TEST_LOOPS("parallel", "[except($1)] {parallel}", "") \
  TEST_LOOPS("reduces", "[$1] {reduction}", "match.structured.body %it {reduction_position = 0} : $A\n") FIRST_RESULT \
  "sequence %op, %parallel, %reduces, %result : $A, $P, $P, !transform.any_value failures(propagate) {\n" \
  "^bb0(%kept_op: $A, %kept_parallel: $P, %kept_reduces: $P, %kept_result: !transform.any_value):\n"
#define ALL_LOOPS OPS("scf.for" AND "affine.for")
// To unroll each loop of a nest would multiply the program's size at each level.
#define INNERMOST "%loops = structured.match " ALL_LOOPS " in %op : ($A) -> $A\n" \
  "%only = split_handle %loops : ($A) -> $A\n" "%same = get_parent_op %only : ($A) -> $A\n" GIVEN("same", "$A")
#define ON_TENSORS FIRST_RESULT GIVEN("result", "!transform.any_value")
#define TILE "$H = structured.tile_using_for %op tile_sizes [$L] : ($A) -> ($T)\n"
#define PEEL(loop, options) \
  "%for = cast " loop " : $A to !transform.op<\"scf.for\">\n" \
  "loop.peel %for " options " : (!transform.op<\"scf.for\">) -> ($A, $A)\n"
#define REPLACE(op) "structured." op " : ($A) -> $A\n"
#define PATTERNS_SINCE(since, name, stage, patterns) \
  {name, STAGE_##stage, TAKES_NOTHING, since, FUNCTIONS, \
   "apply_patterns to %op {\napply_patterns." patterns "\n} : $A\n"}
#define SINCE(since, dialect, name, stage) PATTERNS_SINCE(since, #dialect "_" #name, stage, #dialect "." #name)
#define PATTERNS(...) SINCE(0, __VA_ARGS__)
#define STRATEGY(name, suffix, option) PATTERNS_SINCE(0, "vector_" name suffix, VECTORS, "vector." name " " option)

static const Script scripts[] = {
    {"tile", STAGE_LINALG, TAKES_TILES, 0, STRUCTURED_OPS, HAS_LOOPS TILE},
    {"tile_and_peel", STAGE_LINALG, TAKES_TILES, 0, STRUCTURED_OPS, HAS_LOOPS TILE PEEL("%loop1", "")},
    {"tile_forall", STAGE_LINALG, TAKES_TILES, 0, STRUCTURED_OPS, PARALLEL("$I")
     "structured.tile_using_forall %op tile_sizes [$L] : ($A) -> ($A, $A)\n"},
    {"tile_threads", STAGE_LINALG, TAKES_TILES, 0, STRUCTURED_OPS, PARALLEL("$I")
     "structured.tile_using_forall %op num_threads [$L] : ($A) -> ($A, $A)\n"},
    {"tile_pad", STAGE_TENSORS, TAKES_FACTOR, 0, OPS("tensor.pad"),
     "structured.tile_using_for %op tile_sizes [$0] : ($A) -> ($A, $A)\n"},
    {"tile_pack", STAGE_TENSORS, TAKES_FACTOR, 0, OPS("linalg.pack" AND "tensor.pack" AND "linalg.unpack" AND "tensor.unpack"),
     "structured.tile_using_for %op tile_sizes [$0] : ($A) -> ($A, $A)\n"},
    {"fuse", STAGE_TENSORS, TAKES_TILES, 0, STRUCTURED_OPS, PARALLEL("$I") ON_TENSORS
     "structured.fuse %op {tile_sizes = [$L]} : ($A) -> ($T)\n"},
    {"tile_reduction", STAGE_TENSORS, TAKES_FACTOR, 0, STRUCTURED_OPS, ONE_REDUCTION
     "structured.tile_reduction_using_for %op by tile_sizes = [$R] : ($A) -> ($A, $A, $A, $A)\n"},
    // The sizes of tiles can be computed only if the factor divides the loop, and is no longer.
    {"split_reduction", STAGE_TENSORS, TAKES_FACTOR, 0, STRUCTURED_OPS, ONE_REDUCTION
     "%factor = param.constant $0 : i64 -> $P\nmatch.param.cmpi ge %reduces, %factor : $P\n"
     "%low, %high, %at = structured.multitile_sizes %op {dimension = $1, target_size = $0, divisor = $0} : ($A) -> $P\n" GIVEN("at", "$P")
     "structured.split_reduction %op {split_factor = $0} : ($A) -> ($A, $A, $A, $A)\n"},
    {"tile_reduction_threads", STAGE_TENSORS, TAKES_FACTOR, 0, STRUCTURED_OPS, ONE_REDUCTION
     "structured.tile_reduction_using_forall %op by num_threads = [$R] : ($A) -> ($A, $A, $A, $A)\n"},
    {"tile_and_promote", STAGE_BUFFERS, TAKES_TILES, 0, STRUCTURED_OPS, HAS_LOOPS TILE REPLACE("promote %tiled")},
    {"scalarize", STAGE_LINALG, TAKES_NOTHING, 0, STRUCTURED_OPS, REPLACE("scalarize %op")},
    {"to_loops", STAGE_BUFFERS, TAKES_NOTHING, 0, STRUCTURED_OPS, REPLACE("convert_to_loops %op")},
    {"split", STAGE_LINALG, TAKES_FACTOR, 0, STRUCTURED_OPS, PARALLEL("$1")
     "structured.split %op after $0 {dimension = $1} : $A\n"},
    {"interchange", STAGE_LINALG, TAKES_ORDER, 0, STRUCTURED_OPS, HAS_LOOPS
     "%generic = " REPLACE("generalize %op") REPLACE("interchange %generic iterator_interchange = [$L]")},
    {"pad", STAGE_TENSORS, TAKES_FACTOR, 0, PRODUCTS, ON_TENSORS
     "structured.pad %op pad_to_multiple_of [$0] {padding_dimensions = [$1]} : ($A) -> ($A, $A, $A)\n"},
    {"pack", STAGE_TENSORS, TAKES_FACTOR, 0, PRODUCTS, ON_TENSORS REPLACE("pack %op packed_sizes = [$0, $1, 2]")},
    {"pack_greedily", STAGE_TENSORS, TAKES_FACTOR, 0, PRODUCTS, ON_TENSORS
     REPLACE("pack_greedily %op matmul_packed_sizes = [$0, 2, 3] matmul_inner_dims_order = [1, 2, 0]")},
    {"lower_pack", STAGE_TENSORS, TAKES_NOTHING, 21, PACKS("pack"),
     "%pack = cast %op : $A to !transform.op<\"linalg.pack\">\n"
     "structured.lower_pack %pack : (!transform.op<\"linalg.pack\">) -> (!transform.op<\"tensor.pad\">, "
     "!transform.op<\"tensor.expand_shape\">, !transform.op<\"linalg.transpose\">)\n"},
    {"lower_unpack", STAGE_TENSORS, TAKES_NOTHING, 21, PACKS("unpack"),
     "%unpack = cast %op : $A to !transform.op<\"linalg.unpack\">\n"
     "structured.lower_unpack %unpack : (!transform.op<\"linalg.unpack\">) -> (!transform.op<\"tensor.empty\">, "
     "!transform.op<\"linalg.transpose\">, !transform.op<\"tensor.collapse_shape\">, !transform.op<\"tensor.extract_slice\">)\n"},
    {"decompose", STAGE_TENSORS, TAKES_NOTHING, 0, STRUCTURED_OPS, REPLACE("decompose %op")},
    {"decompose_rows", STAGE_TENSORS, TAKES_NOTHING, 0, STRUCTURED_OPS, LOOPS("windows", "[4, 5] {reduction}", "")
     "%rows:5 = structured.tile_using_for %op tile_sizes [0, 1, 1, 0, 1, 1] : ($A) -> ($A, $A, $A, $A, $A)\n"
     REPLACE("decompose %rows#0")},
    {"img2col", STAGE_TENSORS, TAKES_NOTHING, 0, CONVOLUTIONS, "structured.convert_conv2d_to_img2col %op : ($A) -> ($A, $A)\n"},
    {"transpose_conv", STAGE_TENSORS, TAKES_NOTHING, 0, OPS("linalg.conv_2d_nhwc_fhwc"), REPLACE("transpose_conv2d %op")},
    {"transpose_matmul", STAGE_TENSORS, TAKES_NOTHING, 0, OPS("linalg.matmul" AND "linalg.batch_matmul"), REPLACE("transpose_matmul %op")},
    {"flatten", STAGE_LINALG, TAKES_NOTHING, 0, OPS("linalg.fill" AND "linalg.copy" AND "linalg.map"), REPLACE("flatten_elementwise %op")},
    {"destinations", STAGE_TENSORS, TAKES_NOTHING, 0, OPS("tensor.from_elements" AND "tensor.generate" AND "tensor.pad"),
     REPLACE("rewrite_in_destination_passing_style %op")},
    {"insertions_to_copies", STAGE_TENSORS, TAKES_NOTHING, 0, OPS("tensor.insert_slice"), REPLACE("insert_slice_to_copy %op")},
    {"hoist_broadcasts", STAGE_VECTORS, TAKES_NOTHING, 0, FUNCTIONS, REPLACE("hoist_redundant_vector_broadcasts %op")},
    {"vectorize", STAGE_TO_VECTORS, TAKES_NOTHING, 0, FUNCTIONS, REPLACE("vectorize_children_and_apply_patterns %op")},
    {"vectorize_all", STAGE_TO_VECTORS, TAKES_NOTHING, 0, FUNCTIONS,
     REPLACE("vectorize_children_and_apply_patterns %op {vectorize_padding, vectorize_nd_extract}")},
    {"vectorize_each", STAGE_TO_VECTORS, TAKES_NOTHING, 0, STRUCTURED_OPS, "structured.vectorize %op : $A\n"},
    // A vector must hold the whole loop.
    {"vectorize_tiles", STAGE_TO_VECTORS, TAKES_SIZES, 0, STRUCTURED_OPS, HAS_LOOPS TILE
     "structured.vectorize %tiled vector_sizes [$L] : $A\n"},
    {"peel", STAGE_STRUCTURED, TAKES_NOTHING, 0, OPS("scf.for"), PEEL("%op", "")},
    {"unroll", STAGE_STRUCTURED, TAKES_FACTOR, 0, ALL_LOOPS, INNERMOST "loop.unroll %op {factor = $0} : $A\n"},
    {"promote_single_trip", STAGE_STRUCTURED, TAKES_NOTHING, 0, OPS("scf.for" AND "scf.forall"), "loop.promote_if_one_iteration %op : $A\n"},
    {"erase_dead_stores", STAGE_LOOPS, TAKES_NOTHING, 0, FUNCTIONS, "memref.erase_dead_alloc_and_stores %op : ($A) -> ()\n"},
    PATTERNS(linalg, erase_unnecessary_inputs, LINALG),
    PATTERNS(linalg, tiling_canonicalization, STRUCTURED),
    SINCE(21, linalg, decompose_pack_unpack, TENSORS),
    SINCE(21, linalg, decompose_pad, TENSORS),
    SINCE(21, linalg, fold_add_into_dest, TENSORS),
    SINCE(21, linalg, fold_pack_unpack_into_empty, TENSORS),
    SINCE(21, linalg, pad_vectorization, VECTORS),
    PATTERNS(tensor, fold_into_pack_and_unpack, TENSORS),
    PATTERNS(tensor, decompose_concat, TENSORS),
    PATTERNS(tensor, drop_redundant_insert_slice_rank_expansion, TENSORS),
    PATTERNS(tensor, fold_tensor_empty, TENSORS),
    PATTERNS(tensor, fold_tensor_subset_ops_into_vector_transfers, VECTORS),
    PATTERNS(tensor, merge_consecutive_insert_extract_slice, TENSORS),
    PATTERNS(tensor, reassociative_reshape_folding, TENSORS),
    PATTERNS(tensor, rewrite_as_constant, TENSORS),
    SINCE(21, tensor, bubble_up_extract_slice, TENSORS),
    PATTERNS(memref, alloc_to_alloca, DEALLOCATED),
    PATTERNS(memref, extract_address_computations, LOOPS),
    PATTERNS(vector, cast_away_vector_leading_one_dim, VECTORS),
    PATTERNS(vector, rank_reducing_subview_patterns, LOOPS),
    PATTERNS(vector, transfer_permutation_patterns, VECTORS),
    PATTERNS(vector, lower_bitcast, VECTORS),
    PATTERNS(vector, lower_broadcast, VECTORS),
    PATTERNS(vector, lower_create_mask, VECTORS),
    PATTERNS(vector, lower_masks, VECTORS),
    PATTERNS(vector, lower_masked_transfers, VECTORS),
    PATTERNS(vector, materialize_masks, LOOPS),
    PATTERNS(vector, lower_outerproduct, VECTORS),
    PATTERNS(vector, lower_gather, VECTORS),
    PATTERNS(vector, lower_scan, VECTORS),
    PATTERNS(vector, lower_shape_cast, VECTORS),
    PATTERNS(vector, lower_transfer, LOOPS),
    PATTERNS(vector, lower_interleave, VECTORS),
    PATTERNS(vector, interleave_to_shuffle, VECTORS),
    PATTERNS(vector, rewrite_narrow_types, VECTORS),
    PATTERNS(vector, split_transfer_full_partial, LOOPS),
    PATTERNS(vector, fold_arith_extension, VECTORS),
    PATTERNS(vector, elementwise_to_vector, VECTORS),
    PATTERNS(vector, reduction_to_contract, VECTORS),
    SINCE(21, vector, drop_unit_dims_with_shape_cast, VECTORS),
    SINCE(21, vector, sink_ops, VECTORS),
    SINCE(21, vector, sink_mem_ops, LOOPS),
    STRATEGY("lower_contraction", "", ""),
    STRATEGY("lower_contraction", "_to_dots", "lowering_strategy = dot"),
    STRATEGY("lower_contraction", "_to_arith", "lowering_strategy = parallelarith"),
    STRATEGY("lower_multi_reduction", "", ""),
    STRATEGY("lower_transpose", "", ""),
    STRATEGY("lower_transpose", "_to_shuffles", "lowering_strategy = shuffle_1d"),
};
// clang-format on

#define ENTRY_POINT MLIR_SCRIPT_PASS "{entry-point="

typedef struct Call {
  const Script *script; // NULL if the entry point is none of ours
  Word name;
  uint32_t count, numbers[MOST_NUMBERS];
} Call;

static Call read_call(const char *at) {
  Call call = {.name = {at, strcspn(at, " }")}};
  Word name = {at, 0};
  while (name.length < call.name.length && !(at[0] == '_' && isdigit((unsigned char)at[1])))
    name.length++, at++;
  for (; at[0] == '_' && isdigit((unsigned char)at[1]) && call.count < MOST_NUMBERS; at += 2)
    call.numbers[call.count++] = (uint32_t)(at[1] - '0');
  for (size_t i = 0; i < COUNT_OF(scripts) && at == call.name.chars + call.name.length; i++)
    if (word_is(name, scripts[i].name) && (scripts[i].takes == TAKES_NOTHING) == !call.count)
      call.script = &scripts[i];
  return call;
}

const char *mlir_script_name(Word item) {
  const Script *script = mlir_starts_with(item.chars, ENTRY_POINT)
                             ? read_call(item.chars + strlen(ENTRY_POINT)).script
                             : NULL;
  return script ? script->name : NULL;
}

static void put_field(Text *out, const Call *call, char field) {
  const uint32_t *numbers = call->numbers;
  if (field == 'A' || field == 'T' || field == 'H')
    text_add(out, field == 'H' ? "%tiled" : "!transform.any_op");
  if (field == 'P')
    text_add(out, "!transform.param<i64>");
  if (field == '0' || field == '1')
    text_add_uint(out, numbers[field - '0']);
  for (uint32_t i = 0; field == 'R' && i <= numbers[1]; i++)
    text_printf(out, i < numbers[1] ? "0, " : "%u", numbers[0]);
  for (uint32_t i = 0, loops = 0; i < call->count; i++) {
    if (field == 'L' || field == 'I')
      text_printf(out, i ? ", %u" : "%u", field == 'L' ? numbers[i] : i);
    if ((field == 'H' || field == 'T') && numbers[i])
      text_printf(out, field == 'H' ? ", %%loop%u" : ", !transform.any_op", ++loops);
  }
}

// Indents each line, and names the dialect of its op.
static void put_lines(Text *out, const Call *call, const char *at, uint32_t *depth) {
  for (const char *end; (end = strchr(at, '\n')); at = end + 1) {
    *depth -= *at == '}';
    text_indent(out, *depth - (*at == '^'));
    const char *op = *at == '%' || *at == '$' ? strstr(at, " = ") + 3 : at;
    for (; at <= end; at++) {
      text_add(out, at == op && isalpha((unsigned char)*at) ? "transform." : "");
      if (*at == '$')
        put_field(out, call, *++at);
      else
        text_add_char(out, *at);
    }
    *depth += end[-1] == '{';
  }
}

static void put_script(Text *out, const Call *call) {
  uint32_t depth = 2;
  const char *lines = arena_printf(out->arena,
                                   "named_sequence @%.*s(%%root: $A {transform.readonly}) {\n"
                                   "%%all = structured.match %s in %%root : ($A) -> $A\n"
                                   "foreach %%all : $A {\n^bb0(%%each: $A):\n"
                                   "sequence %%each : $A failures(suppress) {\n^bb0(%%one: $A):\n"
                                   "sequence %%one : $A failures(propagate) {\n^bb0(%%op: $A):\n"
                                   "%s",
                                   WORD_ARGS(call->name), call->script->match, call->script->body);
  put_lines(out, call, lines, &depth);
  while (depth > 2)
    put_lines(out, call, depth == 3 ? "yield\n}\n" : "}\n", &depth);
}

const char *mlir_scripts_for(Arena *arena, const char *passes, const char *module) {
  Text text = {.arena = arena};
  for (const char *at = passes; at && (at = strstr(at, ENTRY_POINT));) {
    Call call = read_call(at += strlen(ENTRY_POINT));
    const char *head = arena_printf(arena, "named_sequence @%.*s(", WORD_ARGS(call.name));
    if (call.script && !strstr(module, head) && !strstr(text_string(&text), head))
      put_script(&text, &call);
  }
  return !text.length ? ""
                      : arena_printf(arena,
                                     "  module @scripts attributes {sym_visibility = \"private\", "
                                     "transform.with_named_sequence} {\n%s  }\n",
                                     text_string(&text));
}

static void draw_numbers(Rng *rng, Takes takes, Text *out) {
  static const uint8_t counts[] = {1, 1, 2, 2, 2, 3, 3, 4}, factors[] = {2, 2, 2, 3, 4};
  uint32_t numbers[MOST_NUMBERS] = {0}, count = counts[rng_below(rng, COUNT_OF(counts))];
  if (takes == TAKES_FACTOR) {
    count = 2;
    numbers[0] = factors[rng_below(rng, COUNT_OF(factors))];
    numbers[1] = rng_below(rng, 5) / 2;
  }
  for (uint32_t i = 0; i < count && (takes == TAKES_TILES || takes == TAKES_SIZES); i++)
    numbers[i] = (uint32_t)rng_between(rng, takes == TAKES_SIZES || i + 1 == count, 4);
  count += takes == TAKES_ORDER && count == 1;
  for (uint32_t i = 0; i < count && takes == TAKES_ORDER; i++) {
    uint32_t other = rng_below(rng, i + 1);
    numbers[i] = numbers[other];
    numbers[other] = i;
  }
  for (uint32_t i = 0; i < count && takes != TAKES_NOTHING; i++)
    text_printf(out, "_%u", numbers[i]);
}

Stage mlir_draw_script(const Mlir *mlir, Rng *rng, Stage wanted, Text *out) {
  const Script *script;
  // Those that take numbers have the most ways to go wrong.
  do
    script = &scripts[rng_below(rng, COUNT_OF(scripts))];
  while ((mlir->major && mlir->major < script->since) ||
         (wanted == STAGE_ANY ? !script->takes && rng_percent(rng, 60) : script->stage != wanted));
  text_printf(out, ENTRY_POINT "%s", script->name);
  draw_numbers(rng, script->takes, out);
  text_add_char(out, '}');
  return script->stage;
}
