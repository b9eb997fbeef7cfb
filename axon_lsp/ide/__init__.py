"""Editor features: offsets in, plain values out."""
