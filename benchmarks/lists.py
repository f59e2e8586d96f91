"""Lists that a rule makes. `python -m benchmarks.lists NAME` prints one, with a word on each line."""

import argparse
from fractions import Fraction
from itertools import product
from math import isqrt


def primel():
    """The 8,363 primes of five digits."""
    return [str(n) for n in range(10_000, 100_000) if all(n % factor for factor in range(2, isqrt(n) + 1))]


def nerdle():
    """The 17,723 true equations of eight characters, with one number on the right.

    That number is whole and not negative. The left side has two or three numbers, and none of them is 0 or
    starts with 0.
    """
    equations = []
    for widths in [*product((1, 2, 3), repeat=2), *product((1, 2), repeat=3)]:
        if not 4 <= sum(widths) + len(widths) - 1 <= 6:
            continue
        operands = [range(10 ** (width - 1), 10**width) for width in widths]
        for (first, *rest), signs in product(product(*operands), product("+-*/", repeat=len(widths) - 1)):
            steps = list(zip(signs, rest, strict=True))
            equation = f"{first}{''.join(f'{sign}{number}' for sign, number in steps)}={value(first, steps)}"
            if len(equation) == 8 and equation.partition("=")[2].isdigit():
                equations.append(equation)
    return sorted(equations)


def value(first, steps):
    """Multiplies and divides before it adds and subtracts."""
    terms = [Fraction(first)]
    for sign, number in steps:
        if sign in "+-":
            terms.append(Fraction(number if sign == "+" else -number))
        else:
            terms[-1] *= number if sign == "*" else Fraction(1, number)
    return sum(terms)


def four_by_six():
    """The 1,296 codes of 4x6."""
    return list(map("".join, product("123456", repeat=4)))


def mixed_four_by_six():
    """The 1,290 codes of 4x6 that have more than one colour."""
    return [code for code in four_by_six() if len(set(code)) > 1]


LISTS = {"primel": primel, "nerdle": nerdle, "4x6": four_by_six, "4x6-mixed": mixed_four_by_six}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.lists", description=__doc__)
    parser.add_argument("name", choices=LISTS)
    print(*LISTS[parser.parse_args().name](), sep="\n")
