"""Installing from the tarball and from a clone, and using the result once the sources are gone.

Both hold the last commit, not the working tree. They are built without optimization, to be quick.
"""

import os
import shlex
import shutil

from support import ROOT, CommandTest

INHERITED = ("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "BUILD", "CC", "CFLAGS", "LDFLAGS", "PREFIX")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in INHERITED}
NEGATION = "func @main(%a: i32) -> i32 {\n  %b = neg %a\n  %c = neg %b\n  return %c\n}\n"


class Install(CommandTest):
    def make(self, folder, *words):
        return self.command(
            "make", "-C", folder, "CFLAGS=-O0", *words, env=ENVIRONMENT, timeout=900
        )

    def flags(self, prefix, *words):
        environment = {**ENVIRONMENT, "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
        return shlex.split(self.command("pkg-config", *words, "passfuzz", env=environment).stdout)

    def check_installation(self, prefix):
        program, examples = prefix / "bin/passfuzz", prefix / "share/doc/passfuzz/docs/examples"
        commit = self.command("git", "-C", ROOT, "rev-parse", "--short=12", "HEAD").stdout.strip()
        self.assertIn(commit, self.command(program, "--version").stdout)
        campaign = ("fuzz", "--seed", 1, "--jobs", 1, "--stop-after", 1, "--count")
        self.assertIn("no findings", self.command(program, *campaign, 200).stdout)
        self.command(program, "prove", "-", "--passes", "simplify", stdin=NEGATION)
        for worker in ROOT.glob("harness/targets/worker/*.py"):
            self.assertTrue((prefix / "lib/passfuzz" / worker.name).is_file())
        self.assertTrue(any(prefix.glob("share/man/man1/passfuzz.1*")))
        self.command("bash", "-n", prefix / "share/bash-completion/completions/passfuzz")

        source, cflags = examples / "reuse_loads.c", self.flags(prefix, "--cflags")
        self.command("cc", "-shared", "-fPIC", *cflags, source, "-o", "mine.so")
        self.command("cc", *cflags, source, *self.flags(prefix, "--static", "--libs"), "-o", "own")
        for runner, plugin in ((program, "mine.so"), ("./own", "self")):
            options = ("--plugin", plugin, "--passes", "reuse-loads", "--db", f"{plugin}.db")
            found = self.command(runner, *campaign, 5000, *options, status=1).stdout
            self.assertRegex(found, r"wrong-result .* reuse-loads")

    def test_from_the_tarball(self):
        self.make(ROOT, "dist", f"BUILD={self.folder}")
        (tarball,) = self.folder.glob("passfuzz-*.tar.gz")
        self.command("tar", "xf", tarball)
        sources = self.folder / tarball.name.removesuffix(".tar.gz")
        prefix, other = self.folder / "a prefix", self.folder / "stage"
        self.make(sources, "install", f"PREFIX={prefix}")

        neighbour = self.write("stage/opt/bin/neighbour", "")
        self.make(sources, "install", "PREFIX=/opt", f"DESTDIR={other}")
        self.assertTrue((other / "opt/bin/passfuzz").is_file())
        self.make(sources, "uninstall", "PREFIX=/opt", f"DESTDIR={other}")
        self.assertEqual([path for path in other.rglob("*") if not path.is_dir()], [neighbour])

        shutil.rmtree(sources)
        self.check_installation(prefix)

    def test_the_package_from_a_clone(self):
        clone = self.folder / "clone"
        self.command("git", "clone", "--quiet", ROOT.as_uri(), clone)
        self.make(clone, "deb")
        (package,) = clone.glob("build/passfuzz_*.deb")
        self.assertIn("libjansson", self.command("dpkg-deb", "--field", package, "Depends").stdout)
        self.command("dpkg-deb", "--extract", package, "root")
        shutil.rmtree(clone)
        self.check_installation(self.folder / "root/usr")
