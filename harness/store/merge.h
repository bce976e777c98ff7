// Joins databases.
#ifndef STORE_MERGE_H
#define STORE_MERGE_H

#include "harness/store/store.h"

// Adds the campaigns and findings of the database at `path`, which store_open has accepted, in one
// transaction. Duplicates fold, and merging the same data again changes nothing.
bool store_merge(Store *store, const char *path, Diag *diag);

#endif
