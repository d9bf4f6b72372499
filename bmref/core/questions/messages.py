"""What a look-up or a query can say."""

MESSAGES = {
    # Results.
    "corrected": "No exact match. Showing {shown}.",
    "read-as": "Read as {query}.",
    "several-names": "{number} names like it",
    "no-card": "No card found.",
    "suggestions": "Did you mean: {names}?",
    "hint": " Did you mean {choice}?",
    "no-rule": "There is no rule {number}. Chapter {chapter} ends with rule {chapter}.{last}.",
    "no-chapter": "There is no rule {number}. The chapters are numbered 1 to {last}.",
    "no-sort": "--sort needs a field after it, such as name or -damage.",
    # A query that cannot be read.
    "empty": "Give something to search for, such as: goblin kind:room",
    "too-long": "A query may be {limit} characters long; this one has {length}.",
    "too-deep": "A query may nest {limit} deep; this one goes deeper.",
    "open-quote": 'This quote is never closed. End the phrase with ".',
    "open-group": "This ( is never closed. Add its ).",
    "closes-nothing": "This ) closes nothing. Remove it, or add its (.",
    "missing-term": "A term is missing here. Add one, or put quotes round a word to search for it.",
    "lone-minus": "To leave a word out, put no space after the -.",
    "negated-value": "To leave cards out, put the sign before the field: -{field}:{value}.",
    "no-field": "A field must come first, as in kind:room or damage>=3.",
    "pattern": "A query takes no regular expression or wildcard. The start of a word is enough, and "
    '"or" goes between alternatives.',
    "compared-list": "A list cannot be compared. Write one number with no comma, or {field}:1,2 for either.",
    # A field or value that means nothing.
    "unknown-field": '"{field}" is no field.{hint} The fields are {fields}.',
    "no-value": "{field}{operator} needs a value after it.",
    "no-word": "This phrase has no word in it.",
    "no-number": '"{value}" is no number. Write {field}=3, {field}:3+, {field}:lt3 or {field}:2..4.',
    "no-level": "A miniboss has no level {value}; its levels are 1, 2 and 3.",
    "not-comparable": "{field} cannot be compared. Write {field}:{value}, or -{field}:{value} for the rest.",
    "unknown-value": '"{value}" does not go with {field}:.{hint} It takes {choices}.',
    "unknown-set": '"{value}" is no set.{hint} The sets are {codes}.',
    "nothing-in-play": (
        "No sets are known to be in play, so name them, as in set:base,vov. In a terminal, is:playing takes them from "
        "BMREF_SETS or from `bmref table new`."
    ),
}


def message(key: str, **values: object) -> str:
    return MESSAGES[key].format(**values)
