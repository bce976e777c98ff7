"""How much of other projects' MLIR tests `check` judges: outside_mlir.py FOLDER [OPTION...]

A folder with pairs NAME.src.mlir and NAME.tgt.mlir is taken for the tests of mlir-tv: its sources
are checked, each pair is compared, and the verdicts are set beside those that the sources state.
The options go to `passfuzz check`, such as --tool and --jobs.
"""

import collections
import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
PASSFUZZ = ROOT / os.environ.get("PASSFUZZ_BUILD", "build") / "passfuzz"
PASSES = "canonicalize,cse"
DIALECTS = (
    *("builtin", "func", "cf", "scf", "affine", "arith", "math", "index", "ub", "complex"),
    *("tensor", "memref", "linalg", "vector", "bufferization", "tosa", "llvm"),
)
UNPARSED = ("the tool cannot parse it", "the test expects an error")


def check(*words):
    command = [PASSFUZZ, "check", *words, "--target", "mlir", "--json", *sys.argv[2:]]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return json.loads(done.stdout) if done.stdout else None


def is_out_of_scope(reason):
    """It does not parse, or it was refused for an op or a type of another dialect."""
    named = re.match(r"(?:op |type !)(\w+)\.", reason)
    return reason in UNPARSED or (named and named[1] not in DIALECTS)


def report_share(*paths):
    summary = check(*paths, "--passes", PASSES)
    gaps = {gap["reason"]: gap["tests"] for gap in summary["not_judged"]}
    gaps = {reason: count for reason, count in gaps.items() if not is_out_of_scope(reason)}
    judged = summary["functions_judged"]
    total = judged + sum(gaps.values())
    print(f"{judged} of {total} functions judged under {PASSES}: {judged / total:.1%}")
    print(
        f"{summary['cases_unchanged']:6}  of those are large, and judged since they are unchanged"
    )
    for reason, count in gaps.items():
        print(f"{count:6}  {reason}")
    for found in summary["findings"]:
        what = f"{found['kind']} in {found['pass']} {found['rewrite']} {found['known'] or ''}"
        print(f"  {found['file']}: @{found['function']}: {what}")


def stated_verdict(source):
    text = source.read_text()
    if re.search(r"// *VERIFY-INCORRECT", text):
        return "incorrect"
    return "correct" if re.search(r"// *VERIFY\b", text) else None


def our_verdict(source):
    summary = check(source, "--against", str(source).replace(".src.mlir", ".tgt.mlir"))
    has_read = summary and summary["functions"]
    if not has_read or any(gap["reason"] in UNPARSED for gap in summary["not_judged"]):
        return "unparsed", ""
    if not summary["functions_judged"]:
        return "not judged", ""
    findings = summary["findings"]
    return ("incorrect", findings[0]["detail"]) if findings else ("correct", "")


def report_agreement(sources):
    counts = collections.Counter()
    for source in sources:
        if stated := stated_verdict(source):
            ours, detail = our_verdict(source)
            counts[stated, ours] += 1
            if ours not in (stated, "not judged", "unparsed"):
                print(f"  {source}: stated {stated}, found {ours} {detail[:100]}")
    for (stated, ours), count in sorted(counts.items()):
        print(f"{count:6}  stated {stated}, found {ours}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    pairs = sorted(Path(sys.argv[1]).rglob("*.src.mlir"))
    report_share(*(pairs or [sys.argv[1]]))
    report_agreement(pairs)
