"""Puts a rendered site into a folder, touching only files that a build wrote."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path, PurePosixPath

from bmref.core.errors import BadInput
from bmref.store.files import write_atomically

MANIFEST = ".bmref-site.json"
_STAGING = ".bmref-staging"
# What a killed build, or a file manager, leaves in a folder that its owner calls empty.
_LITTER = (_STAGING, f".{MANIFEST}", ".DS_Store", "._", ".directory", "Thumbs.db", "desktop.ini")


def written_before(out: Path) -> set[str]:
    """The files of the last build. A folder that holds anything else, and no build, is refused."""
    try:
        if not (out / MANIFEST).exists():
            names = sorted(path.name for path in out.iterdir()) if out.exists() else []
            theirs = [name for name in names if not name.startswith(_LITTER)]
            if theirs:
                raise BadInput(
                    f"{out} holds files that bmref did not write, such as {theirs[0]}. Choose an empty or new folder."
                )
            return set()
        names = json.loads((out / MANIFEST).read_bytes())["files"]
        return {name for name in names if _inside(out, name)}
    except OSError as error:
        raise BadInput(f"Cannot use {out} for the site: {error.strerror}.") from None
    except BadInput:
        raise
    except (ValueError, KeyError, TypeError):
        raise BadInput(
            f"{out / MANIFEST} is damaged, so bmref cannot tell its files from yours. Choose a new folder."
        ) from None


def _inside(out: Path, name: str) -> bool:
    """A plain path under `out`, with no link on the way."""
    path = PurePosixPath(name)
    plain = not path.is_absolute() and ".." not in path.parts and "\\" not in name and ":" not in name
    return plain and bool(path.parts) and not any((out / parent).is_symlink() for parent in path.parents[:-1])


def publish(files: dict[str, bytes], out: Path) -> int:
    """Write all files aside first, so that a failure leaves the last site whole. Gives the stale files removed."""
    before = written_before(out)
    if ".gitignore" not in before and (out / ".gitignore").exists():  # the folder's owner wrote their own
        files = {name: content for name, content in files.items() if name != ".gitignore"}
    for name in sorted(files):
        target = out / name
        taken = target.is_dir() or (name not in before and (target.exists() or target.is_symlink()))
        if taken or not _inside(out, name) or target.parent.is_file():
            raise BadInput(f"{target} is in the way, and bmref did not write it. Move it, or choose another folder.")
    staging = out / _STAGING
    folders = {(staging / name).parent.relative_to(staging) for name in files}
    try:
        shutil.rmtree(staging, ignore_errors=True)
        for folder in folders:
            (staging / folder).mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (staging / name).write_bytes(content)
        # Claim the new names before using them, so that a killed build leaves no file unlisted.
        _list(out, before | files.keys())
        for folder in folders:
            (out / folder).mkdir(parents=True, exist_ok=True)
        for name in files:
            (staging / name).replace(out / name)
        stale = [out / name for name in before - files.keys() if (out / name).is_file()]
        for path in stale:
            path.unlink()
            with suppress(OSError):
                os.removedirs(path.parent)  # as far up as they are empty
        _list(out, set(files))
    except OSError as error:
        raise BadInput(f"Cannot write the site to {out}: {error.strerror}.") from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return len(stale)


def _list(out: Path, names: set[str]) -> None:
    write_atomically(out / MANIFEST, json.dumps({"files": sorted(names)}, indent=0).encode())
