"""The judge with a deck's language."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.judge import Verdict, clash, judge, judge_pair, word_count
from bot.rules.judge.profile import profiles
from bot.rules.model.cards import UNKNOWN_LANGUAGE, Message
from tests.rules.judge.sets import FOLDER, lines, missed, mistaken

RIGHT, CLOSE, WRONG = Verdict.RIGHT, Verdict.CLOSE, Verdict.WRONG
LANGUAGES = sorted(profiles() - {UNKNOWN_LANGUAGE})


def cases(text):
    rows = (line.strip().split(": ", 1) for line in text.strip().splitlines())
    found = [(code, *case.split(" ← ")) for code, row in rows for case in row.split(" · ")]
    return pytest.mark.parametrize(("language", "card", "guess"), found)


def pair(language, cards, guess, exact=False):
    first, second = (Message(text, language=language, exact=exact) for text in cards.split(" + "))
    forwards = judge_pair(guess, first, second)
    assert judge_pair(guess, second, first) == forwards[::-1]
    return forwards


@pytest.mark.parametrize("language", LANGUAGES)
def test_95_in_100_fair_guesses_are_taken_and_no_wrong_one(language):
    path = FOLDER / f"{language}.tsv"
    assert len(missed(path)) <= len(lines(path, "yes")) * 0.05
    assert mistaken(path) == []


@cases("""
    de: Hund ← ein Hund · Hund ← Hunde · Apfel ← Äpfel · Bär ← Bären · Hexe ← Hexen
    de: Hund ← ist das nicht ein Hund?
    es: perro ← el perro · lápiz ← lapices · nadar ← nadando · gato ← ¿no es un gato?
    es: tres cerditos ← 3 cerditos
    fr: oeuf ← œuf
    fr: arbre ← l'arbre · arbre ← larbre · cheval ← des chevaux · œil ← les yeux · balai ← balais
    it: uovo ← le uova · gatto ← secondo me è un gatto · amico ← amici
    pt: pão ← pães · luva ← luvas · gato ← acho q eh um gato kkkk
    pl: statek ← jakiś statek · lis ← lisy · pies ← psy · kot ← wygląda na kota · żółw ← zolwie
    ru: кошка ← похоже на кошку · гном ← гномы · человек ← люди · маяк ← это не маяк?
    tr: ada ← adalar · kedi ← bu bir kedi mi · ışık ← IŞIK · kedi ← KEDI
    ja: 猫 ← これは猫ですか · 寿司 ← お寿司 · 三角 ← 3角 · ねこ ← ねこだ
    en: World War II ← world war 2 · World War I ← world war one · mouse ← is it mice?
    en: seven eleven ← 7 11 · DJ ← DJs
    ar: قطة ← القطة
    pt-BR: cão ← os cães
    DE: Haus ← die Häuser
""")
def test_a_language_has_its_own_articles_lead_ins_plurals_and_numbers(language, card, guess):
    assert judge(guess, [card], language=language) is RIGHT


@cases("""
    pl: brat ← bracia · ksiądz ← księża · gołąb ← golebie · osioł ← osły · wąż ← węże · pirat ← piraci
    tr: ağlamak ← ağlıyor · yüzmek ← yüzüyor · uyumak ← uyuyor · su aygırı ← su aygırları
    de: Bett ← Betten · Schmerz ← Schmerzen · Säge ← Saegen · Rolle ← rollen
    ja: サンドイッチ ← サンドウィッチ
