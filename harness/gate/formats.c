// The gate's result as plain text, JSON, JUnit XML and Markdown. All its strings have been through
// printable(), so escaping each format's own marks is all that keeps them text.
#include "harness/gate/gate.h"

#include "harness/report/diff.h"
#include "harness/report/words.h"

#include <ctype.h>

// GitHub shows no job summary that is larger than 1 MiB.
enum { MARKDOWN_ROWS = 200, MARKDOWN_DETAILS = 20, MARKDOWN_BLOCK_BYTES = 8192 };

static const char *item_title(Arena *arena, const GateItem *item) {
  return item->finding ? finding_title(arena, item->finding) : "";
}

static const char *item_note(Arena *arena, const GateItem *item) {
  if (item->note && item->verdict == GATE_FIXED)
    return arena_printf(arena, "can leave the known-findings file: %s", item->note);
  const char *note = item->note ? item->note : "";
  const char *rate =
      item->verdict < GATE_SKIPPED ? rate_text(arena, finding_rate(item->finding)) : "";
  return arena_printf(arena, "%s%s%s", note, *note && *rate ? "; " : "", rate);
}

// What is not worth a line of its own: it passes, and did so before.
static bool is_routine(const Gate *gate, const GateItem *item) {
  if (item->path)
    return item->verdict >= GATE_SKIPPED && !item->is_undecided;
  return item->verdict == GATE_FIXED && !item->note &&
         map_get(&gate->was_fixed, (uint64_t)row_int(item->finding, "id"));
}

// Everything that one needs to act on a failure, since a CI job's database may be out of reach.
static const char *item_story(Arena *arena, const Gate *gate, const GateItem *item) {
  Text story = {.arena = arena};
  const json_t *f = item->finding;
  text_add_indented(&story, row_text(f, "detail"), 0);
  if (!item->path) {
    const char *diff = finding_diff(arena, f);
    text_printf(&story, "\n%s", finding_case_text(f));
    if (diff)
      text_printf(&story, "\nbefore (-) and after (+):\n%s", diff);
    text_printf(&story, "\nreproduce: %s\n", finding_command(arena, f, gate->filer.store->path));
  }
  text_printf(&story, "fingerprint: %s\n", row_text(f, "fingerprint"));
  return text_string(&story);
}

typedef struct Inputs {
  uint64_t all, judged;
} Inputs;

// Of the regression cases, the stored findings and the campaign together.
static Inputs inputs_of(const Gate *gate) {
  return (Inputs){gate->regressions->inputs + gate->replayed->inputs +
                      (uint64_t)row_int(gate->campaign, "inputs"),
                  gate->regressions->inputs_judged + gate->replayed->inputs_judged +
                      (uint64_t)row_int(gate->campaign, "inputs_judged")};
}

static const char *judged_text(Arena *arena, const Gate *gate) {
  Inputs inputs = inputs_of(gate);
  return arena_printf(arena, "%s of %s inputs judged", grouped(inputs.judged).chars,
                      grouped(inputs.all).chars);
}

// NULL unless the gate is undecided.
static const char *undecided_reason(Arena *arena, const Gate *gate) {
  Verdict verdict = gate_verdict(gate);
  return verdict.status == EXIT_UNDECIDED ? on_one_line(arena, verdict.reason) : NULL;
}

static void print_tally(Text *out, const Gate *gate) {
  for (GateVerdict verdict = 0; verdict < GATE_VERDICT_COUNT; verdict++)
    if (gate_verdict_fails(verdict) || gate_count(gate, verdict))
      text_printf(out, "%s%u %s", verdict ? ", " : "", gate_count(gate, verdict),
                  gate_verdict_name(verdict));
  if (gate->accepts)
    text_printf(out, "; %u accepted", gate->accepted);
  text_printf(out, "; %s", judged_text(out->arena, gate));
  if (gate->campaign)
    text_printf(out, "; %s program%s in %.1f s",
                grouped((uint64_t)row_int(gate->campaign, "programs")).chars,
                plural((uint64_t)row_int(gate->campaign, "programs")),
                row_real(gate->campaign, "seconds"));
}

static const char *gate_word(const Gate *gate) {
  int status = gate_verdict(gate).status;
  return status == EXIT_CLEAN ? "passed" : status == EXIT_FINDING ? "failed" : "undecided";
}

