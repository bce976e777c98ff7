"""Adds a bug, or further reproducers of one, to corpus/bugs/known.json; see known-bugs.md."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import bug_tables

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "corpus/bugs"
PROGRAM = ROOT / os.environ.get("PASSFUZZ_BUILD", "build") / "passfuzz"
KEYS = ["name", "section", "what", "passes", "patterns", "kinds", "signatures", "needs"]
KEYS += ["only_reduced", "without", "gone_in", "by_default", "depends_on_processor"]
KEYS += ["cases", "reports", "related", "searched"]


def save(bugs: dict[str, list[dict[str, Any]]]) -> None:
    def line(key: str, value: Any) -> str:
        if key == "cases" and len(value) > 1:
            rows = ",\n".join(f"        {json.dumps(case)}" for case in value)
            return f'      "cases": [\n{rows}\n      ]'
        return f'      "{key}": {json.dumps(value, ensure_ascii=False)}'

    def entry(bug: dict[str, Any]) -> str:
        lines = [line(key, bug[key]) for key in sorted(bug, key=KEYS.index)]
        return "    {\n" + ",\n".join(lines) + "\n    }"

    lists = [f'  "{name}": [\n' + ",\n".join(map(entry, of)) + "\n  ]" for name, of in bugs.items()]
    (FOLDER / "known.json").write_text("{\n" + ",\n".join(lists) + "\n}\n")


def check(file: Path, target: str, tool: str) -> dict[str, Any] | None:
    words = [str(PROGRAM), "check", str(file), "--target", target, "--json"]
    words += ["--tool", tool] if tool else []
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode != 1:
        print(f"{file} does not fail with {tool}: status {done.returncode}. {done.stderr}".strip())
    return json.loads(done.stdout)["findings"][0] if done.returncode == 1 else None


def widen(bug: dict[str, Any], key: str, value: str) -> None:
    bug[key] = list(dict.fromkeys([*bug.get(key, []), value]))


def learn(bug: dict[str, Any], finding: dict[str, Any]) -> None:
    """Makes the entry allow this finding's symptom and cure."""
    is_first = "kinds" not in bug
    widen(bug, "passes", finding["pass"])
    widen(bug, "kinds", finding["kind"])
    if "patterns" in bug or (is_first and finding["rewrite"]):
        widen(bug, "patterns", finding["rewrite"])
    if "signatures" in bug or (is_first and finding["kind"] in ("crash", "invalid-ir")):
        widen(bug, "signatures", re.sub(r"([][*?\\])", r"\\\1", finding["signature"]))


def require_needs(bug: dict[str, Any], findings: list[dict[str, Any]]) -> None:
    traits = [finding["traits"].splitlines() for finding in findings]
    unmet = [
        need
        for need in bug.get("needs", [])
        if not all(any(re.fullmatch(need, line) for line in lines) for lines in traits)
    ]
    if unmet or not (bug.get("needs") or all(bug.get("signatures", [""]))):
        shared = set.intersection(*map(set, traits))
        print(*sorted(shared), sep="\n")
        wish = f"They do not all have {unmet}" if unmet else "The symptom says too little"
        sys.exit(f"{wish}. Give as --needs those of the traits above that set the bug off.")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("files", nargs="+", type=Path, help="reduced reproducers")
    parser.add_argument("--target", default="mlir")
    parser.add_argument("--on", nargs="+", required=True, metavar="RELEASE[=TOOL]")
    parser.add_argument("--what", help="what goes wrong, in a sentence")
    parser.add_argument("--section", help="a table of the target's page")
    parser.add_argument("--needs", nargs="+", metavar="TRAIT")
    parser.add_argument("--only-reduced", action="store_true", help="most programs have its needs")
    parser.add_argument("--without", help="the generator's switches that keep clear of it")
    parser.add_argument("--gone-in", metavar="RELEASE")
    parser.add_argument("--reports", nargs="+", metavar="URL")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    listed = bug_tables.BUGS.setdefault(options.target, [])
    bug = next((bug for bug in listed if bug["name"] == options.name), None)
    if bug is None:
        if not (options.what and options.section):
            sys.exit("A new bug needs --what and --section.")
        listed.append(bug := {"name": options.name, "cases": []})
    bug.update({key: value for key, value in vars(options).items() if key in KEYS and value})
    new, copies = [], {}
    for file in options.files:
        tools = [release.partition("=")[::2] for release in options.on]
        found = {release: f for release, tool in tools if (f := check(file, options.target, tool))}
        if not found:
            sys.exit(f"{file} fails on no release.")
        for finding in found.values():
            if finding["known"] not in (None, options.name):
                sys.exit(f"{file} is taken for {finding['known']}; add it there, or tighten that.")
            if not finding["known"]:
                learn(bug, finding)
                new.append(finding)
        number = f"-{len(bug['cases']) + 1}" if bug["cases"] else ""
        copy = f"{'mlir/' * (options.target == 'mlir')}{options.name}{number}{file.suffix}"
        bug["cases"].append({"file": copy, "pass": finding["pass"], "releases": list(found)})
        copies[file] = FOLDER / copy
    if new:
        require_needs(bug, new)
    for file, path in copies.items():
        shutil.copyfile(file, path)
    save(bug_tables.BUGS)
    bug_tables.main()


if __name__ == "__main__":
    main()
