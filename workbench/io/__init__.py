"""Files: safe writes, backups, the JSON codec, images and Tiled's formats."""
