"""Playing games: the strategies, `Solver`, assessments and reviews, assisted games, matches and puzzles."""