""")
def test_a_form_that_changes_its_stem_or_is_spelt_like_another_word_is_right(language, card, guess):
    assert judge(guess, [card], language=language) is RIGHT


@cases("""
    tr: tuz ← tuzluk · tuz ← tuzsuz · süt ← sütlü · kitap ← kitapçı · kedi ← kedicik · kitaplık ← kitap
    tr: yüz ← yüzüyor · şekerli çay ← şekersiz çay · uçurtma ← uçurtmak · ekmek ← ekme
    tr: aygır ← su aygırı · tabanca ← su tabancası · su bardağı ← bardak
    de: Wein ← weinen · Schatz ← schätzen · Säge ← sagen · Blüte ← bluten · Wolle ← wollen · Regen ← rege
    pl: starszy ← stary · szczęśliwy ← nieszczęśliwy · zapas ← zapasy
    ru: душ ← душа · душа ← душ · выбор ← выборы
    fr: soufflé ← maïs soufflé
    ja: いか ← いかだ · 釣り ← お釣り
""")
def test_a_word_that_is_made_from_the_message_is_not_right(language, card, guess):
    assert judge(guess, [card], language=language) is not RIGHT


@cases("""
    tr: kar + kedi ← kara kedi · ay + kedi ← ayı tutan kedi · bal + kedi ← balta tutan kedi
    tr: şapka + kedi ← şapkasız kedi
""")
def test_another_word_does_not_pass_for_a_case_in_a_guess_of_two_things(language, card, guess):
    assert pair(language, card, guess)[0] is not RIGHT


@cases("""
    de: Käse ← Kaese · Maus ← Maeuse · Fuß ← Fuss · Bär ← Bar
    es: árbol ← arbol · arbol ← árbol
    it: caffè ← caffé · caffè ← caffe'
    ru: ёлка ← елка · осел ← осёл · котенок ← котёнок · елка ← ёлка · еж ← ёж · самолет ← самолёт
    ja: ネコ ← ねこ · ケーキ ← けえき · ケーキ ← ケ－キ · コンピューター ← コンピュータ
    fa: کتاب ← كتاب
    ar: سيارة ← سياره
    hi: चाँद ← चांद
    th: แมว ← เเมว · น้ำ ← นํ้า · น้ำ ← นำ้
    zh: 图书馆 ← 圖書館 · 圖書館 ← 图书馆
    el: ήλιος ← ΗΛΙΟΣ · ΗΛΙΟΣ ← ήλιος
    vi: giấy ← giay
    da: blåbær ← blaabaer
""")
def test_marks_may_be_left_off_and_a_keyboard_has_its_stand_ins(language, card, guess):
    assert judge(guess, [card], language=language) is RIGHT


@cases("""
    de: der Hund, -e ← Hund · der Hund, -e ← der Hund · Der Hund ← Hund
    fr: un chat ← chat
    en: cat(s) ← cat · ice cream/gelato ← ice cream · to run (v.) ← run
    ja: 猫（ねこ） ← 猫 · 猫（ねこ） ← ねこ
    und: la manzana ← manzana
""")
def test_an_entry_of_a_vocabulary_list_accepts_its_bare_word(language, card, guess):
    assert judge(guess, [card], language=language) is RIGHT


@cases("""
    de: Schlüssel ← Schlüsel · Fahrrad ← Fahrad
    es: jirafa ← girafa · mariposa ← maripsoa
    fr: trompette ← trompete
    ru: собака ← сабака
    ja: ヘリコプター ← ヘリコブター
    en: pineapple ← pinapple
""")
def test_a_slip_that_is_no_word_is_forgiven(language, card, guess):
    assert judge(guess, [card], language=language) is RIGHT


@cases("""
    en: restaurant ← restraunt · phone ← fone · knife ← nife · cat ← kat · queen ← kween
    de: Fuchs ← Fuks · Vogel ← Fogel · Eule ← Oile · Pferd ← Ferd · Stuhl ← Schtul
    es: huevo ← uebo · llave ← yabe · queso ← keso · pez ← pes
    fr: bateau ← bato · phoque ← foque · maison ← mezon
    it: cuoco ← quoco · chiave ← kiave · ragno ← ranio
    pt: chuva ← xuva · anel ← aneu · peixe ← pexi
    pl: żaba ← rzaba · chleb ← hlep · góra ← gura · dąb ← domp
    ru: пицца ← питца · сова ← сава · солнце ← сонце · ёж ← йож · гриб ← грип
    tr: traktör ← tıraktör · kitap ← kitab · soğan ← soan
