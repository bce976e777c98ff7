// The functions of a user's .mlir file as cases.
#include "harness/targets/mlir/export/export.h"
#include "harness/targets/mlir/files/smaller.h"
#include "harness/targets/mlir/files/source.h"
#include "harness/targets/mlir/files/test_file.h"
#include "harness/targets/mlir/jit/adapter.h"
#include "harness/targets/mlir/read/read.h"
#include "src/ir/print.h"
#include "src/support/file.h"

// A function with an array of more elements than this is slower to run than to compile again.
enum { SLOW_CELLS = 1 << 16 };

typedef struct Importer {
  Target *target;
  Mlir *mlir;
  const ImportRequest *request;
  ImportedFile *file;
  Arena *arena; // of the cases
  Arena *texts; // of the imports
  Arena *work, scratch;
  Parts others; // of the file `against`
  Map times_paired;
  uint32_t first_part;
} Importer;

// What the functions of one part share.
typedef struct Reading {
  Part *part;
  uint32_t number;
  const char *as_written, *made_public; // what the tool is to get
  const char *scripts;
  Part lowered;        // what the oracle is to run
  const char *generic; // its text
  bool has_inputs;
} Reading;

uint64_t mlir_program_hash(Arena *scratch, const Module *m) {
  ArenaMark mark = arena_mark(scratch);
  Text text = {.arena = scratch};
  module_print(&text, m);
  uint64_t hash = hash_bytes(text.chars, text.length);
  arena_release(scratch, mark);
  return hash;
}

// Two functions may read alike, so the case's own comes first. The text of a mutant or of a reduced
// case may be gone, so only its own case finds it.
const Import *mlir_find_import(const Mlir *mlir, Arena *scratch, const Case *c) {
  uint64_t hash = mlir->imports.count ? mlir_program_hash(scratch, c->module) : 0;
  if (c->origin && c->origin <= mlir->imports.count &&
      mlir->imports.at[c->origin - 1].program_hash == hash)
    return &mlir->imports.at[c->origin - 1];
  for (uint32_t i = mlir->imports.count; i--;)
    if (mlir->imports.at[i].program_hash == hash && !mlir->imports.at[i].is_whole)
      return &mlir->imports.at[i];
  return NULL;
}

static const char *lasting(const Importer *im, const char *text) {
  return text ? arena_string(im->texts, text, strlen(text)) : NULL;
}

static ImportedFunction *add_function(Importer *im, const char *name, uint32_t line,
                                      uint32_t part) {
  VEC_PUSH(im->arena, &im->file->functions,
           (ImportedFunction){arena_printf(im->arena, "%s", name), line, .part = part});
  return &VEC_LAST(&im->file->functions);
}

static void refuse(Importer *im, ImportedFunction *function, const char *reason,
                   const char *detail) {
  function->c.module = NULL;
  function->reason = arena_printf(im->arena, "%s", reason);
  function->detail = arena_printf(im->arena, "%s", detail);
}

// The functions of a text that does not parse are counted by the lines that start one.
static void refuse_unparsed(Importer *im, const Reading *r, const char *detail) {
  bool is_meant = strstr(r->part->text.chars, "expected-error");
  uint32_t first = im->file->functions.count, line = r->part->first_line;
  for (const char *at = r->part->text.chars; *at; line++) {
    at += strspn(at, " \t");
    Word op = {at, strcspn(at, " \n")};
    const char *end = strchrnul(at, '\n'), *name = memchr(at, '@', (size_t)(end - at));
    bool is_declaration = name && !memchr(name, '{', (size_t)(end - name)) &&
                          memchr(name, ')', (size_t)(end - name)) && end[-1] != ',' &&
                          mlir_word_contains((Word){at, (size_t)(name - at)}, "private");
    if (name && !is_declaration && op.length >= 4 &&
        mlir_starts_with(op.chars + op.length - 4, "func"))
      add_function(im, arena_string(im->work, name + 1, strcspn(name + 1, "( \n")), line,
                   r->number);
    at = end + (*end == '\n');
  }
  if (im->file->functions.count == first)
    add_function(im, "", r->part->first_line, r->number);
  for (uint32_t i = first; i < im->file->functions.count; i++) {
    refuse(im, &im->file->functions.at[i],
           is_meant ? "the test expects an error" : "the tool cannot parse it", detail);
    im->file->functions.at[i].is_broken = !is_meant;
  }
}

