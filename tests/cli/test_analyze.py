"""passfuzz analyze."""

from support import CommandTest

PROGRAM = """\
func @main(%n: i64, %arg: ref<i64>) {
  %r = ref_new %n
  %pair = tuple %r, %arg
  %f = closure %self() {
    ref_write %r, %n
  }
  apply %f
  %x = ref_read %r
  %y = call @same(%x)
  return %y
}
func @same(%v: i64) {
  return %v
}
"""


class Analyze(CommandTest):
    def comments(self, *options):
        lines = self.passfuzz("analyze", "-", *options, stdin=PROGRAM).stdout.splitlines()
        return [line.split("  // ")[1] for line in lines if "  // " in line]

    def test_alias_sets(self):
        self.assertEqual(
            self.comments("--only", "alias"),
            [
                "sets: %arg=w1",
                "sets: %r=s2",
                "sets: %pair>s2 %pair>w1",
                "writes: s2",
                "writes: s2",
                "reads: s2",
            ],
        )

    def test_purity(self):
        self.assertEqual(
            self.comments("--only", "purity"),
            [
                "is: call-pure",
                "is: pure; call-impure: %f",
                "is: impure",
                "is: impure",
                "is: pure",
                "is: call-pure",
            ],
        )

    def test_long_lists_are_cut(self):
        self.assertEqual(self.comments("--only", "liveness")[1], "live: %n %arg %r")
        self.assertEqual(self.comments("--only", "liveness", "--limit", 2)[1], "live: %n %arg ...")

    def test_json(self):
        lines = self.passfuzz_json("analyze", "-", stdin=PROGRAM)["lines"]
        expected = {
            "function": "main",
            "text": "apply %f",
            "writes": ["s2"],
            "is": ["impure"],
            "live": ["%r", "%f"],
        }
        self.assertIn(expected, lines)

    def test_the_listing_is_a_program(self):
        listing = self.passfuzz("analyze", "-", stdin=PROGRAM).stdout
        self.assertEqual(self.passfuzz("analyze", "-", stdin=listing).stdout, listing)

    def test_refusals(self):
        message = self.refusal("analyze", "-", "--only", "ranges", stdin=PROGRAM)
        self.assertIn("liveness, alias or purity", message)
        self.assertIn("missing.pir", self.refusal("analyze", "missing.pir"))
