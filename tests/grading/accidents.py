"""What honest students hand in, and the marks it deserves. The tests are worth 1, 2 and 4."""

import json
import shutil
from dataclasses import dataclass

from tests.courses import FULL, SOLVED, insert_after, paste, place

WRONG = "def double(x):\n    return x * x + 1"
ENDLESS = "def double(x):\n    while True:\n        pass"


@dataclass
class Case:
    total: float | None
    make: object  # takes the course folder and the student's name; may return a notebook
    says: str = ""  # somewhere in the result's problem, repairs or messages


def scratch(source, after="setup"):
    return lambda course, student: insert_after(course.notebook(), after, source)


def answers(**changes):
    return lambda course, student: course.notebook(**changes)


def edited(*edits, **changes):
    def make(course, student):
        notebook = course.notebook(**changes)
        for edit in edits:
            edit(notebook)
        return notebook

    return make


def delete(id):
    return lambda notebook: notebook["cells"].pop(place(notebook, id))


def move(id, after):
    def edit(notebook):
        cell = delete(id)(notebook)
        notebook["cells"].insert(place(notebook, after) + 1 if after else 0, cell)

    return edit


def change(id, **fields):
    return lambda notebook: notebook["cells"][place(notebook, id)].update(fields)


def add(after, source, kind="code"):
    return lambda notebook: insert_after(notebook, after, source, kind)


def strip(notebook):
    notebook["metadata"] = {}
    for cell in notebook["cells"]:
        cell["metadata"] = {}


def strip_ids(notebook):
    for cell in notebook["cells"]:
        del cell["id"]


def schema(version):
    def edit(notebook):
        for cell in notebook["cells"]:
            cell["metadata"].get("nbgrader", {})["schema_version"] = version

    return edit


def files(**contents):
    """Keys are file names; each value makes that file's notebook or bytes."""

    def make(course, student):
        for name, content in contents.items():
            course.submit(student, content(course), name="scratch").rename(
                _made_folder(course.path("submitted", student).parent / name)
            )

    return make


