"""Files as people save them, inputs past the limits, mistakes, and outputs that fail."""

import os
import resource
import subprocess

from support import PASSFUZZ, ROOT, SANITIZED, CommandTest, cap_memory

CASE = """\
passfuzz 1
passes cse,dce
input 2.5, [1, 2] expect 5.0
input -0.5, [3, 4]

type Box = Empty | Full(f64)

func @main(%x: f64, %b: buffer<2xi8>) -> f64 {
  %two = const 2.0 : f64
  %y = mul %x, %two : f64
  print %b
  return %y
}
"""
INPUTS = "2.5, [1, 2]\n-0.5 [3, 4]\n"
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("  ", "\t").replace(", ", ",\t"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n") + "\n\n",
    "no final newline": lambda text: text.rstrip("\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "comments": lambda text: "// größer: 数 {\n" + text.replace("\n", " // naïve: %z }\n"),
}


def nested(depth):
    return (
        "input true\nfunc @main(%c: bool) {\n"
        + "if %c {\n" * depth
        + "print %c\n"
        + "}\n" * (depth + 1)
    )


class SavedFiles(CommandTest):
    def test_each_form_gives_the_same_as_a_clean_file(self):
        def outputs(case, inputs, **options):
            case, inputs = self.write("my cases/a b.pir", case), self.write("in puts", inputs)
            commands = [("opt",), ("check",), ("run", "--inputs", inputs)]
            return [self.passfuzz(*words, case, **options).stdout for words in commands]

        clean = outputs(CASE, INPUTS)
        self.assertEqual(clean[2].splitlines()[1].split(" | ")[0], "-1.0")
        for name, save in SAVED_AS.items():
            with self.subTest(name):
                self.assertEqual(outputs(save(CASE), save(INPUTS)), clean)
        for locale in ("de_DE.UTF-8", "tr_TR.UTF-8", "C"):
            self.assertEqual(outputs(CASE, INPUTS, env={**os.environ, "LC_ALL": locale}), clean)

    def test_other_encodings_and_typed_characters_are_named(self):
        self.assertIn("UTF-16", self.refusal("opt", self.write("a.pir", CASE.encode("utf-16"))))
        self.assertIn(
            "not printable ASCII", self.refusal("opt", "-", stdin=CASE.replace("-0.5", "−0.5"))
        )
        self.assertIn("Is a directory", self.refusal("opt", "."))


class Limits(CommandTest):
    def refused(self, text, *words):
        return self.refusal(*(words or ("opt",)), "-", stdin=text, preexec_fn=cap_memory)

    def test_every_command_takes_the_deepest_nesting(self):
        passes = ",".join(row["name"] for row in self.passfuzz_json("passes"))
        for words in [
            ("check", "--passes", passes),
            ("run", "--engine", "vm"),
            ("lower",),
            ("analyze",),
            ("reduce", "--test", "grep -q print"),
        ]:
            with self.subTest(words[0]):
                self.passfuzz(*words, "-", stdin=nested(2000))

    def test_no_pass_needs_more_stack_for_a_longer_chain_of_uses(self):
        length, stack = 30000, (4096 if SANITIZED else 512) << 10
        chain = "".join(f"  %{i + 2} = add %{i + 1}, %0\n" for i in range(length))
        head = "func @main(%0: tensor<1x1xi64>) {\n  %p = matmul %0, %0\n  %1 = matmul %0, %0\n"
        self.write("a.pir", f"{head}{chain}  return %{length + 1}, %p\n}}\n")

        def cap_stack():
            resource.setrlimit(resource.RLIMIT_STACK, (stack, stack))

        for row in self.passfuzz_json("passes"):
            with self.subTest(row["name"]):
                self.passfuzz("opt", "--passes", row["name"], "a.pir", preexec_fn=cap_stack)

    def test_past_a_limit_the_refusal_names_it(self):
        self.assertIn("limit of 2000 levels", self.refused(nested(100000)))
        deep_type = "ref<" * 100000 + "i8" + ">" * 100000
        self.assertIn("limit of 4096 parts", self.refused(f"func @main(%a: {deep_type}) {{}}"))
        doubling = "".join(f"%t{i + 1} = tuple %t{i}, %t{i}\n" for i in range(80))
        self.assertIn("limit of 4096 parts", self.refused(f"func @main(%t0: i8) {{\n{doubling}}}"))
        self.assertIn("limit of 16777216", self.refused("func @main(%a: tensor<4097x4096xi8>) {}"))
        value = "In(" * 100000 + "End" + ")" * 100000
        case = f"type T = End | In(T)\ninput {value}\nfunc @main(%a: T) {{}}"
        self.assertIn("limit of 2000 levels", self.refused(case))

    def test_a_huge_or_endless_file_is_refused(self):
        with open(self.folder / "huge.pir", "wb") as huge:
            huge.truncate(1 << 40)
        self.assertIn("limit of 256 MiB", self.refusal("opt", "huge.pir", preexec_fn=cap_memory))
        self.assertIn("not UTF-8", self.refusal("opt", "/dev/zero", preexec_fn=cap_memory))

    def test_memory_runs_out_with_a_message(self):
        if SANITIZED:
            return  # a sanitizer cannot run under a cap on memory
        constants = "".join(f"%c{i} = const 0 : tensor<4096x4096xi8>\n" for i in range(100))
        self.assertIn("more memory than", self.refused(f"func @main() {{\n{constants}}}"))

    def test_a_command_that_runs_out_of_memory_is_named(self):
        if SANITIZED:
            return
        types = ", ".join(f"%t{i}: tensor<4096x4096xi8>" for i in range(20))
        self.assertIn(
            "check needs more memory", self.refused(f"func @main({types}) {{\n}}", "check")
        )

    def test_endless_recursion_ends_with_its_cause(self):
        case = "func @main(%n: i64) -> i64 {\n%r = call @main(%n)\n%s = neg %r\nreturn %s\n}\n"
        for engine in ("oracle", "vm"):
            words = ("run", "-", "1", "--engine", engine)
            done = self.passfuzz(*words, stdin=case, status=(0, 2), preexec_fn=cap_memory)
            self.assertIn("too deep", done.stdout + done.stderr)


class Mistakes(CommandTest):
    def test_the_nearest_name_is_suggested(self):
        case = self.write("a.pir", CASE)
        for words, meant in [
            (("fuz",), "'fuzz'"),
            (("fuzz", "--seeed", "1"), "'--seed'"),
            (("fuzz", "--target", "mlri"), "'mlir'"),
            (("fuzz", "--without", "bufers"), "'buffers'"),
            (("opt", case, "--passes", "const_prop"), "'const-prop'"),
            (("opt", case, "--passes", "dce{inline_once}"), "'inline-once'"),
            (("opt", self.write("b.pir", CASE.replace("mul", "mull"))), "'mul'"),
            (("opt", self.write("c.pir", CASE.replace("buffer", "bufer"))), "'buffer'"),
        ]:
            with self.subTest(words):
                self.assertIn(f"did you mean {meant}?", self.refusal(*words))

    def test_bad_values_name_their_option(self):
        for words, cause in [
            (("fuzz", "--count", "-3"), "--count takes a whole number"),
            (("fuzz", "--time", "soon"), "--time takes a time"),
            (("fuzz", "--seed"), "--seed needs a value"),
            (("fuzz", "--json=1"), "--json takes no value"),
            (("fuzz", "extra"), "does not take 'extra'"),
            (("opt",), "opt needs FILE"),
        ]:
            with self.subTest(words):
                self.assertIn(cause, self.refusal(*words))
        self.assertEqual(list(self.folder.iterdir()), [])


class Outputs(CommandTest):
    def test_a_full_or_unwritable_output_is_an_error(self):
        case = ROOT / "corpus/programs/fibonacci.pir"
        for words in [("gen",), ("passes",), ("check", case), ("run", case, "3"), ("--help",)]:
            with self.subTest(words), open("/dev/full", "w") as full:
                done = subprocess.run([PASSFUZZ, *words], stdout=full, stderr=subprocess.PIPE)
                self.assertEqual(done.returncode, 2)
                self.assertIn(b"No space left", done.stderr)
        self.assertIn("cannot write absent/a.pir", self.refusal("gen", "--output", "absent/a.pir"))

    def test_a_closed_pipe_ends_it_quietly(self):
        done = self.command("sh", "-c", '"$0" gen --size 20000 | head -n 1', PASSFUZZ)
        self.assertEqual((done.stdout, done.stderr), ("passfuzz 1\n", ""))
