"""The contest's referee.

`finding` finds the entries, `standings` grades and ranks them, `referee` plays one run, and `process` talks
to `host`, which is the program that an entry runs in. `logs` writes the logs, which wait in a `vault`.

`workplace` starts an entry's Python, which `interpreter` has found and asked about through `probe`. On Linux,
`belongings` chooses the entry's own files, `confinement` and `system_calls` state what it may do, and
`launcher` puts that in force.
"""