void gate_print_text(Text *out, const Gate *gate) {
  Arena *arena = out->arena;
  for (uint32_t i = 0; i < gate->items.count; i++) {
    const GateItem *item = &gate->items.at[i];
    if (is_routine(gate, item))
      continue;
    text_printf(out, "%-9s  %s: %s\n", gate_verdict_name(item->verdict),
                gate_item_name(arena, item), item_title(arena, item));
    text_add_indented(out, item_note(arena, item), 11);
    if (gate_verdict_fails(item->verdict))
      text_add_indented(out, item_story(arena, gate, item), 11);
  }
  const char *reason = undecided_reason(arena, gate);
  if (reason)
    text_printf(out, "undecided: %s\n", reason);
  text_printf(out, "gate %s: ", gate_word(gate));
  print_tally(out, gate);
  text_add_char(out, '\n');
}

void gate_print_json(Text *out, const Gate *gate) {
  json_t *items = json_array();
  for (uint32_t i = 0; i < gate->items.count; i++) {
    const GateItem *item = &gate->items.at[i];
    json_t *entry = json_pack("{ss ss* ss*}", "verdict", gate_verdict_name(item->verdict), "path",
                              item->path, "note", item->note);
    static const char *const columns[] = {"id",  "kind",  "pass", "rewrite",     "fingerprint",
                                          "ops", "flaky", "runs", "failed_runs", "known"};
    for (size_t c = 0; c < COUNT_OF(columns); c++)
      json_object_set(entry, columns[c], json_object_get(item->finding, columns[c]));
    json_array_append_new(items, entry);
  }
  Inputs inputs = inputs_of(gate);
  json_t *result =
      json_pack("{sb ss? sI sI si so sO?}", "passed", gate_verdict(gate).status == EXIT_CLEAN,
                "undecided", undecided_reason(out->arena, gate), "inputs", (json_int_t)inputs.all,
                "inputs_judged", (json_int_t)inputs.judged, "accepted", (int)gate->accepted,
                "items", items, "campaign", gate->campaign);
  text_add_json(out, result);
  text_add_char(out, '\n');
  json_decref(result);
}

static void add_xml(Text *out, const char *text) {
  for (; *text; text++)
    if (strchr("<>&\"", *text))
      text_printf(out, "&#%d;", *text);
    else
      text_add_char(out, *text);
}

static void print_testcase(Text *out, const Gate *gate, const GateItem *item) {
  Arena *arena = out->arena;
  const char *title = item_title(arena, item);
  // Ids differ from one database to the next, and a test's name should not.
  text_printf(out, "    <testcase classname=\"passfuzz.%s\" name=\"",
              item->path ? "regressions" : "findings");
  add_xml(out, item->path
                   ? item->path
                   : arena_printf(arena, "%s [%s]", title, row_text(item->finding, "fingerprint")));
  text_add(out, "\">");
  if (gate_verdict_fails(item->verdict)) {
    text_printf(out, "<failure type=\"%s\" message=\"", gate_verdict_name(item->verdict));
    add_xml(out, title);
    text_add(out, "\">");
    add_xml(out, item_story(arena, gate, item));
    text_add(out, "</failure>");
  } else if (item->verdict < GATE_FIXED) {
    text_printf(out, "<skipped message=\"%s%s", gate_verdict_name(item->verdict),
                *item_note(arena, item) ? ": " : "");
    add_xml(out, item_note(arena, item));
    text_add(out, "\"/>");
  }
  text_add(out, "</testcase>\n");
}

// It stands for the run as a whole, and is in error if that has too little evidence.
static void print_last_testcase(Text *out, const Gate *gate, const char *reason) {
  text_printf(out, "    <testcase classname=\"passfuzz\" name=\"%s\" time=\"%.3f\">",
              gate->campaign ? "campaign" : "replay", row_real(gate->campaign, "seconds"));
  if (reason) {
    text_add(out, "<error type=\"undecided\" message=\"");
    add_xml(out, reason);
    text_add(out, "\"/>");
  }
  text_printf(out, "<system-out>%s", judged_text(out->arena, gate));
  if (gate->campaign)
    text_printf(out, "; %lld programs with --seed %s", row_int(gate->campaign, "programs"),
                gate->filer.campaign->seed);
  text_add(out, "</system-out></testcase>\n");
}

