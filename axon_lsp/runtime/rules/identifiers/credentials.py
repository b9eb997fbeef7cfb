"""Passwords, keys, tokens and PINs: known by an issuer's prefix, or by their label and their look."""

import re
from collections.abc import Iterator
from itertools import chain

from axon_lsp.runtime.rules.frames import has, line
from axon_lsp.runtime.rules.identifiers.dates import NUMERIC_DATE
from axon_lsp.runtime.rules.identifiers.inserts import inserted
from axon_lsp.runtime.rules.identifiers.labels import FILLERS, Identifier, is_a_count
from axon_lsp.runtime.rules.identifiers.names import FUNCTION_WORDS
from axon_lsp.runtime.text.context import words_before, words_of
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.frequency import commonness
from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.tables import cell_at
from axon_lsp.runtime.text.wordlists import class_of_each, word_classes

_LABELS = Lookup(class_of_each("privacy/values", "credentials"))
_NOT_SECRETS = word_classes("privacy/values", "not_secrets")
_HINTS = word_classes("privacy/values", "beside_values")["credential_hints"]
_PREFIXES = ("sk-", "sk_", "rk_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox", "hf_", "npm_", "AIza", "ya29")
_ISSUED = re.compile(
    rf"(?<![^\W_])(?:(?:{'|'.join(_PREFIXES)})(?=[\w.-]{{0,60}}\d)[\w.-]{{16,}}\w|A[KS]IA[A-Z0-9]{{16}}\b"
    r"|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+)"
    r"|(?:(?<=://)|(?<= -u ))[^\s/:@]{0,100}+:(?P<login>[^\s/@]{1,200}+)(?:@|(?= http))"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s*+[A-Za-z0-9+/]{20}[\w+/=\s]*+(?:-----END [A-Z ]{0,40}-----)?"
)
_ISSUED_HINTS = ("_", "sk-", "glpat-", "xox", "AIza", "ya29", "IA", "eyJ", "-----", "://", " -u ")
_ARGUMENT = re.compile(
    # After a space, MySQL's `-p` is followed by the database.
    r"\b(?:(?:mysql|mariadb)[\w-]{0,8}+ [^\n|;]{0,120}?(?<= )-p|redis-cli [^\n|;]{0,120}?(?<= )-a "
    r"|(?:sshpass|mongo\w{0,8}+|(?:docker|podman|az|oc|cf) login) [^\n|;]{0,120}?(?<= )-p ?"
    r"""|sqlcmd [^\n|;]{0,120}?(?<= )-P ?|IDENTIFIED BY(?= ') )["']?(?P<value>[^\s"'-][^\s"']{3,100}+)"""
)
_OPENING_TAG = re.compile(r"<[A-Za-z][\w:-]{0,40}+>")
_PORT = re.compile(r" \d++:\d++$| ssh .*-p ?\d++$")
_AFTER_A_USER = re.compile(
    r"\b(?i:credentials?|creds|log ?[io]n|sign[ -]?in|user(?:name)? ?(?:/|and) ?pass(?:word)?)\b"
    r"""[^\n/:.]{0,40}?(?::|>| is| are| with| as)["\s]{1,4}"""
    r"""(?:[a-z][\w.@-]{1,60}+ / |[a-z][\w-]{1,30}+[/:]|Admin\w{0,8}+ ?/ ?)(?P<value>[^\s"'<>/]{6,100}+)(?!/)"""
)
_USER_HINTS = ("cred", "login", "log in", "logon", "log on", "sign in", "sign-in", "pass")
# Unlike "boarding pass:" and "second pass:".
_PASS_AS_A_KEY = re.compile(r"""(?im)(?:^[ \t*-]*+|[_."'<]|[,/|;{] ?|\buser\w*+\W++\S++ )pass\W{1,5}\Z""")
_VALUE = re.compile(
    r"""(?<![^\s:=|>(\[])(?:(["'])(?P<quoted>[^"'\n]{3,200}+)\1(?!:)"""
    r"""|(?P<bare>\d{3,4} \d{3,4}\b|[^\s"'<>=:|(\[][^\s"'<>|&]{2,200}+))"""
)
_BEFORE_ITS_LABEL = re.compile(
    r"""(?<![^\s"'(])(?P<value>[^\s"']{4,100}+)["']? (?:as|is) (?:the|your|his|her|their|my|\w+'s) """
    r"(?=(?P<label>[\w-]++(?: [\w-]++){0,3}))"
)
_ORDER_TO_USE = re.compile(r"(?:\b(?:Use|Enter|Type)|(?:can|just|and|then|[Pp]lease|,) (?:use|enter|type)) \Z")
_AFTER_A_LABEL = frozenset("for to of on and or when that you if in at".split())
_STAND_IN = re.compile(r"^[$%<@]|^--|[(\[{•…]|(?i:xxx)|\*\*|\.\.\.|^[A-Z]+(?:_[A-Z]+)+$|^https?:|^[~.]?/|EXAMPLE")
# "SHA-256", "12-character" and "base64-encoded" describe a password.
_SPECIFICATION = re.compile(r"(?i:sha|aes|utf|base|md|pbkdf|argon|oauth)-?\d[\d.]*\w{0,2}(?:-[a-z]+)?|[\d+-]+-[a-z]+")
_PARTICIPLE = re.compile(r"ed$|\w{4}(?:ing|ble|ive|(?<!f)ly)$|\.|^case-")
_ADJECTIVE = re.compile(r"\w{4}(?:ous|ful|less|ical|ial|ional|ary|ient|where)$|^non-")
_FILE = re.compile(r"\.[a-z]{2,4}$")
_SETS_TO = frozenset(("is", "was", "to", "be", ":", "=", "|", "'s", "now", "es", "est", "ist", "lautet"))
_LINKS = (
    FILLERS - {"on", "of", "under", ",", "with", "a", "the"}
    | _SETS_TO
    | {"will", "has", "been", "set", "reset", "changed"}
)
_OF_USERS = re.compile(r"(?i)user|account|login|credential|admin|member")
_A_NAME = re.compile(r"[a-z\d_.-]+|[A-Z\d_:. -]+|.*(?: |@\w+\.).*")
_ENDS_A_CLAUSE = re.compile(r"[^ :]|\Z| (?:[|(—#-]|(?:and|but|so|until|for|if)\b)")
_LEADS_TO_A_LOGIN = re.compile(
    r"\b(?:(?:use|using|enter|type|try|with) the"
    r"|(?:(?:log|sign) ?in|connect)(?: (?:as|to)(?: the)? \w+)? (?:with|using)"
    r"|(?:user(?:name)?|in as) (?:is |: )?\w+ (?:,|and)|username (?:is |: )?(?!and|or)\w+)$"
)
_SETTING = frozenset(("set", "reset", "change", "changed", "update", "updated", "defaults"))
# "A password is protection", "the weakness of the password is length", "Reset password: click"
_NOT_THE_SUBJECT = "((a | any | no) _? | (of | to | about) (the | your) | reset | change | forgot | forgotten) /"
_LONG_LINK = re.compile(r", (?:it is|which is|value :)|\(.*\) :")
_REACH = 90
_LONGEST_LABEL = 24


