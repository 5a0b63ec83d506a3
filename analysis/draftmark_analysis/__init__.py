"""Text into sentences and tokens, the two encoders, and features that services share."""

import os

# Otherwise onnxruntime stores a device id in the home folder and sends events to Microsoft. It
# reads this as it loads, and every import of it comes after this package's.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
