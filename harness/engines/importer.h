// Tests the files that an engine left, and records those that fail as findings.
#ifndef ENGINES_IMPORTER_H
#define ENGINES_IMPORTER_H

#include "harness/campaign/campaign.h"

typedef struct Importer {
  Checker *checker;
  const char *database;
  const char *passes; // in place of each case's own; may be NULL
  CampaignRow campaign;
  Arena arena, scratch, lasting;
  Map findings; // the ids so far
  uint32_t failing, passing, unreadable;
} Importer;

typedef enum Imported { IMPORT_FAILING, IMPORT_PASSING, IMPORT_UNREADABLE, IMPORT_ERROR } Imported;

// IMPORT_UNREADABLE and IMPORT_ERROR, which is trouble with the database, leave a message. A new
// finding is announced on standard error.
Imported importer_take(Importer *importer, const char *path, Diag *diag);
// Saves the campaign's counts and gives its summary, or NULL.
json_t *importer_finish(Importer *importer, const Stats *stats, const Progress *progress,
                        const CampaignResult *result, Diag *diag);
// Refuses a database that cannot be used, before any work is done.
bool importer_check_database(const Importer *importer, Diag *diag);
void importer_destroy(Importer *importer);

#endif
