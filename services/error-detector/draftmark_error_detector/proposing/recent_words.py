"""Everyday words that the dictionary lacks: too new for it, or too like a commoner word."""

from draftmark_error_detector.explaining.word_lists import words

# Model-written.
RECENT_WORDS = words(
    "acai adobo adulting affogato afrobeats agritourism airfryer alfajor alfajores amapiano "
    "arancini arepa arepas asado ayran banh bao baozi bento bestie besties bibimbap birria blini "
    "boba borek brigadeiro bromance bulgogi burrata caipirinha cajon carsharing chaat chai chia "
    "chibi chimichurri churro coliving congee cortado couchsurfing coworking cringey cringy "
    "cumbia currywurst cyberbullied dal dashi dhal dolma doner doomscroll doomscrolling dosa "
    "downvote downvoted dupatta ebike ebikes egusi elote erhu escooter escooters farofa fattoush "
    "feijoada flexitarian fomo frenemy fufu gamified gamify gimbap glamping gochujang goreng "
    "greenwashing guzheng gyoza hanami hanbok hanfu hangry harissa horchata hygge idli injera "
    "instagrammable instagrammer instagrammers isekai izakaya jalebi japchae jiaozi jollof kabsa "
    "kawaii khachapuri khinkali kibbeh kimbap kizomba knafeh kofta koshari kunafa kurta labneh "
    "ladoo lassi lehenga livestreamer lofi lumpia macaron manhwa mansaf matcha metaverse "
    "microplastic momo momos mooncake mooncakes muay mukbang nasi nerfed neurodivergent "
    "neurodiverse noob noobs nori okonomiyaki onigiri onsen overtourism paddleboard "
    "paddleboarding padel pakora pakoras paneer pelmeni pescatarian photobombed pickleball "
    "plogging plov podcaster powerbank powerbanks pozole preloved pupusa pupusas qipao "
    "quinceanera raclette rangoli rendang repost reposted reposting reskill reskilling respawned "
    "rizz rooibos rosti roti ryokan salwar sambal satnav sepak shakshuka situationship "
    "skimboarding soju souvlaki speedrunner speedrunning suhoor sus suya tagine tahini takoyaki "
    "takraw thobe tiktoker tiktokers tonkatsu touchpad tteokbokki udon ugali unmute unmuted "
    "upcycle upskill upskilling upvote upvoted upvotes vanlife varenyky workation yakisoba "
    "yakitori youtuber yukata ziplining zongzi"
)
