"""A week of the course in Chromium. Each fixture takes the class one step further through it."""

import json
import pwd
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.driving import explorers, grab, pixels

A = "02_scaling"
NOTEBOOK = f"{A}/{A}.ipynb"


def read(path):
    return json.loads(path.read_bytes())


def flags(cell):
    return cell["metadata"].get("nbgrader", {})


def home(person):
    return Path(pwd.getpwnam(person.user).pw_dir)


def now():
    return datetime.now(UTC).replace(tzinfo=None)


@pytest.fixture(scope="module")
def master(server):
    cells = read(server.site.course / "source" / NOTEBOOK)["cells"]
    return {flags(cell)["grade_id"]: cell for cell in cells if flags(cell)}


@pytest.fixture(scope="module")
def fetched(prof, ann, bo):
    prof.terminal(f"knn-course timezone America/Toronto && knn-course due {A} 2099-01-15 23:59")
    prof.press("manage_assignments", A, "release")
    for student in (ann, bo):
        student.assignments()
        student.press("released", "Fetch")


def test_students_see_the_due_date_and_no_instructor_menus(fetched, ann):
    assert "2099" in ann.api("GET", f"contents/{A}/DUE.txt")["content"]
    assert ann.menu("Nbgrader") == ["Assignment List"]
    ann.page.goto(f"{ann.base}lab/tree/{NOTEBOOK}")
    expect(ann.page.locator(".jp-Notebook .jp-Cell").first).to_be_visible()
    expect(ann.page.get_by_role("button", name="Validate")).to_be_visible()
    expect(ann.page.get_by_text("Create Assignment")).to_have_count(0)


def test_a_slider_redraws_its_picture(fetched, ann):
    ann.run_all(NOTEBOOK)
    explorer = explorers(ann.page).first
    before, source = pixels(explorer), explorer.locator("img").get_attribute("src")
    grab(ann.page, explorer.locator(".noUi-target").first)(0.9)
    ann.page.mouse.up()
    expect(explorer.locator("img")).not_to_have_attribute("src", source)
    assert pixels(explorer) != before


@pytest.fixture(scope="module")
def blank(fetched, ann):
    """Ann runs the notebook as it came, and Validate has its say."""
    ann.run_all(NOTEBOOK)
    return {"checks": ann.self_checks(), "validate": ann.validate(A)}


@pytest.fixture(scope="module")
def solved(blank, prof, ann, master):
    """Ann submits too early, is collected, finishes the work and submits again."""
    ann.press("fetched", "Submit")
    prof.press("manage_assignments", A, "collect")
    notebook = read(home(ann) / NOTEBOOK)
    for cell in notebook["cells"]:
        if flags(cell).get("solution"):
            lines = "".join(master[flags(cell)["grade_id"]]["source"]).splitlines(keepends=True)
            code = [line for line in lines if not line.strip().endswith(" SOLUTION")]
            cell["source"] = code if cell["cell_type"] == "code" else "Ann's own words."
    ann.save(NOTEBOOK, json.dumps(notebook))
    ann.run_all(NOTEBOOK)
    said = {"checks": ann.self_checks(), "validate": ann.validate(A), "at": now()}
    ann.press("fetched", "Submit")
    return said


def test_validate_agrees_with_the_self_checks(blank, solved, master):
    tests = sum(name.startswith("test_") for name in master)
    written = sum(cell["cell_type"] == "markdown" for cell in master.values())
    assert len(blank["checks"]) == len(solved["checks"]) == tests
    assert {banner[0] for banner in blank["checks"]} == {"○"}
    assert blank["validate"].count("The following cell failed") == tests + written
    assert {banner[0] for banner in solved["checks"]} == {"✓", "✎"}
    assert "passes all the tests" in solved["validate"]


@pytest.fixture(scope="module")
def collected(solved, server, prof, ann, bo):
    """Bo hands in a blank notebook, then dresses it up as Ann's, from long ago, with a link."""
    bo.press("fetched", "Submit")
    inbound = server.site.exchange / "knn/inbound"
    (entry,) = inbound.glob(f"{bo.user}+*")
    changed = now()
    key = server.site.course / "source" / NOTEBOOK
    bo.terminal(
        f"cd '{entry}' && echo 2001-01-01 > timestamp.txt && ln -s {key} key.ipynb"
        f" && touch -hd 2001-01-01 * . && mv '{entry}' '../{ann.user}+{A}+2001-01-01'"
        f" && mkfifo ../{bo.user}+{A}+pipe && mkdir -m 0 ../{bo.user}+{A}+locked"
    )
    return {"changed": changed, "log": prof.press("manage_assignments", A, "collect")}


