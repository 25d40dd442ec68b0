"""The exact sorter of isometric boxes, under the name that scripts know it by."""

from workbench.scene.projection import Projection
from workbench.scene.sorting.order import draw_list

__all__ = ["Projection", "draw_list"]
