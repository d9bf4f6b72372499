import bmref
from benchmarks.ask_accuracy import questions


def test_it_answers_questions_as_ask_does(visit):
    page = visit("search.html?q=goblin")
    page.wait_for_function("Boolean(bmref.ask)")
    texts = [question["text"] for question in questions("tuning")]
    on_page = page.evaluate("(texts) => texts.map((text) => bmref.ask(text))", texts)
    for text, got in zip(texts, on_page, strict=True):
        found = bmref.ask(text)
        assert got["answers"] == [f"{answer.kind}:{answer.id}" for answer in found.answers], text
        assert got["sure"] == found.sure, text
