"""The test world behind a server in the test's own process: quicker than `lexmap serve`."""

import pytest

from tests.support.world import World


@pytest.fixture
def site(monkeypatch, live_server, transactional_db, files):
    """The test world, with its server's address."""
    # Playwright runs an event loop in this thread, which Django would take for asynchronous code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    world = World(files)
    world.address = live_server.url
    return world


def session_cookie(world, name):
    """Return a cookie with which a browser is logged in."""
    [cookie] = world.client(name).cookies.values()
    return {"name": cookie.key, "value": cookie.value}
