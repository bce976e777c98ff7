"""The forms in which programs are written for MLIR, and what campaigns find with them."""

import os
import re
import shlex
import shutil
import unittest

from support import ROOT, CommandTest

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
PROGRAMS = sorted((ROOT / "tests/cli/mlir/export").glob("*.pir"))
ALWAYS_JIT = {**os.environ, "PASSFUZZ_MLIR_ALWAYS_JIT": "1"}
NO_JIT = {**os.environ, "PASSFUZZ_MLIR_RUNNER": ""}


class Limits(CommandTest):
    def test_what_mlir_cannot_express_is_named(self):
        start = (
            "passfuzz 2\nfunc @main(%m: buffer<4xi32>, %x: i32) -> i64 {\n  %r = const 0 : i64\n"
        )
        for ops, named in [
            ("%a = address %m\n print %a", "address %m"),
            ("%a = address %m\n %v = view_at %a, %r : buffer<2xf32>", "view_at %a"),
            ("%v = load_at %r : i32", "load_at %r"),
            ("%g = global %x index=0 : buffer<i32>", "global %x"),
            ("%g = global %r index=0 : buffer<i64>\n %h = global %r index=0 : buffer<2xi64>", "%h"),
            ("extern @log(%x)\n extern @log(%r)", "extern @log(%r)"),
            ("extern @print_i32(%x)", "extern @print_i32"),
            ("%y = extern @f(%x) flags=[pure] : i32", "extern @f"),
        ]:
            with self.subTest(ops):
                self.write("a.pir", f"{start}  {ops}\n  return %r\n}}\n")
                message = self.refusal("export", "a.pir", "--target", "mlir")
                self.assertRegex(message, f"cannot express `[^`]*{re.escape(named)}")


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class WithTheTool(CommandTest):
    def on_mlir(self, command, *words, tool=OPT, **options):
        return self.passfuzz(command, *words, "--target", "mlir", "--tool", tool, **options)

    def fuzz(self, count, *words, tool=OPT, **options):
        fixed = ("--count", count, "--seed", 1, "--jobs", 1, "--target", "mlir", "--tool", tool)
        return self.passfuzz_json("fuzz", *fixed, *words, **options)

    def test_each_form_is_written_and_means_the_same_to_the_reader_and_the_jit(self):
        self.assertGreater(len(PROGRAMS), 5)
        for path in PROGRAMS:
            with self.subTest(path.name):
                source = path.read_text()
                text = self.on_mlir("export", path, "--passes", "").stdout
                for form in re.findall(r"// has: (.*)", source):
                    self.assertIn(form, text)
                count = source.count("\ninput ")
                for environment in (NO_JIT, ALWAYS_JIT):
                    done = self.on_mlir("check", path, "--passes", "", env=environment)
                    self.assertIn(f"{count} of {count} inputs", done.stdout)

    def test_other_spellings_are_valid_and_mean_the_same(self):
        favoured = "spellings,structured-ops,folding-chains,index-maps,loop-nests"
        # These do little, but get the spellings that they work on.
        for passes in ("strip-debuginfo", "tosa-to-scf", "convert-complex-to-standard"):
            with self.subTest(passes):
                words = ("--passes", passes, "--favour", favoured, "--size", 30)
                summary = self.fuzz(48, *words, env=NO_JIT, status=(0, 3))
                self.assertEqual(summary["findings"], [])
                self.assertGreater(summary["inputs_judged"], 0.8 * summary["inputs"])

    def test_a_pass_joins_the_default_pool(self):
        words = ("--target", "mlir", "--tool", OPT, "--pool", "default,transform-infer-effects")
        summary = self.passfuzz_json(
            "fuzz", *words, "--count", 12, "--size", 4, "--seed", 1, "--jobs", 1, status=(0, 1, 3)
        )
        runs = {row["pass"]: row["runs"] for row in summary["passes"]}
        self.assertGreater(runs["transform-infer-effects"], 0)
        self.assertGreater(sum(map(bool, runs.values())), 5)

    def test_a_run_defines_an_external_function_under_a_name_of_its_own(self):
        self.write("a.pir", "passfuzz 2\nfunc @main() {\n  extern @abort()\n  return\n}\n")
        self.assertNotIn("func.call @abort", self.on_mlir("export", "a.pir", "--passes", "").stdout)
        done = self.on_mlir("check", "a.pir", "--passes", "", env=ALWAYS_JIT)
        self.assertIn("1 of 1 inputs", done.stdout)

    def test_a_campaign_catches_a_tool_that_adds_overflow_flags(self):
        script = "s/#arith.overflow<none>/#arith.overflow<nsw, nuw>/"
        tool = self.write("adds-nsw", f"#!/bin/sh\n{shlex.quote(OPT)} \"$@\" | sed -u '{script}'\n")
        tool.chmod(0o755)
        words = ("--passes", "cse", "--stop-after", 1)
        finding = self.fuzz(200, *words, tool=tool, env=NO_JIT, status=1)["findings"][0]
        self.assertEqual(finding["kind"], "wrong-result")
        self.assertIn("poison", self.passfuzz("show", finding["id"]).stdout)

    def test_a_select_of_tensors_by_poison_may_be_bufferized(self):
        path = ROOT / "tests/cli/mlir/select-by-poison.pir"
        done = self.on_mlir("check", path, "--passes", "one-shot-bufferize", env=NO_JIT)
        self.assertIn("1 of 2 inputs", done.stdout)

    def test_a_view_that_mlir_does_not_define_is_not_judged(self):
        self.write(
            "a.pir",
            "passfuzz 2\ninput [1, 2, 3], 4, 1\ninput [1, 2, 3], 4, 0\ninput [1, 2, 3], 2, 1\n"
            "func @main(%m: buffer<3xi32>, %bytes: i64, %stride: i64) {\n"
            "  %first = address %m\n  %start = add %first, %bytes\n"
            "  %view = view_at %start, %stride : buffer<2xi32>\n"
            "  %x = const 7 : i32\n  fill %view, %x\n  return\n}\n",
        )
        words = ("a.pir", "--passes", "convert-linalg-to-parallel-loops")
        self.assertIn("1 of 3 inputs", self.on_mlir("check", *words, env=NO_JIT, status=3).stdout)

    def test_a_view_that_overlaps_itself_is_not_judged(self):
        self.write(
            "a.pir",
            "passfuzz 2\ninput [1, 2, 3, 4], 2\ninput [1, 2, 3, 4], 1\n"
            "func @main(%m: buffer<4xi32>, %stride: i64) {\n"
            "  %first = address %m\n  %one = const 1 : i64\n"
            "  %view = view_at %first, %stride, %one : buffer<2x2xi32>\n"
            "  %x = const 7 : i32\n  fill %view, %x\n  return\n}\n",
        )
        words = ("a.pir", "--passes", "convert-linalg-to-parallel-loops")
        self.assertIn("1 of 2 inputs", self.on_mlir("check", *words, env=NO_JIT).stdout)
