"""The scripts keep to what iOS 16.4, Chrome 111 and Firefox 121 have."""

import re

from tests.support import ROOT

TOO_NEW = re.compile(
    r"\b(params|searchParams|query|search\))\.size\b|\.groupBy\(|\.fromAsync\(|\.withResolvers\(|URL\.(canParse|parse)\("
    r"|AbortSignal\.any|\.checkVisibility\(|Popover\(|Iterator\.|\.(keys|values|entries)\(\)\.(map|filter|toArray)\("
    r"|\.(toBase64|fromBase64|isSubsetOf|symmetricDifference)\(|RegExp\.escape"
)


def test_no_script_uses_what_came_later():
    scripts = [*(ROOT / "site").rglob("*.js"), *(ROOT / "bmref/website/compiler").rglob("*.js")]
    assert len(scripts) > 5
    assert [(path.name, found[0]) for path in scripts for found in TOO_NEW.finditer(path.read_text("utf-8"))] == []