""")
def test_a_spelling_by_ear_is_forgiven(language, card, guess):
    assert judge(guess, [card], language=language) is RIGHT


@cases("""
    en: fish ← fsih · frog ← forg · cat ← cta
    de: Hund ← Hnud
    ru: рыба ← рбыа
""")
def test_swapped_neighbours_are_forgiven_in_a_short_word(language, card, guess):
    assert judge(guess, [card], language=language) is RIGHT


@cases("""
    en: fish ← fisj · fish ← fsh · fish ← dish · lion ← loin · bear ← bare
    de: Hund ← Hunf
    es: mono ← moon
""")
def test_any_other_slip_in_a_short_word_is_not_right(language, card, guess):
    assert judge(guess, [card], language=language) is not RIGHT


@cases("""
    en: calendar ← calender · whale ← wale · skull ← scull
    es: cebra ← zebra
""")
def test_a_rare_word_that_sounds_the_same_passes_unless_it_is_another_card(language, card, guess):
    assert judge(guess, [card], language=language) is RIGHT
    assert judge(guess, [card], others=[Message(guess)], language=language) is CLOSE


@cases("""
    en: salt ← slat · crab ← carb · goal ← gaol · skunk ← skink · winter ← winger · singer ← signer
    es: palmera ← palmear · vaca ← baca
    fr: chien ← Chine · train ← tarin · lait ← laie · ancre ← nacre · feuille ← feuillet
    it: orso ← orzo · treno ← terno
    pt: tatu ← tato · folha ← folia
""")
def test_a_word_that_the_counts_call_rare_is_no_slip(language, card, guess):
    assert judge(guess, [card], language=language) is CLOSE


@cases("""
    es: bandera ← bañadera · bandera ← banadera · mariquita ← maraquitas
    it: calcio ← cacio · fuoco ← fuco
    de: Karotte ← Karette
    pl: pizza ← Piza · walec ← walc
    tr: pizza ← Piza
""")
def test_a_word_that_only_the_profile_lists_is_no_slip(language, card, guess):
    assert judge(guess, [card], language=language) is not RIGHT


@cases("""
    en: horse ← hoarse · steak ← stake · muscle ← mussel · flower ← flour · pizza ← Pisa
    es: casa ← caza · magia ← mafia
    it: faro ← farro · castello ← cestello · sveglia ← Siviglia
    de: Lerche ← Lärche
    pl: morze ← może
    ru: плод ← плот · мышка ← мишка
""")
def test_another_thing_that_sounds_alike_is_not_right(language, card, guess):
    assert judge(guess, [card], language=language) is not RIGHT


@cases("""
    en: swimming ← swam · jumping ← jumped · crying ← cried · running ← he is running · dancing ← dances
    es: escribir ← escribe · bailar ← está bailando · esconderse ← se esconde · dormir ← duerme
    pt: escrever ← ela escreveu · chorar ← está chorando
    fr: manger ← il mange · se brosser les dents ← elle se brosse les dents
    it: dormire ← sta dormendo · mangiare ← mangiano
    de: schlafen ← er schläft · trinken ← getrunken
    pl: spać ← on śpi
    ru: читать ← она читала
    tr: koşmak ← koştu · ağlamak ← ağlıyorlar
    ja: 泳ぐ ← 泳いでる · 走る ← 走っています · 読む ← 読んだ · 食べる ← 食べます · 料理 ← 料理してる
""")
def test_any_tense_names_an_action(language, card, guess):
    assert judge(guess, [card], language=language) is RIGHT


@cases("""
    en: desert ← deserted · star ← staring · saw ← seeing · wedding cake ← wed cake
    en: adding ← ad · rubber ring ← rubber
    es: cocinar ← cocina · cocina ← cocinar
    pt: colar ← cola
    de: fallen ← Falle
    tr: at ← atla
    ru: хороший ← лучше · высокий ← выше
    ja: やま ← やまだ · いる ← いた
