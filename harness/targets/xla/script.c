#include "harness/targets/worker/python.h"
#include "harness/targets/xla/xla.h"

static const char script_imports[] = "\nimport jax\nimport jax.numpy as jnp\nimport numpy as np\n"
                                     "from jaxlib import _jax, version, xla_client\n"
                                     "\njax.config.update(\"jax_enable_x64\", True)\n";

static const char script_functions[] =
    "\n\ndef compile_program():\n"
    "    client = xla_client.make_cpu_client(asynchronous=False)\n"
    "    device = client.local_devices()[0]\n"
    "    options = _jax.CompileOptions()\n"
    "    options.env_option_overrides = list(FLAGS.items())\n"
    "    executable = client.compile_and_load(PROGRAM, _jax.DeviceList((device,)), options)\n"
    "    return lambda *arrays: executable.execute([jnp.array(a, device=device) for a in arrays])\n"
    "\n\ndef versions():\n"
    "    return f\"jaxlib {version.__version__}, Python {sys.version.split()[0]}\"\n"
    "\n\ndef observe(results, arguments, expected):\n"
    "    arrays = [np.asarray(result) for result in results]\n"
    "    return {\"results\": [a.tolist() for a in arrays], \"types\": [a.dtype.name for a in "
    "arrays]}\n";

static void print_input(Text *out, const DatumVec *leaves) {
  for (uint32_t i = 0; i < leaves->count; i++) {
    text_printf(out, "    a%u = np.array(", i);
    python_datum(out, leaves->at[i]);
    text_printf(out, ", jnp.%s)\n", python_dtype(leaves->at[i]->elem));
  }
}

bool xla_export_script(Checker *checker, const Case *c, const Failure *failure, Text *out,
                       Diag *diag) {
  XlaFlags flags = xla_flags(checker->target, &checker->scratch, c->passes);
  const char *program = xla_checked_export(checker->target, c->module, flags.styles, diag);
  if (!program)
    return false;
  python_script_head(out, checker->target, failure, script_imports);
  text_printf(out, "\nPROGRAM = '''\\\n%s'''\n\nFLAGS = {", program);
  if (*flags.disabled)
    text_printf(out, "\n    \"xla_disable_hlo_passes\": \"%s\",", flags.disabled);
  if (flags.quick_codegen)
    text_add(out, "\n    \"xla_backend_optimization_level\": 0,"
                  "\n    \"xla_cpu_use_fusion_emitters\": False,");
  text_printf(out, "%s}\n%s", *flags.disabled || flags.quick_codegen ? "\n" : "", script_functions);
  python_script_tail(out, checker, c, &(ScriptInputs){.print = print_input});
  return true;
}
