// What a guide keeps in the database from one campaign to the next.
#include "harness/guide/lore.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

// The weights start from those of so many of the latest campaigns, which may be shards.
enum { CAMPAIGNS_REMEMBERED = 8 };

static void add_heirloom(void *context, json_t *row) {
  Guide *guide = context;
  VEC_PUSH(&guide->arena, &guide->heirlooms,
           (Heirloom){row_int(row, "hash"),
                      arena_printf(&guide->arena, "%s", row_text(row, "program"))});
}

static void add_weight(void *weights, json_t *row) {
  weights_inherit(weights, row_text(row, "choice"), row_real(row, "weight"));
}

bool guide_open(Guide *guide, const Recipe *recipe, Target *target, const char *scope, Store *store,
                Diag *diag) {
  *guide = (Guide){.recipe = recipe, .target = target, .scope = scope};
  Lore *lore = mmap(NULL, sizeof *lore, PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (lore == MAP_FAILED)
    return diag_fail(diag, "cannot make shared memory for guidance: %s", strerror(errno));
  guide->lore = lore;
  store_visit(store,
              "SELECT hash, program FROM corpus WHERE scope = ? AND length(program) < ?"
              "  ORDER BY id DESC LIMIT ?",
              SQL_VALUES(SQL_T(guide->scope), SQL_I(LONGEST_KEPT_TEXT), SQL_I(MOST_HEIRLOOMS)),
              add_heirloom, guide);
  store_visit(store,
              "SELECT choice, total(weight * tries) / total(tries) AS weight FROM weights"
              "  WHERE tries > 0 AND campaign IN (SELECT id FROM coverage JOIN campaigns"
              "    ON id = campaign WHERE scope = ? ORDER BY started DESC LIMIT ?)"
              "  GROUP BY choice ORDER BY total(tries) DESC LIMIT ?",
              SQL_VALUES(SQL_T(guide->scope), SQL_I(CAMPAIGNS_REMEMBERED), SQL_I(WEIGHT_SLOTS / 2)),
              add_weight, &lore->weights);
  return store_ok(store, diag);
}

void guide_close(Guide *guide) {
  if (guide->lore)
    munmap(guide->lore, sizeof(Lore));
  arena_destroy(&guide->arena);
}

static void save_weights(const Guide *guide, Store *store, int64_t campaign) {
  json_t *rows = json_array();
  for (uint32_t i = 0; i < WEIGHT_SLOTS; i++) {
    const Weight *weight = &guide->lore->weights.slots[i];
    if (weight->is_named && weight->tries)
      json_array_append_new(rows, json_pack("[sIf]", weight->choice, (json_int_t)weight->tries,
                                            weight_value(weight)));
  }
  char *text = json_dumps(rows, JSON_COMPACT | JSON_REAL_PRECISION(3));
  store_run(
      store,
      "REPLACE INTO weights SELECT ?, value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)",
      SQL_VALUES(SQL_I(campaign), SQL_T(text)));
  free(text);
  json_decref(rows);
}

void guide_save(const void *context, Store *store, int64_t campaign) {
  const Guide *guide = context;
  Lore *lore = guide->lore;
  SqlValue scope = SQL_T(guide->scope);
  for (uint32_t i = 0; i < guide->heirlooms.count; i++)
    if (atomic_exchange(&lore->is_spent[i], false))
      store_run(store, "DELETE FROM corpus WHERE scope = ? AND hash = ?",
                SQL_VALUES(scope, SQL_I(guide->heirlooms.at[i].hash)));
  for (uint32_t count = lore_kept_count(lore); lore->saved_count < count; lore->saved_count++) {
    const char *text = lore_text(lore, lore->saved_count);
    if (text)
      store_run(
          store, "REPLACE INTO corpus VALUES (NULL, ?, ?, ?, ?)",
          SQL_VALUES(SQL_I(campaign), scope, SQL_I(hash_bytes(text, strlen(text))), SQL_T(text)));
  }
  // What was new late is rare, and the rest is soon found again.
  store_run(store,
            "DELETE FROM corpus WHERE id IN"
            "  (SELECT id FROM corpus WHERE scope = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            SQL_VALUES(scope, SQL_I(MOST_HEIRLOOMS)));
  save_weights(guide, store, campaign);
}
