"""The templates, in which every value is escaped unless `inert` has made it safe."""

from jinja2 import Environment, PackageLoader

from course_grader.pages import inert


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:,.2f}".rstrip("0").rstrip(".")


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


TEMPLATES = Environment(
    loader=PackageLoader("course_grader.pages"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(
    number=number, counted=counted, message=inert.message, markdown=inert.markdown
)
TEMPLATES.globals["code_colours"] = inert.CODE_COLOURS


def render(template: str, **values: object) -> bytes:
    return TEMPLATES.get_template(template).render(values).encode(errors="replace")