static const Function *main_of(const Functions *functions) {
  const Function *adapter = mlir_find_function(functions, MLIR_ADAPTER, 0);
  return adapter ? adapter : mlir_find_function(functions, "main", 0);
}

// An `// input:` line is for @main. Without one, it is for the function below it, or the last.
static bool owns_line(const Functions *functions, const Function *function, uint32_t line) {
  const Function *owner = main_of(functions);
  for (uint32_t i = 0; !owner; i++)
    if (functions->at[i].op->line > line || i + 1 == functions->count)
      owner = &functions->at[i];
  return owner->op == function->op;
}

// With no function, it takes all the lines.
bool mlir_read_inputs(Arena *work, const Part *part, const Function *function, Case *c,
                      Diag *diag) {
  Signature signature = main_signature(c->module);
  uint32_t line = part->first_line;
  for (const char *at = part->text.chars; signature.param_count && *at; line++) {
    const char *comment = at + strspn(at, " \t"), *end = strchrnul(at, '\n');
    at = end + (*end == '\n');
    if (!mlir_starts_with(comment, "//"))
      continue;
    comment += 2 + strspn(comment + 2, " \t");
    if (!mlir_starts_with(comment, "input:") ||
        (function && !owns_line(&part->functions, function, line)))
      continue;
    comment += strlen("input:");
    size_t length = (size_t)(end - comment);
    Source source = {arena_printf(work, "the input at %s:%u", part->path, line),
                     arena_string(work, comment, length), length};
    if (!inputs_parse(&c->module->types, &signature, &source, &c->inputs, diag))
      return false;
  }
  return true;
}

static Module *read_function(Importer *im, Part *part, const Function *function, Module *source,
                             const char *source_text, ImportedFunction *imported) {
  const char *reason = "it cannot be read";
  Diag diag;
  MlirReadOptions options = {.entry = function->name,
                             .source = source,
                             .file_name = part->path,
                             .module = function->module,
                             .reason = &reason,
                             .source_text = source_text,
                             .release = im->mlir->major};
  Module *m = mlir_read(im->arena, &im->scratch, &part->syntax, &options, &diag);
  if (!m)
    refuse(im, imported, reason, diag.message);
  return m;
}

static bool calls_out(const Module *m) {
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (!op_is_erased(m, id) && ir_op(m, id)->kind == OP_EXTERN)
      return true;
  return false;
}

const char *mlir_module_of(Arena *arena, const char *functions, ElemSet printed) {
  Text text = {.arena = arena};
  text_printf(&text, "module {\n%s", functions);
  mlir_export_print_declarations(&text, printed);
  text_add(&text, "}\n");
  return text_string(&text);
}

static void add_import(Importer *im, const Import *import, Case *c) {
  VEC_PUSH(&im->target->arena, &im->mlir->imports, *import);
  im->first_part = im->first_part ? im->first_part : import->part;
  VEC_LAST(&im->mlir->imports).first_part = im->first_part;
  c->origin = im->mlir->imports.count;
  c->target = im->target->class->name;
}

