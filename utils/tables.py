"""Markdown tables that also line up in a terminal, printed a row at a time."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception


class Table:
    """The first column holds names, and the others figures."""

    def __init__(self, headings: list[str], name_width: int = 18) -> None:
        self.widths = [name_width, *(max(len(heading), 8) for heading in headings[1:])]
        self.add(headings)
        self.add(["-" * name_width, *("-" * (width - 1) + ":" for width in self.widths[1:])])

    def add(self, cells: list[str]) -> None:
        name, *figures = cells + [""] * (len(self.widths) - len(cells))
        padded = [text.rjust(width) for text, width in zip(figures, self.widths[1:], strict=True)]
        print("|", " | ".join([name.ljust(self.widths[0]), *padded]), "|", flush=True)
