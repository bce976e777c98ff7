#include "harness/targets/onnx/onnx.h"

#include "harness/targets/targets.h"
#include "harness/targets/worker/user_passes.h"
#include "src/ir/clone.h"
#include "src/ir/expand/expander.h"

#include <ctype.h>
#include <math.h>

static const char *const levels[] = {"basic", "extended", "layout", "all"};

static bool is_level(const char *text, Diag *diag) {
  for (size_t i = 0; i < COUNT_OF(levels); i++)
    if (strcmp(text, levels[i]) == 0)
      return true;
  return diag_fail(diag, "the level is basic, extended, layout or all, and not '%s'", text);
}

static void draw_level(Rng *rng, Text *out) {
  text_add(out, levels[rng_below(rng, COUNT_OF(levels) - 1)]);
}

// The optimizers in Python take many times as long as the rest, so they get few programs.
// clang-format off
static const PassOption parts[] = {GRAPH_WITHOUT};
static const PassOption runtime_options[] = {GRAPH_WITHOUT,
    {.name = "level", .summary = "basic, extended, layout or all (the default)", .kind = PASS_TEXT, .validate = is_level, .draw = draw_level}};
static const GraphItem items[] = {
    GRAPH_ITEM(STYLE, 50, "library-ops", "Exports with Gemm, Clip, Squeeze, Gelu, LayerNormalization, negative axes and the like."),
    GRAPH_ITEM(STYLE, 25, "symbolic", "Names each size above 1, and computes new shapes with Shape."),
    GRAPH_ITEM(STYLE, 15, "sequences", "Joins and splits tensors through sequences."),
    GRAPH_ITEM(STYLE, 15, "functions", "Exports calls as local functions, and does not inline them."),
    GRAPH_ITEM(STYLE, 20, "constant-nodes", "Exports constants as nodes, and not as initializers."),
    GRAPH_ITEM(STYLE, 35, "opset-17", "Exports in opset 17 where that has the ops, and not in 21."),
    GRAPH_WHOLE(false, 3, "onnxscript", parts, "onnxscript.optimizer.optimize: folds constants, and rewrites by its default rules."),
    GRAPH_WHOLE(false, 15, "onnxoptimizer", parts, "onnxoptimizer.optimize, with its passes that fuse and eliminate."),
    GRAPH_WHOLE(false, 2, "onnxslim", parts, "onnxslim.slim."),
    GRAPH_WHOLE(true, 100, "onnxruntime", runtime_options, "ONNX Runtime's graph optimizations. Without it, the model runs with none."),
    {FRAMEWORK_ITEM(STAGE, "reference", "Runs the model with ONNX's reference evaluator instead, for a second opinion."), 0, true},
};
// clang-format on

static void print_pass(Text *out, const PipelineStep *step) {
  const char *name = step->pass->name;
  if (pass_is_users(step->pass)) {
    text_printf(out, "model = apply_pass(\"%s\", model)\n", name);
    return;
  }
  bool is_whole = graph_step_is_whole(step);
  text_printf(out, "import %s\n%s", name, is_whole ? "" : "without = ");
  if (!is_whole)
    graph_script_without(out, step);
  if (strcmp(name, "onnxoptimizer") == 0)
    text_printf(
        out, "\nmodel = onnxoptimizer.optimize(model%s)\n",
        is_whole
            ? ""
            : ", [p for p in onnxoptimizer.get_fuse_and_elimination_passes() if p not in without]");
  else if (strcmp(name, "onnxslim") == 0)
    text_printf(out, "\nmodel = onnxslim.slim(model%s)\n",
                is_whole ? "" : ", skip_optimizations=without, skip_fusion_patterns=without");
  else if (is_whole)
    text_add(out, "\nmodel = onnxscript.optimizer.optimize(model)\n");
  else
    text_add(out, "\nrules = onnxscript.rewriter._DEFAULT_REWRITE_RULES\n"
                  "onnxscript.rewriter._DEFAULT_REWRITE_RULES = [r for r in rules if (r.name or "
                  "\"no_op\") not in without]\n"
                  "model = onnxscript.optimizer.optimize(model, should_fold=lambda node: False if "
                  "\"folding\" in without else None)\n");
}

