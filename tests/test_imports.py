"""The package imports each public name when it is first used."""

import pytest
from isolated import run_python

import fastermind as fm


@pytest.mark.slow
@pytest.mark.parametrize("name", fm.__all__)
def test_any_name_can_be_the_first_that_is_used(name):
    assert run_python(f"from fastermind import {name}; print({name}.__name__)").strip() == name


def test_names_are_listed_before_they_are_used():
    run_python("""
        import fastermind as fm
        assert [name for name in dir(fm) if not name.startswith("_")] == sorted(fm.__all__)
        assert not hasattr(fm, "solver")
    """)
