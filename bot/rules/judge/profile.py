"""The settings that the judge has for each language, in `data/judge/CODE.toml`.

A list is one string, with spaces between words or commas between phrases. Both are compared without their
accents. In the judge, a "mark" is an accent or any other diacritic.
"""

from functools import cache
from importlib.resources import files

import msgspec

from bot.rules.model.cards import UNKNOWN_LANGUAGE

NEVER = "(?!)"


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    dictionary: bool = False
    """Whether simplemma has a dictionary for the language. Without one, no slip is forgiven."""
    word_list: bool = False
    """Whether to use pyspellchecker's word counts. Without them, every word but a name counts as common."""
    sure_counts: bool = False
    """Whether those counts are reliable enough to let a rare word pass as a spelling by ear."""
    marked: str = ""
    """The letters that carry a mark."""
    never_marked: str = ""
    """For a language that is usually printed without marks: the few words that a mark would change."""
    stand_ins: tuple[dict[str, str], ...] = ()
    """Each way to type without marks, as patterns and the letters that they stand for: ae for ä."""
    elides: bool = False
    """Whether an apostrophe separates two words, as in l'arbre."""
    dotless_i: bool = False
    capital_nouns: bool = False
    compounds: bool = False
    """Whether words join into compounds, so that a near miss such as snowwoman may name another thing."""
    postpositions: bool = False
    """Whether prepositions follow their noun."""

    articles: str = ""
    attached_articles: str = ""
    """Articles that are written as part of the next word."""
    fillers: str = ""
    """Words that may be left out inside a phrase."""
    contractions: dict[str, str] = {}
    """A preposition, and the words in which it has merged with an article."""
    lead_ins: str = ""
    """A semicolon in these or in the tails stands for a comma that has to be typed."""
    tails: str = ""
    asides: str = ""
    """Phrases that are lead-ins and tails alike."""
    negations: str = ""
    """Words that are a lead-in only in a question: ¿no es un gato?"""
    laughter: str = NEVER
    """A pattern for laughter, which is ignored however long it is."""

    conjunctions: str = ""
    """The words for "and". An & stands for the first of them."""
    alternatives: str = ""
    prepositions: str = ""
    weak_links: str = ""
    """Prepositions that can also be part of a single name, as in sac à dos."""
    helpers: str = ""
    """Words such as "which is", before a link."""
    describing: str = ""
    """Words such as "big", which describe a thing and do not count as another try."""
    link_verbs: str = ""
    verb: str = NEVER
    """A pattern for the end of any other verb that can link two things."""

    numbers: dict[int, str] = {}
    ordinal_endings: str = ""

    endings: tuple[tuple[str, str], ...] = ()
    """Plural and verb endings, each with the dictionary endings that it replaces. A dash means no ending."""
    sure_endings: tuple[tuple[str, str], ...] = ()
    """Endings that apply even if the dictionary lists the form as a word of its own."""
    cases: tuple[tuple[str, str], ...] = ()
    """The endings of a noun's cases. If there are any, every form that the dictionary gives also counts."""
    only_listed_endings: bool = False
    """Whether only these endings count, because the dictionary files new words under roots: tuzluk, tuz."""
    having_endings: tuple[tuple[str, str], ...] = ()
    """Endings that mean "with". They count only in a guess that names two things: şapkalı kedi."""
    infinitive: str = NEVER
    """A pattern for the end of a listed verb. Whatever the dictionary files under it is one of its tenses."""
    tenses: tuple[tuple[str, str], ...] = ()
    """Where the dictionary is no guide: a pattern for a verb's form, and the verbs that it could be of.

    The first pattern that matches decides.
    """
    pasts: tuple[tuple[str, str], ...] = ()
    """Like `tenses`, for past forms. They count only if the card is a verb form too: jumping, jumped."""
    derived: str = NEVER
    """A pattern for words that the dictionary files under another, though they mean something else."""
    probes: tuple[tuple[str, str], ...] = ()
    """Pairs of endings. A word is a noun of its own if swapping them gives a form that is filed under it."""
    forms: str = ""
    """Forms that the endings or the dictionary get wrong, each as form:word."""
    own_meaning: str = ""
    """Words that only look like a form of another, or like a lead-in, and words that the dictionary lacks."""

    keyboard: str = "qwertyuiop asdfghjkl zxcvbnm"
    irregular_spelling: bool = False
    """Whether sound is a poor guide to spelling. If so, one inner letter may be wrong, two in long words."""
    respellings: str = ""
    """Real words that may pass as slips, because they are usually another word spelt by ear: lite."""
    missing_words: str = ""
    """Real words and names that the dictionaries lack, and that would otherwise pass as slips: cacio."""
    alike: str = ""
    """Groups of letters that people mix up."""
    sounds: tuple[tuple[str, str], ...] = ()
    """A pattern and its sound, for the spellings that people swap. They are applied in order, to a
    word without its marks, and a doubled letter then counts as one.
    """

    typical: str = NEVER
    """A pattern found in most words. Detection loads no dictionary for a deck without it."""
    typical_share: float = 0.6


@cache
def profiles() -> frozenset[str]:
    names = (path.name for path in files("data").joinpath("judge").iterdir())
    return frozenset(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


@cache
def profile(code: str) -> Profile:
    name = code if code in profiles() else UNKNOWN_LANGUAGE
    return msgspec.toml.decode(files("data").joinpath("judge", f"{name}.toml").read_bytes(), type=Profile)


def language_code(tag: str) -> str:
    """The language of a tag such as pt-BR."""
    return tag.strip().lower().replace("_", "-").partition("-")[0]
