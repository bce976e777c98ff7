// The parts of the stand-alone scripts that both PyTorch targets have.
#include "harness/targets/torch/torch.h"
#include "harness/targets/worker/python.h"

bool torch_script_start(Text *out, Checker *checker, const Case *c, const Failure *failure,
                        Dialect dialect, ItemSet items, bool as_text, Diag *diag) {
  const char *program = torch_checked_export(checker->target, c->module, dialect, items, diag);
  if (!program)
    return false;
  python_script_head(out, checker->target, failure,
                     as_text ? "from typing import Any\n\nimport torch\n"
                             : "from typing import List, Tuple\n\nimport torch\n"
                               "from torch import Tensor\n");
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
    "        \"storages\": storages,\n"
    "    }\n";

void torch_script_end(Text *out, Checker *checker, const Case *c, uint32_t repeats) {
  text_add(out, script_observe);
  python_script_tail(
      out, checker, c,
      &(ScriptInputs){print_input, repeats, .are_mutable = true, .with_numbers = true});
}
