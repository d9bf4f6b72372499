"""The core as scripts. They are kept in the cache with a hash of all that they are made from, so never go stale."""

import hashlib
import sys
import zlib
from contextlib import suppress
from functools import cache
from importlib import import_module

import msgspec
import rjsmin

from bmref import paths
from bmref.store.files import write_atomically
from bmref.website.compiler import compile_script

# Each module of core/page becomes core/NAME.js, which puts the functions of its `__all__` in bmref.core.NAME.
ENTRY_POINTS = (
    "board",
    "house",
    "planner",
    "question",
    "search",
)
# The board loads these only for an owner's cards or an older format: see `need_the_rest` in core/page/session.py.
_SELDOM_NEEDED = (
    "own.overlay.lay_over",
    "page.card_form._Form",
    "page.first_release.first_progress",
    "page.first_release.from_browser",
    "table.version_1.from_version_1",
)
# Asks V8 to compile all the functions as the script loads, off the main thread, and not during the first taps.
_EAGER = "//# allFunctionsCalledOnLoad"


@cache
def core_scripts() -> dict[str, str]:
    file, inputs = paths.cache() / "bmref-scripts.zlib", _fingerprint()
    with suppress(OSError, zlib.error, msgspec.DecodeError):  # zlib's checksum shows any damage
        made_from, scripts = msgspec.json.decode(zlib.decompress(file.read_bytes()), type=tuple[str, dict[str, str]])
        if made_from == inputs:
            return scripts
    scripts = {path: text for name in ENTRY_POINTS for path, text in _compiled(name).items()}
    with suppress(OSError):
        write_atomically(file, zlib.compress(msgspec.json.encode([inputs, scripts]), level=1))
    return scripts


def _fingerprint() -> str:
    sources = {
        path.relative_to(paths.PACKAGE).as_posix(): path.read_bytes()
        for pattern in ("core/**/*.py", "website/**/*.py", "website/**/*.js")
        for path in sorted(paths.PACKAGE.glob(pattern))
    }
    versions = [sys.version, msgspec.__version__, rjsmin.__version__]
    return hashlib.sha256(msgspec.json.encode([versions, sources])).hexdigest()


def _compiled(name: str) -> dict[str, str]:
    module = f"bmref.core.page.{name}"
    later = [f"bmref.core.{path}" for path in _SELDOM_NEEDED] if name == "board" else []
    first, second = compile_script(module, import_module(module).__all__, "bmref.core", later)
    rest = {f"core/{name}-rest.js": f"bmref.core.{name}.link({second});\n"} if later else {}
    return {f"core/{name}.js": f"{_EAGER}\nbmref.core.{name} = {first};\n"} | rest
