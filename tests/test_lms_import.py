"""What `import` accepts, refuses and keeps."""

import io
import stat
import zipfile
from datetime import datetime

import pytest

from tests import lms_files as lms
from tests.in_process import command

ZOE = lms.Enrolled(11, "zcote", "Zoë", "Côté")
SAM = lms.Enrolled(12, "007", "Sam", "Lee")
EARLY, LATER = datetime(2027, 1, 14, 9, 5), datetime(2027, 1, 15, 21, 26)
ROSTERS = {
    "canvas": lms.canvas_rows([ZOE, SAM], "tiny", "10"),
    "moodle": lms.moodle_rows({ZOE: LATER, SAM: None}, "10"),
    "brightspace": lms.brightspace_rows([ZOE, SAM], "tiny", "10"),
}


def bring(folder, files, roster="canvas", *more, status=0):
    lms.write_zip(folder.root / "in.zip", files)
    lms.write_csv(folder.root / "in.csv", ROSTERS[roster] if isinstance(roster, str) else roster)
    return command(folder, "import", "tiny", "in.zip", "--roster", "in.csv", *more, status=status)


def held(folder, student="zcote"):
    root = folder.path("submitted", student).parent
    return {str(p.relative_to(root)): p.read_text() for p in root.rglob("*") if p.is_file()}


def zipped(files):
    return lms.write_zip(io.BytesIO(), files).getvalue()


@pytest.mark.parametrize(
    ("roster", "name"),
    [
        ("canvas", "submissions/côtézoë_11_5_tiny.ipynb"),
        ("canvas", "cotezoe_LATE_11_5_tiny-2.ipynb"),
        ("moodle", "Zoë Côté_11_assignsubmission_file_/tiny.ipynb"),
        ("moodle", "Zoë Côté_11_assignsubmission_file_tiny.ipynb"),
        ("moodle", "Participant_11_assignsubmission_file\\tiny.ipynb"),
        ("brightspace", "11-880 - Zoe Cote - Jan 15, 2027 926 PM - tiny.ipynb"),
        ("brightspace", "Lab/11-880 - Zoe\u0308 Co\u0302te\u0301 - 15 Jan 2027 2126/tiny.ipynb"),
    ],
)
def test_each_way_of_naming_a_file(tiny, roster, name):
    bring(tiny, {name: "work", f"__MACOSX/._{name}": "", ".DS_Store": ""}, roster)
    assert held(tiny) == {"tiny.ipynb": "work"}


def test_unsafe_entries_are_refused_and_the_rest_are_imported(tiny):
    link = zipfile.ZipInfo("leesam_12_6_link.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    outside = tiny.root / "escaped"
    names = ["../escaped", str(outside), "leesam_12_7_../../escaped", f"leesam_12_8_{outside}"]
    files = {**dict.fromkeys(names, "x"), link: "../gradebook.db", "c_11_5_tiny.ipynb": "work"}
    printed = bring(tiny, files, status=1)
    assert printed.count("leads outside") == 4 and "is a link" in printed
    assert not list(tiny.root.parent.rglob("escaped"))
    assert (held(tiny), held(tiny, "007")) == ({"tiny.ipynb": "work"}, {})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("big.ipynb", b"0" * (2**20 + 1), "more than 1 MB"),
        ("big.zip", zipped({"big.ipynb": b"0" * (2**20 + 1)}), "more than 1 MB"),
        ("many.zip", zipped({f"{n}.txt": "" for n in range(1001)}), "more than 1000 files"),
        ("cut.zip", b"PK", "not a zip file"),
        ("clash.zip", zipped({"a": "", "a/b": ""}), "File exists"),
        ("x" * 300, b"", "too long"),
    ],
    ids=["large", "large inside", "many", "cut off", "clash", "long name"],
)
def test_one_bad_submission_stays_local(tiny, name, content, cause):
    tiny.configure("c.CourseGrader.submission_mb = 1")
    printed = bring(tiny, {f"l_12_6_{name}": content, "c_11_5_tiny.ipynb": "work"}, status=1)
    assert "007 was not imported" in printed and cause in printed
    assert [path.name for path in (tiny.root / "submitted").iterdir()] == ["zcote"]


def test_a_students_own_zip_is_unpacked_but_cannot_set_the_time(tiny):
    inner = {"tiny/tiny.ipynb": "work", "tiny/timestamp.txt": "2001-01-01", "../up": ""}
    assert "../up was refused" in bring(tiny, {"c_11_5_tiny.zip": zipped(inner)}, status=1)
    assert held(tiny) == {"tiny.ipynb": "work", "student-timestamp.txt": "2001-01-01"}


def test_numbered_files_are_not_taken_for_resubmissions(tiny):
    bring(tiny, {"c_11_5_data-1.csv": "a", "c_11_6_data-2.csv": "b"})
    assert held(tiny) == {"data-1.csv": "a", "data-2.csv": "b"}


