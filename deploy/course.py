"""The course folder, the exchange, and each environment's Jupyter settings."""

import csv
import io
import json
import shutil
from pathlib import Path

from deploy.layout import CHECKOUT, COURSE_ID, Site, make_folder, put

CONFIG = CHECKOUT / "deploy/config"


def make_exchange(site: Site) -> None:
    """Only the folders themselves are touched: a submission's time is its files' ctime."""
    # nbgrader insists that all can write at the top; the sticky bit keeps the course's folder safe.
    make_folder(site.exchange, 0o1777)
    modes = {".": 0o755, "outbound": 0o755, "inbound": 0o3733, "feedback": 0o711}
    for name, mode in modes.items():
        make_folder(site.exchange / COURSE_ID / name, mode, site.grader, site.grader)


def make_course(site: Site) -> None:
    """An existing course is the instructor's, and is left as it is."""
    if not site.course.exists():
        (site.hub / "built").unlink(missing_ok=True)
        # Made aside, so that an interrupted run never leaves half a course that passes for whole.
        draft = site.grader_home / "new-course"
        shutil.rmtree(draft, ignore_errors=True)
        site.as_grader("knn-course", "init", draft, cwd=site.grader_home)
        draft.rename(site.course)
    if not (site.hub / "built").exists():
        site.as_grader("knn-course", "build", cwd=site.course)
        (site.hub / "built").touch()


def add_to_gradebook(site: Site, roster: list[dict[str, str]]) -> None:
    # A column that the roster lacks is left out, or nbgrader would erase what it knows.
    fields = sorted({field for student in roster for field in student if student[field]})
    table = io.StringIO()
    writer = csv.DictWriter(table, fields, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(roster)
    path = site.grader_env.parent / "roster.csv"
    put(path, table.getvalue())
    site.as_grader("nbgrader", "db", "student", "import", path, "--log-level=WARN", cwd=site.course)
    path.unlink()


def configure(site: Site, port: int) -> None:
    """Copy deploy/config into place, with the facts that depend on this server."""
    for role, env in (("student", site.student_env), ("grader", site.grader_env)):
        copy(CONFIG / role, env / "etc/jupyter")
        exchange = {"Exchange": {"root": str(site.exchange)}}
        put(env / "etc/jupyter/nbgrader_config.json", json.dumps(exchange))
    copy(CONFIG / "hub", site.hub)
    names = ("grader", "students", "staff", "course", "student_env", "grader_env")
    facts = {name: str(getattr(site, name)) for name in names}
    put(site.hub / "site.json", json.dumps({**facts, "port": port, "course_id": COURSE_ID}))


def copy(source: Path, target: Path) -> None:
    for path in source.rglob("*"):
        if path.suffix in (".py", ".json"):
            put(target / path.relative_to(source), path.read_text())