def test_collect_believes_the_system_and_not_the_entry(collected, solved, server, ann, bo):
    def handed_in(student):
        folder = server.site.course / "submitted" / student.user / A
        stamp = (folder / "timestamp.txt").read_text().removesuffix(" UTC")
        return folder, datetime.fromisoformat(stamp)

    (hers, her_time), (his, his_time) = handed_in(ann), handed_in(bo)
    assert "Ann's own words" in (hers / f"{A}.ipynb").read_text()
    assert "Ann's own words" not in (his / f"{A}.ipynb").read_text()
    assert solved["at"] < her_time < collected["changed"] < his_time
    assert "key.ipynb" not in [path.name for path in his.iterdir()]
    for word in (f"handed in by {bo.user}", "key.ipynb", "+pipe", "+locked"):
        assert word in collected["log"]


@pytest.fixture(scope="module")
def returned(collected, server, prof, ta, ann, bo, master):
    """The instructor grades by button and by command, and the assistant marks a written answer."""
    prof.press(f"manage_submissions/{A}", bo.user, "autograde")
    prof.terminal(f"knn-course grade {A}")
    written = next(name for name, cell in master.items() if cell["cell_type"] == "markdown")
    ((page,),) = server.query(
        "SELECT n.id FROM submitted_notebook n JOIN submitted_assignment a"
        " ON a.id = n.assignment_id WHERE a.student_id = ?",
        ann.user,
    )
    ta.page.goto(f"{ta.base}formgrader/submissions/{page}/?index=0")
    ta.page.wait_for_load_state("networkidle")
    for box, text in ((written, "1"), (f"{written}-comment", "Well put, Ann.")):
        with ta.page.expect_response(lambda reply: reply.request.method == "PUT"):
            ta.page.fill(f"[id='{box}']", text)
            ta.page.locator(f"[id='{box}']").blur()
    prof.press("manage_assignments", A, "generate-feedback")
    prof.press("manage_assignments", A, "release-feedback")
    for student in (ann, bo):
        student.assignments()
        student.press("submitted", "Fetch Feedback")


def test_staff_share_one_gradebook_with_the_right_marks(returned, server, ann, bo, master):
    marks = server.query(
        "SELECT a.student_id, total(auto_score), total(manual_score) FROM grade g"
        " JOIN submitted_notebook n ON n.id = g.notebook_id"
        " JOIN submitted_assignment a ON a.id = n.assignment_id GROUP BY 1 ORDER BY 1",
    )
    full = sum(flags(cell)["points"] for name, cell in master.items() if name.startswith("test_"))
    assert marks == [(ann.user, full, 1), (bo.user, 0, 0)]


def test_each_student_reads_their_own_feedback_in_jupyterlab(returned, ann, bo):
    (his,) = home(bo).glob(f"{A}/feedback/*/*.html")
    assert "Well put" not in his.read_text()
    ann.page.get_by_text("(view feedback)").click()
    ann.page.locator(".jp-DirListing-item", has_text=f"{A}.html").dblclick()
    expect(
        ann.page.frame_locator(".jp-HTMLViewer iframe").get_by_text("Well put, Ann.")
    ).to_be_visible()


PROBE = """
import importlib.util, json, os
def attempt(path):
    try:
        os.close(os.open(path, os.O_RDONLY))
    except OSError as error:
        return type(error).__name__
    return "opened"
found = [name for name in ("course_utils", "course_grader") if importlib.util.find_spec(name)]
print(json.dumps([found, {path: attempt(path) for path in %r}]))
"""


