-- One row: whether the source has readings and normalized forms.
select exists (from {{ ref("lexicon") }} where normalized_form <> '')
