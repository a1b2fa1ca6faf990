from urllib.parse import unquote

import pytest

from course_grader.course import Course
from course_grader.pages.report import write_report
from tests import graded_class
from tests.graded_class import generate_feedback, mark, read, words


@pytest.fixture
def course(once, tmp_path):
    return graded_class.graded(once, tmp_path)


def report(course):
    return read(write_report(Course.open(course.root), "tiny"))


def attention(page):
    return {words(part.h3).split(":")[0]: words(part) for part in page.select("#attention section")}


def table(page, selector):
    rows = [[words(cell) for cell in row.select("td")] for row in page.select(f"{selector} tr")]
    return [list(filter(None, row)) for row in rows if row]


def test_the_command_reports_on_the_class(course):
    path = course.root / "reports/tiny.html"
    assert course.run("report", "tiny").strip() == str(path)
    page = read(path)

    needs = attention(page)
    assert "dee" in needs["Could not be marked"] and "eve" in needs["Not submitted"]
    assert needs["Handed in with no answers"].endswith(" cy")
    assert "3 students" in needs["Answers still to mark by hand"]
    assert [words(b) for b in page.select(".figures b")] == ["4", "3.8", "0", "7"]
    assert table(page, ".exercises") == [
        ["1", "double", "25%", "2", "1", "0.2 / 1"],
        ["2", "total", "75%", "0", "1", "1.5 / 2"],
        ["3", "q_letter", "50%", "1", "1", "2.0 / 4"],
        ["4", "why", "3 to mark", "0", "1", "– / 3"],
    ]
    assert table(page, ".check") == [["A a", "1"], ["B b right", "2"], ["no usable answer", "1"]]
    assert ["q_letter", "1 (25%)", "part 1, Letters"] in [r[1:] for r in table(page, ".mistakes")]
    assert table(page, ".students") == [
        ["ada", "7", "so far", "not generated"],
        ["ben", "2", "so far", "not generated"],
        ["cy", "0", "not generated"],
        ["dee", "Could not be marked", "not generated"],
        ["eve", "Not submitted"],
        ["mal", graded_class.NAME, "6", "so far", "not generated"],
    ]


def test_links_are_relative_and_never_lead_to_old_marks(course):
    generate_feedback(course)
    mark(course, "ada", "why", 3)
    page = report(course)
    assert table(page, ".students")[0] == ["ada", "10", "out of date"]
    link = unquote(page.find(id="student/ben").a["href"])
    assert link == "../feedback/ben/tiny/tiny.html" and (course.root / "reports" / link).is_file()


def test_repairs_and_ungraded_work_need_attention(course):
    course.submit("ben")
    page = report(course)
    assert "tiny (1).ipynb" in attention(page)["Repaired before marking"]
    assert "ben" in attention(page)["Not graded since the work or the tests changed"]
    assert ["ben", "Waiting to be graded", "not generated"] in table(page, ".students")


def test_a_class_that_has_not_started(tiny):
    assert "Nobody has submitted" in words(report(tiny))


def test_work_graded_by_nbgrader_itself(once, tmp_path):
    page = report(graded_class.graded_by_nbgrader(once, tmp_path))
    assert [row[2] for row in table(page, ".exercises")] == ["0%", "67%", "33%", "2 to mark"]
    assert "nbgrader's own executor" in words(page)
