"""The small models that stand on tiles, for the globe, the legend and the GLB alike."""
