#include "harness/cli/function_tests.h"

#include "harness/gen/inputs/thresholds.h"

const char reason_no_commands[] = "no RUN line";

const char *function_place(Arena *arena, const char *path, const ImportedFunction *function) {
  if (!function)
    return path;
  return arena_printf(arena, "%s:%u%s%s", path, function->line, *function->name ? ": @" : "",
                      function->name);
}

// What each function of the file will get: a pipeline, or the reason why it has none.
static FunctionTests read_pipelines(Args *args, Target *target, const ImportRequest *request,
                                    const ImportedFile *file) {
  Arena *arena = args->arena;
  FunctionTests patterns = {0};
  const char *given = request->against ? "" : args_text(args, &option_passes, NULL);
  if (!given && !file->pipelines.count)
    given = target->class->usual_passes;
  for (uint32_t i = 0; i < (given ? 1 : file->pipelines.count); i++) {
    Diag diag;
    FunctionTest pattern = {
        .c.passes = target_pipeline(target, arena, given ? given : file->pipelines.at[i], &diag)};
    if (!pattern.c.passes) {
      pattern.reason =
          strstr(diag.message, "--trust") ? "a pass needs --trust" : "the tool refuses the passes";
      pattern.detail = arena_printf(arena, "%s: %s", request->path, diag.message);
      pattern.is_slip = true;
    }
    VEC_PUSH(arena, &patterns, pattern);
  }
  if (!patterns.count)
    VEC_PUSH(
        arena, &patterns,
        (FunctionTest){
            .reason = file->has_commands ? "its RUN lines name no pass" : reason_no_commands,
            .detail = arena_printf(
                arena, "%s has no passes to test: it needs a RUN line that names some, or --passes",
                request->path),
            .is_slip = true});
  return patterns;
}

static FunctionTest test_of(const ImportedFunction *function, const FunctionTest *pattern) {
  FunctionTest test = *pattern;
  test.function = function;
  if (!test.reason) {
    test.c = function->c;
    test.c.passes = pattern->c.passes;
    test.reason = test.c.module ? NULL : function->reason;
    test.detail = function->detail;
  }
  return test;
}

void cli_complete_test(Args *args, Target *target, FunctionTest *test) {
  if (!test->c.module)
    return;
  if (!test->c.inputs.count) {
    gen_inputs_for_bare_case(&test->c, target, args_number(args, &option_seed, 0));
    inputs_add_thresholds(&test->c, &target->profile);
  }
  Diag diag;
  if (!test->function->other && !target_accepts(target, &test->c, &diag))
    *test =
        (FunctionTest){test->function, .reason = "the target cannot take its inputs",
                       .detail = arena_printf(args->arena, "%s", diag.message), .is_slip = true};
}

bool cli_list_function_tests(Args *args, Target *target, const ImportRequest *request,
                             FunctionTests *tests, Diag *diag) {
  ImportedFile file;
  if (!target->class->language->import(target, args->arena, request, &file, diag))
    return false;
  FunctionTests patterns =
      file.functions.count ? read_pipelines(args, target, request, &file) : (FunctionTests){0};
  for (uint32_t i = 0; i < file.functions.count; i++) {
    const ImportedFunction *function = &file.functions.at[i];
    bool has_case = function->c.module || function->unchanged.module;
    for (uint32_t k = 0; has_case && k < patterns.count; k++)
      VEC_PUSH(args->arena, tests, test_of(function, &patterns.at[k]));
    if (!has_case)
      VEC_PUSH(args->arena, tests,
               (FunctionTest){function, .reason = function->reason, .detail = function->detail,
                              .is_slip = function->is_broken});
  }
  return true;
}

bool cli_read_function_tests(Args *args, Target *target, const ImportRequest *request,
                             FunctionTests *tests, Diag *diag) {
  if (!cli_list_function_tests(args, target, request, tests, diag))
    return false;
  for (uint32_t i = 0; i < tests->count; i++)
    cli_complete_test(args, target, &tests->at[i]);
  return true;
}

bool cli_read_all_tests(Args *args, Target *target, const char *path, FunctionTests *tests,
                        Diag *diag) {
  *tests = (FunctionTests){0};
  if (!cli_is_native_file(target, path)) {
    VEC_PUSH(args->arena, tests, (FunctionTest){0});
    return cli_read_case(args, target, path, &tests->at[0].c, diag);
  }
  if (!cli_read_function_tests(args, target, &(ImportRequest){.path = path}, tests, diag))
    return false;
  for (uint32_t i = 0; i < tests->count; i++)
    if (tests->at[i].is_slip)
      return diag_fail(diag, "%s", tests->at[i].detail);
  return tests->count || diag_fail(diag, "%s has no function to run", path);
}
