"""A plain client of the language server."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Client:
    def __init__(self, command: list[str], root: Path, capabilities: Message | None = None) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.count = 0
        self.unread: list[Message] = []
        self.ask("initialize", rootUri=root.resolve().as_uri(), capabilities=capabilities or {})
        self.tell("initialized")

    def send(self, body: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait(self, accepts: Callable[[Message], bool]) -> Message:
        """The oldest message that fits. Others stay for later."""
        assert self.process.stdout
        for position, unread in enumerate(self.unread):
            if accepts(unread):
                return self.unread.pop(position)
        while True:
            length = int(self.process.stdout.readline().split()[1])
            message: Message = json.loads(self.process.stdout.read(length + 2))
            if accepts(message):
                return message
            self.unread.append(message)

    def tell(self, method: str, **params: Any) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def ask(self, method: str, **params: Any) -> Message:
        self.count += 1
        request = {"jsonrpc": "2.0", "id": self.count, "method": method, "params": params}
        self.send(json.dumps(request).encode())
        return self.wait(lambda each: "method" not in each and each["id"] == self.count)

    def open(self, path: Path, text: str) -> int:
        self.count += 1
        document = {"uri": path.resolve().as_uri(), "version": self.count}
        document |= {"languageId": "lustre", "text": text}
        self.tell("textDocument/didOpen", textDocument=document)
        return self.count

    def change(self, path: Path, text: str, *ends: tuple[int, int]) -> int:
        """Replaces the text between two positions, or all of it. Gives the new version."""
        self.count += 1
        change: Message = {"text": text}
        if ends:
            start, end = ({"line": line, "character": column} for line, column in ends)
            change["range"] = {"start": start, "end": end}
        document = {"uri": path.resolve().as_uri(), "version": self.count}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[change])
        return self.count

    def diagnostics(self, path: Path, accepts: Callable[[Message], bool]) -> list[Message]:
        """The first that fit. All that came before are dropped."""
        found: list[Message] = self.wait(
            lambda each: (
                each.get("method") == "textDocument/publishDiagnostics"
                and each["params"]["uri"] == path.resolve().as_uri()
                and accepts(each["params"])
            )
        )["params"]["diagnostics"]
        self.unread.clear()
        return found

    def close(self) -> int:
        self.ask("shutdown")
        self.tell("exit")
        return self.process.wait()
