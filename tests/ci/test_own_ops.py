"""`fuzz --corpus` on a user's MLIR tests: the mutants, and the findings among them."""

import os
import re
import shlex
import shutil
import unittest

from support import CommandTest

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
NO_JIT = {**os.environ, "PASSFUZZ_MLIR_RUNNER": ""}

GUARDED = """// RUN: mlir-opt %s --affine-scalrep | FileCheck %s
func.func @guarded(%m: memref<8xi32>, %x: i32) -> i32 {
  %five = arith.constant 5 : i32
  affine.for %i = 0 to 7 {
    affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) {
      %t = "my.twist"(%x) {turns = 3 : i64} : (i32) -> i32
      %s = arith.addi %t, %five : i32
      affine.store %s, %m[%i + 1] : memref<8xi32>
    }
  }
  affine.store %x, %m[3] : memref<8xi32>
  %r = affine.load %m[3] : memref<8xi32>
  return %r : i32
}
"""
KERNEL = """// RUN: mlir-opt %s --linalg-generalize-named-ops
func.func @kernel(%a: tensor<1024x512xi32>, %b: tensor<512x2048xi32>, %c: tensor<1024x2048xi32>)
    -> tensor<1024x2048xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<1024x512xi32>, tensor<512x2048xi32>)
    outs(%c : tensor<1024x2048xi32>) -> tensor<1024x2048xi32>
  func.return %r : tensor<1024x2048xi32>
}
"""
UNREADABLE = """// RUN: mlir-opt %s --affine-scalrep
func.func @wide(%a: i300) -> i300 {
  %c = arith.constant 2 : i32
  "my.scope"(%c) ({ "my.end"() : () -> () }) : (i32) -> ()
  return %a : i300
}
"""
# The seed has no set with an equality, so only a mutant shows this fault.
WRONG_ON_EQUALITY = '"$opt" "$@" <in.$$ | sed \'s/ == 0)>/ >= 0)>/\''


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class OwnOpsTest(CommandTest):
    def tool(self, with_pass='"$opt" "$@" <in.$$'):
        """It logs what it gets and gives, and runs a command if it is to run affine-scalrep."""
        path = self.write(
            "my-opt",
            f"""#!/bin/sh
opt={shlex.quote(OPT)}
case "$*" in --help|--version) exec "$opt" "$@" ;; esac
cat >in.$$
if grep -q func.return in.$$ && echo "$*" | cat - in.$$ | grep -q affine-scalrep; then
  cat in.$$ >>tested
  {with_pass}
elif grep -q '^\\^bb0' in.$$; then
  cat in.$$ >>drafted
  "$opt" "$@" <in.$$ | tee -a valid
else
  "$opt" "$@" <in.$$
fi
""",
        )
        path.chmod(0o755)
        return ("--tool", path)

    def fuzz(self, *options, count=128, status=0):
        words = ("fuzz", "--target", "mlir", "--corpus", "test", "--seed", 1, "--jobs", 1)
        return self.passfuzz_json(*words, "--count", count, *options, status=status, env=NO_JIT)

    def functions_in(self, log):
        return (self.folder / log).read_text().split('sym_name = "guarded"')[1:]

    def test_mutants_keep_the_ops_of_their_seed_and_most_are_valid(self):
        self.write("test/guarded.mlir", GUARDED)
        summary = self.fuzz(*self.tool(), count=256)
        self.assertGreater(summary["inputs_judged"], 0.8 * summary["inputs"])
        self.assertGreater(len(self.functions_in("valid")), 0.8 * len(self.functions_in("drafted")))
        self.assertLess(len(self.functions_in("valid")), len(self.functions_in("drafted")))
        tested = (self.folder / "tested").read_text()
        mutants = self.functions_in("tested")
        self.assertGreaterEqual(len(mutants), 256)
        self.assertGreater(len({mutant.split('"func.return"')[0] for mutant in mutants}), 200)
        self.assertTrue(all('"affine.if"' in mutant for mutant in mutants))
        self.assertGreaterEqual(tested.count('"my.twist"'), len(mutants))
        changes = {
            "constant": r"value = (?!5 )-?\d+ : i32",
            "shape": r"memref<(?!8x)\d+x",
            "type": r"memref<8xi(8|16|64)>",
            "attribute": r"turns = (?!3)",
            "set": r"affine_set<\(d0\) : \(d0 - [34] >= 0",
            "use": r'"func.return"\(%\w+, ',
            "write": r'"memref.store"',
            "call": r"callee = @added",
            "loop": r'"scf.for"',
            "branch": r'"scf.if"',
            "cast": r'"memref.cast"',
        }
        self.assertEqual([name for name in changes if not re.search(changes[name], tested)], [])

    def test_a_finding_is_reduced_stored_and_replayed_on_the_own_ops(self):
        self.write("test/guarded.mlir", GUARDED)
        tool = self.tool(WRONG_ON_EQUALITY)
        self.passfuzz("check", "test", "--target", "mlir", *tool, env=NO_JIT)
        found = self.fuzz(*tool, "--stop-after", 1, count=512, status=1)["findings"]
        number = next(finding["id"] for finding in found if finding["triage"] == "reduced")
        case = self.passfuzz("show", number, "--case").stdout
        self.assertRegex(case, r'source +(%\w+ = )?"affine.if"')
        self.assertLess(len(re.findall(r'source .*"\w+\.\w+"\(', case)), 11)
        self.assertIn("affine.if ", self.passfuzz("show", number, "--export", *tool).stdout)
        self.passfuzz("report", "--output", "report.html")
        self.assertIn("RUN: mlir-opt", (self.folder / "report.html").read_text())
        self.passfuzz("repro", number, *tool, status=1, env=NO_JIT)
        self.write("case.pir", case)
        self.passfuzz("check", "case.pir", "--target", "mlir", *tool, status=1, env=NO_JIT)
        self.passfuzz("check", "case.pir", "--target", "mlir", "--tool", OPT, env=NO_JIT)
        self.passfuzz("repro", number, "--tool", OPT, env=NO_JIT)

    def test_a_large_kernel_is_judged_at_a_smaller_size(self):
        self.write("test/kernel.mlir", KERNEL)
        summary = self.fuzz("--tool", OPT)
        self.assertGreater(summary["inputs_judged"], 0.8 * summary["inputs"])

    def test_check_tests_a_smaller_copy_and_does_not_count_it_as_judged(self):
        self.write("test/kernel.mlir", KERNEL.replace("@kernel", "@kernel_1024x2048x512"))
        words = ("check", "test", "--target", "mlir")
        summary = self.passfuzz_json(*words, "--tool", OPT, status=3)
        self.assertEqual(summary["functions_judged"], 0)
        self.assertEqual(summary["not_judged"][0]["reason"], "too large, and a smaller copy passes")
        tool = self.tool('"$opt" "$@" <in.$$ | sed s/arith.addi/arith.subi/')
        done = self.passfuzz(*words, *tool, "--passes", "affine-scalrep", status=1, env=NO_JIT)
        self.assertIn("with smaller sizes: wrong-result", done.stdout)

    def test_a_large_kernel_that_the_passes_leave_alone_needs_no_run(self):
        caller = """func.func @caller(%a: tensor<8192x8192xi32>, %x: i32) -> i32 {
  %r = call @small(%x) : (i32) -> i32
  return %r : i32
}
func.func @small(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
"""
        self.write("test/kernel.mlir", KERNEL + caller)
        words = ("check", "test", "--target", "mlir", "--passes", "affine-scalrep")
        summary = self.passfuzz_json(*words, "--tool", OPT)
        self.assertEqual((summary["functions_judged"], summary["cases_unchanged"]), (3, 2))
        # What a function calls is part of it.
        tool = self.tool('"$opt" "$@" <in.$$ | sed "/small/,/return/s/arith.addi/arith.subi/"')
        summary = self.passfuzz_json(*words, *tool, status=1, env=NO_JIT)
        self.assertEqual([found["function"] for found in summary["findings"]], ["caller", "small"])

    def test_passes_of_the_command_line_replace_those_of_the_file(self):
        self.write("test/guarded.mlir", GUARDED)
        self.fuzz(*self.tool(), "--passes", "canonicalize")
        self.assertFalse((self.folder / "tested").exists())

    def test_a_function_that_cannot_be_read_is_still_compiled(self):
        self.write("test/wide.mlir", UNREADABLE)
        self.fuzz("--tool", OPT, status=3)
        tool = self.tool('grep -q \'value = 0 : i32\' in.$$ && kill -SEGV $$; "$opt" "$@" <in.$$')
        (finding,) = self.fuzz(*tool, "--stop-after", 1, status=1)["findings"]
        self.assertEqual(finding["kind"], "crash")

    def test_a_file_cannot_bring_a_pass_that_is_not_trusted(self):
        self.write("test/guarded.mlir", GUARDED.replace("affine-scalrep", "snapshot-op-locations"))
        words = ("fuzz", "--target", "mlir", "--tool", OPT, "--corpus", "test", "--count", 1)
        self.assertIn("--trust", self.refusal(*words))
        script = """source module attributes {transform.with_named_sequence} {
source   transform.named_sequence @__transform_main(%root: !transform.any_op) {
source     transform.apply_registered_pass "snapshot-op-locations" to %root
source       : (!transform.any_op) -> !transform.any_op
source     transform.yield
source   }
source }
"""
        header = "passfuzz 2\ntarget mlir\npasses transform-interpreter\n"
        self.write("case.pir", header + script + "func @main() {\n  return\n}\n")
        self.assertIn(
            "--trust", self.refusal("check", "case.pir", "--target", "mlir", "--tool", OPT)
        )


if __name__ == "__main__":
    unittest.main()
