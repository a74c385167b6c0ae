"""Writes the edits of linked levels into their Tiled and LDtk files. See docs/write-back.md.

No rule of the importer is restated here. Changes are made to the files in memory, those are
imported, and a change is kept only if that brings the import closer to the edited level.
"""
