"""The places where C code can be made less careful, and the code with a switch at some of them.

It reads tokens and brackets only, and counts on clang-format's spaces around binary operators.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

TOKEN = re.compile(
    r"""(?P<skipped> //[^\n]* | /\*.*?\*/ | ^\#(?:\\\n|[^\n])* )
      | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | \w+
      | -> | && | \|\| | <<=? | >>=? | [-+*/%&|^<>=!]= | \S""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
RELATIONS = ("<", "<=", ">", ">=")
# What binds less tightly than a relation, and so ends its operands.
LOOSE = re.compile(r"&&|\|\||[?:,;|^]|return|(<<|>>|[-+*/%&|^=!])?=|[<>]=?")
LEAVING = re.compile(r"(return( (false|true|0|NULL|OP_KIND_COUNT))?|continue|break) ;")
# These ask for leave to rewrite, or do the rewrite, and guard nothing.
REWRITING = re.compile(r"pass_rewrite|rewriter_begin|simplify_to_\w+|with_new_constant")
CALLEE = re.compile(r"(?!(if|for|while|switch|return)$)[a-z]\w*|VEC_PUSH")

# For each kind: what goes before and after the code, and what the mutant does.
KINDS = {
    "conjunct": ("((", ") || mutant_acts({}))", "counts as true"),
    "disjunct": ("((", ") && !mutant_acts({}))", "counts as false"),
    "bail-out": ("{{ if (!mutant_acts({})) ", " }}", "is skipped"),
    "call": ("do {{ if (!mutant_acts({})) ", "; }} while (0)", "is skipped"),
    "boundary": ("MUTANT_COMPARE({}, ", ")", "goes the other way if its sides are equal"),
}


@dataclass(frozen=True)
class Site:
    kind: str
    start: int
    end: int
    relation: tuple[int, int] | None = None


class Code:
    def __init__(self, text: str):
        self.text = text
        self.matches = [match for match in TOKEN.finditer(text) if not match["skipped"]]
        self.words = [match[0] for match in self.matches]
        self.partner: dict[int, int] = {}
        opened = []
        for i, word in enumerate(self.words):
            if word in ("(", "[", "{"):
                opened.append(i)
            elif word in (")", "]", "}"):
                self.partner[i] = opened.pop()
                self.partner[self.partner[i]] = i

    def site(self, kind: str, first: int, last: int) -> Site:
        return Site(kind, self.matches[first].start(), self.matches[last].end())

    def walk(self, i: int, step: int) -> Iterator[int]:
        """The tokens from i up to the bracket around them. An inner pair counts as its far end."""
        while 0 <= i < len(self.words):
            far = self.partner.get(i, i)
            if (far - i) * step < 0:
                return
            yield far
            i = far + step

    def rewrites(self, first: int, last: int) -> bool:
        return any(REWRITING.fullmatch(word) for word in self.words[first : last + 1])

    def terms(self, kind: str, first: int) -> Iterator[Site]:
        """Of the expression that starts there, if its outermost operator suits the kind."""
        joint, looser = ("&&", ("?", "||")) if kind == "conjunct" else ("||", ("?",))
        cuts, last = [first - 1], first
        for i in self.walk(first, 1):
            if self.words[i] in looser:
                return
            if self.words[i] == ";":
                break
            if self.words[i] == joint:
                cuts.append(i)
            last = i
        for before, after in zip(cuts, [*cuts[1:], last + 1], strict=True):
            if len(cuts) > 1 and not self.rewrites(before, after):
                yield self.site(kind, before + 1, after - 1)

    def in_if(self, opening: int) -> Iterator[Site]:
        body = self.partner[opening] + 1
        leaving = LEAVING.match(" ".join(self.words[body : body + 3]))
        yield from self.terms("disjunct" if leaving else "conjunct", opening + 1)
        if leaving and not self.rewrites(opening, body):
            yield self.site("bail-out", body, body + leaving[0].count(" "))

    def operand_end(self, relation: int, step: int) -> int:
        last = relation
        for i in self.walk(relation + step, step):
            is_and = self.words[i] == "&" and self.text[self.matches[i].end()].isspace()
            if is_and or LOOSE.fullmatch(self.words[i]):
                break
            last = i
        return last

    def sites(self) -> Iterator[Site]:
        header_end = 0  # a loop's own bound is no guard, and an assertion never runs
        for i, word in enumerate(self.words[:-1]):
            opens = self.words[i + 1] == "("
            if word in ("for", "_Static_assert"):
                header_end = self.partner[i + 1]
            elif word == "if":
                yield from self.in_if(i + 1)
            elif word == "return":
                yield from self.terms("conjunct", i + 1)
            elif word in RELATIONS and i > header_end:
                whole = self.site("boundary", self.operand_end(i, -1), self.operand_end(i, 1))
                yield Site(whole.kind, whole.start, whole.end, self.matches[i].span())
            elif opens and CALLEE.fullmatch(word) and self.is_statement(i, self.partner[i + 1]):
                yield self.site("call", i, self.partner[i + 1])

    def is_statement(self, first: int, last: int) -> bool:
        start = self.matches[first].start()
        indent = self.text[self.text.rfind("\n", 0, start) + 1 : start]
        follows = self.words[first - 1] in (";", "{", "}", ")", ":", "else")
        return (
            indent.isspace() and follows and self.words[last + 1] == ";" and not self.chosen(first)
        )

    def chosen(self, first: int) -> bool:
        """Whether it is the second arm of a `?:`."""
        for i in self.walk(first - 1, -1) if self.words[first - 1] == ":" else ():
            if self.words[i] in ("?", "case", "default"):
                return self.words[i] == "?"
        return False


def with_switches(text: str, numbered: Iterable[tuple[int, Site]]) -> str:
    """Sites may lie inside each other. Lines keep their numbers."""
    insertions = []
    for number, site in numbered:
        before, after, _ = KINDS[site.kind]
        # Where two sites have the same code, the comparison is the inner one.
        size = (site.end - site.start) * 2 + (not site.relation)
        insertions.append((site.start, 1, -size, before.format(number)))
        insertions.append((site.end, 0, size, after.format(number)))
        insertions += [(place, 0, 0, ",") for place in site.relation or ()]
    for place, _, _, inserted in sorted(insertions, reverse=True):
        text = text[:place] + inserted + text[place:]
    return text


def describe(text: str, site: Site) -> str:
    code = " ".join(text[site.start : site.end].split())
    return f"`{code}` {KINDS[site.kind][2]}"
