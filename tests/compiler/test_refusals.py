"""What the compiler cannot compile exactly, it refuses by file and line."""

import pytest

from bmref.website.compiler import Unsupported, compile_script

REFUSED = [
    "return 2 ** x",
    "return f'{x!r}'",
    "return f'{x:>3}'",
    "return 2 // x",
    "return x[1::2]",
    "return b'a'",
    "return 2**53 and 9007199254740992",
    "return open(x)",
    "return x.casefold()",
    "return x.encode",
    "return x.find('a', 2)",
    "return x.__class__",
    "return sorted(x, cmp=1)",
    "return map(max, x)",
    "return math.log(x)",
    "return re.match(x, 'a')",
    r"return re.match(r'(a)\1', x)",
    "return re.match('(?:(a)|b)+', x)",
    "return re.match('(a*)?', x)",
    "return re.match('(?m)^a', x)",
    "return re.match('(?a)a', x)",
    "return msgspec.convert(x, bytes)",
    "return msgspec.convert(x, typing.Annotated[str, msgspec.Meta(max_length=2)])",
    "return lambda y=iter(()): y",
    "return lambda y=x: y",
    "return lambda y=[]: y",
    "x[x.pop()] += 1",
    "global y",
    "with x: pass",
    "for y in x: pass\n    else: pass",
    "try: x.y\n    except AttributeError: pass",
    "class Inner: pass",
]


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    def compile_source(source):
        (tmp_path / f"{tmp_path.name}.py").write_text(f"import dataclasses, math, re, typing, msgspec\n{source}\n")
        monkeypatch.syspath_prepend(tmp_path)
        return compile_script(tmp_path.name, ["f"], tmp_path.name)[0]

    return compile_source


@pytest.mark.parametrize("line", REFUSED, ids=range(len(REFUSED)))
def test_a_line_outside_the_subset_is_refused(line, compiled, tmp_path):
    with pytest.raises(Unsupported, match=rf"{tmp_path.name}\.py:3: cannot compile"):
        compiled(f"def f(x):\n    {line}")


@pytest.mark.parametrize("base", ["dict", "typing.NamedTuple", "typing.TypedDict"])
def test_a_class_that_is_based_on_a_built_in_value_is_refused(base, compiled):
    with pytest.raises(Unsupported, match=r"\.py:2: cannot compile a class that is based on"):
        compiled(f"class A({base}): a: int\ndef f(): return A(a=1)")


def test_a_field_that_cannot_be_converted_is_refused_at_its_class(compiled):
    with pytest.raises(Unsupported, match=r"\.py:2: cannot compile a conversion to BytesType"):
        compiled("class A(msgspec.Struct): a: bytes\ndef f(x): return msgspec.convert(x, A)")


def test_a_dataclass_is_refused(compiled):
    with pytest.raises(Unsupported, match=r"\.py:3: cannot compile a class with a decorator"):
        compiled("@dataclasses.dataclass\nclass A: a: int\ndef f(): return A(1)")


def test_a_module_that_does_more_than_define_is_refused(compiled):
    with pytest.raises(Unsupported, match=r"\.py:3: cannot compile a statement at the top level"):
        compiled("NAMES = []\nNAMES.append(1)\ndef f(): return NAMES")


def test_only_what_is_reached_is_compiled(compiled):
    script = compiled("def f(): return 'reached'\ndef g(): return open('not called')")
    assert "reached" in script
    assert "not called" not in script
