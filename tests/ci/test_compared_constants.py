"""Both fuzz entries note the constants that a plugin compares with.

They must be built: `make SANITIZE=no libfuzzer-entry afl-entry`.
"""

import os
import struct

from support import ROOT, CommandTest

CONSTANT = 0x1234567890ABCDEF
PLUGIN = """
#include "harness/plugin/passfuzz.h"
static volatile unsigned long seen;
static bool run(PfPass *p) { return seen == CONSTANT; }
PASSFUZZ_PLUGIN({"compare", "", run, NULL, NULL, false})
"""


class ComparedConstants(CommandTest):
    def assert_noted(self, engine, edges, preloads):
        plugin = str(self.folder / "compare.so")
        flags = (f"-fsanitize-coverage={edges},trace-cmp", f"-DCONSTANT={CONSTANT}", "-I", ROOT)
        self.command("clang", *flags, "-shared", "-fPIC", self.write("p.c", PLUGIN), "-o", plugin)
        settings = {
            "PASSFUZZ_PLUGINS": plugin,
            "PASSFUZZ_PASSES": "compare",
            "PASSFUZZ_OUTBOX": str(self.folder),
            "LD_PRELOAD": plugin if preloads else "",
        }
        case = ROOT / "corpus/programs/fibonacci.pir"
        self.command(ROOT / f"build/entry-{engine}", case, env=os.environ | settings)
        noted = (self.folder / ".compared").read_bytes()
        self.assertEqual(noted.count(struct.pack("Q", CONSTANT)), 2)  # in the list and its index

    def test_libfuzzer(self):
        self.assert_noted("libfuzzer", "inline-8bit-counters,pc-table", preloads=False)

    def test_afl(self):
        self.assert_noted("afl", "trace-pc-guard", preloads=True)
