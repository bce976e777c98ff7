#include "harness/gate/known.h"

#include "harness/check/failure.h"
#include "harness/report/words.h"
#include "harness/store/printable.h"
#include "src/support/file.h"

#include <errno.h>
#include <fnmatch.h>
#include <unistd.h>

enum { FINGERPRINT_DIGITS = 16 };
#define SPACES " \t\r"

static bool is_valid_key(Arena *arena, const char *key) {
  const char *colon = strchr(key, ':');
  if (!colon)
    return strlen(key) == FINGERPRINT_DIGITS && !key[strspn(key, "0123456789abcdef")];
  const char *kind = arena_string(arena, key, (size_t)(colon - key));
  return colon[1] && (!strcmp(kind, "*") || failure_kind_named(kind) != FAILURE_NONE);
}

bool known_read(Arena *arena, const char *path, bool may_be_missing, Known *known, Diag *diag) {
  *known = (Known){.source = {path, "", 0}};
  if (may_be_missing && access(path, F_OK) != 0 && errno == ENOENT)
    return true;
  if (!file_read(arena, path, &known->source, diag))
    return false;
  for (const char *at = known->source.chars; *(at += strspn(at, SPACES "\n"));
       at += strcspn(at, "\n")) {
    if (*at == '#')
      continue;
    const char *key = arena_string(arena, at, strcspn(at, SPACES "\n"));
    if (!is_valid_key(arena, key))
      return diag_fail_at(diag, &known->source, (size_t)(at - known->source.chars),
                          "expected a fingerprint of 16 hexadecimal digits, or KIND:PASS or "
                          "KIND:PASS:REWRITE, such as wrong-result:cse");
    at += strlen(key);
    at += strspn(at, SPACES);
    const char *note = printable(arena, arena_string(arena, at, strcspn(at, "\r\n")));
    VEC_PUSH(arena, &known->entries, (KnownEntry){key, note});
  }
  return true;
}

const char *known_note(const Known *known, Arena *scratch, const json_t *finding) {
  const char *of_pass =
      arena_printf(scratch, "%s:%s", row_text(finding, "kind"), row_text(finding, "pass"));
  const char *of_rewrite = arena_printf(scratch, "%s:%s", of_pass, row_text(finding, "rewrite"));
  for (uint32_t i = 0; i < known->entries.count; i++) {
    const KnownEntry *entry = &known->entries.at[i];
    if (!strcmp(entry->key, row_text(finding, "fingerprint")) ||
        strstr(row_text(finding, "former_fingerprints"), entry->key) ||
        fnmatch(entry->key, of_pass, 0) == 0 || fnmatch(entry->key, of_rewrite, 0) == 0)
      return entry->note;
  }
  return NULL;
}

const char *known_add(Known *known, Text *file, const json_t *finding, const char *note) {
  Arena *arena = file->arena;
  const char *earlier = known_note(known, arena, finding);
  if (earlier)
    return earlier;
  KnownEntry entry = {row_text(finding, "fingerprint"), on_one_line(arena, note)};
  text_printf(file, "# %s\n%s %s\n", finding_title(arena, finding), entry.key, entry.note);
  VEC_PUSH(arena, &known->entries, entry);
  return entry.note;
}
