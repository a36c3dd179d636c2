import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid

import pytest

from dealer.vision.recogniser import Recogniser

DEALER = [sys.executable, "-m", "dealer"]


def run_dealer(*arguments, stdin=b""):
    done = subprocess.run([*DEALER, *map(str, arguments)], input=stdin, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def json_lines(*arguments, stdin=b""):
    status, out, err = run_dealer(*arguments, "--json", stdin=stdin)
    assert status == 0, err
    return [json.loads(line) for line in out.splitlines()]


def eventually(probe, seconds=90):
    """The first true thing that `probe` returns. The limit is generous: it only stops a hang."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Server:
    def __init__(self, *arguments):
        command = [*DEALER, *map(str, arguments), "--port", "0", "--no-browser"]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        self.said = ""
        while not (address := re.search(r"http://\S+", self.said)):
            line = self.process.stderr.readline()
            assert line, self.said
            self.said += line
        self.url = address[0]

    def request(self, path, body=None, headers=None):
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        try:
            asked = urllib.request.Request(self.url + path, data, headers or {})
            with urllib.request.urlopen(asked, timeout=60) as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.code, json.load(refusal)

    def send(self, kind, **fields):
        status, state = self.request(
            "api/commands", {"id": uuid.uuid4().hex, "type": kind, **fields}
        )
        assert status == 200, state
        return state

    @property
    def state(self):
        return self.request("api/state")[1]

    def watch_frames(self, count):
        """Returns once the pipeline has been through that many more frames."""

        def latest():
            with urllib.request.urlopen(self.url + "page/preview.jpg") as response:
                return int(response.headers.get("Frame-Number", 0))

        goal = eventually(latest) + count
        eventually(lambda: latest() > goal)

    def stop(self):
        """Returns the exit status and whatever it complained of while running."""
        self.process.terminate()
        complaints = self.process.communicate(timeout=60)[1]
        return self.process.returncode, complaints


@pytest.fixture
def start(tmp_path):
    servers = []

    def start(*arguments, command="serve"):
        data = ["--data", tmp_path / "data"] if command == "serve" else []
        servers.append(Server(command, *data, *arguments))
        return servers[-1]

    yield start
    stopped = [server.stop() for server in servers if server.process.poll() is None]
    assert all(ending == (0, "") for ending in stopped), stopped


@pytest.fixture(scope="session")
def recogniser():
    return Recogniser()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=installed)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("needs Chromium: put it on PATH, or run `playwright install chromium`")
        yield chromium
        chromium.close()
