"""Simulated downloads and gradebook files, named and laid out as each LMS does it."""

import csv
import io
import zipfile
from dataclasses import dataclass


@dataclass(frozen=True)
class Enrolled:
    number: int
    login: str
    first: str
    last: str


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return path


def write_csv(path, rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def read_csv(path, separator=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def canvas_name(person, upload, name, late=False):
    owner = "".join(filter(str.isalnum, person.last + person.first)).lower()
    return f"{owner}{'_LATE' * late}_{person.number}_{upload}_{name}"


def canvas_rows(people, title, maximum):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    return [
        [*header, "Essay (70)", f"{title} (71)", "Current Score", "Final Score"],
        ["", "", "", "", "", "Manual Posting", "", "", ""],
        ["    Points Possible", "", "", "", "", "10.00", maximum, "(read only)", "(read only)"],
        *(
            [f"{p.last}, {p.first}", str(p.number), f"00{p.number}", p.login, "L01", "7.50", ""]
            + ["75.00", "37.50"]
            for p in people
        ),
    ]


def moodle_name(person, name):
    return f"{person.first} {person.last}_{person.number}_assignsubmission_file/{name}"


def moodle_rows(times, maximum):
    """`times` gives each person's time of submission, or None."""
    header = ["Identifier", "Full name", "ID number", "Email address", "Status", "Grade"]
    header += ["Maximum Grade", "Grade can be changed", "Last modified (submission)"]
    return [
        [*header, "Last modified (grade)", "Feedback comments"],
        *(
            [f"Participant {p.number}", f"{p.first} {p.last}", f"00{p.number}"]
            + [f"{p.login}@example.edu", "Submitted for grading" if time else "No submission"]
            + ["", maximum, "Yes", f"{time:%A, %d %B %Y, %I:%M %p}" if time else "-", "-", ""]
            for p, time in times.items()
        ),
    ]


def brightspace_name(person, time, name):
    clock = f"{time:%I%M %p}".lstrip("0")
    return f"{person.number}-880 - {person.first} {person.last} - {time:%b %d, %Y} {clock}/{name}"


def brightspace_rows(people, title, maximum):
    header = ["OrgDefinedId", "Username", "Last Name", "First Name"]
    return [
        [*header, f"{title} Points Grade <Numeric MaxPoints:{maximum}>", "End-of-Line Indicator"],
        *([f"#00{p.number}", f"#{p.login}", p.last, p.first, "", "#"] for p in people),
    ]
