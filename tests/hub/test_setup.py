"""Logging in, and running the set-up again while the Hub is in use."""

import psutil
import pytest
from playwright.sync_api import expect

from deploy.layout import run
from tests.hub.person import Person, Student


def refused(person, password=None):
    person.log_in(password)
    expect(person.page.locator(".login_error")).to_be_visible()
    person.context.close()


def test_everything_listens_on_loopback_only(server):
    hub = psutil.Process(server.process.pid)
    sockets = [s for each in [hub, *hub.children()] for s in each.net_connections()]
    listening = {tuple(each.laddr) for each in sockets if each.status == "LISTEN"}
    assert {("127.0.0.1", server.port + n) for n in range(4)} <= listening
    assert {address for address, _ in listening} == {"127.0.0.1"}


def test_everyone_has_a_password_of_their_own(server, browser):
    assert len({server.password(name) for name in ("prof", "ta", "ann", "bo")}) == 4
    refused(Person(browser, server, "ann"), server.password("bo"))
    assert run("passwd", "--status", server.site.grader).split()[1] == "L"


def test_running_again_adds_a_late_student_and_disturbs_nothing(server, browser, ann):
    def state():
        kept = [server.site.course / "source", server.site.exchange / "knn/inbound"]
        times = {path: path.lstat().st_ctime_ns for top in kept for path in top.glob("*/*")}
        return times, run("getent", "shadow", ann.user), config.read_text()

    config = server.site.course / "nbgrader_config.py"
    with config.open("a") as file:
        file.write("# The instructor's own change.\n")
    ann.terminal(f"mkdir {server.site.exchange}/knn/inbound/kept && touch $_/file")
    before = state()
    said = server.set_up(roster=f"Email\n{ann.user}@example.edu\n{server.user('Cy')}@example.edu\n")
    assert "Students: 3" in said and "New accounts: 1" in said and server.url in said
    assert state() == before
    ann.terminal(f"rm -r {server.site.exchange}/knn/inbound/kept")
    assert server.query("SELECT last_name FROM student ORDER BY id") == [
        ("Côté",),
        ("Côté",),
        (None,),
    ]

    cy = Student(browser, server, "cy")
    cy.log_in()
    assert cy.terminal("whoami") == cy.user
    cy.context.close()

    run("gpasswd", "--delete", cy.user, server.site.students)
    refused(Person(browser, server, "cy"))


@pytest.mark.parametrize(
    ("row", "cause"), [("root", "system's own"), ("a b", "start with a letter")]
)
def test_a_bad_roster_makes_no_account(server, row, cause):
    before = server.accounts()
    assert cause in server.set_up(roster=f"username\n{server.user('new')}\n{row}\n", status=2)
    assert server.accounts() == before
