"""A lit format that makes a test of each case in a file that says `RUN: %each-case`.

Such a file is split at its `//--- name` lines, and a part with an `-- exit: N` line is a case.
lusv runs on it with and without passes. `-- flags: ...` adds options, the `-- expect: text` lines
must be in the output in their order, and no `-- never: text` may be. Other files are shell tests.
"""

import re
import shutil
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import lit.formats
import lit.Test


def parts_of(file):
    pieces = re.split(rb"(?m)^//--- (.*)\n", Path(file).read_bytes())
    names = [name.decode().strip() for name in pieces[1::2]]
    if len(set(names)) != len(names):
        raise ValueError(f"two parts of {file} have one name")
    return dict(zip(names, pieces[2::2], strict=True))


def field(part, name):
    lines = re.findall(rf"(?m)^-- {name}: (.*)$", part.decode(errors="replace"))
    return [line.strip() for line in lines]


def in_declared_order(output, junit):
    """Results are printed as they are found. This sorts them as the JUnit file lists them."""
    listed = xml.parse(junit).iter("testcase") if junit.exists() else []
    heads = [re.sub(r"\s", " ", f"{each.get('classname')}.{each.get('name')}: ") for each in listed]

    def rank(block):
        # One property's name may begin with another's.
        matches = [head for head in heads if block.startswith(head)]
        return (heads.index(max(matches, key=len)), block) if matches else (len(heads), "")

    return "".join(sorted(re.split(r"(?m)^(?=\S)", output), key=rank))


def faults_in(output, part):
    rest = output
    for text in field(part, "expect"):
        if text in rest:
            rest = rest.partition(text)[2]
        else:
            yield f"{'out of order' if text in output else 'missing'}: {text}"
    yield from (f"present: {text}" for text in field(part, "never") if text in output)
    if "dropped a " in output:
        yield "evidence failed its check"


class Case(lit.Test.Test):
    """Its name is the file's and then the part's."""

    def getSourcePath(self):
        return self.suite.getSourcePath(self.path_in_suite[:-1])

    def run(self, seconds):
        name, parts = self.path_in_suite[-1], parts_of(self.getSourcePath())
        *folders, file = self.path_in_suite[:-1]
        folder = Path(self.suite.getExecPath((*folders, "Output", file, name)))
        shutil.rmtree(folder, ignore_errors=True)
        for other, text in parts.items():
            (folder / other).parent.mkdir(parents=True, exist_ok=True)
            (folder / other).write_bytes(text)

        flags = " ".join(field(parts[name], "flags"))
        # With one worker, the same engine finds the same trace on every run.
        for option, value in {"--jobs": 1, "--timeout": seconds}.items():
            flags += "" if option in flags.split() else f" {option} {value}"
        for level in ("-O0", "-O1"):
            junit = folder / f"order{level}.xml"
            command = f"lusv {name} {level} {flags} --junit {junit.name}"
            done = subprocess.run(
                ["bash", "-c", command],
                cwd=folder,
                env=self.config.environment,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=2 * seconds,
            )
            output = done.stderr + in_declared_order(done.stdout, junit)
            faults = list(faults_in(output, parts[name]))
            if field(parts[name], "exit") != [str(done.returncode)]:
                faults.append(f"the exit code is {done.returncode}")
            if faults:
                return lit.Test.FAIL, "\n".join([f"cd {folder} && {command}", *faults, output])
        return lit.Test.PASS, ""


class Format(lit.formats.ShTest):
    def getTestsForPath(self, suite, path, lit_config, config):
        for test in super().getTestsForPath(suite, path, lit_config, config):
            file = test.getSourcePath()
            if not re.search(rb"(?m)^RUN: %each-case$", Path(file).read_bytes()):
                yield test
                continue
            names = [name for name, part in parts_of(file).items() if field(part, "exit")]
            if not names:
                lit_config.fatal(f"no part of {file} has an '-- exit:' line")
            yield from (Case(suite, (*path, name), config) for name in names)

    def execute(self, test, lit_config):
        if isinstance(test, Case):
            return test.run(lit_config.maxIndividualTestTime // 2)
        return super().execute(test, lit_config)