void gate_print_junit(Text *out, const Gate *gate) {
  uint32_t failures = 0, skipped = 0;
  for (GateVerdict verdict = 0; verdict < GATE_FIXED; verdict++)
    *(gate_verdict_fails(verdict) ? &failures : &skipped) += gate_count(gate, verdict);
  const char *reason = undecided_reason(out->arena, gate);
  double seconds = row_real(gate->campaign, "seconds");
  text_printf(out,
              "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
              "  <testsuite name=\"passfuzz\" tests=\"%u\" failures=\"%u\" errors=\"%d\" "
              "skipped=\"%u\" time=\"%.3f\">\n",
              gate->items.count + 1, failures, reason != NULL, skipped, seconds);
  for (uint32_t i = 0; i < gate->items.count; i++)
    print_testcase(out, gate, &gate->items.at[i]);
  print_last_testcase(out, gate, reason);
  text_add(out, "  </testsuite>\n</testsuites>\n");
}

static size_t longest_backtick_run(const char *text) {
  size_t longest = 0;
  for (size_t run = 0; *text; text++)
    longest = max_u64(longest, run = *text == '`' ? run + 1 : 0);
  return longest;
}

// Any ASCII punctuation may be escaped, which keeps it from making markup, a link or a new cell.
static void add_markdown(Text *out, const char *text) {
  for (; *text; text++) {
    if (*text == '<' || *text == '>' || *text == '&') {
      text_add(out, *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;");
      continue;
    }
    if (ispunct((unsigned char)*text) && !strchr("-,;()'\"/", *text))
      text_add_char(out, '\\');
    text_add_char(out, *text == '\n' ? ' ' : *text);
  }
}

static void add_code_block(Text *out, const char *text) {
  size_t width = max_u64(3, longest_backtick_run(text) + 1), length = strlen(text);
  char *fence = memset(arena_zalloc(out->arena, width + 1), '`', width);
  bool is_cut = length > MARKDOWN_BLOCK_BYTES;
  if (is_cut)
    for (length = MARKDOWN_BLOCK_BYTES; (text[length] & 0xc0) == 0x80;)
      length--;
  text_printf(out, "%s\n%.*s%s%s\n", fence, (int)length, text, is_cut ? "\n(cut short)\n" : "",
              fence);
}

static void print_markdown_rows(Text *out, const Gate *gate) {
  Arena *arena = out->arena;
  uint32_t rows = 0;
  for (GateVerdict verdict = 0; verdict < GATE_VERDICT_COUNT; verdict++)
    for (uint32_t i = 0; i < gate->items.count; i++) {
      const GateItem *item = &gate->items.at[i];
      if (item->verdict != verdict || is_routine(gate, item) || rows++ >= MARKDOWN_ROWS)
        continue;
      if (rows == 1)
        text_add(out, "\n| Verdict | What | Failure | Note |\n|---|---|---|---|\n");
      text_printf(out, gate_verdict_fails(verdict) ? "| **%s**" : "| %s",
                  gate_verdict_name(verdict));
      const char *cells[] = {gate_item_name(arena, item), item_title(arena, item),
                             item_note(arena, item)};
      for (size_t cell = 0; cell < COUNT_OF(cells); cell++) {
        text_add(out, " | ");
        add_markdown(out, cells[cell]);
      }
      text_add(out, " |\n");
    }
  if (rows > MARKDOWN_ROWS)
    text_printf(out, "\nAnd %u more.\n", rows - MARKDOWN_ROWS);
}

void gate_print_markdown(Text *out, const Gate *gate) {
  text_printf(out, "## passfuzz gate %s\n\n", gate_word(gate));
  print_tally(out, gate);
  if (gate->campaign)
    text_printf(out, " with `--seed %s`", gate->filer.campaign->seed);
  text_add(out, ".\n");
  const char *reason = undecided_reason(out->arena, gate);
  if (reason) {
    text_add(out, "\n**Too little was tested:** ");
    add_markdown(out, reason);
    text_add(out, ".\n");
  }
  print_markdown_rows(out, gate);
  for (uint32_t i = 0, shown = 0; i < gate->items.count && shown < MARKDOWN_DETAILS; i++) {
    const GateItem *item = &gate->items.at[i];
    if (!gate_verdict_fails(item->verdict))
      continue;
    shown++;
    text_add(out, "\n### ");
    add_markdown(out, arena_printf(out->arena, "%s: %s", gate_item_name(out->arena, item),
                                   item_title(out->arena, item)));
    text_add(out, "\n\n");
    add_code_block(out, item_story(out->arena, gate, item));
  }
}
