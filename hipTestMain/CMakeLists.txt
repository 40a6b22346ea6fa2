# The harness.
