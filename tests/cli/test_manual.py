"""The man page and the bash completion, which are made from the table of commands."""

import re

from support import BUILD, PASSFUZZ, CommandTest


class Manual(CommandTest):
    def completions(self, *words):
        script = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _passfuzz'
        script += '; printf "%s\\n" "${COMPREPLY[@]}"'
        file = BUILD / "package/passfuzz.bash"
        return self.command("bash", "-c", script, "bash", file, PASSFUZZ, *words).stdout.split()

    def test_both_have_every_command_and_option_of_the_help(self):
        layout = ("-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n")
        page = self.command("groff", *layout, BUILD / "package/passfuzz.1")
        self.assertEqual(page.stderr, "")
        sections = dict(
            re.findall(r"^   passfuzz (\w+).*\n((?:(?: {4}.*)?\n)*)", page.stdout, re.M)
        )
        commands = re.findall(r"^  (\w+)  ", self.passfuzz("--help").stdout, re.M)
        self.assertIn("fuzz", commands)
        self.assertEqual(list(sections), commands)
        self.assertEqual(self.completions(""), [*commands, "--help", "--version"])
        for command in commands:
            options = re.findall(r"^  (--[\w-]+)", self.passfuzz(command, "--help").stdout, re.M)
            self.assertCountEqual(self.completions(command, "--"), options)
            for option in set(options) - {"--help"}:
                self.assertRegex(sections[command], rf"\n +{option}\b")

    def test_values_are_completed(self):
        self.assertEqual(self.completions("fuzz", "--target", "bu"), ["builtin"])
        self.assertEqual(self.completions("fuzz", "--pool", "cse,cond"), ["cse,cond-motion"])
        self.assertEqual(self.completions("fuzz", "--db", "-"), [])
