import shutil

import pytest

from course_grader.course import Course
from course_grader.pages.feedback import refresh
from tests import graded_class, hostile
from tests.graded_class import feedback_path, generate_feedback, mark, read, words


@pytest.fixture
def course(once, tmp_path):
    return graded_class.graded(once, tmp_path)


def page(course, student):
    return read(feedback_path(course, student))


def total(course, student):
    return words(page(course, student).find(id="total"))


def exercise(course, student, name):
    return words(page(course, student).find(id=f"mark/tiny/{name}"))


def assert_nothing_leaks(course):
    for path in (course.root / "feedback").glob("*/*/*"):
        assert path.name in {"tiny.html", "timestamp.txt", "submission_secret.txt"}
        shown = read(path).get_text() if path.suffix == ".html" else ""
        for secret in [*graded_class.SECRETS, "Traceback", "Forged"]:
            assert secret not in shown + path.read_text()


def test_the_command_gives_marks_messages_and_the_notebook(course):
    printed = course.nbgrader("generate_feedback", "tiny")
    totals = {student: total(course, student) for student in ("ada", "ben", "cy", "mal")}
    assert totals == {
        "ada": "7 / 10 so far",
        "ben": "2 / 10 so far",
        "cy": "0 / 10",
        "mal": "6 / 10 so far",
    }
    assert "0 / 1 Try 21." in exercise(course, "ben", "test_double")
    assert "That letter comes first." in exercise(course, "ben", "test_q_letter")
    assert "part 1, Letters" in exercise(course, "ben", "test_q_letter")
    assert "Not attempted" in exercise(course, "cy", "test_total")
    assert "Not marked yet" in exercise(course, "ada", "why")
    ben = page(course, "ben")
    assert ben.select(".notebook math msqrt") and "return 2\n" in ben.get_text()
    assert_nothing_leaks(course)

    assert "dee: could not be marked" in printed
    dee = page(course, "dee")
    assert "could not be marked" in dee.get_text() and not dee.select("#total, .score")
    assert not feedback_path(course, "eve").exists()


def test_work_graded_by_nbgrader_itself_gives_messages_and_no_hidden_test(once, tmp_path):
    course = graded_class.graded_by_nbgrader(once, tmp_path)
    assert "verify_choice" in course.path("autograded", "ben").read_text()
    assert generate_feedback(course)["success"]
    assert [total(course, name)[0] for name in ("ben", "cy", "mal")] == ["2", "0", "6"]
    assert "Try 21." in exercise(course, "ben", "test_double")
    assert "That letter comes first." in exercise(course, "ben", "test_q_letter")
    assert "Not attempted" in exercise(course, "cy", "test_double")
    assert f"ValueError: {hostile.SCRIPT}" in exercise(course, "mal", "test_double")
    assert "saw [" not in page(course, "mal").get_text()
    assert_nothing_leaks(course)


def test_marks_comments_and_penalties_reach_a_page_that_exists(course):
    generate_feedback(course)
    mark(course, "ben", "why", 1.5)
    mark(course, "ben", "test_double", 0.5)
    generate_feedback(course)
    assert total(course, "ben") == "4 / 10"
    assert "by hand" in exercise(course, "ben", "test_double")

    with course.gradebook() as gradebook:
        gradebook.find_comment("double", "tiny", "tiny", "ben").manual_comment = "Use **x**."
        gradebook.db.commit()
    generate_feedback(course)
    assert "From your grader Use x." in exercise(course, "ben", "test_double")

    course.run("due", "tiny", "2027-01-10 11:00 UTC", "--late", "10%/day")
    generate_feedback(course)
    assert total(course, "ben") == "3 / 10"
    assert "Late penalty: 1 point." in words(page(course, "ben"))


def test_a_resubmission_removes_the_old_marks_until_it_is_graded(course):
    generate_feedback(course)
    course.submit("ben")
    result = generate_feedback(course)
    assert not result["success"] and "ben: no feedback" in result["log"]
    assert not feedback_path(course, "ben").exists() and feedback_path(course, "cy").exists()
    course.grade(status=1)
    assert generate_feedback(course)["success"]
    assert total(course, "ben") == "7 / 10 so far"


def test_only_the_chosen_student_is_written_and_only_force_rewrites(course):
    generate_feedback(course, "ada")
    assert [path.name for path in (course.root / "feedback").iterdir()] == ["ada"]
    path = feedback_path(course, "ada")
    path.write_bytes(path.read_bytes() + b"A note added by hand")
    generate_feedback(course, "ada")
    assert b"added by hand" in path.read_bytes()
    course.nbgrader("generate_feedback", "tiny", "--student", "ada", "--force")
    assert b"added by hand" not in path.read_bytes()
    assert (path.parent / "submission_secret.txt").read_text() == "secret-of-ada"
    assert (path.parent / "timestamp.txt").read_text() == graded_class.HANDED_IN
    assert "no work from nobody" in generate_feedback(course, "nobody")["log"]


def test_refresh_corrects_pages_and_makes_no_new_one(course):
    generate_feedback(course, "ada")
    mark(course, "ada", "why", 3)
    refresh(Course.open(course.root))
    assert total(course, "ada") == "10 / 10"
    assert not feedback_path(course, "ben").exists()


def test_one_damaged_notebook_costs_only_its_own_page(course):
    course.path("autograded", "ada").unlink()
    course.path("autograded", "ada").write_text("{")
    result = generate_feedback(course)
    assert not result["success"] and "is damaged" in result["log"]
    assert total(course, "ben") == "2 / 10 so far"


def test_unmarkable_work_that_a_person_marked_has_its_marks(course):
    for cell, score in {"test_double": 1, "test_total": 2, "test_q_letter": 0, "why": 2}.items():
        mark(course, "dee", cell, score)
    generate_feedback(course, "dee")
    assert total(course, "dee") == "5 / 10"


def test_a_missing_release_is_explained(course):
    shutil.rmtree(course.root / "release")
    assert "knn-course build tiny" in generate_feedback(course)["log"]
