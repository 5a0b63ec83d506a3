"""Closed classes of words that explanations rest on."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Only nouns with no everyday countable sense: "experience" and "work" do not belong here.
UNCOUNTABLE = words(
    "advice baggage clothing courage equipment evidence feedback fun furniture garbage happiness "
    "homework housework information jewellery jewelry knowledge laughter leisure luck luggage "
    "machinery money music news patience pollution progress rubbish scenery software stuff "
    "traffic underwear weather wildlife"
)
# Uncountable in most uses, so they need other evidence too, such as the editor's doubt.
MASS_NOUNS = words(
    "accommodation air attention behavior behaviour bread butter cash chaos cheese coffee "
    "coursework crime cutlery damage dust education electricity employment energy experience "
    "flour food fruit fuel guidance hair health help honesty ice interest juice lightning litter "
    "meat milk noise nonsense oil paper pasta peace pepper permission petrol poetry rain research "
    "rice safety salt sand sewage shampoo slang sleep smoke snow soap space spaghetti sugar tea "
    "thunder time toast toothpaste training transport transportation travel trouble violence "
    "vocabulary water wealth wisdom wood work"
)
# Singular in American English, and either singular or plural in British.
COLLECTIVE_NOUNS = words(
    "audience band committee council crew crowd family government jury public staff team"
)
ARTICLES = words("a an the")
DETERMINERS = ARTICLES | words(
    "this that these those my your his her its our their some any no every each all both another "
    "other much many few little less fewer most several either neither"
)
PREPOSITIONS = words(
    "about above across after against along among around as at before behind below beside between "
    "by despite down during except for from in inside into near of off on onto out outside over "
    "regarding since through throughout till to toward towards under until up upon with within "
    "without"
)
PRONOUNS = words(
    "i me you he him she her it we us they them there one ones who whom whose which what that "
    "mine yours hers ours theirs myself yourself himself herself itself ourselves yourselves "
    "themselves someone anyone everyone somebody anybody nobody something anything nothing "
    "everything others"
)
QUESTION_WORDS = words("what where when why how who which whose")
LINKING_WORDS = words(
    "and but or nor so because although though while whereas if unless whether when than however"
)
MODALS = words(
    "can could may might must shall should will would cannot can't couldn't mustn't shouldn't "
    "won't wouldn't"
)
FORMS_OF_DO = words("do does did don't doesn't didn't")
FORMS_OF_HAVE = words("have has had having haven't hasn't hadn't")
FORMS_OF_BE = words("be am is are was were been being isn't aren't wasn't weren't")
AUXILIARIES = MODALS | FORMS_OF_DO | FORMS_OF_HAVE | FORMS_OF_BE
# Each pair is the form for he, she or it, then the form for they.
AGREEING_FORMS = (
    ("is", "are"),
    ("was", "were"),
    ("isn't", "aren't"),
    ("wasn't", "weren't"),
    ("doesn't", "don't"),
    ("hasn't", "haven't"),
)
TAKE_GERUND = words(
    "admit appreciate avoid consider delay deny discuss dislike enjoy fancy finish imagine involve "
    "keep mention mind miss postpone practise practice quit recommend resist risk stand stop "
    "suggest worth"
)
TAKE_GERUND_OR_TO = words("begin continue hate like love prefer start")
TAKE_OBJECT_AND_TO = words(
    "advise allow ask beg cause convince enable encourage expect forbid force invite like need "
    "oblige order permit persuade remind require teach tell urge want warn"
)
INTRANSITIVE = words(
    "appear arise arrive become belong come consist deteriorate die disappear emerge exist expire "
    "fall go happen last occur originate remain rise seem vanish"
)
STATE_VERBS = words(
    "agree be believe belong contain cost depend hate have hope know like live love mean need own "
    "prefer remember seem think understand want wish"
)
_NEGATIVES = words("not no never nothing nobody nowhere none neither cannot hardly without")
CONTRACTIONS = words(
    "I'm I've I'll I'd you're you've you'll you'd he's he'll he'd she's she'll she'd it'll we've "
    "we'll we'd they're they've they'll they'd that's there's here's what's where's who's how's "
    "let's isn't aren't wasn't weren't don't doesn't didn't haven't hasn't hadn't can't couldn't "
    "won't wouldn't shouldn't mustn't needn't o'clock would've should've could've"
)
_WITHOUT_APOSTROPHE = frozenset(w.replace("'", "") for w in CONTRACTIONS if w.endswith("n't"))
RELATIVES = words(
    "mother father mum mom dad brother sister uncle aunt cousin grandmother grandfather grandma "
    "husband son daughter"
)
OWNERS_WITH_NO_PLURAL = words(
    "today yesterday tomorrow tonight everyone everybody someone somebody anyone anybody nobody "
    "people"
)
QUANTITIES = words("few little lot lots bit couple")
# An infinitive after one of these completes it, and gives no purpose: "a chance to win".
COMPLETED_BY_INFINITIVE = words(
    "ability attempt chance decision desire difficulty effort freedom idea need occasion "
    "opportunity option permission plan possibility problem reason right time way wish"
)
SUBJECTS = words("i you he she it we they there")
POSSESSIVES = words("my your his her its our their")
ADVERBS_BEFORE_VERB = words(
    "always usually often never also really sometimes already just still even rarely seldom ever"
)
MORE_THAN_ONE = words(
    "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty "
    "hundred thousand many several few both these those various numerous"
)
ONLY_ONE = words("a an one each every another this")
POINT_TO_ONE = words("same only first second third last")
DAYS = words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = words(
    "january february march april may june july august september october november december"
)
SEASONS = words("spring summer autumn winter")
OPENERS = words(
    "however moreover furthermore therefore nevertheless firstly secondly thirdly finally lastly "
    "unfortunately fortunately luckily actually besides also anyway personally consequently "
    "additionally obviously nowadays suddenly first second well overall"
)
# Phrases that stand apart from their sentence, between commas.
ASIDES = frozenset({
    "for example", "for instance", "of course", "in fact", "in my opinion", "on the other hand",
    "first of all", "in addition", "in conclusion", "to sum up", "as a result", "what is more",
    "what's more", "by the way", "however", "in other words", "all in all", "to be honest",
})  # fmt: skip
# Words that sound alike. The catalogue says what each means, under `confused.<word>`.
SOUND_ALIKES = tuple(
    map(
        words,
        (
            "their there they're", "its it's", "your you're", "whose who's", "than then",
            "to too two", "lose loose", "quiet quite", "weather whether", "affect effect",
            "advice advise", "accept except", "were where wear", "know now", "live life leave",
            "hear here", "choose choice", "think thing", "of off", "been bean",
            "poor pour", "desert dessert", "caught court", "sauce source",
            "saw sore", "passed past", "breath breathe", "belief believe",
        ),
    )
)  # fmt: skip
# A speller must never put these in a learner's mouth.
NEVER_SUGGESTED = words(
    "anal anus arse ass asses asshole bastard bitch bitches boob boobs chink cock cocks coon crap "
    "cum cunt dick dicks dyke fag faggot fuck fucked fucker fucking fucks nigga nigger niggers "
    "penis piss pissed porn prick pussy rape raped raping retard retarded shit shits shitty slut "
    "tit tits twat vagina wank whore whores"
)


def is_negative(word: str) -> bool:
    lower = word.lower()
    return lower.endswith("n't") or lower in _NEGATIVES or lower in _WITHOUT_APOSTROPHE
