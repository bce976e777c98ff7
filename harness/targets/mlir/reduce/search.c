// Reduces a user's own ops. Each round cuts the best module so far in many ways, has the tool
// verify them all in one launch, and gives the judge those that are smaller.
#include "harness/targets/mlir/reduce/candidate.h"
#include "harness/targets/mlir/reduce/cuts.h"
#include "src/support/clock.h"

// A round that finds nothing makes the next one twice as wide.
enum { NARROWEST_ROUND = 8, WIDEST_ROUND = 128, MOST_ROUND_BYTES = 1 << 20 };
// Many candidates loop for ever, so they get only this many times the case's fuel, and a little
// more.
enum { FIRST_FUEL = 30000000, FUEL_MULTIPLE = 4, SPARE_FUEL = 10000 };

typedef struct Search {
  Casting casting;
  Mlir *mlir;
  const Judge *judge;
  const ReduceLimits *limits;
  double start;
  uint64_t tries;
  Arena *arena, round, scratch;
  Candidate best;
  VEC(Candidate) waiting; // in `round`
  size_t waiting_bytes;
  uint32_t width;
  Map seen; // hashes of texts
  bool has_gained;
} Search;

static double seconds_left(const Search *s) {
  return s->limits->seconds - (clock_wall_seconds() - s->start);
}

static bool is_over(const Search *s) {
  return (s->limits->stop && *s->limits->stop) || (s->limits->seconds && seconds_left(s) <= 0);
}

static bool is_new(Search *s, const char *text) {
  return !(*map_slot(s->arena, &s->seen, hash_bytes(text, strlen(text))))++;
}

static void forget(Search *s, const char *text) {
  *map_slot(s->arena, &s->seen, hash_bytes(text, strlen(text))) = 0;
}

static IdVec same_params(Arena *arena, const Case *c) {
  IdVec origins = {0};
  while (origins.count < main_signature(c->module).param_count)
    VEC_PUSH(arena, &origins, origins.count);
  return origins;
}

// Makes the case again, in memory that lasts.
static bool adopt(Search *s, const Candidate *candidate) {
  Candidate best = *candidate;
  best.text = arena_printf(s->arena, "%s", candidate->text);
  best.entry = candidate->entry ? arena_printf(s->arena, "%s", candidate->entry) : NULL;
  best.origins = same_params(s->arena, &candidate->c);
  if (!mlir_cast_candidate(&s->casting, s->arena, &candidate->c, &best))
    return false;
  s->best = best;
  return true;
}

static bool is_smaller(Search *s, Candidate *candidate) {
  Draft draft;
  arena_reset(&s->scratch);
  if (!candidate->text || !draft_open(&s->scratch, candidate->text, &draft))
    return false;
  candidate->size = draft_size(&draft);
  return candidate->size < s->best.size;
}

// A judge that takes one case at a time writes it to a file, which would cost a launch for each.
static void print_custom_forms(Search *s, const Case *cases, uint32_t count) {
  const char **texts = ARENA_ARRAY(&s->round, const char *, count);
  Import *imports = s->mlir->imports.at;
  for (uint32_t i = 0; i < count; i++)
    texts[i] = mlir_shown_module(&s->round, &imports[cases[i].origin - 1], NULL);
  mlir_reprint(s->mlir, &s->round, 0, texts, count);
  for (uint32_t i = 0; i < count; i++)
    imports[cases[i].origin - 1].custom = texts[i];
}

// Leaves the candidates that are worth a test, and returns their cases.
static Case *sift(Search *s) {
  uint32_t count = s->waiting.count;
  const char **texts = ARENA_ARRAY(&s->round, const char *, count);
  for (uint32_t i = 0; i < count; i++)
    texts[i] = s->waiting.at[i].text;
  mlir_reprint(s->mlir, &s->round, OPT_GENERIC, texts, count);
  Case *cases = ARENA_ARRAY(&s->round, Case, count);
  s->waiting.count = 0;
  for (uint32_t i = 0; i < count && !is_over(s); i++) {
    Candidate candidate = s->waiting.at[i];
    candidate.draft = candidate.text;
    candidate.text = texts[i];
    if (!is_smaller(s, &candidate) ||
        !mlir_cast_candidate(&s->casting, &s->round, &s->best.c, &candidate))
      continue;
    cases[s->waiting.count] = candidate.c;
    s->waiting.at[s->waiting.count++] = candidate;
  }
  if (s->judge->batch_size == 1)
    print_custom_forms(s, cases, s->waiting.count);
  return cases;
}

