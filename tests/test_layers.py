"""Imports run one way: each part may use only those before it."""

import ast
from graphlib import TopologicalSorter

import pytest

from tests.courses import ROOT

PACKAGES = {"course_lab": set(), "course_utils": {"course_lab"}, "course_grader": set()}
GRADER_LAYERS = """
    wording files names settings results course standings deadlines
    sandbox marking building grading pages exchange lms init simulate demo plugin cli __main__
"""


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = path.relative_to(ROOT).parts[: -node.level] if node.level else ()
            module = ".".join(filter(None, [*above, node.module]))
            for alias in node.names:
                name = f"{module}.{alias.name}"
                place = ROOT / name.replace(".", "/")
                yield name if place.is_dir() or place.with_suffix(".py").exists() else module


GRAPH = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): {
        name for name in imports(path) if name.partition(".")[0] in PACKAGES
    }
    for package in PACKAGES
    for path in (ROOT / package).rglob("*.py")
}


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_imports_only_what_its_readers_may_see(package):
    used = {name for module in GRAPH if module.startswith(package) for name in GRAPH[module]}
    assert {name.partition(".")[0] for name in used} <= PACKAGES[package] | {package}


def test_the_graders_parts_import_only_earlier_parts():
    def layer(module):
        return GRADER_LAYERS.split().index(module.split(".")[1]) if "." in module else -1

    modules = [module for module in GRAPH if module.startswith("course_grader")]
    assert [(m, name) for m in modules for name in GRAPH[m] if layer(name) > layer(m)] == []


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(GRAPH).static_order()) >= set(GRAPH)
