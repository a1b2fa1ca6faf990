"""A student's nbgrader."""

from pathlib import Path

from nbgrader.exchange.default import ExchangeSubmit

c = get_config()  # noqa: F821


class PrivateSubmit(ExchangeSubmit):
    """nbgrader leaves a submission open to anyone who learns its name."""

    def copy_files(self) -> None:
        super().copy_files()
        # The folder takes its group, the grader's, from the inbound folder.
        Path(self.inbound_path, self.assignment_filename).chmod(0o770)


c.CourseDirectory.course_id = "knn"
c.ExchangeFactory.submit = PrivateSubmit

# Validate's kernel, like any other, must not be heard by other users.
c.KernelManager.transport = "ipc"
