"""The three-way merge of a document with its export, after Tiled or LDtk has edited that."""