// Tests the waiting candidates, and tells whether one has become the best.
static bool run_round(Search *s) {
  uint32_t import_count = s->mlir->imports.count;
  const Case *cases = sift(s);
  uint32_t count = s->waiting.count, tested = 0;
  bool *interesting = ARENA_ZEROED(&s->round, bool, count);
  const Candidate *winner = NULL;
  while (tested < count && !winner && !is_over(s)) {
    uint32_t most = s->casting.is_batchable ? s->judge->batch_size : 1;
    uint32_t some = min_u64(count - tested, most);
    s->judge->judge(s->judge->context, cases + tested, some, interesting + tested);
    s->tries += some;
    for (; some--; tested++)
      if (interesting[tested] && (!winner || s->waiting.at[tested].size < winner->size))
        winner = &s->waiting.at[tested];
  }
  // Only what is known to be of no use stays seen.
  for (uint32_t i = 0; winner && i < count; i++)
    if (&s->waiting.at[i] > winner || interesting[i])
      forget(s, s->waiting.at[i].draft);
  s->mlir->imports.count = import_count;
  bool has_won = winner && adopt(s, winner);
  s->has_gained |= has_won;
  s->width = has_won ? NARROWEST_ROUND : min_u64(2 * (uint64_t)s->width, WIDEST_ROUND);
  s->waiting = (__typeof__(s->waiting)){0};
  s->waiting_bytes = 0;
  arena_reset(&s->round);
  return has_won;
}

static void offer(Search *s, Candidate candidate) {
  if (!is_new(s, candidate.text))
    return;
  s->waiting_bytes += strlen(candidate.text);
  VEC_PUSH(&s->round, &s->waiting, candidate);
}

static bool is_full(const Search *s) {
  return s->waiting.count >= s->width || s->waiting_bytes >= MOST_ROUND_BYTES || is_over(s);
}

static Sites open_best(Search *s, const Cut *cut, Draft *draft) {
  arena_reset(&s->scratch);
  draft_open(&s->scratch, s->best.text, draft);
  Functions functions = mlir_functions(&s->scratch, draft->syntax.root);
  if (s->best.entry)
    draft->entry = mlir_find_function(&functions, s->best.entry, s->best.ordinal)->op;
  draft->stand_in = cut->stand_in;
  return mlir_cut_sites(draft, cut);
}

static void offer_cut(Search *s, const Cut *cut, uint32_t site, uint32_t run) {
  Draft draft;
  Sites sites = open_best(s, cut, &draft);
  MlirValues *params = draft.entry ? &mlir_body(draft.entry)->arguments : &(MlirValues){0};
  Map numbers = {0};
  for (uint32_t i = 0; i < params->count; i++)
    *map_slot(&s->scratch, &numbers, (uintptr_t)params->at[i]) = i + 1;
  for (uint32_t i = site; i < sites.count && i < site + run; i++)
    cut->apply(&draft, sites.at[i].op, sites.at[i].index);
  Candidate candidate = {draft_print(&draft, &s->round), s->best.entry, s->best.ordinal, .run = run,
                         .site = site};
  for (uint32_t i = 0; i < params->count; i++) {
    uint64_t number = map_get(&numbers, (uintptr_t)params->at[i]);
    VEC_PUSH(&s->round, &candidate.origins, number ? (uint32_t)number - 1 : NEW_PARAM);
  }
  offer(s, candidate);
}

// Tries runs of sites, by halves. After a gain it goes on from the place of that.
static void try_cut(Search *s, const Cut *cut) {
  Draft draft;
  uint32_t count = open_best(s, cut, &draft).count;
  uint32_t run = cut->goes_in_runs ? count : 1, site = 0;
  while (count && run && !is_over(s)) {
    while (run && !is_full(s)) {
      if (site < count)
        offer_cut(s, cut, site, run);
      site += run;
      if (site >= count) {
        run = run == 1 ? 0 : (run + 1) / 2;
        site = 0;
      }
    }
    if (run_round(s)) {
      count = open_best(s, cut, &draft).count;
      run = s->best.run;
      site = s->best.site;
    }
  }
}

// Each function by itself, with what it refers to.
static void try_functions(Search *s) {
  Part part = {0};
  mlir_parse(s->arena, s->best.text, &part.syntax, &(Diag){0});
  Functions functions = mlir_functions(s->arena, part.syntax.root);
  const char *scripts = mlir_scripts(s->arena, &part);
  for (uint32_t i = 0; functions.count > 1 && i < functions.count && !is_over(s);) {
    for (; i < functions.count && !is_full(s); i++) {
      const Function *function = &functions.at[i];
      Excerpt excerpt = mlir_excerpt(&s->round, function, 1);
      const char *text = mlir_module_of(
          &s->round, arena_printf(&s->round, "%s%s", excerpt.text, scripts), excerpt.printed);
      bool is_entry = s->best.entry && strcmp(s->best.entry, function->name) == 0;
      offer(s, (Candidate){text, s->best.entry ? function->name : NULL,
                           .origins = is_entry ? s->best.origins : (IdVec){0}});
    }
    if (run_round(s))
      return;
  }
}

static void try_sizes(Search *s) {
  IdVec sizes = mlir_sizes_in(s->arena, s->best.text);
  for (uint32_t i = 0; i < sizes.count && !is_over(s); i++) {
    uint32_t smaller[] = {1, 2, 3, sizes.at[i] / 2};
    for (uint32_t k = 0; k < COUNT_OF(smaller); k++) {
      Candidate candidate = s->best;
      candidate.text = mlir_with_size(&s->round, s->best.text, sizes.at[i], smaller[k]);
      offer(s, candidate);
    }
    if (is_full(s) || i + 1 == sizes.count)
      run_round(s);
  }
  run_round(s);
}

