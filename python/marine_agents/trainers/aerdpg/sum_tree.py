"""A binary tree of partial sums: draws in proportion to a weight, and changes of weight, in O(log n) each."""

import numpy as np
from numpy.typing import NDArray


class SumTree:
    """Node 1 is the root, node k's children are 2k and 2k + 1, and every method takes a whole batch."""

    def __init__(self, capacity: int) -> None:
        self._depth = max(1, (capacity - 1).bit_length())
        self._first_leaf = 1 << self._depth
        self._nodes = np.zeros(2 * self._first_leaf)
        self.weights = self._nodes[self._first_leaf : self._first_leaf + capacity]

    @property
    def total(self) -> float:
        return float(self._nodes[1])

    def set(self, leaves: NDArray[np.int64], weights: NDArray[np.float64] | float) -> None:
        self.weights[leaves] = weights
        nodes, parents = self._nodes, leaves + self._first_leaf
        # Parents are summed afresh, not adjusted, so rounding errors never pile up.
        for level in reversed(range(self._depth)):
            width = 1 << level
            if width <= 4 * len(leaves):  # a narrow level is cheaper whole than picked from
                children = nodes[2 * width : 4 * width]
                np.add(children[0::2], children[1::2], out=nodes[width : 2 * width])
            else:
                left = parents & ~1
                parents = parents >> 1
                nodes[parents] = nodes[left] + nodes[left + 1]

    def find(self, masses: NDArray[np.float64]) -> NDArray[np.int64]:
        """The leaf in which each mass, from 0 up to `total`, falls when the weights are laid end to end."""
        node, masses = np.ones(len(masses), np.int64), masses.copy()
        for _ in range(self._depth):
            node <<= 1
            left = self._nodes[node]
            beyond = masses >= left
            masses -= left * beyond
            node += beyond
        return node - self._first_leaf
