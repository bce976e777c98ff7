// A user's StableHLO file as cases. jaxlib parses it, so any syntax that JAX prints will do. The
// oracle runs what the reader makes of a function, and XLA gets the user's own ops.
#include "harness/targets/mlir/files/test_file.h"
#include "harness/targets/xla/read/dialect.h"
#include "harness/targets/xla/xla.h"
#include "src/support/file.h"

#define RENAMED_MAIN "passfuzz.main"

enum { PARSE_SECONDS = 60 };

typedef struct Importer {
  Target *target;
  XlaState *state;
  const ImportRequest *request;
  ImportedFile *file;
  Arena *arena; // of the cases
  Arena work, scratch;
  Part other; // the file `against`
} Importer;

const char *xla_users_text(const Target *target, Arena *scratch, const Case *c) {
  const XlaState *state = target->state;
  if (!c->origin || c->origin > state->imports.count)
    return NULL;
  const XlaImport *import = &state->imports.at[c->origin - 1];
  return import->program_hash == mlir_program_hash(scratch, c->module) ? import->text : NULL;
}

static bool parse_part(Importer *im, Part *part, Diag *diag) {
  json_t *text = json_stringn(part->text.chars, part->text.length);
  if (!text)
    return diag_fail(diag, "%s is not UTF-8 text", part->path);
  json_t *program = json_pack("{so si si}", "text", text, "seconds", PARSE_SECONDS, "first_line",
                              (int)part->first_line);
  json_t *replies = worker_ask(&im->state->worker, json_pack("{sb}", "to_generic", true),
                               json_pack("[o]", program), false);
  const json_t *reply = json_array_get(replies, 0);
  part->generic = arena_printf(&im->work, "%s", worker_text(reply, "generic"));
  if (*worker_text(reply, "invalid"))
    diag_fail(diag, "%s:%s", part->path, worker_text(reply, "invalid"));
  else if (!*part->generic)
    diag_fail(diag, "%s: jaxlib cannot parse it: %s%s", part->path, worker_text(reply, "error"),
              worker_text(reply, "died"));
  json_decref(replies);
  if (!*part->generic || !mlir_parse(&im->work, part->generic, &part->syntax, diag))
    return false;
  part->functions = mlir_functions(&im->work, part->syntax.root);
  return true;
}

// @main if there is one, and else the public functions.
static Functions entries_of(Importer *im, const Part *part) {
  const Function *main = mlir_find_function(&part->functions, "main", 0);
  Functions entries = {0};
  for (uint32_t i = 0; i < part->functions.count; i++)
    if (main ? &part->functions.at[i] == main : mlir_is_public(part->functions.at[i].op))
      VEC_PUSH(&im->work, &entries, part->functions.at[i]);
  return entries;
}

static HloValues values_of(HloEmitter *e, MlirTypes types) {
  HloValues values = {0};
  for (uint32_t i = 0; i < types.count; i++) {
    Word text = types.at[i]->text;
    HloValue value = hlo_fresh(e, arena_string(e->arena, text.chars, text.length));
    VEC_PUSH(e->arena, &values, value);
  }
  return values;
}

static HloValue to_users_type(HloEmitter *e, HloValue x, TypeId id, HloValue like) {
  if (!strstr(like.type, "complex"))
    return hlo_retype(e, "bitcast_convert", x, like.type);
  HloValue parts[2];
  hlo_split_pairs(e, x, ir_type(e->m, id), parts);
  return hlo_op(e, like.type, "complex", "", parts, 2);
}

static HloValue from_users_type(HloEmitter *e, HloValue x, TypeId id) {
  if (!strstr(x.type, "complex"))
    return hlo_retype(e, "bitcast_convert", x, hlo_type(e, id));
  const Type *pairs = ir_type(e->m, id);
  Shape half = pairs->shape, bare = shape_without_axis(&half, half.rank - 1);
  half.dims[bare.rank] = 1;
  HloValue parts[2];
  for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
    parts[i] =
        hlo_op(e, hlo_array_type(e, &bare, pairs->elem, false), i ? "imag" : "real", "", &x, 1);
    parts[i] = hlo_reshape(e, parts[i], half, pairs->elem);
  }
  return hlo_op(e, hlo_type(e, id), "concatenate", arena_printf(e->arena, ", dim = %u", bare.rank),
                parts, 2);
}

