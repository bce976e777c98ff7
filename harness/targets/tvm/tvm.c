#include "harness/targets/tvm/tvm.h"

#include "harness/targets/targets.h"
#include "harness/targets/worker/user_passes.h"
#include "src/ir/clone.h"
#include "src/ir/expand/expand.h"
#include "src/ir/expand/expander.h"

// clang-format off
#define PASS(percent, name, summary) GRAPH_ITEM(PASS, percent, name, summary)
static const PassOption parts[] = {GRAPH_WITHOUT};
static const GraphItem items[] = {
    GRAPH_ITEM(STYLE, 30, "symbolic", "Makes a symbol of each size above 1 that an argument has."),
    GRAPH_ITEM(STYLE, 20, "flat", "Exports with no dataflow blocks."),
    GRAPH_ITEM(STYLE, 15, "in-place", "Exports a sum as an impure copy and an in-place call."),
    GRAPH_ITEM(STYLE, 90, "work-arounds", "Writes what sets off a frequent known bug in another way."),
    GRAPH_ITEM(STYLE, 15, "match-cast", "Changes between symbols and numbers with match_cast, and not with reshape."),
    GRAPH_ITEM(QUICK, 90, "quick-codegen", "Generates code at LLVM's level 0, with no checks of a kernel's arguments, and links it with ld."),
    PASS(20, "LambdaLift", "Makes global functions of local ones."),
    PASS(20, "InlinePrivateFunctions", "Inlines the private functions that are not recursive."),
    PASS(20, "ExpandTupleArguments", "Passes the items of a tuple one by one."),
    PASS(20, "RemoveUnusedOutputs", "Drops the results of private functions that no caller uses."),
    PASS(20, "RemoveUnusedParameters", "Drops the unused parameters of private functions."),
    PASS(25, "CanonicalizeBindings", "Removes copies of variables, and tuples that are only taken apart."),
    PASS(20, "ConvertToDataflow", "Gathers pure bindings into dataflow blocks."),
    PASS(15, "DecomposeOpsForInference", "Writes batch norms with simpler operators."),
    PASS(25, "EliminateCommonSubexpr", "Merges equal pure expressions."),
    PASS(25, "FoldConstant", "Evaluates operators whose operands are constants."),
    PASS(15, "RemoveRedundantReshape", "Merges reshapes, and removes those that change nothing."),
    PASS(15, "ExpandMatmulOfSum", "Multiplies a product with a sum out."),
    PASS(15, "AdjustMatmulOrder", "Regroups products of matrices."),
    PASS(15, "CombineParallelMatmul", "Joins the products that share a side."),
    PASS(15, "ReorderPermuteDimsAfterConcat", "Moves transposes behind a concat."),
    PASS(15, "ReorderTakeAfterMatmul", "Moves a take behind a product."),
    PASS(15, "FuseTransposeMatmul", "Joins a transpose with its product."),
    PASS(15, "TopologicalSort", "Reorders the bindings of dataflow blocks."),
    PASS(25, "DeadCodeElimination", "Removes unused pure bindings, and unused functions."),
    PASS(20, "DataflowUseInplaceCalls", "Lets element-wise operators overwrite dead operands."),
    PASS(10, "ToNonDataflow", "Turns dataflow blocks into plain ones."),
    PASS(30, "LegalizeOps", "Replaces operators by calls of loop nests."),
    PASS(60, "AnnotateTIROpPattern", "Notes how each loop nest may be fused."),
    PASS(30, "FuseOps", "Groups calls of loop nests into functions."),
    PASS(50, "FuseTIR", "Makes one loop nest of each such function."),
    PASS(10, "Normalize", "Brings expressions into normal form."),
    GRAPH_WHOLE(true, 90, "build", parts, "The default pipeline of relax.build. Without it, only what a run needs is done."),
    GRAPH_WHOLE(true, 35, "cpu-pipeline", parts, "The pipeline for CPUs instead, which also folds and fuses."),
};
// clang-format on

static const char externals[] =
    "\nprinted = []\n"
    "tvm.register_global_func(\"passfuzz.print\", lambda x: printed.append(x.numpy()))\n"
    "tvm.register_global_func(\"passfuzz.copy\", lambda x: tvm.runtime.tensor(x.numpy()))\n"
    "tvm.register_global_func(\"passfuzz.add_to\", lambda x, y: x.copyfrom(np.asarray(x.numpy() + "
    "y.numpy())))\n";

static const char running[] = "vm = relax.VirtualMachine(built, tvm.cpu())\n"
                              "leaves = lambda x: [x.numpy()] if hasattr(x, \"numpy\") else [a for "
                              "item in x for a in leaves(item)]\n"
                              "\n\ndef run(arrays):\n";

static void print_build(Text *out, const PipelineStep *last, bool is_quick) {
  text_printf(out, "target = tvm.target.Target(%s)\nwith tvm.transform.PassContext(%s",
              is_quick ? "{\"kind\": \"llvm\", \"opt-level\": 0}" : "\"llvm\"",
              is_quick ? "config={\"tirx.disable_assert\": True}, " : "");
  if (!last) {
    text_add(out, "disabled_pass=[\"RewriteDataflowReshape\", \"StaticPlanBlockMemory\", "
                  "\"KillAfterLastUse\"]");
  } else if (!graph_step_is_whole(last)) {
    text_add(out, "disabled_pass=");
    graph_script_without(out, last);
  }
  text_printf(out, "):\n    built = relax.build(module, target%s)\n",
              last && strcmp(last->pass->name, "build") != 0
                  ? ", relax_pipeline=relax.get_default_pipeline(target)"
                  : "");
  if (is_quick)
    text_add(out, "built.export_library(\"./built.so\", options=[\"-Wl,-Bsymbolic\"])\n"
                  "built = tvm.runtime.load_module(\"./built.so\")\n");
}

