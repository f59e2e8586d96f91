"""A player on OR-Tools' CP-SAT, for comparison: it plays any code that fits the rows so far."""

from collections import Counter
from itertools import pairwise

from ortools.sat.python import cp_model


def play(rules, secret):
    """Yields the guesses of one game, under the standard rules. One model grows by a row at each move."""
    model, positions = cp_model.CpModel(), range(rules.length)
    has = {(at, symbol): model.new_bool_var("") for at in positions for symbol in rules.symbols}
    # A symbol's count is in unary, so the smaller of it and a guess's count is a sum of its first few digits.
    copies = {symbol: [model.new_bool_var("") for _ in positions] for symbol in rules.symbols}
    for at in positions:
        model.add_exactly_one(has[at, symbol] for symbol in rules.symbols)
    for symbol, digits in copies.items():
        model.add(sum(digits) == sum(has[at, symbol] for at in positions))
        for earlier, later in pairwise(digits):
            model.add_implication(later, earlier)

    solver, guess = cp_model.CpSolver(), None
    # These models are so small that preparing them takes CP-SAT far longer than solving them does.
    settings = solver.parameters
    settings.num_workers, settings.cp_model_presolve = 1, False
    settings.linearization_level = settings.symmetry_level = settings.cp_model_probing_level = 0
    while guess != secret:
        solver.solve(model)
        guess = "".join(symbol for (_, symbol), chosen in has.items() if solver.value(chosen))
        yield guess
        placed, misplaced = rules.score(secret, guess)
        model.add(sum(has[cell] for cell in enumerate(guess)) == placed)
        model.add(
            sum(sum(copies[one][:count]) for one, count in Counter(guess).items()) == placed + misplaced
        )
