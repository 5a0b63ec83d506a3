import numpy as np

from draftmark_coherence.task.coverage import gains_in_order


def test_a_point_gains_only_from_a_free_sentence_in_its_place():
    in_place = np.array([[9, 0, 0], [0, 2, 0], [0, 0, 9]], dtype=np.float32)
    assert gains_in_order(in_place).tolist() == [9, 2, 9]
    assert gains_in_order(in_place[:, [0, 2, 1]]).tolist() == [9, 0, 7]
    borrowed = np.array([[9, 0], [5, 0], [0, 9]], dtype=np.float32)
    assert gains_in_order(borrowed).tolist() == [4, 0, 9]
