"""Chapter 4 of the paper, literally: dense matrices, loops, and the reconstructed M_k.

It shares no code with lexmap.
"""

import math
import re

import numpy as np


def words_of(text):
    return re.findall(r"[a-z0-9]+(?:[.'-][a-z0-9]+)*", text.lower())


def unique_terms(concepts):
    terms = set()
    for concept in concepts:
        terms.update(" ".join(words_of(word)) for word in concept.words)
        for text in (concept.definition, *concept.examples):
            terms.update(words_of(text))
    return terms


def count_term(text, terms):
    """Phrases first, then single words."""
    words, found, at = words_of(text), [], 0
    while at < len(words):
        for end in range(len(words), at, -1):
            if " ".join(words[at:end]) in terms:
                found.append(" ".join(words[at:end]))
                at = end
                break
        else:
            at += 1
    return found


def term_document_matrix(documents, terms, stopwords):
    counted = [count_term(document, terms) for document in documents]
    rows = sorted({term for found in counted for term in found} - stopwords)
    return rows, np.array([[found.count(term) for found in counted] for term in rows], float)


def tf_idf(matrix):
    weighted = np.zeros_like(matrix)
    for i, row in enumerate(matrix):
        if np.count_nonzero(row) > 1:
            weighted[i] = row * math.log2(len(row) / np.count_nonzero(row))
    return weighted


def log_entropy(matrix):
    weighted = np.zeros_like(matrix)
    for i, row in enumerate(matrix):
        shares = [count / row.sum() for count in row if count]
        entropy = sum(p * math.log2(p) / math.log2(len(row)) for p in shares)
        weighted[i] = np.log(row + 1) * (entropy + 1)
    return weighted


def lsa_matrix(matrix, k):
    u, s, vt = np.linalg.svd(matrix, full_matrices=False)
    return u[:, :k] @ np.diag(s[:k]) @ vt[:k]


def concept_vector(concept, rows, matrix):
    parts = [
        {" ".join(words_of(word)) for word in concept.words} & set(rows),
        set(count_term(concept.definition, set(rows))),
        {term for example in concept.examples for term in count_term(example, set(rows))},
    ]
    vector = np.zeros(matrix.shape[1])
    for weight, terms in zip((0.6, 0.3, 0.1), parts, strict=True):
        if terms:
            vector += weight * sum(matrix[rows.index(term)] for term in terms) / len(terms)
    return vector


def similarities(lexicons, documents, stopwords, weighting, k, unit_terms):
    """Every synset against every sense. Without k, this is the frequency baseline."""
    weigh = {"none": lambda matrix: matrix, "tf-idf": tf_idf, "log-entropy": log_entropy}[weighting]
    (english, top), (indonesian, bottom) = (
        term_document_matrix(side, unique_terms(lexicon), stop)
        for lexicon, side, stop in zip(lexicons, documents, stopwords, strict=True)
    )
    matrix = np.vstack([weigh(top), weigh(bottom)])
    if k:
        matrix = lsa_matrix(matrix, k)
    matrix = np.array([unit(row) if unit_terms else row * unit(row).any() for row in matrix])
    synsets = [unit(concept_vector(c, english, matrix[: len(top)])) for c in lexicons[0]]
    senses = [unit(concept_vector(c, indonesian, matrix[len(top) :])) for c in lexicons[1]]
    return np.array(synsets) @ np.array(senses).T


def unit(vector):
    length = np.linalg.norm(vector)
    return vector / length if length > 1e-9 else vector * 0
