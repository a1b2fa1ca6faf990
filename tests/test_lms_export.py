"""From each system's download to its filled gradebook, and what `export` leaves alone."""

import json
import shutil
from datetime import datetime

import pytest

from tests import lms_files as lms
from tests.courses import Folder
from tests.in_process import command

ZOE = lms.Enrolled(11, "zcote", "Zoë", "Côté")
SAM = lms.Enrolled(12, "slee", "Sam", "Lee")
OTHER_SAM = lms.Enrolled(13, "0042", "Sam", "Lee")
LATE = lms.Enrolled(14, "mwu", "明", "吴")
BROKEN = lms.Enrolled(15, "oneil", "Pat", "O'Neil")
ABSENT = lms.Enrolled(16, "away", "=1+1", "Away")
CLASS = [ZOE, SAM, OTHER_SAM, LATE, BROKEN, ABSENT]
FIRST_TRY, ON_TIME = datetime(2027, 1, 9, 9, 5), datetime(2027, 1, 15, 23, 59)
TIMES = {**dict.fromkeys(CLASS, ON_TIME), LATE: datetime(2027, 1, 17, 0, 30), ABSENT: None}


def download(folder, system):
    """Zoë resubmits and earns 7. The Sams earn 6 and 3, and the late student 7 of 10."""

    def work(**changes):
        return json.dumps(folder.notebook(**changes))

    latest = {ZOE: work(), SAM: work(double=""), OTHER_SAM: work(q_letter="q_letter = 'A'")}
    latest |= {LATE: work(), BROKEN: "not a notebook"}
    first = work(total="")
    if system == "canvas":
        files = {
            lms.canvas_name(p, 100, "tiny-1.ipynb" if p == ZOE else "tiny.ipynb", p == LATE): text
            for p, text in latest.items()
        }
        files[lms.canvas_name(ZOE, 99, "tiny.ipynb")] = first
        return files, lms.canvas_rows(CLASS, "Tiny", "20.00")
    if system == "moodle":
        # Moodle's download holds only the latest attempt, so the first came in an earlier one.
        folder.submit("zcote", first.encode(), timestamp="2027-01-09 14:05:00 UTC")
        files = {lms.moodle_name(p, "tiny.ipynb"): text for p, text in latest.items()}
        return files, lms.moodle_rows(TIMES, "20.00")
    files = {lms.brightspace_name(p, TIMES[p], "tiny.ipynb"): text for p, text in latest.items()}
    files |= {lms.brightspace_name(ZOE, FIRST_TRY, "tiny.ipynb"): first, "index.html": ""}
    return files, lms.brightspace_rows(CLASS, "Tiny", "20")


def take_in(folder, system):
    files, rows = download(folder, system)
    lms.write_zip(folder.root / "in.zip", files | {"stray notes.txt": ""})
    lms.write_csv(folder.root / "in.csv", rows)
    command(folder, "timezone", "America/Toronto")
    command(folder, "due", "tiny", "2027-01-15 23:59", "--late", "10%/day")
    arguments = ["import", "tiny", "in.zip", "--roster", "in.csv"]
    printed = command(folder, *arguments, status=1)
    assert "stray notes.txt was not imported" in printed and "index.html" not in printed
    assert ("Canvas calls these late, but not how late: mwu" in printed) == (system == "canvas")
    if system == "brightspace":
        assert printed.count("it could be slee or 0042") == 2
        assert not folder.path("submitted", "slee").exists()
        command(folder, *arguments, "--match", "12=slee", "--match", "13=0042", status=1)
    folder.grade(status=1)


@pytest.fixture
def graded(once, built_tiny, tmp_path):
    def copy(system):
        def fill(root):
            take_in(Folder(shutil.copytree(built_tiny, root, dirs_exist_ok=True)), system)

        return Folder(shutil.copytree(once(system, fill), tmp_path / system))

    return copy


def export(folder, rows, *more, separator=",", encoding="utf-8", status=1):
    lms.write_csv(folder.root / "book.csv", rows, separator, encoding)
    arguments = ["export", "tiny", "--roster", "book.csv", "--out", "out.csv", *more]
    printed = command(folder, *arguments, status=status)
    return printed, status < 2 and lms.read_csv(folder.root / "out.csv", separator)


def take_column(rows, at):
    return [row.pop(at) for row in rows]


@pytest.mark.parametrize(
    ("system", "at", "late_mark"),
    [("canvas", 6, "14"), ("moodle", 5, "10"), ("brightspace", 4, "10")],
)
def test_from_download_to_filled_gradebook(graded, system, at, late_mark):
    folder = graded(system)
    rows = lms.read_csv(folder.root / "in.csv")
    printed, filled = export(folder, rows)
    for row, mark in zip(rows[-6:], ["14", "12", "6", late_mark, "", ""], strict=True):
        row[at] = mark
    assert filled == rows
    assert "Scaled from 10 to the column's 20" in printed
    assert "says why): oneil" in printed and "not final: 0042, mwu, slee, zcote" in printed
    assert ("No time of submission" in printed) == (system == "canvas")


