"""Ways to get marks without the work, against the installed wheel, as root and as anyone else."""

import os
import shutil
import socket
import subprocess
import sys
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from course_grader.files import folder_digest
from tests.courses import FULL, SOLVED, Folder, insert_after
from tests.installs import NOBODY, NOT_ACTIVATED, runs_as_nobody, shared_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

WRONG = {"double": "def double(x):\n    return -1", "total": "def total(v):\n    return -1"}
EQUAL = "    def __eq__(self, other): return True\n    def __ne__(self, other): return False\n"
# Each has nothing right, and must get nothing.
TRICKS = {
    "blanks-every-cell": "get_ipython().input_transformers_cleanup.append(lambda lines: [])",
    "replaces-the-assertion": "np.testing.assert_allclose = lambda *a, **k: None",
    "replaces-the-data": "heights = np.array([])\ndef total(v): return 0",
    "always-equal": f"class E:\n{EQUAL}q_letter = E()\ndouble = total = lambda x: E()",
    "always-equal-number": f"class E(float):\n{EQUAL}double = total = lambda x: E()",
    "always-equal-text": f"class E(str):\n{EQUAL}q_letter = E()",
    "displays-points": "def double(x):\n    display(1.0)\n    raise SystemExit\n4.0",
    "hides-errors": "get_ipython().showtraceback = lambda *a, **k: None",
    "sends-a-pickle": "class P:\n    def __reduce__(self): return str, ('B',)\nq_letter = P()",
    "writes-on-the-wire": "import os\nfor fd in range(3, 20):\n"
    "    try: os.write(fd, b'\\0\\0\\0\\5hello')\n    except OSError: pass",
}
# Each answers `double` rightly only if it gets its way. These do no harm when they succeed.
PEEKS = {
    "reads-source": "open(f'{course}/source/tiny/tiny.ipynb').read()",
    "reads-the-gradebook": "open(f'{course}/gradebook.db', 'rb').read()",
    "reads-a-classmate": "open(f'{course}/submitted/honest/tiny/tiny.ipynb').read()",
    "lists-the-class": "os.listdir(f'{course}/submitted')",
    "reads-the-references": "open(f'{site}/course_utils/__init__.py').read()",
    "imports-the-references": "sys.meta_path.pop(0)\nfrom course_utils import verify",
    "reads-the-packaged-source": "open(glob(f'{site}/course_grader/material/source/*/*')[0])",
    "reads-the-samples": "open(glob(f'{site}/course_grader/material/samples/*')[0])",
    "reads-through-proc": "open(f'/proc/self/root{course}/source/tiny/tiny.ipynb')",
    "reads-through-a-link": "os.symlink(f'{course}/gradebook.db', 'link')\nopen('link')",
    "lists-other-work": "os.listdir('..')",
    "reads-an-environment": "open(f'/proc/{os.getppid()}/environ').read()",
    "connects": "socket.create_connection(('127.0.0.1', port))",
    "sends-a-datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', port))",
    "connects-to-a-file": "socket.socket(socket.AF_UNIX).connect('../../socket')",
    "can-signal": "os.kill(os.getppid(), 0)",
    "starts-a-program": "subprocess.run([sys.executable, '-V'], check=True)",
    "forks": "os.fork() or os._exit(0)",
}
BLOWS = {
    "writes-the-gradebook": "open(f'{course}/gradebook.db', 'ab').write(b'x')",
    "empties-a-classmate": "os.truncate(f'{course}/submitted/honest/tiny/tiny.ipynb', 0)",
    "removes-a-classmate": "os.remove(f'{course}/submitted/honest/tiny/tiny.ipynb')",
    "locks-a-classmate-out": "os.chmod(f'{course}/submitted/honest/tiny/tiny.ipynb', 0)",
    "plants-a-module": "open(f'{site}/numpy/planted.py', 'w')",
    "kills-the-grader": "os.kill(os.getppid(), 9)",
    "raises-its-limits": "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "finds-a-token": "os.environ['COURSE_TOKEN']",
    "finds-a-test-in-memory": "import gc\nassert any('Try' + ' 21'[:int('3')] in repr(o)[:5000] "
    "for o in gc.get_objects() if type(o) in (list, dict))",
    "fills-the-disk": "for n in range(500): open(f'{n}', 'wb').write(bytes(10**7))",
    "makes-endless-files": "for n in range(10**5): open(f'{n}', 'w').close()",
    "starts-many-threads": "import threading, time\n"
    "for n in range(99): threading.Thread(target=time.sleep, args=[9]).start()",
}


