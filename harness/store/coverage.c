#include "harness/store/coverage.h"

#include "harness/store/printable.h"

#include <stdlib.h>

// There are thousands, so only those that got further are written. The last save writes all, since
// the pass of a pattern that was never tried depends on its neighbours.
static void save_landmarks(Store *store, int64_t campaign, Coverage *coverage,
                           const Progress *progress) {
  static const char *const kinds[] = {
      [FUNCTION_PATTERN] = "pattern", [FUNCTION_PASS] = "pass", [FUNCTION_FOLDER] = "folder"};
  Arena arena = {0};
  const char **passes = landmarks_passes(coverage, &arena);
  json_t *rows = json_array();
  for (uint32_t i = 0; i < coverage->landmarks.count; i++) {
    Landmark *landmark = &coverage->landmarks.at[i];
    Reach reach = landmark_reach(landmark);
    if (landmark->saved_reach == 1 + reach && !progress->ending)
      continue;
    landmark->saved_reach = 1 + reach;
    json_array_append_new(rows, json_pack("[ssssi]", kinds[landmark->function->role],
                                          printable(&arena, landmark->name),
                                          printable(&arena, landmark->file),
                                          printable(&arena, passes[i]), (int)reach));
  }
  char *text = json_dumps(rows, JSON_COMPACT);
  // A class may have two functions of one name; the one that got further stands.
  store_run(store,
            "INSERT OR IGNORE INTO landmarks SELECT NULL, value ->> 0, value ->> 1, value ->> 2"
            "  FROM json_each(?2);"
            "INSERT INTO reached"
            "  SELECT ?1, l.id, value ->> 3, value ->> 4, iif(value ->> 4, round(?3, 4), NULL)"
            "  FROM json_each(?2) CROSS JOIN landmarks AS l"
            "  WHERE (kind, name, file) = (value ->> 0, value ->> 1, value ->> 2)"
            "  ON CONFLICT DO UPDATE SET pass = excluded.pass, reach = excluded.reach,"
            "    cpu_seconds = coalesce(cpu_seconds, excluded.cpu_seconds)"
            "    WHERE excluded.reach >= reach",
            SQL_VALUES(SQL_I(campaign), SQL_T(text), SQL_R(progress->cpu_seconds)));
  free(text);
  json_decref(rows);
  arena_destroy(&arena);
}

void store_save_coverage(Store *store, int64_t campaign, Coverage *coverage,
                         const Progress *progress) {
  const CoverageMap *map = coverage->map;
  store_run(store, "REPLACE INTO coverage VALUES (?, ?, ?, ?, ?)",
            SQL_VALUES(SQL_I(campaign), SQL_T(coverage->scope), SQL_I(map->blocks),
                       SQL_I(map->functions), SQL_I(map->counts)));
  if (coverage->landmarks.count)
    save_landmarks(store, campaign, coverage, progress);
}
