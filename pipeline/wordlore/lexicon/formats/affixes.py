"""Parse a Hunspell .aff file, and generate the inflected forms of a stem. See hunspell(5)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from wordlore.lexicon.alphabet_option import is_letter
from wordlore.lexicon.formats.conversions import Conversions

Flags = frozenset[str]

_COMPOUND_DIRECTIVES = ("COMPOUNDFLAG", "COMPOUNDBEGIN", "COMPOUNDFIRST")
_compile_cached = lru_cache(20_000)(re.compile)


@dataclass(frozen=True, slots=True)
class Affix:
    """One PFX or SFX rule: remove `strip` from the word and attach `add`."""

    flag: str
    is_prefix: bool
    #: Whether it can combine with an affix at the other end of the word.
    is_cross_product: bool
    strip: str
    add: str
    #: The continuation flags: the affixes that may follow, and properties such as NEEDAFFIX.
    flags: Flags
    #: A regular expression that the word must match at the affix's end.
    condition: str
    #: The number of characters at that end that `condition` and `strip` examine.
    context_length: int


#: A null object, for a form that has no affix in some position.
_NO_AFFIX = Affix("", False, True, "", "", frozenset(), "", 0)


class AffixRules:
    """The directives and affix rules of the .aff file whose text is `source`."""

    def __init__(self, source: str = "") -> None:
        self._directives: dict[str, list[str]] = defaultdict(list)
        lines = [fields for line in source.split("\n") if (fields := re.findall(r"[^ \t]+", line))]
        for name, *values in lines:
            self._directives[name].append(values[0] if values else "")
        flag_type = "".join(self._directives["FLAG"][:1])
        self._flag_pattern = re.compile({"long": "..", "num": r"0*(\d+)"}.get(flag_type, "."))
        self._flag_set_cache: dict[str, Flags] = {}
        self._ignore_table = str.maketrans("", "", "".join(self._directives["IGNORE"]))
        self._need_affix_flags = self._get_directive_flags("NEEDAFFIX", "PSEUDOROOT")
        self._circumfix_flags = self._get_directive_flags("CIRCUMFIX")
        self._only_in_compound_flags = self._get_directive_flags("ONLYINCOMPOUND")
        self.forbidden_flags = self._get_directive_flags("FORBIDDENWORD")
        if self._directives["FORBIDWARN"]:
            self.forbidden_flags |= self._get_directive_flags("WARN")
        input_rules, output_rules = (
            [
                (fields[1], fields[2])
                for fields in lines
                if fields[0] == name and fields[2:] and fields[2][0] != "#"
            ]
            for name in ("ICONV", "OCONV")
        )
        self.conversions = Conversions(input_rules, output_rules)
        self.compound_directives = [name for name in _COMPOUND_DIRECTIVES if self._directives[name]]
        #: The flags that COMPOUNDRULE combines. English uses it only for ordinals, such as 21st.
        self.compound_rule_flags = frozenset(
            flag
            for rule in self._directives["COMPOUNDRULE"][1:]
            for flag in self._flag_pattern.findall(
                re.sub(r"[()*?]", "," if flag_type == "num" else "", rule)
            )
        )
        self._has_complex_prefixes = bool(self._directives["COMPLEXPREFIXES"])
        self._affixes_by_flag: dict[tuple[bool, str], list[Affix]] = defaultdict(list)
        cross_product_by_class: dict[tuple[str, str], bool] = {}
        for kind, flag, *rule in (
            fields for fields in lines if fields[0] in ("PFX", "SFX") and len(fields) > 3
        ):
            if rule[0] in ("Y", "N") and rule[1].isdecimal() and rule[1] != "0":
                cross_product_by_class[kind, flag] = rule[0] == "Y"
            elif flags := self._flag_pattern.findall(flag):
                self._add_affix(
                    kind == "PFX",
                    flags[0],
                    cross_product_by_class.get((kind, flag), False),
                    *rule[:3],
                )
        self._match_cache: dict[tuple[bool, str, str], list[Affix]] = {}
        self._outer_flags = frozenset(flag for is_outer, flag in self._affixes_by_flag if is_outer)
        self._inner_flags = frozenset(
            flag for is_outer, flag in self._affixes_by_flag if not is_outer
        )
        self._context_lengths = {
            key: max(affix.context_length for affix in affixes)
            for key, affixes in self._affixes_by_flag.items()
        }

    def _get_directive_flags(self, *directives: str) -> Flags:
        values = (value for name in directives for value in self._directives[name])
        return frozenset(flag for value in values for flag in self._flag_pattern.findall(value)[:1])

    def parse_flags(self, text: str) -> Flags:
        """Return the flags in `text`, which may be the number of an AF alias.

        The first AF line holds the alias count, so aliases are numbered from 1.
        """
        aliases = self._directives["AF"]
        if text.isdecimal() and len(text) < 9 and 0 < int(text) < len(aliases):
            text = aliases[int(text)]
        # There are few distinct flag sets, so stems share them.
        if text not in self._flag_set_cache:
            self._flag_set_cache[text] = frozenset(self._flag_pattern.findall(text))
        return self._flag_set_cache[text]

    def strip_ignored_characters(self, text: str) -> str:
        return text.translate(self._ignore_table)

    def _add_affix(
        self,
        is_prefix: bool,
        flag: str,
        is_cross_product: bool,
        strip: str,
        add: str,
        condition: str = ".",
    ) -> None:
        add, _, continuation_flags = add.partition("/")
        strip, add = (
            "" if text == "0" else self.strip_ignored_characters(text) for text in (strip, add)
        )
        flags = self.parse_flags(continuation_flags)
        if (
            not all(map(is_letter, self.conversions.convert_output(add)))
            or flags & self._only_in_compound_flags
        ):
            return  # The affix can never produce a word: for example, the l' of l'eau.
        letter_patterns = [
            f"[{negation}{re.escape(characters)}]"
            if characters
            else character
            if character == "."
            else re.escape(character)
            for negation, characters, character in re.findall(r"\[(\^?)([^\]]+)\]|(.)", condition)
        ]
        pattern = f"^{''.join(letter_patterns)}" if is_prefix else f"{''.join(letter_patterns)}$"
        context_length = max(len(letter_patterns), len(strip))
        affix = Affix(flag, is_prefix, is_cross_product, strip, add, flags, pattern, context_length)
        # COMPLEXPREFIXES allows two prefixes and one suffix, so prefixes and suffixes swap roles.
        self._affixes_by_flag[is_prefix != self._has_complex_prefixes, flag].append(affix)

    def _apply_affixes(
        self, word: str, flags: Flags, *, is_outer: bool
    ) -> Iterator[tuple[str, Affix]]:
        """Yield each affixed `word` with its affix: the suffixes in `flags`, or outer affixes.

        If `is_outer`, the affixes are the prefixes. Only the last (or first) few letters decide
        which rules match, so the matches are cached by those letters.
        """
        is_prefix = is_outer != self._has_complex_prefixes
        for flag in flags & (self._outer_flags if is_outer else self._inner_flags):
            if context_length := self._context_lengths.get((is_outer, flag)):
                context = word[:context_length] if is_prefix else word[-context_length:]
                if (matching_affixes := self._match_cache.get((is_outer, flag, context))) is None:
                    if len(self._match_cache) > 100_000:
                        self._match_cache.clear()
                    matching_affixes = self._match_cache[is_outer, flag, context] = [
                        affix
                        for affix in self._affixes_by_flag[is_outer, flag]
                        if (context.startswith if is_prefix else context.endswith)(affix.strip)
                        and _compile_cached(affix.condition).search(context)
                    ]
                for affix in matching_affixes:
                    retained_length = len(word) - len(affix.strip)
                    if retained_length or self._directives["FULLSTRIP"]:
                        rest = word[len(affix.strip) :] if is_prefix else word[:retained_length]
                        yield affix.add + rest if is_prefix else rest + affix.add, affix

    def generate_forms(self, stem: str, flags: Flags) -> Iterator[str]:
        """Yield each standalone word formed from `stem` with up to two suffixes and one prefix."""
        if flags & self._only_in_compound_flags:
            return
        if not flags & self._need_affix_flags:
            yield stem
        # Continuation flags let a prefix enable suffixes that the stem lacks, and vice versa.
        inherited_flags = frozenset().union(
            *(prefix.flags for _, prefix in self._apply_affixes(stem, flags, is_outer=True))
        )
        has_prefix = bool(flags & self._outer_flags)
        for word, suffix, second_suffix in self._apply_suffixes(stem, flags | inherited_flags):
            continuation_flags = (
                suffix.flags | second_suffix.flags if second_suffix.flags else suffix.flags
            )
            is_allowed_by_stem = suffix is _NO_AFFIX or suffix.flag in flags
            needs_circumfix = not continuation_flags.isdisjoint(self._circumfix_flags)
            needs_affix = second_suffix is _NO_AFFIX and (
                suffix is _NO_AFFIX or suffix.flags & self._need_affix_flags
            )
            if is_allowed_by_stem and not needs_circumfix and not needs_affix:
                yield word
            if (
                (has_prefix or not continuation_flags.isdisjoint(self._outer_flags))
                and suffix.is_cross_product
                and second_suffix.is_cross_product
            ):
                for prefixed_word, prefix in self._apply_affixes(
                    word, flags | continuation_flags, is_outer=True
                ):
                    if (
                        (prefix.is_cross_product or suffix is _NO_AFFIX)
                        and (
                            is_allowed_by_stem
                            or (suffix.flag in prefix.flags and prefix.flag in flags)
                        )
                        and (
                            suffix is _NO_AFFIX
                            or needs_circumfix == bool(prefix.flags & self._circumfix_flags)
                        )
                        and not (needs_affix and prefix.flags & self._need_affix_flags)
                    ):
                        yield prefixed_word

    def _apply_suffixes(self, stem: str, flags: Flags) -> Iterator[tuple[str, Affix, Affix]]:
        """Yield `stem` with zero, one and two suffixes, each with the suffixes applied."""
        yield stem, _NO_AFFIX, _NO_AFFIX
        for word, first_suffix in self._apply_affixes(stem, flags, is_outer=False):
            yield word, first_suffix, _NO_AFFIX
            if not first_suffix.flags.isdisjoint(self._inner_flags):
                for suffixed_word, second_suffix in self._apply_affixes(
                    word, first_suffix.flags, is_outer=False
                ):
                    yield suffixed_word, first_suffix, second_suffix
