#include "harness/targets/worker/user_passes.h"

#include "harness/targets/worker/python.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool user_file_check(const char *option, const char *path, Diag *diag) {
  const char *suffix = strrchr(path, '.');
  if (!suffix || strcmp(suffix, ".py") != 0)
    return diag_fail(diag, "here %s takes a Python file, and '%s' does not end in .py", option,
                     path);
  struct stat status;
  if (stat(path, &status) != 0 || access(path, R_OK) != 0)
    return diag_fail(diag, "cannot read '%s': %s", path, strerror(errno));
  return S_ISREG(status.st_mode) || diag_fail(diag, "'%s' is not a regular file", path);
}

bool user_passes_register(Target *target, const Worker *worker, Diag *diag) {
  const json_t *listed = json_object_get(worker->greeting, "user_passes");
  for (size_t i = 0; i < json_array_size(listed); i++) {
    const json_t *item = json_array_get(listed, i);
    Pass *pass = ARENA_ZEROED(&target->arena, Pass, 1);
    *pass = (Pass){.name = arena_printf(&target->arena, "%s", worker_text(item, "name")),
                   .summary = arena_printf(&target->arena, "%s", worker_text(item, "summary")),
                   .options = worker->framework->plugin_options,
                   .option_count = worker->framework->plugin_option_count,
                   .data = pass};
    if (!registry_add(&target->registry, pass, diag))
      return diag_fail(diag, "%s: %s", worker_text(item, "file"), diag->message);
  }
  return true;
}

void user_passes_script(Text *out, const Target *target) {
  if (!target->options.plugin_count)
    return;
  text_add(out, "\n\nimport os, runpy, sys\n\nPASSES = {}\nfor plugin in [");
  for (uint32_t i = 0; i < target->options.plugin_count; i++) {
    char *whole = realpath(target->options.plugins[i], NULL);
    text_add(out, i ? ", " : "");
    python_bytes(out, whole ? whole : target->options.plugins[i]);
    free(whole);
  }
  text_add(out, "]:\n"
                "    plugin = os.fsdecode(plugin)\n"
                "    sys.path.insert(0, os.path.dirname(plugin))\n"
                "    PASSES.update(runpy.run_path(plugin)[\"PASSES\"])\n"
                "\n\ndef apply_pass(name, graph):\n"
                "    result = PASSES[name](graph)\n"
                "    return graph if result is None or isinstance(result, int) else result\n");
}
