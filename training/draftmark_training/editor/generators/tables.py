"""The generators' word lists, in the forms that `among` and `table` read."""

SUBJECTS = "i you he she it we they"
PERSONS = "me you him her us them"
MODALS = "can could must should will would might may ca wo"
WH_WORDS = "where what when why how who which"
FREQUENCY = "always never usually often rarely seldom"
COLLECTIVE = "generation family team group class company government public society staff"
PERIODS = "years months weeks days hours minutes year month week hour ages"
ASKING = "know tell wonder ask remember understand explain sure idea forget show"
REPORTING = "think know say guess suppose believe hope mean see tell ask admit promise hear bet"
LINKING = """be look feel seem sound smell taste become get stay remain appear grow turn keep go
    come prove make find act fall"""
INTRANSITIVE = "happen die arrive occur disappear appear exist belong consist rise fall seem"
STATIVE = "know want need believe belong own prefer understand seem contain agree"
TAKE_GERUND = "enjoy avoid finish mind suggest consider keep practise practice imagine miss deny"
TAKE_INFINITIVE = """want decide hope agree promise refuse afford manage expect offer learn fail
    choose wish pretend"""
UNCOUNTABLE = """advice information furniture luggage baggage equipment homework housework
    knowledge evidence traffic weather money software pollution rubbish research progress music
    news luck garbage scenery feedback jewellery fun"""
ED_ADJECTIVES = """bored excited interested surprised confused disappointed embarrassed amazed
    frightened tired worried shocked annoyed exhausted satisfied relaxed depressed fascinated"""
MANNER = """quickly slowly carefully easily quietly badly fluently clearly correctly properly
    perfectly beautifully happily politely loudly safely seriously regularly angrily patiently
    successfully gently rapidly heavily frequently honestly calmly softly neatly rudely"""

# A verb with its object, and the verbs that are put in its place.
COLLOCATIONS = """
    make_mistake,make_decision,make_noise,make_effort,make_progress,make_friend,make_money:do
    make_choice,make_promise,make_plan,make_suggestion,make_appointment,make_difference:do
    make_cake,make_speech,make_complaint,make_excuse,make_error,make_call:do
    do_homework,do_housework,do_exercise,do_shopping,do_research,do_favour,do_favor,do_best:make
    do_business,do_sport,do_harm,do_damage,do_laundry,do_yoga,do_homework:make
    take_photo,take_picture,take_photograph:do take_shower,take_bath,take_nap,take_walk:make,do
    take_exam,take_risk,take_care,take_holiday:make have_fun:make,do have_party:do
    pay_attention:make,put,do tell_truth,tell_lie,tell_story,tell_joke,tell_secret:say
    ask_question:make,do,say miss_bus,miss_train,miss_flight,miss_plane:lose
    earn_salary,earn_living:win commit_crime:make ride_bike,ride_bicycle,ride_horse:drive
    watch_tv,watch_television:look wear_glasses,wear_uniform:dress play_football:make
    raise_hand,raise_price,raise_money,raise_child,raise_voice,raise_tax,raise_question:rise
    rob_bank:steal speak_english,speak_french,speak_language,speak_spanish,speak_german:say,tell
    take_medicine:eat give_birth:make gain_experience,gain_weight,gain_knowledge:win
"""
# A word with its preposition, and what is put in the preposition's place.
PREPOSITIONS = """
    depend_on:of,from,in,to interested_in:on,about,for,of afraid_of:from,about proud_of:for,about
    married_to:with arrive_at,arrive_in:to listen_to: wait_for: belong_to:, responsible_for:of
    similar_to:with,as,than different_from:of,with famous_for:of,about good_at:on bad_at:on
    angry_with:to,on worry_about,worried_about:of laugh_at:of,from look_at: consist_of:from,on
    think_about:on,in dream_of,dream_about:with believe_in:on,at rely_on:in,of,to
    concentrate_on,focus_on:in,at,to participate_in:to,at,on succeed_in:to,on suffer_from:of
    full_of:with,from tired_of:about keen_on:in,of,at fond_of:on,for aware_of:for,on
    capable_of:for,to agree_with:, apologize_for,apologise_for:of insist_on:in,for,to
    complain_about:for,on reply_to: addicted_to:with,on,of allergic_to:of,with,at jealous_of:from
    reason_for:of solution_to:about satisfied_with:of,from,for ashamed_of:from care_of:about,for
    attention_to:on,at,in advantage_of:from kind_to,polite_to,rude_to:at spend_on:to,at
    forward_to:for deal_with:, translate_into:at,on according_to:with,of instead_of:to,
"""
NO_PREPOSITION = """discuss:about enter:to,in marry:with phone,telephone:to answer:at
    contact:with,to reach:at attend:in,at visit:to,at ask:to thank:to help:to resemble:to,with
    mention,describe:about approach:to lack:of influence,affect:on,to obey:to join:to tell:to"""
TIME_PREPOSITIONS = """
    on_monday,on_tuesday,on_wednesday,on_thursday,on_friday,on_saturday,on_sunday:in,at
    on_mondays,on_saturdays,on_sundays,on_birthday:in in_morning,in_afternoon,in_evening:at
    in_january,in_february,in_march,in_april,in_may,in_june,in_july,in_august:on,at
    in_september,in_october,in_november,in_december,in_summer,in_winter:on,at
    at_night,at_noon,at_midnight,at_o'clock:in,on on_foot:by,with by_bus,by_car,by_train:with,on
    on_tv,on_television,on_internet,on_holiday:in at_home:in
"""
HOMOPHONES = """
    you're:your your:you're they're:their,there their:there,they're it's:its its:it's too:to
    than:then whose:who's who's:whose lose:loose losing:loosing we're:were where:were,wear
    were:where quite:quiet quiet:quite whether:weather weather:whether hear:here here:hear
    know:no knew:new new:knew write:right right:write week:weak weak:week meet:meat meat:meet
    buy:by,bye piece:peace peace:piece accept:except except:accept advice:advise advise:advice
    breathe:breath breath:breathe through:threw threw:through whole:hole wait:weight weight:wait
    hour:our our:are sea:see see:sea wear:where,were two:too,tow would:wood which:witch won:one
    allowed:aloud break:brake bored:board passed:past plane:plain thought:though though:thought
    off:of affect:effect effect:affect effects:affects choose:chose clothes:cloths life:live
    tired:tried from:form heard:herd road:rode blue:blew fair:fare principal:principle
"""
NO_APOSTROPHE = """don't doesn't didn't can't won't isn't aren't wasn't weren't haven't hasn't
    couldn't wouldn't shouldn't i'm i've i'll let's that's what's he's she's you're they're
    there's we're we'll"""
AGREEMENT = """is:are are:is was:were were:was am:is,are has:have have:has does:do do:does
    doesn't:don't don't:doesn't weren't:wasn't wasn't:weren't isn't:aren't aren't:isn't
    hasn't:haven't haven't:hasn't"""
IRREGULAR_PLURALS = """children:childs,childrens men:mans,mens women:womans,womens feet:foots,feets
    teeth:tooths,teeths mice:mouses knives:knifes wives:wifes lives:lifes leaves:leafs sheep:sheeps
    shelves:shelfs thieves:thiefs themselves:theirselves,themself himself:hisself"""
IRREGULAR_DEGREES = """better:more_good,gooder,more_better worse:more_bad,badder,worser,more_worse
    best:most_good,most_best,goodest worst:most_bad,baddest,most_worst"""
