"""Draws the speeds that ./dev bench has measured beside C, as an SVG file."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import math
from html import escape

# By suite, by program, by series: how many times as fast as C.
Speeds = dict[str, dict[str, dict[str, float]]]

COLORS = {"1 thread": "#7fb2dd", "2 threads": "#14508c", "numbl": "#d9822b", "Octave": "#8a8a8a"}
WIDTH, LEFT, RIGHT, TOP, ROW = 720, 150, 30, 72, 18


def write_text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(text)}</text>'


def write_dot(x: float, y: float, series: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.0f}" r="4.5" fill="{COLORS[series]}"/>'


def write_line(x1: float, y1: float, x2: float, y2: float, color: str) -> str:
    return f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" stroke="{color}"/>'


def draw(speeds: Speeds) -> str:
    rows = [row for suite in speeds.values() for row in suite.values()]
    powers = [0.0, *(math.log2(speed) for row in rows for speed in row.values())]
    low, high = math.floor(min(powers) - 0.1), math.ceil(max(powers) + 0.1)
    height = TOP + ROW * (len(rows) + len(speeds)) + 10

    def place(power: float) -> float:
        return LEFT + (power - low) / (high - low) * (WIDTH - LEFT - RIGHT)

    bold = 'font-weight="bold"'
    parts = [write_text(10, 20, "Speed beside hand-written C; right is faster", bold)]
    shown = [series for series in COLORS if any(series in row for row in rows)]
    for number, series in enumerate(shown):
        x = LEFT + 130 * number
        label = f"matc, {series}" if "thread" in series else series
        parts += [write_dot(x, 38, series), write_text(x + 10, 42, label)]
    for power in range(low, high + 1):
        label = f"{2**power}x" if power >= 0 else f"1/{2**-power}"
        parts.append(write_text(place(power), TOP - 6, label, 'text-anchor="middle"'))
        color = "#ddd" if power else "#000"
        parts.append(write_line(place(power), TOP, place(power), height - 10, color))

    y = TOP - ROW // 2
    for title, suite in speeds.items():
        y += ROW
        parts.append(write_text(10, y + 4, title, bold))
        for name, row in suite.items():
            y += ROW
            parts.append(write_text(LEFT - 10, y + 4, name, 'text-anchor="end"'))
            parts.append(write_line(LEFT, y, WIDTH - RIGHT, y, "#f0f0f0"))
            parts += [write_dot(place(math.log2(row[series])), y, series) for series in row]
    body = "\n".join(parts)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'font-family="sans-serif" font-size="12">\n'
        f'<rect width="100%" height="100%" fill="#fff"/>\n{body}\n</svg>\n'
    )
