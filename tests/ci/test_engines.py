"""libFuzzer and AFL++ on the clean tree, on a seeded fault and on a plugin, and the OSS-Fuzz build.

The entries must be built: `make SANITIZE=no libfuzzer-entry afl-entry`, and the same with
sanitizers.
"""

import json
import os
import re
import sqlite3
import sys
import zipfile

from mlir_tools import OPT

from support import BUILD, ROOT, CommandTest

sys.path.append(str(ROOT / "tests/faults"))
from seeding import Copy, all_faults  # noqa: E402

ENGINES = ("libfuzzer", "afl")
# It writes past a block of the arena, on a function name that only the mutator's splice makes.
OVERFLOWING_PLUGIN = """
#include "harness/plugin/passfuzz.h"
#include <string.h>
static bool run(PfPass *p) {
  if (strstr(pf_program_text(p), "@main."))
    ((volatile char *)pf_allocate(p, 8))[28] = 1;
  return false;
}
PASSFUZZ_PLUGIN({"overflow", "", run, NULL, NULL, false})
"""


class Engines(CommandTest):
    def make(self, engine, *words, options="", root=ROOT, status=0):
        """Gives the summary, and the engine that the database names."""
        database = self.folder / f"{engine}.db"
        places = (f"DB={database}", f"CORPUS={self.folder / 'corpus'}")
        options = f"OPTIONS=--json --seed 1 {options}"
        done = self.command(
            "make", engine, *places, options, *words, cwd=root, status=status, timeout=900
        )
        with sqlite3.connect(database) as opened:
            self.assertEqual(opened.execute("SELECT engine FROM campaigns").fetchall(), [(engine,)])
        return json.loads(done.stdout.splitlines()[-1])

    def test_the_clean_tree_gives_nothing_and_a_corpus(self):
        sizes = [0]
        for engine in ENGINES:
            summary = self.make(engine, "TIME=8")
            self.assertEqual(summary["findings"], [])
            self.assertGreater(summary["programs"], 200)
            sizes.append(len(list((self.folder / "corpus").iterdir())))
            self.assertGreater(sizes[-1], sizes[-2])
        self.command("make", "minimize-corpus", f"CORPUS={self.folder / 'corpus'}", cwd=ROOT)
        # A case can reach new code though none of its inputs is judged, which is status 3.
        kept = self.passfuzz_json("check", "corpus", status=(0, 3))
        self.assertLess(kept["cases"], sizes[-1])
        self.assertGreater(kept["inputs_judged"], 0.9 * kept["inputs"])

    def test_a_seeded_fault_is_found_reduced_and_blamed(self):
        (fault,) = all_faults(["const-pool-merges-zeros"])
        copy = Copy(self.folder / "copy", Copy(self.folder / "original"))
        with copy.seeded(fault):
            for engine in ENGINES:
                words = ("SANITIZE=no", "BUILD=build", "WERROR=", "TIME=90", "SEEDS=")
                summary = self.make(
                    engine, *words, options="--stop-after 1", root=copy.folder, status=2
                )
                (finding,) = summary["findings"]
                self.assertEqual(finding["pass"], "const-pool")
                self.assertLessEqual(finding["ops"], 10)

    def test_a_plugin_is_fuzzed_and_its_sanitizer_report_recorded(self):
        source = self.write("overflow.c", OVERFLOWING_PLUGIN)
        compilers = {
            "libfuzzer": ("clang", "-fsanitize=fuzzer-no-link"),
            "afl": ("afl-clang-fast",),
        }
        for engine, compiler in compilers.items():
            plugin = self.folder / f"{engine}.so"
            flags = ("-g", "-fsanitize=address", "-shared", "-fPIC", "-I", ROOT)
            self.command(*compiler, *flags, source, "-o", plugin)
            words = (f"PLUGIN={plugin}", "TIME=90", "SEEDS=")
            summary = self.make(engine, *words, options="--stop-after 1 --pool overflow", status=2)
            (finding,) = summary["findings"]
            self.assertEqual((finding["kind"], finding["pass"]), ("crash", "overflow"))
            self.assertIn("use-after-poison", finding["signature"])
            self.assertLessEqual(finding["ops"], 3)

    def test_the_blocks_of_an_mlir_tool_are_in_both_maps(self):
        words = ("gen", "--target", "mlir", "--seed", 1, "--size", 12, "--passes", "cse")
        self.write("cases/a.pir", self.passfuzz(*words).stdout)
        environment = {**os.environ, "PASSFUZZ_TARGET": "mlir", "PASSFUZZ_TOOL": OPT}
        done = self.command(BUILD / "entry-libfuzzer", "-runs=0", "cases", env=environment)
        blocks = int(re.search(r"INITED +cov: (\d+)", done.stderr)[1])
        self.assertGreater(blocks, 1000)
        words = ("afl-showmap", "-t", 60000, "-i", "cases", "-o", "maps", "--", BUILD / "entry-afl")
        self.command(*words, env={**environment, "AFL_MAP_SIZE": str(1 << 21)})
        in_map = len((self.folder / "maps/a.pir").read_text().splitlines())
        self.assertAlmostEqual(in_map / blocks, 1, delta=0.2)

    def test_a_bug_of_an_mlir_tool_is_found(self):
        for engine in ENGINES:
            words = ("SANITIZE=no", f"MLIR_OPT={OPT}", "TIME=300")
            options = "--stop-after 1 --passes remove-dead-values"
            summary = self.make(engine, *words, options=options, status=2)
            self.assertEqual(summary["target"], "mlir")
            self.assertEqual(summary["findings"][0]["pass"], "remove-dead-values")

    def test_the_parser_entry_finds_nothing(self):
        corpus = f"CORPUS={self.folder / 'corpus'}"
        done = self.command("make", "fuzz-parser", "TIME=5", corpus, cwd=ROOT)
        self.assertIn("stat::number_of_executed_units", done.stderr)

    def test_the_oss_fuzz_contract(self):
        flags = "-O0 -fsanitize=fuzzer-no-link"
        variables = {"CC": "clang", "CXX": "clang++", "CFLAGS": flags, "CXXFLAGS": flags}
        variables |= {"LIB_FUZZING_ENGINE": "-fsanitize=fuzzer", "OUT": "out"}
        environment = {**os.environ, **variables, "WORK": str(self.folder)}
        self.command(ROOT / "harness/engines/oss-fuzz-build.sh", env=environment, timeout=900)
        out = (self.folder / "out").rename(self.folder / "moved")
        self.assertIn(f"{out}/lib/libsqlite3", self.command("ldd", out / "passfuzz_case").stdout)
        for entry in ("passfuzz_case", "passfuzz_parser"):
            zipfile.ZipFile(out / f"{entry}_seed_corpus.zip").extractall(self.folder / entry)
            done = self.command(out / entry, "-runs=400", "-seed=1", entry)
            self.assertRegex(done.stderr, r"DONE +cov: \d{3,}")
