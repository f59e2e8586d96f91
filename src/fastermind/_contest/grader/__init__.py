"""The contest's referee.

`finding` finds the entries, `standings` grades and ranks them, `referee` plays one run, and `process` talks
to `host`, which is the program that an entry runs in. `logs` writes the logs, and `vault` stores them
encrypted until the grading ends. `failure` describes the move at which an entry failed, and `reviews` grades
all its moves.

`interpreter` finds the entry's Python and inspects it by running `probe`, and `workplace` starts it. On
Linux, `belongings` chooses the entry's own files, `confinement` and `system_calls` state what the entry may
do, and `launcher` puts those rules in force.
"""
