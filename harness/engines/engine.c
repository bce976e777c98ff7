#include "harness/engines/engine.h"

#include "harness/engines/settings.h"
#include "harness/process/locate.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GENERATED_SEEDS = 64, LOG_SHOWN = 1200 };

static const char *inside(const Engine *engine, const char *name) {
  return arena_printf(engine->arena, "%s/%s", engine->folder, name);
}

// Leaves out hidden files, those still being written, and the note that AFL++ puts among crashes.
static void list_folder(Arena *arena, const char *folder, PathVec *paths) {
  DIR *entries = opendir(folder);
  for (struct dirent *entry; entries && (entry = readdir(entries));)
    if (entry->d_name[0] != '.' && entry->d_type != DT_DIR && !strstr(entry->d_name, ".tmp") &&
        strcmp(entry->d_name, "README.txt") != 0)
      VEC_PUSH(arena, paths, arena_printf(arena, "%s/%s", folder, entry->d_name));
  if (entries)
    closedir(entries);
}

// Under the hash of its text, so that a case is never there twice.
static bool store_text(Arena *arena, const char *folder, const char *chars, size_t length,
                       Diag *diag) {
  const char *path =
      arena_printf(arena, "%s/%016llx.pir", folder, (unsigned long long)hash_bytes(chars, length));
  return access(path, F_OK) == 0 || file_write(path, chars, length, diag);
}

// Passes over files that are no text, are too long, or are already in `known`.
static bool copy_cases(const char *const *paths, uint32_t count, const char *folder, Arena *lasting,
                       Map *known, Diag *diag) {
  Arena arena = {0};
  bool copied = true;
  for (uint32_t i = 0; copied && i < count; i++, arena_reset(&arena)) {
    Source source;
    if (file_read(&arena, paths[i], &source, diag) && source.length &&
        source.length <= ENGINE_MOST_BYTES &&
        !(*map_slot(lasting, known, hash_bytes(source.chars, source.length)))++)
      copied = store_text(&arena, folder, source.chars, source.length, diag);
  }
  arena_destroy(&arena);
  return copied;
}

static bool make_folder(const char *path, Diag *diag) {
  return mkdir(path, 0777) == 0 || errno == EEXIST ||
         diag_fail(diag, "cannot make the folder %s: %s", path, strerror(errno));
}

// Generated cases join the given ones, since only they are sure to have the pool's passes.
static bool gather_seeds(Engine *engine, Diag *diag) {
  const char *folder = inside(engine, "seeds");
  PathVec grown = {0};
  list_folder(engine->arena, engine->corpus, &grown);
  if (!make_folder(folder, diag) ||
      !copy_cases(engine->seeds, engine->seed_count, folder, engine->arena, &engine->known, diag) ||
      !copy_cases(grown.at, grown.count, folder, engine->arena, &engine->known, diag))
    return false;
  Arena arena = {0}, scratch = {0};
  bool written = true;
  for (uint32_t i = 0; written && i < GENERATED_SEEDS; i++, arena_reset(&arena)) {
    Case c = recipe_case(engine->recipe, &arena, &scratch, rng_seeded(engine->seed).state + i);
    Text text = {.arena = &arena};
    case_print(&text, &c);
    written = store_text(&arena, folder, text.chars, text.length, diag);
  }
  arena_destroy(&arena);
  arena_destroy(&scratch);
  return written;
}

static const char *plugin_list(const Engine *engine) {
  const TargetOptions *options = &engine->recipe->target->options;
  Text list = {.arena = engine->arena};
  for (uint32_t i = 0; i < options->plugin_count; i++)
    text_printf(&list, "%s%s%s", i ? ":" : "", strchr(options->plugins[i], '/') ? "" : "./",
                options->plugins[i]);
  return text_string(&list);
}

static void set_variables(const Engine *engine) {
  const Recipe *recipe = engine->recipe;
  const TargetOptions *options = &recipe->target->options;
  setenv(TARGET_VARIABLE, recipe->target->class->name, true);
  if (options->tool)
    setenv(TOOL_VARIABLE, options->tool, true);
  else
    unsetenv(TOOL_VARIABLE);
  unsetenv(recipe->passes ? POOL_VARIABLE : PASSES_VARIABLE);
  setenv(recipe->passes ? PASSES_VARIABLE : POOL_VARIABLE,
         recipe->passes ? recipe->passes
                        : pipeline_join(engine->arena, recipe->pool.at, recipe->pool.count),
         true);
  setenv(PLUGINS_VARIABLE, plugin_list(engine), true);
  setenv(OUTBOX_VARIABLE, engine->outbox, true);
  setenv("TMPDIR", engine->folder, true);
}

// Another compiler's hangs are for its target to tell, which waits for them itself.
static int time_out_seconds(const Engine *engine) {
  return engine->recipe->target->class == &target_builtin ? 1 : 300;
}

// With counters, a third of all programs would be new, and keeping them would take most of the
// time. The mutator stacks its own changes.
static void exec_libfuzzer(const Engine *engine) {
  Arena *arena = engine->arena;
  execl(engine->entry, engine->entry, engine->forks ? "-fork=1" : "-fork=0", "-use_counters=0",
        "-mutate_depth=1", "-entropic=0", "-reduce_inputs=0", "-reload=0", "-print_funcs=0",
        "-ignore_crashes=1", "-ignore_timeouts=1", "-ignore_ooms=1", "-detect_leaks=0",
        arena_printf(arena, "-max_total_time=%.0f", ceil(engine->seconds) + 1),
        arena_printf(arena, "-timeout=%d", time_out_seconds(engine)),
        arena_printf(arena, "-max_len=%d", ENGINE_MOST_BYTES),
        arena_printf(arena, "-seed=%u", (uint32_t)(2 * engine->seed + 1 + 2ULL * engine->forks)),
        arena_printf(arena, "-artifact_prefix=%s/", engine->outbox), inside(engine, "grown"),
        inside(engine, "seeds"), (char *)NULL);
}

