#include "harness/targets/mlir/files/test_file.h"

#include "harness/targets/mlir/read/read.h"

#include <ctype.h>
#include <stdlib.h>

#define PARSING (OPT_GENERIC | OPT_LOCATIONS | OPT_UNREGISTERED)

Parts mlir_split_file(Arena *arena, const Source *source) {
  Parts parts = {0};
  Part part = {source->name, {source->chars, 0}, .first_line = 1};
  uint32_t line = 1;
  for (const char *at = source->chars, *next;; at = next, line++) {
    next = strchrnul(at, '\n');
    next += *next == '\n';
    if (*at && !mlir_starts_with(at + strspn(at, " \t"), "// -----"))
      continue;
    part.text.length = (size_t)(at - part.text.chars);
    part.text.chars = arena_string(arena, part.text.chars, part.text.length);
    VEC_PUSH(arena, &parts, part);
    if (!*at)
      return parts;
    part = (Part){source->name, {next, 0}, (size_t)(at - source->chars), .first_line = line + 1};
  }
}

// Empty lines keep the places in messages and locations those of the file.
static Word at_its_lines(Arena *arena, const Part *part) {
  size_t blank = part->first_line - 1;
  char *text = memset(arena_alloc(arena, blank + part->text.length + 1), '\n', blank);
  memcpy(text + blank, part->text.chars, part->text.length);
  text[blank + part->text.length] = 0;
  return (Word){text, blank + part->text.length};
}

static bool take_generic(Arena *arena, Part *part, const char *generic, Diag *diag) {
  if (!mlir_parse(arena, generic, &part->syntax, diag))
    return diag_fail(diag, "%s:%u: %s", part->path, part->first_line, diag->message);
  part->generic = generic;
  part->functions = mlir_functions(arena, part->syntax.root);
  return true;
}

void mlir_parse_parts(const Mlir *mlir, Arena *arena, const Parts *parts) {
  const char **texts = ARENA_ARRAY(arena, const char *, parts->count);
  for (uint32_t i = 0; i < parts->count; i++)
    texts[i] = at_its_lines(arena, &parts->at[i]).chars;
  uint32_t reached =
      parts->count > 1 ? mlir_run_on_each(mlir, arena, "", PARSING, texts, parts->count, 0) : 0;
  // A release that names a chunk in this way counts its lines from the chunk's start.
  for (uint32_t i = 0; i < reached; i++)
    if (texts[i] && strstr(texts[i], "loc(\"within split at"))
      take_generic(arena, &parts->at[i], texts[i], &(Diag){0});
}

bool mlir_parse_part_after(const Mlir *mlir, Arena *arena, const char *pipeline, Part *part,
                           Diag *diag) {
  static const char place[] = "<stdin>";
  ProcessResult result = mlir_run_opt(mlir, arena, pipeline, PARSING, at_its_lines(arena, part), 0);
  if (!process_succeeded(result.status)) {
    Word error = mlir_first_error(mlir_word_of(result.errors));
    const char *line = error.length ? error.chars : "";
    while (error.length && line > result.errors.chars && line[-1] != '\n')
      line--;
    if (mlir_starts_with(line, place))
      return diag_fail(diag, "%s%.*s", part->path, (int)strcspn(line + strlen(place), "\n"),
                       line + strlen(place));
    return diag_fail(diag, "%s:%u: %s ends with %s%s%.*s", part->path, part->first_line, mlir->opt,
                     process_describe(arena, result.status), error.length ? ": " : "",
                     WORD_ARGS(error));
  }
  return take_generic(arena, part, result.output.chars, diag);
}

bool mlir_parse_part(const Mlir *mlir, Arena *arena, Part *part, Diag *diag) {
  return mlir_parse_part_after(mlir, arena, "", part, diag);
}

static void add_functions(Arena *arena, const MlirOp *module, Map *seen, Functions *functions) {
  for (const MlirOp *op = mlir_first_op_in(module); op; op = op->next) {
    if (word_is(op->name, "builtin.module")) {
      add_functions(arena, op, seen, functions);
    } else if (mlir_is_function_with_body(op)) {
      Word name = mlir_symbol_attribute(op, "sym_name");
      uint32_t ordinal = (uint32_t)(*map_slot(arena, seen, mlir_name_key(name)))++;
      VEC_PUSH(arena, functions,
               (Function){op, module, arena_string(arena, name.chars, name.length), ordinal});
    }
  }
}

Functions mlir_functions(Arena *arena, const MlirOp *root) {
  Functions functions = {0};
  add_functions(arena, root, &(Map){0}, &functions);
  return functions;
}

const Function *mlir_find_function(const Functions *functions, const char *name, uint32_t ordinal) {
  for (uint32_t i = 0; i < functions->count; i++)
    if (functions->at[i].ordinal == ordinal && strcmp(functions->at[i].name, name) == 0)
      return &functions->at[i];
  return NULL;
}

bool mlir_is_public(const MlirOp *function) {
  Word visibility = mlir_symbol_attribute(function, "sym_visibility");
  return !visibility.length || word_is(visibility, "public");
}

