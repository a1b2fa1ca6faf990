"""The Hub's roster, as people and learning systems save it."""

import pytest

from course_grader import CourseError
from deploy import SetupError
from deploy.accounts import check_names
from deploy.roster import read_roster

ZOE = {"id": "zcote", "first_name": "Zoé", "last_name": "Côté", "email": ""}


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return read_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "username,first_name,last_name\nzcote,Zoé,Côté\n",
        "Fall term;;\r\n;;\r\nLast Name;First Name;User Name\r\nCôté;Zoé; ZCote \r\n;;\r\n",
        "Username\tLast Name\tFirst Name\n#zcote\tCôté\tZoé\n#ZCOTE\tCôté\tZoé\n",
        "Student,ID,SIS Login ID,Quiz\n,,,Manual Posting\n    Points Possible,,,10\n"
        '"Côté, Zoé",0042,zcote,7\n"Student, Test",9,7f3a9,\n',
    ],
    ids=["clean", "spreadsheet", "brightspace", "canvas"],
)
def test_every_form_gives_the_same_student(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == [ZOE]


def test_an_address_gives_the_username_before_a_student_number_does(tmp_path):
    (student,) = read(tmp_path, "Student ID,Email address\n0042,Zoe.Cote@example.edu\n")
    assert (student["id"], student["email"]) == ("zoe.cote", "Zoe.Cote@example.edu")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\nZoé Côté\n", "no header row with a username"),
        ("username\n", "lists no students"),
        ("username,name\n,Zoé Côté\n", "no username.*Zoé"),
        ("email\nsam@a.example\nsam@b.example\n", "share the account 'sam'"),
        ("username,name\nsam,Sam Li\nSam,Sam Roy\n", "share the account 'sam'"),
    ],
)
def test_an_unclear_roster_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(CourseError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize("name", ["root", "nobody", "0042", "-rf", "a b", "a+b", "../x", "x" * 33])
def test_a_name_that_cannot_be_a_students_account_is_refused(name):
    with pytest.raises(SetupError, match="No account was made"):
        check_names(["zcote", name])
