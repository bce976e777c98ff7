// The parts of the stand-alone scripts that all PyTorch targets have.
#include "harness/targets/torch/torch.h"
#include "harness/targets/worker/python.h"
#include "harness/targets/worker/subset.h"

bool torch_script_start(Text *out, Checker *checker, const Case *c, const Failure *failure,
                        Dialect dialect, ItemSet items, bool as_text, Diag *diag) {
  const char *program = torch_checked_export(checker->target, c->module, dialect, items, diag);
  if (!program)
    return false;
  python_script_head(out, checker->target, failure,
                     as_text ? "from typing import Any\n\nimport torch\n"
                             : "from typing import List, Tuple\n\nimport torch\n"
                               "from torch import Tensor\n");
  text_add(out, "\nCOMPARES_STORAGE = True\n");
  if (as_text)
    text_printf(out, "\nPROGRAM = '''\\\n%s'''\n", program);
  else
    text_printf(out, "\n\n%s", program);
  return true;
}

static void print_argument(Text *out, const DatumVec *leaves, uint32_t index) {
  const Datum *leaf = leaves->at[index];
  if (wire_first_same(leaves, index) < index) {
    text_printf(out, "a%u", wire_first_same(leaves, index));
  } else if (leaf->kind == TYPE_SCALAR && wire_is_number(leaf->elem)) {
    python_datum(out, leaf);
  } else if (leaf->kind == TYPE_SCALAR) {
    text_add(out, "torch.tensor(");
    python_datum(out, leaf);
    text_printf(out, ", dtype=torch.%s)", python_dtype(leaf->elem));
  } else {
    text_printf(out, "s%u.as_strided(", wire_first_sharing(leaves, index));
    python_numbers(out, leaf->shape.dims, leaf->shape.rank);
    text_add(out, ", ");
    python_numbers(out, leaf->strides, leaf->shape.rank);
    text_printf(out, ", %u)", leaf->offset);
  }
}

static void print_input(Text *out, const DatumVec *leaves) {
  for (uint32_t i = 0; i < leaves->count; i++) {
    const Datum *leaf = leaves->at[i];
    if (leaf->kind != TYPE_SCALAR && wire_first_sharing(leaves, i) == i) {
      text_printf(out, "    s%u = torch.tensor(", i);
      python_cells(out, leaf->elem, leaf->cells, wire_storage_size(leaves, i));
      text_printf(out, ", dtype=torch.%s)\n", python_dtype(leaf->elem));
    }
    text_printf(out, "    a%u = ", i);
    print_argument(out, leaves, i);
    text_add_char(out, '\n');
  }
}

static const char script_observe[] =
    "\n\ndef versions():\n"
    "    return f\"PyTorch {torch.__version__}, Python {sys.version.split()[0]}\"\n"
    "\n\ndef leaves(value):\n"
    "    nested = isinstance(value, (tuple, list))\n"
    "    return [leaf for item in value for leaf in leaves(item)] if nested else [value]\n"
    "\n\ndef observe(results, arguments, expected):\n"
    "    \"\"\"Mutable tensors are numbered among the results and arguments together; `storages`\n"
    "    gives for each the first that shares its storage.\"\"\"\n"
    "    values = leaves([results, arguments])\n"
    "    plain = [value.tolist() if torch.is_tensor(value) else value for value in values]\n"
    "    split = len(values) - len(arguments)\n"
    "    first, storages = {}, {}\n"
    "    for i in expected[\"storages\"]:\n"
    "        storages[i] = first.setdefault(values[i].untyped_storage().data_ptr(), i)\n"
    "    types = [str(getattr(v, \"dtype\", type(v).__name__)).split(\".\")[-1] for v in values]\n"
    "    shapes = [list(getattr(value, \"shape\", [])) for value in values]\n"
    "    return {\n"
    "        \"results\": plain[:split],\n"
    "        \"types\": types[:split],\n"
    "        \"shapes\": shapes[:split],\n"
    "        \"arguments\": plain[split:],\n"
    "        \"storages\": storages if COMPARES_STORAGE else expected[\"storages\"],\n"
    "    }\n";