// `function` may be NULL.
static void remember_unread(Importer *im, Reading *r, const Function *function, Case *c) {
  const Part *part = r->part;
  r->as_written = r->as_written ? r->as_written : lasting(im, part->text.chars);
  r->generic = r->generic && !im->mlir->reference ? r->generic : lasting(im, part->generic);
  static const char empty[] = "func @main() {\n  return\n}\n";
  case_parse(im->arena, &im->scratch, &(Source){"empty", empty, strlen(empty)}, c, &(Diag){0});
  Import import = {.program_hash = mlir_program_hash(&im->scratch, c->module),
                   .part = ++im->mlir->part_count,
                   .module = r->as_written,
                   .generic = r->generic,
                   .entry = function ? lasting(im, function->name) : NULL,
                   .ordinal = function ? function->ordinal : 0,
                   .is_unread = true};
  Excerpt excerpt = function ? mlir_excerpt(im->work, function, 1) : (Excerpt){0};
  if (function && excerpt.function_count < part->functions.count)
    import.alone = mlir_module_of(
        im->texts, arena_printf(im->work, "%s%s", excerpt.text, mlir_scripts(im->work, part)),
        excerpt.printed);
  add_import(im, &import, c);
}

static void remember(Importer *im, Reading *r, const Function *function, Case *c) {
  Excerpt excerpt = mlir_excerpt(im->work, function, 1);
  MlirAdapter adapter = mlir_adapt(&r->part->syntax, function, 1);
  bool is_public = mlir_is_public(function->op);
  const char *functions = arena_printf(im->texts, "%s%s", excerpt.text, r->scripts);
  bool can_go_alone = excerpt.function_count < r->part->functions.count;
  Import import = {.program_hash = mlir_program_hash(&im->scratch, c->module),
                   .part = r->number,
                   .module = is_public ? r->as_written : r->made_public,
                   .alone =
                       can_go_alone ? mlir_module_of(im->texts, functions, excerpt.printed) : NULL,
                   .generic = r->generic,
                   .entry = lasting(im, function->name),
                   .ordinal = function->ordinal,
                   .functions = functions,
                   .adapter = adapter.is_needed ? lasting(im, adapter.text) : NULL,
                   .printed = excerpt.printed,
                   .may_run = !excerpt.takes_library_name && !calls_out(c->module) && !*r->scripts};
  add_import(im, &import, c);
}

static bool is_slow_to_run(const Case *c) {
  for (ValueId value = 1; !c->inputs.count && value < ir_value_limit(c->module); value++)
    if (value_type(c->module, value)->cell_count > SLOW_CELLS)
      return true;
  return false;
}

// It shares the tool's output with the other functions of its part.
static void remember_unchanged(Importer *im, Reading *r, const Function *function, Case *c) {
  remember_unread(im, r, function, c);
  Import *import = &VEC_LAST(&im->mlir->imports);
  import->part = r->number;
  import->module = mlir_is_public(function->op) ? r->as_written : r->made_public;
}

// Both sides go through the reference passes, with nothing private that those could remove.
static bool lower(Importer *im, const Part *part, Part *lowered, Diag *diag) {
  *lowered = *part;
  lowered->functions = mlir_functions(im->work, part->syntax.root);
  if (!im->mlir->reference)
    return true;
  lowered->text = mlir_word(mlir_made_public(im->work, part));
  return mlir_parse_part_after(im->mlir, im->work, im->mlir->reference, lowered, diag);
}

// The one of the same name, or the only one if the file has only one too.
static void read_counterpart(Importer *im, const Reading *r, bool is_only,
                             ImportedFunction *imported) {
  uint64_t earlier = (*map_slot(im->work, &im->times_paired,
                                hash_bytes(imported->name, strlen(imported->name))))++;
  for (Part *part = im->others.at; part != VEC_END(&im->others); part++) {
    for (uint32_t i = 0; i < part->functions.count; i++) {
      const Function *other = &part->functions.at[i];
      bool are_only = is_only && im->others.count == 1 && part->functions.count == 1;
      if (!are_only && (strcmp(other->name, imported->name) != 0 || earlier--))
        continue;
      if (imported->c.module)
        imported->other = read_function(im, part, other, imported->c.module, r->generic, imported);
      return;
    }
  }
  refuse(im, imported, "the other file lacks it",
         arena_printf(im->work, "%s has no function @%s", im->request->against, imported->name));
}

