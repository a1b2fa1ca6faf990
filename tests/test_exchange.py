"""`collect` and `release_feedback` on entries made as `submit` makes them, and on odd ones."""

import getpass
import os
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import ExchangeFactory
from traitlets.config import Config

from course_grader import exchange
from course_grader.course import Course
from course_grader.exchange import collect, entry
from course_grader.files import SECRET, TIMESTAMP
from tests.grading.busy import held_by_another_command, in_a_server

ME = getpass.getuser()
LONG_AGO = "2001-01-01 00:00:00.000000 UTC"


def now():
    """A time strictly between the kernel's coarse ticks before and after it."""
    time.sleep(0.02)
    moment = datetime.now(UTC).replace(tzinfo=None)
    time.sleep(0.02)
    return moment


class Desk:
    """A course and a student's home, either side of an exchange, all of one account."""

    def __init__(self, root):
        self.root = root
        self.inbound = root / "exchange/c/inbound"
        self.work = root / "home/a1"
        self.config = c = Config()
        c.CourseDirectory.root = str(root / "course")
        c.CourseDirectory.course_id = "c"
        c.Exchange.root = str(root / "exchange")
        c.Exchange.cache = str(root / "cache")
        c.Exchange.assignment_dir = str(root / "home")
        c.CourseGrader.submission_mb = 1
        exchange.configure(c)
        self.course = Course(c)
        for folder in (root / "course/release/a1", self.work):
            folder.mkdir(parents=True)
            (folder / "a1.ipynb").write_text("blank")
        self.run("ReleaseAssignment")

    def run(self, step, student="*"):
        directory = CourseDirectory(config=self.config, assignment_id="a1", student_id=student)
        make = getattr(ExchangeFactory(config=self.config), step)
        make(coursedir=directory, authenticator=Authenticator(), config=self.config).start()

    def submit(self, text, student="*"):
        before = set(self.inbound.iterdir())
        (self.work / "a1.ipynb").write_text(text)
        now()
        self.run("Submit", student)
        (made,) = set(self.inbound.iterdir()) - before
        return made

    def collect(self):
        """As Formgrader's button does it."""
        result = NbGraderAPI(config=self.config).collect("a1")
        assert result["success"], result
        return result["log"]

    def folder(self, student=ME):
        return self.course.folder("submitted", "a1", student)

    def text(self, student=ME):
        return (self.folder(student) / "a1.ipynb").read_text()

    def time(self):
        return self.course.directory.get_existing_timestamp(str(self.folder()))

    def write_feedback(self, text, student=ME):
        folder = self.course.folder("feedback", "a1", student)
        folder.mkdir(parents=True)
        (folder / "a1.html").write_text(text)
        (folder / "timestamp.txt").write_text((self.folder(student) / "timestamp.txt").read_text())

    def fetch_feedback(self):
        self.run("ReleaseFeedback")
        self.run("FetchFeedback")
        return {page.name: page.read_text() for page in self.work.glob("feedback/*/*.html")}


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def test_work_in_anothers_name_counts_as_its_owners(desk):
    desk.submit("mine", student="victim")
    assert f"was handed in by {ME}" in desk.collect()
    assert desk.course.students("submitted", "a1") == [ME]


def test_one_account_can_choose_to_stand_for_a_class(desk):
    desk.config.ExchangeCollect.check_owner = False
    desk.submit("one", student="ann")
    desk.submit("two", student="bo")
    desk.submit("three", student="..")
    desk.collect()
    assert (desk.text("ann"), desk.text("bo")) == ("one", "two")
    assert not (desk.root / "course/a1").exists()


def test_no_time_that_a_student_can_write_is_believed(desk):
    start = now()
    made = desk.submit("late")
    (made / "timestamp.txt").write_text(LONG_AGO)
    for path in [*made.iterdir(), made]:
        os.utime(path, (0, 0))
    made.rename(made.with_name(f"{ME}+a1+{LONG_AGO}+x"))
    desk.collect()
    assert start < desk.time() < now()


@pytest.mark.parametrize(
    "change",
    [
        lambda made: (made / "a1.ipynb").write_text("better"),
        lambda made: (made / "deep/er/helper.py").write_text("better"),
        lambda made: (made / "deep/er/helper.py").unlink(),
        lambda made: (made / "deep/er/helper.py").rename(made / "deep/er/other.py"),
        lambda made: (made / "deep/er/new.py").touch(),
    ],
    ids=["edit", "deep edit", "remove", "rename", "add"],
)
def test_a_change_after_submitting_moves_the_time(desk, change):
    (desk.work / "deep/er").mkdir(parents=True)
    (desk.work / "deep/er/helper.py").write_text("first")
    made = desk.submit("first")
    desk.collect()
    due = now()
    assert desk.time() < due
    change(made)
    desk.collect()
    assert desk.time() > due


def test_unchanged_work_keeps_its_time_when_only_its_permissions_change(desk):
    made = desk.submit("first")
    desk.collect()
    due = now()
    made.chmod(0o750)
    desk.collect()
    assert desk.time() < due


def test_the_latest_attempt_is_the_latest_by_the_record(desk):
    first = desk.submit("first")
    first.rename(first.with_name(f"{ME}+a1+2999-01-01 00:00:00 UTC"))
    desk.submit("second")
    desk.run("Collect")
    assert desk.text() == "second"
    desk.submit("third")
    desk.run("Collect")
    assert desk.text() == "second"
    desk.collect()
    assert desk.text() == "third"


