"""Nothing is lost: across reruns, changed tests, interruptions and two graders at once."""

import os
import signal
import time

import psutil
import pytest
from nbgrader.apps import NbGraderAPI

from course_grader.course import Course
from course_grader.results import Result
from course_grader.standings import standings
from tests.courses import FULL, hidden, insert_after, tiny_cells
from tests.grading.accidents import ENDLESS, WRONG
from tests.grading.busy import held_by_another_command, in_a_server


def mark_by_hand(course, student):
    with course.gradebook() as gradebook:
        grade = gradebook.find_grade("why", "tiny", "tiny", student)
        grade.manual_score, grade.needs_manual_grade = 2, False
        gradebook.find_comment("why", "tiny", "tiny", student).manual_comment = "Good."
        gradebook.update_or_create_assignment("tiny", duedate="2027-01-01 00:00:00 UTC")
        gradebook.grant_extension("tiny", student, days=3)


def by_hand(course, student):
    with course.gradebook() as gradebook:
        grade = gradebook.find_grade("why", "tiny", "tiny", student)
        comment = gradebook.find_comment("why", "tiny", "tiny", student).comment
        days = gradebook.find_submission("tiny", student).extension.days
        return grade.manual_score, grade.needs_manual_grade, comment, days


def statuses(course):
    return {row.student: row.status for row in standings(Course.open(course.root), "tiny")}


def test_a_rerun_grades_only_what_changed_and_keeps_what_people_entered(tiny):
    for student in ("ada", "bo", "cy"):
        tiny.submit(student)
    tiny.grade()
    for student in ("ada", "bo"):
        mark_by_hand(tiny, student)
    tiny.submit("ada", tiny.notebook(double=WRONG))
    tiny.submit("bo", tiny.notebook(why="A new reason."))
    assert statuses(tiny) == {"ada": "waiting", "bo": "waiting", "cy": "marked"}
    assert "2 marked, 1 unchanged" in tiny.grade()
    assert tiny.totals() == {"ada": FULL - 1, "bo": FULL, "cy": FULL}
    assert by_hand(tiny, "ada") == (2, False, "Good.", 3)
    assert by_hand(tiny, "bo") == (2, True, "Good.", 3)

    tiny.submit("ada", b'{"cells": [')
    assert "2 marked, 0 unchanged, 1 could not be marked" in tiny.grade("--force", status=1)
    assert tiny.totals()["ada"] is None
    assert statuses(tiny)["ada"] == "unmarkable"
    assert not tiny.path("autograded", "ada").exists()
    assert by_hand(tiny, "ada")[0] == 2
    assert "0 marked, 2 unchanged, 1 could not be marked" in tiny.grade(status=1)


def test_fixing_a_test_after_grading(tiny):
    tiny.submit("ada")
    tiny.submit("bo", tiny.notebook(double="def double(x):\n    return abs(2 * x)"))
    tiny.grade()
    mark_by_hand(tiny, "ada")

    cells = [cell for cell in tiny_cells() if cell.id != "test_total"]
    cells.insert(4, hidden("negative", "assert double(-1) == -2", 8))
    cells[3].metadata.nbgrader["points"] = 16
    tiny.write_source(cells)
    assert "knn-course build tiny" in tiny.grade(status=2)
    tiny.run("build")
    assert set(statuses(tiny).values()) == {"waiting"}
    tiny.grade()
    assert tiny.totals() == {"ada": 28, "bo": 20}
    assert by_hand(tiny, "ada") == (2, False, "Good.", 3)

    tiny.write_source([cell for cell in cells if cell.id != "why"])
    assert "`why` has gone" in tiny.run("build", status=2)
    assert by_hand(tiny, "ada") == (2, False, "Good.", 3)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("how", ["ctrl-c", "kill", "kill the warm process"])
def test_an_interrupted_run_is_finished_by_the_next(tiny, tmp_path, how):
    expected = {f"s{number}": FULL - (number in (2, 3)) for number in range(8)}
    for student, total in expected.items():
        tiny.submit(student, tiny.notebook() if total == FULL else tiny.notebook(double=ENDLESS))
    grader = tiny.start("grade", "tiny", "--jobs", 1)
    wait_for(lambda: tiny.path("autograded", "s1").exists())
    family = psutil.Process(grader.pid).children(recursive=True)
    if how == "ctrl-c":
        os.killpg(grader.pid, signal.SIGINT)
    elif how == "kill":
        grader.kill()
    else:
        next(p for p in family if "course_grader.sandbox.warm" in p.cmdline()).kill()
    printed = grader.communicate(timeout=120)[0]
    assert grader.returncode != 0
    assert "Traceback" not in printed
    wait_for(lambda: not any(map(alive, family)))
    assert tiny.totals().items() < expected.items()
    tiny.grade()
    assert tiny.totals() == expected


