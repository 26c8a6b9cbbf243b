"""The model catalogue, downloads and towers. The only importer of torch."""

import os

# Both libraries read these once, at import, and would otherwise report home.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["ORT_DISABLE_TELEMETRY"] = "1"
