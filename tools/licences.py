"""licences.py ENVIRONMENT FOLDER: copies the licences of what the programs link or ship with."""

import json
import shutil
import sys
from pathlib import Path

PACKAGES = (
    "libz3",
    "antlr-cpp-runtime",
    "llvmdev",
    "gmp",
    "cadical",
    "cli11",
    "pugixml",
    "nanobind",
    "libstdcxx",
    "libgcc",
)


def main(environment: Path, folder: Path) -> None:
    missing = set(PACKAGES)
    for path in (environment / "conda-meta").glob("*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        if record["name"] not in PACKAGES:
            continue
        missing.discard(record["name"])
        own = folder / f"{record['name']}-{record['version']}"
        own.mkdir(parents=True)
        texts = [
            environment / each for each in record["files"] if each.startswith("share/licenses/")
        ]
        texts += (Path(record["link"]["source"]) / "info" / "licenses").rglob("*")
        for text in filter(Path.is_file, texts):
            shutil.copy(text, own)
        if not any(own.iterdir()):
            missing.add(record["name"])
        (own / "SPDX").write_text(record["license"] + "\n", encoding="utf-8")
    if missing:
        sys.exit(f"no licence text was found for {', '.join(sorted(missing))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
