import pytest

from tests.browser import driving


@pytest.fixture(scope="session")
def browser():
    with driving.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def jupyterlab(tmp_path_factory):
    with driving.jupyterlab(tmp_path_factory.mktemp("jupyterlab")) as server:
        yield server
