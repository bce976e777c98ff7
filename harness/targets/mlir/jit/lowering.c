// MLIR's own way from the dialects that the exporter and the passes write to the LLVM dialect.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/syntax/syntax.h"

typedef struct LoweringStep {
  const char *needed_by; // it runs only on a text that has this; NULL for any
  const char *passes;
} LoweringStep;

#define SCRIPT_NAME "decompose_softmax"
#define BUFFERIZE                                                                                  \
  "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops "               \
  "function-boundary-type-conversion=identity-layout-map"

// Some releases' bufferizer declines recursion, so it runs only where it is needed. Layouts that it
// infers for results can leave invalid IR. arith-expand orders zeros wrongly, so it gets only what
// the conversion of arith has left.
// clang-format off
static const LoweringStep steps[] = {
    {"tosa.", "func.func(tosa-to-linalg-named,tosa-to-linalg),tosa-to-arith{include-apply-rescale},tosa-to-tensor"},
    {"complex.", "convert-complex-to-standard"},
    {"linalg.softmax", "transform-interpreter{entry-point=" SCRIPT_NAME "}"},
    {"vector.multi_reduction", "func.func(lower-vector-multi-reduction)"},
    {"vector.mask ", "func.func(lower-vector-mask)"},
    {"tensor<", "convert-elementwise-to-linalg"},
    {"tensor<", BUFFERIZE},
    {NULL, "convert-bufferization-to-memref,convert-linalg-to-loops"},
    {"vector.", "convert-vector-to-scf"},
    {".reshape", "memref-expand"},
    {NULL, "expand-strided-metadata"},
    {"linearize_index", "affine-expand-index-ops"},
    {NULL, "lower-affine,convert-scf-to-cf"},
    {"vector.", "convert-func-to-llvm,convert-vector-to-llvm"},
    {"math.", "convert-math-to-llvm,convert-math-to-libm"},
    {NULL, "convert-arith-to-llvm,arith-expand"},
    {"vector<", "convert-vector-to-llvm"},
    {NULL, "convert-to-llvm,reconcile-unrealized-casts"},
    {"transform.named_sequence", "symbol-dce"},
    {"linalg.softmax", "symbol-dce"},
};
// clang-format on

const char *mlir_lowering(Arena *arena, const char *text, bool without_analysis) {
  Text passes = {.arena = arena};
  for (const LoweringStep *step = steps; step < steps + COUNT_OF(steps); step++) {
    if (step->needed_by && !strstr(text, step->needed_by))
      continue;
    text_printf(&passes, "%s%s", passes.length ? "," : "", step->passes);
    if (strcmp(step->passes, BUFFERIZE) == 0)
      text_add(&passes, without_analysis ? " copy-before-write}" : "}");
  }
  return text_string(&passes);
}

// The conversion of loops leaves several blocks in an alloca_scope, which only its own conversion
// can take.
bool mlir_lowering_is_unverified(const char *text) {
  return strstr(text, "memref.alloca_scope") != NULL;
}

// No pass takes a softmax apart.
const char *mlir_lowering_script(const char *text) {
  return !strstr(text, "linalg.softmax") || strstr(text, SCRIPT_NAME)
             ? ""
             : "  module @lowering attributes {sym_visibility = \"private\", "
               "transform.with_named_sequence} {\n"
               "    transform.named_sequence @" SCRIPT_NAME
               "(%all: !transform.any_op {transform.readonly}) {\n"
               "      %ops = transform.structured.match ops{[\"linalg.softmax\"]} in %all : "
               "(!transform.any_op) -> !transform.any_op\n"
               "      %parts = transform.structured.decompose_interface %ops : "
               "(!transform.any_op) -> !transform.any_op\n"
               "      transform.yield\n"
               "    }\n"
               "  }\n";
}

// A bufferization that stops at function boundaries leaves to_tensor ops that the next one declines
// unless they are `restrict`. No op writes to those tensors, so the promise changes nothing.
static const char *with_restrict(Arena *arena, const char *at) {
  static const char op[] = "bufferization.to_tensor %";
  Text text = {.arena = arena};
  for (const char *next; (next = strstr(at, op)); at = next) {
    next = strchrnul(next + strlen(op), ' ');
    text_add_chars(&text, at, (size_t)(next - at));
    text_add(&text, mlir_starts_with(next, " restrict") ? "" : " restrict");
  }
  text_add(&text, at);
  return text_string(&text);
}

// Some folders crash on a scalar of poison, for which any value may stand.
static const char *without_poison(Arena *arena, const char *at) {
  static const char op[] = "= ub.poison : ";
  Text text = {.arena = arena};
  for (const char *next; (next = strstr(at, op)); at = next + strlen(op)) {
    char kind = next[strlen(op)];
    text_add_chars(&text, at, (size_t)(next - at));
    text_add(&text, kind == 'i'                  ? "= arith.constant 0 : "
                    : kind == 'f' || kind == 'b' ? "= arith.constant 0.0 : "
                                                 : op);
  }
  text_add(&text, at);
  return text_string(&text);
}

const char *mlir_ready_for_lowering(Arena *arena, Word module) {
  const char *text = without_poison(arena, with_restrict(arena, module.chars));
  const char *end = strstr(text, "\n}\n");
  end = end ? end + 1 : strchr(text, 0);
  return arena_printf(arena, "%.*s%s%s", (int)(end - text), text, mlir_lowering_script(text), end);
}
