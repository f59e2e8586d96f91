"""A whole contest, as a program that imports only what the course's simulator does."""

import random

from fastermind import decodificatore

GUESSES = 150

if __name__ == "__main__":
    dice, history = random.Random(2017), []
    for _ in range(GUESSES):
        if not history:
            history = [dice.choice((6, 7, 8))]
            secret = dice.sample(range(10), history[0])
        guess = decodificatore(history)
        placed = sum(map(int.__eq__, secret, guess))
        history.append((guess, tuple(dice.sample((placed, len({*secret} & {*guess}) - placed), 2))))
        if guess == secret:
            history = []
