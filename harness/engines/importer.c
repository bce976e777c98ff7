#include "harness/engines/importer.h"

#include "harness/campaign/record.h"
#include "harness/mutate/mutate.h"
#include "harness/report/summary.h"

#include <stdio.h>

static bool read_artifact(Importer *importer, const char *path, Case *c, Diag *diag) {
  Target *target = importer->checker->target;
  if (!case_read(&importer->arena, &importer->scratch, path, c, diag))
    return false;
  if (!case_may_be_for(c, target))
    return diag_fail(diag, "%s is a case for the target %s", path, c->target);
  c->target = target->class == &target_builtin ? NULL : target->class->name;
  if (!target_read_source(target, &importer->arena, c, diag) ||
      (!c->source && !target_accepts(target, c, diag)))
    return diag_fail(diag, "%s: %s", path, diag->message);
  const char *passes = importer->passes ? importer->passes : c->passes;
  if (passes && !(c->passes = target_pipeline(target, &importer->arena, passes, diag)))
    return diag_fail(diag, "%s: %s", path, diag->message);
  if (!c->inputs.count)
    gen_inputs_for_bare_case(c, target, 0);
  return true;
}

Imported importer_take(Importer *importer, const char *path, Diag *diag) {
  arena_reset(&importer->arena);
  Case c;
  Failure failure;
  if (!read_artifact(importer, path, &c, diag)) {
    importer->unreadable++;
    return IMPORT_UNREADABLE;
  }
  if (!check_isolated(importer->checker, &c, &importer->arena, &failure, NULL)) {
    importer->passing++;
    return IMPORT_PASSING;
  }
  importer->failing++;
  int64_t id = record_failure(importer->database, &importer->campaign, importer->checker, &c,
                              &failure, diag);
  if (id && !(*map_slot(&importer->lasting, &importer->findings, (uint64_t)id))++)
    fprintf(stderr, "finding %lld: %s\n", (long long)id, failure_kind_name(failure.kind));
  return id ? IMPORT_FAILING : IMPORT_ERROR;
}

json_t *importer_finish(Importer *importer, const Stats *stats, const Progress *progress,
                        const CampaignResult *result, Diag *diag) {
  Store store;
  if (!store_open(&store, importer->database, STORE_CREATE, diag))
    return NULL;
  store_begin(&store);
  store_add_campaign(&store, &importer->campaign);
  store_save_counts(&store, &importer->campaign, stats, progress);
  json_t *summary =
      store_commit(&store, diag) ? summary_load(&store, importer->campaign.id, result) : NULL;
  if (store_close(&store, diag))
    return summary;
  json_decref(summary);
  return NULL;
}

bool importer_check_database(const Importer *importer, Diag *diag) {
  Store store;
  if (strcmp(importer->database, STORE_IN_MEMORY) == 0)
    return diag_fail(diag, "this command needs a file as its --db");
  return store_open(&store, importer->database, STORE_CREATE, diag) && store_close(&store, diag);
}

void importer_destroy(Importer *importer) {
  arena_destroy(&importer->arena);
  arena_destroy(&importer->scratch);
  arena_destroy(&importer->lasting);
}
