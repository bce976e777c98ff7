"""What the file tests cannot show of the restructuring passes: limits and bad options."""

import re

from support import ROOT, CommandTest

PASSES = [
    "simplify",
    "tuple-simplify",
    "inline",
    "unroll",
    "cond-motion",
    "batch-mm",
    "fuse",
    "outline",
]
MAX_NESTING = 2000
FUNCTION = "func @f(%c: bool) {\nif %c {\nprint %c\n}\nreturn\n}\n"


def nested(depth, body):
    parameters = "%c: bool, %n: i64, %t: tensor<2xf32>"
    opening, closing = "switch %n case 0 {\n} case 1 {\n} default {\n" * depth, "}\n" * depth
    return f"func @main({parameters}) {{\n{opening}{body}\n{closing}return\n}}\n{FUNCTION}"


class Restructuring(CommandTest):
    def step(self, passes, program):
        return self.passfuzz_json("opt", "-", "--passes", passes, stdin=program)["passes"][0]

    def test_nesting_reaches_its_limit_and_no_further(self):
        for passes, height, body in [
            ("fuse", 1, "%a = neg %t\n%b = abs %a\nprint %b"),
            ("inline", 1, "call @f(%c)"),
            ("unroll", 2, "for %n, %n, %n do(%i: i64) {\nprint %i\n}"),
        ]:
            with self.subTest(passes):
                self.assertTrue(self.step(passes, nested(MAX_NESTING - height, body))["changed"])
                self.assertFalse(
                    self.step(passes, nested(MAX_NESTING - height + 1, body))["changed"]
                )

    def test_a_tree_of_calls_is_not_expanded_without_bound(self):
        calls = "".join(
            f"func @f{i}() {{\n" + f"call @f{i + 1}()\n" * 8 + "return\n}\n" for i in range(9)
        )
        program = calls.replace("@f0(", "@main(") + "func @f9() {\nreturn\n}\n"
        inlined = self.passfuzz("opt", "-", "--passes", "inline", stdin=program).stdout
        self.assertTrue(72 < inlined.count("call @") < 2 * 72 + 300, inlined.count("call @"))

    def test_a_malformed_search_is_refused(self):
        for search in (
            "0",
            "0,1,2",
            "0,1,2,3,4",
            "a,1,2,3",
            "-1,0,0,0",
            "0,0,0,0;;",
            "0,0,9" + "9" * 20 + ",0",
        ):
            passes = f"cond-motion{{search='{search}'}}"
            message = self.refusal("opt", "-", "--passes", passes, stdin=nested(0, ""))
            self.assertIn("expected 'index,start,max,stride'", message)

    def test_the_manual_names_every_pass_and_their_rewrites(self):
        named = set(re.findall(r"`([a-z-]+)`", (ROOT / "docs/passes.md").read_text()))
        for entry in self.passfuzz_json("passes"):
            self.assertIn(entry["name"], named)
            if entry["name"] in PASSES:
                self.assertEqual(set(entry["rewrites"]) - named, set())
