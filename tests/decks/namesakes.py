"""Words that are the everyday name of two cards, and so win both. Such cards are never dealt together."""

from msgspec.structs import replace

NAMESAKES = {
    "en": {
        *("alarm", "ape", "balloon", "boat", "bow", "brush", "cone", "cricket", "cup", "diving", "fall"),
        *("football", "jelly", "keyboard", "magician", "mouse", "needle", "palm", "pepper", "phone", "pool"),
        *("skates", "sled", "spaceship", "waving", "windmill"),
    },
    "de": {
        *("Ballon", "Bart", "Bär", "Birne", "einsame Insel", "Feuer", "Feuerwehr", "Gewicht", "Karre"),
        *("Koffer", "Lampe", "Langhantel", "Netz", "Pool", "Raumschiff", "Rechner", "Regenwolke", "Schiff"),
        *("Schloss", "Telefon", "Tonne", "Uhr", "Windmühle"),
    },
    "pl": {
        *("balon", "bezludna wyspa", "but", "czapka", "kość", "latarnia", "meduza", "misiek", "miś"),
        *("statek", "statek kosmiczny", "straż pożarna", "Śnieżka", "telefon", "walizka", "zamek"),
    },
    "es": {
        *("arco", "barco", "cascos", "cometa", "control", "fuego", "globo", "hamaca"),
        *("llama", "mando", "Medusa", "nave espacial", "pluma", "regadera", "teléfono"),
    },
    "fr": {"baguette", "ballon", "bateau", "feu", "glace", "medusa", "Méduse", "pendule", "valise"},
    "it": {
        *("astronave", "barchetta", "ciabatte", "ciambella", "fuoco"),
        *("lampo", "Medusa", "telefono", "valigia"),
    },
    "pt": {
        *("balão", "controle", "farol", "fogo", "lâmpada", "mala"),
        *("medusa", "nave espacial", "papagaio", "preguiça", "telefone", "tênis"),
    },
    "ru": {"медуза"},
}


def without_namesakes(cards, code):
    """The cards with only the answers that no other card may have."""
    shared = NAMESAKES.get(code, ())
    return [replace(card, also=tuple(word for word in card.also if word not in shared)) for card in cards]
