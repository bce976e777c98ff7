"""Writes the tables of the bug pages from corpus/bugs/known.json. With --check it only compares.

A table follows a line `<!-- known.json: TARGET, SECTION -->`.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

DOCS = Path(__file__).resolve().parent
PAGES = sorted(DOCS.glob("bugs-*.md"))
BUGS = json.loads((DOCS.parent / "corpus/bugs/known.json").read_text())
TABLE = re.compile(r"^(<!-- known\.json: ([\w-]+), (.*) -->\n)\n(?:\|.*\n)*", re.MULTILINE)


def report_links(bug: dict[str, Any]) -> str:
    links = [
        f"{word}[{url.rsplit('/', 1)[1]}]({url})"
        for key, word in (("reports", ""), ("related", "like "))
        for url in bug.get(key, [])
    ]
    return ", ".join(links) or ("none found" if bug.get("searched") else "not searched")


def cells(bug: dict[str, Any]) -> dict[str, str]:
    cases = bug["cases"]
    releases = sorted({release for case in cases for release in case["releases"]})
    links = ", ".join(f"[case](../corpus/bugs/{case['file']})" for case in cases)
    return {
        "Bug": f"`{bug['name']}`",
        "Pass": ", ".join(dict.fromkeys(f"`{case['pass']}`" for case in cases)),
        "Releases": ", ".join(releases),
        "Kind": ", ".join(bug["kinds"]),
        **({"Default": "yes" if bug["by_default"] else "no"} if "by_default" in bug else {}),
        "What goes wrong": f"{bug['what']} ({links})".replace("|", "\\|"),
        "Report": report_links(bug),
    }


def table(marker: re.Match[str]) -> str:
    rows = [cells(bug) for bug in BUGS[marker[2]] if bug["section"] == marker[3]]
    lines = [f"| {' | '.join(row)} |" for row in (rows[0], *(row.values() for row in rows))]
    lines.insert(1, "|---" * len(rows[0]) + "|")
    return marker[1] + "\n" + "\n".join(lines) + "\n"


def main() -> None:
    for page in PAGES:
        fresh = TABLE.sub(table, page.read_text())
        if "--check" not in sys.argv:
            page.write_text(fresh)
        elif fresh != page.read_text():
            sys.exit(f"{page.name} is out of date; run python3 docs/bug_tables.py")


if __name__ == "__main__":
    main()
