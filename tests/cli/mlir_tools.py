"""A wrong mlir-opt, for the tests that need one."""

import os
import shlex
import shutil

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))


class BrokenOpt:
    """For a CommandTest."""

    def broken_tool(self, action):
        """An mlir-opt that first runs a shell command on its input, $text, if asked for `cse`."""
        script = f"""#!/bin/sh
case "$1" in --pass-pipeline=*cse*)
  text=$(cat)
  {action}
  printf '%s\\n' "$text" | {shlex.quote(OPT)} "$@"
  exit ;;
esac
exec {shlex.quote(OPT)} "$@"
"""
        path = self.write("broken-opt", script)
        path.chmod(0o755)
        return path
