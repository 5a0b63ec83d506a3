"""The closed classes of words that the tokeniser, the layout and the splitter go by."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Abbreviations, by what can follow their full stop.
TITLES = _words("mr mrs ms mx dr prof capt sgt lt mt")
# These lead into more of the sentence.
LEADING_ABBREVIATIONS = TITLES | _words("vs cf viz approx tel")
# These may also end a sentence.
ABBREVIATIONS = _words("st etc inc ltd jr sr ave rd dept feb aug sept")
# These keep their stop only in the middle of a sentence.
INNER_ABBREVIATIONS = _words(
    "incl excl esp eg ie ibid eds edn govt univ corp co bros assn blvd misc avg max min mins hr "
    "hrs yr yrs oz lb lbs ft sq jan apr jun jul sep oct nov dec tue tues thu thur thurs fri sth sb"
)
# These are abbreviations only before a number.
NUMBER_ABBREVIATIONS = _words(
    "no nos nr p pp pg para vol vols fig figs ch chap sec eq ed ext ref apt rs rp c ca mar"
)
# Nouns that take a letter as a label, which is then nobody's initial.
LETTERED = _words(
    "vitamin vitamins plan grade class group type option section part block gate room level "
    "letter size hepatitis appendix figure table point team generation gen an a"
)
FILE_TYPES = _words(
    "pdf doc docx odt rtf txt md xls xlsx csv ppt pptx jpg jpeg png gif svg heic mp3 mp4 wav mov "
    "avi zip rar exe apk htm html css js json xml py cpp php"
)
# Those that are also words (.it, .in, .me) would join sentences that only lack a space.
DOMAINS = _words("com org net edu gov io info ai tv eu uk de fr es pt br ru cn jp kr pl nl au ca")

SUBJECTS = _words("i you he she it we they there")
DETERMINERS = _words("a an the my your his her its our their this that these those")
PREPOSITIONS = _words("of to in at for with from by on about after before around until into")
# A line that stops on one of these was cut by its width, whatever follows.
UNFINISHED = _words(
    "a an the my your our their of to in at for with from by and or but because is are was were - ("
)
FUNCTION_WORDS = (
    SUBJECTS
    | DETERMINERS
    | PREPOSITIONS
    | _words(
        "and or but so because if when while although though as since then however also therefore "
        "what which who why how where is are was were am be has have had does did can could would "
        "should not some many most all both each every one no yes now here very me him them"
    )
)
# With a capital, these begin a sentence and are nobody's name.
SENTENCE_OPENERS = FUNCTION_WORDS | _words(
    "today yesterday finally first next last please moreover unfortunately sometimes people"
)
