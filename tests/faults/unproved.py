"""Checks that `prove` calls no seeded fault's reduced case proved: unproved.py [WORD...]

Each case is tried as it stands. One that a pass got wrong is also tried without its inputs.
"""

import json
import re
import sys

from seeding import Copy, Fault, SeedingError, all_faults, in_copies, run

BOUND = "16"


def verdict(copy: Copy, case: str) -> str:
    (copy.folder / "case.pir").write_text(case)
    words = ["build/passfuzz", "prove", "case.pir", "--db", "faults.db", "--bound", BOUND, "--json"]
    return str(json.loads(run(words, copy.folder, (0, 1, 3)))["verdict"])


def verdicts(copy: Copy, fault: Fault) -> list[str]:
    for stale in copy.folder.glob("faults.db*"):
        stale.unlink()
    words = ["--db", "faults.db", "--jobs", "1", "--seed", "1", "--stop-after", "1"]
    words += [
        "--count",
        "400000",
        *fault.arguments,
        *(["--prove"] if fault.engine == "prove" else []),
    ]
    try:
        with copy.seeded(fault):
            summary = copy.passfuzz("fuzz", *words)
            if not summary["findings"]:
                return ["not found"]
            finding = copy.passfuzz("show", str(summary["findings"][0]["id"]), *words[:2])
            case = finding["reduced"] or finding["original"]
            by_a_pass = re.search(rf"(?m)^passes .*\b{re.escape(finding['pass'])}\b", case)
            bare = [re.sub(r"(?m)^input\b.*\n", "", case)] if by_a_pass else []
            return [verdict(copy, text) for text in [case, *bare]]
    except SeedingError as error:
        return ["error: " + str(error).splitlines()[0]]


def main() -> int:
    faults = [fault for fault in all_faults(sys.argv[1:]) if fault.engine != "guided"]
    failed = 0
    for fault, found in zip(faults, in_copies(verdicts, faults, 1), strict=True):
        print(f"{fault.name:44} {', '.join(found)}", flush=True)
        failed += any(word.startswith(("proved", "error", "not found")) for word in found)
    print(f"{len(faults) - failed} of {len(faults)} faults gave a case that is not called proved")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main())
