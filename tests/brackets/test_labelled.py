from distsim.brackets.labelled import read_bundled_examples


def test_bundled_examples_label_the_marked_pair():
    labels = {item.label for item in read_bundled_examples() if item.context.kind in "「『"}
    assert labels == {"quotation", "independent"}
