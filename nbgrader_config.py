"""Settings for nbgrader, Formgrader and `knn-course`."""

from course_grader.plugin import configure

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "knn"

c.CourseGrader.public_packages = ["course_lab"]
c.CourseGrader.private_packages = ["course_utils"]

configure(c)
