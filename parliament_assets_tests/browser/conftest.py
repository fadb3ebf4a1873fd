import pytest

from parliament_assets_tests.support.browser import CHROMIUM, DESKTOP, Reader, chromium


# Playwright runs an event loop for as long as it lives, which Dagster's tests in this process must not inherit.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("needs `chromium` on the PATH")
    with chromium() as started:
        yield started


@pytest.fixture(scope="package")
def tab(browser):
    """Shared, since loading Plotly takes longer than most tests."""
    return Reader(browser)


@pytest.fixture
def reader(tab):
    """Any console error or network request fails the test."""
    tab.page.set_viewport_size(DESKTOP)
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.problems.clear()
    tab.files.clear()
    yield tab
    assert tab.problems == []


@pytest.fixture(scope="module")
def site(browser, demo_settings):
    """The demo's, unless a module writes its own."""
    return demo_settings.site_dir
