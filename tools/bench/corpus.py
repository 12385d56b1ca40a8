"""A folder of benchmark files, with the results that its expected.tsv gives."""

import csv
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Case:
    path: Path
    name: str
    verdicts: dict[str, str] = field(default_factory=dict)
    """By property. A formula has the one property `-`."""
    lengths: dict[str, int] = field(default_factory=dict)
    exit_code: int | None = None
    scope: str = ""
    node: str = ""
    """The contract to check."""

    @property
    def is_modal(self) -> bool:
        return self.path.suffix == ".intohylo"


def load(folder: Path) -> list[Case]:
    cases: dict[str, Case] = {}
    with (folder / "expected.tsv").open(encoding="utf-8-sig", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            case = cases.setdefault(row["file"], Case(folder / row["file"], row["file"]))
            case.scope = row.get("scope") or ""
            case.node = row.get("node") or ""
            name = row.get("property") or "-"
            if row.get("exit"):
                case.exit_code = int(row["exit"])
            elif name != "-" or case.is_modal or case.node:
                case.verdicts[name] = row["verdict"]
            if row.get("length"):
                case.lengths[name] = int(row["length"])
    return list(cases.values())