static void print_session(Text *out, const PipelineStep *last) {
  text_printf(out,
              "options = ort.SessionOptions()\noptions.graph_optimization_level = "
              "ort.GraphOptimizationLevel.ORT_%s_",
              last ? "ENABLE" : "DISABLE");
  for (const char *at = last && last->options[1].text ? last->options[1].text : "all"; *at; at++)
    text_add_char(out, (char)toupper((unsigned char)*at));
  text_add(out, "\nsession = ort.InferenceSession(model.SerializeToString(), options, "
                "[\"CPUExecutionProvider\"]");
  if (last && !graph_step_is_whole(last)) {
    text_add(out, ", disabled_optimizers=");
    graph_script_without(out, last);
  }
  text_add(out, ")\n");
}

static void print_script(Text *out, const Target *target, const char *program,
                         const Pipeline *pipeline) {
  text_add(out, "import os\n\nos.environ[\"ORT_DISABLE_TELEMETRY\"] = \"1\"\n"
                "import onnx\nimport onnxruntime as ort\n");
  user_passes_script(out, target);
  bool is_text = *program == '<';
  text_add(out, is_text ? "\nmodel = onnx.parser.parse_model("
                        : "import base64\n\nmodel = onnx.load_from_string(base64.b64decode(");
  graph_script_text(out, program);
  text_add(out, is_text ? ")\n" : "))\n");
  text_add(out, "names = [i.name for i in model.graph.input if all(i.name != t.name for t in "
                "model.graph.initializer)]\n");
  const PipelineStep *last = NULL;
  for (const PipelineStep *step = pipeline->at; step != VEC_END(pipeline); step++) {
    if (graph_is_last(step->pass)) {
      last = step;
    } else if (step->pass->role != ROLE_STYLE) {
      print_pass(out, step);
      text_add(out, "onnx.checker.check_model(model, full_check=True)\n");
    }
  }
  if (last && last->pass->role == ROLE_STAGE)
    text_add(out, "import onnx.reference\nsession = onnx.reference.ReferenceEvaluator(model)\n");
  else
    print_session(out, last);
  text_add(out, "\n\ndef run(arrays):\n"
                "    feed = {i.name: arrays[names.index(i.name)] for i in model.graph.input if "
                "i.name in names}\n"
                "    return [np.asarray(x) for x in session.run(None, feed)]\n");
}

// The kernel adds 1/2 to an odd function, so its error does not shrink with its result.
static ValueId sigmoid(Expander *e, ValueId x) {
  ValueId half = ex_number(e, 0.5), wide = ex_convert(e, x, e->result->elem);
  ValueId odd = ex_unary(e, OP_TANH, ex_binary(e, OP_MUL, wide, half));
  return ex_convert(e, ex_binary(e, OP_ADD, ex_binary(e, OP_MUL, odd, half), half), ex_elem(e, x));
}

// The kernels of Sin and Cos on doubles take the period off in doubles, so the angle errs by a unit
// of itself or of 1. Any number that rounds will do to give it that error.
static ValueId rounded_angle(Expander *e, ValueId x) {
  ValueId some = ex_number(e, 3.3);
  x = ex_binary(e, OP_MUL, ex_binary(e, OP_ADD, x, some), some);
  return ex_binary(e, OP_SUB, ex_binary(e, OP_DIV, x, some), some);
}

static bool has_own_formula(const Module *m, const Op *op) {
  double start = 0;
  if (op->kind == OP_POOL)
    return elem_is_float(op_elem(m, op)) &&
           (!scalar_constant(m, op->operands[1], &start) || signbit(start)) && start == 0;
  return op->kind == OP_SIGMOID || op->kind == OP_SILU ||
         ((op->kind == OP_SIN || op->kind == OP_COS) && op_elem(m, op) == ELEM_F64);
}