static void judge_same_program(void *context, const Case *candidates, uint32_t count,
                               bool *interesting) {
  Search *s = context;
  uint64_t hash = s->mlir->imports.at[s->best.c.origin - 1].program_hash;
  arena_reset(&s->scratch);
  Case *same = ARENA_ARRAY(&s->scratch, Case, count);
  bool *verdicts = ARENA_ZEROED(&s->scratch, bool, count);
  IdVec owners = {0};
  for (uint32_t i = 0; i < count; i++) {
    interesting[i] = false;
    if (mlir_program_hash(&s->scratch, candidates[i].module) != hash)
      continue;
    same[owners.count] = candidates[i];
    same[owners.count].origin = s->best.c.origin;
    VEC_PUSH(&s->scratch, &owners, i);
  }
  if (owners.count)
    s->judge->judge(s->judge->context, same, owners.count, verdicts);
  s->tries += owners.count;
  for (uint32_t i = 0; i < owners.count; i++)
    interesting[owners.at[i]] = verdicts[i];
}

// The reducer of our IR does these, with a judge that lets it change nothing else.
static void try_passes_and_inputs(Search *s) {
  if (is_over(s))
    return;
  Judge judge = *s->judge;
  judge.context = s;
  judge.judge = judge_same_program;
  ReduceLimits limits = {s->limits->seconds ? seconds_left(s) : 0, s->limits->stop};
  Case *c = &s->best.c;
  if (judge.batch_size == 1) {
    print_custom_forms(s, c, 1);
    Import *import = &s->mlir->imports.at[c->origin - 1];
    import->custom = import->custom ? arena_printf(s->arena, "%s", import->custom) : NULL;
  }
  Case reduced = reduce_case(s->arena, c, &judge, &limits, NULL);
  if (c->passes && reduced.passes && strcmp(c->passes, reduced.passes) != 0) {
    s->has_gained = true;
    s->seen = (Map){0};
  }
  c->passes = reduced.passes;
  c->inputs = reduced.inputs;
}

static void search(Search *s) {
  do {
    do {
      s->has_gained = false;
      try_functions(s);
      for (uint32_t i = 0; i < mlir_cut_count && !is_over(s); i++)
        try_cut(s, &mlir_cuts[i]);
      try_sizes(s);
    } while (s->has_gained && !is_over(s));
    try_passes_and_inputs(s);
  } while (s->has_gained && !is_over(s));
}

static bool is_best_interesting(Search *s) {
  bool interesting = false;
  s->judge->judge(s->judge->context, &s->best.c, 1, &interesting);
  return interesting;
}

// False if this text of the case does not fail, or gives a result that fails only in a batch.
static bool search_from(Search *s, const Case *c, const char *entry, const Import *import,
                        const char *text) {
  Candidate first = {text, entry, import->ordinal, .c = *c};
  if (text)
    mlir_reprint(s->mlir, s->arena, OPT_GENERIC, &first.text, 1);
  s->best.size = UINT64_MAX;
  s->seen = (Map){0};
  if (!is_smaller(s, &first) || !adopt(s, &first) || !is_best_interesting(s))
    return false;
  search(s);
  s->mlir->imports.at[s->best.c.origin - 1].is_batchable = false;
  return !s->casting.is_batchable || (s->limits->stop && *s->limits->stop) ||
         is_best_interesting(s);
}

Case mlir_reduce_text(Target *target, Arena *arena, const Case *c, const Judge *judge,
                      const ReduceLimits *limits, uint64_t *tries) {
  Search s = {{.target = target}, target->state,           judge, limits, clock_wall_seconds(),
              .arena = arena,     .width = NARROWEST_ROUND};
  Import import = *mlir_find_import(s.mlir, &s.scratch, c);
  Case defined = *c;
  uint64_t fuel = mlir_keep_defined_inputs(target, arena, FIRST_FUEL, &defined);
  s.casting.fuel = defined.inputs.count ? FUEL_MULTIPLE * fuel + SPARE_FUEL : 0;
  s.casting.is_bare = import.is_bare;
  const char *entry = import.is_unread ? NULL : import.entry;
  bool is_reduced = false;
  // Resources belong to a whole file, so modules that have them cannot share one.
  for (int batches = judge->batch_size > 1 && !strstr(import.module, "{-#");
       batches >= 0 && !is_reduced; batches--) {
    s.casting.is_batchable = batches;
    is_reduced = search_from(&s, c, entry, &import, import.module) ||
                 search_from(&s, c, entry, &import, import.alone);
  }
  *tries += s.tries;
  arena_destroy(&s.round);
  arena_destroy(&s.scratch);
  return is_reduced ? s.best.c : *c;
}

uint32_t mlir_count_ops(const Target *target, const Case *c) {
  Arena arena = {0};
  Draft draft;
  draft_open(&arena, mlir_find_import(target->state, &arena, c)->generic, &draft);
  arena_destroy(&arena);
  return draft.ops.count;
}