void torch_script_end(Text *out, Checker *checker, const Case *c, uint32_t repeats) {
  text_add(out, script_observe);
  python_script_tail(
      out, checker, c,
      &(ScriptInputs){print_input, repeats, .are_mutable = true, .with_numbers = true});
}

static bool is_exact(Arena *arena, const Outcome *outcome) {
  DatumVec leaves = {0};
  wire_add_leaves(arena, &leaves, outcome->results, outcome->result_count);
  wire_add_leaves(arena, &leaves, outcome->arguments, outcome->argument_count);
  for (uint32_t i = 0; i < leaves.count; i++) {
    const Datum *leaf = leaves.at[i];
    for (uint32_t k = 0; leaf->kind != TYPE_SCALAR && k < shape_cells(&leaf->shape); k++)
      if (datum_element(leaf, k).mark != MARK_NONE)
        return false;
    if (leaf->kind == TYPE_SCALAR && leaf->mark != MARK_NONE)
      return false;
  }
  return true;
}

// False unless eager mode gives the one right answer on each input.
static bool print_exact_inputs(Text *out, const Target *target, const Case *c) {
  Oracle *oracle = oracle_new(out->arena, c->module);
  for (const Input *input = c->inputs.at; input != VEC_END(&c->inputs); input++) {
    Outcome outcome;
    if (!subset_run(oracle, input, &target->profile, &outcome) || !is_exact(out->arena, &outcome))
      return false;
    DatumVec leaves = {0};
    wire_add_leaves(out->arena, &leaves, input->arguments, input->argument_count);
    print_input(out, &leaves);
    text_add(out, "    yield [");
    for (uint32_t i = 0; i < leaves.count; i++)
      text_printf(out, "%sa%u", i ? ", " : "", i);
    text_add(out, "]\n");
  }
  return c->inputs.count > 0;
}

// assert_close sees neither the sign of a zero nor which tensors share storage.
static bool assertion_shows(const Failure *failure) {
  return !failure->ours &&
         (failure->kind == FAILURE_CRASH ||
          (failure->kind == FAILURE_WRONG_RESULT && !strstr(failure->detail, "-0.0") &&
           strcmp(failure->signature, "wrong sharing") != 0));
}

static void print_imports(Text *out, const char *code) {
  if (strstr(code, "inf") || strstr(code, "nan"))
    text_add(out, "from math import inf, nan\n");
  if (strstr(code, "List[") || strstr(code, "Tuple["))
    text_add(out, "from typing import List, Tuple\n");
  if (strstr(code, "Tensor"))
    text_add(out, "from torch import Tensor\n");
}

bool torch_assertion_script(Text *out, const Target *target, const Case *c, const Failure *failure,
                            const char *program, const char *compiled, uint32_t rounds) {
  if (!program || !assertion_shows(failure))
    return false;
  Arena arena = {0};
  Text code = {.arena = &arena};
  text_printf(&code, "\n%s\ndef inputs():\n", program);
  bool is_whole = print_exact_inputs(&code, target, c);
  if (is_whole) {
    text_add(out, "import torch\n");
    print_imports(out, text_string(&code));
    text_printf(out, "%s\n", text_string(&code));
    python_comment_on(out, target, failure);
    text_printf(out, "compiled = %s\n", compiled);
    if (rounds > 1)
      text_printf(out,
                  "for a, b in (pair for _ in range(%u) for pair in zip(inputs(), inputs())):\n",
                  rounds);
    else
      text_add(out, "for a, b in zip(inputs(), inputs()):\n");
    text_add(out,
             "    torch.testing.assert_close((compiled(*a), a), (main(*b), b), rtol=0, atol=0, "
             "equal_nan=True)\n");
  }
  arena_destroy(&arena);
  return is_whole;
}

bool torch_short_script(Text *out, Checker *checker, const Case *c, const Failure *failure,
                        Dialect dialect, ItemSet items, const char *compiled) {
  const Target *target = checker->target;
  const char *program = torch_checked_export(target, c->module, dialect, items, &(Diag){0});
  return torch_assertion_script(out, target, c, failure, program, compiled, 1);
}
