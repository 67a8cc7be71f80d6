from alsel_spacy.lexicon import example_sentences
from alsel_spacy.lexicon.lexicon import Entry, Lexicon, Translation, Usage


def entry(count, *sentences):
    examples = [Usage(sentence, sentence.upper(), (0, 1), (0, 1)) for sentence in sentences]
    return Entry("word", "NOUN", count, False, [Translation("word", count, 1.0, examples)])


def sentences_of(lexicon):
    return ["".join(usage.source for usage in each.translations[0].examples) for each in lexicon.entries]


def test_without_room_for_all_the_later_examples_and_the_rarest_translations_go_first(monkeypatch):
    entries = [entry(10, "a", "b", "c"), entry(2, "d"), entry(1, "e"), entry(1, "a")]
    assert sentences_of(Lexicon.of(entries)) == ["abc", "d", "e", "a"]
    monkeypatch.setattr(example_sentences, "MAX_BYTES", 6)
    lexicon = Lexicon.of(entries)
    assert sentences_of(lexicon) == ["ab", "d", "", "a"]
    assert lexicon.example_count == 3
