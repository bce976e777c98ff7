#include "harness/campaign/crew.h"
#include "harness/campaign/progress.h"
#include "harness/campaign/record.h"
#include "harness/report/words.h"
#include "src/support/clock.h"
#include "src/support/map.h"

#include <math.h>
#include <stdio.h>
#include <sys/socket.h>

enum { TICK_MILLISECONDS = 100 };
// How long a test that is under way may go on once the campaign is to stop, and a reduction once it
// has been told to hand in its best so far.
#define WIND_DOWN_SECONDS 1.0

typedef struct Supervisor {
  const Plan *plan;
  Filer filer;
  CampaignResult *result;
  Crew crew;
  Ticker ticker;
  Arena lasting, scratch;
  Map announced;
  uint64_t findings;
  Progress progress;
  // In seconds from the start: when tests under way are cut off, reductions stop, and all is over.
  double tests_end, triage_ends, all_ends;
  double next_checkpoint;
} Supervisor;

static double elapsed(const Supervisor *s) {
  return clock_wall_seconds() - s->crew.shared->started;
}

static Tick current_tick(const Supervisor *s) {
  Tick tick = {.seconds = elapsed(s), .findings = s->findings};
  for (uint32_t i = 0; i < s->plan->jobs; i++) {
    const WorkerSlot *slot = &s->crew.shared->slots[i];
    tick.programs += slot->stats.programs;
    tick.inputs += slot->stats.inputs;
    tick.inputs_judged += slot->stats.inputs_judged;
    tick.triaging += slot->phase == PHASE_TRIAGE;
  }
  return tick;
}

static void stop_testing(Supervisor *s, const char *ending, double test_grace) {
  s->crew.shared->stop_testing = true;
  s->tests_end = fmin(s->tests_end, elapsed(s) + test_grace);
  if (!s->progress.ending)
    s->progress.ending = ending;
}

static void interrupt(Supervisor *s) {
  double grace = s->result->interrupted ? 0 : 2 * WIND_DOWN_SECONDS;
  s->result->interrupted = true;
  stop_testing(s, "interrupted", WIND_DOWN_SECONDS / 4);
  s->triage_ends = 0;
  s->all_ends = fmin(s->all_ends, elapsed(s) + grace);
}

static void take_signals(Supervisor *s) {
  for (uint32_t stops = crew_take_signals(&s->crew); stops; stops--)
    interrupt(s);
}

static void announce(Supervisor *s, int64_t id) {
  uint64_t *announced = map_slot(&s->lasting, &s->announced, (uint64_t)id);
  if (*announced)
    return;
  *announced = true;
  json_t *finding = store_row(s->filer.store,
                              "SELECT " FINDING_COLUMNS ", f.hits > h.count AS is_known FROM "
                              "findings AS f JOIN hits AS h ON finding = id "
                              "WHERE id = ? AND campaign = ?",
                              SQL_VALUES(SQL_I(id), SQL_I(s->filer.campaign->id)));
  ticker_clear(&s->ticker);
  const char *news = !strcmp(row_text(finding, "status"), "regressed")             ? "regressed"
                     : row_int(finding, "is_known") || *row_text(finding, "known") ? "known"
                                                                                   : "new";
  if (finding)
    fprintf(stderr, "%s finding %lld: %s, %s\n", news, (long long)id,
            finding_title(&s->scratch, finding), finding_size(&s->scratch, finding));
  json_decref(finding);
  if (s->plan->stop_after && s->announced.count >= s->plan->stop_after)
    stop_testing(s, "findings", WIND_DOWN_SECONDS);
}

// The last resort for a case that the database would not take.
static void print_unsaved(Supervisor *s, const Hit *hit) {
  const char *reduced = hit->texts[HIT_REDUCED];
  ticker_clear(&s->ticker);
  fprintf(stderr, "// This %s could not be saved. Its case follows.\n%s// End of the case.\n",
          failure_kind_name(hit->failure.kind), reduced ? reduced : hit->texts[HIT_ORIGINAL]);
}

static void serve(Supervisor *s, uint32_t worker) {
  int socket = s->crew.events[worker].fd;
  Hit hit;
  arena_reset(&s->scratch);
  if (!hit_receive(socket, &s->scratch, &hit))
    return; // the worker is dying, and SIGCHLD follows
  if (s->crew.interrupted && hit.triage == TRIAGE_RAW &&
      hit.failure.kind == FAILURE_CRASH) { // the signal may have reached the compiler too
    crew_dismiss(&s->crew, worker);
    return;
  }
  if (s->result->cpu_seconds_to_first_finding < 0) {
    s->result->cpu_seconds_to_first_finding = crew_cpu_seconds(&s->crew);
    s->result->programs_to_first_finding = current_tick(s).programs;
  }
  Filed filed = filer_commit(&s->filer, &hit);
  if (!filed.finding) {
    print_unsaved(s, &hit);
    return;
  }
  s->findings = (uint64_t)store_run(s->filer.store, "SELECT count(*) FROM hits WHERE campaign = ?",
                                    SQL_VALUES(SQL_I(s->filer.campaign->id)));
  if (filed.settled)
    announce(s, filed.finding);
  send(socket, &filed, sizeof filed, MSG_NOSIGNAL);
}

static void measure_memory(Supervisor *s) {
  uint64_t bytes = crew_largest_bytes(&s->crew);
  if (bytes)
    s->progress.worker_bytes = bytes;
  s->result->peak_worker_bytes = max_u64(s->result->peak_worker_bytes, bytes);
}

