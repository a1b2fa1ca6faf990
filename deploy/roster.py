"""Prints a roster CSV's students as JSON. It runs in the private environment, once that exists."""

import json
import sys
from pathlib import Path

from course_grader import CourseError
from course_grader.lms.tables import fold, read_table

USERNAME = ["username", "login", "login id", "SIS login id", "netid", "user"]
EMAIL = ["email", "email address"]
# Last, since beside a login or an address these are usually student numbers.
ID = ["user id", "id", "student id"]
# What Canvas lists among the students in its gradebook file.
NOT_PEOPLE = {"pointspossible", "studenttest", "teststudent"}


def read_roster(path: Path) -> list[dict[str, str]]:
    """Each student once, under nbgrader's names for the fields. An `id` is a Unix username."""
    titles = {fold(title) for title in USERNAME + EMAIL + ID}
    table = read_table(
        path, lambda row: titles.intersection(map(fold, row)), "a username or an email column"
    )
    columns = zip(
        table.rows,
        table.values(*USERNAME, *EMAIL, *ID),
        table.values("first name", "given name", "first"),
        table.values("last name", "surname", "family name", "last"),
        table.values("name", "full name", "student", "student name"),
        table.values(*EMAIL),
        strict=True,
    )
    students: dict[str, dict[str, str]] = {}
    logins: dict[str, str] = {}
    for row, login, first, last, name, email in columns:
        if fold(name) in NOT_PEOPLE or fold("".join(row)) in ("", "manualposting"):
            continue
        # Brightspace puts # before a username.
        login = login.removeprefix("#").lower()
        username = login.partition("@")[0]
        if not username:
            raise CourseError(f"{path}: this row has no username: {table.separator.join(row)!r}")
        if not (first or last):
            last, _, first = (part.strip() for part in name.partition(","))
        student = {"id": username, "first_name": first, "last_name": last, "email": email}
        earlier = students.setdefault(username, student), logins.setdefault(username, login)
        if str(earlier).lower() != str((student, login)).lower():
            raise CourseError(
                f"{path}: two different rows would share the account {username!r}. "
                "Give each person their own name in a username column."
            )
    if not students:
        raise CourseError(f"{path} lists no students.")
    return list(students.values())


if __name__ == "__main__":
    try:
        print(json.dumps(read_roster(Path(sys.argv[1])), indent=1))
    except CourseError as error:
        sys.exit(str(error))
