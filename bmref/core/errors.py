"""The errors that bmref raises on purpose."""


class BadInput(ValueError):
    """Something that the user gave cannot be used. The message names the cause and the mend."""


class UnknownName(BadInput):
    """A name is no card, or could be several. `mends` maps each such name to its likeliest replacement.

    `choices` maps a name that several cards share to the id of each.
    """

    def __init__(self, message: str, mends: dict[str, str], choices: dict[str, list[str]] | None = None) -> None:
        super().__init__(message)
        self.mends, self.choices = mends, choices or {}


class DataError(Exception):
    """bmref's own data/ fails its check. Each problem names the file, the record and the field."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class BadRows(BadInput):
    """A sheet has errors, so nothing changed. Each names its row, column, value and mend."""

    SHOWN = 20

    def __init__(self, errors: list[str], note: str | None = None) -> None:
        many = f"{len(errors)} errors" if len(errors) > 1 else "1 error"
        lines = [f"Nothing changed, because of {many}:", *(f"  - {error}" for error in errors[: self.SHOWN])]
        if len(errors) > self.SHOWN:
            lines.append(f"and {len(errors) - self.SHOWN} more.")
        if note:
            lines.append(note)
        super().__init__("\n".join(lines))
        self.errors = errors
