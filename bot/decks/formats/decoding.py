"""Reads a deck file as text, and tells the user what to send instead of a file that is not text."""

import re

from bot.decks.deck import DeckFault, Remarks, UnusableDeck, excerpt
from bot.decks.doubts import Question, encoding_way
from bot.language import deferred
from bot.text import NotText, decode_text

PASTE_INSTEAD = deferred(
    "Copy the words out of it and paste them, or save them as a .txt, .csv or .xlsx file."
)
_PICTURE = deferred(
    "That is a picture, and I cannot read words from one. Type or paste the words, one on each line."
)
_OTHER_FORMATS = (
    (
        rb"\xd0\xcf\x11\xe0",
        deferred(
            "That is an old Excel or Word file (.xls, .doc), or one with a password. "
            "Save it as .xlsx or CSV without a password, or paste the words."
        ),
    ),
    # Translators: {advice} is a whole sentence on what to do instead.
    (rb"%PDF-", deferred("That is a PDF. {advice}", advice=PASTE_INSTEAD)),
    # Translators: {advice} is a whole sentence on what to do instead.
    (rb"\{\\rtf", deferred("That is a rich text (.rtf) document. {advice}", advice=PASTE_INSTEAD)),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|avi|mif)|BM....\0\0|II\*\0|MM\0\*",
        _PICTURE,
    ),
    (
        rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ",
        deferred("That is a compressed file. Unpack it and send the list inside."),
    ),
)
_LATIN_PAGES = ("cp1252", "cp1250", "cp1254", "cp1257")
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|head|meta|svg)\b", re.IGNORECASE)
_LINE_END = re.compile(r"(?<!\r)\r+\n|[\r\v\f\x85\u2028\u2029]")


def decode(data: bytes, remarks: Remarks) -> str:
    """Returns the text of a file, with every kind of line end changed to a newline."""
    for signature, refusal in _OTHER_FORMATS:
        if re.match(signature, data, re.DOTALL):
            raise UnusableDeck(refusal, DeckFault.OTHER_FORMAT)
    try:
        text, encoding = decode_text(data)
    except NotText:
        raise UnusableDeck(
            deferred("That is not a word list that I can read. Send a .txt, .csv or .xlsx file."),
            DeckFault.OTHER_FORMAT,
        ) from None
    if _MARKUP.match(text):
        raise UnusableDeck(
            # Translators: {advice} is a whole sentence on what to do instead.
            deferred("That is a web page or an XML file. {advice}", advice=PASTE_INSTEAD),
            DeckFault.OTHER_FORMAT,
        )
    if not text.isascii() and not encoding.startswith("utf"):
        text = data.decode(_ask_code_page(text, encoding, remarks), "replace")
    return _LINE_END.sub("\n", text)


def _ask_code_page(text: str, detected: str, remarks: Remarks) -> str:
    """Quotes a word for the user to check, and offers its spellings in the code pages that look alike."""
    # The code pages agree on the commonest accents, so the highest letter is the likeliest to be wrong.
    word = max(re.findall(r"\w+", text), key=max, default=text).encode(detected, "replace")
    spellings: dict[str, str] = {}
    for page in (detected, *(_LATIN_PAGES if detected in _LATIN_PAGES else ())):
        spellings.setdefault(word.decode(page, "replace"), page)
    ways = {page: encoding_way(page, excerpt(spelling)) for spelling, page in spellings.items()}
    if len(ways) == 1:
        remarks.note(ways[detected].told)
    return remarks.ask(Question.ENCODING, detected, ways)