""")
def test_a_word_that_only_looks_like_a_form_is_not_right(language, card, guess):
    assert judge(guess, [card], language=language) is not RIGHT


@cases("""
    de: Schlüssel ← Schüssel · Schlüssel ← Schussel · Federball ← Feuerball · Bar ← Bär
    de: Gorilla ← Guerilla · Küche ← Kuchen · Gitarre ← E-Gitarre · Bar ← Baer · Dach ← Dachs
    de: Schal ← Schale · Tablette ← Tablett · Masse ← Maße · Kuchen ← Küchen
    de: fliegen ← Fliege · Einhorn ← ein Horn
    es: invierno ← infierno · hombre ← hambre · perro ← pero · papa ← papá
    es: segundo ← dos · gato ← no es un gato
    it: castello ← cartello · taglio ← aglio · camino ← camion · lago ← l'ago · papa ← papà
    it: pesce rosso ← pesca rossa · porta aperta ← porto aperto
    fr: cours ← ours · cour ← cours · pêche ← péché
    pl: więzień ← więzienie · lód ← lody · barman ← batman
    ru: картошка ← карточка · белок ← белка · небо ← нёбо · час ← часы
    tr: kas ← kaş · on ← ön
    ja: パン ← パンダ · パン ← ぱんだ · パン ← パンや · いる ← いるか
    ja: ビール ← ビル · びょういん ← びよういん
    en: banana ← bandana · jelly ← jello · die hard ← hard · rose ← rosé · ground ← grounds
    vi: giấy ← giày
    th: น้ำ ← นำ
    nl: hek ← heks · boem ← bom · olifant ← olifnat
    und: kat ← kats
""")
def test_another_word_is_never_right(language, card, guess):
    assert judge(guess, [card], language=language) is not RIGHT


@cases("""
    es: jirafa ← girafa
    de: Schlüssel ← Schlüsel
    ja: ヘリコプター ← ヘリコブター
    en: castle ← kastle · packing ← packed
""")
def test_a_slip_that_is_another_card_is_only_close(language, card, guess):
    assert judge(guess, [card], others=[Message(guess)], language=language) is CLOSE


@cases("""
    es: perro + gato ← perro y gato · perro + gato ← un gato persiguiendo a un perro
    de: Hund + Katze ← Hund und Katze · Katze + Schirm ← eine Katze, die einen Schirm hält
    ja: 猫 + 犬 ← 猫と犬 · 猫 + 傘 ← 傘を持った猫 · 猫 + 傘 ← 猫が傘を持っている
    de: Katze + Fisch ← Katze mit Fischen
    de: Katze + Schirm ← ach, ich glaube, das ist wohl eine Katze, die einen Schirm hält, oder so?
    es: perro + gato ← a ver, pues yo creo que es un perro y creo que es un gato, ¿no?
    ja: 猫 + 木 ← 木の上に猫がいる · 熊 + 帽子 ← 帽子をかぶった熊 · 猫 + 眼鏡 ← 眼鏡をかけた猫
    ru: кошка + зонт ← кошка с зонтом
    pl: kot + parasol ← kot pod parasolem
    tr: kedi + ağaç ← ağacın altında kedi · kedi + şemsiye ← şemsiye tutan kedi · kedi + şapka ← şapkalı kedi
    zh: 猫 + 雨伞 ← 貓和雨傘
    nl: hond + kat ← hond en kat
""")
def test_one_guess_can_win_both_messages(language, card, guess):
    assert pair(language, card, guess) == (RIGHT, RIGHT)


@cases("""
    es: perro + gato ← perro o gato · perro + gato ← perro, gato, pez · cepillo + gato ← cepillo de dientes
    de: Sonne + Mond ← Sonne oder Mond
    fr: sac + chat ← sac à dos
    pl: kot + pies ← kot czy pies
    tr: kedi + köpek ← kedi mi köpek mi
    ja: 猫 + 傘 ← 猫か傘 · 川 + 猫 ← 天の川 · 猫 + 傘 ← 猫と犬と鳥