static void import_smaller_copy(Importer *im, const Reading *r, const Function *function, Case *c) {
  Excerpt excerpt = mlir_excerpt(im->work, function, 1);
  const char *alone = mlir_module_of(
      im->work, arena_printf(im->work, "%s%s", excerpt.text, r->scripts), excerpt.printed);
  Strings copies = mlir_smaller_copies(im->mlir, im->work, alone);
  for (uint32_t i = 0; i < copies.count && !c->module; i++)
    mlir_import_source(im->target, im->texts,
                       (MlirSource){lasting(im, copies.at[i]), function->name, 0}, c);
}

static void import_function(Importer *im, Reading *r, const Function *function, bool is_only) {
  ImportedFunction *imported = add_function(im, function->name, function->op->line, r->number);
  const Function *lowered =
      mlir_find_function(&r->lowered.functions, function->name, function->ordinal);
  Diag diag;
  if (lowered)
    imported->c.module = read_function(im, &r->lowered, lowered, NULL, NULL, imported);
  else
    refuse(im, imported, "the reference passes remove it", "");
  if (imported->c.module && r->has_inputs &&
      !mlir_read_inputs(im->work, r->part, function, &imported->c, &diag)) {
    refuse(im, imported, "an input is wrong", diag.message);
    imported->is_broken = true;
  }
  if (im->request->against) {
    read_counterpart(im, r, is_only, imported);
    return;
  }
  bool is_too_large = !imported->c.module && strstr(imported->reason, MLIR_PAST_LIMIT);
  if (im->request->shrinks && !im->mlir->reference &&
      (is_too_large || (imported->c.module && is_slow_to_run(&imported->c))))
    remember_unchanged(im, r, function, &imported->unchanged);
  if (imported->c.module)
    remember(im, r, function, &imported->c);
  else if (im->request->shrinks && is_too_large)
    import_smaller_copy(im, r, function, &imported->c);
}

// Puts these functions, or one that calls them all, in place of what the part has.
static bool narrow_part(Importer *im, Part *part, const Functions *entries, Diag *diag) {
  Excerpt excerpt = mlir_excerpt(im->work, entries->at, entries->count);
  Text text = {.arena = im->work};
  text_add(&text, excerpt.text);
  text_add(&text, mlir_scripts(im->work, part));
  if (entries->count > 1)
    text_add(&text, mlir_adapt(&part->syntax, entries->at, entries->count).text);
  part->text = mlir_word(mlir_module_of(im->work, text_string(&text), excerpt.printed));
  return mlir_parse_part(im->mlir, im->work, part, diag);
}

// The public functions of the first module that has any. Of a file that has inputs for its @main,
// as one that export wrote has, only that.
static Functions entries_of(Importer *im, const Part *part) {
  const Function *main_function = main_of(&part->functions);
  bool has_inputs =
      strstr(part->text.chars, "// input:") || mlir_find_function(&part->functions, MLIR_DRIVER, 0);
  Functions entries = {0};
  for (const Function *f = part->functions.at; f != VEC_END(&part->functions); f++)
    if (main_function && (has_inputs || strcmp(main_function->name, MLIR_ADAPTER) == 0)
            ? f == main_function
            : (mlir_is_public(f->op) || f == main_function) && strcmp(f->name, MLIR_DRIVER) != 0 &&
                  !mlir_printed_elem(mlir_word(f->name)) &&
                  (!entries.count || f->module == entries.at[0].module))
      VEC_PUSH(im->work, &entries, *f);
  return entries;
}

static bool start_reading(Importer *im, Reading *r, Diag *diag) {
  r->scripts = mlir_scripts(im->work, r->part);
  r->has_inputs = strstr(r->part->text.chars, "input:") != NULL;
  r->as_written = lasting(im, r->part->text.chars);
  for (uint32_t i = 0; i < r->part->functions.count && !r->made_public; i++)
    if (!mlir_is_public(r->part->functions.at[i].op))
      r->made_public = mlir_made_public(im->texts, r->part);
  if (!lower(im, r->part, &r->lowered, diag))
    return false;
  r->generic = lasting(im, r->lowered.generic);
  return true;
}

