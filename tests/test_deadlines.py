"""Due dates, late policies and extensions, through the commands."""

import json
import secrets
import socket
import time
from contextlib import contextmanager
from datetime import datetime, timedelta
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from nbgrader.apps import NbGraderAPI

from course_grader.course import Course
from course_grader.standings import standings
from tests.in_process import command

DUE = "2027-01-15 23:59"  # in Toronto, which is 04:59 UTC on the 16th
TWO_DAYS_LATE = "2027-01-17 05:30:00 UTC"


@pytest.fixture
def course(tiny):
    tiny.configure(f"c.Exchange.root = {str(tiny.root / 'exchange')!r}")
    command(tiny, "timezone", "America/Toronto")
    command(tiny, "due", "tiny", DUE)
    return tiny


def totals(folder):
    return {row.student: row.total for row in standings(Course.open(folder.root), "tiny")}


def test_penalties_follow_the_policy_the_date_extensions_and_marks(course):
    course.submit("ann", timestamp="2027-01-16 04:59:59 UTC")
    course.submit("bo", timestamp=TWO_DAYS_LATE)
    course.grade()
    assert totals(course) == {"ann": 7, "bo": 7}
    for arguments, total in [
        (["due", "tiny", "--late", "10%/day"], 5),
        (["extend", "tiny", "bo", "1d"], 6),
        (["extend", "tiny", "bo", "2027-01-17", "00:30"], 7),
        (["extend", "tiny", "bo", "none"], 5),
        (["due", "tiny", "2027-01-16 12:00"], 6),
        (["due", "tiny", "--late", "90%"], 0),
        (["due", "tiny", "none"], 7),
    ]:
        command(course, *arguments)
        assert totals(course) == {"ann": 7, "bo": total}, arguments

    # Zero still means zero once a written answer has been marked.
    command(course, "due", "tiny", DUE, "--late", "zero")
    with course.gradebook() as gradebook:
        grade = gradebook.find_grade("why", "tiny", "tiny", "bo")
        grade.manual_score, grade.extra_credit, grade.needs_manual_grade = 3, 2, False
        gradebook.db.commit()
    command(course, "export", "tiny", status=1)
    assert totals(course) == {"ann": 7, "bo": 0}


@pytest.mark.parametrize("ours", [True, False], ids=["our grader", "nbgrader's executor"])
def test_an_extension_before_submitting(course, ours):
    command(course, "due", "tiny", "--late", "10%/day")
    command(course, "extend", "tiny", "bo", "1d", "--new")
    opened = Course.open(course.root)
    assert [(row.status, row.total) for row in standings(opened, "tiny")] == [("missing", None)]
    assert NbGraderAPI(opened.directory, config=opened.config).get_submissions("tiny") == []
    course.submit("bo", timestamp=TWO_DAYS_LATE)
    course.configure(f"c.CourseGrader.enabled = {ours}")
    course.nbgrader("autograde", "tiny")
    with course.gradebook() as gradebook:
        work = gradebook.find_submission("tiny", "bo")
        assert work.extension == timedelta(days=1)
        assert (work.score, work.late_submission_penalty) == (7, 1)


def test_more_days_end_at_the_same_time_when_the_clocks_change(course):
    command(course, "due", "tiny", "2027-03-13 23:59")
    assert "15 March 2027, 23:59 EDT" in command(course, "extend", "tiny", "bo", "2d", "--new")
    assert "bo has until Monday 15 March" in command(course, "due", "tiny")


def test_a_refusal_changes_nothing(course):
    command(course, "extend", "tiny", "bolee", "12h", "--new")
    before = command(course, "due", "tiny")
    for arguments, cause in [
        (["due", "tiny", "01/02/2027 17:00", "--late", "zero"], "could be January 2"),
        (["due", "tiny", "2027-02-01 17:00", "--late", "harsh"], "not a late policy"),
        (["due", "tiny", "none"], "have extensions"),
        (["extend", "tiny", "blee", "1d"], "Did you mean bolee?"),
        (["extend", "tiny", "../bo", "1d", "--new"], "cannot be a student's id"),
        (["extend", "tiny", "bolee", "3"], "such as 3d"),
        (["extend", "tiny", "bolee", "2027-01-10 12:00"], "must end after"),
        (["timezone", "PST"], "not a time zone"),
    ]:
        assert cause in command(course, *arguments, status=2)
        assert command(course, "due", "tiny") == before
    command(course, "extend", "tiny", "bolee", "none")
    command(course, "due", "tiny", "none")
    assert "needs a due date" in command(course, "extend", "tiny", "bolee", "1d", status=2)


def test_students_see_the_date_and_any_change_to_it(course):
    notice = course.root / "release/tiny/DUE.txt"
    fetched_from = course.root / "exchange/knn/outbound/tiny/DUE.txt"
    (course.root / "exchange").mkdir()
    command(course, "due", "tiny")
    course.nbgrader("release_assignment", "tiny")
    assert "due on Friday 15 January 2027, 23:59 EST" in fetched_from.read_text()
    assert str(fetched_from) in notice.read_text()
    notebook = course.path("release").read_bytes()
    assert "already fetched" in command(course, "due", "tiny", "2027-01-18 09:00", "--late", "5%")
    assert "18 January 2027, 09:00 EST.\nLate work loses 5%" in fetched_from.read_text()
    assert course.path("release").read_bytes() == notebook
    command(course, "due", "tiny", "none")
    assert not notice.exists() and not fetched_from.exists()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def formgrader(folder):
    """A function that sends a request to a real Formgrader, and returns its answer."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    options = ["--ip=127.0.0.1", f"--port={port}", "--port-retries=0", "--allow-root"]
    env = {"JUPYTER_TOKEN": token, "JUPYTER_RUNTIME_DIR": str(folder.root / "runtime")}
    server = folder.start(*options, program="jupyter-server", env=env)

    def send(path, method="GET", body=None):
        url, headers = f"http://127.0.0.1:{port}/{path}", {"Authorization": f"token {token}"}
        request = Request(url, body and json.dumps(body).encode(), headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
            return json.load(answer)

    try:
        while not listening(port):
            assert server.poll() is None, server.stdout.read()
            time.sleep(0.2)
        yield send
    finally:
        server.terminate()
        server.communicate()


def test_a_date_set_in_formgrader_reaches_students(course):
    date = {"duedate_notimezone": "2027-01-20T17:00", "duedate_timezone": "-0500"}
    with formgrader(course) as send:
        send("formgrader/api/assignment/tiny", "PUT", date)
        send("api/status")  # answered only once the change has been followed up
    with course.gradebook() as gradebook:
        assert gradebook.find_assignment("tiny").duedate == datetime(2027, 1, 20, 22)
    assert "20 January 2027, 17:00 EST" in (course.root / "release/tiny/DUE.txt").read_text()
