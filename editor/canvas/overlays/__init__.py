"""Analysis results drawn over a level, the same in the window and in `leapcount render`.

A scene is built on a worker thread, and painted wherever there is a `Viewport`. No widget is used.
"""
