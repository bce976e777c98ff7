#include "harness/cli/corpus.h"

#include "harness/cli/case_files.h"
#include "harness/cli/function_tests.h"
#include "harness/targets/worker/subset.h"

#include <stdio.h>

typedef struct Seeding {
  Fuzzing *f;
  Args *args;
  Target *target;
  Diag refusal; // the last
} Seeding;

static void leave_out(Seeding *s, const char *path, const ImportedFunction *function,
                      const char *why) {
  if (strcmp(s->refusal.message, why) != 0)
    fprintf(stderr, "leaving out %s: %s\n", function_place(s->args->arena, path, function), why);
  diag_fail(&s->refusal, "%s", why);
}

// A .pir file gives one, with no name.
static bool read_programs(Args *args, Target *target, const char *path, ImportedFile *file,
                          Diag *diag) {
  if (cli_is_native_file(target, path))
    return target->class->language->import(target, args->arena, &(ImportRequest){.path = path},
                                           file, diag);
  *file = (ImportedFile){0};
  VEC_PUSH(args->arena, &file->functions, (ImportedFunction){0});
  return cli_read_program(args, target, path, &file->functions.at[0].c, diag);
}

static bool add_programs(Seeding *s, const char *path, Diag *diag) {
  ImportedFile file;
  if (!read_programs(s->args, s->target, path, &file, diag))
    return false;
  for (ImportedFunction *seed = file.functions.at; seed != VEC_END(&file.functions); seed++) {
    Diag refusal;
    if (seed->c.source && !s->target->class->language->mutate)
      seed->c.source = NULL; // the program that was read from it is mutated
    if (seed->c.module && !seed->c.inputs.count)
      gen_inputs_for_bare_case(&seed->c, s->target, 0);
    if (!seed->c.module || !target_accepts(s->target, &seed->c, &refusal))
      leave_out(s, path, seed->name ? seed : NULL, seed->c.module ? refusal.message : seed->detail);
    else if (seed->c.source)
      text_corpus_add(&s->f->texts, NULL, &seed->c);
    else
      VEC_PUSH(s->args->arena, &s->f->corpus.cases, seed->c);
  }
  return true;
}

// A function keeps the pipelines that its file names, unless the command line gives others.
static bool add_own_text(Seeding *s, const char *path, Diag *diag) {
  Target *target = s->target;
  ImportedFile file;
  target->options.reduces_text = true; // what cannot be read may still crash the passes
  bool is_read = read_programs(s->args, target, path, &file, diag);
  target->options.reduces_text = false;
  if (!is_read)
    return false;
  VEC(const char *) pipelines = {0};
  if (target->named_passes || !file.pipelines.count)
    VEC_PUSH(s->args->arena, &pipelines, NULL);
  for (uint32_t i = 0; i < file.pipelines.count && !target->named_passes; i++) {
    Diag refusal;
    const char *passes = target_pipeline(target, s->args->arena, file.pipelines.at[i], &refusal);
    if (passes)
      VEC_PUSH(s->args->arena, &pipelines, passes);
    else
      leave_out(s, path, NULL, refusal.message);
  }
  for (ImportedFunction *seed = file.functions.at; seed != VEC_END(&file.functions); seed++) {
    for (uint32_t i = 0; seed->c.module && i < pipelines.count; i++)
      text_corpus_add(&s->f->texts, pipelines.at[i], &seed->c);
    if (!seed->c.module)
      leave_out(s, path, seed, seed->detail);
  }
  return true;
}

// The campaign's table and verdict are about these.
static void name_passes_of_files(Seeding *s) {
  const TextCorpus *texts = &s->f->texts;
  Text passes = {.arena = &s->target->arena};
  bool uses_pool = s->f->corpus.cases.count;
  for (const SeedGroup *group = texts->groups.at; group != VEC_END(&texts->groups); group++) {
    uses_pool |= !group->passes;
    if (group->passes)
      text_printf(&passes, "%s%s", passes.length ? "," : "", group->passes);
  }
  if (passes.length && uses_pool)
    text_printf(&passes, ",%s", s->target->default_pool);
  if (passes.length)
    s->target->named_passes = text_string(&passes);
}

// The mutator knows nothing of the corners that PyTorch leaves open, and the oracle is far quicker
// than a test.
static Case defined_mutant(const void *corpus, Arena *arena, Arena *scratch, uint64_t seed) {
  enum { TRIES = 8 };
  const Recipe *recipe = ((const Corpus *)corpus)->recipe;
  const Profile *profile = &recipe->target->profile;
  Rng rng = rng_seeded(seed);
  for (uint32_t tries = 1;; tries++) {
    Case c = corpus_mutant(corpus, arena, scratch, rng_next(&rng));
    c.passes = recipe_pipeline(recipe, arena, seed);
    ArenaMark mark = arena_mark(arena);
    Outcome outcome;
    bool is_defined =
        c.inputs.count && subset_run(oracle_new(arena, c.module), c.inputs.at, profile, &outcome);
    arena_release(arena, mark);
    if (is_defined || tries == TRIES)
      return c;
  }
}

static bool add_model(Fuzzing *f, Args *args, Diag *diag) {
  const UserModel *model = cli_read_model_pieces(args, f->plan.checker, diag);
  for (uint32_t i = 0; model && i < model->pieces.count; i++)
    VEC_PUSH(args->arena, &f->corpus.cases, model->pieces.at[i]);
  f->plan.source = (CaseSource){defined_mutant, .context = &f->corpus};
  return model;
}

bool cli_read_corpus(Fuzzing *f, Args *args, Diag *diag) {
  Target *target = f->plan.checker->target;
  PathVec paths = {0};
  for (uint32_t i = 0; i < args->options.count; i++)
    if (args->options.at[i].option == &option_corpus &&
        !case_files_find(args, target, args->options.at[i].text, &paths, diag))
      return false;
  f->corpus.recipe = &f->recipe;
  f->texts = (TextCorpus){target, .programs = &f->corpus};
  Seeding s = {f, args, target, {""}};
  for (uint32_t i = 0; i < paths.count; i++) {
    bool is_text = cli_is_native_file(target, paths.at[i]) && target->class->language->mutate;
    if (!(is_text ? add_own_text : add_programs)(&s, paths.at[i], diag))
      return false;
  }
  if (args_has(args, &option_model))
    return add_model(f, args, diag);
  name_passes_of_files(&s);
  f->plan.source = f->texts.seed_count ? (CaseSource){text_corpus_mutant, .context = &f->texts}
                                       : (CaseSource){corpus_mutant, .context = &f->corpus};
  return f->corpus.cases.count || f->texts.seed_count ||
         diag_fail(diag, "the corpus has no usable case: %s", s.refusal.message);
}
