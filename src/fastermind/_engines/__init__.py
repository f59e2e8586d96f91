"""The engines, which hold sets of codes and search them.

    interface, trees         what every engine offers, and what one offers besides if it can build whole trees
    packed/, listed/, wide/  the three engines
    compiled, replies        what the two engines with trees share
    nodes                    the code that reads a tree's nodes without a game, for files and the contest
    choice                   the one function that chooses a game's engine
    state, candidates        what a player knows after some turns, and `Candidates`, which shows that to users

Code outside this package never imports an engine's own folder, and import-linter checks this.
"""
