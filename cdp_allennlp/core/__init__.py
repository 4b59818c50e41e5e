"""Trees, text handling, decoders and metrics. Nothing here needs torch."""