static bool checkpoint(Supervisor *s, Diag *diag) {
  Shared *shared = s->crew.shared;
  Store *store = s->filer.store;
  arena_reset(&s->scratch);
  Stats *total = ARENA_ZEROED(&s->scratch, Stats, 1);
  for (uint32_t i = 0; i < s->plan->jobs; i++)
    stats_add(total, &shared->slots[i].stats);
  s->result->evidence = verdict_of_campaign(total, s->filer.campaign->target);
  measure_memory(s);
  Progress progress = {elapsed(s), crew_cpu_seconds(&s->crew), s->progress.worker_bytes,
                       s->crew.running ? NULL : s->progress.ending};
  s->next_checkpoint = progress.seconds + fmin(fmax(progress.seconds / 20, 1), 60);

  store_begin(store);
  for (uint32_t i = 0; i < seen_bugs_count(&shared->seen); i++) {
    SeenBug *bug = &shared->seen.at[i];
    uint64_t hits = atomic_exchange(&bug->unsaved_hits, 0);
    if (hits)
      store_add_hits(store, s->filer.campaign, bug->fingerprint, hits);
  }
  store_save_counts(store, s->filer.campaign, total, &progress);
  if (s->plan->source.save)
    s->plan->source.save(s->plan->source.context, store, s->filer.campaign->id);
  return store_commit(store, diag);
}

// A test that is cut off has no verdict, though it may be a hang in the making.
static void cut_off(Supervisor *s, uint32_t worker) {
  const Member *member = &s->crew.members[worker];
  const WorkerSlot *slot = &s->crew.shared->slots[worker];
  if (member->pid && !member->dismissed && slot->phase == PHASE_TESTING && !s->crew.interrupted) {
    ticker_clear(&s->ticker);
    fprintf(stderr, "cut off an unfinished test of %u program%s, from case seed %llu\n",
            slot->in_hand, plural(slot->in_hand), (unsigned long long)slot->seed);
  }
  crew_dismiss(&s->crew, worker);
}

static void keep_time(Supervisor *s) {
  const Plan *plan = s->plan;
  Shared *shared = s->crew.shared;
  double now = elapsed(s);
  if (plan->seconds > 0 && now >= plan->seconds)
    stop_testing(s, "time", fmax(WIND_DOWN_SECONDS, plan->grace_seconds));
  shared->stop_triage = now >= s->triage_ends;
  for (uint32_t i = 0; i < plan->jobs; i++)
    if (now >= s->all_ends || (now >= s->tests_end && shared->slots[i].phase == PHASE_TESTING))
      cut_off(s, i);
}

// While another process holds the database, the workers still stop on time, and Ctrl-C still works.
static bool keeps_waiting(void *supervisor) {
  Supervisor *s = supervisor;
  take_signals(s);
  keep_time(s);
  return !s->result->interrupted || elapsed(s) < s->all_ends + WIND_DOWN_SECONDS;
}

static int milliseconds_to_wait(const Supervisor *s) {
  double left = s->plan->seconds - elapsed(s);
  bool is_near = left > 0 && left * 1000 < TICK_MILLISECONDS;
  return is_near ? (int)ceil(left * 1000) : TICK_MILLISECONDS;
}

static bool supervise(Supervisor *s, Diag *diag) {
  Crew *crew = &s->crew;
  while (crew->running) {
    poll(crew->events, s->plan->jobs + 1, milliseconds_to_wait(s));
    take_signals(s);
    for (uint32_t i = 0; i < s->plan->jobs; i++)
      if (crew->events[i].revents & POLLIN)
        serve(s, i);
    if (!store_ok(s->filer.store, diag) || !crew_reap(crew, diag))
      return false;
    keep_time(s);
    if (!s->progress.worker_bytes)
      measure_memory(s);
    if (crew->running && elapsed(s) >= s->next_checkpoint && !checkpoint(s, diag))
      return false;
    Tick tick = current_tick(s);
    ticker_tick(&s->ticker, &tick);
  }
  stop_testing(s, "count", 0);
  s->result->programs_skipped = crew->shared->programs_skipped;
  s->result->seconds_on_failures = (double)crew->shared->lost_microseconds * 1e-6;
  for (uint32_t i = 0; i < crew->plan->jobs; i++)
    s->result->seconds_on_failures += crew->shared->slots[i].triage_seconds;
  return checkpoint(s, diag);
}

bool campaign_run(const Plan *plan, Store *store, CampaignRow *row, CampaignResult *result,
                  Diag *diag) {
  *result = (CampaignResult){.cpu_seconds_to_first_finding = -1};
  store_begin(store);
  store_add_campaign(store, row);
  if (!store_commit(store, diag))
    return false;

  double triage_ends = plan->seconds > 0 ? plan->seconds + plan->grace_seconds : INFINITY;
  Supervisor s = {.plan = plan,
                  .filer = {store, row},
                  .result = result,
                  .ticker = ticker_new(),
                  .tests_end = INFINITY,
                  .triage_ends = triage_ends,
                  .all_ends = triage_ends + fmax(WIND_DOWN_SECONDS, plan->grace_seconds),
                  .next_checkpoint = 1};
  store->keeps_waiting = keeps_waiting;
  store->waiter = &s;
  bool ok = crew_open(&s.crew, plan, diag) && supervise(&s, diag);
  store->keeps_waiting = NULL;
  store->waiter = NULL;
  ticker_clear(&s.ticker);
  crew_close(&s.crew);
  arena_destroy(&s.lasting);
  arena_destroy(&s.scratch);
  return ok;
}
