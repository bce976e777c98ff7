"""`prove` and `fuzz --prove`."""

import shlex
import shutil
import unittest

from support import PASSFUZZ, ROOT, CommandTest

# True for one value of %x alone.
RARE = """func @main(%x: i64) -> bool {
  %c = const 1000003 : i64
  %k = const 77 : i64
  %m = mul %x, %c : i64
  %r = eq %m, %k : bool
  return %r
}
"""
RARE_VALUE = (77 * pow(1000003, -1, 2**64) + 2**63) % 2**64 - 2**63
NEVER = "func @main(%x: i64) -> bool {\n  %r = const false\n  return %r\n}\n"
FOLD_EQ = "fold=sed -E " + shlex.quote(r"s/= eq %m, %k : bool/= const false : bool/")

# Makes each sum of i64 wrong where it is one value, which no generated input reaches.
SPOIL_SUMS = r"""s/^( *)%(\w+) = add (%\w+), (%\w+) : i64$/\
%\2_sum = add \3, \4\
%\2_rare = const 7810362915408713279\
%\2_is = eq %\2_sum, %\2_rare\
%\2_off = not %\2_sum\
%\2 = select %\2_is, %\2_off, %\2_sum/
"""

PEELED = """func.func @main(%lb: index, %ub: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %lb to %ub step %c3 iter_args(%n = %c0) -> (index) {
    %m = arith.addi %n, %c1 : index
    scf.yield %m : index
  }
  return %r : index
}
"""
CANCELS = """func.func @main(%a: i32, %b: i32) -> i32 {
  %s = arith.addi %a, %b : i32
  %r = arith.subi %s, %b : i32
  return %r : i32
}
"""


