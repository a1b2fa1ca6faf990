"""Show a self-check's verdict in a notebook."""

import html
import re
from dataclasses import dataclass

# Text keeps the theme's own colour, and a mark and a title say what the stripe's colour says.
_LOOKS = {
    "passed": ("✓", "#009e73"),
    "failed": ("✗", "#d55e00"),
    "recorded": ("✎", "#0072b2"),
    "blank": ("○", "#888888"),
}


@dataclass
class Banner:
    state: str
    title: str
    lines: list[str]

    def __repr__(self) -> str:
        return "\n".join([f"{_LOOKS[self.state][0]} {self.title}", *self.lines])

    def _repr_html_(self) -> str:
        mark, colour = _LOOKS[self.state]
        lines = "".join(f'<div style="margin-top:.4em">{_html(line)}</div>' for line in self.lines)
        return (
            f'<div role="status" style="border-left:4px solid {colour};background:{colour}1f;'
            'padding:.6em .9em;line-height:1.5;max-width:56em;overflow-wrap:anywhere">'
            f"<strong>{mark} {_html(self.title)}</strong>{lines}</div>"
        )


def _html(text: str) -> str:
    # MathJax leaves <code> alone, and all of a student's text stands between backticks.
    return re.sub(r"`([^`]*)`", r'<code style="white-space:pre-wrap">\1</code>', html.escape(text))