static bool import_as_one(Importer *im, Part *part, Diag *diag) {
  Functions entries = entries_of(im, part);
  if (!entries.count)
    return diag_fail(diag, "%s has no public function to run", part->path);
  Part narrowed = *part;
  // The driver of a file that export wrote is made anew.
  bool narrows = entries.count > 1 || mlir_find_function(&part->functions, MLIR_DRIVER, 0);
  if (narrows && !narrow_part(im, &narrowed, &entries, diag))
    return false;
  Reading r = {&narrowed, .number = ++im->mlir->part_count};
  if (!start_reading(im, &r, diag))
    return false;
  const char *name = entries.count > 1 ? MLIR_ADAPTER : entries.at[0].name;
  Part without_inputs = narrowed;
  without_inputs.text = mlir_word("");
  r.part = &without_inputs;
  import_function(
      im, &r, mlir_find_function(&narrowed.functions, name, narrows ? 0 : entries.at[0].ordinal),
      true);
  ImportedFunction *imported = &VEC_LAST(&im->file->functions);
  imported->line = entries.at[0].op->line;
  return !imported->c.module || mlir_read_inputs(im->work, part, NULL, &imported->c, diag);
}

static void refuse_all(Importer *im, const Reading *r, const char *reason, const char *detail) {
  const Functions *functions = &r->part->functions;
  for (uint32_t i = 0; i < functions->count; i++)
    refuse(im, add_function(im, functions->at[i].name, functions->at[i].op->line, r->number),
           reason, detail);
}

// Where a part has public functions, passes may remove or specialize the others, so two versions of
// it are compared only by those.
static void keep_comparable(Functions *functions) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < functions->count; i++)
    if (mlir_is_public(functions->at[i].op))
      functions->at[kept++] = functions->at[i];
  functions->count = kept ? kept : functions->count;
}

// A crash needs no reader, so `reduce` takes those functions too, or a part that has none.
static void keep_unread(Importer *im, Reading *r, uint32_t first) {
  if (im->file->functions.count == first)
    refuse(im, add_function(im, "", r->part->first_line, r->number), "it has no function",
           arena_printf(im->work, "%s has no function to run", r->part->path));
  for (uint32_t i = first; i < im->file->functions.count; i++) {
    ImportedFunction *imported = &im->file->functions.at[i];
    if (!imported->c.module && !imported->is_broken)
      remember_unread(im, r, mlir_find_function(&r->part->functions, imported->name, 0),
                      &imported->c);
  }
}

static bool import_part(Importer *im, Part *part, bool is_only, Diag *diag) {
  Reading r = {part, .number = ++im->mlir->part_count};
  bool as_one = im->request->as_one_case, keeps_unread = im->target->options.reduces_text;
  uint32_t first = im->file->functions.count;
  if (!part->generic && !mlir_parse_part(im->mlir, im->work, part, diag)) {
    refuse_unparsed(im, &r, diag->message);
  } else if (!im->request->against && !mlir_has_harmless_scripts(im->target, part, diag)) {
    refuse_all(im, &r, "a pass needs --trust", diag->message);
  } else if (as_one || mlir_find_function(&part->functions, MLIR_DRIVER, 0)) {
    if ((!keeps_unread || entries_of(im, part).count) && !import_as_one(im, part, diag))
      return false;
    if (keeps_unread) {
      keep_unread(im, &r, first);
      if (VEC_LAST(&im->file->functions).c.module)
        VEC_LAST(&im->mlir->imports).is_bare =
            !mlir_find_function(&part->functions, MLIR_DRIVER, 0);
    }
    return true;
  } else if (!start_reading(im, &r, diag)) {
    refuse_all(im, &r, "the reference passes fail", diag->message);
  } else {
    if (im->request->against)
      keep_comparable(&part->functions);
    for (uint32_t i = 0; i < part->functions.count; i++)
      if (!mlir_printed_elem(mlir_word(part->functions.at[i].name)))
        import_function(im, &r, &part->functions.at[i], is_only && part->functions.count == 1);
    if (keeps_unread)
      keep_unread(im, &r, first);
  }
  return !as_one;
}

