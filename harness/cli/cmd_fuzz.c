#include "harness/cli/fuzzing.h"
#include "harness/report/summary.h"
#include "harness/report/words.h"

static const Option option_stop_after = {"stop-after",  "N", "stop once N findings are reduced",
                                         OPTION_NUMBER, 1,   0};

static void print_findings(Text *out, const json_t *findings, const char *database) {
  size_t count = json_array_size(findings);
  if (!count) {
    text_add(out, "no findings\n");
    return;
  }
  text_printf(out, "\n%zu finding%s:\n", count, plural(count));
  findings_print_table(out, findings);
  if (!strcmp(database, STORE_IN_MEMORY))
    return;
  text_printf(out, "\nTo see one: passfuzz show %lld --db ",
              row_int(json_array_get(findings, 0), "id"));
  text_add_shell_word(out, database);
  text_add_char(out, '\n');
}

static int run_fuzz(Args *args, Diag *diag) {
  Fuzzing f;
  if (!fuzzing_open(&f, args, "fuzz", diag))
    return EXIT_USAGE;
  if (f.validate)
    f.row.engine = "prove";
  f.plan.stop_after = args_number(args, &option_stop_after, 0);
  json_t *summary = fuzzing_run(&f, diag);
  store_close(&f.store, diag);
  if (!summary)
    return EXIT_USAGE;

  const json_t *findings = json_object_get(summary, "findings");
  Text out = {.arena = args->arena};
  if (args_has(args, &option_json)) {
    text_add_json(&out, summary);
    text_add_char(&out, '\n');
  } else {
    summary_print_counts(&out, summary);
    print_findings(&out, findings, f.store.path);
  }
  int status = json_array_size(findings) ? EXIT_FINDING : EXIT_CLEAN;
  json_decref(summary);
  return cli_write(args, &out, status, diag);
}

const Command command_fuzz = {
    .name = "fuzz",
    .operands = "",
    .summary = "Run a campaign: generate programs, test the passes, and record what fails",
    .description =
        "Runs for 30 seconds unless --time or --count says otherwise, on all cores and from a\n"
        "fresh seed. Without --passes, each program gets a random pipeline from the pool. Every\n"
        "finding is blamed, reduced and stored in the database. Ctrl-C ends the campaign early,\n"
        "with its summary.",
    .example = "passfuzz fuzz --time 10s --pool cse,dce",
    .options = (const Option *const[]){FUZZING_OPTIONS, &option_stop_after, NULL},
    .run = run_fuzz,
};
