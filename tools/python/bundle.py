"""Copies the native module and the worker into a package, with the libraries that they need.

A Python process may hold another Z3, GMP or C++ library, even with its symbols made global. So each
library is given a name of its own, and so is each symbol that it defines.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PREFIX = "lusv_"
SHARED = "libgcc_s"  # A process must have only one unwinder.


def run(*command: str | Path) -> list[str]:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--into", "--libraries", "--nm", "--strip"):
        parser.add_argument(option, type=Path, required=True)
    parser.add_argument("programs", type=Path, nargs="+")
    arguments = parser.parse_args()
    into, libraries = arguments.into, arguments.libraries
    patchelf = shutil.which("patchelf") or libraries.parent / "bin" / "patchelf"

    into.mkdir(parents=True, exist_ok=True)
    files = [Path(shutil.copy(each, into)) for each in arguments.programs]
    bundled: dict[str, Path] = {}
    for file in files:
        for name in run(patchelf, "--print-needed", file):
            if name not in bundled and not name.startswith(SHARED) and (libraries / name).exists():
                bundled[name] = Path(shutil.copy(libraries / name, into / (PREFIX + name)))
                files.append(bundled[name])

    listed = run(arguments.nm, "--dynamic", "--defined-only", "--just-symbols", *bundled.values())
    symbols = {each.split("@")[0] for each in listed} - {"_init", "_fini"}
    with tempfile.NamedTemporaryFile("w") as renaming:
        renaming.writelines(f"{each} {PREFIX}{each}\n" for each in symbols)
        renaming.flush()
        for file in files:
            run(arguments.strip, "--strip-unneeded", file)
            run(patchelf, "--rename-dynamic-symbols", renaming.name, file)
            for name, copy in bundled.items():
                run(patchelf, "--replace-needed", name, copy.name, file)
            run(patchelf, "--force-rpath", "--set-rpath", "$ORIGIN", file)
    for copy in bundled.values():
        run(patchelf, "--set-soname", copy.name, copy)

    if (libraries.parent / "conda-meta").is_dir():
        shutil.rmtree(into / "licences", ignore_errors=True)
        script = Path(__file__).parent.parent / "licences.py"
        run(sys.executable, script, libraries.parent, into / "licences")


if __name__ == "__main__":
    main()
