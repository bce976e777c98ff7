// IREE's compiler for the CPU, and its runtime. The programs are the MLIR exporter's, on tensors.
#include "harness/targets/graph/graph.h"
#include "harness/targets/mlir/export/export.h"
#include "harness/targets/mlir_text.h"
#include "harness/targets/targets.h"

// The release of LLVM that IREE is built on.
enum { MLIR_RELEASE = 24 };

static const char *const levels[] = {"O0", "O2", "O3"};

static bool is_level(const char *text, Diag *diag) {
  return (text[0] == 'O' && text[1] >= '0' && text[1] <= '3' && !text[2]) ||
         diag_fail(diag, "the level is O0, O1, O2 or O3, and not '%s'", text);
}

static void draw_level(Rng *rng, Text *out) {
  text_add(out, levels[rng_below(rng, COUNT_OF(levels))]);
}

// clang-format off
static const PassOption compile_options[] = {GRAPH_WITHOUT,
    {.name = "level", .summary = "its --iree-opt-level: O0 (the default) to O3", .kind = PASS_TEXT, .validate = is_level, .draw = draw_level}};
static const GraphItem items[] = {
    GRAPH_WHOLE(true, 100, "iree-compile", compile_options, "IREE's optimizations, for this processor. Without it, the program is compiled with the fewest."),
};
// clang-format on

static void put_type(Text *out, const Type *type, bool as_tensor) {
  if (type->kind == TYPE_SCALAR && !as_tensor)
    text_add(out, mlir_text_elem(type->elem));
  else
    mlir_text_tensor(out, &type->shape, mlir_text_elem(type->elem));
}

static const char *type_names(Arena *arena, const Module *m, const TypeId *types, uint32_t count,
                              bool as_tensors) {
  Text list = {.arena = arena};
  for (uint32_t i = 0; i < count; i++) {
    text_add(&list, i ? ", " : "");
    put_type(&list, ir_type(m, types[i]), as_tensors);
  }
  return text_string(&list);
}

// IREE cannot make a tensor from an i1, and that bug is not to hide all others with such a result.
static void put_as_tensor(Text *out, uint32_t result, const char *type) {
  if (strcmp(type, "tensor<i1>") != 0)
    text_printf(out, "    %%t%u = tensor.from_elements %%r%u : %s\n", result, result, type);
  else
    text_printf(out,
                "    %%yes%1$u = arith.constant dense<true> : tensor<i1>\n"
                "    %%no%1$u = arith.constant dense<false> : tensor<i1>\n"
                "    %%t%1$u = arith.select %%r%1$u, %%yes%1$u, %%no%1$u : tensor<i1>\n",
                result);
}

// The runtime takes and gives tensors, so a scalar travels as one of rank 0.
static void put_entry(Text *out, Module *m) {
  Arena *arena = out->arena;
  Signature main = main_signature(m);
  Text body = {.arena = arena}, passed = body, defined = body, returned = body;
  text_add(out, "  func.func @entry(");
  for (uint32_t i = 0; i < main.param_count; i++) {
    const char *type = type_names(arena, m, &main.params[i], 1, true);
    bool is_scalar = type_id_is_scalar(main.params[i]);
    text_printf(out, "%s%%a%u: %s", i ? ", " : "", i, type);
    text_printf(&passed, "%s%%%c%u", i ? ", " : "", is_scalar ? 'x' : 'a', i);
    if (is_scalar)
      text_printf(&body, "    %%x%u = tensor.extract %%a%u[] : %s\n", i, i, type);
  }
  const char *results = type_names(arena, m, main.results, main.result_count, true);
  text_printf(out, ") -> (%s) {\n%s", results, text_string(&body));
  body.length = 0;
  for (uint32_t i = 0; i < main.result_count; i++) {
    bool is_scalar = type_id_is_scalar(main.results[i]);
    text_printf(&defined, "%%r%u%s", i, i + 1 < main.result_count ? ", " : " = ");
    text_printf(&returned, "%%%c%u%s", is_scalar ? 't' : 'r', i,
                i + 1 < main.result_count ? ", " : " : ");
    if (is_scalar)
      put_as_tensor(&body, i, type_names(arena, m, &main.results[i], 1, true));
  }
  text_printf(out, "    %sfunc.call @main(%s) : (%s) -> (%s)\n%s    return %s%s\n  }\n",
              text_string(&defined), text_string(&passed),
              type_names(arena, m, main.params, main.param_count, false),
              type_names(arena, m, main.results, main.result_count, false), text_string(&body),
              text_string(&returned), results);
}

static bool has_scalar(const TypeId *types, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (type_id_is_scalar(types[i]))
      return true;
  return false;
}

static const char *export_program(Arena *arena, const Module *m, ItemSet styles, Diag *diag) {
  static const char head[] = "func.func @main(";
  (void)styles;
  Arena scratch = {0};
  Text functions = {.arena = arena}, text = {.arena = arena};
  bool is_exported = mlir_can_export(m, &scratch, diag);
  if (is_exported)
    mlir_export_functions(&functions, &scratch, m, MLIR_RELEASE);
  arena_destroy(&scratch);
  const char *all = text_string(&functions), *main = strstr(all, head);
  if (!is_exported || !main)
    return NULL;
  if (strstr(all, "memref<") || strstr(all, "vector<")) {
    diag_fail(diag,
              "the target iree takes only tensors, and this program needs a memref or vector");
    return NULL;
  }
  Signature signature = main_signature((Module *)m);
  bool is_wrapped = has_scalar(signature.params, signature.param_count) ||
                    has_scalar(signature.results, signature.result_count);
  text_printf(&text, "module {\n%.*sfunc.func %s(%s", (int)(main - all), all,
              is_wrapped ? "private @main" : "@entry", main + strlen(head));
  if (is_wrapped)
    put_entry(&text, (Module *)m);
  text_add(&text, "}\n");
  return text_string(&text);
}

