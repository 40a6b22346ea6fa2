# The interpreter.
