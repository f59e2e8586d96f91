"""Games as people write them down. A row is read only when every word in it is accounted for.

From the bottom up:

    text, lines     decode bytes into plain lines, and separate a line from its comment and its markup
    vocabulary      the words that are known, and `naming` for those that a game calls its own
    tokens          splits a text into numbers, words and marks, each with its kinds
    forms           one function for each form of reply: a new notation goes here
    sentences       works out what the words beside a number count
    replies         finds the one reply that a text can mean, or explains the failure with `advice`
    guesses, rows   find the guess in a line, and check what stands around it
    headers, lists  tables, and pasted JSON or Python
    notes, legends  the lines that hold no row
    transcript      walks over the lines, and decides what each one is
    reader          what the commands use, with `saved` and `word_lists`

A reply that this package returns equals (length, 0) only if it is the win. Numbers that may or may not mean
the win are returned as (0, length).
"""
