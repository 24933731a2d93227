"""The translators' template, and the calls that it is gathered from."""

import ast
import re
from io import StringIO
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.art.decoding.unusable import Fault, UnusableSketch
from bot.language.extraction import CHECKOUT, TEMPLATE, calls, from_javascript, literals, template

MODULES = {
    path.relative_to(CHECKOUT).as_posix(): path.read_text("utf-8")
    for package in ("bot", "cogs")
    for path in (CHECKOUT / package).rglob("*.py")
}
LOOKUP = "bot/language/sentences.py"
"""It passes on what its callers wrote."""
FILLED_LATER = "bot/art/decoding/unusable.py"
"""Its sentences get their values from `UnusableSketch.of`."""


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name is not None}


def keys(node, tree):
    """Of `**node`: a dict that is written out, the latest variable that holds one, or a function's."""
    match node:
        case ast.Dict():
            return {key.value for key in node.keys}
        case ast.Name():
            assignments = (n for n in ast.walk(tree) if isinstance(n, ast.Assign) and n.lineno < node.lineno)
            values = {n.lineno: n.value for n in assignments if ast.unparse(n.targets[0]) == node.id}
            return keys(values[max(values)], tree) if values else set()
        case ast.Call(ast.Name(name)):
            functions = (n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == name)
            return {key for function in functions for key in keys(function.body[-1].value, tree)}
    return set()


def faults(source):
    tree = ast.parse(source)
    for function, call in calls(source):
        texts = literals(function, call)
        if function == "locale_str" and any(keyword.arg == "wording" for keyword in call.keywords):
            continue  # it is worked out from entries by a function, whose own calls are checked
        if texts is None:
            yield f"line {call.lineno}: no literal"
        elif function != "locale_str":
            wanted = set().union(*map(placeholders, texts[1:] if function == "pgettext" else texts))
            given = set()
            for keyword in call.keywords:
                # Sentences that share a dict need not each use all of it.
                given |= {keyword.arg} if keyword.arg else keys(keyword.value, tree) & wanted
            if (wanted ^ given) - ({"count"} if function == "ngettext" else set()):
                yield f"line {call.lineno}: takes {sorted(wanted)}, given {sorted(given)}"


def extracted(checkout, path, source):
    (checkout / path).parent.mkdir(parents=True, exist_ok=True)
    (checkout / path).write_text(source, "utf-8")
    return {message.id: message for message in read_po(StringIO(template(checkout))) if message.id}


def test_the_template_is_up_to_date():
    fresh = (CHECKOUT / TEMPLATE).read_text("utf-8") == template()
    assert fresh, "Run `python -m bot.language`."


def test_every_call_has_a_literal_sentence_and_just_its_values():
    found = [
        f"{path}, {fault}"
        for path, source in MODULES.items()
        for fault in faults(source)
        if path != LOOKUP and not (path == FILLED_LATER and fault.endswith("given []"))
    ]
    assert not found, "\n".join(found)


def test_every_refused_upload_is_given_the_values_of_its_sentence():
    made = [
        call
        for source in MODULES.values()
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call)
        and getattr(call.func, "attr", "") == "of"
        and call.args
        and ast.unparse(call.args[0]).startswith("Fault.")
    ]
    assert made
    for call in made:
        values = {keyword.arg: 1 for keyword in call.keywords}
        error = UnusableSketch.of(Fault[call.args[0].attr], **values)
        assert placeholders(error.sentence.message) == values.keys(), ast.unparse(call)


def test_no_function_that_looks_up_a_sentence_shadows_the_underscore():
    for path, source in MODULES.items():
        for function in ast.walk(ast.parse(source)):
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
                nodes = list(ast.walk(function))
                local = {id(n) for c in nodes if isinstance(c, ast.comprehension) for n in ast.walk(c.target)}
                uses = {type(n.ctx) for n in nodes if getattr(n, "id", "") == "_" and id(n) not in local}
                assert uses != {ast.Load, ast.Store}, (path, function.name)


@pytest.mark.parametrize(
    "source",
    [
        "_(words)",
        "_(f'Hi {name}')",
        "_('a' if x else 'b')",
        "deferred('Hi {name}')",
        "_('Hi', name=name)",
        "_('Hi {}')",
        "_('Hi {who.name}', who=who)",
        "_('Hi {name}', **values)",
        "values = {'who': 1}\n_('Hi {name}', **values)",
        "ngettext('one', many, 2)",
        "ngettext('{count} for {name}', '{count} for {names}', 2, name=name)",
        "pgettext('button', 'Hi {name}')",
    ],
)
def test_a_faulty_call_is_noticed(source):
    assert len(list(faults(source))) == 1


def test_python_is_read(tmp_path):
    source = """
# Translators: a heading,
# and a short one.
title = f"# {_('Scores')}"
line = _(
    "Well done, "
    "{name}.",
    name=pgettext("nobody's name", "Someone"),
)
ngettext("{count} card", "{count} cards", 2), deferred("50% of it"), app_commands.locale_str("Guess")
"""
    found = extracted(tmp_path, "cogs/a.py", source)
    assert found["Scores"].auto_comments == ["Translators: a heading, and a short one."]
    assert found["Well done, {name}."].auto_comments == []
    assert found["Someone"].context == "nobody's name"
    assert {("{count} card", "{count} cards"), "50% of it", "Guess"} < found.keys()
    written = template(tmp_path)
    assert '#: cogs/a.py\n#, python-brace-format\nmsgid "Well done' in written
    assert "python-format" not in written
    (tmp_path / "cogs/a.py").write_text("\n\n" + source, "utf-8")
    assert template(tmp_path) == written


def test_javascript_is_read(tmp_path):
    source = """
// Translators: on a button.
const a = _("Send");
const b = [_("Saved"), ngettext("{count} line", "{count} lines", n)];
const c = (name) => (name ? _("To {name}", { name }) : pgettext("receiver", "You"));
"""
    found = extracted(tmp_path, "bot/canvas/static/a.js", source)
    assert found.keys() == {"Send", "Saved", ("{count} line", "{count} lines"), "To {name}", "You"}
    assert found["Send"].auto_comments == ["Translators: on a button."]
    assert found["You"].context == "receiver"


def missed_calls(script):
    made = re.findall(r"(?<![\w.$])(?<!function )(?:_|ngettext|pgettext)\(", script)
    return len(made) - sum(bool(entry.text) for entry in from_javascript(script))


def test_every_call_in_the_canvas_is_extracted():
    scripts = set(CHECKOUT.glob("bot/canvas/static/*.js"))
    assert [path.name for path in scripts if missed_calls(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("script", ["_(words)", '`${_("Saved")}`', '_("To {name}", { name: _("you") })'])
def test_a_call_that_babel_misses_is_noticed(script):
    assert missed_calls(script)


def test_html_is_read(tmp_path):
    source = """<title>VisLang</title><p>Unmarked</p>
<button data-t title="Send it">Send<svg><path d="M4"/></svg></button> after
<img alt="A sketch"><input placeholder="Q &amp; A" aria-label="Ask" value="1">"""
    found = extracted(tmp_path, "bot/canvas/static/a.html", source)
    assert found.keys() == {"Send it", "Send", "A sketch", "Q & A", "Ask"}