@pytest.mark.parametrize("way", ["python_in_kernel", "python_in_terminal"])
def test_a_student_can_read_nothing_private_even_knowing_its_path(returned, server, ann, bo, way):
    site, exchange = server.site, server.site.exchange / "knn"
    her_page = next(p for p in exchange.glob("feedback/*") if "Well put" in p.read_text())
    her_entries = [p for p in exchange.glob("inbound/*") if p.owner() == ann.user]
    private = [
        site.course / "source" / NOTEBOOK,
        site.course / "gradebook.db",
        site.course / "submitted" / ann.user / NOTEBOOK,
        site.course / "autograded" / ann.user / NOTEBOOK,
        site.course / "feedback" / ann.user / A / f"{A}.html",
        next(site.grader_env.glob("lib/*/site-packages/course_utils/__init__.py")),
        server.checkout / "source" / NOTEBOOK,
        site.hub / "passwords.csv",
        site.hub / "jupyterhub.sqlite",
        home(ann) / NOTEBOOK,
        exchange / "inbound",
        exchange / "feedback",
        her_page,
        *(entry / f"{A}.ipynb" for entry in her_entries),
    ]
    assert len(her_entries) == 2 and all(path.exists() for path in private)
    public = exchange / "outbound" / NOTEBOOK
    found, tried = json.loads(getattr(bo, way)(PROBE % [str(p) for p in [public, *private]]))
    assert found == []
    assert tried == {str(public): "opened"} | {str(path): "PermissionError" for path in private}


def test_no_copy_of_the_solutions_is_within_a_students_reach(returned, server, bo):
    names = f"-name course_utils -o -name {A}.ipynb"
    found = bo.terminal(f"find {server.folder} \\( {names} \\) 2>/dev/null", status=1)
    released = server.site.exchange / "knn/outbound" / NOTEBOOK
    assert found.splitlines() == [str(released)]
    assert not re.search("BEGIN SOLUTION|HIDDEN TESTS|course_utils", released.read_text())


def test_a_student_can_change_nothing_of_the_courses_or_a_classmates(returned, server, ann, bo):
    exchange = server.site.exchange / "knn"
    hers = next(p for p in exchange.glob("inbound/*") if p.owner() == ann.user)
    for path in (hers, exchange, exchange / "outbound" / A, server.site.student_env / "etc"):
        bo.terminal(f"mv '{path}' '{path}-moved'", status=1)
        bo.terminal(f"touch '{path}/new'", status=1)


def test_a_student_reaches_neither_formgrader_nor_a_classmates_server(server, prof, ann, bo):
    page = bo.context.new_page()
    assert page.goto(f"{prof.base}formgrader").status == 403
    assert page.goto(f"{prof.base}lab").status == 403
    assert page.goto(f"{bo.base}formgrader").status == 404
    assert page.goto(f"{ann.base}lab").status in (403, 404)
    page.close()
    # Past the proxy, straight to the port, with the token that Bo's own server holds.
    direct = f"http://127.0.0.1:{server.port + 3}{prof.base}"
    said = bo.python_in_terminal(
        "import os, requests\n"
        "for token in ({}, {'Authorization': 'token ' + os.environ['JUPYTERHUB_API_TOKEN']}):\n"
        "    for path in ('api/contents', 'formgrader/api/students'):\n"
        f"        reply = requests.get({direct!r} + path, headers=token, allow_redirects=False)\n"
        "        print(reply.status_code)"
    )
    assert len(said.split()) == 4 and set(said.split()) <= {"302", "403"}


def test_no_kernel_has_a_port_that_a_classmate_could_listen_to(prof, ann):
    code = (
        "import ipykernel\n"
        "transport = ipykernel.get_connection_info(unpack=True)['transport']\n"
        "with open('transports', 'a') as file: print(transport, file=file)"
    )
    for person in (ann, prof):
        person.python_in_kernel(code)
        person.save("probe.ipynb", json.dumps(new_notebook(cells=[new_code_cell(code)])))
        person.terminal("nbgrader validate probe.ipynb")
        assert person.terminal("cat transports").split() == ["ipc", "ipc"]


def test_formgraders_links_open_the_courses_files(prof):
    prof.page.goto(f"{prof.base}formgrader")
    prof.page.goto(prof.page.get_by_role("link", name=A).get_attribute("href"))
    expect(prof.page.locator(".jp-DirListing-item", has_text=f"{A}.ipynb")).to_be_visible()
