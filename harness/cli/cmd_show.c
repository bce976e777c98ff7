#include "harness/campaign/replay.h"
#include "harness/cli/stored.h"
#include "harness/report/diff.h"
#include "harness/report/reproducers.h"
#include "harness/report/words.h"

static const Option option_case = {
    "case",      NULL, "print only the reduced case, as a file for corpus/regressions/",
    OPTION_FLAG, 0,    0};
static const Option option_original = {
    "original", NULL, "print only the case as it was before reduction", OPTION_FLAG, 0, 0};
static const Option option_export = {
    "export",    NULL, "print only a stand-alone reproducer in the target's language",
    OPTION_FLAG, 0,    0};

// An outcome longer than this is cut down to the part around its first difference.
enum { OUTCOME_WIDTH = 160 };

static void print_section(Text *out, const char *heading, const char *lines) {
  if (!lines || !*lines)
    return;
  text_printf(out, "\n%s\n", heading);
  text_add_indented(out, lines, 2);
}

static void print_outcome(Text *out, const char *label, const char *outcome, size_t from) {
  size_t length = strlen(outcome + from);
  text_printf(out, "%-10s%s%.*s%s\n", label, from ? "..." : "", OUTCOME_WIDTH, outcome + from,
              length > OUTCOME_WIDTH ? "..." : "");
}

static void print_outcomes(Text *out, const json_t *finding) {
  const char *expected = row_text(finding, "expected"), *actual = row_text(finding, "actual");
  if (json_is_string(json_object_get(finding, "input")))
    text_printf(out, "\n%-10s%s\n", "input",
                *row_text(finding, "input") ? row_text(finding, "input") : "(no arguments)");
  if (!*expected && !*actual)
    return;
  size_t offset = diff_first_offset(expected, actual);
  size_t from = offset > OUTCOME_WIDTH * 3 / 4 ? offset - OUTCOME_WIDTH / 4 : 0;
  print_outcome(out, "expected", expected, from);
  if (!*actual)
    return;
  print_outcome(out, "actual", actual, from);
  if (strcmp(expected, actual) != 0)
    text_printf(out, "%*s^ first difference\n", (int)(10 + (from ? 3 : 0) + offset - from), "");
}

static void print_facts(Text *out, const json_t *f) {
  uint64_t hits = (uint64_t)row_int(f, "hits");
  text_printf(out, "finding %lld: %s\n", row_int(f, "id"), finding_title(out->arena, f));
  text_printf(out, "%s; %s hit%s since %s UTC; fingerprint %s\n", row_text(f, "status"),
              grouped(hits).chars, plural(hits), row_text(f, "first_seen"),
              row_text(f, "fingerprint"));
  text_printf(out, "target %s%s%s; case from campaign %lld (%s)", row_text(f, "target"),
              *row_text(f, "target_version") ? " " : "", row_text(f, "target_version"),
              row_int(f, "campaign"), row_text(f, "engine"));
  if (*row_text(f, "seed"))
    text_printf(out, ", case seed %s", row_text(f, "seed"));
  text_add_char(out, '\n');
  if (row_int(f, "ours"))
    text_add(out, "This is a fault of passfuzz itself, not of the compiler under test.\n");
  if (strcmp(row_text(f, "triage"), "reduced") != 0)
    text_add(out, "It has not been reduced; `repro --reduce` does that.\n");
  else if (!row_int(f, "reproduced"))
    text_add(out, "It did not fail again when it was to be reduced.\n");
  size_t variants = json_array_size(json_object_get(f, "variants"));
  if (variants)
    text_printf(out, "It has %zu other reduced case%s, which --json lists.\n", variants,
                plural(variants));
  if (row_int(f, "flaky"))
    text_printf(out, "It is %s.\n", rate_text(out->arena, finding_rate(f)));
}

static void print_finding(Text *out, const json_t *f, const char *database) {
  Arena *arena = out->arena;
  print_facts(out, f);
  print_section(out, "what failed", row_text(f, "detail"));
  print_section(out,
                arena_printf(arena, "case (%s, from %lld)", finding_size(arena, f),
                             row_int(f, "original_ops")),
                finding_case_text(f));
  print_section(out, "before (-) and after (+)", finding_diff(arena, f));
  print_outcomes(out, f);
  print_section(out, "note", row_text(f, "note"));
  print_section(out, "reproduce", finding_command(arena, f, database));
}

static int export_finding(Args *args, Store *store, const json_t *finding, const char *case_text,
                          Text *out, Diag *diag) {
  Checker *checker = stored_checker(args, finding, diag);
  Case c;
  if (!checker || !finding_parse_case(checker->target, args->arena, case_text, &c, diag))
    return stored_cannot_run(args, store, finding, diag);
  const TargetLanguage *language = checker->target->class->language;
  if (!language) { // its language is that of cases
    text_add(out, case_text);
    return EXIT_CLEAN;
  }
  // The export is of what fails today, which tells it the input to use.
  Failure failure;
  bool fails = check_isolated(checker, &c, args->arena, &failure, NULL);
  if (fails)
    triage_blame(checker, &c, &failure);
  return language->export_case(checker, &c, fails ? &failure : NULL, out, diag) ? EXIT_CLEAN
                                                                                : EXIT_USAGE;
}

// A compiler that gives no program back has nothing to add to what is stored.
static bool export_as_stored(const Args *args, const json_t *finding, Text *out) {
  const TargetClass *class = target_class_named(row_text(finding, "target"), NULL);
  if (!class || !class->language || !class->language->only_runs || args_has(args, &option_tool) ||
      args_has(args, &option_target) || args_has(args, &option_original))
    return false;
  Reproducers reproducers = {0};
  text_add(out, reproducer_of(&reproducers, args->arena, finding).text);
  reproducers_destroy(&reproducers);
  return out->length > 0;
}

static int show(Args *args, Store *store, json_t *finding, Text *out, Diag *diag) {
  bool wants_original = args_has(args, &option_original);
  const char *case_text =
      wants_original ? row_text(finding, "original") : finding_case_text(finding);
  if (args_has(args, &option_export))
    return export_as_stored(args, finding, out)
               ? EXIT_CLEAN
               : export_finding(args, store, finding, case_text, out, diag);
  json_object_set_new(finding, "variants", store_variants(store, row_int(finding, "id"), -1));
  if (wants_original || args_has(args, &option_case)) {
    if (!*case_text) {
      diag_fail(diag, "the finding has no case, since the generator itself failed");
      return EXIT_USAGE;
    }
    text_printf(out, "// %s\n%s", finding_title(args->arena, finding), case_text);
  } else if (args_has(args, &option_json)) {
    json_object_set_new(finding, "command",
                        json_string(finding_command(args->arena, finding, store->path)));
    text_add_json(out, finding);
    text_add_char(out, '\n');
  } else {
    print_finding(out, finding, store->path);
  }
  return EXIT_CLEAN;
}

static int run_show(Args *args, Diag *diag) {
  return stored_act(args, STORE_READ, show, diag);
}

const Command command_show = {
    .name = "show",
    .operands = "ID",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Explain one finding, or write out its case",
    .description = "Shows what failed, the reduced case, the program before and after as a diff,\n"
                   "the input with the expected and the actual outcome, and the command that\n"
                   "reproduces it. Only --export may run the target.",
    .example = "passfuzz show 3 --case --output corpus/regressions/cse-across-store.pir",
    .options = (const Option *const[]){&option_db, &option_case, &option_original, &option_export,
                                       &option_output, TARGET_OPTIONS, &option_trusted_passes,
                                       &option_json, NULL},
    .run = run_show,
};
