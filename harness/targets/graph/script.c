// A short Python script that shows a case with the compiler's own packages alone.
#include "harness/targets/graph/graph.h"
#include "harness/targets/worker/python.h"
#include "harness/targets/worker/subset.h"

#include <ctype.h>
#include <math.h>

static const char checking[] =
    "\n\ndef check(inputs, expected, radii):\n"
    "    \"\"\"Every way to round the floats gives a result within its radius.\"\"\"\n"
    "    actual = run(inputs)\n"
    "    print(\"expected:\", expected, \"\\nactual:  \", actual)\n"
    "    assert [(a.dtype, a.shape) for a in actual] == [(e.dtype, e.shape) for e in expected]\n"
    "    for a, e, radius in zip(actual, expected, radii):\n"
    "        assert np.all((a == e) | (abs(a.astype(float) - e) < radius) | np.isinf(radius))\n"
    "\n\n";

void graph_script_text(Text *out, const char *text) {
  text_add(out, "'''\n");
  for (; *text; text++) {
    text_add(out, *text == '\\' || *text == '\'' ? "\\" : "");
    text_add_char(out, *text);
  }
  text_add(out, "'''");
}

// A case may come from a database, so only letters and the like get into the script.
void graph_script_without(Text *out, const PipelineStep *step) {
  text_add_char(out, '"');
  for (const char *at = step->options[0].text; at && *at; at++)
    text_add_char(out, (char)(isalnum((unsigned char)*at) || *at == '_' ? *at : ' '));
  text_add(out, "\".split()");
}

static void print_arrays(Text *out, const DatumVec *leaves) {
  text_add(out, "    [");
  for (uint32_t i = 0; i < leaves->count; i++) {
    const Datum *leaf = leaves->at[i];
    text_add(out, i ? ",\n     np.array(" : "np.array(");
    python_datum(out, leaf);
    text_printf(out, ", \"%s\")", python_dtype(leaf->elem));
    if (leaf->kind != TYPE_SCALAR && !shape_cells(&leaf->shape)) {
      text_add(out, ".reshape(");
      python_numbers(out, leaf->shape.dims, leaf->shape.rank);
      text_add_char(out, ')');
    }
  }
  text_add(out, "],\n");
}

// Around the oracle's own value, which is not the centre of its bound.
static double radius_of(Datum element) {
  const Bound *bound = mark_bound(element.mark);
  if (!bound)
    return element.mark != MARK_NONE && element.mark < MARK_CONSTANTS ? INFINITY : 0;
  return nextafter(bound->radius + fabs(bound->centre - cell_to_double(element.elem, element.cell)),
                   INFINITY);
}

static void print_radii(Text *out, Arena *arena, const Datum *leaf) {
  Datum *radii = datum_array(arena, TYPE_TENSOR, ELEM_F64,
                             leaf->kind == TYPE_SCALAR ? &(Shape){0} : &leaf->shape);
  bool is_exact = true;
  for (uint32_t i = 0; i < shape_cells(&radii->shape); i++) {
    radii->cells[i] = cell_from_double(ELEM_F64, radius_of(datum_element(leaf, i)));
    is_exact &= !radii->cells[i];
  }
  if (is_exact)
    text_add_char(out, '0');
  else
    python_datum(out, radii);
}

static void print_check(Text *out, Arena *arena, const Input *input, const Outcome *outcome) {
  DatumVec arguments = {0}, results = {0};
  wire_add_leaves(arena, &arguments, input->arguments, input->argument_count);
  wire_add_leaves(arena, &results, outcome->results, outcome->result_count);
  for (uint32_t i = 0; i < outcome->trace.count; i++)
    VEC_PUSH(arena, &results, outcome->trace.at[i].value);
  text_add(out, "check(\n");
  print_arrays(out, &arguments);
  print_arrays(out, &results);
  text_add(out, "    [");
  for (uint32_t i = 0; i < results.count; i++) {
    text_add(out, i ? ", " : "");
    print_radii(out, arena, results.at[i]);
  }
  text_add(out, "],\n)\n");
}

bool graph_export_script(Checker *checker, const Case *c, const Failure *failure, Text *out,
                         Diag *diag) {
  const Target *target = checker->target;
  const GraphCompiler *compiler = ((const GraphState *)target->state)->compiler;
  const char *program = graph_program(target, c, diag);
  if (!program)
    return false;
  Arena arena = {0};
  // Python looks for the name of an encoding in the first two lines, so those are fixed.
  text_add(out, "#!/usr/bin/env python3\n# The exit status is 1 if a result is not as expected.\n");
  if (failure)
    python_comment_on(out, target, failure);
  text_add(out, "from math import inf, nan\n\nimport numpy as np\n");
  Pipeline pipeline = graph_pipeline(target, &arena, c->passes);
  compiler->script(out, target, program, &pipeline);
  text_add(out, checking);
  const Module *m = compiler->as_computed ? compiler->as_computed(&arena, c->module) : c->module;
  Oracle *oracle = oracle_new(&arena, m);
  for (uint32_t i = 0; i < c->inputs.count && !graph_only_compiles(c); i++) {
    Outcome outcome;
    if (subset_run(oracle, &c->inputs.at[i], &target->profile, &outcome))
      print_check(out, &arena, &c->inputs.at[i], &outcome);
    else
      text_add(out, "# An input is left out, since the program is not defined on it.\n");
  }
  arena_destroy(&arena);
  return true;
}
