"""The coverage of stock MLIR tools and of a user's pass, and campaigns that it guides."""

import os
import shlex
import unittest
from pathlib import Path

from databases import query
from mlir_tools import OPT

from support import ROOT, CommandTest

OPT_21 = os.environ.get("PASSFUZZ_MLIR_21_OPT")
DOWNSTREAM_PASS = """
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
using namespace mlir;
namespace {
#define PATTERN(Name, root, body) \\
  struct Name : RewritePattern { \\
    Name(MLIRContext *context) : RewritePattern(root, 1, context) {} \\
    LogicalResult matchAndRewrite(Operation *op, PatternRewriter &) const override { body; } \\
  };
PATTERN(SwapAddends, "arith.addi",
        Value first = op->getOperand(0); op->setOperand(0, op->getOperand(1));
        op->setOperand(1, first); return success())
PATTERN(WantsThreeOperands, "arith.constant", return success(op->getNumOperands() == 3))
PATTERN(OfAnotherDialect, "mine.op", return success(op->getNumResults() == 7))
struct Mine : PassWrapper<Mine, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Mine)
  StringRef getArgument() const override { return "my-pass"; }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<SwapAddends, WantsThreeOperands, OfAnotherDialect>(&getContext());
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};
}
extern "C" void __sanitizer_cov_8bit_counters_init(char *, char *) {}
extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "mine", "1", [] { PassRegistration<Mine>(); }};
}
"""


class CoverageTest(CommandTest):
    def fuzz(self, tool, *options, count=32):
        fixed = ("--target", "mlir", "--tool", tool, "--jobs", 1, "--size", 12, "--count", count)
        return self.passfuzz_json("fuzz", *fixed, *options, status=(0, 1, 3))

    def script(self, line):
        path = self.write("my-opt", f"#!/bin/sh\n{line}\n")
        path.chmod(0o755)
        return path

    def rows(self, sql, database="passfuzz.db"):
        return query(self.folder / database, sql)


@unittest.skipUnless(OPT, "mlir-opt-19 is missing")
class StrippedTool(CoverageTest):
    def test_measuring_changes_no_test_and_more_passes_enter_more_blocks(self):
        options = ("--seed", 1, "--passes", "symbol-dce")
        blind = self.fuzz(OPT, *options)
        measured = self.fuzz(OPT, *options, "--coverage", "measure")
        self.assertIsNone(blind["coverage"])
        for key in ("programs", "ops", "inputs", "findings"):
            self.assertEqual(measured[key], blind[key], key)
        coverage = measured["coverage"]
        self.assertEqual((coverage["mode"], coverage["corpus"]), ("measure", 0))
        self.assertEqual(coverage["patterns"]["total"], 0)
        more = self.fuzz(OPT, "--seed", 1, "--passes", "symbol-dce,cse", "--coverage", "measure")
        self.assertGreater(more["coverage"]["blocks"], coverage["blocks"] + 300)
        self.assertEqual(
            self.rows("SELECT max(blocks) FROM samples GROUP BY campaign"),
            [(0,), (coverage["blocks"],), (more["coverage"]["blocks"],)],
        )

    def test_programs_and_weights_are_kept_for_the_next_campaign_and_merged(self):
        options = ("--pool", "symbol-dce,strip-debuginfo", "--coverage", "guide")
        first = self.fuzz(OPT, *options, "--seed", 1, count=160)["coverage"]
        self.assertGreater(first["corpus"], 0)
        tries = dict(self.rows("SELECT choice, tries FROM weights"))
        self.assertGreater(tries["pass:symbol-dce"], 0)
        self.assertEqual(sum(tries[way] for way in tries if way.startswith("way:")), 160)
        self.assertLess(tries["way:fresh"], 160)

        # A kept program that cannot be read any more is dropped, once it has had its turn.
        self.rows("UPDATE corpus SET program = 'damaged' WHERE id = (SELECT max(id) FROM corpus)")
        self.fuzz(OPT, *options, "--seed", 2)
        self.assertEqual(self.rows("SELECT id FROM corpus WHERE program = 'damaged'"), [])
        made = "SELECT sum(tries) FROM weights WHERE campaign = 2 AND choice LIKE 'way:%'"
        self.assertLess(self.rows(made)[0][0], 32)

        self.passfuzz("merge", "passfuzz.db", "--db", "all.db")
        for table in ("coverage", "weights", "corpus"):
            count = f"SELECT count(*) FROM {table}"
            self.assertEqual(self.rows(count, "all.db"), self.rows(count))

    def test_a_tool_that_takes_no_library_is_tested_blind_unless_coverage_is_asked_for(self):
        tool = self.script(f'unset LD_PRELOAD; exec {shlex.quote(OPT)} "$@"')
        words = ("fuzz", "--target", "mlir", "--tool", tool, "--passes", "symbol-dce", "--count", 1)
        self.assertIn("preloaded library", self.refusal(*words, "--coverage", "guide"))
        done = self.passfuzz(*words, status=(0, 1, 3))
        self.assertIn("going on without coverage", done.stderr)

    def test_a_mutant_with_an_op_before_its_note_of_spellings_is_exported(self):
        case = ROOT / "tests/cli/mlir/note-behind-expansion.pir"
        summary = self.passfuzz_json("check", case, "--target", "mlir", "--tool", OPT)
        self.assertEqual(summary["inputs_judged"], 1)

    def test_a_mode_that_cannot_apply_is_refused(self):
        self.assertIn("guide, measure or off", self.refusal("fuzz", "--coverage", "on"))
        self.assertIn("cannot be measured", self.refusal("fuzz", "--coverage", "guide"))


@unittest.skipUnless(OPT_21, "MLIR 21 is missing; set PASSFUZZ_MLIR_21_OPT")
class UsersPass(CoverageTest):
    def test_its_patterns_and_counters_are_learned_from_its_binary(self):
        headers = Path(OPT_21).resolve().parent.parent / "include"
        flags = ("-std=c++17", "-O1", "-DNDEBUG", "-fsanitize-coverage=inline-8bit-counters")
        source = self.write("mine.cpp", DOWNSTREAM_PASS)
        self.command("clang++", *flags, "-shared", "-fPIC", "-I", headers, source, "-o", "mine.so")
        tool = self.script(f'exec {shlex.quote(OPT_21)} --load-pass-plugin=./mine.so "$@"')
        options = ("--passes", "my-pass", "--seed", 1, "--coverage", "guide")
        coverage = self.fuzz(tool, *options, count=128)["coverage"]
        expected = {
            "pass": "my-pass",
            "fired": ["SwapAddends"],
            "unknown": [],
            "tried": ["WantsThreeOperands"],
            "never_tried": ["OfAnotherDialect"],
        }
        self.assertIn(expected, coverage["by_pass"])
        self.assertGreater(coverage["counts"], 0)
        self.assertGreater(coverage["patterns"]["total"], 2000)
        timed = "SELECT count(*) FROM reached WHERE (reach > 0) != (cpu_seconds NOTNULL)"
        self.assertEqual(self.rows(timed), [(0,)])
        self.passfuzz("report", "--output", "report.html")
        self.assertIn("WantsThreeOperands", (self.folder / "report.html").read_text())
