// A user's .mlir file as a case. The tool parses it, so any syntax that the tool takes will do.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/adapter.h"
#include "harness/targets/mlir/export.h"
#include "harness/targets/mlir/read.h"
#include "src/ir/print.h"
#include "src/support/file.h"

#include <ctype.h>

typedef struct Importer {
  Mlir *mlir;
  Arena *arena, scratch;
  const char *path;
  Diag *diag;
  MlirSyntax syntax;
  Text kept; // the ops of the module, without a driver
  VEC(const MlirOp *) entries;
  ElemSet printed;
} Importer;

static uint64_t program_hash(Arena *scratch, const Module *m) {
  ArenaMark mark = arena_mark(scratch);
  Text text = {.arena = scratch};
  module_print(&text, m);
  uint64_t hash = hash_bytes(text.chars, text.length);
  arena_release(scratch, mark);
  return hash;
}

const Import *mlir_find_import(const Mlir *mlir, Arena *scratch, const Module *m) {
  uint64_t hash = mlir->imports.count ? program_hash(scratch, m) : 0;
  for (uint32_t i = mlir->imports.count; i--;)
    if (mlir->imports.at[i].program_hash == hash)
      return &mlir->imports.at[i];
  return NULL;
}

static const char *reprint(Importer *im, Word text, OptFlags flags) {
  ProcessResult result = mlir_run_opt(im->mlir, im->arena, "", flags, text, 0);
  if (process_succeeded(result.status))
    return result.output.chars;
  const char *errors = result.errors.chars;
  if (mlir_starts_with(errors, "<stdin>"))
    diag_fail(im->diag, "%s%.*s", im->path, (int)strcspn(errors + strlen("<stdin>"), "\n"),
              errors + strlen("<stdin>"));
  else
    diag_fail(im->diag, "%s: %s ends with %s", im->path, im->mlir->opt,
              process_describe(im->arena, result.status));
  return NULL;
}

// Sorts one op of the module. A file that export wrote has a driver, which is made anew.
static bool sort_op(Importer *im, const MlirOp *op) {
  static const char *const driver[] = {MLIR_DRIVER, "printI64", "printNewline", "printClose"};
  // Lowered code calls these, so a function of such a name would run where no check has seen it.
  static const char *const reserved[] = {
      "malloc", "free", "aligned_alloc", "memcpy", "memmove", "memset", "memrefCopy", "abort",
      "puts",   "fmod", "fmodf",         "pow",    "powf",    "sqrt",   "sqrtf"};
  Word name = mlir_symbol_attribute(op, "sym_name");
  Elem printed = mlir_printed_elem(name);
  im->printed |= printed ? 1 << printed : 0;
  if (printed || mlir_is_one_of(name, driver, COUNT_OF(driver)))
    return true;
  bool has_body = word_is(op->name, "func.func") && op->regions.at[0]->blocks.count;
  if (has_body &&
      (mlir_is_one_of(name, reserved, COUNT_OF(reserved)) || mlir_starts_with(name.chars, "__")))
    return diag_fail(im->diag, "%s:%u: the name @%.*s belongs to the C library", im->path, op->line,
                     WORD_ARGS(name));
  text_printf(&im->kept, "%.*s\n", (int)op->text.length, op->text.chars);
  if (has_body && (word_is(name, "main") || !mlir_attribute(op, "sym_visibility").chars))
    VEC_PUSH(im->arena, &im->entries, op);
  return true;
}

// The entries are @main if there is one, and else all the public functions.
static bool sort_ops(Importer *im) {
  const MlirOp *first = mlir_first_op_in(im->syntax.root);
  while (first && !first->next && word_is(first->name, "builtin.module"))
    first = mlir_first_op_in(first);
  for (const MlirOp *op = first; op; op = op->next)
    if (!sort_op(im, op))
      return false;
  for (uint32_t i = 0; i < im->entries.count; i++) {
    if (word_is(mlir_symbol_attribute(im->entries.at[i], "sym_name"), "main")) {
      im->entries.at[0] = im->entries.at[i];
      im->entries.count = 1;
    }
  }
  return im->entries.count || diag_fail(im->diag, "%s has no public function to run", im->path);
}

static bool is_plain_name(Word name) {
  for (size_t i = 0; i < name.length; i++)
    if (!isalpha((unsigned char)name.chars[i]) && name.chars[i] != '_' &&
        !(i && isdigit((unsigned char)name.chars[i])))
      return false;
  return name.length > 0;
}

// It joins the module only if it has to.
static void add_adapter(Importer *im, Import *import) {
  MlirAdapter a = mlir_adapt(&im->syntax, im->entries.at, im->entries.count);
  Word name = mlir_symbol_attribute(im->entries.at[0], "sym_name");
  if (a.changes_meaning || !is_plain_name(name)) {
    text_add(&im->kept, a.text);
    import->entry = MLIR_ADAPTER;
  } else {
    import->entry = arena_string(im->arena, name.chars, name.length);
    import->adapter = a.changes_types ? a.text : NULL;
  }
}

