"""Each exercise's reference answer, by name."""

from course_lab.checks.exercises import EXERCISES
from course_lab.checks.trials import Function
from course_utils import distances, evaluation, features, neighbours

REFERENCES: dict[str, Function] = {
    name: function
    for module in (distances, evaluation, features, neighbours)
    for name, function in vars(module).items()
    if name in EXERCISES
}
