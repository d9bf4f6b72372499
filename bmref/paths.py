"""Where bmref's own files and the user's files are."""

import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel has the files inside the package; a checkout has them beside it.
_FILES = PACKAGE / "_files" if (PACKAGE / "_files").is_dir() else PACKAGE.parent
DATA = _FILES / "data"
TEMPLATES = _FILES / "templates"
SITE = _FILES / "site"


def home() -> Path:
    """The per-user folder. Worked out here, since importing platformdirs slows every command."""
    if chosen := os.environ.get("BMREF_HOME"):
        return Path(chosen).expanduser()
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "bmref"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "bmref"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "bmref"


def own_cards() -> Path:
    return home() / "my-cards.json"
