#include "harness/cli/case_files.h"
#include "harness/cli/function_tests.h"
#include "harness/cli/fuzzing.h"
#include "harness/gate/gate.h"
#include "src/support/file.h"

#include <math.h>
#include <unistd.h>

#define DEFAULT_KNOWN "passfuzz-known.txt"
#define DEFAULT_REGRESSIONS "corpus/regressions"
#define LEAST_FINISHING_SECONDS 10.0

static const Option option_known = {
    "known",      "FILE", "the known findings (default " DEFAULT_KNOWN ", if it exists)",
    OPTION_INPUT, 0,      0};
static const Option option_accept = {
    "accept",    "NOTE", "add what fails the gate to the known findings, with this note",
    OPTION_TEXT, 0,      0};
static const Option option_strict = {
    "strict", NULL, "also fail on open findings that are not known", OPTION_FLAG, 0, 0};
static const Option option_replay_only = {"replay-only", NULL, "do not fuzz", OPTION_FLAG, 0, 0};
static const Option option_junit = {"junit", "FILE", "write JUnit XML", OPTION_OUTPUT, 0, 0};
static const Option option_markdown = {"markdown",    "FILE", "write a Markdown summary",
                                       OPTION_OUTPUT, 0,      0};

// Tells in `ran` whether it is a case for this target.
static bool replay_case_file(Gate *gate, Args *args, const char *path, bool *ran, Diag *diag) {
  Target *target = gate->checker->target;
  Case c;
  if (!cli_is_native_file(target, path)) {
    if (!cli_read_program(args, target, path, &c, diag))
      return false;
    if (c.passes && strcmp(c.target ? c.target : target_builtin.name, target->class->name) != 0) {
      gate_replay_case(gate, path, NULL);
      return true;
    }
  }
  // --passes and --seed are the campaign's: a regression runs the same way every time.
  Args plain = {.arena = args->arena, .scratch = args->scratch};
  FunctionTests tests;
  if (!cli_read_all_tests(&plain, target, path, &tests, diag))
    return false;
  for (const FunctionTest *test = tests.at; test != VEC_END(&tests); test++) {
    const char *name = tests.count == 1 ? path : function_place(args->arena, path, test->function);
    if (test->c.module)
      gate_replay_case(gate, name, &test->c);
    else
      gate_miss_case(gate, name, test->detail);
  }
  return *ran = true;
}

// The cases of one operand, or of the default folder.
typedef struct Regressions {
  const char *operand; // NULL for the default folder
  PathVec paths;
} Regressions;

typedef VEC(Regressions) RegressionsVec;

static bool find_regressions(Args *args, RegressionsVec *all, Diag *diag) {
  const Checker *checker = cli_checker(args, diag);
  Regressions found = {0};
  if (!checker ||
      (!args->operands.count &&
       !case_files_find_if_any(args, checker->target, DEFAULT_REGRESSIONS, &found.paths, diag)))
    return false;
  if (found.paths.count)
    VEC_PUSH(args->arena, all, found);
  for (uint32_t i = 0; i < args->operands.count; i++) {
    found = (Regressions){.operand = args->operands.at[i]};
    if (!case_files_find(args, checker->target, found.operand, &found.paths, diag))
      return false;
    VEC_PUSH(args->arena, all, found);
  }
  return true;
}

static bool replay_regressions(Gate *gate, Args *args, const RegressionsVec *all, Diag *diag) {
  gate->checker->settings.source_fuel = FUEL_FOR_USERS_PROGRAMS;
  for (uint32_t i = 0; i < all->count; i++) {
    const Regressions *some = &all->at[i];
    bool ran = false;
    for (uint32_t k = 0; k < some->paths.count; k++)
      if (!replay_case_file(gate, args, some->paths.at[k], &ran, diag))
        return false;
    if (some->operand && !ran)
      gate->evidence = verdict_join(
          gate->evidence, verdict_undecided("%s has no case for the target %s", some->operand,
                                            gate->checker->target->class->name));
  }
  gate->checker->settings.source_fuel = 0;
  return true;
}

// A gate that fuzzes makes its database. One that only replays must find what it is to replay.
static bool check_database(const Args *args, const RegressionsVec *regressions, Diag *diag) {
  const char *path = args_text(args, &option_db, DEFAULT_DATABASE);
  bool is_needed = args_has(args, &option_db) || !regressions->count;
  return !args_has(args, &option_replay_only) || !is_needed || !strcmp(path, STORE_IN_MEMORY) ||
         access(path, F_OK) == 0 ||
         diag_fail(diag,
                   "%s: there is no such database, so --replay-only has no findings to replay",
                   path);
}

static bool write_text(const char *path, Text *text, Diag *diag) {
  const char *chars = text_string(text);
  return file_write(path, chars, text->length, diag);
}

static bool write_format(Args *args, const Gate *gate, const Option *option,
                         void (*print)(Text *, const Gate *), Diag *diag) {
  if (!args_has(args, option))
    return true;
  Text text = {.arena = args->scratch};
  print(&text, gate);
  return write_text(args_text(args, option, NULL), &text, diag);
}

