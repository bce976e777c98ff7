// Passes as mlir-opt's command line gives them: --cse -canonicalize="top-down=false".
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/syntax/syntax.h"

// The tool's help lists passes further from the margin than its other options.
static bool is_tool_option(const Mlir *mlir, Arena *arena, Word name) {
  static const char *const options[] = {"o",
                                        "allow-unregistered-dialect",
                                        "no-implicit-module",
                                        "split-input-file",
                                        "verify-diagnostics",
                                        "verify-each",
                                        "verify-roundtrip"};
  if (!name.length || mlir_starts_with(name.chars, "mlir-") ||
      mlir_starts_with(name.chars, "debug") || mlir_is_one_of(name, options, COUNT_OF(options)))
    return true;
  const char *listed = arena_printf(arena, "\n  --%.*s", WORD_ARGS(name));
  for (const char *at = mlir->help; at && (at = strstr(at, listed)); at++)
    if (strchr(" =[", at[strlen(listed)]))
      return true;
  return false;
}

typedef struct Invocation {
  const char *passes;
  const char *input, *output; // NULL for the standard streams
} Invocation;

static Invocation read_arguments(const Mlir *mlir, Arena *arena, const Strings *words,
                                 uint32_t first) {
  Invocation call = {0};
  Text flags = {.arena = arena};
  for (uint32_t i = first; i < words->count; i++) {
    const char *word = words->at[i], *flag = word + strspn(word, "-");
    Word name = {flag, strcspn(flag, "=")};
    const char *value = flag[name.length] ? flag + name.length + 1 : NULL;
    bool is_pipeline = word_is(name, "pass-pipeline") || word_is(name, "p");
    if (flag == word) {
      call.input = call.input && strchr(call.input, '%') ? call.input : word;
    } else if (is_pipeline || word_is(name, "o")) {
      value = value ? value : ++i < words->count ? words->at[i] : "";
      *(is_pipeline ? &call.passes : &call.output) = value;
    } else if (!is_tool_option(mlir, arena, name)) {
      text_printf(&flags, "%s%.*s", flags.length ? "," : "", WORD_ARGS(name));
      if (value)
        text_printf(&flags, "{%s}", value);
    }
  }
  call.passes = call.passes ? call.passes : text_string(&flags);
  return call;
}

const char *mlir_pipeline_of_flags(const Mlir *mlir, Arena *arena, const char *flags) {
  ShellCommands commands = {0};
  shell_split(arena, flags, &commands);
  if (!commands.count)
    return "";
  // A pass whose dashes were forgotten must not be taken for a file.
  Strings *words = &commands.at[0].words;
  for (uint32_t i = 1; i < words->count; i++)
    if (words->at[i][0] != '-' && !strpbrk(words->at[i], "(,") &&
        !strstr(words->at[i - 1], "pass-pipeline") && strcmp(words->at[i - 1], "-o") != 0)
      words->at[i] = arena_printf(arena, "-%s", words->at[i]);
  return read_arguments(mlir, arena, words, 0).passes;
}

// The index of the word after the name of a tool such as mlir-opt, my-opt-19 or %opt. It is 0 if
// the command runs none, or expects it to fail.
static uint32_t find_tool(const Mlir *mlir, const Strings *words) {
  for (uint32_t i = 0; i < words->count; i++) {
    const char *word = words->at[i] + strspn(words->at[i], "( ");
    if (!*word || strcmp(word, "env") == 0 || strchr(word, '='))
      continue;
    const char *name = basename(word), *end = name + strlen(name);
    while (end > name && strchr("0123456789-}", end[-1]))
      end--;
    bool is_opt = end - name > 3 && strncmp(end - 3, "opt", 3) == 0 && strchr("-_%{", end[-4]);
    return is_opt || (mlir->opt && strcmp(name, basename(mlir->opt)) == 0) ? i + 1 : 0;
  }
  return 0;
}

// A file or a pipe that holds the test after some passes.
typedef struct Product {
  const char *file, *passes;
} Product;

typedef VEC(Product) Products;

static const char *passes_in(const Products *products, const char *file) {
  for (uint32_t i = products->count; i--;)
    if (strcmp(products->at[i].file, file) == 0)
      return products->at[i].passes;
  return NULL;
}

static void add_once(Arena *arena, Strings *pipelines, const char *passes) {
  for (uint32_t i = 0; i < pipelines->count; i++)
    if (strcmp(pipelines->at[i], passes) == 0)
      return;
  if (*passes)
    VEC_PUSH(arena, pipelines, passes);
}

// The last launch in one of our own reproducers only lowers for the JIT, and may hide the bug.
static bool feeds_our_driver(const ShellCommands *commands, uint32_t index) {
  const ShellCommand *next = index + 1 < commands->count ? &commands->at[index + 1] : NULL;
  return commands->at[index].is_piped && next && next->is_piped && next->words.count > 2 &&
         !strcmp(next->words.at[1], "-e") && !strcmp(next->words.at[2], "run_inputs");
}

// Follows the test through pipes and temporary files. Filters between two tools are passed over.
Strings mlir_pipelines_of_run_lines(const Mlir *mlir, Arena *arena, const Source *file) {
  ShellCommands commands = lit_commands(arena, file);
  Products files = {0};
  VEC_PUSH(arena, &files, (Product){"%s", ""});
  Strings pipelines = {0};
  const char *piped = NULL;
  for (uint32_t i = 0; i < commands.count; i++) {
    const ShellCommand *command = &commands.at[i];
    uint32_t first = find_tool(mlir, &command->words);
    Invocation call = {.passes = ""};
    if (first)
      call = read_arguments(mlir, arena, &command->words, first);
    else if (!command->is_piped && strcmp(command->words.at[0], "not") != 0)
      call.input = VEC_LAST(&command->words);
    const char *input = command->input ? command->input : call.input;
    const char *output = command->output ? command->output : call.output;
    const char *before = command->is_piped ? piped : NULL;
    if (input && (!before || passes_in(&files, input)))
      before = passes_in(&files, input);
    const char *own =
        feeds_our_driver(&commands, i) ? "" : mlir_normalize_pipeline(mlir, arena, call.passes);
    piped = before ? arena_printf(arena, "%s%s%s", before, *before && *own ? "," : "", own) : NULL;
    if (output && strcmp(output, "%s") != 0)
      VEC_PUSH(arena, &files, (Product){output, piped});
    if (piped && (i + 1 == commands.count || !commands.at[i + 1].is_piped))
      add_once(arena, &pipelines, piped);
  }
  return pipelines;
}
