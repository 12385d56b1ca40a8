"""A cactus plot: how many files each tool solves within a given time for each."""

import math
from html import escape

from bench.judge import Score

WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM = 640, 400, 70, 20, 620, 350
COLOURS = ("#0072b2", "#d55e00")
FASTEST = 0.001


def text(x: float, y: float, words: str, extra: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {extra}>{escape(words)}</text>'


def plot(scores: dict[str, list[Score]], limit: float) -> str:
    files = max(map(len, scores.values()))

    def x_of(count: int) -> float:
        return LEFT + (RIGHT - LEFT) * count / files

    def y_of(seconds: float) -> float:
        share = math.log(max(seconds, FASTEST) / FASTEST) / math.log(limit / FASTEST)
        return BOTTOM - (BOTTOM - TOP) * share

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    for power in range(-3, math.floor(math.log10(limit)) + 1):
        y = y_of(10.0**power)
        parts.append(f'<path d="M{LEFT} {y:.0f}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 8, y + 4, f"{10.0**power:g} s", 'text-anchor="end"'))
    parts += [
        text(x_of(n), BOTTOM + 18, str(n)) for n in sorted({files * i // 4 for i in range(5)})
    ]
    parts.append(text((LEFT + RIGHT) / 2, HEIGHT - 10, "files solved"))
    for row, (tool, results) in enumerate(scores.items()):
        times = sorted(each.seconds for each in results if each.status == "solved")
        points = " ".join(f"{x_of(n):.1f},{y_of(t):.1f}" for n, t in enumerate(times, 1))
        colour = COLOURS[row]
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        parts.append(
            text(LEFT + 12, TOP + 20 + 18 * row, f"{tool}: {len(times)}", f'fill="{colour}"')
        )
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"'
    return "\n".join([f'{head} font-family="sans-serif" font-size="13">', *parts, "</svg>\n"])