static bool accept_failures(Gate *gate, const char *note, Diag *diag) {
  const Source *old = &gate->known.source;
  Text file = {.arena = gate->arena};
  text_add(&file, old->chars);
  if (old->length && old->chars[old->length - 1] != '\n')
    text_add_char(&file, '\n');
  for (uint32_t i = 0; i < gate->items.count; i++) {
    GateItem *item = &gate->items.at[i];
    if (!item->finding || !(gate_verdict_fails(item->verdict) || item->is_undecided))
      continue;
    item->note = known_add(&gate->known, &file, item->finding, note);
    item->verdict = item->is_undecided ? GATE_SKIPPED : GATE_KNOWN;
    item->is_undecided = false;
    gate->accepted++;
  }
  return !gate->accepted || write_text(old->name, &file, diag);
}

static bool fuzz(Gate *gate, Fuzzing *f, Diag *diag) {
  gate->checker->baseline = gate->baseline;
  gate->campaign = fuzzing_run(f, diag);
  gate->checker->baseline = NULL;
  gate->evidence = verdict_join(gate->evidence, f->result.evidence);
  if (gate->campaign && f->result.interrupted)
    return diag_fail(diag, "the gate was interrupted; what it found is in %s", f->store.path);
  return gate->campaign != NULL;
}

static bool run_steps(Gate *gate, Fuzzing *f, Args *args, const RegressionsVec *regressions,
                      Diag *diag) {
  if (!replay_regressions(gate, args, regressions, diag))
    return false;
  gate_replay_findings(gate);
  if (!store_ok(&f->store, diag) || !(args_has(args, &option_replay_only) || fuzz(gate, f, diag)))
    return false;
  gate_finish_triage(gate, fmax(LEAST_FINISHING_SECONDS, f->plan.seconds / 4));
  gate_judge_findings(gate);
  const char *note = args_text(args, &option_accept, NULL);
  return store_ok(&f->store, diag) && (!note || accept_failures(gate, note, diag));
}

static int write_results(Args *args, const Gate *gate, Diag *diag) {
  Text out = {.arena = args->arena};
  (args_has(args, &option_json) ? gate_print_json : gate_print_text)(&out, gate);
  int status = cli_write(args, &out, gate_verdict(gate).status, diag);
  return write_format(args, gate, &option_junit, gate_print_junit, diag) &&
                 write_format(args, gate, &option_markdown, gate_print_markdown, diag)
             ? status
             : EXIT_USAGE;
}

static int run_gate(Args *args, Diag *diag) {
  Gate gate = {args->arena, .strict = args_has(args, &option_strict),
               .accepts = args_has(args, &option_accept),
               .replayed = ARENA_ZEROED(args->arena, Stats, 1),
               .regressions = ARENA_ZEROED(args->arena, Stats, 1)};
  bool may_be_missing = !args_has(args, &option_known) || args_has(args, &option_accept);
  Fuzzing f;
  RegressionsVec regressions = {0};
  const char *known = args_text(args, &option_known, DEFAULT_KNOWN);
  if (!outputs_spare(args, known, diag) ||
      !known_read(args->arena, known, may_be_missing, &gate.known, diag) ||
      !find_regressions(args, &regressions, diag) || !check_database(args, &regressions, diag) ||
      !fuzzing_open(&f, args, "gate", diag))
    return EXIT_USAGE;
  // A test that is under way at the end may be a hang, which takes some seconds to tell.
  f.plan.grace_seconds = fmax(f.plan.grace_seconds, LEAST_FINISHING_SECONDS);
  gate.checker = f.plan.checker;
  gate.baseline = gate.checker->baseline;
  gate.checker->baseline = NULL;
  gate.filer = (Filer){&f.store, &f.row};
  int status = run_steps(&gate, &f, args, &regressions, diag) ? write_results(args, &gate, diag)
                                                              : EXIT_USAGE;
  gate_destroy(&gate);
  return store_close(&f.store, diag) ? status : EXIT_USAGE;
}

const Command command_gate = {
    .name = "gate",
    .operands = "[FILE|DIR...]",
    .most_operands = ANY_NUMBER,
    .summary = "Replay and fuzz for CI, and fail only on what is new or has come back",
    .description =
        "Replays the given regression cases (default " DEFAULT_REGRESSIONS ", if it exists) and\n"
        "the stored findings, then runs a campaign. A line of the known-findings file has a\n"
        "fingerprint or a KIND:PASS:REWRITE pattern, then a note. With too little evidence to "
        "pass,\n"
        "it exits with 3.",
    .example = "passfuzz gate --time 2m --junit passfuzz.xml --markdown summary.md",
    .options =
        (const Option *const[]){&option_known, &option_accept, &option_strict, &option_replay_only,
                                &option_junit, &option_markdown, FUZZING_OPTIONS, NULL},
    .run = run_gate,
};
