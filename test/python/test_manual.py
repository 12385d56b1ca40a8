import ast
import doctest
import json
from pathlib import Path

import lusv


def test_page(docs):
    text = (docs / "python.md").read_text().replace("\n```\n", "\n\n")
    page = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(page)
    assert tried > 30 and not failed


def test_notebook(docs):
    names = {}
    for cell in json.loads((docs / "examples" / "lift.ipynb").read_text())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert not names["report"].ok and names["repaired"].ok


def test_public_names_have_docstrings():
    assert all(getattr(lusv, name).__doc__ for name in lusv.__all__)


def test_the_stub_has_the_names_of_the_native_module():
    def compare(tree, value):
        stated = {each.name: each for each in tree.body if hasattr(each, "name")}
        assert set(stated) == {name for name in vars(value) if not name.startswith("_")}
        for name, each in stated.items():
            if isinstance(each, ast.ClassDef):
                compare(each, getattr(value, name))

    compare(ast.parse(Path(lusv.__file__).with_name("_native.pyi").read_text()), lusv._native)
