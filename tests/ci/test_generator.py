"""A seed gives the same case under gcc and clang, which order a call's arguments differently."""

import subprocess

from support import ROOT, CommandTest

PRINTER = r"""
#include "harness/gen/gen.h"
#include <stdio.h>

int main(void) {
  Arena arena = {0}, scratch = {0};
  for (uint64_t seed = 0; seed < 6000; seed++) {
    Profile profile = {.avoided = seed % 3 ? 0 : (Hazards)hash_add(1, seed) & HAZARDS_ALL};
    if (seed % 2)
      profile_widen(&profile);
    profile.favours_arrays = seed % 10 == 1;
    Case c = gen_case(&arena, &scratch, seed, &(GenOptions){&profile, DEFAULT_PROGRAM_SIZE, 4});
    Text text = {.arena = &arena};
    case_print(&text, &c);
    printf("%d %llx\n", (int)seed, (unsigned long long)hash_bytes(text.chars, text.length));
    arena_reset(&arena);
  }
}
"""


class CompilerTest(CommandTest):
    def test_gcc_and_clang_agree(self):
        printer = self.write("printer.c", PRINTER)
        folders = ("harness/gen", "src/ir", "src/support")
        sources = [path for folder in folders for path in (ROOT / folder).rglob("*.c")]
        sources += (ROOT / "oracle").glob("*.c")
        # What needs the rest of the program is never called, so the linker drops it.
        flags = [
            "-std=c17",
            "-D_GNU_SOURCE",
            "-ffp-contract=off",
            "-ffunction-sections",
            "-fdata-sections",
        ]
        builds = [
            subprocess.Popen(
                [
                    name,
                    *flags,
                    "-I",
                    ROOT,
                    printer,
                    *sources,
                    "-Wl,--gc-sections",
                    "-lm",
                    "-o",
                    name,
                ],
                cwd=self.folder,
            )
            for name in ("gcc", "clang")
        ]
        self.assertEqual([build.wait() for build in builds], [0, 0])
        by_gcc, by_clang = (self.command(self.folder / name).stdout for name in ("gcc", "clang"))
        self.assertEqual(len(by_gcc.splitlines()), 6000)
        differing = set(by_gcc.splitlines()) - set(by_clang.splitlines())
        self.assertEqual(sorted(differing)[:5], [])
