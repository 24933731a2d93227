"""What the judge knows of English words: which are real, and their plural and -ing forms.

The dictionary's own lemmas go too far for a drawing game (saw → see, ground → grind), so one is taken only
when the word is spelt as its plural or its -ing form would be.
"""

from collections.abc import Mapping
from functools import cache, lru_cache

from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that only look like a form of a shorter one: a drawing of either is no drawing of the other.
_OWN_MEANING = vocabulary("""
    bellows blinds blues boxers braces checkers chinos customs dice draughts glasses goods graphics jeans
    mars means media news overalls pants physics shorts spectacles tights woods
    batting bearing bedding booking bowling boxing building bunting canning carding catering clearing coating
    curling dressing earring evening fencing frosting heading housing icing landing lightning lining matting
    morning mugging netting padding parking piping pudding railing ringing seasoning setting shipping
    stocking stuffing tanning topping training wedding winding
""")
_ODD_PLURALS = {"busses": "bus", "leaves": "leaf", "lenses": "lens", "people": "person"}
_PLURAL_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("zes", ""), ("es", "is")),
    *(("men", "man"), ("ice", "ouse"), ("eet", "oot"), ("eeth", "ooth"), ("eese", "oose")),
    *(("children", "child"), ("oxen", "ox"), ("i", "us"), ("ia", "ium"), ("ae", "a"), ("eaux", "eau")),
)
_SINGULAR_ENDINGS = ("ss", "us", "is", "as", "os", "ics")


@cache
def dictionary() -> Mapping[str, str]:
    """Each English word form and its lemma."""
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary("en")


@lru_cache(maxsize=16384)
def is_known(word: str) -> bool:
    return dictionary().get(word) is not None or dictionary().get(word.capitalize()) is not None


@lru_cache(maxsize=16384)
def singular(word: str) -> str:
    if word in _OWN_MEANING or len(word) < 3:
        return word
    if word in _ODD_PLURALS:
        return _ODD_PLURALS[word]
    lemma = dictionary().get(word)
    if lemma and lemma != word:
        stems = (word.removesuffix(end) + stem for end, stem in _PLURAL_ENDINGS if word.endswith(end))
        if lemma in stems:
            return lemma
    if not word.endswith("s") or word.endswith("ss") or len(word) < 4:
        return word
    if is_known(word):
        # The dictionary files many plurals under themselves (scissors), or under a verb (paintings).
        return word[:-1] if not word.endswith(_SINGULAR_ENDINGS) and is_known(word[:-1]) else word
    if word.endswith(("ches", "shes", "sses", "xes")):
        return word[:-2]
    if word.endswith("ies") and is_known(word[:-3] + "y"):
        return word[:-3] + "y"
    # "childrens" is "children's" without its apostrophe, but "glasss" is no way to reach "glass".
    return word[:-1] if word[-2] == "s" else singular(word[:-1])


@lru_cache(maxsize=16384)
def without_ing(word: str) -> str:
    if not word.endswith("ing") or word in _OWN_MEANING or len(word) < 5:
        return word
    stem = word[:-3]
    verbs = {stem, stem + "e"}
    if stem[-1] == stem[-2] or stem.endswith("ck"):
        verbs.add(stem[:-1])
    if stem.endswith("y"):
        verbs.add(stem[:-1] + "ie")
    # Where the -ing form is filed under itself, as a noun, the past tense still shows the verb.
    for form in (word, stem + "ed"):
        if (lemma := dictionary().get(form)) in verbs:
            return lemma
    return word