""")
def test_a_choice_or_a_longer_name_wins_neither(language, card, guess):
    assert RIGHT not in pair(language, card, guess)


@cases("""
    es: perro + gato ← perro y pez
    ja: 猫 + 傘 ← 猫と犬
""")
def test_each_half_is_judged(language, card, guess):
    assert pair(language, card, guess) == (RIGHT, WRONG)


def test_two_messages_each_keep_their_own_language_and_exactness():
    cheese, mouse = Message("Käse", language="de", exact=True), Message("mouse", language="en")
    assert judge_pair("Käse und mice", cheese, mouse) == (RIGHT, RIGHT)
    assert judge_pair("mice and der Käse", cheese, mouse) == (RIGHT, RIGHT)
    assert judge_pair("Kaese and mice", cheese, mouse) == (CLOSE, RIGHT)
    assert judge_pair("3 and mice", Message("three", language="en", exact=True), mouse)[0] is not RIGHT


@cases("""
    de: der Käse ← ist es KÄSE? · der Hund, -e ← hund
    fr: l'été ← été !
    en: ice cream ← is it an Ice-Cream?
    tr: ışık ← IŞIK
    ja: ネコ ← ネコです
""")
def test_exact_spelling_passes_over_case_punctuation_articles_and_lead_ins(language, card, guess):
    assert judge(guess, [card], language=language, exact=True) is RIGHT


@cases("""
    de: Käse ← Kase · Käse ← Kaese · Fuß ← Fuss · Hund ← Hunde
    es: jirafa ← girafa · tres ← 3
    en: café ← cafe · elephant ← elefant
    ja: ネコ ← ねこ
    zh: 图书馆 ← 圖書館
""")
def test_with_exact_spelling_any_other_is_close(language, card, guess):
    assert judge(guess, [card], language=language, exact=True) is CLOSE


@pytest.mark.parametrize(
    ("language", "a", "b", "expected"),
    [
        ("de", "der Hund", "Hunde", True),
        ("de", "Bär", "Bar", True),
        ("de", "Dach", "Dachs", False),
        ("pl", "jeżyk", "język", True),
        ("ru", "человек", "люди", True),
        ("ja", "ネコ", "ねこ", True),
        ("nl", "hek", "heks", False),
    ],
)
def test_cards_clash_by_their_language(language, a, b, expected):
    first, second = Message(a, language=language), Message(b, language=language)
    assert clash(first, second) is clash(second, first) is expected


def test_cards_that_differ_by_a_mark_do_not_clash_with_exact_spelling():
    assert not clash(*(Message(text, language="de", exact=True) for text in ("Bär", "Bar")))


@pytest.mark.parametrize(
    ("language", "text", "count"),
    [
        ("de", "der Hund, -e", 1),
        ("es", "cepillo de dientes", 3),
        ("en", "die hard", 2),
        ("en", "to run (v.)", 1),
        ("ja", "猫（ねこ）", 1),
    ],
)
def test_words_are_counted_as_a_player_would_type_them(language, text, count):
    assert word_count(text, language) == count


@pytest.mark.parametrize("language", [*LANGUAGES, "zh", "xx"])
@given(
    card=st.text(min_size=1, max_size=30).map(str.strip).filter(bool),
    guess=st.text(max_size=60) | st.text("aeé ,?'ー-3とおかiIß²&", max_size=12),
    exact=st.booleans(),
)
def test_any_card_is_won_by_its_own_text_and_any_guess_gets_a_verdict(language, card, guess, exact):
    assert judge(card, [card], language=language, exact=exact) is RIGHT
    first, second = Message(card, language=language, exact=exact), Message("zzyzx", language=language)
    assert judge_pair(guess, first, second)[1] is WRONG