class ProveTest(CommandTest):
    def test_verdicts_on_passes(self):
        fibonacci = ROOT / "corpus/programs/fibonacci.pir"
        done = self.passfuzz("prove", fibonacci, "--passes", "inline,cse", "--bound", 3)
        self.assertEqual(done.stdout, "proved up to bound 3\n")
        inlined = self.passfuzz_json(
            "prove", ROOT / "corpus/programs/pea_nuts.pir", "--passes", "inline"
        )
        self.assertEqual(inlined["verdict"], "proved up to bound")
        path = self.write("sum.pir", RARE.replace("mul %x, %c", "sub %x, %x"))
        result = self.passfuzz_json("prove", path, "--passes", "simplify,const-prop")
        self.assertEqual((result["verdict"], result["reason"]), ("proved", ""))
        self.assertIn("as it is", self.passfuzz("prove", path, "--passes", "licm").stdout)
        self.assertFalse((self.folder / "passfuzz.db").exists())

    def test_two_programs(self):
        rare, never = self.write("rare.pir", RARE), self.write("never.pir", NEVER)
        result = self.passfuzz_json("prove", rare, never, status=1)
        shown = [result[key] for key in ("verdict", "input", "expected", "actual")]
        self.assertEqual(shown, ["counterexample", str(RARE_VALUE), "true", "false"])
        self.assertEqual(self.passfuzz("prove", rare, rare).stdout, "proved\n")

    def test_unknown_has_its_reason_and_status(self):
        text = "func @main(%x: f32) {\n%two = const 2 : f32\n%r = BODY\nreturn %r\n}\n"
        power = self.write("power.pir", text.replace("BODY", "pow %x, %two"))
        square = self.write("square.pir", text.replace("BODY", "mul %x, %x"))
        done = self.passfuzz("prove", power, square, status=3)
        self.assertRegex(done.stdout, "^unknown: unsupported op.*pow")

    def test_a_counterexample_becomes_a_reduced_finding(self):
        padded = RARE.replace("  return", "  print %c\n  print %m\n  return")
        words = [self.write("rare.pir", padded), "--exec", FOLD_EQ, "--passes", "dce,fold"]
        self.passfuzz("check", *words)
        result = self.passfuzz_json("prove", *words, status=1)
        self.assertEqual((result["input"], result["pass"]), (str(RARE_VALUE), "fold"))
        self.assertNotIn("print", result["reduced"])
        self.passfuzz("repro", result["finding"], "--exec", FOLD_EQ, status=1)
        reduced = self.write("reduced.pir", result["reduced"])
        done = self.passfuzz("prove", reduced, "--exec", FOLD_EQ, status=1)
        self.assertRegex(done.stdout, "^counterexample: ")

    def test_a_broken_pass_is_a_finding(self):
        words = ["--exec", "cut=sed /const/d", "--passes", "cut"]
        result = self.passfuzz_json("prove", self.write("rare.pir", RARE), *words, status=1)
        self.assertEqual((result["verdict"], result["pass"]), ("invalid-ir", "cut"))

    def test_a_campaign_finds_what_inputs_miss(self):
        script = self.write("spoil.sed", SPOIL_SUMS)
        words = ["fuzz", "--exec", f"spoil=sed -E -f {script}", "--passes", "spoil", "--seed", 1]
        words += ["--jobs", 1, "--size", 15, "--count", 100, "--stop-after", 1]
        self.passfuzz(*words)
        (finding,) = self.passfuzz_json(*words, "--prove", "--timeout", "200ms", status=1)[
            "findings"
        ]
        self.assertEqual((finding["kind"], finding["pass"]), ("wrong-result", "spoil"))
        self.assertLessEqual(finding["ops"], 6)

    def test_a_campaign_proves_the_built_in_passes(self):
        words = ["--count", 100, "--seed", 1, "--jobs", 1, "--timeout", "100ms"]
        summary = self.passfuzz_json("fuzz", "--prove", *words)
        self.assertGreater(summary["events"]["proved"], 50)

    @unittest.skipUnless(shutil.which("mlir-opt-19"), "needs mlir-19-tools")
    def test_mlir(self):
        done = self.passfuzz(
            "prove", self.write("cancels.mlir", CANCELS), "--passes", "canonicalize"
        )
        self.assertEqual(done.stdout, "proved\n")
        words = ["--passes", "scf-for-loop-peeling", "--tool", "mlir-opt-19"]
        result = self.passfuzz_json("prove", self.write("peeled.mlir", PEELED), *words, status=1)
        self.assertEqual(result["verdict"], "counterexample")

    @unittest.skipUnless(shutil.which("mlir-opt-19"), "needs mlir-19-tools")
    def test_mlir_is_not_given_arguments_that_overlap(self):
        text = "func @main(%a: buffer<2xi8>, %b: buffer<2xi8>, %x: i8) {\n"
        path = self.write(
            "two.pir", text + "%i = const 1\nfill %a, %x\n%r = load %b, %i\nreturn %r\n}\n"
        )
        done = self.passfuzz("prove", path, "--target", "mlir", "--passes", "canonicalize")
        self.assertEqual(done.stdout, "proved\n")

    def test_refusals(self):
        rare = self.write("rare.pir", RARE)
        other = self.write("other.pir", NEVER.replace("i64", "i32"))
        self.assertIn("names no passes", self.refusal("prove", rare))
        self.assertIn("not both", self.refusal("prove", rare, rare, "--passes", "cse"))
        self.assertIn("parameter or result types", self.refusal("prove", rare, other))
        self.assertIn("need --prove", self.refusal("fuzz", "--bound", 2))

    def test_without_the_module_only_proving_is_refused(self):
        alone = shutil.copy(PASSFUZZ, self.folder)
        rare = self.write("rare.pir", RARE)
        self.assertIn("libz3-dev", self.command(alone, "prove", rare, rare, status=2).stderr)
        self.assertIn("libz3-dev", self.command(alone, "fuzz", "--prove", status=2).stderr)
        self.command(alone, "check", rare, "--passes", "cse")
        self.assertNotIn("z3", self.command("ldd", PASSFUZZ).stdout)
