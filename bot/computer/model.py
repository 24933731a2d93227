"""The dimensions of the model, and the files in its folder."""

REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
"""Of google/siglip-base-patch16-224."""
PROMPTS = ("a doodle of {}", "a badly drawn {} in ms paint")
"""A card's vector is the mean of these."""

PATCH = 16
ACROSS = 13
"""Patches. The model was trained on 14, but one row and column less sees as well and is quicker."""
SIDE = ACROSS * PATCH
"""Of the picture that the model takes, in pixels."""
WIDTH = 768
"""The numbers in a vector."""
LENGTH = 64
"""Of a text, in tokens. The model was trained with every text padded to this."""

EDITION = 2
"""Raised whenever a folder that was built before no longer serves."""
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
