"""Classification of the bracket expressions in Japanese text, and their removal before parsing."""

LABELS = ("supplement", "quotation", "independent", "subheading", "completion", "symbol")
