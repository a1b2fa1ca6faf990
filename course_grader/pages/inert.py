"""Turns what anyone wrote into HTML that runs nothing, loads nothing and cannot restyle the page.

Results are cached, because most cells of a notebook are the same for the whole class.
"""

import re
from functools import lru_cache
from urllib.parse import unquote

import nh3
from latex2mathml.converter import convert as mathml
from markupsafe import Markup, escape
from mistune import HTMLRenderer
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

# Longer text is shown as typed: crafted text can take a parser minutes.
LONGEST_PARSED = 20_000
MOST_TAGS = 5_000
FORMATTING = re.compile(r"(?i)<(?:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)\b")
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")

MATHS_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mphantom", "mfrac", "msqrt"),
    *("mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
# No class, id or style: those are how text would pass for a part of the page.
ATTRIBUTES = {
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "td": {"colspan", "rowspan", "align"},
    "th": {"colspan", "rowspan", "align"},
    "math": {"display"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "fence", "form"},
    "mover": {"accent"},
    "mspace": {"width"},
    "mfrac": {"linethickness"},
    "mstyle": {"displaystyle"},
    "mtable": {"displaystyle"},
    "mtd": {"columnalign"},
}
Attachments = tuple[tuple[str, str], ...]  # each one's name and data: address


class MathsRenderer(HTMLRenderer):
    """Writes maths as MathML, which a browser draws with no script."""

    def inline_math(self, body: str, display: str = "inline") -> str:
        as_typed = f"<code>{escape(body)}</code>"
        # A few nested macros can expand to gigabytes.
        if re.search(r"\\(def|newcommand|newenvironment|DeclareMathOperator)", body):
            return as_typed
        try:
            drawn = mathml(body.replace("{aligned}", "{align*}"), display=display)
        except Exception:  # latex2mathml's errors have no common base
            return as_typed
        # As operators, the bars of |a - b| would be spaced like plus signs.
        return drawn.replace('<mo stretchy="false">&#x0007C;</mo>', "<mi>|</mi>")

    def block_math(self, body: str) -> str:
        return self.inline_math(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


MARKDOWN = MarkdownWithMath(MathsRenderer(escape=False, allow_harmful_protocols=True))
LEXER, FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)
CODE_COLOURS = Markup(re.sub(r" /\*.*", "", "\n".join(FORMATTER.get_token_style_defs(".code"))))


def plain(text: str) -> Markup:
    return Markup("<pre>\n{}</pre>").format(strip_ansi(text))


def message(text: str) -> Markup:
    """A test's message, which has `code` in backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(strip_ansi(text).strip()))))


@lru_cache(maxsize=512)
def code(source: str) -> Markup:
    if len(source) > LONGEST_PARSED:
        return plain(source)
    return Markup(f'<pre class="code">{highlight(source, LEXER, FORMATTER)}</pre>')


@lru_cache(maxsize=512)
def markdown(source: str, attachments: Attachments = ()) -> Markup:
    if len(source) > LONGEST_PARSED:
        return plain(source)
    try:
        rendered = MARKDOWN.render(source)
    except RecursionError:
        return plain(source)
    return html(rendered, attachments) if len(rendered) < 10 * LONGEST_PARSED else plain(source)


@lru_cache(maxsize=128)
def html(source: str, attachments: Attachments = ()) -> Markup:
    """Keeps text, tables, maths, links to the web and pictures that are in the notebook itself."""
    # A parser opens each unclosed <b> again in every later block, which multiplies the page.
    if source.count("<") > MOST_TAGS or len(FORMATTING.findall(source)) > MOST_TAGS // 20:
        return plain(source)
    attached = {f"attachment:{name}": address for name, address in attachments}

    def keep(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "href":
            return value if value.startswith(("https://", "http://")) else None
        if attribute == "src":
            # Each is shown once, so that naming a large picture often cannot swell the page.
            value = attached.pop(unquote(value), value) if tag == "img" else ""
            return value if value.startswith(tuple(f"data:{t}" for t in PICTURE_TYPES)) else None
        return value

    cleaned = nh3.clean(
        source,
        tags=nh3.ALLOWED_TAGS | MATHS_TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=keep,
        url_schemes={"https", "http", "data", "attachment"},
    )
    return Markup(cleaned)
