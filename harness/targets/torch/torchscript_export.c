// Stand-alone scripts for TorchScript.
#include "harness/process/locate.h"
#include "harness/targets/torch/torchscript.h"
#include "src/support/file.h"

#define COMPOSED_PASSES "passfuzz_torch_passes.py"

typedef struct Script {
  Text *out;
  Arena *arena;
  const Target *target;
  IdVec pipeline;
  ItemSet items;
  Source composed; // the worker's own file of passes
  bool copied[MAX_PASSES];
} Script;

// Tells whether the worker has a function of its own for this item, and copies it if so.
static bool copy_function(Script *script, uint32_t item) {
  const char *name = script->target->registry.passes[item]->name;
  const char *start =
      strstr(script->composed.chars, arena_printf(script->arena, "\ndef %s(", name));
  if (start && !script->copied[item]) {
    const char *end = strstr(start, "\n\n\n");
    int length = (int)(end ? (size_t)(end + 1 - start) : strlen(start));
    text_printf(script->out, "\n%.*s", length, start);
    script->copied[item] = true;
  }
  return start != NULL;
}

static void print_compile(Script *script) {
  Text *out = script->out, steps = {.arena = script->arena};
  for (uint32_t i = 0; i < script->pipeline.count; i++) {
    uint32_t item = script->pipeline.at[i];
    const char *name = script->target->registry.passes[item]->name;
    if (item >= FIRST_PASS && copy_function(script, item))
      text_printf(&steps, "    graph = %s(graph)\n", name);
    else if (item >= FIRST_PASS)
      text_printf(&steps, "    torch._C._jit_pass_%s(graph)\n", name);
  }
  bool frontend = script->items & ITEM(FRONTEND);
  bool executor = script->items & ITEM(EXECUTOR);
  text_add(out, "\n\ndef compile_program():\n");
  if (frontend && executor && !steps.length) {
    text_add(out, "    return torch.jit.CompilationUnit(PROGRAM).main\n");
    return;
  }
  text_add(out, frontend ? "    global unit  # owns the functions that the graph calls\n"
                           "    unit = torch.jit.CompilationUnit(PROGRAM)\n"
                           "    graph = unit.main.graph\n"
                         : "    graph = torch._C.parse_ir(PROGRAM)\n");
  text_printf(out, "%s    torch._C._jit_pass_lint(graph)\n    return %s\n", text_string(&steps),
              executor ? "torch._C._create_function_from_graph(\"main\", graph)"
                       : "lambda *arguments: torch._C._jit_interpret_graph(graph, arguments)");
}

static void print_audit(Script *script, const Case *c) {
  text_add(script->out, "\n# Pairs that share storage in some run, and values that are written.\n");
  torch_print_alias_facts(script->out, script->arena, c, &script->target->profile);
  copy_function(script, ALIAS_DB);
  text_add(script->out,
           "\n\nif __name__ == \"__main__\":\n"
           "    print(f\"PyTorch {torch.__version__}, Python {sys.version.split()[0]}\")\n"
           "    answers = alias_db(PROGRAM, SEEN)\n"
           "    for names, answer in zip(SEEN, answers):\n"
           "        query = \"may_contain_alias\" if len(names) == 2 else \"has_writers\"\n"
           "        print(f\"{query}({', '.join(names)}): expected: True, actual: {answer}\")\n"
           "    print(\"no difference\" if all(answers) else \"DIFFERENT\")\n"
           "    sys.exit(not all(answers))\n");
}

static bool print_script(Script *script, Checker *checker, const Case *c, const Failure *failure,
                         Diag *diag) {
  const char *path = locate_own_file(script->arena, COMPOSED_PASSES);
  bool audits =
      failure ? failure->kind == FAILURE_UNSOUND_ANALYSIS : script->items == ITEM(ALIAS_DB);
  bool as_source = !audits && script->items & ITEM(FRONTEND);
  if (!file_read(script->arena, path ? path : COMPOSED_PASSES, &script->composed, diag) ||
      !torch_script_start(script->out, checker, c, failure,
                          as_source ? DIALECT_SCRIPT : DIALECT_GRAPH, audits ? 0 : script->items,
                          true, diag))
    return false;
  if (audits) {
    print_audit(script, c);
    return true;
  }
  print_compile(script);
  uint32_t repeats = script->items & ITEM(EXECUTOR) ? EXECUTOR_REPEATS : 0;
  torch_script_end(script->out, checker, c, repeats);
  return true;
}

bool torchscript_export(Checker *checker, const Case *c, const Failure *failure, Text *out,
                        Diag *diag) {
  Arena arena = {0};
  Script script = {.out = out, .arena = &arena, .target = checker->target};
  script.pipeline = framework_pipeline(checker->target, &arena, c->passes);
  script.items = framework_items(checker->target, &arena, c->passes);
  bool done = print_script(&script, checker, c, failure, diag);
  arena_destroy(&arena);
  return done;
}
