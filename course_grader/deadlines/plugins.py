"""The same deadlines for nbgrader's own executor, its export and Formgrader."""

import sys
from typing import Any

from nbformat import NotebookNode
from nbgrader import api
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets.config import Config

from course_grader.course import Course
from course_grader.deadlines.notice import post
from course_grader.deadlines.penalties import settle
from course_grader.deadlines.rules import Rules


def configure(c: Config) -> None:
    c.AssignLatePenalties.plugin_class = LatePolicy
    c.Autograde.sanitize_preprocessors.prepend([CompleteSubmission])
    c.ExportApp.plugin_class = "course_grader.lms.marks.HonestExport"
    # Loaded only inside Formgrader, which has no setting for what follows a change of date.
    if handlers := sys.modules.get("nbgrader.server_extensions.formgrader.apihandlers"):
        _follow_edits(handlers.AssignmentHandler)


class LatePolicy(LateSubmissionPlugin):
    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float:
        step: Any = self.parent
        policy = Rules(Course(self.config)).policy(step.assignment_id)
        points = step.gradebook.find_notebook(step.notebook_id, step.assignment_id).max_score
        return policy.penalty(score, points, total_seconds_late)


class CompleteSubmission(NbGraderPreprocessor):
    """Give marks somewhere to go, when the gradebook's row has held only an extension so far."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        job = resources["nbgrader"]
        with api.Gradebook(job["db_url"]) as gradebook:
            work = gradebook.find_submission(job["assignment"], job["student"])
            if not work.notebooks:
                kept = {"timestamp": work.timestamp, "extension": work.extension}
                gradebook.db.delete(work)
                gradebook.db.flush()
                gradebook.add_submission(job["assignment"], job["student"], **kept)
        return nb, resources


def _follow_edits(handler: Any) -> None:
    def on_finish(self: Any) -> None:
        if self.request.method == "PUT" and self.get_status() == 200:
            course = Course(self.coursedir.config, self.coursedir)
            assignment = self.path_args[0].strip()
            settle(course, assignment)
            post(course, assignment)

    handler.on_finish = on_finish