// A @main with the signature that the oracle sees, which has no unsigned or complex numbers.
static void add_caller(Text *out, Part *part, const Function *entry, Module *m) {
  Text body = {.arena = out->arena};
  HloEmitter e = {.m = m, .arena = out->arena, .out = &body, .depth = 1};
  Signature signature = main_signature(m);
  MlirTypes param_types, result_types;
  mlir_function_types(&part->syntax, entry->op, &param_types, &result_types);
  HloValues arguments = values_of(&e, param_types), results = values_of(&e, result_types);
  text_add(out, "func.func @main(");
  for (uint32_t i = 0; i < arguments.count; i++) {
    HloValue param = hlo_fresh(&e, hlo_type(&e, signature.params[i]));
    text_printf(out, "%s%s: %s", i ? ", " : "", param.name, param.type);
    arguments.at[i] = to_users_type(&e, param, signature.params[i], arguments.at[i]);
  }
  Word name = mlir_attribute(entry->op, "sym_name");
  name = word_is(name, "\"main\"") ? framework_word(RENAMED_MAIN) : name;
  text_printf(hlo_line(&e), "%s%sfunc.call @%.*s(%s) : (%s) -> (%s)\n",
              hlo_names(&e, results.at, results.count), results.count ? " = " : "",
              (int)name.length, name.chars, hlo_names(&e, arguments.at, arguments.count),
              hlo_types(&e, arguments.at, arguments.count),
              hlo_types(&e, results.at, results.count));
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = from_users_type(&e, results.at[i], signature.results[i]);
  const char *types = hlo_types(&e, results.at, results.count);
  text_printf(out, ") -> (%s) {\n%s  \"func.return\"(%s) : (%s) -> ()\n}\n", types,
              text_string(&body), hlo_names(&e, results.at, results.count), types);
}

static bool is_callable_as_it_is(const Function *entry) {
  Word type = mlir_attribute(entry->op, "function_type");
  return strcmp(entry->name, "main") == 0 && !mlir_word_contains(type, "ui") &&
         !mlir_word_contains(type, "complex");
}

// The entry and all that it reaches, as a module of which @main is the entry or calls it.
static const char *users_text(Importer *im, Part *part, const Function *entry, Module *m) {
  static const char main_symbol[] = "sym_name = \"main\"";
  const char *excerpt = mlir_excerpt(&im->work, entry, 1).text;
  if (is_callable_as_it_is(entry))
    return excerpt;
  Text text = {.arena = &im->work};
  const char *main = strstr(excerpt, main_symbol);
  if (main)
    text_printf(&text, "%.*ssym_name = \"" RENAMED_MAIN "\"", (int)(main - excerpt), excerpt);
  text_add(&text, main ? main + strlen(main_symbol) : excerpt);
  add_caller(&text, part, entry, m);
  return text_string(&text);
}

static void refuse(Importer *im, ImportedFunction *imported, const char *reason, const Diag *diag) {
  imported->c.module = NULL;
  imported->reason = reason;
  imported->detail = arena_printf(im->arena, "%s", diag->message);
}

static Module *read_function(Importer *im, Part *part, const Function *entry, Module *source,
                             ImportedFunction *imported) {
  const char *reason = "it cannot be read";
  Diag diag;
  MlirReadOptions options = {entry->name, entry->module, source, .file_name = part->path, &reason};
  Module *m = hlo_read(im->arena, &im->scratch, &part->syntax, options, &diag);
  if (!m)
    refuse(im, imported, reason, &diag);
  return m;
}

static void read_counterpart(Importer *im, ImportedFunction *imported) {
  const Function *entry = mlir_find_function(&im->other.functions, imported->name, 0);
  Diag diag;
  diag_fail(&diag, "%s has no function @%s", im->other.path, imported->name);
  if (entry)
    imported->other = read_function(im, &im->other, entry, imported->c.module, imported);
  else
    refuse(im, imported, "the other file lacks it", &diag);
}

static ImportedFunction *add_function(Importer *im, const char *name, uint32_t line) {
  VEC_PUSH(im->arena, &im->file->functions,
           (ImportedFunction){arena_printf(im->arena, "%s", name), line, .part = line});
  return &VEC_LAST(&im->file->functions);
}

