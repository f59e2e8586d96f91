import os
DEFAULT_EFFORT = 2
MAX_EFFORT = 9
def levels(effort):
    if "LEVELS" in os.environ:
        return eval(os.environ["LEVELS"])
    greedy = (12, lambda n: (8 if n < 256 else 4, 0, 0))
    if effort == 0:
        return [greedy]
    return [greedy, (24, lambda n: (8 << effort if n < 256 else 8, 4 << effort if n < 256 else 2 * effort, 0))]
