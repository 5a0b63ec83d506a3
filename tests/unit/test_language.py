import pytest

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.language import why_unreadable
from draftmark_analysis.text.segmentation import segment
from samples import SPANISH

BY_EAR = [
    "helo my nam is ali i hav ten yirs i lik futbol and i liv wiz my famili in smol hous",
    "mai frend is veri gud. hi lik pley futbol evri dey. wi go to skul togeder and wi it piza",
    "Helo ticher mi neim is Rosa ai laik inglish bat is veri dificol for mi",
    "yestrday i wnt to de bich wit mi mader an fader it woz veri hapi dei",
    "helo mi nam is pedro wat yor nam",
    "I lov mi kat. She iz blak and wite. She slip ol dey on mi bed and drinc milc.",
]
OTHER_LANGUAGES = [
    SPANISH,
    "Mijn naam is Pieter en ik woon in een klein dorp. We gaan vaak naar het strand of het bos.",
    "Am Sonntag war ich mit meiner Familie im Park, und was wir dort gesehen haben, ist schön.",
    "To jest mój dom i my bardzo lubimy tu mieszkać, bo jest duży i ma piękny ogród.",
    "Jag heter Anna och jag bor i Stockholm med min familj i ett litet hus vid havet.",
    "I miei amici sono molto simpatici e ogni sabato andiamo insieme al cinema.",
    "Nama saya Budi, saya suka bermain bola bersama teman setiap sore di lapangan.",
    "Benim adım Elif, her sabah okula gidiyorum ve arkadaşlarımla oyun oynuyorum.",
    "Jina langu ni Amani, ninapenda kucheza mpira kila siku baada ya shule.",
    "Je suis allé au marché avec ma mère et nous avons acheté des légumes frais.",
]


@pytest.fixture(scope="module")
def verdict():
    lexicon = ModelRegistry().lexicon
    return lambda text: why_unreadable(segment(text), lexicon)


@pytest.mark.parametrize("text", BY_EAR)
def test_a_beginner_who_spells_by_ear_is_writing_english(verdict, text):
    assert verdict(text) is None


@pytest.mark.parametrize("text", OTHER_LANGUAGES)
def test_another_language_is_not_taken_for_a_beginners_english(verdict, text):
    assert verdict(text) == "not_english"


def test_a_few_english_words_do_not_rescue_a_mashed_keyboard(verdict):
    assert verdict("the sdfkj qwrtp and lkjhg zxcvb is mnbvc dfgklp my xcvbnm") == "gibberish"
