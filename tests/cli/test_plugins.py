"""Users' passes: plugins, filters, and the tutorial."""

import os
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from support import BUILD, ROOT, CommandTest, cap_memory

HEADER = ROOT / "harness/plugin/passfuzz.h"
EXAMPLES = ROOT / "docs/examples"
SUBTRACTION = """\
input 5, 3
func @main(%a: i32, %b: i32) -> i32 {
  %c = sub %a, %b : i32
  return %c
}
"""


class UsersPasses(CommandTest):
    def compile(self, source, *flags, include=HEADER.parent):
        library = self.folder / f"{Path(source).stem}.so"
        warnings = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
        self.command(
            "cc", *warnings, *flags, "-shared", "-fPIC", "-I", include, source, "-o", library
        )
        return library

    def finding_of(self, name, *options):
        """The one row that a short campaign on a faulty pass leaves."""
        campaign = ("--seed", 1, "--count", 40, "--size", 30, "--jobs", 1, "--stop-after", 1)
        self.passfuzz("fuzz", *campaign, *options, status=1)
        with closing(sqlite3.connect(self.folder / "passfuzz.db")) as db:
            rows = db.execute("SELECT DISTINCT kind, pass, ours FROM findings").fetchall()
        self.assertEqual([row[1:] for row in rows], [(name, 0)])
        return rows[0][0]

    def fired(self, *options, count):
        """The rewrites that a campaign with no finding made."""
        summary = self.passfuzz("fuzz", "--seed", 1, "--count", count, "--jobs", 1, *options).stdout
        return set(re.findall(r"([a-z-]+) [1-9][\d,]*(?:,|$)", summary, re.MULTILINE))

    def failure_of(self, *options, program=SUBTRACTION):
        done = self.passfuzz("check", "-", *options, stdin=program, status=1)
        return done.stdout + done.stderr


class Plugins(UsersPasses):
    def faulty(self, name):
        library = self.compile(ROOT / "tests/plugins/faulty.c")
        return self.finding_of(name, "--plugin", library, "--passes", f"const-pool,{name},cse")

    def test_a_wrong_pass(self):
        self.assertEqual(self.faulty("wrong"), "wrong-result")
        self.assertIn("wrong (spoil)", self.passfuzz("show", 1).stdout)

    def test_a_pass_that_breaks_the_ir(self):
        self.assertEqual(self.faulty("invalid"), "invalid-ir")

    def test_a_pass_that_crashes(self):
        self.assertEqual(self.faulty("crash"), "crash")

    def test_a_pass_that_loops(self):
        self.assertEqual(self.faulty("loop"), "hang")

    def test_a_pass_that_takes_all_memory(self):
        words = ("--plugin", self.compile(ROOT / "tests/plugins/faulty.c"), "--passes", "hoard")
        done = self.passfuzz("opt", "-", *words, stdin=SUBTRACTION, status=1, preexec_fn=cap_memory)
        self.assertIn("crash in hoard: it needs more memory", done.stderr)

    def test_misuse_is_a_finding_on_the_plugin(self):
        self.assertEqual(self.faulty("misuse"), "crash")
        causes = [
            "misuse of pf_operand: the index is out of range",
            "misuse of pf_use_count: there is no such value",
            "misuse of pf_op_is: no op is named 'subtract'",
            "misuse of pf_erase: the op has been erased",
            "misuse of pf_rewrite: the pass has not declared this rewrite",
            "misuse of pf_build_unary: `sqrt`: it does not take this element type",
            "misuse of pf_is_pure: the program is invalid here",
            "misuse of pf_move_before: the place is inside the op itself",
            "misuse of pf_make_type: an array has",
            "it changed the type of @main",
            "it must end with return",
            "it reported a change and made none",
        ]
        for how, cause in enumerate(causes):
            shown = self.failure_of("--plugin", "faulty.so", "--passes", f"misuse{{how={how}}}")
            self.assertIn(cause, shown)

    def test_sound_passes_act_and_are_not_blamed(self):
        plugins = [self.compile(EXAMPLES / "sink.c"), self.compile(ROOT / "tests/plugins/tour.c")]
        pool = ("--pool", "sink,rebuild,restructure,analyses,fuse")
        fired = self.fired("--plugin", plugins[0], "--plugin", plugins[1], *pool, count=300)
        wanted = "erase-unused sink-to-user rebuild restructure drop-copy drop-dead swap"
        self.assertLessEqual(set(wanted.split()), fired)

    def test_the_header_serves_cxx(self):
        library = self.compile(EXAMPLES / "sink.c", "-x", "c++", "-fvisibility=hidden")
        self.assertRegex(self.passfuzz("passes", "--plugin", library).stdout, r"\nsink +Moves ops")

    def test_another_version_is_refused_even_if_it_needs_other_functions(self):
        newer = HEADER.read_text().replace("API_VERSION 1", "API_VERSION 99")
        self.write("newer/passfuzz.h", newer)
        for flags in ((), ("-Dpf_erase=pf_from_the_future",)):
            library = self.compile(EXAMPLES / "sink.c", *flags, include="newer")
            message = self.refusal("fuzz", "--plugin", library)
            self.assertIn(
                "built for version 99 of passfuzz.h, and this program has version 1", message
            )
        self.assertFalse((self.folder / "passfuzz.db").exists())

    def test_what_is_no_plugin_is_refused(self):
        sink = self.compile(EXAMPLES / "sink.c")
        self.compile(self.write("empty.c", "int nothing;\n"))
        self.write("text.so", "not a library\n")
        for plugins, cause in [
            (["missing.so"], "No such file"),
            (["text.so"], "cannot load the plugin text.so"),
            (["empty.so"], "it declares no passes"),
            (["self"], "it declares no passes"),
            ([sink, sink], "already a pass named 'sink'"),
        ]:
            options = [word for plugin in plugins for word in ("--plugin", plugin)]
            self.assertIn(cause, self.refusal("passes", *options))


