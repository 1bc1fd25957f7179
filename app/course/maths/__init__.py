"""TeX to MathML: macros, then the dialect that math-core knows, then styles as classes."""
