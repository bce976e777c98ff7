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

static void print_expected(Text *out, const Datum *element) {
  const Bound *bound = mark_bound(element->mark);
  if (bound) {
    text_add(out, "Near(");
    python_cell(out, ELEM_F64, cell_from_double(ELEM_F64, bound->centre));
    text_add(out, ", ");
    python_cell(out, ELEM_F64, cell_from_double(ELEM_F64, bound->radius));
    text_add_char(out, ')');
  } else if (element->mark != MARK_NONE && element->mark < MARK_CONSTANTS) {
    text_add(out, "ANY");
  } else {
    python_cell(out, element->elem, element->cell);
  }
}

static const Shape *shape_of(const Datum *leaf) {
  static const Shape scalar;
  return leaf->kind == TYPE_SCALAR ? &scalar : &leaf->shape;
}

static void print_nested(Text *out, const Datum *leaf, uint32_t axis, uint32_t *next,
                         bool with_marks) {
  if (axis == shape_of(leaf)->rank) {
    Datum element = datum_element(leaf, (*next)++);
    element.mark = with_marks ? element.mark : MARK_NONE;
    print_expected(out, &element);
    return;
  }
  text_add_char(out, '[');
  for (uint32_t i = 0; i < leaf->shape.dims[axis]; i++) {
    text_add(out, i ? ", " : "");
    print_nested(out, leaf, axis + 1, next, with_marks);
  }
  text_add_char(out, ']');
}

void python_datum(Text *out, const Datum *leaf) {
  print_nested(out, leaf, 0, &(uint32_t){0}, false);
}

void python_numbers(Text *out, const uint32_t *numbers, uint32_t count) {
  text_add_char(out, '[');
  for (uint32_t i = 0; i < count; i++) {
    text_add(out, i ? ", " : "");
    text_add_uint(out, numbers[i]);
  }
  text_add_char(out, ']');
}

void python_bytes(Text *out, const char *text) {
  text_add(out, "b\"");
  for (const unsigned char *at = (const unsigned char *)text; *at; at++)
    text_printf(out, isprint(*at) && !strchr("\"\\", *at) ? "%c" : "\\x%02x", *at);
  text_add_char(out, '"');
}

const char *python_dtype(Elem elem) {
  static const char *const names[ELEM_END] = {[ELEM_BOOL] = "bool",
                                              [ELEM_I2] = "int2",
                                              [ELEM_I4] = "int4",
                                              [ELEM_I8] = "int8",
                                              [ELEM_I16] = "int16",
                                              [ELEM_I32] = "int32",
                                              [ELEM_I64] = "int64",
                                              [ELEM_F8E4M3FN] = "float8_e4m3fn",
                                              [ELEM_F8E5M2] = "float8_e5m2",
                                              [ELEM_F16] = "float16",
                                              [ELEM_BF16] = "bfloat16",
                                              [ELEM_F32] = "float32",
                                              [ELEM_F64] = "float64"};
  return names[elem];
}

// A failure may come from a database, so its text must not be able to leave the comment.
static void add_to_comment(Text *out, const char *text) {
  for (; *text && *text != '\n'; text++)
    text_add_char(out, (char)(isprint((unsigned char)*text) ? *text : '?'));
}

void python_comment_on(Text *out, const Target *target, const Failure *failure) {
  text_printf(out, "# Found with ");
  add_to_comment(out, target->version);
  text_printf(out, ": %s in ", failure_kind_name(failure->kind));
  add_to_comment(out, failure->culprit);
  text_add(out, "\n# ");
  add_to_comment(out, failure->detail);
  text_add_char(out, '\n');
}

void python_script_head(Text *out, const Target *target, const Failure *failure,
                        const char *imports) {
  // Python looks for the name of an encoding in the first two lines, so those are fixed.
  text_add(out,
           "#!/usr/bin/env python3\n"
           "# Prints what is expected and what happens. The exit status is 1 if they differ.\n");
  if (failure)
    python_comment_on(out, target, failure);
  text_printf(
      out,
      "import re\nimport sys\nfrom collections import namedtuple\nfrom math import inf, nan\n%s",
      imports);
}

static void print_values(Text *out, const char *key, Datum *const *leaves, uint32_t count) {
  text_printf(out, "        \"%s\": [", key);
  for (uint32_t i = 0; i < count; i++) {
    text_add(out, i ? ", " : "");
    print_nested(out, leaves[i], 0, &(uint32_t){0}, true);
  }
  text_add(out, "],\n");
}

static void print_shapes(Text *out, Datum *const *leaves, uint32_t count) {
  text_add(out, "        \"shapes\": [");
  for (uint32_t i = 0; i < count; i++) {
    text_add(out, i ? ", " : "");
    python_numbers(out, shape_of(leaves[i])->dims, shape_of(leaves[i])->rank);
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
  print_shapes(out, leaves.at, result_count);
  if (inputs->are_mutable) {
    print_values(out, "arguments", leaves.at + result_count, leaves.count - result_count);
    text_add(out, "        \"storages\": {");
    for (uint32_t i = 0, printed = 0; i < leaves.count; i++)
      if (leaves.at[i]->kind == TYPE_BUFFER && shape_cells(&leaves.at[i]->shape))
        text_printf(out, "%s%u: %u", printed++ ? ", " : "", i, wire_first_sharing(&leaves, i));
    text_add(out, "},\n");
  }
  text_add(out, "    }\n");
}

static const char script_comparison[] =
    "\n\n# Every way to round the program's floats gives a value within `radius` of `centre`.\n"
    "Near = namedtuple(\"Near\", \"centre radius\")\n"
    "ANY = \"any\"  # the specification leaves the value open\n"
    "\n\ndef agrees(expected, actual):\n"
    "    if isinstance(expected, dict):\n"
    "        return all(agrees(value, actual[key]) for key, value in expected.items())\n"
    "    if isinstance(expected, list) and isinstance(actual, list):\n"
    "        return len(expected) == len(actual) and all(map(agrees, expected, actual))\n"
    "    if isinstance(expected, Near) and isinstance(actual, float):\n"
    "        return abs(actual - expected.centre) <= expected.radius\n"
    "    return expected is ANY or repr(expected) == repr(actual)\n";

static const char script_end[] =
    "        print(\"expected:\", expected, flush=True)\n"
    "        actual = observe(program(*arguments), arguments, expected)\n"
    "        print(\"actual:  \", actual)\n"
    "        differs |= not agrees(expected, actual)\n"
    "    print(\"DIFFERENT\" if differs else \"no difference\")\n"
    "    return differs\n"
    "\n\nif __name__ == \"__main__\":\n"
    "    sys.exit(run_cases())\n";

void python_script_tail(Text *out, Checker *checker, const Case *c, const ScriptInputs *inputs) {
  Arena arena = {0};
  Oracle *oracle = oracle_new(&arena, c->module);
  const Profile *profile = &checker->target->profile;
  uint32_t printed = 0;
  text_printf(out, "%s\n\ndef cases():\n", script_comparison);
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    const Input *input = &c->inputs.at[i];
    Outcome outcome;
    if (!subset_run(oracle, input, profile, &outcome)) {
      Hazards touched =
          outcome.end == END_UNDEFINED ? 1U << outcome.cause : outcome.hazards & profile->avoided;
      text_printf(out, "    # An input is left out: %s.\n",
                  touched ? hazard_summary(hazards_first(touched)) : "it does not return");
      continue;
    }
    if (inputs->prepare && !inputs->prepare(inputs->context, out, input))
      continue;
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
