"""The package's folders, and the one direction in which they import each other."""

import ast
from importlib.metadata import entry_points
from importlib.util import resolve_name

import pytest
from conftest import ROOT

import alsel_spacy

PACKAGE = ROOT / "alsel_spacy"
# Each may use those before it.
FOLDERS = """util ml text morphology tagging syntax dialect bitext alignment lexicon selection checks mt translation
formats pipeline report api cli""".split()


def imported_folders(path):
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        for name in names:
            top, _, rest = name.partition(".")
            if top == "alsel_spacy":
                yield rest.partition(".")[0] or "api"  # the package's own names are the documented functions


def test_the_top_holds_these_folders_and_few_modules():
    assert {path.parent.name for path in PACKAGE.glob("*/*.py")} == set(FOLDERS)
    assert len(list(PACKAGE.glob("*.py"))) <= 5


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_imports_only_those_before_it(folder):
    allowed = FOLDERS[: FOLDERS.index(folder) + 1]
    for path in (PACKAGE / folder).rglob("*.py"):
        assert set(imported_folders(path)) <= set(allowed), path


def test_each_component_and_tokenizer_has_its_own_file_in_pipeline():
    points = [*entry_points(group="spacy_factories"), *entry_points(group="spacy_tokenizers")]
    modules = [point.module for point in points if point.name.startswith("alsel")]
    assert len(modules) == len(set(modules)) > 0
    assert all(module.startswith("alsel_spacy.pipeline.") for module in modules)


def test_no_folder_hides_a_documented_name(learned):
    assert all(callable(getattr(alsel_spacy, name)) for name in alsel_spacy.__all__)
