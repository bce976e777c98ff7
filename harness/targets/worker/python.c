#include "harness/targets/worker/python.h"

#include "harness/targets/worker/subset.h"

#include <ctype.h>

void python_cell(Text *out, Elem elem, uint64_t cell) {
  if (elem == ELEM_BOOL)
    text_add(out, cell ? "True" : "False");
  else if (elem_is_int(elem))
    text_add_int(out, (int64_t)cell);
  else
    cell_print(out, ELEM_F64, cell_from_double(ELEM_F64, cell_to_double(elem, cell)));
}

void python_cells(Text *out, Elem elem, const uint64_t *cells, uint32_t count) {
  text_add_char(out, '[');
  for (uint32_t i = 0; i < count; i++) {
    text_add(out, i ? ", " : "");
    python_cell(out, elem, cells[i]);
  }
  text_add_char(out, ']');
}

static void print_nested(Text *out, const Datum *array, uint32_t axis, uint32_t index) {
  if (axis == array->shape.rank) {
    python_cell(out, array->elem, array->cells[index]);
    return;
  }
  for (uint32_t i = 0; i < array->shape.dims[axis]; i++) {
    text_add(out, i ? ", " : "[");
    print_nested(out, array, axis + 1, index + i * array->strides[axis]);
  }
  text_add_char(out, ']');
}

void python_datum(Text *out, const Datum *leaf) {
  if (leaf->kind == TYPE_SCALAR)
    python_cell(out, leaf->elem, leaf->cell);
  else
    print_nested(out, leaf, 0, leaf->offset);
}

void python_numbers(Text *out, const uint32_t *numbers, uint32_t count) {
  text_add_char(out, '[');
  for (uint32_t i = 0; i < count; i++) {
    text_add(out, i ? ", " : "");
    text_add_uint(out, numbers[i]);
  }
  text_add_char(out, ']');
}

const char *python_dtype(Elem elem) {
  static const char *const names[ELEM_END] = {
      [ELEM_BOOL] = "bool",     [ELEM_I8] = "int8",     [ELEM_I32] = "int32",  [ELEM_I64] = "int64",
      [ELEM_BF16] = "bfloat16", [ELEM_F32] = "float32", [ELEM_F64] = "float64"};
  return names[elem];
}

// A failure may come from a database, so its text must not be able to leave the comment.
static void add_to_comment(Text *out, const char *text) {
  for (; *text && *text != '\n'; text++)
    text_add_char(out, (char)(isprint((unsigned char)*text) ? *text : '?'));
}

void python_script_head(Text *out, const Target *target, const Failure *failure,
                        const char *imports) {
  // Python looks for the name of an encoding in the first two lines, so those are fixed.
  text_add(out,
           "#!/usr/bin/env python3\n"
           "# Prints what is expected and what happens. The exit status is 1 if they differ.\n");
  if (failure) {
    text_printf(out, "# Found with ");
    add_to_comment(out, target->version);
    text_printf(out, ": %s in ", failure_kind_name(failure->kind));
    add_to_comment(out, failure->culprit);
    text_add(out, "\n# ");
    add_to_comment(out, failure->detail);
    text_add_char(out, '\n');
  }
  text_printf(out, "import re\nimport sys\nfrom math import inf, nan\n%s", imports);
}

static void print_values(Text *out, const char *key, Datum *const *leaves, uint32_t count) {
  text_printf(out, "        \"%s\": [", key);
  for (uint32_t i = 0; i < count; i++) {
    text_add(out, i ? ", " : "");
    python_datum(out, leaves[i]);
  }
  text_add(out, "],\n");
}

static void print_types(Text *out, Datum *const *leaves, uint32_t count, bool with_numbers) {
  text_add(out, "        \"types\": [");
  for (uint32_t i = 0; i < count; i++) {
    const char *number = with_numbers ? wire_number_type(leaves[i]->kind, leaves[i]->elem) : NULL;
    text_printf(out, "%s\"%s\"", i ? ", " : "", number ? number : python_dtype(leaves[i]->elem));
  }
  text_add(out, "],\n");
}

static void print_case(Text *out, Arena *arena, const Outcome *outcome,
                       const ScriptInputs *inputs) {
  DatumVec leaves = {0};
  VEC_RESERVE(arena, &leaves, 1);
  wire_add_leaves(arena, &leaves, outcome->results, outcome->result_count);
  uint32_t result_count = leaves.count;
  wire_add_leaves(arena, &leaves, outcome->arguments, outcome->argument_count);
  text_add(out, "    yield [");
  for (uint32_t i = 0; i < leaves.count - result_count; i++)
    text_printf(out, "%sa%u", i ? ", " : "", i);
  text_add(out, "], {\n");
  print_values(out, "results", leaves.at, result_count);
  print_types(out, leaves.at, result_count, inputs->with_numbers);
  if (inputs->are_mutable) {
    print_values(out, "arguments", leaves.at + result_count, leaves.count - result_count);
    text_add(out, "        \"storages\": {");
    for (uint32_t i = 0, printed = 0; i < leaves.count; i++)
      if (leaves.at[i]->kind == TYPE_BUFFER)
        text_printf(out, "%s%u: %u", printed++ ? ", " : "", i, wire_first_sharing(&leaves, i));
    text_add(out, "},\n");
  }
  text_add(out, "    }\n");
}

static const char script_end[] =
    "        print(\"expected:\", expected, flush=True)\n"
    "        actual = observe(program(*arguments), arguments, expected)\n"
    "        print(\"actual:  \", actual)\n"
    "        differs |= repr(actual) != repr(expected)\n"
    "    print(\"DIFFERENT\" if differs else \"no difference\")\n"
    "    return differs\n"
    "\n\nif __name__ == \"__main__\":\n"
    "    sys.exit(run_cases())\n";

void python_script_tail(Text *out, Checker *checker, const Case *c, const ScriptInputs *inputs) {
  Arena arena = {0};
  Oracle *oracle = oracle_new(&arena, c->module);
  Hazards undefined = checker->target->profile.avoided;
  uint32_t printed = 0;
  text_add(out, "\n\ndef cases():\n");
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    const Input *input = &c->inputs.at[i];
    Outcome outcome;
    if (!subset_run(oracle, input, undefined, &outcome)) {
      Hazards touched = outcome.hazards & undefined;
      text_printf(out, "    # An input is left out: %s.\n",
                  touched ? hazard_summary((HazardIndex)__builtin_ctz(touched))
                          : "it does not return");
      continue;
    }
    DatumVec leaves = {0};
    wire_add_leaves(&arena, &leaves, input->arguments, input->argument_count);
    inputs->print(out, &leaves);
    print_case(out, &arena, &outcome, inputs);
    printed++;
  }
  arena_destroy(&arena);
  // A crash of the compiler shows without any run.
  if (!printed)
    text_add(out, "    yield from ()\n");
  text_add(out, "\n\ndef runs():\n    yield from cases()\n");
  for (uint32_t i = 0; printed && i < inputs->repeats; i++)
    text_add(out, "    yield next(cases())\n");
  text_printf(out,
              "\n\ndef run_cases():\n"
              "    print(versions(), flush=True)\n"
              "    program, differs = compile_program(), False\n"
              "    for arguments, expected in runs():\n%s",
              script_end);
}
