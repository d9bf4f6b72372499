"""template, import, add, export and forget."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import bmref
from bmref.cli import complete
from bmref.cli.reply import Json, drawn, joined
from bmref.cli.screen import write
from bmref.errors import BadInput

if TYPE_CHECKING:
    from bmref.own.report import Report

Out = Annotated[Path | None, Option(metavar="FILE", readable=False, help="Left out: standard output.")]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would change, and stop.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The file's, if bmref cannot tell.")]
Number = Annotated[str | None, Option(metavar="N", help="As printed.")]
Wording = Annotated[str | None, Option(metavar="TEXT", help="The printed wording.")]


def _report(report: "Report", as_json: bool, *, dry_run: bool = False) -> None:
    from bmref.cli.draw.own import report as draw

    drawn(report, as_json, lambda screen: draw(screen, report, dry_run=dry_run)).show()


def _deliver(content: bytes, out: Path | None, as_json: bool, then: str = "") -> None:
    if out is not None:
        drawn(
            {"file": str(out), "bytes": len(content)}, as_json, lambda screen: screen.say(f"Wrote {out}.{then}")
        ).show()
    elif content.startswith((b"SQLite", b"PK")) and sys.stdout.isatty():
        raise BadInput("That format is not text. Name a file with --out.")
    else:
        write(sys.stdout, content)


def template(
    name: Annotated[list[str], Argument(metavar="SET", autocompletion=complete.sets, help="A code or title.")],
    out: Out = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a file that exists.")] = False,
    as_json: Json = False,
) -> None:
    """Write a sheet to fill in with a set's missing cards: CSV, or xlsx by its name.

    \b
    bmref template vov --out vault.xlsx
    """
    if as_json and out is None:
        raise BadInput("A template is a sheet, not JSON. Add --out FILE, or leave out --json.")
    content = bmref.template(" ".join(name), out=out, overwrite=overwrite)
    _deliver(content, out, as_json, " Fill it in, then take it back with `bmref import`.")


def import_(
    file: Annotated[Path, Argument(readable=False, help="CSV, TSV, xlsx, or JSON from `bmref export`.")],
    dry_run: DryRun = False,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Take your own cards, wording and corrections from a file.

    \b
    bmref import vault.csv --dry-run
    """
    _report(bmref.import_file(file, dry_run=dry_run, encoding=encoding), as_json, dry_run=dry_run)


def add(
    name: Annotated[list[str], Argument(help="As printed.")],
    set: Annotated[
        str, Option("--set", metavar="SET", autocompletion=complete.sets, help="A new name makes a new set.")
    ],
    kind: Annotated[str, Option("--kind", metavar="KIND", help="boss, miniboss, room, spell, hero or item.")],
    id: Annotated[str | None, Option("--id", metavar="ID", help="Its collector number.")] = None,
    copies: Number = None,
    treasure: Annotated[str | None, Option(metavar="ICONS", help='Such as "mage thief", "mage*2" or none.')] = None,
    room_type: Annotated[str | None, Option(metavar="TYPE", help="monster or trap.")] = None,
    advanced: Annotated[str | None, Option(metavar="[yes|no]", help="A room. Alone, it means yes.")] = None,
    damage: Number = None,
    xp: Number = None,
    health: Number = None,
    epic: Annotated[str | None, Option(metavar="[yes|no]", help="A Hero. Alone, it means yes.")] = None,
    phases: Annotated[str | None, Option(metavar="NAMES", help="A Spell: build, adventure or both.")] = None,
    explorer: Annotated[
        str | None, Option(metavar="[yes|no]", help="It bears the symbol. Alone, it means yes.")
    ] = None,
    text: Wording = None,
    level1: Wording = None,
    level2: Wording = None,
    level3: Wording = None,
    aliases: Annotated[str | None, Option(metavar="NAMES", help="Other names, parted by ;")] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Enter the one card in your hand.

    \b
    bmref add "My Room" --set "House Cards" --kind room --treasure mage \\
        --room-type trap --advanced no --damage 2
    """
    report = bmref.add(
        " ".join(name), set=set, kind=kind, dry_run=dry_run, id=id, copies=copies, treasure=treasure,
        room_type=room_type, advanced=advanced, damage=damage, xp=xp, health=health, epic=epic, phases=phases,
        explorer=explorer, text=text, level1=level1, level2=level2, level3=level3, aliases=aliases,
    )  # fmt: skip
    _report(report, as_json, dry_run=dry_run)


def spell_out_flags(args: list[str]) -> list[str]:
    """typer has no option whose value may be left out, so --advanced alone and --no-advanced get theirs here."""
    flags = ("--advanced", "--epic", "--explorer")
    spelt = []
    for arg, following in zip(args, [*args[1:], "--"], strict=True):
        if arg in flags and following.startswith("--"):
            arg += "=yes"
        elif arg.replace("--no-", "--", 1) in flags and arg not in flags:
            arg = arg.replace("--no-", "--", 1) + "=no"
        spelt.append(arg)
    return spelt


def export(
    query: Annotated[list[str] | None, Argument(autocompletion=complete.query, help="Left out: every card.")] = None,
    format: Annotated[
        str | None, Option("--format", metavar="FORMAT", help="csv, json, sqlite or xlsx. Left out: by --out, or csv.")
    ] = None,
    out: Out = None,
    as_json: Json = False,
) -> int:
    """Write the cards of a query to a file.

    \b
    bmref export --format json --out backup.json
    bmref export is:mine --format csv
    """
    if as_json and out is None and (format := format or "json").lower() != "json":
        raise BadInput(f"--json cannot go with --format {format} on standard output. Add --out FILE.")
    exported = bmref.export(joined(query), format=format, out=out)
    if exported.cards or out is None:
        _deliver(exported.content, out, as_json)
    else:
        drawn(
            {"file": None, "bytes": 0}, as_json, lambda screen: screen.say("No card matches. Nothing written.")
        ).show()
    return int(not exported.cards)


def forget(
    ids: Annotated[list[str] | None, Argument(metavar="ID...", autocompletion=complete.cards, help="Or names.")] = None,
    all: Annotated[bool, Option("--all", help="Every card and value of yours.")] = False,
    file: Annotated[
        Path | None, Option("--file", metavar="FILE", readable=False, help="The cards of this import.")
    ] = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Take back your own cards, and restore the built-in values.

    \b
    bmref forget VOV-negatron
    """
    _report(bmref.forget(*ids or (), all=all, file=file, encoding=encoding), as_json)
