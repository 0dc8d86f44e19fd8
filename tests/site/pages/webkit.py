"""Drives WebKitGTK through its WebDriver server, on a virtual X display."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

from tests.support import require

INSTALL_HINT = "install WebKit (apt install webkit2gtk-driver xvfb xauth)"
ENTER = "\ue007"
#: Without a GPU, compositing only slows rendering.
ENVIRONMENT = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}


def wait_until(condition, timeout_seconds=20):
    """Call `condition` until it does not raise, and return its result."""
    deadline = time.monotonic() + timeout_seconds
    while time.monotonic() < deadline:
        with suppress(OSError, AssertionError):
            return condition()
        time.sleep(0.05)
    return condition()


class WebKit:
    def __init__(self, port):
        self.session_url = f"http://127.0.0.1:{port}/session"
        session = wait_until(lambda: self.post("", capabilities={}))
        self.session_url += f"/{session['sessionId']}"

    def post(self, path, **body):
        request = Request(self.session_url + path, json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
            return json.load(response)["value"]

    def open_url(self, url):
        self.post("/url", url=url)

    def run_script(self, script):
        return self.post("/execute/sync", script=script, args=[])

    def _find_element(self, xpath):
        [element_id] = wait_until(
            lambda: self.post("/element", using="xpath", value=xpath)
        ).values()
        return f"/element/{element_id}"

    def click_button(self, name):
        self.post(self._find_element(f"//main//button[.='{name}' and not(@disabled)]") + "/click")

    def submit_text(self, label, text):
        self.post(
            self._find_element(f"//input[@aria-label='{label}']") + "/value", text=text + ENTER
        )

    def expect_text(self, text):
        def assert_text():
            article_text = self.run_script("return document.querySelector('article').innerText")
            assert text in article_text, article_text

        wait_until(assert_text)


@contextmanager
def launch_webkit(home_directory):
    executables = [
        require(shutil.which(name), INSTALL_HINT) for name in ("xvfb-run", "WebKitWebDriver")
    ]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [executables[0], "--auto-servernum", executables[1], f"--port={port}"]
    environment = (
        os.environ | ENVIRONMENT | {"HOME": str(home_directory), "TMPDIR": str(home_directory)}
    )
    with subprocess.Popen(command, env=environment, start_new_session=True) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
