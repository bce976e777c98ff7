// What a test found. It holds no pointers, so it can pass through pipes and shared memory.
#ifndef CHECK_FAILURE_H
#define CHECK_FAILURE_H

#include "src/support/base.h"

typedef enum FailureKind {
  FAILURE_NONE,
  FAILURE_WRONG_RESULT,
  FAILURE_INVALID_IR,
  FAILURE_CRASH,
  FAILURE_HANG,
  FAILURE_UNSOUND_ANALYSIS,
} FailureKind;

// The culprit of a failure that some pass of the pipeline caused, until blame finds which.
#define CULPRIT_PIPELINE "pipeline"
// The culprit when the oracle and an input's `expect` disagree.
#define CULPRIT_EXPECTATION "expectation"
#define NO_INPUT UINT32_MAX

// How often a case fails. Both are 0 unless it was seen to fail only sometimes.
typedef struct Rate {
  uint32_t failures, runs;
} Rate;

typedef struct Failure {
  FailureKind kind;
  // The fault is in passfuzz's generator, oracle, exporter or reader, not in what it tests.
  bool ours;
  bool
      shared; // the bug lies in code that many passes use, so the culprit is only where it was seen
  char culprit[96]; // a pass, an analysis, a stage of lowering, or a part of passfuzz
  char rewrite[64]; // the guilty rewrite, or ""
  bool is_pattern;  // that is a pattern of another compiler
  char change[64];  // where there is no rewrite: what the pass did to the reduced case, or ""
  char known[64];   // the name of the known upstream bug that it is, or ""
  // What tells this bug from others of its kind and culprit, such as a broken rule or the top of a
  // stack. It holds no names, numbers or addresses that vary from case to case.
  char signature[192];
  Rate rate;
  uint32_t input;    // the input that shows it, or NO_INPUT
  char detail[6144]; // for people: the first difference, the verifier's message, the stack
} Failure;

const char *failure_kind_name(FailureKind kind);
// FAILURE_NONE if there is none such.
FailureKind failure_kind_named(const char *name);

void failure_set(Failure *failure, FailureKind kind, const char *culprit, const char *signature,
                 const char *detail_format, ...) PRINTF_LIKE(5, 6);

#endif
