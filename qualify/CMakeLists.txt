# The hip-cts program.
