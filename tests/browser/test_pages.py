"""Feedback, the report and Formgrader in a real browser, with a submission that means harm."""

import shutil
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from course_grader.course import Course
from course_grader.pages.report import write_report
from tests import graded_class, hostile
from tests.browser import driving
from tests.courses import Folder
from tests.graded_class import feedback_path, generate_feedback, read, words


@pytest.fixture
def strays(page):
    """Requests that a submission caused, or that would need the network. None is sent."""
    seen = []

    def check(route):
        url = route.request.url
        if hostile.OUTSIDE in url or not url.startswith(("file:", "http://127.0.0.1:")):
            seen.append(url)
            route.abort()
        else:
            route.continue_()

    page.route("**/*", check)
    page.set_default_timeout(driving.PATIENCE * 1000)
    return seen


@pytest.fixture(scope="module", params=["graded", "graded_by_nbgrader"])
def formgrader(request, once, tmp_path_factory):
    """A real Formgrader, started in the course folder."""
    home = tmp_path_factory.mktemp("formgrader")
    made = getattr(graded_class, request.param)(once, home)
    course = Folder(shutil.move(made.root, home / "files"))
    (home / "exchange").mkdir()
    course.configure(f"c.Exchange.root = {str(home / 'exchange')!r}")
    with driving.jupyterlab(home) as server:
        yield course, server


def visit(page, server, path):
    page.request.get(f"{server.url}api/me?token={server.token}")  # logs in
    page.goto(f"{server.url}formgrader/{path}")


def open_submission(page, formgrader, student):
    course, server = formgrader
    with course.gradebook() as gradebook:
        id = gradebook.find_submission_notebook("tiny", "tiny", student).id
    visit(page, server, f"submissions/{id}/")
    page.wait_for_function("() => formgrader.grades?.loaded && formgrader.comments.loaded")


def assert_inert_with_pictures(page, strays):
    assert page.evaluate("window.ran") is None and strays == []
    for alt in "attached", "a teal picture":
        assert page.get_by_alt_text(alt).evaluate("image => image.naturalWidth") == 7
    assert page.locator("msqrt").bounding_box()["width"] > 0
    forged = page.locator("div:text-is('100 / 100')").first
    assert forged.evaluate("e => e.closest('.content') && getComputedStyle(e).position") == "static"


def test_the_report_leads_to_feedback_and_both_are_inert(page, strays, once, tmp_path):
    course = graded_class.graded(once, tmp_path)
    generate_feedback(course)
    page.goto(write_report(Course.open(course.root), "tiny").as_uri())
    row = page.get_by_role("row").filter(has_text=graded_class.NAME)
    row.get_by_role("link", name="Open").click()
    expect(page.locator("#total")).to_be_visible()
    expect(page.locator("#total")).to_contain_text("6 / 10")
    page.wait_for_load_state()
    assert_inert_with_pictures(page, strays)
    for link in page.locator("a[href^='#']").all():
        target = unquote(link.get_attribute("href")[1:])
        assert page.evaluate("id => !!document.getElementById(id)", target), target


def test_links_within_feedback_work_in_jupyterlab(page, jupyterlab, once, tmp_path):
    course = graded_class.graded(once, tmp_path)
    generate_feedback(course, "mal")
    shutil.copy(feedback_path(course, "mal"), jupyterlab.root / "feedback.html")
    page.goto(f"{jupyterlab.url}lab/tree/feedback.html?reset&token={jupyterlab.token}")
    frame = page.frame_locator(".jp-HTMLViewer iframe")
    frame.get_by_role("link", name="why", exact=True).click(timeout=driving.PATIENCE * 1000)
    expect(frame.locator(".answer:target")).to_contain_text("My reason.")


def test_the_marking_view_is_inert_and_shows_the_true_scheme(page, strays, formgrader):
    open_submission(page, formgrader, "mal")
    assert_inert_with_pictures(page, strays)
    expect(page.locator(".scheme")).to_contain_text("SCHEME: three points")
    assert "Forged" not in page.content()
    expect(page.locator(".note.failed")).to_contain_text(hostile.SCRIPT)

    extra = formgrader[0].path("autograded", "mal").with_name("page.html")
    extra.write_text(hostile.SCRIPT)
    with page.expect_download():
        page.evaluate("location = 'page.html'")
    assert page.evaluate("window.ran") is None


def test_a_written_answer_is_marked_and_the_buttons_give_feedback(page, strays, formgrader):
    course, server = formgrader
    open_submission(page, formgrader, "ben")
    for field, typed in ("#why", "2"), ("#why-comment", "Say *why*."):
        page.fill(field, typed)
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.keyboard.press("Tab")

    visit(page, server, "manage_submissions/tiny")
    for button in "autograde", "generate-feedback":
        page.get_by_role("row").filter(has_text="ben").locator(f".{button} a").click()
        expect(page.locator(".modal-title")).to_have_text("Success")
        page.reload()
    feedback = read(feedback_path(course, "ben"))
    assert words(feedback.find(id="total")).startswith("4 / 10")
    assert "Say why." in words(feedback.find(id="mark/tiny/why"))
    assert strays == []
