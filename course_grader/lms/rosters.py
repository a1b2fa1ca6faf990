"""The gradebook file that an LMS gives an instructor: whose it is, and who is in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from nbgrader import api

from course_grader import CourseError
from course_grader.deadlines.logins import LOGIN
from course_grader.lms.tables import Table, fold, read_table
from course_grader.standings import enrolled

System = Literal["Canvas", "Moodle", "Brightspace"]
WANTED = (
    "the columns of an LMS's gradebook: ID and SIS Login ID (Canvas), Identifier and Grade "
    "(Moodle's grading worksheet), or Username or OrgDefinedId (Brightspace)"
)


@dataclass
class Person:
    row: list[str]  # the table's own row
    number: str  # what the LMS puts in the names of this person's files, if the table says
    login: str
    first: str
    last: str
    email: str = ""
    handed_in: str = ""  # Moodle's time of submission
    student: str = ""  # their id in the course; empty if the login cannot be one

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}".strip()


@dataclass
class Roster:
    system: System
    table: Table  # as it was downloaded
    english: Table  # the same rows, under the titles that an English site gives them
    people: list[Person]
    problems: list[str]


def read_roster(path: Path, gradebook: api.Gradebook, submitted: Collection[str]) -> Roster:
    table = read_table(path, _system, WANTED)
    system = _system(table.header)
    assert system
    english = _translate(path, table) if system == "Moodle" else table
    people = {"Canvas": _canvas, "Moodle": _moodle, "Brightspace": _brightspace}[system](english)
    if not people:
        raise CourseError(f"{path} has {system}'s header, but no students below it.")
    known = enrolled(gradebook).union(submitted)
    return Roster(system, table, english, people, _identify(people, known))


def plain_number(text: str) -> str:
    """The digits that end `text`, without what a spreadsheet adds to a number or takes from it."""
    found = re.search(r"(\d[\d,' \xa0\u202f]*?)(?:[.,]0{1,2})?$", text.strip())
    if not found or re.search(r"(?i)\dE\+", text):  # 1.23E+17 has lost its digits
        return ""
    return re.sub(r"\D", "", found[1]).lstrip("0")


def read_number(text: str) -> float | None:
    text = text.strip()
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?(E\+0\d)?", text) else None


def _system(header: list[str]) -> System | None:
    titles = set(map(fold, header))
    if {"id", "sisloginid"} <= titles or {"student", "id", "section"} <= titles:
        return "Canvas"
    if {"identifier", "grade"} <= titles:
        return "Moodle"
    if titles & {"username", "orgdefinedid"}:
        return "Brightspace"
    return "Moodle" if _last_modified(header) else None


def _last_modified(header: list[str]) -> list[int]:
    """Moodle's "Last modified (submission)" and "Last modified (grade)", in any language."""
    stems = [found and found[1] for found in (re.fullmatch(r"(.+)\(\D+\)\s*", t) for t in header)]
    return [at for at, stem in enumerate(stems) if stem and stems.count(stem) == 2]


def _translate(path: Path, table: Table) -> Table:
    """Moodle translates its titles, but keeps their order."""
    if table.column("Identifier") is not None and table.column("Grade") is not None:
        return table
    handed_in = _last_modified(table.header)[0]
    columns = [[row[at] for row in table.rows] for at in range(handed_in)]
    maxima = {read_number(cell) for cell in columns[-2]} if handed_in > 3 else set()
    if len(maxima) != 1 or None in maxima:
        raise CourseError(
            f"{path} looks like a Moodle worksheet, but its maximum grade is not in the usual "
            "place. Set your Moodle language to English and download it again."
        )
    titles = {at: "Email address" for at, cells in enumerate(columns) if "@" in "".join(cells)}
    titles |= {0: "Identifier", handed_in - 3: "Grade", handed_in - 2: "Maximum Grade"}
    titles |= {handed_in: "Last modified (submission)"}
    if 2 in titles.keys() - {handed_in - 3} or handed_in > 5:  # blind marking has no names
        titles[1] = "Full name"
    return replace(table, header=[titles.get(at, "") for at in range(len(table.header))])


def _people(table: Table, *columns: list[str]) -> list[Person]:
    return [Person(*fields) for fields in zip(table.rows, *columns, strict=True)]


def _canvas(table: Table) -> list[Person]:
    numbers = [plain_number(id) for id in table.values("ID")]
    first, last = table.values("FirstName"), table.values("LastName")
    if table.column("Student") is not None:
        names = [name.partition(",") for name in table.values("Student")]
        first, last = [name[2].strip() for name in names], [name[0] for name in names]
    if table.column("SIS Login ID") is None:
        raise CourseError(
            "The Canvas gradebook has no SIS Login ID column, which gives each student's id. "
            "Download it from an account that may see logins."
        )
    people = _people(table, numbers, table.values("SIS Login ID"), first, last)
    # The rows for posting status and points possible have neither.
    return [person for person in people if person.number or person.login]


def _moodle(table: Table) -> list[Person]:
    numbers = [plain_number(id) for id in table.values("Identifier")]
    emails = table.values("Email address", "Email")
    shared = Counter(email.partition("@")[0].lower() for email in set(emails))
    logins = []
    for number, username, email in zip(numbers, table.values("Username"), emails, strict=True):
        short = email.partition("@")[0]
        login = username or (short if shared[short.lower()] == 1 else email)
        logins.append(login or f"participant{number}")
    names = [name.rpartition(" ") for name in table.values("Full name")]
    first, last = [name[0] for name in names], [name[2] for name in names]
    times = table.values("Last modified (submission)")
    people = _people(table, numbers, logins, first, last, emails, times)
    return [person for person in people if person.number]


def _brightspace(table: Table) -> list[Person]:
    ids = zip(table.values("Username"), table.values("OrgDefinedId"), strict=True)
    logins = [username.lstrip("#") or id.lstrip("#") for username, id in ids]
    names = table.values("First Name"), table.values("Last Name")
    people = _people(table, [""] * len(logins), logins, *names, table.values("Email"))
    return [person for person in people if person.login or person.name]


def _identify(people: list[Person], known: set[str]) -> list[str]:
    """Give each person their id in the course, and say who cannot have one."""

    def loose(login: str) -> str:  # a spreadsheet drops leading zeros
        return login.lstrip("0") if login.isdecimal() else login.lower()

    spellings = defaultdict(list)
    for id in known - {person.login for person in people}:
        spellings[loose(id)].append(id)
    problems, holders = [], defaultdict(list)
    for person in people:
        login = person.login
        if not LOGIN.fullmatch(login):
            problems.append(
                f"{person.name or person.number} was left out: the login {login!r} cannot be a "
                "student's id. Correct it in the CSV file, or download the file again."
            )
            continue
        same = spellings[loose(login)] or spellings[loose(login.partition("@")[0])]
        person.student = same[0] if len(same) == 1 and login not in known else login
        holders[person.student.lower()].append(person)
    for student, holding in holders.items():
        if len({(person.number, fold(person.name)) for person in holding}) > 1:
            names = " and ".join(person.name for person in holding)
            problems.append(f"{names} were left out: they share the login {student}.")
            for person in holding:
                person.student = ""
    return problems
