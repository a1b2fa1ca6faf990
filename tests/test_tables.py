import pytest

from course_grader import CourseError
from course_grader.lms.tables import fold, new_table, read_table
from tests.lms_files import write_csv

ROWS = [["Login", "Name"], ["007", "Côté, Zoë"], ["b", 'Bo "B"; O’Neil']]


def read(path):
    return read_table(path, lambda row: "login" in map(fold, row), "a login")


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_resaved_file_reads_the_same(tmp_path, separator, encoding):
    untidy = [["Class list, winter", ""], [], ROWS[0], ROWS[1], ["", ""], ROWS[2], []]
    table = read(write_csv(tmp_path / "a.csv", untidy, separator, encoding))
    assert [table.header, *table.rows] == ROWS
    assert table.values("no such title", " LOGIN") == ["007", "b"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"a,b", "no header row with a login"),
        (b"PK\x03\x04rest", "Save the table as CSV"),
        (b'Login,Name\na,"Lee\nb,Kim\n', "line 3.*quotation mark"),
        (b"Login,Name\na,Lee, Sam\n", "line 2: it has more cells"),
        (b"x" * 21 * 2**20, "over 20 MB"),
    ],
    ids=["empty", "no header", "workbook", "open quote", "extra cell", "huge"],
)
def test_a_file_that_cannot_be_trusted_is_refused(tmp_path, content, cause):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(CourseError, match=cause):
        read(tmp_path / "a.csv")


def test_text_cannot_become_a_formula():
    table = new_table(["=a"], [["=1+1", " @x", "+1", "-1", "O'Neil", -1.5, 100, 0, None]])
    assert table.header == ["'=a"]
    assert table.rows == [["'=1+1", "' @x", "'+1", "'-1", "O'Neil", "-1.5", "100", "0", ""]]
