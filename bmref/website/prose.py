"""The Markdown pages in site/pages. A link may point at rule:SLUG, card:ID or dispute:SLUG."""

import re
from collections.abc import Callable
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from bmref.model.words import slug
from bmref.website import addresses
from bmref.website.content import Content
from bmref.website.links import Linker


def render(source: str, content: Content, linker: Linker, figure: Callable[[str], str]) -> Markup:
    """A line that says `::: name` stands for templates/figures/name.html."""
    markdown = MarkdownIt("js-default")  # the default preset would pass HTML through
    parts = re.split(r"^::: (\S+)$", source, flags=re.MULTILINE)
    html = []
    for n, part in enumerate(parts):
        if n % 2:
            html.append(figure(part))
            continue
        tokens = markdown.parse(part)
        for before, token in pairwise(tokens):
            if before.type == "heading_open":
                before.attrSet("id", slug(token.content))
            else:
                _link(token.children or [], content, linker)
        html.append(markdown.renderer.render(tokens, markdown.options, {}))
    return Markup("".join(html))


def _link(tokens: list[Token], content: Content, linker: Linker) -> None:
    inside = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            inside = token.type == "link_open"
            kind, _, id = str(token.attrGet("href")).partition(":")
            if kind == "rule":
                token.attrSet("href", addresses.rule(content.rules[id]))
            elif kind == "card":
                token.attrSet("href", addresses.card(content.cards[id].id))
            elif kind == "dispute":
                token.attrSet("href", addresses.dispute(content.disputes[id].id))
        elif token.type == "text" and not inside:
            token.type, token.content = "html_inline", str(linker.link(token.content, ""))
