"""Games as people write them down. A row is read only when every word in it is accounted for.

From the bottom up:

    text, lines     bytes into plain lines, and a line apart from its comment and its markup
    vocabulary      the words that are known, and `naming` for those that a game calls its own
    tokens          a text as numbers, words and marks, each with its kinds
    forms           one function for each form of reply: a new notation goes here
    sentences       what the words beside a number count
    replies         the one reply that a text can mean, or else a message, with help from `advice`
    guesses, rows   the guess in a line, and what may stand around it
    headers, lists  tables, and pasted JSON or Python
    notes, legends  the lines that hold no row
    transcript      the walk over the lines
    reader          what the commands use, with `saved` and `word_lists`

A reply from here equals (length, 0) only if it is the win. Numbers that may or may not mean the win come
as (0, length).
"""
