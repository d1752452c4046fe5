"""Makes random programs from the grammar, and smaller ones from those."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from fuzz_grammar import CLASSES, HELPERS, RULES, VARIABLES

SLOT = re.compile(r"<(\w+)>")
FORMS = {
    rule: [form.strip() for form in forms.split("¦")] for rule, forms in (RULES | VARIABLES).items()
}
# These rules nest, so each uses up one level of depth.
NESTING = {"scalar", "whole", "typed", "test", "vector", "triple", "matrix", "statement", "term"}
# Each column is n and m: singletons, empties, and more than a vector register holds.
SMALL = "[3 1 0 4 5 2 19; 3 1 2 1 2 0 19]"
# Octave has its own rules for integer, single and complex operands, and for the ends of the
# doubles' whole numbers. It has no nested functions in a script, nor `'all'`.
NOT_IN_OCTAVE = re.compile(
    r"int\d|single|logical|complex|\di\b|Pair|Tally|nested|'all'|bit\w|gcd|parfor|\d{10}|e[-]?3\d\d"
)
# Enough work for threads.
LARGE = "[3 301; 2 301]"


@dataclass(frozen=True)
class Node:
    """One form of a rule, with a node for each of its slots."""

    rule: str
    form: str
    children: tuple["Node", ...] = ()

    def __str__(self) -> str:
        children = iter(self.children)
        return SLOT.sub(lambda _: str(next(children)), self.form).replace("↵", "\n")

    def descendants(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def simplifications(self) -> Iterator["Node"]:
        """Smaller trees, the boldest first."""
        simplest = FORMS[self.rule][0] if self.rule in FORMS else self.form
        if simplest != self.form and not SLOT.search(simplest):
            yield Node(self.rule, simplest)
        yield from (node for node in self.descendants() if node.rule == self.rule)
        for at, child in enumerate(self.children):
            for simpler in child.simplifications():
                children = (*self.children[:at], simpler, *self.children[at + 1 :])
                yield Node(self.rule, self.form, children)


class Generator:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)

    def node(self, rule: str, depth: int = 2) -> Node:
        forms = FORMS[rule]
        if rule in NESTING and depth <= 0:
            flat = {"number", "index", "three", "relation", "update", "near"}
            forms = [form for form in forms if set(SLOT.findall(form)) <= flat]
        form = self.chance.choice(forms)
        inner = self.chance.randint(1, 3) if rule == "update" else depth - (rule in NESTING)
        return Node(rule, form, tuple(self.node(slot, inner) for slot in SLOT.findall(form)))

    def case(self) -> Node:
        """A body, then the first value of every variable. Its form is the sizes to try."""
        sizes, body = (LARGE, "heavy") if self.chance.random() < 0.25 else (SMALL, "light")
        return Node("case", sizes, tuple(self.node(rule) for rule in [body, *VARIABLES]))


def write_case(name: str, case: Node) -> str:
    body, *starts = case.children
    words = set(re.findall(r"(?<![.\w])\w+", str(body)))
    used = [start for start in starts if start.rule in words]
    lines = [f"function {name}(n, m)", *(f"{each.rule} = {each};" for each in used)]
    lines += filter(None, str(body).splitlines())
    # A counter that is read after its nest keeps that from being reordered.
    shown = [each.rule for each in used if case.form != LARGE or each.rule not in ("i", "j")]
    lines += [f"show({', '.join(shown)});", "end"]
    return "\n".join(lines)


def write_program(cases: list[Node]) -> dict[str, str]:
    """The text of each file, by name. The first one runs every case at each of its sizes."""
    lines = []
    for number, case in enumerate(cases):
        lines.append(f"disp('case {number}');")
        lines.append(f"for counts = {case.form}")
        lines.append(f"try, case{number}(counts(1), counts(2)); catch e, report(e); end")
        lines.append("end")
    text = "\n".join([*lines, *(write_case(f"case{at}", case) for at, case in enumerate(cases))])
    helpers = [code for name, code in HELPERS.items() if re.search(rf"\b{name}\b", text)]
    classes = {f"{name}.m": code + "\n" for name, code in CLASSES.items() if name in text}
    return {"generated.m": "\n".join([text, *helpers, ""]), **classes}


def is_portable(case: Node) -> bool:
    """Whether the case keeps to what Octave and MATLAB agree on."""
    return not NOT_IN_OCTAVE.search(write_case("", case))


def write_portable_program(cases: list[Node]) -> dict[str, str]:
    """Octave needs functions before the script that calls them. A line marks each run."""
    text = write_program(cases)["generated.m"]
    script, functions = text.split("\nfunction ", 1)
    script = script.replace("try, case", "disp('run'); try, case")
    functions = functions.replace("disp(e.identifier)", "disp('failed')")
    return {
        "generated.m": f"{script}\nfunction {functions}",
        "for_octave.m": f"1;\nfunction {functions}\n{script}\n",
    }


def shrink(case: Node, fails: Callable[[Node], bool], attempts: int) -> Node:
    tried = {write_case("", case)}
    # After a success, the simplifications before it would mostly fail again.
    skipped = 0
    while skipped < len(candidates := list(case.simplifications())) and attempts > 0:
        candidate = candidates[skipped]
        if (text := write_case("", candidate)) not in tried:
            tried.add(text)
            attempts -= 1
            if fails(candidate):
                case = candidate
                continue
        skipped += 1
    return case
