#include "harness/targets/worker/python.h"
#include "harness/targets/xla/xla.h"

static const char script_imports[] = "\nimport jax\nimport jax.numpy as jnp\nimport numpy as np\n"
                                     "from jaxlib import _jax, version, xla_client\n"
                                     "\njax.config.update(\"jax_enable_x64\", True)\n";

static const char script_functions[] =
    "\n\ndef compile_text(text):\n"
    "    client = xla_client.make_cpu_client(asynchronous=False)\n"
    "    device = client.local_devices()[0]\n"
    "    options = _jax.CompileOptions()\n"
    "    options.env_option_overrides = list(FLAGS.items())\n"
    "    executable = client.compile_and_load(text, _jax.DeviceList((device,)), options)\n"
    "    return lambda *arrays: executable.execute([jnp.array(a, device=device) for a in arrays])\n"
    "\n\ndef versions():\n"
    "    return f\"jaxlib {version.__version__}, Python {sys.version.split()[0]}\"\n"
    "\n\ndef observe(results, arguments, expected):\n"
    "    arrays = [np.asarray(result) for result in results]\n"
    "    return {\n"
    "        \"results\": [a.tolist() for a in arrays],\n"
    "        \"types\": [a.dtype.name for a in arrays],\n"
    "        \"shapes\": [list(a.shape) for a in arrays],\n"
    "    }\n"
    "\n\ndef compile_program():\n";

static const char older_emitters[] = "if version.__version_info__ < (0, 11):\n"
                                     "    FLAGS[\"xla_cpu_use_fusion_emitters\"] = False\n";
static const char compile_once[] = "    return compile_text(PROGRAM)\n";
static const char compile_for_each_input[] =
    "    return lambda *arrays: compile_text(PROGRAMS[-1])(*arrays)\n"
    "\n\nPROGRAMS = []  # each input brings one with its own sizes\n";

static const char compile_lanes[] =
    "    text, arrays = batched([arguments for arguments, _ in cases()])\n"
    "    results = compile_text(text)(*arrays)\n"
    "    lanes = iter(range(sys.maxsize))\n"
    "    return lambda *_: [result[lane] for lane in [next(lanes)] for result in results]\n";

typedef struct Script {
  Arena *arena;
  const Module *m;
  HloStyles styles;
} Script;

static void print_input(Text *out, const DatumVec *leaves) {
  for (uint32_t i = 0; i < leaves->count; i++) {
    const Datum *leaf = leaves->at[i];
    text_printf(out, "    a%u = np.array(", i);
    python_datum(out, leaf);
    text_printf(out, ", jnp.%s)", python_dtype(leaf->elem));
    if (leaf->kind != TYPE_SCALAR && !shape_cells(&leaf->shape)) {
      text_add(out, ".reshape(");
      python_numbers(out, leaf->shape.dims, leaf->shape.rank);
      text_add_char(out, ')');
    }
    text_add_char(out, '\n');
  }
}

static const char *program_text(const Script *script, const Input *input) {
  Diag diag;
  const Module *m = xla_program(script->arena, script->m, input, &diag);
  return m ? hlo_export(script->arena, &m, 1, script->styles) : NULL;
}

static bool print_own_program(void *script, Text *out, const Input *input) {
  const char *text = program_text(script, input);
  if (text)
    text_printf(out, "    PROGRAMS.append('''\\\n%s''')\n", text);
  else
    text_add(out,
             "    # An input is left out: the program's sizes are not known before it runs.\n");
  return text != NULL;
}

// A user's file may have any text in its strings.
static void print_program(Text *out, const char *program) {
  text_add(out, "\nPROGRAM = '''\\\n");
  for (; *program; program++) {
    text_add(out, *program == '\\' || *program == '\'' ? "\\" : "");
    text_add_char(out, *program);
  }
  text_add(out, "'''\n");
}

bool xla_export_script(Checker *checker, const Case *c, const Failure *failure, Text *out,
                       Diag *diag) {
  XlaFlags flags = xla_flags(checker->target, &checker->scratch, c->passes);
  if (!xla_takes(checker->target, c->module, diag))
    return false;
  Script script = {&((XlaState *)checker->target->state)->arena, c->module, flags.styles};
  bool is_dynamic = xla_has_dynamic_sizes(c->module);
  const char *program = xla_users_text(checker->target, &checker->scratch, c);
  program = flags.vmap   ? xla_jax_text(script.arena, c->module)
            : program    ? program
            : is_dynamic ? ""
                         : program_text(&script, NULL);
  if (!program)
    return diag_fail(diag, flags.vmap ? "JAX cannot express the program, so vmap cannot run it"
                                      : "the program is too large for the target xla");
  python_script_head(out, checker->target, failure, script_imports);
  if (flags.vmap)
    text_printf(out, "\n%s\n", program);
  else if (!is_dynamic)
    print_program(out, program);
  text_add(out, "\nFLAGS = {");
  if (*flags.disabled)
    text_printf(out, "\n    \"xla_disable_hlo_passes\": \"%s\",", flags.disabled);
  if (flags.quick_codegen)
    text_add(out, "\n    \"xla_backend_optimization_level\": 0,");
  text_printf(out, "%s}\n%s%s%s", *flags.disabled || flags.quick_codegen ? "\n" : "",
              flags.quick_codegen ? older_emitters : "", script_functions,
              flags.vmap   ? compile_lanes
              : is_dynamic ? compile_for_each_input
                           : compile_once);
  python_script_tail(
      out, checker, c,
      &(ScriptInputs){print_input, .prepare = is_dynamic ? print_own_program : NULL, &script});
  return true;
}
