// What mlir-opt's standard error says of an error or a crash.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/syntax/syntax.h"

#include <ctype.h>

enum { MOST_FRAMES_SHOWN = 16, MOST_LINE_SHOWN = 200 };

static Word line_at(const char *at, Word text) {
  const char *end = memchr(at, '\n', (size_t)(text.chars + text.length - at));
  return (Word){at, (size_t)((end ? end : text.chars + text.length) - at)};
}

// The rest of the first line that has the phrase.
static Word after_phrase(Word text, const char *phrase) {
  const char *at = memmem(text.chars, text.length, phrase, strlen(phrase));
  return at ? line_at(at + strlen(phrase), text) : (Word){"", 0};
}

Word mlir_first_error(Word errors) {
  return after_phrase(errors, "error: ");
}

static bool is_op_name(Word word) {
  bool has_dot = false;
  for (size_t i = 0; i < word.length; i++) {
    has_dot |= word.chars[i] == '.';
    if (!islower((unsigned char)word.chars[i]) && word.chars[i] != '.' && word.chars[i] != '_')
      return false;
  }
  return has_dot;
}

// The op that a message starts with is left out too where the rule is one for all ops.
const char *mlir_error_signature(Arena *arena, Word message) {
  Text text = {.arena = arena};
  const char *at = message.chars, *end = at + message.length;
  bool is_general = mlir_word_contains(message, "null operand") ||
                    mlir_word_contains(message, "defined outside the region");
  while (at < end && *at != '(' && *at != '[' && *at != '<') {
    const char *quote = *at == '\'' ? memchr(at + 1, '\'', (size_t)(end - at - 1)) : NULL;
    if (quote) {
      Word quoted = {at + 1, (size_t)(quote - at - 1)};
      text_add_chars(&text, quoted.chars, is_op_name(quoted) && !is_general ? quoted.length : 0);
      at = quote + 1;
    } else if (*at == '@' || *at == '%' || *at == '#' || isdigit((unsigned char)*at)) {
      while (at < end && *at != ' ')
        at++;
    } else if (*at++ != ' ' || (text.length && text.chars[text.length - 1] != ' ')) {
      text_add_char(&text, at[-1]);
    }
  }
  while (text.length && text.chars[text.length - 1] == ' ')
    text.length--;
  return text_string(&text);
}

bool mlir_has_crashed(ProcessStatus status, Word errors) {
  return status.end != PROCESS_EXITED || status.code > 1 ||
         mlir_word_contains(errors, "LLVM ERROR") || mlir_word_contains(errors, "Sanitizer: ");
}

// "8  mlir-opt 0x55d306acf4f mlir::Pass::run(int) + 639" gives "mlir::Pass::run".
static Word function_of_frame(Word line) {
  const char *at = memmem(line.chars, line.length, " 0x", 3), *end = line.chars + line.length;
  if (!at)
    return (Word){"", 0};
  at = memmem(at, (size_t)(end - at), " mlir::", strlen(" mlir::"));
  if (!at)
    return (Word){"", 0};
  Word name = {at + 1, 0};
  while (name.chars + name.length < end && !strchr("(< ", name.chars[name.length]))
    name.length++;
  return name;
}

// Frames of the core IR classes show where a bad pointer was used, and not whose it was.
static bool is_telling(Word function) {
  static const char *const common[] = {
      "mlir::Operation::", "mlir::Value::",    "mlir::Block",     "mlir::Region::",
      "mlir::detail::",    "mlir::OpTrait::",  "mlir::Op::",      "mlir::OperandRange",
      "mlir::Type",        "mlir::ValueRange", "mlir::OpOperand", "mlir::ResultRange"};
  for (size_t i = 0; i < COUNT_OF(common); i++)
    if (mlir_starts_with(function.chars, common[i]))
      return false;
  return function.length && !word_is(function, "mlir::Op") &&
         !mlir_word_contains(function, "::getEffects");
}

void mlir_describe_crash(Arena *arena, ProcessStatus status, Word errors, Failure *failure) {
  Word assertion = after_phrase(errors, "Assertion ");
  Text stack = {.arena = arena};
  Word place = {"", 0};
  bool in_pass = true, in_verifier = false;
  uint32_t shown = 0;
  for (const char *at = errors.chars; at < errors.chars + errors.length && in_pass;) {
    Word line = line_at(at, errors), function = function_of_frame(line);
    at += line.length + 1;
    in_pass = !mlir_word_contains(function, "OpToOpPassAdaptor");
    in_verifier |= word_is(function, "mlir::verify");
    if (!place.length && is_telling(function))
      place = function;
    bool is_noise = mlir_word_contains(line, "PLEASE submit") ||
                    mlir_word_contains(line, "Stack dump") ||
                    mlir_word_contains(line, "Program arguments");
    if (!is_noise && line.length && shown++ < MOST_FRAMES_SHOWN)
      text_printf(&stack, "\n%.*s", (int)min_u64(line.length, MOST_LINE_SHOWN), line.chars);
  }
  // Broken IR may stop the verifier anywhere.
  place = in_verifier ? mlir_word("the verifier, on its output") : place;
  place = assertion.length ? assertion : place;
  const char *signature = place.length
                              ? arena_string(arena, place.chars, place.length)
                              : mlir_error_signature(arena, after_phrase(errors, "LLVM ERROR: "));
  if (!*signature && status.end == PROCESS_CUT_SHORT)
    signature = "output missing or cut short";
  failure_set(failure, FAILURE_CRASH, CULPRIT_PIPELINE, signature, "the tool ends with %s%s",
              process_describe(arena, status), text_string(&stack));
}