static bool leaves_out(const PipelineStep *step, const char *part) {
  const char *without = step ? step->options[0].text : NULL;
  return !step || (without && strstr(without, part));
}

// The worker's `flags` makes the same list.
static void print_flags(Text *out, const PipelineStep *step) {
  static const char *const switches[][2] = {
      {"const-eval", "--iree-opt-const-eval=false"},
      {"const-expr-hoisting", "--iree-opt-const-expr-hoisting=false"},
      {"fuse-multi-use", "--iree-dispatch-creation-fuse-multi-use=false"}};
  text_printf(out,
              "flags = [\n    \"--iree-hal-target-device=local\",\n"
              "    \"--iree-hal-local-target-device-backends=llvm-cpu\",\n"
              "    \"--iree-llvmcpu-target-cpu=%s\",\n",
              leaves_out(step, "host-cpu") ? "generic" : "host");
  for (size_t i = 0; i < COUNT_OF(switches); i++)
    if (leaves_out(step, switches[i][0]))
      text_printf(out, "    \"%s\",\n", switches[i][1]);
  if (!leaves_out(step, "opt-level") && step->options[1].text)
    text_printf(out, "    \"--iree-opt-level=%s\",\n", step->options[1].text);
  text_add(out, "]\n");
}

static void print_script(Text *out, const Target *target, const char *program,
                         const Pipeline *pipeline) {
  (void)target;
  text_add(out, "import iree.compiler\nimport iree.runtime\n\nPROGRAM = ");
  graph_script_text(out, program);
  text_add(out, "\n");
  print_flags(out, pipeline->count ? &VEC_LAST(pipeline) : NULL);
  text_add(out, "binary = iree.compiler.compile_str(PROGRAM, extra_args=flags)\n"
                "module = iree.runtime.load_vm_flatbuffer(binary, driver=\"local-sync\")\n"
                "\n\ndef run(arrays):\n"
                "    results = module.entry(*arrays)\n"
                "    results = results if isinstance(results, tuple) else [results]\n"
                "    return [result.to_host() for result in results if result is not None]\n");
}

static const GraphCompiler compiler = {
    .framework = {.name = "IREE",
                  .script = "passfuzz_iree.py",
                  .install = "pip install iree-base-compiler iree-base-runtime",
                  .known_version = "3.14."},
    .items = items,
    .item_count = COUNT_OF(items),
    .kinds = 1 << TYPE_SCALAR | 1 << TYPE_TENSOR,
    .exporter = "mlir-exporter",
    .plain_run = "lowering",
    .export = export_program,
    .script = print_script,
    .as_computed = mlir_with_preconditions,
};

static bool iree_open(Target *target, const TargetOptions *options, Diag *diag) {
  // The exporter has no tuples, and IREE does not lower the `tensor.generate` of an iota. The
  // others need a memref or a vector.
  static const OpKind missing[] = {OP_TUPLE,          OP_PROJECT, OP_IOTA, OP_COPY,   OP_SCATTER,
                                   OP_SCATTER_REDUCE, OP_SCAN,    OP_SORT, OP_ARGMAX, OP_ARGMIN};
  (void)options;
  target->batch_size = 12;
  target->program_size = 12;
  target->input_count = 4;
  target->hang_seconds = 20;
  bool is_open = graph_open(target, &compiler, diag);
  Profile *profile = &target->profile;
  for (size_t i = 0; i < COUNT_OF(missing); i++)
    profile->op_off[missing[i]] = true;
  profile->wide.features[FEATURE_NETWORKS] = true;
  profile->elems_off |= ELEM_SET(ELEM_F64); // IREE computes it in f32
  return is_open;
}

// The worker compiles a batch as one module. That gains nothing where many of its programs fail and
// the first is enough.
static void iree_run(Target *target, Trial **trials, uint32_t count) {
  if (!trials[0]->checker->settings.first_failure_suffices) {
    graph_run(target, trials, count);
    return;
  }
  bool has_failed = false;
  for (uint32_t i = 0; i < count; i++) {
    if (has_failed)
      trial_skip(trials[i], NO_INPUT, UNJUDGED_UNSUPPORTED);
    else
      graph_run(target, &trials[i], 1);
    has_failed |= trial_failed(trials[i]);
  }
}

static const TargetLanguage language = {.suffix = ".py",
                                        .accepts = graph_accepts,
                                        .export_case = graph_export_script,
                                        .only_runs = true};

const TargetClass target_iree = {
    .name = "iree",
    .summary = "IREE's compiler for the CPU, and its runtime",
    .open = iree_open,
    .usual_passes = "iree-compile",
    .language = &language,
    .close = graph_close,
    .read_pipeline = graph_read_pipeline,
    .draw_pipeline = graph_draw_pipeline,
    .run_source = graph_run_source,
    .run = iree_run,
    .blame = graph_blame,
};
