"""Change right answers mechanically. A mutant may pass only if it is still right."""

import ast
import copy
import inspect
import random
import sys

import pytest

import course_utils
from course_lab.checks.exercises import EXERCISES
from course_lab.checks.trials import run
from course_utils.marking import cases
from tests.marking.answers import RIGHT, notebook

OPERATORS = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv],
    [ast.Pow, ast.Mult],
    [ast.BitAnd, ast.BitOr],
    [ast.And, ast.Or],
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.Eq, ast.NotEq, ast.GtE, ast.LtE],
]
WORDS = [
    *("min max", "argmin argmax", "minimum maximum", "any all", "sort argsort"),
    *("sum mean max", "mean std var median", "sqrt abs square"),
    *("a b", "A B", "X_train X_val", "y_train y_val", "Z_train Z_val", "y_true y_pred"),
    *("low high", "nearest farthest", "positive flagged", "miss_cost alarm_cost", "tp fp fn"),
]
# Written round any value that is passed to a call or returned.
WRAPPERS = ["np.round(_, 6)", "np.float32(_)", "np.abs(_)", "np.sort(_)", "_ + 1e-8", "_[1:]"]


def replacements(node):
    def others(word):
        return [w for group in WORDS if word in group.split() for w in group.split() if w != word]

    for group in OPERATORS:
        if type(node) in group:
            yield from (other() for other in group if other is not type(node))
    match node:
        case ast.Constant(value=int() | float() as value):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Name(id="k", ctx=ast.Load()):
            yield from (ast.parse(text, mode="eval").body for text in ("k - 1", "k + 1", "3"))
        case ast.Name(ctx=ast.Load()):
            yield from (ast.Name(word, ast.Load()) for word in others(node.id))
        case ast.Attribute():
            yield from (ast.Attribute(node.value, word, node.ctx) for word in others(node.attr))
        case ast.UnaryOp():
            yield node.operand
        case ast.If() | ast.Assign():
            yield ast.Pass()
    if isinstance(node, ast.Call | ast.BinOp):
        for wrapper in WRAPPERS:
            yield ast.parse(wrapper.replace("_", f"({ast.unparse(node)})"), mode="eval").body


def mutants(source):
    tree = ast.parse(source)
    tree.body[0].returns = None
    for argument in tree.body[0].args.args:
        argument.annotation = None
    for parent in list(ast.walk(tree)):
        for field, child in ast.iter_fields(parent):
            for position, node in enumerate(child if isinstance(child, list) else [child]):
                for new in replacements(node):
                    changed = copy.copy(child) if isinstance(child, list) else [child]
                    changed[position] = new
                    setattr(parent, field, changed if isinstance(child, list) else new)
                    yield ast.unparse(tree)
                setattr(parent, field, child)


def survivors(name, most):
    """Mutants that pass every hidden case, yet are wrong on other inputs."""
    reference = getattr(course_utils, name)
    sources = [inspect.getsource(reference)]
    sources += [a["code"] for a in RIGHT if a["exercise"] == name and "import" not in a["code"]]
    every = [mutant for source in sources for mutant in mutants(source)]
    assert len(every) >= 20
    unseen = cases.drawn(name, range(5000, 5060))
    for mutant in random.Random(0).sample(every, min(most, len(every))):
        names = vars(sys.modules[reference.__module__]) | notebook(before=name)
        exec(mutant, names)
        if all(run(names[name], [case])[0].passed for case in cases.hidden(name)) and not all(
            trial.passed for trial in run(names[name], unseen)
        ):
            yield mutant


@pytest.mark.parametrize("name", EXERCISES)
def test_every_mutant_that_changes_behaviour_is_caught(name):
    assert list(survivors(name, most=120)) == []
