"""Make other corpora's entities agree with ANERcorp's.

There, a name leaves out the common noun that introduces it, as in مدينة حلب and شركة سوني. A people is not a person,
a national team is its country, and ministries and armies are not entities.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alsel_spacy import fold
from alsel_spacy.tagging.entity_labels import Entity

from .entities import OTHER, TaggedWord

# The label of words that teach nothing, because ANERcorp would label them in another way, or in no steady way.
DOUBTFUL = ""


class Text(NamedTuple):
    words: Sequence[str]
    entities: Sequence[Entity]


def _any_of(words: str) -> re.Pattern[str]:
    """One of these words, folded, with any proclitics and article."""
    return re.compile(f"[وف]?(?:[بك]?ال|لل|[بلك])?(?:{'|'.join(map(fold, words.split()))})")


_INTRODUCERS = _any_of(
    """مدينة ولاية محافظة إقليم منطقة جزيرة جزر نهر جبل جبال قطاع جمهورية مملكة إمارة دولة شارع مطار ميناء
    شمال جنوب شرق غرب شركة نادي فريق حركة صحيفة جريدة مجلة قناة وكالة"""
)
_TEAMS = _any_of("منتخب منتخبات")
_DOUBTFUL_HEADS = _any_of(
    """وزارة جيش قوات حكومة شرطة دولة إمبراطورية خلافة عالم بلاد مدن أرض جامع مسجد كنيسة متحف ملعب قلعة سوق
    مستشفى منتخب فريق برمجيات حلفاء شمس قمر"""
)
_PEOPLES = re.compile("[وف]?(?:[بك]?ال|لل)(?:.{3,}ي(?:ون|ين)|مسلم(?:ون|ين)|عرب|روم|يهود|فرس|مماليك|مغول|فرنج|اتراك)")
_UNIVERSITIES = _any_of("جامعة")
_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)")
_WHOLE_NAMES = ("جنوب افريقيا", "جزر القمر")


def tagged_entities(sentence: Sequence[TaggedWord]) -> list[Entity]:
    """An I- tag that continues nothing starts an entity."""
    entities: list[Entity] = []
    for n, (_, tag) in enumerate(sentence):
        label = tag[2:]
        if tag.startswith("I") and entities and entities[-1].end == n and entities[-1].label == label:
            entities[-1] = entities[-1]._replace(end=n + 1)
        elif label:
            entities.append(Entity(n, n + 1, label))
    return [entity for entity in entities if entity.label != OTHER]


def conforming(words: Sequence[str], entities: Sequence[Entity]) -> Iterator[Entity]:
    for entity in entities:
        name = [fold(word) for word in words[entity.start : entity.end]]
        first = name[0]
        has_more = len(name) > 1 and not _ARTICLE.match(first) and not " ".join(name).endswith(_WHOLE_NAMES)
        if entity.label == "PER":
            if not _PEOPLES.fullmatch(first):
                yield entity
        elif has_more and _TEAMS.fullmatch(first):
            yield Entity(entity.start + 1, entity.end, "LOC")
        elif has_more and _INTRODUCERS.fullmatch(first):
            yield entity._replace(start=entity.start + 1)
        elif _DOUBTFUL_HEADS.fullmatch(first):
            yield entity._replace(label=DOUBTFUL)
        elif _UNIVERSITIES.fullmatch(first):
            yield entity._replace(label="ORG")
        else:
            yield entity
