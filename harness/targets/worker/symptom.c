#include "harness/targets/worker/symptom.h"

#include "harness/targets/worker/worker.h"

#include <ctype.h>
#include <stdio.h>

// The first line of a message, without its folders, numbers, and names of values.
static void add_stable_words(char *signature, size_t size, const char *message) {
  size_t length = strlen(signature), word_start = length;
  for (const char *at = message; *at && *at != '\n' && length + 1 < size;) {
    size_t name_length = 0;
    bool varies = *at == '%';
    for (; isalnum((unsigned char)at[name_length]) || at[name_length] == '%'; name_length++)
      varies |= isdigit((unsigned char)at[name_length]) != 0;
    if (varies) {
      at += name_length;
    } else if (*at == '/') {
      length = word_start;
      at++;
    } else if (*at == '[' || *at == '{' || *at == '<') {
      break; // shapes and dumps of code follow
    } else {
      signature[length++] = (char)(isprint((unsigned char)*at) ? *at : '?');
      if (*at++ == ' ')
        word_start = length;
    }
  }
  signature[length] = 0;
}

void symptom_of_trouble(const json_t *reply, const char *culprit, const char *exporter,
                        Failure *failure) {
  const char *died = worker_text(reply, "died"), *stage = worker_text(reply, "stage");
  const char *error = worker_text(reply, "error"), *detail = worker_text(reply, "detail");
  char signature[120] = "";
  if (worker_hung(reply)) {
    failure_set(failure, FAILURE_HANG, culprit, stage, "out of time in stage %s", stage);
  } else if (*died) {
    snprintf(signature, sizeof signature, "%s", died);
    static const char *const last_words[] = {" Check failed", " what():", " ERROR:"};
    for (size_t i = 0; i < COUNT_OF(last_words); i++)
      if (strstr(detail, last_words[i]))
        add_stable_words(signature, sizeof signature, strstr(detail, last_words[i]));
    failure_set(failure, FAILURE_CRASH, culprit, signature, "%s in stage %s\n%s", died, stage,
                detail);
  } else {
    add_stable_words(signature, sizeof signature, error);
    failure_set(failure, FAILURE_CRASH, culprit, signature, "%s\n%s", error, detail);
  }
  // The frameworks take every program that is exported correctly.
  failure->ours = strcmp(stage, "worker") == 0 || strcmp(stage, "parse") == 0 ||
                  strstr(error, "Unable to parse module") || strstr(error, "Failed to parse using");
  if (failure->ours)
    snprintf(failure->culprit, sizeof failure->culprit, "%s", exporter);
}

void symptom_of_misfit(const WireReader *reader, const char *culprit, Failure *failure) {
  failure_set(failure, FAILURE_WRONG_RESULT, culprit, "wrong type or shape",
              "a value has the wrong type or shape: %s", reader->diag.message);
}