class Filters(UsersPasses):
    def faulty(self, command, options=""):
        return self.finding_of(
            "mine", "--exec", f"mine={command}", "--passes", f"mine{options},cse"
        )

    def test_a_wrong_pass(self):
        self.assertEqual(self.faulty("sed 's/= sub /= add /'"), "wrong-result")

    def test_a_pass_that_breaks_the_ir(self):
        self.assertEqual(self.faulty("sed '/= sub /d'"), "invalid-ir")

    def test_a_pass_that_crashes(self):
        self.assertEqual(self.faulty("echo last words >&2; kill -SEGV $$"), "crash")
        self.assertRegex(self.passfuzz("show", 1).stdout, r"SIGSEGV\s+last words")

    def test_a_pass_that_loops_leaves_no_process(self):
        command = "sleep 600 & echo $! >>children; while :; do :; done"
        self.assertEqual(self.faulty(command, "{timeout=0.05}"), "hang")
        children = (self.folder / "children").read_text().split()
        deadline = time.monotonic() + 30
        while any(map(is_running, children)) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual([child for child in children if is_running(child)], [])

    def test_the_example_is_sound(self):
        shutil.copy(EXAMPLES / "commute.sed", self.folder)
        options = ("--exec", "commute=sed -E -f commute.sed", "--pool", "commute,cse")
        self.assertIn("filter", self.fired(*options, count=30))

    def test_a_program_larger_than_a_pipe_passes_through(self):
        large = "func @main(%a: i32) {\n" + "  print %a\n" * 50000 + "  return\n}\n"
        for command in ("cat", "tee /dev/stderr", "sed 's|$| // a comment|'"):
            result = self.passfuzz_json(
                "opt", "-", "--exec", f"f={command}", "--passes", "f", stdin=large
            )
            self.assertFalse(result["passes"][0]["changed"])
        self.assertIn(
            "invalid-ir", self.failure_of("--exec", "f=true", "--passes", "f", program=large)
        )

    def test_bad_output_is_explained(self):
        typed = "type T = A | B\nfunc @main(%t: T) {\n  return\n}\n"
        for command, program, cause in [
            ("sed s/sub/subb/", SUBTRACTION, "unknown op 'subb'"),
            ("sed s/i32/i64/g", SUBTRACTION, "it changed the type of @main"),
            ("sed 's/A | B/B | A/'", typed, "the definition of a sum type"),
            (r"printf 'a\0b'", SUBTRACTION, "a zero byte"),
            ("cat; exit 3", SUBTRACTION, "exit status 3"),
        ]:
            shown = self.failure_of("--exec", f"f={command}", "--passes", "f", program=program)
            self.assertIn(cause, shown)

    def test_mistakes_in_the_set_up_are_no_findings(self):
        self.write("plain", "cat\n")
        for given, passes, cause in [
            ("cat", "", "NAME=CMD"),
            ("f=", "", "NAME=CMD"),
            ("a b=cat", "", "cannot name a pass"),
            ("cse=cat", "", "already a pass"),
            ("f=no-such-program", "f", "not found"),
            ("f=./plain", "f", "Permission denied"),
            ("f=cat", "f{timeout=soon}", "a number of seconds"),
        ]:
            self.assertIn(cause, self.refusal("fuzz", "--exec", given, "--passes", passes))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Tutorial(CommandTest):
    def test_its_commands_do_what_it_says(self):
        for name in ("docs", "harness"):
            (self.folder / name).symlink_to(ROOT / name)
        page = (ROOT / "docs/writing-a-pass.md").read_text()
        environment = {**os.environ, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
        shown = ""
        for block in re.findall(r"^```sh\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
            for line in block.splitlines():
                status = 1 if line.endswith("# exits with 1") else 0
                shown += self.command("sh", "-c", line, status=status, env=environment).stdout
        self.assertIn("finding 1: wrong-result in reuse-loads (reuse-load)", shown)
        self.assertRegex(shown, r"\bfixed\b")
        source = (EXAMPLES / "reuse_loads.c").read_text()
        for excerpt in re.findall(r"^```c\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
            self.assertIn(excerpt, source)
