#include "harness/targets/listed_bugs.h"

#include "src/support/embed.h"
#include "src/support/map.h"
#include "src/support/rng.h"

EMBED(listed_bugs_text, "corpus/bugs/known.json");

const json_t *listed_bugs(const Target *target) {
  static json_t *by_target;
  if (!target->class->language)
    return NULL;
  if (!by_target)
    by_target = json_loads(listed_bugs_text, 0, NULL);
  return json_object_get(by_target, target->class->name);
}

bool listed_bug_is_in_release(const Target *target, const json_t *bug) {
  const char *gone = json_string_value(json_object_get(bug, "gone_in"));
  const char *release = target->version ? strpbrk(target->version, "0123456789") : NULL;
  return !gone || (release && strverscmp(release, gone) < 0);
}

static bool runs_its_pass(const Target *target, const json_t *bug, const char *passes) {
  const json_t *names = json_object_get(bug, "passes");
  for (size_t i = 0; i < json_array_size(names); i++)
    if (strstr(passes, json_string_value(json_array_get(names, i))))
      return true;
  return target->class->pipeline_is_set;
}

void listed_bugs_steer(const Target *target, const char *passes, uint64_t seed, Profile *profile) {
  const json_t *bugs = listed_bugs(target);
  for (size_t i = 0; passes && i < json_array_size(bugs); i++) {
    const json_t *bug = json_array_get(bugs, i);
    const char *without = json_string_value(json_object_get(bug, "without"));
    if (!without || !runs_its_pass(target, bug, passes) || !listed_bug_is_in_release(target, bug))
      continue;
    // Bugs with one trigger share the draw, and a new entry changes no other's.
    Rng rng = rng_seeded(seed ^ hash_bytes(without, strlen(without)));
    if (rng_percent(&rng, 50))
      profile_switch_off(profile, without, &(Diag){0});
  }
}
