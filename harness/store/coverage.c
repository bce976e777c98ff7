#include "harness/store/coverage.h"

#include "harness/store/printable.h"

#include <stdlib.h>

static void save_landmarks(Store *store, int64_t campaign, const Coverage *coverage) {
  static const char *const kinds[] = {
      [FUNCTION_PATTERN] = "pattern", [FUNCTION_PASS] = "pass", [FUNCTION_FOLDER] = "folder"};
  Arena arena = {0};
  const char **passes = landmarks_passes(coverage, &arena);
  json_t *rows = json_array();
  for (uint32_t i = 0; i < coverage->landmarks.count; i++) {
    const Landmark *landmark = &coverage->landmarks.at[i];
    json_array_append_new(rows, json_pack("[ssssi]", kinds[landmark->function->role],
                                          printable(&arena, landmark->name),
                                          printable(&arena, landmark->file),
                                          printable(&arena, passes[i]),
                                          (int)landmark_reach(landmark)));
  }
  char *text = json_dumps(rows, JSON_COMPACT);
  // A class may have two functions of one name; the one that got further stands.
  store_run(store,
            "INSERT OR IGNORE INTO landmarks SELECT NULL, value ->> 0, value ->> 1, value ->> 2"
            "  FROM json_each(?2);"
            "REPLACE INTO reached SELECT ?1, l.id, value ->> 3, max(value ->> 4) FROM json_each(?2)"
            "  CROSS JOIN landmarks AS l ON (kind, name, file) = (value ->> 0, value ->> 1, value ->> 2)"
            "  GROUP BY l.id",
            SQL_VALUES(SQL_I(campaign), SQL_T(text)));
  free(text);
  json_decref(rows);
  arena_destroy(&arena);
}

void store_save_coverage(Store *store, int64_t campaign, const Coverage *coverage, bool is_last) {
  const CoverageMap *map = coverage->map;
  store_run(store, "REPLACE INTO coverage VALUES (?, ?, ?, ?, ?)",
            SQL_VALUES(SQL_I(campaign), SQL_T(coverage->scope), SQL_I(map->blocks),
                       SQL_I(map->functions), SQL_I(map->counts)));
  if (is_last && coverage->landmarks.count)
    save_landmarks(store, campaign, coverage);
}