// Adds the text from `at` through the function's visibility, if it has one, and returns the rest.
static const char *add_as_public(Text *text, const char *at, const MlirOp *function) {
  if (mlir_is_public(function))
    return at;
  Word visibility = mlir_symbol_attribute(function, "sym_visibility");
  text_add_chars(text, at, (size_t)(visibility.chars - at));
  text_add(text, "public");
  return visibility.chars + visibility.length;
}

const char *mlir_made_public(Arena *arena, const Part *part) {
  Text text = {.arena = arena};
  const char *at = part->generic;
  for (uint32_t i = 0; i < part->functions.count; i++)
    at = add_as_public(&text, at, part->functions.at[i].op);
  text_add(&text, at);
  return text_string(&text);
}

// Lowered code calls these, so a function of such a name would run where no check has seen it.
static bool is_library_name(Word name) {
  static const char *const reserved[] = {
      "malloc", "free", "aligned_alloc", "memcpy", "memmove", "memset", "memrefCopy", "abort",
      "puts",   "fmod", "fmodf",         "pow",    "powf",    "sqrt",   "sqrtf"};
  return mlir_is_one_of(name, reserved, COUNT_OF(reserved)) || mlir_starts_with(name.chars, "__");
}

// The name after an @.
static Word symbol_at(const char *at) {
  if (*at == '"')
    return (Word){at + 1, strcspn(at + 1, "\"")};
  Word name = {at, 0};
  while (isalnum((unsigned char)at[name.length]) ||
         (at[name.length] && strchr("_$.-", at[name.length])))
    name.length++;
  return name;
}

typedef VEC(const MlirOp *) Ops;

static int by_index(const void *first, const void *second) {
  uint32_t a = (*(const MlirOp *const *)first)->index, b = (*(const MlirOp *const *)second)->index;
  return (a > b) - (a < b);
}

// In the order of their module.
static Ops ops_reached_from(Arena *arena, const Function *entries, uint32_t count) {
  Ops reached = {0};
  Map seen = {0};
  WordVec wanted = {0};
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(arena, &wanted, mlir_word(entries[i].name));
  while (wanted.count) {
    Word name = VEC_POP(&wanted);
    const MlirOp *op = mlir_lookup(entries->module, name);
    if (!op || (*map_slot(arena, &seen, op->index))++)
      continue;
    VEC_PUSH(arena, &reached, op);
    const char *at = op->text.chars, *end = at + op->text.length;
    while (!mlir_printed_elem(name) && (at = memchr(at, '@', (size_t)(end - at))))
      VEC_PUSH(arena, &wanted, symbol_at(++at));
  }
  if (reached.count)
    qsort(reached.at, reached.count, sizeof(const MlirOp *), by_index);
  return reached;
}

Excerpt mlir_excerpt(Arena *arena, const Function *entries, uint32_t count) {
  Ops reached = ops_reached_from(arena, entries, count);
  Excerpt excerpt = {0};
  Text text = {.arena = arena};
  for (uint32_t i = 0; i < reached.count; i++) {
    const MlirOp *op = reached.at[i];
    Word name = mlir_symbol_attribute(op, "sym_name");
    Elem printed = mlir_printed_elem(name);
    if (printed) {
      excerpt.printed |= ELEM_SET(printed);
      continue;
    }
    // No pass may take the entry for unused, or know all of its callers.
    const char *at = op->text.chars, *end = at + op->text.length;
    if (op == entries->op)
      at = add_as_public(&text, at, op);
    text_printf(&text, "%.*s\n", (int)(end - at), at);
    excerpt.function_count += mlir_is_function_with_body(op);
    excerpt.takes_library_name |= mlir_is_function_with_body(op) && is_library_name(name);
  }
  excerpt.text = text_string(&text);
  return excerpt;
}

static void add_scripts(Text *text, const MlirOp *module) {
  for (const MlirOp *op = mlir_first_op_in(module); op; op = op->next)
    if (word_is(op->name, "builtin.module"))
      add_scripts(text, op);
    else if (mlir_starts_with(op->name.chars, "transform."))
      text_printf(text, "%.*s\n", (int)op->text.length, op->text.chars);
}

const char *mlir_scripts(Arena *arena, const Part *part) {
  Text text = {.arena = arena};
  add_scripts(&text, part->syntax.root);
  return text.length
             ? arena_printf(arena, "module attributes {transform.with_named_sequence} {\n%s}\n",
                            text_string(&text))
             : "";
}

// A script can run any pass, so a file could get round the check of its RUN lines.
bool mlir_has_harmless_scripts(const Target *target, const Part *part, Diag *diag) {
  static const char op[] = "\"transform.apply_registered_pass\"(", label[] = "pass_name = \"";
  for (const char *at = part->generic; !target->options.trusts_files && (at = strstr(at, op));) {
    at += strlen(op);
    Word line = {at, strcspn(at, "\n")};
    const char *name = memmem(line.chars, line.length, label, strlen(label));
    Word pass =
        name ? (Word){name + strlen(label), strcspn(name + strlen(label), "\"")} : mlir_word("");
    if (!mlir_pass_is_harmless(pass) || at[strcspn(at, ",)")] == ',' ||
        mlir_word_contains(line, "pipeline="))
      return diag_fail(diag,
                       "%s:%u: its transform script runs '%.*s', which is not known to be "
                       "harmless, so it needs --trust",
                       part->path, part->first_line, WORD_ARGS(pass));
  }
  return true;
}
