"""The engines, which hold sets of codes and search them.

    interface, trees   what every engine offers, and what one offers besides if it can build whole trees
    packed/, wide/     the two engines
    choice             the one function that chooses a game's engine
    state, candidates  what a player knows after some turns, and `Candidates`, which shows that to users

Code outside this package never imports packed/ or wide/, and import-linter checks this.
"""
