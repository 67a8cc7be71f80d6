"""The templates in this folder, which escape whatever they are given."""

from functools import cache
from typing import Any


@cache
def _environment() -> Any:
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, ""), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )


def render(name: str, **values: Any) -> str:
    return _environment().get_template(name).render(**values)
