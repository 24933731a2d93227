"""What the judge is told of a language: `data/judge/CODE.toml`.

A list of words is one string, parted by spaces. A list of phrases is parted by commas. Both are compared
without their accents.
"""

from functools import cache
from importlib.resources import files

import msgspec

from bot.rules.model.cards import UNKNOWN_LANGUAGE

NEVER = "(?!)"


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    dictionary: bool = False
    """simplemma has one. Without it no slip is forgiven."""
    word_list: bool = False
    """pyspellchecker has a list that tells rare words. Without it, every word but a name counts as common."""
    sure_counts: bool = False
    """That list is counted from so much text that what it calls rare is rare. The others miss some."""
    marked: str = ""
    """The letters that carry a mark."""
    never_marked: str = ""
    """Where print leaves marks off, so that a card may too: the few words that a mark makes another."""
    stand_ins: tuple[dict[str, str], ...] = ()
    """For each way to type without them, a pattern and the letter that it stands for."""
    elides: bool = False
    """An apostrophe parts two words: l'arbre."""
    dotless_i: bool = False
    capital_nouns: bool = False
    compounds: bool = False
    """It closes two words up into one, so that a near word may be a new thing: snowwoman."""
    postpositions: bool = False
    """Its prepositions follow their noun."""

    articles: str = ""
    attached_articles: str = ""
    """Articles that are typed onto their word."""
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
    """Words that are a lead-in in a question alone: ¿no es un gato?"""
    laughter: str = NEVER
    """A pattern for a word that is an aside at any length."""

    conjunctions: str = ""
    """The first is what & stands for."""
    alternatives: str = ""
    prepositions: str = ""
    weak_links: str = ""
    """Prepositions that also make one thing of two words: sac à dos."""
    helpers: str = ""
    """Words such as "which is", before a link."""
    describing: str = ""
    """Words such as "big", which describe a thing and are no further try."""
    link_verbs: str = ""
    verb: str = NEVER
    """A pattern for the end of any other verb that can link two things."""

    numbers: dict[int, str] = {}
    ordinal_endings: str = ""

    endings: tuple[tuple[str, str], ...] = ()
    """The endings of a plural or a verb, and those of the listed form that they replace. A dash is none."""
    sure_endings: tuple[tuple[str, str], ...] = ()
    """Those that hold even if the dictionary lists the form as a word, as it does many plurals."""
    cases: tuple[tuple[str, str], ...] = ()
    """The same for a noun's cases. With these, whatever form the dictionary gives for a word counts."""
    only_listed_endings: bool = False
    """But not if the dictionary also files new words under their root: tuzluk under tuz."""
    having_endings: tuple[tuple[str, str], ...] = ()
    """Those that say "with" it, and count only where two things are named: şapkalı kedi."""
    infinitive: str = NEVER
    """A pattern for the end of a listed verb. Whatever the dictionary files under it is one of its tenses."""
    tenses: tuple[tuple[str, str], ...] = ()
    """Where the dictionary is no guide: a pattern for a verb's form, and the verbs that it could be of.

    The first pattern that matches decides.
    """
    pasts: tuple[tuple[str, str], ...] = ()
    """The same for forms that count only where the card is a tense itself: jumped, but not deserted."""
    derived: str = NEVER
    """A pattern for words that the dictionary files under another, though they mean something else."""
    probes: tuple[tuple[str, str], ...] = ()
    """An ending, and that of a form whose lemma shows a word to be a noun in its own right."""
    forms: str = ""
    """Forms that the endings or the dictionary get wrong, each as form:word."""
    own_meaning: str = ""
    """Words that only look like a form of another, or like a lead-in, and words that the dictionary lacks."""

    keyboard: str = "qwertyuiop asdfghjkl zxcvbnm"
    irregular_spelling: bool = False
    """A word's sound hardly tells its letters, so any inner letter may be wrong, and two in a long word."""
    respellings: str = ""
    """Real words that may pass as slips, because they are usually another word spelt by ear: lite."""
    missing_words: str = ""
    """Real words and names that the dictionaries lack, and that would otherwise pass as slips: cacio."""
    alike: str = ""
    """Groups of letters that are written for each other."""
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
