"""The maps of Tiled and LDtk: written from a dungeon, taken back, or opened as anyone made them."""
