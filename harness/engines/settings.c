#include "harness/engines/settings.h"

#include <stdio.h>
#include <stdlib.h>

static bool read_settings(EngineSettings *settings, bool load_plugins, Diag *diag) {
  static Arena names; // the target keeps pointers to them
  VEC(const char *) plugins = {0};
  const char *list = load_plugins ? getenv(PLUGINS_VARIABLE) : NULL;
  for (size_t length; list && *list; list += length + (list[length] == ':'))
    if ((length = strcspn(list, ":")))
      VEC_PUSH(&names, &plugins, arena_string(&names, list, length));
  const char *passes = getenv(PASSES_VARIABLE), *pool = getenv(POOL_VARIABLE);
  TargetOptions options = {getenv(TARGET_VARIABLE), getenv(TOOL_VARIABLE),        passes, pool,
                           .plugins = plugins.at,   .plugin_count = plugins.count};
  if (!target_open(&settings->target, &options, diag))
    return false;
  bool knows_passes = load_plugins || settings->target.class != &target_builtin;
  Recipe *recipe = &settings->recipe;
  if (!recipe_init(recipe, &settings->target, knows_passes ? passes : NULL,
                   knows_passes ? pool : NULL, NULL, 0, diag))
    return false;
  if (!knows_passes) {
    recipe->passes = passes;
    recipe->pool = pool ? pipeline_split(&names, pool) : recipe->pool;
  }
  settings->mutator = (Mutator){.recipe = recipe,
                                .scratch = &settings->scratch,
                                .fresh_percent = ENGINE_FRESH_PERCENT,
                                .most_ops = ENGINE_MOST_OPS};
  return true;
}

void engine_settings_read(EngineSettings *settings, bool load_plugins) {
  Diag diag;
  if (read_settings(settings, load_plugins, &diag))
    return;
  fprintf(stderr, "passfuzz: %s\n", diag.message);
  _Exit(2);
}
