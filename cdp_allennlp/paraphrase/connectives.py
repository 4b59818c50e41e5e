"""Words that signal a discourse relation, and that a paraphrase must therefore keep."""

import regex

_WORDS = """
因为 由于 所以 因此 因而 从而 于是 以致 致使 导致 使得 既然 可见 鉴于 之所以 原来 结果
因 故 使
为了 以便 以免 免得 旨在 用以 为此 为 以
如果 假如 假使 假设 要是 倘若 一旦 万一 否则 不然 那么 的话 只要 只有 除非 无论 不论
不管 若 如 则 就 才 便
但是 可是 然而 不过 只是 虽然 尽管 即使 即便 哪怕 纵然 固然 反而 相反 仍然 依然 但 却
虽 而 仍
并且 而且 以及 同时 此外 另外 再者 加上 不但 不仅 不只 甚至 况且 何况 一方面 另一方面
一边 并 且 也 又 还 既 更
或者 还是 要么 与其 不如 宁可 或
首先 其次 然后 接着 随后 之后 以后 此后 后来 之前 以前 此前 最后 最终 终于 随着 直到 先
再 后 前 时 当
例如 比如 譬如 其中 包括 尤其 特别是 也就是说 换言之 总之 综上所述 总而言之 即
"""
# Negation and counting change a relation as surely as a connective does.
_OTHERS = "不没无非未别一二三四五六七八九十两第"
_PROTECTED = regex.compile(r"\L<words>", words=[*_WORDS.split(), *_OTHERS])


def protected_offsets(text: str) -> set[int]:
    return {
        offset
        for match in _PROTECTED.finditer(text, overlapped=True)
        for offset in range(*match.span())
    }