// ONNX states no accuracy, so the bounds must allow for the formulas that its kernels use.
static const Module *as_computed(Arena *arena, const Module *m) {
  Module *copy = NULL;
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    if (op_is_erased(m, id) || !has_own_formula(m, ir_op(m, id)))
      continue;
    copy = copy ? copy : module_copy(arena, m);
    const Op *op = ir_op(copy, id);
    Expander e = {copy, builder_before(copy, id), op,
                  ir_type(copy, op_elem(copy, op) == ELEM_F64 ? ELEM_F64 : ELEM_F32)};
    ValueId x = op->operands[0];
    if (op->kind == OP_POOL) {
      // The model computes with the start even in an empty window, so a zero may lose its sign.
      op_set_operand(copy, id, 1, ex_binary(&e, OP_MAX, op->operands[1], op->operands[1]));
      continue;
    }
    bool is_periodic = op->kind == OP_SIN || op->kind == OP_COS;
    ValueId y = is_periodic ? ex_unary(&e, op->kind, rounded_angle(&e, x)) : sigmoid(&e, x);
    op_replace(copy, id, (ValueId[]){op->kind == OP_SILU ? ex_binary(&e, OP_MUL, x, y) : y});
  }
  return copy ? copy : m;
}

static const GraphCompiler compiler = {
    .framework = {.name = "ONNX Runtime",
                  .script = "passfuzz_onnx.py",
                  .install = "pip install onnxruntime onnx onnxscript onnxoptimizer onnxslim",
                  .known_version = "1.32.",
                  .takes_plugins = true},
    .items = items,
    .item_count = COUNT_OF(items),
    .kinds = 1 << TYPE_SCALAR | 1 << TYPE_TENSOR | 1 << TYPE_TUPLE | 1 << TYPE_LIST,
    .exporter = "onnx-exporter",
    .plain_run = "kernels",
    .export = onnx_export,
    .script = print_script,
    .as_computed = as_computed,
};

// What the CPU provider has no kernel for.
static bool refuses(OpKind kind, TypeKind on, Elem elem) {
  static const OpKind only_f32[] = {OP_TAN,   OP_ASIN,  OP_ACOS,  OP_ATAN, OP_SINH, OP_COSH,
                                    OP_ASINH, OP_ACOSH, OP_ATANH, OP_ERF,  OP_GELU, OP_CONV};
  (void)on;
  for (size_t i = 0; i < COUNT_OF(only_f32); i++)
    if (kind == only_f32[i])
      return elem != ELEM_F32 && elem != ELEM_F16;
  return elem == ELEM_BF16;
}

static bool onnx_open(Target *target, const TargetOptions *options, Diag *diag) {
  (void)options;
  target->batch_size = 16;
  target->program_size = 30;
  target->input_count = 3;
  target->hang_seconds = 10;
  bool is_open = graph_open(target, &compiler, diag);
  Profile *profile = &target->profile;
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
    profile->wide.ops[kind] |= onnx_op_name(kind, ELEM_F32) != NULL;
  profile->op_off[OP_SHL] = profile->op_off[OP_SHR] = true; // BitShift is for unsigned types
  profile->op_off[OP_LIST] = profile->op_off[OP_LIST_GET] = profile->op_off[OP_LIST_LEN] = false;
  profile->feature_off[FEATURE_NESTED_DATA] = profile->feature_off[FEATURE_RESULTLESS_CONTROL] =
      true;
  profile->refuses = refuses;
  return is_open;
}

static const TargetLanguage language = {.suffix = ".py",
                                        .accepts = graph_accepts,
                                        .export_case = onnx_export_case,
                                        .import = onnx_import,
                                        .import_suffix = ".onnx",
                                        .reduce = onnx_reduce,
                                        .count_ops = onnx_count_nodes,
                                        .read_source = onnx_read_source,
                                        .only_runs = true};

const TargetClass target_onnx = {
    .name = "onnx",
    .summary = "ONNX Runtime's CPU provider, and the optimizers that run before it",
    .open = onnx_open,
    .usual_passes = "onnxruntime",
    .language = &language,
    GRAPH_HOOKS,
};
