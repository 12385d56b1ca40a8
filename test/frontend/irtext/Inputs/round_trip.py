"""Prints the module of each accepted case in a folder, reads it, and prints it again."""

import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[3]))
from cases import field, parts_of  # noqa: E402

folder, work = Path(sys.argv[1]), Path(sys.argv[2])


def opt(*arguments, text=None):
    done = subprocess.run(["lusv-opt", *arguments], cwd=work, input=text, capture_output=True)
    assert done.returncode == 0, (arguments, done.stderr.decode())
    return done.stdout


def items(system):
    return re.findall(rb'(?m)^  (assume|target ".*?"|reach ".*?") ', system)


compared = 0
for file in sorted(folder.glob("*.test")):
    parts = parts_of(file)
    for name, text in parts.items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).write_bytes(text)
    for name, text in parts.items():
        flags = " ".join(field(text, "flags"))
        if field(text, "exit") not in (["0"], ["30"], ["40"]) or "--include-dir" in flags:
            continue
        meaning = re.findall(
            r"(--(?:dialect|inttype|realtype|check|node)) (?!deadlock)(\S+)", flags
        )
        source = [name, *map("=".join, meaning)]
        module = opt(*source, "--emit=module")
        assert opt("-", "--emit=module", text=module) == module, name
        if b"%MODAL" not in text:
            assert items(opt("-", "-O0", text=module)) == items(opt(*source, "-O0")), name
        compared += 1
assert compared > 100