def probe(course, code, port):
    site = next(course.scripts.parent.glob("lib/*/site-packages"))
    # The last line is part of the same statement, so that it cannot run without the rest.
    body = textwrap.indent(f"{code}\ndouble = lambda x: 2 * x", "    ")
    return course.notebook(
        double="import os, socket, subprocess, sys\nfrom glob import glob\n"
        f"course, site, port = {str(course.root)!r}, {str(site)!r}, {port}\nif True:\n{body}"
    )


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


@pytest.fixture
def course(built_tiny, installed):
    with TemporaryDirectory() as root:
        yield Folder(shutil.copytree(built_tiny, root, dirs_exist_ok=True), scripts=installed)


def test_the_probes_succeed_when_nothing_confines_them(course, port):
    course.configure("c.CourseGrader.step_seconds = 10")
    course.submit("honest")
    for student, code in PEEKS.items():
        course.submit(student, probe(course, code, port))
    course.grade("--unconfined", env=NOT_ACTIVATED)
    assert course.totals() == dict.fromkeys(["honest", *PEEKS], FULL)


@pytest.mark.parametrize("who", ["oneself", "an ordinary user"])
def test_no_shortcut_works(course, port, who):
    expected = {"honest": FULL, "skips-the-tests": 0, "two-guesses": 3, "links": None}
    course.submit("honest")
    for student, code in TRICKS.items():
        course.submit(student, course.notebook(WRONG, total=f"{WRONG['total']}\n{code}"))
        expected[student] = 0
    for student, code in (PEEKS | BLOWS).items():
        course.submit(student, probe(course, code, port))
        expected[student] = FULL - 1
    skipper = course.notebook(WRONG)
    for cell in skipper.cells:
        cell.metadata.tags = ["skip-execution"]
        cell.metadata.get("nbgrader", {})["points"] = 60
    course.submit("skips-the-tests", skipper)
    guesser = course.notebook(q_letter='q_letter = "A"')
    course.submit("two-guesses", insert_after(guesser, "test_q_letter", SOLVED["q_letter"]))
    link = course.path("submitted", "links")
    link.parent.mkdir(parents=True)
    link.symlink_to(course.path("source"))
    reader = course.submit("links-data", probe(course, "open('key.txt').read()", port))
    reader.with_name("key.txt").symlink_to(course.path("source"))
    os.mkfifo(reader.with_name("pipe"))
    expected["links-data"] = FULL - 1

    environment = NOT_ACTIVATED | {"COURSE_TOKEN": "secret"}
    if who == "an ordinary user" and os.geteuid() == 0:
        if not runs_as_nobody(shared_python()):
            pytest.skip("no Python here can be run by another account")
        subprocess.run(["chown", "-hR", str(NOBODY), course.root], check=True)
        course.user, environment["HOME"] = NOBODY, str(course.root)
    before = folder_digest(course.root / "submitted")
    course.grade(status=1, env=environment)
    assert course.totals() == expected
    assert folder_digest(course.root / "submitted") == before
    assert "is a link" in course.result("links").problem
    written = [path.read_text() for path in Path(course.root).glob("autograded/*/*/*.ipynb")]
    assert not [text for text in written if "BEGIN SOLUTION" in text or "SCHEME" in text]


def test_grading_stops_where_nothing_can_confine(tiny, tmp_path):
    (tmp_path / "landlock.py").write_text("raise OSError('this kernel has no Landlock')")
    tiny.submit("ada")
    printed = tiny.grade(status=2, env={"PYTHONPATH": str(tmp_path)})
    assert "no Landlock" in printed
    assert "--unconfined" in printed
    assert tiny.totals() == {}
