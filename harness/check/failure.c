#include "harness/check/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *const kind_names[] = {"none",  "wrong-result", "invalid-ir",
                                         "crash", "hang",         "unsound-analysis"};

const char *failure_kind_name(FailureKind kind) {
  return kind_names[kind];
}

FailureKind failure_kind_named(const char *name) {
  for (size_t kind = 0; kind < COUNT_OF(kind_names); kind++)
    if (strcmp(name, kind_names[kind]) == 0)
      return (FailureKind)kind;
  return FAILURE_NONE;
}

void failure_set(Failure *failure, FailureKind kind, const char *culprit, const char *signature,
                 const char *detail_format, ...) {
  // Built apart, since the arguments may point into the old failure.
  Failure next = {.kind = kind, .input = NO_INPUT};
  snprintf(next.culprit, sizeof next.culprit, "%s", culprit);
  snprintf(next.signature, sizeof next.signature, "%s", signature ? signature : "");
  va_list arguments;
  va_start(arguments, detail_format);
  vsnprintf(next.detail, sizeof next.detail, detail_format, arguments);
  va_end(arguments);
  *failure = next;
}