def test_earlier_work_is_kept_and_an_old_download_cannot_undo_a_new_one(tiny):
    first, second = {"c_11_5_tiny.ipynb": "first"}, {"c_11_9_tiny-1.ipynb": "second"}
    assert "1 new" in bring(tiny, first)
    assert "1 unchanged" in bring(tiny, first)
    assert "kept in submitted/.replaced: zcote" in bring(tiny, second)
    assert (tiny.root / "submitted/.replaced/zcote/tiny/1/tiny.ipynb").read_text() == "first"
    assert "later attempt: zcote" in bring(tiny, first, status=1)
    assert held(tiny) == {"tiny.ipynb": "second"}


def test_times_are_recorded_once_there_is_a_zone_and_decide_which_is_later(tiny):
    new = {lms.brightspace_name(ZOE, LATER, "tiny.ipynb"): "new"}
    assert "no time zone" in bring(tiny, new, "brightspace")
    command(tiny, "timezone", "America/Toronto")
    assert "new time: zcote" in bring(tiny, new, "brightspace")
    bring(tiny, {lms.brightspace_name(ZOE, EARLY, "tiny.ipynb"): "old"}, "brightspace", status=1)
    assert held(tiny) == {"tiny.ipynb": "new", "timestamp.txt": "2027-01-16 02:26:00 UTC"}


def test_a_note_sent_afterwards_does_not_displace_the_notebook(tiny):
    files = {
        lms.brightspace_name(ZOE, EARLY, "tiny.ipynb"): "work",
        lms.brightspace_name(ZOE, LATER, "sorry.txt"): "",
    }
    assert "latest with a notebook" in bring(tiny, files, "brightspace")
    assert held(tiny) == {"tiny.ipynb": "work"}


def test_a_namesake_who_left_the_course_is_not_taken_for_the_one_who_stayed(tiny):
    left = lms.Enrolled(99, "", "Sam", "Lee")
    files = {lms.brightspace_name(p, LATER, "tiny.ipynb"): str(p.number) for p in (SAM, left)}
    assert "--match 99=STUDENT" in bring(tiny, files, "brightspace", status=1)
    assert held(tiny, "007") == {}
    bring(tiny, files, "brightspace", "--match", "12=007", status=1)
    assert held(tiny, "007") == {"tiny.ipynb": "12"}


def test_a_number_that_a_spreadsheet_has_rounded_matches_no_one(tiny):
    rows = lms.canvas_rows([SAM], "tiny", "10")
    rows[-1][1] = "1.23457E+11"
    assert "no one" in bring(tiny, {"c_11_5_tiny.ipynb": "work"}, rows, status=1)


def test_anonymous_numbers_are_not_taken_for_users(tiny):
    printed = bring(tiny, {"anon_ab1Cd_11_01_tiny.ipynb": "work"}, status=2)
    assert "Nothing in in.zip" in printed


@pytest.mark.parametrize("logins", [("../up", "1.23E+11"), ("same", "SAME"), ("", ".")])
def test_a_login_that_cannot_be_an_id_is_left_out(tiny, logins):
    people = [lms.Enrolled(n, login, "A", str(n)) for n, login in enumerate(logins, 11)]
    files = {"a_11_5_tiny.ipynb": "a", "b_12_6_tiny.ipynb": "b"}
    assert "left out" in bring(tiny, files, lms.canvas_rows(people, "tiny", "10"), status=1)
    assert not (tiny.root / "submitted").exists()


def test_a_login_without_its_zeros_is_the_same_student(tiny):
    bring(tiny, {"l_12_5_tiny.ipynb": "work"})
    resaved = [["7" if cell == "007" else cell for cell in row] for row in ROSTERS["canvas"]]
    assert "1 unchanged" in bring(tiny, {"l_12_5_tiny.ipynb": "work"}, resaved)
    with tiny.gradebook() as gradebook:
        names = [(s.id, s.first_name, s.last_name) for s in gradebook.students]
    assert sorted(names) == [("007", "Sam", "Lee"), ("zcote", "Zoë", "Côté")]


def test_files_that_do_not_belong_together_are_refused(tiny):
    files = {lms.moodle_name(ZOE, "tiny.ipynb"): "work"}
    assert "from Moodle, but the gradebook file is from Canvas" in bring(tiny, files, status=2)
    assert "no header row" in bring(tiny, files, [["name", "mark"]], status=2)
    assert "not a login" in bring(tiny, files, "moodle", "--match", "11=nobody", status=2)
    swapped = command(tiny, "import", "tiny", "in.csv", "--roster", "in.zip", status=2)
    assert "in.csv is not a zip file" in swapped
    assert not (tiny.root / "submitted").exists()
