"""Configures lit. `%exit N COMMAND` succeeds only if the command exits with code N."""

import os
import shutil
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(__file__))
import cases  # noqa: E402

config.name = "lusv"
config.test_format = cases.Format(execute_external=True)
config.suffixes = [".lus", ".lusir", ".intohylo", ".test"]
config.excludes = ["Inputs", "unit", "fuzz"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")
lit_config.maxIndividualTestTime = 300

config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.build_dir, "bin"),
        os.path.join(config.build_dir, "test", "bin"),
        *(os.path.dirname(program) for program in config.external_programs),
        os.environ["PATH"],
    ]
)
config.substitutions += [
    ("%exit", os.path.join(config.test_source_root, "expect-exit")),
    ("%python", sys.executable),
    ("%root", config.source_dir),
    ("%build", config.build_dir),
    ("%cxx", config.compiler),
]
if config.is_sanitized:
    config.available_features.add("sanitized")
    lit_config.maxIndividualTestTime = 1200
config.available_features.update(filter(shutil.which, ["cvc5", "chromium"]))
