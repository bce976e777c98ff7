"""Runs the tests, several files at a time: run.py [--ci] [WORD...]

Unit tests are the cmocka programs built from tests/unit/; the rest are the unittest files in
tests/cli/, or in tests/ci/ with --ci. Given words, it runs the files whose name has one of them;
a word that starts with "no-" leaves files out. When CI is set, a skipped test fails.
"""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("PASSFUZZ_BUILD", "build")


def count(pattern, text):
    return sum(int(number) for number in re.findall(pattern, text, re.MULTILINE))


def run_file(path):
    if path.suffix == ".c":
        command = [BUILD / "tests/unit" / path.stem]
    else:
        command = [sys.executable, "-B", "-m", "unittest", "-v", path.stem]
    search_path = os.pathsep.join([str(path.parent), str(ROOT / "tests/cli")])
    started = time.monotonic()
    done = subprocess.run(
        command,
        cwd=ROOT,
        env={**os.environ, "PYTHONPATH": search_path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    log = done.stdout
    skips = re.findall(
        r"^(?:.*\.\.\. )?skipped (.*)$|^\[  SKIPPED \] ([a-z]\w*)$", log, re.MULTILINE
    )
    reasons = ["".join(groups) for groups in skips]
    total = count(r"^Ran (\d+) tests? in", log) + count(
        r"^\[=+\] (?:\w+: )?(\d+) test\(s\) run", log
    )
    failed = count(r"^FAILED.*failures=(\d+)", log) + count(r"^FAILED.*errors=(\d+)", log)
    failed += count(r"^\[  FAILED  \] (?:\w+: )?(\d+) test", log)
    if done.returncode or not (total or reasons):
        failed = max(failed, 1)
    passed = max(total - failed - len(reasons), 0)
    return passed, failed, reasons, log, time.monotonic() - started


def main(arguments):
    words = [word for word in arguments if word != "--ci"]
    if "--ci" in arguments:
        files = sorted(ROOT.glob("tests/ci/test_*.py"))
    else:
        files = sorted(ROOT.glob("tests/cli/test_*.py")) + sorted(ROOT.glob("tests/unit/*_test.c"))
    wanted = [word for word in words if not word.startswith("no-")]
    unwanted = [word[3:] for word in words if word.startswith("no-")]
    files = [
        path
        for path in files
        if (not wanted or any(word in path.name for word in wanted))
        and not any(word in path.name for word in unwanted)
    ]
    passed = failed = skipped = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {pool.submit(run_file, path): path for path in files}
        for job in as_completed(jobs):
            file_passed, file_failed, reasons, log, seconds = job.result()
            if reasons and os.environ.get("CI"):
                file_failed += len(reasons)
            else:
                skipped += len(reasons)
            passed += file_passed
            failed += file_failed
            verdict = "FAIL" if file_failed else "ok"
            print(
                f"{verdict:4} {jobs[job].relative_to(ROOT)} ({file_passed} tests, {seconds:.1f} s)"
            )
            for reason in sorted(set(reasons)):
                print(f"     skipped: {reason}")
            if file_failed:
                print(log)
            sys.stdout.flush()
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 1 if failed or not files else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
