// Passes as mlir-opt's command line gives them: --cse -canonicalize="top-down=false".
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/syntax.h"

#include <ctype.h>

// The next word as a shell would pass it on, or NULL at the end of the first command.
static const char *next_word(Arena *arena, const char **command) {
  const char *at = *command + strspn(*command, " \t\r\n");
  if (!*at || *at == '|')
    return NULL;
  Text word = {.arena = arena};
  for (char quote = 0; *at && (quote || (!isspace((unsigned char)*at) && *at != '|')); at++)
    if (quote ? *at == quote : *at == '"' || *at == '\'')
      quote = (char)(quote ? 0 : *at);
    else
      text_add_char(&word, *at);
  *command = at;
  return text_string(&word);
}

static bool is_tool_option(Word name) {
  static const char *const options[] = {"o",
                                        "allow-unregistered-dialect",
                                        "no-implicit-module",
                                        "split-input-file",
                                        "verify-diagnostics",
                                        "verify-each",
                                        "verify-roundtrip"};
  return !name.length || mlir_starts_with(name.chars, "mlir-") ||
         mlir_starts_with(name.chars, "debug") || mlir_is_one_of(name, options, COUNT_OF(options));
}

// A whole command also has words that are no flags: the tool and its file.
static const char *pipeline_of_words(Arena *arena, const char *command, bool is_whole) {
  Text pipeline = {.arena = arena};
  for (const char *word; (word = next_word(arena, &command));) {
    const char *flag = word + strspn(word, "-");
    Word name = {flag, strcspn(flag, "=")};
    const char *value = flag[name.length] ? flag + name.length + 1 : NULL;
    if ((is_whole && flag == word) || is_tool_option(name))
      continue;
    if (word_is(name, "pass-pipeline") || word_is(name, "p"))
      return value || (value = next_word(arena, &command)) ? value : "";
    text_printf(&pipeline, "%s%.*s", pipeline.length ? "," : "", WORD_ARGS(name));
    if (value)
      text_printf(&pipeline, "{%s}", value);
  }
  return text_string(&pipeline);
}

const char *mlir_pipeline_of_flags(Arena *arena, const char *flags) {
  return pipeline_of_words(arena, flags, false);
}

const char *mlir_pipeline_of_run_line(Arena *arena, const char *text) {
  static const char label[] = "// RUN:";
  Text command = {.arena = arena};
  for (bool goes_on = true; goes_on && (text = strstr(text, label));) {
    text += strlen(label);
    size_t length = strcspn(text, "\r\n");
    while (length && text[length - 1] == ' ')
      length--;
    goes_on = length && text[length - 1] == '\\';
    text_add_chars(&command, text, length - goes_on);
  }
  return command.length ? pipeline_of_words(arena, text_string(&command), true) : NULL;
}
