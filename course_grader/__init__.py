"""nbgrader plug-ins and the `knn-course` command. Nothing here knows about k-NN."""


class CourseError(Exception):
    """Something the instructor can put right. The message gives the cause and the next step."""
