"""Driving a stock Firefox, through its own Marionette protocol. Playwright needs a patched one."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette

from tests.support.waiting import eventually

PREFERENCES = {
    "marionette.port": 0,  # any free one
    # Nothing but the test's own server is to be reached, which needs no name.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",  # Firefox's own word for none
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.startup.page": 0,
    "browser.newtabpage.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    # The test decides when it is offline, and that cuts it off from this computer too.
    "network.manage-offline-status": False,
    "network.disable-localhost-when-offline": True,
}


@contextmanager
def running_firefox(profile):
    """Yield a driver for a headless Firefox with a fresh profile in this folder."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("no Firefox on PATH")
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    options = "--headless", "--no-remote", "--marionette", "--remote-allow-system-access"
    # Without this variable, Firefox ignores the preference for its settings server.
    environment = {**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen([program, *options, "--profile", profile], env=environment) as process:
        try:
            port = profile / "MarionetteActivePort"
            eventually(lambda: port.exists() and port.read_text())
            driver = Marionette(port=int(port.read_text()))
            driver.start_session()
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def set_offline(driver, is_offline):
    """As File > Work Offline does, which would spare open connections to this computer."""
    with driver.using_context(driver.CONTEXT_CHROME):
        driver.execute_script("Services.io.offline = arguments[0]", [is_offline])
        if is_offline:
            driver.execute_script(
                'Services.obs.notifyObservers(null, "net:cancel-all-connections")'
            )
