"""Renders HTML pages from the templates beside this file. They escape all text, run no script and fetch nothing."""

from pizzacli.io.scene import COLOURS


def render(template: str, **values: object) -> str:
    import jinja2

    loader = jinja2.PackageLoader("pizzacli.io.text", "templates")
    pages = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return pages.get_template(template).render(values, colours=COLOURS) + "\n"
