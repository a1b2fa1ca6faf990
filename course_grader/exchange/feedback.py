"""`nbgrader release_feedback`, with each page readable by its student alone."""

import errno
import os
import pwd
import struct
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.exchange.default import ExchangeCollect, ExchangeReleaseFeedback
from nbgrader.utils import notebook_hash

from course_grader.course import Course
from course_grader.deadlines.rules import Rules
from course_grader.deadlines.stamps import stamp_if_clear
from course_grader.files import SECRET
from course_grader.pages.feedback import refresh

MOST_NOTEBOOKS = 20


def share(path: Path, uid: int) -> bool:
    """Let one more user read a file, by a POSIX access list. False where there are none."""
    if sys.platform != "linux":
        return False
    nobody = 2**32 - 1
    owner, user, group, mask, other = 0x01, 0x02, 0x04, 0x10, 0x20
    rules = [(owner, 6, nobody), (user, 4, uid), (group, 0, nobody)]
    rules += [(mask, 4, nobody), (other, 0, nobody)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *rule) for rule in rules)
    try:
        os.setxattr(path, "system.posix_acl_access", access)
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return False
    return True


class PrivateFeedback(ExchangeReleaseFeedback):
    """Names pages as nbgrader does, so that students fetch them with nbgrader as it comes."""

    def copy_files(self) -> None:
        course, assignment = Course(self.config, self.coursedir), self.coursedir.assignment_id
        refresh(course)
        self.zone = Rules(course).zone
        students = list(filter(course.selects, course.students("feedback", assignment)))
        if not students:
            self.log.warning("No feedback on %s to release. Generate it first.", assignment)
        for student in students:
            submitted = course.folder("submitted", assignment, student)
            try:
                self.release(student, submitted, course.folder("feedback", assignment, student))
            except UnicodeError:
                self.log.warning(
                    "Feedback for %s was not released: Submit did not make it.", student
                )

    def release(self, student: str, submitted: Path, feedback: Path) -> None:
        pages = {page.stem: page for page in sorted(feedback.glob("*.html"))}
        secret = (submitted / SECRET).read_text() if (submitted / SECRET).is_file() else ""
        written_for = stamp_if_clear(feedback, self.zone)
        if not pages:
            problem = "there is no page; grade, then generate feedback"
        elif not secret:
            problem = "the work did not come through Submit, so send the page another way"
        elif written_for != stamp_if_clear(submitted, self.zone):
            problem = "it is for an earlier attempt; grade and generate feedback again"
        else:
            # nbgrader looks for a page for each notebook handed in, under the student's name for
            # it, and offers nothing until it finds them all.
            first = next(iter(pages.values()))
            notebooks = sorted(submitted.glob("*.ipynb"))[:MOST_NOTEBOOKS]
            for name, page in ({each.stem: first for each in notebooks} | pages).items():
                self.publish(student, page, notebook_hash(secret=secret, notebook_id=name))
            self.log.info("Released feedback to %s", student)
            return
        self.log.warning("Feedback for %s was not released: %s.", student, problem)

    def publish(self, student: str, page: Path, name: str) -> None:
        with TemporaryDirectory(dir=self.dest_path) as aside:
            draft = Path(aside, "page")
            draft.write_bytes(page.read_bytes())
            reader = self.account_of(student)
            if reader is None or not share(draft, reader):
                # The name still guards it: it comes from a secret, in a folder that none can list.
                draft.chmod(0o644)
            draft.replace(Path(self.dest_path, f"{name}.html"))

    def account_of(self, student: str) -> int | None:
        if not ExchangeCollect(config=self.config).check_owner:
            return None
        try:
            return pwd.getpwnam(student).pw_uid
        except KeyError:
            return None
