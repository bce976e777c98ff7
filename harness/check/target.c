#include "harness/check/target.h"

const char *target_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag) {
  // A case holds its pipeline on one line, which `//` would end.
  char *line = arena_string(arena, passes, strlen(passes));
  for (char *at = line; (at = strpbrk(at, "\r\n"));)
    *at = ' ';
  if (strstr(line, "//")) {
    diag_fail(diag, "a pipeline cannot hold '//', which starts a comment in a case");
    return NULL;
  }
  return target->class->read_pipeline(target, arena, line, diag);
}

Hazards target_hazards(const Target *target, Arena *scratch, const char *passes) {
  Hazards hazards = target->profile.avoided;
  // Few passes declare any, so it is quickest to look for those in the text.
  for (uint32_t i = 0; passes && i < target->registry.count; i++) {
    const Pass *pass = target->registry.passes[i];
    if (!(pass->undefined & ~hazards) || !strstr(passes, pass->name))
      continue;
    WordVec items = pipeline_split(scratch, passes);
    for (uint32_t k = 0; k < items.count; k++)
      if (word_is(pipeline_item_name(items.at[k]), pass->name))
        hazards |= pass->undefined;
  }
  return hazards;
}

bool target_accepts(const Target *target, const Case *c, Diag *diag) {
  return target->class->language ? target->class->language->accepts(target, c, diag)
                                 : module_require_basic(c->module, "the built-in compiler", diag);
}

bool target_read_source(Target *target, Arena *arena, Case *c, Diag *diag) {
  const TargetLanguage *language = target->class->language;
  if (c->source && language && language->read_source)
    return language->read_source(target, arena, c, diag);
  c->source = NULL; // the program stands for itself
  return true;
}

bool target_imports(const Target *target) {
  return target->class->language && target->class->language->import;
}

Word target_item_name(Word item) {
  Word name = {item.chars, 0};
  for (const char *at = item.chars; at < item.chars + item.length && !strchr("{) ", *at); at++)
    name = *at == '(' ? (Word){at + 1, 0} : (Word){name.chars, name.length + 1};
  return name;
}

const char *target_item_with_role(const Target *target, PassRole role) {
  for (uint32_t i = 0; i < target->registry.count; i++)
    if (target->registry.passes[i]->role == role)
      return target->registry.passes[i]->name;
  return NULL;
}

static PassRole role_of(const Target *target, Word item) {
  int index = registry_find(&target->registry, target_item_name(item), NULL);
  return index < 0 ? ROLE_PASS : target->registry.passes[index]->role;
}

static Word word_of(const char *name) {
  return (Word){name, strlen(name)};
}

static bool is_registered(const Target *target, const char *name) {
  return registry_find(&target->registry, word_of(name), NULL) >= 0;
}

// With the quick item if the target has one, and else with the culprit as its only pass.
const char *target_quicker_pipeline(const Target *target, Arena *arena, const char *passes,
                                    const char *culprit) {
  const char *quick = target_item_with_role(target, ROLE_QUICK), *wanted = quick ? quick : culprit;
  WordVec items = pipeline_split(arena, passes), kept = {0};
  bool has_wanted = false;
  for (uint32_t i = 0; i < items.count; i++) {
    bool is_wanted = word_is(target_item_name(items.at[i]), wanted);
    has_wanted |= is_wanted;
    if (quick || is_wanted || role_of(target, items.at[i]) == ROLE_STYLE)
      VEC_PUSH(arena, &kept, items.at[i]);
  }
  if (!has_wanted && is_registered(target, wanted))
    VEC_PUSH(arena, &kept, word_of(wanted));
  // Where the order matters, the quick item says how all the others work.
  if (quick && !has_wanted && !target->class->pipeline_is_set)
    return arena_printf(arena, "%s%s%s", quick, *passes ? "," : "", passes);
  return pipeline_join(arena, kept.at, kept.count);
}

const char *target_pipeline_without(const Target *target, Arena *arena, const char *passes,
                                    const char *name) {
  WordVec items = pipeline_split(arena, passes), kept = {0};
  for (uint32_t i = 0; i < items.count; i++) {
    bool is_whole = role_of(target, items.at[i]) == ROLE_WHOLE;
    for (uint32_t k = 0; is_whole && k < target->registry.count; k++)
      if (target->registry.passes[k]->role == ROLE_PASS)
        VEC_PUSH(arena, &items, word_of(target->registry.passes[k]->name));
    if (!is_whole && !word_is(target_item_name(items.at[i]), name))
      VEC_PUSH(arena, &kept, items.at[i]);
  }
  return is_registered(target, name) ? pipeline_join(arena, kept.at, kept.count) : NULL;
}

Case target_reduce(Target *target, Arena *arena, const Case *c, const Judge *judge,
                   const ReduceLimits *limits, uint64_t *tries) {
  return target && (target->options.reduces_text || c->source)
             ? target->class->language->reduce(target, arena, c, judge, limits, tries)
             : reduce_case(arena, c, judge, limits, tries);
}
