# The HSA runtime.
