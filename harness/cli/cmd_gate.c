#include "harness/cli/case_files.h"
#include "harness/cli/fuzzing.h"
#include "harness/cli/stored.h"
#include "harness/gate/gate.h"
#include "src/support/file.h"

#include <math.h>
#include <unistd.h>

#define DEFAULT_KNOWN "passfuzz-known.txt"
#define DEFAULT_REGRESSIONS "corpus/regressions"
#define LEAST_FINISHING_SECONDS 10.0

static const Option option_known = {
    "known",     "FILE", "the known findings (default " DEFAULT_KNOWN ", if it exists)",
    OPTION_TEXT, 0,      0};
static const Option option_accept = {
    "accept",    "NOTE", "add what fails the gate to the known findings, with this note",
    OPTION_TEXT, 0,      0};
static const Option option_strict = {
    "strict", NULL, "also fail on open findings that are not known", OPTION_FLAG, 0, 0};
static const Option option_replay_only = {"replay-only", NULL, "do not fuzz", OPTION_FLAG, 0, 0};
static const Option option_junit = {"junit", "FILE", "write JUnit XML", OPTION_TEXT, 0, 0};
static const Option option_markdown = {"markdown",  "FILE", "write a Markdown summary",
                                       OPTION_TEXT, 0,      0};

static bool replay_case_file(Gate *gate, Args *args, const char *path, Diag *diag) {
  Target *target = gate->checker->target;
  Case c;
  if (!cli_is_native_file(target, path)) {
    if (!case_read(args->arena, args->scratch, path, &c, diag))
      return false;
    if (c.passes && strcmp(c.target ? c.target : target_builtin.name, target->class->name) != 0) {
      gate_replay_case(gate, path, NULL);
      return true;
    }
  }
  // --passes and --seed are the campaign's: a regression runs the same way every time.
  Args plain = {.arena = args->arena, .scratch = args->scratch};
  if (!cli_read_case(&plain, target, path, &c, diag))
    return false;
  gate_replay_case(gate, path, &c);
  return true;
}

static bool replay_regressions(Gate *gate, Args *args, Diag *diag) {
  if (!args->operands.count && access(DEFAULT_REGRESSIONS, F_OK) == 0)
    VEC_PUSH(args->arena, &args->operands, DEFAULT_REGRESSIONS);
  PathVec paths = {0};
  bool ok = true;
  for (uint32_t i = 0; ok && i < args->operands.count; i++)
    ok = case_files_find(args->arena, gate->checker->target, args->operands.at[i], &paths, diag);
  gate->checker->settings.source_fuel = FUEL_FOR_USERS_PROGRAMS;
  for (uint32_t i = 0; ok && i < paths.count; i++)
    ok = replay_case_file(gate, args, paths.at[i], diag);
  gate->checker->settings.source_fuel = 0;
  return ok;
}

static bool write_text(const char *path, Text *text, Diag *diag) {
  const char *chars = text_string(text);
  return file_write(path, chars, text->length, diag);
}

static bool write_format(Args *args, const Gate *gate, const Option *option,
                         void (*print)(Text *, const Gate *), Diag *diag) {
  if (!args_has(args, option))
    return true;
  if (!stored_spares_database(args, option, diag))
    return false;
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
  if (!gate_fails(gate))
    return true;
  for (uint32_t i = 0; i < gate->items.count; i++) {
    GateItem *item = &gate->items.at[i];
    if (!gate_verdict_fails(item->verdict))
      continue;
    item->note = known_add(&gate->known, &file, item->finding, note);
    item->verdict = GATE_KNOWN;
  }
  return write_text(old->name, &file, diag);
}

static bool fuzz(Gate *gate, Fuzzing *f, Diag *diag) {
  gate->campaign = fuzzing_run(f, diag);
  if (gate->campaign && f->result.interrupted)
    return diag_fail(diag, "the gate was interrupted; what it found is in %s", f->store.path);
  return gate->campaign != NULL;
}

static bool run_steps(Gate *gate, Fuzzing *f, Args *args, Diag *diag) {
  if (!replay_regressions(gate, args, diag))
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
  int status = cli_write(args, &out, gate_fails(gate) ? EXIT_FINDING : EXIT_CLEAN, diag);
  return write_format(args, gate, &option_junit, gate_print_junit, diag) &&
                 write_format(args, gate, &option_markdown, gate_print_markdown, diag)
             ? status
             : EXIT_USAGE;
}

static int run_gate(Args *args, Diag *diag) {
  Gate gate = {args->arena, .strict = args_has(args, &option_strict)};
  bool may_be_missing = !args_has(args, &option_known) || args_has(args, &option_accept);
  Fuzzing f;
  if (!known_read(args->arena, args_text(args, &option_known, DEFAULT_KNOWN), may_be_missing,
                  &gate.known, diag) ||
      !fuzzing_open(&f, args, "gate", diag))
    return EXIT_USAGE;
  gate.checker = f.plan.checker;
  gate.filer = (Filer){&f.store, &f.row};
  int status = run_steps(&gate, &f, args, diag) ? write_results(args, &gate, diag) : EXIT_USAGE;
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
        "fingerprint or a KIND:PASS:REWRITE pattern, then a note.",
    .example = "passfuzz gate --time 2m --junit passfuzz.xml --markdown summary.md",
    .options =
        (const Option *const[]){&option_known, &option_accept, &option_strict, &option_replay_only,
                                &option_junit, &option_markdown, FUZZING_OPTIONS, NULL},
    .run = run_gate,
};
