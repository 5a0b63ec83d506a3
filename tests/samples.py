"""Texts written for these tests."""

from pathlib import Path

LETTER = (Path(__file__).parent.parent / "docs" / "examples" / "essay.txt").read_text("utf-8")

BEGINNER = (
    "Hello my name is Tomas. I has two brother and one dog. my dog is very big and he like play "
    "in park. I go to school whit my frend every day. I no like math."
)

INTERMEDIATE = """Some people think that students should not have homework, but I don't agree with them. \
In my opinion homework is useful if there is not too much of it.

First of all, homework help us to remember what we learned in the class. When I do exercises at home, \
I can see which things I didn't understand. Then I can ask my teacher about them on the next day. \
Secondly, it teach us to organise our time, which is very important for our future job.

However, teachers sometimes gives too many homeworks. Last year I had to study until midnight almost \
every day and I was always tired. Because of this, I stopped to play basketball, which was my favourite sport.

In conclusion, I think that homework is necessary, but students also need a time for their hobbies."""

ADVANCED = """It is often claimed that cities would be more pleasant if private cars were banned from \
their centres. Although such a measure would undoubtedly inconvenience some residents, I am convinced \
that its benefits would far outweigh the drawbacks.

The most compelling argument concerns public health. Exhaust fumes have been linked to a range of \
respiratory illnesses, and it is children, whose lungs are still developing, who suffer most. Were \
traffic to be removed, the quality of the air would improve within weeks. Streets that are currently \
given over to parking could, moreover, be transformed into gardens and playgrounds.

Shopkeepers tend to object that a ban would drive their customers away. Yet the experience of towns \
that have taken this step suggests precisely the opposite, since people who arrive on foot linger for \
longer and return more frequently. What matters is that reliable public transport should be in place \
before any restrictions are imposed.

On balance, then, the case for reclaiming our city centres seems to me overwhelming, provided that \
those who genuinely depend on a car are not forgotten."""

STORY = [
    "Last summer I decided to learn how to bake bread.",
    "At first I only had an old recipe book and a bag of flour.",
    "My first loaf was so hard that nobody could cut it.",
    "I was disappointed, so I asked my grandmother for help.",
    "She watched me in the kitchen and saw the problem at once.",
    "She told me that the water was too hot for the yeast.",
    "The next day I tried the recipe again with cooler water.",
    "This time the dough rose well and the bread was soft.",
    "My family ate the whole loaf before lunch.",
    "Now I bake two loaves every Sunday morning.",
]

CLEAN_PROSE = """The library closes early on Fridays, so we met at a café across the road. Neither of us \
had read the report, which had arrived only that morning. Priya suggested that we divide it in two and \
compare notes afterwards.

The first half dealt with the cost of repairing the bridge. According to the engineers, the steel is \
sound, but the concrete around it has begun to crack. If nothing is done, heavy vehicles will have to \
use the ferry by 2031. The council has set aside £2.4 million, e.g. for new railings and lights.

“Who's going to pay for the rest?” she asked. I didn't know, and the report didn't say. We wrote to \
Dr. Okafor, whose team had carried out the survey, and he replied within an hour. His answer was short, \
polite and not very encouraging."""

SPANISH = (
    "El verano pasado fuimos a la playa con mis abuelos. Hacía mucho calor y comimos helado todos "
    "los días. Mi hermano pequeño aprendió a nadar y yo leí tres libros muy interesantes sobre barcos."
)


def mended(text, errors):
    """The text with each error's first suggestion in its place."""
    for error in reversed(errors):
        text = text[: error["start"]] + error["suggestions"][0] + text[error["end"] :]
    return text
