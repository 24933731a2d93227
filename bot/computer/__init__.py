"""Computer players, which guess cards from pictures and draw doodles of cards."""

import os

# onnxruntime sends usage data to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