static void exec_afl(const Engine *engine) {
  // Byte mutations and trimming would only break the text. The rest lets it run on any machine.
  static const char *const switches[] = {"AFL_CUSTOM_MUTATOR_ONLY",
                                         "AFL_DISABLE_TRIM",
                                         "AFL_NO_UI",
                                         "AFL_NO_AFFINITY",
                                         "AFL_FAST_CAL",
                                         "AFL_SKIP_CPUFREQ",
                                         "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"};
  for (size_t i = 0; i < COUNT_OF(switches); i++)
    setenv(switches[i], "1", true);
  Arena *arena = engine->arena;
  setenv("AFL_CUSTOM_MUTATOR_LIBRARY", engine->mutator, true);
  // A library's coverage counts only if it is loaded before the fork server starts.
  if (*plugin_list(engine))
    setenv("AFL_PRELOAD", plugin_list(engine), true);
  unsetenv("ASAN_OPTIONS"); // AFL++ sets what it needs, and refuses anything else
  execlp("afl-fuzz", "afl-fuzz", "-i", inside(engine, "seeds"), "-o", inside(engine, "afl"), "-V",
         arena_printf(arena, "%.0f", ceil(engine->seconds) + 1), "-t",
         arena_printf(arena, "%d", time_out_seconds(engine) * 1000), "-s",
         arena_printf(arena, "%u", (uint32_t)engine->seed), "--", engine->entry, (char *)NULL);
}

static bool find_programs(Engine *engine, Diag *diag) {
  const char *entry = locate_program(engine->arena, engine->entry);
  if (!entry)
    return diag_fail(diag, "there is no program %s; `make %s` builds and runs one", engine->entry,
                     engine->is_afl ? "afl" : "libfuzzer");
  engine->entry = entry;
  if (!engine->is_afl)
    return true;
  if (!locate_program(engine->arena, "afl-fuzz"))
    return diag_fail(diag, "afl-fuzz is not on PATH; Debian's package is afl++");
  return access(engine->mutator, R_OK) == 0 ||
         diag_fail(diag, "there is no mutator library %s; `make afl` builds one", engine->mutator);
}

bool engine_prepare(Engine *engine, Diag *diag) {
  if (!find_programs(engine, diag) || !make_folder(engine->corpus, diag) ||
      !(engine->folder = file_make_temporary_folder(engine->arena, diag)))
    return false;
  engine->outbox = inside(engine, "outbox");
  engine->log = inside(engine, "log");
  return make_folder(engine->outbox, diag) && make_folder(inside(engine, "grown"), diag) &&
         gather_seeds(engine, diag);
}

PathVec engine_seeds(const Engine *engine) {
  PathVec paths = {0};
  list_folder(engine->arena, inside(engine, "seeds"), &paths);
  return paths;
}

bool engine_start(Engine *engine, Diag *diag) {
  fflush(NULL);
  engine->pid = fork();
  if (engine->pid)
    return engine->pid > 0 || diag_fail(diag, "cannot start a process: %s", strerror(errno));
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  int log = open(engine->log, O_WRONLY | O_CREAT | O_APPEND, 0600);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  set_variables(engine);
  (engine->is_afl ? exec_afl : exec_libfuzzer)(engine);
  perror("cannot start the engine");
  _exit(127);
}

static bool engine_is_running(Engine *engine) {
  if (engine->pid > 0 && waitpid(engine->pid, NULL, WNOHANG) == engine->pid) {
    kill(-engine->pid, SIGKILL);
    engine->pid = 0;
  }
  return engine->pid > 0;
}

// libFuzzer outlives crashes and time-outs only with -fork, whose processes each learn the coverage
// anew. So it gets that option once it has died.
bool engine_keep_running(Engine *engine, Diag *diag) {
  if (engine_is_running(engine))
    return true;
  if (!engine->is_afl && !engine->forks) {
    engine->forks = true;
    return engine_start(engine, diag);
  }
  Source log = {.chars = ""};
  file_read(engine->arena, engine->log, &log, diag);
  return diag_fail(diag, "the engine ended early. The end of its log:\n%s",
                   log.chars + log.length - min_u64(log.length, LOG_SHOWN));
}

PathVec engine_artifacts(const Engine *engine, Arena *arena) {
  static const char *const folders[] = {"outbox", "afl/default/crashes", "afl/default/hangs"};
  PathVec paths = {0};
  for (size_t i = 0; i < COUNT_OF(folders); i++)
    list_folder(arena, arena_printf(arena, "%s/%s", engine->folder, folders[i]), &paths);
  return paths;
}

void engine_stop(Engine *engine) {
  enum { PATIENCE_MS = 5000, TICK_MS = 20 };
  if (engine_is_running(engine))
    kill(-engine->pid, SIGINT);
  for (int waited = 0; engine_is_running(engine); waited += TICK_MS) {
    usleep(TICK_MS * 1000);
    if (waited >= PATIENCE_MS)
      kill(-engine->pid, SIGKILL);
  }
}

bool engine_keep_corpus(Engine *engine, Diag *diag) {
  PathVec grown = {0};
  list_folder(engine->arena, inside(engine, engine->is_afl ? "afl/default/queue" : "grown"),
              &grown);
  return copy_cases(grown.at, grown.count, engine->corpus, engine->arena, &engine->known, diag);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  remove(path);
  return 0;
}

void engine_remove_folder(const Engine *engine) {
  if (engine->folder)
    nftw(engine->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
