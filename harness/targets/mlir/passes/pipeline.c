// Pipelines, as users write them and as the tool takes them.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/syntax/syntax.h"

#include <ctype.h>

enum { MOST_ANCHORS = 16 };

// For "anchor(inner)". `inner` is a copy.
static bool split_anchor(Arena *arena, Word item, Word *anchor, const char **inner) {
  *anchor = (Word){item.chars, strcspn(item.chars, "({")};
  if (anchor->length + 1 >= item.length || item.chars[anchor->length] != '(' ||
      item.chars[item.length - 1] != ')')
    return false;
  *inner = arena_string(arena, item.chars + anchor->length + 1, item.length - anchor->length - 2);
  return true;
}

// Each pass becomes an item of its own, so that blame can drop it. That keeps the meaning, as a
// pass sees no more than the op that it is anchored on.
static void flatten(Text *out, const char *passes, const char *before, const char *after) {
  WordVec items = pipeline_split(out->arena, passes);
  for (uint32_t i = 0; i < items.count; i++) {
    Word anchor, item = items.at[i];
    const char *inner;
    if (strlen(after) == MOST_ANCHORS || !split_anchor(out->arena, item, &anchor, &inner))
      text_printf(out, "%s%s%.*s%s", out->length ? "," : "", before, (int)item.length, item.chars,
                  after);
    else
      flatten(out, inner, arena_printf(out->arena, "%s%.*s(", before, WORD_ARGS(anchor)),
              arena_printf(out->arena, "%s)", after));
  }
}

const char *mlir_normalize_pipeline(const Mlir *mlir, Arena *arena, const char *passes) {
  if (passes[strspn(passes, " \t")] == '-')
    passes = mlir_pipeline_of_flags(mlir, arena, passes);
  Text flat = {.arena = arena};
  WordVec items = pipeline_split(arena, passes);
  Word anchor;
  const char *inner;
  if (items.count == 1 && split_anchor(arena, items.at[0], &anchor, &inner) &&
      (word_is(anchor, "builtin.module") || word_is(anchor, "any")))
    passes = inner;
  flatten(&flat, passes, "", "");
  return text_string(&flat);
}

static bool has_word(const WordVec *words, Word word) {
  for (uint32_t i = 0; i < words->count; i++)
    if (words->at[i].length == word.length &&
        memcmp(words->at[i].chars, word.chars, word.length) == 0)
      return true;
  return false;
}

static bool needs_function(const Mlir *mlir, Word item) {
  Word name = target_item_name(item);
  return name.chars == item.chars &&
         (mlir_pass_needs_function(name) || has_word(&mlir->function_passes, name));
}

const char *mlir_anchored_pipeline(const Mlir *mlir, Arena *arena, const char *passes) {
  WordVec items = pipeline_split(arena, passes ? passes : "");
  Text text = {.arena = arena};
  for (uint32_t i = 0; i < items.count; i++) {
    bool anchored = needs_function(mlir, items.at[i]);
    text_printf(&text, "%s%s%.*s%s", i ? "," : "", anchored ? "func.func(" : "",
                (int)items.at[i].length, items.at[i].chars, anchored ? ")" : "");
  }
  return text_string(&text);
}

// A library of transform scripts belongs to the tool's context, so it is loaded only once.
const char *mlir_nested_pipeline(Arena *arena, const char *pipeline) {
  WordVec items = pipeline_split(arena, pipeline), outer = {0}, inner = {0};
  for (uint32_t i = 0; i < items.count; i++) {
    WordVec *list = word_is(target_item_name(items.at[i]), MLIR_PRELOAD_PASS) ? &outer : &inner;
    VEC_PUSH(arena, list, items.at[i]);
  }
  // A nested pipeline cannot be empty.
  if (inner.count)
    VEC_PUSH(arena, &outer,
             mlir_word(arena_printf(arena, "builtin.module(%s)",
                                    pipeline_join(arena, inner.at, inner.count))));
  return pipeline_join(arena, outer.at, outer.count);
}

// Plain words and numbers. An option that holds a pipeline could name any pass, so it must be
// empty.
static bool options_are_harmless(const char *at, const char *end) {
  for (; at < end; at++) {
    if (!isalnum((unsigned char)*at) && !strchr("_=, -", *at))
      return false;
    if (mlir_starts_with(at, "pipeline") && !mlir_starts_with(at, "pipeline=}"))
      return false;
  }
  return true;
}

static bool item_is_harmless(Word item) {
  static const char *const anchors[] = {"func.func(", "any("};
  for (size_t i = 0; i < COUNT_OF(anchors); i++) {
    size_t length = strlen(anchors[i]);
    if (item.length > length && mlir_starts_with(item.chars, anchors[i]) &&
        item.chars[item.length - 1] == ')')
      item = (Word){item.chars + length, item.length - length - 1};
  }
  const char *end = item.chars + item.length, *brace = memchr(item.chars, '{', item.length);
  Word name = {item.chars, (size_t)((brace ? brace : end) - item.chars)};
  // The scripts of a file are checked when it is read.
  return (mlir_pass_is_harmless(name) || word_is(name, "transform-interpreter")) &&
         (!brace || (end[-1] == '}' && options_are_harmless(brace + 1, end - 1)));
}