def test_before_duedate_takes_the_last_on_time_and_honours_an_extension(desk):
    desk.submit("on time")
    due = now()
    desk.submit("late")
    with desk.course.gradebook() as gradebook:
        gradebook.add_assignment("a1", duedate=due)
    desk.collect()
    desk.config.ExchangeCollect.before_duedate = True
    desk.collect()
    assert desk.text() == "on time"
    with desk.course.gradebook() as gradebook:
        gradebook.add_student(ME)
        gradebook.add_submission("a1", ME, extension=timedelta(days=1))
    desk.collect()
    assert desk.text() == "late"


def test_links_and_special_files_are_left_out(desk):
    made = desk.submit("mine")
    key = desk.root / "course/key.txt"
    key.write_text("the answers")
    (made / "soft").symlink_to(key)
    (made / "folder").symlink_to(key.parent)
    (made / "hard").hardlink_to(key)
    os.mkfifo(made / "pipe")
    (made / "timestamp.txt").unlink()
    (made / "timestamp.txt").symlink_to(key)
    assert "['folder', 'hard', 'pipe', 'soft']" in desk.collect()
    assert sorted(os.listdir(desk.folder())) == ["a1.ipynb", SECRET, TIMESTAMP]
    assert key.read_text() == "the answers"


def too_large(path):
    path.mkdir()
    with (path / "sparse").open("wb") as file:
        file.truncate(2**40)


def too_many(path):
    path.mkdir()
    for number in range(entry.MOST_FILES + 1):
        (path / str(number)).touch()


@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.touch(),
        lambda path: path.mkdir(),
        lambda path: path.symlink_to(path.parents[3] / "course/release/a1"),
        lambda path: path.symlink_to("nowhere"),
        lambda path: path.joinpath(*"d" * 50).mkdir(parents=True),
        os.mkfifo,
        too_large,
        too_many,
    ],
    ids=["file", "empty", "link", "dangling", "deep", "pipe", "large", "many"],
)
def test_an_odd_entry_is_named_and_costs_nothing(desk, make):
    desk.submit("good")
    now()
    make(desk.inbound / f"{ME}+a1+no date\x1b[2J")
    (desk.inbound / "stray").touch()
    log = desk.collect()
    assert desk.text() == "good"
    assert "no date" in log and "\x1b" not in log


def test_a_failure_while_copying_keeps_the_earlier_work_and_collects_the_rest(desk, monkeypatch):
    desk.config.ExchangeCollect.check_owner = False
    desk.submit("first", student="ann")
    desk.collect()
    second = desk.submit("second", student="ann")
    desk.submit("other", student="bo")
    choose = collect.CheckedCollect.choose

    def grow_once_chosen(self, student, attempts):
        os.truncate(second / "a1.ipynb", 2**30)
        return choose(self, student, attempts)

    monkeypatch.setattr(collect.CheckedCollect, "choose", grow_once_chosen)
    result = NbGraderAPI(config=desk.config).collect("a1")
    assert not result["success"] and "Could not collect ann" in result["log"]
    assert (desk.text("ann"), desk.text("bo")) == ("first", "other")


def test_collect_replaces_nothing_while_the_course_is_being_graded(desk, capsys):
    desk.submit("first")
    desk.collect()
    desk.submit("second")
    with ThreadPoolExecutor() as terminal, held_by_another_command(desk.course):
        button = in_a_server(NbGraderAPI(config=desk.config).collect, "a1")
        assert not button["success"] and "Try again when it has finished" in button["log"]
        command, printed = terminal.submit(desk.collect), ""
        while "Waiting for another command" not in printed and not command.done():
            now()
            printed += capsys.readouterr().err
        assert desk.text() == "first"
    command.result()
    assert desk.text() == "second"


def test_a_time_that_the_instructor_corrected_is_read_as_grading_reads_it(desk):
    desk.submit("first")
    desk.collect()
    in_tokyo = now() + timedelta(hours=9)
    (desk.folder() / TIMESTAMP).write_text(f"{in_tokyo} +0900")
    desk.submit("second")
    desk.collect()
    assert desk.text() == "second"


def test_an_unclear_time_holds_up_nobody_else(desk):
    desk.config.ExchangeCollect.check_owner = False
    desk.submit("first", student="ann")
    desk.collect()
    (desk.folder("ann") / TIMESTAMP).write_text("soon")
    desk.submit("fine", student="bo")
    desk.collect()
    desk.write_feedback("for ann", "ann")
    desk.write_feedback("for bo", "bo")
    desk.run("ReleaseFeedback")
    released = (desk.root / "exchange/c/feedback").glob("*.html")
    assert {page.read_text() for page in released} == {"for ann", "for bo"}


def test_feedback_is_found_whatever_notebooks_were_handed_in(desk):
    (desk.work / "Untitled.ipynb").write_text("scratch")
    desk.submit("work")
    desk.collect()
    desk.write_feedback("well done")
    assert desk.fetch_feedback() == {"a1.html": "well done", "Untitled.html": "well done"}


def test_feedback_on_an_earlier_attempt_is_not_given_for_a_later_one(desk):
    desk.submit("first")
    desk.collect()
    desk.write_feedback("on the first")
    desk.submit("second")
    desk.collect()
    assert desk.fetch_feedback() == {}


@pytest.mark.parametrize("secret", [None, b"", b"\xff\xfe"])
def test_a_missing_or_odd_secret_holds_up_nobody_else(desk, secret):
    desk.config.ExchangeCollect.check_owner = False
    odd = desk.submit("odd", student="ann") / SECRET
    odd.unlink() if secret is None else odd.write_bytes(secret)
    desk.submit("fine", student="bo")
    desk.collect()
    desk.write_feedback("for ann", "ann")
    desk.write_feedback("for bo", "bo")
    assert desk.fetch_feedback() == {"a1.html": "for bo"}
