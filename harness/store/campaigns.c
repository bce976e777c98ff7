#include "harness/store/campaigns.h"

#include "harness/store/coverage.h"
#include "harness/store/printable.h"
#include "src/support/version.h"

#include <stdlib.h>

static void add_word(Store *store, json_t *words, const char *word) {
  json_array_append_new(words, json_string(printable(&store->scratch, word)));
}

static void add_option(Store *store, json_t *words, const char *name, const char *const *values,
                       uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    add_word(store, words, name);
    add_word(store, words, values[i]);
  }
}

static char *dump_and_release(json_t *words) {
  char *text = json_dumps(words, JSON_COMPACT);
  json_decref(words);
  return text;
}

void store_add_campaign(Store *store, CampaignRow *campaign) {
  if (campaign->id)
    return;
  const Target *target = campaign->target;
  json_t *command_words = json_array(), *option_words = json_array();
  for (int i = 0; i < campaign->argc; i++)
    add_word(store, command_words, campaign->argv[i]);
  add_option(store, option_words, "--tool", &target->options.tool, target->options.tool != NULL);
  add_option(store, option_words, "--reference", &target->options.reference,
             target->options.reference != NULL);
  add_option(store, option_words, "--plugin", target->options.plugins,
             target->options.plugin_count);
  add_option(store, option_words, "--exec", target->options.filters, target->options.filter_count);
  char *command = dump_and_release(command_words), *options = dump_and_release(option_words);
  campaign->id = store_run(
      store,
      "INSERT INTO campaigns (uuid, engine, version, git_commit, target, target_version,"
      "  target_options, command, seed, shard, jobs, started)"
      "VALUES (lower(hex(randomblob(16))), ?, ?, ?, ?, ?, ?, ?, ?, ?, max(?, 1), " SQL_NOW ");"
      "SELECT last_insert_rowid()",
      SQL_VALUES(SQL_T(campaign->engine), SQL_T(passfuzz_version), SQL_T(passfuzz_commit),
                 SQL_T(target->class->name), SQL_T(printable(&store->scratch, target->version)),
                 SQL_T(options), SQL_T(command), SQL_T(campaign->seed), SQL_T(campaign->shard),
                 SQL_I(campaign->jobs)));
  free(command);
  free(options);
}

static void save_pass(Store *store, int64_t campaign, const Pass *pass, const PassCounts *counts) {
  const uint64_t *effects = counts->effects;
  store_run(store, "REPLACE INTO pass_counts VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_VALUES(SQL_I(campaign), SQL_T(pass->name), SQL_I(pass_runs(counts)),
                       SQL_I(pass_changes(counts)), SQL_I(effects[EFFECT_UNSEEN]),
                       SQL_I(effects[EFFECT_CLEANUP]), SQL_I(effects[EFFECT_BEYOND_CLEANUP]),
                       SQL_I(pass->role != ROLE_PASS)));
  for (uint32_t i = 0; i < pass->rewrite_count; i++)
    store_run(store, "REPLACE INTO rewrite_counts VALUES (?, ?, ?, ?)",
              SQL_VALUES(SQL_I(campaign), SQL_T(pass->name), SQL_T(pass->rewrites[i]),
                         SQL_I(counts->rewrites[i])));
}

void store_save_counts(Store *store, const CampaignRow *campaign, const Stats *stats,
                       const Progress *progress) {
  SqlValue id = SQL_I(campaign->id);
  Coverage *coverage = campaign->target->coverage;
  store_run(store,
            "UPDATE campaigns SET updates = updates + 1, seconds = round(?2, 4),"
            "  cpu_seconds = round(?3, 4), programs = ?4, ops = ?5, inputs = ?6,"
            "  inputs_judged = ?7, passes_run = ?8, ending = ?9 WHERE id = ?1;"
            "REPLACE INTO samples SELECT ?1, round(?2, 4), round(?3, 4), ?4, count(*), ?10, ?11"
            "  FROM hits WHERE campaign = ?1",
            SQL_VALUES(id, SQL_R(progress->seconds), SQL_R(progress->cpu_seconds),
                       SQL_I(stats->programs), SQL_I(stats->ops), SQL_I(stats->inputs),
                       SQL_I(stats->inputs_judged), SQL_I(stats->passes_run),
                       SQL_T(progress->ending), SQL_I(progress->worker_bytes),
                       SQL_I(coverage ? coverage->map->blocks : 0)));
  if (coverage)
    store_save_coverage(store, campaign->id, coverage, progress);
  const Registry *registry = &campaign->target->registry;
  for (uint32_t i = 0; i < registry->count; i++)
    if (pass_runs(&stats->passes[i]) || campaign_includes(campaign->target, i))
      save_pass(store, campaign->id, registry->passes[i], &stats->passes[i]);
  store_run(store, "DELETE FROM unjudged WHERE campaign = ?", SQL_VALUES(id));
  for (Unjudged reason = 0; reason < UNJUDGED_COUNT; reason++)
    if (stats_unjudged(stats, reason))
      store_run(store, "REPLACE INTO unjudged VALUES (?, ?, ?)",
                SQL_VALUES(id, SQL_T(unjudged_name(reason)), SQL_I(stats_unjudged(stats, reason))));
  for (Event event = 0; event < EVENT_COUNT; event++)
    if (stats->events[event])
      store_run(store, "REPLACE INTO events VALUES (?, ?, ?)",
                SQL_VALUES(id, SQL_T(event_name(event)), SQL_I(stats->events[event])));
}