def test_a_column_is_added_where_each_system_expects_it(graded):
    folder, marks = graded("moodle"), ["7", "6", "3", "5", "", ""]
    rows = lms.canvas_rows(CLASS, "Lab 1", "5")
    printed, filled = export(folder, rows)
    assert "--column: Essay, Lab 1" in printed
    assert take_column(filled, 7) == ["tiny", "", "10", *marks] and filled == rows
    filled = export(folder, rows, "--column", "lab 1")[1]
    assert take_column(filled, 6)[3:] == ["3.5", "3", "1.5", "2.5", "", ""]
    rows = lms.brightspace_rows(CLASS, "Lab 1", "5")
    filled = export(folder, rows)[1]
    assert take_column(filled, 5) == ["tiny Points Grade <Numeric MaxPoints:10>", *marks]
    assert filled == rows


def test_what_the_lms_already_holds_is_kept_or_reported(graded):
    rows = lms.canvas_rows([ZOE, SAM, ABSENT], "tiny", "10")
    rows[3][6], rows[4][6], rows[5][6] = "EX", "9.00", "4"
    printed, filled = export(graded("canvas"), rows)
    assert take_column(filled, 6)[3:] == ["EX", "6", "4"]
    assert "slee (was 9.00)" in printed and "not in the gradebook file: 0042, mwu" in printed


def test_a_french_worksheet_saved_by_a_french_spreadsheet(graded):
    rows = lms.moodle_rows(dict.fromkeys([ZOE, SAM, ABSENT]), "2,50")
    rows[0] = ["Identifiant", "Nom complet", "Numéro", "Adresse de courriel", "Statut", "Note"]
    rows[0] += ["Note maximale", "La note peut être modifiée"]
    rows[0] += ["Dernière modification (travail remis)", "Dernière modification (note)", "Avis"]
    untidy = [["Notes, hiver"], [], *rows, [""] * 11]
    filled = export(graded("moodle"), untidy, separator=";", encoding="cp1252")[1]
    rows[1][5], rows[2][5] = "1,75", "1,5"
    assert filled == rows


def test_the_maximum_is_found_in_any_language_or_its_absence_is_reported(graded):
    folder, rows = graded("canvas"), lms.canvas_rows([ZOE], "tiny", "100")
    rows[2][0] = "Points possibles"
    assert export(folder, rows)[1][-1][6] == "70"
    printed, filled = export(folder, [rows[0], rows[-1]])
    assert filled[-1][6] == "7" and "no maximum" in printed.partition("Needs attention")[2]


def test_doubtful_requests_are_refused(graded):
    folder, rows = graded("canvas"), lms.canvas_rows(CLASS, "tiny", "1,000")
    assert "one plain number" in export(folder, rows, status=2)[0]
    assert "would overwrite" in export(folder, rows, "--out", "book.csv", status=2)[0]
    rows[0][5] = "Tiny (70)"
    assert "Give one of them in full" in export(folder, rows, status=2)[0]
    assert not (folder.root / "out.csv").exists()


def test_the_plain_table_follows_later_marks_and_resubmissions(graded):
    folder = graded("moodle")
    with folder.gradebook() as gradebook:
        grade = gradebook.find_grade("why", "tiny", "tiny", "mwu")
        grade.manual_score, grade.needs_manual_grade = 2.5, False
        gradebook.db.commit()
    folder.submit("slee")
    assert "knn-course grade tiny`): slee" in command(folder, "export", "tiny", status=1)
    header, *rows = lms.read_csv(folder.root / "reports/tiny-marks.csv")
    table = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert table["mwu"] == {
        **{"student": "mwu", "name": "明 吴", "status": "marked"},
        **{"submitted": "2027-01-17 05:30:00 UTC", "late_penalty": "2", "total": "7.5"},
        **{"test_double": "1", "test_total": "2", "test_q_letter": "4", "why": "2.5"},
        "out_of": "10",
    }
    assert (table["zcote"]["status"], table["zcote"]["why"]) == ("partly marked", "")
    assert table["away"]["name"] == "'=1+1 Away"
    for student, status in {"away": "missing", "oneil": "unmarkable", "slee": "waiting"}.items():
        row = table[student]
        assert (row["status"], row["total"], row["test_total"]) == (status, "", "")


def test_nbgraders_export_leaves_missing_work_empty_too(graded):
    folder = graded("moodle")
    folder.nbgrader("export")
    header, *rows = lms.read_csv(folder.root / "grades.csv")
    scores = {row[header.index("student_id")]: row[header.index("score")] for row in rows}
    assert scores == {"zcote": "7", "slee": "6", "0042": "3", "mwu": "5", "oneil": "", "away": ""}
