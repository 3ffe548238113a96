"""How well `structure` finds the sections of shuffled articles again.

    python benchmarks/structuring.py FILE

Each line of FILE is an article as JSON: `{"sections": [{"sentences": [...]}, ...]}`. Sim1 and Sim2 are the measures
of Yadav and others. One big group gets a Sim1 of 1, so the adjusted Rand index, 0 for chance, stands beside them.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

from gitdiff_sections.methods.semantic import load_encoder
from gitdiff_sections.methods.structure import DEFAULT_MODEL, find_topics
from gitdiff_sections.model import spell
from gitdiff_sections.text.tokenise import split_words

MODELS = {
    "all-MiniLM-L6-v2": DEFAULT_MODEL,
    "distilled USE": "sentence-transformers/distiluse-base-multilingual-cased-v1",
    "TF-IDF": None,
}


def shuffled(line, rng):
    """The words of each sentence, and the section that it came from."""
    sections = json.loads(line)["sections"]
    entries = [(split_words(text), at) for at, section in enumerate(sections) for text in section["sentences"]]
    rng.shuffle(entries)
    return tuple(zip(*entries, strict=True))


def groups_of(sentences, method, encode):
    homes = defaultdict(list)
    for at, topic in enumerate(find_topics(sentences, method, encode)):
        for text in topic.sentences:
            homes[text].append(at)
    return [homes[" ".join(spell(words).split())].pop() for words in sentences]


def scores(sections, groups):
    shared = contingency_matrix(sections, groups)
    sizes, group_sizes = shared.sum(axis=1), shared.sum(axis=0)
    sim1 = shared.max(axis=1).sum() / len(sections)
    sim2 = np.average((shared / (sizes[:, None] + group_sizes)).max(axis=1), weights=sizes)
    return sim1, sim2, adjusted_rand_score(sections, groups), len(group_sizes)


def report(method, vectors, articles, groups):
    sim1, sim2, rand, count = np.mean([scores(a[1], own) for a, own in zip(articles, groups, strict=True)], axis=0)
    print(f"| {method} | {vectors} | {sim1:.3f} | {sim2:.3f} | {rand:.3f} | {count:.1f} |", flush=True)


def remembering(encode):
    """Both methods need the vectors of the same sentences, which take most of the time."""
    known = {}

    def remembered(texts):
        if new := [text for text in texts if text not in known]:
            known.update(zip(new, encode(new), strict=True))
        return np.array([known[text] for text in texts])

    return remembered


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", nargs="+", choices=MODELS, default=list(MODELS), metavar="VECTORS")
    options, rng = parser.parse_args(), random.Random(0)
    articles = [shuffled(line, rng) for line in options.file.read_bytes().splitlines()]
    print("| Method | Vectors | Sim1 | Sim2 | Rand index | Groups |\n|---|---|--:|--:|--:|--:|")
    for name in options.only:
        encode = MODELS[name] and remembering(load_encoder(MODELS[name]))
        for method in ("walks", "paper"):
            report(method, name, articles, [groups_of(sentences, method, encode) for sentences, _ in articles])
    report("one group", "", articles, [[0] * len(sections) for _, sections in articles])
    report("the true sections", "", articles, [sections for _, sections in articles])


if __name__ == "__main__":
    main()
