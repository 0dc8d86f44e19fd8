"""The built-in languages. Each alphabet follows the convention of that language's word games.

A letter outside the alphabet has its accents removed, so the alphabet determines which are kept.
"""

from dataclasses import dataclass
from string import ascii_lowercase

from wordlore.core.alphabet import Alphabet


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    #: The letters used in games, in the language's alphabetical order: see `Alphabet.notation`.
    notation: str
    #: Its non-ASCII letters, most frequent first. Used for language detection.
    signature: str = ""
    #: Its legacy Windows code page.
    encoding: str = "cp1252"
    capitalises_nouns: bool = False

    @property
    def alphabet(self) -> Alphabet:
        return Alphabet.parse(self.notation)


_RUSSIAN = ("абвгдежзийклмнопрстуфхцчшщъыьэюя", "оаеинртслвкпмудыяйзбгьчхшжцюфщёэъ")
_UKRAINIAN = ("абвгґдеєжзиіїйклмнопрстуфхцчшщьюя", "оаниівртескулмпдязьйбгчхцюшжєфїщґ")
_GREEK = ("αβγδεζηθικλμνξοπρστυφχψω", "αοιετνρσκπμλςυηάίόέγδήωχθφύώβξζψϊϋΐΰ")
_WELSH = "abc[ch]d[dd]ef[ff]g[ng]hijl[ll]mnop[ph]r[rh]st[th]uwy"
_CZECH = "aábcčdďeéěfgh[ch]iíjklmnňoópqrřsštťuúůvwxyýzž"
_HUNGARIAN = "aábc[cs]d[dz][dzs]eéfg[gy]hiíjkl[ly]mn[ny]oóöőpqrs[sz]t[ty]uúüűvwxyz[zs]"

_BUILT_IN_LANGUAGES = (
    Language("en", "English", ascii_lowercase),
    Language("fr", "French", ascii_lowercase, "éèâêîçïôûàœëùüæÿ"),
    Language("es", "Spanish", "abcdefghijklmnñopqrstuvwxyz", "óíáñéúü"),
    Language("de", "German", ascii_lowercase + "äöü", "äüöß", capitalises_nouns=True),
    Language("sv", "Swedish", ascii_lowercase + "åäö", "äöåé"),
    Language("pt", "Portuguese", ascii_lowercase, "áíçãéóêõúâôàü"),
    Language("it", "Italian", ascii_lowercase, "òàìèéù"),
    Language("nl", "Dutch", ascii_lowercase, "ëïéèĳöêü"),
    Language("pl", "Polish", "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż", "łąśężóćńź", "cp1250"),
    Language("ro", "Romanian", "aăâbcdefghiîjklmnopqrsștțuvwxyz", "ățșîâţş", "cp1250"),
    Language("tr", "Turkish", "abcçdefgğhıijklmnoöprsştuüvyz", "ışüçğöâîû", "cp1254"),
    Language("ru", "Russian", *_RUSSIAN, encoding="cp1251"),
    Language("uk", "Ukrainian", *_UKRAINIAN, encoding="cp1251"),
    Language("el", "Greek", *_GREEK, encoding="cp1253"),
    Language("da", "Danish", ascii_lowercase + "æøå", "æøåé"),
    Language("no", "Norwegian", ascii_lowercase + "æøå", "øåæéèêóòô"),
    Language("fi", "Finnish", ascii_lowercase + "åäö", "äöšžå"),
    Language("ca", "Catalan", "abcçdefghijkl[l·l]mn[ny]opqrstuvwxyz", "íéàóèï·òçüú"),
    Language("cy", "Welsh", _WELSH, "âïôêŵîŷûáëöéàäüíóúèìòùýÿẃẁẅỳ", "iso8859-14"),
    Language("cs", "Czech", _CZECH, "íáýěéřšžčůňúťóď", "cp1250"),
    Language("hr", "Croatian", "abcčćd[dž]đefghijkl[lj]mn[nj]oprsštuvzž", "čšžćđǉǌǆ", "cp1250"),
    Language("hu", "Hungarian", _HUNGARIAN, "áéóöőíüúű", "cp1250"),
)
LANGUAGES = {language.code: language for language in _BUILT_IN_LANGUAGES}
