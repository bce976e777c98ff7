// Blame below the pass. The parts of an item are listed with those first that mostly clear the way
// for others, and the guilty one is the last of the shortest start of that list that still fails.
#include "harness/targets/graph/graph.h"

#include <stdio.h>

typedef struct Search {
  Checker *checker;
  Arena arena;
  Case c;
  WordVec items;
  PipelineStep guilty; // the last of them
  const json_t *parts;
} Search;

static bool fails_like(Search *s, uint32_t item_count, const Failure *like, Failure *failure) {
  s->c.passes = pipeline_join(&s->arena, s->items.at, item_count);
  return check_isolated(s->checker, &s->c, &s->arena, failure, NULL) && failure->kind == like->kind;
}

static bool fails_with_parts(Search *s, size_t part_count, const Failure *like) {
  const Pass *pass = s->guilty.pass;
  Text item = {.arena = &s->arena};
  const char *own = s->guilty.options[0].text;
  text_printf(&item, "%s{without='%s", pass->name, own ? own : "");
  for (size_t i = part_count; i < json_array_size(s->parts); i++)
    text_printf(&item, " %s", json_string_value(json_array_get(s->parts, i)));
  for (uint32_t i = 1; i < pass->option_count; i++)
    if (s->guilty.options[i].text)
      text_printf(&item, "' %s='%s", pass->options[i].name, s->guilty.options[i].text);
  text_add(&item, "'}");
  VEC_LAST(&s->items) = (Word){item.chars, item.length};
  Failure failure;
  return fails_like(s, s->items.count, like, &failure) &&
         strcmp(failure.signature, like->signature) == 0;
}

static void name_part(Search *s, Failure *failure) {
  size_t passing = 0, failing = json_array_size(s->parts);
  if (!failing || fails_with_parts(s, 0, failure))
    return;
  while (failing - passing > 1) {
    size_t middle = (passing + failing) / 2;
    *(fails_with_parts(s, middle, failure) ? &failing : &passing) = middle;
  }
  snprintf(failure->rewrite, sizeof failure->rewrite, "%s",
           json_string_value(json_array_get(s->parts, passing)));
}

void graph_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  (void)reduced;
  Search s = {checker, .c = *c};
  Pipeline pipeline = graph_pipeline(checker->target, &s.arena, c->passes);
  s.items = pipeline_split(&s.arena, c->passes ? c->passes : "");
  uint32_t style_count = 0;
  while (style_count < pipeline.count && graph_is_style(pipeline.at[style_count].pass))
    style_count++;
  Failure plain;
  if (style_count < pipeline.count && fails_like(&s, style_count, failure, &plain)) {
    *failure = plain;
  } else if (style_count < pipeline.count) {
    s.guilty = VEC_LAST(&pipeline);
    s.parts = graph_parts(checker->target, s.guilty.pass);
    name_part(&s, failure);
  }
  arena_destroy(&s.arena);
}
