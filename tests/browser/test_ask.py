import tomllib

import bmref
from tests.support import ROOT


def test_it_answers_questions_as_ask_does(visit):
    page = visit("search.html?q=goblin")
    page.wait_for_selector("#results a")
    questions = [
        q["text"] for q in tomllib.loads((ROOT / "benchmarks/questions/tuning.toml").read_text("utf-8"))["question"]
    ]
    on_page = page.evaluate("(questions) => questions.map((question) => bmref.ask(question, 3).answers)", questions)
    assert on_page == [[f"{answer.kind}:{answer.id}" for answer in bmref.ask(q).answers] for q in questions]
