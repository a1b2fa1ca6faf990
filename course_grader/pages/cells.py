"""Shows one cell of a notebook: its source and its outputs, none of which is trusted."""

import re
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from course_grader.pages import inert

Json = dict[str, Any]


def text(value: str | list[str]) -> str:
    """A notebook's text, which may be stored as lines and may hold half of a surrogate pair."""
    return (value if isinstance(value, str) else "".join(value)).encode(errors="replace").decode()


def source(cell: Json) -> Markup:
    typed = text(cell["source"])
    if cell["cell_type"] == "code":
        return inert.code(typed) if typed.strip() else Markup()
    if cell["cell_type"] != "markdown":
        return inert.plain(typed)
    attachments = cell.get("attachments", {}).items()
    return inert.markdown(typed, tuple((name, _picture(data)) for name, data in attachments))


def outputs(cell: Json) -> list[Markup]:
    return [shown for output in cell.get("outputs", []) if (shown := _output(output))]


def error(output: Json) -> str:
    """What went wrong. The traceback is left out: it can quote hidden tests and our code."""
    return ": ".join(filter(None, (text(output["ename"]), text(output["evalue"]))))


def _output(output: Json) -> Markup:
    if output["output_type"] == "stream":
        return inert.plain(text(output["text"]))
    if output["output_type"] == "error":
        return Markup('<div class="error">{}</div>').format(inert.plain(error(output)))
    data = output["data"]
    if address := _picture(data):
        return _image(address, output)
    if "text/html" in data and _is_static(markup := text(data["text/html"])):
        return inert.html(markup)
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return inert.markdown(text(data[kind]))
    return inert.plain(text(data["text/plain"])) if "text/plain" in data else Markup()


def _is_static(markup: str) -> bool:
    """HTML that relies on scripts or controls makes no sense without them; its plain form does."""
    return len(markup) <= 10 * inert.LONGEST_PARSED and not re.search("<script|<input", markup)


def _picture(data: Json) -> str:
    """The data: address of the picture in a bundle, if it has one. As a picture, SVG is inert."""
    for kind in inert.PICTURE_TYPES:
        if kind in data:
            content = text(data[kind])
            if content.lstrip().startswith("<"):
                return f"data:{kind},{quote(content)}"
            return f"data:{kind};base64,{content}"
    return ""


def _image(address: str, output: Json) -> Markup:
    metadata = output.get("metadata", {})
    metadata = metadata | metadata.get(address[5:].partition(";")[0], {})
    described = metadata.get("alt") or text(output["data"].get("text/plain", "A picture"))
    width = Markup(' width="{}"').format(metadata["width"]) if "width" in metadata else ""
    return Markup('<img src="{}" alt="{}"{}>').format(address, described, width)
