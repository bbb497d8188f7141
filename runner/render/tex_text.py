"""Any text as ASCII that LaTeX prints as that text, in every engine and font encoding."""

import unicodedata

from runner.views.text import one_line

_LONGEST = 1200  # a float cannot break across pages
_LONGEST_WORD = 24
_SPECIAL = {
    **{character: f"\\{character}" for character in "#$%&_"},
    # Braces keep these from ending an optional argument, forming a ligature or being a shorthand.
    **{character: f"{{{character}}}" for character in "[]*!?-"},
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    '"': "{''}",
    "<": r"\ensuremath{<}",
    ">": r"\ensuremath{>}",
    "|": r"\ensuremath{|}",
    "\N{MICRO SIGN}": r"\ensuremath{\mu}",
    "\N{PLUS-MINUS SIGN}": r"\ensuremath{\pm}",
    "\N{MULTIPLICATION SIGN}": r"\ensuremath{\times}",
    "\N{MIDDLE DOT}": r"\ensuremath{\cdot}",
    "\N{SQUARE ROOT}": r"\ensuremath{\surd}",
    "\N{LESS-THAN OR EQUAL TO}": r"\ensuremath{\leq}",
    "\N{GREATER-THAN OR EQUAL TO}": r"\ensuremath{\geq}",
    "\N{EN DASH}": "{--}",
    "\N{EM DASH}": "{---}",
    "\N{LEFT SINGLE QUOTATION MARK}": "{`}",
    "\N{RIGHT SINGLE QUOTATION MARK}": "{'}",
    "\N{LEFT DOUBLE QUOTATION MARK}": "{``}",
    "\N{RIGHT DOUBLE QUOTATION MARK}": "{''}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "ł": r"\l{}",
}
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"
    " varsigma sigma tau upsilon phi chi psi omega"
)
_SPECIAL |= {
    chr(0x3B1 + index): r"\ensuremath{" + ("o" if name == "omicron" else f"\\{name}") + "}"
    for index, name in enumerate(_GREEK.split())
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))


def tex(text: object, longest: int = _LONGEST) -> str:
    return " ".join(map(_word, unicodedata.normalize("NFC", one_line(text, longest)).split(" ")))


def _word(word: str) -> str:
    # A lone hyphen is left bare, so that the source stays readable.
    parts = ["-" if c == "-" and "--" not in word else _character(c) for c in word]
    return (r"\allowbreak{}" if len(word) > _LONGEST_WORD else "").join(
        "".join(parts[start : start + 4]) for start in range(0, len(parts), 4)
    )


def _character(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isascii():
        return character
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{letter}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"
