#include "harness/targets/mlir/files/source.h"

#include "harness/targets/mlir/files/test_file.h"
#include "oracle/smt/prove.h"

#include <stdlib.h>

#define RUNS "// runs @"
#define ORDINAL ", number "

static const char *source_text(Arena *arena, MlirSource source) {
  if (!source.entry)
    return arena_printf(arena, "// is only compiled\n%s", source.generic);
  const char *number = source.ordinal ? arena_printf(arena, ORDINAL "%u", source.ordinal + 1) : "";
  return arena_printf(arena, RUNS "%s%s\n%s", source.entry, number, source.generic);
}

static MlirSource source_in(Arena *arena, const char *text) {
  MlirSource source = {.generic = text};
  if (!mlir_starts_with(text, RUNS))
    return source;
  text += strlen(RUNS);
  char *entry = arena_string(arena, text, strcspn(text, "\n")), *number = strstr(entry, ORDINAL);
  if (number) {
    source.ordinal = (uint32_t)strtoul(number + strlen(ORDINAL), NULL, 10) - 1;
    *number = 0;
  }
  source.entry = entry;
  return source;
}

static bool parse_generic(Arena *arena, Part *part, Diag *diag) {
  part->generic = part->text.chars;
  if (!mlir_parse(arena, part->generic, &part->syntax, diag))
    return false;
  part->functions = mlir_functions(arena, part->syntax.root);
  return true;
}

static Import *import_whole(Target *target, Arena *arena, Part *part, MlirSource source, Case *c) {
  const Function *entry =
      source.entry ? mlir_find_function(&part->functions, source.entry, source.ordinal) : NULL;
  Import *import = entry || !source.entry ? mlir_import_part(target, arena, part, entry, c) : NULL;
  if (import) {
    import->alone = NULL;
    import->is_whole = true;
  }
  return import;
}

Import *mlir_import_source(Target *target, Arena *arena, MlirSource source, Case *c) {
  Part part = {"its source", mlir_word(source.generic), .first_line = 1};
  return parse_generic(arena, &part, &(Diag){0}) ? import_whole(target, arena, &part, source, c)
                                                 : NULL;
}

bool mlir_case_of_source(Target *target, Arena *arena, MlirSource source, Case *c) {
  Import *import = mlir_import_source(target, arena, source, c);
  if (!import)
    return false;
  // Resources belong to a whole file, so modules that have them cannot share one.
  import->is_batchable = !strstr(source.generic, "{-#");
  c->source = source_text(arena, source);
  return true;
}

const char *mlir_source_of(const Mlir *mlir, Arena *arena, const Case *c) {
  const Import *import = &mlir->imports.at[c->origin - 1];
  return source_text(arena, (MlirSource){import->module, import->is_unread ? NULL : import->entry,
                                         import->ordinal});
}

// Anyone may have written the text. So if it may be run, it is checked as the tool reads it.
bool mlir_read_source(Target *target, Arena *arena, Case *c, Diag *diag) {
  const Mlir *mlir = target->state;
  MlirSource source = source_in(arena, c->source);
  Part part = {"its source", mlir_word(source.generic), .first_line = 1};
  if (mlir->opt ? !mlir_parse_part(mlir, &target->arena, &part, diag) ||
                      !mlir_has_harmless_scripts(target, &part, diag)
                : !parse_generic(&target->arena, &part, diag))
    return false;
  Case read;
  if (!import_whole(target, &target->arena, &part, source, &read))
    return diag_fail(diag, "its source has no function @%s that can be read", source.entry);
  if (!signatures_match(c->module, read.module, arena))
    return diag_fail(diag, "its source has other parameter or result types than its @main");
  c->module = read.module;
  c->origin = read.origin;
  return true;
}

Case mlir_reduce_source(Target *target, Arena *arena, const Case *c, const Judge *judge,
                        const ReduceLimits *limits, uint64_t *tries) {
  Case reduced = mlir_reduce_text(target, arena, c, judge, limits, tries);
  if (c->source && !reduced.source)
    reduced.source = mlir_source_of(target->state, arena, &reduced);
  return reduced;
}