def credentials(document: Document) -> Iterator[Identifier]:
    # Only ASCII is lowered, so that offsets hold.
    text, lowered = document.text, document.text.encode("ascii", "replace").decode().lower()
    spans = chain(_by_form(text, lowered), _in_sql(document), _by_label(document, lowered))
    return (Identifier(*span, "credential") for span in spans)


def _by_form(text: str, lowered: str) -> Iterator[Span]:
    for issued in _ISSUED.finditer(text) if any(map(text.__contains__, _ISSUED_HINTS)) else ():
        if issued[0].startswith("-") or not _stands_in(issued["login"] or issued[0][:60]):
            yield issued.span("login" if issued["login"] else 0)
    for argument in _ARGUMENT.finditer(text) if " -p" in lowered or " -a " in text or " BY '" in text else ():
        if not _stands_in(argument["value"]) and not _PORT.search(argument[0]):
            yield argument.span("value")
    for pair in _AFTER_A_USER.finditer(text) if any(map(lowered.__contains__, _USER_HINTS)) else ():
        if _looks_chosen(value := pair["value"].rstrip(".,;:)")) and not _stands_in(value):
            yield pair.start("value"), pair.start("value") + len(value)


def _in_sql(document: Document) -> Iterator[Span]:
    for start, (end, table, column) in document.derived(inserted).items():
        value = document.text[start:end][:200]
        # With no list of columns, only its look tells the password from the user's name.
        if not column and _OF_USERS.search(table) and _looks_chosen(value) and not _A_NAME.fullmatch(value):
            column = "password"
        if _is_secret(document, start, value, words_of(f"{column}:"), is_quoted=True):
            yield start, end


