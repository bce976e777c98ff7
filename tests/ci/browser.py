"""Headless Chromium, driven through its DevTools pipe, for tests that need real navigation."""

import fcntl
import json
import os
import shutil
import subprocess
import time

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"
HELPERS = """
  var all = (selector) => [...document.querySelectorAll(selector)];
  var texts = (selector) => all(selector).map((node) => node.textContent);
  var column = (place, number) => texts(`#${place} tr:not(.details) > td:nth-child(${number})`);
  var labelled = (place, label) =>
    all(`${place} :is(button, a)`).find((node) => node.textContent === label);
  var press = (place, label) => labelled(`#${place}`, label).click();
  var choose = (id, value) => {
    document.getElementById(id).value = value;
    for (const type of ["input", "change"])
      document.getElementById(id).dispatchEvent(new Event(type, { bubbles: true }));
  };
"""


class Browser:
    """One tab. It cannot resolve any host, and an error in the page fails the next call."""

    def __init__(self, folder):
        (their_input, self.output), (self.input, their_output) = os.pipe(), os.pipe()

        def connect():  # Chromium reads from descriptor 3 and writes to 4
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 5) for end in (their_input, their_output)]
            for number, end in enumerate(ends, 3):
                os.dup2(end, number)

        options = ["--headless", "--disable-gpu", "--no-first-run", *OFFLINE.split()]
        options += ["--no-sandbox"] * (os.geteuid() == 0)
        options += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder}/profile"]
        self.process = subprocess.Popen(
            [CHROMIUM, *options, "--remote-debugging-pipe"],
            preexec_fn=connect,
            close_fds=False,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.unread, self.calls, self.session = b"", 0, {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        self.call("Runtime.enable")
        self.call("Page.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=HELPERS)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        os.write(self.output, b'{"id": 0, "method": "Browser.close"}\0')
        self.process.wait()
        os.close(self.input)
        os.close(self.output)

    def receive(self):
        while b"\0" not in self.unread:
            more = os.read(self.input, 1 << 20)
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        assert message.get("method") != "Runtime.exceptionThrown", message
        return message

    def call(self, method, until=None, **params):
        """Gives the result, once the event `until` has come too."""
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        os.write(self.output, json.dumps(request).encode() + b"\0")
        reply = None
        while until or not reply:
            message = self.receive()
            reply = message if message.get("id") == self.calls else reply
            until = None if message.get("method") == until else until
        assert "error" not in reply, reply
        return reply["result"]

    def open(self, url, width=1280):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)
        self.call("Page.navigate", url="about:blank", until="Page.loadEventFired")
        self.call("Page.navigate", url=url, until="Page.loadEventFired")

    def reload(self):
        self.call("Page.reload", until="Page.loadEventFired")

    def run(self, steps):
        """Runs the body of an asynchronous function in the page, and gives what it returns."""
        options = {"awaitPromise": True, "returnByValue": True, "userGesture": True}
        done = self.call("Runtime.evaluate", expression=f"(async () => {{{steps}}})()", **options)
        assert "exceptionDetails" not in done, done
        return done["result"].get("value")

    def go(self, steps):
        """Back or Forward."""
        self.run(f"""history.go({steps});
            await new Promise((done) => addEventListener("popstate", done, {{ once: true }}));""")

    def enter(self):
        key = {"key": "Enter", "windowsVirtualKeyCode": 13}
        self.call("Input.dispatchKeyEvent", type="keyDown", text="\r", **key)
        self.call("Input.dispatchKeyEvent", type="keyUp", **key)

    def download(self, steps, path):
        self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(path.parent))
        self.run(steps)
        deadline = time.monotonic() + 120
        while not path.exists() or not path.stat().st_size:
            assert time.monotonic() < deadline, f"{path.name} was not saved"
            time.sleep(0.02)
        return path.read_text()
