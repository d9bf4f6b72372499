"""template, import, add, effects, export and forget."""

import inspect
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import bmref
from bmref.cli import complete
from bmref.cli.reply import Json, drawn, joined
from bmref.cli.screen import complain, write
from bmref.core.cards.fields import COLUMNS, CardField
from bmref.core.errors import BadInput
from bmref.own.output import is_standard_output

if TYPE_CHECKING:
    from bmref.own.report import Report

Out = Annotated[Path | None, Option(metavar="FILE", readable=False, help="Left out: standard output.")]
Force = Annotated[bool, Option("--force", "--overwrite", help="Replace a file that exists.")]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would change, and stop.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The file's, if bmref cannot tell.")]
DefaultSet = Annotated[
    str | None, Option("--set", metavar="SET", autocompletion=complete.sets, help="For the file's rows that name none.")
]


def _report(report: "Report", as_json: bool, *, dry_run: bool = False) -> None:
    from bmref.cli.draw.import_report import report as draw

    drawn(report, as_json, lambda screen: draw(screen, report, dry_run=dry_run)).show()


def _deliver(content: bytes, out: Path | None, as_json: bool, then: str = "") -> None:
    if out is not None and is_standard_output(out):
        return  # a message would end up inside the file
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
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a sheet to fill in with a set's missing cards.

    It is CSV, or a workbook if you name it .xlsx.

    \b
    bmref template vov --out vault.xlsx
    """
    if as_json and out is None:
        raise BadInput("A template is a sheet, not JSON. Add --out FILE, or leave out --json.")
    content = bmref.template(" ".join(name), out=out, overwrite=force)
    _deliver(content, out, as_json, " Fill it in, then read it in with `bmref import`.")


def import_(
    file: Annotated[Path, Argument(readable=False, help="CSV, TSV, xlsx or JSON.")],
    dry_run: DryRun = False,
    encoding: Encoding = None,
    set: DefaultSet = None,
    as_json: Json = False,
) -> None:
    """Take cards, house rulings or a table from a file.

    \b
    bmref import vault.csv --dry-run
    bmref import house.json
    """
    _report(bmref.import_file(file, dry_run=dry_run, encoding=encoding, set=set), as_json, dry_run=dry_run)


def add(
    name: Annotated[list[str], Argument(autocompletion=complete.cards, help="As printed.")],
    dry_run: DryRun = False,
    as_json: Json = False,
    **columns: Any,
) -> None:
    """Enter the one card in your hand, or amend a known one.

    A new card needs --set and --kind.

    \b
    bmref add "My Room" --set vov --kind "Trap Room" --treasure mage --damage 2
    bmref add Negatron --level1 "The wording on my card." --effect1 "+1 damage"
    """
    _report(bmref.add(" ".join(name), dry_run=dry_run, **columns), as_json, dry_run=dry_run)


def _option(field: CardField) -> inspect.Parameter:
    """The option of `add` for a sheet's column. It takes text, which is read as a cell is."""
    metavars = {"number": "N", "flag": "[yes|no]", "wording": "TEXT", "effect": "PHRASE"}
    option = Option(
        f"--{field.name.replace('_', '-')}",
        metavar=metavars.get(field.form, field.name.upper()),
        help=f"{field.help} Alone, it means yes." if field.form == "flag" else field.help,
        autocompletion=complete.sets if field.name == "set" else None,
    )
    annotation: Any = Annotated[str | None, option]
    return inspect.Parameter(field.name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation)


def _with_column_options(signature: inspect.Signature) -> inspect.Signature:
    name, *others, _columns = signature.parameters.values()
    options = [_option(field) for field in COLUMNS.values() if field.name != "name"]
    return signature.replace(parameters=[name, *options, *others])


# typer takes a command's options from its signature.
add.__signature__ = _with_column_options(inspect.signature(add))  # type: ignore[attr-defined]


def spell_out_flags(args: list[str]) -> list[str]:
    """typer has no option whose value may be left out, so --advanced alone and --no-advanced get theirs here."""
    flags = [f"--{name}" for name, field in COLUMNS.items() if field.form == "flag"]
    spelt = []
    for arg, following in zip(args, [*args[1:], "--"], strict=True):
        if arg in flags and following.startswith("--"):
            arg += "=yes"
        elif arg.replace("--no-", "--", 1) in flags and arg not in flags:
            arg = arg.replace("--no-", "--", 1) + "=no"
        spelt.append(arg)
    return spelt


def effects(as_json: Json = False) -> None:
    """List the phrases that tell the oracle what a card of yours does.

    \b
    bmref effects
    """
    from bmref.cli.draw.effects import effects as draw

    found = bmref.effects()
    drawn(found, as_json, lambda screen: draw(screen, found)).show()


def export(
    query: Annotated[list[str] | None, Argument(autocompletion=complete.query, help="Left out: every card.")] = None,
    format: Annotated[
        str | None, Option("--format", metavar="FORMAT", help="csv, tsv, json, sqlite, xlsx or data.")
    ] = None,
    out: Out = None,
    force: Force = False,
    credit: Annotated[str | None, Option(metavar="NAME", help="With --format data: whom to credit.")] = None,
    sets: Annotated[
        str | None,
        Option(
            metavar="A,B", envvar="BMREF_SETS", autocompletion=complete.sets, help="The sets in play, for is:playing."
        ),
    ] = None,
    as_json: Json = False,
) -> int:
    """Write the cards of a query to a file.

    \b
    bmref export --format json --out backup.json
    bmref export is:mine --format csv
    bmref export is:mine --format data
    """
    if as_json and out is None and (format := format or "json").lower() != "json":
        raise BadInput(f"--json cannot go with --format {format} on standard output. Add --out FILE.")
    exported = bmref.export(joined(query), format=format, out=out, sets=sets, force=force, credit=credit)
    for warning in exported.warnings:
        complain(warning)
    nothing = "Nothing written." if exported.warnings else "No card matches. Nothing written."
    if exported.cards or (out is None and exported.content):
        _deliver(exported.content, out, as_json)
    elif out is None:
        complain(nothing)
    else:
        drawn({"file": None, "bytes": 0}, as_json, lambda screen: screen.say(nothing)).show()
    return int(not exported.cards)


def forget(
    ids: Annotated[
        list[str] | None, Argument(metavar="ID...", autocompletion=complete.cards, help="Ids or names.")
    ] = None,
    only: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Just this value of theirs, such as effect2.")
    ] = None,
    all: Annotated[bool, Option("--all", help="Every card and value of yours.")] = False,
    file: Annotated[
        Path | None, Option("--file", metavar="FILE", readable=False, help="What its import changed.")
    ] = None,
    dry_run: DryRun = False,
    encoding: Encoding = None,
    set: DefaultSet = None,
    as_json: Json = False,
) -> None:
    """Take back your own cards, and restore the built-in values.

    \b
    bmref forget VOV-negatron
    bmref forget Negatron --only effect2
    """
    report = bmref.forget(
        *ids or (), all=all, file=file, encoding=encoding, set=set, only=only or None, dry_run=dry_run
    )
    _report(report, as_json, dry_run=dry_run)