static Module *read_generic(Importer *im, Arena *arena, const char *generic, const char *entry,
                            Module *source) {
  MlirSyntax syntax;
  if (!mlir_parse(im->arena, generic, &syntax, im->diag))
    return NULL;
  return mlir_read(arena, &im->scratch, &syntax, &(MlirReadOptions){entry, source, false, im->path},
                   im->diag);
}

static const char *kept_module(Importer *im) {
  Text text = {.arena = im->arena};
  text_printf(&text, "module {\n%s", text_string(&im->kept));
  mlir_export_print_declarations(&text, im->printed);
  text_add(&text, "}\n");
  return text_string(&text);
}

// Reading the user's own ops first gives the error at their line, before any adapter can be bad.
static bool is_readable(Importer *im) {
  const char *generic =
      arena_printf(im->arena, "\"builtin.module\"() ({\n%s}) : () -> ()\n", text_string(&im->kept));
  Word name = mlir_symbol_attribute(im->entries.at[0], "sym_name");
  return read_generic(im, im->arena, generic, arena_string(im->arena, name.chars, name.length),
                      NULL);
}

// The lines between "module {" and "}", without the declarations of the print functions.
static const char *functions_of(Arena *arena, const char *module) {
  Text text = {.arena = arena};
  for (const char *at = strchrnul(module, '\n'); *at && at[1] != '}';) {
    const char *line = at + 1;
    at = strchrnul(line, '\n');
    const char *name = line + strlen("  func.func private @");
    if (!mlir_starts_with(line, "  func.func private @") ||
        !mlir_printed_elem((Word){name, strcspn(name, "(")}))
      text_printf(&text, "%.*s\n", (int)(at - line), line);
  }
  return text_string(&text);
}

// A file's first RUN line may give the pipeline, and its `// input:` lines the inputs.
static bool read_comments(Importer *im, Arena *arena, const Source *source, Case *c) {
  static const char label[] = "\n// input:";
  Strings pipelines = mlir_pipelines_of_run_lines(im->mlir, arena, source->chars);
  c->passes = pipelines.count ? pipelines.at[0] : NULL;
  Signature signature = main_signature(c->module);
  for (const char *at = source->chars; signature.param_count && (at = strstr(at, label));) {
    at += strlen(label);
    size_t length = strcspn(at, "\r\n");
    Source line = {arena_printf(im->arena, "an input of %s", im->path),
                   arena_string(im->arena, at, length), length};
    if (!inputs_parse(&c->module->types, &signature, &line, &c->inputs, im->diag))
      return false;
  }
  return true;
}

static bool import_file(Importer *im, Target *target, Arena *arena, Case *c) {
  Source source;
  if (!file_read(im->arena, im->path, &source, im->diag))
    return false;
  const char *generic = reprint(im, mlir_word_of(source), OPT_GENERIC | OPT_LOCATIONS);
  if (!generic && strstr(source.chars, "\n// -----"))
    return diag_fail(im->diag, "%s (if `// -----` separates several tests, give one to a file)",
                     im->diag->message);
  if (!generic || !mlir_parse(im->arena, generic, &im->syntax, im->diag) || !sort_ops(im) ||
      !is_readable(im))
    return false;
  Import import = {.printed = im->printed};
  add_adapter(im, &import);
  Word module = mlir_word(kept_module(im));
  const char *custom = reprint(im, module, 0);
  generic = reprint(im, module, OPT_GENERIC | OPT_LOCATIONS);
  if (!custom || !generic)
    return false;
  *c = (Case){.module = read_generic(im, arena, generic, import.entry, NULL),
              .target = target->class->name};
  if (!c->module || !read_generic(im, im->arena, generic, import.entry, c->module) ||
      !read_comments(im, arena, &source, c))
    return false;
  Arena *lasting = &target->arena;
  import.program_hash = program_hash(&im->scratch, c->module);
  import.functions = functions_of(lasting, custom);
  import.generic = arena_printf(lasting, "%s", generic);
  import.entry = arena_printf(lasting, "%s", import.entry);
  import.adapter = import.adapter ? arena_printf(lasting, "%s", import.adapter) : NULL;
  VEC_PUSH(lasting, &im->mlir->imports, import);
  return true;
}

bool mlir_import_case(Target *target, Arena *arena, const char *path, Case *c, Diag *diag) {
  Mlir *mlir = target->state;
  if (!mlir->opt && !mlir_find_tools(target, &target->options, diag))
    return false;
  arena_reset(&mlir->work);
  Importer im = {mlir, &mlir->work, .path = path, .diag = diag, .kept.arena = &mlir->work};
  bool imported = import_file(&im, target, arena, c);
  arena_destroy(&im.scratch);
  return imported;
}
