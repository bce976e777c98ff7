// The fuzz entry for users' files. A text is read as a lit test, and as the generic form of MLIR or
// StableHLO, which a stored case may hold though no tool has verified it. JSON is read as the
// worker's description of an ONNX model, also one that ONNX's checker would refuse. Nothing may
// crash.
#include "harness/engines/entry.h"
#include "harness/targets/mlir/files/test_file.h"
#include "harness/targets/mlir/read/read.h"
#include "harness/targets/onnx/onnx.h"
#include "harness/targets/xla/read/dialect.h"

// A short text can ask for large arrays.
enum { MOST_BYTES = 16 << 20 };

static Arena arena = {.limit = MOST_BYTES}, scratch = {.limit = MOST_BYTES};

// It is read once as a source, and once as what passes have made of that.
static void read_function(MlirSyntax *syntax, const Function *function, const char *text) {
  MlirReadOptions options = {.entry = function->name, .module = function->module};
  Diag diag;
  mlir_excerpt(&arena, function, 1);
  if (strstr(text, "stablehlo.")) {
    hlo_read(&arena, &scratch, syntax, options, &diag);
    return;
  }
  options.source = mlir_read(&arena, &scratch, syntax, &options, &diag);
  options.source_text = text;
  if (options.source)
    mlir_read(&arena, &scratch, syntax, &options, &diag);
}

static void read_text(void *context) {
  const Source *source = context;
  mlir_split_file(&arena, source);
  mlir_pipelines_of_run_lines(&(Mlir){0}, &arena, source);
  MlirSyntax syntax;
  if (!mlir_parse(&arena, source->chars, &syntax, &(Diag){0}))
    return;
  Functions functions = mlir_functions(&arena, syntax.root);
  for (uint32_t i = 0; i < functions.count; i++)
    read_function(&syntax, &functions.at[i], source->chars);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  arena_reset(&arena);
  arena_reset(&scratch);
  json_t *model = json_loadb((const char *)data, size, 0, NULL);
  if (model) {
    onnx_read(&arena, model, &(Case){0}, &(Diag){0});
    json_decref(model);
    return 0;
  }
  const char *text = arena_string(&arena, (const char *)data, size);
  arena_guard(&arena, &scratch, read_text, &(Source){"input", text, strlen(text)});
  return 0;
}
