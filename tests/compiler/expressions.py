"""Random expressions of the subset, each of a known type so that mypy would pass it."""

import re

TEXTS = ["", " a  b ", "İstanbul ß", "a😀b,\uffff", "Ab-12 ٣²", "x,,y\n", "\x1c\xa0é\ufeff", "it's 1_0", "-7", "ΑΣ"]
PATTERNS = [
    r"\w+", r"\b", r"\W*", r"[^\W_]+", r"(a)|(b)", r"\d+$", r".$", r"\s*", r"x*?", r"(?i)[h-j]|é", r"(?<=a).",
    r"[\S,]{2}", r"(?s)(?P<rest>.+?)\Z", r"^(\D)+", r"\w\s?", r"|b",
]  # fmt: skip
LEAVES = {
    "int": ["0", "1", "2", "-1", "-3", "7", "True", "False"],
    "float": ["0.5", "2.0", "-1.0", "0.0", "1e-07"],
    "str": list(map(repr, TEXTS)),
    "list": ["[]", "[1, 0, 2]", "[3, 3, -1, True]"],
    "texts": ["['b', 'a', '😀', '\\uffff']"],
    "tuple": ["()", "(1,)", "(1, 2, 0)"],
    "set": ["set()", "{1, 2}"],
    "dict": ["{}", "{2: 1, 1: 0}"],
    "pattern": list(map(repr, PATTERNS)),
}
# A word in angle brackets stands for an expression of that type.
FORMS = {
    "int": """<int> + <int>; <int> - <int>; <int> * <int>; <int> % <int>; -<int>; <int> & <int>
        <int> | <int>; abs(<int>); len(<str>); len(<set>); sum(<list>); min(<list>); max(<int>, <int>); <list>[<int>]
        int(<str>); int(<float>); <str>.find(<str>); <str>.count(<str>); <tuple>.index(<int>); <dict>[<int>]
        <dict>.get(<int>, <int>); <int> if <any> else <int>; <int> or <int>; <int> and <int>; not <any>; <any> == <any>
        <int> < <float> <= <int>; <str> < <str>; <tuple> >= <tuple>; <set> <= <set>; <set> > <set>; <int> in <set>
        <str> in <str>; <int> not in <list>; <str>.startswith(<str>); <str>.isdigit(); <str>.isalpha(); <str>.isalnum()
        <str>.isprintable(); <str>.isupper(); isinstance(<any>, int | tuple)
        all(x for x in <list>); next((x for x in <list> if x), 9); <set>.isdisjoint(<list>); <dict>.pop(<int>)""",
    "float": "<float> + <int>; <int> - <float>; <float> * <float>; <int> / <int>; -<float>; abs(<float>); float(<int>)",
    "str": """<str> + <str>; <str> * <int>; <str>[<int>]; <str>[<int>:<int>]; <str>[::-1]; <str>.lower()
        <str>.upper(); <str>.capitalize(); <str>.title(); <str>.strip(); <str>.rstrip(<str>); <str>.removesuffix(<str>)
        <str>.join(<texts>); <str>.replace('a', <str>); <str>.replace(',', <str>, <int>); str(<int>); str(<float>)
        json.dumps(<any>); re.sub(<pattern>, '[]', <str>); re.sub(<pattern>, lambda m: str(m.end()), <str>, count=2)""",
    "list": """<list> + <list>; <list> * <int>; <list>[<int>:]; <list>[<int>:<int>]; <list>[::-2]; <list>[::2]
        [*<tuple>, <int>]; sorted(<list>, key=abs, reverse=True); sorted(<set>); list(<dict>); list(reversed(<tuple>))
        list(range(<int>, <int>, -2)); [x * y for x in <list> if x for y in <tuple>]; list(filter(None, <list>))
        [a - b for a, b in zip(<list>, <tuple>, strict=True)]; [i + x for i, x in enumerate(<list>, <int>)]""",
    "texts": """<str>.split(); <str>.split(<str>); <str>.split(maxsplit=<int>); list(<str>.partition(','))
        sorted(<texts>); list(<str>.rpartition(' '))
        [json.dumps(re.findall(<pattern>, <str>))]; [json.dumps(re.split(<pattern>, <str>))]
        [json.dumps([m.span(), m.groups()]) for m in re.finditer(<pattern>, <str>)]
        [m[0] for m in (re.match(<pattern>, <str>), re.fullmatch(<pattern>, <str>)) if m]""",
    "tuple": "<tuple> + <tuple>; tuple(<list>); <tuple>[:<int>]; (<int>, <int>); max(<tuple>, <tuple>)",
    "set": "set(<list>); <set> | <set>; <set> - <set>; <dict>.keys() - <list>; {<int>, <int>}",
    "dict": "<dict> | <dict>; {<int>: <int>, **<dict>}; dict.fromkeys(<list>, <int>); {x: <int> for x in <tuple>}",
}
ANY = ("int", "float", "str", "list", "texts", "tuple", "dict")


def expression(random, kind="any", depth=3):
    kind = random.choice(ANY) if kind == "any" else kind
    if not depth or kind not in FORMS:
        return random.choice(LEAVES[kind])
    form = random.choice(re.split(r"; |\n +", FORMS[kind]))
    return re.sub(r"<(\w+)>", lambda hole: f"({expression(random, hole[1], random.randrange(depth))})", form)
