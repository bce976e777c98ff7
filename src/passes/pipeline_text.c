// The text of pipelines.
#include "src/passes/pipeline.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

static Word trimmed(const char *start, const char *end) {
  while (start < end && isspace((unsigned char)*start))
    start++;
  while (end > start && isspace((unsigned char)end[-1]))
    end--;
  return (Word){start, (size_t)(end - start)};
}

WordVec pipeline_split(Arena *arena, const char *text) {
  WordVec items = {0};
  const char *start = text;
  int depth = 0;
  char quote = 0;
  for (const char *at = text;; at++) {
    if (!*at || (*at == ',' && !quote && depth <= 0)) {
      Word item = trimmed(start, at);
      if (item.length)
        VEC_PUSH(arena, &items, item);
      if (!*at)
        return items;
      start = at + 1;
    } else if (quote) {
      quote = *at == quote ? 0 : quote;
    } else if (*at == '\'' || *at == '"') {
      quote = *at;
    } else {
      depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
    }
  }
}

const char *pipeline_join(Arena *arena, const Word *items, uint32_t count) {
  Text text = {.arena = arena};
  for (uint32_t i = 0; i < count; i++) {
    text_add(&text, i ? "," : "");
    text_add_chars(&text, items[i].chars, items[i].length);
  }
  return text_string(&text);
}

Word pipeline_item_name(Word item) {
  size_t length = 0;
  while (length < item.length &&
         (isalnum((unsigned char)item.chars[length]) || item.chars[length] == '-' ||
          item.chars[length] == '_' || item.chars[length] == '.'))
    length++;
  return (Word){item.chars, length};
}

static bool set_option(const PassOption *option, const char *text, PassOptionValue *value,
                       Diag *diag) {
  if (option->kind == PASS_FLAG) {
    value->number = !text || strcmp(text, "1") == 0 || strcmp(text, "true") == 0;
    return value->number || strcmp(text, "0") == 0 || strcmp(text, "false") == 0 ||
           diag_fail(diag, "it is a flag, so it takes 0, 1 or no value");
  }
  if (!text)
    return diag_fail(diag, "it needs a value, as in %s=VALUE", option->name);
  value->text = text;
  if (option->kind == PASS_TEXT)
    return !option->validate || option->validate(text, diag);
  char *end;
  errno = 0;
  value->number = strtoll(text, &end, 10);
  return (*text && !*end && !errno && value->number >= option->least &&
          value->number <= option->most) ||
         diag_fail(diag, "it takes a whole number from %lld to %lld", (long long)option->least,
                   (long long)option->most);
}

// Reads "=value" at *at, if it is there. The value is NULL if not.
static bool read_value(Arena *arena, const char **at, const char *end, const char **value) {
  *value = NULL;
  if (*at == end || **at != '=')
    return true;
  const char *start = *at + 1, *stop = start;
  bool quoted = start < end && (*start == '\'' || *start == '"');
  if (quoted)
    stop = memchr(start + 1, *start, (size_t)(end - start - 1));
  else
    while (stop < end && *stop != ',' && !isspace((unsigned char)*stop))
      stop++;
  if (!stop)
    return false;
  *value = arena_string(arena, start + quoted, (size_t)(stop - start) - quoted);
  *at = stop + quoted;
  return true;
}

static int find_option(const Pass *pass, Word name, Diag *diag) {
  for (uint32_t i = 0; i < pass->option_count; i++)
    if (word_is(name, pass->options[i].name))
      return (int)i;
  Speller speller = speller_for(name.chars, name.length);
  for (uint32_t i = 0; i < pass->option_count; i++)
    speller_offer(&speller, pass->options[i].name);
  diag_fail(diag, "the pass %s has no option '%.*s'%s", pass->name, WORD_ARGS(name),
            speller_hint(&speller));
  return -1;
}

static bool parse_options(Arena *arena, const char *at, const char *end, PipelineStep *step,
                          Diag *diag) {
  const Pass *pass = step->pass;
  for (;;) {
    while (at < end && (*at == ',' || isspace((unsigned char)*at)))
      at++;
    if (at == end)
      return true;
    Word name = pipeline_item_name((Word){at, (size_t)(end - at)});
    int index = find_option(pass, name.length ? name : (Word){at, (size_t)(end - at)}, diag);
    if (index < 0)
      return false;
    at += name.length;
    const char *value;
    if (!read_value(arena, &at, end, &value))
      return diag_fail(diag, "a quote in the options of %s is never closed", pass->name);
    if (!set_option(&pass->options[index], value, &step->options[index], diag))
      return diag_fail(diag, "option %s of %s: %s", pass->options[index].name, pass->name,
                       diag->message);
  }
}

bool pipeline_parse(Arena *arena, const Registry *registry, const char *text, Pipeline *pipeline,
                    Diag *diag) {
  WordVec items = pipeline_split(arena, text);
  *pipeline = (Pipeline){ARENA_ARRAY(arena, PipelineStep, items.count), items.count, items.count};
  for (uint32_t i = 0; i < items.count; i++) {
    Word item = items.at[i], name = pipeline_item_name(item);
    int index = registry_find(registry, name.length ? name : item, diag);
    if (index < 0)
      return false;
    PipelineStep *step = &pipeline->at[i];
    step->pass = registry->passes[index];
    step->registry_index = (uint32_t)index;
    pass_default_options(step->pass, step->options);
    Word rest = trimmed(item.chars + name.length, item.chars + item.length);
    if (!rest.length)
      continue;
    if (rest.length < 2 || rest.chars[0] != '{' || rest.chars[rest.length - 1] != '}')
      return diag_fail(diag, "cannot read '%.*s': passes are written as a,b{option=1}",
                       WORD_ARGS(item));
    if (!parse_options(arena, rest.chars + 1, rest.chars + rest.length - 1, step, diag))
      return false;
  }
  return true;
}

void pass_draw(Rng *rng, const Pass *pass, Text *out) {
  text_add(out, pass->name);
  bool opened = false;
  for (uint32_t i = 0; i < pass->option_count; i++) {
    const PassOption *option = &pass->options[i];
    // A wide range is a seed or the like, whose default should be rare.
    uint64_t span = (uint64_t)option->most - (uint64_t)option->least;
    bool is_wide = option->kind == PASS_NUMBER && span > 1000;
    if ((option->kind == PASS_TEXT && !option->draw) || !rng_percent(rng, is_wide ? 90 : 45))
      continue;
    text_add_char(out, opened ? ' ' : '{');
    opened = true;
    text_add(out, option->name);
    if (option->kind == PASS_FLAG) {
      text_add(out, option->initial ? "=0" : "");
      continue;
    }
    const char *quote = option->kind == PASS_TEXT ? "'" : "";
    text_add_char(out, '=');
    text_add(out, quote);
    if (option->draw)
      option->draw(rng, out);
    else
      text_add_int(out, option->least + rng_below(rng, (uint32_t)min_u64(span, 999999) + 1));
    text_add(out, quote);
  }
  text_add(out, opened ? "}" : "");
}
