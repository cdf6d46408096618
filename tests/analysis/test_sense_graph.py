import itertools
import random
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from distsim.analysis.sense_graph import render_sense_map
from distsim.analysis.senses import MAX_SENSE_COUNT, Context, Neighbour, Sense, WordSenses


def create_word_senses(word, groups):
    generator = random.Random(0)
    senses = [
        Sense(
            number,
            [Neighbour(w, 1 / rank, 1) for rank, w in enumerate(group, 1)],
            [Context("を", "見る", f"{word}を見る")],
        )
        for number, group in enumerate(groups, 1)
    ]
    words = [w for group in groups for w in group]
    return WordSenses(word, senses, {a: {b: generator.random() for b in words} for a in words})


def read_labels(svg):
    """Return the text, the fill and the (left, top, right, bottom) of each label."""
    labels = []
    for group in ElementTree.fromstring(svg).findall("{*}g"):
        for box, text in zip(group.findall(".//{*}rect"), group.findall(".//{*}text"), strict=False):
            x, y, width, height = (float(box.get(name)) for name in ("x", "y", "width", "height"))
            labels.append((text.text, box.get("fill"), (x, y, x + width, y + height)))
    return labels


@given(
    words=st.lists(
        st.text('犬猫あアWi<&"\x01\uffff𠮟', min_size=1, max_size=30), unique=True, min_size=1, max_size=80
    ),
    sense_count=st.integers(1, MAX_SENSE_COUNT),
)
def test_labels_are_inside_the_picture_and_do_not_overlap(words, sense_count):
    groups = [group for index in range(sense_count) if (group := words[1 + index :: sense_count])]
    svg = render_sense_map(create_word_senses(words[0], groups))
    left, top, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    boxes = [box for *_, box in read_labels(svg)]
    assert len(boxes) >= min(len(words), 30)
    assert all(left < a[0] and top < a[1] and a[2] < left + width and a[3] < top + height for a in boxes)
    for a, b in itertools.combinations(boxes, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_each_sense_has_its_own_colour_and_words_stay_text():
    groups = [["鳩", "<b>&"], ["起重機", "重機"]]
    svg = render_sense_map(create_word_senses("鶴", groups), lambda word: f'/?q="{word}')
    fills = {text: fill for text, fill, _ in read_labels(svg)}
    assert fills["鳩"] == fills["<b>&"] != fills["起重機"] == fills["重機"] != fills["鶴"]
    links = [link.get("href") for link in ElementTree.fromstring(svg).findall(".//{*}a")]
    assert links == [f'/?q="{word}' for group in groups for word in group]
