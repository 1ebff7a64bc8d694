"""Other scores for each sample, so that a memorised answer earns nothing."""

from random import Random

from grader.rubric import Rubric


def variant(rubric: Rubric, seed: int, number: int) -> dict[str, tuple[float, ...]]:
    """The parameters of sample `number`. They do not depend on the model, so all models sit the same paper."""
    random = Random(f"{seed}/{number}")
    small, large = rubric.routes["direct"].scores, rubric.routes["large"].scores

    # Halves can be worked by hand. The biggest is never 0, where the two routes would be one.
    biggest = random.randint(4, 14) / 2
    gaps = [halves / 2 for halves in random.sample(range(2, 16), len(rubric.params[small]) - 1)]
    # e^710 is the first power to overflow a float64.
    huge = random.randint(750, 999)
    huge_gaps = [random.randint(0, 3) for _ in rubric.params[large][1:]]

    params = {}
    for name, leader, distances in (large, huge, huge_gaps), (small, biggest, gaps):
        scores = [leader - distance for distance in (0, *distances)]
        params[name] = tuple(random.sample(scores, len(scores)))
    return params
