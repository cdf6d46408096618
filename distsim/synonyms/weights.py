"""The weights of the confidence model, as `benchmarks/synonyms.py --fit` prints them.

The labels are from the Sudachi synonym dictionary (Works Applications, Apache-2.0). The pairs are from
fiction, chat and news.
"""

# For each column of sql/synonyms/candidates/features.sql: its weight with a lexicon, and without one.
WEIGHTS = {
    "intercept": (-3.33, -3.94),
    "score": (1.26, 1.78),
    "log_shared": (0.50, 0.02),
    "log_best_rank": (-0.35, -0.34),
    "log_worst_rank": (-0.44, -0.52),
    "log_count": (-0.07, 0.22),
    "log_coordinations": (-0.89, -1.65),
    "coordination_rate": (-0.37, -0.08),
    "same_normalized_form": (8.41, 0.00),
    "same_folded_form": (5.11, 6.57),
    "same_reading": (2.09, 0.00),
    "kana_spelling": (3.06, 0.00),
    "kanji_overlap": (3.04, 3.34),
    "same_kanji": (-1.56, -1.84),
    "one_hiragana": (0.52, 1.40),
    "both_katakana": (-1.38, -1.25),
    "last_character_differs": (1.05, 0.99),
    "similar_katakana": (1.40, 2.03),
    "clipped_end": (5.12, 5.22),
    "clipped_start": (2.12, 3.73),
    "contraction": (2.44, 2.24),
    "compound_modifier": (-0.76, -0.62),
    "compound_head": (-1.71, -1.68),
}
FEATURES = tuple(name for name in WEIGHTS if name != "intercept")
