"""Runs the `console` blocks of these pages in docs/examples/, and compares the output.

With --update, it writes the output into the pages instead.
"""

import difflib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# One job repeats exactly.
PRELUDE = """lusv() {
  if [[ $1 == *.lus || $1 == realize || $1 == testgen ]]; then set -- "$@" --jobs 1; fi
  command lusv "$@"
}; """
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def rerun(block, folder):
    text = ""
    for command in re.findall(r"^\$ (.*)$", block, re.MULTILINE):
        shell = ["bash", "-c", f"{PRELUDE}{{ {command}; }} 2>&1"]
        output = subprocess.run(shell, cwd=folder, capture_output=True, text=True).stdout
        text += f"$ {command}\n{output}"
    return f"```console\n{text}```"


def timeless(text):
    return re.sub(r"\d+\.\d\d s\)", "s)", text).splitlines()


faults = []
for page in (Path(name) for name in sys.argv[1:] if name != "--update"):
    old = page.read_text()
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
        new, blocks = re.subn(r"(?s)```console\n(.*?)```", lambda m: rerun(m[1], folder), old)
    assert blocks > 0, page
    if "--update" in sys.argv:
        page.write_text(new)
    else:
        faults += difflib.unified_diff(timeless(old), timeless(new), str(page), lineterm="")
sys.exit("\n".join(faults) or 0)
