import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from dealer.vision.recogniser import Recogniser

DEALER = [sys.executable, "-m", "dealer"]
MINUS, TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"


@pytest.fixture(scope="session", autouse=True)
def away_from_the_users_own_data(tmp_path_factory):
    """A deck that the developer has taught Dealer must not change what the tests read."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("user-data"))


def run_dealer(*arguments, stdin=b"", program=DEALER):
    done = subprocess.run([*program, *map(str, arguments)], input=stdin, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def on_a_network_at(address):
    """The command, on a computer whose address on the network is that loopback one."""
    pretend = f"from dealer.server import certificate as c; c.lan_addresses = lambda: [{address!r}]"
    return [sys.executable, "-c", f"{pretend}\nfrom dealer.cli import main; main()"]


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
    def __init__(self, *arguments, program=DEALER):
        command = [*program, *map(str, arguments), "--port", "0", "--no-browser"]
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

    def send(self, kind, /, **fields):
        status, state = self.request(
            "api/commands", {"id": uuid.uuid4().hex, "type": kind, **fields}
        )
        assert status == 200, state
        return state

    @property
    def state(self):
        return self.request("api/state")[1]

    @property
    def dealt(self):
        return [card["card"] for coup in self.state["coups"] for card in coup["cards"]]

    def code_for(self, name):
        codes = self.request("page/pairing")[1]["codes"]
        return next(code for code in codes if (code["player"] or code["role"]) == name)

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

    def start(*arguments, command="serve", program=DEALER):
        data = ["--data", tmp_path / "data"] if command == "serve" else []
        servers.append(Server(command, *data, *arguments, program=program))
        return servers[-1]

    yield start
    stopped = [server.stop() for server in servers if server.process.poll() is None]
    assert all(ending == (0, "") for ending in stopped), stopped


@pytest.fixture
def start_on_lan(start):
    """To Dealer, whatever comes to 127.0.0.2 is from another device."""
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("needs a second loopback address, 127.0.0.2, to stand for the network")
    return lambda *arguments: start("--lan", *arguments, program=on_a_network_at("127.0.0.2"))


@pytest.fixture(scope="session")
def recogniser():
    return Recogniser()


@pytest.fixture(scope="session")
def launch():
    names = ("chromium", "chromium-browser", "google-chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    expect.set_options(timeout=60_000)

    def launch(*flags):
        try:
            return playwright.chromium.launch(executable_path=installed, args=flags)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("needs Chromium: put it on PATH, or run `playwright install chromium`")

    with sync_playwright() as playwright:
        yield launch


@pytest.fixture(scope="session")
def browser(launch):
    with closing(launch()) as chromium:
        yield chromium


@pytest.fixture
def visit(browser):
    contexts, errors = [], []

    def visit(server, width=1366, height=768, path="", link=None, script=None):
        """`link` is a pairing code's. `script` runs before the page's own."""
        origin = link.partition("join/")[0] if link else server.url
        contexts.append(browser.new_context(viewport={"width": width, "height": height}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda r: r.url.startswith((origin, "data:")) or errors.append(r.url))
        if script:
            page.add_init_script(script)
        page.goto(link or server.url + path)
        expect(page.get_by_text("Connecting", exact=True)).to_have_count(0)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def money(cents):
    return f"{cents / 100:.2f}".removesuffix(".00")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def shows(page, selector, text):
    """Quicker than `expect`, which backs off between its looks."""
    probe = "([at, text]) => document.querySelector(at).textContent.includes(text)"
    page.wait_for_function(probe, arg=[selector, text], timeout=60_000)


def keep(page, name):
    """Set DEALER_SCREENSHOTS to a folder to keep what each test saw."""
    if folder := os.environ.get("DEALER_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
