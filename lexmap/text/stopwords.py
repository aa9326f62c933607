"""Function words. A word that often names a concept (can, will, well, kali) is not listed."""

from functools import cache

_LISTS = {
    "en": """
        a an the this that these those some any each every either neither such no other another
        i me my mine myself we us our ours ourselves you your yours yourself yourselves
        he him his himself she her hers herself it its itself they them their theirs themselves
        one's oneself someone somebody something anyone anybody anything
        who whom whose which what when where why how whether
        am is are was were be been being have has had having do does did doing
        would shall should could may must
        i'm i've i'll i'd we're we've we'll you're you've you'll he's she's it's they're they've
        that's there's isn't aren't wasn't weren't don't doesn't didn't haven't hasn't hadn't
        won't wouldn't can't cannot couldn't shouldn't
        of in on at by for with without from to into onto upon about above below over under
        between among through during before after against within up down out off as per via
        and or but nor if because while although though unless until than so
        not also too very just only then there here again both all more most
        etc e.g i.e especially usually
    """,
    "id": """
        yang dan atau serta tetapi tapi namun melainkan sedangkan karena jika kalau jikalau
        apabila bila agar supaya sehingga maka bahwa meskipun walaupun ketika sambil lalu
        di ke dari pada kepada daripada dalam dengan untuk bagi oleh tentang terhadap antara
        sejak hingga sebagai seperti tanpa demi secara atas setelah sebelum
        ini itu tersebut sini situ sana begitu begini demikian
        saya aku kami kita kamu engkau kau anda kalian ia dia beliau mereka nya ku mu
        apa siapa mana kapan mengapa kenapa bagaimana apakah
        adalah ialah yaitu yakni merupakan ada akan telah sudah sedang masih belum pernah
        tidak tak bukan juga pun pula saja hanya lagi sangat amat lebih paling
        para si sang suatu sesuatu seseorang sebuah seorang setiap tiap semua segala lain
        lah kah sebagainya biasanya misalnya
        yg dl dng dr pd kpd dp krn spt tt thd sbg dsb dll dst msl
    """,
}


@cache
def stopwords(language: str) -> frozenset[str]:
    """Empty for a language that has no list."""
    return frozenset(_LISTS.get(language.partition("-")[0], "").split())
