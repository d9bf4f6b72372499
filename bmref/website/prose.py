"""The Markdown pages in site/pages. docs/site.md gives what they add to Markdown."""

import re
from collections.abc import Callable
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from bmref.core.words import slug
from bmref.website.links import Linker

_RULES = re.compile(r"\{rules: ([a-z0-9 -]+)\}$")


def render(source: str, linker: Linker, figure: Callable[..., str]) -> Markup:
    """A line that says `::: name` stands for templates/figures/name.html."""
    markdown = MarkdownIt("js-default")  # the default preset would pass HTML through
    headings = re.findall(r"^## (.+)$", source, flags=re.MULTILINE)
    linked: set[str] = set()
    html = []
    for n, part in enumerate(re.split(r"^::: (\S+)$", source, flags=re.MULTILINE)):
        if n % 2:
            html.append(figure(part, headings=headings))
            continue
        tokens = markdown.parse(part)
        for before, token in pairwise(tokens):
            if before.type == "heading_open":
                before.attrSet("id", slug(token.content))
            elif token.children:
                _set_rules_aside(token.children, figure)
                _link_names(token.children, linker, linked)
        html.append(markdown.renderer.render(tokens, markdown.options, {}))
    return Markup("".join(html))


def _set_rules_aside(paragraph: list[Token], figure: Callable[..., str]) -> None:
    """A paragraph that ends in `{rules: SLUG SLUG}` is a step, with those rules in its margin."""
    if found := _RULES.search(paragraph[-1].content):
        paragraph[-1].content = paragraph[-1].content[: found.start()]
        margin = figure("margin", slugs=found[1].split())
        paragraph.insert(0, Token("html_inline", "", 0, content='<span class="step"><span>'))
        paragraph.append(Token("html_inline", "", 0, content=f"</span>{margin}</span>"))


def _link_names(paragraph: list[Token], linker: Linker, linked: set[str]) -> None:
    """Names are linked once a page, and terms never, so that it still reads as prose."""
    inside = False
    for token in paragraph:
        if token.type in ("link_open", "link_close"):
            inside = token.type == "link_open"
        elif token.type == "text" and not inside:
            token.type, token.content = "html_inline", str(linker.link_names(token.content, linked))