static bool is_above_one(Word number) {
  return number.chars && !mlir_starts_with(number.chars, "1 ");
}

static bool can_be_compiled(const Part *part, const Function *entry, const Module *m, Diag *diag) {
  bool is_spread = is_above_one(mlir_attribute(entry->module, "mhlo.num_partitions")) ||
                   is_above_one(mlir_attribute(entry->module, "mhlo.num_replicas"));
  return (!is_spread && !xla_has_dynamic_sizes(m)) ||
         diag_fail(diag, "%s:%u: the xla target compiles for one device, with static sizes",
                   part->path, entry->op->line);
}

static void import_function(Importer *im, Part *part, const Function *entry) {
  ImportedFunction *imported = add_function(im, entry->name, entry->op->line);
  Case *c = &imported->c;
  *c = (Case){read_function(im, part, entry, NULL, imported), .target = im->target->class->name};
  Diag diag;
  if (c->module && !mlir_read_inputs(&im->work, part, entry, c, &diag)) {
    refuse(im, imported, "an input is wrong", &diag);
    imported->is_broken = true;
  } else if (c->module && !can_be_compiled(part, entry, c->module, &diag)) {
    refuse(im, imported,
           xla_has_dynamic_sizes(c->module) ? HLO_REASON_DYNAMIC : "it needs several devices",
           &diag);
  } else if (c->module && !xla_takes(im->target, c->module, &diag)) {
    refuse(im, imported, "XLA lacks one of its types or ops", &diag);
  }
  if (c->module && im->request->against)
    read_counterpart(im, imported);
  if (!c->module || im->request->against)
    return;
  Arena *lasting = &im->target->arena;
  XlaImport import = {mlir_program_hash(&im->scratch, c->module),
                      arena_printf(lasting, "%s", users_text(im, part, entry, c->module))};
  VEC_PUSH(lasting, &im->state->imports, import);
  c->origin = im->state->imports.count;
}

static void import_part(Importer *im, Part *part) {
  Diag diag;
  if (!parse_part(im, part, &diag)) {
    ImportedFunction *imported = add_function(im, "", part->first_line);
    refuse(im, imported, "it does not parse", &diag);
    imported->is_broken = true;
    return;
  }
  Functions entries = entries_of(im, part);
  for (uint32_t i = 0; i < entries.count; i++)
    import_function(im, part, &entries.at[i]);
}

static bool read_other(Importer *im, Diag *diag) {
  Source source;
  if (!file_read(&im->work, im->request->against, &source, diag))
    return false;
  im->other = (Part){source.name, {source.chars, source.length}, .first_line = 1};
  return parse_part(im, &im->other, diag);
}

static bool import_file(Importer *im, Diag *diag) {
  const ImportRequest *request = im->request;
  Source source;
  if (!file_read(&im->work, request->path, &source, diag) ||
      !worker_start(&im->state->worker, diag) || (request->against && !read_other(im, diag)))
    return false;
  if (strlen(source.chars) != source.length)
    return diag_fail(diag, "%s is not text; for a module of JAX's, write its as_text()",
                     request->path);
  Parts parts = mlir_split_file(&im->work, &source);
  for (Part *part = parts.at; part != VEC_END(&parts); part++)
    if (!request->to || (part->offset >= request->from && part->offset < request->to))
      import_part(im, part);
  uint32_t count = im->file->functions.count;
  if (!count && (request->as_one_case || parts.count == 1))
    return diag_fail(diag, "%s has no public function to run", request->path);
  if (request->as_one_case && count > 1)
    return diag_fail(diag, "%s has several public functions; name the one to run @main",
                     request->path);
  return !request->as_one_case || im->file->functions.at[0].c.module ||
         diag_fail(diag, "%s", im->file->functions.at[0].detail);
}

bool xla_import(Target *target, Arena *arena, const ImportRequest *request, ImportedFile *file,
                Diag *diag) {
  *file = (ImportedFile){0};
  Importer im = {target, target->state, request, file, .arena = arena};
  bool imported = import_file(&im, diag);
  arena_destroy(&im.work);
  arena_destroy(&im.scratch);
  return imported;
}
