"""Let a neighbour's say fade with distance."""

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from .. import style
from ..explorers import Explorer, Scene, Slider

FARTHER = [1.0, 1.2, 1.4, 1.6]


def _shares(distances: np.ndarray, power: float) -> np.ndarray:
    """Return each neighbour's share of the vote, by making each one a class of its own."""
    model = KNeighborsClassifier(len(distances), weights="distance", algorithm="kd_tree")
    return model.fit(distances[:, None] ** power, range(len(distances))).predict_proba([[0]])[0]


@Explorer
def explore_weights() -> Scene:
    """Set one near neighbour who withdrew against four farther ones who stayed."""
    figure = style.new_figure(height=3.2)
    left, right = figure.subplots(1, 2, width_ratios=[2.6, 1], sharey=True)
    stems = left.plot([], [], color=style.GREY, lw=1.5)[0]
    stayed = style.class_marks(left, 0, ms=10, label="stayed", zorder=3)
    withdrew = style.class_marks(left, 1, ms=11, label="withdrew", zorder=3)
    left.set(xlim=(-0.08, 1.7), ylim=(-0.04, 1.05), title="Each neighbour")
    left.set(xlabel="Distance from the new student (z-scores)", ylabel="Share of the vote")
    left.yaxis.set_major_formatter("{x:.0%}")
    bars = right.bar(["withdrew", "stayed"], 0, width=0.6, color=[style.RED, style.BLUE])
    half = right.axhline(0.5, color=style.INK, lw=1, ls="--")
    right.set(title="Added up")
    style.legend(figure)

    def move(power: float, nearest: float) -> str:
        distances = np.array([nearest, *FARTHER])
        shares = _shares(distances, power)
        stems.set_data(np.repeat(distances, 3), np.outer(shares, [0, 1, np.nan]).ravel())
        withdrew.set_data(distances[:1], shares[:1])
        stayed.set_data(distances[1:], shares[1:])
        bars[0].set_height(shares[0])
        bars[1].set_height(1 - shares[0])
        if power == 0:
            rule = "With p = 0, distance is ignored and all five count equally."
        elif nearest == 0:
            rule = "A neighbour at distance 0 is an exact match, and takes the whole vote."
        else:
            rule = (
                f"The nearest counts {shares[0] / shares[-1]:,.1f} times as much as the farthest."
            )
        return (
            f"{rule} The one who withdrew holds {shares[0]:.1%} of the vote, and the four who "
            f"stayed hold {shares[1:].sum():.1%}. "
            f"Prediction: {'withdrew' if shares[0] > 0.5 else 'stayed'}."
        )

    return Scene(
        figure,
        controls={
            "nearest": Slider("Nearest distance", [n / 20 for n in range(19)], 0.5, "{:.2f}"),
            "power": Slider("Fading, p", [n / 2 for n in range(9)], 1, "{:g}"),
        },
        moving=[stems, stayed, withdrew, *bars, half],
        move=move,
        alt="Five neighbours' shares of the vote against their distance, and each side's total.",
    )
