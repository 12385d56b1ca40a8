"""Drives Chromium over the DevTools protocol, on a pair of pipes."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path


class Browser:
    def __enter__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
        flags += " disable-component-update disable-sync remote-debugging-pipe"
        flags += " no-sandbox" * (os.geteuid() == 0)
        command = ["chromium", f"--user-data-dir={self.profile.name}"]
        command += [f"--{flag}" for flag in flags.split()]
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread, self.session, self.errors = b"", {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.resize(1280, 800)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        self.profile.cleanup()
        assert not self.errors, self.errors

    def call(self, method, **params):
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                more = self.process.stdout.read1()
                assert more, "the browser has stopped"
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message)
            if "id" in message:
                return message.get("result", {})

    def run(self, script):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in reply, (script, reply)
        return reply.get("result", {}).get("value")

    def until(self, script):
        deadline = time.monotonic() + 120
        while not self.run(script):
            assert time.monotonic() < deadline and not self.errors, (script, self.errors)
            time.sleep(0.02)

    def load(self, method, **params):
        self.run("window.isOld = true")
        self.call(method, **params)
        self.until("!window.isOld && document.readyState === 'complete'")

    def open(self, path, address=""):
        self.load("Page.navigate", url="about:blank")
        self.load("Page.navigate", url=Path(path).resolve().as_uri() + address)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def texts(self, selector):
        """Of the elements that are shown."""
        shown = f"[...document.querySelectorAll({selector!r})].filter(e => e.checkVisibility())"
        return self.run(f"{shown}.map(e => e.textContent)")

    def ask(self, selector, script, text=""):
        """Runs a script on `e`, the first such element whose text starts so."""
        found = f"[...document.querySelectorAll({selector!r})]"
        return self.run(f"(e => {script})({found}.find(e => e.textContent.startsWith({text!r})))")

    def click(self, selector, text=""):
        """With the mouse, so the element must be within reach."""
        place = "(e.scrollIntoView({block: 'center'}), e.getClientRects()[0].toJSON())"
        box = self.ask(selector, place, text)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