static bool read_others(Importer *im, Diag *diag) {
  Source source;
  if (!file_read(im->work, im->request->against, &source, diag))
    return false;
  im->others = mlir_split_file(im->work, &source);
  for (Part *part = im->others.at; part != VEC_END(&im->others); part++) {
    Part parsed = *part;
    if (!mlir_parse_part(im->mlir, im->work, &parsed, diag) || !lower(im, &parsed, part, diag))
      return false;
    keep_comparable(&part->functions);
  }
  return true;
}

// Such a part holds only comments.
static bool is_blank(Word text) {
  for (const char *at = text.chars; *(at += strspn(at, " \t\r\n")); at = strchrnul(at, '\n'))
    if (!mlir_starts_with(at, "//"))
      return false;
  return true;
}

static bool import_file(Importer *im, Diag *diag) {
  const ImportRequest *request = im->request;
  Source source;
  if (!file_read(im->work, request->path, &source, diag) ||
      (request->against && !read_others(im, diag)))
    return false;
  Strings pipelines = mlir_pipelines_of_run_lines(im->mlir, im->arena, &source);
  for (uint32_t i = 0; i < pipelines.count; i++)
    VEC_PUSH(im->arena, &im->file->pipelines, pipelines.at[i]);
  im->file->has_commands = strstr(source.chars, "RUN:") != NULL;
  Parts parts = mlir_split_file(im->work, &source), filled = {0};
  for (uint32_t i = 0; i < parts.count; i++)
    if (!is_blank(parts.at[i].text))
      VEC_PUSH(im->work, &filled, parts.at[i]);
  if (request->as_one_case && filled.count != 1)
    return diag_fail(diag,
                     filled.count
                         ? "%s holds several tests, which `// -----` separates; give one to a file"
                         : "%s has no public function to run",
                     request->path);
  Parts wanted = {0};
  for (const Part *part = filled.at; part != VEC_END(&filled); part++)
    if (!request->to || (part->offset >= request->from && part->offset < request->to))
      VEC_PUSH(im->work, &wanted, *part);
  mlir_parse_parts(im->mlir, im->work, &wanted);
  for (Part *part = wanted.at; part != VEC_END(&wanted); part++)
    if (!import_part(im, part, filled.count == 1, diag))
      return false;
  return !request->as_one_case || im->file->functions.at[0].c.module ||
         diag_fail(diag, "%s", im->file->functions.at[0].detail);
}

Import *mlir_import_part(Target *target, Arena *arena, Part *part, const Function *function,
                         Case *c) {
  ImportedFile file = {0};
  Importer im = {target, target->state, &(ImportRequest){0}, &file, arena, arena, .work = arena};
  Reading r = {part, .number = ++im.mlir->part_count};
  *c = (Case){0};
  if (!function) {
    remember_unread(&im, &r, NULL, c);
  } else if (start_reading(&im, &r, &(Diag){0})) {
    import_function(&im, &r, function, true);
    *c = file.functions.at[0].c;
  }
  arena_destroy(&im.scratch);
  return c->module ? &VEC_LAST(&im.mlir->imports) : NULL;
}

bool mlir_import(Target *target, Arena *arena, const ImportRequest *request, ImportedFile *file,
                 Diag *diag) {
  Mlir *mlir = target->state;
  if (!mlir->opt && !mlir_find_tools(target, &target->options, diag))
    return false;
  mlir->help = mlir->help ? mlir->help : mlir_tool_help(target);
  Arena work = {0};
  *file = (ImportedFile){0};
  Importer im = {target, mlir, request, file, arena, &target->arena, .work = &work};
  bool imported = import_file(&im, diag);
  arena_destroy(&im.scratch);
  arena_destroy(&work);
  return imported;
}
