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

// Lines that run the passes on `graph`. The worker's own functions for them go to the script first.
static const char *pass_steps(Script *script, const char *indent) {
  Text steps = {.arena = script->arena};
  for (uint32_t i = 0; i < script->pipeline.count; i++) {
    uint32_t item = script->pipeline.at[i];
    const char *name = script->target->registry.passes[item]->name;
    if (item >= FIRST_PASS && copy_function(script, item))
      text_printf(&steps, "%sgraph = %s(graph)\n", indent, name);
    else if (item >= FIRST_PASS)
      text_printf(&steps, "%storch._C._jit_pass_%s(graph)\n", indent, name);
  }
  return text_string(&steps);
}

#define PUBLIC_FUNCTION "torch.jit.CompilationUnit(PROGRAM).main"

static bool is_public(const Script *script, const char *steps) {
  return script->items & ITEM(FRONTEND) && script->items & ITEM(EXECUTOR) && !*steps;
}

static const char *function_of_graph(const Script *script) {
  return script->items & ITEM(EXECUTOR)
             ? "torch._C._create_function_from_graph(\"main\", graph)"
             : "lambda *arguments: torch._C._jit_interpret_graph(graph, arguments)";
}

static void print_compile(Script *script) {
  Text *out = script->out;
  const char *steps = pass_steps(script, "    ");
  text_add(out, "\n\ndef compile_program():\n");
  if (is_public(script, steps)) {
    text_add(out, "    return " PUBLIC_FUNCTION "\n");
    return;
  }
  text_add(out, script->items & ITEM(FRONTEND)
                    ? "    global unit  # owns the functions that the graph calls\n"
                      "    unit = torch.jit.CompilationUnit(PROGRAM)\n"
                      "    graph = unit.main.graph\n"
                    : "    graph = torch._C.parse_ir(PROGRAM)\n");
  text_printf(out, "%s    torch._C._jit_pass_lint(graph)\n    return %s\n", steps,
              function_of_graph(script));
}

// Source is compared with eager mode, and a graph with itself before the passes.
static bool print_short_script(const Script *whole, const Case *c, const Failure *failure) {
  Text own_functions = {.arena = whole->arena};
  Script script = *whole;
  script.out = &own_functions;
  const char *steps = pass_steps(&script, "");
  bool as_source = script.items & ITEM(FRONTEND);
  bool graph_is_sound = !failure->shared && strcmp(failure->culprit, "interpreter") != 0;
  const char *text =
      torch_checked_export(script.target, c->module, as_source ? DIALECT_SCRIPT : DIALECT_GRAPH,
                           script.items, &(Diag){0});
  if (!text || own_functions.length || (!as_source && !graph_is_sound))
    return false;
  Text program = {.arena = script.arena};
  text_printf(&program, "PROGRAM = '''\\\n%s'''\n", text);
  text_add(&program, as_source ? "exec(PROGRAM)\n"
                               : "main = lambda *arguments: torch._C._jit_interpret_graph("
                                 "torch._C.parse_ir(PROGRAM), arguments)\n");
  if (!is_public(&script, steps))
    text_printf(&program, "%s%s",
                as_source ? "unit = torch.jit.CompilationUnit(PROGRAM)\ngraph = unit.main.graph\n"
                          : "graph = torch._C.parse_ir(PROGRAM)\n",
                steps);
  return torch_assertion_script(whole->out, script.target, c, failure, text_string(&program),
                                is_public(&script, steps) ? PUBLIC_FUNCTION
                                                          : function_of_graph(&script),
                                script.items & ITEM(EXECUTOR) ? 1 + EXECUTOR_REPEATS : 1);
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
  if (!file_read(script->arena, path ? path : COMPOSED_PASSES, &script->composed, diag))
    return false;
  if (failure && print_short_script(script, c, failure))
    return true;
  if (!torch_script_start(script->out, checker, c, failure,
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
