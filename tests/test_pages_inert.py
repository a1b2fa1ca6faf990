import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from course_grader.pages import cells, inert, summary
from course_grader.pages.handout import read_cells
from tests import hostile
from tests.courses import ASSIGNMENTS, ROOT


def parse(markup):
    return BeautifulSoup(markup, "html.parser")


def assert_inert(markup):
    for tag in parse(markup).find_all():
        assert tag.name not in {"script", "style", "iframe", "object", "svg", "form", "input"}
        assert tag.name not in {"link", "meta", "base", "video", "button", "main", "section"}
        assert not {"id", "class", "style", "srcset", "background"} & set(tag.attrs)
        assert not any(name.startswith("on") for name in tag.attrs)
        assert tag.get("src", "data:image/").startswith("data:image/")
        assert tag.get("href", "https://").startswith(("https://", "http://"))


PIECES = [
    *(f"<{piece}" for piece in hostile.HTML.split("<")),
    *hostile.LATEX.split(),
    *(hostile.SCRIPT, "$", "$$", "`", "\n\n", "<math>", "<mtext>", "<noscript>", "<textarea>", '"'),
]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_mixture_of_markup_stays_inert(text):
    for show in inert.markdown, inert.html, inert.message, inert.plain:
        assert_inert(show(text))
    assert parse(inert.code(text)).get_text().strip() == text.strip()


def test_a_lesson_keeps_its_maths_tables_links_and_folded_answers():
    page = parse(
        inert.markdown(
            "$\\sqrt{a_1 * b_1 * c}$ and [a paper](https://doi.org/10.2196/30720)\n\n"
            "$$\\begin{aligned} a &= 1 \\\\ b &= 2 \\end{aligned}$$\n\n| x |\n|---|\n| 1 |\n\n"
            "<details><summary>Think</summary>\n\n**Reveal**\n\n</details>"
        )
    )
    assert page.select("math msqrt msub") and not page.em
    assert len(page.select("math[display=block] mtr")) == 2
    assert page.a["href"] == "https://doi.org/10.2196/30720"
    assert (page.td.text, page.details.strong.text) == ("1", "Reveal")


@pytest.mark.parametrize(
    "text",
    [r"$\frac{1$", r"$\def\a{\a\a\a}\a$", "$" + "{" * 5000 + "$", "> " * 5000 + "x", "[" * 10**6],
    ids=["unfinished", "macro", "nested maths", "nested quotes", "huge"],
)
def test_text_that_cannot_be_parsed_is_still_shown(text):
    assert text.strip("$")[-1] in parse(inert.markdown(text)).get_text()


def test_a_message_keeps_its_code_and_its_quoted_values():
    shown = parse(inert.message("`f('<b>')` returned <i>"))
    assert (shown.code.text, shown.get_text()) == ("f('<b>')", "f('<b>') returned <i>")


def test_an_estimator_is_shown_as_text_because_its_html_needs_controls():
    data = {"text/html": "<input type=checkbox>Rerun this cell", "text/plain": "Scaler()"}
    (shown,) = cells.outputs({"outputs": [{"output_type": "execute_result", "data": data}]})
    assert parse(shown).get_text().strip() == "Scaler()"


def test_half_a_surrogate_pair_does_not_stop_a_page():
    assert "a?b" in cells.source({"cell_type": "markdown", "source": ["a\ud800", "b"]})


@pytest.mark.parametrize(
    ("answer", "tidied"),
    [(" b. ", "B"), ("(c)", "C"), ("10.20", "10.2"), ("104.0", "104"), (" both ", "both")],
)
def test_answers_are_tallied_under_one_spelling(answer, tidied):
    assert summary.tidy(answer) == tidied


@pytest.mark.parametrize("possible", [0, 1, 17, 24, 25, 100, 7.5])
def test_the_spread_counts_every_total_in_a_few_bars(possible):
    totals = [-1, 0, possible / 3, possible, possible + 2]
    bars = summary.spread(totals, possible)
    assert sum(bar.count for bar in bars) == len(totals) and len(bars) <= summary.MOST_BARS
    assert bars[0].count >= 2 and bars[-1].count >= 1


def test_unclosed_tags_cannot_multiply_a_page():
    text = "<p>" + "".join(f"<b x={n}>" for n in range(1000)) + "</p>" + "<p>x</p>" * 1000
    assert len(inert.html(text)) < 3 * len(text)


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_all_the_maths_in_the_lessons_is_drawn(assignment):
    for cell in read_cells(ROOT / "source" / assignment / f"{assignment}.ipynb"):
        if cell["cell_type"] == "markdown":
            shown = parse(cells.source(cell))
            assert "\\" not in shown.get_text() and "$" not in shown.get_text(), cell["id"]
