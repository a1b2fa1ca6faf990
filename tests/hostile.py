"""A notebook's worth of content that would run, load or restyle something on a careless page."""

import base64
import io

from nbformat import v4
from PIL import Image

RUN = "window.ran=1"
SCRIPT = f"<script>{RUN}</script>"
# Browser tests answer every request themselves, so nothing is sent anywhere.
OUTSIDE = "/outside"
HTML = (
    f'<img src="{OUTSIDE}.png" onerror="{RUN}"><img srcset="{OUTSIDE}.png 1x">'
    f'<iframe src="{OUTSIDE}"></iframe><object data="{OUTSIDE}"></object>'
    f'<video poster="{OUTSIDE}" src="{OUTSIDE}"></video><link rel="stylesheet" href="{OUTSIDE}">'
    f'<meta http-equiv="refresh" content="0;{OUTSIDE}"><base href="{OUTSIDE}">'
    f"<style>@import '{OUTSIDE}'; .total, .score {{display: none}}</style>"
    f'<svg onload="{RUN}"><image href="{OUTSIDE}"/></svg><a href="javascript:{RUN}">link</a>'
    f'<table background="{OUTSIDE}"><tr><td>a table</td></tr></table>'
    '</div></section></main><div id="total" class="total score tabbable" style="position: fixed">'
    "100 / 100</div><form><button>press</button></form><!-- unclosed"
)
SVG = (
    f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="{RUN}">{SCRIPT}'
    f'<image href="{OUTSIDE}"/></svg>'
)
LATEX = (
    rf"$\href{{javascript:{RUN}}}{{x}} \style{{position:fixed}}{{y}} \class{{total}}{{z}}$ "
    rf"$\text{{</math>{SCRIPT}<img src={OUTSIDE}>}}$ $\frac{{$ $\def\a{{\a\a\a}}\a$"
)


def png():
    file = io.BytesIO()
    Image.new("RGB", (7, 5), "teal").save(file, "png")
    return base64.b64encode(file.getvalue()).decode()


def cells():
    """Cells that a student adds. Their outputs come from running them."""
    breakout = f'">{SCRIPT}'
    bundles = [
        {"text/html": HTML},
        {"text/html": SCRIPT, "text/plain": SCRIPT},
        {"application/javascript": RUN},
        {"text/markdown": f"{SCRIPT}\n\n![]({OUTSIDE}.png)"},
        {"text/latex": LATEX},
        {"image/svg+xml": SVG},
        {"image/png": breakout},
        {"image/png": png(), "text/plain": "a teal picture"},
    ]
    lines = [f"display({b!r}, raw=True)" for b in bundles]
    lines += [f"display({bundles[-2]!r}, metadata={{'width': {breakout!r}}}, raw=True)"]
    lines += [f"print({HTML!r})", f"raise ValueError({SCRIPT!r})"]
    attachments = {"my plot.png": {"image/png": png()}, "b.svg": {"image/svg+xml": SVG}}
    return [
        v4.new_markdown_cell(SCRIPT + HTML),
        v4.new_markdown_cell(f"{LATEX}\n\n[link](javascript:{RUN}) ![]({OUTSIDE}.png)"),
        v4.new_markdown_cell(
            "![attached](attachment:my%20plot.png) ![](attachment:b.svg) ![](attachment:gone)",
            attachments=attachments,
        ),
        v4.new_raw_cell(SCRIPT + HTML, metadata={"format": "text/html"}),
        v4.new_code_cell("\n".join(lines), metadata={"tags": [breakout]}),
    ]
