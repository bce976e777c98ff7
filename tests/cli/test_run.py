"""The commands run and lower, and the corpus programs."""

import json

from support import ROOT, CommandTest

PROGRAMS = ROOT / "corpus/programs"
FIBONACCI = PROGRAMS / "fibonacci.pir"
ENGINES = (("--engine", "oracle"), ("--engine", "vm"), ("--kernels", "portable"))

ECHO = """
func @main(%a: i8, %b: f64, %t: tensor<2xi32>) {
  return %t, %b, %a
}
"""

# Negative numbers trap, and zero never ends.
ENDS = """
func @main(%n: i64) -> i64 {
  %zero = const 0
  %fine = ge %n, %zero
  assert %fine code=3
  while test {
    %stuck = eq %n, %zero
    yield %stuck
  } do {
  }
  return %n
}
"""


class RunTest(CommandTest):
    def test_corpus_programs_give_what_they_expect(self):
        for path in sorted(PROGRAMS.iterdir()):
            expectations = path.read_text().count(" expect ")
            self.assertGreater(expectations, 1, path)
            for engine in ENGINES:
                with self.subTest(path=path.name, engine=engine):
                    lines = self.passfuzz("run", path, *engine).stdout.splitlines()
                    self.assertEqual(len(lines), expectations)

    def test_arguments_are_words_or_a_line(self):
        path = self.write("echo.pir", ECHO)
        for engine in ENGINES:
            for words in (("-3", "-inf", "[1, -2]"), ("-3,", "-inf, [1,", "-2]")):
                done = self.passfuzz("run", path, *words, *engine)
                self.assertEqual(done.stdout, "[1, -2], -inf, -3\n")

    def test_each_input_gets_its_line_in_order(self):
        numbers = [(7 * i) % 12 for i in range(5000)]
        results = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144]
        inputs = self.write("my inputs", "\ufeff" + "\r\n\r\n".join(map(str, numbers)))
        for engine in ENGINES:
            done = self.passfuzz("run", FIBONACCI, "--inputs", inputs, *engine)
            self.assertEqual(done.stdout.split(), [str(results[n]) for n in numbers])

    def test_an_input_that_traps_or_never_ends_spares_the_others(self):
        path = self.write("ends.pir", ENDS)
        for engine in ENGINES:
            words = ("run", path, "--inputs", "-", "--fuel", 1000, *engine)
            done = self.passfuzz(*words, stdin="1\n0\n-1\n2\n", status=2)
            self.assertEqual(done.stdout, "1\nout of fuel\ntrap assert 3\n2\n")
            self.assertIn("1 of 4 inputs passed the limit", done.stderr)
            self.assertEqual(self.passfuzz(*words, stdin="-1").stdout, "trap assert 3\n")

    def test_a_missed_expectation_is_a_finding(self):
        done = self.passfuzz("run", FIBONACCI, "--inputs", "-", stdin="1\n5 expect 9", status=1)
        self.assertEqual(done.stdout, "1\n8\n")
        self.assertIn("input 2: result 0: expected 9, got 8", done.stderr)

    def test_json_has_one_object_for_each_input(self):
        done = self.passfuzz("run", FIBONACCI, 10, "--json")
        self.assertEqual(json.loads(done.stdout), {"input": 1, "finished": True, "outcome": "89"})

    def test_tail_calls_take_no_stack(self):
        path = PROGRAMS / "is_even.pir"
        self.assertEqual(self.passfuzz("run", path, 10_000_000, "--engine", "vm").stdout, "true\n")
        plain = self.passfuzz("lower", path, "--skip", "tail-calls").stdout
        done = self.passfuzz("run", "-", 10_000_000, stdin=plain, status=2)
        self.assertEqual(done.stdout, "calls too deep\n")

    def test_run_reads_what_lower_prints(self):
        reordered = ROOT / "corpus/regressions/storage_depends_on_routine_order.pir"
        for path in [*sorted(PROGRAMS.glob("*.pir")), reordered]:
            with self.subTest(path=path.name):
                text = self.passfuzz("lower", path).stdout.replace("\n", "\r\n")
                done = self.passfuzz("run", "-", stdin=text)
                self.assertEqual(done.stdout, self.passfuzz("run", path).stdout)

    def test_refusals_name_their_cause(self):
        echo = self.write("echo.pir", ECHO)
        for words, cause in (
            (("run", echo), "@main takes 3 arguments"),
            (("run", echo, 300, 1, 1), "does not fit in i8"),
            (("run", FIBONACCI, 1, "--inputs", echo), "not both"),
            (("run", "-", "--inputs", "-"), "standard input"),
            (("run", FIBONACCI, "--engine", "jit"), "oracle or vm"),
            (("run", FIBONACCI, "--kernels", "neon"), "avx512, avx2 or portable"),
            (("run", FIBONACCI, "--kernels", "avx2", "--engine", "oracle"), "--engine vm only"),
            (("lower", FIBONACCI, "--skip", "tail-call"), "did you mean 'tail-calls'?"),
        ):
            with self.subTest(words=words):
                self.assertIn(cause, self.refusal(*words, stdin=ECHO))
