"""Games as people write them down. Each line is one of a few stated things, or it is refused.

From the bottom up:

    text, lines     decode bytes into plain lines, and take away the quotes around a line
    vocabulary      the words that are known, and `naming` for those that a game calls its own
    tokens          splits a text into numbers, words and marks, each with its kinds
    forms           one function for each form of reply: a new notation goes here
    marked          finds a mark for each position, which is the one form under per-position scoring
    replies         finds the one reply that a text can mean, or explains the failure with `advice`
    guesses, rows   find the code in a line, and check what stands around it
    headers, pasted tables, and pasted JSON or Python
    other_lines     ruled lines, prompts and titles
    comments        finds where a line's comment starts
    one_game        refuses a row that belongs to a second game
    legends         refuses a title or a comment that may change what the replies mean
    transcript      walks over the lines, and decides what each one is
    reader          what the commands use, with `saved`, and with `word_lists` and its `list_layouts`

A reply of two numbers that this package returns equals (length, 0) only if it is the win. Numbers that may
or may not mean the win are returned as (0, length).
"""
