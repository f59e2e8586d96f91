"""The engines, which hold sets of codes and search them.

    interface, trees   what every engine offers, and what one offers besides if it can build whole trees
    packed/, wide/     the two engines
    choice             the one function that chooses a game's engine
    state, candidates  what a player knows after some turns, and the same as users see it

Code outside this package never imports packed/ or wide/, and import-linter holds it to that.
"""
