"""The engine for games whose codes fit in one word, at four bits a peg. It builds whole trees."""