def _by_label(document: Document, lowered: str) -> Iterator[Span]:
    text = document.text
    hints = [each.end() for part in _HINTS if part in lowered for each in re.finditer(part, lowered)]
    # "Code" and "key" are common, and mostly in no label. A label may be a tag's name.
    around = (text[max(0, end - _LONGEST_LABEL) : end + _LONGEST_LABEL].replace("<", " ") for end in hints)
    hints = [end for end, excerpt in zip(hints, around, strict=True) if _LABELS.among(words_of(excerpt))]
    # The label may be in an attribute, which is read after the value: `<property name="password">`.
    hints += [tag.end() for tag in _OPENING_TAG.finditer(text)] if hints and "</" in text else ()
    position = 0
    for hint in sorted(hints):
        position = max(position, hint)
        while (match := _VALUE.search(text, position, hint + 4 * _REACH)) and match.start() < hint + _REACH:
            start, value = match.start(match.lastgroup or 0), match["quoted"] or match["bare"].rstrip(".,;:)]}")
            is_quoted, position = bool(match["quoted"]), match.start() + 1
            has_a_purpose = text.endswith("the password ", 0, start) and text.startswith(" to ", match.end())
            is_whole = is_quoted or has_a_purpose or _is_mixed(value) or _ENDS_A_CLAUSE.match(text, start + len(value))
            lead = words_before(document, start)[-12:] if is_whole else []
            if _is_secret(document, start, value, lead, is_quoted=is_quoted):
                yield start, start + len(value)
    for match in _BEFORE_ITS_LABEL.finditer(text) if hints else ():
        words, value = words_of(match["label"].lower()), match["value"]
        is_ordered = _ORDER_TO_USE.search(text, max(0, match.start() - 16), match.start()) and " as the " in match[0]
        is_marked = _is_mixed(value) or text[match.end("value")] != " " or is_ordered
        for _, last, _ in _LABELS.among(words)[:1] if is_marked else ():
            # In "1234 is the PIN length", the label only describes another noun.
            is_the_noun = last == len(words) or words[last] in _AFTER_A_LABEL
            if is_the_noun and _is_secret(document, match.start("value"), value, [*words[:last], "is"]):
                yield match.span("value")