def test_a_full_disk_stops_the_run_and_loses_nothing(tiny):
    tiny.submit("ada")
    draft = tiny.path("autograded", "ada").with_name(".tiny.ipynb.part")
    draft.parent.mkdir(parents=True)
    draft.symlink_to("/dev/full")
    assert "No space left" in tiny.grade(status=2)
    assert statuses(tiny) == {"ada": "waiting"}
    tiny.grade()
    assert tiny.totals() == {"ada": FULL}


def test_two_graders_at_once_and_more_jobs_than_cores_change_no_mark(tiny):
    # Honest but slow: it uses 0.4 of its 1 second, and on a crowded machine takes far longer.
    slow = (
        "import time\nstart = time.process_time()\n"
        "if True:\n    while time.process_time() < start + 0.4: pass\n    two = 2"
    )
    for number in range(4):
        notebook = tiny.notebook(double="def double(x):\n    return two * x")
        tiny.submit(f"s{number}", insert_after(notebook, "setup", slow))
    graders = [tiny.start("grade", "tiny", "--jobs", 5) for _ in range(2)]
    wait_for(lambda: (tiny.result("s0") or Result()).grader_digest)
    mark_by_hand(tiny, "s0")  # as Formgrader would, while they run
    printed = "".join(grader.communicate()[0] for grader in graders)
    assert [grader.returncode for grader in graders] == [0, 0], printed
    assert "4 marked, 0 unchanged" in printed
    assert "0 marked, 4 unchanged" in printed
    assert set(tiny.totals().values()) == {FULL}
    assert by_hand(tiny, "s0") == (2, False, "Good.", 3)


def test_a_function_that_is_slow_on_every_call_costs_only_its_own_test(tiny):
    cells = tiny_cells()
    cells[3] = hidden("double", "assert all(double(n) == 2 * n for n in range(99))", 1)
    tiny.write_source(cells)
    tiny.configure("c.CourseGrader.total_seconds = 9")
    tiny.run("build")
    slow = "import time\ndef double(x):\n    time.sleep(0.5)\n    return 2 * x"
    tiny.submit("ada", tiny.notebook(double=slow))
    tiny.grade()
    assert tiny.totals() == {"ada": FULL - 1}
    assert "more than 3 seconds in all" in tiny.result("ada").marks[0].message


def test_a_notebook_that_is_too_slow_in_all_is_not_given_a_zero(tiny):
    tiny.configure("c.CourseGrader.total_seconds = 2.5")
    tiny.submit("ada", insert_after(tiny.notebook(), "setup", "while True: pass\n" * 9))
    assert "more than 2.5 seconds in all" in tiny.grade(status=1)
    assert tiny.totals() == {"ada": None}


def test_work_is_marked_once_a_link_or_the_time_zone_is_put_right(tiny, tmp_path):
    linked = tiny.submit("ada").parents[1]
    linked.symlink_to(elsewhere := linked.rename(tmp_path / "elsewhere"))
    tiny.submit("bo", timestamp="2027-01-15 23:59 PST")
    assert "2 could not be marked" in tiny.grade(status=1)
    linked.unlink()
    elsewhere.rename(linked)
    tiny.run("timezone", "America/Vancouver")
    tiny.grade()
    assert tiny.totals() == {"ada": FULL, "bo": FULL}


def test_damaged_deadlines_are_not_blamed_on_the_students(tiny):
    tiny.submit("ada", timestamp="2027-01-15 23:59:00 UTC")
    tiny.grade()
    (tiny.root / "deadlines.json").write_text("{")
    assert "deadlines.json is damaged" in tiny.grade("--force", status=2)
    assert tiny.totals() == {"ada": FULL}


@pytest.mark.parametrize("button", [("autograde", "tiny", "ada"), ("generate_assignment", "tiny")])
def test_formgraders_buttons_do_not_freeze_its_server_behind_another_command(tiny, button):
    tiny.submit("ada")
    course = Course.open(tiny.root)
    with held_by_another_command(course):
        refused = in_a_server(getattr(NbGraderAPI(config=course.config), button[0]), *button[1:])
    assert not refused["success"] and "Try again when it has finished" in refused["log"]
    assert tiny.totals() == {}
