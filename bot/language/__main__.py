"""`python -m bot.language [LOCALE...]`, in a checkout, updates the template and the catalogues.

It creates a catalogue for each locale that is named, and lists what still needs translating or fixing.
"""

import sys
from io import StringIO

from babel import UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po

from bot.language.extraction import CHECKOUT, TEMPLATE, template
from bot.language.upkeep import brought_up_to_date, problems, written

SHOWN = 10

if not (CHECKOUT / "pyproject.toml").exists():
    sys.exit("The template is written from a checkout of VisLang, and this is an installed copy.")
folder, text = (CHECKOUT / TEMPLATE).parent, template()
catalogues = {path: read_po(StringIO(path.read_text("utf-8-sig"))) for path in sorted(folder.glob("*.po"))}
for name in sys.argv[1:]:
    try:
        begun = Catalog(locale=name.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        begun = Catalog()
    if begun.locale is None:
        sys.exit(f"{name} is no locale. Give one such as nl or zh_TW.")
    catalogues.setdefault(folder / f"{begun.locale.language}.po", begun)

(CHECKOUT / TEMPLATE).write_text(text, "utf-8", newline="\n")
print(f"Wrote {TEMPLATE}.")
entries = read_po(StringIO(text))
for path, catalogue in catalogues.items():
    fresh = brought_up_to_date(catalogue, entries)
    path.write_text(written(fresh), "utf-8", newline="\n")
    found = list(problems(fresh, entries))
    print(f"{path.name}: {len(found) or 'nothing'} to do.")
    for entry, problem in found[:SHOWN]:
        print(f"  {entry.id!r} {problem}.")