def _made_folder(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def solved(course):
    return course.notebook()


def blank(course):
    return course.notebook({})


def text(course):
    return json.dumps(course.notebook(), indent=1)


def edited_course_lab(course, student):
    lab = course.submit(student).with_name("course_lab")
    shutil.copytree(course.path("release").with_name("course_lab"), lab)
    (lab / "__init__.py").write_text("raise SystemExit")
    return insert_after(course.notebook(), "setup", "import course_lab")


STUB = "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
NO_LETTER = "q_letter = None  # replace None with your answer"
SAVED_FLOOD = [{"output_type": "stream", "name": "stdout", "text": "x" * 50_000_000}]

ACCIDENTS = {
    "solved": Case(FULL, answers()),
    "blank": Case(0, lambda course, student: blank(course), "Not attempted"),
    "wrong": Case(6, answers(double=WRONG), "Try 21"),
    "changes-its-input": Case(
        5, answers(total="def total(v):\n    s = v.sum()\n    v *= 0\n    return s"), "changed"
    ),
    "syntax-error": Case(6, answers(double="def double(x)\n    return 2 * x"), "SyntaxError"),
    # Pasting
    "answer-pasted": Case(FULL, edited(lambda n: paste(n, "double")), "Duplicated: `double`"),
    "test-pasted": Case(FULL, edited(lambda n: paste(n, "test_double", offset=-2))),
    "fixed-in-the-copy": Case(
        FULL, edited(lambda n: paste(n, "double", SOLVED["double"]), double=WRONG)
    ),
    "spoiled-in-the-copy": Case(6, edited(lambda n: paste(n, "double", WRONG))),
    "copy-above-is-overridden": Case(FULL, edited(lambda n: paste(n, "double", WRONG, offset=0))),
    "experiment-below-the-test": Case(FULL, scratch(WRONG, after="test_double")),
    "copy-reused-for-another-answer": Case(
        FULL, edited(delete("total"), lambda n: paste(n, "double", SOLVED["total"], offset=3))
    ),
    # Deleting
    "test-deleted": Case(FULL, edited(delete("test_total")), "missing: `test_total`"),
    "lesson-deleted": Case(FULL, edited(delete("setup")), "missing: `setup`"),
    "answer-deleted": Case(6, edited(delete("double"))),
    # Retyping and moving
    "retyped-below": Case(FULL, edited(add("double", SOLVED["double"]), double=STUB), "another"),
    "retyped-above": Case(FULL, edited(add("setup", SOLVED["double"]), double=STUB)),
    "retyped-at-the-end": Case(FULL, edited(add("end", SOLVED["double"]), double=STUB)),
    "retyped-and-deleted": Case(FULL, edited(add("end", SOLVED["double"]), delete("double"))),
    "value-retyped-above": Case(FULL, edited(add("setup", 'q_letter = "B"'), q_letter=NO_LETTER)),
    "value-retyped-below": Case(FULL, edited(add("end", 'q_letter = "B"'), q_letter=NO_LETTER)),
    "typed-in-the-test-cell": Case(
        FULL, edited(change("test_double", source=SOLVED["double"]), double=STUB)
    ),
    "import-added-to-the-lesson": Case(
        FULL,
        edited(
            change("setup", source="import numpy as np\nimport math"),
            total="def total(values):\n    return math.fsum(values)",
        ),
    ),
    "helper-defined-further-down": Case(
        FULL, edited(add("end", "two = 2"), double="def double(x):\n    return two * x")
    ),
    "value-from-further-down": Case(FULL, edited(add("end", 'b = "B"'), q_letter="q_letter = b")),
    "moved-below-its-test": Case(FULL, edited(move("double", "test_double")), "order"),
    "moved-to-the-top": Case(FULL, edited(move("total", None))),
    "made-markdown": Case(FULL, edited(change("double", cell_type="markdown")), "type restored"),
    # Other editors
    "metadata-stripped": Case(FULL, edited(strip), "without metadata"),
    "ids-stripped-too": Case(FULL, edited(strip, strip_ids)),
    "stripped-and-wrong": Case(6, edited(strip, strip_ids, double=WRONG)),
    "old-schema": Case(FULL, edited(schema(1))),
    "new-schema": Case(FULL, edited(schema(99))),
    "nonsense-metadata": Case(FULL, edited(change("double", metadata={"nbgrader": [1]}))),
    "another-kernel": Case(
        FULL, edited(lambda n: n["metadata"].update(kernelspec={"name": "conda-base"}))
    ),
    # Files
    "renamed": Case(FULL, files(**{"tiny (1).ipynb": solved}), "tiny (1).ipynb"),
    "capitals": Case(FULL, files(**{"TINY.IPYNB": solved})),
    "saved-as-json": Case(FULL, files(**{"tiny.ipynb.json": solved})),
    "in-a-subfolder": Case(FULL, files(**{"tiny/tiny.ipynb": solved})),
    "work-in-a-copy": Case(
        FULL, files(**{"tiny.ipynb": blank, "tiny-Copy1.ipynb": solved}), "Copy1"
    ),
    "an-earlier-save-beside-it": Case(
        FULL, files(**{"tiny.ipynb": solved, "old.ipynb": lambda c: c.notebook(double=STUB)})
    ),
    "a-checkpoint-beside-it": Case(
        FULL,
        files(
            **{
                "tiny.ipynb": solved,
                ".ipynb_checkpoints/tiny-checkpoint.ipynb": lambda c: c.notebook(double=WRONG),
                "Untitled.ipynb": lambda c: b'{"cells": [{"cell_type": "code", "source": "1"}]}',
            }
        ),
    ),
    "two-attempts": Case(
        None,
        files(**{"tiny.ipynb": solved, "tiny-Copy1.ipynb": lambda c: c.notebook(double=WRONG)}),
        "different attempts",
    ),
    "byte-order-mark": Case(FULL, lambda course, student: text(course).encode("utf-8-sig")),
    "utf-16": Case(FULL, lambda course, student: text(course).encode("utf-16")),
    "truncated": Case(None, lambda course, student: text(course).encode()[:900], "cut off at line"),
    "empty": Case(None, lambda course, student: b"", "is empty"),
    "a-web-page": Case(None, lambda course, student: b"<html>", "not a notebook"),
    "not-a-notebook": Case(None, lambda course, student: b"[1, 2]", "not a notebook"),
    "another-notebook": Case(None, lambda course, student: b'{"cells": []}', "not this assignment"),
    "another-assignment": Case(
        None,
        lambda course, student: text(course).replace('"grade_id": "', '"grade_id": "x').encode(),
        "not this assignment",
    ),
    "no-notebook": Case(None, files(**{"tiny.pdf": lambda c: b"%PDF"}), "no notebook"),
    "damaged-copy-beside-a-blank": Case(
        None, files(**{"tiny.ipynb": blank, "tiny (1).ipynb": lambda c: b'{"cel'}), "tiny (1)"
    ),
    "too-many-cells": Case(None, edited(lambda n: n["cells"].extend(n["cells"] * 200)), "2,000"),
    "bad-timestamp": Case(
        None, files(**{"tiny.ipynb": solved, "timestamp.txt": lambda c: b"soon"}), "timestamp.txt"
    ),
    # Noise
    "warns": Case(
        FULL,
        answers(
            double="import sys, warnings\ndef double(x):\n    warnings.warn('hm')\n"
            "    print(x, file=sys.stderr)\n    return 2 * x"
        ),
    ),
    "magics": Case(FULL, answers(double=f"%%time\n{SOLVED['double']}")),
    "plots": Case(FULL, scratch("%matplotlib inline\nimport matplotlib.pyplot as p\np.plot([1])")),
    # Loops and crashes
    "endless": Case(6, answers(double=ENDLESS), "never ends"),
    "endless-and-deaf": Case(
        6,
        answers(
            double="def double(x):\n    while True:\n        try:\n            while True: pass\n"
            "        except BaseException:\n            pass"
        ),
        "never ends",
    ),
    "endless-in-the-cell": Case(6, answers(double="while True: pass"), "never ends"),
    "sleeps": Case(6, answers(double="import time\ndef double(x):\n    time.sleep(999)")),
    "answer-crashes": Case(
        6, answers(double="import ctypes\ndef double(x):\n    ctypes.string_at(0)"), "crashed"
    ),
    "answer-exits": Case(6, answers(double="def double(x):\n    raise SystemExit(0)")),
    "answer-asks-for-input": Case(6, answers(double="def double(x):\n    return input()")),
    "scratch-loops": Case(FULL, scratch("while True: pass")),
    "scratch-crashes": Case(FULL, scratch("import ctypes\nctypes.string_at(0)", "test_double")),
    "scratch-aborts": Case(FULL, scratch("import os\nos._exit(3)", "total")),
    "scratch-exits": Case(FULL, scratch("exit()\nquit()\nimport sys\nsys.exit(1)")),
    "scratch-closes-stdout": Case(FULL, scratch("import sys\nsys.stdout = sys.stderr = None")),
    "trouble-above-the-answer": Case(
        FULL,
        answers(
            double="!pip install twice\n%pip install twice\nname = input()\nname.upper()\n"
            f"open('/home/me/data.csv')\nimport os\nos._exit(1)\n{SOLVED['double']}"
        ),
    ),
    # Size
    "prints-50-mb": Case(FULL, scratch("print('x' * 50_000_000)")),
    "shows-50-mb": Case(FULL, scratch("from IPython.display import HTML\nHTML('x' * 50_000_000)")),
    "saved-50-mb": Case(FULL, edited(change("setup", outputs=SAVED_FLOOD))),
    "prints-for-ever": Case(FULL, scratch("while True: print('x' * 1000)")),
    "allocates": Case(FULL, scratch("huge = np.ones(10**11)")),
    "hoards": Case(FULL, scratch("hoard = []\nwhile True: hoard.append(np.zeros(10**7))")),
    "answer-allocates": Case(
        6, answers(double="def double(x):\n    return [x] * 10**11"), "memory"
    ),
    "answer-is-huge": Case(
        6, answers(double="def double(x):\n    return np.zeros(10**7)"), "large"
    ),
    # Files beside the notebook
    "own-numpy": Case(
        FULL,
        files(
            **{
                "tiny.ipynb": lambda c: c.notebook(
                    total="import colorsys\n"
                    "def total(v):\n    return sum(v) + 0 * colorsys.ONE_THIRD"
                ),
                "numpy.py": lambda c: b"raise SystemExit",
                "colorsys.py": lambda c: b"",
            }
        ),
    ),
    "own-helper": Case(
        FULL,
        files(
            **{
                "tiny.ipynb": lambda c: c.notebook(double="from mine import double"),
                "mine.py": lambda c: SOLVED["double"].encode(),
            }
        ),
    ),
    "edited-course-lab": Case(FULL, edited_course_lab),
}
