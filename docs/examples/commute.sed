# A sound filter: swaps the operands of the commutative arithmetic ops. Run it with `sed -E -f`.
s/= (add|mul|min|max) (%[^, ]+), (%[^, ]+) :/= \1 \3, \2 :/
