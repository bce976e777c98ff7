// Loading plugins, and running their passes.
#include "harness/plugin/plugin.h"

#include "harness/plugin/entry.h"
#include "harness/plugin/host.h"
#include "src/passes/shared/reassociation.h"

#include <dlfcn.h>

typedef struct Hosted {
  Pass pass;
  const PfPassInfo *info;
  Arena analyses; // kept from run to run
} Hosted;

bool pf_rewrite(PfPass *p, const char *rewrite, PfOp op) {
  const Pass *pass = p->run->pass;
  if (op)
    HOST_OP(p, op);
  for (uint32_t i = 0; rewrite && i < pass->rewrite_count; i++)
    if (strcmp(pass->rewrites[i], rewrite) == 0)
      return pass_rewrite(p->run, i, op);
  host_misuse(p, __func__, "the pass has not declared this rewrite");
}

int64_t pf_option(PfPass *p, const char *name) {
  const Pass *pass = p->run->pass;
  for (uint32_t i = 0; name && i < pass->option_count; i++)
    if (strcmp(pass->options[i].name, name) == 0)
      return p->run->options[i].number;
  host_misuse(p, __func__, "the pass has not declared this option");
}

void *pf_allocate(PfPass *p, size_t size) {
  HOST_NEED(p, size < ARENA_DEFAULT_LIMIT / 2, "the size is past the limit of 1 GiB");
  return memset(arena_alloc_aligned(p->run->scratch, size, _Alignof(max_align_t)), 0, size);
}

typedef struct Call {
  PfPass *p;
  const PfPassInfo *info;
  bool changed;
} Call;

static void call_plugin(void *context) {
  Call *call = context;
  if (!setjmp(call->p->escape))
    call->changed = call->info->run(call->p);
}

static bool run_hosted(PassRun *run) {
  Hosted *hosted = run->pass->data;
  Module *m = run->module;
  TypeId entry_type = func_type(m, module_main(m));
  PfPass p = {.run = run, .m = m, .analyses = &hosted->analyses};
  Call call = {&p, hosted->info, false};
  if (!arena_guard(p.analyses, run->scratch, call_plugin, &call)) {
    run->trouble = PASS_CRASHED;
    arena_explain(run->scratch, "it", run->diag);
  }
  bool changed = call.changed;
  if (changed)
    run->undefined |= run->pass->undefined;
  if (!run->trouble && module_main(m) && func_type(m, module_main(m)) != entry_type)
    entry_report_change(run);
  return changed;
}

static bool describe_options(Arena *arena, const PfPassInfo *info, Pass *pass, Diag *diag) {
  VEC(PassOption) options = {0};
  for (const PfOption *given = info->options; given && given->name; given++) {
    Word name = {given->name, strlen(given->name)};
    if (!name.length || pipeline_item_name(name).length != name.length)
      return diag_fail(diag, "'%s' cannot name an option", given->name);
    if (given->initial < given->least || given->initial > given->most)
      return diag_fail(diag, "the option '%s' starts outside its own range", given->name);
    VEC_PUSH(arena, &options,
             (PassOption){given->name, given->summary ? given->summary : "", PASS_NUMBER,
                          given->initial, given->least, given->most, NULL, NULL});
  }
  pass->options = options.at;
  pass->option_count = options.count;
  return true;
}

static bool register_pass(Arena *arena, Registry *registry, const PfPassInfo *info, Diag *diag) {
  if (!info->name || !info->run)
    return diag_fail(diag, "each pass needs a name and a function to run");
  Hosted *hosted = ARENA_ZEROED(arena, Hosted, 1);
  hosted->info = info;
  hosted->pass = (Pass){.name = info->name,
                        .summary = info->summary ? info->summary : "",
                        .run = run_hosted,
                        .rewrites = info->rewrites,
                        .undefined = info->reassociates ? HAZARDS_OF_REASSOCIATION : 0,
                        .data = hosted};
  while (info->rewrites && info->rewrites[hosted->pass.rewrite_count])
    hosted->pass.rewrite_count++;
  return describe_options(arena, info, &hosted->pass, diag) &&
         registry_add(registry, &hosted->pass, diag);
}

static bool check_version(const PfPlugin *plugin, Diag *diag) {
  return plugin->api_version == PASSFUZZ_API_VERSION ||
         diag_fail(diag,
                   "it was built for version %u of passfuzz.h, and this program has version %d; "
                   "compile it again with this program's header",
                   plugin->api_version, PASSFUZZ_API_VERSION);
}

// A plugin for another version may need functions that this one lacks. Lazy binding gets past that,
// far enough to read the version, which is the better explanation.
static void explain_refusal(const char *file, Diag *diag) {
  diag_fail(diag, "%s", dlerror());
  void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
  if (!library)
    return;
  const PfPlugin *plugin = dlsym(library, "passfuzz_plugin");
  if (plugin)
    check_version(plugin, diag);
  dlclose(library);
}

// The library stays loaded while the process lives, since stack traces point into it.
static bool load(Arena *arena, Registry *registry, const char *path, Diag *diag) {
  // Without a slash, dlopen would search the system's folders.
  const char *file = strchr(path, '/') ? path : arena_printf(arena, "./%s", path);
  void *library = dlopen(strcmp(path, "self") == 0 ? NULL : file, RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    explain_refusal(file, diag);
    return false;
  }
  const PfPlugin *plugin = dlsym(library, "passfuzz_plugin");
  if (!plugin)
    return diag_fail(diag, "it declares no passes with PASSFUZZ_PLUGIN");
  if (!check_version(plugin, diag))
    return false;
  for (uint32_t i = 0; i < plugin->pass_count; i++)
    if (!register_pass(arena, registry, &plugin->passes[i], diag))
      return false;
  return true;
}

bool plugin_load(Arena *arena, Registry *registry, const char *path, Diag *diag) {
  return load(arena, registry, path, diag) ||
         diag_fail(diag, "cannot load the plugin %s: %s", path, diag->message);
}
