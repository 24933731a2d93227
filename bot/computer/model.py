"""The dimensions of the model, and the files in its folder."""

REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
"""The commit of google/siglip-base-patch16-224 that we download."""
PROMPTS = ("a doodle of {}", "a badly drawn {} in ms paint")
"""A card's vector is the mean of the vectors of these phrases."""

PATCH = 16
ACROSS = 13
"""Patches along one side. The model was trained on 14, but 13 guesses as well and is faster."""
SIDE = ACROSS * PATCH
"""The side of the picture that the model takes, in pixels."""
WIDTH = 768
"""How many numbers a vector has."""
LENGTH = 64
"""The length of a text in tokens. The model was trained with every text padded to this length."""

EDITION = 2
"""Increase this when folders that were built earlier must be built again."""
VISION = "vision.onnx"
TEXT = "text.onnx"
TOKENS = "spiece.model"
MANIFEST = "built.json"
"""Lists the edition, and each file's size and checksum. The build writes it last."""
FIXED_CHECKSUMS = {
    TOKENS: "1e5036bed065526c3c212dfbe288752391797c4bb1a284aa18c9a0b23fcaf8ec",
    "text.weights": "237091d9cd4a0aedf32fa031bfdc12f18393b3cb8a0afa2e9197ff5ed6316b7a",
    "vision.weights": "6e6361ba2d6a8e79de4e51172c621da40fb79bf615da63a8c1eb31e15b0c3450",
}
"""Every build of this edition makes these files alike. They are checked if a manifest lists no checksums."""
