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
  Recipe *recipe = &settings->recipe;
  if (!target_open(&settings->target,
                   &(TargetOptions){.plugins = plugins.at, .plugin_count = plugins.count}, diag) ||
      !recipe_init(recipe, &settings->target, load_plugins ? passes : NULL,
                   load_plugins ? pool : NULL, NULL, 0, diag))
    return false;
  if (!load_plugins) {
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