bool mlir_pipeline_is_allowed(const Mlir *mlir, Arena *arena, const char *passes, Diag *diag) {
  WordVec items = pipeline_split(arena, passes ? passes : "");
  for (uint32_t i = 0; i < items.count; i++)
    if (!mlir->trusts_files && !has_word(&mlir->trusted, items.at[i]) &&
        !item_is_harmless(items.at[i]))
      return diag_fail(diag,
                       "'%.*s' is not known to be harmless (a pass can load code or write files), "
                       "so it runs only with --trust, or if --passes gives it too",
                       WORD_ARGS(items.at[i]));
  return true;
}

// The pipeline is nested as it is in a batch. A pass with a sure effect comes after it, to show
// that a wrapper hands the pipeline on.
static bool tool_takes(const Mlir *mlir, Arena *arena, const char *pipeline, Diag *diag) {
  bool has_witness = mlir->help && strstr(mlir->help, " --symbol-dce ");
  const char *nested = mlir_nested_pipeline(arena, pipeline);
  if (has_witness)
    nested = arena_printf(arena, "%s%ssymbol-dce", nested, *nested ? "," : "");
  ProcessResult result =
      mlir_run_opt(mlir, arena, nested, 0, mlir_word("func.func private @unused()"), 0);
  if (process_succeeded(result.status))
    return !has_witness || !strstr(result.output.chars, "@unused") ||
           diag_fail(diag, "%s does not run the passes that --pass-pipeline gives it", mlir->opt);
  if (!mlir_first_error(mlir_word_of(result.errors)).length && result.status.end != PROCESS_EXITED)
    return diag_fail(diag, "%s ends with %s on '%s', with no program to work on", mlir->opt,
                     process_describe(arena, result.status), pipeline);
  Word cause = mlir_word_of(result.errors);
  while (mlir_first_error(cause).length)
    cause = mlir_first_error(cause);
  cause.length = min_u64(cause.length, strcspn(cause.chars, "\n"));
  return diag_fail(diag, "%s refuses '%s': %.*s", mlir->opt, pipeline, WORD_ARGS(cause));
}

static bool check_item(Target *target, Arena *arena, Word item, Diag *diag) {
  Mlir *mlir = target->state;
  const char *text = arena_string(&target->arena, item.chars, item.length);
  Word name = target_item_name(mlir_word(text));
  if (tool_takes(mlir, arena, mlir_anchored_pipeline(mlir, arena, text), diag))
    return true;
  if (name.chars == text &&
      tool_takes(mlir, arena, arena_printf(arena, "func.func(%s)", text), &(Diag){0})) {
    VEC_PUSH(&target->arena, &mlir->function_passes, name);
    return true;
  }
  Speller speller = speller_for(name.chars, name.length);
  for (uint32_t i = 0; i < target->registry.count && strstr(diag->message, "does not refer"); i++)
    speller_offer(&speller, target->registry.passes[i]->name);
  return diag_fail(diag, "%s%s", diag->message, speller_hint(&speller));
}

static bool is_balanced(const char *passes) {
  int depth = 0;
  for (const char *at = passes; *at && depth >= 0; at++)
    depth += (*at == '(') - (*at == ')');
  return depth == 0;
}

static bool check_with_tool(Target *target, Arena *arena, const char *passes, Diag *diag) {
  Mlir *mlir = target->state;
  // The default pool is what the tool has listed.
  if (strcmp(passes, target->default_pool) == 0)
    return tool_takes(mlir, arena, "", diag);
  if (tool_takes(mlir, arena, mlir_anchored_pipeline(mlir, arena, passes), diag))
    return true;
  WordVec items = pipeline_split(arena, passes);
  for (uint32_t i = 0; i < items.count; i++)
    if (!check_item(target, arena, items.at[i], diag))
      return false;
  return tool_takes(mlir, arena, mlir_anchored_pipeline(mlir, arena, passes), diag);
}

// Passes that passfuzz does not know are counted too, as far as there is room.
static void register_unknown(Target *target, Arena *arena, const char *passes) {
  WordVec items = pipeline_split(arena, passes);
  Registry *registry = &target->registry;
  for (uint32_t i = 0; i < items.count && registry->count < MAX_PASSES; i++) {
    Word name = target_item_name(items.at[i]);
    if (registry_find(registry, name, NULL) >= 0)
      continue;
    Pass pass = {.name = arena_string(&target->arena, name.chars, name.length),
                 .summary = "",
                 .role = word_is(name, MLIR_PRELOAD_PASS) ? ROLE_STYLE : ROLE_PASS};
    registry->passes[registry->count++] = arena_copy(&target->arena, &pass, sizeof pass);
  }
}

static bool check_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag) {
  Mlir *mlir = target->state;
  if (!is_balanced(passes))
    return diag_fail(diag, "the parentheses of '%s' do not match", passes);
  if (!mlir_pipeline_is_allowed(mlir, arena, passes, diag))
    return false;
  uint64_t key = hash_bytes(passes, strlen(passes));
  if (!mlir->opt || !*passes || *map_slot(&target->arena, &mlir->taken_pipelines, key))
    return true;
  if (!check_with_tool(target, arena, passes, diag))
    return false;
  *map_slot(&target->arena, &mlir->taken_pipelines, key) = true;
  register_unknown(target, arena, passes);
  return true;
}

const char *mlir_read_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag) {
  passes = mlir_normalize_pipeline(target->state, arena, passes);
  return check_pipeline(target, arena, passes, diag) ? passes : NULL;
}
