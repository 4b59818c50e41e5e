"""Telling a file's encoding, and decoding it. Line ends are kept as they are."""

import codecs
import re

from cdp_allennlp.core.errors import InputError

SAMPLE_BYTES = 1 << 16

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
# For each of the detector's names, the codec that reads the most files of that kind.
_CHINESE = {"gb": "gb18030", "big5": "cp950"}
_LEAD = 1.5
_ADVICE = "name the encoding, as in --encoding gb18030"
_ORDINARY = re.compile("[\t\n\r -~\u2010-\u2027\u3000-\u301f\u4e00-\u9fff\uff01-\uff5e]")
_UTF16_MARKS = re.compile("[\n ,.，。]")


def check_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(
            f"{encoding!r} is not a text encoding; try utf-8, gb18030 or big5"
        ) from None
    return encoding


def marked_encoding(head: bytes) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), None)


def detect(data: bytes) -> str:
    """The encoding of a file, or of its beginning. A doubtful guess is an error."""
    if found := marked_encoding(data) or _unmarked_utf16(data[:SAMPLE_BYTES]):
        return found
    first = re.search(rb"[\x80-\xff]", data)
    sample = data[first.start() :][:SAMPLE_BYTES] if first else b""
    as_utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(sample)
    damage = len(re.findall("[\udc80-\udcff]", as_utf8))
    if not damage or damage <= 5 * len(re.findall("[\u4e00-\u9fff]", as_utf8)) - 10:
        return "utf-8"
    import chardet  # late, as few files need it

    # Long stretches of markup would drown the evidence.
    guesses = chardet.detect_all(re.sub(rb"(?<=[ -~]{2})[ -~]{24,}", b" ", sample), True)
    scores: dict[str, float] = {}
    for guess in guesses:
        name = (guess["encoding"] or "binary data").lower()
        name = next((codec for key, codec in _CHINESE.items() if name.startswith(key)), name)
        scores.setdefault(name, guess["confidence"])
    (best, score), (other, next_score), *_ = [*scores.items(), ("something else", 0.0)]
    if best in _CHINESE.values() and score > _LEAD * next_score:
        return best
    if best == "binary data":
        raise InputError(f"not text in any known encoding; if it is text, {_ADVICE}")
    raise InputError(f"the encoding is ambiguous: it could be {best} or {other}; {_ADVICE}")


def _unmarked_utf16(sample: bytes) -> str | None:
    """Detectors look for zero bytes, and Chinese in UTF-16 has next to none."""
    if b"\xff" not in sample and sample.count(0) * 8 <= len(sample):
        return None
    scores = {}
    for codec in ("utf-16-le", "utf-16-be"):
        text = sample[: len(sample) // 2 * 2].decode(codec, "replace")
        marks = len(_UTF16_MARKS.findall(text))
        if marks and len(_ORDINARY.findall(text)) > 0.9 * len(text):
            scores[codec] = marks
    return max(scores, key=scores.__getitem__) if scores else None


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode by the byte order mark, else as `encoding`, else as detected."""
    codec = marked_encoding(data) or (check_encoding(encoding) if encoding else detect(data))
    try:
        return data.decode(codec)
    except UnicodeDecodeError as error:
        if codec == "cp950" and not encoding:
            return decode(data, "big5hkscs")
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: not {codec}; mend the file, or {_ADVICE}") from None


def decode_treebank(data: bytes, encoding: str | None = None) -> str:
    """UTF-8 if it is, whatever the file declares, since copies are often converted without
    their declaration. Otherwise what it declares, and last what is detected."""
    declared = _DECLARATION.match(data)
    for candidate in () if encoding or not declared else ("utf-8", declared[1].decode()):
        try:
            return decode(data, candidate)
        except InputError:
            continue
    return decode(data, encoding)
