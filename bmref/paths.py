"""Where bmref's own files and the user's files are."""

import os
import sys
from pathlib import Path
from typing import Literal, get_args

PACKAGE = Path(__file__).parent
# A wheel has the files inside the package; a checkout has them beside it.
_FILES = PACKAGE / "_files" if (PACKAGE / "_files").is_dir() else PACKAGE.parent
DATA = Path(os.environ.get("BMREF_DATA") or _FILES / "data")  # the tests give a copy without owners' files
TEMPLATES = _FILES / "templates"
SITE = _FILES / "site"
# The files that bmref keeps for the user: see store/user_file.py.
UserFileName = Literal["my-cards", "house", "table", "imports"]


def home() -> Path:
    """The per-user folder. Worked out here, since importing platformdirs slows every command."""
    if chosen := os.environ.get("BMREF_HOME"):
        return Path(chosen).expanduser()
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "bmref"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "bmref"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "bmref"


def user_file(name: UserFileName) -> Path:
    return home() / f"{name}.json"


def previous_copy(name: UserFileName) -> Path:
    """The file as it was before its last change."""
    return home() / f"{name}.previous.json"


def lock_file(name: UserFileName) -> Path:
    """Beside the file itself, so that homes that link to one file share its lock."""
    return Path(os.path.realpath(user_file(name))).with_suffix(".lock")


def cache() -> Path:
    return home() / "cache"


def is_kept_by_bmref(path: Path) -> bool:
    """Whether writing here would overwrite a file of the per-user folder, by whatever link or spelling."""
    kept = [place(name) for name in get_args(UserFileName) for place in (user_file, previous_copy, lock_file)]
    target = Path(os.path.realpath(path))
    if any(target == Path(os.path.realpath(file)) for file in kept):
        return True
    if target.exists() and any(file.exists() and file.samefile(target) for file in kept):
        return True
    return target.parent == Path(os.path.realpath(cache()))