def _is_secret(document: Document, start: int, value: str, lead: list[str], *, is_quoted: bool = False) -> bool:
    """`lead` has the words before it, which must end in a label and a link such as "is"."""
    if len(value) < 3 or not (labels := _LABELS.among(lead)):
        return False
    first, last, kind = labels[-1]
    link, end = lead[last:], start + len(value)
    # In "the password for Ana's account is", more stands between the label and its value.
    is_linked = _LINKS.issuperset(link) or (link[0] in ("for", "of", "to", "on") and link[-1] in _SETS_TO - {"to"})
    if not (is_linked or _LONG_LINK.fullmatch(" ".join(link))) or kind == "harmless" or _stands_in(value):
        return False
    if kind == "terse":
        return _looks_chosen(value) and _PASS_AS_A_KEY.search(document.text, max(0, start - 60), start) is not None
    if kind == "key":
        is_issued = len(value) >= 16 and _is_mixed(value) and " " not in value
        return is_issued and not all(map(_is_a_word, words_of(value))) and not ("/" in value and _FILE.search(value))
    if re.fullmatch(r"[\d -]+", value):
        is_long_enough = len(value) > 3 or lead[first].startswith(("cv", "security"))
        return is_long_enough and not NUMERIC_DATE.fullmatch(value) and not is_a_count(document, end)
    if _is_mixed(value):
        return len(value) > 4 and lead[first] != "pin" and not _SPECIFICATION.fullmatch(value)
    if kind == "digits" or _NOT_SECRETS["states"].issuperset(words_of(value)):
        return False
    if is_quoted:
        return link[-1] in _SETS_TO if link else lead[first - 1 : first] == ["with"]
    # A header's next cell names another column.
    is_a_column = document.text.startswith(" |", end) and not cell_at(document, start)
    opens_a_line = document.text[start - 1] == "\n"
    return not is_a_column and _is_a_chosen_word(value, lead[:first], link, opens_a_line=opens_a_line)


def _is_a_chosen_word(word: str, before_label: list[str], link: list[str], *, opens_a_line: bool) -> bool:
    """Whether a bare word is the password, and not what is said about it."""
    # "Give the password to support" sets none, and after "and" another subject begins.
    is_set = link and link[-1] in _SETS_TO and (link[-1] != "to" or not _SETTING.isdisjoint(before_label + link))
    is_to_be_used = not link and _is_to_be_used(word.lower(), before_label)
    if not (is_set or is_to_be_used) or "and" in link or _PARTICIPLE.search(word):
        return False
    if not {"his", "her", "my", "'s"}.isdisjoint(before_label[-2:]) or not all(map(commonness, words_of(word))):
        return True
    # An everyday word is as often the next line, or is said of something else than one password.
    is_of_another = link[-1:] != ["to"] and has(_NOT_THE_SUBJECT, line([*before_label, "|"]))
    is_an_adjective = commonness(f"{word.lower()}ly") > 0 or _ADJECTIVE.search(word) is not None
    return not (opens_a_line or is_of_another or is_an_adjective or word.lower() in FUNCTION_WORDS)


def _is_to_be_used(word: str, before_label: list[str]) -> bool:
    """As in "use the password sunshine" and "log in as ana, password sunshine", unlike "use the password manager"."""
    return bool(_LEADS_TO_A_LOGIN.search(" ".join(before_label))) and _NOT_SECRETS["compounds"].isdisjoint(
        (word, word.removesuffix("s"))
    )


def _is_mixed(value: str) -> bool:
    return any(map(str.isdigit, value)) or not set(value[:-1]).isdisjoint("!@#$%^*?")


def _looks_chosen(value: str) -> bool:
    """For a label that has other senses: letters with digits or marks, and no measure, standard or file."""
    has_both = re.search(r"[A-Za-z].*[\d!@#$%^*]|[\d!@#$%^*].*[A-Za-z]{3}", value) is not None
    return has_both and len(value) > 5 and not _SPECIFICATION.fullmatch(value) and not _FILE.search(value)


def _stands_in(value: str) -> bool:
    words = words_of(value)
    is_a_variable = not any(map(str.isdigit, value)) and bool(_LABELS.among(words))
    is_an_instruction = not _NOT_SECRETS["placeholders"].isdisjoint(words) and all(map(_is_a_word, words))
    return is_a_variable or is_an_instruction or len(set(value)) == 1 or _STAND_IN.search(value) is not None


def _is_a_word(word: str) -> bool:
    return len(word) < 4 + word.isdigit() or commonness(word) > 0 or word in _NOT_SECRETS["placeholders"]
