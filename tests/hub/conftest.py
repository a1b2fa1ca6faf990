"""One Hub for the whole run, and the people who use it."""

import pytest

from tests.browser.driving import chromium
from tests.hub.person import Instructor, Student
from tests.hub.server import installed


@pytest.fixture(scope="session")
def server():
    with installed(staff=["prof", "ta"], students=["ann", "bo"]) as server:
        server.start()
        yield server


@pytest.fixture(scope="session")
def browser(server):
    with chromium() as browser:
        yield browser


def logged_in(kind, name):
    @pytest.fixture(scope="session", name=name)
    def fixture(browser, server):
        person = kind(browser, server, name)
        person.log_in()
        return person

    return fixture


prof, ta = logged_in(Instructor, "prof"), logged_in(Instructor, "ta")
ann, bo = logged_in(Student, "ann"), logged_in(Student, "bo")
