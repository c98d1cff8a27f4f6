"""Recognises Python 2, and lists what must change."""

import re
from typing import Any

MOST_LINES = 8
STATEMENT = r"(?:^|[:;])\s*"

# What finds the old form in a line without its strings and comments, that form, and today's.
CHANGES = [
    (STATEMENT + r"print\s+[^\s(=]", "print x", "print(x)"),
    (STATEMENT + r"print\s*\"", "print x", "print(x)"),
    (STATEMENT + r"exec\s+[^\s(=]", "exec code", "exec(code)"),
    (STATEMENT + r"raise\s+[\w.]+\s*,", "raise Error, text", "raise Error(text)"),
    (r"^\s*except\s+[\w.]+\s*,\s*[a-z]\w*\s*:", "except Error, e", "except Error as e"),
    (r"<>", "<>", "!="),
    (r"`.+`", "backquotes", "repr(x)"),
    (r"(?<![\w.])\d+L\b", "10L", "10"),
    (r"\bur\"", 'ur"text"', 'r"text"'),
    (r"\bxrange\b", "xrange", "range"),
    (r"\braw_input\b", "raw_input", "input"),
    (r"(?<!\.)\b(unicode\(|basestring\b)", "unicode", "str"),
    (r"(?<!\.)\blong\(", "long", "int"),
    (r"\.iter(items|keys|values)\(", "d.iteritems()", "d.items()"),
    (r"\.has_key\(", "d.has_key(k)", "k in d"),
    (r"\bsys\.maxint\b", "sys.maxint", "sys.maxsize"),
    (r"\b(import|from)\s+cPickle\b", "cPickle", "pickle"),
    (r"\b(import|from)\s+Queue\s*($|import|as|,)", "Queue", "queue"),
    (r"\b(import|from)\s+c?StringIO\s*($|import|as|,)", "StringIO", "io"),
]
STRING_OR_COMMENT = r"""(?s)\"\"\".*?\"\"\"|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*"""


def changes(error: BaseException, text: str, line: int | None) -> list[dict[str, Any]]:
    """Empty unless an old form on `line` can have caused the error."""
    if not isinstance(error, (SyntaxError, NameError, AttributeError, ModuleNotFoundError)):
        return []
    blank = re.sub(STRING_OR_COMMENT, lambda found: '""' * (found[0][0] != "#") + "\n" * found[0].count("\n"), text)
    lines: dict[tuple[str, str], list[int]] = {}
    is_cause = False
    for number, code in enumerate(blank.split("\n"), 1):
        for pattern, old, new in CHANGES:
            if found := re.search(pattern, code):
                lines.setdefault((old, new), []).append(number)
                is_cause |= number == line and (isinstance(error, SyntaxError) or str(error.name) in found[0])
    if not is_cause:
        return []
    listed = [(old, new, sorted(set(numbers))[:MOST_LINES]) for (old, new), numbers in lines.items()]
    return [{"id": "python-change", "old": old, "new": new, "lines": at, "count": len(at)} for old, new, at in listed]