static void print_script(Text *out, const Target *target, const char *program,
                         const Pipeline *pipeline) {
  bool calls_out = strstr(program, "passfuzz.") != NULL, is_quick = false;
  text_printf(out,
              "import tvm\nfrom tvm import relax\nfrom tvm.script import ir as I, relax as R, tirx "
              "as T\n%s",
              calls_out ? externals : "");
  user_passes_script(out, target);
  text_printf(out, "\n\n%s\n\nmodule = Module\n", program);
  const PipelineStep *last = NULL;
  for (const PipelineStep *step = pipeline->at; step != VEC_END(pipeline); step++) {
    const Pass *pass = step->pass;
    is_quick |= strcmp(pass->name, "quick-codegen") == 0;
    if (graph_is_last(pass))
      last = step;
    else if (!graph_is_style(pass))
      text_printf(out,
                  pass_is_users(pass) ? "module = apply_pass(\"%s\", module)\n%s"
                                      : "module = relax.transform.%s()(module)\n%s",
                  pass->name, "relax.analysis.well_formed(module)\n");
  }
  if (strstr(program, "        @R.function"))
    text_add(out, "module = relax.transform.LambdaLift()(module)\n");
  print_build(out, last, is_quick);
  text_printf(out, "%s%s    return leaves(vm[\"main\"](*map(tvm.runtime.tensor, arrays)))%s\n",
              running, calls_out ? "    printed.clear()\n" : "", calls_out ? " + printed" : "");
}

// Beyond `most`, the result is 1 within its bound, and the power would be denormal.
static ValueId tanh_by_exp(Expander *e, ValueId x) {
  ValueId zero = ex_number(e, 0), one = ex_number(e, 1);
  ValueId most = ex_number(e, e->result->elem == ELEM_F16 ? 4.75 : 20);
  ValueId size = ex_binary(e, OP_MIN, ex_unary(e, OP_ABS, x), most);
  ValueId power = ex_unary(e, OP_EXP, ex_binary(e, OP_SUB, zero, ex_binary(e, OP_ADD, size, size)));
  size = ex_binary(e, OP_DIV, ex_binary(e, OP_SUB, one, power), ex_binary(e, OP_ADD, one, power));
  return ex_select(e, ex_binary(e, OP_GE, x, zero), size, ex_binary(e, OP_SUB, zero, size));
}

// TVM states no accuracy, so the bounds must allow for the formulas that it lowers to.
static const Module *as_computed(Arena *arena, const Module *m) {
  Module *copy = module_copy(arena, m);
  for (OpId id = 1; id < ir_op_limit(copy); id++) {
    const Op *op = ir_op(copy, id);
    if (op_is_erased(copy, id))
      continue;
    if (op->kind == OP_GELU_TANH) {
      op_expand(copy, id);
    } else if (op->kind == OP_TANH || op->kind == OP_TAN) {
      Expander e = {copy, builder_before(copy, id), op, value_type(copy, op->results[0])};
      ValueId x = op->operands[0];
      ValueId y = op->kind == OP_TANH
                      ? tanh_by_exp(&e, x)
                      : ex_binary(&e, OP_DIV, ex_unary(&e, OP_SIN, x), ex_unary(&e, OP_COS, x));
      op_replace(copy, id, &y);
    }
  }
  return copy;
}

static const GraphCompiler compiler = {
    .framework = {.name = "TVM",
                  .script = "passfuzz_tvm.py",
                  .install = "pip install apache-tvm",
                  .known_version = "0.27.",
                  .takes_plugins = true},
    .items = items,
    .item_count = COUNT_OF(items),
    .kinds = 1 << TYPE_SCALAR | 1 << TYPE_TENSOR | 1 << TYPE_TUPLE | 1 << TYPE_FUNCTION,
    .exporter = "relax-exporter",
    .plain_run = "lowering",
    .export = relax_export,
    .script = print_script,
    .as_computed = as_computed,
};

static bool refuses(OpKind kind, TypeKind on, Elem elem) {
  (void)kind, (void)on;
  return elem == ELEM_BF16;
}

static bool tvm_open(Target *target, const TargetOptions *options, Diag *diag) {
  static const OpKind own_ops[] = {OP_FUNC_REF, OP_CLOSURE, OP_APPLY, OP_PRINT, OP_ASSERT};
  (void)options;
  target->batch_size = 2;
  target->program_size = 14;
  target->input_count = 3;
  target->hang_seconds = 10;
  bool is_open = graph_open(target, &compiler, diag);
  Profile *profile = &target->profile;
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
    profile->wide.ops[kind] |= relax_op_name(kind, ELEM_F32) != NULL;
  for (size_t i = 0; i < COUNT_OF(own_ops); i++)
    profile->op_off[own_ops[i]] = false;
  profile->feature_off[FEATURE_RECURSION] = false;
  profile->feature_off[FEATURE_DYNAMIC_SHAPES] = profile->feature_off[FEATURE_DYNAMIC_SIGNATURE] =
      true;
  profile->refuses = refuses;
  return is_open;
}

static const TargetLanguage language = {.suffix = ".py",
                                        .accepts = graph_accepts,
                                        .export_case = graph_export_script,
                                        .only_runs = true};

const TargetClass target_tvm = {
    .name = "tvm",
    .summary = "TVM's Relax passes and its build for the CPU, run on its VM",
    .open = tvm_open,
    .usual_passes = "build",
    .language = &language,
    GRAPH_HOOKS,
};
