"""The reader of the model-written textbook errors."""

from draftmark_training.corpora.textbook import parse_line, read_textbook


def test_markup():
    sentence = parse_line("modals", "We [needn't to|needn't|don't need to] run.")
    assert sentence.text == "We needn't to run."
    assert sentence.fixed == ("We needn't run.", "We don't need to run.")
    assert not sentence.is_correct
    assert parse_line("modals", "We need to run.").is_correct


def test_every_kind_is_in_every_split_and_no_line_is_in_two():
    train, dev, test = map(read_textbook, ("train", "dev", "test"))
    assert {s.kind for s in train} == {s.kind for s in dev} == {s.kind for s in test}
    assert not set(train) & set(dev) and not set(train + dev) & set(test)
