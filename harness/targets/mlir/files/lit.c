#include "harness/targets/mlir/files/lit.h"

#include "src/support/text.h"

#include <ctype.h>

// Substitutions that name each other could else grow without bound.
enum { LONGEST_COMMAND = 1 << 16 };

static bool ends_word(char c) {
  return !c || isspace((unsigned char)c) || strchr("|&;<>", c);
}

static const char *take_word(Arena *arena, const char **line) {
  Text word = {.arena = arena};
  const char *at = *line + strspn(*line, " \t");
  for (char quote = 0; *at && (quote || !ends_word(*at)); at++) {
    if (quote ? *at == quote : *at == '"' || *at == '\'') {
      quote = (char)(quote ? 0 : *at);
      continue;
    }
    if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
      at++;
    text_add_char(&word, *at);
  }
  *line = at;
  return text_string(&word);
}

// Reads `< FILE`, `> FILE`, `2>&1` and their like, if one stands here.
static bool take_redirection(Arena *arena, const char **line, ShellCommand *command) {
  const char *at = *line;
  bool is_errors = *at == '2';
  at += isdigit((unsigned char)*at) || *at == '&';
  char direction = *at;
  if (direction != '<' && direction != '>')
    return false;
  *line = at + strspn(at, "<>&");
  const char *file = take_word(arena, line);
  if (!is_errors)
    *(direction == '<' ? &command->input : &command->output) = file;
  return true;
}

void shell_split(Arena *arena, const char *line, ShellCommands *commands) {
  ShellCommand command = {0};
  for (;;) {
    while (isspace((unsigned char)*line))
      line++;
    if (take_redirection(arena, &line, &command))
      continue;
    if (!ends_word(*line)) {
      VEC_PUSH(arena, &command.words, take_word(arena, &line));
      continue;
    }
    if (command.words.count)
      VEC_PUSH(arena, commands, command);
    if (!*line)
      return;
    command = (ShellCommand){.is_piped = line[0] == '|' && line[1] != '|'};
    line += strspn(line, "|&;");
  }
}

typedef struct Definition {
  const char *name, *value;
} Definition;

typedef struct Script {
  Arena *arena;
  VEC(Definition) definitions;
  ShellCommands commands;
} Script;

static const char *replace(Arena *arena, const char *text, const Definition *definition) {
  Text result = {.arena = arena};
  for (const char *at; result.length < LONGEST_COMMAND && (at = strstr(text, definition->name));) {
    text_add_chars(&result, text, (size_t)(at - text));
    text_add(&result, definition->value);
    text = at + strlen(definition->name);
  }
  if (!result.chars)
    return text;
  text_add(&result, result.length < LONGEST_COMMAND ? text : "");
  return text_string(&result);
}

// A branch opens with `%{` and a space, which no name of a substitution does.
static const char *without_conditions(Arena *arena, const char *line) {
  Text text = {.arena = arena};
  for (const char *at = line; *at;) {
    const char *branch = strncmp(at, "%if ", 4) == 0 ? strstr(at, "%{") : NULL;
    const char *other = strncmp(at, "%else", 5) == 0 ? strstr(at, "%}") : NULL;
    if (branch || other)
      at = (branch ? branch : other) + 2;
    else if (strncmp(at, "%}", 2) == 0)
      at += 2;
    else
      text_add_char(&text, *at++);
  }
  return text_string(&text);
}

// The newest definition is put in first, so that it may use the older ones.
static void add_run_line(Script *script, const char *line) {
  for (uint32_t i = script->definitions.count; i--;)
    line = replace(script->arena, line, &script->definitions.at[i]);
  shell_split(script->arena, without_conditions(script->arena, line), &script->commands);
}

static void add_definition(Script *script, const char *line) {
  const char *value = strchr(line, '=');
  line += strspn(line, " \t");
  if (!value || strncmp(line, "%{", 2) != 0)
    return;
  Definition definition = {arena_string(script->arena, line, strcspn(line, " \t=")),
                           value + 1 + strspn(value + 1, " \t")};
  for (uint32_t i = 0; i < script->definitions.count; i++) {
    if (strcmp(script->definitions.at[i].name, definition.name) == 0) {
      script->definitions.at[i] = definition;
      return;
    }
  }
  VEC_PUSH(script->arena, &script->definitions, definition);
}

typedef enum Keyword { KEYWORD_RUN, KEYWORD_DEFINE, KEYWORD_END, KEYWORD_NONE } Keyword;

// A keyword may stand anywhere in its line. REDEFINE: ends with DEFINE:.
static Keyword find_keyword(const char **line, const char *end) {
  static const char *const keywords[] = {"RUN:", "DEFINE:", "END."};
  Keyword first = KEYWORD_NONE;
  const char *start = *line;
  for (Keyword keyword = 0; keyword < KEYWORD_NONE; keyword++) {
    const char *at =
        memmem(start, (size_t)(end - start), keywords[keyword], strlen(keywords[keyword]));
    if (at && (first == KEYWORD_NONE || at < *line)) {
      first = keyword;
      *line = at + strlen(keywords[keyword]);
    }
  }
  return first;
}

ShellCommands lit_commands(Arena *arena, const Source *file) {
  Script script = {.arena = arena};
  const char *text = file->chars, *slash = strrchr(file->name, '/');
  const char *folder = slash ? arena_string(arena, file->name, (size_t)(slash - file->name)) : ".";
  VEC_PUSH(arena, &script.definitions, (Definition){"%S/", arena_printf(arena, "%s/", folder)});
  VEC_PUSH(arena, &script.definitions, (Definition){"%p/", script.definitions.at[0].value});
  Text pending = {.arena = arena};
  for (const char *next; *text; text = next + (*next == '\n')) {
    const char *end = next = strchrnul(text, '\n');
    Keyword keyword = find_keyword(&text, end);
    while (text < end && isspace((unsigned char)*text))
      text++;
    while (end > text && isspace((unsigned char)end[-1]))
      end--;
    if (keyword == KEYWORD_END && end == text)
      break;
    if (keyword >= KEYWORD_END)
      continue;
    bool goes_on = end > text && end[-1] == '\\';
    text_add_chars(&pending, text, (size_t)(end - text) - goes_on);
    text_add(&pending, goes_on ? " " : "");
    if (goes_on)
      continue;
    (keyword == KEYWORD_RUN ? add_run_line : add_definition)(&script, text_string(&pending));
    pending = (Text){.arena = arena};
  }
  if (pending.length)
    add_run_line(&script, text_string(&pending));
  return script.commands;
}
