"""Figures that papers print, and the measurements of ours that they match."""
