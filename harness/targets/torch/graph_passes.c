#include "harness/process/locate.h"
#include "harness/targets/torch/torch.h"
#include "src/support/file.h"

#include <stdio.h>

static void count_effects(Trial *trial, const json_t *effects) {
  static const PassEffect by_number[] = {EFFECT_NONE, EFFECT_CLEANUP, EFFECT_BEYOND_CLEANUP};
  const char *name;
  const json_t *effect;
  json_object_foreach((json_t *)effects, name, effect) {
    size_t number = (size_t)json_integer_value(effect);
    trial_count_pass(trial, framework_word(name),
                     number < COUNT_OF(by_number) ? by_number[number] : EFFECT_UNSEEN);
  }
}

static const char *kept_text(Trial *trial, const json_t *reply, const char *key) {
  const char *text = worker_text(reply, key);
  return *text ? arena_printf(&trial->checker->arena, "%s", text) : NULL;
}

void torch_take_passes(Trial *trial, const json_t *reply) {
  static const char invalid[] = "InvalidGraph: ";
  Failure *failure = &trial->failure;
  count_effects(trial, json_object_get(reply, "effects"));
  trial->evidence.before = kept_text(trial, reply, "before");
  trial->evidence.after = kept_text(trial, reply, "after");
  const char *stage = worker_text(reply, "stage"), *error = worker_text(reply, "error");
  if (!trial_failed(trial) || !worker_has_trouble(reply))
    return;
  if (strncmp(error, invalid, strlen(invalid)) == 0) {
    // It is the broken rule, a colon, and the place.
    const char *rule = error + strlen(invalid);
    failure->kind = FAILURE_INVALID_IR;
    snprintf(failure->signature, sizeof failure->signature, "%.*s", (int)strcspn(rule, ":"), rule);
    snprintf(failure->detail, sizeof failure->detail, "%s", rule);
  }
  if (registry_find(&trial->checker->target->registry, framework_word(stage), NULL) >= 0) {
    snprintf(failure->culprit, sizeof failure->culprit, "%s", stage);
    failure->input = NO_INPUT;
    failure->ours = false;
  }
  if (strcmp(failure->signature, failure->culprit) == 0)
    failure->signature[0] = 0;
}

bool torch_script_copy(Text *out, const char *file, Diag *diag) {
  static const char own_import[] = "from passfuzz_";
  Arena arena = {0};
  Source source;
  const char *path = locate_own_file(&arena, file);
  bool is_read = file_read(&arena, path ? path : file, &source, diag);
  text_add(out, "\n\n");
  for (const char *line = is_read ? source.chars : ""; *line;) {
    size_t length = strcspn(line, "\n");
    length += line[length] != 0;
    if (strncmp(line, own_import, strlen(own_import)) != 0)
      text_add_chars(out, line, length);
    line += length;
  }
  arena_destroy(&arena);
  return is_read;
}
